package dom

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/descry/descry/coords"
	"github.com/descry/descry/internal/browser"
	"github.com/descry/descry/internal/query"
)

// ErrSelector means that a selector is neither valid CSS nor XPath.
var ErrSelector = errors.New("invalid selector")

// reading and scope are query's, in the form that the scripts take.
type reading struct {
	Label  string     `json:"label"`
	Kind   query.Kind `json:"kind"`
	Order  int        `json:"order"`
	Scopes []scope    `json:"scopes"`
}

type scope struct {
	Relation query.Relation `json:"relation"`
	Label    string         `json:"label"`
	Kind     query.Kind     `json:"kind"`
	Order    int            `json:"order"`
	Side     string         `json:"side"`
}

// readingIn returns reading i of q for v's frame, without the scopes that hold
// for that frame as a whole.
func readingIn(v *view, r query.Reading, i int) reading {
	out := reading{r.Label, r.Kind, r.Order, []scope{}}
	for j, s := range r.Scopes {
		held := false
		for outer := v; outer != nil && i >= 0; outer = outer.parent {
			held = held || i < len(outer.Satisfied) && outer.Satisfied[i][j]
		}
		if !held {
			out.Scopes = append(out.Scopes, scope(s))
		}
	}
	return out
}

func readingsIn(v *view, q query.Query) []reading {
	out := make([]reading, len(q.Readings))
	for i, r := range q.Readings {
		out[i] = readingIn(v, r, i)
	}
	return out
}

// paraphrased returns the labels of q's main reading that may be a person's own
// words: those typed with neither quotes, capitals nor digits.
func paraphrased(q query.Query) []string {
	labels := []string{q.Main.Label}
	for _, s := range q.Main.Scopes {
		labels = append(labels, s.Label)
	}
	return slices.DeleteFunc(labels, func(label string) bool {
		return !strings.Contains(q.Text, label) || strings.ContainsAny(label, "0123456789") || strings.ContainsAny(q.Text, `"“「`)
	})
}

// findings is what one frame or all of them found.
type findings struct {
	// Answers has one entry for each reading, up to the first with a match.
	Answers          []answer
	Near             []*Element
	LostScope        *scope
	Invalid, Doubt   string
	Surfaces, Opaque bool
}

type answer struct {
	// Count is of the best matches; Matches may hold only some.
	Count                    int
	Matches, Boxless, Hidden []*Element
}

// Find looks for the target of q, inside within if that is not nil.
func (p Page) Find(ctx context.Context, q query.Query, need Need, within *Element) (Result, error) {
	all, err := p.views(ctx, func(parent *view) object {
		return object{"readings": readingsIn(nil, q), "within": within.idIn(parent)}
	})
	if err != nil {
		return Result{}, err
	}
	f, err := survey(ctx, all, within, func(v *view) (f findings, err error) {
		args := object{"readings": readingsIn(v, q), "main": readingIn(v, q.Main, -1), "paraphrased": paraphrased(q), "need": need, "within": within.idIn(v)}
		if err = v.call(ctx, 0, "search", &f, args); err != nil || !f.Opaque {
			return f, err
		}
		if learned, err := v.probe(ctx); err != nil || !learned {
			return f, err
		}
		f = findings{}
		return f, v.call(ctx, 0, "search", &f, args)
	})
	if err != nil {
		return Result{}, err
	}
	r, err := f.judge(ctx, all[0], q, need)
	r.Surfaces = f.Surfaces
	return r, err
}

// Select looks for what a CSS selector or an XPath matches.
func (p Page) Select(ctx context.Context, selector string, need Need, within *Element) (Result, error) {
	all, err := p.views(ctx, func(parent *view) object { return object{"within": within.idIn(parent)} })
	if err != nil {
		return Result{}, err
	}
	f, err := survey(ctx, all, within, func(v *view) (f findings, err error) {
		return f, v.call(ctx, 0, "select", &f, object{"selector": strings.TrimSpace(selector), "need": need, "within": within.idIn(v)})
	})
	if err != nil {
		return Result{}, err
	}
	if f.Invalid != "" {
		return Result{}, fmt.Errorf("%w: %s", ErrSelector, f.Invalid)
	}
	r := Result{Status: Absent, Reason: fmt.Sprintf("no element matches %q", selector)}
	for _, a := range f.Answers {
		if unseen := slices.Concat(a.Boxless, a.Hidden); a.Count > 0 {
			r, err = a.choose(ctx, all[0], 0, need)
		} else if len(unseen) > 0 {
			r = Result{Status: Blocked, Element: unseen[0], Reason: fmt.Sprintf("%q matches %s, which is hidden", selector, unseen[0])}
		}
	}
	r.Surfaces = f.Surfaces
	return r, err
}

// idIn returns e's handle if it is in v's frame, and otherwise "".
func (e *Element) idIn(v *view) string {
	if e == nil || e.view.frame.ID != v.frame.ID {
		return ""
	}
	return e.ID
}

