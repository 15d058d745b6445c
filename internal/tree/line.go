package tree

import (
	"fmt"
	"regexp"
	"strings"
)

// This file words elements. The page's text is quoted, so it cannot pass for another line.

// Line words e by its kind, label and state.
func (e *Element) Line() string { return e.line(e.Kind) }

// Spoken is Line for a model, which knows the DOM's controls by their roles.
func (e *Element) Spoken() string {
	if e.Node != nil && e.Node.Control && !e.holder && e.Kind != "text" {
		return e.line(fmt.Sprintf("%.20s", e.Node.Role))
	}
	return e.Line()
}

func (e *Element) line(kind string) string {
	var words []string
	say := func(holds bool, word string) {
		if holds {
			words = append(words, word)
		}
	}
	say(e.Colour != "", e.Colour)
	say(e.picture() != "", e.picture()+" icon")
	say(e.picture() == "" || e.Kind != "icon", kind)
	say(e.picture() == "" && e.Label != "", fmt.Sprintf("%q", e.Label))
	say(e.Value != "", fmt.Sprintf("= %q", e.Value))
	say(e.Options != nil, fmt.Sprintf("of %.40q", e.Options))
	return strings.Join(append(words, e.States()...), " ")
}

// States returns a word for each thing that holds of e.
func (e *Element) States() (words []string) {
	for _, state := range [...]struct {
		holds bool
		word  string
	}{
		{e.Checked != nil && *e.Checked, "checked"},
		{e.Checked != nil && !*e.Checked, "unchecked"},
		{e.Selected, "selected"},
		{e.Expanded, "expanded"},
		{e.Disabled, "disabled"},
		{e.Secret && e.Filled, "filled"},
		{e.Secret && !e.Node.Editable, "masked"},
		{e.Unclear(), "unclear"},
		{e.Behind, "covered"},
		{e.Latent, "on hover"},
	} {
		if state.holds {
			words = append(words, state.word)
		}
	}
	return words
}

// Indent returns the blanks that stand before e's line in a tree.
func (e *Element) Indent() string { return strings.Repeat("  ", e.Depth()) }

// Place words e's box, in whole CSS pixels.
func (e *Element) Place() string {
	place := fmt.Sprintf("at %.0f,%.0f %.0fx%.0f", e.Box.X, e.Box.Y, e.Box.W, e.Box.H)
	if e.Offscreen {
		return place + " out of view"
	}
	return place
}

// value matches a value in a line.
var value = regexp.MustCompile(` = "(?:[^"\\\n]|\\.)*"`)

// WithoutValues returns lines fit for a log, which may not hold what was typed into a field.
func WithoutValues(lines string) string { return value.ReplaceAllString(lines, " filled") }
