package region

import (
	"image"

	"github.com/descry/descry/internal/ink"
	"github.com/descry/descry/internal/pixel"
)

// This file finds the arrow of a dropdown by its ink. The network often
// misses one that is close to the outline, as a browser's own is.

// endsInArrow reports whether the last thing on a plate is a chevron or a triangle that points down.
func (s *Map) endsInArrow(p ink.Plate) bool {
	const (
		narrowest, widest = 6, 16 // CSS pixels
		flat              = 1.3   // the least width, in heights; a letter v has less
		flattest          = 2.5
	)
	arrow := s.lastInk(p)
	aspect := ink.Ratio(arrow.Dx(), arrow.Dy())
	sized := arrow.Dx() >= s.px(narrowest) && arrow.Dx() <= s.px(widest) && aspect >= flat && aspect <= flattest
	offMiddle := pixel.Abs(pixel.Center(arrow).Y - pixel.Center(p.Box).Y)
	return sized && offMiddle <= s.px(thickestLine) && s.tapers(p, arrow) && s.openOrFlat(p, arrow)
}

// lastInk returns the box of the last ink in the room for a plate's arrow, which blank columns part from the rest.
func (s *Map) lastInk(p ink.Plate) image.Rectangle {
	inside := p.Box.Inset(1)
	corner := p.Box.Dy() / 6 // rows that a round corner may reach into
	var last image.Rectangle
	for x := inside.Max.X - 1; x >= max(inside.Min.X, p.Box.Max.X-s.px(caretRoom)); x-- {
		for y := inside.Min.Y + corner; y < inside.Max.Y-corner; y++ {
			if s.inkedOn(p, x, y) {
				last = last.Union(image.Rect(x, y, x+1, y+1))
			}
		}
		if !last.Empty() && last.Min.X > x {
			return last
		}
	}
	return image.Rectangle{}
}

// tapers reports whether the ink in box narrows evenly from both sides, down to a point.
func (s *Map) tapers(p ink.Plate, box image.Rectangle) bool {
	slack := s.px(1)
	width := box.Dx()
	for y := box.Min.Y + box.Dy()/3; y < box.Max.Y; y++ { // the ends of a chevron's arms may be cut on the slant
		left, right := box.Min.X, box.Max.X
		for left < right && !s.inkedOn(p, left, y) {
			left++
		}
		for left < right && !s.inkedOn(p, right-1, y) {
			right--
		}
		lopsided := pixel.Abs((left-box.Min.X)-(box.Max.X-right)) > slack
		if lopsided || right-left > width {
			return false
		}
		width = right - left
	}
	return 2*width <= box.Dx()
}

// openOrFlat reports whether the ink in box is open at the top as a chevron is, or flat as a triangle is. A heart and a fan are neither.
func (s *Map) openOrFlat(p ink.Plate, box image.Rectangle) bool {
	middle, nearEnd := pixel.Center(box).X, box.Dx()/4
	if !s.inkedOn(p, middle, box.Min.Y+box.Dy()/3) {
		return true
	}
	for x := box.Min.X + nearEnd; x < box.Max.X-nearEnd; x++ {
		if !s.inkedOn(p, x, box.Min.Y) {
			return false
		}
	}
	return s.inkedOn(p, box.Min.X, box.Min.Y+1)
}
