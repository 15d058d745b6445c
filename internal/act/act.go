// Package act holds the actions: what is done to a target once the engine has
// found it. All input to a target passes the checks in aim.go.
package act

import (
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/descry/descry/fallback"
	"github.com/descry/descry/internal/browser"
	"github.com/descry/descry/internal/engine"
	"github.com/descry/descry/internal/read/dom"
)

// Action is a target, and the settings for one action on it.
type Action struct {
	// One of Page and Screen is set.
	Page   *engine.Page
	Screen *engine.Screen
	Target engine.Target
	Hold   browser.Modifiers
	// Timeout replaces the client's, if it is not zero.
	Timeout time.Duration
	// Not makes WaitText and WaitCount wait for any other value.
	Not bool
	// Polled lets a wait run on a Screen, whose caller tries again on the next.
	Polled bool
	// Err is a misuse, which any action reports in place of acting.
	Err error
}

// step is input to a target that was just found.
type step = func(context.Context, *engine.Found) error

// do finds the target and runs then, if it is not nil.
func (a Action) do(ctx context.Context, name string, need dom.Need, then step) (*engine.Found, error) {
	return a.request(ctx, engine.Request{Action: name, Need: need}, then)
}

// request is do for a lookup that needs more than a name and a need.
func (a Action) request(ctx context.Context, req engine.Request, then step) (*engine.Found, error) {
	if a.Err == nil && a.Screen != nil {
		a.Err = fmt.Errorf("cannot %s on a saved screen; use Locate, and act with your own harness", req.Action)
	}
	if a.Err != nil {
		return nil, &fallback.Error{Description: a.Target.String(), Outcome: fallback.Failed, Cause: fmt.Errorf("%w: %w", engine.ErrInput, a.Err)}
	}
	req.Target, req.Timeout = a.Target, a.Timeout
	if req.Need != dom.NeedVisible {
		a.leaveChart(ctx)
	}
	return a.Page.Do(ctx, req, then)
}

// observe finds the target, on a page or a screen, and runs read, which sends no input.
func (a Action) observe(ctx context.Context, req engine.Request, read step) error {
	req.Target, req.Need, req.Dimmed = a.Target, dom.NeedVisible, true
	var err error
	if a.Screen != nil && a.Err == nil && (a.Polled || !strings.HasPrefix(req.Action, "wait")) {
		_, err = a.Screen.Do(ctx, req, read)
	} else {
		_, err = a.request(ctx, req, read)
	}
	return err
}

// client returns that of the page or the screen.
func (a Action) client() *engine.Client {
	if a.Screen != nil {
		return a.Screen.Client()
	}
	return a.Page.Client()
}

// Locate finds the target and sends no input.
func (a Action) Locate(ctx context.Context) (*engine.Found, error) {
	if a.Screen != nil && a.Err == nil {
		return a.Screen.Locate(ctx, a.Target)
	}
	return a.request(ctx, engine.Request{Action: "locate", Need: dom.NeedVisible, Uncovered: true}, nil)
}

// Wait waits until the target is shown.
func (a Action) Wait(ctx context.Context) error {
	_, err := a.request(ctx, engine.Request{Action: "wait visible", Need: dom.NeedVisible, Dimmed: true}, nil)
	return err
}

// WaitGone waits until the target is known not to be there.
func (a Action) WaitGone(ctx context.Context) error {
	_, err := a.request(ctx, engine.Request{Action: "wait gone", Need: dom.NeedVisible, Gone: true}, nil)
	return err
}

// Click presses on the target as how says, and logs that under name.
func (a Action) Click(ctx context.Context, name string, how browser.Pointer) error {
	_, err := a.do(ctx, name, dom.NeedClick, func(ctx context.Context, found *engine.Found) error {
		if e := found.Element; e != nil && e.Role == "option" && how.Button == "" {
			if native, err := chooseFromPopup(ctx, e); native || err != nil {
				return err
			}
		}
		return a.click(ctx, found, how)
	})
	return err
}

// LeftClick clicks the target once.
func (a Action) LeftClick(ctx context.Context) error { return a.Click(ctx, "click", browser.Pointer{}) }

// DoubleClick clicks the target twice.
func (a Action) DoubleClick(ctx context.Context) error {
	return a.Click(ctx, "double-click", browser.Pointer{Count: 2})
}

// RightClick clicks the target with the right button.
func (a Action) RightClick(ctx context.Context) error {
	return a.Click(ctx, "right-click", browser.Pointer{Button: "right"})
}

// Hover moves the mouse onto the target.
func (a Action) Hover(ctx context.Context) error {
	_, err := a.do(ctx, "hover", dom.NeedHover, a.hover)
	return err
}
