package fingerprint

import (
	"cmp"
	"encoding/binary"
	"image"
	"math"
	"slices"

	"github.com/descry/descry/internal/pixel"
)

const (
	// minContrast is the least range of blurred brightness that can be searched for.
	minContrast = 24
	// maxResidual is how far a blurred pixel may be off, as a part of the
	// contrast, in a match that is not exact. One changed digit leaves more.
	maxResidual = 0.13
	// maxWork bounds the pixels compared in one search, for each pixel of the
	// screen. Only a pattern that repeats all over it gets there.
	maxWork = 24
	// minScreen is the area, in pixels, that a smaller screen counts as for that bound.
	minScreen = 1 << 20
	// examineCost is the work of examining a place, in that of correlating it.
	examineCost = 8
	// minCorrelation is the score over which a place is worth examining.
	minCorrelation = 0.75
	// samePlace is how far apart, in pixels, two sightings of one thing may be.
	samePlace = 2
)

// sighting is a place that has the shape of a patch.
type sighting struct {
	shift image.Point // from where the patch was cut
	tint  tint
	// crowded says that it is only a part of what is written there.
	crowded bool
}

// probe is a pixel of a patch that tells most other places apart from it.
type probe struct {
	at    image.Point // from the corner of the core
	value int
}

// template is a patch made ready for searching.
type template struct {
	*patch
	soft     *image.Gray
	contrast int     // of the unblurred core
	probes   []probe // the darkest, the lightest, then the rest
}

func newTemplate(p *patch) *template {
	t := &template{patch: p, soft: soften(p.Pixels.RGBA)}
	inner := p.inner()
	lo, hi := 255, 0
	for y := inner.Min.Y; y < inner.Max.Y; y++ {
		for x := inner.Min.X; x < inner.Max.X; x++ {
			v := luma(at(p.Pixels.RGBA, x, y))
			lo, hi = min(lo, v), max(hi, v)
		}
	}
	t.contrast = hi - lo
	// The rim is left out, as an outline just outside would blur into it.
	r := inner.Inset(1)
	if r.Empty() {
		return t
	}
	t.probes = t.extremes(r)
	const columns, stride = 12, 5 // coprime, so that each column has its turn
	for i := range 2 * columns {
		col, row := i*stride%columns, i/columns // far apart, so that each tells something new
		cell := image.Rect(col*r.Dx()/columns, row*r.Dy()/2, (col+1)*r.Dx()/columns, (row+1)*r.Dy()/2)
		if !cell.Empty() {
			t.probes = append(t.probes, t.extremes(cell.Add(r.Min))...)
		}
	}
	return t
}

// extremes returns the darkest and the lightest pixel of r.
func (t *template) extremes(r image.Rectangle) []probe {
	dark, light := probe{value: 256}, probe{value: -1}
	for y := r.Min.Y; y < r.Max.Y; y++ {
		for x := r.Min.X; x < r.Max.X; x++ {
			p := probe{image.Pt(x-margin, y-margin), int(t.soft.GrayAt(x, y).Y)}
			if p.value < dark.value {
				dark = p
			}
			if p.value > light.value {
				light = p
			}
		}
	}
	return []probe{dark, light}
}

// distinct reports whether the patch has features enough to be searched for.
func (t *template) distinct() bool {
	return len(t.probes) > 0 && t.probes[1].value-t.probes[0].value >= minContrast
}

