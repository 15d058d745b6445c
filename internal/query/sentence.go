package query

import (
	"slices"
	"strings"
	"unicode"
)

// This file takes the verbs and purposes from around a description.

// object is the part of a sentence that describes the target.
type object struct {
	tokens
	// kind is what its verb is used on, or empty.
	kind Kind
}

// sentences parses ts with and without a leading scope.
func sentences(ts tokens) []parse {
	out := append(commanded(ts), withAside(ts)...)
	// "In the Billing dialog, click Save".
	if relation, rest, ok := lead(ts, englishRelation); ok {
		if comma := slices.IndexFunc(rest, token.comma); comma > 0 {
			out = append(out, within(commanded(rest[comma+1:]), relation, rest[:comma], len(ts)-len(rest)+1)...)
		}
	}
	// "在账单对话框里点击保存".
	for i := 2; i < len(ts)-1 && ts[0].raw == "在"; i++ {
		if ts[i].is("typed-in") && !ts[i+1].is("before") {
			rest := ts[i+1:]
			if rest[0].comma() {
				rest = rest[1:]
			}
			out = append(out, within(commanded(rest), In, ts[1:i], len(ts)-len(rest)-i+1)...)
			break
		}
	}
	return out
}

// withAside reads "Search (top right)", and "toggle the sidebar (hamburger)", where the aside is the target.
func withAside(ts tokens) []parse {
	before, aside, ok := ts.cutAside()
	if !ok {
		return nil
	}
	if aside[0].raw == "not" { // "Save (not Save As)"
		return counted(commanded(before), len(aside))
	}
	if out := placed(commanded(before), aside, 0); out != nil {
		return out
	}
	_, done, doing := lead(before, known("command", "doing", "weak-verb"))
	if !doing || len(done) == 0 || !done[0].is("article") || !(noun{label: aside}).own() {
		return nil
	}
	return counted(phrases(aside, maxScopes), len(before))
}

// counted returns the parses with n more tokens taken as grammar.
func counted(parses []parse, n int) []parse {
	for i := range parses {
		parses[i].grammar += n
	}
	return parses
}

// commanded parses ts as it stands, and as each object that it may have.
func commanded(ts tokens) []parse {
	out := phrases(ts, maxScopes)
	plain := ts
	if _, rest, ok := lead(ts, known("polite")); ok {
		plain = rest
	}
	if n := len(plain) - 1; n > 0 && plain[n].folded == "please" {
		plain = plain[:n].withoutComma()
	}
	if wish := len(ts) - len(plain); wish > 1 && len(plain) > 0 { // "I want to set a new password"
		out = append(out, counted(phrases(plain, maxScopes), wish)...)
	}
	for _, o := range objects(plain) {
		for _, p := range counted(phrases(o.tokens, maxScopes), len(ts)-len(o.tokens)) {
			out = append(out, p.usedOn(o.kind)...)
		}
	}
	return slices.Concat(out, performed(plain), performedOn(plain), setTo(plain), selected(plain), doneWith(plain))
}

// usedOn returns p as the object of a verb that is used on some kind of thing.
func (p parse) usedOn(kind Kind) []parse {
	if kind == Field && p.target.kind.In(Text, Item, File, Heading) { // "type the commit message"
		return nil
	}
	if kind == "" || p.target.kind != "" && (kind != Header || p.target.kind != Column) {
		return []parse{p}
	}
	bare := p
	p.target.kind = kind
	if kind == Toggle { // a menu's item is ticked too
		return []parse{p, bare}
	}
	return []parse{p}
}

// objects returns the ways to take a verb from before a description and a purpose from after it.
func objects(ts tokens) []object {
	out := slices.Concat(typedInto(ts), byMeansOf(ts), clickedLast(ts), afterPurpose(ts), sortedBy(ts), turned(ts))
	kind, rest, strong := lead(ts, known("verb"))
	weakKind, weakRest, weak := lead(ts, known("weak-verb"))
	if weak && (!strong || len(weakRest) < len(rest)) {
		kind, rest, strong = weakKind, weakRest, false
	}
	if len(rest) == 0 {
		return out
	}
	switch {
	case strong, weak && standsOut(ts, rest):
		out = append(out, object{rest, Kind(kind)})
	case weak && Kind(kind) == Toggle && rest[0].folded != "all": // "Enable alerts" may be a button, and never "Alerts"
		out = append(out, object{rest, Checkbox})
	}
	for _, part := range withoutPurpose(rest, strong || weak) {
		out = append(out, object{part, Kind(kind)})
	}
	return out
}

// standsOut reports whether the weak verb that opens ts is no part of a label that goes on in rest.
func standsOut(ts, rest tokens) bool {
	verb := ts[:len(ts)-len(rest)]
	_, kindLast := trail(rest, kindOf)
	switch {
	case rest[0].quoted, rest[0].is("article"):
		return true
	case rest[0].folded == "all":
		return false
	case rest[0].is("thing") && rest[1:].identifies(): // "Open order A-17"
		return true
	case isCJK(first(verb)):
		return len(verb) > 1 || !isCJK(first(rest))
	case unicode.IsLower(first(verb)):
		return !unicode.IsLower(first(rest)) || !kindLast
	case unicode.IsLower(first(rest)):
		return false
	}
	// "Open Recent" is a label. A label seldom has a container, or opens with "Hit".
	placed := slices.ContainsFunc(rest[1:], func(t token) bool { return t.raw == "the" })
	return placed || len(verb) > 1 && !kindLast || slices.Contains([]string{"hit", "press", "choose", "pick"}, verb[0].folded) && !kindLast
}

