package query

import (
	"slices"
	"strings"
	"unicode"
)

// Kind is a closed class of the words for things on a screen.
type Kind string

// Kinds of thing that show their label on themselves.
const (
	Button   Kind = "button"
	Link     Kind = "link"
	Tab      Kind = "tab"
	MenuItem Kind = "menu item"
	Page     Kind = "page" // a number in a pager
	Option   Kind = "option"
	Item     Kind = "item"
	File     Kind = "file"
	Text     Kind = "label"
	Heading  Kind = "heading"
	Header   Kind = "header" // of a column; as a scope, also the bar at the top
	Cell     Kind = "cell"
	Value    Kind = "value"        // what a cell holds
	Stated   Kind = "stated value" // what the label of its last scope is the caption of
	Node     Kind = "node"
	Tile     Kind = "tile"   // a node with an outline
	filter   Kind = "filter" // a dropdown or a field; no reading is left with it
	box      Kind = "box"    // a field, a checkbox or a tile; no reading is left with it
)

// Kinds of thing that stand beside their label, or have none.
const (
	Field    Kind = "field"
	Checkbox Kind = "checkbox"
	Radio    Kind = "radio button"
	Switch   Kind = "switch"
	Toggle   Kind = "toggle" // any of those three
	Dropdown Kind = "dropdown"
	Slider   Kind = "slider"
	Icon     Kind = "icon"
	Image    Kind = "image"
	Tool     Kind = "tool"   // any control of a toolbar
	Canvas   Kind = "canvas" // a drawing surface, as a whole
	Progress Kind = "progress"
	Shape    Kind = "shape"
	Bar      Kind = "bar"
	Slice    Kind = "slice"
	Mark     Kind = "mark" // dot, arrow, handle: drawn things that take a model to find
)

// Kinds of thing that hold others. They are targets too, for Locator.In.
const (
	Row        Kind = "row"
	Column     Kind = "column"
	Dialog     Kind = "dialog"
	Panel      Kind = "panel"
	Section    Kind = "section" // whatever a title heads; no word means it
	Form       Kind = "form"
	List       Kind = "list"
	Menu       Kind = "menu" // any navigation
	Menubar    Kind = "menu bar"
	Sidebar    Kind = "sidebar"
	Popup      Kind = "context menu"
	Note       Kind = "note" // a tooltip or a toast
	Breadcrumb Kind = "breadcrumb"
	Toolbar    Kind = "toolbar"
	Table      Kind = "table"
	Frame      Kind = "frame"
	Footer     Kind = "footer"
	Legend     Kind = "legend"
	Axis       Kind = "axis"
)

// In reports whether k is one of kinds.
func (k Kind) In(kinds ...Kind) bool { return slices.Contains(kinds, k) }

// OnLabel reports whether a thing of this kind is where its label is, so that
// pixels, which show no roles, may stand in for it. It is true for no kind.
func (k Kind) OnLabel() bool {
	return k.In("", Button, Link, Tab, MenuItem, Page, Option, Item, File, Text, Heading, Header, Cell, Value, Node, Tile)
}

// Control reports whether a thing of this kind takes a value, and is named by a caption.
func (k Kind) Control() bool { return k.In(Field, Dropdown, Slider) || k.Checkable() }

// Checkable reports whether a thing of this kind is on or off.
func (k Kind) Checkable() bool { return k.In(Checkbox, Radio, Switch, Toggle) }

// Figure reports whether a thing of this kind is part of a drawing or a chart.
func (k Kind) Figure() bool { return k.In(Shape, Bar, Slice, Mark) }

// Container reports whether a thing of this kind holds others.
func (k Kind) Container() bool {
	return k.In(Row, Column, Dialog, Panel, Section, Form, List, Menu, Menubar, Sidebar, Popup, Note, Breadcrumb, Toolbar, Table, Frame, Footer, Legend, Axis)
}

// kinds is what a run of nouns says: "sidebar link" is a link, and its holder is a sidebar.
type kinds struct{ kind, holder Kind }

// kindPhrase reads a noun for a kind, with any qualifier or container before it.
func kindPhrase(ts tokens) (kinds, bool) {
	if kind, ok := lookUp(ts, kindOf); ok {
		return kinds{kind: kind}, true
	}
	// Capitals make it a label: "Status Bar", "Table Options".
	if strings.ContainsFunc(ts.text(), unicode.IsUpper) {
		return kinds{}, false
	}
	for cut := 1; cut < len(ts); cut++ {
		kind, ok := lookUp(ts[cut:], kindOf)
		if !ok {
			continue
		}
		holder, _ := lookUp(ts[:cut], kindOf)
		if holder.Container() && holder != Row && holder != Column || holder == Header {
			return kinds{kind, holder}, true
		}
		// "The confirm button" and "the status field" have labels.
		_, qualified := lookUp(ts[:cut], known("qualifier"))
		if qualified && (kind.Container() && kind != Column || kind.In(Progress, Header, Text, Heading)) {
			return kinds{kind: kind}, true
		}
	}
	return kinds{}, false
}