// survey asks each frame that lies within an element, and joins the findings.
func survey(ctx context.Context, all []*view, within *Element, ask func(*view) (findings, error)) (sum findings, err error) {
	for _, v := range all {
		inside := within == nil || within.idIn(v) != ""
		for outer := v; outer != nil; outer = outer.parent {
			inside = inside || outer.Within || within != nil && outer.ID == within.ID
		}
		if !inside {
			continue
		}
		f, err := ask(v)
		if err != nil && (v.parent == nil || !browser.Transient(err)) {
			return sum, cmp.Or(ctx.Err(), err)
		}
		if v.parent == nil {
			sum.LostScope = f.LostScope
		}
		sum.Invalid, sum.Surfaces = cmp.Or(sum.Invalid, f.Invalid), sum.Surfaces || f.Surfaces
		sum.Doubt = cmp.Or(sum.Doubt, f.Doubt)
		sum.Near = append(sum.Near, v.adopt(f.Near...)...)
		for i, a := range f.Answers {
			if i == len(sum.Answers) {
				sum.Answers = append(sum.Answers, answer{})
			}
			sum.Answers[i].add(v, a)
		}
	}
	return sum, nil
}

// add takes in a frame's answer, keeping only the matches of the best rank.
func (a *answer) add(v *view, b answer) {
	a.Boxless, a.Hidden = append(a.Boxless, v.adopt(b.Boxless...)...), append(a.Hidden, v.adopt(b.Hidden...)...)
	if b.Count == 0 {
		return
	}
	for _, e := range v.adopt(b.Matches...) {
		if v.Behind && len(e.Rank) > 1 {
			e.Rank[0] = 1
		}
	}
	switch order := slices.Compare(b.Matches[0].Rank, a.rank()); {
	case a.Count == 0 || order < 0:
		a.Count, a.Matches = b.Count, b.Matches
	case order == 0:
		a.Count, a.Matches = a.Count+b.Count, append(a.Matches, b.Matches...)
	}
}

func (a *answer) rank() []int {
	if a.Count == 0 {
		return nil
	}
	return a.Matches[0].Rank
}

// choose settles on one of the matches, by order if that is not 0, and checks it.
func (a *answer) choose(ctx context.Context, top *view, order int, need Need) (Result, error) {
	matches := a.Matches
	switch {
	case order == 0 && a.Count > 1:
		return Result{Status: Ambiguous, Others: matches, Reason: fmt.Sprintf("%d elements match: %s", a.Count, list(matches))}, nil
	case order > a.Count:
		return Result{Status: Absent, Others: matches, Reason: fmt.Sprintf("only %d match, so there is no number %d", a.Count, order)}, nil
	case order == 0:
		return matches[0].Check(ctx, need)
	}
	boxes := make([]coords.Box, len(matches))
	for i, e := range matches {
		boxes[i] = e.Box
	}
	var sorted []int
	if err := top.call(ctx, 0, "readingOrder", &sorted, boxes); err != nil {
		return Result{}, err
	}
	if order < 0 {
		order = len(sorted)
	}
	return matches[sorted[order-1]].Check(ctx, need)
}

// judge lets the first reading that matches anything decide.
func (f findings) judge(ctx context.Context, top *view, q query.Query, need Need) (Result, error) {
	var hidden []*Element
	for i, a := range f.Answers {
		if a.Count > 0 {
			return a.choose(ctx, top, q.Readings[i].Order, need)
		}
		if len(a.Boxless) > 0 {
			for _, e := range a.Boxless {
				e.Box = coords.Box{}
			}
			return Result{Status: Unknown, Boxless: a.Boxless, Reason: a.Boxless[0].String() + " is inside a canvas and has no box"}, nil
		}
		hidden = append(hidden, a.Hidden...)
	}
	r := Result{Status: Absent, Others: f.Near, Doubt: f.Doubt, Reason: "no element matches"}
	switch s := f.LostScope; {
	case len(q.Unjudged) > 0:
		r.Status, r.Reason = Unknown, fmt.Sprintf("no element has that name, and %q takes sight", q.Unjudged[0])
	case len(hidden) > 0:
		r.Reason, r.Doubt = hidden[0].String()+" is hidden", ""
	case s != nil:
		r.Reason = fmt.Sprintf("its scope is not there: no %s matches", cmp.Or(string(s.Kind), "element"))
		if s.Label != "" {
			r.Reason += fmt.Sprintf(" %q", s.Label)
		}
	}
	if len(f.Near) > 0 {
		r.Reason += "; nearest: " + list(f.Near)
	}
	return r, nil
}

// list words a few elements.
func list(elements []*Element) string {
	const most = 3
	var words []string
	for _, e := range elements[:min(len(elements), most)] {
		word := e.String()
		if e.Context != "" {
			word += fmt.Sprintf(" in %q", e.Context)
		}
		words = append(words, word)
	}
	if len(elements) > most {
		words = append(words, "…")
	}
	return strings.Join(words, ", ")
}
