package query

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// name is a label of a description, and what bears on how loosely it may be taken.
type name struct {
	label              string
	kind               Kind
	own, quoted, scope bool
}

// phrasings returns n, and n in each of its synonyms.
func (n name) phrasings() []name {
	out := []name{n}
	for _, class := range [...]string{"same", "caption", "akin"} {
		if n.quoted || class == "akin" && !n.own && !strings.Contains(n.label, " ") || class == "caption" && !n.kind.Control() && n.kind != Column {
			continue
		}
		phrases := vocabulary()[class]
		var group string
		tight := squeezed(n.label)
		for phrase, meaning := range phrases {
			if squeezed(phrase) == tight {
				group = meaning
			}
		}
		for phrase, meaning := range phrases {
			if meaning == group && phrase != n.label {
				other := n
				other.label = phrase
				out = append(out, other)
			}
		}
	}
	const longestGlossed = 30 // bytes
	if n.own && len(n.label) <= longestGlossed && !strings.ContainsFunc(n.label, func(r rune) bool { return !isCJK(r) }) {
		for _, label := range glosses(n.label) {
			other := n
			other.label = label
			out = append(out, other)
		}
	}
	return out
}

// squeezed drops the blanks of a folded label, unless they part numbers.
func squeezed(label string) string {
	if strings.ContainsFunc(label, unicode.IsDigit) {
		return label
	}
	return strings.ReplaceAll(label, " ", "")
}

// gist returns the words of a folded label that bear its meaning, each in the singular.
func gist(label string) []string {
	words := withoutSlight(label)
	for i, word := range words {
		words[i] = singular(word)
	}
	return words
}

// rewrites reports whether t is n, but for spacing, ornaments and, in own words, plurals and articles.
func (n name) rewrites(t shown) bool {
	tight := squeezed(n.label)
	if t.tight == tight {
		return true
	}
	if t.tightPlain == tight {
		return Opposed(t.plain, t.raw) == "" && (!n.quoted || !strings.ContainsFunc(strings.TrimPrefix(t.folded, t.plain), unicode.IsLetter))
	}
	if n.quoted {
		return false
	}
	words := t.gist
	if len(words) > 2 && strings.Trim(words[0], "0123456789") == "" { // "8 friend requests"
		words = words[1:]
	}
	if !n.own && len(words) < 2 {
		return false
	}
	if !n.own {
		shown, said := withoutSlight(t.plain), withoutSlight(n.label)
		if sentence := len(said) < len(strings.Fields(n.label)); sentence { // "Create a new schedule"
			shown, said = made(shown), made(said)
		}
		return slices.Equal(shown, said)
	}
	return len(words) > 0 && slices.EqualFunc(made(words), made(gist(n.label)), akin)
}

// akin reports whether two words mean the same in a label.
func akin(a, b string) bool {
	meaning, ok := known("akin")(a)
	other, _ := known("akin")(b)
	return a == b || ok && meaning == other
}

func withoutSlight(label string) []string {
	return slices.DeleteFunc(strings.Fields(label), func(word string) bool { return is(word, "slight") })
}

// made returns words with "new" for all those at their start that speak of making a thing.
func made(words []string) []string {
	i := slices.IndexFunc(words, func(word string) bool { return !is(word, "making") })
	if i < 1 {
		return words
	}
	return append([]string{"new"}, words[i:]...)
}

// shortens reports whether n is enough of t to name it.
func (n name) shortens(t shown) bool {
	want, words := gist(n.label), t.gist
	extra := slices.DeleteFunc(slices.Clone(words), func(w string) bool { return slices.Contains(want, w) })
	covered := len(want) > 0 && !slices.ContainsFunc(want, func(w string) bool { return !slices.Contains(words, w) })
	switch {
	case n.kind.Control() || n.kind == Column:
		return !n.quoted && (n.asksFor(t) || covered && n.captions(want, words, extra))
	case n.scope || n.kind.In(Row, Panel, Dialog, Table):
		return n.runsIn(t)
	case n.quoted || !covered:
		return false
	case fileName.MatchString(t.raw):
		return n.kind == File || n.own && len(extra) == 1 && extra[0] == words[len(words)-1] && len(want) > 1
	}
	// "JSON editor" may be "JSON Settings Editor", but "Save" is never "Save As".
	spans := len(want) > 1 && want[0] == words[0] && want[len(want)-1] == words[len(words)-1]
	return spans && len(extra) == 1 && !is(extra[0], "telling") && !n.capitalised(t) && Opposed(n.label, t.raw) == ""
}

// capitalised reports whether n was typed with capitals, and t has a number or a short word that n lacks.
func (n name) capitalised(t shown) bool {
	const longestName = 3 // words
	return !n.own && (len(t.words) > longestName || strings.ContainsFunc(t.folded, unicode.IsDigit))
}

// captions reports whether a control whose caption has words, of which some are extra, is meant by want.
func (n name) captions(want, words, extra []string) bool {
	extra = slices.DeleteFunc(slices.Clone(extra), func(w string) bool { return is(w, "asking") })
	switch {
	case len(extra) == 0:
		return true
	case slices.ContainsFunc(extra, func(w string) bool { return is(w, "telling") }):
		return false
	case n.kind == Field && says(n.label, "search|filter"):
		return true
	}
	// The last word says what is asked for: "Project name" is a name, and "Email subject" is no email.
	headed := want[len(want)-1] == words[len(words)-1]
	return n.own && headed || n.kind.Checkable() && len(want) > 1
}

