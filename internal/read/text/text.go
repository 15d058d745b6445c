// Package text reads the text on a screenshot. The engine is shown each run of
// text that package ink finds, dark on light and at one size.
package text

import (
	"context"
	"errors"
	"image"
	"math"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/descry/descry/coords"
	"github.com/descry/descry/internal/ink"
	"github.com/descry/descry/internal/ocr"
	"github.com/descry/descry/internal/pixel"
)

// Clear is the confidence from which a reading is seldom wrong.
const Clear = 0.85

// legible is the confidence under which a reading is more often wrong than right.
const legible = 0.6

// maxRegions bounds the work on a picture that is all texture.
const maxRegions = 5000

// ErrUnavailable means that the engine, or its data for a language, is not installed.
var ErrUnavailable = ocr.ErrUnavailable

// ErrCrowded means that a screen has too many marks to read in reasonable time.
var ErrCrowded = errors.New("the screen has more than 5,000 separate marks, too many to read")

// Reader reads screenshots, and remembers what it read by the pixels of each
// run of text, wherever that appears again. The zero value is ready, and it is
// safe for concurrent use.
type Reader struct {
	// Languages are by Tesseract's names, as in "eng+deu".
	Languages string
	// Engine is one of [Engines], or empty for the first.
	Engine string

	memory memory
	once   sync.Once // sets chosen
	chosen ocr.Engine
}

// Line is a run of text: a label, a cell or a line of prose.
type Line struct {
	Text string
	Box  image.Rectangle
	// Confidence is that of the least sure word, from 0 to 1.
	Confidence float64
	Words      []Word
}

// Word is a part of a Line. The sides of its box may be off by a letter.
type Word struct {
	Text       string
	Box        image.Rectangle
	Confidence float64
}

// Read returns the text in area, in reading order, without icons and other
// marks that read as nothing. Chinese is read if hint has some or is empty.
func (r *Reader) Read(ctx context.Context, f *coords.Frame, area image.Rectangle, hint string) ([]Line, error) {
	lines, err := r.Survey(ctx, f, ink.Lines(f), area, hint)
	return slices.DeleteFunc(lines, func(l Line) bool {
		return l.Text == "" || l.Confidence < 0.6 && l.Box.Dx() < 2*l.Box.Dy() && !HasHan(l.Text)
	}), err
}

// Survey is Read with a Line for every mark, so that what could not be read shows. The runs are f's [ink.Lines].
func (r *Reader) Survey(ctx context.Context, f *coords.Frame, runs []image.Rectangle, area image.Rectangle, hint string) ([]Line, error) {
	var jobs []job
	for _, box := range runs {
		if part := box.Intersect(area); pixel.Center(box).In(area) && part.Dx()+2*box.Dy() >= box.Dx() {
			jobs = append(jobs, job{box: box})
		} else if part.Dx() >= box.Dy() && part.Dy()*2 > box.Dy() {
			jobs = append(jobs, job{box: image.Rect(part.Min.X, box.Min.Y, part.Max.X, box.Max.Y)})
		}
	}
	if len(jobs) > maxRegions {
		return nil, ErrCrowded
	}
	lines, err := r.read(ctx, f.Image, jobs, r.language())
	if err == nil && r.bilingual() && (hint == "" || HasHan(hint)) {
		if lines, err = r.addChinese(ctx, f, lines); hint == "" && errors.Is(err, ErrUnavailable) {
			err = nil
		}
	}
	if err != nil {
		return nil, err
	}
	return rejoin(f, lines), nil
}

// addChinese replaces the lines that read better as Chinese. Chinese has no
// blanks, so a line with gaps in it is several labels.
func (r *Reader) addChinese(ctx context.Context, f *coords.Frame, lines []Line) ([]Line, error) {
	var jobs []job
	counts := make([]int, len(lines)) // of jobs: the whole line, and then its parts
	for i, l := range lines {
		// Characters can pass for a few capitals.
		if l.Confidence < Clear || l.Confidence < 0.93 && strings.TrimFunc(l.Text, unicode.IsUpper) == "" {
			boxes := append([]image.Rectangle{l.Box}, spaced(f.Image, l.Box)...)
			for _, box := range boxes {
				jobs = append(jobs, job{box: box})
			}
			counts[i] = len(boxes)
		}
	}
	chinese, err := r.read(ctx, f.Image, jobs, "chi_sim")
	if err != nil {
		return lines, err
	}
	var out []Line
	for i, l := range lines {
		reads := chinese[:counts[i]]
		chinese = chinese[counts[i]:]
		switch {
		case len(reads) > 1 && !slices.ContainsFunc(reads[1:], func(part Line) bool { return !onlyHan(part.Text) }):
			out = append(out, reads[1:]...)
		case len(reads) > 0 && HasHan(reads[0].Text) && reads[0].Confidence > l.Confidence-0.1:
			out = append(out, reads[0])
		default:
			out = append(out, l)
		}
	}
	return out, nil
}

