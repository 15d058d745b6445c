package engine

import (
	"cmp"
	"context"
	"fmt"
	"reflect"
	"slices"

	"github.com/descry/descry/fallback"
	"github.com/descry/descry/internal/event"
	"github.com/descry/descry/internal/heal"
	"github.com/descry/descry/internal/read/dom"
)

// This file watches a selector that matches: it notes the element, and notices when that is another.

// sighting is what a selector found, and was not drift.
type sighting struct {
	node   string
	traits heal.Traits
	row    string
}

// review judges the selector's match, and logs a drift. A match that works
// and has not drifted is noted in every heal mode, since by the time that healing
// is wanted it is too late to look. If the page fails meanwhile, the action will say so.
func (l *lookup) review(ctx context.Context, works bool) heal.Drift {
	client, t, key := l.page.client, l.trace, l.key("")
	l.stray = ""
	t.Drifts = slices.DeleteFunc(t.Drifts, func(d event.Drift) bool { return d.Selector == l.req.Selector })
	if len(t.Drifts) == 0 {
		t.Drifts = nil
	}
	// Whatever a selector matches has not gone: to call that drift could pass a test.
	if l.dom.Element == nil || l.req.Gone || l.past == nil && (client.cfg.ReadOnly || !works) {
		return heal.Steady
	}
	c, _ := l.dom.Element.Inspect(ctx)
	if c == nil {
		return heal.Steady
	}
	now := sighting{c.ID, heal.TraitsOf(c), c.Row}
	noted, again := client.noted.Load(key)
	before, _ := noted.(sighting)
	if l.past != nil && before.row == now.row && reflect.DeepEqual(before.traits, now.traits) {
		client.noted.Store(key, now)
		return heal.Steady
	}
	l.listing = nil
	c, _ = l.inspect(ctx, l.dom.Element)
	if c == nil {
		return heal.Steady
	}
	match := heal.Match{Control: c, Selector: l.req.Selector, SameNode: before.node == now.node, Read: l.req.Need == dom.NeedVisible}
	drift := l.judge().Judge(match)
	if drift != heal.Steady && !l.describes(ctx, c) {
		l.stray = c.ID
		l.reportDrift(ctx, c, works)
		return drift
	}
	if works {
		client.noted.Store(key, now)
		l.noteWorking(ctx, c, again)
	}
	return heal.Steady
}

// describes reports whether the description alone finds c.
func (l *lookup) describes(ctx context.Context, c *dom.Control) bool {
	r, _ := l.search(ctx, fallback.Semantic)
	if r.Element == nil {
		return false
	}
	found, _ := r.Element.Inspect(ctx)
	return found != nil && found.ID == c.ID
}

func (l *lookup) reportDrift(ctx context.Context, c *dom.Control, works bool) {
	client := l.page.client
	now := heal.TraitsOf(c).String()
	if now == l.past.String() {
		now += fmt.Sprintf(" in %q", cmp.Or(c.Row, c.Title, c.Zone))
	}
	drift := event.Drift{Description: l.req.Description, Selector: l.req.Selector, Was: l.past.String(), Now: now, Followed: works && client.cfg.Heal == "off"}
	l.trace.Drifts = append(l.trace.Drifts, drift)
	if drift.Followed && client.cfg.Logger == nil { // a logger gets the event
		client.Warn(ctx, drift.String()+"; fix it, or set DESCRY_HEAL=warn to fail on it", "description", l.req.Description)
	}
}

// noteWorking stores c if its record is missing or out of date. What the element
// turns into later in a run, as Play turns into Pause, is not stored.
func (l *lookup) noteWorking(ctx context.Context, c *dom.Control, again bool) {
	if l.page.client.cfg.ReadOnly || again && l.past != nil {
		return
	}
	seen, err := l.observe(ctx, c)
	if err != nil {
		return
	}
	seen = l.judge().Revised(seen)
	if seen == nil {
		return
	}
	if heal.Unread(c) && l.readIcons(ctx) == nil {
		seen.Looks = c.Looks
	}
	l.put(ctx, heal.Record{Kind: heal.Working, Key: l.key(""), Element: seen})
}
