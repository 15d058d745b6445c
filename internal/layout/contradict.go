package layout

import (
	"context"
	"fmt"
	"image"
	"slices"
	"strings"
	"unicode"

	"github.com/descry/descry/coords"
	"github.com/descry/descry/internal/ink"
	"github.com/descry/descry/internal/query"
	"github.com/descry/descry/internal/read/text"
)

// Contradicts checks a model's answer against the text on the screen. It says
// why box cannot be the target of q, or returns "" if it can be. Icons,
// paraphrases, translations and things beside their label are not contradicted.
func Contradicts(ctx context.Context, r *text.Reader, f *coords.Frame, q query.Query, box image.Rectangle) (string, error) {
	s, err := survey(ctx, r, f, q)
	if err != nil {
		return "", err
	}
	result, err := s.find(ctx, q)
	if err != nil {
		return "", err
	}
	if result.Status == Found {
		if holds(result.Box, box) || result.Point.In(box) {
			return "", nil
		}
		// A node may be drawn beside its label, and an icon may do what a heading says.
		gap := ink.Gap(result.Box, box)
		if len(s.held(box)) > 0 || max(gap.X, gap.Y) > 4*result.Ink.Dy() && (q.Main.Kind != "" || named(q, q.Main.Label)) {
			return fmt.Sprintf("%q is at %s, not at %s", result.Label, s.where(result.Box), s.where(box)), nil
		}
		return "", nil
	}
	for _, scope := range q.Main.Scopes {
		if reason := s.outOfScope(q, scope, box); reason != "" {
			return reason, nil
		}
	}
	return s.otherLabel(q, box), nil
}

// held returns the clear text in box, or around it if box is only a point on a label.
func (s *screen) held(box image.Rectangle) []line {
	lines := slices.DeleteFunc(slices.Clone(s.text), func(l line) bool {
		return l.Confidence < 0.7 || l.Box.Dx()*10 < l.Box.Dy()*13 || !holds(box, l.Box) && !holds(l.Box, box)
	})
	if len(lines) > 0 {
		return lines
	}
	for _, l := range s.text { // a point in a button, off its label
		if gap := ink.Gap(l.Box, box); l.Confidence >= text.Clear && gap.Y < 2*l.Box.Dy() && gap.X < 12*l.Box.Dy() && box.Dx()+box.Dy() < l.Box.Dy() {
			if shape, ok := ink.Shape(s.frame, l.Box); ok && box.In(shape) && ink.Centred(shape, l.Box) {
				return []line{l}
			}
		}
	}
	return nil
}

// named reports whether the description gives label as it would stand on a
// screen, and not in its own words: in quotes, in capitals, with a number or in Chinese.
func named(q query.Query, label string) bool {
	typed := spelled(label, q.Text)
	return label == q.Main.Label && q.Main.Quoted || hasDigit(label) || text.HasHan(label) || strings.ContainsFunc(typed, unicode.IsUpper)
}

// judged reports whether label is free of words that take sight.
func judged(q query.Query, label string) bool {
	return label != "" && !slices.ContainsFunc(q.Unjudged, func(word string) bool { return within(query.Fold(word), label) })
}

