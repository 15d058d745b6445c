package ink

import (
	"image"
	"slices"

	"github.com/descry/descry/coords"
	"github.com/descry/descry/internal/pixel"
)

// Heights of text, in pixels. The greatest grows with the frame's scale.
const (
	minHeight = 5
	maxHeight = 96
)

// glyphs returns the marks in area that may be parts of text, each as a run.
func glyphs(f *coords.Frame, area image.Rectangle) (runs []run) {
	const (
		growth     = 0.75    // of the frame's scale, by which maxHeight grows
		paleLetter = 1.0 / 3 // the least share of its box that is edge
	)
	img := f.Image
	tallest := int(maxHeight * max(1, f.Scale()*growth))
	blobs := connect(edges(img, area, plain))
	kept := make([]run, len(blobs)) // zero for a blob that is no glyph
	// From the bottom up, so that what a blob encloses has been judged before it.
	for i, b := range slices.Backward(blobs) {
		r := newRun(img, b, true)
		// Pale lines break up into scraps, which are thinner than pale letters.
		scrap := r.contrast < pale && Ratio(b.pixels, pixel.Area(b.box)) < paleLetter
		if b.box.Dy() > tallest || stroke(b) || lowFrame(b) || frame(img, blobs[i:], kept[i:], r.contrast) {
			for _, part := range untangle(img, b) {
				runs = append(runs, newRun(img, part, false))
			}
		} else if !scrap && !blank(img, b) {
			kept[i], runs = r, append(runs, r)
		}
	}
	return runs
}

func newRun(img *image.RGBA, b blob, free bool) run {
	r := run{box: b.box, parts: []image.Rectangle{b.box}, free: free}
	for _, s := range b.spans {
		before := at(img, int(s.x0)-1, int(s.y))
		for x := int(s.x0); x < int(s.x1); x++ {
			r.contrast = max(r.contrast, step(img, x, int(s.y)), pixel.Distance(at(img, x, int(s.y)), before))
		}
	}
	return r
}

// stroke reports whether b is a rule, an arrow or a curve: long and thin.
func stroke(b blob) bool {
	const (
		long       = 30   // pixels; a shorter mark may be a letter
		widestStem = 12   // pixels; a tall mark that is no wider may be an l or an I
		largeText  = 20   // pixels high
		sparse     = 0.28 // the share of its box that is edge, under which a mark is no small text
		manyStems  = 2.5  // spans for each pixel of width
		hairline   = 3    // pixels of edge for each one of length
	)
	w, h := b.box.Dx(), b.box.Dy()
	if w > long && w > 2*h {
		// Large letters that touch have as little edge, but each row crosses many stems.
		largeLetters := h >= largeText && Ratio(len(b.spans), w) >= manyStems
		return h < minHeight || Ratio(b.pixels, w*h) < sparse && !largeLetters
	}
	return h > long && w > widestStem && b.pixels < hairline*max(w, h)
}

// frame reports whether the first blob is an outline around later ones, and not
// a letter around its counter or a character such as 国.
func frame(img *image.RGBA, blobs []blob, kept []run, contrast int) bool {
	const (
		smallest        = 12   // pixels a side; less leaves no room for text
		stronger        = 1.5  // the contrast of text, in that of a pale outline around it
		counter         = 0.8  // the share of a mark's core that has the outer colour, from which it is a letter's hole
		crossings       = 6    // spans to a row; an outline has four at most, and letters that touch have more
		longestClump    = 3    // heights; the width of a few letters that touch
		widestCharacter = 1.25 // heights
		snug            = 0.55 // of its width; the least that the inside of a character takes up
	)
	outer := blobs[0].box
	if outer.Dy() < smallest || outer.Dx() < smallest {
		return false
	}
	outside := at(img, outer.Min.X-1, outer.Min.Y-1)
	var content image.Rectangle
	for i := 1; i < len(blobs) && blobs[i].box.Min.Y < outer.Max.Y; i++ {
		b := kept[i].box
		if b.Empty() || !b.In(outer) {
			continue
		}
		if b.Dy() >= minHeight && Ratio(kept[i].contrast, contrast) > stronger {
			return true // paler than what it holds, so it need not be whole
		}
		if b.In(outer.Inset(2)) && share(img, core(b), outside, plain) < counter {
			content = content.Union(b)
		}
	}
	clump := len(blobs[0].spans) >= crossings*outer.Dy() && outer.Dx() < longestClump*outer.Dy()
	if content.Dy() < minHeight || !blobs[0].closed() || clump {
		return false
	}
	return aspect(outer) > widestCharacter || Ratio(content.Dx(), outer.Dx()) < snug
}

