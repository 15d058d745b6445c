package layout

import (
	"image"
	"slices"
	"strings"

	"github.com/descry/descry/internal/ink"
	"github.com/descry/descry/internal/pixel"
	"github.com/descry/descry/internal/query"
)

// anchors returns the places of a scope's label.
func (s *screen) anchors(scope query.Scope) []spot {
	spots := s.labels[scope.Label].spots
	if scope.Kind == query.Row && digits(scope.Label) == scope.Label {
		// "Row 7" is the row that 7 starts. A long number may also be a value in it.
		numbered := keep(spots, func(p spot) bool { return s.numbersRow(p.Box) })
		if len(numbered) > 0 || len(scope.Label) < 4 {
			spots = numbered
		}
	}
	spots = s.onSide(spots, scope)
	if scope.Order != 0 {
		return nth(spots, scope.Order)
	}
	return spots
}

func keep(spots []spot, test func(spot) bool) []spot {
	return slices.DeleteFunc(slices.Clone(spots), func(p spot) bool { return !test(p) })
}

// onSide keeps the spots in the third of the screen that scope names, if any.
func (s *screen) onSide(spots []spot, scope query.Scope) []spot {
	size := s.frame.Image.Rect.Size()
	return keep(spots, func(p spot) bool {
		switch mid := pixel.Center(p.Box).Mul(3); scope.Side {
		case "left":
			return mid.X < size.X
		case "right":
			return mid.X > 2*size.X
		case "top":
			return mid.Y < size.Y
		case "bottom":
			return mid.Y > 2*size.Y
		}
		return true
	})
}

// narrow keeps the spots that a labelled scope admits, and notes its anchor on them.
func (s *screen) narrow(spots []spot, scope query.Scope) []spot {
	var kept []spot
	for _, anchor := range s.anchors(scope) {
		others := keep(spots, func(p spot) bool { return !p.Box.Overlaps(anchor.Box) })
		if len(others) == 0 {
			continue
		}
		for _, p := range s.related(others, anchor.Box, scope) {
			p.doubtful = p.doubtful || anchor.doubtful
			p.anchors = append(slices.Clip(p.anchors), anchor.Box)
			p.Confidence = min(p.Confidence, anchor.Confidence)
			if i := slices.IndexFunc(kept, func(k spot) bool { return k.Box == p.Box }); i < 0 {
				kept = append(kept, p)
			} else if kept[i].doubtful {
				kept[i] = p
			}
		}
	}
	ink.Sort(kept, func(p spot) image.Rectangle { return p.Box })
	return kept
}

// related returns the spots that stand to the label at anchor as scope says.
func (s *screen) related(spots []spot, anchor image.Rectangle, scope query.Scope) []spot {
	inRow := func() []spot {
		row := s.row(anchor)
		return keep(spots, func(p spot) bool { return s.inRow(row, anchor, p.Box) })
	}
	inSection := func() []spot {
		area := s.section(anchor)
		// A title does not head the panel beside it.
		return keep(spots, func(p spot) bool {
			return holds(area, p.Box) && (!ink.Level(anchor, p.Box) || !s.divided(anchor, p.Box))
		})
	}
	adjacent := func(dir int) []spot { return keep(spots, func(p spot) bool { return s.adjacent(anchor, p.Box, dir) }) }
	switch scope.Relation {
	case query.LeftOf:
		return nearest(keep(inRow(), func(p spot) bool { return p.Box.Max.X <= anchor.Min.X }), anchor)
	case query.RightOf:
		return nearest(keep(inRow(), func(p spot) bool { return p.Box.Min.X >= anchor.Max.X }), anchor)
	case query.Near:
		if found := nearest(inRow(), anchor); len(found) > 0 {
			return found
		}
		if found := keep(slices.Concat(adjacent(-1), adjacent(1)), func(p spot) bool {
			return ink.Gap(p.Box, anchor).Y <= 3*anchor.Dy() && !ink.Walled(s.frame.Image, s.outer(p.Box), anchor)
		}); len(found) > 0 {
			return found
		}
		return s.onTile(spots, anchor)
	case query.Above:
		return adjacent(-1)
	case query.Below:
		if found := adjacent(1); len(found) > 0 {
			return found
		}
		found := keep(inSection(), func(p spot) bool { return p.Box.Min.Y >= anchor.Max.Y })
		if len(found) == 0 {
			branch := s.branch(anchor)
			found = keep(spots, func(p spot) bool { return holds(branch, p.Box) })
		}
		if _, cell := ink.Shape(s.frame, anchor); len(found) > 0 || !cell || !s.heads(anchor) {
			return found
		}
		scope.Kind = query.Column
	}
	switch {
	case scope.Kind == query.Row:
		return inRow()
	case scope.Kind == query.Column:
		column := s.column(anchor)
		return keep(spots, func(p spot) bool { return holds(column, p.Box) })
	case scope.Kind.Container():
		if found := inSection(); len(found) > 0 || scope.Kind != query.Panel {
			return found
		}
		return s.byFootnote(spots, anchor)
	}
	// With no kind, "for X" is first X's row and "in X" first X's panel.
	row, section := inRow(), inSection()
	switch {
	case len(row) > 0 && (scope.Relation == query.Of || len(section) == 0):
		return row
	case s.titles(anchor):
		return section
	}
	return row
}

// outer returns the shape around a label, or else the label.
func (s *screen) outer(label image.Rectangle) image.Rectangle {
	if shape, ok := ink.Shape(s.frame, label); ok {
		return shape.Inset(-2)
	}
	return label
}

