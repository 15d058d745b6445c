package region

import (
	"image"
	"slices"

	"github.com/descry/descry/internal/ink"
	"github.com/descry/descry/internal/read/text"
)

const (
	fewestRows = 3 // with its header; a table of three columns or more needs one less
	// rowMargin is how far a row's checkbox or icons may be from its text, in heights of that.
	rowMargin = 8
)

// findTables returns each stack of rows whose cells are in line.
func (s *Map) findTables() []Region {
	var tables []Region
	for _, l := range s.Text {
		if slices.ContainsFunc(tables, func(t Region) bool { return t.Has(l.Box) }) {
			continue
		}
		if table, ok := s.tableFrom(l.Box); ok {
			tables = append(tables, table)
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
func (s *Map) tableFrom(label image.Rectangle) (Region, bool) {
	h := label.Dy()
	cells := s.cellsOf(label)
	var box image.Rectangle
	rows, columns := 1, 0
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
		cells, rows, columns = next, rows+1, max(columns, len(inLine))
	}
	if rows < fewestRows && columns < fewestRows {
		return Region{}, false
	}
	row := s.row(cells[0])
	box.Min.X, box.Max.X = max(row.Min.X, box.Min.X-rowMargin*h), min(row.Max.X, box.Max.X+rowMargin*h)
	box.Min.Y, box.Max.Y = box.Min.Y-h/2, box.Max.Y+h/2
	return plain(box), true
}
