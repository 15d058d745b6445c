package resolve

import (
	"cmp"
	"iter"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/descry/descry/internal/query"
)

// The longest label, and the longest name of a place, that a description quotes, in characters.
const longestLabel, longestPlace = 120, 60

// Subject is a thing to be described, in the words that a reader has for it.
type Subject struct {
	// Labels are the texts that it may go by, the best first.
	Labels []string
	// Picture names its icon.
	Picture string
	// Nouns are words for its kind, the best first. An empty one stands for a label alone.
	Nouns []string
	// Colour is told only if no label singles it out.
	Colour string
	// Column is the header over a cell.
	Column string
	// Whole is set for a container, which its kind alone describes well enough.
	Whole bool
	// Places say where it is, the best first.
	Places []Place
	// Order is its likely place among its like, from 1, or 0 if that is not known.
	Order int
}

// Unordered is the Order of a thing whose place among its like may change, except within something that has a name.
const Unordered = -1

// Place is where a thing is: a link, then a text on the page or a kind of container or both.
type Place struct{ Link, Name, Kind string }

// The links of a Place.
const (
	InRow  = "in the row of"
	In     = "in"
	Of     = "of"
	NextTo = "next to"
	Under  = "under"
	Above  = "above"
	At     = "at"
)

// Describe is the inverse of [Find]. It returns the plainest description of a
// thing for which finds reports that it leads to that thing alone, or "". It
// prefers a label to a place, a place to a colour, and all to an ordinal.
func Describe(thing Subject, finds func(query.Query) bool) string {
	for description := range thing.descriptions() {
		if q, err := query.Parse(description); err == nil && finds(q) {
			return description
		}
	}
	return ""
}

func (s Subject) descriptions() iter.Seq[string] {
	var anchored, rows, inside, sided []string
	for _, p := range s.Places {
		phrase := p.phrase()
		switch {
		case phrase == "", p.Name != "" && slices.Contains(s.Labels, p.Name):
			continue
		case p.Link == At:
			sided = append(sided, phrase)
			continue
		case p.Link == InRow:
			rows = append(rows, phrase)
		}
		anchored = append(anchored, phrase)
		if p.Name != "" && inside == nil {
			inside = []string{phrase}
		}
	}
	heads, alone := s.heads(), []string{""}
	var cells, coloured, kinds []string
	if s.Column != "" {
		cells = []string{named(s.Column, "cell")}
	}
	for _, head := range heads {
		if rest, ok := strings.CutPrefix(head, "the "); ok && s.Colour != "" {
			coloured = append(coloured, "the "+s.Colour+" "+rest)
		}
	}
	// "The button" would stop working once there is a second.
	if nameless := len(s.Labels) == 0 && s.Picture == ""; nameless && !s.Whole {
		heads, kinds = nil, heads
	}
	all := slices.Concat(heads, kinds)
	anywhere := alone
	if s.Order == Unordered {
		anywhere = nil
	}
	return pairs(
		cells, rows,
		heads, alone,
		heads, anchored,
		coloured, alone,
		kinds, anchored,
		coloured, anchored,
		all, sided,
		kinds, alone,
		counted(all, 0), inside,
		counted(coloured, 0), anywhere,
		counted(all, s.Order), anywhere,
	)
}

// pairs takes lists two at a time, heads and then tails, and yields each head with each tail.
func pairs(lists ...[]string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for pair := range slices.Chunk(lists, 2) {
			for _, tail := range pair[1] {
				for _, head := range pair[0] {
					if head != "" && !yield(head+tail) {
						return
					}
				}
			}
		}
	}
}

// heads returns the ways to name s, wherever it is.
func (s Subject) heads() (heads []string) {
	if s.Picture != "" {
		heads = append(heads, "the "+s.Picture+" icon")
	}
	for _, noun := range s.Nouns {
		for _, label := range s.Labels {
			heads = append(heads, named(label, noun))
		}
		if len(s.Labels) == 0 && s.Picture == "" && noun != "" {
			heads = append(heads, "the "+noun)
		}
	}
	return slices.DeleteFunc(heads, func(head string) bool { return head == "" })
}

// counted returns the first head that has a noun with each ordinal worth trying, the likely one first.
func counted(heads []string, likely int) (all []string) {
	i := slices.IndexFunc(heads, func(head string) bool { return strings.HasPrefix(head, "the ") })
	if i < 0 {
		return nil
	}
	orders := []int{1, 2, 3, 4, 5}
	if likely > 0 {
		orders = []int{likely, likely + 1, max(likely-1, 1)}
	}
	for _, order := range orders {
		all = append(all, "the "+ordinal(order)+strings.TrimPrefix(heads[i], "the"))
	}
	return append(all, "the last"+strings.TrimPrefix(heads[i], "the"))
}

func ordinal(n int) string {
	words := strings.Fields("first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth")
	if n <= len(words) {
		return words[n-1]
	}
	suffix := map[int]string{1: "st", 2: "nd", 3: "rd"}[n%10]
	if teen := n%100/10 == 1; teen {
		suffix = ""
	}
	return strconv.Itoa(n) + cmp.Or(suffix, "th")
}

// phrase words p to follow a head, or returns "" if its name is too long.
func (p Place) phrase() string {
	switch {
	case utf8.RuneCountInString(p.Name) > longestPlace, p.Name == "" && p.Kind == "":
		return ""
	case p.Name == "":
		return " " + p.Link + " the " + p.Kind
	}
	return " " + p.Link + " " + named(p.Name, p.Kind)
}

// named words a label with a noun, if that is not empty. It returns "" for a label that is too long.
func named(label, noun string) string {
	label = strings.Join(strings.Fields(label), " ")
	if uncaptioned := strings.TrimRight(label, ":：* "); uncaptioned != "" && noun != "" {
		label = uncaptioned
	}
	switch {
	case label == "" || utf8.RuneCountInString(label) > longestLabel:
		return ""
	case noun == "":
		return quoted(label)
	case needsQuotes(label, noun):
		label = quoted(label)
	}
	return "the " + label + " " + noun
}

// needsQuotes reports whether a label before a noun could be taken for anything but itself.
func needsQuotes(label, noun string) bool {
	const mostWords = 3
	odd := func(r rune) bool { return r != ' ' && !unicode.In(r, unicode.Latin) }
	if strings.ContainsFunc(label, odd) || len(strings.Fields(label)) > mostWords {
		return true
	}
	q, err := query.Parse("the " + label + " " + noun)
	return err != nil || q.Main.Own || q.Main.Label != query.Fold(label) || len(q.Main.Scopes) > 0
}

// quoted puts a text in quotes of a sort that it does not hold.
func quoted(text string) string {
	if strings.Contains(text, `"`) {
		return "「" + text + "」"
	}
	return `"` + text + `"`
}
