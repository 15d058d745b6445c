package region

import (
	"image"
	"slices"

	"github.com/descry/descry/internal/ink"
	"github.com/descry/descry/internal/read/text"
)

// How far a neighbour may be, in heights of the label's text.
const (
	nextLine    = 3
	firstUnder  = 12
	tallestCard = 20
)

// Beside returns a test for what nothing parts from label: the rest of its row,
// the line just over or under it, and the button centred under a card's title.
func (s *Map) Beside(label image.Rectangle) func(image.Rectangle) bool {
	row := s.Row(label)
	return func(r image.Rectangle) bool {
		nearby := s.adjacent(label, r) && ink.Gap(r, label).Y <= nextLine*label.Dy()
		return row.Has(r) || nearby && !ink.Walled(s.Frame.Image, s.outer(r), label) || s.onTile(label, r)
	}
}

// Stacked returns a test for the first text over and under label, and for all
// that it heads: a section, a branch of a tree or a column.
func (s *Map) Stacked(label image.Rectangle) func(image.Rectangle) bool {
	section, _ := s.Section(label)
	headed := s.branch(label)
	if _, cell := s.Ground.Shape(label); cell && s.heads(label) {
		headed = s.column(label)
	}
	return func(r image.Rectangle) bool {
		return s.adjacent(label, r) || s.onNextLine(label, r) || r.Min.Y >= label.Max.Y && (section.Has(r) || ink.Holds(headed, r))
	}
}

// adjacent reports whether box is the first text under or over anchor.
func (s *Map) adjacent(anchor, box image.Rectangle) bool {
	gap := ink.Gap(anchor, box)
	if gap.X > anchor.Dy() || gap.Y < 0 || gap.Y > firstUnder*anchor.Dy() {
		return false
	}
	between := anchor.Union(box)
	between.Min.Y, between.Max.Y = min(anchor.Max.Y, box.Max.Y), max(anchor.Min.Y, box.Min.Y)
	return !slices.ContainsFunc(s.Text, func(l text.Run) bool {
		return l.Box.Overlaps(between) && !ink.Level(l.Box, anchor) && !ink.Level(l.Box, box)
	})
}

// onNextLine reports whether box is further along the line just under label, with no other label over it.
func (s *Map) onNextLine(label, box image.Rectangle) bool {
	h := label.Dy()
	if box.Min.Y < label.Max.Y || box.Min.Y-label.Max.Y > 2*h || box.Min.X < label.Min.X || box.Min.X-label.Max.X > farBefore*h {
		return false
	}
	rest := image.Rect(label.Max.X, label.Min.Y, box.Max.X, box.Min.Y)
	raised := image.Rect(box.Min.X, label.Min.Y, box.Max.X, label.Max.Y)
	return len(s.Inside(rest)) == 0 && !ink.Walled(s.Frame.Image, label, raised)
}

// onTile reports whether box is a button that is centred under the title of a card, on a line of its own.
func (s *Map) onTile(title, box image.Rectangle) bool {
	if box.Min.Y <= title.Max.Y || !ink.Centred(box, title) {
		return false
	}
	area, others := s.card(title)
	return ink.Holds(area, box) && s.onButton(box, area) && !slices.ContainsFunc(others, func(l text.Run) bool {
		return ink.Level(l.Box, title) || ink.Level(l.Box, box) && !l.Box.Overlaps(box)
	})
}

// nearArea is how far, in CSS pixels, a neighbour may be from a table, a shape or a control.
const nearArea = 120

// Alongside returns a test for what is close to an area and level with it.
func (s *Map) Alongside(area image.Rectangle) func(image.Rectangle) bool {
	return func(r image.Rectangle) bool { return ink.Gap(r, area).Y < 0 && ink.Gap(r, area).X <= s.px(nearArea) }
}

// InLineWith returns a test for what is close over or under an area.
func (s *Map) InLineWith(area image.Rectangle) func(image.Rectangle) bool {
	return func(r image.Rectangle) bool { return ink.Gap(r, area).X < 0 && ink.Gap(r, area).Y <= s.px(nearArea) }
}
