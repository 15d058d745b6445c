package query

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
)

// This file splits a description into a target and its scopes.

// phrases parses ts as a target with up to depth scopes.
func phrases(ts tokens, depth int) []parse {
	var out []parse
	for _, n := range nouns(ts) {
		p := parse{target: n, grammar: n.grammar}
		if n.kind == Value && !n.article && depth == maxScopes { // "Phone number" is first a label
			p.doubt = n.grammar + 1
		}
		out = append(out, p)
	}
	if depth == 0 || len(ts) > maxSplit {
		return out
	}
	for i := 1; i < len(ts)-1 && len(out) < maxParses; i++ {
		out = append(out, splitAt(ts, i, depth)...)
	}
	return slices.Concat(out, valueInColumn(ts), cellAddress(ts), possessed(ts, depth), namedLast(ts, depth), cornered(ts, depth), compounds(ts))
}

// splitAt parses ts with a relation that starts at i.
func splitAt(ts tokens, i, depth int) []parse {
	before, after := ts[:i], ts[i+1:]
	if relation, rest, ok := lead(ts[i:], englishRelation); ok && len(rest) > 0 {
		heads, n := phrases(before.withoutComma(), depth-1), len(ts)-len(before.withoutComma())-len(rest)
		out := within(heads, relation, rest, n)
		if relation != In {
			return out
		}
		for _, p := range placed(heads, rest, n) {
			if t := &p.target; ts[i].folded == "from" && t.order > 0 {
				t.from, t.side = t.side, Side{}
			}
			out = append(out, p)
		}
		return out
	}
	if relation, rest, ok := lead(ts[i:], chineseRelation); ok && len(rest) > 0 {
		heads, n := phrases(rest, depth-1), len(ts)-i-len(rest)
		out := within(heads, relation, before, n)
		if holder, ok := trail(before, sideOf); ok && len(holder) > 0 && relation == Of { // "对话框右上角的"
			side, _ := lookUp(before[len(holder):], sideOf)
			out = append(out, within(onSide(heads, side, i-len(holder)), In, holder, n)...)
		}
		return out
	}
	kind, _, _ := lead(after, kindOf)
	holder, _ := lookUp(before, kindOf)
	_, _, ordered := lead(ts[i:], orderOf)
	switch {
	case holder.Container() && ordered && isCJK(first(ts)): // "右键菜单最后一项"
		return within(phrases(ts[i:], depth-1), In, before, 0)
	case kind.In(Row, Column) && (ts[i].comma() || ts[i].raw == "and"): // "in row 7, column Name"
		return within(phrases(before, depth-1), In, after, 1)
	case ts[i].comma() && len(after) > 1 && after[1].raw == "of": // "Reset, left of Save" is a relation
		return nil
	case ts[i].comma(): // "Cancel, top right"
		return placed(phrases(before, depth-1), after, 1)
	case ts[i].raw == ">" || ts[i].raw == "→": // "File menu > Save"
		return within(phrases(after, depth-1), In, before, 1)
	}
	return nil
}

// cornered reads "the gear top right".
func cornered(ts tokens, depth int) []parse {
	head, ok := trail(ts, func(phrase string) (Side, bool) {
		side, _ := sideOf(phrase)
		return side, side.X != 0 && side.Y != 0
	})
	if !ok || len(head) == 0 || !unicode.IsLower(first(ts[len(head):])) || head[len(head)-1].is("article", "after") {
		return nil
	}
	return placed(phrases(head, depth-1), ts[len(head):], 0)
}

// compounds reads a label with words that say where it is: "the Billing name
// field" is in a section, and "Advanced report type" under a caption. Labels
// look the same, so these readings come last, and are never the main one.
func compounds(ts tokens) []parse {
	var out []parse
	for _, n := range nouns(ts) {
		if !n.divisible() {
			continue
		}
		add := func(label tokens, scope scoped) {
			target := n
			target.label = label
			out = append(out, parse{target: target, scopes: []scoped{scope}, whole: n.label, grammar: 2 * len(ts), doubt: 3 * len(ts)})
		}
		for cut := 1; cut < len(n.label); cut++ {
			before, after := noun{label: n.label[:cut], kind: Section}, noun{label: n.label[cut:]}
			if n.kind != "" {
				add(after.label, scoped{before, In})
			}
			if after.own() && !before.own() {
				add(before.label, scoped{after, Below})
			}
		}
	}
	return out
}

// divisible reports whether n's label is a few plain English nouns, of which some may be no part of it.
func (n noun) divisible() bool {
	bare := !n.article && n.kind == "" // "Link account" is no more than a label
	if bare || len(n.label) < 2 || len(n.label) > maxPhrase || n.kind.Container() {
		return false
	}
	other := func(t token) bool {
		return t.quoted || t.is("after") || strings.ContainsFunc(t.raw, func(r rune) bool { return isCJK(r) || unicode.IsDigit(r) })
	}
	return !slices.ContainsFunc(n.label, other) && !n.label[0].is("command", "doing", "verb", "weak-verb", "telling", "article", "slight", "colour", "size", "state", "side", "unjudged")
}

