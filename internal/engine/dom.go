package engine

import (
	"context"
	"fmt"
	"slices"

	"github.com/descry/descry/coords"
	"github.com/descry/descry/fallback"
	"github.com/descry/descry/internal/query"
	"github.com/descry/descry/internal/read/dom"
)

// climbDOM runs the selector or the semantic rung.
func (l *lookup) climbDOM(ctx context.Context, name fallback.Source) (*Found, error) {
	return l.climb(ctx, rung{name, func(ctx context.Context) (found *Found, v fallback.Verdict, err error) {
		if l.dom, err = l.search(ctx, name); err != nil {
			return nil, v, err
		}
		if l.req.Boxless && l.dom.Status == dom.Unknown && len(l.dom.Boxless) == 1 {
			l.dom.Status, l.dom.Element, l.dom.Reason = dom.Found, l.dom.Boxless[0], "the canvas exposes it as text"
		}
		found, v = domVerdict(name, l.dom)
		if found != nil {
			found.search = func(ctx context.Context) (dom.Result, error) { return l.search(ctx, name) }
		}
		return found, v, nil
	}})
}

func (l *lookup) search(ctx context.Context, rung fallback.Source) (r dom.Result, err error) {
	page, within := l.page.DOM(), l.within()
	if l.parent != nil && within == nil {
		page.Region = &l.scope.Box
	}
	if rung == fallback.Selector {
		r, err = page.Select(ctx, l.req.Selector, l.req.Need, within)
	} else {
		r, err = page.Find(ctx, l.query, l.req.Need, within)
	}
	if err != nil || l.scope == nil || within != nil {
		return r, err
	}
	return inBox(ctx, r, l.scope.Box, l.req.Need)
}

// inBox narrows r to a scope that only pixels could find.
func inBox(ctx context.Context, r dom.Result, box coords.Box, need dom.Need) (dom.Result, error) {
	var matches []*dom.Element
	switch {
	case r.Status == dom.Ambiguous:
		matches = r.Others
	case r.Element != nil:
		matches = append(matches, r.Element)
	default:
		return r, nil
	}
	matches = slices.DeleteFunc(slices.Clone(matches), func(e *dom.Element) bool { return !e.In(box) })
	switch {
	case len(matches) == 0:
		return dom.Result{Status: dom.Absent, Surfaces: r.Surfaces, Reason: "nothing that matches lies in the scope"}, nil
	case len(matches) == 1 && r.Status == dom.Ambiguous:
		return matches[0].Check(ctx, need)
	}
	return r, nil
}

// domVerdict turns what a DOM rung saw into its verdict.
func domVerdict(rung fallback.Source, r dom.Result) (*Found, fallback.Verdict) {
	v := fallback.Verdict{Outcome: fallback.Unsure, Reason: r.Reason}
	rejected := "it does not fit the description"
	switch r.Status {
	case dom.Found:
		e := r.Element
		v.Outcome, v.Candidates = fallback.Found, []fallback.Candidate{{Label: e.Name, Box: e.Box, Confidence: 1}}
		return &Found{Element: e, Match: fallback.Match{Point: e.Point, Box: e.Box, Label: e.Name, Confidence: 1, Source: rung, Candidates: v.Candidates}}, v
	case dom.Absent:
		if r.Surfaces && rung != fallback.Selector {
			v.Reason += "; it may be drawn on a canvas or in an image"
		} else {
			v.Outcome = fallback.NotFound
		}
	case dom.Ambiguous:
		v.Outcome, rejected = fallback.Ambiguous, "another fits as well"
	case dom.Blocked:
		v.Outcome = fallback.Blocked
		if r.Element != nil {
			v.Candidates = []fallback.Candidate{{Label: r.Element.Name, Box: r.Element.Box, Confidence: 1, Rejected: r.Reason}}
		}
	}
	for _, e := range r.Others {
		v.Candidates = append(v.Candidates, fallback.Candidate{Label: e.Name, Box: e.Box, Rejected: rejected})
	}
	return nil, v
}

// absentFromDOM reports whether the semantic rung judged every word, found
// nothing, and saw no surface that could hold more.
func (l *lookup) absentFromDOM() bool {
	return l.page.client.uses(fallback.Semantic) && l.dom.Status == dom.Absent && !l.dom.Surfaces
}

// unlessDrawnToo lets a match on plain text stand unless a canvas shows the same
// label. A status line that echoes a node's name must not take its click.
func (l *lookup) unlessDrawnToo(ctx context.Context, found *Found) (*Found, error) {
	e, c := found.Element, l.page.client
	if e.Control || e.Drawn() || !l.dom.Surfaces || l.req.Need == dom.NeedVisible || l.query.Main.Label == "" || l.query.Main.Kind == query.Heading || !c.uses(fallback.Text) {
		return found, nil
	}
	now, err := l.page.snapshot(ctx)
	if err != nil {
		return nil, err
	}
	now.masked = mask(now.masked, []coords.Box{e.Box})
	drawn, v, err := l.textRung(l.sight(now))(ctx)
	if err != nil {
		return nil, err
	}
	if drawn == nil && v.Outcome != fallback.Ambiguous {
		return found, nil
	}
	return nil, &Refusal{Outcome: fallback.Ambiguous, Retry: true, Reason: fmt.Sprintf("%s matches, but the label is drawn on a canvas too; name its kind or its scope", e)}
}

// veto returns what the semantic rung's knowledge says against a pixel answer.
func (l *lookup) veto(ctx context.Context, rung fallback.Source, p coords.Point) (string, error) {
	if !l.page.client.uses(fallback.Semantic) {
		return "", nil
	}
	hit, err := l.page.DOM().HitTest(ctx, p)
	if err != nil || hit.Surface || hit.Element == nil {
		return "", err
	}
	e, want := hit.Element, l.query.Main
	nearMiss := slices.ContainsFunc(l.dom.Others, func(o *dom.Element) bool { return o.Name == e.Name })
	misnamed := e.Name != "" && query.Fold(e.Name) != want.Label && len(l.query.Unjudged) == 0 && (want.Quoted || nearMiss)
	// OCR sees less of a DOM element than the semantic rung, which passed it over.
	if rung == fallback.Text || misnamed {
		return fmt.Sprintf("that is the page's %s %q, which does not fit the description", e.Role, e.Name), nil
	}
	return "", nil
}

// Again repeats the search that found the element, and returns its one match or nil.
func (f *Found) Again(ctx context.Context) (*dom.Element, error) {
	if f.search == nil {
		return nil, nil
	}
	r, err := f.search(ctx)
	if r.Status != dom.Found {
		return nil, err
	}
	return r.Element, err
}
