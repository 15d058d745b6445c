package ink

import (
	"cmp"
	"image"
	"math"
	"slices"

	"github.com/descry/descry/internal/pixel"
)

// This file measures the colours of text, and of what it stands on.

// Background returns the colour behind the text in r: the median of the pixels
// just outside it.
func Background(img *image.RGBA, r image.Rectangle) []uint8 {
	const samplesAcross, samplesDown = 32, 8 // the most along a side
	var ring [][]uint8
	for x := r.Min.X - 1; x <= r.Max.X; x += 1 + r.Dx()/samplesAcross {
		ring = append(ring, at(img, x, r.Min.Y-1), at(img, x, r.Max.Y))
	}
	for y := r.Min.Y; y < r.Max.Y; y += 1 + r.Dy()/samplesDown {
		ring = append(ring, at(img, r.Min.X-1, y), at(img, r.Max.X, y))
	}
	slices.SortFunc(ring, func(a, b []uint8) int {
		return cmp.Compare(int(a[0])+int(a[1])+int(a[2]), int(b[0])+int(b[1])+int(b[2]))
	})
	return ring[len(ring)/2]
}

// hue returns the mean tint of the ink in r, as red and blue against green,
// relative to the ink's strength. Averaging cancels the fringes of LCD text.
func hue(img *image.RGBA, r image.Rectangle) (red, blue float64) {
	ground := Background(img, r)
	total := 1.0
	for y := r.Min.Y; y < r.Max.Y; y++ {
		for x := r.Min.X; x < r.Max.X; x++ {
			p := at(img, x, y)
			green := float64(p[1]) - float64(ground[1])
			red += float64(p[0]) - float64(ground[0]) - green
			blue += float64(p[2]) - float64(ground[2]) - green
			total += float64(pixel.Distance(p, ground))
		}
	}
	return red / total, blue / total
}

// Tint is the hue of some ink.
type Tint struct{ red, blue float64 }

// tinge is the least difference between two tints that people see as two colours.
const tinge = 0.25

// TintOf returns the tint of the ink in r.
func TintOf(img *image.RGBA, r image.Rectangle) Tint {
	red, blue := hue(img, r)
	return Tint{red, blue}
}

// White reports whether the ink in r is white.
func White(img *image.RGBA, r image.Rectangle) bool {
	const least = 230     // of each channel
	const paleGround = 75 // the furthest from white that white ink would not show on
	white := func(p []uint8) bool { return min(p[0], p[1], p[2]) >= least }
	if pixel.Distance(Background(img, r), []uint8{255, 255, 255}) < paleGround {
		return false
	}
	for y := r.Min.Y; y < r.Max.Y; y++ {
		for x := r.Min.X; x < r.Max.X; x++ {
			if white(at(img, x, y)) {
				return true
			}
		}
	}
	return false
}

// Differs reports whether t and u are two colours.
func (t Tint) Differs(u Tint) bool { return math.Hypot(t.red-u.red, t.blue-u.blue) > tinge }

// Coloured reports whether t is no grey.
func (t Tint) Coloured() bool { return t.Differs(Tint{}) }
