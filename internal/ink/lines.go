// Package ink finds where things are drawn on a screenshot, without reading
// them: runs of text, the shapes around them, and points that hit. It works
// from differences between neighbouring pixels, so colours do not matter. All
// geometry is in image pixels.
package ink

import (
	"image"

	"github.com/descry/descry/coords"
)

// Proportions of text, in heights of its tall letters.
const (
	// LowLetters is the height of those without a stem, such as x.
	LowLetters = 2.0 / 3
	// WidestLetter is a width that only M and W exceed.
	WidestLetter = 1.3
)

// run is marks that stand side by side.
type run struct {
	box      image.Rectangle
	parts    []image.Rectangle
	contrast int  // the greatest difference across an edge
	free     bool // some part touches no line or frame
}

// Lines returns a tight box around each run of text, in reading order. The
// words of a label are one run; neighbouring cells and buttons are not. Icons
// come too, as runs of their own.
func Lines(f *coords.Frame) []image.Rectangle { return linesIn(f, f.Image.Rect) }

func linesIn(f *coords.Frame, area image.Rectangle) []image.Rectangle {
	runs := glyphs(f, area.Intersect(f.Image.Rect))
	for _, together := range []func(tall, short image.Rectangle) bool{letters, marks, marks, words, words} {
		runs = merge(f.Image, runs, together)
	}
	var boxes []image.Rectangle
	for _, r := range runs {
		if r.legible() {
			boxes = append(boxes, splitIcons(f.Image, r)...)
		}
	}
	for i, box := range boxes {
		boxes[i] = offPill(f.Image, box)
	}
	Sort(boxes, func(r image.Rectangle) image.Rectangle { return r })
	return boxes
}

// legible reports whether r could be text. What is pale, or was cut from a
// frame, is more often a scrap of line, so it has to look like a word.
func (r run) legible() bool {
	w, h := r.box.Dx(), r.box.Dy()
	switch {
	case !r.free:
		const lowestShortWord = 9 // pixels; a lower scrap is more often a piece of an icon
		shortWord := h >= lowestShortWord && Ratio(w, h) > WidestLetter
		return shortWord || h >= minHeight && w > 2*h
	case r.contrast < pale:
		return h > minHeight+1 && w > h
	}
	return h > minHeight || h == minHeight && w > 2*h
}

// letters reports whether two marks are neighbours in a word.
func letters(tall, short image.Rectangle) bool {
	return Level(tall, short) && short.Dy()*2 >= tall.Dy() && Gap(tall, short).X*2 <= short.Dy()
}

// marks reports whether short is a dot, an accent, a piece of a character or
// punctuation that belongs to tall.
func marks(tall, short image.Rectangle) bool {
	// In heights of tall.
	const (
		widest        = 1.25 // a dash
		highestAccent = 0.4
		widestGap     = 0.6 // before punctuation, in a monospace font
	)
	gap, h := Gap(tall, short), tall.Dy()
	if Ratio(short.Dx(), h) > widest {
		return false
	}
	if stacked := gap.X < 0 && gap.Y >= 0; stacked {
		near := gap.Y <= (h+2)/4 // a quarter, rounded
		underWord := short.Min.Y >= tall.Min.Y && tall.Dx() >= 2*h && gap.Y > 1
		return Ratio(short.Dy(), h) <= highestAccent && near && !underWord
	}
	if Ratio(short.Dy(), h) > LowLetters && !short.In(tall) {
		return false
	}
	beside := gap.Y <= 0 && Ratio(gap.X, h) <= widestGap
	comma := short.Max.Y <= tall.Max.Y+h/3 && short.Max.X > tall.Min.X
	onTheLine := short.Max.Y <= tall.Max.Y+1
	return beside && (comma || onTheLine)
}

// words reports whether two words are no further apart than a monospace blank.
func words(tall, short image.Rectangle) bool {
	const (
		blankByTall, blankByShort = 1.2, 1.6 // the widest, in the height of each word
		sharedRows                = 0.7      // of the shorter word; the least on one baseline
	)
	if !Level(tall, short) {
		return false
	}
	gap, h := Gap(tall, short), tall.Dy()
	if punctuation := short.Dy()*2 < h; punctuation {
		return short.Dx() <= h && gap.X <= h && tall.Dx() > h
	}
	near := Ratio(gap.X, h) <= blankByTall && Ratio(gap.X, short.Dy()) <= blankByShort
	return near && Ratio(-gap.Y, short.Dy()) >= sharedRows
}

// clashes reports whether r or the shorter run is a piece of a line or border
// beside text: much paler than the other, or both paler and taller.
func (r run) clashes(short run) bool {
	const (
		paler, taller = 2.0 / 3, 1.5 // of the shorter run's contrast, and of its height
		lowestBorder  = 16           // pixels
	)
	weak := min(r.contrast, short.contrast)
	if weak < pale && max(r.contrast, short.contrast) > 2*weak {
		return true
	}
	h := r.box.Dy()
	return h >= lowestBorder && Ratio(r.contrast, short.contrast) < paler && Ratio(h, short.box.Dy()) >= taller
}

// dwarfs reports whether r is so much taller than short that it is a picture beside a word, or a line beside anything.
func (r run) dwarfs(short run) bool {
	const (
		fewestLetters = 3
		slender       = 10 // the height of a line, in its widths
		towering      = 3  // heights of short
	)
	w, h := short.box.Dx(), short.box.Dy()
	word := len(short.parts) >= fewestLetters && w > 2*h
	line := r.box.Dy() > slender*r.box.Dx() && Gap(r.box, short.box).X >= 0
	return (word || line) && h > minHeight && r.box.Dy() > towering*h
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
	s := NewSets(len(runs))
	for i, r := range runs {
		reach := image.Pt(r.box.Dy()*5/4, r.box.Dy()/3+1) // beyond the widest blank, and the highest accent
		cells(image.Rectangle{r.box.Min.Sub(reach), r.box.Max.Add(reach)}, func(p image.Point) {
			for _, j := range grid[p] {
				b := runs[j].box
				if r.clashes(runs[j]) || r.dwarfs(runs[j]) {
					continue
				}
				if b.Dy() <= r.box.Dy() && s.Root(i) != s.Root(j) && together(r.box, b) && !Walled(img, r.box, b) {
					s.Join(i, j)
				}
			}
		})
	}
	var merged []run
	index := make([]int, len(runs))
	for i, r := range runs {
		if s.Root(i) == i {
			index[i] = len(merged)
			merged = append(merged, r)
			continue
		}
		m := &merged[index[s.Root(i)]]
		m.box, m.parts, m.free = m.box.Union(r.box), append(m.parts, r.parts...), m.free || r.free
		m.contrast = max(m.contrast, r.contrast)
	}
	return merged
}
