// Package tree is all that a page or a screenshot shows, as an accessibility
// tree would have it. It joins what the readers list, words it, and says what
// each element may be called. It sees no page and no pixel.
package tree

import (
	"iter"
	"slices"
	"strings"

	"github.com/descry/descry/coords"
	"github.com/descry/descry/internal/read/dom"
	"github.com/descry/descry/internal/scene"
)

// Element is a control, a text, a picture or a container. The root of a tree is none, and only holds the rest.
type Element struct {
	// Kind is a word that descriptions use, such as "button" or "field".
	Kind string
	// Label is its name or its text, or the name of its picture. Value is what a field shows.
	Label, Value string
	Options      []string
	// Colour is set for a drawn thing that has a plain one.
	Colour string
	Box    coords.Box
	// Checked is nil if it shows no such state.
	Checked                      *bool
	Disabled, Selected, Expanded bool
	// Secret is set for a password field and for what is masked, and Filled if such a field holds text.
	Secret, Filled bool
	// Withheld is set under a masked box, of which the DOM knows nothing, so that a lookup of it would tell its text.
	Withheld bool
	// Behind is set under a dialog or a menu, Offscreen for what would take scrolling, and Latent for what the pointer would reveal.
	Behind, Offscreen, Latent bool

	// Node is set if the DOM has it, and Thing if pixels show it. A button that only its pixels name has both.
	Node  *dom.Element
	Thing *scene.Thing

	Parent   *Element
	Children []*Element

	holder bool // it is there only for what it holds
	// These are a [dom.Twig]'s.
	record  int
	carrier string
}

// All yields the elements under e, each before what it holds.
func (e *Element) All() iter.Seq[*Element] {
	return func(yield func(*Element) bool) { e.walk(yield) }
}

func (e *Element) walk(yield func(*Element) bool) bool {
	return !slices.ContainsFunc(e.Children, func(child *Element) bool { return !yield(child) || !child.walk(yield) })
}

// holders yields the elements around e, the nearest first.
func (e *Element) holders() iter.Seq[*Element] {
	return func(yield func(*Element) bool) {
		for outer := e.Parent; outer != nil && outer.Parent != nil; outer = outer.Parent {
			if !yield(outer) {
				return
			}
		}
	}
}

// Depth returns how many elements are around e.
func (e *Element) Depth() int { return len(slices.Collect(e.holders())) }

// Holder reports whether e is a container.
func (e *Element) Holder() bool { return e.holder }

// Unclear reports whether e's label may well be misread.
func (e *Element) Unclear() bool { return e.Node == nil && e.Thing.Unclear }

func (e *Element) add(child *Element) {
	child.Parent, e.Children = e, append(e.Children, child)
}

// Tidy drops the containers under e that say nothing, and keeps what they hold.
func (e *Element) Tidy() {
	children := e.Children
	e.Children = nil
	for _, child := range children {
		child.Tidy()
		if !child.idle() {
			e.add(child)
			continue
		}
		for _, held := range child.Children {
			e.add(held)
		}
	}
}

// idle reports whether e adds nothing to what it holds.
func (e *Element) idle() bool {
	switch {
	case !e.holder:
		wrapsControl := e.Kind == "cell" && len(e.Children) > 0
		return e.Label == "" && !e.Secret && (e.Kind == "text" || e.Kind == "heading" || wrapsControl)
	case e.Kind == "canvas":
		return false
	case len(e.Children) == 0:
		return true
	case len(e.Children) == 1 && e.Node == nil && e.Kind != "tooltip": // an outline around one label is that label's own
		return true
	case len(e.Children) == 1 && e.Children[0].holder && e.Children[0].Label == e.Label:
		return e.Kind == "panel" || e.Kind == e.Children[0].Kind
	case e.Label != "":
		return false
	case e.Kind == "item" || e.Kind == "list":
		return len(e.Children) == 1
	}
	return e.Kind == "panel" || e.Kind == "form"
}

// Middle returns the middle of an element of the DOM, and the point at which a drawn one is pressed.
func (e *Element) Middle() coords.Point {
	if e.Node == nil {
		return e.Thing.Point
	}
	return e.Box.Center()
}

// Reachable reports whether the pointer could be put on e as the page is.
func (e *Element) Reachable() bool { return !e.Offscreen && !e.Latent && !e.Behind }

func area(b coords.Box) float64 { return b.W * b.H }

// Overlap returns the share of two boxes' union that both cover.
func Overlap(a, b coords.Box) float64 {
	w := min(a.X+a.W, b.X+b.W) - max(a.X, b.X)
	h := min(a.Y+a.H, b.Y+b.H) - max(a.Y, b.Y)
	if w <= 0 || h <= 0 {
		return 0
	}
	return w * h / (area(a) + area(b) - w*h)
}

// Same reports whether e, of an earlier tree, is other. A list may give an
// element or a place to another row, which is then not the same.
func (e *Element) Same(other *Element) bool {
	const alike = 0.5 // of the boxes' union
	switch {
	case e.Kind != other.Kind, e.Label != other.Label, (e.Node == nil) != (other.Node == nil):
		return false
	case e.Node != nil:
		return e.Node.ID == other.Node.ID && e.record == other.record
	}
	return Overlap(e.Box, other.Box) >= alike && e.surroundings() == other.surroundings()
}

// surroundings returns the titles of what is around a drawn e, the first text there, and all the others on its line.
func (e *Element) surroundings() string {
	var texts []string
	for outer := range e.holders() {
		texts = append(texts, outer.Label)
	}
	for i, peer := range keep(e.Parent.Children, (*Element).worded) {
		if peer != e && (i == 0 || scene.Level(peer.Box, e.Box)) {
			texts = append(texts, peer.Label, peer.Value)
		}
	}
	return dom.Times.ReplaceAllString(strings.Join(texts, "\n"), "")
}

// worded reports whether e is known by a text that it clearly shows.
func (e *Element) worded() bool {
	return !e.holder && e.Label != "" && e.picture() == "" && !e.Unclear()
}