// outOfScope says why box is not where scope puts it.
func (s *screen) outOfScope(q query.Query, scope query.Scope, box image.Rectangle) string {
	if !judged(q, scope.Label) {
		return ""
	}
	if len(s.labels[scope.Label].spots) == 0 {
		// Chinese has no capitals to tell a name from a picture's description.
		isName := named(q, scope.Label) && !text.HasHan(scope.Label) || scope.Kind == query.Row || scope.Kind == query.Column || scope.Kind == query.Panel
		if result := s.missing(q, scope.Label, false); isName && result.Status == Absent {
			return result.Reason
		}
		return ""
	}
	anchors := s.anchors(scope)
	inside := scope.Relation == query.In || scope.Relation == query.Of
	excludes := func(anchor spot) bool {
		switch row := s.row(anchor.Box); {
		case inside && scope.Kind == query.Column:
			return !holds(s.column(anchor.Box).Union(anchor.Box), box)
		case inside && scope.Kind == query.Row:
			return !holds(row, box) && !ink.Level(anchor.Box, box)
		case inside && scope.Kind.Container():
			return s.titles(anchor.Box) && !s.section(anchor.Box).Overlaps(box)
		case scope.Relation == query.Above:
			return box.Min.Y > anchor.Box.Max.Y
		case scope.Relation == query.Below:
			return box.Max.Y < anchor.Box.Min.Y || s.repeats(q, box) && s.titles(anchor.Box) && !s.section(anchor.Box).Overlaps(box)
		case holds(row, box) || s.titles(anchor.Box) && s.section(anchor.Box).Overlaps(box):
			return false
		}
		return s.repeats(q, box) || box.Dy() < 4*anchor.Box.Dy() && s.inOtherRow(s.frame.Image.Rect, anchor.Box, box) && len(s.inside(s.row(anchor.Box))) < 20 && s.listed(anchor.Box)
	}
	if len(anchors) == 0 || slices.ContainsFunc(anchors, func(p spot) bool { return !excludes(p) }) {
		return ""
	}
	return fmt.Sprintf("%s is not %s %q, which is at %s", s.where(box), placement(scope), anchors[0].Text, s.where(anchors[0].Box))
}

func placement(scope query.Scope) string {
	if scope.Relation != query.In && scope.Relation != query.Of {
		return string(scope.Relation)
	}
	if scope.Kind.Container() {
		return "in the " + string(scope.Kind) + " of"
	}
	return "with"
}

// repeats reports whether box holds the label that q asks for.
func (s *screen) repeats(q query.Query, box image.Rectangle) bool {
	return slices.ContainsFunc(s.labels[q.Main.Label].spots, func(p spot) bool { return holds(box, p.Box) || holds(p.Box, box) })
}

// listed reports whether label is one of a column of labels, each with its row.
func (s *screen) listed(label image.Rectangle) bool {
	return slices.ContainsFunc(s.text, func(l line) bool {
		gap := ink.Gap(l.Box, label).Y
		return gap > 0 && gap < 5*label.Dy() && abs(l.Box.Min.X-label.Min.X) <= 2
	})
}

// otherLabel says why the text in box is not the label that q names.
func (s *screen) otherLabel(q query.Query, box image.Rectangle) string {
	main, held := q.Main, s.held(box)
	if !main.Kind.OnLabel() || len(held) == 0 || !main.Quoted && !judged(q, main.Label) {
		return ""
	}
	for _, r := range q.Readings {
		if slices.ContainsFunc(s.labels[r.Label].spots, func(p spot) bool {
			// In "the Total of Order 1044" the label is over the target, not on it.
			return p.Box.Overlaps(box) || len(r.Scopes) > 0 && s.heads(p.Box) && holds(s.column(p.Box), box)
		}) {
			return ""
		}
	}
	for _, l := range held {
		if !l.opposes(q) {
			return ""
		}
	}
	return fmt.Sprintf("the box reads %q, not %q", held[0].Text, spelled(main.Label, q.Text))
}

// opposes reports whether l is another label than the one q names, and not that
// one in other words.
func (l line) opposes(q query.Query) bool {
	label := q.Main.Label
	mine, theirs := strings.Fields(label), strings.Fields(l.folded)
	switch {
	case text.HasHan(label) != text.HasHan(l.folded) || strings.ContainsFunc(label, foreign):
		return false
	case hasDigit(label) && hasDigit(l.folded):
		return !strings.Contains(digits(l.folded), digits(label)) || length(l.folded) < length(label)+3 && digits(l.folded) != digits(label) || q.Main.Quoted && !within(label, l.folded)
	case within(label, l.folded): // "quit" may mean "Quit to Desktop", but "Save" is not "Save As"
		return len(theirs) < 4 && (q.Main.Quoted || named(q, label) && !text.HasHan(label) && len(theirs) == len(mine)+1)
	case q.Main.Quoted:
		return true
	case len(q.Main.Scopes) > 0 && hasDigit(l.folded): // a value, asked for by what it means
		return false
	case within(l.folded, label):
		return named(q, label) || len(mine) == len(theirs)+1
	}
	shared := len(mine) == len(theirs) && slices.ContainsFunc(mine, func(w string) bool { return slices.Contains(theirs, w) })
	return shared || named(q, label)
}
