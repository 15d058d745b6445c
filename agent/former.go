package agent

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/descry/descry/coords"
	"github.com/descry/descry/fallback"
	"github.com/descry/descry/internal/engine"
	"github.com/descry/descry/internal/model/outline"
	"github.com/descry/descry/internal/read/dom"
	reading "github.com/descry/descry/internal/read/text"
)

// This file words a page as the first release did. Its cached decisions and
// recordings are filed under those words, so not one of them may change.

const formerCanvas = "Text on the canvas:"

// formerly returns v in those words, and with those numbers.
func (r *run) formerly(ctx context.Context, v view) (view, error) {
	controls := outline.Best(v.listing.Controls, r.goal, 2*r.client.Config().OutlineSize)
	var b strings.Builder
	fmt.Fprintf(&b, "Page: %q\n", engine.Path(v.address))
	if len(v.listing.Notices) > 0 {
		fmt.Fprintf(&b, "Headings and messages: %q\n", v.listing.Notices)
	}
	fmt.Fprintf(&b, "Controls:\n%s", controls)
	if omitted := len(v.listing.Controls) - len(controls); omitted > 0 {
		fmt.Fprintf(&b, "(%d more are not listed; describe one to use it)\n", omitted)
	}
	v.controls, v.others, v.former = controls, nil, true
	if v.canvas() {
		drawn, err := r.drawnText(ctx, v)
		if err != nil {
			return v, err
		}
		fmt.Fprintf(&b, "%s %.80q\n", formerCanvas, drawn)
	}
	v.words = r.hide(b.String())
	return v, nil
}

// drawnText returns the lines that OCR reads on canvases, and that are no control's name.
func (r *run) drawnText(ctx context.Context, v view) (drawn []string, err error) {
	const most, leastConfidence = 120, 0.5
	if !slices.Contains(r.client.Config().Rungs, fallback.Text) {
		return nil, nil
	}
	canvases, err := r.page.DOM().Boxes(ctx, []string{"canvas"})
	if err != nil {
		return nil, err
	}
	lines, err := r.client.Reader().Read(ctx, v.Frame, v.Frame.Image.Rect, r.goal)
	if errors.Is(err, reading.ErrUnavailable) || errors.Is(err, reading.ErrCrowded) {
		return nil, nil
	}
	for _, line := range lines {
		at := v.Frame.Box(line.Box).Center()
		onCanvas := slices.ContainsFunc(canvases, func(b coords.Box) bool { return b.Contains(at) })
		listed := slices.ContainsFunc(v.controls, func(c *dom.Control) bool { return c.Name == line.Text && c.Box.Contains(at) })
		if onCanvas && !listed && line.Confidence >= leastConfidence && len(drawn) < most {
			drawn = append(drawn, line.Text)
		}
	}
	return drawn, err
}
