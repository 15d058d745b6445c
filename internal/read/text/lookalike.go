package text

import (
	"fmt"
	"image"
	"math"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"gonum.org/v1/gonum/stat"

	"github.com/descry/descry/internal/ink"
)

// This file holds a reading against the shapes of its letters.

// beyondDoubt is the confidence from which a word stands without proof from its ink. Tesseract never has it.
const beyondDoubt = 0.975

// thousands matches a number whose commas can be nothing else, since a point follows them.
var thousands = regexp.MustCompile(`^\D*\d{1,3}(,\d{3})+\.\d{1,2}$`)

// shaped is a reading, and its ink.
type shaped struct {
	Line
	cover *image.Gray
	body  body
	// characters leaves out the blanks.
	characters []character
}

// character is one that was read, and its ink, which is empty if the letters of its word touch or break up.
type character struct {
	rune
	ink.Letter
	word int // its index
}

func (c character) seen() bool { return !c.Box.Empty() }

func shapeOf(cover *image.Gray, l Line) shaped {
	s := shaped{Line: l, cover: cover, body: bodyOf(ink.Letters(cover, inkLevels[1]))}
	for i, w := range l.Words {
		letters := s.lettersOf(i)
		for j, c := range []rune(w.Text) {
			s.characters = append(s.characters, character{c, letters[j], i})
		}
	}
	return s
}

// lettersOf returns the ink of each character of a word, or empty letters.
func (s shaped) lettersOf(i int) []ink.Letter {
	from, to := math.Inf(-1), math.Inf(1)
	between := func(a, b Word) float64 { return float64(a.Box.Max.X+b.Box.Min.X)/2 - float64(s.Box.Min.X-1) }
	if i > 0 {
		from = between(s.Words[i-1], s.Words[i])
	}
	if i+1 < len(s.Words) {
		to = between(s.Words[i], s.Words[i+1])
	}
	word := []rune(s.Words[i].Text)
	for _, least := range inkLevels {
		letters := slices.DeleteFunc(ink.Letters(s.cover, least), func(l ink.Letter) bool { return l.Middle < from || l.Middle >= to })
		if slices.EqualFunc(word, letters, s.body.suits) {
			return letters
		}
	}
	return make([]ink.Letter, len(word))
}

// suits reports whether l could be the ink of c. That of two that touch, or of one that broke up, could not.
func (b body) suits(c rune, l ink.Letter) bool {
	size := max(b.height(), 0) // on a slant, the foot may be over the top
	low := ink.Ratio(l.Box.Dy(), size) < ink.LowLetters
	wide := ink.Ratio(l.Box.Dx(), size) > ink.WidestLetter && !strings.ContainsRune("MW", c)
	if unicode.IsDigit(c) || unicode.IsUpper(c) {
		return !low && !wide
	}
	return low || !strings.ContainsRune(".,-", c)
}

// coded reports whether a word is a code, in which nothing but its shape tells a digit from a letter.
func coded(word string) bool {
	return !spelled(word) && strings.ContainsFunc(word, unicode.IsUpper) && strings.ContainsAny(word, "0123456789-_")
}

// correct sets the zeros and Os that their shapes plainly show, and drops the
// blanks that were read between narrow monospace characters.
func (s *shaped) correct() {
	words := slices.Clone(s.Words)
	for i := range words {
		words[i].Text = ""
	}
	for i, c := range s.characters {
		w := s.Words[c.word]
		switch seen := s.round(c); {
		case seen == 0, !strings.ContainsRune("0O", c.rune):
		case coded(w.Text) && w.Confidence < beyondDoubt, s.marked(c.Letter) && !spelled(w.Text):
			s.characters[i].rune = seen
		}
		words[c.word].Text += string(s.characters[i].rune)
	}
	s.Text, s.Words = "", words
	for _, w := range words {
		s.Text = follow(s.Text, w.Text)
	}
	if len(words) > 1 && !strings.ContainsFunc(s.Text, unicode.IsLower) && s.evenly(roughly) {
		s.Text = strings.ReplaceAll(s.Text, " ", "")
		s.Words = []Word{{s.Text, s.Box, s.Confidence}}
		for i := range s.characters {
			s.characters[i].word = 0
		}
	}
}

// round returns '0' or 'O' for a round character, or 0 if its shape does not tell.
func (s shaped) round(c character) rune {
	// Widths, in those of the other digits or else in heights.
	const (
		zeroByDigit, letterByDigit   = 1.12, 1.22
		zeroByHeight, letterByHeight = 0.72, 0.88
	)
	zero := func(other character) bool { return strings.ContainsRune("0O", other.rune) && s.marked(other.Letter) }
	switch {
	case !c.seen():
		return 0
	case zero(c):
		return '0'
	case slices.ContainsFunc(s.characters, zero): // this font marks its zeros
		return 'O'
	case s.evenly(exactly): // and most monospace ones do, but not all
		return 0
	}
	width, narrow, wide := c.Width/float64(s.body.height()), zeroByHeight, letterByHeight
	if digit := s.widthOf("235689"); digit > 0 {
		width, narrow, wide = c.Width/digit, zeroByDigit, letterByDigit
	}
	switch {
	case width <= narrow:
		return '0'
	case width >= wide:
		return 'O'
	}
	return 0
}