// asksFor reports whether t is "请输入邮箱" or "Middle name / Initial", for n.
func (n name) asksFor(t shown) bool {
	for part := range strings.SplitSeq(t.raw, " / ") {
		if Fold(part) == n.label {
			return true
		}
	}
	asking, ok := strings.CutSuffix(t.folded, n.label)
	if !strings.ContainsFunc(n.label, isCJK) {
		return false
	}
	return ok && is(asking, "asking") || says(n.label, "搜索|过滤|筛选") && strings.HasPrefix(t.folded, n.label)
}

// runsIn reports whether n is a run of whole words of t. "Ann" is in "Ann Lee", and "api" is not in "api-old".
func (n name) runsIn(t shown) bool {
	mostWords := 8             // of a title or a cell
	if n.own && n.kind == "" { // "comment" is no name for any sentence that has the word
		mostWords = 4
	}
	parts := strings.FieldsFunc(t.raw, func(r rune) bool { return unicode.IsSpace(r) || r == '/' })
	if len(parts) > mostWords || utf8.RuneCountInString(n.label) < 2 || strings.Trim(n.label, "0123456789") == "" && n.kind == Row {
		return false
	}
	for i := range parts {
		for j := i + 1; j <= len(parts); j++ {
			run := Fold(strings.Join(parts[i:j], " "))
			if run == n.label || n.own && slices.Equal(gist(run), gist(n.label)) && len(gist(run)) > 0 {
				return true
			}
		}
	}
	return false
}

// shortestEcho is the length, in bytes, from which a text that recurs in a description may be its target.
const shortestEcho = 4

// instructs reports whether a folded label is more like an instruction or a phrase than a label: "sort the runs by duration".
func instructs(label string) bool {
	const fewestWords = 4
	words := strings.Fields(label)
	if strings.ContainsFunc(label, isCJK) {
		return strings.Contains(label, "的")
	}
	return len(words) >= fewestWords && (is(words[0], "command", "doing", "weak-verb") || slices.ContainsFunc(words, func(w string) bool { return is(w, "typing") }))
}

// Nearly returns a text that the main label may have been meant for, or "": one
// that it misspells, or that shares a word with a person's own words.
func (q Query) Nearly(texts []string) string {
	for _, n := range q.Main.names() {
		loose := !n.own && !q.Verbatim(n.label)
		for _, t := range newGuide(texts).texts {
			// In "collapse Advanced options", words that were not understood stand around a label.
			wrapped := loose && len(t.words) > 1 && Within(t.folded, Fold(q.Text)) && Within(t.words[0], n.label)
			wrapped = wrapped || !n.quoted && instructs(n.label) && len(t.folded) >= shortestEcho && Within(t.folded, n.label)
			if t.folded != n.label && (wrapped || misspells(n.label, t.folded) || n.paraphrases(t)) {
				return t.raw
			}
		}
	}
	return ""
}

func (r Reading) name() name { return name{label: r.Label, kind: r.Kind, own: r.Own, quoted: r.Quoted} }

func (s Scope) name() name { return name{label: s.Label, kind: s.Kind, own: s.Own, scope: true} }

func (r Reading) names() []name {
	names := []name{r.name()}
	for _, s := range r.Scopes {
		names = append(names, s.name())
	}
	return slices.DeleteFunc(names, func(n name) bool { return n.label == "" })
}

// paraphrases reports whether n may be t in a person's own words. With a kind,
// one word in common is enough. With none, "walk the dog" is not "walk the cat".
func (n name) paraphrases(t shown) bool {
	const telling = 4 // letters in a word that is worth sharing
	want, words := gist(n.label), gist(t.folded)
	if n.quoted || strings.ContainsFunc(n.label, unicode.IsDigit) {
		return false
	}
	// OCR may read an icon as the first letters of a word.
	shows := func(w string) bool {
		const mostStray = 2 // bytes
		return slices.ContainsFunc(words, func(word string) bool {
			return word == w || len(w) >= telling && len(word) <= len(w)+mostStray && strings.HasSuffix(word, w)
		})
	}
	shared := slices.DeleteFunc(slices.Clone(want), func(w string) bool { return !shows(w) })
	scattered := len(want) > 1 && len(shared) == len(want) && !Within(n.label, t.folded)
	if !n.own {
		return scattered
	}
	sibling := n.kind == "" && (len(want) < 2 || len(want) == len(words) && (want[0] == words[0] || want[len(want)-1] == words[len(want)-1]))
	return !sibling && slices.ContainsFunc(shared, func(w string) bool { return len(w) >= telling })
}

// misspells reports whether label is text with two letters swapped, or with one
// slip inside a long word. "Saved" is not "Save", nor "Exit" "Edit".
func misspells(label, text string) bool {
	const short, long = 4, 6 // letters; in a shorter word, a swap or a slip makes another word
	a, b := []rune(label), []rune(text)
	if len(a) < short || len(b) < short || strings.ContainsFunc(label, func(r rune) bool { return unicode.IsDigit(r) || isCJK(r) }) {
		return false
	}
	for i := 1; i < len(a) && len(a) == len(b); i++ {
		swapped := slices.Clone(a)
		swapped[i-1], swapped[i] = a[i], a[i-1]
		if slices.Equal(swapped, b) {
			return true
		}
	}
	sameEnds := a[0] == b[0] && slices.Equal(a[len(a)-2:], b[len(b)-2:])
	return len(b) >= long && sameEnds && Distance(label, text) == 1
}
