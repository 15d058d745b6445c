package query

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// token is a word, one Chinese character, a comma or a quoted run.
type token struct {
	raw, folded string
	quoted      bool
	joined      bool // no space stood before it
}

func newToken(raw string, quoted, joined bool) token { return token{raw, Fold(raw), quoted, joined} }

// is reports whether t is a word of any of the vocabulary's classes.
func (t token) is(classes ...string) bool { return !t.quoted && is(t.folded, classes...) }

func (t token) comma() bool { return t.raw == "," }

// short reports whether t is a number or a single letter.
func (t token) short() bool {
	return len(t.folded) == 1 || t.folded != "" && strings.Trim(t.folded, "0123456789") == ""
}

type tokens []token

func tokenize(text string) tokens {
	runes := []rune(norm.NFKC.String(text))
	var out tokens
	for i := 0; i < len(runes); {
		start, joined := i, !unicode.IsSpace(at(runes, i-1))
		if end := quoteEnd(runes, i); end > 0 {
			out = append(out, newToken(string(runes[i+1:end]), true, joined))
			i = end + 1
			continue
		}
		if i++; unicode.IsSpace(runes[start]) {
			continue
		}
		for !standsAlone(runes, start) && i < len(runes) && !unicode.IsSpace(runes[i]) && !standsAlone(runes, i) && quoteEnd(runes, i) == 0 {
			i++
		}
		out = append(out, newToken(string(runes[start:i]), false, joined))
	}
	// A full stop after a quote or Chinese text ends the sentence, not a label.
	if n := len(out) - 1; n > 0 && !out[n].quoted && out[n].joined && strings.Trim(out[n].raw, ".。!") == "" {
		out = out[:n]
	}
	return out
}

func standsAlone(runes []rune, i int) bool {
	return isCJK(runes[i]) || runes[i] == ',' && (!unicode.IsDigit(at(runes, i-1)) || !unicode.IsDigit(at(runes, i+1)))
}

// quoteEnd returns where the quote that opens at i closes, or 0. A mark inside
// a Latin word is an apostrophe.
func quoteEnd(runes []rune, i int) int {
	var closers string
	switch runes[i] {
	case '"', '“', '”', '„':
		closers = `"”“`
	case '\'', '‘', '’':
		closers = "'’"
	case '`':
		closers = "`"
	case '「', '『':
		closers = "」』"
	case '【':
		closers = "】"
	case '«':
		closers = "»"
	}
	latin := func(r rune) bool { return isWord(r) && !isCJK(r) }
	if closers == "" || latin(at(runes, i-1)) {
		return 0
	}
	for j := i + 2; j < len(runes); j++ {
		if strings.ContainsRune(closers, runes[j]) && !latin(at(runes, j+1)) {
			return j
		}
	}
	return 0
}

// text returns the tokens as typed, without quotes.
func (ts tokens) text() string {
	var b strings.Builder
	for i, t := range ts {
		if i > 0 && !t.joined {
			b.WriteByte(' ')
		}
		b.WriteString(t.raw)
	}
	return b.String()
}

func (ts tokens) hasQuote() bool {
	return slices.ContainsFunc(ts, func(t token) bool { return t.quoted })
}

// key returns the tokens as the vocabulary would list them.
func (ts tokens) key() string {
	var b strings.Builder
	for i, t := range ts {
		if i > 0 && !isCJK(first(ts[i-1:])) && !isCJK(first(ts[i:])) {
			b.WriteByte(' ')
		}
		b.WriteString(t.folded)
	}
	return b.String()
}

// identifies reports whether ts is one word that can only be a name: quoted, or like "deep-net" and "INV0042".
func (ts tokens) identifies() bool {
	return len(ts) == 1 && (ts[0].quoted || !ts[0].short() && strings.ContainsAny(ts[0].raw, "-_0123456789") || len(ts[0].raw) > 3 && ts[0].short())
}

