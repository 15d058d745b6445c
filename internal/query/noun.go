package query

import (
	"slices"
	"strings"
	"unicode"
)

// noun is one way to read the words for a single thing: "the second Edit link".
type noun struct {
	label   tokens
	kind    Kind
	order   int
	side    Side
	article bool
	// grammar counts the tokens taken as grammar and not as label.
	grammar int
}

func (n noun) quoted() bool { return len(n.label) == 1 && n.label[0].quoted }

// nouns returns every way to read ts as one thing.
func nouns(ts tokens) []noun {
	out := []noun{{label: ts}}
	for _, step := range [...]func(noun) []noun{takeArticle, takeOrder, takeSide, takeKind} {
		for _, n := range out {
			out = append(out, step(n)...)
		}
	}
	// Quotes say where the label is.
	if slices.ContainsFunc(out, noun.quoted) {
		out = slices.DeleteFunc(out, func(n noun) bool { return !n.quoted() })
	}
	// Only "The" with a capital can be part of a name.
	if len(ts) > 1 && ts[0].raw == "the" {
		out = slices.DeleteFunc(out, func(n noun) bool { return !n.article && len(n.label) < len(ts) })
	}
	out = slices.DeleteFunc(out, func(n noun) bool { return len(n.label) == 0 && n.kind == "" })
	for i := range out {
		out[i].grammar = len(ts) - len(out[i].label)
	}
	return out
}

func takeArticle(n noun) []noun {
	article, rest, ok := lead(n.label, oneOf(articles))
	// A capital A may be a name: "A grade", "A column".
	if !ok || article == "a" && n.label[0].raw == "A" {
		return nil
	}
	n.label, n.article = rest, true
	return []noun{n}
}

func takeOrder(n noun) []noun {
	order, rest, ok := lead(n.label, orderOf)
	if !ok || len(rest) == 0 {
		return nil
	}
	if listed("first|last", Fold(n.label[0].raw)) && !rest[0].quoted && listed(afterFirst, Fold(rest[0].raw)) {
		return nil
	}
	n.label, n.order = rest, order
	return []noun{n}
}

func takeSide(n noun) []noun {
	side, rest, ok := lead(n.label, sideOf)
	if !ok {
		return nil
	}
	_, rest, _ = lead(rest, oneOf("的"))
	// "Left margin" and "the Top view button" are labels.
	capital := unicode.IsUpper(first(n.label))
	_, kindOnly := lookUp(rest, kindOf)
	if len(rest) == 0 || !kindOnly && (capital || unicode.IsLower(first(rest))) {
		return nil
	}
	n.label, n.side = rest, side
	return []noun{n}
}

func takeKind(n noun) []noun {
	if n.kind != "" {
		return nil
	}
	out := kindAfter(n)
	if before, ok := kindBefore(n); ok {
		out = append(out, before)
	}
	return out
}

// kindAfter reads "Save button", "button" and "名为保存的按钮".
func kindAfter(n noun) []noun {
	var out []noun
	for cut := len(n.label) - 1; cut >= max(len(n.label)-maxPhrase, 0); cut-- {
		kind, ok := lookUp(n.label[cut:], kindOf)
		if !ok {
			continue
		}
		m := n
		m.label, m.kind = n.label[:cut], kind
		if _, rest, ok := lead(m.label, oneOf(chineseNamers)); ok && len(rest) > 1 && rest[len(rest)-1].raw == "的" {
			m.label = rest[:len(rest)-1]
		}
		control := kind == Button || kind == Link || kind == MenuItem || kind == Menu || kind == Icon || kind == Tool || kind == Checkbox
		if _, command := lookUp(m.label, oneOf(commands)); command && !control && !n.article {
			continue
		}
		out = append(out, m)
	}
	if last := len(n.label) - 1; n.article && last > 0 && !n.label.hasQuote() && listed(things, n.label[last].raw) && !unicode.IsLower(first(n.label)) {
		if _, _, command := lead(n.label, oneOf(commands+"|cancel|open|upload")); !command {
			n.label, n.kind = n.label[:last], Item
			return []noun{n}
		}
	}
	// After a quoted label, any plain word names the kind: the "Q3" milestone.
	if len(out) == 0 && len(n.label) == 2 && n.label[0].quoted && !n.label[1].quoted && len(unjudged(n.label[1:]).words) == 0 {
		n.label = n.label[:1]
		out = append(out, n)
	}
	return out
}

// kindBefore reads "legend entry Revenue", "node labelled mailer" and "row of
// Order 1042", but not labels such as "Link account" and "Step 2".
func kindBefore(n noun) (noun, bool) {
	kind, rest, ok := lead(n.label, kindOf)
	if !ok || len(rest) == 0 {
		return n, false
	}
	words := n.label[:len(n.label)-len(rest)]
	_, rest, linked := lead(rest, oneOf(namers))
	if !linked && (kind == Row || kind == Column || kind == Panel || kind == Field) {
		if _, rest, linked = lead(rest, oneOf(holders)); linked && len(rest) > 1 && rest[0].raw == "the" {
			rest = rest[1:]
		}
	}
	if len(rest) == 0 {
		return n, false
	}
	if _, _, relation := lead(rest, englishRelation); relation && !linked {
		return n, false
	}
	n.label, n.kind = rest, kind
	switch {
	case linked, n.quoted(), kind == Row, kind == Column:
		return n, !isCJK(first(words)) || n.quoted()
	case !strings.ContainsFunc(rest.text(), unicode.IsLetter), isCJK(first(words)):
		return n, false
	}
	contrast := unicode.IsLower(first(words)) && !unicode.IsLower(first(rest))
	return n, contrast || len(words) > 1 || kind == Button || kind == Checkbox
}

func first(ts tokens) rune { return at([]rune(ts[0].raw), 0) }

// judgement is what a run of words asks of the reader.
type judgement struct {
	words               []string
	colour, comparative bool
}

// unjudged finds the words in ts that take sight or understanding.
func unjudged(ts tokens) judgement {
	var j judgement
	for len(ts) > 0 {
		word, rest, ok := lead(ts, oneOf(colours+"|"+looks+"|"+comparisons))
		if !ok {
			ts = ts[1:]
			continue
		}
		j.words, ts = append(j.words, word), rest
		j.colour = j.colour || listed(colours, word)
		j.comparative = j.comparative || listed(comparisons, word)
	}
	return j
}
