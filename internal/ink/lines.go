// Package ink finds where things are drawn on a screenshot, without reading
// them: runs of text, the shapes around them, and points that hit. It works
// from differences between neighbouring pixels, so colours do not matter. All
// geometry is in image pixels.
package ink

import (
	"cmp"
	"image"
	"math"
	"slices"

	"github.com/descry/descry/coords"
	"github.com/descry/descry/internal/pixel"
)

// run is marks that stand side by side.
type run struct {
	box   image.Rectangle
	parts []image.Rectangle
	free  bool // some part touches no line or frame
}

// Lines returns a tight box around each run of text, in reading order. The
// words of a label are one run; neighbouring cells and buttons are not. Icons
// come too, as runs of their own.
func Lines(f *coords.Frame) []image.Rectangle { return linesIn(f, f.Image.Rect) }

func linesIn(f *coords.Frame, area image.Rectangle) []image.Rectangle {
	free, freed := glyphs(f, area.Intersect(f.Image.Rect))
	var runs []run
	for i, box := range slices.Concat(free, freed) {
		runs = append(runs, run{box, []image.Rectangle{box}, i < len(free)})
	}
	for _, together := range []func(tall, short image.Rectangle) bool{letters, marks, marks, words, words} {
		runs = merge(f.Image, runs, together)
	}
	var boxes []image.Rectangle
	for _, r := range runs {
		if r.box.Dy() >= minHeight && (r.free || r.box.Dx() > 2*r.box.Dy()) {
			boxes = append(boxes, splitIcons(f.Image, r)...)
		}
	}
	Sort(boxes, func(r image.Rectangle) image.Rectangle { return r })
	return boxes
}

// Sort puts things in reading order: by row, then from left to right.
func Sort[T any](things []T, box func(T) image.Rectangle) {
	slices.SortStableFunc(things, func(a, b T) int { return cmp.Compare(pixel.Center(box(a)).Y, pixel.Center(box(b)).Y) })
	for len(things) > 0 {
		n := 1
		for n < len(things) && Level(box(things[0]), box(things[n])) {
			n++
		}
		slices.SortStableFunc(things[:n], func(a, b T) int { return cmp.Compare(box(a).Min.X, box(b).Min.X) })
		things = things[n:]
	}
}

// Level reports whether a and b stand on the same line.
func Level(a, b image.Rectangle) bool { return -2*Gap(a, b).Y >= min(a.Dy(), b.Dy()) }

// Gap returns the space between a and b along each axis, negative where they overlap.
func Gap(a, b image.Rectangle) image.Point {
	return image.Pt(max(a.Min.X, b.Min.X)-min(a.Max.X, b.Max.X), max(a.Min.Y, b.Min.Y)-min(a.Max.Y, b.Max.Y))
}

// letters reports whether two marks are neighbours in a word.
func letters(tall, short image.Rectangle) bool {
	return Level(tall, short) && short.Dy()*2 >= tall.Dy() && Gap(tall, short).X*2 <= short.Dy()
}

// marks reports whether short is a dot, an accent, a piece of a character or
// punctuation that belongs to tall.
func marks(tall, short image.Rectangle) bool {
	gap, h := Gap(tall, short), tall.Dy()
	if gap.X < 0 && gap.Y >= 0 {
		return short.Dy()*5 <= h*2 && short.Dx() <= h && gap.Y*4 <= h+2
	}
	return short.In(tall) || gap.Y <= 0 && gap.X*5 <= h*3 && short.Dx() <= h && short.Dy()*3 <= h*2
}

// words reports whether two words are no further apart than a monospace blank.
func words(tall, short image.Rectangle) bool {
	gap, h := Gap(tall, short).X, tall.Dy()
	if short.Dy()*2 < h {
		return Level(tall, short) && short.Dx() <= h && gap <= h && tall.Dx() > h
	}
	return Level(tall, short) && gap*10 <= min(h*12, short.Dy()*16) && Gap(tall, short).Y*-10 >= short.Dy()*7
}

