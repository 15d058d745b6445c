package region

import (
	"image"
	"slices"

	"github.com/descry/descry/internal/ink"
	"github.com/descry/descry/internal/pixel"
	"github.com/descry/descry/internal/read/text"
)

// Sizes in heights of a label.
const (
	lowestCard = 4  // anything lower is a row or a button
	cardReach  = 30 // from a label to the furthest side of its card
)

// surface returns the stretch of background that label is on. A card that only a soft shadow sets off is one too.
func (s *Map) surface(label image.Rectangle) image.Rectangle {
	area := s.Ground.Around(label).Box
	if p, ok := s.plateUnder(label); ok && p.Box.Dy() >= lowestCard*label.Dy() && 2*pixel.Area(p.Box) < pixel.Area(area) {
		return p.Box
	}
	return area
}

// card returns the small closed surface that label is on, and the other text on it.
// It is empty if label is one of a list there, and so names only its own line.
func (s *Map) card(label image.Rectangle) (image.Rectangle, []text.Run) {
	img := s.Frame.Image
	limit := label.Inset(-cardReach * label.Dy()).Intersect(img.Rect)
	area, style := s.surface(label), ink.StyleOf(img, label)
	others := slices.DeleteFunc(s.Inside(area), func(l text.Run) bool { return l.Box.Overlaps(label) })
	if !area.In(limit.Inset(1)) || area.Dy() > tallestCard*label.Dy() || slices.ContainsFunc(others, func(l text.Run) bool {
		return ink.Aligned(l.Box, label) && ink.StyleOf(img, l.Box).Rivals(style) && !s.onButton(l.Box, area)
	}) {
		return image.Rectangle{}, nil
	}
	return area, others
}

// branch returns the area of the lines that are indented under a node of a tree.
func (s *Map) branch(node image.Rectangle) image.Rectangle {
	const deepest, farthest = 6, 3 // heights of the node: a line's indent, and its gap to the one before
	var area image.Rectangle
	last, h := node, node.Dy()
	for _, l := range s.Text {
		indent := l.Box.Min.X - node.Min.X
		if pixel.Center(l.Box).Y < last.Max.Y || indent > deepest*h || l.Box.Max.X < node.Min.X-deepest*h {
			continue
		}
		if indent < h*2/3 || ink.Gap(last, l.Box).Y > farthest*h || ink.Centred(l.Box, node) && area.Empty() {
			break
		}
		area, last = area.Union(l.Box), l.Box
	}
	return area
}

// Cards returns the cards of one width that some of the things lie on, and their fellows, in reading order.
func (s *Map) Cards(things []image.Rectangle) []Region {
	const fewestTexts = 3
	carded := slices.DeleteFunc(slices.Clone(s.plates()), func(p ink.Plate) bool {
		return p.Box.Dy() < s.px(tallestLine) || len(s.Inside(p.Box)) < fewestTexts || len(s.touching(p.Box, false)) > 0
	})
	width := 0
	for _, thing := range things {
		i := slices.IndexFunc(carded, func(p ink.Plate) bool { return thing.In(p.Box) })
		if i < 0 || width != 0 && pixel.Abs(carded[i].Box.Dx()-width) > s.px(thickestLine) {
			return nil
		}
		width = carded[i].Box.Dx()
	}
	var cards []Region
	for _, p := range carded {
		if pixel.Abs(p.Box.Dx()-width) <= s.px(thickestLine) {
			cards = append(cards, plain(p.Box))
		}
	}
	if len(cards) < 2 || slices.ContainsFunc(cards, func(c Region) bool { return len(s.touching(c.Box, true)) > 0 }) {
		return nil // one of those may be only a part of a card
	}
	ink.Sort(cards, func(c Region) image.Rectangle { return c.Box })
	return cards
}
