package query

import (
	"slices"
	"strings"
	"unicode"
)

// noun is one way to read the words for a single thing: "the second red Edit link".
type noun struct {
	label   tokens
	kind    Kind
	order   int
	side    Side
	from    Side
	looks   []string
	most    string
	article bool
	// holder is a container that was named in passing: "the sidebar link".
	holder Kind
	// adjacent is as in Scope.
	adjacent bool
	// grammar counts the tokens taken as grammar and not as label.
	grammar int
}

func (n noun) quoted() bool { return len(n.label) == 1 && n.label[0].quoted }

// own reports whether the label may be a person's own words, and not copied from the screen.
func (n noun) own() bool {
	text := n.label.text()
	return !n.label.hasQuote() && !strings.ContainsFunc(text, unicode.IsUpper) && !strings.HasSuffix(text, "?")
}

// nouns returns every way to read ts as one thing.
func nouns(ts tokens) []noun {
	out := []noun{{label: ts}}
	for _, step := range [...]func(noun) []noun{takeArticle, takeOrder, takeSide, takeLooks, takePaint, takeState, takeKind} {
		for _, n := range out {
			out = append(out, step(n)...)
		}
	}
	// Quotes say where the label is.
	if slices.ContainsFunc(out, noun.quoted) {
		out = slices.DeleteFunc(out, func(n noun) bool { return !n.quoted() })
	}
	// Only "The" with a capital can be part of a name.
	if len(ts) > 1 && slices.Contains([]string{"the", "a", "an"}, ts[0].raw) {
		out = slices.DeleteFunc(out, func(n noun) bool { return !n.article && len(n.label) < len(ts) })
	}
	out = slices.DeleteFunc(out, func(n noun) bool { return len(n.label) == 0 && n.kind == "" })
	for i := range out {
		out[i].grammar = len(ts) - len(out[i].label)
	}
	return out
}

func takeArticle(n noun) []noun {
	_, rest, ok := lead(n.label, known("article"))
	// A capital A may be a name: "A grade", "A column". So may "This month".
	if !ok || n.label[0].raw == "A" || n.label[0].raw == "This" {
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
	if (order == 1 || order == -1) && rest[0].is("named") {
		return nil
	}
	n.label, n.order = rest, order
	return []noun{n}
}

func takeSide(n noun) []noun {
	_, start, _ := lead(n.label, known("screen")) // "页面顶部的"
	side, rest, ok := lead(start, sideOf)
	if !ok {
		return nil
	}
	linked := len(rest) > 0 && rest[0].raw == "的"
	if linked {
		rest = rest[1:]
	}
	if len(rest) == 0 {
		return nil
	}
	// "Left margin" and "the Top view button" are labels.
	_, kindOnly := kindPhrase(rest)
	corner := side.X != 0 && side.Y != 0
	if !kindOnly && !linked && !corner && (unicode.IsUpper(first(start)) || unicode.IsLower(first(rest))) {
		return nil
	}
	n.label, n.side = rest, side
	return []noun{n}
}

// takeLooks reads the colours, sizes and superlatives before a label or a kind.
func takeLooks(n noun) []noun {
	var out []noun
	for len(n.label) > 1 {
		// With a capital it is part of a name, unless it opens the sentence: "the Red Cross link".
		if unicode.IsUpper(first(n.label)) && (n.article || !n.label[len(n.label)-1].is("kind", "form")) {
			break
		}
		if most, rest, ok := lead(n.label, known("most")); ok && n.most == "" {
			n.label, n.most = rest, most
		} else if look, rest, ok := lead(n.label, known("colour", "size", "state", "form")); ok {
			n.label, n.looks = rest, append(slices.Clip(n.looks), look)
		} else {
			break
		}
		out = append(out, n)
	}
	return out
}

// takePaint reads "the cell highlighted in yellow".
func takePaint(n noun) []noun {
	last := len(n.label) - 1
	if last < 2 || !unicode.IsLower(first(n.label[last:])) {
		return nil
	}
	colour, ok := lookUp(n.label[last:], known("colour"))
	rest, linked := trail(n.label[:last], known("painted"))
	if !ok || !linked || len(rest) == 0 {
		return nil
	}
	n.label, n.looks = rest, append(slices.Clip(n.looks), colour)
	return []noun{n}
}

// takeState reads "the switch that is off".
func takeState(n noun) []noun {
	before, ok := trail(n.label, known("being"))
	rest, linked := trail(before, known("stated"))
	if !ok || !linked || len(rest) == 0 {
		return nil
	}
	if kind, _ := lookUp(rest, kindOf); !kind.Checkable() { // "the tab that is selected" has no tick
		return nil
	}
	state, _ := lookUp(n.label[len(before):], known("being"))
	n.label, n.looks = rest, append(slices.Clip(n.looks), state)
	return []noun{n}
}

func first(ts tokens) rune { return at([]rune(ts[0].raw), 0) }
