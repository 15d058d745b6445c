package query

import (
	"slices"
	"unicode"
)

// This file reads instructions that name no target, as the control that carries them out.

// setTo reads "set the theme to Dark" as the choice under or beside that caption.
func setTo(ts tokens) []parse {
	_, rest, ok := lead(ts, known("setting"))
	to := slices.IndexFunc(rest, func(t token) bool { return t.raw == "to" })
	if !ok || to < 1 || to == len(rest)-1 {
		return nil
	}
	choice, caption := []parse{{target: noun{label: rest[to+1:]}}}, rest[:to]
	out := slices.Concat(within(choice, Below, caption, 2), within(choice, RightOf, caption, 2))
	// If no such choice is in view, the control is meant.
	control := noun{label: caption.withoutThe(), kind: filter}
	return append(out, parse{target: control, grammar: len(ts), doubt: len(ts) / 2})
}

// doneWith reads "stage notes.md with its plus icon": the thing after "with", by the one name before it.
func doneWith(ts tokens) []parse {
	if _, _, ok := lead(ts, known("kind", "article")); ok || len(ts) == 0 {
		return nil
	}
	for i := 2; i < len(ts)-2; i++ {
		if !ts[i].is("means") || ts[i+1].raw != "its" && ts[i+1].raw != "the" {
			continue
		}
		name, ok := ts[1:i].onlyName()
		if !ok {
			return nil
		}
		means := append(tokens{newToken("the", false, false)}, ts[i+2:]...)
		return within(phrases(means, 1), Of, name, i+1-len(name))
	}
	return nil
}

// selected reads "select invoice 1042" as the checkbox before it, which is meant if there is one.
func selected(ts tokens) []parse {
	_, rest, ok := lead(ts, known("selecting"))
	if !ok || len(rest) == 0 {
		return nil
	}
	var out []parse
	for _, n := range nouns(rest) {
		if n.kind.In(Item, File, Row) && len(n.label) > 0 && n.order == 0 {
			n.kind = ""
			for _, name := range []noun{{label: rest.withoutThe()}, n} {
				out = append(out, parse{target: noun{kind: Checkbox}, scopes: []scoped{{name, LeftOf}}, doubt: 2 * len(ts)})
			}
		}
	}
	return out
}

// performedOn reads "call Ann Lee" as the button in her row or card. It is never the main reading.
func performedOn(ts tokens) []parse {
	if len(ts) < 2 || ts[0].quoted || !unicode.IsLower(first(ts)) || !unicode.IsUpper(first(ts[1:])) || ts[0].is("article", "verb", "weak-verb", "kind", "thing") {
		return nil
	}
	name := scoped{noun{label: ts[1:]}, Of}
	return []parse{{target: noun{label: ts[:1], kind: Button}, scopes: []scoped{name}, grammar: len(ts), doubt: 2 * len(ts)}}
}

// performed reads "close the Billing dialog" and "send the message" as the button that does so.
func performed(ts tokens) []parse {
	_, rest, ok := lead(ts, known("command"))
	if !ok && len(ts) == 3 && ts[1].is("article") && ts[2].is("object") { // "unpublish this page"
		rest, ok = ts[1:], !ts[0].is("verb", "after")
	}
	if !ok || len(rest) == 0 || ts[0].is("weak-verb") {
		return nil
	}
	verb := ts[:len(ts)-len(rest)]
	if !isCJK(first(verb)) {
		verb = tokens{newToken(verb[0].folded, false, true)} // a capital there is the sentence's
	}
	button := []parse{{target: noun{label: verb, kind: Button}}}
	kind, _ := lookUp(rest, kindOf)
	switch {
	case kind == Dialog && isCJK(first(rest)):
	case !rest[0].is("article"):
		return nil
	case len(rest) == 2 && rest[1].is("object"):
		button[0].grammar = len(rest)
		return button
	}
	var out []parse
	for _, p := range within(button, Of, rest, 0) {
		kind := p.scopes[0].kind
		if kind.In(Tab, Text) { // its cross is just after its label
			cross := p
			cross.scopes = []scoped{{p.scopes[0].noun, RightOf}}
			cross.scopes[0].adjacent = true
			out = append(out, cross)
		}
		if kind != Tab { // whose row has the other tabs too
			out = append(out, p)
		}
	}
	return out
}
