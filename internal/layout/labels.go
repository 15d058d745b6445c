package layout

import (
	"context"
	"image"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/descry/descry/coords"
	"github.com/descry/descry/internal/ink"
	"github.com/descry/descry/internal/query"
	"github.com/descry/descry/internal/read/text"
)

// screen is a frame's text, during one lookup.
type screen struct {
	frame  *coords.Frame
	reader *text.Reader
	lines  []line // every mark, in reading order
	text   []line // those that are not icons
	// labels holds what was learned of each folded label of the description.
	labels map[string]*sighting
	// sections remembers the area under each title.
	sections map[image.Rectangle]image.Rectangle
	// modal returns the dialog that dims the rest of the screen, if there is one.
	modal func() (image.Rectangle, bool)
}

// sighting is where a label stands on a screen.
type sighting struct {
	spots []spot
	// murky is where some text that has room for the label could not be read, if anywhere.
	murky image.Rectangle
}

// spot is a place where a label is, or may be.
type spot struct {
	text.Line
	doubtful bool
	area     image.Rectangle   // the target, if it is not the shape around the label
	anchors  []image.Rectangle // the labels that it was found by
}

// survey reads f, and looks for every label in q.
func survey(ctx context.Context, r *text.Reader, f *coords.Frame, q query.Query) (*screen, error) {
	all, err := r.Survey(ctx, f, f.Image.Rect, q.Text)
	if err != nil {
		return nil, err
	}
	s := &screen{frame: f, reader: r, labels: map[string]*sighting{"": {}}, sections: map[image.Rectangle]image.Rectangle{}}
	s.modal = sync.OnceValues(func() (image.Rectangle, bool) { return ink.Modal(f.Image) })
	for _, read := range all {
		l := newLine(read)
		if s.lines = append(s.lines, l); l.wordy() {
			s.text = append(s.text, l)
		}
	}
	var latin, han []string
	for _, reading := range append([]query.Reading{q.Main}, q.Readings...) {
		labels := []string{reading.Label}
		for _, scope := range reading.Scopes {
			labels = append(labels, scope.Label)
		}
		for _, label := range labels {
			if s.labels[label] != nil {
				continue
			}
			if s.labels[label] = new(sighting); text.HasHan(label) {
				han = append(han, label)
			} else {
				latin = append(latin, label)
			}
		}
	}
	if err := s.look(ctx, latin); err != nil {
		return nil, err
	}
	return s, s.look(ctx, han)
}

// look fills in the sightings of labels of one script. All the lines that need
// a second opinion get it together, since starting Tesseract costs the most.
func (s *screen) look(ctx context.Context, labels []string) error {
	suspects := map[string][]line{}
	var boxes []image.Rectangle
	for _, label := range labels {
		if err := ctx.Err(); err != nil {
			return err
		}
		want := key(label)
		seen := slices.DeleteFunc(slices.Clone(s.lines), func(l line) bool { return !l.says(want) })
		for _, l := range s.lines {
			switch uncounted := s.counted(l, want); {
			case l.says(want) && l.Confidence >= text.Clear && l.fits(label) && !hasDigit(want) && length(want) > 1:
				s.labels[label].spots = append(s.labels[label].spots, spot{Line: l.Line})
			case !uncounted.Empty():
				title := text.Line{Text: strings.TrimRight(l.Text, " 0123456789"), Box: uncounted, Confidence: l.Confidence}
				s.labels[label].spots = append(s.labels[label].spots, spot{Line: title, doubtful: l.Confidence < text.Clear})
			case l.says(want), l.near(want), s.twin(l, seen):
				suspects[label], boxes = append(suspects[label], l), append(boxes, l.Box)
			case l.Confidence < 0.6 && l.fits(label) && (l.wordy() || length(want) <= 2):
				suspects[label], boxes = append(suspects[label], l), append(boxes, l.Box)
			}
		}
	}
	opinions, err := s.reader.Again(ctx, s.frame, boxes, strings.Join(labels, " "))
	if err != nil {
		return err
	}
	for _, label := range labels {
		n := len(suspects[label])
		s.weigh(label, suspects[label], opinions[:n])
		opinions = opinions[n:]
	}
	return nil
}