// How far characters may be off an even spacing, in pitches: to be without a blank, and to be monospace.
const roughly, exactly = 0.09, 0.055

// evenly reports whether the characters are evenly spaced, within a mean slack.
func (s shaped) evenly(slack float64) bool {
	const fewest = 4
	var places, middles []float64
	for i, c := range s.characters {
		if !c.seen() {
			return false
		}
		places, middles = append(places, float64(i)), append(middles, c.Middle)
	}
	if len(middles) < fewest || HasHan(s.Text) {
		return false
	}
	first, pitch := stat.LinearRegression(places, middles, nil, false)
	for i := range middles {
		middles[i] -= first + pitch*places[i]
	}
	return stat.PopStdDev(middles, nil) <= slack*pitch
}

// widthOf returns the median width of some characters, or 0 if there are none.
func (s shaped) widthOf(characters string) float64 {
	var widths []float64
	for _, c := range s.characters {
		if c.seen() && strings.ContainsRune(characters, c.rune) {
			widths = append(widths, c.Width)
		}
	}
	if widths == nil {
		return 0
	}
	slices.Sort(widths)
	return widths[len(widths)/2]
}

// doubt says what the ink has against the reading, or returns "".
func (s shaped) doubt() string {
	for _, c := range s.characters {
		w := s.Words[c.word]
		if !c.seen() && w.Confidence < beyondDoubt && hasDigit(w.Text) && !HasHan(w.Text) {
			return fmt.Sprintf("the characters of %q run together", w.Text)
		}
		if unicode.Is(unicode.Han, c.rune) && strings.TrimLeft(w.Text, "-.") == string(c.rune) && length(w.Text) > 1 {
			return fmt.Sprintf("%q may be a number", w.Text)
		}
		if other := s.mistakable(c, w); other != 0 {
			return fmt.Sprintf("its %q may be %q", c.rune, other)
		}
	}
	return s.lostSign()
}

// lostSign says that the ink has a point or a dash that the reading lacks, or returns "".
func (s shaped) lostSign() string {
	if !slices.ContainsFunc(s.Words, func(w Word) bool { return !spelled(w.Text) }) || HasHan(s.Text) {
		return ""
	}
	letters := ink.Letters(s.cover, inkLevels[0])
	b := bodyOf(letters)
	drawn := 0
	for _, l := range letters {
		if b.sign(l) != 0 {
			drawn++
		}
	}
	for _, c := range s.Text {
		if strings.ContainsRune(".,-−–—·_~", c) {
			drawn--
		} else if c == '…' {
			drawn -= len("...")
		}
	}
	if drawn > 0 {
		return "its ink has a point or a sign that was not read"
	}
	return ""
}

// mistakable returns another character that c, which is in w, may be, or 0.
func (s shaped) mistakable(c character, w Word) rune {
	const plainS = 0.92 // Tesseract has less for a 5 or a 9 that it takes for one
	unproved := w.Confidence < beyondDoubt
	switch c.rune {
	case '.', ',', '-':
		drawn := s.body.sign(c.Letter)
		faintTail := c.rune == ',' && drawn == '.' && thousands.MatchString(w.Text)
		if c.seen() && drawn != c.rune && hasDigit(w.Text) && !faintTail {
			return drawn
		}
	case '0', 'O':
		seen := s.round(c)
		monospace := c.rune == '0' && s.evenly(exactly)
		if coded(w.Text) && seen != c.rune && (unproved || seen != 0 || monospace) {
			return '0' + 'O' - c.rune
		}
		if c.rune == 'O' && !spelled(w.Text) && (seen == '0' || s.narrowForAnO(c)) { // it may be a code whose every digit was misread
			return '0'
		}
	case '1':
		if unproved && c.seen() && s.bare(c.Letter) {
			return 'I'
		}
		if unproved && c.seen() && s.roofed(c.Letter) {
			return '7' // or an I with serifs
		}
	case '6':
		if unproved && c.seen() && s.closedOnTheRight(c.Letter) { // the dot of a monospace zero passes for its bar
			return '0'
		}
	case 'l':
		if hasDigit(w.Text) && (!c.seen() || !s.bare(c.Letter)) {
			return '1'
		}
	case 'i':
		if (hasDigit(w.Text) || strings.HasPrefix(w.Text, "#")) && unproved && c.Parts != 2 {
			return '1'
		}
	case '$':
		if unproved && strings.ContainsFunc(w.Text, unicode.IsUpper) && hasDigit(w.Text) && !strings.ContainsAny(w.Text, ".,") {
			return 'S'
		}
	case '£':
		if unproved && strings.ContainsFunc(w.Text, unicode.IsLower) {
			return 'f'
		}
	case 'S':
		if !spelled(w.Text) && w.Confidence < plainS {
			return '5'
		}
	}
	return 0
}

// narrowForAnO reports whether c is narrower than another O, or than the broad capitals, as a zero is.
func (s shaped) narrowForAnO(c character) bool {
	const otherO, broad = 0.87, 0.92 // of their widths
	narrower := func(other character) bool { return other.rune == 'O' && c.Width < otherO*other.Width }
	return c.seen() && (slices.ContainsFunc(s.characters, narrower) || c.Width < broad*s.widthOf("CDGHKNQRUVXZ"))
}
