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

// Next returns the line that could continue box on the line below (dir 1) or above (dir -1).
func (s *Sheet) Next(box image.Rectangle, dir int) (Run, bool) {
	for _, l := range s.Text {
		gap, tall, short := ink.Gap(box, l.Box), max(box.Dy(), l.Box.Dy()), min(box.Dy(), l.Box.Dy())
		if gap.X < 0 && gap.Y >= 0 && gap.Y <= tall && (l.Box.Min.Y-box.Min.Y)*dir > 0 && short*2 >= tall && !ink.Walled(s.Frame.Image, box, l.Box) {
			return l, true
		}
	}
	return Run{}, false
}

// wrapped reports whether box is one line of a label that takes several, closely
// centred, within a shape or flowing on.
func (s *Sheet) wrapped(box image.Rectangle) bool {
	for _, dir := range []int{-1, 1} {
		other, ok := s.Next(box, dir)
		if !ok || dir > 0 && strings.HasPrefix(other.Text, "(") { // a remark is no part of a label
			continue
		}
		a, b := ink.StyleOf(s.Frame.Image, box), ink.StyleOf(s.Frame.Image, other.Box)
		if !a.Matches(b) {
			continue
		}
		if ink.Centred(box, other.Box) && pixel.Abs(box.Min.X-other.Box.Min.X) > 2 && ink.Gap(box, other.Box).Y*3 <= 2*max(box.Dy(), other.Box.Dy()) {
			return true
		}
		if dir < 0 && s.flows(other.Box, box) || dir > 0 && s.flows(box, other.Box) {
			return true
		}
		// The items between two separators of a menu stand further apart than the lines of a label.
		if pixel.Abs(box.Min.X-other.Box.Min.X) <= 2 && ink.Gap(box, other.Box).Y*4 > 3*max(box.Dy(), other.Box.Dy()) {
			continue
		}
		if s.listed(box, other.Box) {
			continue
		}
		shape, ok := s.Ground.Outline(box.Union(other.Box))
		if ok && len(s.Inside(shape.Box)) <= mostLines && (ink.Centred(box, other.Box) || box.Dx()+other.Box.Dx()+2*box.Dy() > shape.Box.Dx()) {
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
	over, under, h := s.Inside(upper), s.Inside(lower), max(upper.Dy(), lower.Dy())
	if len(over) != 1 || len(under) != 1 || len(over[0].Words) < 2 || len(under[0].Words) == 0 ||
		pixel.Abs(upper.Min.X-lower.Min.X) > 1+h/5 || ink.Gap(upper, lower).Y*4 > 3*h {
		return false
	}
	word := under[0].Words[0]
	if strings.IndexFunc(word.Text, unicode.IsLower) != 0 {
		return false
	}
	past := upper.Add(image.Pt(upper.Dx()+word.Box.Dx()+2*h, 0)) // the word, a blank and some padding
	return past.Min.X > s.Frame.Image.Rect.Max.X || ink.Divided(s.Frame.Image, upper, past, 3*h)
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
		if shape, ok := s.Ground.Outline(whole.Box); flowing || ok && len(s.Inside(shape.Box)) == len(s.Inside(whole.Box)) || !ok && centred {
			spots = append(spots, Spot{Line: whole.Line, Doubtful: whole.Confidence < 0.7})
		} else {
			spots = append(spots, Spot{Line: whole.Line, Doubtful: true})
		}
	}
	return spots
}
