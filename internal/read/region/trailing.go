package region

import (
	"image"
	"slices"

	"github.com/descry/descry/internal/ink"
	"github.com/descry/descry/internal/pixel"
)

// This file reads the forms that put each label after its input, as tool panels do.

// fewestTrailing is how many inputs must have no name but the text after them. After one alone, that may be a unit or a link.
const fewestTrailing = 2

// captionFromBehind gives each input of such a form the text after it. What is over one of them is then something else.
func (s *Map) captionFromBehind(inputs, toggles []Control) {
	after := make([]image.Rectangle, len(inputs))
	var needed []image.Rectangle // the texts after the inputs that nothing else names
	for i, c := range inputs {
		l, ok := s.trailing(c, slices.Concat(inputs, toggles))
		if !ok {
			continue
		}
		after[i] = l
		titled := slices.ContainsFunc(c.Captions, func(own Caption) bool { return own.Place == Over && !heldBy(inputs, own.Box) })
		if !titled {
			needed = append(needed, l)
		}
	}
	for i, l := range after {
		column := slices.DeleteFunc(slices.Clone(needed), func(other image.Rectangle) bool { return !flush(l, other) })
		if l.Empty() || len(column) < fewestTrailing {
			continue
		}
		c := &inputs[i]
		c.Captions = slices.DeleteFunc(c.Captions, func(own Caption) bool { return own.Place == Over })
		c.Captions = append(c.Captions, Caption{Box: l, Place: Beside})
	}
}

// trailing returns the text that stands close after an input and its small buttons,
// if the input has none before it, and the text belongs to none of the controls.
func (s *Map) trailing(c Control, all []Control) (image.Rectangle, bool) {
	if slices.ContainsFunc(c.Captions, func(own Caption) bool { return own.Place == Beside }) {
		return image.Rectangle{}, false
	}
	whole := s.withButtons(c.Box)
	l, ok := s.beside(whole, 1)
	if !ok || ink.Gap(l, whole).X > closeBy*l.Dy()/2 {
		return l, false
	}
	_, onButton := s.Button(l)
	sure := slices.DeleteFunc(slices.Clone(all), func(other Control) bool { return other.Doubtful })
	return l, !onButton && !heldBy(all, l) && !captioned(sure, l)
}

// withButtons returns the box of an input with the square buttons that follow it, such as a stepper's or a dropdown's.
func (s *Map) withButtons(box image.Rectangle) image.Rectangle {
	for {
		i := slices.IndexFunc(s.plates(), func(p ink.Plate) bool { return s.follows(p.Box, box) })
		if i < 0 {
			return box
		}
		box = box.Union(s.plates()[i].Box)
	}
}

func heldBy(controls []Control, text image.Rectangle) bool {
	return slices.ContainsFunc(controls, func(c Control) bool { return text.In(c.Box) })
}

// flush reports whether two texts start on one upright line, but for the shapes of their first letters.
func flush(a, b image.Rectangle) bool { return pixel.Abs(a.Min.X-b.Min.X) <= max(a.Dy(), b.Dy())/3 }
