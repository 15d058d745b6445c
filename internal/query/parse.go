package query

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	maxLength   = 2000 // characters in a description
	maxScopes   = 3
	maxSplit    = 48 // tokens in a description that is searched for scopes
	maxParses   = 400
	maxReadings = 64
)

// parse is a reading while it still refers to tokens.
type parse struct {
	target noun
	scopes []scoped
	// whole is the label that a compound was cut from.
	whole tokens
	// grammar counts the tokens taken as grammar: the fewer, the more literal.
	grammar int
	// doubt counts against the parse being what a person meant.
	doubt int
}

type scoped struct {
	noun
	relation Relation
}

// Parse reads a description. It fails only on one that is empty, too long or
// not text.
func Parse(description string) (Query, error) {
	text := strings.TrimSpace(description)
	if n := utf8.RuneCountInString(text); n > maxLength {
		return Query{}, fmt.Errorf("the description has %d characters, over the limit of %d", n, maxLength)
	}
	if !utf8.ValidString(text) {
		return Query{}, errors.New("the description is not valid UTF-8")
	}
	ts := tokenize(text)
	if Fold(ts.text()) == "" {
		return Query{}, errors.New(`the description is empty; say what to find, such as "the Save button"`)
	}

	all := slices.DeleteFunc(sentences(ts), parse.vague)
	slices.SortStableFunc(all, func(a, b parse) int { return cmp.Compare(a.grammar, b.grammar) })
	main := slices.MaxFunc(all, func(a, b parse) int { return cmp.Compare(a.grammar-a.doubt, b.grammar-b.doubt) })
	if len(all) > maxReadings {
		all = append(all[:maxReadings-1], main)
	}
	q := Query{Text: text, Key: key(ts), Main: main.reading().likeliest()}
	for _, p := range all {
		reading := p.reading()
		reading.opening = p.opens(ts)
		for _, r := range reading.senses() {
			if !slices.ContainsFunc(q.Readings, r.Equal) {
				q.Readings = append(q.Readings, r)
			}
		}
	}
	j := main.judge(ts)
	q.Unjudged, q.Colour, q.Comparative = j.words, j.colour, j.comparative
	return q, nil
}

// Label returns the query for a thing of one of kinds that has this very label,
// whatever words or quotes it holds.
func Label(label string, kinds ...Kind) Query {
	q := Query{Text: strconv.Quote(label), Key: strconv.Quote(Fold(label))}
	for _, kind := range kinds {
		q.Readings = append(q.Readings, Reading{Label: Fold(label), Quoted: true, Kind: kind})
	}
	q.Main = q.Readings[0]
	return q
}

// Containers returns q with the readings that name a container first, for a
// description that serves as a scope.
func (q Query) Containers() Query {
	var containers, others []Reading
	for _, r := range q.Readings {
		if r.Kind.Container() {
			containers = append(containers, r)
		} else {
			others = append(others, r)
		}
	}
	q.Readings = append(containers, others...)
	return q
}

// key keeps every symbol, since a model may be told "the → icon".
func key(ts tokens) string {
	words := make([]string, len(ts))
	for i, t := range ts {
		words[i] = strings.Join(strings.Fields(strings.Map(plain, strings.ToLower(t.raw))), " ")
		if t.quoted {
			words[i] = `"` + words[i] + `"`
		}
		if i > 0 && !isCJK(first(ts[i-1:])) && !isCJK(first(ts[i:])) {
			words[i] = " " + words[i]
		}
	}
	return strings.Join(words, "")
}

// opens reports whether p's label starts the description ts, has no capital but the first, and is not all that is said.
func (p parse) opens(ts tokens) bool {
	label := p.target.label
	if len(label) == 0 || label[0] != ts[0] || label.hasQuote() || label[0].is("written") || p.target.kind == "" && (len(label) == 1 || len(p.scopes) == 0) {
		return false
	}
	return !strings.ContainsFunc(string([]rune(label.text())[1:]), unicode.IsUpper)
}

// vague reports whether p names no more than a kind with a word that is as
// likely a label: "Menu", "Image".
func (p parse) vague() bool {
	t := p.target
	narrowed := t.order != 0 || t.side != Side{} || len(t.looks) > 0 || t.most != "" || t.holder != "" || len(p.scopes) > 0
	return len(t.label) == 0 && !t.article && !narrowed && !t.kind.In(Canvas, Progress)
}
