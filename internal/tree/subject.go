package tree

import (
	"cmp"
	"slices"
	"strings"

	"github.com/descry/descry/coords"
	"github.com/descry/descry/internal/query"
	"github.com/descry/descry/internal/resolve"
	"github.com/descry/descry/internal/scene"
)

// This file says what an element may be called. Only a lookup can tell which of that finds it.

// How many texts are tried as the name of a row, and as a neighbour.
const mostRowNames, mostNeighbours = 2, 2

// Namer has words for the elements of one tree, which must not change. It is safe for concurrent use.
type Namer struct {
	viewport coords.Viewport
	all      []*Element
	// anchors are the elements whose text stands only once, and so can place another.
	anchors []*Element
}

// NewNamer returns the namer of the tree under root.
func NewNamer(root *Element, viewport coords.Viewport) *Namer {
	n := &Namer{viewport: viewport, all: slices.Collect(root.All())}
	worded := keep(n.all, func(e *Element) bool { return e.worded() && !e.Latent && !e.Behind })
	captions := map[string]bool{}
	for _, e := range keep(worded, (*Element).captioned) {
		captions[query.Fold(e.Label)] = true
	}
	// A caption and its field are one thing.
	worded = keep(worded, func(e *Element) bool { return e.Kind != "text" || !captions[query.Fold(e.Label)] })
	times := map[string]int{}
	for _, e := range worded {
		times[query.Fold(e.Label)]++
	}
	n.anchors = keep(worded, func(e *Element) bool { return times[query.Fold(e.Label)] == 1 && len([]rune(e.Label)) > 1 })
	return n
}

func (e *Element) captioned() bool {
	return e.Kind == "field" || e.Kind == "dropdown" || e.Kind == "slider"
}

// Subject returns the words for e.
func (n *Namer) Subject(e *Element) resolve.Subject {
	s := resolve.Subject{Picture: e.picture(), Nouns: nounsOf(e), Colour: e.Colour, Whole: e.holder, Column: columnOf(e)}
	switch t := e.Thing; {
	case e.Kind == "row" || e.Kind == "item" && e.holder:
		s.Labels = labelsOf(n.within(e), mostRowNames)
	case t != nil && t.Kind.In(query.Bar, query.Slice):
		s.Labels = []string{cmp.Or(t.Label, t.Category)}
		s.Places = []resolve.Place{{Link: resolve.Of, Name: t.Category}}
	case t != nil && t.Kind.Control():
		s.Labels = []string{e.Label, e.Value} // which may be a placeholder
	case s.Picture == "":
		s.Labels = []string{e.Label}
	}
	s.Labels = slices.DeleteFunc(s.Labels, func(label string) bool { return label == "" })
	s.Places = slices.Concat(s.Places, n.around(e), n.near(e), n.side(e))
	s.Order = n.orderOf(e)
	return s
}

// Neighbours returns the anchors in view, the nearest to a box first.
func (n *Namer) Neighbours(box coords.Box) []*Element {
	return byDistance(keep(n.anchors, (*Element).Reachable), box)
}

func nounsOf(e *Element) []string {
	switch e.Kind {
	case "text", "cell":
		return []string{"", e.Kind}
	case "button", "link", "tab", "menu item", "option", "item", "header", "heading":
		return []string{e.Kind, ""}
	case "dropdown":
		return []string{e.Kind, "field"}
	}
	if e.Thing != nil && e.Thing.Form != "" {
		return []string{e.Kind, "shape"}
	}
	return []string{e.Kind}
}

// columnOf returns the header over a cell that does not start its row, or "".
func columnOf(e *Element) string {
	if e.Kind != "cell" || e.Parent.Parent == nil || e.Parent.Children[0] == e {
		return ""
	}
	for header := range e.Parent.Parent.All() {
		if header.Kind == "header" && header.worded() && scene.InColumn(header.Box, e.Box) {
			return header.Label
		}
	}
	return ""
}

func (n *Namer) within(holder *Element) []*Element {
	return keep(slices.Collect(holder.All()), func(e *Element) bool { return e.Kind != "header" && slices.Contains(n.anchors, e) })
}

