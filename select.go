package descry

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

// Select chooses the option with the given label. A native list is set
// directly, since its popup is not part of the page, and also takes an option's
// value. Any other is clicked open, and the option is looked for only in what
// that brought up.
func (l Locator) Select(ctx context.Context, option string, opts ...Option) error {
	if query.Fold(option) == "" {
		l.err = errors.Join(l.err, errors.New("the option to select is empty"))
	}
	var popup *Box
	var before dom.Listing // the controls of the page with the list closed
	_, err := l.do(ctx, "select", dom.NeedClick, opts, func(ctx context.Context, found *engine.Found, s settings) (err error) {
		if e := found.Element; e != nil {
			if native, err := selectNative(ctx, e, option); native || err != nil {
				return err
			}
			if e.Role == "listbox" || e.Role == "radiogroup" { // open already: a click would choose
				popup = &found.Box
				return nil
			}
		}
		if before, err = l.page.engine().Outline(ctx, dom.Survey{}); err != nil {
			return err
		}
		popup, err = l.openList(ctx, found, s)
		return err
	})
	if err != nil || popup == nil {
		return err
	}
	choice := Locator{page: l.page, target: engine.Target{Description: option, Kinds: []query.Kind{query.Option, query.MenuItem, ""}}}
	_, err = choice.request(ctx, engine.Request{Action: "click", Need: dom.NeedClick, Region: popup}, opts,
		func(ctx context.Context, found *engine.Found, s settings) error {
			if e := found.Element; e != nil && slices.ContainsFunc(before.Controls, func(c *dom.Control) bool { return c.ID == e.ID && !c.Hidden && c.Role != "option" }) {
				return &engine.Refusal{Outcome: fallback.NotFound, Retry: true, Reason: e.String() + " was there before the list opened, so it is none of its options"}
			}
			return l.tab().Click(ctx, found.Point, choice.pointer(browser.Pointer{}, found, s))
		})
	return err
}

// openList clicks the target and returns the part of the screen that changed.
func (l Locator) openList(ctx context.Context, found *engine.Found, s settings) (*Box, error) {
	page := l.page.engine()
	before, err := page.Snapshot(ctx)
	if err != nil {
		return nil, err
	}
	if err := l.tab().Click(ctx, found.Point, l.pointer(browser.Pointer{}, found, s)); err != nil {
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
func opened(before, after *coords.Frame, control Box) image.Rectangle {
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