// titles reports whether a label heads something, as a cell of a table does not.
func (s *screen) titles(label image.Rectangle) bool {
	text, style := s.inside(s.section(label)), ink.StyleOf(s.frame.Image, label)
	return len(text) > 1 && !slices.ContainsFunc(text, func(l line) bool {
		return l.Box.Max.Y <= label.Min.Y && aligned(l.Box, label) && ink.StyleOf(s.frame.Image, l.Box).Rivals(style)
	})
}

// adjacent reports whether box is the first text under (dir 1) or over (dir -1) anchor.
func (s *screen) adjacent(anchor, box image.Rectangle, dir int) bool {
	gap := ink.Gap(anchor, box)
	if gap.X > anchor.Dy() || gap.Y < 0 || gap.Y > 12*anchor.Dy() || (box.Min.Y-anchor.Min.Y)*dir < 0 {
		return false
	}
	between := anchor.Union(box)
	between.Min.Y, between.Max.Y = min(anchor.Max.Y, box.Max.Y), max(anchor.Min.Y, box.Min.Y)
	return !slices.ContainsFunc(s.text, func(l line) bool {
		return l.Box.Overlaps(between) && !ink.Level(l.Box, anchor) && !ink.Level(l.Box, box)
	})
}

// nearest returns the spot nearest to anchor, and any that it does not clearly lead.
func nearest(spots []spot, anchor image.Rectangle) []spot {
	least := -1
	for _, p := range spots {
		if d := ink.Gap(p.Box, anchor).X; !p.doubtful && (least < 0 || d < least) {
			least = max(d, 0)
		}
	}
	return keep(spots, func(p spot) bool {
		d := ink.Gap(p.Box, anchor).X
		sameSide := slices.ContainsFunc(spots, func(o spot) bool {
			return !o.doubtful && ink.Gap(o.Box, anchor).X < d && (o.Box.Min.X < anchor.Min.X) == (p.Box.Min.X < anchor.Min.X)
		})
		return least < 0 || d <= 2*least+anchor.Dy() && !sameSide
	})
}

// cells returns the cells that a reading names by row and column: "the cell in
// row 7 in the Name column", "the Total of Order 1044". It also returns the
// scopes that are left to apply.
func (s *screen) cells(r query.Reading) (cells []spot, rest []query.Scope) {
	headers := keep(s.labels[r.Label].spots, func(p spot) bool { return s.heads(p.Box) })
	var rows []spot
	for _, scope := range r.Scopes {
		inside := scope.Label != "" && (scope.Relation == query.In || scope.Relation == query.Of)
		switch {
		case inside && scope.Kind == query.Column && r.Label == "" && headers == nil:
			headers = s.anchors(scope)
		case inside && rows == nil && (scope.Kind == query.Row || scope.Kind == "" && scope.Relation == query.Of):
			if rows = s.anchors(scope); len(rows) == 0 {
				return nil, nil
			}
		default:
			rest = append(rest, scope)
		}
	}
	for _, header := range headers {
		for _, row := range rows {
			// Without the word "cell", an empty one is more likely a row that lacks a link.
			if cell, ok := s.crossing(header, row); ok && (cell.Text != "" || r.Kind == query.Cell) {
				// "Delete for Bob" is not whatever Bob's row has under another row's Delete.
				cell.doubtful = cell.doubtful || r.Label != "" && r.Kind != query.Cell && !s.setApart(header.Box, row.Box)
				cells = append(cells, cell)
			}
		}
	}
	return cells, rest
}

// containers turns titles into the rows, columns or panels that they name.
func (s *screen) containers(r query.Reading) []spot {
	var spots []spot
	for _, p := range s.anchors(query.Scope{Label: r.Label, Kind: r.Kind}) {
		switch r.Kind {
		case query.Row:
			p.area = s.row(p.Box)
		case query.Column:
			p.area = s.column(p.Box).Union(s.outer(p.Box)).Intersect(s.frame.Image.Rect)
		default:
			p.area = s.section(p.Box)
			// A title that heads nothing is the button that opens a menu, or a tab.
			if p.area.Dy() < 3*p.Box.Dy() || len(s.inside(p.area)) < 2 && p.area.Dy() < 6*p.Box.Dy() {
				p.area, p.doubtful = image.Rectangle{}, p.doubtful || r.Kind != query.Menu && r.Kind != query.Panel
			}
		}
		spots = append(spots, p)
	}
	return spots
}

// boxed reports whether a thing of this kind is an outline beside its label.
func boxed(kind query.Kind) bool { return kind == query.Field || kind == query.Dropdown }

// fields turns labels into the inputs that they belong to.
func (s *screen) fields(labels []spot) []spot {
	spots := slices.Clone(labels)
	for i, p := range spots {
		box, ok := s.input(p.Box)
		spots[i].area, spots[i].doubtful = box, p.doubtful || !ok
	}
	return spots
}

// spelled returns a label in the spelling that the description has for it, if it can be found.
func spelled(label, description string) string {
	words := strings.Fields(description)
	if strings.ContainsFunc(label, func(r rune) bool { return r > 0x2e80 }) {
		return label
	}
	for n := 1; n <= len(strings.Fields(label)); n++ {
		for i := range len(words) - n + 1 {
			if run := strings.Join(words[i:i+n], " "); query.Fold(run) == label {
				return strings.Trim(run, `"'“”‘’`)
			}
		}
	}
	return label
}