// spaced returns the parts of a line if it has wide gaps, and each part is as
// wide as two characters or more. A gap after punctuation does not count.
func spaced(img *image.RGBA, line image.Rectangle) []image.Rectangle {
	h := line.Dy()
	parts := ink.Split(img, line, h*3/5)
	for _, p := range parts {
		end := ink.Split(img, image.Rect(p.Max.X-h/3, p.Min.Y, p.Max.X, p.Max.Y), h)
		if len(parts) < 2 || p.Dx()*2 < h*3 || ink.Union(end).Dy()*2 < h {
			return nil
		}
	}
	return parts
}

func onlyHan(s string) bool {
	return s != "" && !strings.ContainsFunc(s, func(c rune) bool { return !isHan(c) })
}

// rejoin joins neighbours that are one blank apart. Before they are read, a
// monospace blank between short letters looks like the gap between two labels.
func rejoin(f *coords.Frame, lines []Line) []Line {
	pitch := func(l Line) int {
		if n := utf8.RuneCountInString(l.Text); n >= 2 && l.Confidence >= 0.6 && !HasHan(l.Text) {
			return l.Box.Dx() * 3 / 2 / n
		}
		return 0
	}
	var out []Line
	for _, l := range lines {
		if len(out) > 0 {
			last := &out[len(out)-1]
			gap := ink.Gap(last.Box, l.Box).X
			if ink.Level(last.Box, l.Box) && gap > 0 && gap <= min(pitch(*last), pitch(l)) && !ink.Walled(f.Image, last.Box, l.Box) {
				*last = Join(*last, l)
				continue
			}
		}
		out = append(out, l)
	}
	return out
}

// Join returns a followed by b as one line.
func Join(a, b Line) Line {
	return Line{follow(a.Text, b.Text), a.Box.Union(b.Box), min(a.Confidence, b.Confidence), slices.Concat(a.Words, b.Words)}
}

// follow appends a word to text, with no blank between Chinese characters.
func follow(text, word string) string {
	before, _ := utf8.DecodeLastRuneInString(text)
	after, _ := utf8.DecodeRuneInString(word)
	if text == "" || isHan(before) && isHan(after) {
		return text + word
	}
	return text + " " + word
}

// Again reads each box twice more, at other sizes, in the language of hint.
func (r *Reader) Again(ctx context.Context, f *coords.Frame, boxes []image.Rectangle, hint string) ([][]Line, error) {
	var jobs []job
	for _, box := range boxes {
		for look := 1; look < ocr.Looks; look++ {
			jobs = append(jobs, job{box, look})
		}
	}
	lines, err := r.read(ctx, f.Image, jobs, r.languageOf(hint))
	return slices.Collect(slices.Chunk(lines, ocr.Looks-1)), err
}

// HasHan reports whether s has a Chinese or Japanese character.
func HasHan(s string) bool { return strings.ContainsFunc(s, isHan) }

func isHan(c rune) bool {
	const longVowel = 'ー' // belongs to no one script
	return unicode.In(c, unicode.Han, unicode.Hiragana, unicode.Katakana) || c == longVowel
}

func newLine(box image.Rectangle, words []ocr.Word) Line {
	l := Line{Box: box}
	x := func(fraction float64) int {
		return box.Min.X + int(math.Round(min(max(fraction, 0), 1)*float64(box.Dx())))
	}
	for i, w := range words {
		if i == 0 || w.Confidence < l.Confidence {
			l.Confidence = w.Confidence
		}
		l.Text = follow(l.Text, w.Text)
		l.Words = append(l.Words, Word{w.Text, image.Rect(x(w.From), box.Min.Y, x(w.To), box.Max.Y), w.Confidence})
	}
	return l
}
