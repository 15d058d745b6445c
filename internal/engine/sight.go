package engine

import (
	"context"
	"errors"
	"image"

	"github.com/descry/descry/coords"
	"github.com/descry/descry/fallback"
	"github.com/descry/descry/fingerprint"
	"github.com/descry/descry/internal/layout"
	"github.com/descry/descry/internal/query"
	"github.com/descry/descry/internal/read/text"
)

// sight is the pixel rungs at work on one frame, live or saved.
type sight struct {
	client *Client
	query  query.Query
	key    fingerprint.Key
	frame  *coords.Frame
	masks  []coords.Box
	// scope is the part of the frame that In leaves, or empty.
	scope image.Rectangle
	// pointer is where the mouse rests, if that is known.
	pointer *image.Point
	// veto, if set, returns what the DOM says against an answer at p, or "".
	veto func(ctx context.Context, rung fallback.Source, p coords.Point) (string, error)

	// legible is set once OCR has read the frame.
	legible bool
}

// take returns claim as the answer of rung.
func (s *sight) take(rung fallback.Source, claim fingerprint.Claim, v fallback.Verdict) (*Found, fallback.Verdict, error) {
	proof, err := fingerprint.Prove(s.frame, claim)
	if err != nil {
		return nil, v, err
	}
	if len(v.Candidates) == 0 {
		v.Candidates = []fallback.Candidate{{Label: claim.Label, Box: s.frame.Box(claim.Box), Confidence: claim.Confidence}}
	}
	found := &Found{Proof: proof, Match: fallback.Match{Label: claim.Label, Confidence: claim.Confidence, Source: rung, Candidates: v.Candidates}}
	found.place(s.frame, claim)
	v.Outcome = fallback.Found
	return found, v, nil
}

func (s *sight) cache(ctx context.Context) (*Found, fallback.Verdict, error) {
	hit, err := s.client.cache.Get(ctx, s.key, s.frame, s.pointer)
	if miss := (*fingerprint.Miss)(nil); errors.As(err, &miss) {
		return nil, pass("%v", miss), nil
	} else if err != nil {
		return nil, fallback.Verdict{}, err
	}
	if floor := s.client.cfg.MinConfidence; hit.Source == string(fallback.Model) && hit.Confidence < floor {
		return nil, pass("the stored answer has confidence %.2f, under %.2f", hit.Confidence, floor), nil
	}
	reason := "the screen proves an earlier answer"
	if hit.Moved {
		reason += ", at a new place"
	}
	found, v, err := s.take(fallback.Cache, hit.Claim, fallback.Verdict{Reason: reason})
	if found != nil {
		found.moved = hit.Moved
	}
	return found, v, err
}

// remember stores a fresh answer. A store that cannot be written costs later
// calls, not this lookup, so that is only logged.
func (s *sight) remember(ctx context.Context, found *Found) {
	c := s.client
	if found == nil || found.Source == fallback.Cache || !c.uses(fallback.Cache) || c.cfg.ReadOnly {
		return
	}
	if err := c.cache.Put(ctx, s.key, s.frame, found.claim); err != nil && ctx.Err() == nil {
		c.Warn(ctx, "the answer was not cached", "description", s.query.Text, "error", err)
	}
}

func (s *sight) text(ctx context.Context) (*Found, fallback.Verdict, error) {
	r, err := s.read(ctx)
	if unreadable(err) {
		return nil, pass("%v", err), nil
	} else if err != nil {
		return nil, fallback.Verdict{}, err
	}
	s.legible = true
	v := fallback.Verdict{Outcome: fallback.Unsure, Reason: r.Reason}
	rejected := "it does not fit the description"
	switch r.Status {
	case layout.Found:
		against, err := s.objection(ctx, fallback.Text, s.frame.Point(r.Point))
		if err != nil || against != "" {
			return nil, pass("read %q, but %s", r.Label, against), err
		}
		return s.take(fallback.Text, fingerprint.Claim{
			Box: r.Box, Point: r.Point, Ink: r.Ink, Anchors: r.Anchors, WholeScreen: r.WholeScreen,
			Label: r.Label, Source: string(fallback.Text), Confidence: r.Confidence,
		}, v)
	case layout.Absent:
		v.Outcome = fallback.NotFound
	case layout.Ambiguous:
		v.Outcome, rejected = fallback.Ambiguous, "another fits as well"
	}
	for _, line := range r.Others {
		v.Candidates = append(v.Candidates, fallback.Candidate{Label: line.Text, Box: s.frame.Box(line.Box), Confidence: line.Confidence, Rejected: rejected})
	}
	return nil, v, nil
}

// read matches the description against the frame's text. Rivals that the DOM
// rules out, such as a heading with a button's name, are left out of it.
func (s *sight) read(ctx context.Context) (layout.Result, error) {
	const most = 8 // each costs a hit test
	r, err := layout.Find(ctx, s.client.reader, s.frame, s.query)
	if err != nil || r.Status == layout.Found || r.Status == layout.Absent || len(r.Others) > most {
		return r, err
	}
	var out []coords.Box
	for _, rival := range r.Others {
		box := s.frame.Box(rival.Box)
		if against, err := s.objection(ctx, fallback.Text, box.Center()); err != nil {
			return r, err
		} else if against != "" {
			out = append(out, box)
		}
	}
	if len(out) == 0 || len(out) == len(r.Others) {
		return r, nil
	}
	return layout.Find(ctx, s.client.reader, mask(s.frame, out), s.query)
}

// unreadable reports whether err only means that OCR has nothing to offer.
func unreadable(err error) bool {
	return errors.Is(err, text.ErrUnavailable) || errors.Is(err, text.ErrCrowded)
}

// objection returns why an answer of rung at p cannot stand, or "".
func (s *sight) objection(ctx context.Context, rung fallback.Source, p coords.Point) (string, error) {
	for _, m := range s.masks {
		if m.Contains(p) {
			return "that place is masked", nil
		}
	}
	if s.veto == nil {
		return "", nil
	}
	return s.veto(ctx, rung, p)
}
