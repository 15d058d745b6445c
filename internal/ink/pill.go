package ink

import (
	"image"

	"github.com/descry/descry/internal/pixel"
)

// offPill returns the box of the text on a filled pill that hugs it, or r if it is none.
func offPill(img *image.RGBA, r image.Rectangle) image.Rectangle {
	const (
		lowest    = 11   // pixels; the smallest text, and a rim
		narrowest = 1.25 // heights; less may be a bold letter
		solidRim  = 0.9  // the share of its top and bottom rows that has its colour
	)
	h := r.Dy()
	if h < lowest || aspect(r) < narrowest {
		return r
	}
	top := image.Rect(r.Min.X+h/2, r.Min.Y+1, r.Max.X-h/2+1, r.Min.Y+2)
	fill := at(img, pixel.Center(top).X, top.Min.Y)
	filled := min(share(img, top, fill, faint), share(img, top.Add(image.Pt(0, h-3)), fill, faint)) >= solidRim
	if !filled || pixel.Distance(fill, Background(img, r.Inset(-1))) <= plain {
		return r
	}
	if text := On(img, r, fill); !text.Empty() {
		return text
	}
	return r
}

// On returns the box of the text on a pill that has the box r and a colour, or nothing.
func On(img *image.RGBA, r image.Rectangle, fill []uint8) image.Rectangle {
	var text image.Rectangle
	for y := r.Min.Y + 2; y < r.Max.Y-2; y++ {
		from, to := r.Min.X, r.Max.X-1
		for from < to && pixel.Distance(at(img, from, y), fill) > faint {
			from++
		}
		for from < to && pixel.Distance(at(img, to, y), fill) > faint {
			to--
		}
		for x := from; x < to; x++ {
			if pixel.Distance(at(img, x, y), fill) > plain {
				text = text.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	if text.Dy() <= minHeight {
		return image.Rectangle{}
	}
	return text
}
