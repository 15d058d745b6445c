package engine

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/descry/descry/coords"
	"github.com/descry/descry/fallback"
	"github.com/descry/descry/internal/ink"
	"github.com/descry/descry/internal/read/dom"
	"github.com/descry/descry/internal/read/layer"
	"github.com/descry/descry/internal/resolve"
	"github.com/descry/descry/internal/scene"
)

// This file lists every match of a target. No model is asked, and nothing is
// cached: neither can say that a list is complete.

// every is one attempt at a live page's list: its elements, and what is drawn on its canvases.
func (l *lookup) every(ctx context.Context) (*Found, error) {
	c := l.page.client
	var elements *Found
	if l.req.Selector != "" || l.req.Picture == nil && c.uses(fallback.Semantic) {
		var err error
		if elements, err = l.everyElement(ctx); err != nil {
			return nil, err
		}
		if l.req.Selector != "" || !l.dom.Surfaces {
			return elements, nil
		}
	}
	if !c.uses(fallback.Text) {
		return elements.unlessEmpty(), nil
	}
	first, err := l.page.snapshot(ctx)
	if err != nil {
		return nil, err
	}
	still, err := l.page.settle(ctx, first)
	if err != nil {
		return nil, err
	}
	l.trace.Frame = still.masked
	if !l.read {
		l.read = true
		defer l.trace.excuse(time.Now())
	}
	s := l.sight(still)
	known := elements.unlessEmpty()
	// The pixels have the last word, with the elements counted in.
	l.verdicts = nil
	return l.climb(ctx, rung{fallback.Text, func(ctx context.Context) (*Found, fallback.Verdict, error) {
		if known == nil {
			return s.every(ctx, l.req.Picture, still.masked)
		}
		return l.everyBeside(ctx, s, known)
	}})
}

func (f *Found) unlessEmpty() *Found {
	if f == nil || len(f.All) == 0 {
		return nil
	}
	return f
}

// everyElement returns the DOM's list, or nil if that may not be complete.
func (l *lookup) everyElement(ctx context.Context) (*Found, error) {
	name := fallback.Semantic
	if l.req.Selector != "" {
		name = fallback.Selector
	}
	return l.climb(ctx, rung{name, func(ctx context.Context) (_ *Found, v fallback.Verdict, err error) {
		if l.dom, err = l.search(ctx, name); err != nil {
			return nil, v, err
		}
		v = fallback.Verdict{Outcome: fallback.Unsure, Reason: l.dom.Reason}
		switch {
		case l.dom.Status != resolve.Found:
			return nil, v, nil
		case len(l.dom.All) == 0 && l.dom.Doubt != "":
			v.Reason = "nothing has that name, but " + l.dom.Doubt + " is there and may be what is meant"
			return nil, v, nil
		case len(l.dom.All) == 0 && l.dom.Surfaces && name == fallback.Semantic:
			v.Reason += "; it may be drawn on a canvas or in an image"
			return nil, v, nil
		}
		all := make([]fallback.Match, len(l.dom.All))
		for i, e := range l.dom.All {
			all[i] = elementMatch(name, e)
		}
		return listed(name, all, v.Reason)
	}})
}

func elementMatch(rung fallback.Source, e *dom.Element) fallback.Match {
	return fallback.Match{Point: e.Box.Center(), Box: e.Box, Label: e.Name, Confidence: 1, Source: rung}
}

// listed returns a complete list as the answer of a rung.
func listed(rung fallback.Source, all []fallback.Match, reason string) (*Found, fallback.Verdict, error) {
	const mostShown = 20 // in a report
	v := fallback.Verdict{Outcome: fallback.Found, Reason: reason}
	for _, m := range all[:min(len(all), mostShown)] {
		v.Candidates = append(v.Candidates, fallback.Candidate{Label: m.Label, Box: m.Box, Confidence: m.Confidence})
	}
	return &Found{All: all, Match: fallback.Match{Source: rung, Confidence: 1, Candidates: v.Candidates}}, v, nil
}

