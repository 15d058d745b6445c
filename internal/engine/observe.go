package engine

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/descry/descry/coords"
	"github.com/descry/descry/fallback"
	"github.com/descry/descry/internal/model/outline"
	"github.com/descry/descry/internal/read/dom"
)

// maxDrawnLines bounds the text that an observation quotes from canvases.
const maxDrawnLines = 120

// Observation is a page in words, for a model that decides what to do next.
type Observation struct {
	Address  string
	Controls outline.List
	// Omitted counts the controls that did not fit in the list.
	Omitted int
	Notices []string
	// Canvas is set if the page shows one, and Drawn is what OCR read there.
	Canvas bool
	Drawn  []string
	// Frame is the masked, still screen.
	Frame *coords.Frame

	digest int
}

// Observe waits for the page to be still and describes it. Of more than size
// controls, it keeps those that the words are likeliest to be about.
func (p *Page) Observe(ctx context.Context, words string, size int) (o Observation, err error) {
	if o.Frame, err = p.Capture(ctx); err != nil {
		return o, err
	}
	if o.Address, err = p.tab.URL(ctx); err != nil {
		return o, err
	}
	listing, err := p.Outline(ctx, dom.Survey{})
	if err != nil {
		return o, err
	}
	o.digest = listing.Digest
	o.Controls, o.Notices, o.Canvas = outline.Best(listing.Controls, words, size), listing.Notices, listing.Drawn > 0
	o.Omitted = len(listing.Controls) - len(o.Controls)
	if !o.Canvas || !p.client.uses(fallback.Text) {
		return o, nil
	}
	canvases, err := p.DOM().Boxes(ctx, []string{"canvas"})
	if err != nil {
		return o, err
	}
	lines, err := p.client.Reader().Read(ctx, o.Frame, o.Frame.Image.Rect, words)
	if unreadable(err) {
		return o, nil
	}
	for _, line := range lines {
		at := o.Frame.Box(line.Box).Center()
		drawn := slices.ContainsFunc(canvases, func(b coords.Box) bool { return b.Contains(at) })
		listed := slices.ContainsFunc(o.Controls, func(c *dom.Control) bool { return c.Name == line.Text && c.Box.Contains(at) })
		if drawn && !listed && line.Confidence >= 0.5 && len(o.Drawn) < maxDrawnLines {
			o.Drawn = append(o.Drawn, line.Text)
		}
	}
	return o, err
}

// Same reports whether nothing has happened between two observations. Focus and
// hover are nothing, but on a canvas they cannot be told from anything else.
func (o Observation) Same(later Observation) bool {
	samePlace := func(a, b *dom.Control) bool { return a.Box == b.Box }
	return o.Address == later.Address && o.digest == later.digest && o.String() == later.String() &&
		slices.EqualFunc(o.Controls, later.Controls, samePlace) && (!o.Canvas || !Changed(o.Frame, later.Frame))
}

// String writes the observation, with all of the page's text in quotes.
func (o Observation) String() string {
	var b strings.Builder
	fmt.Fprintf(&b, "Page: %q\n", Path(o.Address))
	if len(o.Notices) > 0 {
		fmt.Fprintf(&b, "Headings and messages: %q\n", o.Notices)
	}
	fmt.Fprintf(&b, "Controls:\n%s", o.Controls)
	if o.Omitted > 0 {
		fmt.Fprintf(&b, "(%d more are not listed; describe one to use it)\n", o.Omitted)
	}
	if o.Canvas {
		fmt.Fprintf(&b, "Text on the canvas: %.80q\n", o.Drawn)
	}
	return b.String()
}
