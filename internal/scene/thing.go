package scene

import (
	"math"
	"regexp"
	"slices"

	"github.com/descry/descry/coords"
	"github.com/descry/descry/internal/query"
)

// Thing is something that a screenshot shows, whatever the description.
type Thing struct {
	// Kind is Button, Text, Icon, Field, Dropdown, Checkbox, Radio, Switch, Shape, Bar or Slice.
	Kind query.Kind
	// Box is all of it, and Ink is its own text or picture.
	Box, Ink coords.Box
	Point    coords.Point
	// Label is its text or its caption, and Value is what a field shows.
	Label, Value string
	// Category is the name on the axis of a bar. Only a layout has it.
	Category string
	// Unclear is set if the label may well be misread, or be no text at all.
	Unclear bool
	// Icon names its picture, if that is sure. Icons has the chance of each class that it may be.
	Icon  string
	Icons map[string]float64
	// Colour and Form are the words that suit it best, if any does. Looks judges all such words.
	Colour, Form string
	Looks        map[string]Fit
	State        State
}

// Layout is all that a screenshot shows.
type Layout struct {
	// Things are in reading order.
	Things []Thing
	// Holders are the dialogs, menus, sidebars, panels, tables and rows, with their titles as labels.
	Holders []Thing
}

// Checked returns the state of a toggle, if that is known.
func (t Thing) Checked() (checked, known bool) {
	fit, known := t.Looks["checked"]
	return fit == Sure, known
}

// separator matches a sign between words, as between the links of a trail.
var separator = regexp.MustCompile(`\s[^\pL\pN\s]|[^\pL\pN\s]\s`)

// Divided reports whether a sign parts t's label.
func (t Thing) Divided() bool { return separator.MatchString(t.Label) }

// Whole reports whether it is all one to press t anywhere, as it is not with a line of text that may hold links.
func (t Thing) Whole() bool {
	const longest = 8 // heights
	return t.Kind != query.Text || t.Ink.W <= longest*t.Ink.H && !t.Divided()
}

// ThingAt returns the one thing that a box from a model stands for. A box may be a mere point, or loose.
func ThingAt(things []Thing, box coords.Box) (Thing, bool) {
	const loosest = 12 // the box's area, in that of the thing
	const tight = 2    // the same, for a box that need not hold the thing's ink
	area := func(b coords.Box) float64 { return b.W * b.H }
	var under, held []Thing
	for _, t := range things {
		if box.Contains(t.Ink.Center()) && area(box) <= loosest*area(t.Box) {
			held = append(held, t)
		}
		if t.Box.Contains(box.Center()) && area(box) <= tight*max(area(t.Box), pointArea) {
			under = append(under, t)
		}
	}
	switch {
	case len(under) > 0:
		return slices.MinFunc(under, func(a, b Thing) int { return int(misfit(a.Box, box) - misfit(b.Box, box)) }), true
	case len(held) == 1:
		return held[0], true
	}
	return Thing{}, false
}

// pointArea is that of the box which stands for a point, in square CSS pixels.
const pointArea = 12 * 12

// misfit returns how far two boxes are from being one size.
func misfit(a, b coords.Box) float64 { return max(a.W-b.W, b.W-a.W) + max(a.H-b.H, b.H-a.H) }

// Apart returns the distance between two boxes along the axis that parts them most. It is negative if they overlap.
func Apart(a, b coords.Box) float64 {
	return max(a.X-b.X-b.W, b.X-a.X-a.W, a.Y-b.Y-b.H, b.Y-a.Y-a.H)
}

// Level reports whether two boxes are in one row: they share half the height of the lower one.
func Level(a, b coords.Box) bool { return math.Abs(a.Center().Y-b.Center().Y) <= max(a.H, b.H)/2 }

// InColumn reports whether one box is over or under some of another.
func InColumn(a, b coords.Box) bool { return a.X < b.X+b.W && b.X < a.X+a.W }
