package act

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

// Text returns the target's text or value.
func (a Action) Text(ctx context.Context) (string, error) {
	if a.Screen != nil {
		return a.screenText(ctx)
	}
	var text string
	var since time.Time // when text was first seen
	_, err := a.request(ctx, engine.Request{Action: "read", Need: dom.NeedVisible, Boxless: true, Dimmed: true},
		func(ctx context.Context, found *engine.Found) (err error) {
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
				if frame, err = a.Page.Capture(ctx); err != nil {
					return err
				}
			}
			text, err = readBox(ctx, a.Page.Client(), frame, found.Box)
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

func (a Action) screenText(ctx context.Context) (string, error) {
	found, err := a.Locate(ctx)
	if err != nil {
		return "", err
	}
	text, err := readBox(ctx, a.Screen.Client(), found.Frame, found.Box)
	if refusal, ok := errors.AsType[*engine.Refusal](err); ok {
		return "", &fallback.Error{Description: a.Target.String(), Outcome: refusal.Outcome, Verdicts: []fallback.Verdict{{Rung: fallback.Text, Outcome: refusal.Outcome, Reason: refusal.Reason}}}
	} else if err != nil {
		return "", &fallback.Error{Description: a.Target.String(), Outcome: fallback.Failed, Cause: err}
	}
	return text, nil
}

// readBox returns the text that OCR reads in box. Runs on one line are joined
// by spaces.
func readBox(ctx context.Context, c *engine.Client, frame *coords.Frame, box coords.Box) (string, error) {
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
