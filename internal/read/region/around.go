package region

import (
	"image"
	"slices"

	"github.com/descry/descry/internal/ink"
	"github.com/descry/descry/internal/pixel"
	"github.com/descry/descry/internal/query"
	"github.com/descry/descry/internal/read/text"
)

// Sizes of containers, in heights of the text in them.
const (
	widestMenu = 40
	tallestBar = 7
	menuPitch  = 6 // from one item to the next
)

// edgeShare is the part of the screen, along an edge, in which a bar needs no background of its own.
const edgeShare = 8

// Around returns the container that label lies in, if that looks as one of a kind does.
func (s *Map) Around(label image.Rectangle, kind query.Kind) (Region, bool) {
	screen, h := s.Frame.Image.Rect, label.Dy()
	area := ink.Around(s.Frame, s.outer(label), screen).Box.Union(label)
	line := image.Rect(area.Min.X, label.Min.Y, area.Max.X, label.Max.Y)
	company := func(test func(image.Rectangle) bool) bool {
		return slices.ContainsFunc(s.Runs, func(l text.Run) bool { return !l.Box.Overlaps(label) && test(l.Box) })
	}
	inLine := company(func(r image.Rectangle) bool { return ink.Level(r, label) })
	inColumn := company(func(r image.Rectangle) bool { return ink.Aligned(r, label) && ink.Gap(r, label).Y <= menuPitch*h })
	bar := area.Dy() <= tallestBar*h && area.Dx() > 2*label.Dx()
	y := pixel.Center(label).Y
	atTop, atBottom := y*edgeShare < screen.Dy(), (screen.Dy()-y)*edgeShare < screen.Dy()
	switch kind {
	case query.Legend:
		return plain(label), ink.Flanked(s.Frame.Image, label, 2*h)
	case query.Dialog:
		return plain(area), area.Dx() < screen.Dx() && pixel.Abs(pixel.Center(area).X-pixel.Center(screen).X) <= 2*h
	case query.Popup:
		return plain(area), inColumn && area.In(screen.Inset(1)) && area.Dx() <= widestMenu*h
	case query.Toolbar:
		return plain(line), inLine && (atTop || bar && !inColumn)
	case query.Header:
		return plain(line), atTop
	case query.Footer:
		return plain(line), atBottom
	case query.Menu, query.List:
		return plain(area), inColumn && area.Dx() <= widestMenu*h || inLine && (atTop || bar) || inColumn && kind == query.List
	case query.Table, query.Axis:
		return plain(label), inLine || inColumn
	}
	return plain(area), true
}