// withoutPurpose returns each start of ts that only a purpose follows: "Save, to keep the changes".
func withoutPurpose(ts tokens, afterVerb bool) []tokens {
	var out []tokens
	for i := 1; i < len(ts); i++ {
		start := ts[:i].withoutComma()
		if len(start) == 0 {
			continue
		}
		_, kindLast := trail(start, kindOf)
		closed := kindLast && !unicode.IsUpper(first(start[len(start)-1:])) || start[len(start)-1].quoted
		_, named, _ := lead(start.withoutThe(), known("colour"))
		pictured := (noun{label: start}).own() && Icons(named.key()) != nil && !start[0].is("command", "doing")
		closed = closed || pictured // "the pencil to edit the note"
		_, rest, linked := lead(ts[i:], known("purpose"))
		if !linked && isCJK(first(ts[i:])) && closed && afterVerb { // "点击导出按钮下载列表", "移到“外观”上展开"
			_, rest, _ = lead(rest, known("typed-in"))
			linked = true
		}
		_, _, doing := lead(rest, known("command", "doing", "verb", "weak-verb", "typing"))
		doing = doing || len(rest) > 2 && rest[1].is("article") && rest[1].raw == rest[1].folded // "to clean the jobs"
		_, _, reasoned := lead(ts[i:], known("reason"))
		reasoned = reasoned || ts[i-1].comma() && ts[i].is("causing")
		// "Proceed to pay" and "Back to search" are labels.
		aimed := linked && doing && !unicode.IsUpper(first(rest)) && (closed || afterVerb && (len(rest) > 1 || rest[0].is("doing")))
		pointed := linked && len(rest) == 0 && isCJK(first(ts[i:]))
		if aimed || pointed || reasoned {
			out = append(out, start)
		}
	}
	return out
}

// typedInto reads "type Lisbon into the City field" and "在城市输入框里填写里斯本".
func typedInto(ts tokens) []object {
	var out []object
	_, _, typing := lead(ts, known("typing"))
	for i := 2; i < len(ts)-1; i++ {
		_, rest, into := lead(ts[i:], known("typed-in"))
		if !into || len(rest) == 0 {
			continue
		}
		_, _, typingAfter := lead(rest, known("typing"))
		_, kindLast := trail(rest, kindOf)
		switch {
		case typing && (rest[0].raw == "the" || rest[0].quoted || kindLast || ts[i].raw == "into"):
			out = append(out, object{rest, Field})
		case ts[0].raw == "在" && typingAfter:
			out = append(out, object{ts[1:i], Field})
		}
	}
	return out
}

// clickedLast reads "to stop the mails, click Unsubscribe" and "open the file by clicking its name".
func clickedLast(ts tokens) []object {
	for i := 2; i < len(ts)-1; i++ {
		_, rest, ok := lead(ts[i:], known("clicking"))
		clause := ts[i-1].comma() || ts[i].raw == "by"
		if ok && clause && len(rest) > 0 && unicode.IsLower(first(ts[i:])) && onlyAims(ts[:i]) {
			return []object{{tokens: rest}}
		}
	}
	return nil
}

// onlyAims reports whether a clause names no place and no thing, so that it says nothing of which target is meant.
func onlyAims(clause tokens) bool {
	_, _, related := lead(clause, englishRelation)
	return !related && !slices.ContainsFunc(clause[1:], func(t token) bool {
		kind, _ := kindOf(t.folded)
		return t.quoted || kind.Container() || t.raw != strings.ToLower(t.raw) || strings.ContainsFunc(t.raw, unicode.IsDigit)
	})
}

// afterPurpose reads "新增变量的加号", where what an icon is for stands before it.
func afterPurpose(ts tokens) []object {
	_, _, commanding := lead(ts, known("command"))
	link := slices.IndexFunc(ts, func(t token) bool { return t.raw == "的" })
	if !commanding || link < 0 || !isCJK(first(ts)) {
		return nil
	}
	rest := ts[link+1:]
	name, _ := trail(rest, kindOf)
	if Icons(name.key()) == nil || is(name.key(), "command") {
		return nil
	}
	return []object{{tokens: rest}}
}

// byMeansOf reads "clear the form with Reset".
func byMeansOf(ts tokens) []object {
	_, done, ok := lead(ts, known("command", "doing"))
	if !ok || len(done) == 0 || !done[0].is("article") {
		return nil
	}
	for i := range done {
		if _, rest, ok := lead(done[i:], known("means")); ok && len(rest) > 0 && !(noun{label: rest}).own() {
			return []object{{tokens: rest}}
		}
	}
	return nil
}

// sortedBy reads "sort the runs by duration" and "按时长排序" as a column's header.
func sortedBy(ts tokens) []object {
	by := slices.IndexFunc(ts, func(t token) bool { return t.raw == "by" })
	switch last := len(ts) - 1; {
	case by > 1 && by < last && ts[0].folded == "sort" && ts[1].is("article") && onlyAims(slices.DeleteFunc(slices.Clone(ts[:by]), func(t token) bool { return t.is("kind") })):
		return []object{{ts[by+1:], Header}}
	case last > 2 && ts[0].raw == "按" && ts[last-1:].key() == "排序":
		return []object{{ts[1 : last-1], Header}}
	}
	return nil
}

// turned reads "turn dark mode off".
func turned(ts tokens) []object {
	last := len(ts) - 1
	if last < 2 || ts[0].folded != "turn" && ts[0].folded != "switch" || ts[last].raw != "on" && ts[last].raw != "off" {
		return nil
	}
	return []object{{ts[1:last], Checkbox}}
}
