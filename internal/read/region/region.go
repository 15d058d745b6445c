// Package region finds the parts of a screenshot that hold things: rows,
// columns, cards, panels, bars and inputs. It knows no description. All
// geometry is in image pixels.
package region

import (
	"image"
	"slices"
	"sync"

	"github.com/descry/descry/internal/ink"
	"github.com/descry/descry/internal/read/layer"
	"github.com/descry/descry/internal/read/mark"
	"github.com/descry/descry/internal/read/text"
)

// Tolerances that hold at any pixel ratio.
const (
	// sideSlack is how far apart, in pixels, the sides of two surfaces may be and still be one side.
	sideSlack = 2
	// pastLine is a step, in pixels, that clears the thickest usual line.
	pastLine = 6
	// sameTint is the most, out of 255, between two readings of one background.
	sameTint = 3
)

// Map finds regions on one sheet, and remembers them. It is safe for concurrent use.
type Map struct {
	*text.Sheet
	// Marks are the icons and toggles.
	Marks []mark.Mark
	// Layers returns what floats over the page.
	Layers func() layer.Layers
	// Controls returns the fields, dropdowns and toggles.
	Controls func() []Control

	plates func() []ink.Plate
	tables func() []table
	grids  func() []Grid
	// These remember the areas of each label.
	sections, rows, columns sync.Map
	// These remember the strips along the screen's edges, by direction.
	sidebars, bars sync.Map
}

// New returns the map of a sheet. It calls layers often, so that has to remember its answer.
func New(sheet *text.Sheet, marks []mark.Mark, layers func() layer.Layers) *Map {
	s := &Map{Sheet: sheet, Marks: marks, Layers: layers}
	s.Controls = sync.OnceValue(s.findControls)
	s.plates = sync.OnceValue(s.findPlates)
	s.grids = sync.OnceValue(s.findGrids)
	s.tables = sync.OnceValue(s.findTables)
	s.Marks = s.withSteppers(marks)
	return s
}

// px converts CSS pixels to the image's.
func (s *Map) px(css int) int { return int(float64(css) * max(1, s.Frame.Scale())) }

// remembered returns what find says of key, asking it only once.
func remembered[K comparable](m *sync.Map, key K, find func(K) image.Rectangle) image.Rectangle {
	kept, _ := m.Load(key)
	area, ok := kept.(image.Rectangle)
	if !ok {
		area = find(key)
		m.Store(key, area)
	}
	return area
}

// Region is a part of the screen. The zero value is none.
type Region struct {
	Box image.Rectangle
	// Has reports whether a thing belongs to it, which not everything in Box does.
	Has func(image.Rectangle) bool
	// Guessed is set if it may reach further than it seems to, or be of another kind.
	Guessed bool
}

func plain(box image.Rectangle) Region {
	return Region{Box: box, Has: func(r image.Rectangle) bool { return ink.Holds(box, r) }, Guessed: true}
}

// Within returns the part of r that lies in another region.
func (r Region) Within(other Region) Region {
	has := func(box image.Rectangle) bool { return r.Has(box) && other.Has(box) }
	return Region{Box: r.Box.Intersect(other.Box), Has: has, Guessed: r.Guessed || other.Guessed}
}

// Row returns the row that a label stands in.
func (s *Map) Row(label image.Rectangle) Region {
	row := s.row(label)
	return Region{Box: row, Has: func(r image.Rectangle) bool { return s.inRow(row, label, r) }}
}

// Column returns the column under a label. It is guessed unless the label is a
// header, set unlike the text in row, which is the label of some row under it.
func (s *Map) Column(label, row image.Rectangle) Region {
	column := plain(s.column(label))
	column.Box = column.Box.Union(s.outer(label)).Intersect(s.Frame.Image.Rect)
	column.Guessed = !s.heads(label) || s.valueLike(label) || !row.Empty() && !s.setApart(label, row)
	return column
}

// Cell returns the place where the column of header crosses the row of label, and the marks in it.
func (s *Map) Cell(header, label image.Rectangle) (area image.Rectangle, content text.Line) {
	area = s.column(header).Intersect(s.row(label))
	if area.Empty() || ink.Level(header, label) || s.divided(label, area) {
		return image.Rectangle{}, content
	}
	area = s.betweenRules(area, label)
	for _, l := range s.Runs {
		switch {
		case !ink.Holds(area, l.Box) || l.Box.Dy()*2 <= label.Dy():
		case content.Box.Empty():
			content = l.Line
		default:
			content = text.Join(content, l.Line)
		}
	}
	return area, content
}

// betweenRules cuts a cell down to the row lines that cross it over and under
// label. Beside the label itself, the outline of a selected cell may hide them.
func (s *Map) betweenRules(cell, label image.Rectangle) image.Rectangle {
	corner := cell.Dx() / 4 // where a selection's handle may lie on the line
	level := image.Rect(cell.Min.X+corner, label.Min.Y, cell.Max.X-corner, label.Max.Y)
	crosses := func(rule image.Rectangle) bool { return rule.Dx() > cell.Dx()+label.Dy() }
	if rule, ok := ink.Rule(s.Frame, level, -1); ok && crosses(rule) {
		cell.Min.Y = max(cell.Min.Y, rule.Min.Y)
	}
	if rule, ok := ink.Rule(s.Frame, level, 1); ok && crosses(rule) {
		cell.Max.Y = min(cell.Max.Y, rule.Max.Y)
	}
	return cell
}

// Section returns the area that a label heads, and whether it is set as a title.
// A card is also named by its last line, which may be a ticket's number.
func (s *Map) Section(label image.Rectangle) (section Region, titled bool) {
	area := s.section(label)
	card, others := s.card(label)
	if slices.ContainsFunc(others, func(l text.Run) bool { return l.Box.Min.Y > label.Max.Y }) {
		card = image.Rectangle{}
	}
	// A title does not head the panel beside it.
	has := func(r image.Rectangle) bool {
		return ink.Holds(card, r) || ink.Holds(area, r) && (!ink.Level(label, r) || !s.divided(label, r))
	}
	return Region{Box: area, Has: has, Guessed: true}, s.titles(label)
}

// titles reports whether a label heads something, as a cell of a table does not.
func (s *Map) titles(label image.Rectangle) bool {
	held, style := s.Inside(s.section(label)), ink.StyleOf(s.Frame.Image, label)
	return len(held) > 1 && !slices.ContainsFunc(held, func(l text.Run) bool {
		return l.Box.Max.Y <= label.Min.Y && ink.Aligned(l.Box, label) && ink.StyleOf(s.Frame.Image, l.Box).Rivals(style)
	})
}

// outer returns the shape around a label, or else the label.
func (s *Map) outer(label image.Rectangle) image.Rectangle {
	if shape, ok := s.Ground.Shape(label); ok {
		return shape.Inset(-2)
	}
	return label
}
