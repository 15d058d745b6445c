package text

import (
	"image"
	"regexp"
	"slices"
	"strings"

	"github.com/descry/descry/internal/ink"
	"github.com/descry/descry/internal/ocr"
)

// separators stand between the steps of a breadcrumb, and the links of a bar.
const separators = "/|>›»·•" + ocr.Unread

var itemNumber = regexp.MustCompile(`^\d{1,3}[.)]$`)

// parts returns the pieces of a line that stand between separators or wide gaps, or are in a link's colour.
func (s *Sheet) parts(l Run) []Run {
	if len(l.Words) < 2 {
		return nil
	}
	words := s.placed(l)
	tints := s.tints(words)
	wide := wideGaps(words, l.Box.Dy())
	var parts []Run
	var part Line
	var tint ink.Tint
	parted := false // a separator stands before part
	finish := func(separator bool) {
		if part.Text != "" && len(part.Words) < len(words) && (parted || separator || tint.Coloured()) {
			parts = append(parts, newRun(part))
		}
		part, parted = Line{}, separator
	}
	for i, w := range words {
		word := Line{w.Text, w.Box, w.Confidence, []Word{w}}
		if strings.Trim(w.Text, separators) == "" || i == 0 && itemNumber.MatchString(w.Text) {
			finish(true)
			continue
		}
		if part.Text != "" && wide[i] {
			finish(true)
		}
		if part.Text != "" && tint.Differs(tints[i]) {
			finish(false)
		}
		if part.Text == "" {
			part, tint = word, tints[i]
		} else {
			part = Join(part, word)
		}
	}
	finish(false)
	return parts
}

// tints returns the tint of each word. Words that are all white have none, though a shadow or JPEG on a coloured bar gives each its own.
func (s *Sheet) tints(words []Word) []ink.Tint {
	tints := make([]ink.Tint, len(words))
	if !slices.ContainsFunc(words, func(w Word) bool { return !ink.White(s.Frame.Image, w.Box) }) {
		return tints
	}
	for i, w := range words {
		tints[i] = ink.TintOf(s.Frame.Image, w.Box)
	}
	return tints
}

// wideGaps reports, for each word of a line that is h high, whether far more than
// the line's own blank stands before it, as between tabs that are set close.
func wideGaps(words []Word, h int) []bool {
	const blanks = 2.5
	gaps := make([]int, len(words))
	for i := 1; i < len(words); i++ {
		gaps[i] = words[i].Box.Min.X - words[i-1].Box.Max.X
	}
	blank := slices.Min(gaps[1:])
	wide := make([]bool, len(words))
	for i, gap := range gaps {
		wide[i] = blank > 0 && gap >= h && float64(gap) >= blanks*float64(blank) && !HasHan(words[i].Text)
	}
	return wide
}

// apart returns the pieces of a line between gaps that are wider than a blank.
func apart(img *image.RGBA, line image.Rectangle) []image.Rectangle {
	const wideGap = 60 // percent of the line's height
	return ink.Split(img, line, line.Dy()*wideGap/100)
}

// placed returns the words of l with their sides moved to the gaps in its ink.
func (s *Sheet) placed(l Run) []Word {
	const (
		narrowestBlank = 2 // pixels
		blanksToHeight = 5 // a narrower gap is one between letters
	)
	pieces := ink.Split(s.Frame.Image, l.Box, max(narrowestBlank, l.Box.Dy()/blanksToHeight))
	words := slices.Clone(l.Words)
	for i, w := range words {
		var box image.Rectangle
		for _, p := range pieces {
			if ink.Holds(w.Box, p) {
				box = box.Union(p)
			}
		}
		if box.Dx()*2 > w.Box.Dx() {
			words[i].Box = box
		}
	}
	return words
}

func (s *Sheet) isPart(box image.Rectangle) bool {
	return slices.ContainsFunc(s.Parts, func(part Run) bool { return part.Box == box })
}

// Separated reports whether box is a step of a breadcrumb: a separator stands next to it on its line.
func (s *Sheet) Separated(box image.Rectangle) bool {
	const reach = 2 // heights of the text
	for _, l := range s.Runs {
		for _, w := range l.Words {
			if strings.Trim(w.Text, separators) == "" && ink.Level(w.Box, box) && ink.Gap(w.Box, box).X < reach*box.Dy() {
				return true
			}
		}
	}
	return false
}

// Abreast returns the places where a label is spread over cells that stand side by side, as a first and a last name are.
func (s *Sheet) Abreast(label string) []Spot {
	var spots []Spot
	want := key(label)
	for i, l := range s.Text[:max(len(s.Text)-1, 0)] {
		next := s.Text[i+1]
		if ink.Level(l.Box, next.Box) && l.keys[0] != "" && next.keys[0] != "" && l.keys[0]+next.keys[0] == want {
			both := Join(l.Line, next.Line)
			spots = append(spots, Spot{Line: both, Doubtful: both.Confidence < Clear})
		}
	}
	return spots
}