func takeKind(n noun) []noun {
	return slices.Concat(kindAfter(n), thingAfter(n), kindBefore(n), formAlone(n), thingInOrder(n), thingOf(n), valueOf(n))
}

// kindAfter reads "Save button", "Edit buttons", "button" and "名为保存的按钮".
func kindAfter(n noun) []noun {
	var out []noun
	for cut := len(n.label) - 1; cut >= max(len(n.label)-maxPhrase, 0); cut-- {
		label, words := n.label[:cut], n.label[cut:]
		said, ok := kindPhrase(words)
		if !ok && unicode.IsLower(first(words)) && (n.article || cut > 0 && !noun{label: label}.own()) {
			said.kind, ok = lookUp(words, pluralKindOf)
		}
		if !ok || said.kind == filter && (cut == 0 || unicode.IsUpper(first(words))) {
			continue
		}
		_, command := lookUp(label, known("command"))
		mixed := command && isCJK(first(words)) && !isCJK(first(label)) // "Add 列"
		tab := command && said.kind == Tab && label[0].is("tabbed")
		if command && !n.article && !mixed && !tab && !said.kind.takesCommand(words) {
			continue
		}
		m := n
		m.label, m.kind, m.holder = label, said.kind, said.holder
		if _, rest, ok := lead(label, known("namer-before")); ok && len(rest) > 1 && rest[len(rest)-1].raw == "的" {
			m.label = rest[:len(rest)-1]
		}
		out = append(out, m)
		if page, ok := label.page(); ok && said.kind.In(Link, MenuItem, Tab) {
			m.label = page
			out = append(out, m)
		}
		if owner, ok := m.label.owner(); ok && said.kind.Container() { // "Ann's row"
			m.label = owner
			out = append(out, m)
		}
	}
	// After a quoted label, any plain word names the kind: the "Q3" milestone.
	if len(out) == 0 && len(n.label) == 2 && n.label[0].quoted && !n.label[1].quoted && len(unjudged(n.label[1:]).words) == 0 {
		n.label = n.label[:1]
		out = append(out, n)
	}
	return out
}

// takesCommand reports whether a command before these words for k is its label, as in "Save button" and not in "New tab".
func (k Kind) takesCommand(words tokens) bool {
	search := k.In(Field, Bar, box) && !unicode.IsUpper(first(words))
	return search || k.In(Button, Link, MenuItem, Menu, Icon, Tool, Checkbox, Dropdown) || k == Option && !unicode.IsUpper(first(words))
}

// thingAfter reads "the Standup event" and "data 文件夹".
func thingAfter(n noun) []noun {
	label, ok := trail(n.label, known("thing"))
	if !ok || len(label) == 0 || label.hasQuote() {
		return nil
	}
	words := n.label[len(label):]
	kind, _ := lookUp(words, known("thing"))
	_, _, command := lead(label, known("command", "weak-verb"))
	setOff := n.article && unicode.IsLower(first(words)) || isCJK(first(words)) && !isCJK(first(label))
	if command || !setOff {
		return nil
	}
	n.label, n.kind = label, Kind(kind)
	return []noun{n}
}

// valueOf reads "the Score value" and "the number of followers".
func valueOf(n noun) []noun {
	sort, rest, leads := lead(n.label, known("valued"))
	label, trails := trail(n.label, known("valued"))
	switch {
	case leads && len(rest) > 1 && rest[0].raw == "of":
		label = rest[1:].withoutThe()
	case trails && len(label) > 0 && !unicode.IsUpper(first(n.label[len(label):])):
		sort, _ = lookUp(n.label[len(label):], known("valued"))
	default:
		return nil
	}
	if sort != "" {
		n.looks = append(slices.Clip(n.looks), sort)
	}
	n.label, n.kind = label, Value
	return []noun{n}
}

