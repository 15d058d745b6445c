// Package pixel holds the small operations on screenshots that several
// packages share. Images are opaque *image.RGBA, as in a coords.Frame.
package pixel

import (
	"bytes"
	"image"
	"image/draw"
	"slices"
)

// Noise is the largest difference in one colour channel, out of 255, that is
// put down to rendering and not to a change on the page.
const Noise = 12

// tile is the side, in pixels, of the squares that Diff reports.
const tile = 8

// Distance returns the largest difference in one channel between two pixels,
// each given as the slice of Pix that starts with it.
func Distance(a, b []uint8) int {
	blue, green, red := int(a[2])-int(b[2]), int(a[1])-int(b[1]), int(a[0])-int(b[0])
	return max(red, green, blue, -min(red, green, blue))
}

// Same reports whether two pixels are equal, which is quicker to tell than their Distance.
func Same(a, b []uint8) bool { return [4]uint8(a) == [4]uint8(b) }

// Abs returns the size of n.
func Abs(n int) int { return max(n, -n) }

// Center returns the middle pixel of r.
func Center(r image.Rectangle) image.Point { return r.Min.Add(r.Max).Div(2) }

// Area returns the number of pixels in r.
func Area(r image.Rectangle) int { return r.Dx() * r.Dy() }

// Clone returns a copy of img to draw on.
func Clone(img *image.RGBA) *image.RGBA {
	return &image.RGBA{Pix: slices.Clone(img.Pix), Stride: img.Stride, Rect: img.Rect}
}

// Crop returns a copy of the part of img in r, with its origin at (0, 0).
func Crop(img *image.RGBA, r image.Rectangle) *image.RGBA {
	r = r.Intersect(img.Rect)
	out := image.NewRGBA(image.Rectangle{Max: r.Size()})
	draw.Draw(out, out.Rect, img, r.Min, draw.Src)
	return out
}

// Diff returns a box around each patch where a and b differ by more than
// Noise, in whole tiles. Images of different sizes differ everywhere.
func Diff(a, b *image.RGBA) []image.Rectangle {
	if a.Rect != b.Rect {
		return []image.Rectangle{a.Rect.Union(b.Rect)}
	}
	if a == b {
		return nil
	}
	w, h := a.Rect.Dx(), a.Rect.Dy()
	cols := (w + tile - 1) / tile
	changed := make([]bool, cols*((h+tile-1)/tile))
	for y := range h {
		rowA, rowB := a.Pix[y*a.Stride:][:4*w], b.Pix[y*b.Stride:][:4*w]
		if bytes.Equal(rowA, rowB) {
			continue
		}
		for x := range w {
			if i := y/tile*cols + x/tile; !changed[i] && Distance(rowA[4*x:], rowB[4*x:]) > Noise {
				changed[i] = true
			}
		}
	}
	var boxes []image.Rectangle
	for i := range changed {
		if changed[i] {
			r := takePatch(changed, cols, i)
			boxes = append(boxes, image.Rectangle{r.Min.Mul(tile), r.Max.Mul(tile)}.Add(a.Rect.Min).Intersect(a.Rect))
		}
	}
	return boxes
}

// takePatch clears the set tiles connected to start and returns their bounds.
func takePatch(set []bool, cols, start int) image.Rectangle {
	var bounds image.Rectangle
	set[start] = false
	for stack := []int{start}; len(stack) > 0; {
		x, y := stack[len(stack)-1]%cols, stack[len(stack)-1]/cols
		stack = stack[:len(stack)-1]
		bounds = bounds.Union(image.Rect(x, y, x+1, y+1))
		for ny := max(y-1, 0); ny <= y+1 && ny*cols < len(set); ny++ {
			for nx := max(x-1, 0); nx <= min(x+1, cols-1); nx++ {
				if i := ny*cols + nx; set[i] {
					set[i] = false
					stack = append(stack, i)
				}
			}
		}
	}
	return bounds
}
