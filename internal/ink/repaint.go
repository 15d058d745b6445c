package ink

import (
	"image"

	"github.com/descry/descry/coords"
	"github.com/descry/descry/internal/pixel"
)

const (
	// A step between neighbouring pixels, out of 255, is an edge from clearEdge
	// up, and no edge up to noEdge. Between them it may be either.
	clearEdge, noEdge = 2 * pixel.Noise, pixel.Noise / 3
	// hoverShade is the most that hover changes the colour of a bare shape, out of 255.
	hoverShade = 64
)

// Repainted reports whether r shows the same marks on two frames of one size,
// in whatever colours. A bare shape has only its colour to be known by.
func Repainted(a, b *coords.Frame, r image.Rectangle) bool {
	const outline = 3 // CSS pixels
	step := func(img *image.RGBA, x, y int) int {
		p := at(img, x, y)
		return max(pixel.Distance(p, at(img, x+1, y)), pixel.Distance(p, at(img, x, y+1)))
	}
	// Hover draws outlines and selections along a thing's edge.
	inner := r.Inset(min(int(outline*a.Scale()), r.Dx()/4, r.Dy()/4))
	marked, shade := false, 0
	for y := r.Min.Y - 1; y < r.Max.Y; y++ {
		for x := r.Min.X - 1; x < r.Max.X; x++ {
			was, now, inside := step(a.Image, x, y), step(b.Image, x, y), image.Pt(x, y).In(inner)
			lost, gained := was >= clearEdge && now <= noEdge, now >= clearEdge && was <= noEdge
			// An outline wipes out an edge too, but it changes the colour on both sides.
			outlined := !inside && pixel.Distance(at(b.Image, x, y), at(a.Image, x, y)) > hoverShade && pixel.Distance(at(b.Image, x+1, y+1), at(a.Image, x+1, y+1)) > hoverShade
			if lost && !outlined || gained && inside {
				return false
			}
			if inside {
				marked, shade = marked || was >= clearEdge, max(shade, pixel.Distance(at(a.Image, x, y), at(b.Image, x, y)))
			}
		}
	}
	return marked || shade <= hoverShade
}
