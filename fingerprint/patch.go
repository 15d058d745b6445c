package fingerprint

import (
	"image"
	"slices"

	"github.com/descry/descry/internal/ink"
	"github.com/descry/descry/internal/pixel"
)

const (
	// margin is the pixels kept around a patch's core, for blurring and shifting it.
	margin = 3
	// maxPatch is the largest core, in pixels.
	maxPatch = 100_000
	// Differences from the background, out of 255, that count as ink. Learning
	// sees fainter ink than checking does, so that noise cannot make ink appear.
	inkLearned, inkChecked = 24, 40
)

// patch is the look of a target or of an anchor.
type patch struct {
	// Core is where the patch was cut from.
	Core image.Rectangle
	// Pixels shows the core and a margin around it.
	Pixels picture
	// Line is the largest run of text or icon in the core, or empty.
	Line image.Rectangle `json:",omitzero"`
	// Phrase is Line with what stands beside it in the core, if anything does.
	Phrase image.Rectangle `json:",omitzero"`
	// Clear says on which sides nothing was written next to the core.
	Clear [4]bool
	// Company is what else on the screen looked like the patch.
	Company company
	// Between lists the text in an anchor's column, from it to the target.
	Between []image.Rectangle `json:",omitempty"`
}

// The sides of a patch, as indexes of Clear.
const (
	left = iota
	right
	above
	below
)

// cut returns the patch that identifies the thing in box: its text and icons,
// without the borders and background that a loose box takes in. It returns nil
// if that is too large to keep.
func cut(s *scene, box image.Rectangle) *patch {
	const furthest = 3 // heights of the label, on each side
	box = box.Intersect(s.Image.Rect)
	lines := linesOf(s, box)
	core := box
	if len(lines) > 0 {
		core = ink.Union(lines)
	}
	if core.Empty() || pixel.Area(core) > maxPatch {
		return nil
	}
	if len(lines) == 0 {
		return newPatch(s, core)
	}
	line := slices.MaxFunc(lines, func(a, b image.Rectangle) int { return pixel.Area(a) - pixel.Area(b) })
	// What stands close beside a label, be it an icon or a word, becomes part of it.
	limit := grow(core, furthest*line.Dy(), 0).Intersect(s.Image.Rect)
	for _, side := range []int{left, right} {
		for {
			next, found := neighbour(s.Image, core, line.Dy(), side, 0, inkLearned)
			if !found || !next.In(limit) {
				break
			}
			core = core.Union(next)
		}
	}
	if pixel.Area(core) > maxPatch {
		return nil
	}
	p := newPatch(s, core)
	p.Line = line
	level := slices.DeleteFunc(linesOf(s, core), func(r image.Rectangle) bool { return !ink.Level(r, line) })
	if len(level) > 1 {
		p.Phrase = ink.Union(level).Intersect(core)
	}
	for side := range p.Clear {
		_, found := neighbour(s.Image, core, line.Dy(), side, 0, inkLearned)
		p.Clear[side] = !found
	}
	return p
}

func newPatch(s *scene, core image.Rectangle) *patch {
	r := core.Inset(-margin)
	img := image.NewRGBA(image.Rectangle{Max: r.Size()})
	for y := range r.Dy() {
		for x := range r.Dx() {
			copy(at(img, x, y), at(s.Image, r.Min.X+x, r.Min.Y+y))
		}
	}
	return &patch{Core: core, Pixels: picture{img}}
}

// linesOf returns the runs of text and the icons that box stands for.
func linesOf(s *scene, box image.Rectangle) []image.Rectangle {
	var lines []image.Rectangle
	for _, line := range s.lines() {
		if 2*pixel.Area(line.Intersect(box)) >= min(pixel.Area(line), pixel.Area(box)) && line.Overlaps(box) {
			lines = append(lines, line)
		}
	}
	return lines
}

