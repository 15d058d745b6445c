package vision

import (
	"errors"
	"image"
	"image/color"

	"github.com/descry/descry/coords"
)

var errEmptyImage = errors.New("an image in the request is empty")

// cell is the side of the square of pixels that a thumbnail keeps the mean of.
// At 2, the way that edges were smoothed or compressed averages out; at 4, so
// does the difference between two letters of small text.
const cell = 2

// tolerances bound, out of 255, how far two thumbnails of the same screen may
// differ in the mean of any square of so many cells. Small squares catch
// shapes; large ones catch faint changes of colour, which JPEG blurs.
var tolerances = []struct{ cells, luma, chroma int }{
	{1, 36, 80},
	{2, 18, 36},
	{4, 12, 18},
	{8, 7, 9},
}

// thumbnail reduces img to the mean colour of each cell.
func thumbnail(img image.Image) (*image.RGBA, error) {
	frame, err := coords.NewFrame(img, coords.Viewport{})
	if err != nil {
		return nil, err
	}
	src := frame.Image
	out := image.NewRGBA(image.Rectangle{Max: src.Rect.Max.Add(image.Pt(cell-1, cell-1)).Div(cell)})
	for y := range out.Rect.Dy() {
		for x := range out.Rect.Dx() {
			out.SetRGBA(x, y, mean(src, x*cell, y*cell, cell))
		}
	}
	return out, nil
}

// mean returns the mean colour of the part of a square that lies in img.
func mean(img *image.RGBA, x, y, side int) color.RGBA {
	w, h := min(side, img.Rect.Max.X-x), min(side, img.Rect.Max.Y-y)
	var r, g, b int
	for dy := range h {
		for row := img.Pix[img.PixOffset(x, y+dy):][:4*w]; len(row) > 0; row = row[4:] {
			r, g, b = r+int(row[0]), g+int(row[1]), b+int(row[2])
		}
	}
	n := w * h
	return color.RGBA{uint8(r / n), uint8(g / n), uint8(b / n), 255}
}

// compare returns how much two thumbnails of one size differ in all, or else
// the first place, in pixels of the full image, where they show different things.
func compare(a, b *image.RGBA) (distance int, changed image.Rectangle) {
	for _, limit := range tolerances {
		for y := 0; y+limit.cells <= a.Rect.Max.Y; y += limit.cells {
			for x := 0; x+limit.cells <= a.Rect.Max.X; x += limit.cells {
				luma, chroma := contrast(mean(a, x, y, limit.cells), mean(b, x, y, limit.cells))
				if luma > limit.luma || chroma > limit.chroma {
					return 0, image.Rect(x*cell, y*cell, (x+limit.cells)*cell, (y+limit.cells)*cell)
				}
				distance += luma + chroma
			}
		}
	}
	return distance, image.Rectangle{}
}

func contrast(a, b color.RGBA) (luma, chroma int) {
	gap := func(p, q uint8) int { return int(max(p, q) - min(p, q)) }
	y1, cb1, cr1 := color.RGBToYCbCr(a.R, a.G, a.B)
	y2, cb2, cr2 := color.RGBToYCbCr(b.R, b.G, b.B)
	return gap(y1, y2), max(gap(cb1, cb2), gap(cr1, cr2))
}