// counted returns the place of the key want in l, if all that follows it is a
// count that stands off in another colour, as in "Inbox 3".
func (s *screen) counted(l line, want string) image.Rectangle {
	count, ok := strings.CutPrefix(l.keys[0], want)
	if !ok || count == "" || len(count) > 3 || digits(count) != count || hasDigit(want) {
		return image.Rectangle{}
	}
	parts := ink.Split(s.frame.Image, l.Box, l.Box.Dy()*3/5)
	if len(parts) != 2 || parts[1].Dx() > len(count)*l.Box.Dy() || ink.StyleOf(s.frame.Image, parts[0]).SameColour(ink.StyleOf(s.frame.Image, parts[1])) {
		return image.Rectangle{}
	}
	return parts[0]
}

// twin reports whether l was not clearly read but looks like one of others.
func (s *screen) twin(l line, others []line) bool {
	return l.Confidence < text.Clear && slices.ContainsFunc(others, func(o line) bool { return ink.Alike(s.frame.Image, l.Box, o.Box) })
}

// weigh completes a label's sighting from further opinions on its suspects.
func (s *screen) weigh(label string, suspects []line, opinions [][]text.Line) {
	found, want := s.labels[label], key(label)
	var unread []line
	for i, l := range suspects {
		reads := []line{l}
		for _, o := range opinions[i] {
			reads = append(reads, newLine(o))
		}
		best, verdict := vote(want, reads)
		if verdict == different && length(l.keys[0]) > 1 && strings.Contains(want, l.keys[0]) && ink.Cut(s.frame.Image, l.Box) {
			verdict = unsure
		}
		switch verdict {
		case same, unsure:
			found.spots = append(found.spots, spot{Line: best.Line, doubtful: verdict == unsure})
		case illegible:
			if unread = append(unread, l); l.wordy() {
				found.murky = l.Box
			}
		}
	}
	var seen []line
	for _, p := range found.spots {
		seen = append(seen, line{Line: p.Line})
	}
	for _, l := range unread {
		if s.twin(l, seen) {
			found.spots = append(found.spots, spot{Line: l.Line, doubtful: true})
		}
	}
	for i, p := range found.spots {
		// "Save" over "As" in one button is no Save button.
		found.spots[i].doubtful = p.doubtful || s.wrapped(p.Box) || ink.Cut(s.frame.Image, p.Box)
	}
	found.spots = append(found.spots, s.stacked(want)...)
	ink.Sort(found.spots, func(p spot) image.Rectangle { return p.Box })
}

// verdict is what several readings of one line say of a label.
type verdict int

const (
	different verdict = iota
	same
	unsure
	illegible
)

// vote judges whether readings of one line show the key want, and returns the best of them.
func vote(want string, reads []line) (line, verdict) {
	slices.SortStableFunc(reads, func(a, b line) int { return int(1000 * (b.Confidence - a.Confidence)) })
	others := slices.DeleteFunc(slices.Clone(reads), func(l line) bool { return l.says(want) })
	if hits := len(reads) - len(others); hits > 0 {
		best := reads[slices.IndexFunc(reads, func(l line) bool { return l.says(want) })]
		against := 0.0
		if len(others) > 0 {
			against = others[0].Confidence
		}
		switch {
		case length(want) == 1 && best.Confidence < text.Clear: // icons read as letters
		case hits == len(reads) && best.Confidence >= 0.3,
			hits > len(others) && best.Confidence >= 0.6 && (against < best.Confidence && !hasDigit(want) || against < text.Clear),
			best.Confidence >= 0.9 && against < 0.6:
			return best, same
		case best.Confidence < 0.6 && against >= 0.9:
			return others[0], different
		}
		return best, unsure
	}
	best := reads[0]
	agreed := slices.ContainsFunc(reads[1:], func(l line) bool { return l.keys[0] == best.keys[0] })
	switch {
	case best.Confidence >= 0.93, best.Confidence >= 0.7 && agreed && !best.resembles(want) && (hasDigit(want) || !best.near(want)):
		return best, different
	case best.near(want) && (best.Confidence < 0.9 || !agreed || best.resembles(want)):
		return best, unsure
	case best.Confidence < 0.6:
		return best, illegible
	}
	return best, different
}

