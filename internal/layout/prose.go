package layout

import (
	"context"
	"image"
	"slices"
	"strings"

	"github.com/descry/descry/internal/ink"
	"github.com/descry/descry/internal/query"
	"github.com/descry/descry/internal/read/text"
)

// sentences returns the screen's lines, joined across the wide blanks of terminal output.
func (s *screen) sentences() []text.Line {
	var joined []text.Line
	for _, l := range s.lines {
		if n := len(joined) - 1; n >= 0 && ink.Level(joined[n].Box, l.Box) &&
			ink.Gap(joined[n].Box, l.Box).X <= 2*max(joined[n].Box.Dy(), l.Box.Dy()) && !ink.Walled(s.frame.Image, joined[n].Box, l.Box) {
			joined[n] = text.Join(joined[n], l.Line)
		} else {
			joined = append(joined, l.Line)
		}
	}
	return joined
}

// phrases returns each run of words in sentence that passes the test.
func phrases(sentence text.Line, label string, test func(line, string) bool) []text.Line {
	var found []text.Line
	want := key(label)
	for i := range sentence.Words {
		var run text.Line
		for _, w := range sentence.Words[i:] {
			word := text.Line{Text: w.Text, Box: w.Box, Confidence: w.Confidence}
			if run.Text == "" {
				run = word
			} else {
				run = text.Join(run, word)
			}
			l := newLine(run)
			if test(l, want) {
				if !slices.ContainsFunc(found, func(f text.Line) bool { return f.Box.Max.X == run.Box.Max.X }) {
					found = append(found, run)
				}
				break
			}
			if length(l.keys[0]) > length(want) {
				break
			}
		}
	}
	return found
}

// inProse returns the places where label is a run of whole words in a longer
// line. Short lines and those on buttons are labels, which match whole or not at all.
func (s *screen) inProse(ctx context.Context, label string) ([]spot, error) {
	var sentences []text.Line
	var boxes []image.Rectangle
	for _, sentence := range s.sentences() {
		folded := query.Fold(sentence.Text)
		long := len(strings.Fields(folded)) >= 4 || length(folded) >= 24 || text.HasHan(folded) && length(folded) >= 10
		if !long && key(folded) != key(label) || len(phrases(sentence, label, line.near)) == 0 {
			continue
		}
		if shape, ok := ink.Shape(s.frame, sentence.Box); !ok || !ink.Centred(shape, sentence.Box) && shape.Dx() > sentence.Box.Dx()*2 {
			sentences, boxes = append(sentences, sentence), append(boxes, sentence.Box)
		}
	}
	opinions, err := s.reader.Again(ctx, s.frame, boxes, label)
	if err != nil {
		return nil, err
	}
	var spots []spot
	for i, sentence := range sentences {
		var reads []text.Line
		for _, opinion := range append(opinions[i], sentence) {
			reads = append(reads, phrases(opinion, label, line.says)...)
		}
		for len(reads) > 0 {
			first, before := reads[0], len(reads)
			reads = slices.DeleteFunc(reads, func(r text.Line) bool { return r.Box == first.Box || holds(first.Box, r.Box) })
			spots = append(spots, spot{Line: first, doubtful: before-len(reads) < 2, area: first.Box})
		}
		if !slices.ContainsFunc(spots, func(p spot) bool { return holds(sentence.Box, p.Box) }) {
			for _, near := range phrases(sentence, label, line.near) {
				if near.Confidence < text.Clear {
					spots = append(spots, spot{Line: near, doubtful: true})
				}
			}
		}
	}
	return spots, nil
}
