package agent

import (
	"cmp"
	"context"
	_ "embed"
	"slices"

	"github.com/descry/descry/internal/engine"
	"github.com/descry/descry/internal/query"
	"github.com/descry/descry/internal/typing"
)

//go:embed effect.js
var effectJS string

// effect is what input to an element would set off, as effect.js judges it.
type effect struct {
	// Frame is the address of the element's document, and Goes where input would lead.
	Frame, Goes string
	Words       []string
	// Question is the text of its dialog or form. Answers is set if Enter in a field would say yes to that.
	Question          string
	InDialog, Answers bool
	// Browses is set if it only leads to a place, and Wordless if it shows no text of its own.
	Browses, Wordless bool
	// Top is set if it is in no frame.
	Top      bool
	Editable bool

	name string
}

func (e effect) agrees() bool { return e.Answers || slices.ContainsFunc(e.Words, query.Agrees) }

// harms returns the kinds of harm that the element does, which the model described so.
func (e effect) harms(use query.Use, description string) []string {
	kinds := query.Harms(use, e.Words...)
	// "Cancel in the Delete dialog" says only where the way out is.
	backsOut := e.InDialog && query.Declines(e.name)
	if !backsOut {
		// Judged a second time, so that the description can add a kind and cannot explain one away.
		kinds = append(kinds, query.Harms(use, append([]string{description}, e.Words...)...)...)
	}
	if e.agrees() { // "Yes" means whatever the question was
		kinds = append(kinds, query.Harms(query.Pressed, e.Question)...)
	}
	return kinds
}

// effectOn judges what was really found, whatever the model called it.
func (r *run) effectOn(ctx context.Context, found *engine.Found, submits bool) (e effect, err error) {
	if found == nil {
		return r.effectOnFocus(ctx, submits)
	}
	element := found.Element
	if element == nil {
		hit, err := r.page.DOM().HitTest(ctx, found.Point)
		element = cmp.Or(hit.Element, hit.Top)
		if err != nil || element == nil {
			return e, cmp.Or[error](err, &engine.Refusal{Reason: "nothing is at that point", Retry: true})
		}
	}
	if err := element.Eval(ctx, effectJS, &e, submits, r.step.Value); err != nil {
		return e, err
	}
	e.name, e.Words = element.Name, append(e.Words, found.Label, element.Name)
	if found.Element == nil {
		// Without OCR, the label that the rung gave is all there is.
		lines, _ := r.client.Reader().Read(ctx, found.Frame, found.Frame.Rect(found.Box), "")
		for _, line := range lines {
			e.Words = append(e.Words, line.Text)
		}
		e.Words = append(e.Words, pictured(found.Frame, found.Box, found.Point)...)
		return e, nil
	}
	if !e.Wordless {
		return e, nil
	}
	frame, err := r.page.Snapshot(ctx)
	if err != nil {
		return e, err
	}
	e.Words = append(e.Words, pictured(frame, found.Box, found.Point)...)
	return e, nil
}

// effectOnFocus judges a key that has no target.
func (r *run) effectOnFocus(ctx context.Context, submits bool) (e effect, err error) {
	focus, err := typing.Focused(ctx, r.page.Tab())
	if err != nil {
		return e, err
	}
	if err := focus.Eval(ctx, effectJS, &e, submits, nil); err != nil {
		return e, err
	}
	// A frame's boxes are not the screen's, and the middle of a page or a canvas is not what has the focus.
	if !e.Wordless || !e.Top || focus.Box.H > 2*iconReach {
		return e, nil
	}
	frame, err := r.page.Snapshot(ctx)
	if err != nil {
		return e, err
	}
	e.Words = append(e.Words, pictured(frame, focus.Box, focus.Box.Center())...)
	return e, nil
}
