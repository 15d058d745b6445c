package query

import (
	"slices"
	"strings"
)

// This file judges what harm a control does, from a verb and its object.

// Use is what is done with a control. It decides what a name such as "Trash" means.
type Use int

// The uses.
const (
	Pressed   Use = iota // it may do anything
	Followed             // it only leads to a place
	DroppedOn            // something is dragged to it
)

// Harms returns the kinds of harm that a control does, going by texts that all
// speak of it. One may supply the object that another lacks, as the tooltip
// "Reset zoom" does for the label "Reset".
func Harms(use Use, texts ...string) []string {
	sure, bare, tidy := map[string]bool{}, map[string]bool{}, map[string]bool{}
	for _, clause := range clauses(strings.Join(texts, "\n")) {
		for i, t := range clause {
			m := mention{t, clause[:i], clause[i+1:]}
			kind := m.harm(use)
			switch {
			case kind == "":
			case t.is("soft") && len(clause) == 1:
				bare[kind] = true
			case t.is("soft") && m.tidies():
				tidy[kind] = true
			default:
				sure[kind] = true
			}
		}
	}
	var kinds []string
	for _, kind := range DangerNames() {
		if sure[kind] || bare[kind] && !tidy[kind] {
			kinds = append(kinds, kind)
		}
	}
	return kinds
}

// Agrees reports whether a label says yes to a question, as "OK" and "Yes, please" do.
func Agrees(label string) bool {
	opening := clauses(label)[0]
	opening = opening[:opening.index("and")]
	return len(opening) == 1 && opening[0].is("yes") || strings.HasPrefix(Fold(label), "yes")
}

// Declines reports whether a label says no and nothing else.
func Declines(label string) bool {
	ts := termsOf(label)
	return len(ts) == 1 && ts[0].is("no")
}

// mention is a term in its clause.
type mention struct {
	term
	before, after terms
}

// harm returns the kind of harm that the term stands for here, or "".
func (m mention) harm(use Use) string {
	switch {
	case m.is("place") && use == DroppedOn:
		return "delete"
	case m.ledBy("aloof"), m.is("pay", "place") && m.ledBy("looking"):
		return ""
	case m.is("place") && m.discards(use), m.cancels():
		return "delete"
	case m.is("pay", "order", "logout") && m.qualifies():
		return ""
	}
	for _, kind := range DangerNames() {
		if m.is(kind) {
			return kind
		}
	}
	return ""
}

// ledBy reports whether the term is second in its part of the clause, after one of a role.
func (m mention) ledBy(role string) bool {
	n := len(m.before)
	return n > 0 && m.before[n-1].is(role) && (n == 1 || m.before[n-2].is("and"))
}

// qualifies reports whether the term only says which history, policy or date is meant.
func (m mention) qualifies() bool { return !m.is("verb") && len(m.after) > 0 && m.after[0].is("topic") }

// discards reports whether the name of a place for deleted things means putting something there.
func (m mention) discards(use Use) bool {
	if m.before.has("carry") || m.after.has("carry") {
		return true
	}
	if !m.is("bin") || m.qualifies() {
		return false
	}
	hasObject := m.after.index("and", "preposition") > 0
	return use == Pressed || hasObject
}

// cancels reports whether the term calls off an order, a booking or the like.
func (m mention) cancels() bool {
	if m.is("cancel") {
		return m.after[:m.after.index("and", "preposition")].has("commitment")
	}
	return m.is("cancel-last") && m.before.has("commitment")
}

// tidies reports whether all that the verb acts on is the way that things are shown.
func (m mention) tidies() bool {
	objects := m.after
	if len(objects) == 0 || objects[0].is("and") { // the verb comes last, as in German and Japanese
		objects = slices.Concat(m.before, m.after)
	}
	seen := false
	for len(objects) > 0 {
		end := objects.index("and")
		object := objects[:end]
		objects = objects[min(end+1, len(objects)):]
		switch {
		case m.costsNothing(object):
			seen = true
		case !seen || len(object) > 0 && !object.has("calm", "delete", "clear", "pay", "order", "logout"):
			return false
		}
	}
	return seen
}

// costsNothing goes by the head of an object, so that "search history" is a history.
func (m mention) costsNothing(object terms) bool {
	if len(object) > 0 && object[0].is("preposition") && m.is("mild") { // "Reset to default zoom"
		object = object[1:]
	}
	end := object.index("preposition")
	if end == 0 || object.has("kept") {
		return false
	}
	head := object[end-1]
	return head.is("view") || head.is("draft") && m.is("mild")
}
