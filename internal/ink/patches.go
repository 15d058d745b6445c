package ink

import (
	"bytes"
	"encoding/binary"
	"image"

	"github.com/descry/descry/internal/pixel"
)

// flatRun is how many pixels of a flat area are skipped at once.
const flatRun = 16

// Relief is how much each pixel of an area differs from those left of and above it.
type Relief struct {
	spans []span  // the pixels that differ by more than faint, row by row
	steps []uint8 // one for each of those pixels
}

// NewRelief measures the area r of img.
func NewRelief(img *image.RGBA, r image.Rectangle) Relief {
	var relief Relief
	for y := r.Min.Y; y < r.Max.Y; y++ {
		row, above := img.Pix[y*img.Stride:], img.Pix[max(y-1, 0)*img.Stride:]
		for x := r.Min.X; x < r.Max.X; x += flatRun {
			relief.measure(row, above, span{int32(y), int32(x), int32(min(x+flatRun, r.Max.X))})
		}
	}
	return relief
}

// measure adds the pixels of s, which lies in row.
func (r *Relief) measure(row, above []uint8, s span) {
	from, to := 4*s.x0, 4*s.x1
	if from > 0 && bytes.Equal(row[from:to], above[from:to]) && bytes.Equal(row[from:to], row[from-4:to-4]) {
		return
	}
	for x := s.x0; x < s.x1; x++ {
		p, left, up := row[4*x:][:4], row[4*max(x-1, 0):][:4], above[4*x:][:4]
		v := binary.LittleEndian.Uint32(p)
		if v == binary.LittleEndian.Uint32(left) && v == binary.LittleEndian.Uint32(up) {
			continue
		}
		if step := max(pixel.Distance(p, left), pixel.Distance(p, up)); step > faint {
			r.spans = extend(r.spans, x, s.y)
			r.steps = append(r.steps, uint8(step))
		}
	}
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
