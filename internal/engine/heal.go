package engine

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/descry/descry/coords"
	"github.com/descry/descry/fallback"
	"github.com/descry/descry/internal/event"
	"github.com/descry/descry/internal/heal"
	"github.com/descry/descry/internal/read/dom"
	"github.com/descry/descry/internal/resolve"
)

// selectorGrace is how long a selector may match nothing before a heal starts.
const selectorGrace = time.Second

// healing is what a lookup with a selector remembers between attempts.
type healing struct {
	// begun is set once the selector has missed on the settled page.
	begun bool
	// past is the element as it last worked, or nil.
	past *heal.Seen
	// stray is the ID of the element that the selector has drifted to, or "".
	stray string
}

// bySelector is one attempt at a target that has a selector.
func (l *lookup) bySelector(ctx context.Context) (*Found, error) {
	if l.page.watch.Guard != nil {
		return l.climbDOM(ctx, fallback.Selector)
	}
	t := l.trace
	t.Heals = slices.DeleteFunc(t.Heals, func(h event.Heal) bool { return h.Old == l.req.Selector })
	l.past = l.record(ctx, heal.Working).Element
	found, final, err := l.trySelector(ctx)
	waiting := !t.last && !l.req.Gone && (time.Since(t.Time) < selectorGrace || l.req.Advance != nil)
	if final || waiting || l.page.client.cfg.Heal == "off" {
		return found, err
	}
	if !l.begun {
		if _, err := l.page.settle(ctx, shot{}); err != nil {
			return nil, err
		}
		found, final, err = l.trySelector(ctx)
		if final {
			return found, err
		}
		l.begun = true
	}
	healed, err := l.heal(ctx)
	if healed == nil {
		return nil, err
	}
	// Healing takes time, in which the element may have come.
	verdicts := slices.Clone(l.verdicts)
	found, final, err = l.trySelector(ctx)
	if final {
		l.verdicts = l.verdicts[:1]
		return found, err
	}
	l.verdicts = verdicts
	return l.accept(ctx, healed)
}

// trySelector runs the selector rung. Anything but "no such element" is final,
// and with healing allowed, a selector that has drifted counts as that.
func (l *lookup) trySelector(ctx context.Context) (found *Found, final bool, err error) {
	found, err = l.climbDOM(ctx, fallback.Selector)
	if err != nil {
		return nil, true, err
	}
	drift := l.review(ctx, found != nil)
	if drift == heal.Steady || l.page.client.cfg.Heal == "off" {
		return found, l.dom.Status != resolve.Absent, nil
	}
	reason := l.trace.Drifts[len(l.trace.Drifts)-1].String()
	if drift == heal.Doubtful {
		reason += "; the description names neither, so give the label, order or state that is meant"
	}
	l.dom = dom.Result{Status: resolve.Absent, Surfaces: l.dom.Surfaces}
	l.say(fallback.Verdict{Rung: fallback.Selector, Outcome: fallback.NotFound, Reason: reason})
	return nil, drift == heal.Doubtful, nil
}

// heal climbs the rungs that may stand in for a broken selector.
func (l *lookup) heal(ctx context.Context) (found *Found, err error) {
	l.listing = nil // the page has settled since
	found, err = l.stored(ctx, fallback.Heal)
	if found != nil || err != nil || l.settled() {
		return found, err
	}
	if l.page.client.uses(fallback.Semantic) {
		if found, err = l.climbDOM(ctx, fallback.Semantic); err != nil {
			return nil, err
		}
		if e := l.dom.Element; e != nil {
			c, why, err := l.vet(ctx, e)
			if c != nil && why == "" {
				why = l.outdone(c)
			}
			if c == nil || why == "" {
				return found, err
			}
			l.dom.Status, l.dom.Element = resolve.Absent, nil
			l.say(fallback.Verdict{Rung: fallback.Semantic, Outcome: fallback.NotFound, Reason: fmt.Sprintf("%s matches, but %s", e, why),
				Candidates: []fallback.Candidate{{Label: e.Name, Box: e.Box, Confidence: 1, Rejected: why}}})
		}
	}
	if l.req.Gone && l.inDoubt() {
		return nil, nil
	}
	if l.past != nil {
		found, err = l.similar(ctx)
		if found != nil || err != nil {
			return found, err
		}
	}
	if l.settled() || l.req.Gone {
		return nil, nil
	}
	return l.look(ctx)
}

