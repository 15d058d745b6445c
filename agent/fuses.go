package agent

import (
	"cmp"
	"context"
	_ "embed"
	"fmt"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/descry/descry/internal/browser"
	"github.com/descry/descry/internal/engine"
	"github.com/descry/descry/internal/event"
	"github.com/descry/descry/internal/query"
	"github.com/descry/descry/internal/typing"
)

//go:embed effect.js
var effectJS string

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
		if earlier.seen.Same(seen.Observation) {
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

// effect is what input to an element would set off, as effect.js judges it.
type effect struct {
	// Frame is the address of the element's document, and Goes where input would lead.
	Frame, Goes string
	Words       []string
	Editable    bool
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
	var words []string
	for first := true; first || found != nil; first = false {
		e, err := r.effectOn(ctx, found, submits)
		if err != nil {
			return err
		}
		if err := cmp.Or(r.mayVisit(e.Frame, "its target is in a frame of"), r.mayVisit(cmp.Or(e.Goes, e.Frame), "it leads to")); err != nil {
			return err
		}
		// Typing in a field that speaks of deleting deletes nothing.
		if typed := step.Action == "fill" || step.Action == "press"; submits || !typed || !e.Editable {
			words = append(append(words, e.Words...), step.Target)
		}
		if step.Action == "press" && !e.Editable && (key == "Delete" || key == "Backspace") {
			words = append(words, "delete")
		}
		if found != nil {
			found = found.To
		}
	}
	if step.Action == "select" || step.Action == "drag" {
		words = append(words, step.Value)
	}
	return r.permit(ctx, words)
}

// effectOn judges what was really found, whatever the model called it.
func (r *run) effectOn(ctx context.Context, found *engine.Found, submits bool) (e effect, err error) {
	tab := r.page.Tab()
	if found == nil {
		focus, err := typing.Focused(ctx, tab)
		if err != nil {
			return e, err
		}
		err = focus.Eval(ctx, effectJS, &e, submits, nil)
		return e, err
	}
	element := found.Element
	if element == nil {
		hit, err := r.page.DOM().HitTest(ctx, found.Point)
		if element = cmp.Or(hit.Element, hit.Top); err != nil || element == nil {
			return e, cmp.Or[error](err, &engine.Refusal{Reason: "nothing is at that point", Retry: true})
		}
	}
	if err := element.Eval(ctx, effectJS, &e, submits, r.step.Value); err != nil {
		return e, err
	}
	e.Words = append(e.Words, found.Label, element.Name)
	if found.Element == nil {
		// Without OCR, the label that the rung gave is all there is.
		lines, _ := r.client.Reader().Read(ctx, found.Frame, found.Frame.Rect(found.Box), "")
		for _, line := range lines {
			e.Words = append(e.Words, line.Text)
		}
	}
	return e, nil
}

// permit lets a step with these words go ahead, or not. Before a destructive
// one it logs the intent, and saves the page's state if that is the first.
func (r *run) permit(ctx context.Context, words []string) error {
	step := r.step
	for _, text := range words {
		for _, danger := range query.Dangers(text) {
			if !slices.Contains(step.Dangers, danger) {
				step.Dangers, r.permitted = append(step.Dangers, danger), false
			}
		}
	}
	if r.permitted || step.Dangers == nil {
		return nil
	}
	forbidden := slices.DeleteFunc(slices.Clone(step.Dangers), func(danger string) bool { return slices.Contains(r.allowed, danger) })
	if len(forbidden) > 0 && (r.confirm == nil || !r.confirm(ctx, *step)) {
		return fmt.Errorf("%w: it looks destructive; permit it with Allow or --allow %s", ErrRefused, strings.Join(forbidden, ","))
	}
	r.permitted = true
	r.log(ctx, event.Event{Time: time.Now(), Action: "intend " + step.Action, Description: step.Target, Step: len(r.Steps) + 1, Review: true,
		Reason: "a destructive step (" + strings.Join(step.Dangers, ", ") + ") was permitted: " + step.Reason}, nil, nil)
	if r.checkpoint != nil {
		return nil
	}
	saved, err := save(ctx, r.page.Tab(), r.origins)
	if err != nil {
		return fmt.Errorf("saving the page's state before a destructive step: %w", err)
	}
	r.checkpoint = saved
	return nil
}
