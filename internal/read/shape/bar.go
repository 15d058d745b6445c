package shape

import (
	"cmp"
	"image"
	"slices"

	"github.com/descry/descry/internal/ink"
	"github.com/descry/descry/internal/pixel"
)

// Lengths are in cells.
const (
	barFill    = 0.8 // the part of its box that a bar fills, with rounded ends
	aligned    = 2   // how far the sides of bars may be from even
	onBase     = 3   // how far the foot of a bar may be from the baseline, for a border or an axis
	stackGap   = 6   // between the parts of a stack, each with its border
	textGap    = 20  // between the parts of a bar that its label cuts in two
	maxPitch   = 12  // between the bars of one chart, in thicknesses
	chartGap   = 2.5 // how much wider than any other a gap must be to part two charts
	buttonEnds = 2.5 // what a button adds to the length of its label, in heights
	minChart   = 40  // the longest bar of a chart; the strokes of a heading or an icon are shorter
	paleTrack  = 45  // how far the colour of a bar's empty track is from the ground's
)

// upright returns r as it would be if a chart that lies stood up.
func upright(r image.Rectangle, lying bool) image.Rectangle {
	if lying {
		return image.Rect(r.Min.Y, -r.Max.X, r.Max.Y, -r.Min.X)
	}
	return r
}

// row is things of one thickness on one baseline, in order along it, seen upright.
type row struct {
	feet  []*thing
	base  int
	lying bool
}

func (r row) box(t *thing) image.Rectangle { return upright(t.Box, r.lying) }

func (r row) stands(t *thing) bool {
	b := r.box(t)
	return pixel.Abs(b.Max.Y-r.base) <= onBase || pixel.Abs(b.Min.Y-r.base) <= onBase
}

// findBars marks the bars of charts, which it numbers from after charts.
func findBars(things []*thing, charts int) {
	things = slices.DeleteFunc(slices.Clone(things), func(t *thing) bool { return t.drop || !t.plain() || t.Chart != 0 })
	blocks := slices.DeleteFunc(slices.Clone(things), func(t *thing) bool {
		return t.boxiness() < barFill || t.solidity() < barFill || t.Forms["circle"] == Sure
	})
	var rows []row
	for _, lying := range []bool{false, true} {
		rows = append(rows, rowsOf(blocks, lying)...)
	}
	slices.SortStableFunc(rows, func(a, b row) int { return cmp.Compare(len(b.feet), len(a.feet)) })
	for _, r := range rows {
		r.feet = slices.DeleteFunc(r.feet, func(t *thing) bool { return t.Chart != 0 || t.drop })
		if fit := r.charted(); fit != No {
			charts++
			r.mark(charts, fit, blocks, things)
		}
	}
}

// rowsOf returns the rows that stand on the foot of any of the blocks.
func rowsOf(blocks []*thing, lying bool) []row {
	var rows []row
	r := row{lying: lying}
	blocks = slices.SortedStableFunc(slices.Values(blocks), func(a, b *thing) int { return r.box(a).Min.X - r.box(b).Min.X })
	used := map[*thing]bool{}
	for _, first := range blocks {
		if used[first] {
			continue
		}
		thickness := r.box(first).Dx()
		r.base, r.feet = r.box(first).Max.Y, nil
		for _, t := range blocks {
			if r.stands(t) && pixel.Abs(r.box(t).Dx()-thickness) <= aligned && t.ground == first.ground {
				r.feet = append(r.feet, t)
				used[t] = used[t] || r.box(t).Max.Y == r.base
			}
		}
		rows = append(rows, r.split(thickness)...)
	}
	return rows
}

// split parts r at gaps that are too wide for one chart.
func (r row) split(thickness int) []row {
	at, widest, next := 0, 0, 0
	for i := 1; i < len(r.feet); i++ {
		gap := r.box(r.feet[i]).Min.X - r.box(r.feet[i-1]).Max.X
		next = max(next, min(gap, widest))
		if gap > widest {
			at, widest = i, gap
		}
	}
	const fewest = 4 // bars, for two charts
	odd := len(r.feet) >= fewest && float64(widest) > chartGap*float64(max(next, thickness))
	if !odd && widest <= maxPitch*thickness {
		return []row{r}
	}
	left, right := row{r.feet[:at:at], r.base, r.lying}, row{r.feet[at:], r.base, r.lying}
	return append(left.split(thickness), right.split(thickness)...)
}

