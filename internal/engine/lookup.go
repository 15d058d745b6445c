package engine

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/descry/descry/coords"
	"github.com/descry/descry/fallback"
	"github.com/descry/descry/internal/browser"
	"github.com/descry/descry/internal/query"
	"github.com/descry/descry/internal/read/dom"
)

// The pause between attempts doubles from minPoll to maxPoll.
const (
	minPoll = 20 * time.Millisecond
	maxPoll = 250 * time.Millisecond
)

// Request is one lookup on a live page.
type Request struct {
	Target
	// Action names what the lookup is for, such as "click".
	Action string
	Need   dom.Need
	// Uncovered refuses a match from pixels that input would not reach, as every
	// Need but NeedVisible does anyway.
	Uncovered bool
	// Dimmed accepts a drawn target behind a dialog, for an action that only looks.
	Dimmed bool
	// Timeout replaces the client's, if it is not zero.
	Timeout time.Duration
	// Gone turns the wait around: it ends, with a nil Found, once the target is
	// known not to be there.
	Gone bool
	// After, if set, is a lookup on this page whose capture is looked at first, unless it
	// may have scrolled the page. An answer on it is still checked on a fresh one.
	After *Trace
	// Region, if set, is the only part of the viewport to search.
	Region *coords.Box
	// Boxless accepts accessible content inside a canvas, which has no place.
	Boxless bool
	// To is a second target that must be on screen at the same time.
	To *Target
	// Advance, if set, takes the place of waiting: it scrolls on after each
	// miss, and returns false at the end. The model is not asked about a screen
	// that a rung without one could judge.
	Advance func(context.Context) (bool, error)
}

// Do waits for a target and calls act, if it is not nil, on it. Its error is a
// *fallback.Error.
func (p *Page) Do(ctx context.Context, req Request, act func(context.Context, *Found) error) (*Found, error) {
	if err := p.Usable(); err != nil {
		return nil, &fallback.Error{Description: req.String(), Outcome: fallback.Failed, Cause: err}
	}
	t := p.client.begin(req.Target, req.Action)
	t.hide, t.awaitsGone = p.watch.Hide, req.Gone
	if t.secret() {
		t.model = nil
	}
	var found *Found
	l, err := p.newLookup(t, req)
	if err == nil {
		t.deadline = t.Time.Add(l.timeout())
		found, err = l.run(ctx, act)
		t.nearest = l.nearest()
	}
	pictured := p.client.wantsFrames() || !t.gone && p.client.cfg.Screenshots != "never"
	if found == nil && err == nil && pictured && t.Frame == nil {
		t.Frame, _ = p.Snapshot(ctx) // a picture of a refusal is a courtesy
	}
	err = p.client.finish(ctx, t, found, err)
	if p.watch.Done != nil {
		p.watch.Done(t)
	}
	return found, err
}

// lookup is the state of the search for one target, or for its scope.
type lookup struct {
	page   *Page
	req    Request
	query  query.Query
	trace  *Trace
	parent *lookup // finds Within
	to     *lookup // finds To

	// These describe the attempt under way.
	verdicts []fallback.Verdict
	scope    *Found
	dom      dom.Result
	listing  *dom.Listing // nil until it is needed

	pixels
	healing
	picked     picking
	wasInDOM   bool // an earlier attempt found an element
	warned     bool // of a stored heal that cannot be read
	supervised bool // it has been found again after a slow guard
}

func (p *Page) newLookup(t *Trace, req Request) (*lookup, error) {
	q, err := req.parse()
	if err != nil {
		return nil, err
	}
	l := &lookup{page: p, req: req, query: q, trace: t}
	if req.Within != nil {
		if l.parent, err = p.newLookup(t, Request{Target: *req.Within, Need: dom.NeedVisible, Dimmed: req.Dimmed}); err != nil {
			return nil, err
		}
		l.parent.query = l.parent.query.Containers()
	}
	if req.Region != nil {
		l.scope = &Found{Match: fallback.Match{Box: *req.Region}}
	}
	if req.To != nil {
		l.to, err = p.newLookup(t, Request{Target: *req.To, Action: req.Action, Need: dom.NeedHover})
	}
	return l, err
}

