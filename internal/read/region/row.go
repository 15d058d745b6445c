package region

import (
	"image"
	"slices"

	"github.com/descry/descry/internal/ink"
	"github.com/descry/descry/internal/pixel"
	"github.com/descry/descry/internal/read/text"
)

// tallestRow is the greatest height of a table's row, in heights of its text.
const tallestRow = 8

// popupShadow is how far, in CSS pixels, a popup hides what is around it.
const popupShadow = 8

// row returns the row that a label stands in. It is as wide as the table or
// panel, and reaches to the lines above and below it if they are close.
func (s *Map) row(label image.Rectangle) image.Rectangle {
	return remembered(&s.rows, label, s.findRow)
}

func (s *Map) findRow(label image.Rectangle) image.Rectangle {
	h := label.Dy()
	row := image.Rect(0, label.Min.Y-h/3, s.Frame.Image.Rect.Dx(), label.Max.Y+h/3)
	// The rest of a row is centred between a name and the smaller print under it.
	if l, ok := s.Next(label, 1); ok && ink.Aligned(l.Box, label) && !ink.StyleOf(s.Frame.Image, l.Box).Rivals(ink.StyleOf(s.Frame.Image, label)) {
		row.Max.Y = max(row.Max.Y, l.Box.Min.Y)
	}
	rules := s.rulesAround(label)
	if len(rules) == 0 {
		return row
	}
	band := ink.Union(rules)
	if row.Min.X, row.Max.X = band.Min.X, band.Max.X; len(rules) == 1 {
		return row
	}
	const unequal = 4 // heights of the label; of two lines that differ by more, one belongs to something else
	if pixel.Abs(rules[0].Dx()-rules[1].Dx()) > unequal*h {
		nearer := slices.MinFunc(rules, func(a, b image.Rectangle) int { return ink.Gap(a, label).Y - ink.Gap(b, label).Y })
		row.Min.X, row.Max.X = nearer.Min.X, nearer.Max.X
	} else if band.Dy() <= tallestRow*h && s.depth(band, label) <= 2 && !s.doubled(band, label) {
		return band
	}
	return row
}

// CutFromAfar reports whether the row of label takes its width from lines that are too far off to be its own.
func (s *Map) CutFromAfar(label image.Rectangle) bool {
	near := func(rule image.Rectangle) bool { return 2*ink.Gap(rule, label).Y <= tallestRow*label.Dy() }
	return s.row(label).Dx() < s.Frame.Image.Rect.Dx() && !slices.ContainsFunc(s.rulesAround(label), near)
}

// rulesAround returns the lines over and under the row of label, where it has them.
func (s *Map) rulesAround(label image.Rectangle) []image.Rectangle {
	const mostEdges = 6 // that are passed on each side, which bounds the search
	h := label.Dy()
	own, _ := s.Ground.Outline(label)
	var rules []image.Rectangle
	for _, dir := range []int{-1, 1} {
		// Pass the edges of badges and buttons, which span nothing else in the row.
		for from, tries := label, 0; tries < mostEdges; tries++ {
			rule, ok := ink.Rule(s.Frame, from, dir)
			if !ok {
				break
			}
			rule = s.resumed(rule, label)
			spanned := image.Rect(rule.Min.X, label.Min.Y-h, rule.Max.X, label.Max.Y+h)
			fellow := func(l text.Run) bool { return !l.Box.Overlaps(label) && ink.Holds(spanned, l.Box) }
			if rule.Dx() > own.Box.Dx()+h && slices.ContainsFunc(s.Runs, fellow) && !s.edgesButtons(rule, label) {
				rules = append(rules, rule)
				break
			}
			from = from.Union(image.Rect(label.Min.X, rule.Min.Y-1, label.Max.X, rule.Max.Y))
		}
	}
	return rules
}

// edgesButtons reports whether a rule near label is short, and coloured on one side, as the edge of a group of buttons is.
func (s *Map) edgesButtons(rule, label image.Rectangle) bool {
	img, x := s.Frame.Image, pixel.Center(label).X
	coloured := func(y int) bool { return image.Pt(x, y).In(img.Rect) && saturated(img.Pix[img.PixOffset(x, y):]) }
	return rule.Dx() <= farBefore*label.Dy() && (coloured(rule.Min.Y-2) || coloured(rule.Max.Y+1))
}

// depth counts the lines of text in area that are in label's column.
func (s *Map) depth(area, label image.Rectangle) int {
	return len(slices.DeleteFunc(s.Inside(area), func(l text.Run) bool { return ink.Gap(l.Box, label).X >= 0 }))
}

// doubled reports whether band holds another row than label's: a line that is
// set like it, and that has cells of its own in another column.
func (s *Map) doubled(band, label image.Rectangle) bool {
	img, held := s.Frame.Image, s.Inside(band)
	echoes := func(a, b image.Rectangle) bool {
		return !ink.Level(a, b) && ink.Aligned(a, b) && ink.StyleOf(img, a).Matches(ink.StyleOf(img, b))
	}
	echoed := 0
	for _, cell := range held {
		// Another row would have the same button, and not another.
		button := saturated(ink.Background(img, cell.Box))
		echo := func(l text.Run) bool { return echoes(cell.Box, l.Box) && (!button || l.Folded == cell.Folded) }
		if ink.Level(cell.Box, label) && slices.ContainsFunc(held, echo) {
			echoed++
		}
	}
	return echoed >= 2 && slices.ContainsFunc(held, func(l text.Run) bool { return echoes(label, l.Box) })
}

