package query

import (
	"slices"
	"strings"
	"unicode"
)

// This file says how a label was typed, which tells a name that was copied from
// the screen from a person's own words.

// Spelled returns a folded label as the description has it.
func (q Query) Spelled(label string) string { return q.tokensOf(label).text() }

// WordFor returns the description's own word for a kind.
func (q Query) WordFor(kind Kind) string { return tokenize(q.Text).wordFor(kind) }

// Verbatim reports whether a label was typed as it would stand on a screen: in
// quotes, or with a capital or a digit in every word.
func (q Query) Verbatim(label string) bool {
	return label != "" && !slices.ContainsFunc(q.tokensOf(label), func(t token) bool {
		return !t.quoted && !strings.ContainsFunc(t.raw, unicode.IsUpper) && !strings.ContainsFunc(t.raw, unicode.IsDigit)
	})
}

// tokensOf returns the shortest run of the description that folds to label.
func (q Query) tokensOf(label string) tokens {
	ts := tokenize(q.Text)
	for n := 1; n <= min(len(ts), maxSplit); n++ {
		for i := range len(ts) - n + 1 {
			if Fold(ts[i:i+n].text()) == label {
				return ts[i : i+n]
			}
		}
	}
	return tokens{newToken(label, false, true)}
}

// Labels returns every label that some reading of q has, each once.
func (q Query) Labels() []string {
	var labels []string
	for _, r := range append([]Reading{q.Main}, q.Readings...) {
		labels = append(labels, r.Label)
		for _, s := range r.Scopes {
			labels = append(labels, s.Label)
		}
	}
	slices.Sort(labels)
	return slices.DeleteFunc(slices.Compact(labels), func(label string) bool { return label == "" })
}

// Within reports whether the folded text part is a run of whole words of whole.
func Within(part, whole string) bool {
	if strings.ContainsFunc(part, isCJK) {
		return strings.Contains(whole, part)
	}
	return part != "" && strings.Contains(" "+whole+" ", " "+part+" ")
}
