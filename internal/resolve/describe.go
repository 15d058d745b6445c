package resolve

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/descry/descry/internal/query"
)

// mostWords is the longest label, in characters, that a description quotes.
const mostWords = 60

// Subject is a thing to be described, in the words that a reader has for it.
type Subject struct {
	// Label is its text, or the name of its picture if Pictured is set.
	Label    string
	Pictured bool
	// Nouns are words for its kind, the best first.
	Nouns []string
	// Rows and Sections hold texts that may name the row and the section that it is in.
	Rows, Sections []string
}

// Describe is the inverse of [Find]. It returns the plainest description of a
// thing for which finds reports that it leads to that thing alone, or "". It
// prefers a kind to a container, and a container to an ordinal.
func Describe(thing Subject, finds func(query.Query) bool) string {
	for _, description := range thing.descriptions() {
		if q, err := query.Parse(description); err == nil && finds(q) {
			return description
		}
	}
	return ""
}

func (s Subject) descriptions() []string {
	label, ok := quoted(s.Label)
	if !ok {
		return nil
	}
	heads := []string{label}
	for _, noun := range s.Nouns {
		heads = append(heads, "the "+label+" "+noun)
	}
	if s.Pictured {
		heads = []string{"the " + s.Label + " icon"}
	}
	all := slices.Clone(heads)
	place := func(link string, names []string) {
		for _, name := range names {
			if name, ok := quoted(name); ok && name != label {
				for _, head := range heads {
					all = append(all, head+link+name)
				}
			}
		}
	}
	place(" in the row of ", s.Rows)
	place(" in ", s.Sections)
	counted := strings.TrimPrefix(heads[len(heads)-1], "the ")
	for _, order := range [...]string{"first", "second", "third", "fourth", "fifth", "last"} {
		all = append(all, "the "+order+" "+counted)
	}
	return all
}

// quoted puts a text in quotes of a sort that it does not hold, if it is short enough for a label.
func quoted(text string) (string, bool) {
	text = strings.Join(strings.Fields(text), " ")
	if text == "" || utf8.RuneCountInString(text) > mostWords {
		return "", false
	}
	if strings.Contains(text, `"`) {
		return "「" + text + "」", true
	}
	return `"` + text + `"`, true
}