// around returns the containers that e is in, those with a name first.
func (n *Namer) around(e *Element) []resolve.Place {
	var named, bare []resolve.Place
	for outer := range e.holders() {
		switch {
		case outer.Kind == "row" || outer.Kind == "item" && outer.holder:
			others := keep(n.within(outer), func(other *Element) bool { return other != e })
			named = append(named, places(resolve.InRow, labelsOf(others, mostRowNames))...)
		case outer.Label != "" && outer.holder:
			named = append(named, resolve.Place{Link: resolve.In, Name: outer.Label, Kind: outer.Kind})
		case outer.Label != "":
			named = append(named, resolve.Place{Link: resolve.NextTo, Name: outer.Label})
		case outer.holder && outer.Kind != "canvas":
			bare = append(bare, resolve.Place{Link: resolve.In, Kind: outer.Kind})
		}
	}
	return append(named, bare...)
}

// near returns the texts that stand by e: next to it, over it, at the start of its line, and just under it.
func (n *Namer) near(e *Element) []resolve.Place {
	const closeBy = 3 // heights of e
	others := keep(n.anchors, func(other *Element) bool { return other != e && !e.Box.Contains(other.Box.Center()) })
	level := byDistance(keep(others, func(other *Element) bool { return scene.Level(other.Box, e.Box) }), e.Box)
	touching := keep(level, func(other *Element) bool { return scene.Apart(other.Box, e.Box) <= closeBy*e.Box.H })
	over := byDistance(keep(others, func(other *Element) bool { return other.Box.Y+other.Box.H <= e.Box.Center().Y }), e.Box)
	heading := keep(over, func(other *Element) bool { return other.Kind == "heading" })
	under := byDistance(keep(others, func(other *Element) bool {
		return other.Box.Y >= e.Box.Center().Y && scene.InColumn(other.Box, e.Box) && scene.Apart(other.Box, e.Box) <= e.Box.H
	}), e.Box)
	line := slices.SortedStableFunc(slices.Values(level), func(a, b *Element) int { return cmp.Compare(a.Box.X, b.Box.X) })
	return slices.Concat(
		places(resolve.NextTo, labelsOf(touching, 1)),
		places(resolve.Under, labelsOf(heading, 1)),
		places(resolve.InRow, labelsOf(line, mostRowNames)),
		places(resolve.Under, labelsOf(over, mostNeighbours)),
		places(resolve.NextTo, labelsOf(level, mostNeighbours)),
		places(resolve.Above, labelsOf(under, 1)),
	)
}

// side returns the parts of the screen that e is in, if it is in view and near an edge.
func (n *Namer) side(e *Element) (sides []resolve.Place) {
	third := func(at, size float64, words ...string) string { return words[min(max(int(3*at/size), 0), 2)] }
	p := e.Box.Center()
	x, y := third(p.X, n.viewport.Width, "left", "", "right"), third(p.Y, n.viewport.Height, "top", "", "bottom")
	for _, side := range slices.Compact([]string{y, strings.TrimSpace(y + " " + x), x}) {
		if side != "" && e.Thing != nil { // the DOM's own elements scroll
			sides = append(sides, resolve.Place{Link: resolve.At, Kind: side})
		}
	}
	return sides
}

// orderOf returns e's place in reading order among those that go by the same words, or [resolve.Unordered].
func (n *Namer) orderOf(e *Element) int {
	namesakes := keep(n.all, func(other *Element) bool {
		return !other.Latent && (e.Label == "" && other.Kind == e.Kind || e.Label != "" && strings.EqualFold(other.Label, e.Label))
	})
	// Scrolling moves content past a fixed bar, and so changes which is first.
	if slices.ContainsFunc(namesakes, func(other *Element) bool { return other.carrier != e.carrier && other.Node != nil && e.Node != nil }) {
		return resolve.Unordered
	}
	before := keep(namesakes, func(other *Element) bool {
		alike := other.Kind == e.Kind && other.Behind == e.Behind
		if scene.Level(other.Box, e.Box) {
			return alike && other.Box.X < e.Box.X
		}
		return alike && other.Box.Y < e.Box.Y
	})
	return len(before) + 1
}

func byDistance(elements []*Element, box coords.Box) []*Element {
	slices.SortStableFunc(elements, func(a, b *Element) int { return cmp.Compare(scene.Apart(a.Box, box), scene.Apart(b.Box, box)) })
	return elements
}

func labelsOf(elements []*Element, most int) (labels []string) {
	for _, e := range elements[:min(len(elements), most)] {
		labels = append(labels, e.Label)
	}
	return labels
}

func places(link string, names []string) (all []resolve.Place) {
	for _, name := range names {
		all = append(all, resolve.Place{Link: link, Name: name})
	}
	return all
}

func keep(elements []*Element, test func(*Element) bool) (kept []*Element) {
	for _, e := range elements {
		if test(e) {
			kept = append(kept, e)
		}
	}
	return kept
}
