package engine

import (
	"context"
	"fmt"
	"image"
	"slices"

	"github.com/descry/descry/coords"
	"github.com/descry/descry/fallback"
	"github.com/descry/descry/fingerprint"
)

// Screen is a screenshot that someone else took.
type Screen struct {
	client *Client
	frame  *coords.Frame // masked
	masks  []coords.Box
	path   string
	mouse  *coords.Point
	err    error // why it cannot be searched
}

// Context is what a harness knows of a screenshot beyond its pixels.
type Context struct {
	// Address is the page's URL.
	Address string
	// Masks are painted out, with the client's own boxes.
	Masks []coords.Box
	// Pointer is where the mouse rests.
	Pointer *coords.Point
	// Moving lists what kept changing during the capture, in image pixels.
	Moving []image.Rectangle
}

// Screen wraps img. An image that cannot be used fails each lookup on it.
func (c *Client) Screen(img image.Image, viewport coords.Viewport, about Context) *Screen {
	if err := c.usable(); err != nil {
		return &Screen{err: err}
	}
	s := &Screen{client: c, masks: slices.Concat(c.cfg.MaskBoxes, about.Masks), path: Path(about.Address), mouse: about.Pointer}
	frame, err := coords.NewFrame(img, viewport)
	if err != nil {
		s.err = fmt.Errorf("%w: %w", ErrInput, err)
		return s
	}
	frame.Moving = about.Moving
	s.frame = mask(frame, s.masks)
	return s
}

// Client returns the client that made the screen.
func (s *Screen) Client() *Client { return s.client }

// Frame returns the masked screenshot.
func (s *Screen) Frame() (*coords.Frame, error) { return s.frame, s.err }

// Locate climbs the pixel rungs once. Its error is a *fallback.Error.
func (s *Screen) Locate(ctx context.Context, target Target) (*Found, error) {
	var c *Client
	if s != nil {
		c = s.client
	}
	if err := c.usable(); err != nil {
		return nil, &fallback.Error{Description: target.String(), Outcome: fallback.Failed, Cause: err}
	}
	t := c.begin(target, "locate")
	t.Path, t.Frame = s.path, s.frame
	found, err := s.locate(ctx, t, target, false)
	if found != nil {
		target.aim(&found.Match)
	}
	return found, c.finish(ctx, t, found, err)
}

func (s *Screen) locate(ctx context.Context, t *Trace, target Target, scope bool) (*Found, error) {
	if s.err != nil {
		return nil, s.err
	}
	if target.Selector != "" {
		return nil, fmt.Errorf("%w: a selector needs a live page, not a screenshot", ErrInput)
	}
	q, err := target.parse()
	if err != nil {
		return nil, err
	}
	if scope {
		q = q.Containers()
	}
	look := &sight{client: s.client, query: q, frame: s.frame, masks: s.masks,
		key: fingerprint.Key{Description: scopedKey(q.Key, target.Within), Page: s.path}}
	if s.mouse != nil {
		look.pointer = new(s.frame.Pixel(*s.mouse))
	}
	if target.Within != nil {
		within, err := s.locate(ctx, t, *target.Within, true)
		if within == nil {
			return nil, err
		}
		look.frame = confine(s.frame, within.Box)
	}
	verdicts, err := fallback.Climb(ctx, s.client.pixelRungs(look, look.text, func(ctx context.Context) (fallback.Verdict, error) {
		if t.model == nil {
			return noModel(), nil
		}
		return look.model(ctx, t.model)
	})...)
	for _, v := range verdicts {
		t.spend(v)
	}
	if scope {
		verdicts = about("its scope", q, verdicts)
	}
	t.note(verdicts)
	look.remember(ctx)
	return look.found, err
}
