package text

import (
	"context"
	"image"
	"slices"
	"strings"

	"github.com/descry/descry/internal/ink"
	"github.com/descry/descry/internal/query"
)

// sentences returns the screen's lines, joined across the wide blanks of terminal output.
func (s *Sheet) sentences() []Line {
	const widestBlank = 2 // heights
	follows := func(a, b image.Rectangle) bool {
		return ink.Level(a, b) && ink.Gap(a, b).X <= widestBlank*max(a.Dy(), b.Dy()) && !ink.Walled(s.Frame.Image, a, b)
	}
	var joined []Line
	for _, l := range s.Runs {
		if n := len(joined) - 1; n >= 0 && follows(joined[n].Box, l.Box) {
			joined[n] = Join(joined[n], l.Line)
		} else {
			joined = append(joined, l.Line)
		}
	}
	return joined
}

// phrases returns each run of words in sentence that passes the test.
func phrases(sentence Line, label string, test func(Run, string) bool) []Line {
	var found []Line
	want := key(label)
	for i := range sentence.Words {
		var run Line
		for _, w := range sentence.Words[i:] {
			word := Line{Text: w.Text, Box: w.Box, Confidence: w.Confidence}
			if run.Text == "" {
				run = word
			} else {
				run = Join(run, word)
			}
			l := newRun(run)
			if test(l, want) {
				if !slices.ContainsFunc(found, func(f Line) bool { return f.Box.Max.X == run.Box.Max.X }) {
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

// prose reports whether a folded line is too long for a label.
func prose(folded string) bool {
	const words, letters, hanCharacters = 4, 24, 10 // the fewest in a sentence; any one is enough
	n := length(folded)
	return len(strings.Fields(folded)) >= words || n >= letters || HasHan(folded) && n >= hanCharacters
}

// InProse returns the places where label is a run of whole words in a longer
// line. Short lines and those on buttons are labels, which match whole or not at all.
func (s *Sheet) InProse(ctx context.Context, label string) ([]Spot, error) {
	var sentences []Line
	var boxes []image.Rectangle
	for _, sentence := range s.sentences() {
		folded := query.Fold(sentence.Text)
		if !prose(folded) && key(folded) != key(label) || len(phrases(sentence, label, Run.near)) == 0 {
			continue
		}
		shape, enclosed := s.Ground.Shape(sentence.Box)
		onButton := enclosed && (ink.Centred(shape, sentence.Box) || shape.Dx() <= sentence.Box.Dx()*2)
		if !onButton {
			sentences, boxes = append(sentences, sentence), append(boxes, sentence.Box)
		}
	}
	opinions, err := s.reader.Again(ctx, s.Frame, boxes, label)
	if err != nil {
		return nil, err
	}
	var spots []Spot
	for i, sentence := range sentences {
		var reads []Line
		for _, opinion := range append(opinions[i], sentence) {
			reads = append(reads, phrases(opinion, label, Run.says)...)
		}
		for len(reads) > 0 {
			first, before := reads[0], len(reads)
			reads = slices.DeleteFunc(reads, func(r Line) bool { return r.Box == first.Box || ink.Holds(first.Box, r.Box) })
			spots = append(spots, Spot{Line: first, Doubtful: before-len(reads) < 2, InProse: true})
		}
		if !slices.ContainsFunc(spots, func(p Spot) bool { return ink.Holds(sentence.Box, p.Box) }) {
			for _, near := range phrases(sentence, label, Run.near) {
				if near.Confidence < Clear {
					spots = append(spots, Spot{Line: near, Doubtful: true})
				}
			}
		}
	}
	return spots, nil
}
