package ink

import (
	"encoding/binary"
	"image"

	"github.com/descry/descry/internal/pixel"
)

// Differences between neighbouring pixels, in one channel out of 255.
const (
	faint  = 6  // the edge of a tinted area or a pale grid line
	plain  = 28 // the edge of a glyph
	pale   = 64 // text with less contrast is greyed out
	strong = 80 // the edge of a glyph that stands out from a line it touches
)

// span is the pixels from x0 up to x1 in row y.
type span struct{ y, x0, x1 int32 }

// blob is a connected set of edge pixels.
type blob struct {
	box    image.Rectangle
	pixels int
	spans  []span
}

// at returns the pixel of img nearest to (x, y), as pixel.Distance takes it.
func at(img *image.RGBA, x, y int) []uint8 {
	x, y = min(max(x, 0), img.Rect.Max.X-1), min(max(y, 0), img.Rect.Max.Y-1)
	return img.Pix[y*img.Stride+4*x:][:4]
}

// step returns how much a pixel differs from the ones left of and above it.
func step(img *image.RGBA, x, y int) int {
	p := at(img, x, y)
	return max(pixel.Distance(p, at(img, x-1, y)), pixel.Distance(p, at(img, x, y-1)))
}

// greyStep is step in the channel that changes least. It is great for black or
// white text, and small for a coloured line.
func greyStep(img *image.RGBA, x, y int) int {
	p := at(img, x, y)
	least := func(q []uint8) int {
		r, g, b := int(p[0])-int(q[0]), int(p[1])-int(q[1]), int(p[2])-int(q[2])
		return max(min(r, g, b), -max(r, g, b))
	}
	return max(least(at(img, x-1, y)), least(at(img, x, y-1)))
}

// edges returns, row by row, the pixels of r whose step exceeds threshold.
func edges(img *image.RGBA, r image.Rectangle, threshold int) []span {
	var spans []span
	for y := r.Min.Y; y < r.Max.Y; y++ {
		row, above := img.Pix[y*img.Stride:], img.Pix[max(y-1, 0)*img.Stride:]
		for x := r.Min.X; x < r.Max.X; x++ {
			p, left, up := row[4*x:], row[4*max(x-1, 0):], above[4*x:]
			v := binary.LittleEndian.Uint32(p)
			if v == binary.LittleEndian.Uint32(left) && v == binary.LittleEndian.Uint32(up) {
				continue
			}
			if pixel.Distance(p, left) > threshold || pixel.Distance(p, up) > threshold {
				spans = extend(spans, int32(x), int32(y))
			}
		}
	}
	return spans
}

// extend adds a pixel that comes after all those in spans.
func extend(spans []span, x, y int32) []span {
	if n := len(spans) - 1; n >= 0 && spans[n].y == y && spans[n].x1 == x {
		spans[n].x1++
		return spans
	}
	return append(spans, span{y, x, x + 1})
}

// connect groups spans, given row by row, into blobs, ordered by their tops.
func connect(spans []span) []blob {
	s := NewSets(len(spans))
	above := 0
	for i, cur := range spans {
		for spans[above].y < cur.y-1 || spans[above].y == cur.y-1 && spans[above].x1 < cur.x0 {
			above++
		}
		for j := above; spans[j].y < cur.y && spans[j].x0 <= cur.x1; j++ {
			s.Join(i, j)
		}
	}
	var blobs []blob
	index := make([]int, len(spans))
	for i, cur := range spans {
		if s.Root(i) == i {
			index[i] = len(blobs)
			blobs = append(blobs, blob{})
		}
		b := &blobs[index[s.Root(i)]]
		b.box = b.box.Union(image.Rect(int(cur.x0), int(cur.y), int(cur.x1), int(cur.y)+1))
		b.pixels += int(cur.x1 - cur.x0)
		b.spans = append(b.spans, cur)
	}
	for i := range blobs {
		// An edge is marked on its second pixel, which is past the ink at the far side.
		b := &blobs[i].box
		b.Max = image.Pt(max(b.Max.X-1, b.Min.X+1), max(b.Max.Y-1, b.Min.Y+1))
	}
	return blobs
}

// only returns the blobs that the pixels of b which pass the test make.
func (b blob) only(test func(image.Point) bool) []blob {
	var spans []span
	for _, s := range b.spans {
		for x := s.x0; x < s.x1; x++ {
			if test(image.Pt(int(x), int(s.y))) {
				spans = extend(spans, x, s.y)
			}
		}
	}
	return connect(spans)
}

// closed reports whether b reaches the middle of each side of its box, as the
// outline of a rectangle, pill, ellipse or diamond does.
func (b blob) closed() bool {
	mid := pixel.Center(b.box)
	dx, dy := 2+b.box.Dx()/10, max(2, b.box.Dy()/7) // dy is short of the bar of an A
	var top, bottom, left, right bool
	for _, s := range b.spans {
		y, x0, x1 := int(s.y), int(s.x0), int(s.x1)
		if x0 <= mid.X+1 && x1 >= mid.X-1 {
			top, bottom = top || y <= b.box.Min.Y+dy, bottom || y >= b.box.Max.Y-dy
		}
		if y == mid.Y {
			left, right = left || x0 <= b.box.Min.X+dx, right || x1 >= b.box.Max.X-dx
		}
	}
	return top && bottom && left && right
}

// cornered reports whether b is wide at its very top, as a rectangle is and an O is not.
func (b blob) cornered() bool { return int(b.spans[0].x1-b.spans[0].x0)*3 > b.box.Dx()*2 }

// core returns the middle half of r in each direction.
func core(r image.Rectangle) image.Rectangle {
	margin := r.Size().Div(4)
	return image.Rectangle{r.Min.Add(margin), r.Max.Sub(margin)}
}

// share returns the fraction of the pixels of r that are within tolerance of colour.
func share(img *image.RGBA, r image.Rectangle, colour []uint8, tolerance int) float64 {
	n := 0
	for y := r.Min.Y; y < r.Max.Y; y++ {
		for x := r.Min.X; x < r.Max.X; x++ {
			if pixel.Distance(at(img, x, y), colour) <= tolerance {
				n++
			}
		}
	}
	return float64(n) / float64(max(pixel.Area(r), 1))
}
