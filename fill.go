package descry

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/descry/descry/internal/browser"
	"github.com/descry/descry/internal/engine"
	"github.com/descry/descry/internal/query"
	"github.com/descry/descry/internal/read/dom"
	"github.com/descry/descry/internal/typing"
)

// Fill replaces the text of a field, a grid cell or a shape, and reads it back.
// On a canvas it clicks, then double-clicks if need be, until an editor has
// focus; if none does, it refuses with nothing typed or cleared. It presses no
// key to commit the edit, as apps differ: follow it with [Page.Press].
func (l Locator) Fill(ctx context.Context, text string, opts ...Option) error {
	l.err = errors.Join(l.err, typing.Validate(text))
	_, err := l.do(ctx, "fill", dom.NeedFill, opts, func(ctx context.Context, found *engine.Found, s settings) error {
		editor, err := l.openEditor(ctx, found, s)
		if err != nil {
			return err
		}
		if err = typing.Replace(ctx, l.tab(), editor, text); errors.Is(err, typing.ErrLost) {
			return &engine.Refusal{Reason: err.Error()}
		}
		return err
	})
	return err
}

// openEditor gives focus to the target's editor.
func (l Locator) openEditor(ctx context.Context, found *engine.Found, s settings) (*typing.Focus, error) {
	tab := l.tab()
	if e := found.Element; e != nil && e.Editable {
		return l.focusField(ctx, found, s)
	}
	if q, _ := query.Parse(l.target.Description); q.Main.Kind == query.Button || q.Main.Kind == query.Link {
		return nil, &engine.Refusal{Reason: fmt.Sprintf("a %s takes no text", q.Main.Kind)}
	}
	before, err := typing.Focused(ctx, tab)
	if err != nil {
		return nil, err
	}
	if err := tab.Click(ctx, found.Point, l.pointer(browser.Pointer{}, found, s)); err != nil {
		return nil, err
	}
	// An editor elsewhere, such as a search box that kept the focus, is not the target's.
	place := found.Box
	if l.target.Aimed() {
		place = Box{X: found.Point.X, Y: found.Point.Y}
	}
	const reach = 80 // CSS pixels within which a prompt that the click opened is
	near := Box{X: place.X - reach, Y: place.Y - reach, W: place.W + 2*reach, H: place.H + 2*reach}
	clicked, ok, err := typing.Await(ctx, tab, 150*time.Millisecond, func(f *typing.Focus) bool { return f.At(place) || f.At(near) && !f.Is(before) })
	if ok || err != nil {
		return clicked, err
	}
	if err := tab.Click(ctx, found.Point, browser.Pointer{Count: 2}); err != nil {
		return nil, err
	}
	editor, ok, err := typing.Await(ctx, tab, typing.Opening, func(f *typing.Focus) bool { return f.At(place) || !f.Is(clicked) })
	if err == nil && !ok {
		err = &engine.Refusal{Reason: "no editor opened after a click and a double click, so nothing was typed or cleared; if the app reads keys itself, use Page.Type"}
	}
	return editor, err
}

// focusField gives focus to a DOM field. It is not clicked, since that opens
// the pickers and suggestions of some.
func (l Locator) focusField(ctx context.Context, found *engine.Found, s settings) (*typing.Focus, error) {
	if err := l.tab().Hover(ctx, found.Point, s.hold); err != nil {
		return nil, err
	}
	if err := focus(ctx, found.Element); err != nil {
		return nil, err
	}
	return typing.Focused(ctx, l.tab())
}

func focus(ctx context.Context, e *dom.Element) error {
	var focused bool
	err := e.Eval(ctx, `function () {
		this.focus({preventScroll: true});
		return this.contains(this.getRootNode().activeElement);
	}`, &focused)
	if err == nil && !focused {
		err = &engine.Refusal{Reason: "it does not take the focus", Retry: true}
	}
	return err
}

// Press focuses the target, by a click if it is drawn on a canvas, and presses
// a key as [Page.Press] does.
func (l Locator) Press(ctx context.Context, keys string, opts ...Option) error {
	_, err := browser.ParseKeys(keys)
	l.err = errors.Join(l.err, err)
	_, err = l.do(ctx, "press", dom.NeedClick, opts, func(ctx context.Context, found *engine.Found, s settings) (err error) {
		if e := found.Element; e != nil && !e.Drawn() {
			err = focus(ctx, e)
		} else {
			err = l.tab().Click(ctx, found.Point, l.pointer(browser.Pointer{}, found, s))
		}
		if err != nil {
			return err
		}
		return l.tab().Press(ctx, s.with(keys))
	})
	return err
}

// Type sends text to whatever has focus, key by key and a frame apart. If the
// first key opens an editor, the rest wait for it. A newline is Enter and a tab
// is Tab. If the page does not take the text, the error is [ErrBlocked].
func (p *Page) Type(ctx context.Context, text string) error {
	err := errors.Join(p.engine().Usable(), typing.Validate(text))
	if err == nil {
		err = typing.Type(ctx, p.engine().Tab(), text)
	}
	if errors.Is(err, typing.ErrLost) {
		err = fmt.Errorf("%w: %w", ErrBlocked, err)
	}
	return prefix(err)
}

// Press sends a key or a combination to whatever has focus: "Enter", "r",
// "Control+Shift+Z", "ControlOrMeta+A".
func (p *Page) Press(ctx context.Context, keys string) error {
	if err := p.engine().Usable(); err != nil {
		return prefix(err)
	}
	return prefix(p.engine().Tab().Press(ctx, keys))
}
