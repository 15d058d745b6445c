package text

import (
	"image"
	"slices"

	"github.com/descry/descry/internal/ink"
)

// onChips returns a tight box around the text of each chip, if line runs through several that stand side by side.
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
	if len(chips) < 2 {
		return nil
	}
	var boxes []image.Rectangle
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
