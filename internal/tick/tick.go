// Package tick reads the state of a checkbox that is drawn on a canvas.
package tick

import (
	"image"

	"github.com/descry/descry/coords"
	"github.com/descry/descry/internal/pixel"
)

// contrast is the difference in one channel, out of 255, that counts as drawn.
const contrast = 24

// Read finds the one checkbox in area, which may be its cell, and says whether
// it is checked: it is if it holds a mark, and is not if it is an empty
// outline. For anything else, such as a switch or a dash, ok is false.
func Read(f *coords.Frame, area image.Rectangle) (box image.Rectangle, checked, ok bool) {
	margin := int(3*f.Scale() + 0.5)
	// The area may frame the checkbox tightly, or be a cell with lines round it.
	for _, r := range [...]image.Rectangle{area.Inset(margin), area.Inset(-margin)} {
		if r = r.Intersect(f.Image.Rect); r.Empty() {
			continue
		}
		box = drawn(f.Image, r)
		size := f.Box(box)
		if !box.In(r.Inset(1)) || min(size.W, size.H) < 9 || max(size.W, size.H) > 40 || max(size.W, size.H) > 1.2*min(size.W, size.H) {
			continue
		}
		inside := box.Inset(box.Dx() / 5)
		if mark := drawn(f.Image, inside); !mark.Empty() {
			return box, true, mark.Dy() >= box.Dy()/4 && framed(f.Image, box, r.Min)
		}
		return box, false, !differs(f.Image, inside.Min, r.Min) && framed(f.Image, box, r.Min)
	}
	return box, false, false
}

// drawn returns the bounds of what differs in r from its top left corner.
func drawn(img *image.RGBA, r image.Rectangle) (bounds image.Rectangle) {
	for y := r.Min.Y; y < r.Max.Y; y++ {
		for x := r.Min.X; x < r.Max.X; x++ {
			if differs(img, image.Pt(x, y), r.Min) {
				bounds = bounds.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	return bounds
}

// framed reports whether box has an edge along the middle of each side, which a
// letter or an icon of the same size has not.
func framed(img *image.RGBA, box image.Rectangle, background image.Point) bool {
	c, reach := pixel.Center(box), box.Dx()/5
	for d := -reach; d <= reach; d++ {
		for _, side := range [...][2]image.Point{
			{{c.X + d, box.Min.Y}, {0, 1}}, {{c.X + d, box.Max.Y - 1}, {0, -1}}, {{box.Min.X, c.Y + d}, {1, 0}}, {{box.Max.X - 1, c.Y + d}, {-1, 0}},
		} {
			if !differs(img, side[0], background) && !differs(img, side[0].Add(side[1]), background) {
				return false
			}
		}
	}
	return true
}

func differs(img *image.RGBA, a, b image.Point) bool {
	return pixel.Distance(img.Pix[img.PixOffset(a.X, a.Y):], img.Pix[img.PixOffset(b.X, b.Y):]) > contrast
}