// outdone returns why c, which the description singles out, gives way to a
// control that is more like the element, or "".
func (l *lookup) outdone(c *dom.Control) string {
	if l.past == nil || l.judge().Holds(c) {
		return ""
	}
	if best, _ := l.judge().Similar(); best != nil && best.ID != c.ID && c.Control {
		return fmt.Sprintf("%s is more like the element as it last worked", best.Element)
	}
	return ""
}

// similar looks for the element by its likeness to the last one that worked.
// That can tell apart what the description alone cannot.
func (l *lookup) similar(ctx context.Context) (*Found, error) {
	return l.climb(ctx, rung{fallback.Heal, func(ctx context.Context) (*Found, fallback.Verdict, error) {
		if _, err := l.list(ctx); err != nil {
			return nil, fallback.Verdict{}, err
		}
		c, v := l.judge().Similar()
		if i := slices.IndexFunc(l.verdicts, fallback.Verdict.Settled); i >= 0 && (c != nil || l.past.Twins && v.Outcome == fallback.NotFound) {
			l.verdicts[i].Outcome = fallback.Pass
			l.dom.Status = resolve.Absent
		}
		if c == nil {
			return nil, v, nil
		}
		if l.rejected(c) {
			v.Outcome, v.Reason, v.Candidates[0].Rejected = fallback.NotFound, v.Reason+", but "+wasRejected, wasRejected
			return nil, v, nil
		}
		return l.reach(ctx, fallback.Heal, c, v)
	}})
}

const wasRejected = "a reviewer rejected that heal"

func (l *lookup) rejected(c *dom.Control) bool {
	return l.page.client.heals.IsRejected(l.key(""), c)
}

// vet returns the control that e stands for, and why it may not take the
// selector's place, or "". The control is nil if it has left the page.
func (l *lookup) vet(ctx context.Context, e *dom.Element) (*dom.Control, string, error) {
	c, err := l.inspect(ctx, e)
	if c == nil {
		return nil, "it has left the page", err
	}
	if l.rejected(c) {
		return c, wasRejected, nil
	}
	return c, l.judge().Excludes(c), nil
}

// elementAt returns the element that shows at a point, or nil where that is only drawn.
func (l *lookup) elementAt(ctx context.Context, at coords.Point) (*dom.Element, error) {
	hit, err := l.page.DOM().HitTest(ctx, at)
	if err != nil || hit.Element != nil || hit.Canvas || hit.Top == nil {
		return hit.Element, err
	}
	c, err := hit.Top.Inspect(ctx) // an icon is drawn, but its button is not
	if c == nil || !c.Control {
		return nil, err
	}
	return c.Element, nil
}

// accept puts a heal on record, and lets it stand if the mode allows.
func (l *lookup) accept(ctx context.Context, found *Found) (*Found, error) {
	client, e := l.page.client, found.Element
	if e == nil {
		var err error
		if e, err = l.elementAt(ctx, found.Point); err != nil {
			return nil, err
		}
	}
	h := event.Heal{ID: l.key("").ID(nil), Description: l.req.Description, Old: l.req.Selector}
	var why string
	if e != nil {
		c, objection, err := l.vet(ctx, e)
		why = objection
		if why == "" && found.Element == nil { // sight must not overrule what the DOM says of it
			why = l.judge().Contradicts(c)
		}
		if why == "" {
			h.ID = l.key("").ID(c)
			h.New, err = l.keep(ctx, c, found)
		}
		if err != nil {
			return nil, err
		}
	} else if client.heals.IsRejected(l.key(""), nil) {
		why = wasRejected
	}
	if why != "" {
		return nil, &Refusal{Outcome: fallback.NotFound, Retry: true, Reason: "it found something, but " + why}
	}
	if refusal := client.offer(l.trace, h, found); refusal != nil {
		return nil, refusal
	}
	return found, nil
}

// offer adds the heal that found makes to a trace. It returns nil if the heal mode lets it stand.
func (c *Client) offer(t *Trace, h event.Heal, found *Found) *Refusal {
	h.By, h.Applied = found.Source, c.cfg.Heal == "on"
	t.Heals = append(t.Heals, h)
	if h.Applied {
		return nil
	}
	point := fmt.Sprintf("the point %.0f,%.0f", found.Point.X, found.Point.Y)
	return &Refusal{Outcome: fallback.WouldHeal, Reason: "healing would use " + cmp.Or(h.New, point)}
}
