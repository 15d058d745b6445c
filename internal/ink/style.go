package ink

import (
	"image"
	"math"

	"github.com/descry/descry/internal/pixel"
)

// Style is how a run of text is set.
type Style struct {
	size   float64 // pixels from the top to the baseline
	weight float64 // mean width of a stroke, in pixels
	colour []uint8
}

// StyleOf measures the text in r.
func StyleOf(img *image.RGBA, r image.Rectangle) Style {
	const tails = 0.75 // of the mean ink of a row; the rows under the baseline have less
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
	for baseline > 0 && rows[baseline]*float64(len(rows)) < mass*tails {
		baseline--
	}
	return Style{float64(baseline), 2 * mass / max(outline, 1), colour}
}

// Rivals reports whether s is in the colour of t and is about as large and as
// bold, or more so, as the next heading is and the text under a heading is not.
func (s Style) Rivals(t Style) bool {
	const nearlyAsLarge, nearlyAsBold = 0.85, 0.82 // of t's size, and of its weight
	large := s.size >= min(t.size*nearlyAsLarge, t.size-1)
	bold := s.weight >= t.weight*nearlyAsBold
	return large && bold && s.SameColour(t)
}

// SameColour reports whether s and t are in much the same colour.
func (s Style) SameColour(t Style) bool {
	const oneInk = 48 // of 255; thin strokes do not reach their full colour
	return pixel.Distance(s.colour, t.colour) <= oneInk
}

// Matches reports whether s and t could be two lines of one label.
func (s Style) Matches(t Style) bool {
	const (
		noTallLetters = 0.65 // the size of a line without them, in that of one with some
		oneWeight     = 0.85 // the lighter of two lines in one font, in the weight of the other
	)
	sized := min(s.size, t.size) >= noTallLetters*max(s.size, t.size)
	weighted := min(s.weight, t.weight) >= oneWeight*max(s.weight, t.weight)
	return sized && weighted && s.SameColour(t)
}

// Outranks reports whether s is plainly larger or bolder than t, as a heading is.
func (s Style) Outranks(t Style) bool {
	const plainlyLarger, plainlyBolder = 1.15, 1.3 // of t's size, and of its weight
	return s.size >= plainlyLarger*t.size || s.weight >= plainlyBolder*t.weight
}

// Equals reports whether s and t have one size, weight and colour.
func (s Style) Equals(t Style) bool {
	const sizeSlack = 0.08 // of the size; a pixel, in text of ordinary size
	return math.Abs(s.size-t.size) <= sizeSlack*t.size && s.Rivals(t) && t.Rivals(s)
}