// lowFrame reports whether b is a long box so low that its text touches it, and is part of b.
func lowFrame(b blob) bool {
	const (
		lowest = 12 // pixels; less leaves no room for text
		oblong = 3  // the least width, in heights; a character or an icon has less
	)
	w, h := b.box.Dx(), b.box.Dy()
	if h < lowest || w <= oblong*h || !b.cornered() || !b.closed() {
		return false
	}
	midline := pixel.Center(b.box).Y
	return slices.ContainsFunc(b.spans, func(s span) bool {
		return int(s.y) == midline && int(s.x1) > b.box.Min.X+h/2 && int(s.x0) < b.box.Max.X-h/2
	})
}

// blank reports whether b is a swatch, a bar or an empty input.
func blank(img *image.RGBA, b blob) bool {
	const (
		smallest     = 8    // pixels a side; less may be a dot or a dash
		thickestStem = 16   // pixels
		even         = 0.98 // the share of its core that has one colour
		widestO      = 1.5  // heights
		largeBox     = 32   // pixels high; a smaller one with corners may be a D or a 口
	)
	w, h := b.box.Dx(), b.box.Dy()
	stem := h > 2*w && w < thickestStem
	if w < smallest || h < smallest || stem || !b.closed() {
		return false
	}
	mid := pixel.Center(b.box)
	inside := at(img, mid.X, mid.Y)
	if share(img, core(b.box), inside, plain) < even {
		return false
	}
	filled := pixel.Distance(inside, at(img, b.box.Min.X-1, b.box.Min.Y-1)) > plain
	return aspect(b.box) > widestO || h > largeBox && b.cornered() || filled
}

// untangle returns what is left of b, and is as dense as text, when its faint
// parts and its straight lines are taken away, and then its coloured ones.
func untangle(img *image.RGBA, b blob) []blob {
	const (
		straight         = 22     // pixels; longer than the strokes of text of ordinary size
		textInk, greyInk = 40, 30 // percent of its box that is edge, before and after the colours go
		thinInk          = 30     // the same for a few letters as open as T and Z
		longLine         = 4      // their heights; what is cut from a shorter mark is a piece of an icon
		remainder        = 90     // percent of a part; if more is left, no coloured line ran through it
	)
	dense := func(part blob, percent int) bool {
		h := part.box.Dy()
		return h >= minHeight && h < 2*straight && part.pixels*100 > percent*pixel.Area(part.box) && !stroke(part)
	}
	var parts []blob
	for _, part := range b.only(func(p image.Point) bool {
		return step(img, p.X, p.Y) > strong && !ruled(img, p, across, straight) && !ruled(img, p, down, straight)
	}) {
		if dense(part, textInk) {
			parts = append(parts, part)
			continue
		}
		greys := part.only(func(p image.Point) bool { return greyStep(img, p.X, p.Y) > pale })
		greys = slices.DeleteFunc(greys, func(grey blob) bool { return !dense(grey, greyInk) || grey.pixels >= part.pixels*remainder/100 })
		parts = append(parts, greys...)
		h := part.box.Dy()
		fewLetters := part.box.Dx() <= 2*h && b.box.Dx() > longLine*h
		if len(greys) == 0 && fewLetters && dense(part, thinInk) {
			parts = append(parts, part)
		}
	}
	return parts
}

// ruled reports whether p is on an edge that runs straight along dir for at
// least length pixels.
func ruled(img *image.RGBA, p, dir image.Point, length int) bool {
	n := 0
	for _, d := range []image.Point{dir, dir.Mul(-1)} {
		for q := p; n <= length && pixel.Distance(at(img, q.X, q.Y), at(img, q.X-dir.Y, q.Y-dir.X)) > plain; q = q.Add(d) {
			n++
		}
	}
	return n > length
}
