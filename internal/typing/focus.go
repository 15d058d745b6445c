// Package typing puts text into whatever has focus, and checks that it arrived.
// No error from here holds the text, which may be a secret.
package typing

import (
	"context"
	_ "embed"
	"fmt"
	"time"

	"github.com/descry/descry/coords"
	"github.com/descry/descry/internal/browser"
)

//go:embed editor.js
var editorJS string

// EditorScript returns the function that runs a command on an element and describes it as a [Focus].
func EditorScript() string { return editorJS }

// activeJS finds the focused element in the document, or in the shadow root that it is called on.
const activeJS = `function () {
	let el = (this instanceof ShadowRoot ? this : document).activeElement ?? this.host ?? document.documentElement;
	while (el.shadowRoot?.activeElement) el = el.shadowRoot.activeElement;
	return el;
}`

// Focus is the element that keys go to, as it was when last read.
type Focus struct {
	// Editor is set for an editable element that a person can see. The hidden
	// text areas through which terminals and grids take keys are not editors.
	Editor bool
	// Box is in the CSS pixels of the element's own frame.
	Box     coords.Box
	Hovered bool
	IsFrame bool
	// Picker is set for an input whose value is not typed, such as a date.
	Picker bool
	// Line is set for an input, which holds one line and may format it.
	Line  bool
	Value string
	// Decimal is the decimal mark of the element's language.
	Decimal string
	// Caret changes whenever the selection does.
	Caret string
	// Handled is set if a script took the last key that the element was sent.
	Handled bool
	// Strayed is set by a guard, if keys go or went elsewhere.
	Strayed bool

	frame *browser.Frame
	node  int
}

// Focused returns the focused element, through frames and shadow roots.
func Focused(ctx context.Context, tab *browser.Tab) (*Focus, error) {
	frames, err := tab.Frames(ctx)
	if err != nil {
		return nil, err
	}
	f, err := focusIn(ctx, frames[0])
	for _, child := range frames[1:] { // parents come first
		if err != nil || !f.IsFrame {
			break
		}
		if child.Parent.ID != f.frame.ID {
			continue
		}
		var owner int
		if owner, err = child.Owner(ctx); err == nil && owner == f.node {
			f, err = focusIn(ctx, child)
		}
	}
	return f, err
}

func focusIn(ctx context.Context, frame *browser.Frame) (*Focus, error) {
	node, err := frame.InnermostNode(ctx, activeJS)
	if err != nil {
		return nil, err
	}
	return (&Focus{frame: frame, node: node}).call(ctx, "read")
}

// call runs one of editor.js's commands, and returns the element as it is after.
func (f *Focus) call(ctx context.Context, command string, args ...any) (*Focus, error) {
	now := &Focus{frame: f.frame, node: f.node}
	return now, f.frame.EvalOn(ctx, f.node, editorJS, now, append([]any{command}, args...)...)
}

// Eval calls the JavaScript function fn with the element as this.
func (f *Focus) Eval(ctx context.Context, fn string, result any, args ...any) error {
	return f.frame.EvalOn(ctx, f.node, fn, result, args...)
}

// Guard runs send, and has the page drop its input if another element has the focus by then.
func (f *Focus) Guard(ctx context.Context, send func() error) error {
	before, err := f.call(ctx, "guard")
	if err == nil && !before.Strayed {
		err = send()
	}
	after, _ := f.call(ctx, "unguard") // if the input opened a dialog or a page, the guard ends by itself
	if err == nil && (before.Strayed || after.Strayed) {
		err = fmt.Errorf("%w: something else took the focus, so nothing was typed", ErrLost)
	}
	return err
}

// Is reports whether f and g are one element.
func (f *Focus) Is(g *Focus) bool { return f.frame.ID == g.frame.ID && f.node == g.node }

// At reports whether the element lies under the pointer or over box.
func (f *Focus) At(box coords.Box) bool {
	b := f.Box
	return f.Hovered || f.frame.Parent == nil && b.X <= box.X+box.W && box.X <= b.X+b.W && b.Y <= box.Y+box.H && box.Y <= b.Y+b.H
}

// Await waits up to limit for an editor that accept takes to have focus. It
// returns what has focus then, and whether that is one.
func Await(ctx context.Context, tab *browser.Tab, limit time.Duration, accept func(*Focus) bool) (*Focus, bool, error) {
	const poll = 15 * time.Millisecond // about a frame
	for end := time.Now().Add(limit); ; {
		f, err := Focused(ctx, tab)
		if err != nil {
			return nil, false, err
		}
		if ok := f.Editor && accept(f); ok || time.Now().After(end) {
			return f, ok, nil
		}
		if err := browser.Sleep(ctx, poll); err != nil {
			return nil, false, err
		}
	}
}
