package tree

import (
	"cmp"
	"slices"
	"strings"

	"github.com/descry/descry/internal/query"
	"github.com/descry/descry/internal/scene"
)

// This file adds what pixels show.

// Draw adds a layout to the tree whose root is e. What the DOM has already is left out.
func (e *Element) Draw(layout scene.Layout) {
	listed := slices.DeleteFunc(slices.Collect(e.All()), func(other *Element) bool { return !other.Reachable() })
	var holders, drawn []*Element
	for i := range layout.Holders {
		holder := fromThing(&layout.Holders[i])
		holder.holder = true
		if !slices.ContainsFunc(listed, holder.repeats) {
			holders = append(holders, holder)
		}
	}
	for i := range layout.Things {
		thing := fromThing(&layout.Things[i])
		if !noise(thing.Thing, layout.Things) && !slices.ContainsFunc(listed, thing.repeats) {
			drawn = append(drawn, thing)
		}
	}
	canvases := slices.DeleteFunc(listed, func(other *Element) bool { return other.Kind != "canvas" })
	for _, thing := range drawn {
		e.hang(thing, slices.Concat(holders, canvases))
	}
	for _, thing := range drawn {
		if kind := thing.Parent.Kind; thing.Kind == "text" && thing.Parent.Thing != nil && (kind == "row" || kind == "header") {
			thing.Kind = strings.Replace(kind, "row", "cell", 1)
		}
	}
	for _, holder := range holders {
		holder.Kind = strings.Replace(holder.Kind, "header", "row", 1)
	}
}

// hang puts a drawn element in the smallest container that holds it, and that in its own if it is the first there.
// So containers come in the reading order of what they hold.
func (e *Element) hang(child *Element, holders []*Element) {
	parent := e
	for _, holder := range holders {
		larger := !child.holder || area(holder.Box) > area(child.Box) || holder.Node != nil
		sameLayer := holder.Node != nil || holder.Behind == child.Behind
		if larger && sameLayer && holder.Box.Contains(child.Thing.Ink.Center()) && (parent == e || area(holder.Box) < area(parent.Box)) {
			parent = holder
		}
	}
	parent.add(child)
	if parent != e && parent.Parent == nil {
		e.hang(parent, holders)
	}
}

// Name gives each control under e that has no name the label that it shows, or else its icon.
func (e *Element) Name(things []scene.Thing) {
	for control := range e.All() {
		if !control.Nameless() {
			continue
		}
		shown := slices.DeleteFunc(slices.Clone(things), func(t scene.Thing) bool { return !control.Box.Contains(t.Ink.Center()) })
		if worded := slices.DeleteFunc(slices.Clone(shown), func(t scene.Thing) bool { return t.Label == "" || t.Unclear }); len(worded) > 0 {
			shown = worded
		}
		if len(shown) != 1 || shown[0].Unclear {
			continue
		}
		drawn := fromThing(&shown[0])
		if drawn.Label != "" {
			control.Label, control.Thing = drawn.Label, drawn.Thing
		}
		if drawn.Kind == "dropdown" { // which an app that draws its widgets may call a button
			control.Kind, control.Value = drawn.Kind, drawn.Value
		}
	}
}

// Nameless reports whether e is a button or a link in view that only its pixels could name.
func (e *Element) Nameless() bool {
	return e.Node != nil && e.Label == "" && !e.Secret && e.Reachable() && slices.Contains([]string{"button", "link", "icon"}, e.Kind)
}

func fromThing(t *scene.Thing) *Element {
	e := &Element{Kind: string(t.Kind), Label: t.Label, Value: t.Value, Box: t.Box, Disabled: t.State.Greyed, Behind: t.State.Behind, Thing: t}
	if checked, known := t.Checked(); known {
		e.Checked, e.Value = &checked, ""
	}
	if e.Value == e.Label { // a placeholder
		e.Value = ""
	}
	shade := slices.Contains([]string{"black", "white", "grey", "dark", "light"}, t.Colour)
	if !shade || t.Kind.Figure() {
		e.Colour = t.Colour
	}
	switch t.Kind {
	case query.Text:
		e.Kind = "text"
	case query.Note:
		e.Kind = "tooltip"
	case query.Icon:
		e.Label = e.picture()
	case query.Shape:
		e.Kind = cmp.Or(t.Form, "shape")
	case query.Bar, query.Slice:
		e.Label = strings.Join(slices.DeleteFunc([]string{t.Label, t.Category}, func(name string) bool { return name == "" }), ", ")
	}
	return e
}

// picture returns the name of e's icon, or "".
func (e *Element) picture() string {
	if e.Thing == nil {
		return ""
	}
	// Where nothing names them, these are drawing tools.
	plain := map[string]string{"checkbox-off": "square", "radio-off": "circle"}
	return cmp.Or(plain[e.Thing.Icon], strings.ReplaceAll(e.Thing.Icon, "-", " "))
}

// noise reports whether t is letters that were read into an icon, or a sign within a line of text.
func noise(t *scene.Thing, all []scene.Thing) bool {
	return slices.ContainsFunc(all, func(other scene.Thing) bool {
		misread := t.Unclear && other.Kind == query.Icon && t.Ink.W < 2*other.Ink.W
		sign := t.Kind == query.Icon && t.Icon == "" && other.Kind == query.Text && other.Ink.W > 2*t.Ink.W
		return (misread || sign) && other.Ink.Contains(t.Ink.Center())
	})
}

// repeats reports whether the drawn e is no more than the looks of what the DOM lists.
func (e *Element) repeats(listed *Element) bool {
	const alike = 0.7 // of the boxes' union
	switch {
	case e.holder || listed.holder:
		return e.holder && listed.holder && listed.Kind != "canvas" && Overlap(e.Box, listed.Box) >= alike
	case !listed.Box.Contains(e.Thing.Ink.Center()):
		return false
	case listed.Kind == "text" || listed.Kind == "heading" || listed.Kind == "image":
		// Its box may span a canvas, and a word or two may be misread.
		words, written := query.Words(e.Label), query.Words(listed.Label)
		shared := slices.DeleteFunc(slices.Clone(words), func(word string) bool { return !slices.Contains(written, word) })
		return 2*len(shared) > len(words) || e.Unclear() && scene.Level(e.Box, listed.Box)
	}
	return true
}
