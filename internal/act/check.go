package act

import (
	"context"
	"errors"

	"github.com/descry/descry/fallback"
	"github.com/descry/descry/internal/browser"
	"github.com/descry/descry/internal/engine"
	"github.com/descry/descry/internal/read/dom"
	"github.com/descry/descry/internal/read/text"
)

// SetChecked brings a checkbox to a state, and logs that under name.
func (a Action) SetChecked(ctx context.Context, name string, want bool) error {
	_, err := a.do(ctx, name, dom.NeedClick, func(ctx context.Context, found *engine.Found) error {
		checked, known, err := a.readChecked(ctx, found)
		switch {
		case err != nil:
			return err
		case !known:
			return &engine.Refusal{Reason: "it shows no checked state, and a blind click could undo one; use Click if you mean to toggle it", Outcome: fallback.Unsure}
		case checked == want:
			return nil
		}
		if err := a.click(ctx, found, browser.Pointer{}); err != nil {
			return err
		}
		return AwaitToggle(a.answering(found), func() (bool, error) {
			checked, known, err := a.readChecked(ctx, found)
			if err != nil || known && checked == want {
				return err == nil, err
			}
			return false, a.Page.Tab().NextFrame(ctx)
		})
	})
	return err
}

// readChecked returns the target's state. On a canvas it also moves found's
// point onto the checkbox, which need not be in the middle of its cell.
func (a Action) readChecked(ctx context.Context, found *engine.Found) (checked, known bool, err error) {
	if found.Element != nil {
		e, err := current(ctx, found)
		if e == nil {
			return false, false, err
		}
		var state *bool
		err = e.Eval(ctx, `async function () {
			await new Promise((done) => setTimeout(done)); // after the timers that a click has set
			if (this.matches('input[type=checkbox], input[type=radio]')) return this.checked;
			const state = this.ariaChecked ?? this.ariaPressed;
			return state === null ? null : state === 'true';
		}`, &state)
		return state != nil && *state, state != nil, err
	}
	frame := found.Frame
	if a.Screen == nil {
		if frame, err = a.Page.Snapshot(ctx); err != nil {
			return false, false, err
		}
	}
	toggle, err := a.client().Sight().Toggle(ctx, frame, frame.Rect(found.Box))
	if err != nil && !errors.Is(err, text.ErrUnavailable) {
		return false, false, err
	}
	if checked, known = toggle.Checked(); known {
		found.Point = frame.Box(toggle.Box).Center()
	}
	return checked, known, nil
}
