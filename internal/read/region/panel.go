package region

import (
	"image"
	"slices"
	"strings"
	"unicode"

	"github.com/descry/descry/internal/ink"
	"github.com/descry/descry/internal/pixel"
	"github.com/descry/descry/internal/read/text"
)

// section returns the area that a title heads: the bordered or tinted area that
// it stands in or on, or else what follows it up to the next heading.
func (s *Map) section(title image.Rectangle) image.Rectangle {
	return remembered(&s.sections, title, s.findSection)
}

func (s *Map) findSection(title image.Rectangle) image.Rectangle {
	h := title.Dy()
	own := s.surface(title)
	area := own
	titleBar := own.Dy() <= tallestRow*h && own.Dx() < s.Frame.Image.Rect.Dx() && len(s.Inside(own)) == 1
	if below, ok := s.beneath(title, nextLine*h); ok && !titleBar && below.Dy() > lowestCard*h && below.Dx()*5 < own.Dx()*4 {
		area = below.Union(title)
	} else {
		// A dialog's header, body and footer are surfaces of one width. The body may be in panes.
		under := func(x int) (image.Rectangle, bool) { return s.nextSurface(area, x, x+h) }
		for {
			next, ok := under(area.Min.X + h)
			if ok && titleBar && next.Max.X < own.Max.X-sideSlack {
				if pane, ok := under(area.Max.X - 2*h); ok && pixel.Abs(pane.Max.Y-next.Max.Y) <= sideSlack {
					next = next.Union(pane)
				}
			}
			if !ok || next.Max.Y <= area.Max.Y || !sameSides(next, own) {
				break
			}
			area.Max.Y = next.Max.Y
		}
		// Under a card's own header, only another such title starts something new.
		foot := ink.Foot(s.Frame.Image, own)
		header := own.Dy() <= tallestRow*h && foot > own.Max.Y+2*h && !s.hasPeerUnder(title, own)
		if header || s.footed(own, foot, h) {
			area.Max.Y = max(area.Max.Y, foot)
		}
		area = s.upToNextHeading(area, title, header)
	}
	return area
}

// footed reports whether a card's sides, which end at foot, go on around a footer that is much lower than its body.
// Its title is h high.
func (s *Map) footed(body image.Rectangle, foot, h int) bool {
	depth := foot - body.Max.Y
	closed := body.Min.X > 0 && body.Max.X < s.Frame.Image.Rect.Max.X
	return closed && depth > h && depth <= tallestBar*h && 3*depth <= 2*body.Dy()
}

// beneath returns the surface that starts at a line within reach below box.
func (s *Map) beneath(box image.Rectangle, reach int) (image.Rectangle, bool) {
	rule, ok := ink.Rule(s.Frame, box, 1)
	if !ok || rule.Min.Y-box.Max.Y > reach {
		return image.Rectangle{}, false
	}
	x, y := pixel.Center(box).X, rule.Max.Y+pastLine
	return s.Ground.Around(image.Rect(x, y, x+1, y+1)).Box, true
}

// nextSurface returns the surface that follows the foot of area between two values of x.
func (s *Map) nextSurface(area image.Rectangle, from, to int) (image.Rectangle, bool) {
	y := area.Max.Y - sideSlack
	return s.beneath(image.Rect(from, y-1, to, y), pastLine)
}

// sameSides reports whether two surfaces start and end on the same upright lines.
func sameSides(a, b image.Rectangle) bool {
	return max(pixel.Abs(a.Min.X-b.Min.X), pixel.Abs(a.Max.X-b.Max.X)) <= sideSlack
}

// upToNextHeading cuts area down to what title heads. Any text as prominent as
// the title, beside it or further down, may start another section, or only
// text that is set just like it.
func (s *Map) upToNextHeading(area, title image.Rectangle, equalsOnly bool) image.Rectangle {
	img, h := s.Frame.Image, title.Dy()
	style := ink.StyleOf(img, title)
	rival := func(l text.Run) bool {
		figure := l.Numeric() && (l.Box.Dy()*2 > h*3 || strings.ContainsFunc(s.textAt(title), unicode.IsLetter)) // a price, a total or a row's number
		other := ink.StyleOf(img, l.Box)
		prominent := other.Rivals(style) && (!equalsOnly || other.Equals(style))
		return !l.Box.Overlaps(title) && !figure && prominent && (!s.onButton(l.Box, area) || s.onButton(title, area))
	}
	if title.Min.Y-area.Min.Y > nextLine*h && slices.ContainsFunc(s.Inside(area), func(l text.Run) bool { return l.Box.Max.Y < title.Min.Y && rival(l) }) {
		area.Min.Y = title.Min.Y - h/2
	}
	centred := ink.Centred(area, title)
	for _, l := range s.Inside(area) {
		if !ink.Level(l.Box, title) || !rival(l) {
			continue
		}
		// A centred heading shares the space with its neighbour; any other owns it up to the next.
		shared := slices.ContainsFunc(s.Inside(area), func(o text.Run) bool {
			return o.Box.Min.Y > title.Max.Y && ink.Centred(o.Box, title) && pixel.Abs(o.Box.Min.X-title.Min.X) > h/2
		})
		switch between := (pixel.Center(l.Box).X + pixel.Center(title).X) / 2; {
		case l.Box.Min.X > title.Min.X && shared:
			area.Max.X = min(area.Max.X, between)
		case l.Box.Min.X > title.Min.X:
			area.Max.X = min(area.Max.X, l.Box.Min.X-h/2)
		case shared:
			area.Min.X, centred = max(area.Min.X, between), true
		}
	}
	const widestMargin = 5 // heights of the title; what lies further left is not under it
	if !centred && title.Min.X-area.Min.X > widestMargin*h {
		area.Min.X = title.Min.X - 2*h
	}
	for _, l := range s.Inside(area) {
		columnHeader := equalsOnly && len(s.cellsOf(l.Box)) >= fewestRows
		if l.Box.Min.Y > title.Max.Y && ink.Aligned(l.Box, title) && rival(l) && !columnHeader {
			area.Max.Y = l.Box.Min.Y - h/2
			break
		}
	}
	return area
}

// onButton reports whether label is in the middle of a shape that is low, and narrower than area.
func (s *Map) onButton(label, area image.Rectangle) bool {
	shape, ok := s.Ground.Outline(label)
	return ok && ink.Centred(shape.Box, label) && shape.Box.Dy() <= lowestCard*label.Dy() && shape.Box.Dx() < area.Dx()-label.Dy()
}

// hasPeerUnder reports whether title's surface is one of a stack of equal ones, as a row or a cell is.
func (s *Map) hasPeerUnder(title, own image.Rectangle) bool {
	style := ink.StyleOf(s.Frame.Image, title)
	return slices.ContainsFunc(s.Inside(own.Add(image.Pt(0, own.Dy()))), func(l text.Run) bool {
		other := ink.StyleOf(s.Frame.Image, l.Box)
		return pixel.Abs(l.Box.Min.X-title.Min.X) <= 1 && other.Rivals(style) && style.Rivals(other)
	})
}

// textAt returns what is written in box.
func (s *Map) textAt(box image.Rectangle) string {
	var words []string
	for _, l := range s.Inside(box) {
		words = append(words, l.Text)
	}
	return strings.Join(words, " ")
}
