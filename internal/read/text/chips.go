package text

import (
	"image"
	"slices"

	"github.com/descry/descry/internal/ink"
)

// onChips returns a tight box around each piece of a line that runs through
// several chips, or that starts or ends with one, as a title with a tag does.
func onChips(img *image.RGBA, line image.Rectangle, plates []ink.Plate) []image.Rectangle {
	const tallest = 3 // heights of the line
	var chips []ink.Plate
	for _, p := range plates {
		oblong := p.Box.Dx() > p.Box.Dy() && p.Box.Dy() <= tallest*line.Dy()
		nested := slices.ContainsFunc(chips, func(chip ink.Plate) bool { return chip.Box.Overlaps(p.Box) })
		if oblong && !nested && ink.Holds(line, p.Box) {
			chips = append(chips, p)
		}
	}
	var boxes []image.Rectangle
	if len(chips) == 0 {
		return nil
	}
	slices.SortFunc(chips, func(a, b ink.Plate) int { return a.Box.Min.X - b.Box.Min.X })
	first, last := chips[0].Box, chips[len(chips)-1].Box
	const rim = 2        // pixels
	const wideChip = 2.5 // heights
	before := image.Rect(line.Min.X, line.Min.Y, first.Min.X-rim, line.Max.Y)
	after := image.Rect(last.Max.X+rim, line.Min.Y, line.Max.X, line.Max.Y)
	preceded, followed := first.Min.X-line.Min.X > 2*line.Dy(), line.Max.X-last.Max.X > 2*line.Dy()
	switch {
	case preceded && followed, !preceded && !followed && len(chips) < 2: // code in a sentence, or a button
		return nil
	case followed && ink.Ratio(first.Dx(), first.Dy()) < wideChip: // the inside of a letter, or an avatar
		return nil
	case preceded:
		boxes = between(img, before, nil)
	case followed:
		boxes = between(img, after, nil)
	}
	for _, chip := range chips {
		inner := chip.Box // clear of its round ends
		inner.Min.X += chip.Box.Dy() / 4
		inner.Max.X -= chip.Box.Dy() / 4
		if box := ink.On(img, inner, chip.Colour); !box.Empty() {
			boxes = append(boxes, box)
		}
	}
	return boxes
}
