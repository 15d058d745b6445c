package engine

import (
	"context"
	"errors"
	"image"

	"github.com/descry/descry/coords"
	"github.com/descry/descry/fallback"
	"github.com/descry/descry/fingerprint"
	"github.com/descry/descry/internal/query"
	"github.com/descry/descry/internal/read/text"
	"github.com/descry/descry/internal/resolve"
	"github.com/descry/descry/internal/scene"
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
	// veto, if set, returns what the DOM says against an answer, or "".
	veto func(ctx context.Context, rung fallback.Source, seen scene.Node) (string, error)
	// acceptDimmed is [Request.Dimmed].
	acceptDimmed bool
	// hide, if set, takes secrets out of a text.
	hide func(string) string

	// legible is set once OCR has read the frame.
	legible bool
	// nearest describes each rival or near miss of the text rung.
	nearest []func(context.Context) string
	// dimmed is set if the answer is behind a dialog. It is not stored, or a click would be served it.
	dimmed bool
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
	found := &Found{Proof: proof, masks: s.masks, Match: fallback.Match{Label: claim.Label, Confidence: claim.Confidence, Source: rung, Candidates: v.Candidates}}
	found.place(s.frame, claim)
	v.Outcome = fallback.Found
	return found, v, nil
}

func (s *sight) cache(ctx context.Context) (*Found, fallback.Verdict, error) {
	hit, err := s.client.cache.Get(ctx, shared(s.key), s.frame, s.pointer)
	if err != nil && shared(s.key) != s.key { // earlier releases filed answers under the page's own path
		if own, miss := s.client.cache.Get(ctx, s.key, s.frame, s.pointer); miss == nil {
			hit, err = own, nil
		}
	}
	if miss := (*fingerprint.Miss)(nil); errors.As(err, &miss) {
		return nil, pass("%v", miss), nil
	} else if err != nil {
		return nil, fallback.Verdict{}, err
	}
	if v, under := s.underFloor(hit.Confidence); under && hit.Source == string(fallback.Model) {
		return nil, v, nil
	}
	stored := scene.Node{Box: s.frame.Box(hit.Box), Label: s.frame.Box(hit.Ink), Point: s.frame.Point(hit.Point)}
	if hidden := maskedOut(s.masks, stored); hidden != "" {
		return nil, pass("an answer is stored, but %s", hidden), nil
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

// underFloor reports whether a model's stored answer is too unsure for this client, and gives the verdict for that.
func (s *sight) underFloor(confidence float64) (fallback.Verdict, bool) {
	floor := s.client.cfg.MinConfidence
	if confidence < floor {
		return pass("the stored answer has confidence %.2f, under %.2f", confidence, floor), true
	}
	return fallback.Verdict{}, false
}

// remember stores a fresh answer. A store that cannot be written costs later
// calls, not this lookup, so that is only logged.
func (s *sight) remember(ctx context.Context, found *Found) {
	c := s.client
	if found == nil || s.dimmed || found.stored() || !c.uses(fallback.Cache) || c.cfg.ReadOnly {
		return
	}
	err := errors.Join(c.cache.Put(ctx, shared(s.key), s.frame, found.claim), s.learn(ctx, found))
	if err != nil && ctx.Err() == nil {
		c.Warn(ctx, "the answer was not cached", "description", s.query.Text, "error", err)
	}
}

// text is the rung that resolves the description on what is read from the frame.
func (s *sight) text(ctx context.Context) (*Found, fallback.Verdict, error) {
	seen, r, err := s.resolve(ctx)
	if unreadable(err) {
		return nil, pass("%v", err), nil
	} else if err != nil {
		return nil, fallback.Verdict{}, err
	}
	s.legible, s.dimmed = true, s.acceptDimmed && r.Status == resolve.Blocked
	if s.dimmed {
		r.Status = resolve.Found
	}
	v := verdictOn(seen, r)
	for _, id := range r.Others {
		n := seen.Nodes[id]
		s.nearest = append(s.nearest, func(ctx context.Context) string { return s.client.reader.Describe(ctx, s.frame, s.query, n) })
	}
	if r.Status != resolve.Found {
		return nil, v, nil
	}
	n := seen.Nodes[r.Match]
	against, err := s.objection(ctx, fallback.Text, n)
	if err != nil || against != "" {
		return nil, pass("read %q, but %s", n.Text, against), err
	}
	return s.take(fallback.Text, fingerprint.Claim{
		Box: s.frame.Rect(n.Box), Point: s.frame.Pixel(n.Point), Ink: s.frame.Rect(n.Label), Anchors: s.rects(r.Anchors), WholeScreen: r.WholeScreen,
		Colour: s.query.Colour, Label: n.Text, Source: string(fallback.Text), Confidence: n.Confidence,
	}, v)
}

func (s *sight) rects(boxes []coords.Box) (rects []image.Rectangle) {
	for _, box := range boxes {
		rects = append(rects, s.frame.Rect(box))
	}
	return rects
}

// read returns the frame's scene for the description.
func (s *sight) read(ctx context.Context) (*scene.Scene, error) {
	seen, err := s.client.reader.Read(ctx, s.frame, s.query)
	if err != nil {
		return nil, err
	}
	seen.Masks = s.masks
	return seen, nil
}

// resolve reads the frame and resolves the description on it. Rivals that the
// DOM rules out, such as a heading with a button's name, are left out.
func (s *sight) resolve(ctx context.Context) (*scene.Scene, resolve.Result, error) {
	const most = 8 // each costs a hit test
	seen, err := s.read(ctx)
	if err != nil {
		return nil, resolve.Result{}, err
	}
	r := resolve.Find(seen, s.query)
	if r.Status == resolve.Absent || len(r.Others) > most {
		return seen, r, nil
	}
	left := len(r.Others)
	for _, id := range r.Others {
		rival := &seen.Nodes[id]
		against, err := s.vetoed(ctx, fallback.Text, *rival)
		if err != nil {
			return nil, r, err
		}
		if against != "" {
			rival.Kinds = nil
			left--
		}
	}
	if left > 0 {
		r = resolve.Find(seen, s.query)
	}
	return seen, r, nil
}

// verdictOn returns the verdict of a rung whose scene gave r, with the rivals and near misses as its candidates.
func verdictOn(seen *scene.Scene, r resolve.Result) fallback.Verdict {
	v := fallback.Verdict{Outcome: outcomeOf(r.Status), Reason: r.Reason}
	for _, id := range r.Others {
		n := seen.Nodes[id]
		v.Candidates = append(v.Candidates, fallback.Candidate{Label: n.Text, Box: n.Label, Confidence: n.Confidence, Rejected: rejection(r.Status)})
	}
	return v
}

// outcomeOf returns the outcome of a rung whose scene gave status.
func outcomeOf(status resolve.Status) fallback.Outcome {
	return [...]fallback.Outcome{
		resolve.Unknown: fallback.Unsure, resolve.Found: fallback.Found, resolve.Absent: fallback.NotFound,
		resolve.Ambiguous: fallback.Ambiguous, resolve.Blocked: fallback.Blocked,
	}[status]
}

// rejection says why the others of a result with this status were not taken.
func rejection(status resolve.Status) string {
	if status == resolve.Ambiguous {
		return "another fits as well"
	}
	return "it does not fit the description"
}

// unreadable reports whether err only means that OCR has nothing to offer.
func unreadable(err error) bool {
	return errors.Is(err, text.ErrUnavailable) || errors.Is(err, text.ErrCrowded)
}

// objection returns why an answer of rung cannot stand, or "".
func (s *sight) objection(ctx context.Context, rung fallback.Source, seen scene.Node) (string, error) {
	if hidden := maskedOut(s.masks, seen); hidden != "" {
		return hidden, nil
	}
	return s.vetoed(ctx, rung, seen)
}

// vetoed is the DOM's part of an objection. Only that rules out a rival, since a masked one is still there.
func (s *sight) vetoed(ctx context.Context, rung fallback.Source, seen scene.Node) (string, error) {
	if s.veto == nil {
		return "", nil
	}
	return s.veto(ctx, rung, seen)
}
