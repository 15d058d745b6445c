package ink

import (
	"cmp"
	"image"
	"slices"

	"github.com/descry/descry/internal/pixel"
)

// This file compares boxes.

// Sort puts things in reading order: by row, then from left to right.
func Sort[T any](things []T, box func(T) image.Rectangle) {
	slices.SortStableFunc(things, func(a, b T) int { return cmp.Compare(pixel.Center(box(a)).Y, pixel.Center(box(b)).Y) })
	for len(things) > 0 {
		n := 1
		for n < len(things) && Level(box(things[0]), box(things[n])) {
			n++
		}
		slices.SortStableFunc(things[:n], func(a, b T) int { return cmp.Compare(box(a).Min.X, box(b).Min.X) })
		things = things[n:]
	}
}

// Level reports whether a and b stand on the same line.
func Level(a, b image.Rectangle) bool { return -2*Gap(a, b).Y >= min(a.Dy(), b.Dy()) }

// Centred reports whether a and b have their middles on one upright line.
func Centred(a, b image.Rectangle) bool {
	d := pixel.Center(a).X - pixel.Center(b).X
	return pixel.Abs(d) <= alignSlack(a, b)
}

// alignSlack is how many pixels the side bearings of letters may set a and b out of line.
func alignSlack(a, b image.Rectangle) int { return 1 + min(a.Dy(), b.Dy())/3 }

// Aligned reports whether a and b share a left edge, a right edge or a middle.
func Aligned(a, b image.Rectangle) bool {
	slack := alignSlack(a, b)
	return pixel.Abs(a.Min.X-b.Min.X) <= slack || pixel.Abs(a.Max.X-b.Max.X) <= slack || Centred(a, b)
}

// Holds reports whether the middle of box is in area.
func Holds(area, box image.Rectangle) bool { return pixel.Center(box).In(area) }

// Gap returns the space between a and b along each axis, negative where they overlap.
func Gap(a, b image.Rectangle) image.Point {
	return image.Pt(max(a.Min.X, b.Min.X)-min(a.Max.X, b.Max.X), max(a.Min.Y, b.Min.Y)-min(a.Max.Y, b.Max.Y))
}

// Union returns the smallest rectangle that holds all the boxes.
func Union(boxes []image.Rectangle) image.Rectangle {
	var u image.Rectangle
	for _, b := range boxes {
		u = u.Union(b)
	}
	return u
}

// Ratio returns a/b, to compare with a threshold. The division rounds as a constant
// does, so Ratio(2, 3) is 2.0/3 exactly. Ratio(0, 0) fails every comparison.
func Ratio(a, b int) float64 { return float64(a) / float64(b) }

// aspect returns the width of r, in its heights.
func aspect(r image.Rectangle) float64 { return Ratio(r.Dx(), r.Dy()) }
