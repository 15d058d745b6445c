package descry

import (
	"context"
	"time"

	"github.com/descry/descry/fallback"
	"github.com/descry/descry/internal/browser"
	"github.com/descry/descry/internal/engine"
	"github.com/descry/descry/internal/read/dom"
	"github.com/descry/descry/internal/tick"
)

// reacting is how long an app may take to show the effect of a click.
const reacting = 1500 * time.Millisecond

// Check makes sure that a checkbox, radio button or switch is on. It reads the
// state first, clicks only if it must, and confirms the change. On a canvas the
// state comes from pixels, and if they do not show it the error is [ErrUnsure].
func (l Locator) Check(ctx context.Context, opts ...Option) error {
	return l.setChecked(ctx, "check", true, opts)
}

// Uncheck is the opposite of [Locator.Check].
func (l Locator) Uncheck(ctx context.Context, opts ...Option) error {
	return l.setChecked(ctx, "uncheck", false, opts)
}

func (l Locator) setChecked(ctx context.Context, name string, want bool, opts []Option) error {
	_, err := l.do(ctx, name, dom.NeedClick, opts, func(ctx context.Context, found *engine.Found, s settings) error {
		checked, known, err := l.readChecked(ctx, found)
		switch {
		case err != nil:
			return err
		case !known:
			return &engine.Refusal{Reason: "it shows no checked state, and a blind click could undo one; use Click if you mean to toggle it", Outcome: fallback.Unsure}
		case checked == want:
			return nil
		}
		if err := l.tab().Click(ctx, found.Point, l.pointer(browser.Pointer{}, found, s)); err != nil {
			return err
		}
		for end := time.Now().Add(reacting); time.Now().Before(end); {
			if checked, known, err = l.readChecked(ctx, found); err != nil || known && checked == want {
				return err
			}
			if err := l.tab().NextFrame(ctx); err != nil {
				return err
			}
		}
		return &engine.Refusal{Reason: "it was clicked, but its state did not change"}
	})
	return err
}

// readChecked returns the target's state. On a canvas it also moves found's
// point onto the checkbox, which need not be in the middle of its cell.
func (l Locator) readChecked(ctx context.Context, found *engine.Found) (checked, known bool, err error) {
	if e := found.Element; e != nil {
		var state *bool
		err := e.Eval(ctx, `async function () {
			await new Promise((done) => setTimeout(done)); // after the timers that a click has set
			if (this.matches('input[type=checkbox], input[type=radio]')) return this.checked;
			const state = this.ariaChecked ?? this.ariaPressed;
			return state === null ? null : state === 'true';
		}`, &state)
		return state != nil && *state, state != nil, err
	}
	frame, err := l.page.engine().Snapshot(ctx)
	if err != nil {
		return false, false, err
	}
	box, checked, known := tick.Read(frame, frame.Rect(found.Box))
	if known {
		found.Point = frame.Box(box).Center()
	}
	return checked, known, nil
}
