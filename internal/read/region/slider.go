package region

import (
	"image"
	"slices"

	"github.com/descry/descry/internal/ink"
	"github.com/descry/descry/internal/pixel"
	"github.com/descry/descry/internal/read/text"
)

// Sizes of a slider, in CSS pixels.
const (
	shortestTrack = 50
	thickestTrack = 16
	tallestThumb  = 48
	thumbGap      = 7 // between a thumb and its track
	thumbBulge    = 4 // by which a thumb is at least taller than its track
)

// Slider returns the track that a label names, as tall as its thumb: the one on
// its right, under it or just before it. Between two that have no other label, it names neither.
func (s *Map) Slider(label image.Rectangle) (image.Rectangle, bool) {
	next, hasNext := s.sliderAfter(label)
	last, hasLast := s.sliderBefore(label)
	if hasLast {
		return last, !hasNext
	}
	return next, hasNext
}

// sliderBefore returns the track that ends just before a label, and has no text before itself.
func (s *Map) sliderBefore(label image.Rectangle) (image.Rectangle, bool) {
	h := label.Dy()
	left := image.Rect(label.Min.X-closeBy*h, label.Min.Y, label.Min.X-h/3, label.Max.Y+1)
	track, ok := s.track(left, label)
	if !ok {
		return track, false
	}
	before, hasBefore := s.beside(track, -1)
	return track, !hasBefore || ink.Gap(before, track).X > farBefore*h
}

// sliderAfter returns the track on the right of a label, or else the one under it.
func (s *Map) sliderAfter(label image.Rectangle) (image.Rectangle, bool) {
	h := label.Dy()
	right := image.Rect(label.Max.X+h/3, label.Min.Y, label.Max.X+farBefore*h, label.Max.Y+1)
	if next, ok := s.beside(label, 1); ok && !s.Inside(next)[0].Numeric() {
		right.Max.X = min(right.Max.X, next.Min.X)
	}
	if track, ok := s.track(right, label); ok {
		return track, true
	}
	under := image.Rect(label.Min.X, label.Max.Y+1, label.Min.X+s.px(shortestTrack), label.Max.Y+s.px(tallestThumb))
	track, ok := s.track(under, label)
	return track, ok && s.adjacent(label, track)
}

// track returns the first track of either sort that starts in area or crosses it.
func (s *Map) track(area, label image.Rectangle) (image.Rectangle, bool) {
	if rail, ok := s.rail(area, label); ok {
		return rail, true
	}
	var first image.Rectangle
	for _, p := range s.plates() {
		nearer := first.Empty() || ink.Gap(p.Box, label).X < ink.Gap(first, label).X
		if p.Box.Overlaps(area) && !p.Box.Overlaps(label) && nearer && s.trough(p) {
			first = p.Box
		}
	}
	return first, !first.Empty()
}

// trough reports whether a plate is a track with its thumb inside it: one upright
// block that all but fills its height. Its value may be written in its middle.
func (s *Map) trough(p ink.Plate) bool {
	box, margin := p.Box, s.px(thickestLine)
	if box.Dx() < s.px(shortestTrack) || box.Dy() > s.px(tallestThumb) {
		return false
	}
	top, bottom := s.inkAlong(p, box.Min.Y+margin), s.inkAlong(p, box.Max.Y-1-margin)
	block := len(top) >= 2*margin && len(top) < box.Dy()-margin && top[len(top)-1]-top[0] < len(top)
	typed := slices.ContainsFunc(s.Inside(box), func(l text.Run) bool { return !ink.Centred(l.Box, box) })
	return block && slices.Equal(top, bottom) && !typed
}

// inkAlong returns each x at which a row of a plate has another colour.
func (s *Map) inkAlong(p ink.Plate, y int) (xs []int) {
	for x := p.Box.Min.X; x < p.Box.Max.X; x++ {
		if s.inkedOn(p, x, y) {
			xs = append(xs, x)
		}
	}
	return xs
}

// rail returns the first thin bar with a thumb on it that starts in area or crosses it.
func (s *Map) rail(area, label image.Rectangle) (image.Rectangle, bool) {
	img := s.Frame.Image
	area = area.Intersect(img.Rect)
	ground := ink.Background(img, label)
	inked := func(x, y int) bool {
		return image.Pt(x, y).In(img.Rect) && pixel.Distance(img.Pix[img.PixOffset(x, y):], ground) > pixel.Noise/2
	}
	var best image.Rectangle
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			if !inked(x, y) {
				continue
			}
			line := s.stretch(inked, x, y)
			x = line.Max.X
			if track, ok := s.thumbed(inked, line); ok && track.Dx() > best.Dx() && (best.Empty() || track.Overlaps(best)) {
				best = track
			}
		}
	}
	return best, !best.Empty() && len(s.Inside(best)) == 0
}

// stretch returns the line of ink through (x, y), across the gap beside a thumb and the inside of a hollow one.
func (s *Map) stretch(inked func(x, y int) bool, x, y int) image.Rectangle {
	end := func(dx int) int {
		last := x
		for next, blank := x, 0; blank <= s.px(thumbGap); next += dx {
			if slices.ContainsFunc(s.Text, func(l text.Run) bool { return image.Pt(next, y).In(l.Box) }) {
				break
			}
			if blank++; inked(next, y) {
				last, blank = next, 0
			} else if top, bottom := s.extent(inked, next, y); top < y && bottom > y+1 && pixel.Abs(next-last) < s.px(tallestThumb) {
				blank = 0
			}
		}
		return last
	}
	return image.Rect(end(-1), y, end(1)+1, y+1)
}

// extent returns how far the ink at (x, y) reaches up and down, or the ring around it if there is none.
func (s *Map) extent(inked func(x, y int) bool, x, y int) (top, bottom int) {
	end := func(dy int) int {
		n := 0
		for ; n < s.px(thickestTrack) && !inked(x, y+n*dy); n++ {
		}
		if !inked(x, y+n*dy) {
			return y
		}
		for ; n < s.px(tallestThumb) && inked(x, y+(n+1)*dy); n++ {
		}
		return y + n*dy
	}
	return end(-1), end(1) + 1
}

// thumbed returns line as tall as its thumb, if it is a thin bar with one bulge that it runs through the middle of.
func (s *Map) thumbed(inked func(x, y int) bool, line image.Rectangle) (image.Rectangle, bool) {
	if line.Dx() < s.px(shortestTrack) {
		return line, false
	}
	columns, heights := make([]image.Rectangle, line.Dx()), make([]int, line.Dx())
	for i := range columns {
		top, bottom := s.extent(inked, line.Min.X+i, line.Min.Y)
		columns[i], heights[i] = image.Rect(line.Min.X+i, top, line.Min.X+i+1, bottom), bottom-top
	}
	slices.Sort(heights)
	thickness := heights[len(heights)/2]
	thumb := ink.Union(slices.DeleteFunc(columns, func(c image.Rectangle) bool { return c.Dy() < thickness+s.px(thumbBulge) }))
	through := pixel.Abs(pixel.Center(thumb).Y-line.Min.Y) <= thickness/2+s.px(2)
	sized := thumb.Dx() >= s.px(thickestLine) && max(thumb.Dx(), thumb.Dy()) <= s.px(tallestThumb)
	return line.Union(thumb), thickness <= s.px(thickestTrack) && sized && through
}
