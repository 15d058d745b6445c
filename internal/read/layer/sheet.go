package layer

import (
	"cmp"
	"image"
	"math"
	"slices"

	"github.com/descry/descry/internal/pixel"
)

const (
	minStage  = 0.15 // the least share of the screen that a backdrop covers
	maxSheet  = 0.9  // the greatest share of its backdrop that a sheet hides
	maxPlain  = 0.5  // and that it hides if brightness alone is to tell; a page beside a dark sidebar is larger
	maxStages = 8    // frames of each sort that are tried as the extent of a backdrop
	fewMarks  = 40   // tiles, or about four words: fewer do not show what colours an area has

	// These are levels of 255.
	squeeze = 8   // by which a sheet's colours have to outreach those under a backdrop
	dimmed  = 160 // the brightest that anything is under a plainly dark backdrop; a dark theme's text is brighter
	lit     = 220 // the darkest ground of a light sheet
)

// topSheet returns the frame that most likely lies on a backdrop, if one does.
func (p *plane) topSheet(all []candidate, popups []image.Rectangle) (candidate, bool) {
	var sheets, plain []verdict
	for _, c := range p.staged(all, popups) {
		odds, _ := fitted().judge(p.clues(c))
		v := verdict{c, sheet, odds[sheet]}
		if odds[sheet]+odds[astride] >= sureSheet && v.odds > leastFit && !c.band() && !p.undimmed(c) {
			sheets = append(sheets, v)
		}
		if p.litOnDimmed(c) || p.drawerOnThin(c) {
			plain = append(plain, v)
		}
	}
	if len(plain) > 0 {
		widest := slices.MaxFunc(plain, func(a, b verdict) int {
			return cmp.Or(pixel.Area(a.stage)-pixel.Area(b.stage), pixel.Area(a.box)-pixel.Area(b.box))
		})
		// A dimmed canvas outreaches the page around it too, by being darker.
		if len(sheets) == 0 || same(surest(sheets).box, widest.stage) {
			return widest.candidate, true
		}
	}
	if len(sheets) == 0 {
		return candidate{}, false
	}
	top := surest(sheets)
	parts := slices.DeleteFunc(sheets, func(v verdict) bool { return !p.overshoots(top.candidate, v.candidate) })
	if len(parts) > 0 {
		top = surest(parts)
	}
	return top.candidate, true
}

func surest(all []verdict) verdict {
	return slices.MaxFunc(all, func(a, b verdict) int { return cmp.Compare(a.odds, b.odds) })
}

// Quantiles of a histogram of levels.
const (
	median    = 0.5
	darkTenth = 0.1 // what is darker along a sheet's side may be text or a line
)

// band reports whether c is a stretch of the page between two rules: it runs
// right across its stage, and has the same ground as the rest.
func (c candidate) band() bool {
	inner := c.stage.Inset(border)
	left, right := c.box.Min.X <= inner.Min.X, c.box.Max.X >= inner.Max.X
	top, bottom := c.box.Min.Y <= inner.Min.Y, c.box.Max.Y >= inner.Max.Y
	across := left == right && top == bottom && left != top
	return across && math.Abs(c.in.high.at(median)-c.out.high.at(median)) < squeeze
}

// undimmed reports whether the ground around c is too bright for a dark backdrop,
// while a pale one is ruled out too: by something dark under it, or by a dark sheet.
func (p *plane) undimmed(c candidate) bool {
	const (
		white   = 238 // the darkest ground of a light page
		inky    = 50  // a pale backdrop lifts black further than this
		darkest = 128 // that a sheet on a pale backdrop is
	)
	var around histogram
	for y := c.stage.Min.Y; y < c.stage.Max.Y; y += tileSize {
		for x := c.stage.Min.X; x < c.stage.Max.X; x += tileSize {
			if !image.Pt(x, y).In(c.box) {
				around[p.GrayAt(x, y).Y]++
			}
		}
	}
	if around.at(median) < white {
		return false
	}
	return c.out.floor() < inky || p.along(c.box.Inset(2*border)).at(median) < darkest
}

// litOnDimmed reports whether c is light up to its sides, with nothing bright
// in the rest of its stage. That is a backdrop, wherever on it the sheet stands.
// With next to nothing around it, the sheet must stand in the middle.
func (p *plane) litOnDimmed(c candidate) bool {
	centred := pixel.Abs(pixel.Center(c.box).X-pixel.Center(c.stage).X) <= 2*border
	if c.out.count < fewMarks && !centred || c.out.ceiling() > dimmed || share(c.box, c.stage) > maxPlain {
		return false
	}
	return p.along(c.box.Inset(2*border)).at(darkTenth) >= lit
}

