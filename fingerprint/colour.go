package fingerprint

import (
	"image"
	"math"

	"github.com/descry/descry/internal/ink"
	"github.com/descry/descry/internal/pixel"
)

// The most that hover changes a colour, out of 255. A proof cannot know whether
// it was learned under the pointer, so the lesser change is allowed anywhere.
const (
	hoverAnywhere = 40
	hoverPointed  = 64
	// inkNoise is the error in the colour of thin strokes, which is inferred.
	inkNoise = 24
)

// rgb is a colour, or the difference between two.
type rgb [3]float64

func colourOf(p []uint8) rgb { return rgb{float64(p[0]), float64(p[1]), float64(p[2])} }

func (c rgb) sub(d rgb) rgb       { return rgb{c[0] - d[0], c[1] - d[1], c[2] - d[2]} }
func (c rgb) times(k float64) rgb { return rgb{c[0] * k, c[1] * k, c[2] * k} }
func (c rgb) size() float64       { return max(math.Abs(c[0]), math.Abs(c[1]), math.Abs(c[2])) }

// shade reports whether the difference c makes a colour lighter or darker by
// at most limit, without turning it to another hue.
func (c rgb) shade(limit float64) bool {
	return c.size() <= limit && (min(c[0], c[1], c[2]) >= -pixel.Noise/2 || max(c[0], c[1], c[2]) <= pixel.Noise/2)
}

// mean returns the mean colour of r.
func mean(img *image.RGBA, r image.Rectangle) rgb {
	var sum rgb
	for y := r.Min.Y; y < r.Max.Y; y++ {
		for x := r.Min.X; x < r.Max.X; x++ {
			for c, v := range at(img, x, y)[:3] {
				sum[c] += float64(v)
			}
		}
	}
	return sum.times(1 / float64(pixel.Area(r)))
}

// tint is how the colours of a patch have changed. The zero value is no change.
type tint struct {
	paper, ink rgb
	// uneven says that a part of the patch has changed in a way of its own.
	uneven bool
}

func (t tint) none() bool {
	return !t.uneven && t.paper.size() <= pixel.Noise && t.ink.size() <= inkNoise
}

// hover reports whether hover can account for the change. Greying out cannot
// pass for it, because that takes the ink a long way toward the paper.
func (t tint) hover(pointed bool) bool {
	if pointed {
		return !t.uneven && t.paper.shade(hoverPointed) && t.ink.size() <= hoverAnywhere
	}
	return !t.uneven && t.paper.shade(hoverAnywhere) && t.ink.size() <= inkNoise
}

// tint measures the change of colour in a patch whose shape is there at shift.
// It works from means, which a shift by a part of a pixel leaves alone.
func (t *template) tint(img *image.RGBA, shift image.Point) tint {
	const (
		leastCover                  = 0.01  // keeps a division by it in bounds
		smallestBlock, largestBlock = 8, 24 // pixels a side; about one letter
	)
	own, inner := t.Pixels.RGBA, t.inner()
	move := t.Core.Min.Add(shift).Sub(inner.Min)
	change := func(r image.Rectangle) rgb { return mean(img, r.Add(move)).sub(mean(own, r)) }
	if !t.distinct() {
		return tint{paper: change(inner)}
	}
	paper := ink.Background(own, inner)
	// cover is the part of r that is ink.
	cover := func(r image.Rectangle) float64 {
		sum := 0
		for y := r.Min.Y; y < r.Max.Y; y++ {
			for x := r.Min.X; x < r.Max.X; x++ {
				sum += pixel.Abs(luma(at(own, x, y)) - luma(paper))
			}
		}
		return min(max(float64(sum)/float64(pixel.Area(r)*t.contrast), leastCover), 1)
	}
	all := inner.Inset(-1)
	found := tint{paper: colourOf(ink.Background(img, inner.Add(move))).sub(colourOf(paper))}
	beyondPaper := func(r image.Rectangle) rgb { return change(r).sub(found.paper.times(1 - cover(r))) }
	found.ink = beyondPaper(all).times(1 / cover(all))
	side := max(min(all.Dy(), largestBlock), smallestBlock)
	for y := all.Min.Y; y < all.Max.Y; y += side {
		for x := all.Min.X; x < all.Max.X; x += side {
			block := image.Rect(0, 0, side, side).Add(image.Pt(min(x, all.Max.X-side), min(y, all.Max.Y-side))).Intersect(all)
			found.uneven = found.uneven || beyondPaper(block).sub(found.ink.times(cover(block))).size() > pixel.Noise
		}
	}
	return found
}

// backdrop returns a few pixels from all over a screen.
func backdrop(img *image.RGBA) picture {
	const columns, rows = 16, 10
	return picture{sample(img, columns, rows)}
}

// veiled reports whether most of a screen has changed colour, as it does under
// an overlay and never under the pointer.
func veiled(was picture, img *image.RGBA) bool {
	now, changed := sample(img, was.Rect.Dx(), was.Rect.Dy()), 0
	for i := 0; i < len(now.Pix); i += 4 {
		if pixel.Distance(was.Pix[i:], now.Pix[i:]) > pixel.Noise/2 {
			changed++
		}
	}
	return 2*changed > pixel.Area(now.Rect)
}
