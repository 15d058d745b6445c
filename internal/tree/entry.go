package tree

import (
	"math"

	"github.com/descry/descry/coords"
)

// Entry is an element as the API gives it. Its JSON is a contract: fields may be added, and none changes.
type Entry struct {
	Kind        string     `json:"kind"`
	Label       string     `json:"label,omitempty"`
	Box         coords.Box `json:"box"`
	Value       string     `json:"value,omitempty"`
	Options     []string   `json:"options,omitempty"`
	Colour      string     `json:"colour,omitempty"`
	Checked     *bool      `json:"checked,omitempty"`
	Disabled    bool       `json:"disabled,omitempty"`
	Selected    bool       `json:"selected,omitempty"`
	Expanded    bool       `json:"expanded,omitempty"`
	Covered     bool       `json:"covered,omitempty"`
	Offscreen   bool       `json:"offscreen,omitempty"`
	Drawn       bool       `json:"drawn,omitempty"`
	Unclear     bool       `json:"unclear,omitempty"`
	Depth       int        `json:"depth,omitempty"`
	Description string     `json:"description,omitempty"`
}

// Entry returns e with its description, which may be empty.
func (e *Element) Entry(description string) Entry {
	round := func(v float64) float64 { return math.Round(v*100) / 100 }
	return Entry{
		Kind: e.Kind, Label: e.Label, Box: coords.Box{X: round(e.Box.X), Y: round(e.Box.Y), W: round(e.Box.W), H: round(e.Box.H)},
		Value: e.Value, Options: e.Options, Colour: e.Colour,
		Checked: e.Checked, Disabled: e.Disabled, Selected: e.Selected, Expanded: e.Expanded,
		Covered: e.Behind, Offscreen: e.Offscreen, Drawn: e.Node == nil, Unclear: e.Unclear(),
		Depth: e.Depth(), Description: description,
	}
}
