package descry

import (
	"context"
	"errors"
	"strings"

	"github.com/descry/descry/internal/act"
	"github.com/descry/descry/internal/browser"
)

// Click moves the mouse to the target and presses the left button. On a canvas
// the press is held across frames, so that apps which poll input see it. A
// click that opens a JavaScript dialog has succeeded, and leaves it open for
// [Page.AcceptDialog]. A click on an option of an open native list chooses it.
func (l Locator) Click(ctx context.Context, opts ...Option) error {
	return l.action(opts).LeftClick(ctx)
}

// DoubleClick clicks the target twice.
func (l Locator) DoubleClick(ctx context.Context, opts ...Option) error {
	return l.action(opts).DoubleClick(ctx)
}

// RightClick clicks the target with the right button.
func (l Locator) RightClick(ctx context.Context, opts ...Option) error {
	return l.action(opts).RightClick(ctx)
}

// Tap touches the target with one finger.
func (l Locator) Tap(ctx context.Context, opts ...Option) error {
	return l.action(opts).Click(ctx, "tap", browser.Pointer{Touch: true})
}

// Hover moves the mouse onto the target.
func (l Locator) Hover(ctx context.Context, opts ...Option) error {
	return l.action(opts).Hover(ctx)
}

// Fill replaces the text of a field, an editor, a grid cell or a shape, and
// reads it back. A mask may add formatting, but a changed value is [ErrBlocked].
// The boxes of a one-time code get a character each, and a slider takes a number.
// On a canvas it clicks, then double-clicks if need be, until an editor has
// focus; if none does, it refuses with nothing typed or cleared. It presses no
// key to commit the edit, as apps differ: follow it with [Page.Press].
func (l Locator) Fill(ctx context.Context, text string, opts ...Option) error {
	return l.action(opts).Fill(ctx, text)
}

// Upload gives files to a file input, or to a button or drop zone that opens
// the file chooser. It clicks the target, and answers the chooser in place of
// showing it. The paths must be the same on the browser's machine.
func (l Locator) Upload(ctx context.Context, paths []string, opts ...Option) error {
	return l.action(opts).Upload(ctx, paths)
}

// Press focuses the target, by a click if it is drawn on a canvas, and presses
// a key as [Page.Press] does.
func (l Locator) Press(ctx context.Context, keys string, opts ...Option) error {
	return l.action(opts).Press(ctx, strings.Join(append(settle(opts).keys, keys), "+"))
}

// Check makes sure that a checkbox, radio button or switch is on. It reads the
// state first, clicks only if it must, and confirms the change. On a canvas the
// state comes from pixels, and if they do not show it the error is [ErrUnsure].
func (l Locator) Check(ctx context.Context, opts ...Option) error {
	return l.action(opts).SetChecked(ctx, "check", true)
}

// Uncheck is the opposite of [Locator.Check].
func (l Locator) Uncheck(ctx context.Context, opts ...Option) error {
	return l.action(opts).SetChecked(ctx, "uncheck", false)
}

// Select chooses the option with the given label. A native list is set
// directly, since its popup is not part of the page, and also takes an option's
// value. Any other is clicked open, and the option is looked for only in what
// that brought up, which is scrolled if need be.
func (l Locator) Select(ctx context.Context, option string, opts ...Option) error {
	return l.action(opts).Select(ctx, option)
}

// DragTo presses on the target, moves in small steps and releases on to. It
// serves for canvas handles and for HTML drag and drop. Both must fit on screen.
func (l Locator) DragTo(ctx context.Context, to Locator, opts ...Option) error {
	l.err = errors.Join(l.err, l.beside(to))
	return l.action(opts).DragTo(ctx, to.target)
}

// Scroll turns the mouse wheel over the target, by CSS pixels to the right and
// down. How far that moves the content is up to the app.
func (l Locator) Scroll(ctx context.Context, dx, dy float64, opts ...Option) error {
	return l.action(opts).Scroll(ctx, dx, dy)
}

// ScrollUntil scrolls the area at l, most of a screenful at a time, until
// target is on screen. It is for virtual grids and scrollback, whose content
// does not exist until it is in view. When the pixels stop changing, the error
// is the last lookup's. If target has a numbered label such as "Row 4000" and
// its kin are on screen, it jumps to where that should be.
func (l Locator) ScrollUntil(ctx context.Context, target Locator, opts ...Option) error {
	l.err = errors.Join(l.err, l.beside(target))
	return l.action(opts).ScrollUntil(ctx, target.target, settle(opts).toward)
}

// Type sends text to whatever has focus, key by key and a frame apart. If the
// first key opens an editor, the rest wait for it. A newline is Enter and a tab
// is Tab. If the page does not take the text, the error is [ErrBlocked].
func (p *Page) Type(ctx context.Context, text string) error {
	return prefix(act.Type(ctx, p.engine(), text))
}

// Press sends a key or a combination to whatever has focus: "Enter", "r",
// "Control+Shift+Z", "ControlOrMeta+A".
func (p *Page) Press(ctx context.Context, keys string) error {
	if err := p.engine().Usable(); err != nil {
		return prefix(err)
	}
	return prefix(p.engine().Tab().Press(ctx, keys))
}
