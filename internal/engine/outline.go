package engine

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/descry/descry/fallback"
	"github.com/descry/descry/internal/model/confidence"
	"github.com/descry/descry/internal/model/outline"
	"github.com/descry/descry/internal/query"
	"github.com/descry/descry/internal/read/dom"
	"github.com/descry/descry/vision"
)

// canvasPage is the share of the screen that canvases must cover for the DOM's
// controls to be beside the point.
const canvasPage = 0.25

// picking is what the outline rung remembers between attempts, so that one list
// is paid for once.
type picking struct {
	shown  string
	answer outline.Answer
	asks   int
	spent  vision.Usage
}

// outlineRung asks the model to pick from the page's controls.
func (l *lookup) outlineRung(s *sight) try {
	return func(ctx context.Context) (found *Found, v fallback.Verdict, err error) {
		q, cfg := l.query, &l.page.client.cfg
		switch {
		case l.trace.model == nil:
			return nil, noModel(), nil
		case q.Colour || q.Comparative || q.Main.Quoted || q.Main.Kind.Figure() || q.Main.Kind.In(query.Image, query.Canvas):
			return nil, pass("a list of names cannot settle this description"), nil
		case l.req.Advance != nil && l.judged(s):
			return nil, pass("not asked while scrolling"), nil
		}
		l.listing = nil // the page has settled since
		listing, err := l.list(ctx)
		if err != nil || len(listing.Controls) == 0 || listing.Drawn >= canvasPage {
			return nil, pass("the page is a canvas, or has no controls"), err
		}
		question := outline.Question{Description: q.Text, Subject: q.Key, Propose: cfg.ProposeSelectors}
		words := q.Text
		if l.past != nil {
			question.Was, words = fmt.Sprintf("the %s %q", l.past.Role, l.past.Name), words+" "+l.past.Name
		}
		if l.req.Selector != "" {
			question.Failed = []string{l.req.Selector}
		}
		question.List = outline.Best(listing.Controls, words, cfg.OutlineSize)
		before := l.picked.spent
		c, v, err := l.pick(ctx, question)
		if c != nil {
			found, v, err = l.reach(ctx, fallback.Outline, c, v)
		}
		if found != nil && l.req.Selector == "" && l.page.client.uses(fallback.Cache) {
			_, err = l.keep(ctx, c, found)
		}
		now := l.picked.spent
		v.Usage = vision.Usage{Calls: now.Calls - before.Calls, InputTokens: now.InputTokens - before.InputTokens, OutputTokens: now.OutputTokens - before.OutputTokens}
		return found, v, err
	}
}

// pick asks until an answer can be judged, or the rung's budget is spent.
func (l *lookup) pick(ctx context.Context, q outline.Question) (*dom.Control, fallback.Verdict, error) {
	p, cfg := &l.picked, &l.page.client.cfg
	if q.List.String() == p.shown {
		return l.judgePicks(ctx, &q)
	}
	if p.asks == maxAsks || p.asks == maxAsks-1 && !l.trace.last {
		return nil, pass("the controls kept changing after it was asked"), nil
	}
	defer l.trace.excuse(time.Now())
	p.asks++
	v := pass("its budget is spent; see DESCRY_MAX_OUTLINE_CALLS and DESCRY_MAX_OUTLINE_TOKENS")
	for p.spent.Calls < cfg.MaxOutlineCalls && p.spent.Tokens() < cfg.MaxOutlineTokens {
		answer, err := outline.Ask(ctx, l.trace.model, q)
		p.spent = p.spent.Add(answer.Usage)
		if err != nil {
			return nil, v, err
		}
		p.shown, p.answer = q.List.String(), answer
		failed := len(q.Failed)
		var c *dom.Control
		c, v, err = l.judgePicks(ctx, &q)
		again := answer.Unusable != "" && q.Problem == "" || len(q.Failed) > failed
		if c != nil || err != nil || v.Settled() || !again {
			return c, v, err
		}
		q.Problem = answer.Unusable
	}
	return nil, v, nil
}

