package text

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"slices"
	"strings"
	"unicode"

	"github.com/descry/descry/internal/ink"
	"github.com/descry/descry/internal/ocr"
	"github.com/descry/descry/internal/pixel"
)

// This file reads text character for character, for assertions.

// Reading is a line as well as it could be read.
type Reading struct {
	Line
	// Doubt says why a character may be wrong, or is "".
	Doubt string
}

// Exact reads the lines of each area in every look, and holds the result against their ink.
func (s *Sheet) Exact(ctx context.Context, areas []image.Rectangle) ([][]Reading, error) {
	type place struct{ area, line int }
	readings := make([][]Reading, len(areas))
	jobs, places := map[string][]job{}, map[string][]place{} // by language
	for i, area := range areas {
		for j, l := range s.wholeLines(area) {
			language := s.reader.languageOf(l.Text)
			for look := range ocr.Looks {
				jobs[language] = append(jobs[language], job{l.Box, look})
			}
			places[language], readings[i] = append(places[language], place{i, j}), append(readings[i], Reading{})
		}
	}
	for language, todo := range jobs {
		lines, err := s.reader.read(ctx, s.Frame.Image, todo, language)
		if err != nil {
			return nil, err
		}
		for n, p := range places[language] {
			looks := lines[n*ocr.Looks:][:ocr.Looks]
			reading := settle(s.Frame.Image, looks)
			if s.numberSign(looks) {
				reading.Text, reading.Doubt = "#", ""
			}
			readings[p.area][p.line] = reading
		}
	}
	return readings, nil
}

// numberSign reports whether a line is a lone "#", which PP-OCR takes for its Chinese lookalikes.
func (s *Sheet) numberSign(looks []Line) bool {
	votes := 0
	for _, l := range looks {
		if slices.Contains([]string{"#", "＃", "井"}, l.Text) {
			votes++
		}
	}
	chinese := func(r Run) bool { return onlyHan(r.Text) && length(r.Text) > 1 }
	return votes*2 > len(looks) && !slices.ContainsFunc(s.Runs, chinese)
}

// wholeLines returns the runs of an area that are no icons, with their signs and points. Those that all but touch are one.
func (s *Sheet) wholeLines(area image.Rectangle) []Line {
	var lines []Line
	for _, run := range s.Runs {
		if !ink.Holds(area, run.Box) || run.icon && !s.setAsALetter(run) {
			continue
		}
		l := run.Line
		l.Box = ink.WithSpecks(s.Frame.Image, l.Box, area)
		if n := len(lines) - 1; n >= 0 && s.continues(lines[n].Box, l.Box) {
			lines[n] = Join(lines[n], l)
		} else {
			lines = append(lines, l)
		}
	}
	return lines
}

// setAsALetter reports whether an icon is as high as a text and as close to it as its own letters are.
func (s *Sheet) setAsALetter(icon Run) bool {
	const slack = 0.25 // of the text's height, for both
	return slices.ContainsFunc(s.Runs, func(l Run) bool {
		h, gap := l.Box.Dy(), ink.Gap(l.Box, icon.Box)
		return !l.icon && gap.Y < 0 && ink.Ratio(max(gap.X, pixel.Abs(icon.Box.Dy()-h)), h) <= slack
	})
}

func (s *Sheet) continues(a, b image.Rectangle) bool {
	gap := ink.Gap(a, b)
	return gap.Y < 0 && (gap.X < 0 || gap.X*2 <= max(a.Dy(), b.Dy()) && !ink.Walled(s.Frame.Image, a, b))
}

// settle returns what the looks at one line agree on.
func settle(img *image.RGBA, looks []Line) Reading {
	box := looks[0].Box
	cover := withoutUnderline(ink.Cover(img, box))
	shapes := make([]shaped, len(looks))
	for i, l := range looks {
		shapes[i] = shapeOf(cover, l)
		shapes[i].correct()
		looks[i] = shapes[i].Line
	}
	support := func(i int) (total float64) {
		for _, l := range looks {
			if l.Text == looks[i].Text {
				total += 1 + l.Confidence
			}
		}
		return total
	}
	best := 0
	for i := range looks {
		if support(i) > support(best) {
			best = i
		}
	}
	r := Reading{Line: looks[best]}
	switch {
	case r.Text == "":
		r.Doubt = "its ink could not be read"
	case strings.Contains(r.Text, ocr.Unread):
		r.Doubt = "a mark in it could not be read"
	case ink.Clipped(img, box), box.Min.X <= img.Rect.Min.X && hasDigit(r.Words[0].Text):
		r.Doubt = "it runs up to an edge, and may be cut off"
	case ink.Abutted(img, box):
		r.Doubt = "the ink beside it was not read"
	default:
		r.Doubt = cmp.Or(dissent(r.Line, looks), shapes[best].doubt())
	}
	return r
}

// dissent says which word of best the looks are not agreed on or sure of, or returns "".
func dissent(best Line, looks []Line) string {
	for _, w := range best.Words {
		var votes []float64
		var rival Word
		for _, l := range looks {
			if other := l.at(w); other.Text == w.Text {
				votes = append(votes, other.Confidence)
			} else if other.Confidence >= rival.Confidence {
				rival = other
			}
		}
		switch {
		case carried(w.Text, votes, len(looks), rival.Confidence):
		case rival.Text != "":
			return fmt.Sprintf("%q may be %q", w.Text, rival.Text)
		default:
			return fmt.Sprintf("%q is not clear", w.Text)
		}
	}
	return ""
}

// at returns what l has at the place of another look's word.
func (l Line) at(w Word) Word {
	there := Word{Confidence: 1}
	for _, own := range l.Words {
		if ink.Holds(w.Box, own.Box) || ink.Holds(own.Box, w.Box) {
			there.Text = follow(there.Text, own.Text)
			there.Confidence = min(there.Confidence, own.Confidence)
		}
	}
	if own := slices.IndexFunc(l.Words, func(o Word) bool { return o.Text == w.Text && ink.Gap(o.Box, w.Box).X < 0 }); own >= 0 {
		return l.Words[own]
	}
	return there
}

// carried reports whether a word stands, given the confidence of each look that read it and of the surest that did not.
func carried(word string, votes []float64, looks int, against float64) bool {
	slices.Sort(votes)
	if len(votes)*2 <= looks {
		return false
	}
	least, middle, most := votes[0], votes[len(votes)/2], votes[len(votes)-1]
	unanimous := len(votes) == looks
	switch {
	case spelled(word): // a wrong letter seldom makes another word
		return unanimous && most >= legible || least >= Clear && against < least
	case !unanimous:
		return least >= outvoting && against < firm
	case length(word) == 1 && !hasDigit(word):
		return least >= loneLetter
	case strings.ContainsFunc(word, unicode.IsLetter):
		return least >= firm && middle >= Clear && most >= clearCode
	}
	return least >= legible && middle >= firm && most >= Clear
}

// Confidences, beside [legible] and [Clear], that a word without a spelling needs.
const (
	firm       = 0.8
	clearCode  = 0.88 // letters have more lookalikes than digits
	outvoting  = 0.93 // of the looks that agree against another
	loneLetter = 0.95
)

// spelled reports whether a word is one of a language, and no number or code.
func spelled(word string) bool {
	const fewest = 3 // letters
	return !hasDigit(word) && (strings.ContainsFunc(word, unicode.IsLower) && length(word) >= fewest || onlyHan(word) || HasHan(word) && length(word) >= fewest)
}
