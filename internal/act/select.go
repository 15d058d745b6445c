package act

import (
	"cmp"
	"context"
	"errors"
	"image"
	"slices"
	"time"

	"github.com/descry/descry/coords"
	"github.com/descry/descry/fallback"
	"github.com/descry/descry/internal/browser"
	"github.com/descry/descry/internal/engine"
	"github.com/descry/descry/internal/ink"
	"github.com/descry/descry/internal/pixel"
	"github.com/descry/descry/internal/query"
	"github.com/descry/descry/internal/read/dom"
)

// maxListSteps bounds the search of a list that never ends, in heights of the list.
const maxListSteps = 2000

// popup is the open list of a dropdown.
type popup struct {
	area coords.Box
	// list is nil if only the pixels show it.
	list *dom.Element
	// before holds the controls of the page with the list closed.
	before dom.Listing
}

// Select chooses the option with the given label.
func (a Action) Select(ctx context.Context, option string) error {
	if query.Fold(option) == "" {
		a.Err = errors.Join(a.Err, errors.New("the option to select is empty"))
	}
	choice := a
	choice.Target = engine.Target{Description: option, Kinds: []query.Kind{query.Option, query.MenuItem, ""}}
	var open *popup
	var chosen bool
	_, err := a.do(ctx, "select", dom.NeedClick, func(ctx context.Context, found *engine.Found) (err error) {
		if open, err = a.chooseOrOpen(ctx, found, option); open == nil || open.list == nil {
			return err
		}
		seen, err := open.seek(ctx, option, a.patience())
		if !seen || err != nil {
			choice.Timeout = time.Nanosecond // the search has done the waiting, and one look words the refusal
			return err
		}
		chosen, err = found.Element.HasChosen(ctx, option, open.list) // which some say only in their list
		return err
	})
	if err != nil || open == nil || chosen {
		return err
	}
	_, err = choice.request(ctx, engine.Request{Action: "click", Need: dom.NeedClick, Region: &open.area},
		func(ctx context.Context, found *engine.Found) error {
			if e := found.Element; e != nil && open.predates(e) {
				return &engine.Refusal{Outcome: fallback.NotFound, Retry: true, Reason: e.String() + " was there before the list opened, so it is none of its options"}
			}
			return choice.click(ctx, found, browser.Pointer{})
		})
	return err
}

// patience is how long the action may wait.
func (a Action) patience() time.Duration { return cmp.Or(a.Timeout, a.Page.Client().Config().Timeout) }

// chooseOrOpen returns the target's open list, or nil if the choice needs no click.
func (a Action) chooseOrOpen(ctx context.Context, found *engine.Found, option string) (*popup, error) {
	e := found.Element
	if e == nil {
		return a.openList(ctx, found)
	}
	if native, err := selectNative(ctx, e, option); native || err != nil {
		return nil, err
	}
	if chosen, err := e.HasChosen(ctx, option, nil); chosen || err != nil {
		return nil, err
	}
	list, err := e.List(ctx, nil)
	if err != nil {
		return nil, err
	}
	if list != nil { // open already: a click would close it, or choose
		return &popup{area: list.Box, list: list}, nil
	}
	return a.openList(ctx, found)
}

// openList clicks the target and returns what that brings up.
func (a Action) openList(ctx context.Context, found *engine.Found) (*popup, error) {
	page := a.Page
	controls, err := page.Outline(ctx, dom.Survey{})
	if err != nil {
		return nil, err
	}
	before, err := page.Snapshot(ctx)
	if err != nil {
		return nil, err
	}
	if err := a.click(ctx, found, browser.Pointer{}); err != nil {
		return nil, err
	}
	for range looks(a.answering(found)) {
		after, err := page.Capture(ctx)
		if err != nil {
			return nil, err
		}
		area := opened(before, after, found.Box)
		if area.Empty() {
			continue
		}
		open := &popup{area: after.Box(area), before: controls}
		return open, open.findList(ctx, found.Element)
	}
	return nil, &engine.Refusal{Reason: "it was clicked, but no list opened"}
}

// opened returns the bounds of what changed, or nothing if that is only the
// control's own focus ring.
func opened(before, after *coords.Frame, control coords.Box) image.Rectangle {
	const focusRing = 16 // CSS pixels; the furthest that one, or its glow, stands out
	margin := int(focusRing * after.Scale())
	area := ink.Union(pixel.Diff(before.Image, after.Image))
	if area.In(after.Rect(control).Inset(-margin)) {
		return image.Rectangle{}
	}
	return area.Inset(-margin / 2).Intersect(after.Image.Rect)
}

// findList looks in the DOM for the list that a click on control has opened. Control may be nil.
func (p *popup) findList(ctx context.Context, control *dom.Element) (err error) {
	if control == nil {
		return nil
	}
	if p.list, err = control.List(ctx, nil); p.list != nil || err != nil {
		p.before = dom.Listing{} // the control vouches for it, though it may have been fading out
		return err
	}
	p.list, err = control.List(ctx, &p.area)
	return err
}

// seek scrolls the list until the option is in view, and reports whether it is.
// At the list's end it waits for more options, which may still be loading.
func (p *popup) seek(ctx context.Context, option string, patience time.Duration) (bool, error) {
	end := time.Now().Add(patience)
	for moves, first := 0, true; moves < maxListSteps; first = false {
		now, err := p.list.Seek(ctx, option, first)
		if err != nil {
			return false, err
		}
		if now.List == nil {
			return true, nil // another element may have taken its place, so the lookup decides
		}
		p.area = now.List.Box
		if now.Moved || first {
			moves++
			end = time.Now().Add(patience)
		}
		if now.Found || time.Now().After(end) {
			return now.Found, nil
		}
	}
	return false, &engine.Refusal{Outcome: fallback.Unsure, Reason: "its list goes on, and the option has not come; narrow the list with Fill, then click the option"}
}

// predates reports whether e was on the page before the list opened.
func (p *popup) predates(e *dom.Element) bool {
	return slices.ContainsFunc(p.before.Controls, func(c *dom.Control) bool { return c.ID == e.ID && !c.Hidden && c.Role != "option" })
}
