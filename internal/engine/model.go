package engine

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"slices"
	"strings"

	"github.com/descry/descry/coords"
	"github.com/descry/descry/fallback"
	"github.com/descry/descry/fingerprint"
	"github.com/descry/descry/internal/ink"
	"github.com/descry/descry/internal/learned"
	"github.com/descry/descry/internal/model/ground"
	"github.com/descry/descry/internal/query"
	"github.com/descry/descry/internal/resolve"
	"github.com/descry/descry/internal/scene"
	"github.com/descry/descry/vision"
)

// model is the model rung: it asks, then puts the answer through the gate.
func (s *sight) model(ctx context.Context, model vision.Model) (*Found, fallback.Verdict, error) {
	mentions, err := s.mentions(ctx)
	if err != nil {
		return nil, fallback.Verdict{}, err
	}
	things, err := s.things(ctx)
	if err != nil {
		return nil, fallback.Verdict{}, err
	}
	seen := ground.Scene{Things: things, Offer: s.client.uses(fallback.Outline) && listable(s.query), Against: s.contradict, For: s.supports}
	scoped := len(s.query.Main.Scopes) > 0
	answer, err := s.client.flights.share(ctx, s.key, s.frame, func() (ground.Answer, error) {
		return s.client.grounder(model).Locate(ctx, s.frame, ground.Question{
			Description: s.query.Text, Subject: s.query.Key, Keep: mentions, Relative: scoped, WholeScreen: s.query.Comparative, Scene: seen,
		})
	})
	if err != nil {
		return nil, fallback.Verdict{Usage: answer.Usage}, err
	}
	if answer.Unusable != "" {
		return nil, fallback.Verdict{Outcome: fallback.Unsure, Reason: "its reply was unusable: " + answer.Unusable, Usage: answer.Usage}, nil
	}

	candidates := make([]fallback.Candidate, len(answer.Candidates))
	for i, c := range answer.Candidates {
		candidates[i] = fallback.Candidate{Label: c.Label, Box: s.frame.Box(c.Box), Confidence: c.Confidence, Rejected: cmp.Or(c.Rejected, s.implausible(c))}
	}
	gate := fallback.Gate{MinConfidence: s.client.cfg.MinConfidence, Contradict: s.contradict}
	best, v, err := gate.Judge(ctx, s.frame, candidates)
	v.Usage = answer.Usage
	if answer.Reason != "" {
		v.Reason += " (it said: " + answer.Reason + ")"
	}
	if err != nil || best < 0 {
		return nil, v, err
	}
	return s.take(fallback.Model, s.claim(answer.Candidates[best], mentions, things), v)
}

// things returns all that the frame shows, with secrets hidden, or nothing if it is not to be read, or cannot be.
func (s *sight) things(ctx context.Context) ([]scene.Thing, error) {
	if !s.client.uses(fallback.Text) {
		return nil, nil
	}
	things, err := s.client.reader.Things(ctx, s.frame, s.query.Text)
	if unreadable(err) {
		return nil, nil
	}
	if s.hide != nil {
		things = slices.Clone(things) // the reader keeps its own
		for i, t := range things {
			things[i].Label, things[i].Value = s.hide(t.Label), s.hide(t.Value)
		}
	}
	return things, err
}

// listable reports whether the target is of a kind that a list of things may hold.
func listable(q query.Query) bool {
	return !q.Main.Kind.Container() && !q.Main.Kind.In(query.Image, query.Canvas)
}

// mentions returns the places of the labels of the description's scopes.
func (s *sight) mentions(ctx context.Context) (places []image.Rectangle, err error) {
	for _, scope := range s.query.Main.Scopes {
		if scope.Label == "" || !s.client.uses(fallback.Text) {
			continue
		}
		spots, err := s.client.reader.Spots(ctx, s.frame, s.query, scope.Label)
		if unreadable(err) {
			return nil, nil
		} else if err != nil {
			return nil, err
		}
		for _, spot := range spots {
			places = append(places, spot.Box)
		}
	}
	return places, nil
}

