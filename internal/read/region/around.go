package region

import (
	"image"
	"slices"

	"github.com/descry/descry/internal/ink"
	"github.com/descry/descry/internal/pixel"
	"github.com/descry/descry/internal/query"
	"github.com/descry/descry/internal/read/mark"
	"github.com/descry/descry/internal/read/text"
)

// Sizes of containers, in heights of the text in them.
const (
	widestMenu = 40
	tallestBar = 7
	menuPitch  = 6 // from one item to the next
)

// Sizes of what runs along an edge of the screen, as shares of that.
const (
	bareBar       = 1.0 / 8 // a bar with no line or background of its own
	deepestBar    = 0.16
	narrowSidebar = 0.08 // a rail of icons, which may have a wider pane beside it
	widestSidebar = 0.36
	bareSidebar   = 0.22
	longEdge      = 0.55 // the least length of the line that bounds a bar
	dialogBar     = 0.35 // of a dialog's height, for its header or footer
)

// Places returns the containers of a kind that can be seen whole.
func (s *Map) Places(kind query.Kind) []Region {
	var boxes []image.Rectangle
	switch kind {
	case query.Dialog:
		boxes = s.Layers().Dialogs
	case query.Popup, query.Note:
		for _, p := range s.Layers().Popups {
			if p.Menu == (kind == query.Popup) {
				boxes = append(boxes, p.Box)
			}
		}
	case query.Sidebar:
		boxes = slices.DeleteFunc([]image.Rectangle{s.sidebar(-1), s.sidebar(1)}, image.Rectangle.Empty)
	case query.Table:
		for _, t := range s.tables() {
			boxes = append(boxes, t.Box)
		}
	}
	places := make([]Region, len(boxes))
	for i, box := range boxes {
		places[i] = plain(box)
	}
	return places
}

// sidebar returns the strip between the left (dir -1) or right (dir 1) of the screen and a long upright edge near it.
func (s *Map) sidebar(dir int) image.Rectangle { return remembered(&s.sidebars, dir, s.findSidebar) }

func (s *Map) findSidebar(dir int) image.Rectangle {
	screen := s.Frame.Image.Rect
	var strip image.Rectangle
	for width := s.px(narrowestInput); float64(width) <= widestSidebar*float64(screen.Dx()); width++ {
		x, outer := width, 0
		if dir > 0 {
			x, outer = screen.Dx()-width, screen.Dx()
		}
		if ink.Coverage(s.Frame.Image, image.Rect(x, 0, x+1, screen.Dy())) < longEdge {
			continue
		}
		strip = image.Rect(outer, 0, x, screen.Dy())
		if float64(width) > narrowSidebar*float64(screen.Dx()) {
			break
		}
	}
	if strip.Empty() {
		return strip
	}
	// A bar that runs right across the screen is no part of it.
	x := strip.Max.X
	if dir > 0 {
		x = strip.Min.X
	}
	crosses := func(bar image.Rectangle) bool {
		return ink.Coverage(s.Frame.Image, image.Rect(x, bar.Min.Y, x+1, bar.Max.Y)) < longEdge
	}
	if top := s.bar(-1); crosses(top) {
		strip.Min.Y = top.Max.Y
	}
	return strip
}

// bar returns the strip between the top (dir -1) or bottom (dir 1) of the screen and the first long edge from there.
func (s *Map) bar(dir int) image.Rectangle { return remembered(&s.bars, dir, s.findBar) }

func (s *Map) findBar(dir int) image.Rectangle {
	screen := s.Frame.Image.Rect
	strip := func(depth int) image.Rectangle {
		if dir > 0 {
			return image.Rect(0, screen.Dy()-depth, screen.Dx(), screen.Dy())
		}
		return image.Rect(0, 0, screen.Dx(), depth)
	}
	for depth := s.px(lowestInput); float64(depth) <= deepestBar*float64(screen.Dy()); depth++ {
		y := strip(depth).Max.Y
		if dir > 0 {
			y = strip(depth).Min.Y
		}
		if ink.Coverage(s.Frame.Image, image.Rect(0, y, screen.Dx(), y+1)) >= longEdge && len(s.Inside(strip(depth))) > 0 {
			return strip(depth)
		}
	}
	return strip(int(bareBar * float64(screen.Dy())))
}

// Around returns the container of a kind that label lies in, if it looks as if it were in one.
func (s *Map) Around(label image.Rectangle, kind query.Kind) (Region, bool) {
	places := s.Places(kind)
	if i := slices.IndexFunc(places, func(r Region) bool { return r.Has(label) }); i >= 0 {
		return places[i], true
	}
	n := s.neighbourhood(label)
	screen, h := s.Frame.Image.Rect, label.Dy()
	floating := !s.LayerOf(label).Empty()
	switch kind {
	case query.Legend:
		return plain(label), ink.Flanked(s.Frame.Image, label, 2*h)
	case query.Dialog:
		return plain(n.area), len(places) == 0 && n.area.Dx() < screen.Dx() && pixel.Abs(pixel.Center(n.area).X-pixel.Center(screen).X) <= 2*h
	case query.Popup:
		return plain(n.area), len(places) == 0 && n.stacked && n.area.In(screen.Inset(1)) && n.area.Dx() <= widestMenu*h
	case query.Note:
		return plain(n.area), !n.stacked && n.area.In(screen.Inset(1)) && n.area.Dy() <= tallestBar*h && floating
	case query.Sidebar:
		return s.bareSidebar(label, n)
	case query.Toolbar, query.Menubar:
		atTop := ink.Holds(s.bar(-1), label) || kind == query.Menubar && n.bar
		return plain(n.line), n.abreast && (atTop || n.bar && kind == query.Toolbar) && !s.onPopup(label)
	case query.Header, query.Footer:
		return s.end(label, kind)
	case query.Breadcrumb:
		return plain(n.line), s.Separated(label) || s.chevroned(label)
	case query.Menu:
		column := n.stacked && n.area.Dx() <= widestMenu*h
		_, sided := s.Around(label, query.Sidebar)
		return plain(n.area), column || sided || s.onPopup(label) || n.abreast && (n.bar || ink.Holds(s.bar(-1), label))
	case query.List:
		return plain(n.list), n.stacked
	case query.Table:
		return Region{}, false
	case query.Axis:
		return plain(label), n.abreast || n.stacked
	}
	return plain(n.area), true
}

