// Package layout matches a description against the text on a screenshot. It
// finds a target only if labels and their places account for every word, and
// keeps "not there" apart from "cannot tell". All geometry is in image pixels.
package layout

import (
	"context"
	"image"
	"slices"

	"github.com/descry/descry/coords"
	"github.com/descry/descry/internal/ink"
	"github.com/descry/descry/internal/pixel"
	"github.com/descry/descry/internal/query"
	"github.com/descry/descry/internal/read/text"
)

// Status is the outcome of Find.
type Status int

// The outcomes.
const (
	// Unknown means that text alone cannot tell: some word takes sight, the
	// thing is not on its label, or a doubtful reading may be it.
	Unknown Status = iota
	// Found means that exactly one place fits.
	Found
	// Absent means that the screen is legible and lacks the label or its scope.
	Absent
	// Ambiguous means that several places fit and nothing in the description
	// could tell them apart.
	Ambiguous
)

func (s Status) String() string { return [...]string{"unknown", "found", "absent", "ambiguous"}[s] }

// Result is what Find made of a screen. Only Status, Reason and Others are set
// unless the target was found.
type Result struct {
	Status Status
	// Reason is one sentence for a person.
	Reason string
	// Label is the target's text as it was read.
	Label string
	// Box is the shape around the label, or else the label. For a container or
	// a field it is the whole area.
	Box image.Rectangle
	// Ink holds the pixels that identify the target.
	Ink   image.Rectangle
	Point image.Point
	// Confidence is from text.Clear to 1: readings that agree count as clear.
	Confidence float64
	// Anchors are the labels that the scopes relied on.
	Anchors []image.Rectangle
	// WholeScreen is set if the answer also depends on order, or on things that
	// are not in Anchors.
	WholeScreen bool
	// Others are the rival matches, or else the near misses.
	Others []text.Line
}

// Find looks for the target of q in f. An error means that f could not be read.
func Find(ctx context.Context, r *text.Reader, f *coords.Frame, q query.Query) (Result, error) {
	s, err := survey(ctx, r, f, q)
	if err != nil {
		return Result{}, err
	}
	return s.find(ctx, q)
}

// Mentions returns the places of the labels of q's scopes.
func Mentions(ctx context.Context, r *text.Reader, f *coords.Frame, q query.Query) ([]image.Rectangle, error) {
	if !slices.ContainsFunc(q.Main.Scopes, func(scope query.Scope) bool { return scope.Label != "" }) {
		return nil, nil
	}
	s, err := survey(ctx, r, f, q)
	if err != nil {
		return nil, err
	}
	var boxes []image.Rectangle
	for _, scope := range q.Main.Scopes {
		for _, p := range s.anchors(scope) {
			boxes = append(boxes, p.Box)
		}
	}
	return boxes, nil
}

func (s *screen) find(ctx context.Context, q query.Query) (Result, error) {
	for _, r := range q.Readings {
		if err := ctx.Err(); err != nil {
			return Result{}, err
		}
		spots, scopes := s.candidates(r), r.Scopes
		if len(spots) == 0 && r.Quoted && (r.Kind == "" || r.Kind == query.Text) {
			var err error
			if spots, err = s.inProse(ctx, r.Label); err != nil {
				return Result{}, err
			}
		}
		if r.Label == "" && r.Kind == query.Row && len(scopes) == 1 && scopes[0].Relation == query.Of {
			scopes = nil // the scope's label is the row's own
		}
		result, decided := s.decide(q, r, spots, scopes)
		if !decided && (r.Kind == "" || r.Kind == query.Cell || r.Kind == query.Text) && len(r.Scopes) > 0 {
			spots, scopes = s.cells(r)
			result, decided = s.decide(q, r, spots, scopes)
		}
		if decided {
			return result, nil
		}
	}
	return s.explain(q), nil
}

// candidates returns the things on the screen that have r's label and kind.
func (s *screen) candidates(r query.Reading) []spot {
	switch {
	case r.Label == "" && r.Kind == query.Row && len(r.Scopes) == 1 && r.Scopes[0].Relation == query.Of:
		return s.containers(query.Reading{Label: r.Scopes[0].Label, Kind: query.Row})
	case r.Label == "" && (r.Kind == query.Text || r.Kind == query.Cell) && len(r.Scopes) == 1 && r.Scopes[0].Label != "":
		if rel := r.Scopes[0].Relation; rel == query.In || rel == query.Of {
			return nil
		}
		var spots []spot // "the text under Balance"
		for _, l := range s.text {
			spots = append(spots, spot{Line: l.Line})
		}
		return spots
	case boxed(r.Kind):
		return s.fields(s.labels[r.Label].spots)
	case r.Kind.Container():
		return s.containers(r)
	}
	return s.labels[r.Label].spots
}

