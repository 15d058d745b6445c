package region

import (
	"image"
	"slices"

	"github.com/descry/descry/internal/ink"
	"github.com/descry/descry/internal/pixel"
	"github.com/descry/descry/internal/read/text"
)

const (
	// thickestLine is the most, in CSS pixels, between two plates that touch.
	thickestLine = 3
	// tallestButton is in heights of its text.
	tallestButton = 6
)

func (s *Map) findPlates() []ink.Plate {
	var notches []image.Rectangle
	for _, l := range s.Text {
		if notch, ok := ink.Notch(s.Frame.Image, l.Box); ok {
			notches = append(notches, notch)
		}
	}
	return ink.Plates(s.Frame.Image, notches)
}

// plateUnder returns the smallest plate that box lies on.
func (s *Map) plateUnder(box image.Rectangle) (ink.Plate, bool) {
	for _, p := range s.plates() {
		if box.In(p.Box) && box != p.Box {
			return p, true
		}
	}
	return ink.Plate{}, false
}

// inkedOn reports whether a pixel of a plate is plainly not of its colour.
func (s *Map) inkedOn(p ink.Plate, x, y int) bool {
	const plainInk = 40 // out of 255; the smoothed rim of a stroke has less
	img := s.Frame.Image
	return pixel.Distance(img.Pix[img.PixOffset(x, y):], p.Colour) >= plainInk
}

// touching returns the plates that share a whole side with box: the one over or under it if upright, or else those beside it.
func (s *Map) touching(box image.Rectangle, upright bool) []image.Rectangle {
	slack := s.px(thickestLine)
	var found []image.Rectangle
	for _, p := range s.plates() {
		gap := ink.Gap(box, p.Box)
		start, end := p.Box.Min.Sub(box.Min), p.Box.Max.Sub(box.Max)
		stacked := gap.Y >= 0 && gap.Y <= slack && max(pixel.Abs(start.X), pixel.Abs(end.X)) <= slack
		abreast := gap.X >= 0 && gap.X <= slack && max(pixel.Abs(start.Y), pixel.Abs(end.Y)) <= slack
		if upright && stacked || !upright && abreast {
			found = append(found, p.Box)
		}
	}
	return found
}

// tiled reports whether box is a cell, a line of a list or the header of a card.
// Only two of one size may be stacked and not be, as the fields of a login form are.
func (s *Map) tiled(box image.Rectangle) bool {
	stack := s.touching(box, true)
	if len(stack) != 1 {
		return len(stack) > 1
	}
	return pixel.Abs(stack[0].Dy()-box.Dy()) > s.px(thickestLine) || len(s.touching(stack[0], true)) > 1 || len(s.touching(box, false)) > 0
}

// centredOn reports whether all the ink on a plate stands together in its middle, as on a button.
func (s *Map) centredOn(plate image.Rectangle) bool {
	var content image.Rectangle
	for _, l := range s.Runs {
		if !l.Box.In(plate) {
			continue
		}
		if !content.Empty() && ink.Gap(content, l.Box).X > closeBy*max(l.Box.Dy(), content.Dy()) {
			return false
		}
		content = content.Union(l.Box)
	}
	left, right := content.Min.X-plate.Min.X, plate.Max.X-content.Max.X
	return !content.Empty() && pixel.Abs(left-right) <= content.Dy()
}

// Button returns the outline of the button that a label or an icon is alone on.
func (s *Map) Button(label image.Rectangle) (image.Rectangle, bool) {
	p, ok := s.plateUnder(label)
	if !ok || p.Box.Dy() > tallestButton*label.Dy() || !s.centredOn(p.Box) || s.tiled(p.Box) {
		return image.Rectangle{}, false
	}
	others := slices.ContainsFunc(s.Inside(p.Box), func(l text.Run) bool { return !l.Box.Overlaps(label) })
	return p.Box, !others
}
