package agent

import (
	"cmp"
	"context"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"github.com/descry/descry/internal/browser"
	"github.com/descry/descry/internal/engine"
	"github.com/descry/descry/internal/query"
)

// attempt is a decision that was acted on, and the page that it was made for.
type attempt struct {
	decision
	seen   view
	failed bool
}

// admit is the fuses that need no target: the allow-list of actions, and repeats.
func (r *run) admit(d decision, seen view) error {
	if !slices.Contains(r.actions, d.Action) {
		return fmt.Errorf("%w: %q is not an allowed action", ErrRefused, d.Action)
	}
	failures := 0
	for _, earlier := range r.tried {
		if !earlier.same(d) {
			continue
		}
		if earlier.seen.same(seen) {
			return fmt.Errorf("%w: the model decided on %s %q again, on the same page", ErrNeedsReview, d.Action, r.step.Target)
		}
		if earlier.failed {
			failures++
		}
	}
	if failures > maxRetries {
		return fmt.Errorf("%w: %s %q has failed %d times", ErrNeedsReview, d.Action, r.step.Target, failures)
	}
	return nil
}

// originOf returns the scheme, host and port of an address, in one spelling.
func originOf(address string) string {
	u, err := url.Parse(address)
	if err != nil {
		return address
	}
	usual := map[string]string{"http": ":80", "https": ":443"}[u.Scheme]
	return u.Scheme + "://" + strings.TrimSuffix(strings.ToLower(u.Host), usual)
}

func (r *run) mayVisit(address, what string) error {
	if origin := originOf(address); !slices.Contains(r.origins, origin) {
		return fmt.Errorf("%w: %s %s, which is not an allowed origin; add it with Origins or --origin", ErrRefused, what, origin)
	}
	return nil
}

// guard runs when the step's target has been found, before any input. Found is
// nil for a key that goes to whatever has focus.
func (r *run) guard(ctx context.Context, found *engine.Found) error {
	step := r.step
	if step == nil || slices.Contains([]string{"hover", "scroll", "scroll_until", "wait_visible", "wait_gone"}, step.Action) {
		return nil
	}
	keys, _ := browser.ParseKeys(step.Value) // for a press, it has parsed before
	key := keys.Name()
	submits := step.Action == "press" && key == "Enter" || step.Action == "fill" && strings.ContainsAny(step.Value, "\r\n")
	var kinds []string
	agrees := false
	for i, target := range targets(found) {
		e, err := r.effectOn(ctx, target, submits)
		if err != nil {
			return err
		}
		if err := cmp.Or(r.mayVisit(e.Frame, "its target is in a frame of"), r.mayVisit(cmp.Or(e.Goes, e.Frame), "it leads to")); err != nil {
			return err
		}
		// Typing in a field that speaks of deleting deletes nothing.
		types := e.Editable && !submits && (step.Action == "fill" || step.Action == "press")
		switch {
		case types:
		case i > 0:
			kinds = append(kinds, e.harms(query.DroppedOn, step.Value)...)
		case e.Browses && step.Action != "select":
			kinds = append(kinds, e.harms(query.Followed, step.Target)...)
		default:
			kinds = append(kinds, e.harms(query.Pressed, step.Target)...)
		}
		if step.Action == "press" && !e.Editable && (key == "Delete" || key == "Backspace") {
			kinds = append(kinds, "delete")
		}
		agrees = agrees || e.agrees()
	}
	if step.Action == "select" {
		kinds = append(kinds, query.Harms(query.Pressed, step.Value)...)
	}
	if r.flagged && kinds == nil {
		kinds = r.flaggedAs(agrees)
	}
	return r.permit(ctx, kinds)
}

// targets returns what was found and, for a drag, its destination.
func targets(found *engine.Found) []*engine.Found {
	if found == nil || found.To == nil {
		return []*engine.Found{found}
	}
	return []*engine.Found{found, found.To}
}