// implausible says how an answer speaks against itself, or returns "".
func (s *sight) implausible(c ground.Candidate) string {
	const most = 0.8 // of the screen's area
	size, screen, want := c.Box.Size(), cmp.Or(s.scope, s.frame.Image.Rect).Size(), s.query.Main
	mayBeLarge := want.Kind.Container() || want.Kind == query.Canvas || want.Kind == query.Image
	if !mayBeLarge && ink.Ratio(size.X*size.Y, screen.X*screen.Y) > most {
		return "its box is most of the screen, or of its scope"
	}
	if label := query.Fold(c.Label); label != want.Label && slices.Contains([]string{"not found", "none", "no match", "not visible", "absent"}, label) {
		return "its own label says that there is none"
	}
	// Only these are too far apart to be two names for one shade.
	primaries := func(text string) []string {
		return slices.DeleteFunc(query.Words(text), func(w string) bool { return w != "red" && w != "green" && w != "blue" })
	}
	asked, given := primaries(s.query.Text), primaries(c.Label)
	if len(want.Scopes) == 0 && len(asked) == 1 && len(given) == 1 && asked[0] != given[0] {
		return fmt.Sprintf("it calls it %s, not %s", given[0], asked[0])
	}
	return ""
}

// claim decides what a model's answer depends on. That is for code to say: a
// scope for which nobody reported an anchor ties it to the whole screen, and so do neighbours that it may have gone by.
func (s *sight) claim(c ground.Candidate, mentions []image.Rectangle, things []scene.Thing) fingerprint.Claim {
	claim := fingerprint.Claim{
		Box: c.Box, Point: ink.Aim(s.frame, c.Box), Colour: s.query.Colour,
		Label: c.Label, Source: string(fallback.Model), Confidence: c.Confidence,
	}
	t, seen := scene.ThingAt(things, s.frame.Box(c.Box))
	if seen {
		claim.Point = s.frame.Pixel(pointOn(t, s.frame.Point(claim.Point), c.Picked))
	}
	scopes := len(s.query.Main.Scopes)
	if scopes > 0 {
		// What OCR read is the surer anchor, as it is known to be the named text.
		if claim.Anchors = mentions; len(mentions) != scopes {
			claim.Anchors = c.Anchors
		}
	}
	unnamed := len(claim.Anchors) < scopes || scopes == 0 && seen && learned.HasNeighbours(things, t, s.query)
	claim.WholeScreen = s.query.Ranks() || unnamed
	claim.Nearby = claim.WholeScreen && !ranksAfar(s.query)
	return claim
}

// pointOn returns where to press a thing that a model picked, or aimed at. Along a line of text its aim stands.
func pointOn(t scene.Thing, aimed coords.Point, picked bool) coords.Point {
	switch {
	case picked:
		return t.Point
	case t.Kind == query.Text && aimed.X >= t.Ink.X && aimed.X <= t.Ink.X+t.Ink.W:
		return coords.Point{X: aimed.X, Y: t.Point.Y}
	case t.Whole() && !t.Box.Contains(aimed):
		return t.Point
	}
	return aimed
}

// ranksAfar reports whether q weighs its target against others that may be anywhere.
// To be between two things is a matter of its neighbours alone.
func ranksAfar(q query.Query) bool {
	rest, err := query.Parse(strings.NewReplacer(" between ", " ", "之间", "").Replace(q.Text))
	return q.Ranks() && (err != nil || rest.Ranks())
}

// contradict returns what masks, the DOM or OCR say against a model's box.
func (s *sight) contradict(ctx context.Context, box coords.Box) (string, error) {
	against, err := s.objection(ctx, fallback.Model, scene.Node{Text: s.query.Main.Label, Point: box.Center()})
	if err != nil || against != "" || !s.client.uses(fallback.Text) {
		return against, err
	}
	seen, err := s.client.reader.Read(ctx, s.frame, s.query, box)
	if unreadable(err) {
		return "", nil
	} else if err != nil {
		return "", err
	}
	if against := resolve.Contradicts(seen, s.query, 0); against != "" {
		return against, nil
	}
	things, err := s.things(ctx)
	t, ok := scene.ThingAt(things, box)
	switch {
	case !ok:
		return "", err
	case t.State.Behind && !s.acceptDimmed:
		return "it is behind a dialog", nil
	case resolve.Supports(seen, s.query, box):
		return "", nil
	}
	return resolve.Belies(things, t, s.query), nil
}

// supports reports whether the scene has a doubtful match of its own at a model's box.
func (s *sight) supports(ctx context.Context, box coords.Box) (bool, error) {
	if !s.legible {
		return false, nil
	}
	seen, err := s.client.reader.Read(ctx, s.frame, s.query)
	return err == nil && resolve.Supports(seen, s.query, box), err
}
