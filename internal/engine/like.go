package engine

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"image"
	"slices"
	"strings"

	"github.com/descry/descry/coords"
	"github.com/descry/descry/fallback"
	"github.com/descry/descry/fingerprint"
	"github.com/descry/descry/internal/ink"
	"github.com/descry/descry/internal/pixel"
	"github.com/descry/descry/internal/query"
	"github.com/descry/descry/internal/read/layer"
	"github.com/descry/descry/internal/read/like"
	"github.com/descry/descry/internal/resolve"
	"github.com/descry/descry/internal/scene"
)

// placeWords say where a thing is, though the parser makes no scope of them.
const placeWords = "between behind beyond by over opposite after before nearest closest farthest furthest " +
	"left right top bottom upper lower middle center centre corner 之间 中间 后面 前面 最近 最远"

// Picture is what a target looks like. Nothing changes one once it is made.
type Picture struct {
	thing *like.Picture
	// key keeps what is stored for the targets inside one picture from another's.
	key string
}

// NewPicture copies img, or says why nothing can be found by it.
func NewPicture(img image.Image) (*Picture, error) {
	thing, err := like.New(img)
	if err != nil {
		return nil, err
	}
	return &Picture{thing, fmt.Sprintf("%d %x", thing.Rect.Dx(), sha256.Sum256(thing.Pix))}, nil
}

// pictured returns what q asks of the matches of t's picture: an order or a side.
// Any other place is refused, since even a lone match may be somewhere else.
func (t Target) pictured(q query.Query) (query.Query, error) {
	if t.Selector != "" {
		return q, fmt.Errorf("%w: Like and Selector each say what the target is; use one of them", ErrInput)
	}
	r := sided(q.Main)
	if placed(r) {
		return q, fmt.Errorf("%w: with Like, a description can give only a name and an order or a side; say where to look with In, or put the name in quotes", ErrInput)
	}
	r = query.Reading{Label: query.Fold(q.Text), Order: r.Order, From: r.From, Side: r.Side}
	return query.Query{Text: q.Text, Key: q.Key + " like " + t.Picture.key, Main: r, Readings: []query.Reading{r}}, nil
}

// sided finds the side in "the left tower" and "the tower on the left". The parser
// leaves it in the label, where it could be part of a text such as "left margin".
func sided(r query.Reading) query.Reading {
	if r.Order != 0 || r.Side != (query.Side{}) {
		return r
	}
	if len(r.Scopes) == 1 && r.Scopes[0].Relation == query.In && r.Scopes[0].Kind == "" {
		if side, ok := sideNamed(r.Scopes[0].Label); ok {
			r.Side, r.Scopes = side, nil
			return r
		}
	}
	first, name, _ := strings.Cut(r.Label, " ")
	if side, ok := sideNamed(first); ok && name != "" && !r.Quoted {
		r.Side, r.Label = side, name
	}
	return r
}

// sideNamed returns the side that a word such as "left" names.
func sideNamed(word string) (query.Side, bool) {
	q, err := query.Parse("the " + word + " image")
	return q.Main.Side, err == nil && q.Main.Label == "" && q.Main.Side != query.Side{}
}

// placed reports whether r says where its target is, other than by an order or a side.
func placed(r query.Reading) bool {
	inLabel := func(word string) bool { return query.Within(word, r.Label) }
	return len(r.Scopes) > 0 || !r.Quoted && slices.ContainsFunc(strings.Fields(placeWords), inLabel)
}

// byPicture is one attempt at a target that has a picture.
func (l *lookup) byPicture(ctx context.Context) (*Found, error) {
	first, err := l.page.snapshot(ctx)
	if err != nil {
		return nil, err
	}
	if l.held != nil {
		found, err := l.glance(ctx, first)
		if err != nil || l.settled() {
			return found, err
		}
	}
	if l.seen != nil && !l.trace.last && len(pixel.Diff(l.seen.Image, first.masked.Image)) == 0 {
		l.verdicts = slices.Clone(l.said)
		return nil, nil
	}
	still, err := l.page.settle(ctx, first)
	if err != nil {
		return nil, err
	}
	l.trace.Frame, l.trace.still = still.masked, still
	found, err := l.climb(ctx, l.req.Picture.rungs(l.sight(still), still.masked)...)
	if found == nil {
		l.seen, l.said = still.masked, slices.Clone(l.verdicts)
		return nil, err
	}
	l.seen, l.held, l.heldVerdict = nil, new(*found), l.verdicts[0]
	if err := l.recheck(ctx, found); err != nil {
		return nil, err
	}
	return l.admit(ctx, found)
}