// labelAround returns the label of the button or cell that a bare box lies in.
func labelAround(s *scene, box image.Rectangle) (image.Rectangle, bool) {
	const sideways, upAndDown = 160, 20 // CSS pixels; the most padding in a button or cell
	for _, line := range s.lines() {
		if gap := ink.Gap(line, box); gap.X > s.px(sideways) || gap.Y > s.px(upAndDown) {
			continue
		}
		if shape, ok := ink.Shape(s.Frame, line); ok && box.In(shape) {
			return line, true
		}
	}
	return image.Rectangle{}, false
}

// inner returns where the core is in Pixels.
func (p *patch) inner() image.Rectangle { return p.Pixels.Rect.Inset(margin) }

// crowded reports whether something is written next to the patch, moved by
// shift, where nothing was: "Save" has become "Save As". The nearest skip
// pixels are not looked at.
func (p *patch) crowded(img *image.RGBA, shift image.Point, skip int) bool {
	for side, wasClear := range p.Clear {
		if !wasClear {
			continue
		}
		if _, found := neighbour(img, p.Core.Add(shift), p.Line.Dy(), side, skip, inkChecked); found {
			return true
		}
	}
	return false
}

// neighbour returns the first column or row with ink on one side of core,
// within the reach of a blank or a line break in text of the given height. It
// looks past a cursor, and stops at a border or outline.
func neighbour(img *image.RGBA, core image.Rectangle, height, side, skip, threshold int) (image.Rectangle, bool) {
	paper := ink.Background(img, core)
	blank, lineBreak := height*3/2, height*2/3 // the widest of each
	strip, step, along, reach := core, image.Pt(1, 0), image.Pt(0, 1), blank
	switch side {
	case left:
		strip.Max.X, step = core.Min.X+1, image.Pt(-1, 0)
	case right:
		strip.Min.X = core.Max.X - 1
	case above:
		strip.Max.Y, step, along, reach = core.Min.Y+1, image.Pt(0, -1), image.Pt(1, 0), lineBreak
	case below:
		strip.Min.Y, step, along, reach = core.Max.Y-1, image.Pt(0, 1), image.Pt(1, 0), lineBreak
	}
	inked := func(r image.Rectangle, threshold int) (n int) {
		for y := r.Min.Y; y < r.Max.Y; y++ {
			for x := r.Min.X; x < r.Max.X; x++ {
				if pixel.Distance(at(img, x, y), paper) > threshold {
					n++
				}
			}
		}
		return n
	}
	ruled := func(overhang int) bool {
		r := grow(strip, along.X*overhang, along.Y*overhang)
		return inked(r, pixel.Noise) == pixel.Area(r)
	}
	border := height/3 + 1 // the least by which one overhangs the text; a cursor does by less
	for d := range reach {
		strip = strip.Add(step)
		switch {
		case !strip.In(img.Rect), ruled(border):
			return image.Rectangle{}, false
		case d >= skip && inked(strip, threshold) > 0 && !ruled(1):
			return strip, true
		}
	}
	return image.Rectangle{}, false
}

// identical reports whether the part r of the patch is on img when moved by
// shift, but for noise. Edges, where anti-aliasing works, are allowed more.
func (p *patch) identical(img *image.RGBA, r image.Rectangle, shift image.Point) bool {
	const antiAliasing = 10 // percent of an edge's contrast
	if !r.Add(shift).In(img.Rect) {
		return false
	}
	own, origin := p.Pixels.RGBA, p.Core.Min.Sub(image.Pt(margin, margin))
	for y := r.Min.Y; y < r.Max.Y; y++ {
		for x := r.Min.X; x < r.Max.X; x++ {
			u, v := x-origin.X, y-origin.Y
			was := at(own, u, v)
			d := pixel.Distance(was, at(img, x+shift.X, y+shift.Y))
			if d <= pixel.Noise {
				continue
			}
			edge := max(pixel.Distance(was, at(own, u-1, v)), pixel.Distance(was, at(own, u+1, v)),
				pixel.Distance(was, at(own, u, v-1)), pixel.Distance(was, at(own, u, v+1)))
			if d > pixel.Noise+edge*antiAliasing/100 {
				return false
			}
		}
	}
	return true
}
