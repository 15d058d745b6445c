package descry

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/descry/descry/coords"
	"github.com/descry/descry/fallback"
	"github.com/descry/descry/internal/engine"
	"github.com/descry/descry/internal/ink"
	"github.com/descry/descry/internal/read/dom"
)

// lag is how far the accessible copy of a canvas may trail what is drawn.
const lag = 350 * time.Millisecond

// WaitVisible waits until the target is on the page and shown.
func (l Locator) WaitVisible(ctx context.Context, opts ...Option) error {
	_, err := l.do(ctx, "wait visible", dom.NeedVisible, opts, nil)
	return err
}

// WaitGone waits until the target is known not to be there. If it still is, the
// error is [ErrBlocked]; if no rung can tell, it is [ErrUnsure].
func (l Locator) WaitGone(ctx context.Context, opts ...Option) error {
	_, err := l.request(ctx, engine.Request{Action: "wait gone", Need: dom.NeedVisible, Gone: true}, opts, nil)
	return err
}

// Text returns the target's text, or a field's value. It is exact where the DOM
// or the canvas's accessible content has it. Otherwise OCR reads the target's
// box, a line of text to a line, and a doubtful reading is [ErrUnsure].
func (l Locator) Text(ctx context.Context, opts ...Option) (string, error) {
	if l.screen != nil {
		return l.screenText(ctx, opts)
	}
	var text string
	var since time.Time // when text was first seen
	_, err := l.request(ctx, engine.Request{Action: "read", Need: dom.NeedVisible, Boxless: true}, opts,
		func(ctx context.Context, found *engine.Found, _ settings) (err error) {
			if e := found.Element; e != nil && !e.Drawn() {
				var now string
				if err := e.Eval(ctx, textJS, &now); err != nil {
					return err
				}
				if since.IsZero() || now != text {
					text, since = now, time.Now()
				}
				if e.Box.W == 0 && time.Since(since) < lag {
					return &engine.Refusal{Reason: "its accessible text is still changing", Retry: true}
				}
				return nil
			}
			frame := found.Frame
			if found.Element != nil {
				if frame, err = l.page.engine().Capture(ctx); err != nil {
					return err
				}
			}
			text, err = readBox(ctx, l.page.engine().Client(), frame, found.Box)
			return err
		})
	if err != nil {
		return "", err
	}
	return text, nil
}

const textJS = `function () {
	if (this.localName === 'select') return [...this.selectedOptions].map((o) => o.label).join('\n');
	if (this.matches('textarea, input:not([type=checkbox], [type=radio])')) return this.value;
	return (this.innerText ?? this.textContent).trim() || (this.labels?.[0]?.innerText ?? this.ariaLabel ?? this.alt ?? '').trim();
}`

func (l Locator) screenText(ctx context.Context, opts []Option) (string, error) {
	found, err := l.locate(ctx, opts)
	if err != nil {
		return "", err
	}
	text, err := readBox(ctx, (*engine.Screen)(l.screen).Client(), found.Frame, found.Box)
	if refusal, ok := errors.AsType[*engine.Refusal](err); ok {
		return "", &Error{Description: l.String(), Outcome: refusal.Outcome, Verdicts: []Verdict{{Rung: fallback.Text, Outcome: refusal.Outcome, Reason: refusal.Reason}}}
	} else if err != nil {
		return "", &Error{Description: l.String(), Outcome: fallback.Failed, Cause: err}
	}
	return text, nil
}

// readBox returns the text that OCR reads in box. Runs on one line are joined
// by spaces.
func readBox(ctx context.Context, c *engine.Client, frame *coords.Frame, box Box) (string, error) {
	const legible = 0.5 // the confidence under which a reading is as likely wrong as right
	lines, err := c.Reader().Read(ctx, frame, frame.Rect(box), "")
	if err != nil {
		return "", err
	}
	var b strings.Builder
	for i, line := range lines {
		if line.Confidence < legible {
			return "", &engine.Refusal{Outcome: fallback.Unsure, Reason: fmt.Sprintf("OCR is unsure of its reading, %q", line.Text)}
		}
		if i > 0 && ink.Level(lines[i-1].Box, line.Box) {
			b.WriteByte(' ')
		} else if i > 0 {
			b.WriteByte('\n')
		}
		b.WriteString(line.Text)
	}
	return b.String(), nil
}
