package eval

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/descry/descry/coords"
	"github.com/descry/descry/fallback"
	"github.com/descry/descry/internal/engine"
	"github.com/descry/descry/internal/ink"
	"github.com/descry/descry/internal/model/ground"
	"github.com/descry/descry/internal/query"
	"github.com/descry/descry/vision"
)

// Grade is how an answer compares with the truth.
type Grade string

// The grades.
const (
	Hit     Grade = "hit"     // the point is in the true box
	Refused Grade = "refused" // there is no point, which is right if the target is absent
	Wrong   Grade = "wrong"   // the point is elsewhere
	Failed  Grade = "failed"  // the model or a replay failed, so nothing is known
)

// Answer is what the ladder, or the model alone, made of a case.
type Answer struct {
	Grade      Grade                `json:"grade"`
	Outcome    fallback.Outcome     `json:"outcome"`
	Source     fallback.Source      `json:"source,omitempty"`
	Point      *coords.Point        `json:"point,omitempty"`
	Reason     string               `json:"reason,omitempty"`
	Candidates []fallback.Candidate `json:"candidates,omitempty"`
	// Offer is the model's answer if every check but the confidence floor passed it.
	Offer   *Offer        `json:"offer,omitempty"`
	Usage   vision.Usage  `json:"usage,omitzero"`
	Elapsed time.Duration `json:"elapsed_ns"`
}

// Offer is a point that is taken under any floor up to its confidence.
type Offer struct {
	Point      coords.Point `json:"point"`
	Confidence float64      `json:"confidence"`
}

// Right reports whether a is a hit, or the refusal of an absent target.
func (a Answer) Right(c Case) bool { return a.Grade == Hit || a.Grade == Refused && c.Box == nil }

func (a Answer) graded(c Case) Answer {
	switch {
	case a.Outcome == fallback.Failed:
		a.Grade = Failed
	case a.Point == nil:
		a.Grade = Refused
	case c.Box != nil && c.Box.Contains(*a.Point):
		a.Grade = Hit
	default:
		a.Grade = Wrong
	}
	return a
}

// under returns a as it would be with another confidence floor.
func (a Answer) under(floor float64, c Case) Answer {
	if a.Offer != nil {
		if a.Point = nil; a.Offer.Confidence >= floor {
			a.Point = &a.Offer.Point
		}
	}
	return a.graded(c)
}

// recalls reports whether the target is among the first three candidates.
func (a Answer) recalls(c Case) bool {
	return a.Grade == Hit || c.Box != nil && slices.ContainsFunc(a.Candidates[:min(len(a.Candidates), 3)],
		func(candidate fallback.Candidate) bool { return c.Box.Contains(candidate.Box.Center()) })
}

func failure(err error) Answer { return Answer{Outcome: fallback.Failed, Reason: err.Error()} }

// ladder looks the case up as a user's test would.
func (s *scorer) ladder(ctx context.Context, c Case) (Answer, error) {
	start := time.Now()
	found, err := s.screen.Locate(ctx, engine.Target{Description: c.Query})
	elapsed := time.Since(start)
	if err == nil {
		a := Answer{Outcome: fallback.Found, Source: found.Source, Point: &found.Point, Candidates: found.Candidates, Usage: found.Usage, Elapsed: elapsed}
		if found.Source == fallback.Model {
			a.Offer = &Offer{found.Point, found.Confidence}
		}
		return a, nil
	}
	e, ok := errors.AsType[*fallback.Error](err)
	if !ok || e.Outcome == fallback.Failed {
		return failure(err), err
	}
	a := Answer{Outcome: e.Outcome, Candidates: e.Candidates, Usage: e.Usage, Elapsed: elapsed}
	for _, v := range e.Verdicts {
		if v.Outcome != fallback.Pass || a.Reason == "" {
			a.Source, a.Reason = v.Rung, v.Reason
		}
		if v.Rung == fallback.Model {
			a.Offer = s.offer(ctx, v.Candidates)
		}
	}
	return a, nil
}

// offer puts refused candidates through a gate with no floor. Only rejections
// that the gate repeats unaided are lifted first, so that those from OCR and
// from a second look stand.
func (s *scorer) offer(ctx context.Context, candidates []fallback.Candidate) *Offer {
	gate := fallback.Gate{MinConfidence: s.client.Config().MinConfidence}
	candidates = slices.Clone(candidates)
	for i, c := range candidates {
		c.Rejected = ""
		// Judge fails only through Contradict, which is not set.
		if _, v, _ := gate.Judge(ctx, s.frame, []fallback.Candidate{c}); v.Candidates[0].Rejected == candidates[i].Rejected {
			candidates[i] = c
		}
	}
	best, _, _ := fallback.Gate{}.Judge(ctx, s.frame, candidates)
	if best < 0 {
		return nil
	}
	return &Offer{s.frame.Point(ink.Aim(s.frame, s.frame.Rect(candidates[best].Box))), candidates[best].Confidence}
}

// alone takes the middle of the model's first box, with no retry, second look
// or gate. If the ladder asked already it reads that very reply, so the two are
// compared on the same sample and at no further cost.
func (s *scorer) alone(ctx context.Context, c Case) (Answer, error) {
	q, err := query.Parse(c.Query)
	if err != nil {
		return failure(err), err
	}
	cfg := s.client.Config()
	grounder := ground.Grounder{Model: once{s.tap, s.client.Budgeted()}, Name: cfg.ModelName, Dialect: cfg.Dialect, Refine: "off"}
	said, err := grounder.Locate(ctx, s.frame, ground.Question{Description: q.Text, Subject: q.Key, Relative: len(q.Main.Scopes) > 0})
	if err != nil {
		return failure(err), err
	}
	a := Answer{Outcome: fallback.NotFound, Source: fallback.Model, Reason: said.Reason, Usage: s.tap.first.Usage, Elapsed: s.tap.elapsed}
	a.Usage.Calls = 1
	for _, candidate := range said.Candidates {
		a.Candidates = append(a.Candidates, fallback.Candidate{Label: candidate.Label, Box: s.frame.Box(candidate.Box), Confidence: candidate.Confidence})
	}
	switch {
	case said.Unusable != "":
		a.Outcome, a.Reason = fallback.Unsure, "its reply was unusable: "+said.Unusable
	case len(a.Candidates) > 0:
		a.Outcome, a.Point = fallback.Found, new(a.Candidates[0].Box.Center())
	}
	return a, nil
}

// tap is a model that remembers the first reply to a case.
type tap struct {
	model   vision.Model
	first   *vision.Reply
	elapsed time.Duration
}

func (t *tap) Complete(ctx context.Context, req vision.Request) (vision.Reply, error) {
	start := time.Now()
	reply, err := t.model.Complete(ctx, req)
	if err == nil && t.first == nil {
		t.first, t.elapsed = &reply, time.Since(start)
	}
	return reply, err
}

// once is a model that is asked a single time, and repeats itself after that.
type once struct {
	tap   *tap
	model vision.Model // leads to tap
}

func (o once) Complete(ctx context.Context, req vision.Request) (vision.Reply, error) {
	if o.tap.first != nil {
		return *o.tap.first, nil
	}
	return o.model.Complete(ctx, req)
}
