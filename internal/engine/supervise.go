package engine

import (
	"context"
	"slices"
	"time"

	"github.com/descry/descry/internal/read/dom"
)

// Supervisor oversees the lookups that an agent makes on a page. Their
// selectors are the agent's own, so they are neither stored nor healed.
type Supervisor struct {
	// Guard is asked before each input, and stops it with an error.
	Guard func(ctx context.Context, found *Found) error
	// Done receives the trace of each lookup.
	Done func(*Trace)
	// Secrets are masked wherever the DOM shows them, and Hide takes them out of a text.
	Secrets []string
	Hide    func(string) string
}

// Supervised returns the same tab under a supervisor.
func (p *Page) Supervised(s Supervisor) *Page {
	supervised := *p
	supervised.watch = s
	return &supervised
}

// DOM returns the page's reader, masked from what no model, cache or report may see.
func (p *Page) DOM() dom.Page {
	masks := slices.Clip(p.client.cfg.MaskSelectors)
	for _, secret := range p.watch.Secrets {
		masks = append(masks, dom.Holding(secret))
	}
	return dom.Page{Tab: p.tab, Masks: masks, FlutterSemantics: !p.client.cfg.NoFlutterSemantics}
}

// Selector returns a selector for a control of the page's outline, or "" if
// that has gone. A list may reuse an element for another row, which counts as gone.
func (p *Page) Selector(ctx context.Context, c *dom.Control) (string, error) {
	now, err := c.Inspect(ctx)
	if now == nil || c.Name != "" && now.Name != c.Name || c.Context != "" && now.Context != c.Context {
		return "", err
	}
	return c.Selector(ctx, c.InRow, "")
}

// supervise asks the guard. One that took its time, as a person does, may have
// outlasted the match, so that is then found again.
func (l *lookup) supervise(ctx context.Context, found *Found) error {
	if l.page.watch.Guard == nil {
		return nil
	}
	start := time.Now()
	err := l.page.watch.Guard(ctx, found)
	if err != nil || time.Since(start) < maxPoll || l.supervised {
		return err
	}
	l.supervised = true
	l.trace.excuse(start)
	return &Refusal{Reason: "it has to be found again after the wait for permission", Retry: true}
}

// secret reports whether the description holds a secret, and so may reach neither a model nor the cache.
func (t *Trace) secret() bool { return t.hide != nil && t.hide(t.Target.String()) != t.Target.String() }

// scrub takes the supervisor's secrets out of a finished lookup.
func (t *Trace) scrub() {
	if t.hide == nil {
		return
	}
	t.Target.Description, t.Target.Selector, t.Path = t.hide(t.Target.Description), t.hide(t.Target.Selector), t.hide(t.Path)
	for i := range t.Verdicts {
		v := &t.Verdicts[i]
		v.Reason, v.Candidates = t.hide(v.Reason), slices.Clone(v.Candidates)
		for j, c := range v.Candidates {
			v.Candidates[j].Label, v.Candidates[j].Rejected = t.hide(c.Label), t.hide(c.Rejected)
		}
	}
}