// everyBeside adds to a list of elements what is drawn on a canvas. Doubts about the rest of the screen do not count, since the DOM knows that.
func (l *lookup) everyBeside(ctx context.Context, s *sight, elements *Found) (*Found, fallback.Verdict, error) {
	seen, r, err := s.list(ctx, func(n scene.Node) (bool, error) {
		counted := slices.ContainsFunc(elements.All, func(m fallback.Match) bool { return m.Box.Contains(n.Point) })
		hit, err := l.page.DOM().HitTest(ctx, n.Point)
		return counted || !hit.Canvas || !hit.Surface, err
	})
	switch {
	case err != nil && !unreadable(err):
		return nil, fallback.Verdict{}, err
	case err != nil, len(r.All) == 0 && len(r.Others) == 0:
		return listed(elements.Source, elements.All, l.dom.Reason)
	case r.Status != resolve.Found:
		return nil, fallback.Verdict{Outcome: fallback.Unsure, Reason: fmt.Sprintf("the DOM has %d, and on a canvas %s", len(elements.All), r.Reason)}, nil
	}
	all := append(drawnMatches(seen, r.All), elements.All...)
	slices.SortStableFunc(all, func(a, b fallback.Match) int {
		if level := a.Point.Y > b.Box.Y && a.Point.Y < b.Box.Y+b.Box.H; level {
			return cmp.Compare(a.Point.X, b.Point.X)
		}
		return cmp.Compare(a.Point.Y, b.Point.Y)
	})
	return listed(fallback.Text, all, fmt.Sprintf("found %d, with those on a canvas", len(all)))
}

// every lists what is drawn on the frame: by a picture, if that is not nil. Whole is the frame before a scope confined it.
func (s *sight) every(ctx context.Context, p *Picture, whole *coords.Frame) (*Found, fallback.Verdict, error) {
	var seen *scene.Scene
	var r resolve.Result
	var err error
	if p != nil {
		seen, r, err = s.listLike(ctx, p, whole)
	} else {
		seen, r, err = s.list(ctx, func(n scene.Node) (bool, error) {
			against, err := s.vetoed(ctx, fallback.Text, n)
			return against != "", err
		})
	}
	switch {
	case unreadable(err):
		return nil, fallback.Verdict{Outcome: fallback.Unsure, Reason: err.Error()}, nil
	case err != nil:
		return nil, fallback.Verdict{}, err
	case r.Status != resolve.Found:
		return nil, fallback.Verdict{Outcome: fallback.Unsure, Reason: r.Reason}, nil
	}
	for _, id := range r.All {
		if hidden := maskedOut(s.masks, seen.Nodes[id]); hidden != "" {
			return nil, fallback.Verdict{Outcome: fallback.Unsure, Reason: fmt.Sprintf("read %q, but %s", seen.Nodes[id].Text, hidden)}, nil
		}
	}
	found, v, err := listed(fallback.Text, drawnMatches(seen, r.All), r.Reason)
	found.Frame = s.frame
	return found, v, err
}

// list resolves the query on the frame, without the matches that drop rules out. Its others are only those that match.
func (s *sight) list(ctx context.Context, drop func(scene.Node) (bool, error)) (*scene.Scene, resolve.Result, error) {
	seen, err := s.read(ctx)
	if err != nil {
		return nil, resolve.Result{}, err
	}
	// Each round may bring up the matches of another reading.
	for {
		r, dropped := resolve.All(seen, s.query), false
		for _, id := range slices.Concat(r.All, r.Others) {
			out, err := drop(seen.Nodes[id])
			if err != nil {
				return nil, r, err
			}
			if out && seen.Nodes[id].Kinds != nil {
				seen.Nodes[id].Kinds, dropped = nil, true
			}
		}
		if !dropped {
			return seen, r, nil
		}
	}
}

func (s *sight) listLike(ctx context.Context, p *Picture, whole *coords.Frame) (*scene.Scene, resolve.Result, error) {
	matches, err := p.find(ctx, s.frame)
	if err != nil {
		return nil, resolve.Result{}, err
	}
	layers := layer.Read(whole, ink.Lines(whole))
	seen := s.sceneLike(matches, layers)
	if none := s.nothingLike(layers); len(seen.Nodes) == 0 && none.Outcome == fallback.Unsure {
		return seen, resolve.Result{Reason: none.Reason}, nil
	}
	return seen, resolve.All(seen, s.query), nil
}

func drawnMatches(seen *scene.Scene, ids []scene.ID) []fallback.Match {
	all := make([]fallback.Match, len(ids))
	for i, id := range ids {
		n := seen.Nodes[id]
		all[i] = fallback.Match{Point: n.Point, Box: n.Box, Label: n.Text, Confidence: n.Confidence, Source: fallback.Text}
	}
	return all
}
