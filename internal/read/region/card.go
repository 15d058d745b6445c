package region

import (
	"image"
	"slices"

	"github.com/descry/descry/internal/ink"
	"github.com/descry/descry/internal/pixel"
	"github.com/descry/descry/internal/read/text"
)

// surface returns the stretch of background that label is on. A card that only a soft shadow sets off is one too.
func (s *Map) surface(label image.Rectangle) image.Rectangle {
	const lowestCard = 4 // heights of the label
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
	limit := label.Inset(-30 * label.Dy()).Intersect(img.Rect)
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
	var area image.Rectangle
	last, h := node, node.Dy()
	for _, l := range s.Text {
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
