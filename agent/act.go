package agent

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/descry/descry"
	"github.com/descry/descry/internal/browser"
)

// move is a decision, ready to carry out.
type move struct {
	target descry.Locator
	other  descry.Locator // what the value names
	value  string
}

type action struct {
	name, help string
	// do is nil for an action that touches no target.
	do func(context.Context, move) error
}

func actions() []action {
	plain := func(method func(descry.Locator, context.Context, ...descry.Option) error) func(context.Context, move) error {
		return func(ctx context.Context, m move) error { return method(m.target, ctx) }
	}
	type l = descry.Locator
	return []action{
		{"click", "", plain(l.Click)}, {"double_click", "", plain(l.DoubleClick)}, {"right_click", "", plain(l.RightClick)},
		{"hover", "", plain(l.Hover)}, {"tap", "", plain(l.Tap)}, {"check", "", plain(l.Check)}, {"uncheck", "", plain(l.Uncheck)},
		{"wait_visible", "", plain(l.WaitVisible)}, {"wait_gone", "", plain(l.WaitGone)},
		{"fill", ": value is the text", func(ctx context.Context, m move) error { return m.target.Fill(ctx, m.value) }},
		{"press", ": value is a key such as Enter; the target is optional", func(ctx context.Context, m move) error { return m.target.Press(ctx, m.value) }},
		{"select", ": value is the option", func(ctx context.Context, m move) error { return m.target.Select(ctx, m.value) }},
		{"drag", ": value is the target to drop it on", func(ctx context.Context, m move) error { return m.target.DragTo(ctx, m.other) }},
		{"scroll", ": value is up, down, left or right", scroll},
		{"scroll_until", ": the target is the area, and value the target to bring into view", func(ctx context.Context, m move) error { return m.target.ScrollUntil(ctx, m.other) }},
		{"look", ": see a screenshot, if the words are not enough", nil},
		{"done", ": the goal is reached", nil},
		{"fail", ": the goal cannot be reached", nil},
	}
}

func scroll(ctx context.Context, m move) error {
	const pixels = 400
	by, ok := map[string]descry.Point{"up": {Y: -pixels}, "down": {Y: pixels}, "": {Y: pixels}, "left": {X: -pixels}, "right": {X: pixels}}[strings.ToLower(m.value)]
	if !ok {
		return fmt.Errorf("%w: scroll takes up, down, left or right", errTryAgain)
	}
	return m.target.Scroll(ctx, by.X, by.Y)
}

func actionNames() (names []string) {
	for _, a := range actions() {
		names = append(names, a.name)
	}
	return names
}

// actionName takes "DoubleClick", "double-click" and "DragTo" to the names of actions.
func actionName(name string) string {
	bare := strings.NewReplacer("_", "", "-", "", " ", "").Replace
	for _, known := range actionNames() {
		if bare(known) == strings.TrimSuffix(bare(strings.ToLower(name)), "to") {
			return known
		}
	}
	return fmt.Sprintf("%.40s", name)
}

// act carries out a decision that the fuses have admitted.
func (r *run) act(ctx context.Context, d decision, seen view) (err error) {
	switch {
	case d.Action == "done":
		return r.verify(ctx)
	case d.Action == "fail":
		return fmt.Errorf("%w: the model gave up: %s", ErrNotMet, d.Reason)
	case d.Action == "press" && d.Target == "":
		if _, err := browser.ParseKeys(string(d.Value)); err != nil {
			return errors.Join(errTryAgain, err)
		}
		if err := r.guard(ctx, nil); err != nil {
			return err
		}
		return (*descry.Page)(r.page).Press(ctx, string(d.Value))
	}
	m := move{value: r.reveal(string(d.Value))}
	if m.target, err = r.locator(ctx, d.Target, seen); err != nil {
		return err
	}
	if d.moves() {
		if m.other, err = r.locator(ctx, d.Value, seen); err != nil {
			return err
		}
	}
	return actions()[slices.Index(actionNames(), d.Action)].do(ctx, m)
}

// locator takes a description as it is, a control's number by a selector for that
// very control, and any other by a description. Each is then checked like any other.
func (r *run) locator(ctx context.Context, target text, seen view) (descry.Locator, error) {
	locator, c := (*descry.Page)(r.page).Find(seen.describe(target)), seen.control(target)
	if seen.other(target) != nil && seen.named[target] == "" {
		return locator, fmt.Errorf("%w: nothing tells %s from what is around it; describe it in other words", errTryAgain, locator)
	}
	if c == nil {
		return locator, nil
	}
	selector, err := r.page.Selector(ctx, c)
	if err == nil && selector == "" || browser.Transient(err) {
		err = fmt.Errorf("%w: %s has left the page", errTryAgain, c.Element)
	}
	return locator.Selector(selector), err
}
