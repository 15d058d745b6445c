package act

import (
	"context"
	"errors"
	"fmt"
	"image"
	"slices"
	"strings"
	"time"

	"github.com/descry/descry/coords"
	"github.com/descry/descry/fallback"
	"github.com/descry/descry/internal/browser"
	"github.com/descry/descry/internal/engine"
	"github.com/descry/descry/internal/ink"
	"github.com/descry/descry/internal/pixel"
	"github.com/descry/descry/internal/query"
	"github.com/descry/descry/internal/read/dom"
)

// Select chooses the option with the given label.
func (a Action) Select(ctx context.Context, option string) error {
	if query.Fold(option) == "" {
		a.Err = errors.Join(a.Err, errors.New("the option to select is empty"))
	}
	var popup *coords.Box
	var before dom.Listing // the controls of the page with the list closed
	_, err := a.do(ctx, "select", dom.NeedClick, func(ctx context.Context, found *engine.Found) (err error) {
		if e := found.Element; e != nil {
			if native, err := selectNative(ctx, e, option); native || err != nil {
				return err
			}
			if e.Role == "listbox" || e.Role == "radiogroup" { // open already: a click would choose
				popup = &found.Box
				return nil
			}
		}
		if before, err = a.Page.Outline(ctx, dom.Survey{}); err != nil {
			return err
		}
		popup, err = a.openList(ctx, found)
		return err
	})
	if err != nil || popup == nil {
		return err
	}
	choice := a
	choice.Target = engine.Target{Description: option, Kinds: []query.Kind{query.Option, query.MenuItem, ""}}
	_, err = choice.request(ctx, engine.Request{Action: "click", Need: dom.NeedClick, Region: popup},
		func(ctx context.Context, found *engine.Found) error {
			if e := found.Element; e != nil && slices.ContainsFunc(before.Controls, func(c *dom.Control) bool { return c.ID == e.ID && !c.Hidden && c.Role != "option" }) {
				return &engine.Refusal{Outcome: fallback.NotFound, Retry: true, Reason: e.String() + " was there before the list opened, so it is none of its options"}
			}
			return choice.click(ctx, found, browser.Pointer{})
		})
	return err
}

// openList clicks the target and returns the part of the screen that changed.
func (a Action) openList(ctx context.Context, found *engine.Found) (*coords.Box, error) {
	page := a.Page
	before, err := page.Snapshot(ctx)
	if err != nil {
		return nil, err
	}
	if err := a.click(ctx, found, browser.Pointer{}); err != nil {
		return nil, err
	}
	for end := time.Now().Add(reacting); time.Now().Before(end); {
		after, err := page.Capture(ctx)
		if err != nil {
			return nil, err
		}
		if area := opened(before, after, found.Box); !area.Empty() {
			return new(after.Box(area)), nil
		}
	}
	return nil, &engine.Refusal{Reason: "it was clicked, but no list opened"}
}

// opened returns the bounds of what changed, or nothing if that is only the
// control's own focus ring.
func opened(before, after *coords.Frame, control coords.Box) image.Rectangle {
	margin := int(16 * after.Scale())
	area := ink.Union(pixel.Diff(before.Image, after.Image))
	if area.In(after.Rect(control).Inset(-margin)) {
		return image.Rectangle{}
	}
	return area.Inset(-margin / 2).Intersect(after.Image.Rect)
}

// selectNative chooses option if e is a <select>, and reports whether it is.
func selectNative(ctx context.Context, e *dom.Element, option string) (bool, error) {
	var options []struct {
		Label, Value string
		Disabled     bool
	}
	err := e.Eval(ctx, `function () {
		return this.localName === 'select' ? [...this.options].map((o) => ({label: o.label, value: o.value, disabled: o.matches(':disabled, [hidden]')})) : null;
	}`, &options)
	if err != nil || options == nil {
		return false, err
	}
	var labels []string
	var byLabel, byValue []int
	for i, o := range options {
		labels = append(labels, fmt.Sprintf("%q", o.Label))
		if query.Fold(o.Label) == query.Fold(option) {
			byLabel = append(byLabel, i)
		} else if o.Value == option {
			byValue = append(byValue, i)
		}
	}
	if byLabel == nil {
		byLabel = byValue
	}
	switch {
	case len(byLabel) == 0:
		return true, &engine.Refusal{Outcome: fallback.NotFound, Retry: true,
			Reason: fmt.Sprintf("it has no option %q among its %d: %s", option, len(labels), strings.Join(labels[:min(len(labels), 10)], ", "))}
	case len(byLabel) > 1:
		return true, &engine.Refusal{Outcome: fallback.Ambiguous, Reason: fmt.Sprintf("%d of its options are %q; give the value of one", len(byLabel), option)}
	case options[byLabel[0]].Disabled:
		return true, &engine.Refusal{Retry: true, Reason: fmt.Sprintf("its option %q is disabled or hidden", option)}
	}
	var undone bool
	err = e.Eval(ctx, `function (index) {
		const old = this.selectedIndex;
		this.focus({preventScroll: true});
		this.selectedIndex = index;
		for (const type of ['input', 'change']) this.dispatchEvent(new Event(type, {bubbles: true, composed: type === 'input'}));
		return old !== index && this.selectedIndex === old && this.value !== '';
	}`, &undone, byLabel[0])
	if undone { // a list of commands goes back to its empty prompt, which is no refusal
		err = &engine.Refusal{Reason: fmt.Sprintf("the page put back the earlier option in place of %q", option)}
	}
	return true, err
}
