package region

import (
	"image"
	"slices"

	"github.com/descry/descry/internal/ink"
	"github.com/descry/descry/internal/pixel"
	"github.com/descry/descry/internal/query"
	"github.com/descry/descry/internal/read/mark"
	"github.com/descry/descry/internal/read/text"
	"github.com/descry/descry/internal/scene"
)

// Sizes of an input, in CSS pixels.
const (
	lowestInput    = 15
	tallestLine    = 64 // one that is taller is a text area
	tallestInput   = 420
	narrowestInput = 26
	caretRoom      = 44 // at the end of a dropdown
)

const (
	// vivid is the most, out of 255, by which the channels of an input's background differ.
	vivid = 48
	// muted is the most contrast, out of 255, that a placeholder has.
	muted = 165
	// firmLine is the least contrast of the line under an input that has no other.
	firmLine = 70
	// probable is the chance at which a mark is taken for part of a control.
	probable = 0.5
)

// Control is a field, a dropdown or a toggle.
type Control struct {
	Box      image.Rectangle
	Kinds    map[query.Kind]scene.Fit
	Captions []Caption
	// Mark is set for a toggle. Doubtful says that it may be none.
	Mark     mark.Mark
	Doubtful bool
	// Framed is set for an input with a line around or under it, as a selected item has not.
	Framed bool
	// faint is set for a toggle that is washed out, and may for that be off.
	faint bool
}

func (s *Map) findControls() []Control {
	var inputs []Control
	for _, p := range s.plates() {
		holds := func(c Control) bool { return c.Box.In(p.Box) && pixel.Area(c.Box)*2 > pixel.Area(p.Box) }
		if c, ok := s.input(p); ok && !slices.ContainsFunc(inputs, holds) {
			inputs = append(inputs, c)
		}
	}
	inputs = append(inputs, s.underlined(inputs)...)
	toggles := s.Toggles()
	s.captionInputs(inputs, toggles)
	s.captionFromBehind(inputs, toggles)
	return slices.Concat(inputs, toggles, s.openers(inputs))
}

// input reports whether a plate is the inside of a field or a dropdown.
func (s *Map) input(p ink.Plate) (Control, bool) {
	box, img := p.Box, s.Frame.Image
	tall := box.Dy() > s.px(tallestLine)
	sized := box.Dy() >= s.px(lowestInput) && box.Dy() <= s.px(tallestInput) && box.Dx() >= s.px(narrowestInput) && box.Dx()*5 >= box.Dy()*6
	if !sized || box.Dx() >= img.Rect.Dx()-1 || s.holdsPlate(box) {
		return Control{}, false
	}
	held := slices.DeleteFunc(s.Inside(box), func(l text.Run) bool { return !l.Box.In(box.Inset(-1)) })
	if s.tiled(box) && (tall || !s.prompts(box, held)) {
		return Control{}, false
	}
	bordered, underlined := ink.Bordered(img, p, s.px(thickestLine))
	coloured := saturated(p.Colour)
	caret := s.caret(box)
	if caret != scene.Likely && !tall && s.endsInArrow(p) {
		caret = scene.Likely
	}
	c := Control{Box: box, Framed: bordered || underlined, Kinds: map[query.Kind]scene.Fit{query.Field: scene.Likely}}
	if caret != scene.RuledOut && !tall {
		c.Kinds[query.Dropdown] = caret
	}
	opens := c.Kinds[query.Dropdown] == scene.Likely
	switch {
	case opens && coloured:
		delete(c.Kinds, query.Field)
	case opens:
	case coloured, !s.typedLike(box, held):
		return Control{}, false
	}
	for i, l := range held {
		faint := ink.Contrast(img, l.Box) <= muted
		if faint && (!tall || i == 0 && len(held) <= 2) || !tall && (bordered || underlined || opens) {
			c.Captions = append(c.Captions, Caption{Box: l.Box, Place: Within})
		}
	}
	// A tinted strip with plain text on it is as likely a selected item, unless something captions it.
	c.Doubtful = !bordered && !opens && len(c.Captions) == 0 || tall && len(held) > 2
	return c, true
}

// saturated reports whether a colour is too vivid for an input or a page.
func saturated(c []uint8) bool { return int(max(c[0], c[1], c[2])-min(c[0], c[1], c[2])) > vivid }

// prompts reports whether box holds a faint text and a magnifier, as a search field with no outline of its own does.
func (s *Map) prompts(box image.Rectangle, held []text.Run) bool {
	magnifier := slices.ContainsFunc(s.Marks, func(m mark.Mark) bool { return m.Box.In(box) && m.Chance("search") >= probable })
	return magnifier && len(held) == 1 && ink.Contrast(s.Frame.Image, held[0].Box) <= muted
}

// typedLike reports whether the text held in box is set as an input's is: from the left, unless it is a number or a placeholder.
func (s *Map) typedLike(box image.Rectangle, held []text.Run) bool {
	const (
		mostOnLine = 3 // runs
		indent     = 5 // heights of the text
		longText   = 8
		fullText   = 12
		oblong     = 3 // heights of the box; a narrower one with a speck in its middle is a button
	)
	if len(held) == 0 {
		return !s.centredOn(box) || box.Dx() > oblong*box.Dy() && !s.marked(box)
	}
	first := held[0]
	if len(held) == 1 && first.Numeric() {
		return true
	}
	if box.Dy() <= s.px(tallestLine) && len(held) > mostOnLine {
		return false
	}
	h := first.Box.Dy()
	if first.Box.Min.X-box.Min.X > indent*h {
		return false
	}
	// A long placeholder is in the middle only by chance.
	long := first.Box.Dx() > longText*h && ink.Contrast(s.Frame.Image, first.Box) <= muted
	// So is a value that fills its field, whose padding is tighter than a button's.
	full := first.Box.Dx() > fullText*h && first.Box.Min.X-box.Min.X < h
	paragraph := len(held) > 2 && pixel.Abs(held[1].Box.Min.X-first.Box.Min.X) <= h/3
	return !s.centredOn(box) || long || full || paragraph
}

