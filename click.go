package descry

import (
	"context"

	"github.com/descry/descry/internal/browser"
	"github.com/descry/descry/internal/engine"
	"github.com/descry/descry/internal/read/dom"
)

// Click moves the mouse to the target and presses the left button. On a canvas
// the press is held across frames, so that apps which poll input see it. A
// click that opens a JavaScript dialog has succeeded, and leaves it open.
func (l Locator) Click(ctx context.Context, opts ...Option) error {
	return l.click(ctx, "click", browser.Pointer{}, opts)
}

// DoubleClick clicks the target twice.
func (l Locator) DoubleClick(ctx context.Context, opts ...Option) error {
	return l.click(ctx, "double-click", browser.Pointer{Count: 2}, opts)
}

// RightClick clicks the target with the right button.
func (l Locator) RightClick(ctx context.Context, opts ...Option) error {
	return l.click(ctx, "right-click", browser.Pointer{Button: "right"}, opts)
}

func (l Locator) click(ctx context.Context, name string, how browser.Pointer, opts []Option) error {
	_, err := l.do(ctx, name, dom.NeedClick, opts, func(ctx context.Context, found *engine.Found, s settings) error {
		return l.tab().Click(ctx, found.Point, l.pointer(how, found, s))
	})
	return err
}

// Tap touches the target with one finger.
func (l Locator) Tap(ctx context.Context, opts ...Option) error {
	_, err := l.do(ctx, "tap", dom.NeedClick, opts, func(ctx context.Context, found *engine.Found, s settings) error {
		return l.tab().Tap(ctx, found.Point, l.pointer(browser.Pointer{}, found, s))
	})
	return err
}

// Hover moves the mouse onto the target.
func (l Locator) Hover(ctx context.Context, opts ...Option) error {
	_, err := l.do(ctx, "hover", dom.NeedHover, opts, func(ctx context.Context, found *engine.Found, s settings) error {
		return l.tab().Hover(ctx, found.Point, s.hold)
	})
	return err
}

func (l Locator) tab() *browser.Tab { return l.page.engine().Tab() }

// pointer completes how for a press on found.
func (l Locator) pointer(how browser.Pointer, found *engine.Found, s settings) browser.Pointer {
	how.Hold = s.hold
	how.Brief = found.Element != nil && !l.target.Aimed()
	how.BeforePress = func(ctx context.Context) error { return l.page.engine().Reachable(ctx, l.target, found) }
	return how
}
