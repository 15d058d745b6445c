package dialect

import (
	"image"
	"math"
)

// limits describes the images that a server passes to its model unresized.
type limits struct {
	long, short int // longest sides, in pixels
	patch       int // side of the square that costs one token
	maxPatches  int
	// minPatches, if set, selects Qwen's rule: both sides in whole patches,
	// small images enlarged, and no limit on a side.
	minPatches int
}

// Fit returns the size nearest to want that the server leaves alone. A server
// that resized the image again would shift every pixel coordinate.
func (d Dialect) Fit(want image.Point) image.Point {
	if d.limits.minPatches > 0 {
		return d.limits.snap(want)
	}
	return d.limits.shrink(want)
}

// shrink returns the largest size of the same shape within the limits.
func (l limits) shrink(want image.Point) image.Point {
	long := max(want.X, want.Y)
	for side := min(long, l.long); ; side-- {
		size := image.Pt(max((want.X*side+long/2)/long, 1), max((want.Y*side+long/2)/long, 1))
		patches := ((size.X + l.patch - 1) / l.patch) * ((size.Y + l.patch - 1) / l.patch)
		if min(size.X, size.Y) <= l.short && patches <= l.maxPatches {
			return size
		}
	}
}

func (l limits) snap(want image.Point) image.Point {
	w, h := float64(want.X)/float64(l.patch), float64(want.Y)/float64(l.patch)
	cols, rows := math.RoundToEven(w), math.RoundToEven(h)
	switch {
	case cols*rows > float64(l.maxPatches):
		k := math.Sqrt(float64(l.maxPatches) / (w * h))
		cols, rows = math.Floor(w*k), math.Floor(h*k)
	case cols*rows < float64(l.minPatches):
		k := math.Sqrt(float64(l.minPatches) / (w * h))
		cols, rows = math.Ceil(w*k), math.Ceil(h*k)
	}
	return image.Pt(max(int(cols), 1), max(int(rows), 1)).Mul(l.patch)
}