// drawerOnThin reports whether c is a side sheet, and all beside it is plainly
// duller than its ground, as under a thin backdrop. A sidebar is narrower than that.
func (p *plane) drawerOnThin(c candidate) bool {
	const (
		widestDrawer = 0.68 // of the screen
		thin         = 28   // levels that such a backdrop takes from white
	)
	inner := c.stage.Inset(border)
	left, right := c.box.Min.X <= inner.Min.X, c.box.Max.X >= inner.Max.X
	upright := c.box.Min.Y <= inner.Min.Y && c.box.Max.Y >= inner.Max.Y
	if c.stage != p.Rect || !upright || left == right || share(c.box, c.stage) > widestDrawer || c.out.count < 2*fewMarks {
		return false
	}
	ground := p.along(c.box.Inset(2 * border)).at(darkTenth)
	return ground >= lit && c.out.ceiling() <= ground-thin
}

// along counts the levels along the sides of r.
func (p *plane) along(r image.Rectangle) *histogram {
	h, a := new(histogram), p.axes()[0]
	for x := r.Min.X; x < r.Max.X; x++ {
		h[a.at(x, r.Min.Y)]++
		h[a.at(x, r.Max.Y-1)]++
	}
	for y := r.Min.Y; y < r.Max.Y; y++ {
		h[a.at(r.Min.X, y)]++
		h[a.at(r.Max.X-1, y)]++
	}
	return h
}

// shaded reports whether the ground changes at some side of a stage, as it does
// at a backdrop's and not at that of a pane of grey text on a dark page.
func (p *plane) shaded(stage image.Rectangle) bool {
	const reach = 2 * border
	in, out := stage.Inset(reach), stage.Inset(-reach)
	row := func(y int) image.Rectangle { return image.Rect(in.Min.X, y, in.Max.X, y+1) }
	column := func(x int) image.Rectangle { return image.Rect(x, in.Min.Y, x+1, in.Max.Y) }
	for _, side := range [...][2]image.Rectangle{
		{row(in.Min.Y), row(out.Min.Y)}, {row(in.Max.Y), row(out.Max.Y)},
		{column(in.Min.X), column(out.Min.X)}, {column(in.Max.X), column(out.Max.X)},
	} {
		if side[1].In(p.Rect) && math.Abs(p.along(side[0]).at(median)-p.along(side[1]).at(median)) >= squeeze {
			return true
		}
	}
	return false
}

// overshoots reports whether whole is part, and a strip that is under the backdrop.
func (p *plane) overshoots(whole, part candidate) bool {
	if whole.stage != part.stage || !part.box.In(whole.box.Inset(-border)) {
		return false
	}
	strip := p.gamut(whole.box, part.box)
	return strip.count >= fewMarks && strip.beyond(whole.out) < squeeze
}

// stages returns the areas that a backdrop could cover: the screen, the largest
// frames, and the largest that are dim inside a brighter page.
func (p *plane) stages(all []candidate) []image.Rectangle {
	stages := []image.Rectangle{p.Rect}
	for i, c := range all {
		if share(c.box, p.Rect) < minStage || len(stages) > 2*maxStages {
			break
		}
		dim := p.along(c.box.Inset(border)).at(1-stray) <= dimmed && c.out.ceiling() >= lit
		if i < maxStages || dim {
			stages = append(stages, c.box)
		}
	}
	return stages
}

// staged pairs the frames with the stages: the screen, or a frame that is duller
// than what is around it, such as a canvas in a page. Only pairs that show a
// backdrop's squeeze are returned.
// Popups may be over the backdrop, so their colours do not count.
func (p *plane) staged(all []candidate, popups []image.Rectangle) []candidate {
	var pairs []candidate
	for _, stage := range p.stages(all) {
		rest := p.gamut(p.Rect, append([]image.Rectangle{stage}, popups...)...)
		shaded := p.shaded(stage)
		for _, c := range all {
			fits := c.box.In(stage.Inset(-border)) && share(c.box, stage) <= maxSheet
			if !fits || c.box.Dy() < 2*shortSide {
				continue
			}
			c.stage, c.out = stage, p.gamut(stage, append([]image.Rectangle{c.box}, popups...)...)
			bounded := rest.count == 0 || rest.beyond(c.out) >= squeeze && shaded
			if bounded && c.out.count > 0 && c.in.beyond(c.out) >= squeeze {
				pairs = append(pairs, c)
			}
		}
	}
	return pairs
}