// judgePicks is the gate for the last answer. It adds selectors that match no
// single element to q.Failed.
func (l *lookup) judgePicks(ctx context.Context, q *outline.Question) (*dom.Control, fallback.Verdict, error) {
	answer, floor := l.picked.answer, l.page.client.cfg.MinConfidence
	if answer.Unusable != "" {
		return nil, fallback.Verdict{Outcome: fallback.Unsure, Reason: "its reply was unusable: " + answer.Unusable}, nil
	}
	v := fallback.Verdict{Outcome: fallback.NotFound, Reason: "it is not among the controls"}
	var rivals []int // not shown to be wrong
	controls := make([]*dom.Control, len(answer.Candidates))
	for i, pick := range answer.Candidates {
		c, why, err := l.resolve(ctx, q, pick)
		if err != nil {
			return nil, v, err
		}
		candidate := fallback.Candidate{Label: pick.Selector, Confidence: pick.Confidence, Rejected: why}
		if c != nil {
			candidate.Label, candidate.Box, candidate.Rejected = c.Name, c.Box, l.objectTo(c)
		}
		if candidate.Rejected == "" && slices.Contains(controls, c) {
			candidate.Rejected = "it was named before"
		}
		controls[i], v.Candidates = c, append(v.Candidates, candidate)
		if candidate.Rejected == "" {
			rivals = append(rivals, i)
		}
	}
	var chosen *dom.Control
	slices.SortStableFunc(rivals, func(a, b int) int { return cmp.Compare(v.Candidates[b].Confidence, v.Candidates[a].Confidence) })
	for rank, i := range rivals {
		c := &v.Candidates[i]
		switch under := confidence.Under(c.Confidence, floor); {
		case rank > 0:
			c.Rejected = "another answer is as good or better"
		case under != "":
			v.Outcome, c.Rejected = fallback.Unsure, under
		case len(rivals) > 1 && !confidence.Leads(c.Confidence, v.Candidates[rivals[1]].Confidence):
			v.Outcome, c.Rejected = fallback.Ambiguous, fmt.Sprintf("no clear lead over %q", v.Candidates[rivals[1]].Label)
		case l.hasEqual(controls[i]):
			v.Outcome, c.Rejected = fallback.Ambiguous, "another control has the same name, and the description does not say which"
		default:
			chosen, v.Reason = controls[i], fmt.Sprintf("%s passed the gate at %.2f", controls[i].Element, c.Confidence)
		}
	}
	if chosen == nil && len(v.Candidates) > 0 {
		v.Reason = fmt.Sprintf("its best answer, %q, was rejected: %s", v.Candidates[0].Label, v.Candidates[0].Rejected)
	}
	if answer.Reason != "" {
		v.Reason += " (it said: " + answer.Reason + ")"
	}
	return chosen, v, nil
}

// resolve returns the control that a pick names, or why there is none.
func (l *lookup) resolve(ctx context.Context, q *outline.Question, pick outline.Pick) (*dom.Control, string, error) {
	if !q.Propose {
		return q.List[pick.Number-1], "", nil
	}
	r, err := l.page.DOM().Select(ctx, pick.Selector, dom.NeedVisible, nil)
	if errors.Is(err, dom.ErrSelector) {
		r.Reason, err = err.Error(), nil
	}
	if r.Element == nil {
		if !slices.Contains(q.Failed, pick.Selector) {
			q.Failed = append(q.Failed, pick.Selector)
		}
		return nil, r.Reason, err
	}
	c, err := l.inspect(ctx, r.Element)
	if err != nil || !slices.Contains(l.listing.Controls, c) {
		return nil, "it is no control in the scope", err
	}
	return c, "", nil
}

// objectTo returns what code says against a control that the model chose, or "".
func (l *lookup) objectTo(c *dom.Control) string {
	switch {
	case !c.Usable:
		return "it is hidden"
	case l.req.Need == dom.NeedFill && !c.Editable && !c.Disabled:
		return "it does not take text"
	case l.rejected(c):
		return wasRejected
	}
	return cmp.Or(l.judge().Excludes(c), l.judge().Contradicts(c))
}

// hasEqual reports whether c has a twin that neither the description nor the
// element as last seen tells it from.
func (l *lookup) hasEqual(c *dom.Control) bool {
	now := l.judge().Observe(c)
	if !now.Twins || l.past != nil && (l.past.Twins || len(l.past.Marks) > 0) {
		return false
	}
	said := query.Words(l.query.Text)
	return !slices.ContainsFunc(l.judge().Marks(c), func(mark string) bool { return slices.Contains(said, mark) })
}
