package query

import (
	_ "embed"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
)

// This file cuts a text into the terms of harms.txt.

//go:embed harms.txt
var harmList string

// longestTerm is the most atoms in a phrase of harmList.
const longestTerm = 10

// harmRoles maps each phrase of harmList, as its atoms joined by blanks, to its roles.
var harmRoles = sync.OnceValue(func() map[string][]string {
	written := map[string][]string{}
	for line := range strings.Lines(harmList) {
		head, phrases, ok := strings.Cut(line, ":")
		if !ok || strings.HasPrefix(line, "#") {
			continue
		}
		for phrase := range strings.SplitSeq(phrases, ",") {
			key := strings.Join(atoms(phrase), " ")
			written[key] = append(written[key], strings.Fields(head)...)
		}
	}
	// A text loses its fillers before it is matched, so a phrase must too.
	roles := map[string][]string{}
	for key, own := range written {
		if bare := withoutFillers(strings.Fields(key), written); len(bare) > 0 {
			key = strings.Join(bare, " ")
		}
		roles[key] = append(roles[key], own...)
	}
	return roles
})

// term is the roles of one phrase. An unknown word has none.
type term []string

func (t term) is(roles ...string) bool {
	return slices.ContainsFunc(roles, func(role string) bool { return slices.Contains(t, role) })
}

// terms is a run of them, at most a clause long.
type terms []term

// index returns the place of the first term that has one of the roles, or len(ts).
func (ts terms) index(roles ...string) int {
	for i, t := range ts {
		if t.is(roles...) {
			return i
		}
	}
	return len(ts)
}

func (ts terms) has(roles ...string) bool { return ts.index(roles...) < len(ts) }

var (
	// clauseEnd leaves out the comma, which may join two objects of one verb.
	clauseEnd = regexp.MustCompile(`[.?!](\s|$)|[\n;:|()。？！；：（）]`)
	joining   = regexp.MustCompile(`[,，、+]`)
	amount    = regexp.MustCompile(`\p{Sc} ?\d([.,]?\d)*|\d([.,]?\d)* ?\p{Sc}`)
	elision   = regexp.MustCompile(`(?i)\b([ld])['’]`)
)

// clauses returns the terms of each clause of text. An amount counts as the word "money".
func clauses(text string) []terms {
	text = amount.ReplaceAllString(text, " money ")
	var all []terms
	for _, clause := range clauseEnd.Split(text, -1) {
		all = append(all, termsOf(joining.ReplaceAllString(clause, " and ")))
	}
	return all
}

func termsOf(clause string) terms {
	roles := harmRoles()
	var ts terms
	for rest := withoutFillers(atoms(clause), roles); len(rest) > 0; {
		n := min(len(rest), longestTerm)
		for n > 1 && roles[strings.Join(rest[:n], " ")] == nil {
			n--
		}
		t := term(roles[strings.Join(rest[:n], " ")])
		if !t.is("filler") {
			ts = append(ts, t)
		}
		rest = rest[n:]
	}
	return ts
}

// atoms splits a text into folded words, and into characters where endings and particles cling to a word.
func atoms(text string) []string {
	var b strings.Builder
	for _, r := range Fold(elision.ReplaceAllString(text, "$1 ")) {
		if isCJK(r) || r == 'ー' || unicode.Is(unicode.Hangul, r) {
			b.WriteString(" " + string(r) + " ")
		} else {
			b.WriteRune(r)
		}
	}
	return strings.Fields(b.String())
}

// withoutFillers drops articles, numbers and the like.
func withoutFillers(words []string, roles map[string][]string) []string {
	return slices.DeleteFunc(words, func(word string) bool {
		return term(roles[word]).is("filler") || !strings.ContainsFunc(word, unicode.IsLetter)
	})
}