// next returns the line that could continue box on the line below (dir 1) or above (dir -1).
func (s *screen) next(box image.Rectangle, dir int) (line, bool) {
	for _, l := range s.text {
		gap, tall, short := ink.Gap(box, l.Box), max(box.Dy(), l.Box.Dy()), min(box.Dy(), l.Box.Dy())
		if gap.X < 0 && gap.Y >= 0 && gap.Y <= tall && (l.Box.Min.Y-box.Min.Y)*dir > 0 && short*2 >= tall && !ink.Walled(s.frame.Image, box, l.Box) {
			return l, true
		}
	}
	return line{}, false
}

// wrapped reports whether box is one line of a label that takes several, closely
// centred, within a shape or flowing on.
func (s *screen) wrapped(box image.Rectangle) bool {
	for _, dir := range []int{-1, 1} {
		other, ok := s.next(box, dir)
		if !ok {
			continue
		}
		a, b := ink.StyleOf(s.frame.Image, box), ink.StyleOf(s.frame.Image, other.Box)
		if !a.Matches(b) {
			continue
		}
		if ink.Centred(box, other.Box) && abs(box.Min.X-other.Box.Min.X) > 2 && ink.Gap(box, other.Box).Y*3 <= 2*max(box.Dy(), other.Box.Dy()) {
			return true
		}
		if dir < 0 && s.flows(other.Box, box) || dir > 0 && s.flows(box, other.Box) {
			return true
		}
		shape, ok := ink.Outline(s.frame, box.Union(other.Box))
		if ok && len(s.inside(shape.Box)) <= 3 && (ink.Centred(box, other.Box) || box.Dx()+other.Box.Dx()+2*box.Dy() > shape.Box.Dx()) {
			return true
		}
	}
	return false
}

// flows reports whether the text in lower carries on the sentence in upper: it is
// close under it, in lower case, and its first word had no room there.
func (s *screen) flows(upper, lower image.Rectangle) bool {
	over, under, h := s.inside(upper), s.inside(lower), max(upper.Dy(), lower.Dy())
	if len(over) != 1 || len(under) != 1 || len(over[0].Words) < 2 || len(under[0].Words) == 0 ||
		abs(upper.Min.X-lower.Min.X) > 1+h/5 || ink.Gap(upper, lower).Y*4 > 3*h {
		return false
	}
	word := under[0].Words[0]
	if strings.IndexFunc(word.Text, unicode.IsLower) != 0 {
		return false
	}
	past := upper.Add(image.Pt(upper.Dx()+word.Box.Dx()+2*h, 0)) // the word, a blank and some padding
	return past.Min.X > s.frame.Image.Rect.Max.X || ink.Divided(s.frame.Image, upper, past, 3*h)
}

// stacked returns the places where the key want is wrapped over several lines.
func (s *screen) stacked(want string) []spot {
	var spots []spot
	for _, first := range s.text {
		whole, last, centred, flowing := first, first, true, true
		for whole.keys[0] != "" && whole.keys[0] != want && strings.HasPrefix(want, whole.keys[0]) {
			below, ok := s.next(last.Box, 1)
			if !ok {
				break
			}
			centred = centred && ink.Centred(last.Box, below.Box)
			flowing = flowing && s.flows(last.Box, below.Box)
			whole, last = newLine(text.Join(whole.Line, below.Line)), below
		}
		if whole.Box == first.Box || !whole.says(want) {
			continue
		}
		if above, ok := s.next(first.Box, -1); ok && s.flows(above.Box, first.Box) {
			flowing = false
		}
		if below, ok := s.next(last.Box, 1); ok && s.flows(last.Box, below.Box) {
			flowing = false
		}
		if shape, ok := ink.Outline(s.frame, whole.Box); flowing || ok && len(s.inside(shape.Box)) == len(s.inside(whole.Box)) || !ok && centred {
			spots = append(spots, spot{Line: whole.Line, doubtful: whole.Confidence < 0.7})
		} else {
			spots = append(spots, spot{Line: whole.Line, doubtful: true})
		}
	}
	return spots
}

// inside returns the text whose middle is in r.
func (s *screen) inside(r image.Rectangle) []line {
	var lines []line
	for _, l := range s.text {
		if holds(r, l.Box) {
			lines = append(lines, l)
		}
	}
	return lines
}