// run makes attempts until one succeeds or time is up. It returns nil and no
// error for a refusal, whose verdicts are in the trace.
func (l *lookup) run(ctx context.Context, act func(context.Context, *Found) error) (*Found, error) {
	t, encore := l.trace, true
	for pause := minPoll; ; pause = min(2*pause, maxPoll) {
		forget := l.page.tab.KeepFrames()
		t.hint = ""
		found, err := l.attemptBoth(ctx)
		if found != nil && !l.req.Gone {
			err = l.use(ctx, found, act)
		}
		forget()
		if found != nil && !l.req.Gone && err == nil {
			t.note(l.verdicts)
			return found, nil
		}
		var refusal *Refusal
		switch {
		case errors.As(err, &refusal):
			l.verdicts, t.hint = refusal.against(l.verdicts), refusal.hint()
			// The pointer's arrival may have revealed it, which is worth one look past the deadline.
			if refusal.Retry && t.last && encore {
				encore = false
				continue
			}
			t.last = t.last || !refusal.Retry
		case err != nil && (found != nil || !browser.Transient(err) || t.last):
			// After an action has begun, a second try could repeat its input.
			t.note(l.verdicts)
			return nil, err
		}
		if l.req.Gone {
			t.gone = err == nil && fallback.Conclude(l.verdicts) == fallback.NotFound
			l.verdicts = (&Refusal{Reason: "it is still there"}).against(l.verdicts)
		}
		t.note(l.verdicts)
		if t.last || t.gone {
			return nil, nil
		}
		if l.hopeless() {
			t.hint = "only a model can follow such a description; give the label as it is shown, in quotes, or " + setModel
			return nil, nil
		}
		if err := l.wait(ctx, pause); err != nil {
			return nil, err
		}
	}
}

// hopeless reports whether no wait could help: the screen has been read, the
// description takes a model, and there is neither one nor an earlier answer of one.
func (l *lookup) hopeless() bool {
	c := l.page.client
	described := l.req.Selector == "" && l.req.Picture == nil && !l.req.Gone && l.req.Advance == nil
	unanswered := l.seen != nil && !l.settled()
	return described && unanswered && c.cfg.Model == nil && l.query.NeedsModel() && !c.mayRemember(l.query.Key)
}

// wait passes the time between attempts, and marks the next if it is the last.
func (l *lookup) wait(ctx context.Context, pause time.Duration) error {
	t := l.trace
	if l.req.Advance != nil && !l.settled() {
		more, err := l.req.Advance(ctx)
		t.last, l.asks = !more, 0
		t.deadline = time.Now().Add(l.timeout())
		return err
	}
	left := time.Until(t.deadline)
	t.last = left <= pause
	return browser.Sleep(ctx, min(pause, left))
}

func (l *lookup) timeout() time.Duration { return cmp.Or(l.req.Timeout, l.page.client.cfg.Timeout) }

// attemptBoth is attempt, with the second target if there is one. That is
// found before and after, since finding either may scroll or outdate the other.
func (l *lookup) attemptBoth(ctx context.Context) (*Found, error) {
	if l.to == nil {
		return l.attempt(ctx)
	}
	before, err := l.to.attempt(ctx)
	if before == nil {
		l.verdicts = about("its destination", l.to.query, l.to.verdicts)
		return nil, err
	}
	found, err := l.attempt(ctx)
	if found == nil {
		return nil, err
	}
	found.To, err = l.to.attempt(ctx)
	if err != nil {
		return nil, err
	}
	if found.To == nil || found.To.Point != before.Point {
		return nil, &Refusal{Reason: "it and its destination do not stay on screen together; enlarge the viewport", Retry: true}
	}
	l.to.req.aim(&found.To.Match)
	return found, nil
}

