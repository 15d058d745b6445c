package region

import (
	"image"
	"slices"
	"strings"

	"github.com/descry/descry/internal/ink"
	"github.com/descry/descry/internal/pixel"
	"github.com/descry/descry/internal/read/mark"
	"github.com/descry/descry/internal/read/text"
)

// How far a caption may be from its control, in heights of its text.
const (
	closeBy   = 3
	farBefore = 30
)

// widestAddOn is in heights of the input that it is joined to.
const widestAddOn = 4

// Place says where a caption stands.
type Place int

// The places.
const (
	Beside Place = iota
	Over
	// Within is for a placeholder or a value.
	Within
	// InRow is for other text on a toggle's line.
	InRow
)

// Caption is a text that names a control.
type Caption struct {
	Box   image.Rectangle
	Place Place
	// Doubtful is set if it may as well name another.
	Doubtful bool
}

// beside returns the nearest text on the left (dir -1) or the right (dir 1) of box, in the same panel.
// There is none if a text runs across that side, since what lies beyond that is further off.
func (s *Map) beside(box image.Rectangle, dir int) (image.Rectangle, bool) {
	var best image.Rectangle
	for _, l := range s.Text {
		if !ink.Level(l.Box, box) {
			continue
		}
		gap := ink.Gap(l.Box, box).X
		if gap < -1 && overhang(l.Box, box, dir) > l.Box.Dy() {
			return image.Rectangle{}, false
		}
		onSide := (l.Box.Min.X-box.Min.X)*dir > 0 && gap >= -1
		if onSide && (best.Empty() || gap < ink.Gap(best, box).X) {
			best = l.Box
		}
	}
	return best, !best.Empty() && s.SameLayer(best, box) && !ink.Divided(s.Frame.Image, best, box.Inset(-s.px(thickestLine)), tallestRow*best.Dy())
}

// overhang returns how far a text reaches past the left (dir -1) or the right (dir 1) of box.
func overhang(l, box image.Rectangle, dir int) int {
	if dir < 0 {
		return box.Min.X - l.Min.X
	}
	return l.Max.X - box.Max.X
}

// over returns the text that stands close over the start of box.
func (s *Map) over(box image.Rectangle) (image.Rectangle, bool) {
	var best image.Rectangle
	for _, l := range s.Text {
		h, indent := l.Box.Dy(), l.Box.Min.X-box.Min.X
		above := pixel.Center(l.Box).Y <= box.Min.Y+h/4 && box.Min.Y-l.Box.Max.Y <= s.px(narrowestInput)
		starts := indent >= -s.px(narrowestInput) && indent <= closeBy*h || ink.Centred(l.Box, box) && l.Box.Dx() < box.Dx()
		if above && starts && l.Box.Max.X > box.Min.X && (best.Empty() || !ink.Level(l.Box, best)) {
			best = l.Box
		}
	}
	return best, !best.Empty() && s.SameLayer(best, box)
}

