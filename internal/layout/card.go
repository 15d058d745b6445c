package layout

import (
	"image"
	"slices"

	"github.com/descry/descry/internal/ink"
	"github.com/descry/descry/internal/pixel"
)

// card returns the small closed surface that label is on, and the other text on it.
// It is empty if label is one of a list there, and so names only its own line.
func (s *screen) card(label image.Rectangle) (image.Rectangle, []line) {
	img := s.frame.Image
	limit := label.Inset(-30 * label.Dy()).Intersect(img.Rect)
	area, style := ink.Around(s.frame, label, limit).Box, ink.StyleOf(img, label)
	others := slices.DeleteFunc(s.inside(area), func(l line) bool { return l.Box.Overlaps(label) })
	if !area.In(limit.Inset(1)) || area.Dy() > 20*label.Dy() || slices.ContainsFunc(others, func(l line) bool {
		return aligned(l.Box, label) && ink.StyleOf(img, l.Box).Rivals(style) && !s.onButton(l.Box, area)
	}) {
		return image.Rectangle{}, nil
	}
	return area, others
}

// onTile returns the buttons that are centred under the title of a card, each on a line of its own.
func (s *screen) onTile(spots []spot, title image.Rectangle) []spot {
	area, others := s.card(title)
	return keep(spots, func(p spot) bool {
		return holds(area, p.Box) && p.Box.Min.Y > title.Max.Y && ink.Centred(p.Box, title) && s.onButton(p.Box, area) &&
			!slices.ContainsFunc(others, func(l line) bool {
				return ink.Level(l.Box, title) || ink.Level(l.Box, p.Box) && !l.Box.Overlaps(p.Box)
			})
	})
}

// byFootnote returns the spots on a card whose last line holds label, as it may a ticket's number.
func (s *screen) byFootnote(spots []spot, label image.Rectangle) []spot {
	area, others := s.card(label)
	if slices.ContainsFunc(others, func(l line) bool { return l.Box.Min.Y > label.Max.Y }) {
		return nil
	}
	return keep(spots, func(p spot) bool { return holds(area, p.Box) })
}

// branch returns the area of the lines that are indented under a node of a tree.
func (s *screen) branch(node image.Rectangle) image.Rectangle {
	var area image.Rectangle
	last, h := node, node.Dy()
	for _, l := range s.text {
		indent := l.Box.Min.X - node.Min.X
		if pixel.Center(l.Box).Y < last.Max.Y || indent > 6*h || l.Box.Max.X < node.Min.X-6*h {
			continue
		}
		if indent < h*2/3 || ink.Gap(last, l.Box).Y > 3*h || ink.Centred(l.Box, node) && area.Empty() {
			break
		}
		area, last = area.Union(l.Box), l.Box
	}
	return area
}