// use aims at what was found and acts on it.
func (l *lookup) use(ctx context.Context, found *Found, act func(context.Context, *Found) error) error {
	if !l.req.means(found) || found.To != nil && !l.to.req.means(found.To) {
		return &Refusal{Outcome: fallback.Unsure, Reason: "it is not the element that was pointed at, since the page has changed", Hint: "look again"}
	}
	l.req.aim(&found.Match)
	if c := l.page.client; found.Frame == nil && (c.wantsFrames() || l.trace.Heals != nil && c.cfg.Screenshots != "never") {
		found.Frame, _ = l.page.Snapshot(ctx) // the action does not depend on its picture
	}
	l.trace.Frame = found.Frame
	if act == nil {
		return nil
	}
	if err := l.supervise(ctx, found); err != nil {
		return err
	}
	return act(ctx, found)
}

// attempt climbs the ladder once. It returns nil if the target was not found.
func (l *lookup) attempt(ctx context.Context) (*Found, error) {
	l.verdicts, l.dom, l.listing = nil, dom.Result{}, nil
	address, err := l.page.tab.URL(ctx)
	if err != nil {
		return nil, err
	}
	l.trace.Path = Path(address)
	if l.parent != nil {
		l.scope, err = l.parent.attempt(ctx)
		if l.scope == nil {
			l.verdicts = about("its scope", l.parent.query, l.parent.verdicts)
			return nil, err
		}
	}
	find := l.byDescription
	switch {
	case l.req.Every:
		find = l.every
	case l.req.Selector != "":
		find = l.bySelector
	case l.req.Picture != nil:
		find = l.byPicture
	}
	found, err := find(ctx)
	if refusal, ok := errors.AsType[*Refusal](err); ok {
		l.verdicts = refusal.against(l.verdicts)
		l.trace.last = l.trace.last || !refusal.Retry
		return nil, nil
	}
	return found, err
}

// within returns the scope's element, or nil if it has none.
func (l *lookup) within() *dom.Element {
	if l.scope == nil {
		return nil
	}
	return l.scope.Element
}

// byDescription climbs the rungs that need no selector.
func (l *lookup) byDescription(ctx context.Context) (*Found, error) {
	l.startEngine(ctx)
	if l.page.client.uses(fallback.Semantic) {
		found, err := l.climbDOM(ctx, fallback.Semantic)
		switch {
		case found != nil:
			return l.unlessDrawnToo(ctx, found)
		case err != nil, l.settled(), l.req.Gone && (l.absentFromDOM() || l.inDoubt()):
			return nil, err
		}
	}
	if c := l.page.client; c.uses(fallback.Cache) && c.uses(fallback.Outline) {
		found, err := l.stored(ctx, fallback.Cache)
		if err != nil || l.settled() {
			return found, err
		}
	}
	return l.look(ctx)
}

// about marks verdicts as being about q, which plays a role for the target.
func about(role string, q query.Query, verdicts []fallback.Verdict) []fallback.Verdict {
	verdicts = slices.Clone(verdicts)
	for i, v := range verdicts {
		verdicts[i].Reason = fmt.Sprintf("%s, %q: %s", role, q.Text, v.Reason)
	}
	return verdicts
}

// climb runs rungs and adds their verdicts to the attempt's.
func (l *lookup) climb(ctx context.Context, rungs ...rung) (*Found, error) {
	found, verdicts, err := climb(ctx, rungs...)
	passed := map[fallback.Source]string{} // the cache is tried twice, and each miss has its reason
	for _, v := range verdicts {
		if earlier, twice := passed[v.Rung]; twice && v.Outcome == fallback.Pass {
			v.Reason = earlier + "; " + v.Reason
		}
		passed[v.Rung] = v.Reason
		l.trace.spend(v)
		l.say(v)
	}
	return found, err
}

// say records v in place of what its rung said before in this attempt.
func (l *lookup) say(v fallback.Verdict) {
	if i := slices.IndexFunc(l.verdicts, func(w fallback.Verdict) bool { return w.Rung == v.Rung }); i >= 0 {
		l.verdicts[i] = v
	} else {
		l.verdicts = append(l.verdicts, v)
	}
}

func (l *lookup) settled() bool { return slices.ContainsFunc(l.verdicts, fallback.Verdict.Settled) }