// neighbourhood is the surface that a label is on, and the company that it keeps.
type neighbourhood struct {
	area, line, list      image.Rectangle
	abreast, stacked, bar bool
}

func (s *Map) neighbourhood(label image.Rectangle) neighbourhood {
	h := label.Dy()
	n := neighbourhood{area: s.Ground.Around(s.outer(label)).Box.Union(label), list: label}
	n.line = image.Rect(n.area.Min.X, label.Min.Y, n.area.Max.X, label.Max.Y)
	n.bar = n.area.Dy() <= tallestBar*h && n.area.Dx() > 2*label.Dx()
	n.abreast = slices.ContainsFunc(s.Runs, func(l text.Run) bool { return !l.Box.Overlaps(label) && ink.Level(l.Box, label) })
	for grown := true; grown; {
		grown = false
		for _, l := range s.Runs {
			if !l.Box.In(n.list) && ink.Aligned(l.Box, label) && !ink.Level(l.Box, label) && ink.Gap(l.Box, n.list).Y <= menuPitch*h {
				n.list, n.stacked, grown = n.list.Union(l.Box), true, true
			}
		}
	}
	return n
}

// bareSidebar returns a column of links at one side of a screen that has no line there.
func (s *Map) bareSidebar(label image.Rectangle, n neighbourhood) (Region, bool) {
	screen := s.Frame.Image.Rect
	width := int(bareSidebar * float64(screen.Dx()))
	for dir, strip := range map[int]image.Rectangle{-1: image.Rect(0, 0, width, screen.Dy()), 1: image.Rect(screen.Dx()-width, 0, screen.Dx(), screen.Dy())} {
		if label.In(strip) && s.sidebar(dir).Empty() {
			_, tabled := s.Around(label, query.Table)
			tall := n.list.Dy() > tallestBar*label.Dy() && float64(n.area.Dy()) >= longEdge*float64(screen.Dy())
			return plain(strip), tall && !tabled && s.LayerOf(label).Empty()
		}
	}
	return Region{}, false
}

// end returns the header or footer that label is in: that of its dialog, of its table or of the screen.
func (s *Map) end(label image.Rectangle, kind query.Kind) (Region, bool) {
	dir := map[query.Kind]int{query.Header: -1, query.Footer: 1}[kind]
	if s.onPopup(label) {
		return Region{}, false
	}
	if dialog := s.LayerOf(label); !dialog.Empty() {
		rest := dialog.Sub(image.Pt(0, dir*int(dialogBar*float64(dialog.Dy()))))
		return plain(s.neighbourhood(label).line), !ink.Holds(rest, label)
	}
	if table, ok := s.Around(label, query.Table); ok && kind == query.Header && ink.Level(label, s.Inside(table.Box)[0].Box) {
		return plain(s.row(label)), true
	}
	bar := s.bar(dir)
	return plain(bar), ink.Holds(bar, label)
}

func (s *Map) onPopup(label image.Rectangle) bool {
	return slices.ContainsFunc(s.Places(query.Popup), func(p Region) bool { return p.Has(label) })
}

// chevroned reports whether label has a chevron between itself and the next text on its line.
func (s *Map) chevroned(label image.Rectangle) bool {
	return slices.ContainsFunc(s.Marks, func(m mark.Mark) bool {
		before, hasBefore := s.beside(m.Box, -1)
		after, hasAfter := s.beside(m.Box, 1)
		tight := hasBefore && hasAfter && ink.Gap(before, after).X <= menuPitch*label.Dy()
		return tight && (before.Overlaps(label) || after.Overlaps(label)) && m.Chance("chevron-right") >= probable
	})
}

// Opened returns the menu that hangs from a label, or stands beside it.
func (s *Map) Opened(label image.Rectangle) (Region, bool) {
	for _, p := range s.Places(query.Popup) {
		gap, h, button := ink.Gap(p.Box, label), label.Dy(), s.outer(label)
		hangs := gap.X < 0 && p.Box.Min.Y >= label.Max.Y && gap.Y <= closeBy*h
		ends := min(pixel.Abs(p.Box.Min.X-label.Min.X), pixel.Abs(p.Box.Max.X-label.Max.X)) <= 2*h
		// A wide menu may hang off centre from a button.
		ends = ends || button != label && button.Min.X >= p.Box.Min.X-h && button.Max.X <= p.Box.Max.X+h && ink.Gap(p.Box, button).Y <= h
		if hangs && ends {
			return p, true
		}
	}
	return Region{}, false
}
