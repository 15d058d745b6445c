package act

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/descry/descry/coords"
	"github.com/descry/descry/fallback"
	"github.com/descry/descry/internal/browser"
	"github.com/descry/descry/internal/engine"
	"github.com/descry/descry/internal/query"
	"github.com/descry/descry/internal/read/dom"
	"github.com/descry/descry/internal/typing"
)

// reach is the distance, in CSS pixels, within which a prompt that the click opened is.
const reach = 80

// Fill replaces the text of the target's editor, and reads it back.
func (a Action) Fill(ctx context.Context, text string) error {
	a.Err = errors.Join(a.Err, typing.Validate(text))
	_, err := a.do(ctx, "fill", dom.NeedFill, func(ctx context.Context, found *engine.Found) error {
		if e := found.Element; e != nil && e.Editable {
			return refuseLost(a.fillField(ctx, found, text))
		}
		editor, drawn, err := a.openEditor(ctx, found)
		if err != nil {
			return err
		}
		if drawn != nil {
			return refuseLost(drawn.replace(ctx, text))
		}
		return refuseLost(typing.Replace(ctx, a.Page.Tab(), editor, text))
	})
	return err
}

func refuseLost(err error) error {
	if errors.Is(err, typing.ErrLost) {
		return &engine.Refusal{Reason: err.Error()}
	}
	return err
}

// openEditor clicks a cell or a drawn target until it takes keys. It returns
// the editor that has the focus then, or else the drawn field that shows a caret.
func (a Action) openEditor(ctx context.Context, found *engine.Found) (*typing.Focus, *drawnField, error) {
	q, _ := query.Parse(a.Target.Description)
	if q.Main.Kind == query.Button || q.Main.Kind == query.Link {
		return nil, nil, &engine.Refusal{Reason: fmt.Sprintf("a %s takes no text", q.Main.Kind)}
	}
	tab := a.Page.Tab()
	before, err := typing.Focused(ctx, tab)
	if err != nil {
		return nil, nil, err
	}
	m, err := a.aim(ctx, found, true)
	if err != nil {
		return nil, nil, err
	}
	if other := m.otherControl(); other != nil {
		return nil, nil, &engine.Refusal{Reason: fmt.Sprintf("a click there would press %s, which takes no text", other)}
	}
	if err := tab.Click(ctx, found.Point, a.pointer(browser.Pointer{}, m)); err != nil {
		return nil, nil, err
	}
	// An editor elsewhere, such as a search box that kept the focus, is not the target's.
	place := found.Box
	if m.chosen {
		place = coords.Box{X: found.Point.X, Y: found.Point.Y}
	}
	own := func(f *typing.Focus) bool { return f.At(place) || f.At(grow(place, reach)) && !f.Is(before) }
	clicked, ok, err := typing.Await(ctx, tab, Prompting, own)
	if ok || err != nil {
		return clicked, nil, err
	}
	field, err := a.fieldAt(ctx, found, q.Main.Kind)
	if err != nil {
		return nil, nil, err
	}
	if !field.Empty() {
		editor, drawn, err := a.awaitCaret(ctx, found, field, own)
		if editor != nil || drawn != nil || err != nil {
			return editor, drawn, err
		}
	}
	editor, err := a.doubleClickOpen(ctx, m, place, clicked)
	return editor, nil, err
}

// doubleClickOpen opens the editor at a place where one click has only left the focus on clicked.
func (a Action) doubleClickOpen(ctx context.Context, m *aim, place coords.Box, clicked *typing.Focus) (*typing.Focus, error) {
	tab, found := a.Page.Tab(), m.found
	twice := browser.Pointer{Count: 2, BeforePress: m.unobstructed, BetweenPresses: m.unobstructed} // the click may have had an element rendered anew
	if found.Element == nil {
		twice.BeforePress = func(ctx context.Context) error { return a.stillThere(ctx, m) }
	}
	if err := tab.Click(ctx, found.Point, twice); err != nil {
		// What came between the presses may be the very editor, which the first one opened.
		if editor, ok, _ := typing.Await(ctx, tab, Prompting, func(f *typing.Focus) bool { return f.At(place) }); ok {
			return editor, nil
		}
		return nil, final(err)
	}
	editor, ok, err := typing.Await(ctx, tab, typing.Opening, func(f *typing.Focus) bool { return f.At(place) || !f.Is(clicked) })
	if err == nil && !ok {
		err = &engine.Refusal{Reason: "no editor opened after a click and a double click, and no field showed a caret, so nothing was typed or cleared; if the app reads keys itself, use Page.Type"}
	}
	return editor, err
}

// stillThere is m's check for a drawn target that has been clicked. Being
// selected may have changed its looks, so it may be found afresh at the same place.
func (a Action) stillThere(ctx context.Context, m *aim) error {
	err := m.check(ctx)
	if refusal, ok := errors.AsType[*engine.Refusal](err); !ok || !refusal.Retry || m.chosen {
		return err
	}
	a.Timeout = time.Nanosecond
	now, missed := a.Locate(ctx)
	if missed != nil || now.Element != nil || !grow(now.Box, play).Contains(m.found.Point) || !grow(m.found.Box, play).Contains(now.Point) {
		return err
	}
	return m.unobstructed(ctx)
}

// Press focuses the target, and presses a key or a combination.
func (a Action) Press(ctx context.Context, keys string) error {
	_, err := browser.ParseKeys(keys)
	a.Err = errors.Join(a.Err, err)
	_, err = a.do(ctx, "press", dom.NeedClick, func(ctx context.Context, found *engine.Found) error {
		focus, err := a.focusForKeys(ctx, found)
		if err != nil {
			return err
		}
		return refuseLost(focus.Guard(ctx, func() error { return a.Page.Tab().Press(ctx, keys) }))
	})
	return err
}

func (a Action) focusForKeys(ctx context.Context, found *engine.Found) (*typing.Focus, error) {
	if e := found.Element; e != nil && !e.Drawn() {
		return a.focus(ctx, e)
	}
	if err := a.click(ctx, found, browser.Pointer{}); err != nil {
		return nil, err
	}
	focus, err := typing.Focused(ctx, a.Page.Tab())
	if err == nil && focus.Editor && !focus.At(grow(found.Box, reach)) {
		err = &engine.Refusal{Reason: "it was clicked, but a field elsewhere has the focus, so no key was pressed; if the key is meant for that, use Page.Press"}
	}
	return focus, err
}

// Type sends text to whatever has focus.
func Type(ctx context.Context, page *engine.Page, text string) error {
	err := errors.Join(page.Usable(), typing.Validate(text))
	if err == nil {
		err = typing.Type(ctx, page.Tab(), text)
	}
	if errors.Is(err, typing.ErrLost) {
		err = fmt.Errorf("%w: %w", fallback.ErrBlocked, err)
	}
	return err
}