// search returns every place in s with the shape of the patch, in any two
// colours. It gives up, with false, on a screen that is full of them.
func (t *template) search(s *scene) ([]sighting, bool) {
	type candidate struct {
		shift image.Point
		score float64
	}
	var candidates []candidate
	soft, size := s.soft(), t.Core.Size()
	offsets := make([]int, len(t.probes))
	for i, p := range t.probes {
		offsets[i] = p.at.Y*soft.Stride + p.at.X
	}
	work := maxWork * max(len(soft.Pix), minScreen)
	places := soft.Rect.Dx() - size.X + 1 // in a row
	for y := 0; places > 0 && y+size.Y <= soft.Rect.Dy(); y++ {
		row := soft.Pix[y*soft.Stride:]
		darks, lights := row[offsets[0]:][:places], row[offsets[1]:][:places]
		for x := nextEdge(darks, lights, 0); x < places; x = nextEdge(darks, lights, x+1) {
			if !t.passes(row[x:], offsets) {
				continue
			}
			work -= size.X * size.Y
			if work < 0 {
				return nil, false
			}
			shift := image.Pt(x, y).Sub(t.Core.Min)
			if score := t.correlation(soft, shift); score > minCorrelation {
				candidates = append(candidates, candidate{shift, score})
			}
		}
	}
	slices.SortStableFunc(candidates, func(a, b candidate) int { return cmp.Compare(b.score, a.score) })
	var found []sighting
	tried := map[image.Point]bool{}
	for _, c := range candidates {
		if tried[c.shift] {
			continue
		}
		work -= examineCost * size.X * size.Y
		if work < 0 {
			return nil, false
		}
		for dy := -samePlace; dy <= samePlace; dy++ {
			for dx := -samePlace; dx <= samePlace; dx++ {
				tried[c.shift.Add(image.Pt(dx, dy))] = true
			}
		}
		if seen, ok := t.examine(s, c.shift); ok {
			found = append(found, seen)
		}
	}
	return found, true
}

// nextEdge returns the first index from x at which a and b differ as ink and
// paper do, or their length. Most of a screen is flat, and goes by 8 at a time.
func nextEdge(a, b []uint8, x int) int {
	const least = minContrast * 3 / 4 // a shift by a part of a pixel takes some contrast
	for x < len(a) {
		switch {
		case x+8 <= len(a) && binary.LittleEndian.Uint64(a[x:]) == binary.LittleEndian.Uint64(b[x:]):
			x += 8
		case pixel.Abs(int(a[x])-int(b[x])) < least:
			x++
		default:
			return x
		}
	}
	return x
}

// passes reports whether the probes, scaled to the first two, roughly hold.
func (t *template) passes(pix []uint8, offsets []int) bool {
	const tolerance = 40 // percent of the contrast
	dark, span := int(pix[offsets[0]]), int(pix[offsets[1]])-int(pix[offsets[0]])
	ownDark, ownSpan := t.probes[0].value, t.probes[1].value-t.probes[0].value
	slack := pixel.Abs(span) * ownSpan * tolerance / 100
	for i := 2; i < len(offsets); i++ {
		if pixel.Abs((int(pix[offsets[i]])-dark)*ownSpan-(t.probes[i].value-ownDark)*span) > slack {
			return false
		}
	}
	return true
}

// correlation scores the patch, moved by shift, from 0 to 1 in either polarity.
func (t *template) correlation(soft *image.Gray, shift image.Point) float64 {
	var a, b, aa, bb, ab int
	r := t.Core.Add(shift).Inset(1)
	for y := range r.Dy() {
		own := t.soft.Pix[t.soft.PixOffset(margin+1, margin+1+y):][:r.Dx()]
		for x, v := range soft.Pix[soft.PixOffset(r.Min.X, r.Min.Y+y):][:r.Dx()] {
			u, v := int(own[x]), int(v)
			a, b, aa, bb, ab = a+u, b+v, aa+u*u, bb+v*v, ab+u*v
		}
	}
	n := pixel.Area(r)
	return math.Abs(float64(n*ab-a*b)) / math.Sqrt(float64(n*aa-a*a)*float64(n*bb-b*b)+1)
}

