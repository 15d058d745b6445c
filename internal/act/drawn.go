package act

import (
	"context"
	"errors"
	"image"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/descry/descry/fallback"
	"github.com/descry/descry/internal/browser"
	"github.com/descry/descry/internal/engine"
	"github.com/descry/descry/internal/query"
	"github.com/descry/descry/internal/read/entry"
	"github.com/descry/descry/internal/read/text"
	"github.com/descry/descry/internal/typing"
)

// This file fills a field that an app draws and edits itself, as a remote desktop does.

const (
	// echoing is how long a key may take to show.
	echoing = 2500 * time.Millisecond
	// glancing is the pause between two looks at the field.
	glancing = 40 * time.Millisecond
	// mostRounds bounds the changes that are waited for while a field is emptied, or takes its text.
	mostRounds = 20
)

// drawnField is a field that shows a caret, and has no editor in the DOM.
type drawnField struct {
	page       *engine.Page
	box, caret image.Rectangle
	// focus is the canvas, or whatever else takes the keys for it.
	focus *typing.Focus
}

// fieldAt returns the field that the pixels show at a drawn target, or nothing.
func (a Action) fieldAt(ctx context.Context, found *engine.Found, kind query.Kind) (image.Rectangle, error) {
	if found.Element != nil || a.Target.Aimed() || !kind.In("", query.Field, query.Dropdown) {
		return image.Rectangle{}, nil
	}
	box, err := a.Page.Client().Sight().Field(ctx, found.Frame, found.Frame.Pixel(found.Point))
	if errors.Is(err, text.ErrUnavailable) {
		err = nil
	}
	return box, err
}

// awaitCaret watches a field that was clicked. It returns an editor that accept
// takes if one gets the focus, or else the field if a caret shows in it, or neither.
func (a Action) awaitCaret(ctx context.Context, found *engine.Found, box image.Rectangle, accept func(*typing.Focus) bool) (*typing.Focus, *drawnField, error) {
	first := entry.At(found.Frame, box)
	last := first
	for range looks(a.answering(found)) {
		frame, err := a.Page.Snapshot(ctx)
		if err != nil {
			return nil, nil, err
		}
		focus, ok, err := typing.Await(ctx, a.Page.Tab(), glancing, accept)
		if ok || err != nil {
			return focus, nil, err
		}
		now := entry.At(frame, box)
		caret, ok := now.Caret(first)
		if !ok {
			caret, ok = now.Caret(last)
		}
		if ok && !focus.Editor {
			return nil, &drawnField{a.Page, box, caret, focus}, nil
		}
		last = now
	}
	return nil, nil, nil
}

// replace makes text the field's content, and reads it back.
func (f *drawnField) replace(ctx context.Context, text string) error {
	if strings.ContainsAny(text, "\t\r\n") {
		return &engine.Refusal{Reason: "Enter or Tab could leave a drawn field, so nothing was typed or cleared; use Page.Type for such a text"}
	}
	empty, err := f.empty(ctx)
	if err != nil || text == "" {
		return err
	}
	for _, r := range text {
		if err := f.focus.Guard(ctx, func() error { return f.page.Tab().Key(ctx, r) }); err != nil {
			return err
		}
		if err := f.page.Tab().NextFrame(ctx); err != nil {
			return err
		}
	}
	return f.confirm(ctx, empty, text)
}

func (f *drawnField) press(ctx context.Context, keys ...string) error {
	for _, key := range keys {
		if err := f.focus.Guard(ctx, func() error { return f.page.Tab().Press(ctx, key) }); err != nil {
			return err
		}
	}
	return nil
}

// look returns the field as it is now, without its caret.
func (f *drawnField) look(ctx context.Context) (entry.Entry, error) {
	frame, err := f.page.Snapshot(ctx)
	if err != nil {
		return entry.Entry{}, err
	}
	return entry.At(frame, f.box).Without(f.caret), nil
}

// changed waits until the field differs from before and is still again. It reports whether that happened.
func (f *drawnField) changed(ctx context.Context, before entry.Entry) (entry.Entry, bool, error) {
	last := before
	for end := time.Now().Add(echoing); ; {
		late := time.Now().After(end)
		now, err := f.look(ctx)
		if err != nil {
			return now, false, err
		}
		if differs := !now.Same(before); late || differs && now.Same(last) {
			return now, differs, nil
		}
		last = now
		if err := browser.Sleep(ctx, glancing); err != nil {
			return now, false, err
		}
	}
}

func (f *drawnField) read(ctx context.Context, e entry.Entry) (string, error) {
	frame, box := e.Frame()
	contents, err := f.page.Client().Sight().Contents(ctx, frame, box)
	if err != nil {
		return "", err
	}
	return contents[0].Text, nil
}

// empty deletes the field's text with keys that act only at a caret, and
// returns what is left: a placeholder, a prefix or an icon.
func (f *drawnField) empty(ctx context.Context) (entry.Entry, error) {
	now, err := f.look(ctx)
	keys := []string{"End", "Shift+Home", "Backspace"}
	for round := range mostRounds {
		if err != nil || now.Blank() {
			return now, err
		}
		if err := f.press(ctx, keys...); err != nil {
			return now, err
		}
		var shorter bool
		now, shorter, err = f.changed(ctx, now)
		if err != nil || !shorter && round > 0 {
			return now, err
		}
		// Some fields have no selection, and some have more lines.
		keys = []string{"End"}
		for range now.Letters() {
			keys = append(keys, "Backspace", "Delete")
		}
	}
	return now, &engine.Refusal{Reason: "its old text could not all be deleted, so nothing was typed"}
}

// confirm waits for the field to show text, or a dot for each of its characters.
func (f *drawnField) confirm(ctx context.Context, empty entry.Entry, text string) error {
	count := utf8.RuneCountInString(text)
	last := empty
	for range mostRounds {
		now, differs, err := f.changed(ctx, last)
		if err != nil {
			return err
		}
		if !differs {
			break
		}
		full := now.Full(empty)
		if dots := now.Dots(empty); dots == count || full && 0 < dots && dots < count {
			return nil
		}
		reading, err := f.read(ctx, now)
		if err != nil || typing.ReadsAs(reading, text, full) {
			return err
		}
		last = now
	}
	return &engine.Refusal{Outcome: fallback.Unsure, Reason: "the text was typed, but the field is not seen to hold it; it may limit or filter its input, or be hard to read; check it with Text"}
}
