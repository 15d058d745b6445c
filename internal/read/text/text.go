// Package text reads the text on a screenshot. The engine is shown each run of
// text that package ink finds, dark on light and at one size.
package text

import (
	"context"
	"errors"
	"image"
	"math"
	"slices"
	"sync"
	"unicode/utf8"

	"github.com/descry/descry/coords"
	"github.com/descry/descry/internal/ink"
	"github.com/descry/descry/internal/ocr"
	"github.com/descry/descry/internal/pixel"
)

// The confidence of a reading, from 0 to 1.
const (
	// glimpsed is enough for a label that every look reads alike.
	glimpsed = 0.3
	// legible is that under which a reading is more often wrong than right.
	legible = 0.6
	// probable is enough for a reading that something else bears out.
	probable = 0.7
	// Clear is that from which a reading is seldom wrong.
	Clear = 0.85
	// sure is enough to overrule readings that are not legible.
	sure = 0.9
	// certain needs no second opinion.
	certain = 0.93
)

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
		mark := l.Confidence < legible && l.Box.Dx() < 2*l.Box.Dy() && !HasHan(l.Text)
		return l.Text == "" || mark
	}), err
}

// Survey is Read with a Line for every mark, so that what could not be read shows. The runs are f's [ink.Lines].
func (r *Reader) Survey(ctx context.Context, f *coords.Frame, runs []image.Rectangle, area image.Rectangle, hint string) ([]Line, error) {
	var jobs []job
	for _, box := range runs {
		part := box.Intersect(area)
		nearlyWhole := pixel.Center(box).In(area) && part.Dx()+2*box.Dy() >= box.Dx()
		someLetters := part.Dx() >= box.Dy() && part.Dy()*2 > box.Dy()
		switch {
		case nearlyWhole:
			jobs = append(jobs, job{box: box})
		case someLetters:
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

// rejoin joins neighbours that are one blank apart. Before they are read, a
// monospace blank between short letters looks like the gap between two labels.
func rejoin(f *coords.Frame, lines []Line) []Line {
	const widestBlank = 150 // percent of the mean width of a character
	blank := func(l Line) int {
		if n := utf8.RuneCountInString(l.Text); n >= 2 && l.Confidence >= legible && !HasHan(l.Text) {
			return l.Box.Dx() * widestBlank / 100 / n
		}
		return 0
	}
	var out []Line
	for _, l := range lines {
		if len(out) > 0 {
			last := &out[len(out)-1]
			gap := ink.Gap(last.Box, l.Box).X
			oneBlank := ink.Level(last.Box, l.Box) && gap > 0 && gap <= min(blank(*last), blank(l))
			if oneBlank && !ink.Walled(f.Image, last.Box, l.Box) {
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
