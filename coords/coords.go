// Package coords holds descry's three coordinate spaces and is the only place
// that converts between them.
//
//   - Normalized: [NormBox], from 0 to 1 across an image that a model was shown.
//   - Image pixels: [image.Point] and [image.Rectangle], on a [Frame]'s image.
//   - CSS pixels: [Point] and [Box], from the top left corner of what is on
//     screen (the visual viewport). Mouse input takes these.
package coords

import (
	"fmt"
	"image"
	"math"
)

// Point is a position in viewport CSS pixels.
type Point struct {
	X float64 `json:"x"`
	Y float64 `json:"y"`
}

// Box is a rectangle in viewport CSS pixels.
type Box struct {
	X float64 `json:"x"`
	Y float64 `json:"y"`
	W float64 `json:"w"`
	H float64 `json:"h"`
}

// At returns the point at the given fractions of the box's width and height.
func (b Box) At(fx, fy float64) Point { return Point{b.X + fx*b.W, b.Y + fy*b.H} }

// Center returns the middle of the box.
func (b Box) Center() Point { return b.At(0.5, 0.5) }

// Contains reports whether p is in the box or on its edge.
func (b Box) Contains(p Point) bool {
	return p.X >= b.X && p.X <= b.X+b.W && p.Y >= b.Y && p.Y <= b.Y+b.H
}

// Viewport is the size, in CSS pixels, of the area that a screenshot shows,
// scrollbars included.
type Viewport struct {
	Width  float64 `json:"width"`
	Height float64 `json:"height"`
}

// NormBox is a rectangle given by two corners, from 0 to 1 across an image.
// A point is a NormBox with no size.
type NormBox struct{ X1, Y1, X2, Y2 float64 }

// In returns the pixels that n covers when the image it refers to showed the
// area r: the whole frame, or a crop of it. The result is at least one pixel
// in size. A box that is out of range, inverted or not finite is an error; it
// is never clamped.
func (n NormBox) In(r image.Rectangle) (image.Rectangle, error) {
	for _, v := range [...]float64{n.X1, n.Y1, n.X2, n.Y2} {
		if !(v >= 0 && v <= 1) {
			return image.Rectangle{}, fmt.Errorf("coordinate %g is outside 0 to 1", v)
		}
	}
	if n.X2 < n.X1 || n.Y2 < n.Y1 {
		return image.Rectangle{}, fmt.Errorf("box %v ends before it starts", n)
	}
	if r.Empty() {
		return image.Rectangle{}, fmt.Errorf("area %v is empty", r)
	}
	x1, x2 := span(n.X1, n.X2, r.Dx())
	y1, y2 := span(n.Y1, n.Y2, r.Dy())
	return image.Rect(x1, y1, x2, y2).Add(r.Min), nil
}

// span scales two fractions to a run of at least one of size pixels.
func span(from, to float64, size int) (int, int) {
	lo := min(int(math.Round(from*float64(size))), size-1)
	return lo, max(int(math.Round(to*float64(size))), lo+1)
}

// Normalize is the inverse of [NormBox.In]: it gives box as fractions of area.
func Normalize(box, area image.Rectangle) NormBox {
	box = box.Sub(area.Min)
	w, h := float64(area.Dx()), float64(area.Dy())
	return NormBox{float64(box.Min.X) / w, float64(box.Min.Y) / h, float64(box.Max.X) / w, float64(box.Max.Y) / h}
}
