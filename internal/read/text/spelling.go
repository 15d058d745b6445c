package text

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/descry/descry/internal/query"
)

// key is a folded label without the blanks that OCR adds and drops. A blank
// between digits stays, since "1-23" is not "12-3".
func key(folded string) string {
	runes := []rune(folded)
	var out []rune
	for i, r := range runes {
		if r != ' ' || i > 0 && i+1 < len(runes) && unicode.IsDigit(runes[i-1]) && unicode.IsDigit(runes[i+1]) {
			out = append(out, r)
		}
	}
	return string(out)
}

// In most sans-serif fonts I and l are one glyph, so only their place tells them apart.
var (
	capitalI = regexp.MustCompile(`\b(l[bcdfgmnprst][a-z]*|[A-Zl]{2,})\b`)
	smallL   = regexp.MustCompile(`[a-z]I+`)
	lastI    = regexp.MustCompile(`([a-z][A-Z])l\b`)
	// Before digits, Tesseract reads a 1 as an l, or as both.
	one = regexp.MustCompile(`l1?(\d\d)`)
	// An icon or a bullet at either end of a line reads as a sign.
	bullet = regexp.MustCompile(`^([+|-]\s+|[»«•·©®°~]+\s*)(\pL)|\s+[+|©®°-]$`)
)

// spellings returns the keys of the labels that text may show, the literal one first.
func spellings(text string) []string {
	keys := []string{key(query.Fold(text))}
	for _, other := range []string{
		capitalI.ReplaceAllStringFunc(text, func(w string) string {
			if strings.ToLower(w) == w {
				return "I" + w[1:]
			}
			return strings.ReplaceAll(w, "l", "I")
		}),
		smallL.ReplaceAllStringFunc(text, func(w string) string { return strings.ReplaceAll(w, "I", "l") }),
		lastI.ReplaceAllString(text, "${1}I"),
		one.ReplaceAllString(text, "1$1"),
		bullet.ReplaceAllString(text, "$2"),
	} {
		if other != text {
			keys = append(keys, key(query.Fold(other)))
		}
	}
	return keys
}

// lookalikes maps characters that OCR confuses to one of them. It only ever
// raises a doubt; it never makes a match.
var lookalikes = strings.NewReplacer("1", "l", "i", "l", "0", "o", "5", "s", "rn", "m", "vv", "w", " ", "", ".", "", ",", "")

func length(s string) int { return len([]rune(s)) }

func hasDigit(s string) bool { return strings.ContainsFunc(s, unicode.IsDigit) }

func digits(s string) string {
	return strings.Join(strings.FieldsFunc(s, func(r rune) bool { return !unicode.IsDigit(r) }), "")
}

// Run is a Line that is ready to be compared.
type Run struct {
	Line
	Folded string
	keys   []string
	// icon is set if it is one, whatever it reads as.
	icon bool
	// accentless is set if it was read as English, which has no accents to give.
	accentless bool
}

func newRun(l Line) Run { return Run{Line: l, Folded: query.Fold(l.Text), keys: spellings(l.Text)} }

func (l Run) says(want string) bool {
	return slices.Contains(l.keys, want) || l.accentless && slices.Contains(l.keys, withoutAccents(want))
}

func withoutAccents(s string) string {
	return strings.Map(func(r rune) rune {
		if base := []rune(norm.NFD.String(string(r)))[0]; base <= unicode.MaxASCII {
			return base
		}
		return r
	}, s)
}

// near reports whether l could be a misreading of the key want. The less sure
// the reading, the more it may differ.
func (l Run) near(want string) bool {
	const perMistake = 3 // characters, in a reading that is not clear
	slack := 1
	if l.Confidence < Clear {
		slack = max(1, length(want)/perMistake)
	}
	if d := length(l.keys[0]) - length(want); max(d, -d) > slack+1 {
		return false
	}
	return l.resembles(want) || query.Distance(l.keys[0], want) <= min(slack, length(want)-1)
}

func (l Run) resembles(want string) bool {
	return lookalikes.Replace(l.keys[0]) == lookalikes.Replace(want)
}

// fits reports whether l's box has the proportions for the folded label in some font.
func (l Run) fits(label string) bool {
	narrowest, widest := widths(label)
	return narrowest <= l.aspect() && l.aspect() <= widest
}

// outruns reports whether l's box is wider than the folded label is in any font.
func (l Run) outruns(label string) bool {
	const lowLetters = 1.2 // a word such as "common" has no tall ones
	_, widest := widths(label)
	return l.aspect() > lowLetters*widest
}

func (l Run) aspect() float64 { return float64(l.Box.Dx()) / float64(l.Box.Dy()) }

// widths returns the range of a folded label's width, in heights.
func widths(label string) (narrowest, widest float64) {
	// The width of a character over all fonts, in heights.
	const (
		narrowHan, wideHan       = 0.8, 1.3
		narrowLetter, wideLetter = 0.3, 1.1
		ends                     = 0.5 // what a box may take in beside the characters
	)
	widest = ends
	for _, r := range label {
		if HasHan(string(r)) {
			narrowest, widest = narrowest+narrowHan, widest+wideHan
		} else {
			narrowest, widest = narrowest+narrowLetter, widest+wideLetter
		}
	}
	return narrowest, widest
}

// wordy reports whether l is text rather than an icon or a speck.
func (l Run) wordy() bool {
	if l.icon {
		return false
	}
	long := l.Box.Dx() > 2*l.Box.Dy()
	word := l.Confidence >= legible && length(l.keys[0]) > 1
	digit := l.Confidence >= sure && hasDigit(l.Text)
	return long || word || digit
}

// Numeric reports whether l has digits and no letters.
func (l Run) Numeric() bool {
	return hasDigit(l.Text) && !strings.ContainsFunc(l.Text, unicode.IsLetter)
}

// transcribes reports whether l could be a short Chinese label that was read as a few Latin letters.
func (l Run) transcribes(label string) bool {
	return HasHan(label) && !HasHan(l.Text) && !hasDigit(l.Text) && length(l.keys[0]) <= length(label)+1 && l.fits(label)
}
