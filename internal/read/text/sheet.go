package text

import (
	"context"
	"fmt"
	"image"
	"slices"
	"strings"
	"sync"

	"github.com/descry/descry/coords"
	"github.com/descry/descry/internal/ink"
	"github.com/descry/descry/internal/pixel"
	"github.com/descry/descry/internal/query"
)

// Sheet is a frame's text, and where some labels stand in it. It does not change once made.
type Sheet struct {
	Frame  *coords.Frame
	Ground *ink.Ground
	// Runs is every run of ink in reading order, and Text those that are not icons.
	Runs, Text []Run
	// Parts are the pieces of Text that are labels too: links in a sentence, and the steps of a breadcrumb.
	Parts []Run

	reader *Reader
	labels map[string]*sighting
	// Its copies share these.
	further *further
	sighted *sync.Map // of label to *sighting, as Seek found it
}

// sighting is where a label stands on a screen.
type sighting struct {
	spots []Spot
	// murky is where some text that has room for the label could not be read, if anywhere.
	murky image.Rectangle
}

func (s *sighting) clone() *sighting { return &sighting{slices.Clone(s.spots), s.murky} }

// Spot is a place where a label is, or may be.
type Spot struct {
	Line
	Doubtful bool
	// InProse is set for words within a longer line.
	InProse bool
}

// Unread returns a sheet of f that has no text.
func Unread(f *coords.Frame) *Sheet {
	return &Sheet{Frame: f, Ground: ink.NewGround(f, f.Image.Rect), labels: map[string]*sighting{"": {}}}
}

// Sheet returns the lines of a survey of f, less its icons, and cut apart where they run through plates.
func (r *Reader) Sheet(ctx context.Context, f *coords.Frame, lines []Line, icons []Icon, plates []ink.Plate) (*Sheet, error) {
	var err error
	s := Unread(f)
	s.reader, s.further, s.sighted = r, new(further), new(sync.Map)
	if s.Runs, err = r.withoutIcons(ctx, f, lines, icons, plates); err != nil {
		return nil, err
	}
	for i := range s.Runs {
		s.Runs[i].accentless = r.bilingual()
		run := s.Runs[i]
		if run.wordy() {
			s.Text = append(s.Text, run)
			s.Parts = append(s.Parts, s.parts(run)...)
		}
	}
	return s, nil
}

// Seek returns a copy of s that knows where each of the folded labels stands.
func (s *Sheet) Seek(ctx context.Context, labels []string) (*Sheet, error) {
	sought := *s
	sought.labels = map[string]*sighting{"": {}}
	byScript := map[bool][]string{}
	for _, label := range labels {
		if known, ok := s.sighted.Load(label); ok {
			sought.labels[label] = known.(*sighting).clone()
			continue
		}
		sought.labels[label] = new(sighting)
		byScript[HasHan(label)] = append(byScript[HasHan(label)], label)
	}
	for _, fresh := range [...][]string{byScript[false], byScript[true]} {
		if err := sought.look(ctx, fresh); err != nil {
			return nil, err
		}
		for _, label := range fresh {
			s.sighted.Store(label, sought.labels[label].clone())
		}
	}
	return &sought, nil
}

// Texts returns all that was read, to guide a description. What that picks is then read again.
func (s *Sheet) Texts() []string {
	var texts []string
	for _, l := range slices.Concat(s.Text, s.Parts) {
		texts = append(texts, l.Text)
	}
	return texts
}

// Spots returns the places of one of the sheet's labels, in reading order.
func (s *Sheet) Spots(label string) []Spot { return s.labels[label].spots }

// Inside returns the text whose middle is in r.
func (s *Sheet) Inside(r image.Rectangle) []Run {
	var runs []Run
	for _, l := range s.Text {
		if ink.Holds(r, l.Box) {
			runs = append(runs, l)
		}
	}
	return runs
}

// Doubt says why a label may be somewhere that Spots does not list, or returns "".
// Unless it has to be whole, longer text that contains it may be what was meant.
func (s *Sheet) Doubt(label string, whole bool) string {
	murky := s.labels[label].murky
	switch {
	case strings.ContainsFunc(label, s.reader.lacks):
		return "its alphabet was not read, so name its language for OCR"
	case !murky.Empty():
		p := s.Frame.Point(pixel.Center(murky))
		return fmt.Sprintf("some text could not be read, at (%.0f, %.0f)", p.X, p.Y)
	case slices.ContainsFunc(s.Text, func(l Run) bool { return l.Confidence < Clear && l.Folded != label && query.Within(label, l.Folded) }):
		return "it may be part of a text that was not read clearly"
	case len(s.Spots(label)) > 0:
		return ""
	case !s.legible(label):
		return "some text could not be read"
	case slices.ContainsFunc(s.Text, func(l Run) bool { return l.mistakable(label) }):
		return "one letter may have been misread"
	case !whole && slices.ContainsFunc(s.Text, func(l Run) bool { return l.suggests(label) }):
		return "a longer or shorter text may be meant"
	}
	return ""
}

// legible reports whether most of the text was read, and is in the script of label.
func (s *Sheet) legible(label string) bool {
	const most = 0.75 // of the runs
	if len(s.Text) == 0 {
		return true
	}
	read := 0
	for _, l := range s.Text {
		if l.Confidence >= legible {
			read++
		}
	}
	inScript := !HasHan(label) || slices.ContainsFunc(s.Text, func(l Run) bool { return HasHan(l.Text) })
	return ink.Ratio(read, len(s.Text)) >= most && inScript
}

// telling is the fewest characters from which a likeness between two texts is more than chance.
const telling = 3

// mistakable reports whether l is one letter away from label. In an unusual
// font, Tesseract can be sure of the same wrong letter at every size.
func (l Run) mistakable(label string) bool {
	want := key(label)
	return length(want) >= telling && (l.resembles(want) || digits(l.Folded) == digits(label) && query.Distance(l.keys[0], want) == 1)
}

// suggests reports whether l could be what a person calls label: it contains
// the label or abbreviates it, as "Mar" does "March".
func (l Run) suggests(label string) bool {
	if query.Within(label, l.Folded) {
		return true
	}
	if hasDigit(label) {
		return length(l.Folded) >= telling && l.Folded == digits(label)
	}
	want := key(label)
	contains := length(want) > telling && strings.Contains(l.keys[0], want)
	oneWord := !strings.Contains(label, " ") && !HasHan(label)
	abbreviates := oneWord && length(l.Folded) >= telling && strings.HasPrefix(label, l.Folded)
	return contains || abbreviates
}
