package text

import (
	"context"
	"image"
	"slices"
	"strings"

	"github.com/descry/descry/internal/ink"
)

// look fills in the sightings of labels of one script. All the lines that need
// a second opinion get it together, since starting Tesseract costs the most.
func (s *Sheet) look(ctx context.Context, labels []string) error {
	suspects := map[string][]Run{}
	var boxes []image.Rectangle
	for _, label := range labels {
		if err := ctx.Err(); err != nil {
			return err
		}
		want := key(label)
		seen := slices.DeleteFunc(slices.Clone(s.Runs), func(l Run) bool { return !l.says(want) })
		for _, l := range slices.Concat(s.Runs, s.Parts) {
			switch uncounted := s.counted(l, want); {
			case l.icon:
			case l.says(want) && l.Confidence >= Clear && l.fits(label) && !hasDigit(want) && length(want) > 1:
				s.labels[label].spots = append(s.labels[label].spots, Spot{Line: l.Line})
			case !uncounted.Empty():
				title := Line{Text: strings.TrimRight(l.Text, " 0123456789"), Box: uncounted, Confidence: l.Confidence}
				s.labels[label].spots = append(s.labels[label].spots, Spot{Line: title, Doubtful: l.Confidence < Clear})
			case l.says(want), l.near(want), s.twin(l, seen):
				suspects[label], boxes = append(suspects[label], l), append(boxes, l.Box)
			case l.hides(label), l.transcribes(label):
				suspects[label], boxes = append(suspects[label], l), append(boxes, l.Box)
			}
		}
	}
	opinions, err := s.reader.Again(ctx, s.Frame, boxes, strings.Join(labels, " "))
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

// hides reports whether l could not be read, and has room for the folded label.
func (l Run) hides(label string) bool {
	const iconSized = 2 // characters; a label this short is not wordy
	return l.Confidence < legible && l.fits(label) && (l.wordy() || length(key(label)) <= iconSized)
}

// counted returns the place of the key want in l, if all that follows it is a
// count that stands off in another colour, as in "Inbox 3".
func (s *Sheet) counted(l Run, want string) image.Rectangle {
	const longest = 3 // digits
	count, ok := strings.CutPrefix(l.keys[0], want)
	if !ok || count == "" || len(count) > longest || digits(count) != count || hasDigit(want) {
		return image.Rectangle{}
	}
	parts := apart(s.Frame.Image, l.Box)
	if len(parts) != 2 || parts[1].Dx() > len(count)*l.Box.Dy() || ink.StyleOf(s.Frame.Image, parts[0]).SameColour(ink.StyleOf(s.Frame.Image, parts[1])) {
		return image.Rectangle{}
	}
	return parts[0]
}

// twin reports whether l was not clearly read but looks like one of others.
func (s *Sheet) twin(l Run, others []Run) bool {
	return l.Confidence < Clear && slices.ContainsFunc(others, func(o Run) bool { return ink.Alike(s.Frame.Image, l.Box, o.Box) })
}

// weigh completes a label's sighting from further opinions on its suspects.
func (s *Sheet) weigh(label string, suspects []Run, opinions [][]Line) {
	found, want := s.labels[label], key(label)
	var unread []Run
	for i, l := range suspects {
		reads := []Run{l}
		for _, o := range opinions[i] {
			read := newRun(o)
			read.accentless = l.accentless
			reads = append(reads, read)
		}
		best, verdict := vote(want, reads)
		if verdict == different && length(l.keys[0]) > 1 && strings.Contains(want, l.keys[0]) && ink.Cut(s.Frame.Image, l.Box) {
			verdict = unsure
		}
		switch verdict {
		case same, unsure:
			// A run that is too long for the label has more in it than was read.
			found.spots = append(found.spots, Spot{Line: best.Line, Doubtful: verdict == unsure || l.outruns(label)})
		case illegible:
			unread = append(unread, l)
			if l.wordy() {
				found.murky = l.Box
			}
		}
	}
	var seen []Run
	for _, p := range found.spots {
		seen = append(seen, Run{Line: p.Line})
	}
	for _, l := range unread {
		if s.twin(l, seen) {
			found.spots = append(found.spots, Spot{Line: l.Line, Doubtful: true})
		}
	}
	for i, p := range found.spots {
		// "Save" over "As" in one button is no Save button.
		found.spots[i].Doubtful = p.Doubtful || !s.isPart(p.Box) && (s.wrapped(p.Box) || ink.Cut(s.Frame.Image, p.Box))
	}
	// A line that is the label, but for a rim or a bullet, has it as a part too.
	whole := slices.Clone(found.spots)
	found.spots = slices.DeleteFunc(found.spots, func(p Spot) bool {
		return s.isPart(p.Box) && slices.ContainsFunc(whole, func(w Spot) bool { return !s.isPart(w.Box) && ink.Holds(w.Box, p.Box) })
	})
	found.spots = append(found.spots, s.stacked(want)...)
	for i, p := range found.spots {
		found.spots[i].InProse = s.isPart(p.Box)
	}
	ink.Sort(found.spots, func(p Spot) image.Rectangle { return p.Box })
}
