package heal

import (
	"slices"
	"strings"

	"github.com/descry/descry/internal/query"
)

// This file says what a description pins down. A label that it does not name,
// as "the active tab" names none, may be data that differs on every run.

const (
	// fillers say nothing of which label is meant.
	fillers = "a an the of for s my your button link field icon tab menu"
	// joints tie a description to a place, and may stand in a row by chance. In a label they count: "Sign in".
	joints = "in on at to by with under row card"
)

func isOneOf(words string) func(string) bool {
	return func(word string) bool { return query.Within(word, words) }
}

// telling returns the words of a text that are no fillers.
func telling(text string) []string {
	return slices.DeleteFunc(query.Words(text), isOneOf(fillers))
}

// says reports whether the description has a word, or its singular.
func (s Search) says(word string) bool {
	text := strings.Join(query.Words(strings.NewReplacer("'s ", " ", "’s ", " ").Replace(s.Query.Text)), " ")
	return query.Within(word, text) || query.Within(strings.TrimSuffix(word, "s"), text)
}

// said returns the words of a text that the description has too.
func (s Search) said(text string) []string {
	return slices.DeleteFunc(telling(text), func(word string) bool { return !s.says(word) })
}

// saidOfPlace is like said, for the text of a row or a title.
func (s Search) saidOfPlace(text string) []string {
	return slices.DeleteFunc(s.said(text), isOneOf(joints))
}

// spells reports whether the description gives all of a label.
func (s Search) spells(label string) bool {
	said := s.said(label)
	whole := len(said) > 0 && len(said) == len(telling(label))
	return whole || label != "" && joined(label) == joined(s.Query.Main.Label)
}

// names reports whether the description gives some of t's label, or what its icon shows.
// One that goes by order must give all: "the latest post" does not name "Post of the week".
func (s Search) names(t Traits) bool {
	partly := !s.Query.Ranks() && slices.ContainsFunc(s.said(t.Name), func(word string) bool { return !isOneOf(joints)(word) })
	depicted := t.Bare && shares(query.Icons(s.Query.Main.Label), t.pictures())
	return partly || depicted || s.spells(t.Name)
}