func (s *Map) marked(box image.Rectangle) bool {
	return slices.ContainsFunc(s.Marks, func(m mark.Mark) bool { return m.Box.In(box) })
}

// holdsPlate reports whether box has a button or a field on it that is too large to be a tag in an input.
func (s *Map) holdsPlate(box image.Rectangle) bool {
	return slices.ContainsFunc(s.plates(), func(p ink.Plate) bool {
		tab := p.Box.Dy()*5 >= box.Dy()*4 && min(p.Box.Min.X-box.Min.X, box.Max.X-p.Box.Max.X) > s.px(lowestInput)
		large := p.Box.Dx() > s.px(caretRoom) && (box.Dy() > s.px(tallestLine) || p.Box.Dx()*2 > box.Dx() || tab)
		return p.Box != box && p.Box.In(box) && large
	})
}

// caret says how well the end of box, or a plate that is joined to that, shows the arrow of a dropdown.
func (s *Map) caret(box image.Rectangle) scene.Fit {
	end := image.Rect(box.Max.X-s.px(caretRoom), box.Min.Y, box.Max.X, box.Max.Y)
	for _, next := range s.touching(box, false) {
		if next.Min.X >= box.Max.X && next.Dx() <= s.px(caretRoom) {
			end = end.Union(next)
		}
	}
	fit := scene.RuledOut
	for _, m := range s.Marks {
		switch chance := m.Chance("chevron-down", "chevron-up", "selector", "triangle"); {
		case !ink.Holds(end, m.Box):
		case chance >= probable:
			return scene.Likely
		case chance >= mark.Possible:
			fit = scene.Possible
		}
	}
	return fit
}

// underlined returns the inputs that are no more than a firm line under a label or a value.
func (s *Map) underlined(others []Control) []Control {
	const reach, shortest = 4, 8 // heights of the text
	img := s.Frame.Image
	var found []Control
	for _, l := range s.Text {
		h := l.Box.Dy()
		rule, ok := ink.Rule(s.Frame, l.Box, 1)
		if !ok || rule.Min.Y-l.Box.Max.Y > reach*h || rule.Dx() < max(shortest*h, l.Box.Dx()+2*h) || pixel.Abs(rule.Min.X-l.Box.Min.X) > h/3 {
			continue
		}
		box := image.Rect(rule.Min.X, rule.Min.Y-s.px(narrowestInput), rule.Max.X, rule.Min.Y)
		x := rule.Max.X - h
		over, on, under := img.PixOffset(x, rule.Min.Y-1), img.PixOffset(x, rule.Min.Y), img.PixOffset(x, min(rule.Min.Y+s.px(thickestLine), img.Rect.Max.Y-1))
		thin := pixel.Distance(img.Pix[on:], img.Pix[over:]) >= firmLine && pixel.Distance(img.Pix[under:], img.Pix[over:]) <= pixel.Noise
		taken := slices.ContainsFunc(others, func(c Control) bool { return c.Box.Inset(-s.px(thickestLine) - 1).Overlaps(rule) })
		if !thin || taken || s.topsPlate(rule) || len(s.Inside(box)) > 1 {
			continue
		}
		i := slices.IndexFunc(found, func(c Control) bool { return c.Box == box })
		if i < 0 {
			i, found = len(found), append(found, Control{Box: box, Kinds: map[query.Kind]scene.Fit{query.Field: scene.Likely, query.Dropdown: s.caret(box)}})
		}
		found[i].Captions = append(found[i].Captions, Caption{Box: l.Box, Place: Within})
	}
	return found
}

// topsPlate reports whether a rule is the top of an outline, and so underlines nothing.
func (s *Map) topsPlate(rule image.Rectangle) bool {
	slack := s.px(thickestLine)
	return slices.ContainsFunc(s.plates(), func(p ink.Plate) bool {
		off := max(pixel.Abs(p.Box.Min.X-rule.Min.X), pixel.Abs(p.Box.Max.X-rule.Max.X), pixel.Abs(p.Box.Min.Y-rule.Min.Y))
		return off <= slack
	})
}

// openers returns the labels that have a caret and no outline, as the menus of a bar do.
func (s *Map) openers(inputs []Control) []Control {
	var found []Control
	for _, m := range s.Marks {
		if m.Chance("chevron-down") < mark.Sure || slices.ContainsFunc(inputs, func(c Control) bool { return c.Box.Inset(-s.px(caretRoom)).Overlaps(m.Box) }) {
			continue
		}
		if l, ok := s.beside(m.Box, -1); ok && ink.Gap(l, m.Box).X <= 2*l.Dy() {
			found = append(found, Control{Box: l.Union(m.Box), Kinds: map[query.Kind]scene.Fit{query.Dropdown: scene.Possible}, Captions: []Caption{{Box: l, Place: Within}}})
		}
	}
	return found
}
