package engine

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/descry/descry/fallback"
)

// This file says what to try after a refusal.

const (
	mostOffers = 3
	// offerTime bounds the search for offers, which are a courtesy.
	offerTime = 2 * time.Second
)

const setModel = "set DESCRY_MODEL (with DESCRY_BASE_URL or DESCRY_API_KEY) to have a model look"

// nearest describes each of the things that came nearest to the target: elements, or else drawn things.
func (l *lookup) nearest() []func(context.Context) string {
	var all []func(context.Context) string
	for _, e := range l.dom.Others {
		all = append(all, func(ctx context.Context) string { return l.page.DOM().Describe(ctx, e, l.within()) })
	}
	return append(all, l.drawnNearest...)
}

// offers returns descriptions that find the things that came nearest to the target.
func (t *Trace) offers(ctx context.Context) []string {
	if t.interim || t.awaitsGone || t.secret() || t.Target.Selector != "" {
		return nil
	}
	ctx, cancel := context.WithTimeout(ctx, offerTime)
	defer cancel()
	var offers []string
	for _, describe := range t.nearest[:min(len(t.nearest), mostOffers)] {
		offer := describe(ctx)
		secret := t.hide != nil && t.hide(offer) != offer
		if offer != "" && !secret && !slices.Contains(offers, offer) {
			offers = append(offers, offer)
		}
	}
	return offers
}

// hint says what to try after a refusal.
func (c *Client) hint(ctx context.Context, t *Trace, outcome fallback.Outcome) string {
	switch {
	case t.hint != "":
		return t.hint
	case len(t.Verdicts) == 0:
		return "none of the enabled rungs can look here; check DESCRY_RUNGS"
	case outcome == fallback.Blocked:
		return "wait for the page or change its state first, or raise the timeout"
	case t.Target.Picture != nil:
		return pictureHint(outcome)
	case t.Target.Selector != "":
		return c.selectorHint(outcome)
	}
	advice := c.advice(t, outcome)
	t.Offers = t.offers(ctx)
	if t.Offers == nil {
		return advice
	}
	offered := "if you mean what is there, say `" + strings.Join(t.Offers, "` or `") + "`"
	if outcome == fallback.Ambiguous {
		return offered
	}
	return offered + "; otherwise " + advice
}

func (c *Client) selectorHint(outcome fallback.Outcome) string {
	switch {
	case outcome == fallback.Ambiguous:
		return "make the selector match one element"
	case outcome == fallback.WouldHeal:
		return "fix the selector (descry report has a patch), or set DESCRY_HEAL=on to use the replacement"
	case c.cfg.Heal == "off":
		return "fix the selector, or set DESCRY_HEAL=warn or on to fall back on the description"
	}
	return "nothing can safely stand in for the selector: the element is gone, or needs a new selector"
}

// advice is the hint for a description, whatever is on the screen.
func (c *Client) advice(t *Trace, outcome fallback.Outcome) string {
	q, _ := t.Target.parse() // it parsed when the lookup began
	switch {
	case outcome == fallback.Ambiguous:
		return `say which one: "… in the row of Order 7", "… in the Filters panel" or "the second …"`
	case t.awaitsGone && c.cfg.Model == nil:
		return "narrow the search with In, to leave out what cannot be read, or set DESCRY_MODEL"
	case outcome == fallback.Unsure && c.cfg.Model != nil:
		return "describe it by its visible text or by what is next to it, or try a stronger model"
	case outcome == fallback.Unsure && q.Main.Quoted:
		return "say what it is next to, or " + setModel
	case q.Main.Quoted:
		return "check that it is on the screen, and is spelled so"
	case c.cfg.Model == nil:
		return "give the label as it is shown, in quotes, or " + setModel
	}
	return "check that it is on the screen, and give its label as it is shown"
}
