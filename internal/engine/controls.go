package engine

import (
	"context"
	"slices"

	"github.com/descry/descry/fallback"
	"github.com/descry/descry/internal/heal"
	"github.com/descry/descry/internal/read/dom"
)

// This file holds what healing and the outline rung share: the page's controls,
// and the stored answers that are one of them.

// Outline lists the page's controls, with no text that a mask covers.
func (p *Page) Outline(ctx context.Context, s dom.Survey) (dom.Listing, error) {
	listing, err := p.DOM().Outline(ctx, s)
	for _, c := range listing.Controls {
		for _, m := range p.client.cfg.MaskBoxes {
			if level := c.Box.Y < m.Y+m.H && m.Y < c.Box.Y+c.Box.H; level {
				c.Context, c.Title, c.Row, c.Cells = "", "", "", nil
				if c.Box.X < m.X+m.W && m.X < c.Box.X+c.Box.W {
					c.Name, c.Label, c.Address, c.Attributes, c.Pictures = "", "", "", nil, nil
				}
			}
		}
	}
	if len(p.client.cfg.MaskBoxes) > 0 { // a notice has no box to compare
		listing.Notices = nil
	}
	return listing, err
}

// list returns the controls in the lookup's scope, as they were in this attempt.
func (l *lookup) list(ctx context.Context) (*dom.Listing, error) {
	if l.listing != nil {
		return l.listing, nil
	}
	s := dom.Survey{Reading: l.query.Main, Traits: true, Within: l.within()}
	if l.past != nil && l.past.Plain {
		s.Tag = l.past.Tag
	}
	listing, err := l.page.Outline(ctx, s)
	if err != nil {
		return nil, err
	}
	if l.scope != nil && s.Within == nil {
		listing.Controls = slices.DeleteFunc(listing.Controls, func(c *dom.Control) bool { return !l.scope.Box.Contains(c.Box.Center()) })
	}
	l.listing = &listing
	if l.begun && l.past != nil && l.past.Bare {
		err = l.readIcons(ctx)
	}
	return l.listing, err
}

// readIcons notes what the pixels of the listed controls show, where those have no words.
func (l *lookup) readIcons(ctx context.Context) error {
	if !l.page.client.uses(fallback.Text) {
		return nil
	}
	frame, err := l.page.Snapshot(ctx)
	if err == nil {
		heal.ReadIcons(frame, l.listing.Controls)
	}
	return err
}

// judge returns the means to judge the listed controls against the element as it last worked.
func (l *lookup) judge() heal.Search {
	return heal.Search{Past: l.past, Query: l.query, Controls: l.listing.Controls, Stray: l.stray}
}

// inspect returns the control that e stands for, or nil if it has gone.
func (l *lookup) inspect(ctx context.Context, e *dom.Element) (*dom.Control, error) {
	c, err := e.Inspect(ctx)
	if c == nil {
		return nil, err
	}
	listed, err := l.listed(ctx, c)
	if err == nil {
		listed.Beside = c.Beside
	}
	return listed, err
}

// listed returns c as the listing has it, which knows whether it fits the description.
func (l *lookup) listed(ctx context.Context, c *dom.Control) (*dom.Control, error) {
	listing, err := l.list(ctx)
	if err != nil {
		return nil, err
	}
	if i := slices.IndexFunc(listing.Controls, func(other *dom.Control) bool { return other.ID == c.ID }); i >= 0 {
		return listing.Controls[i], nil
	}
	return c, nil
}

// observe notes what sets c apart on the page as it is.
func (l *lookup) observe(ctx context.Context, c *dom.Control) (*heal.Seen, error) {
	if !c.Control && l.past == nil { // plain text is told from its like, which are no controls
		l.past, l.listing = &heal.Seen{Traits: heal.TraitsOf(c), Plain: true}, nil
		defer func() { l.past = nil }()
	}
	c, err := l.listed(ctx, c)
	if err != nil {
		return nil, err
	}
	return l.judge().Observe(c), nil
}

