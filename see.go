package descry

import (
	"context"

	"github.com/descry/descry/internal/engine"
)

// Element is something that a page or a screenshot shows. Its JSON is what "descry see --json" prints.
type Element struct {
	// Kind is a word that descriptions use, such as "button", "field", "text", "icon", "row" or "dialog".
	Kind string `json:"kind"`
	// Label is its name or its text, or the name of its picture.
	Label string `json:"label,omitempty"`
	Box   Box    `json:"box"`
	// Value is what a field shows, and Options are the first 50 of a native list. A password has no value.
	Value   string   `json:"value,omitempty"`
	Options []string `json:"options,omitempty"`
	// Colour is set for a drawn thing that has a plain one.
	Colour string `json:"colour,omitempty"`
	// Checked is nil if it shows no such state.
	Checked  *bool `json:"checked,omitempty"`
	Disabled bool  `json:"disabled,omitempty"`
	Selected bool  `json:"selected,omitempty"`
	Expanded bool  `json:"expanded,omitempty"`
	// Covered is set behind a dialog or a menu, and Offscreen for what would take scrolling.
	Covered   bool `json:"covered,omitempty"`
	Offscreen bool `json:"offscreen,omitempty"`
	// Drawn is set if only pixels show it, and Unclear if its label may be misread.
	Drawn   bool `json:"drawn,omitempty"`
	Unclear bool `json:"unclear,omitempty"`
	// Depth is how many of the listed elements it lies in. Each comes before what it holds.
	Depth int `json:"depth,omitempty"`
	// Description finds it and nothing else, with no model. It is empty if none does.
	Description string `json:"description,omitempty"`
}

// See waits for the page to be still, and lists what it shows: controls, text,
// icons, shapes and containers, in the DOM or drawn. It asks no model, does not
// scroll, and leaves out what is hidden or masked. Of a frame with more than
// 1,000 elements, it keeps those in view first, and describes only those. If
// something is left out for that, or for want of OCR, it logs a warning.
func (p *Page) See(ctx context.Context) ([]Element, error) {
	view, err := p.engine().See(ctx)
	if err != nil {
		return nil, prefix(err)
	}
	return elementsOf(ctx, view)
}

// See is like [Page.See].
func (s *Screen) See(ctx context.Context) ([]Element, error) {
	view, err := (*engine.Screen)(s).See(ctx)
	if err != nil {
		return nil, prefix(err)
	}
	return elementsOf(ctx, view)
}

func elementsOf(ctx context.Context, view *engine.View) ([]Element, error) {
	seen, err := view.List(ctx)
	if err != nil {
		return nil, prefix(err)
	}
	elements := make([]Element, len(seen))
	for i, e := range seen {
		elements[i] = Element(e.Entry(e.Description))
	}
	return elements, nil
}
