package layout

import (
	"image"
	"slices"

	"github.com/descry/descry/internal/ink"
	"github.com/descry/descry/internal/query"
)

// behindModal reports whether p is on a page that a modal dialog dims.
func (s *screen) behindModal(p spot) bool {
	if !ink.Lit(s.frame.Image, p.Box).Empty() {
		return false
	}
	dialog, ok := s.modal()
	return ok && !holds(dialog, p.Box) && len(s.inside(dialog)) > 1
}

// contextMenu reports whether scope is a menu that floats over the page, unlike a menu bar or a sidebar.
func contextMenu(q query.Query, scope query.Scope) bool {
	return scope.Kind == query.Menu && within("context menu", query.Fold(q.Text))
}

// floats reports whether p is one of a column of lines on a narrow surface that keeps clear of the screen's edges.
func (s *screen) floats(p spot) bool {
	screen := s.frame.Image.Rect
	area := ink.Around(s.frame, s.outer(p.Box), screen).Box
	column := image.Rect(area.Min.X, p.Box.Min.Y-4*p.Box.Dy(), area.Max.X, p.Box.Max.Y+4*p.Box.Dy())
	return area.In(screen.Inset(1)) && area.Dx() <= 40*p.Box.Dy() && slices.ContainsFunc(s.inside(column), func(l line) bool {
		return !ink.Level(l.Box, p.Box) && aligned(l.Box, p.Box)
	})
}
