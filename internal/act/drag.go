package act

import (
	"context"
	"errors"
	"slices"

	"github.com/descry/descry/coords"
	"github.com/descry/descry/internal/browser"
	"github.com/descry/descry/internal/engine"
	"github.com/descry/descry/internal/pixel"
	"github.com/descry/descry/internal/read/dom"
)

// DragTo drags the target to another, which must be on screen with it.
func (a Action) DragTo(ctx context.Context, to engine.Target) error {
	_, err := a.request(ctx, engine.Request{Action: "drag", Need: dom.NeedClick, To: &to}, func(ctx context.Context, found *engine.Found) error {
		from, err := a.aim(ctx, found, false)
		if err != nil {
			return err
		}
		end, err := Action{Page: a.Page, Target: to}.aim(ctx, found.To, false)
		if err != nil {
			return err
		}
		how := a.pointer(browser.Pointer{}, from)
		how.Brief = false
		if found.To.Box != found.Box { // a destination measured from the target itself moves with it
			how.Steer = (&drop{aim: end, source: found, to: found.To.Point}).steer
		}
		err = a.Page.Tab().Drag(ctx, found.Point, found.To.Point, how)
		if errors.Is(err, browser.ErrElusive) {
			return &engine.Refusal{Reason: err.Error()}
		}
		return err
	})
	return err
}

// drop watches a drag's destination, which what is carried may hide.
type drop struct {
	*aim
	source *engine.Found
	to     coords.Point
	// These are noted on the way: the element under the pointer, and whether
	// the pixels there have changed. Either may be what is carried.
	under   string
	carries bool
}

// steer returns where the destination is now, with the pointer at p.
func (d *drop) steer(ctx context.Context, p coords.Point) (coords.Point, error) {
	follow := d.followElement
	if d.found.Element == nil {
		follow = d.followPixels
	}
	lost, err := follow(ctx, p, p == d.to)
	if err == nil && lost != "" {
		err = &engine.Refusal{Reason: "the drag was taken back, since at its destination " + lost}
	}
	return d.to, err
}

func (d *drop) shift(by coords.Point) {
	d.to = coords.Point{X: d.found.Point.X + by.X, Y: d.found.Point.Y + by.Y}
}

func (d *drop) followElement(ctx context.Context, p coords.Point, arrived bool) (lost string, err error) {
	hit, err := d.page.DOM().HitTest(ctx, p)
	if err != nil || hit.Top == nil {
		return hit.Blocked, err
	}
	var blocker string
	if arrived {
		var changed bool
		blocker, changed, err = d.found.Element.Hits(ctx, p, false)
		// In a list that is being sorted, the destination makes way for what is carried.
		carried := hit.Top.ID == d.under || hit.Element != nil && hit.Element.Name == d.source.Label
		if err != nil || blocker == "" && !changed || blocker != "" && carried {
			return "", err
		}
	} else {
		d.under = hit.Top.ID
	}
	now, err := current(ctx, d.found)
	if now == nil || now.Hidden {
		return "the target has gone", err
	}
	was, is := d.found.Box, now.Box
	if now.Name != d.found.Element.Name && d.found.Element.Control {
		return "the target has become " + now.String(), nil
	}
	d.shift(coords.Point{X: is.X - was.X, Y: is.Y - was.Y})
	offTarget := d.before.Top != nil && hit.Top.ID == d.before.Top.ID
	if d.to != p || now.ID != d.found.Element.ID || offTarget {
		return "", nil
	}
	return blocker, nil
}

func (d *drop) followPixels(ctx context.Context, p coords.Point, arrived bool) (lost string, err error) {
	frame, err := d.page.Snapshot(ctx)
	if err != nil {
		return "", err
	}
	load := d.source.Box
	load.X, load.Y = load.X+p.X-d.source.Point.X, load.Y+p.Y-d.source.Point.Y
	if !arrived {
		d.carries = slices.ContainsFunc(pixel.Diff(d.found.Frame.Image, frame.Image), frame.Rect(load).Overlaps)
	}
	if by, ok := d.found.On(frame); ok {
		d.shift(by)
		return "", nil
	}
	place := d.found.Box
	place.X, place.Y = place.X+d.to.X-d.found.Point.X, place.Y+d.to.Y-d.found.Point.Y
	if d.carries && frame.Rect(load).Overlaps(frame.Rect(place)) {
		return "", nil
	}
	return "the target has changed or gone", nil
}
