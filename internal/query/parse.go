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
	maxReadings = 48
)

// parse is a reading while it still refers to tokens.
type parse struct {
	target noun
	scopes []scoped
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
	q := Query{Text: text, Key: key(ts), Main: main.reading()}
	for _, p := range all {
		for _, r := range p.reading().senses() {
			if !slices.ContainsFunc(q.Readings, r.Equal) {
				q.Readings = append(q.Readings, r)
			}
		}
	}
	j := main.judge()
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

// sentences parses ts with and without a leading verb or scope.
func sentences(ts tokens) []parse {
	out := commanded(ts)
	// "In the Billing dialog, click Save".
	if relation, rest, ok := lead(ts, englishRelation); ok {
		if comma := slices.IndexFunc(rest, func(t token) bool { return t.raw == "," }); comma > 0 {
			out = append(out, within(commanded(rest[comma+1:]), relation, rest[:comma], len(ts)-len(rest)+1)...)
		}
	}
	return out
}

func commanded(ts tokens) []parse {
	out := phrases(ts, maxScopes)
	_, rest, ok := lead(ts, oneOf(clickVerbs))
	if !ok {
		_, rest, ok = lead(ts, oneOf(otherVerbs))
		ok = ok && len(rest) > 0 && (rest[0].quoted || Fold(rest[0].raw) == "the")
	}
	if ok {
		for _, p := range phrases(rest, maxScopes) {
			p.grammar += len(ts) - len(rest)
			out = append(out, p)
		}
	}
	return out
}

// phrases parses ts as a target with up to depth scopes.
func phrases(ts tokens, depth int) []parse {
	var out []parse
	for _, n := range nouns(ts) {
		out = append(out, parse{target: n, grammar: n.grammar})
	}
	if depth == 0 || len(ts) > maxSplit {
		return out
	}
	for i := 1; i < len(ts)-1 && len(out) < maxParses; i++ {
		if relation, rest, ok := lead(ts[i:], englishRelation); ok && len(rest) > 0 {
			out = append(out, within(phrases(ts[:i], depth-1), relation, rest, len(ts)-i-len(rest))...)
		} else if relation, rest, ok := lead(ts[i:], chineseRelation); ok && len(rest) > 0 {
			out = append(out, within(phrases(rest, depth-1), relation, ts[:i], len(ts)-i-len(rest))...)
		} else if kind, _, _ := lead(ts[i+1:], kindOf); (kind == Row || kind == Column) && listed(",|and", ts[i].raw) {
			out = append(out, within(phrases(ts[:i], depth-1), In, ts[i+1:], 1)...) // "in row 7, column Name"
		}
	}
	return slices.Concat(out, valueInColumn(ts), possessed(ts))
}

// possessed reads "Order 1044's Edit button". It is never the main reading,
// since labels have possessives too: "Today's deals".
func possessed(ts tokens) []parse {
	for i, t := range ts[:max(len(ts)-1, 0)] {
		owner, ok := strings.CutSuffix(strings.ReplaceAll(t.raw, "’", "'"), "'s")
		if !ok || t.quoted || owner == "" {
			continue
		}
		out := within(phrases(ts[i+1:], 0), Of, append(slices.Clone(ts[:i]), token{raw: owner, joined: t.joined}), 1)
		for j := range out {
			out[j].doubt = 2 * len(ts)
		}
		return out
	}
	return nil
}

// within adds each reading of scope to each head. The relation took n tokens.
func within(heads []parse, relation Relation, scope tokens, n int) []parse {
	var out []parse
	for _, s := range nouns(scope) {
		bare := len(s.label) == 0 && s.order == 0
		if bare && (s.kind == Row || s.kind == Column || !s.kind.Container() && s.kind != Header && s.kind != Canvas) {
			continue
		}
		if !s.article && len(scope) > 1 && scope[0].raw == "the" {
			continue
		}
		r := relation
		if r == Of && s.kind.Container() {
			r = In
		}
		for _, p := range heads[:min(len(heads), maxParses/8)] {
			p.scopes = append(slices.Clone(p.scopes), scoped{s, r})
			p.grammar += n + s.grammar
			// "Log in button" and "Terms of use" hold no scope.
			named := s.article || s.quoted() || s.kind.Container() || !unicode.IsLower(first(scope)) || r != In && r != Of
			kindOfWhole := s.kind != "" && !s.kind.Container() && !s.article && p.target.kind == ""
			if !named || kindOfWhole {
				p.doubt += n + s.grammar + 1
			}
			out = append(out, p)
		}
	}
	return out
}

// valueInColumn reads "SKU KX-4840" as a value under a column header.
func valueInColumn(ts tokens) []parse {
	last := len(ts) - 1
	if last < 1 || last > 2 || ts[last].joined || !ts[last].quoted && !strings.ContainsFunc(ts[last].raw, unicode.IsDigit) {
		return nil
	}
	if _, _, ok := lead(ts, oneOf(articles+"|"+clickVerbs)); ok {
		return nil
	}
	column := scoped{noun{label: ts[:last], kind: Column}, In}
	return []parse{{target: noun{label: ts[last:]}, scopes: []scoped{column}, grammar: len(ts), doubt: 2 * len(ts)}}
}

// vague reports whether p names no more than a kind with a word that is as
// likely a label: "Menu", "Image".
func (p parse) vague() bool {
	t := p.target
	return len(t.label) == 0 && !t.article && t.order == 0 && t.side == Side{} && len(p.scopes) == 0 && t.kind != Canvas
}

func (p parse) reading() Reading {
	r := Reading{Label: Fold(p.target.label.text()), Quoted: p.target.quoted(), Kind: p.target.kind, Order: p.target.order, Side: p.target.side}
	for _, s := range p.scopes {
		r.Scopes = append(r.Scopes, Scope{Relation: s.relation, Label: Fold(s.label.text()), Kind: s.kind, Order: s.order, Side: s.side})
	}
	return r
}

// senses spells out the kind words that have two meanings.
func (r Reading) senses() []Reading {
	as := func(k Kind) Reading { s := r; s.Kind = k; return s }
	switch {
	case r.Label != "" && r.Kind == Menu: // "the File menu" is first what opens it
		return []Reading{as(MenuItem), as(Button), r}
	case r.Label != "" && r.Kind == Node: // "the search box"
		return []Reading{r, as(Field)}
	case r.Label == "search" && r.Kind == Mark: // "the search bar"
		return []Reading{as(Field), r}
	case r.Label == "" && r.Kind == Row && len(r.Scopes) == 1 && r.Scopes[0].Relation == Of: // "张三的那一行"
		return []Reading{{Label: r.Scopes[0].Label, Kind: Row, Order: r.Order}, r}
	case r.Label != "" && !r.Kind.Container() && slices.ContainsFunc(r.Scopes, Scope.Inside):
		return []Reading{r, r.underHeader()}
	}
	return []Reading{r}
}

// underHeader takes r's label for a column's, as in "the Total of Order 1044".
func (r Reading) underHeader() Reading {
	column := Scope{Relation: In, Label: r.Label, Kind: Column, Implied: r.Kind != Cell}
	r.Label, r.Quoted, r.Scopes = "", false, append(slices.Clone(r.Scopes), column)
	if r.Kind == "" || r.Kind == Text {
		r.Kind = Value
	}
	return r
}

// Equal reports whether two readings ask for the same thing.
func (r Reading) Equal(s Reading) bool {
	return r.Label == s.Label && r.Kind == s.Kind && r.Order == s.Order && r.Side == s.Side && slices.Equal(r.Scopes, s.Scopes)
}

func (p parse) judge() judgement {
	t := p.target
	words, ordered := slices.Clone(t.label), t.order != 0 || t.side != Side{}
	for _, s := range p.scopes {
		words = append(append(words, token{raw: ","}), s.label...)
		ordered = ordered || s.order != 0
	}
	j := unjudged(words)
	j.comparative = j.comparative || ordered
	switch label := t.label.text(); {
	case t.kind == Icon || t.kind == Image || t.kind == Mark:
		j.words = append(j.words, string(t.kind))
	case len(j.words) == 0 && t.article && t.kind == "" && !t.quoted() && label == strings.ToLower(label):
		j.words = []string{label} // "the key" names a thing, not a text
	}
	return j
}
