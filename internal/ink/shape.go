package ink

import (
	"image"

	"github.com/descry/descry/coords"
	"github.com/descry/descry/internal/pixel"
)

// Surface is a stretch of one background, bounded by lines or other colours.
type Surface struct {
	// Box bounds the surface.
	Box image.Rectangle
	// rows holds the first and last x of the surface in each row of the area searched.
	rows [][2]int
	top  int
}

// Holds reports whether the middle of r is within the surface's outline.
func (s Surface) Holds(r image.Rectangle) bool {
	p := pixel.Center(r)
	return p.In(s.Box) && s.rows[p.Y-s.top][0] <= p.X && p.X <= s.rows[p.Y-s.top][1]
}

// Around returns the surface that r lies on, as far as it is within limit. It
// follows gradients and stops at any sharp change.
func Around(f *coords.Frame, r, limit image.Rectangle) Surface {
	img := f.Image
	limit = limit.Intersect(img.Rect)
	s := Surface{rows: make([][2]int, limit.Dy()), top: limit.Min.Y}
	for i := range s.rows {
		s.rows[i] = [2]int{limit.Max.X, -1}
	}
	seen := make([]bool, pixel.Area(limit))
	index := func(x, y int) int { return (y-limit.Min.Y)*limit.Dx() + x - limit.Min.X }
	joins := func(x, y, fromX, fromY int) bool {
		if seen[index(x, y)] {
			return false
		}
		// Along the smoothed rim of a round corner, one colour fades into the other.
		d, dx, dy := pixel.Distance(img.Pix[y*img.Stride+4*x:], img.Pix[fromY*img.Stride+4*fromX:]), y-fromY, x-fromX
		return d == 0 || d <= faint && pixel.Distance(at(img, x-dx, y-dy), at(img, x+dx, y+dy)) <= 2*faint
	}
	ground := Background(img, r)
	var stack []image.Point
	for _, x := range []int{r.Min.X - 1, pixel.Center(r).X, r.Max.X} {
		for _, y := range []int{r.Min.Y - 1, pixel.Center(r).Y, r.Max.Y} {
			if p := image.Pt(x, y); p.In(limit) && !p.In(r) && pixel.Distance(at(img, x, y), ground) <= faint {
				stack = append(stack, p)
			}
		}
	}
	for len(stack) > 0 {
		p := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		if seen[index(p.X, p.Y)] {
			continue
		}
		x0, x1 := p.X, p.X
		for x0 > limit.Min.X && joins(x0-1, p.Y, x0, p.Y) {
			x0--
		}
		for x1+1 < limit.Max.X && joins(x1+1, p.Y, x1, p.Y) {
			x1++
		}
		for x := x0; x <= x1; x++ {
			seen[index(x, p.Y)] = true
		}
		row := &s.rows[p.Y-s.top]
		row[0], row[1] = min(row[0], x0), max(row[1], x1)
		s.Box = s.Box.Union(image.Rect(x0, p.Y, x1+1, p.Y+1))
		for _, y := range [2]int{p.Y - 1, p.Y + 1} {
			for x, open := x0, false; x <= x1 && y >= limit.Min.Y && y < limit.Max.Y; x++ {
				was := open
				if open = joins(x, y, x, p.Y); open && !was {
					stack = append(stack, image.Pt(x, y))
				}
			}
		}
	}
	return s
}

// Outline returns the button, cell or outlined shape that closely encloses a
// label, whatever else it holds.
func Outline(f *coords.Frame, label image.Rectangle) (Surface, bool) {
	reach := image.Pt(30, 9).Mul(min(label.Dy(), int(24*max(1, f.Scale()))))
	limit := image.Rectangle{label.Min.Sub(reach), label.Max.Add(reach)}
	s := Around(f, label, limit)
	b := s.Box
	if !label.In(b) || !b.In(limit.Inset(1)) || b.Dx() == f.Image.Rect.Dx() || b.Dy() == f.Image.Rect.Dy() {
		return Surface{}, false
	}
	// A label that is off centre in a tall area merely lies among other things' lines.
	off := pixel.Center(b).Sub(pixel.Center(label))
	if b.Dy() > 5*label.Dy() && max(off.X, -off.X) > label.Dy() {
		return Surface{}, false
	}
	return s, true
}

// Shape returns the box of the button, cell or outlined shape that closely
// encloses a label and nothing else but an icon.
func Shape(f *coords.Frame, label image.Rectangle) (image.Rectangle, bool) {
	s, ok := Outline(f, label)
	if !ok {
		return image.Rectangle{}, false
	}
	box := s.Box.Inset(-1).Intersect(f.Image.Rect)
	icons := 0
	for _, other := range linesIn(f, s.Box) {
		if other.Overlaps(label) || !other.In(s.Box.Inset(2)) || !s.Holds(other) || other.Dy()*2 < label.Dy() {
			continue
		}
		if icons++; other.Dx() > 2*other.Dy() || icons > 2 || !Level(other, label) && !Centred(other, label) {
			return image.Rectangle{}, false
		}
	}
	return box, true
}

