package layout

import (
	"fmt"
	"image"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/descry/descry/internal/ink"
	"github.com/descry/descry/internal/pixel"
	"github.com/descry/descry/internal/query"
	"github.com/descry/descry/internal/read/text"
)

func quote(text string) string { return strconv.Quote(text) }

// where words the middle of a box, in CSS pixels.
func (s *screen) where(box image.Rectangle) string {
	p := s.frame.Point(pixel.Center(box))
	return fmt.Sprintf("(%.0f, %.0f)", p.X, p.Y)
}

func (s *screen) unknown(spots []spot, format string, args ...any) Result {
	result := Result{Reason: fmt.Sprintf(format, args...)}
	for _, p := range spots {
		result.Others = append(result.Others, p.Line)
	}
	return result
}

// explain says why no reading of q matched.
func (s *screen) explain(q query.Query) Result {
	main := q.Main
	// A reading whose labels are all there explains more than one whose are not.
	if i := slices.IndexFunc(q.Readings, s.sighted); i >= 0 && !s.sighted(main) {
		main = q.Readings[i]
	}
	switch {
	case len(q.Unjudged) > 0:
		return s.unknown(nil, "no text matches, and text alone cannot judge %q", strings.Join(q.Unjudged, " "))
	case !main.Kind.OnLabel() && !main.Kind.Container():
		return s.unknown(nil, "text alone does not show where the %s is", main.Kind)
	}
	if main.Label != "" && len(s.labels[main.Label].spots) == 0 {
		return s.missing(q, main.Label, main.Quoted && main.Kind != "" && main.Kind != query.Text)
	}
	for _, scope := range main.Scopes {
		if scope.Label != "" && len(s.labels[scope.Label].spots) == 0 {
			return s.missing(q, scope.Label, false)
		}
	}
	if main.Label == "" {
		return s.unknown(nil, "the description names no text by which to find the %s", main.Kind)
	}
	result := s.unknown(s.labels[main.Label].spots, "%q is on the screen, but not where the description puts it", spelled(main.Label, q.Text))
	// Rows are plain to see, while a panel may reach further than it seems to.
	if len(main.Scopes) == 1 && main.Scopes[0].Kind == query.Row && main.Kind != "" && s.labels[main.Label].murky.Empty() {
		anchors := s.anchors(main.Scopes[0])
		// The line that parts a label from its row may be only a column's.
		level := func(a spot) bool {
			row := s.row(a.Box)
			return slices.ContainsFunc(s.labels[main.Label].spots, func(p spot) bool { return holds(row, p.Box) && ink.Level(a.Box, p.Box) })
		}
		if len(anchors) > 0 && !slices.ContainsFunc(anchors, level) {
			result.Status = Absent
		}
	}
	return result
}

// sighted reports whether r has a label, and all its labels are on the screen.
func (s *screen) sighted(r query.Reading) bool {
	return len(s.labels[r.Label].spots) > 0 && !slices.ContainsFunc(r.Scopes, func(scope query.Scope) bool {
		return scope.Label != "" && len(s.labels[scope.Label].spots) == 0
	})
}

// missing judges a label that no line matches. Unless it has to be whole, longer
// text that contains it may be what was meant.
func (s *screen) missing(q query.Query, label string, whole bool) Result {
	result := Result{Reason: "no text reads " + quote(spelled(label, q.Text)), Others: s.nearMisses(label)}
	var names []string
	for _, l := range result.Others {
		names = append(names, quote(l.Text))
	}
	if len(names) > 0 {
		result.Reason += "; the nearest: " + strings.Join(names, ", ")
	}
	switch {
	case s.reader.Languages == "" && strings.ContainsFunc(label, foreign):
		result.Reason += "; only English and Chinese were read, so name its language for OCR"
	case !s.labels[label].murky.Empty():
		result.Reason += "; some text could not be read, at " + s.where(s.labels[label].murky)
	case !s.legible(label):
		result.Reason += "; some text could not be read"
	case slices.ContainsFunc(s.text, func(l line) bool { return l.mistakable(label) }):
		result.Reason += "; one letter may have been misread"
	case whole || !slices.ContainsFunc(s.text, func(l line) bool { return l.suggests(label) }):
		result.Status = Absent
	}
	return result
}

// foreign reports whether r is a letter of neither English nor Chinese.
func foreign(r rune) bool {
	return r > unicode.MaxASCII && unicode.IsLetter(r) && !unicode.Is(unicode.Han, r)
}

// legible reports whether most of the text was read, and is in the script of label.
func (s *screen) legible(label string) bool {
	read := 0
	for _, l := range s.text {
		if l.Confidence >= 0.6 {
			read++
		}
	}
	return read*4 >= len(s.text)*3 && (len(s.text) == 0 || !text.HasHan(label) || slices.ContainsFunc(s.text, func(l line) bool { return text.HasHan(l.Text) }))
}

// mistakable reports whether l is one letter away from label. In an unusual
// font, Tesseract can be sure of the same wrong letter at every size.
func (l line) mistakable(label string) bool {
	want := key(label)
	return length(want) >= 3 && (l.resembles(want) || digits(l.folded) == digits(label) && query.Distance(l.keys[0], want) == 1)
}

// suggests reports whether l could be what a person calls label: it contains
// the label or abbreviates it, as "Mar" does "March".
func (l line) suggests(label string) bool {
	want := key(label)
	if hasDigit(label) {
		return within(label, l.folded) || length(l.folded) >= 3 && l.folded == digits(label)
	}
	return within(label, l.folded) || length(want) >= 4 && strings.Contains(l.keys[0], want) ||
		length(l.folded) >= 3 && !strings.Contains(label, " ") && !text.HasHan(label) && strings.HasPrefix(label, l.folded)
}

// nearMisses returns up to three different lines that are most like label.
func (s *screen) nearMisses(label string) []text.Line {
	want := key(label)
	lines := slices.DeleteFunc(slices.Clone(s.text), func(l line) bool {
		return l.Confidence < 0.5 || !within(label, l.folded) && !within(l.folded, label) && query.Distance(l.keys[0], want)*2 > length(want)
	})
	slices.SortStableFunc(lines, func(a, b line) int { return query.Distance(a.keys[0], want) - query.Distance(b.keys[0], want) })
	var misses []text.Line
	for _, l := range lines {
		if len(misses) < 3 && !slices.ContainsFunc(misses, func(m text.Line) bool { return m.Text == l.Text }) {
			misses = append(misses, l.Line)
		}
	}
	return misses
}
