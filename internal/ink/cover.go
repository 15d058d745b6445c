package ink

import (
	"image"
	"math"

	"github.com/descry/descry/internal/pixel"
)

// Cover returns how much ink covers each pixel of r and of a rim one pixel
// wide, from 0 to 255, whatever the colours of the ink and the background. Its
// origin is at (0, 0).
func Cover(img *image.RGBA, r image.Rectangle) *image.Gray {
	out, _ := cover(img, r)
	return out
}

// cover also returns the colour of the pixel with the most ink.
func cover(img *image.RGBA, r image.Rectangle) (*image.Gray, []uint8) {
	ground := Background(img, r)
	rim := r.Inset(-1)
	// On a gradient, the background of a long run changes along it.
	grounds := make([][]uint8, rim.Dx())
	for x := range grounds {
		above, below := at(img, rim.Min.X+x, rim.Min.Y-1), at(img, rim.Min.X+x, rim.Max.Y)
		if grounds[x] = ground; x > 0 {
			grounds[x] = grounds[x-1]
		}
		if pixel.Distance(above, below) <= faint && pixel.Distance(above, grounds[x]) <= plain {
			grounds[x] = above
		}
	}
	// The mean departure from the background is the ink's colour without the
	// fringes of LCD text. Each pixel is measured along it.
	var mean [3]int
	for y := r.Min.Y; y < r.Max.Y; y++ {
		for x := r.Min.X; x < r.Max.X; x++ {
			for c, v := range at(img, x, y)[:3] {
				mean[c] += int(v) - int(grounds[x-rim.Min.X][c])
			}
		}
	}
	amounts := make([]int, 0, pixel.Area(rim))
	most, colour := 1, ground
	for y := rim.Min.Y; y < rim.Max.Y; y++ {
		for x := rim.Min.X; x < rim.Max.X; x++ {
			p, amount := at(img, x, y), 0
			for c, weight := range [3]int{3, 6, 1} { // JPEG keeps brightness best
				amount += weight * mean[c] * (int(p[c]) - int(grounds[x-rim.Min.X][c]))
			}
			if amounts = append(amounts, amount); amount > most && image.Pt(x, y).In(r) {
				most, colour = amount, p
			}
		}
	}
	out := image.NewGray(image.Rectangle{Max: rim.Size()})
	for i, amount := range amounts {
		out.Pix[i] = uint8(min(max(amount*255/most, 0), 255))
	}
	return out, colour
}

// Split returns tight boxes around the parts of text that are at least gap apart.
func Split(img *image.RGBA, text image.Rectangle, gap int) []image.Rectangle {
	g := Cover(img, text)
	var parts []image.Rectangle
	for x := range text.Dx() {
		for y := range text.Dy() {
			if g.GrayAt(x+1, y+1).Y < 48 {
				continue
			}
			dot := image.Rect(x, y, x+1, y+1).Add(text.Min)
			if n := len(parts) - 1; n >= 0 && dot.Min.X-parts[n].Max.X < gap {
				parts[n] = parts[n].Union(dot)
			} else {
				parts = append(parts, dot)
			}
		}
	}
	return parts
}

// Cut reports whether text may be part of a word whose other letters are lost
// in a line: ink of its colour stands as close to it as letters do, and is no
// taller, as a border would be.
func Cut(img *image.RGBA, text image.Rectangle) bool {
	_, colour := cover(img, text)
	h := text.Dy()
	near := pixel.Distance(colour, Background(img, text)) / 4
	for _, x := range [2]int{text.Min.X - 1 - h/4, text.Max.X + 1} {
		side := image.Rect(x, text.Min.Y, x+h/4, text.Max.Y)
		over, under := image.Rect(x-h/4, side.Min.Y-3, x+h/2, side.Min.Y-2), image.Rect(x-h/4, side.Max.Y+2, x+h/2, side.Max.Y+3)
		if share(img, side, colour, near) >= 0.1 && (share(img, over, colour, near) == 0 || share(img, under, colour, near) == 0) {
			return true
		}
	}
	return false
}

// Alike reports whether a and b hold much the same marks, in whatever colours.
func Alike(img *image.RGBA, a, b image.Rectangle) bool {
	if d := a.Size().Sub(b.Size()); max(d.X, -d.X, d.Y, -d.Y) > 2 {
		return false
	}
	first, second := Cover(img, a), Cover(img, b)
	for shift := range 9 {
		var ab, aa, bb float64
		for y := range first.Rect.Dy() {
			for x := range first.Rect.Dx() {
				p, q := float64(first.GrayAt(x, y).Y), float64(second.GrayAt(x+shift%3-1, y+shift/3-1).Y)
				ab, aa, bb = ab+p*q, aa+p*p, bb+q*q
			}
		}
		if ab > 0.85*math.Sqrt(aa*bb) {
			return true
		}
	}
	return false
}

// Style is how a run of text is set.
type Style struct {
	size   float64 // pixels from the top to the baseline
	weight float64 // mean width of a stroke, in pixels
	colour []uint8
}

// StyleOf measures the text in r.
func StyleOf(img *image.RGBA, r image.Rectangle) Style {
	g, colour := cover(img, r)
	rows := make([]float64, g.Rect.Dy())
	var mass, outline float64
	for y := 1; y < len(rows); y++ {
		for x := 1; x < g.Rect.Dx(); x++ {
			v := float64(g.GrayAt(x, y).Y)
			rows[y] += v
			outline += math.Hypot(v-float64(g.GrayAt(x-1, y).Y), v-float64(g.GrayAt(x, y-1).Y))
		}
		mass += rows[y]
	}
	baseline := len(rows) - 1
	for baseline > 0 && rows[baseline]*float64(len(rows)) < mass*0.75 {
		baseline--
	}
	return Style{float64(baseline), 2 * mass / max(outline, 1), colour}
}

// Rivals reports whether s is in the colour of t and is about as large and as
// bold, or more so, as the next heading is and the text under a heading is not.
func (s Style) Rivals(t Style) bool {
	return s.size >= min(t.size*0.85, t.size-1) && s.weight >= t.weight*0.82 && s.SameColour(t)
}

// SameColour reports whether s and t are in much the same colour.
func (s Style) SameColour(t Style) bool { return pixel.Distance(s.colour, t.colour) <= 48 }

// Matches reports whether s and t could be two lines of one label. A line with
// no tall letters measures a third smaller than one with some.
func (s Style) Matches(t Style) bool {
	return min(s.size, t.size) >= 0.65*max(s.size, t.size) && min(s.weight, t.weight) >= 0.85*max(s.weight, t.weight) && s.SameColour(t)
}

// Outranks reports whether s is plainly larger or bolder than t, as a heading is.
func (s Style) Outranks(t Style) bool { return s.size >= 1.15*t.size || s.weight >= 1.3*t.weight }

// Equals reports whether s and t have one size, weight and colour.
func (s Style) Equals(t Style) bool {
	return math.Abs(s.size-t.size) <= 0.08*t.size && s.Rivals(t) && t.Rivals(s)
}
