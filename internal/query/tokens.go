package query

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// token is a word, one Chinese character, a comma or a quoted run.
type token struct {
	raw    string
	quoted bool
	joined bool // no space stood before it
}

type tokens []token

func tokenize(text string) tokens {
	runes := []rune(norm.NFKC.String(text))
	var out tokens
	for i := 0; i < len(runes); {
		start, joined := i, !unicode.IsSpace(at(runes, i-1))
		if end := quoteEnd(runes, i); end > 0 {
			out = append(out, token{string(runes[i+1 : end]), true, joined})
			i = end + 1
			continue
		}
		if i++; unicode.IsSpace(runes[start]) {
			continue
		}
		for !standsAlone(runes, start) && i < len(runes) && !unicode.IsSpace(runes[i]) && !standsAlone(runes, i) && quoteEnd(runes, i) == 0 {
			i++
		}
		out = append(out, token{string(runes[start:i]), false, joined})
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

func lookUp[T any](ts tokens, know func(string) (T, bool)) (meaning T, ok bool) {
	// Folding drops stray symbols, which belong to a label: "Zoom + button".
	symbol := func(t token) bool { return !strings.ContainsFunc(t.raw, isWord) }
	if ts.hasQuote() || len(ts) > 1 && slices.ContainsFunc(ts, symbol) {
		return meaning, false
	}
	return know(Fold(ts.text()))
}

// oneOf returns a matcher for the phrases in list, which "|" separates.
func oneOf(list string) func(string) (string, bool) {
	return func(phrase string) (string, bool) {
		return phrase, phrase != "" && !strings.Contains(phrase, "|") && strings.Contains("|"+list+"|", "|"+phrase+"|")
	}
}

func listed(list, phrase string) bool {
	_, ok := oneOf(list)(phrase)
	return ok
}
