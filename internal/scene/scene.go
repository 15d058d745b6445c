// Package scene is what readers say is on a page, and all that the resolver
// knows of it. A scene is built for one query, and holds what that may refer
// to. Geometry is in viewport CSS pixels.
package scene

import (
	"strings"
	"unicode"

	"github.com/descry/descry/coords"
	"github.com/descry/descry/internal/query"
)

// Scene is the things that were read, and what was not.
type Scene struct {
	Nodes []Node
	Gaps  []Gap
	// Masks are the boxes that were painted out before the scene was read.
	Masks []coords.Box
	// Texts are the labels that the description may mean in other words. They guide its reading.
	Texts       []string
	Viewport    coords.Viewport
	RightToLeft bool
}

// ID is a node's index in its scene.
type ID int

// Node is a thing on the page: a label, a control or a container.
type Node struct {
	// Box is the thing, and Label is where the text that names it is.
	Box, Label coords.Box
	// Point is where to press a drawn thing.
	Point coords.Point
	// Text is what it shows. Role and Context, if known, word it in messages.
	Text, Role, Context string
	// Confidence is that of the reading of Text, from 0 to 1.
	Confidence float64
	Names      []Name
	// Kinds says what it may be called. The empty kind is for a bare label.
	Kinds map[query.Kind]Fit
	// Looks says how well each word for a look suits it: [RuledOut], [Possible] or [Sure].
	// A word that is not listed was not judged.
	Looks map[string]Fit
	State State
	// In lists the containers that it lies in.
	In []ID
	// Beside lists the nodes on its line or close by that nothing parts from it,
	// such as a wall or the edge of a row. Stacked is the same for those over and
	// under it, and includes all that it heads.
	Beside, Stacked []ID
}

// Pictured reports whether n is known by its icon.
func (n Node) Pictured() bool { return len(n.Names) > 0 && n.Names[0].Pictured }

// Name is a label that a node goes by.
type Name struct {
	// Label has been through [query.Fold].
	Label string
	// Rank is 0 for a node's own text, and more for a lesser name such as a placeholder.
	Rank int
	// Doubtful is set if it may have been misread.
	Doubtful bool
	// Pictured is set for the name of an icon.
	Pictured bool
	// Twin is set for an icon that surely has the name, or is drawn like one that has.
	Twin bool
}

// Fit says how well a word for a kind of thing suits a node. More is better.
type Fit int

// The fits.
const (
	RuledOut Fit = iota
	Unseen       // there may be one at this node, but the reader cannot see it
	Possible     // nothing speaks against it
	Loose        // people use the word for it, as "button" for text in a clickable box
	Likely       // it is of a related kind, as a link is to a button
	Sure
)

// State is what is known to hold of a node.
type State struct {
	// Hidden is set for what is not shown, and Latent for what only the pointer would show.
	Hidden, Latent bool
	// Boxless is set for the accessible content of a canvas, which has no place.
	Boxless bool
	// Behind is set under a modal dialog's backdrop.
	Behind bool
	// Greyed is set for a drawn thing that looks disabled beside its peers.
	Greyed bool
	// Enclosed is set for a drawn container whose edges are all seen.
	Enclosed bool
	Editable bool
}

// Gap is something that was not read: whether a label is anywhere else, or which
// things are of a kind. With neither, anything may be missing.
type Gap struct {
	Label  string
	Kind   query.Kind
	Reason string
}

// Add puts a node in the scene.
func (s *Scene) Add(n Node) ID {
	s.Nodes = append(s.Nodes, n)
	return ID(len(s.Nodes) - 1)
}

// FitWithin returns the fit of a word to a measure that misses its bound by some amount, which may be negative.
func FitWithin(miss, slack float64) Fit {
	switch {
	case miss <= 0:
		return Sure
	case miss <= slack:
		return Possible
	}
	return RuledOut
}

// Ticked returns the looks of a toggle whose state is known.
func Ticked(checked bool) map[string]Fit {
	if checked {
		return map[string]Fit{"checked": Sure, "unchecked": RuledOut}
	}
	return map[string]Fit{"checked": RuledOut, "unchecked": Sure}
}

// Valued returns the looks of a value's text.
func Valued(text string) map[string]Fit {
	if strings.ContainsFunc(text, unicode.IsDigit) {
		return map[string]Fit{query.Numeric: Sure}
	}
	return map[string]Fit{query.Numeric: RuledOut}
}
