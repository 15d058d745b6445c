// Package query is the one parser of descriptions, in English and Chinese.
//
// A description can be read in several ways: "Log in" is a label, "Apply in
// Filters" is a label and a scope, and "Open in Editor" could be either. Only
// the screen can tell, so Parse returns every reading and the rungs try them.
package query

// Query is a parsed description.
type Query struct {
	// Text is the description as typed, trimmed.
	Text string
	// Key is the same for descriptions that differ only in case, width, kind of
	// quotes or spacing. Stored answers are filed under it.
	Key string
	// Readings are the ways to take the description, most literal first. Each
	// accounts for every word. The first one whose label and scopes match
	// anything decides; a rung must not go on to another to escape an ambiguous
	// or disabled match.
	Readings []Reading
	// Main is the reading that a person most likely meant. It words messages,
	// and says what an answer depends on when a model gave it.
	Main Reading
	// Unjudged lists the words of Main that take sight or understanding: "red",
	// "tallest", "that points to". If there are any and no reading matches, a
	// rung without a model cannot tell whether the target is there.
	Unjudged []string
	// Colour is set when Unjudged names a colour or a state that is shown by
	// one, such as "highlighted".
	Colour bool
	// Comparative is set when the answer depends on the whole screen: "the
	// tallest bar", "the second row", "the button on the left".
	Comparative bool
	// Typing is set by a caller that will put text into the target, so that of
	// equal matches the one that takes text is meant.
	Typing bool
}

// Reading is one way to take a description.
type Reading struct {
	// Label is the target's name or visible text, passed through [Fold]. It is
	// empty when only a kind is given: "the second checkbox".
	Label string
	// Quoted is set when the label stood in quotes.
	Quoted bool
	// Kind is what the target was called, or empty.
	Kind Kind
	// Order picks one of several matches in reading order: 1 is the first and
	// -1 the last. With 0 the match must be unique.
	Order int
	// Side picks the match that lies furthest that way: "the left Apply button".
	Side Side
	// Scopes must all hold.
	Scopes []Scope
}

// Scope places a target relative to something else.
type Scope struct {
	Relation Relation
	// Label is the text of the other thing, passed through [Fold]. It is empty
	// for "in the legend" and "in the second row".
	Label string
	// Kind is what the other thing was called, or empty. "In the row of Order
	// 1042" is In, "order 1042", Row.
	Kind Kind
	// Order is as in [Reading]. "In row 7" has Label "7", and "in the 7th row"
	// has Order 7.
	Order int
	// Side is as in [Reading]: "in the left menu".
	Side Side
	// Implied is set for a column that the description does not call one: "the
	// Total of Order 1044".
	Implied bool
}

// Inside reports whether the target lies in the other thing, and not beside it.
func (s Scope) Inside() bool { return s.Relation == In || s.Relation == Of }

// Holders returns the kinds of container that an inside scope may mean, the
// likeliest first. With no kind, "for X" is first X's row and "in X" first X's panel.
func (s Scope) Holders() []Kind {
	switch {
	case s.Kind.Container(), s.Label == "", s.Kind == Cell:
		return []Kind{s.Kind}
	case s.Relation == Of:
		return []Kind{Row, Section}
	}
	return []Kind{Section, Row}
}

// Side is a direction on the screen: -1, 0 or 1 to the right and down.
type Side struct{ X, Y int }

// Relation says how a target stands to its scope.
type Relation string

// The relations.
const (
	In      Relation = "in"       // in, inside, on, 里的, 中的
	Of      Relation = "of"       // of, for, 的: the same row, card or panel; "the Total of Order 1044" is a cell
	Near    Relation = "next to"  // next to, beside, 旁边的
	Below   Relation = "below"    // under, below, 下面的
	Above   Relation = "above"    // above, 上面的
	LeftOf  Relation = "left of"  // 左边的
	RightOf Relation = "right of" // 右边的
)

// Kind is a closed class of the words for things on a screen.
type Kind string

// Kinds of thing that show their label on themselves.
const (
	Button   Kind = "button"
	Link     Kind = "link"
	Tab      Kind = "tab"
	MenuItem Kind = "menu item"
	Option   Kind = "option"
	Item     Kind = "item"  // item, entry, list item, tree item, legend entry
	Text     Kind = "label" // label, text, tag, caption, axis label, message
	Heading  Kind = "heading"
	Header   Kind = "header" // header, column header; as a scope, the page's header
	Cell     Kind = "cell"
	Value    Kind = "value" // what a cell holds
	Node     Kind = "node"  // node, step, box, shape, block, tile
)

// Kinds of thing that stand beside their label, or have none.
const (
	Field    Kind = "field" // field, input, text box, text area, search box
	Checkbox Kind = "checkbox"
	Radio    Kind = "radio button"
	Switch   Kind = "switch"
	Dropdown Kind = "dropdown"
	Slider   Kind = "slider"
	Icon     Kind = "icon"
	Image    Kind = "image"
	Tool     Kind = "tool"   // any control of a toolbar
	Canvas   Kind = "canvas" // a drawing surface, as a whole
	Mark     Kind = "mark"   // bar, slice, dot, arrow, handle: drawn things that take a model to find
)

// Kinds of thing that hold others. They are targets too, for Locator.In.
const (
	Row     Kind = "row"
	Column  Kind = "column"
	Dialog  Kind = "dialog"
	Panel   Kind = "panel"   // panel, section, card, group, cluster, area, pane, chart
	Section Kind = "section" // whatever a title heads; no word means it
	Form    Kind = "form"
	List    Kind = "list"
	Menu    Kind = "menu" // menu, navigation, sidebar
	Popup   Kind = "context menu"
	Toolbar Kind = "toolbar"
	Table   Kind = "table" // table, grid
	Frame   Kind = "frame"
	Footer  Kind = "footer"
	Legend  Kind = "legend"
	Axis    Kind = "axis"
)

// OnLabel reports whether a thing of this kind is where its label is, so that
// pixels, which show no roles, may stand in for it. It is true for no kind.
func (k Kind) OnLabel() bool {
	switch k {
	case "", Button, Link, Tab, MenuItem, Option, Item, Text, Heading, Header, Cell, Value, Node:
		return true
	}
	return false
}

// Container reports whether a thing of this kind holds others.
func (k Kind) Container() bool {
	switch k {
	case Row, Column, Dialog, Panel, Section, Form, List, Menu, Popup, Toolbar, Table, Frame, Footer, Legend, Axis:
		return true
	}
	return false
}