// charted says whether r is a series of bars. Legend keys and tiles are all of
// one length, and buttons and chips are as long as their labels.
func (r row) charted() Fit {
	var lengths, labelled, pads []int
	columns, end := 0, 0
	for i, t := range r.feet {
		b := r.box(t)
		lengths = append(lengths, b.Dy())
		columns += count(i == 0 || b.Min.X >= end-aligned)
		end = b.Max.X
		if r.lying && !t.marks.Empty() {
			labelled = append(labelled, b.Dy())
		}
		pad := t.Box.Dx() - t.marks.Dx()
		if r.lying && !t.marks.Empty() && float64(pad) < buttonEnds*float64(t.Box.Dy()) {
			pads = append(pads, pad)
		}
	}
	if columns < 2 || slices.Max(lengths)-slices.Min(lengths) <= 2*aligned || slices.Max(lengths) < minChart {
		return No
	}
	// A palette or a form is a list of labelled things, most of them of one length.
	buttons := max(commonest(pads), commonest(labelled))
	return min(when(buttons < len(r.feet)), unless(columns == 2 || buttons > 2 && 2*buttons > len(r.feet)))
}

// commonest returns how many of the lengths are about the same, at most.
func commonest(lengths []int) (most int) {
	for _, length := range lengths {
		same := slices.DeleteFunc(slices.Clone(lengths), func(other int) bool { return pixel.Abs(other-length) > 2*aligned })
		most = max(most, len(same))
	}
	return most
}

// mark makes a chart of r, with what is stacked on its bars. Whatever else
// stands among them may be a bar that is partly hidden, or two that touch.
func (r row) mark(chart int, fit Fit, blocks, things []*thing) {
	var plot image.Rectangle
	var stacks [][]*thing
	for _, foot := range r.feet {
		if foot.Chart == 0 && !foot.drop {
			stacks = append(stacks, r.stack(foot, chart, blocks))
		}
	}
	for _, stack := range stacks {
		var whole image.Rectangle
		for _, t := range stack {
			whole = whole.Union(t.Box)
		}
		for _, t := range stack {
			t.Stack = whole
			t.may("bar", fit)
		}
		plot = plot.Union(upright(whole, r.lying))
	}
	thickness := r.box(r.feet[0]).Dx()
	wider := image.Rect(plot.Min.X-2*thickness, plot.Min.Y, plot.Max.X+2*thickness, plot.Max.Y)
	for _, t := range things {
		b := r.box(t)
		if t.Chart != 0 || t.drop || !b.Overlaps(wider) || t.ground != r.feet[0].ground || 2*b.Dx() < thickness {
			continue
		}
		known := slices.ContainsFunc(r.feet, func(foot *thing) bool { return foot.Colour.from(t.Colour) <= sameColour })
		if r.stands(t) && b.Dy() > onBase || known && b.Overlaps(plot) && b.Dx() >= minSide+maxLine {
			r.enrol(t, chart)
			t.may("bar", Possible)
			continue
		}
		for _, stack := range stacks {
			last := stack[len(stack)-1]
			gap := ink.Gap(r.box(last), b)
			if b.Dx() > thickness+aligned && b.Dy() > textGap && gap.X < 0 && gap.Y <= stackGap {
				last.Forms["bar"] = Possible // a tooltip may hide its end
			}
		}
	}
}

func (r row) enrol(t *thing, chart int) {
	t.Chart, t.Stack, t.base, t.Grows = chart, t.Box, r.base, image.Pt(0, -1)
	if r.lying {
		t.base, t.Grows = -r.base, image.Pt(1, 0)
	}
	if b := r.box(t); b.Min.Y+b.Max.Y > 2*r.base {
		t.Grows = t.Grows.Mul(-1)
	}
}

// stack enrols foot and the bars that stand on it, and returns them. Parts of
// one colour are one bar, cut by a line or a label.
func (r row) stack(foot *thing, chart int, blocks []*thing) []*thing {
	r.enrol(foot, chart)
	stack := []*thing{foot}
	for {
		top := stack[len(stack)-1]
		next := slices.IndexFunc(blocks, func(t *thing) bool {
			a, b := r.box(top), r.box(t)
			inLine := pixel.Abs(a.Min.X-b.Min.X) <= aligned && pixel.Abs(a.Max.X-b.Max.X) <= aligned
			if t.Chart != 0 || t.drop || !inLine || r.stands(t) && r.box(t).Dy() > onBase {
				return false
			}
			gap := ink.Gap(a, b).Y
			track := t.ground != nil && t.Colour.neutral() && t.Colour.from(t.ground.colour) <= paleTrack
			return gap <= stackGap && !track || gap <= textGap && t.Colour.from(top.Colour) <= sameColour
		})
		if next < 0 {
			return stack
		}
		t := blocks[next]
		if t.Colour.from(top.Colour) > sameColour {
			r.enrol(t, chart)
			stack = append(stack, t)
			continue
		}
		top.Box = top.Box.Union(t.Box)
		top.Area = top.Box.Dx() * top.Box.Dy()
		t.drop = true
	}
}
