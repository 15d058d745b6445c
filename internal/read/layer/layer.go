// Package layer tells from pixels alone what lies over what on a screenshot:
// dialogs and side sheets, the backdrop under them, menus and notes, and labels
// that are greyed out. It reads no text and knows no description. Its API is in
// image pixels, and is safe for concurrent use.
//
// Straight edges give the rectangles on the screen. A backdrop squeezes the
// whole range of colours under it, and a layer cuts through what it covers and
// casts a shadow; a small network weighs such clues for each rectangle.
package layer

import (
	"cmp"
	"image"
	"slices"

	"github.com/descry/descry/coords"
	"github.com/descry/descry/internal/pixel"
)

const (
	sureSheet = 0.6 // the probability from which a frame is taken for a sheet on a backdrop
	leastFit  = 0.1 // and that it is the whole sheet, and no more
	sureFloat = 0.8 // and for a window or a popup
	likely    = 0.3 // and, if it is too bright to be under the backdrop, for a popup over it
	maxWindow = 0.8 // the share of the screen from which a frame is the page itself
)

// Layers is what floats over a page. The zero value has nothing.
type Layers struct {
	// Dialogs are the dialog or side sheet on the backdrop, which comes first,
	// and framed windows that float with none.
	Dialogs []image.Rectangle
	// Popups float over the page and over any dialog.
	Popups []Popup
	// Backdrop is the area that a backdrop covers, or empty.
	Backdrop image.Rectangle
}

// Popup is a small layer that leaves the rest of the page in reach.
type Popup struct {
	Box image.Rectangle
	// Menu is true of a menu or a dropdown list, and false of a tooltip or a toast.
	Menu bool
}

// Behind reports whether the middle of box is under a backdrop.
func (l Layers) Behind(box image.Rectangle) bool {
	at := pixel.Center(box)
	onPopup := slices.ContainsFunc(l.Popups, func(p Popup) bool { return at.In(p.Box) })
	return at.In(l.Backdrop) && !onPopup && !slices.ContainsFunc(l.Dialogs, at.In)
}

// Read returns the layers of f, whose runs of text are lines, as ink.Lines gives them.
func Read(f *coords.Frame, lines []image.Rectangle) Layers {
	p := newPlane(f, lines)
	all := p.candidates()
	floats := p.floats(all)
	var popups []image.Rectangle
	for _, v := range floats {
		if v.role != window {
			popups = append(popups, v.box)
		}
	}
	var l Layers
	top, modal := p.topSheet(all, popups)
	if modal {
		l.Dialogs, l.Backdrop = []image.Rectangle{p.toImage(top.box)}, p.toImage(top.stage)
	}
	for _, v := range floats {
		veiled := modal && v.box.In(top.stage) && v.in.beyond(top.out) < squeeze
		switch {
		case veiled, modal && mostly(top.box, v.box):
		case v.odds < sureFloat && (!modal || v.box.In(top.box)):
		case v.role != window:
			l.Popups = append(l.Popups, Popup{p.toImage(v.box), v.role == menu})
		case !modal && share(v.box, p.Rect) < maxWindow && !borrowsSide(v.box, popups):
			l.Dialogs = append(l.Dialogs, p.toImage(v.box))
		}
	}
	return l
}

// verdict is the role that a candidate most likely has.
type verdict struct {
	candidate
	role role
	odds float64
}

// candidates returns every frame, with the whole screen as its stage.
func (p *plane) candidates() []candidate {
	frames := p.frames()
	all := make([]candidate, len(frames))
	for i, r := range frames {
		all[i] = candidate{r, p.Rect, p.gamut(r), p.gamut(p.Rect, r), append(p.sideClues(r), p.contentClues(r, frames)...)}
	}
	return all
}

// floats returns the likely windows and popups, the surest first.
func (p *plane) floats(all []candidate) []verdict {
	var found, kept []verdict
	for _, c := range all {
		odds, _ := fitted().judge(p.clues(c))
		best := window + role(slices.Index(odds[window:], slices.Max(odds[window:])))
		floating := odds[window] + odds[menu] + odds[note]
		if floating >= likely && !p.crossed(c.box) {
			found = append(found, verdict{c, best, floating})
		}
	}
	slices.SortStableFunc(found, func(a, b verdict) int { return cmp.Compare(b.odds, a.odds) })
	for _, v := range found {
		rival := func(k verdict) bool { return k.role == v.role && (mostly(k.box, v.box) || mostly(v.box, k.box)) }
		if !slices.ContainsFunc(kept, rival) {
			kept = append(kept, v)
		}
	}
	return kept
}

// borrowsSide reports whether most of a frame's left or right side is that of a popup, so that it is a part of what the popup covers.
func borrowsSide(frame image.Rectangle, popups []image.Rectangle) bool {
	return slices.ContainsFunc(popups, func(popup image.Rectangle) bool {
		flush := min(pixel.Abs(popup.Min.X-frame.Min.X), pixel.Abs(popup.Max.X-frame.Max.X)) <= 1
		return flush && !mostly(frame, popup) && 2*popup.Intersect(frame).Dy() > frame.Dy()
	})
}

// mostly reports whether most of a is in b.
func mostly(a, b image.Rectangle) bool { return 2*pixel.Area(a.Intersect(b)) > pixel.Area(a) }

// share returns the area of a over that of b.
func share(a, b image.Rectangle) float64 { return float64(pixel.Area(a)) / float64(pixel.Area(b)) }