// examine decides whether the patch is there when moved by shift: exactly, or
// in other colours, or a fraction of a pixel further.
func (t *template) examine(s *scene, shift image.Point) (sighting, bool) {
	if t.identical(s.Image, t.Core, shift) {
		return sighting{shift: shift, crowded: t.crowded(s.Image, shift, 0)}, true
	}
	if !t.Core.Add(shift).In(s.Image.Rect) || t.distinct() && t.residual(s.soft(), shift) > maxResidual {
		return sighting{}, false
	}
	if !t.distinct() && !t.evenlyShifted(s.Image, shift) {
		return sighting{}, false
	}
	return sighting{shift, t.tint(s.Image, shift), t.crowded(s.Image, shift, 1)}, true
}

// evenlyShifted reports whether every pixel has changed colour by the same amount.
func (t *template) evenlyShifted(img *image.RGBA, shift image.Point) bool {
	change := func(x, y int) rgb {
		return colourOf(at(img, t.Core.Min.X+shift.X+x, t.Core.Min.Y+shift.Y+y)).sub(colourOf(at(t.Pixels.RGBA, margin+x, margin+y)))
	}
	first := change(0, 0)
	for y := range t.Core.Dy() {
		for x := range t.Core.Dx() {
			if change(x, y).sub(first).size() > pixel.Noise {
				return false
			}
		}
	}
	return true
}

// residual returns the worst difference between the blurred patch and screen,
// as a part of the contrast, once brightness, contrast and a shift of up to a
// pixel are fitted. The two are moved half way each, to blur them equally.
func (t *template) residual(soft *image.Gray, shift image.Point) float64 {
	const (
		firstStep, finestStep = 0.4, 0.05 // pixels of shift
		mendable              = 1.5       // the most residual that a pixel of shift accounts for
	)
	n := pixel.Area(t.Core)
	own, seen := make([]float64, n), make([]float64, n)
	fit := func(by [2]float64) (squares, worst float64) {
		resample(own, t.soft, t.inner(), -by[0]/2, -by[1]/2)
		resample(seen, soft, t.Core.Add(shift), by[0]/2, by[1]/2)
		var a, b, aa, ab float64
		for i, u := range own {
			a, b, aa, ab = a+u, b+seen[i], aa+u*u, ab+u*seen[i]
		}
		gain := (float64(n)*ab - a*b) / (float64(n)*aa - a*a + 1)
		offset := (b - gain*a) / float64(n)
		for i, u := range own {
			d := math.Abs(gain*u + offset - seen[i])
			squares, worst = squares+d*d, max(worst, d)
		}
		return squares, worst / (math.Abs(gain)*float64(t.contrast) + 1)
	}
	var best [2]float64
	least, worst := fit(best)
	for step := firstStep; step > finestStep; step /= 2 {
		if hopeless := worst >= mendable*step+2*maxResidual; hopeless {
			break
		}
		for axis := range best {
			for _, d := range []float64{step, -step} {
				by := best
				by[axis] += d
				if squares, w := fit(by); squares < least {
					best, least, worst = by, squares, w
					break
				}
			}
		}
	}
	return worst
}

// resample fills out with the part r of img, read dx and dy of a pixel further.
func resample(out []float64, img *image.Gray, r image.Rectangle, dx, dy float64) {
	x0, y0 := int(math.Floor(dx)), int(math.Floor(dy))
	fx, fy := dx-float64(x0), dy-float64(y0)
	row := func(y int) []uint8 { return img.Pix[min(max(y, 0), img.Rect.Max.Y-1)*img.Stride:] }
	for y := range r.Dy() {
		upper, lower := row(r.Min.Y+y+y0), row(r.Min.Y+y+y0+1)
		for x := range r.Dx() {
			a, b := max(r.Min.X+x+x0, 0), min(r.Min.X+x+x0+1, img.Rect.Max.X-1)
			out[y*r.Dx()+x] = (float64(upper[a])*(1-fx)+float64(upper[b])*fx)*(1-fy) +
				(float64(lower[a])*(1-fx)+float64(lower[b])*fx)*fy
		}
	}
}