// placed adds to each head the place in ts: "the top right corner of the dialog". Its link took n tokens.
func placed(heads []parse, ts tokens, n int) []parse {
	_, start, _ := lead(ts.withoutThe(), known("screen")) // "页面顶部"
	side, rest, ok := lead(start, sideOf)
	if !ok {
		return nil
	}
	_, rest, _ = lead(rest, known("edge"))
	var holder tokens
	if len(rest) > 1 && rest[0].folded == "of" {
		holder, rest = rest[1:], nil
	}
	if _, whole := lookUp(holder.withoutThe(), known("screen")); whole {
		holder = nil
	}
	if len(rest) > 0 {
		return nil
	}
	heads = onSide(heads, side, n+len(ts)-len(holder))
	if holder == nil {
		return heads
	}
	return within(heads, In, holder, 0)
}

// onSide returns the heads with a side, which took n tokens.
func onSide(heads []parse, side Side, n int) []parse {
	var out []parse
	for _, p := range heads {
		if p.target.side == (Side{}) {
			p.target.side = side
			p.grammar += n
			out = append(out, p)
		}
	}
	return out
}

// possessed reads "Order 1044's Edit button". It is never the main reading,
// since labels have possessives too: "Today's deals".
func possessed(ts tokens, depth int) []parse {
	for i := 1; i < len(ts); i++ {
		owner, ok := ts[:i].owner()
		if !ok || slices.ContainsFunc(owner, func(t token) bool { return t.is("after") }) {
			continue
		}
		out := within(phrases(ts[i:], depth-1), Of, owner, 1)
		for j := range out {
			out[j].doubt = 2 * len(ts)
		}
		return out
	}
	return nil
}

// namedLast reads: the link in the footer called "Terms".
func namedLast(ts tokens, depth int) []parse {
	var out []parse
	for i := 2; i < len(ts)-1; i++ {
		_, label, ok := lead(ts[i:], known("namer"))
		if !ok || len(label) == 0 {
			continue
		}
		for _, p := range phrases(ts[:i].withoutComma(), depth) {
			if len(p.target.label) == 0 && len(p.scopes) > 0 {
				p.target.label = label
				p.grammar += len(ts) - i - len(label)
				out = append(out, p)
			}
		}
	}
	return out
}

// within adds each reading of scope to each head. The relation took n tokens.
func within(heads []parse, relation Relation, scope tokens, n int) []parse {
	out := crossing(heads, relation, scope, n)
	for _, s := range nouns(scope) {
		if !s.places(relation) || !s.article && len(scope) > 1 && scope[0].raw == "the" {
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

// crossing reads the scopes of "the Site row, Change column" and "Site 行 Change 列".
func crossing(heads []parse, relation Relation, scope tokens, n int) []parse {
	line := func(phrase string) (Kind, bool) {
		kind, _ := kindOf(phrase)
		return kind, kind.In(Row, Column)
	}
	if _, ok := trail(scope, line); !ok || relation != In && relation != Of {
		return nil
	}
	for cut := 2; cut < len(scope)-1; cut++ {
		rest := scope[cut:]
		if rest[0].comma() || rest[0].raw == "and" {
			rest = rest[1:]
		}
		if _, ok := trail(scope[:cut], line); ok {
			both := within(within(heads, In, scope[:cut], n), In, rest, len(scope)-cut-len(rest))
			return slices.DeleteFunc(both, func(p parse) bool {
				kinds := p.scopes[len(p.scopes)-2:]
				return !kinds[0].kind.In(Row, Column) || !kinds[1].kind.In(Row, Column)
			})
		}
	}
	return nil
}

// places reports whether n says enough to be the scope of a relation.
func (n noun) places(relation Relation) bool {
	switch {
	case n.most != "":
		return false
	case len(n.label) > 0, n.order != 0:
		return true
	case relation != In && relation != Of && (len(n.looks) > 0 || n.article && n.kind.Control()):
		return true
	}
	return n.kind.Container() && !n.kind.In(Row, Column) || n.kind.In(Header, Canvas, Dropdown)
}

// valueInColumn reads "SKU KX-4840" as a value under a column header.
func valueInColumn(ts tokens) []parse {
	last := len(ts) - 1
	if last < 1 || last > 2 || ts[last].joined || !ts[last].quoted && !strings.ContainsFunc(ts[last].raw, unicode.IsDigit) {
		return nil
	}
	if _, _, ok := lead(ts, known("article", "verb")); ok {
		return nil
	}
	column := scoped{noun{label: ts[:last], kind: Column}, In}
	return []parse{{target: noun{label: ts[last:]}, scopes: []scoped{column}, grammar: len(ts), doubt: 2 * len(ts)}}
}

var address = regexp.MustCompile(`^(?:the )?(?:cell |单元格)([a-z]{1,2})([0-9]{1,7})$|^(?:the )?([a-z]{1,2})([0-9]{1,7})(?: cell|单元格)$`)

// cellAddress reads "cell C3" as a spreadsheet's column and row.
func cellAddress(ts tokens) []parse {
	parts := address.FindStringSubmatch(ts.key())
	if parts == nil {
		return nil
	}
	line := func(name string, kind Kind) scoped {
		return scoped{noun{label: tokens{newToken(strings.ToUpper(name), false, false)}, kind: kind}, In}
	}
	scopes := []scoped{line(parts[2]+parts[4], Row), line(parts[1]+parts[3], Column)}
	// It goes before all but the literal reading, since a name box shows "C3" too.
	return []parse{{target: noun{kind: Cell}, scopes: scopes, doubt: -len(ts)}}
}
