package ink

import (
	"bytes"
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
	eachStep(img, r, threshold, func(x, y int32, _ int) { spans = extend(spans, x, y) })
	return spans
}

// flatRun is how many pixels of a flat area are skipped at once.
const flatRun = 16

// flat reports whether the pixels of a row from x0 up to x1 all equal the one before them.
func flat(row []uint8, x0, x1 int) bool {
	return x0 > 0 && bytes.Equal(row[4*x0:4*x1], row[4*x0-4:4*x1-4])
}

// eachStep visits, row by row, the pixels of r whose step exceeds threshold.
func eachStep(img *image.RGBA, r image.Rectangle, threshold int, visit func(x, y int32, step int)) {
	for y := r.Min.Y; y < r.Max.Y; y++ {
		row, above := img.Pix[y*img.Stride:], img.Pix[max(y-1, 0)*img.Stride:]
		for x0 := r.Min.X; x0 < r.Max.X; x0 += flatRun {
			x1 := min(x0+flatRun, r.Max.X)
			if flat(row, x0, x1) && bytes.Equal(row[4*x0:4*x1], above[4*x0:4*x1]) {
				continue
			}
			for x := x0; x < x1; x++ {
				p, left, up := row[4*x:][:4], row[4*max(x-1, 0):][:4], above[4*x:][:4]
				if pixel.Same(p, left) && pixel.Same(p, up) {
					continue
				}
				if step := max(pixel.Distance(p, left), pixel.Distance(p, up)); step > threshold {
					visit(int32(x), int32(y), step)
				}
			}
		}
	}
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
	sizes := make([]int, len(spans)) // of each set, by its root
	for i := range spans {
		sizes[s.Root(i)]++
	}
	var blobs []blob
	index := make([]int, len(spans))
	room := make([]span, len(spans)) // the blobs share it out
	for i, cur := range spans {
		if n := sizes[i]; n > 0 {
			index[i] = len(blobs)
			blobs, room = append(blobs, blob{spans: room[:0:n]}), room[n:]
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