// captionInputs gives each input the texts over it and before it.
func (s *Map) captionInputs(inputs, toggles []Control) {
	inInput := func(r image.Rectangle) bool {
		return slices.ContainsFunc(inputs, func(c Control) bool { return r.In(c.Box) && !c.Doubtful })
	}
	before, over := make([]image.Rectangle, len(inputs)), make([]image.Rectangle, len(inputs))
	for i, c := range inputs {
		if l, ok := s.over(s.withAddOns(c.Box)); ok && !inInput(l) {
			over[i] = l
		}
		line := c.Box
		line.Max.Y = min(line.Max.Y, line.Min.Y+s.px(tallestLine))
		l, ok := s.beside(line, -1)
		parted := slices.ContainsFunc(inputs, func(o Control) bool { return !o.Doubtful && s.parts(o, l, c.Box) })
		if ok && !parted && ink.Gap(l, c.Box).X <= farBefore*l.Dy() {
			before[i] = l
		}
	}
	// A label that is close over one input does not name another that is far off.
	for i, l := range before {
		owner := slices.Index(over, l)
		if owner >= 0 && !l.Empty() && ink.Gap(l, inputs[owner].Box).Y <= 2*l.Dy() && ink.Gap(l, inputs[i].Box).X > 2*closeBy*l.Dy() && before[owner].Empty() {
			before[i] = image.Rectangle{}
		}
	}
	for i := range inputs {
		c := &inputs[i]
		if l := over[i]; !l.Empty() {
			// The label of an input on its right, where that has no other, is not this one's.
			owner := slices.Index(before, l)
			shared := owner >= 0 && over[owner].Empty()
			if !shared || before[i].Empty() {
				c.Captions = append(c.Captions, Caption{Box: l, Place: Over, Doubtful: shared || s.likePlaceholder(l, *c)})
			}
			if title, ok := s.titleOfHint(l); ok && !inInput(title) && !slices.Contains(before, title) {
				c.Captions = append(c.Captions, Caption{Box: title, Place: Over})
			}
		}
		if l := before[i]; !l.Empty() && !s.outranked(l, over[i], c.Box) && (over[i].Empty() || !slices.Contains(over, l)) {
			far := ink.Gap(l, c.Box).X > closeBy*l.Dy()
			prompted := slices.ContainsFunc(c.Captions, func(own Caption) bool { return own.Place == Within })
			// A bare plate on the way may be the label's own input, or no more than a swatch.
			passes := slices.ContainsFunc(inputs, func(o Control) bool { return s.parts(o, l, c.Box) })
			c.Captions = append(c.Captions, Caption{Box: l, Place: Beside, Doubtful: passes || (far || prompted) && captioned(toggles, l)})
		}
	}
}

// parts reports whether another input stands between a label and the box after it. A
// doubtful one that either of them lies on is a strip, and does not.
func (s *Map) parts(other Control, label, box image.Rectangle) bool {
	span := label.Union(image.Rect(box.Min.X-1, label.Min.Y, box.Min.X, label.Max.Y))
	strip := other.Doubtful && (ink.Holds(other.Box, label) || ink.Holds(other.Box, box))
	return other.Box.Overlaps(span) && !strip && !s.addsOn(other.Box, box)
}

// likePlaceholder reports whether a text over c is set just like c's placeholder, and so may be that of an input which was not seen.
func (s *Map) likePlaceholder(l image.Rectangle, c Control) bool {
	img := s.Frame.Image
	return ink.Contrast(img, l) <= muted && slices.ContainsFunc(c.Captions, func(own Caption) bool {
		inLine := pixel.Abs(own.Box.Min.X-l.Min.X) <= s.px(1)
		return own.Place == Within && inLine && ink.StyleOf(img, own.Box).SameColour(ink.StyleOf(img, l))
	})
}

func captioned(controls []Control, l image.Rectangle) bool {
	return slices.ContainsFunc(controls, func(c Control) bool {
		return slices.ContainsFunc(c.Captions, func(caption Caption) bool { return caption.Box == l && caption.Place == Beside })
	})
}

// outranked reports whether the text over an input has a better claim to it than one far before it. A hint under the last input has not.
func (s *Map) outranked(before, over, input image.Rectangle) bool {
	img := s.Frame.Image
	if over.Empty() || ink.Gap(before, input).X <= closeBy*before.Dy() {
		return false
	}
	return ink.StyleOf(img, over).Rivals(ink.StyleOf(img, before)) && ink.Gap(over, input).Y <= over.Dy()
}

