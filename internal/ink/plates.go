package ink

import (
	"image"
	"slices"

	"github.com/descry/descry/internal/pixel"
)

const (
	// seam is the greatest step, out of 255, between neighbouring pixels of one plate.
	seam = 4
	// leastPlate is the least width and height of a plate, in pixels.
	leastPlate = 12
	// oblongShare is how much of its box a plate's outline has to enclose. A pill twice as wide as high has 0.89.
	oblongShare = 0.86
)

// Plate is a rectangle of one background, with square or round corners: the
// inside of a field, a button, a cell, a card or a bar.
type Plate struct {
	Box    image.Rectangle
	Colour []uint8
}

// Plates returns the plates of img, the smallest first. Each of the barriers
// counts as a line, as the label in the outline of a field has to.
func Plates(img *image.RGBA, barriers []image.Rectangle) []Plate {
	spans, sets := surfaces(img, barriers)
	type extent struct {
		box      image.Rectangle
		enclosed int  // pixels between its first and last in each row
		last     span // that of the row in hand
		widest   span
	}
	extents := make([]extent, len(spans))
	for i, s := range spans {
		e := &extents[sets.Root(i)]
		if !e.box.Empty() && e.last.y == s.y {
			e.enclosed += int(s.x1 - e.last.x1)
		} else {
			e.enclosed += int(s.x1 - s.x0)
		}
		if s.x1-s.x0 > e.widest.x1-e.widest.x0 {
			e.widest = s
		}
		e.box, e.last = e.box.Union(image.Rect(int(s.x0), int(s.y), int(s.x1), int(s.y)+1)), s
	}
	var plates []Plate
	for _, e := range extents {
		if min(e.box.Dx(), e.box.Dy()) >= leastPlate && float64(e.enclosed) >= oblongShare*float64(pixel.Area(e.box)) {
			plates = append(plates, Plate{e.box, at(img, int(e.widest.x0+e.widest.x1)/2, int(e.widest.y))})
		}
	}
	slices.SortStableFunc(plates, func(a, b Plate) int { return pixel.Area(a.Box) - pixel.Area(b.Box) })
	return plates
}

// surfaces cuts each row of img into spans of one colour, and joins those that continue each other.
func surfaces(img *image.RGBA, barriers []image.Rectangle) ([]span, Sets) {
	const leastSpan = 2 // pixels; what is narrower is a line or the rim of a glyph
	var spans []span
	width := img.Rect.Dx()
	barred := make([]bool, width)
	for y := range img.Rect.Dy() {
		clear(barred)
		open := true // no barrier crosses the row
		for _, b := range barriers {
			for x := max(b.Min.X, 0); b.Min.Y <= y && y < b.Max.Y && x < min(b.Max.X, width); x++ {
				barred[x], open = true, false
			}
		}
		row, start := img.Pix[y*img.Stride:], 0
		for x := 1; x <= width; x++ {
			for x%flatRun == 0 && open && x+flatRun <= width && flat(row, x, x+flatRun) {
				x += flatRun
			}
			if x < width && barred[x] == barred[x-1] && pixel.Distance(row[4*x:], row[4*x-4:]) <= seam {
				continue
			}
			if x-start >= leastSpan && !barred[start] {
				spans = append(spans, span{int32(y), int32(start), int32(x)})
			}
			start = x
		}
	}
	joined := NewSets(len(spans))
	above := 0
	for i, s := range spans {
		for spans[above].y < s.y-1 || spans[above].y == s.y-1 && spans[above].x1 <= s.x0 {
			above++
		}
		for j := above; spans[j].y < s.y && spans[j].x0 < s.x1; j++ {
			x0, x1 := int(max(s.x0, spans[j].x0)), int(min(s.x1, spans[j].x1))
			x := (x0 + x1) / 2
			if x1-x0 >= leastSpan && pixel.Distance(at(img, x, int(s.y)), at(img, x, int(s.y)-1)) <= seam {
				joined.Join(i, j)
			}
		}
	}
	return spans, joined
}

// Bordered reports whether a thin line runs along the top and the bottom of a
// plate, and whether one runs under it.
func Bordered(img *image.RGBA, p Plate, thickest int) (around, under bool) {
	line := func(y, dy int) bool {
		x := p.Box.Max.X - min(p.Box.Dx()/3, p.Box.Dy()) // clear of a corner, and of a label in the line
		beyond := at(img, x, y+dy*(thickest+1))
		for n := range thickest {
			c := at(img, x, y+dy*n)
			if pixel.Distance(c, p.Colour) > faint && pixel.Distance(c, beyond) > seam {
				return true
			}
		}
		return false
	}
	under = line(p.Box.Max.Y, 1)
	return under && line(p.Box.Min.Y-1, -1), under
}

// Notch returns the gap that text leaves in a horizontal line which stops on both sides of it.
func Notch(img *image.RGBA, text image.Rectangle) (image.Rectangle, bool) {
	h := text.Dy()
	lineAt := func(x, y, length int) bool { return edge(img, image.Pt(x, y), across, length) > faint }
	for y := text.Min.Y + h/5; y <= text.Max.Y-h/5; y++ {
		if !lineAt(text.Max.X+2*h, y, 2*h) {
			continue
		}
		left, right := text.Min.X-2, text.Max.X+2*h
		for left > text.Min.X-2*h && !lineAt(left-2, y, 2) {
			left--
		}
		if left > text.Min.X-2*h {
			return image.Rect(left-2, y, right, y+1), true
		}
	}
	return image.Rectangle{}, false
}

// Foot returns where the upright sides of box end, going down from it, as those of a card do from its header.
func Foot(img *image.RGBA, box image.Rectangle) int {
	const (
		reach = 3 // pixels to either side in which a side is looked for
		gap   = 4 // rows in which both may be lost, where a line crosses them
	)
	side := func(x, y int) bool {
		for d := -reach; d <= reach; d++ {
			if pixel.Distance(at(img, x+d, y), at(img, x+d-1, y)) > faint/2 {
				return true
			}
		}
		return false
	}
	open := func(x int) bool { return x <= 0 || x >= img.Rect.Max.X }
	if open(box.Min.X) && open(box.Max.X) {
		return box.Max.Y
	}
	foot := box.Max.Y
	for y := foot; y < img.Rect.Max.Y && y <= foot+gap; y++ {
		if (open(box.Min.X) || side(box.Min.X, y)) && (open(box.Max.X) || side(box.Max.X, y)) {
			foot = y + 1
		}
	}
	return foot
}

// Contrast returns how far the strongest ink in r is from its background, out of 255.
func Contrast(img *image.RGBA, r image.Rectangle) int {
	_, colour := cover(img, r)
	return pixel.Distance(colour, Background(img, r))
}
