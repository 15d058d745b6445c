package ink

import (
	"cmp"
	"image"
	"math"
	"slices"

	"github.com/descry/descry/internal/pixel"
)

// This file parts icons from the text that they stand beside.

// splitIcons returns the box of r, cut apart at its icons.
func splitIcons(img *image.RGBA, r run) []image.Rectangle {
	const (
		narrowestBlank = 3 // pixels
		blanksToHeight = 5 // a narrower gap is one between letters
	)
	slices.SortFunc(r.parts, func(a, b image.Rectangle) int { return cmp.Compare(a.Min.X, b.Min.X) })
	pieces, blank := r.parts[:1], max(narrowestBlank, r.box.Dy()/blanksToHeight)
	for _, p := range r.parts[1:] {
		if last := &pieces[len(pieces)-1]; Gap(*last, p).X < blank {
			*last = last.Union(p)
		} else {
			pieces = append(pieces, p)
		}
	}
	if toolbar(pieces) {
		return pieces
	}
	widest := slices.MaxFunc(pieces, func(a, b image.Rectangle) int { return cmp.Compare(a.Dx(), b.Dx()) })
	var boxes []image.Rectangle
	start := 0
	for i, p := range pieces {
		first, last := i == 0, i == len(pieces)-1
		rest := func() image.Rectangle { return Union(slices.Concat(pieces[:i], pieces[i+1:])) }
		endIcon := first != last && (icon(p, rest()) || solid(img, p) || first && checkbox(img, p, rest()))
		if endIcon || p != widest && marker(img, p, widest) {
			boxes, start = append(boxes, Union(pieces[start:i]), p), i+1
		}
	}
	return slices.DeleteFunc(append(boxes, Union(pieces[start:])), func(b image.Rectangle) bool { return b.Dy() < minHeight })
}

// toolbar reports whether pieces are squares, too far apart to be characters.
func toolbar(pieces []image.Rectangle) bool {
	const spacing = 2.0 / 3 // the least, in heights
	for i, p := range pieces {
		crowded := i > 0 && Ratio(Gap(p, pieces[i-1]).X, p.Dy()) < spacing
		if p.Dy() < 2*minHeight || !squarish(p) || crowded {
			return false
		}
	}
	return true
}

// narrowestIcon is a width, in heights.
const narrowestIcon = 2.0 / 3

// squarish reports whether r has the proportions of an icon, or of a broad letter.
func squarish(r image.Rectangle) bool { return narrowestIcon <= aspect(r) && aspect(r) <= WidestLetter }

// icon reports whether piece, at one end of text, is a picture: square, and
// taller or further off than a letter would be, or a chevron in mid-air.
func icon(piece, text image.Rectangle) bool {
	const (
		flatChevron = 1.5  // the least width, in its heights
		letterGap   = 0.25 // of its height; the G of "Grace" is closer
		overTall    = 1.15 // of the text's height
		fullSquare  = 0.9  // the least width, in its own height and in the text's
	)
	w, h, gap := piece.Dx(), piece.Dy(), Gap(piece, text).X
	apart := gap*2 >= text.Dy()
	switch {
	case h < minHeight-1 || text.Dx() < text.Dy():
		return false
	case text.Dy() < minHeight || text.Dy()*2 < h && text.Dx() <= 2*h: // a digit after its sign or point
		return false
	case Ratio(h, text.Dy()) <= LowLetters:
		chevron := aspect(piece) >= flatChevron && w <= text.Dy()
		afloat := piece.Max.Y < text.Max.Y && piece.Min.X > text.Min.X
		return apart && chevron && afloat
	case !squarish(piece) || Ratio(gap, h) < letterGap:
		return false
	}
	towers := piece.Min.Y < text.Min.Y && piece.Max.Y >= text.Max.Y && Ratio(h, text.Dy()) >= overTall
	return towers || apart && Ratio(w, max(h, text.Dy())) >= fullSquare
}

// checkbox reports whether piece is the outline of a square that stands off from text.
func checkbox(img *image.RGBA, piece, text image.Rectangle) bool {
	const standOff = 1.0 / 3 // of the text's height; letters are closer
	w, h := piece.Dx(), piece.Dy()
	square := h >= 2*minHeight && pixel.Abs(w-h) <= 1
	if !square || Ratio(Gap(piece, text).X, text.Dy()) < standOff || text.Dx() < 2*h {
		return false
	}
	side := h * 2 / 3 // without the corners, which may be round
	from := piece.Min.Add(image.Pt(h/6, h/6))
	return edge(img, image.Pt(from.X, piece.Min.Y), across, side) > plain && edge(img, image.Pt(from.X, piece.Max.Y), across, side) > plain &&
		edge(img, image.Pt(piece.Min.X, from.Y), down, side) > plain && edge(img, image.Pt(piece.Max.X, from.Y), down, side) > plain
}

// solid reports whether piece is a filled triangle, disc or square, as beside a
// stepper or a tree item. No letter that wide is convex.
func solid(img *image.RGBA, piece image.Rectangle) bool {
	const (
		tallest        = 48      // pixels; this bounds the pairs of rim points
		filled, hollow = 200, 64 // ink, of 255
	)
	if w, h := piece.Dx(), piece.Dy(); h <= minHeight || h > tallest || w*2 < h || w > h*2 {
		return false
	}
	cover := Cover(img, piece)
	var rim []image.Point
	widest := 0
	for y := range cover.Rect.Dy() {
		inked := func(x int) bool { return x >= 0 && x < cover.Rect.Dx() && cover.GrayAt(x, y).Y >= filled }
		start := len(rim)
		for x := range cover.Rect.Dx() {
			if inked(x) && (!inked(x-1) || !inked(x+1)) {
				rim = append(rim, image.Pt(x, y))
				widest = max(widest, x+1-rim[start].X)
			}
		}
	}
	for i, a := range rim {
		for _, b := range rim[:i] {
			if mid := a.Add(b).Div(2); cover.GrayAt(mid.X, mid.Y).Y < hollow {
				return false
			}
		}
	}
	// The stem of a 1 is convex too, if its serifs are thin.
	return len(rim) >= piece.Dy() && widest*2 > piece.Dx()
}

// marker reports whether piece is a small thing of another colour than word,
// such as the key of a legend.
func marker(img *image.RGBA, piece, word image.Rectangle) bool {
	const (
		longestKey = 3.5 // heights; a stretch of a chart's line
		otherHue   = 0.2 // between two tints
	)
	if piece.Dy() < minHeight || aspect(piece) < narrowestIcon || aspect(piece) > longestKey {
		return false
	}
	r1, b1 := hue(img, piece)
	r2, b2 := hue(img, word)
	return math.Hypot(r1-r2, b1-b2) > otherHue
}