// onlyName returns the run of ts that was copied from the screen, if there is just one.
func (ts tokens) onlyName() (tokens, bool) {
	copied := func(t token) bool {
		return t.quoted || t.raw != strings.ToLower(t.raw) || strings.ContainsAny(t.raw, "_.0123456789")
	}
	start := slices.IndexFunc(ts, copied)
	if start < 0 {
		return nil, false
	}
	end := start + 1
	for end < len(ts) && copied(ts[end]) {
		end++
	}
	return ts[start:end], !slices.ContainsFunc(ts[end:], copied)
}

func (ts tokens) withoutThe() tokens {
	if len(ts) > 1 && ts[0].raw == "the" {
		return ts[1:]
	}
	return ts
}

func (ts tokens) withoutComma() tokens {
	if n := len(ts) - 1; n >= 0 && ts[n].comma() {
		return ts[:n]
	}
	return ts
}

// cutAside cuts ts before a remark in round brackets that ends it.
func (ts tokens) cutAside() (before, aside tokens, ok bool) {
	start := slices.IndexFunc(ts, func(t token) bool { return !t.quoted && strings.HasPrefix(t.raw, "(") })
	if start < 1 || !strings.HasSuffix(ts[len(ts)-1].raw, ")") {
		return ts, nil, false
	}
	for _, t := range ts[start:] {
		if raw := strings.Trim(t.raw, "()"); raw != "" {
			aside = append(aside, newToken(raw, t.quoted, t.joined))
		}
	}
	return ts[:start], aside, len(aside) > 0
}

// page returns the name in "the Careers page link". "Next page" names none.
func (ts tokens) page() (tokens, bool) {
	n := len(ts) - 1
	if n < 1 || ts[n].raw != "page" || !unicode.IsUpper(first(ts)) || ts[0].is("command", "doing", "weak-verb") {
		return nil, false
	}
	return ts[:n], true
}

// owner returns ts without the ending of a possessive, if it has one.
func (ts tokens) owner() (tokens, bool) {
	if len(ts) == 0 {
		return nil, false
	}
	last := ts[len(ts)-1]
	raw := strings.ReplaceAll(last.raw, "’", "'")
	name, ok := strings.CutSuffix(raw, "'s")
	if strings.HasSuffix(raw, "s'") {
		name, ok = strings.TrimSuffix(raw, "'"), true
	}
	if !ok || last.quoted || name == "" {
		return nil, false
	}
	return append(slices.Clone(ts[:len(ts)-1]), newToken(name, false, last.joined)), true
}

// wordFor returns the last words in ts for a kind, as they were typed, or else the kind's own name.
func (ts tokens) wordFor(kind Kind) string {
	for end := len(ts); end > 0 && kind != ""; end-- {
		if rest, ok := trail(ts[:end], func(phrase string) (Kind, bool) {
			k, _ := kindOf(phrase)
			return k, k == kind
		}); ok {
			return ts[len(rest):end].key()
		}
	}
	return string(kind)
}

// maxPhrase is the most tokens in an entry of the vocabulary.
const maxPhrase = 5

// lead finds the longest unquoted phrase at the start of ts that know accepts,
// and returns its meaning and the tokens after it.
func lead[T any](ts tokens, know func(string) (T, bool)) (meaning T, rest tokens, ok bool) {
	for n := min(len(ts), maxPhrase); n > 0; n-- {
		if meaning, ok = lookUp(ts[:n], know); ok {
			return meaning, ts[n:], true
		}
	}
	return meaning, ts, false
}

// trail is lead for the end of ts, and returns the tokens before the phrase.
func trail[T any](ts tokens, know func(string) (T, bool)) (rest tokens, ok bool) {
	for n := max(len(ts)-maxPhrase, 0); n < len(ts); n++ {
		if _, ok = lookUp(ts[n:], know); ok {
			return ts[:n], true
		}
	}
	return ts, false
}

func lookUp[T any](ts tokens, know func(string) (T, bool)) (meaning T, ok bool) {
	if len(ts) == 0 || ts.hasQuote() {
		return meaning, false
	}
	return know(ts.key())
}
