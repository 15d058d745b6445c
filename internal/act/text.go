package act

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/descry/descry/coords"
	"github.com/descry/descry/fallback"
	"github.com/descry/descry/internal/engine"
	"github.com/descry/descry/internal/ocr/tesseract"
	"github.com/descry/descry/internal/query"
	"github.com/descry/descry/internal/scene"
)

// lag is how far the accessible copy of a canvas may trail what is drawn.
const lag = 350 * time.Millisecond

// Text returns the target's text or value.
func (a Action) Text(ctx context.Context) (string, error) { return a.text(ctx, false) }

// PublicText is Text for a model or a file, and refuses a password and what is masked.
func (a Action) PublicText(ctx context.Context) (string, error) { return a.text(ctx, true) }

func (a Action) text(ctx context.Context, public bool) (string, error) {
	var r reading
	err := a.observe(ctx, engine.Request{Action: "read", Boxless: true}, func(ctx context.Context, found *engine.Found) error {
		err := r.update(ctx, a, found)
		if public && r.secret {
			return &engine.Refusal{Reason: "it is a password, or is masked", Hint: "read a part that no mask covers"}
		}
		return err
	})
	onlyInDoubt := r.doubted && errors.Is(err, fallback.ErrUnsure)
	if err != nil && !onlyInDoubt {
		return "", err
	}
	return r.text, err
}

// WaitText waits until the target's text is want, however either is spaced.
func (a Action) WaitText(ctx context.Context, want string) error {
	var r reading
	return a.observe(ctx, engine.Request{Action: "wait text", Boxless: true}, func(ctx context.Context, found *engine.Found) error {
		err := r.update(ctx, a, found)
		if refusal, ok := errors.AsType[*engine.Refusal](err); ok {
			refusal.Retry = true
		}
		if err != nil || slices.Equal(strings.Fields(r.text), strings.Fields(want)) != a.Not {
			return err
		}
		if a.Not {
			return &engine.Refusal{Reason: "it still has that text", Retry: true}
		}
		if r.secret {
			return &engine.Refusal{Reason: "it has another text, which is masked", Retry: true}
		}
		return &engine.Refusal{Reason: fmt.Sprintf("it reads %.200q, not %.200q", r.text, want), Retry: true}
	})
}

// reading is a target's text over the attempts of one lookup.
type reading struct {
	text    string
	since   time.Time // when text was first seen
	secret  bool      // no message may quote it
	doubted bool      // OCR read it, and is unsure
}

func (r *reading) update(ctx context.Context, a Action, found *engine.Found) error {
	q, _ := query.Parse(a.Target.Description) // it parsed when it was found
	e := found.Element
	if e == nil || e.Drawn() {
		frame, err := found.FrameToRead(ctx, a.Page)
		if err != nil {
			return err
		}
		text, err := readBox(ctx, a.client(), frame, found.Box)
		r.text, r.doubted = q.ValueIn(text), err != nil
		return err
	}
	now, secret, err := e.Text(ctx)
	if err != nil {
		return err
	}
	secret = secret || slices.ContainsFunc(a.client().Config().MaskBoxes, func(mask coords.Box) bool { return scene.Apart(mask, e.Box) < 0 })
	if !e.Editable {
		now = q.ValueIn(now)
	}
	if r.since.IsZero() || now != r.text {
		r.text, r.since, r.secret = now, time.Now(), secret
	}
	if e.Box.W == 0 && time.Since(r.since) < lag {
		return &engine.Refusal{Reason: "its accessible text is still changing", Retry: true}
	}
	return nil
}

// readBox returns the text that is drawn in box, with a refusal if a character is in doubt.
func readBox(ctx context.Context, c *engine.Client, frame *coords.Frame, box coords.Box) (string, error) {
	contents, err := c.Sight().Contents(ctx, frame, frame.Rect(box))
	if err != nil {
		return "", err
	}
	if doubt := contents[0].Doubt; doubt != "" {
		return contents[0].Text, unclear(c, doubt)
	}
	return contents[0].Text, nil
}

// unclear refuses a reading that is in doubt.
func unclear(c *engine.Client, doubt string) error {
	hint := "show it larger, by a higher pixel ratio, or read a smaller part of it"
	if c.Reader().Name() == tesseract.Name {
		hint = "`descry install` fetches PP-OCR, which is sure of more; or " + hint
	}
	return &engine.Refusal{Outcome: fallback.Unsure, Reason: doubt, Hint: hint}
}