// thingOf reads "Ann's message" and "the message from Ann" as what has her name on it.
func thingOf(n noun) []noun {
	last := len(n.label) - 1
	if last < 1 {
		return nil
	}
	owner, owned := n.label[:last].owner()
	switch {
	case owned && n.label[last].is("thing") && unicode.IsLower(first(n.label[last:])):
		n.label = owner
	case last > 1 && n.article && n.label[0].is("thing") && (n.label[1].raw == "from" || n.label[1].raw == "by"):
		n.label = n.label[2:]
	case last > 1 && n.article && (n.label[1].raw == "called" || n.label[1].raw == "named") && !n.label[0].is("kind"):
		n.label = n.label[2:]
	default:
		return nil
	}
	if n.kind = Item; n.own() {
		return nil
	}
	return []noun{n}
}

// thingInOrder reads "the last invoice" as a row.
func thingInOrder(n noun) []noun {
	if _, ok := lookUp(n.label, known("thing")); !ok || n.order == 0 || !n.own() || n.label[0].folded == "page" {
		return nil
	}
	n.label, n.kind = nil, Row
	return []noun{n}
}

// formAlone reads "the cone" as a shape of that form.
func formAlone(n noun) []noun {
	form, ok := lookUp(n.label, known("form"))
	if !ok || unicode.IsUpper(first(n.label)) {
		return nil
	}
	n.label, n.kind, n.looks = nil, Shape, append(slices.Clip(n.looks), form)
	return []noun{n}
}

// kindBefore reads "legend entry Revenue", "node labelled mailer", "page 2" and
// "row of Order 1042", but not labels such as "Link account" and "Step 2".
func kindBefore(n noun) []noun {
	var out []noun
	for cut := 1; cut < len(n.label) && cut <= maxPhrase; cut++ {
		words, rest := n.label[:cut], n.label[cut:]
		m := n
		if said, ok := kindPhrase(words); ok {
			m.kind, m.holder = said.kind, said.holder
			m.label = labelAfter(words, said.kind, rest)
		} else if kind, ok := lookUp(words, known("counted")); ok && len(rest) == 1 && rest[0].short() && !unicode.IsUpper(first(words)) {
			m.label, m.kind = rest, Kind(kind)
		} else if label, ok := heldIn(rest); ok && words[0].is("thing") && cut == 1 && n.article { // "the order that is Late"
			m.kind, m.label = Row, label
		} else if kind, ok := lookUp(words, known("thing")); ok && !unicode.IsUpper(first(words)) && rest.identifies() { // "invoice 1042"
			m.kind, m.label = Kind(kind), rest
		} else {
			continue
		}
		if len(m.label) > 0 {
			out = append(out, m)
		}
		// "The item that costs 30 g" is a row too.
		if label, ok := heldIn(rest); ok && m.kind == Item {
			m.kind, m.label = Row, label
			out = append(out, m)
		}
	}
	return out
}

// labelAfter returns the label that rest gives to the words for a kind, or nil.
func labelAfter(words tokens, kind Kind, rest tokens) tokens {
	if _, label, ok := lead(rest, known("namer")); ok {
		return label
	}
	if label, ok := heldIn(rest); ok && (kind.In(Row, Column, Panel, Bar, Slice) || kind.Control()) {
		return label
	}
	if len(rest) > 1 && rest[0].raw == "for" && kind.In(Link, Button) { // "the button for creating a user"
		if verb, ok := infinitive(rest[1].raw); ok {
			return append(tokens{newToken(verb, false, false)}, rest[2:]...)
		}
	}
	if kind.In(Link, Button) && rest[0].raw == "to" && unicode.IsLower(first(words)) { // "the link to view all users"
		return rest[1:].withoutThe()
	}
	_, _, related := lead(rest, englishRelation)
	_, _, longer := lead(slices.Concat(words, rest)[:len(words)+1], func(phrase string) (Kind, bool) {
		k, ok := kindOf(phrase)
		return k, ok && strings.Count(phrase, " ") == len(words)
	})
	switch {
	case related, longer:
		return nil
	case len(rest) == 1 && rest[0].quoted:
		return rest
	case isCJK(first(words)):
		return nil
	case kind == Row, kind == Column:
		return rest
	case !strings.ContainsFunc(rest.text(), unicode.IsLetter):
		return nil
	}
	contrast := unicode.IsLower(first(words)) && !unicode.IsLower(first(rest))
	if contrast || len(words) > 1 && !unicode.IsUpper(first(words[1:])) || kind.In(Button, Checkbox, Cell) {
		return rest
	}
	return nil
}

// heldIn reads "of Order 1042" and "that is Late", and returns the label.
func heldIn(ts tokens) (tokens, bool) {
	_, label, ok := lead(ts, known("holder"))
	return label.withoutThe(), ok && len(label) > 0
}
