package harness

import (
	"context"
	"fmt"
	"strings"
	"time"
	"unicode"

	"github.com/descry/descry/coords"
	"github.com/descry/descry/fallback"
	"github.com/descry/descry/internal/act"
	"github.com/descry/descry/internal/browser"
	"github.com/descry/descry/internal/engine"
	"github.com/descry/descry/internal/query"
	"github.com/descry/descry/internal/typing"
)

// focus is the element that keys go to.
type focus struct {
	typing.Focus
	// Near is set if it lies under the pointer or over the target.
	Near bool
}

func (f focus) edits() bool { return f.Editor && f.Near }

// awaitFocus reads the focus until accept takes it or limit is up, and returns whether it did.
func (p *Page) awaitFocus(ctx context.Context, box coords.Box, limit time.Duration, accept func(focus) bool) (bool, error) {
	for end := time.Now().Add(limit); ; {
		var f focus
		if err := p.run(ctx, step{Step: "focus", Box: box}, &f); err != nil {
			return false, err
		}
		if ok := accept(f); ok || time.Now().After(end) {
			return ok, nil
		}
	}
}

// Fill replaces the text of the editor that a click or a double click on the target opens, and reads it back.
func (a Action) Fill(ctx context.Context, text string) error {
	if strings.ContainsFunc(text, unicode.IsControl) {
		return fmt.Errorf("%w: without Chromium, fill takes one line with no tab; use type for more", engine.ErrInput)
	}
	return a.input(ctx, "fill", func(ctx context.Context, found *engine.Found, under hit) error {
		if err := a.openEditor(ctx, found, under); err != nil {
			return err
		}
		return a.Page.replace(ctx, found.Box, text)
	})
}

func (a Action) openEditor(ctx context.Context, found *engine.Found, under hit) error {
	q, _ := query.Parse(a.Target.Description) // it parsed when it was found
	if q.Main.Kind == query.Button || q.Main.Kind == query.Link {
		return &engine.Refusal{Reason: fmt.Sprintf("a %s takes no text", q.Main.Kind)}
	}
	if e := under.Element; e != nil && e.Control && !e.Editable && e.Role != "gridcell" {
		return &engine.Refusal{Reason: fmt.Sprintf("a click there would press a %s, which takes no text", e.Role)}
	}
	if err := a.Page.click(ctx, browser.Pointer{}); err != nil {
		return err
	}
	if open, err := a.Page.awaitFocus(ctx, found.Box, act.Prompting, focus.edits); open || err != nil {
		return err
	}
	if err := a.stillThere(ctx, found); err != nil {
		return err
	}
	if err := a.Page.click(ctx, browser.Pointer{Count: 2}); err != nil {
		return err
	}
	if open, err := a.Page.awaitFocus(ctx, found.Box, act.Reacting, focus.edits); open || err != nil {
		return err
	}
	return &engine.Refusal{Reason: "no editor opened after a click and a double click, so nothing was typed or cleared; a field that the app draws itself needs Chromium, or type"}
}

// stillThere checks a target that has been clicked. Being selected may have changed its looks, so it is found afresh.
func (a Action) stillThere(ctx context.Context, found *engine.Found) error {
	s, err := a.Page.still(ctx)
	if err != nil {
		return err
	}
	screen := a.Page.screen(s, engine.Context{})
	now, err := screen.Beside(ctx, "the target", a.Target)
	if err != nil || !found.Box.Contains(now.Box.Center()) {
		return &engine.Refusal{Reason: "it was clicked and opened no editor, and is no longer found there"}
	}
	_, err = a.reach(ctx, found.Point)
	return err
}

// replace types over all that the focused editor holds.
func (p *Page) replace(ctx context.Context, box coords.Box, text string) error {
	var selected focus
	if err := p.run(ctx, step{Step: "select", Box: box}, &selected); err != nil {
		return err
	}
	if !selected.edits() {
		return &engine.Refusal{Reason: "something else took the focus, so nothing was typed"}
	}
	var err error
	if text != "" {
		err = p.Type(ctx, text)
	} else if selected.Value != "" {
		err = p.Press(ctx, "Backspace")
	}
	if err != nil {
		return err
	}
	if arrived, err := p.awaitFocus(ctx, box, act.Reacting, func(f focus) bool { return f.Editor && f.Holds(text) }); arrived || err != nil {
		return err
	}
	return &engine.Refusal{Reason: "it does not hold the text that was typed"}
}

// Press clicks the target, and presses a key or a combination.
func (a Action) Press(ctx context.Context, keys string) error {
	if _, err := browser.ParseKeys(keys); err != nil {
		return fmt.Errorf("%w: %w", engine.ErrInput, err)
	}
	a.Hold = 0 // they are among the keys
	return a.input(ctx, "press", func(ctx context.Context, found *engine.Found, under hit) error {
		if e := under.Element; e != nil && e.Control && !e.Editable {
			return &engine.Refusal{Reason: fmt.Sprintf("without Chromium only a click gives the focus, and that would press the %s", e.Role)}
		}
		if err := a.Page.click(ctx, browser.Pointer{}); err != nil {
			return err
		}
		strayed, err := a.Page.awaitFocus(ctx, found.Box, 0, func(f focus) bool { return f.Editor && !f.Near })
		if err != nil {
			return err
		}
		if strayed {
			return &engine.Refusal{Reason: "it was clicked, but a field elsewhere has the focus, so no key was pressed"}
		}
		return a.Page.Press(ctx, keys)
	})
}

// SetChecked brings a checkbox to a state, and logs that under name.
func (a Action) SetChecked(ctx context.Context, name string, want bool) error {
	_, err := a.do(ctx, name, func(ctx context.Context, screen *engine.Screen, found *engine.Found) error {
		checked, known, err := readToggle(ctx, screen, found)
		if err != nil {
			return err
		}
		if !known {
			return &engine.Refusal{Outcome: fallback.Unsure, Reason: "it shows no checked state, and a blind click could undo one; use click if you mean to toggle it"}
		}
		if _, err := a.aim(ctx, found); err != nil || checked == want {
			return err
		}
		if err := a.holding(ctx, func() error { return a.Page.click(ctx, browser.Pointer{}) }); err != nil {
			return err
		}
		return a.Page.awaitToggle(ctx, found, want)
	})
	return err
}

func (p *Page) awaitToggle(ctx context.Context, found *engine.Found, want bool) error {
	return act.AwaitToggle(act.Reacting, func() (bool, error) {
		s, err := p.still(ctx)
		if err != nil {
			return false, err
		}
		checked, known, err := readToggle(ctx, p.screen(s, engine.Context{}), found)
		return known && checked == want, err
	})
}

// readToggle returns the state of the checkbox in found's box, and moves found's point onto it.
func readToggle(ctx context.Context, screen *engine.Screen, found *engine.Found) (checked, known bool, err error) {
	frame, err := screen.Frame()
	if err != nil {
		return false, false, err
	}
	toggle, err := screen.Client().Sight().Toggle(ctx, frame, frame.Rect(found.Box))
	if checked, known = toggle.Checked(); known {
		found.Point = frame.Box(toggle.Box).Center()
	}
	return checked, known, err
}