// inRow reports whether box is in row, which is the row of label. Where rows
// have no lines between them, a box that is level with another label is not.
// Nor is one in the next panel.
func (s *Map) inRow(row, label, box image.Rectangle) bool {
	return ink.Holds(row, box) && (ink.Level(label, box) || !s.inOtherRow(row, label, box)) && !s.divided(label, box)
}

// divided reports whether box, which is beside label, is in another panel. A popup that lies between them parts nothing.
func (s *Map) divided(label, box image.Rectangle) bool {
	from, to := min(label.Max.X, box.Max.X)+1, max(label.Min.X, box.Min.X)
	walls := ink.Uprights(s.Frame.Image, from, to, pixel.Center(box).Y, tallestRow*label.Dy())
	for _, p := range s.popupsOff(label, box) {
		walls = slices.DeleteFunc(walls, p.Overlaps)
	}
	return len(walls) > 0 && !s.tabulated(label, box)
}

// popupsOff returns the popups, with their shadows, that none of the boxes lies on.
func (s *Map) popupsOff(boxes ...image.Rectangle) []image.Rectangle {
	var found []image.Rectangle
	for _, p := range s.Layers().Popups {
		if !slices.ContainsFunc(boxes, func(box image.Rectangle) bool { return ink.Holds(p.Box, box) }) {
			found = append(found, p.Box.Inset(-s.px(popupShadow)))
		}
	}
	return found
}

// resumed returns the line of label's row with the part that comes out on the far side of a popup.
func (s *Map) resumed(rule, label image.Rectangle) image.Rectangle {
	for _, p := range s.popupsOff(label) {
		if !p.Overlaps(rule) {
			continue
		}
		stub := image.Rect(0, rule.Min.Y-2, label.Dy(), rule.Min.Y-1).Add(image.Pt(p.Max.X, 0))
		if p.Min.X < label.Min.X {
			stub = stub.Sub(image.Pt(p.Dx()+stub.Dx(), 0))
		}
		if rest, ok := ink.Rule(s.Frame, stub, 1); ok && pixel.Abs(rest.Min.Y-rule.Min.Y) <= 1 {
			rule = rule.Union(rest)
		}
	}
	return rule
}

// tabulated reports whether the uprights between label and box are the column
// lines of a table that has no row lines. Such a table has three columns or
// more, on one background and with no gutters, and their text is in step.
func (s *Map) tabulated(label, box image.Rectangle) bool {
	img, h := s.Frame.Image, label.Dy()
	walls := ink.Uprights(img, 0, img.Rect.Max.X, pixel.Center(label).Y, tallestRow*h)
	index := func(r image.Rectangle) int {
		i, _ := slices.BinarySearchFunc(walls, pixel.Center(r).X, func(wall image.Rectangle, x int) int { return wall.Min.X - x })
		return i
	}
	own := index(label)
	first, last := min(own, index(box)), max(own, index(box))
	if first == last {
		return false
	}
	span := walls[first]
	walls = slices.Concat([]image.Rectangle{{}}, walls, []image.Rectangle{{Min: img.Rect.Max, Max: img.Rect.Max}})
	cells := func(i int) []text.Run {
		return s.Inside(image.Rect(walls[i].Max.X, span.Min.Y, walls[i+1].Min.X, span.Max.Y))
	}
	rows := cells(own)
	beside := func(lines []text.Run, r image.Rectangle) []text.Run {
		return slices.DeleteFunc(slices.Clone(lines), func(l text.Run) bool { return !ink.Level(l.Box, r) })
	}
	inStep := func(i int) bool {
		if i < 0 || i+1 >= len(walls) {
			return false
		}
		wall, column := walls[i], cells(i) // the side that faces label
		if i < own {
			wall = walls[i+1]
		}
		filled := slices.DeleteFunc(slices.Clone(rows), func(row text.Run) bool { return len(beside(column, row.Box)) == 0 })
		return pixel.Abs(wall.Min.Y-span.Min.Y) <= h && pixel.Abs(wall.Max.Y-span.Max.Y) <= h && len(filled) >= fewestRows && len(filled)*4 >= len(rows)*3 &&
			!slices.ContainsFunc(column, func(l text.Run) bool { return len(beside(rows, l.Box)) != 1 }) &&
			pixel.Distance(ink.Background(img, column[0].Box), ink.Background(img, beside(rows, column[0].Box)[0].Box)) <= sameTint
	}
	for i := first; i <= last; i++ {
		if i != own && !inStep(i) {
			return false
		}
	}
	return last-first > 1 || inStep(first-1) || inStep(last+1)
}

// inOtherRow reports whether box is level with other text of label's column in area.
func (s *Map) inOtherRow(area, label, box image.Rectangle) bool {
	return slices.ContainsFunc(s.Inside(area), func(l text.Run) bool {
		return !l.Box.Overlaps(label) && !l.Box.Overlaps(box) && ink.Aligned(l.Box, label) &&
			pixel.Abs(pixel.Center(l.Box).Y-pixel.Center(box).Y) <= max(l.Box.Dy(), box.Dy())/3
	})
}

// NumbersRow reports whether label is the first text in its row, as a row's number is.
func (s *Map) NumbersRow(label image.Rectangle) bool {
	return !slices.ContainsFunc(s.Inside(s.row(label)), func(l text.Run) bool { return l.Box.Max.X <= label.Min.X })
}