// decide applies scopes and order to the candidates of a reading. It reports
// false if nothing is left, so that the next reading may be tried.
func (s *screen) decide(q query.Query, r query.Reading, spots []spot, scopes []query.Scope) (Result, bool) {
	all := len(spots)
	whole, vague, exact := r.Order != 0, false, true
	for _, scope := range scopes {
		if scope.Label != "" {
			before := spots
			spots = s.narrow(spots, scope)
			// Which is nearest depends on the whole screen, unless it is the only one on the anchor's line.
			byDistance := scope.Relation != query.In && scope.Relation != query.Of && all > 1 && (scope.Relation != query.Near || !aloneOnLine(spots, before))
			exact = exact && scope.Kind == query.Row
			whole = whole || scope.Order != 0 || scope.Side != "" || byDistance
		}
	}
	for _, scope := range scopes {
		switch {
		case scope.Label != "" || len(spots) == 0:
		case scope.Relation != query.In && scope.Relation != query.Of:
			return s.unknown(spots, "text alone cannot tell what is %s the %s", scope.Relation, scope.Kind), true
		case scope.Order != 0:
			picked, ok := s.nthRow(spots, scope.Order)
			if !ok || scope.Kind != query.Row {
				return s.unknown(spots, "text alone cannot count each %s", scope.Kind), true
			}
			spots, whole = picked, true
		default:
			whole = whole || scope.Side != ""
			spots, vague = s.onSide(spots, scope), true
			if scope.Kind == query.Dialog {
				spots = slices.DeleteFunc(spots, s.behindModal)
			} else if contextMenu(q, scope) {
				spots = keep(spots, s.floats)
			}
			if len(spots) == 1 && !s.couldBeIn(spots[0].Box, scope.Kind) {
				return s.unknown(spots, "%q at %s does not seem to be in a %s", spots[0].Text, s.where(spots[0].Box), scope.Kind), true
			}
		}
	}
	if len(spots) == 0 {
		return Result{}, false
	}
	name := spelled(r.Label, q.Text)
	doubt := slices.IndexFunc(spots, func(p spot) bool { return p.doubtful })
	switch {
	case !r.Kind.OnLabel() && !r.Kind.Container() && (!boxed(r.Kind) || doubt >= 0):
		return s.unknown(spots, "%q is on the screen, but text alone does not show where its %s is", name, r.Kind), true
	case doubt >= 0:
		return s.unknown(spots, "%q at %s may or may not be what is meant", spots[doubt].Text, s.where(spots[doubt].Box)), true
	case len(spots) > 1 && (vague || r.Kind != "" && !s.uniform(spots) || !exact && r.Order == 0):
		return s.unknown(spots, "%q is in %d places, and text alone cannot tell which is meant", spots[0].Text, len(spots)), true
	case r.Order != 0:
		if spots = nth(spots, r.Order); len(spots) == 0 {
			return Result{}, false
		}
	case len(spots) > 1 && slices.ContainsFunc(spots, s.behindModal):
		return s.unknown(spots, `%q is in %d places, and a dialog seems to be open; say "in the dialog" if it is there`, spots[0].Text, len(spots)), true
	case len(spots) > 1:
		result := s.unknown(spots, "%q is in %d places; name a row or panel, or say which in order", spots[0].Text, len(spots))
		result.Status = Ambiguous
		return result, true
	}
	if s.behindModal(spots[0]) {
		return s.unknown(spots, "%q at %s seems to be dimmed behind a dialog", spots[0].Text, s.where(spots[0].Box)), true
	}
	return s.found(spots[0], r.Kind, whole), true
}

// aloneOnLine reports whether chosen is one spot, and the only one of all that is level with its last anchor.
func aloneOnLine(chosen, all []spot) bool {
	if len(chosen) != 1 {
		return false
	}
	anchor := chosen[0].anchors[len(chosen[0].anchors)-1]
	level := keep(all, func(p spot) bool { return ink.Level(p.Box, anchor) })
	return len(level) == 1 && level[0].Box == chosen[0].Box
}

// uniform reports whether the spots look like things of one kind.
func (s *screen) uniform(spots []spot) bool {
	_, shaped := ink.Outline(s.frame, spots[0].Box)
	return !slices.ContainsFunc(spots[1:], func(p spot) bool {
		_, ok := ink.Outline(s.frame, p.Box)
		return ok != shaped || abs(p.Box.Dx()-spots[0].Box.Dx()) > 2+p.Box.Dx()/20
	})
}

func (s *screen) found(p spot, kind query.Kind, whole bool) Result {
	result := Result{
		Status: Found, Reason: "read " + quote(p.Text) + " at " + s.where(p.Box), Label: p.Text,
		Box: p.area, Ink: p.Box, Point: pixel.Center(p.Box),
		Confidence: max(p.Confidence, text.Clear), Anchors: p.anchors,
		// The extent of a container or an input is not proved by its label.
		WholeScreen: whole || kind.Container() || boxed(kind),
	}
	switch shape, ok := ink.Shape(s.frame, p.Box); {
	case boxed(kind):
		result.Point = pixel.Center(p.area)
	case !p.area.Empty():
	case ok:
		result.Box = shape
	default:
		result.Box = p.Box
	}
	return result
}