// reach checks a control that rung chose for the action, and completes the verdict.
func (l *lookup) reach(ctx context.Context, rung fallback.Source, c *dom.Control, v fallback.Verdict) (*Found, fallback.Verdict, error) {
	r, err := c.Check(ctx, l.req.Need)
	if err != nil {
		return nil, v, err
	}
	found, checked := domVerdict(rung, r)
	if found == nil {
		return nil, checked, nil
	}
	v.Outcome = fallback.Found
	if len(v.Candidates) == 0 {
		v.Candidates = checked.Candidates
	}
	best := slices.IndexFunc(v.Candidates, func(c fallback.Candidate) bool { return c.Rejected == "" })
	found.Confidence, found.Candidates = v.Candidates[best].Confidence, v.Candidates
	return found, v, nil
}

func (l *lookup) key(action string) heal.Key {
	return heal.Key{Page: l.trace.Path, Description: scopedKey(l.query.Key, l.req.Within), Selector: l.req.Selector, Action: action}
}

// record returns the lookup's record of a kind, which is empty if there is none.
func (l *lookup) record(ctx context.Context, kind string) heal.Record {
	key := l.key(l.trace.Action)
	if kind == heal.Working {
		key.Action = ""
	}
	r, err := l.page.client.heals.Get(kind, key)
	if err != nil && !l.warned {
		l.warned = true
		l.page.client.Warn(ctx, "a stored heal cannot be used; descry cache prune removes a damaged one", "error", err)
	}
	if r == nil {
		return heal.Record{}
	}
	return *r
}

func (l *lookup) put(ctx context.Context, r heal.Record) {
	if err := l.page.client.heals.Put(r); err != nil {
		l.page.client.Warn(ctx, "the element was not stored", "description", l.query.Text, "error", err)
	}
}

// stored checks the control that an earlier lookup settled on, and returns it as rung's.
func (l *lookup) stored(ctx context.Context, name fallback.Source) (*Found, error) {
	r := l.record(ctx, heal.Healed)
	if r.New == "" || r.By == fallback.Outline && r.Confidence < l.page.client.cfg.MinConfidence {
		return nil, nil
	}
	return l.climb(ctx, rung{name, func(ctx context.Context) (*Found, fallback.Verdict, error) {
		now, _ := l.page.DOM().Select(ctx, r.New, dom.NeedVisible, l.within()) // a stored selector that is invalid is a miss
		if now.Element == nil {
			return nil, pass("the earlier answer, %s, no longer matches one element", r.New), ctx.Err()
		}
		c, why, err := l.vet(ctx, now.Element)
		if err != nil || why != "" || !c.Usable || !(heal.Search{Past: r.Element, Query: l.query, Controls: l.listing.Controls}).Holds(c) {
			return nil, pass("the earlier answer, %s, no longer holds", r.New), err
		}
		found, v, err := l.reach(ctx, name, c, fallback.Verdict{Reason: "the earlier answer, " + r.New + ", still holds"})
		if found != nil {
			found.selector = r.New
		}
		return found, v, err
	}})
}

// keep stores c as the answer to this lookup, and returns its selector.
func (l *lookup) keep(ctx context.Context, c *dom.Control, found *Found) (string, error) {
	if found.selector != "" {
		return found.selector, nil
	}
	seen, err := l.observe(ctx, c)
	if err != nil {
		return "", err
	}
	scoped := seen.Twins || len(seen.Marks) > 0 || len(l.query.Main.Scopes) > 0 && c.Row != ""
	selector, err := c.Selector(ctx, scoped, l.query.Text)
	if err != nil || selector == "" {
		return "", err
	}
	r := heal.Record{Kind: heal.Healed, ID: l.key("").ID(c), Key: l.key(l.trace.Action), New: selector, By: found.Source, Element: seen}
	if found.Source == fallback.Outline {
		r.Confidence = found.Confidence
	}
	// An answer by order, colour or state would not hold when the page changes around it.
	if found.Element != nil && !l.query.Ranks() && !l.judge().Forgets() {
		l.put(ctx, r)
	}
	return selector, nil
}
