package text

import (
	"image"

	"github.com/descry/descry/internal/ink"
)

// withoutUnderline rubs out a link's underline, which Tesseract misreads, and
// cuts off the rows that this leaves empty.
func withoutUnderline(cover *image.Gray) *image.Gray {
	const (
		leastInk = 80  // of 255
		across   = 0.7 // of the width; the tails of letters break an underline
		lowest   = 7   // rows; the smallest text, and its rim
	)
	w, h := cover.Rect.Dx(), cover.Rect.Dy()
	row := func(y int) []uint8 { return cover.Pix[y*cover.Stride:][:w] }
	inked := func(y int) (total, longest int) {
		n := 0
		for _, v := range row(y) {
			n++
			if v < leastInk {
				n = 0
			}
			total, longest = total+min(n, 1), max(longest, n)
		}
		return total, longest
	}
	found := false
	for y := h * 2 / 3; y < h; y++ {
		total, longest := inked(y)
		above, _ := inked(y - 1)
		rule := ink.Ratio(total, w) > across && ink.Ratio(longest, h) > ink.WidestLetter
		if rule && above*2 < w {
			clear(row(y))
			found = true
		}
	}
	for found && h > lowest {
		if total, _ := inked(h - 2); total > 0 {
			break
		}
		h--
	}
	return cover.SubImage(image.Rect(0, 0, w, h)).(*image.Gray)
}
