package ink

import (
	"image"
	"math"

	"github.com/descry/descry/internal/pixel"
)

// Cover returns how much ink covers each pixel of r and of a rim one pixel
// wide, from 0 to 255, whatever the colours of the ink and the background. Its
// origin is at (0, 0).
func Cover(img *image.RGBA, r image.Rectangle) *image.Gray {
	out, _ := cover(img, r)
	return out
}

// cover also returns the colour of the pixel with the most ink.
func cover(img *image.RGBA, r image.Rectangle) (*image.Gray, []uint8) {
	ground := Background(img, r)
	rim := r.Inset(-1)
	// On a gradient, the background of a long run changes along it.
	grounds := make([][]uint8, rim.Dx())
	for x := range grounds {
		above, below := at(img, rim.Min.X+x, rim.Min.Y-1), at(img, rim.Min.X+x, rim.Max.Y)
		if grounds[x] = ground; x > 0 {
			grounds[x] = grounds[x-1]
		}
		if pixel.Distance(above, below) <= faint && pixel.Distance(above, grounds[x]) <= plain {
			grounds[x] = above
		}
	}
	// The mean departure from the background is the ink's colour without the
	// fringes of LCD text. Each pixel is measured along it.
	var mean [3]int
	for y := r.Min.Y; y < r.Max.Y; y++ {
		for x := r.Min.X; x < r.Max.X; x++ {
			for c, v := range at(img, x, y)[:3] {
				mean[c] += int(v) - int(grounds[x-rim.Min.X][c])
			}
		}
	}
	amounts := make([]int, 0, pixel.Area(rim))
	most, colour := 1, ground
	for y := rim.Min.Y; y < rim.Max.Y; y++ {
		for x := rim.Min.X; x < rim.Max.X; x++ {
			p, amount := at(img, x, y), 0
			for c, weight := range [3]int{3, 6, 1} { // JPEG keeps brightness best
				amount += weight * mean[c] * (int(p[c]) - int(grounds[x-rim.Min.X][c]))
			}
			if amounts = append(amounts, amount); amount > most && image.Pt(x, y).In(r) {
				most, colour = amount, p
			}
		}
	}
	out := image.NewGray(image.Rectangle{Max: rim.Size()})
	for i, amount := range amounts {
		out.Pix[i] = uint8(min(max(amount*255/most, 0), 255))
	}
	return out, colour
}

// Split returns tight boxes around the parts of text that are at least gap apart.
func Split(img *image.RGBA, text image.Rectangle, gap int) []image.Rectangle {
	const least = 48 // ink, of 255; less is the blur beside a letter
	g := Cover(img, text)
	var parts []image.Rectangle
	for x := range text.Dx() {
		for y := range text.Dy() {
			if g.GrayAt(x+1, y+1).Y < least {
				continue
			}
			dot := image.Rect(x, y, x+1, y+1).Add(text.Min)
			if n := len(parts) - 1; n >= 0 && dot.Min.X-parts[n].Max.X < gap {
				parts[n] = parts[n].Union(dot)
			} else {
				parts = append(parts, dot)
			}
		}
	}
	return parts
}

// Cut reports whether text may be part of a word whose other letters are lost
// in a line: ink of its colour stands as close to it as letters do, and is no
// taller, as a border would be.
func Cut(img *image.RGBA, text image.Rectangle) bool {
	const letterInk = 0.1 // the least share of the strip beside the text that a letter covers
	_, colour := cover(img, text)
	h := text.Dy()
	near := pixel.Distance(colour, Background(img, text)) / 4
	for _, x := range [2]int{text.Min.X - 1 - h/4, text.Max.X + 1} {
		side := image.Rect(x, text.Min.Y, x+h/4, text.Max.Y)
		over, under := image.Rect(x-h/4, side.Min.Y-3, x+h/2, side.Min.Y-2), image.Rect(x-h/4, side.Max.Y+2, x+h/2, side.Max.Y+3)
		if share(img, side, colour, near) < letterInk {
			continue
		}
		if border := share(img, over, colour, near) > 0 && share(img, under, colour, near) > 0; !border {
			return true
		}
	}
	return false
}

// Alike reports whether a and b hold much the same marks, in whatever colours.
func Alike(img *image.RGBA, a, b image.Rectangle) bool {
	const (
		sizeSlack = 2    // pixels; a rim of anti-aliasing on each side
		sameMarks = 0.85 // the cosine between the two covers, at their best shift of up to a pixel
	)
	if d := a.Size().Sub(b.Size()); max(d.X, -d.X, d.Y, -d.Y) > sizeSlack {
		return false
	}
	first, second := Cover(img, a), Cover(img, b)
	for shift := range 3 * 3 {
		var ab, aa, bb float64
		for y := range first.Rect.Dy() {
			for x := range first.Rect.Dx() {
				p, q := float64(first.GrayAt(x, y).Y), float64(second.GrayAt(x+shift%3-1, y+shift/3-1).Y)
				ab, aa, bb = ab+p*q, aa+p*p, bb+q*q
			}
		}
		if ab > sameMarks*math.Sqrt(aa*bb) {
			return true
		}
	}
	return false
}