// rungs returns the whole ladder for p: the rung that reads a screenshot, with
// no cache before it and no model after. Whole is s's frame before a scope confined it.
func (p *Picture) rungs(s *sight, whole *coords.Frame) []rung {
	if !s.client.uses(fallback.Text) {
		return nil
	}
	return []rung{{fallback.Text, func(ctx context.Context) (*Found, fallback.Verdict, error) {
		matches, err := p.find(ctx, s.frame)
		if err != nil {
			return nil, fallback.Verdict{}, err
		}
		return s.chooseLike(matches, layer.Read(whole, ink.Lines(whole)))
	}}}
}

func (p *Picture) find(ctx context.Context, f *coords.Frame) ([]like.Match, error) {
	matches, err := p.thing.Find(ctx, f)
	if err != nil && ctx.Err() == nil {
		err = fmt.Errorf("%w: %w", ErrInput, err)
	}
	return matches, cmp.Or(ctx.Err(), err)
}

// chooseLike settles on one of the places that look like a picture, or says why not.
func (s *sight) chooseLike(matches []like.Match, layers layer.Layers) (*Found, fallback.Verdict, error) {
	seen := s.sceneLike(matches, layers)
	if len(seen.Nodes) == 0 {
		return nil, s.nothingLike(layers), nil
	}
	r := resolve.Find(seen, s.query)
	if s.acceptDimmed && r.Status == resolve.Blocked {
		r.Status = resolve.Found
	}
	v := verdictOn(seen, r)
	if r.Status == resolve.Unknown {
		v.Reason = "something resembles the picture, but not closely enough to be sure"
	}
	if r.Status != resolve.Found {
		return nil, v, nil
	}
	n := seen.Nodes[r.Match]
	box := s.frame.Rect(n.Box)
	const rim = 2 // pixels along a scope's edge, which confine has drawn and the page has not
	return s.take(fallback.Text, fingerprint.Claim{
		Box: box, Ink: box.Intersect(s.scope.Inset(rim)), Point: s.frame.Pixel(n.Point), WholeScreen: r.WholeScreen, Colour: true,
		Source: string(fallback.Text), Confidence: n.Confidence,
	}, v)
}

// sceneLike returns a scene of the matches that no mask covers.
func (s *sight) sceneLike(matches []like.Match, layers layer.Layers) *scene.Scene {
	seen := &scene.Scene{Viewport: s.frame.Viewport, Masks: s.masks}
	for _, m := range matches {
		box, point := s.frame.Box(m.Box), s.frame.Point(m.Point)
		if slices.ContainsFunc(s.masks, func(mask coords.Box) bool { return mask.Contains(point) }) {
			continue
		}
		seen.Add(scene.Node{
			Box: box, Label: box, Point: point, Text: s.query.Text, Confidence: m.Score,
			Names: []scene.Name{{Label: s.query.Main.Label, Doubtful: !m.Sure}},
			Kinds: map[query.Kind]scene.Fit{"": scene.Sure},
			State: scene.State{Behind: layers.Behind(m.Box)},
		})
	}
	return seen
}

// nothingLike is the verdict on a frame with no match. A backdrop changes the
// colours of what is under it, so that is no proof of absence there.
func (s *sight) nothingLike(layers layer.Layers) fallback.Verdict {
	veiled := layers.Backdrop
	if !s.scope.Empty() {
		veiled = veiled.Intersect(s.scope)
	}
	if !veiled.Empty() && (s.scope.Empty() || layers.Behind(veiled)) {
		return fallback.Verdict{Outcome: fallback.Unsure, Reason: "nothing looks like the picture, but it may be behind the dialog's backdrop"}
	}
	return fallback.Verdict{Outcome: fallback.NotFound, Reason: "nothing looks like the picture"}
}

// pictureHint says what to try after the refusal of a target that has a picture.
func pictureHint(outcome fallback.Outcome) string {
	switch outcome {
	case fallback.Ambiguous:
		return `say which one, with In, "the second …" or "the left …"`
	case fallback.Unsure:
		return "close what covers it, narrow the search with In, or use a picture of it as it is shown now"
	}
	return "check that all of it is on the screen, at the size and in the colours of the picture"
}
