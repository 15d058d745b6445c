package ink

import (
	"image"
)

// Relief is how much each pixel of an area differs from those left of and above it.
type Relief struct {
	spans []span  // the pixels that differ by more than faint, row by row
	steps []uint8 // one for each of those pixels
}

// NewRelief measures the area r of img.
func NewRelief(img *image.RGBA, r image.Rectangle) Relief {
	var relief Relief
	eachStep(img, r, faint, func(x, y int32, step int) {
		relief.spans = extend(relief.spans, x, y)
		relief.steps = append(relief.steps, uint8(step))
	})
	return relief
}

// Patches returns a box around each connected run of edges, ordered by their
// tops. An edge is a step of more than threshold, out of 255, and never a faint
// one. A thick ring gives two boxes, one in the other.
func (r Relief) Patches(threshold int) []image.Rectangle {
	spans := make([]span, 0, len(r.spans))
	steps := r.steps
	for _, s := range r.spans {
		for i, step := range steps[:s.x1-s.x0] {
			if int(step) > threshold {
				spans = extend(spans, s.x0+int32(i), s.y)
			}
		}
		steps = steps[s.x1-s.x0:]
	}
	blobs := connect(spans)
	boxes := make([]image.Rectangle, len(blobs))
	for i, b := range blobs {
		boxes[i] = b.box
	}
	return boxes
}
