package text

import (
	"image"
	"slices"
	"strings"
	"unicode"

	"github.com/descry/descry/internal/ink"
	"github.com/descry/descry/internal/pixel"
)

// mostLines is how many lines a label in a shape may take.
const mostLines = 3

// leading is the widest gap between the lines of a label that is set flush left, in their height.
const leading = 0.75

// Next returns the line that could continue box on the line below (dir 1) or above (dir -1).
func (s *Sheet) Next(box image.Rectangle, dir int) (Run, bool) {
	for _, l := range s.Text {
		gap, tall, short := ink.Gap(box, l.Box), max(box.Dy(), l.Box.Dy()), min(box.Dy(), l.Box.Dy())
		adjacent := gap.X < 0 && gap.Y >= 0 && gap.Y <= tall
		onward := (l.Box.Min.Y-box.Min.Y)*dir > 0
		if adjacent && onward && short*2 >= tall && !ink.Walled(s.Frame.Image, box, l.Box) {
			return l, true
		}
	}
	return Run{}, false
}

// wrapped reports whether box is one line of a label that takes several, closely
// centred, within a shape or flowing on.
func (s *Sheet) wrapped(box image.Rectangle) bool {
	const (
		centredLeading = 2.0 / 3 // as leading, for centred lines
		flushSlack     = 2       // pixels
	)
	for _, dir := range []int{-1, 1} {
		other, ok := s.Next(box, dir)
		if !ok || dir > 0 && strings.HasPrefix(other.Text, "(") { // a remark is no part of a label
			continue
		}
		a, b := ink.StyleOf(s.Frame.Image, box), ink.StyleOf(s.Frame.Image, other.Box)
		if !a.Matches(b) {
			continue
		}
		centred, flush := ink.Centred(box, other.Box), pixel.Abs(box.Min.X-other.Box.Min.X) <= flushSlack
		gap := ink.Ratio(ink.Gap(box, other.Box).Y, max(box.Dy(), other.Box.Dy()))
		if centred && !flush && gap <= centredLeading {
			return true
		}
		if dir < 0 && s.flows(other.Box, box) || dir > 0 && s.flows(box, other.Box) {
			return true
		}
		// The items between two separators of a menu stand further apart than the lines of a label.
		if flush && gap > leading {
			continue
		}
		if s.listed(box, other.Box) {
			continue
		}
		shape, ok := s.Ground.Outline(box.Union(other.Box))
		tooLongForOne := box.Dx()+other.Box.Dx()+2*box.Dy() > shape.Box.Dx()
		if ok && len(s.Inside(shape.Box)) <= mostLines && (centred || tooLongForOne) {
			return true
		}
	}
	return false
}

// listed reports whether two lines are among more than a label has, all flush
// left and evenly spaced. What shows through a menu may cut its outline short.
func (s *Sheet) listed(a, b image.Rectangle) bool {
	const slack = 2 // pixels, for the shapes of letters
	lines := 1
	for _, pitch := range []int{b.Min.Y - a.Min.Y, a.Min.Y - b.Min.Y} {
		for at := a.Min; lines <= mostLines; lines++ {
			i := slices.IndexFunc(s.Text, func(l Run) bool {
				return pixel.Abs(l.Box.Min.X-at.X) <= slack && pixel.Abs(l.Box.Min.Y-at.Y-pitch) <= slack
			})
			if i < 0 {
				break
			}
			at = s.Text[i].Box.Min
		}
	}
	return lines > mostLines
}

// flows reports whether the text in lower carries on the sentence in upper: it is
// close under it, in lower case, and its first word had no room there.
func (s *Sheet) flows(upper, lower image.Rectangle) bool {
	const wall = 3 // heights; the least length of a line that bounds the text
	over, under, h := s.Inside(upper), s.Inside(lower), max(upper.Dy(), lower.Dy())
	if len(over) != 1 || len(under) != 1 || len(over[0].Words) < 2 || len(under[0].Words) == 0 {
		return false
	}
	flush := pixel.Abs(upper.Min.X-lower.Min.X) <= 1+h/5 // first letters differ in their side bearings
	if !flush || ink.Ratio(ink.Gap(upper, lower).Y, h) > leading {
		return false
	}
	word := under[0].Words[0]
	if strings.IndexFunc(word.Text, unicode.IsLower) != 0 {
		return false
	}
	past := upper.Add(image.Pt(upper.Dx()+word.Box.Dx()+2*h, 0)) // the word, a blank and some padding
	return past.Min.X > s.Frame.Image.Rect.Max.X || ink.Divided(s.Frame.Image, upper, past, wall*h)
}

// stacked returns the places where the key want is wrapped over several lines.
func (s *Sheet) stacked(want string) []Spot {
	var spots []Spot
	for _, first := range s.Text {
		whole, last, centred, flowing := first, first, true, true
		for whole.keys[0] != "" && whole.keys[0] != want && strings.HasPrefix(want, whole.keys[0]) {
			below, ok := s.Next(last.Box, 1)
			if !ok {
				break
			}
			centred = centred && ink.Centred(last.Box, below.Box)
			flowing = flowing && s.flows(last.Box, below.Box)
			whole, last = newRun(Join(whole.Line, below.Line)), below
		}
		if whole.Box == first.Box || !whole.says(want) {
			continue
		}
		if above, ok := s.Next(first.Box, -1); ok && s.flows(above.Box, first.Box) {
			flowing = false
		}
		if below, ok := s.Next(last.Box, 1); ok && s.flows(last.Box, below.Box) {
			flowing = false
		}
		shape, outlined := s.Ground.Outline(whole.Box)
		fillsShape := outlined && len(s.Inside(shape.Box)) == len(s.Inside(whole.Box))
		oneLabel := flowing || fillsShape || !outlined && centred
		spots = append(spots, Spot{Line: whole.Line, Doubtful: !oneLabel || whole.Confidence < probable})
	}
	return spots
}
