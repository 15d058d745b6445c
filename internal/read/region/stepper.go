package region

import (
	"image"
	"slices"

	"github.com/descry/descry/internal/ink"
	"github.com/descry/descry/internal/pixel"
	"github.com/descry/descry/internal/read/mark"
)

// This file reads a minus and a plus on two square buttons. Set in a small font, the
// plus is too slight for the network to name, and the minus is a checkbox that is half on.

// withSteppers returns marks with the signs of each stepper named.
func (s *Map) withSteppers(marks []mark.Mark) []mark.Mark {
	named := marks
	for _, m := range marks {
		suspect := m.Chance("plus", "checkbox-mixed") >= mark.Possible && m.Chance("plus") < mark.Sure
		if !suspect {
			continue
		}
		for _, sign := range s.stepperAt(m.Box) {
			named = slices.DeleteFunc(slices.Clone(named), func(old mark.Mark) bool { return old.Box.Overlaps(sign.Box) })
			named = append(named, sign)
			ink.Sort(named, func(m mark.Mark) image.Rectangle { return m.Box })
		}
	}
	return named
}

// stepperAt returns the two signs of the stepper that has the middle of box on one of its buttons, or none.
func (s *Map) stepperAt(box image.Rectangle) []mark.Mark {
	plates := s.plates()
	i := slices.IndexFunc(plates, func(p ink.Plate) bool { return ink.Holds(p.Box, box) })
	if i < 0 {
		return nil
	}
	own := plates[i]
	for _, other := range plates {
		paired := s.square(own.Box) && s.square(other.Box) && (s.follows(other.Box, own.Box) || s.follows(own.Box, other.Box))
		if !paired {
			continue
		}
		a, b := s.signOn(own), s.signOn(other)
		if a.Chance("plus")+b.Chance("plus") == 1 && a.Chance("minus")+b.Chance("minus") == 1 {
			return []mark.Mark{a, b}
		}
	}
	return nil
}

// signOn returns the ink on a button as a minus or a plus, or with no guess if it is neither.
func (s *Map) signOn(button ink.Plate) mark.Mark {
	inside := button.Box.Inset(s.px(thickestLine)) // clear of round corners
	var points []image.Point
	var box image.Rectangle
	for y := inside.Min.Y; y < inside.Max.Y; y++ {
		for x := inside.Min.X; x < inside.Max.X; x++ {
			if s.inkedOn(button, x, y) {
				points = append(points, image.Pt(x, y))
				box = box.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	stroke := max(box.Dx()/5, 1) // the most that ink lies off the middle of an arm
	middle := pixel.Center(box)
	offArms := func(p image.Point) bool { return min(pixel.Abs(p.X-middle.X), pixel.Abs(p.Y-middle.Y)) > stroke }
	sign := mark.Mark{Box: box}
	switch {
	case box.Empty():
	case box.Dy()*2 < box.Dx() && len(points) == pixel.Area(box):
		sign.Guesses = []mark.Guess{{Class: "minus", Probability: 1}}
	case pixel.Abs(box.Dx()-box.Dy()) <= stroke && !slices.ContainsFunc(points, offArms):
		sign.Guesses = []mark.Guess{{Class: "plus", Probability: 1}}
	}
	return sign
}

// square reports whether box has the size and the form of a button that holds one sign.
func (s *Map) square(box image.Rectangle) bool {
	return box.Dy() <= s.px(caretRoom) && pixel.Abs(box.Dx()-box.Dy()) <= box.Dy()/3
}

// follows reports whether button is a square one, as high as box and close after it.
func (s *Map) follows(button, box image.Rectangle) bool {
	gap := button.Min.X - box.Max.X
	sameHeight := max(pixel.Abs(button.Min.Y-box.Min.Y), pixel.Abs(button.Max.Y-box.Max.Y)) <= s.px(thickestLine)
	return gap >= 0 && gap <= box.Dy()/2 && sameHeight && s.square(button)
}