// Drawn reports whether something is drawn in r, which is so unless r is blank
// background. The inside of a shape of one colour counts if r roughly frames
// the shape, or if the shape is small beside the screen, as a bar or button is.
func Drawn(f *coords.Frame, r image.Rectangle) bool {
	img := f.Image
	if r = r.Intersect(img.Rect); r.Empty() {
		return false
	}
	if len(edges(img, r, pixel.Noise)) > 0 {
		return true
	}
	b := Around(f, image.Rectangle{pixel.Center(r), pixel.Center(r).Add(image.Pt(1, 1))}, img.Rect).Box
	if b.Dx() == img.Rect.Dx() || b.Dy() == img.Rect.Dy() {
		return false
	}
	return pixel.Area(b) <= max(4*pixel.Area(r), pixel.Area(img.Rect)/16)
}

// Aim returns a point that hits the thing in r. That is the centre, unless it
// is bare background, as in an unfilled rectangle, a ring or the bend of an
// arrow; then it is the ink nearest to the centre.
func Aim(f *coords.Frame, r image.Rectangle) image.Point {
	img, mid := f.Image, pixel.Center(r)
	if r = r.Intersect(img.Rect); !mid.In(r) {
		return mid
	}
	ground := Background(img, r.Inset(-2))
	inked := func(x, y int) bool { return pixel.Distance(at(img, x, y), ground) > faint }
	// Icons and words have gaps, but they are hit anywhere in their box.
	if inked(mid.X, mid.Y) || float64(max(r.Dx(), r.Dy())) <= 40*f.Scale() {
		return mid
	}
	best, least := mid, -1
	for y := r.Min.Y; y < r.Max.Y; y++ {
		for x := r.Min.X; x < r.Max.X; x++ {
			d := (x-mid.X)*(x-mid.X) + (y-mid.Y)*(y-mid.Y)
			if (least < 0 || d < least) && pixel.Distance(at(img, x, y), ground) > plain {
				best, least = image.Pt(x, y), d
			}
		}
	}
	for _, line := range linesIn(f, r.Inset(-2)) {
		if mid.In(line) {
			return mid
		}
		if line.Dx() > line.Dy() && pixel.Center(line).In(r.Inset(line.Dy()/2)) {
			return pixel.Center(line)
		}
	}
	// Go on from the stroke's edge to its middle.
	dir := image.Pt(sign(best.X-mid.X), sign(best.Y-mid.Y))
	far := best
	for next := far.Add(dir); next != far && next.In(r) && inked(next.X, next.Y); next = far.Add(dir) {
		far = next
	}
	return best.Add(far).Div(2)
}

func sign(n int) int { return min(max(n, -1), 1) }

// Rule returns the nearest horizontal line or change of background above r
// (dir -1) or below it (dir 1) that runs the whole width of r, as a rectangle
// one pixel high and as long as the line.
func Rule(f *coords.Frame, r image.Rectangle, dir int) (image.Rectangle, bool) {
	img := f.Image
	y := r.Max.Y + 1
	if dir < 0 {
		y = r.Min.Y - 1
	}
	for ; y > 0 && y < img.Rect.Max.Y; y += dir {
		on := func(x int) bool { return pixel.Distance(at(img, x, y), at(img, x, y-1)) > faint/2 }
		x := r.Min.X
		for x < r.Max.X && on(x) {
			x++
		}
		if x < r.Max.X {
			continue
		}
		end := func(x, dx int) int {
			const crossing = 5 // pixels; the line is lost where another crosses it
			last := x
			for ; x >= 0 && x < img.Rect.Max.X && (x-last)*dx <= crossing; x += dx {
				if on(x) {
					last = x
				}
			}
			return last
		}
		if line := image.Rect(end(r.Min.X, -1), y, end(r.Max.X-1, 1)+1, y+1); line.Dx() > r.Dx()+r.Dy()/2 {
			return line, true
		}
	}
	return image.Rectangle{}, false
}

// Beyond returns the box of the surface that starts at the first edge within
// reach of r, going from its middle in the direction dir.
func Beyond(f *coords.Frame, r image.Rectangle, dir image.Point, reach int) (image.Rectangle, bool) {
	img, p := f.Image, pixel.Center(r)
	for p.In(r.Inset(-2)) {
		p = p.Add(dir)
	}
	changes := func(p image.Point) bool {
		return pixel.Distance(at(img, p.X, p.Y), at(img, p.X-dir.X, p.Y-dir.Y)) > faint
	}
	for ; reach > 0 && !changes(p); reach-- {
		p = p.Add(dir)
	}
	const border = 4 // pixels
	if p = p.Add(dir.Mul(border)); reach == 0 || !p.In(img.Rect) {
		return image.Rectangle{}, false
	}
	return Around(f, image.Rectangle{p, p.Add(image.Pt(1, 1))}, img.Rect).Box, true
}