// merge joins the runs that are together and have no wall between them.
func merge(img *image.RGBA, runs []run, together func(tall, short image.Rectangle) bool) []run {
	// A coarse grid keeps the search for neighbours linear on a noisy picture.
	const cell = 32
	grid := map[image.Point][]int{}
	cells := func(r image.Rectangle, visit func(image.Point)) {
		for y := r.Min.Y / cell; y <= r.Max.Y/cell; y++ {
			for x := r.Min.X / cell; x <= r.Max.X/cell; x++ {
				visit(image.Pt(x, y))
			}
		}
	}
	for i, r := range runs {
		cells(r.box, func(p image.Point) { grid[p] = append(grid[p], i) })
	}
	s := newSets(len(runs))
	for i, r := range runs {
		reach := image.Pt(r.box.Dy()*5/4, r.box.Dy()/3+1)
		cells(image.Rectangle{r.box.Min.Sub(reach), r.box.Max.Add(reach)}, func(p image.Point) {
			for _, j := range grid[p] {
				if b := runs[j].box; b.Dy() <= r.box.Dy() && s.root(i) != s.root(j) && together(r.box, b) && !Walled(img, r.box, b) {
					s.join(i, j)
				}
			}
		})
	}
	var merged []run
	index := make([]int, len(runs))
	for i, r := range runs {
		if s.root(i) == i {
			index[i] = len(merged)
			merged = append(merged, r)
			continue
		}
		m := &merged[index[s.root(i)]]
		m.box, m.parts, m.free = m.box.Union(r.box), append(m.parts, r.parts...), m.free || r.free
	}
	return merged
}

// Walled reports whether a line or a change of background, however pale, parts
// a from b, which stand side by side or one above the other.
func Walled(img *image.RGBA, a, b image.Rectangle) bool {
	both := a.Union(b)
	straight := func(from, dir image.Point, length int) bool {
		for p := from; length > 0; p, length = p.Add(dir), length-1 {
			if pixel.Distance(at(img, p.X, p.Y), at(img, p.X-dir.Y, p.Y-dir.X)) <= faint {
				return false
			}
		}
		return true
	}
	for x := min(a.Max.X, b.Max.X) + 1; x < max(a.Min.X, b.Min.X); x++ {
		if straight(image.Pt(x, both.Min.Y-2), image.Pt(0, 1), both.Dy()+4) {
			return true
		}
	}
	for y := min(a.Max.Y, b.Max.Y) + 1; y < max(a.Min.Y, b.Min.Y); y++ {
		if straight(image.Pt(both.Min.X-2, y), image.Pt(1, 0), both.Dx()+4) {
			return true
		}
	}
	return false
}

// splitIcons returns the box of r, with an icon at either end cut off from it.
func splitIcons(img *image.RGBA, r run) []image.Rectangle {
	slices.SortFunc(r.parts, func(a, b image.Rectangle) int { return cmp.Compare(a.Min.X, b.Min.X) })
	pieces := r.parts[:1]
	for _, p := range r.parts[1:] {
		if last := &pieces[len(pieces)-1]; Gap(*last, p).X < max(3, r.box.Dy()/5) {
			*last = last.Union(p)
		} else {
			pieces = append(pieces, p)
		}
	}
	var boxes []image.Rectangle
	if len(pieces) > 1 && icon(img, pieces[0], Union(pieces[1:])) {
		boxes, pieces = append(boxes, pieces[0]), pieces[1:]
	}
	if n := len(pieces) - 1; n > 0 && icon(img, pieces[n], Union(pieces[:n])) {
		boxes, pieces = append(boxes, pieces[n]), pieces[:n]
	}
	return append(boxes, Union(pieces))
}

// icon reports whether piece is too tall to be a word of text, or is a small
// thing of another colour.
func icon(img *image.RGBA, piece, text image.Rectangle) bool {
	w, h := piece.Dx(), piece.Dy()
	if w*2 < h || w*2 > h*5 || h < minHeight || text.Dx() < text.Dy() {
		return false
	}
	if w*2 <= h*3 && piece.Min.Y < text.Min.Y && piece.Max.Y >= text.Max.Y && h*100 >= text.Dy()*115 {
		return true
	}
	r1, b1 := hue(img, piece)
	r2, b2 := hue(img, text)
	return math.Hypot(r1-r2, b1-b2) > 0.3
}

// Union returns the smallest rectangle that holds all the boxes.
func Union(boxes []image.Rectangle) image.Rectangle {
	var u image.Rectangle
	for _, b := range boxes {
		u = u.Union(b)
	}
	return u
}
