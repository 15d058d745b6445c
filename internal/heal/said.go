package heal

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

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

// telling returns the words of a text that are no fillers. A symbol counts only where it stands alone.
func telling(text string) []string {
	words := query.Words(text)
	isSymbol := func(word string) bool { return !strings.ContainsFunc(word, isAlphanumeric) }
	if len(words) > 1 {
		words = slices.DeleteFunc(words, isSymbol)
	}
	return slices.DeleteFunc(words, isOneOf(fillers))
}

func isAlphanumeric(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

// says reports whether the description has a word, or its singular.
func (s Search) says(word string) bool {
	return query.Within(word, s.words) || query.Within(strings.TrimSuffix(word, "s"), s.words)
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

// covers reports whether a text has all the telling words of a phrase, or their plurals.
func covers(text, phrase string) bool {
	wanted, words := slices.DeleteFunc(telling(phrase), isOneOf(joints)), query.Words(text)
	if len(words) > 1 {
		words = append(words, words[0]+words[1]) // "E-mail address" has "email"
	}
	has := isOneOf(strings.Join(words, " "))
	return len(wanted) > 0 && !slices.ContainsFunc(wanted, func(word string) bool { return !has(word) && !has(word+"s") })
}

// names reports whether the description goes by t's label, or by what its icon shows.
func (s Search) names(t Traits) bool {
	depicted := t.Bare && shares(query.Icons(s.Query.Main.Label), t.pictures())
	partly := covers(t.Name, s.Query.Main.Label) && !indefinite.MatchString(s.Query.Text) // "a product" is not "Test product"
	return s.spells(t.Name) || partly || depicted
}

// mentions reports whether the description has a word of a text, which may be by chance.
func (s Search) mentions(text string) bool { return len(s.saidOfPlace(text)) > 0 }

// stresses reports whether the description gives a word as a name: with a capital or a digit, or in Chinese.
func (s Search) stresses(word string) bool {
	typed := strings.FieldsFunc(s.Query.Text, func(r rune) bool { return !isAlphanumeric(r) })
	lower := slices.Contains(typed, word) || slices.Contains(typed, strings.TrimSuffix(word, "s"))
	return !lower || strings.ContainsFunc(word, unicode.IsDigit)
}

var (
	// passing matches the words for a state that moves from one element to another. With a capital, such a word is a label.
	passing = regexp.MustCompile(`\b(active|(un)?selected|current|(un)?checked|(un)?ticked|chosen|highlighted|focused|unread|completed|done|invalid|available|today)\b|当前|选中|未读`)
	// indefinite matches a description that any of several elements will do for.
	indefinite = regexp.MustCompile(`(?i)^(an?|any|another|some) |^任[一意]`)
	// extreme matches a place in a list, which may not have been taken for one: "the last page".
	extreme = regexp.MustCompile(`\b(first|last)\b`)
)

// goesByState reports whether the description means whichever element is in a state: "the active tab".
// "The current password field" does not, since that is a label.
func (s Search) goesByState() bool {
	labelled := s.spells(s.Past.Name) && len(telling(s.Past.Name)) > 1
	return passing.MatchString(s.Query.Text) && !labelled
}

// floats reports whether the description may rightly mean another element on each run.
func (s Search) floats() bool {
	return s.Query.Ranks() || s.goesByState() || indefinite.MatchString(s.Query.Text) || extreme.MatchString(s.Query.Text)
}

// Forgets reports whether the element that last worked says nothing of which is meant now.
// "The Login link at the top" goes by place, but only one control ever had that label.
func (s Search) Forgets() bool {
	s = s.prepared()
	was := s.Past
	if was == nil {
		return false
	}
	unique := s.names(was.Traits) && !was.Twins && len(was.Marks) == 0 && s.Query.Main.Order == 0
	return s.goesByState() || s.Query.Ranks() && !unique
}
