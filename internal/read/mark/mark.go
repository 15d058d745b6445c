// Package mark finds the icons, checkboxes, radio buttons and switches on a
// screenshot, and names them with a small embedded network. docs/marks.md says
// how it was trained and how well it does.
package mark

import (
	"cmp"
	"image"
	"slices"

	"github.com/descry/descry/coords"
	"github.com/descry/descry/internal/ink"
	"github.com/descry/descry/internal/read/mark/cut"
)

// Probabilities, chosen on icon sets and libraries that training did not see.
const (
	// Sure is enough to name a mark.
	Sure = 0.8
	// Possible is enough to make a mark the rival of one that is named.
	Possible = 0.15

	// listed is the least that a Guess has.
	listed = 0.02
)

// The classes that are neither an icon nor a toggle.
const (
	// Text is a letter, a number or a short word.
	Text = "text"
	// Other is anything else, such as an icon that is not on the list.
	Other = "other"
)

// Mark is one icon or toggle.
type Mark struct {
	// Box is tight around its ink, in image pixels. That is the glyph and not
	// the button that it is on. A badge that touches it is included.
	Box image.Rectangle
	// Guesses has the likeliest first, and is never empty.
	Guesses []Guess
}

// Guess is what a mark may be.
type Guess struct {
	// Class is one of Classes: an icon such as "trash", a toggle such as
	// "checkbox-on", "radio-off" or "switch-on", Text or Other.
	Class       string
	Probability float64
}

// Chance returns the probability that m is of any of the classes.
func (m Mark) Chance(classes ...string) float64 {
	var sum float64
	for _, g := range m.Guesses {
		if slices.Contains(classes, g.Class) {
			sum += g.Probability
		}
	}
	return sum
}

// Find returns the marks of f in reading order, one for each thing. It leaves
// out what is plainly text or clutter. It is safe for concurrent use.
func Find(f *coords.Frame) []Mark {
	n := trained()
	var marks []Mark
	for _, r := range settle(n.read(cut.All(f))) {
		marks = append(marks, Mark{Box: r.box, Guesses: n.guesses(r.chances)})
	}
	ink.Sort(marks, func(m Mark) image.Rectangle { return m.Box })
	return marks
}

// read names the cuts that pass the gate. Equal pictures are convolved once.
func (n *network) read(cuts []cut.Cut) []reading {
	var readings []reading
	features := map[cut.Picture][]float32{}
	for _, c := range cuts {
		seen, ok := n.admit(c.Setting())
		if !ok {
			continue
		}
		picture := c.Picture()
		if features[picture] == nil {
			features[picture] = n.features(picture)
		}
		readings = append(readings, reading{c.Box, n.name(features[picture], seen)})
	}
	return readings
}

func (n *network) guesses(chances []float32) []Guess {
	chances = slices.Clone(chances)
	chances[other] += chances[clutter]
	chances[clutter] = 0
	least := min(listed, slices.Max(chances))
	var guesses []Guess
	for class, chance := range chances {
		if chance >= least {
			guesses = append(guesses, Guess{n.classes[class], float64(chance)})
		}
	}
	slices.SortStableFunc(guesses, func(a, b Guess) int { return cmp.Compare(b.Probability, a.Probability) })
	return guesses
}
