package region

import (
	"image"
	"slices"

	"github.com/descry/descry/internal/ink"
	"github.com/descry/descry/internal/pixel"
	"github.com/descry/descry/internal/read/text"
)

const (
	fewestRows = 3 // with its header; a table of three columns or more needs one less
	// rowMargin is how far a row's checkbox or icons may be from its text, in heights of that.
	rowMargin = 8
)

// table is a stack of rows whose cells are in line.
type table struct {
	Region
	// labels holds the first text of each row.
	labels []image.Rectangle
}

func (s *Map) findTables() []table {
	var tables []table
	for _, l := range s.Text {
		if slices.ContainsFunc(tables, func(t table) bool { return t.Has(l.Box) }) {
			continue
		}
		if t, ok := s.tableFrom(l.Box); ok {
			tables = append(tables, t)
		}
	}
	return tables
}

// cellsOf returns the texts of label's row.
func (s *Map) cellsOf(label image.Rectangle) []image.Rectangle {
	row := s.Row(label)
	var cells []image.Rectangle
	for _, l := range s.Inside(row.Box) {
		if row.Has(l.Box) && s.SameLayer(l.Box, label) {
			cells = append(cells, l.Box)
		}
	}
	return cells
}

// tableFrom returns the table whose first row has label in it.
func (s *Map) tableFrom(label image.Rectangle) (table, bool) {
	h := label.Dy()
	cells := s.cellsOf(label)
	var box image.Rectangle
	labels := []image.Rectangle{label}
	rows, columns := []image.Rectangle{s.row(label)}, 0
	for len(cells) > 1 {
		under := func(r image.Rectangle) bool {
			return slices.ContainsFunc(cells, func(c image.Rectangle) bool { return ink.Gap(c, r).X < 0 && ink.Aligned(c, r) })
		}
		bottom := ink.Union(cells).Max.Y
		i := slices.IndexFunc(s.Text, func(l text.Run) bool {
			return l.Box.Min.Y >= bottom && l.Box.Min.Y-bottom <= tallestRow*h && under(l.Box) && len(s.cellsOf(l.Box)) > 1
		})
		if i < 0 {
			break
		}
		next := s.cellsOf(s.Text[i].Box)
		inLine := slices.DeleteFunc(slices.Clone(next), func(r image.Rectangle) bool { return !under(r) })
		if len(inLine) < 2 || 2*len(inLine) < min(len(cells), len(next)) {
			break
		}
		box = box.Union(ink.Union(cells)).Union(ink.Union(next))
		labels = append(labels, next[0])
		cells, rows, columns = next, append(rows, s.row(next[0])), max(columns, len(inLine))
	}
	if len(rows) < fewestRows && columns < fewestRows {
		return table{}, false
	}
	// Most rows end where the table does, though some take in the panel beside it.
	slices.SortFunc(rows, func(a, b image.Rectangle) int { return a.Dx() - b.Dx() })
	row := rows[(len(rows)-1)/2]
	box.Min.X, box.Max.X = max(row.Min.X, box.Min.X-rowMargin*h), min(row.Max.X, box.Max.X+rowMargin*h)
	box.Min.Y, box.Max.Y = box.Min.Y-h/2, box.Max.Y+h/2
	return table{plain(box), labels}, true
}

// Body returns the header of the one table that holds some of the things, and a label of each row under that.
// It returns no labels unless that table's first row is plainly a header.
func (s *Map) Body(things []image.Rectangle) (header image.Rectangle, labels []image.Rectangle) {
	holding := slices.DeleteFunc(slices.Clone(s.tables()), func(t table) bool { return !slices.ContainsFunc(things, t.Has) })
	if len(holding) != 1 {
		return header, nil
	}
	labels = holding[0].labels
	header = s.row(labels[0])
	numbered := slices.ContainsFunc(s.Inside(header), text.Run.Numeric)
	// A selected row is set apart too.
	selected := saturated(ink.Background(s.Frame.Image, labels[0])) && len(s.Inside(header.Sub(image.Pt(0, header.Dy())))) > 0
	if len(labels) < fewestRows || numbered || selected || !s.setApart(labels[0], labels[1]) {
		return image.Rectangle{}, nil
	}
	return header, labels[1:]
}

// opensTable reports whether label is in the first row of a table.
func (s *Map) opensTable(label image.Rectangle) bool {
	return slices.ContainsFunc(s.tables(), func(t table) bool { return t.Has(label) && label.Min.Y-t.Box.Min.Y < label.Dy() })
}

// HeadsColumn reports whether label is in the header of a table.
func (s *Map) HeadsColumn(label image.Rectangle) bool {
	header, _ := s.Body([]image.Rectangle{label})
	return ink.Holds(header, label)
}

// Rows returns the rows of a table in order, given one label in each. It returns
// none if a row that has no label could change which is at a place in the order,
// where 1 is the first and -1 the last.
func (s *Map) Rows(labels []image.Rectangle, order int) []Region {
	if len(labels) < 2 {
		return nil
	}
	var rows []Region
	for _, label := range labels {
		row := s.Row(label)
		if rules := s.rulesAround(label); len(rules) == 2 && s.partsLabels(ink.Union(rules), labels) {
			row.Box = ink.Union(rules)
		}
		rows = append(rows, row)
	}
	// rowIn returns the text of a row that lies between two heights, if one does.
	rowIn := func(top, bottom int) []text.Run {
		held := s.Inside(image.Rectangle{image.Pt(rows[0].Box.Min.X, top), image.Pt(rows[0].Box.Max.X, bottom)})
		if len(held) < 2 {
			return nil
		}
		return held
	}
	pitch := labels[1].Min.Y - labels[0].Min.Y
	for i := 1; i < len(rows); i++ {
		touching := rows[i].Box.Min.Y-rows[i-1].Box.Max.Y <= s.px(thickestLine)
		even := pixel.Abs(labels[i].Min.Y-labels[i-1].Min.Y-pitch) <= labels[0].Dy()/2
		cutOff := i == len(rows)-1 && rows[i-1].Box.Max.Y+pitch > s.Frame.Image.Rect.Max.Y
		if !touching && (!even || !cutOff && rowIn(rows[i-1].Box.Max.Y, rows[i].Box.Min.Y) != nil) {
			return nil
		}
	}
	first, last := rows[0].Box, rows[len(rows)-1].Box
	before, after := rowIn(first.Min.Y-pitch, first.Max.Y-pitch), rowIn(last.Min.Y+pitch, last.Max.Y+pitch)
	openStart := before != nil && !s.heads(before[len(before)-1].Box)
	if openStart && (order > 0 || -order > len(rows)) || after != nil && (order < 0 || order > len(rows)) {
		return nil
	}
	return rows
}

// partsLabels reports whether band holds just one of the labels, and is no taller than their pitch.
func (s *Map) partsLabels(band image.Rectangle, labels []image.Rectangle) bool {
	held := slices.DeleteFunc(slices.Clone(labels), func(label image.Rectangle) bool { return !ink.Holds(band, label) })
	return len(held) == 1 && band.Dy() <= labels[1].Min.Y-labels[0].Min.Y+s.px(thickestLine)
}