// titleOfHint returns the label that some fainter lines of help stand under.
func (s *Map) titleOfHint(hint image.Rectangle) (image.Rectangle, bool) {
	const mostLines = 3
	img := s.Frame.Image
	for range mostLines {
		l, ok := s.Next(hint, -1)
		if !ok || pixel.Abs(l.Box.Min.X-hint.Min.X) > hint.Dy()/3 {
			break
		}
		style, over := ink.StyleOf(img, hint), ink.StyleOf(img, l.Box)
		runsOn := l.Box.Dx() > hint.Dx() && style.SameColour(over) && strings.Contains(l.Text, " ")
		if !runsOn {
			return l.Box, !style.Rivals(over)
		}
		hint = l.Box
	}
	return image.Rectangle{}, false
}

// withAddOns returns box with the small plate that is joined to its start, such as one with a currency's sign.
func (s *Map) withAddOns(box image.Rectangle) image.Rectangle {
	for _, other := range s.touching(box, false) {
		if s.addsOn(other, box) {
			return box.Union(other)
		}
	}
	return box
}

func (s *Map) addsOn(other, box image.Rectangle) bool {
	return other.Max.X <= box.Min.X && ink.Gap(other, box).X <= s.px(thickestLine) && other.Dx() < min(box.Dx()/2, widestAddOn*box.Dy())
}

// Decorates reports whether an icon stands just before a label, and so is no control of its own.
func (s *Map) Decorates(icon image.Rectangle) bool {
	return slices.ContainsFunc(s.Text, func(l text.Run) bool {
		gap := l.Box.Min.X - icon.Max.X
		near := ink.Level(l.Box, icon) && gap >= 0 && gap <= max(icon.Dy(), l.Box.Dy())
		return near && !l.Numeric() && !s.pictorial(l) && !ink.Walled(s.Frame.Image, icon, l.Box)
	})
}

// pictorial reports whether a short text that was not read clearly is more likely an icon.
func (s *Map) pictorial(l text.Run) bool {
	return l.Confidence < text.Clear && slices.ContainsFunc(s.Marks, func(m mark.Mark) bool {
		return ink.Holds(m.Box, l.Box) && l.Box.Dx() < 2*m.Box.Dx() && m.Chance(mark.Text) < probable
	})
}

// SameLayer reports whether two things float on the same dialog or popup, or on none.
func (s *Map) SameLayer(a, b image.Rectangle) bool { return s.LayerOf(a) == s.LayerOf(b) }

// LayerOf returns the popup or dialog that the middle of box is on, or nothing.
func (s *Map) LayerOf(box image.Rectangle) image.Rectangle {
	layers := s.Layers()
	for _, p := range layers.Popups {
		if ink.Holds(p.Box, box) {
			return p.Box
		}
	}
	if i := slices.IndexFunc(layers.Dialogs, func(d image.Rectangle) bool { return ink.Holds(d, box) }); i >= 0 {
		return layers.Dialogs[i]
	}
	return image.Rectangle{}
}

// ValueOf returns the text that a label is the caption of: the next after its
// colon, or else the next after it or under it, if just one of those is set unlike the label.
func (s *Map) ValueOf(label image.Rectangle) (text.Run, bool) {
	img, h := s.Frame.Image, label.Dy()
	after, hasAfter := s.beside(label, 1)
	hasAfter = hasAfter && ink.Gap(after, label).X <= farBefore*h
	if hasAfter && strings.HasSuffix(s.textAt(label), ":") && !strings.HasSuffix(s.textAt(after), ":") {
		if i := slices.IndexFunc(s.Text, func(l text.Run) bool { return l.Box == after }); i >= 0 {
			return s.Text[i], true
		}
	}
	found := slices.DeleteFunc(slices.Clone(s.Text), func(l text.Run) bool {
		gap := l.Box.Min.Y - label.Max.Y
		under := gap >= 0 && gap <= 2*h && ink.Aligned(l.Box, label) && s.adjacent(label, l.Box) && !ink.Walled(img, label, l.Box)
		next := under || hasAfter && l.Box == after
		return !next || ink.StyleOf(img, l.Box).Matches(ink.StyleOf(img, label))
	})
	if len(found) != 1 || s.HeadsColumn(label) {
		return text.Run{}, false
	}
	return found[0], true
}
