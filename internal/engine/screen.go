package engine

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"slices"

	"github.com/descry/descry/coords"
	"github.com/descry/descry/fallback"
	"github.com/descry/descry/fingerprint"
	"github.com/descry/descry/internal/event"
	"github.com/descry/descry/internal/heal"
	"github.com/descry/descry/internal/pixel"
)

// Screen is a screenshot that someone else took.
type Screen struct {
	client *Client
	frame  *coords.Frame // masked
	masks  []coords.Box
	about  Context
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
	// Action is what the harness will do; the default is "locate".
	Action string
	// Broken is the harness's own locator, if that matched nothing. A match is
	// then a heal.
	Broken string
	// Interim says that the harness will try again if it is refused.
	Interim bool
	// SkipModel keeps the lookup from asking the model.
	SkipModel bool
}

// Screen wraps img. An image that cannot be used fails each lookup on it.
func (c *Client) Screen(img image.Image, viewport coords.Viewport, about Context) *Screen {
	if err := c.usable(); err != nil {
		return &Screen{err: err}
	}
	s := &Screen{client: c, masks: slices.Concat(c.cfg.MaskBoxes, about.Masks), about: about}
	frame, err := coords.NewFrame(img, viewport)
	if err != nil {
		s.err = fmt.Errorf("%w: %w", ErrInput, err)
		return s
	}
	if frame.Image == img { // the caller may draw its next screenshot into it
		frame.Image = pixel.Clone(frame.Image)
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
	return s.Do(ctx, Request{Target: target, Action: "locate"}, nil)
}

// Do is Locate, followed by read if that is not nil. Of req it heeds the target, the action and Dimmed.
func (s *Screen) Do(ctx context.Context, req Request, read func(context.Context, *Found) error) (*Found, error) {
	target := req.Target
	var c *Client
	if s != nil {
		c = s.client
	}
	if err := c.usable(); err != nil {
		return nil, &fallback.Error{Description: target.String(), Outcome: fallback.Failed, Cause: err}
	}
	t := c.begin(target, cmp.Or(s.about.Action, req.Action))
	t.Path, t.Frame, t.interim = Path(s.about.Address), s.frame, s.about.Interim
	var found *Found
	var err error
	if s.about.Broken == "" || c.cfg.Heal != "off" {
		found, err = s.locate(ctx, t, req, false)
	}
	if found != nil {
		target.aim(&found.Match)
	}
	if s.about.Broken != "" && err == nil {
		found = s.heal(t, found)
	}
	if found != nil && read != nil {
		err = read(ctx, found)
	}
	if refusal, ok := errors.AsType[*Refusal](err); ok {
		t.Verdicts, found, err = refusal.against(t.Verdicts), nil, nil
		t.hint, t.interim = refusal.hint(), t.interim && refusal.Retry
	}
	return found, c.finish(ctx, t, found, err)
}

// heal applies the heal mode to what stands in for a harness's locator.
func (s *Screen) heal(t *Trace, found *Found) *Found {
	c := s.client
	t.Target.Selector = s.about.Broken
	t.Verdicts = slices.Insert(t.Verdicts, 0, fallback.Verdict{Rung: fallback.Selector, Outcome: fallback.NotFound, Reason: fmt.Sprintf("no element matches %q", s.about.Broken)})
	if found == nil {
		return nil
	}
	q, _ := t.Target.parse() // it parsed when it was found
	key, last := heal.Key{Page: t.Path, Description: q.Key, Selector: s.about.Broken}, &t.Verdicts[len(t.Verdicts)-1]
	if c.heals.IsRejected(key, nil) {
		last.Outcome, last.Reason = fallback.NotFound, "it found something, but "+wasRejected
		return nil
	}
	h := event.Heal{ID: key.ID(nil), Description: t.Target.Description, Old: s.about.Broken}
	if refusal := c.offer(t, h, found); refusal != nil {
		last.Outcome, last.Reason = refusal.Outcome, refusal.Reason
		return nil
	}
	return found
}

// Prove returns where an earlier answer is on this screen, or a *fingerprint.Miss.
func (s *Screen) Prove(proof *fingerprint.Proof) (fallback.Match, error) {
	if s.err != nil {
		return fallback.Match{}, s.err
	}
	hit, err := proof.Find(s.frame, s.pointer())
	return fallback.Match{Point: s.frame.Point(hit.Point), Box: s.frame.Box(hit.Box), Label: hit.Label, Confidence: hit.Confidence, Source: fallback.Cache}, err
}

func (s *Screen) pointer() *image.Point {
	if s.about.Pointer == nil {
		return nil
	}
	return new(s.frame.Pixel(*s.about.Pointer))
}

func (s *Screen) locate(ctx context.Context, t *Trace, req Request, scope bool) (*Found, error) {
	target := req.Target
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
	look := &sight{client: s.client, query: q, frame: s.frame, masks: s.masks, pointer: s.pointer(), acceptDimmed: req.Dimmed,
		key: fingerprint.Key{Description: scopedKey(q.Key, target.Within), Page: t.Path}}
	if target.Within != nil {
		within, err := s.locate(ctx, t, Request{Target: *target.Within, Dimmed: req.Dimmed}, true)
		if within == nil {
			return nil, err
		}
		look.frame, look.scope = confine(s.frame, within.Box), s.frame.Rect(within.Box)
	}
	rungs := s.client.pixelRungs(look, look.text, nil, func(ctx context.Context) (*Found, fallback.Verdict, error) {
		if t.model == nil {
			return nil, noModel(), nil
		} else if s.about.SkipModel {
			return nil, pass("it was not to be asked"), nil
		}
		return look.model(ctx, t.model)
	})
	if target.Picture != nil {
		rungs = target.Picture.rungs(look, s.frame)
	}
	if target.Every {
		rungs = []rung{{fallback.Text, func(ctx context.Context) (*Found, fallback.Verdict, error) {
			return look.every(ctx, target.Picture, s.frame)
		}}}
	}
	found, verdicts, err := climb(ctx, rungs...)
	for _, v := range verdicts {
		t.spend(v)
	}
	if scope {
		verdicts = about("its scope", q, verdicts)
	}
	t.note(verdicts)
	if !scope {
		t.nearest = look.nearest
	}
	if found != nil && target.Within != nil {
		found.scope = s.frame.Box(look.scope)
	}
	if target.Picture == nil && !target.Every {
		look.remember(ctx, found)
	}
	return found, err
}
