package text

import (
	"context"
	"image"
	"slices"
	"strings"
	"unicode"

	"github.com/descry/descry/coords"
	"github.com/descry/descry/internal/ink"
)

// This file tells Chinese from other text, and reads it with an engine that takes one language at a time.

// addChinese replaces the lines that read better as Chinese. Chinese has no
// blanks, so a line with gaps in it is several labels.
func (r *Reader) addChinese(ctx context.Context, f *coords.Frame, lines []Line) ([]Line, error) {
	const allowance = 0.1 // of confidence, by which a reading as Chinese may fall short of the other
	var jobs []job
	counts := make([]int, len(lines)) // of jobs: the whole line, and then its parts
	for i, l := range lines {
		capitals := strings.TrimFunc(l.Text, unicode.IsUpper) == "" // characters can pass for a few
		if l.Confidence < Clear || l.Confidence < certain && capitals {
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
		case len(reads) > 0 && HasHan(reads[0].Text) && reads[0].Confidence > l.Confidence-allowance:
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
	const twoCharacters = 1.5 // their least width, in heights
	h := line.Dy()
	parts := apart(img, line)
	for _, p := range parts {
		end := ink.Split(img, image.Rect(p.Max.X-h/3, p.Min.Y, p.Max.X, p.Max.Y), h)
		punctuated := ink.Union(end).Dy()*2 < h
		if len(parts) < 2 || ink.Ratio(p.Dx(), h) < twoCharacters || punctuated {
			return nil
		}
	}
	return parts
}

func onlyHan(s string) bool {
	return s != "" && !strings.ContainsFunc(s, func(c rune) bool { return !isHan(c) })
}

// HasHan reports whether s has a Chinese or Japanese character.
func HasHan(s string) bool { return strings.ContainsFunc(s, isHan) }

func isHan(c rune) bool {
	const longVowel = 'ー' // belongs to no one script
	return unicode.In(c, unicode.Han, unicode.Hiragana, unicode.Katakana) || c == longVowel
}
