// Package mark finds the icons, checkboxes, radio buttons and switches on a
// screenshot, and names them with a small embedded network. docs/marks.md says
// how it was trained and how well it does.
package mark

import (
	"cmp"
	"image"
	"slices"
	"sync/atomic"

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

// Find is [Finder.Find] for one use.
func Find(f *coords.Frame) []Mark { return new(Finder).Find(f) }

// Finder remembers what the network made of the last screen, so that only what
// has changed is named again. The zero value is ready, and it is safe for concurrent use.
type Finder struct {
	last atomic.Pointer[answers]
}

// answers is what the network said of the cuts of one screen.
type answers struct {
	// gate has what it saw in each setting, or nil for one that it turned away.
	gate     map[cut.Setting][]float32
	features map[cut.Picture][]float32
	chances  map[sight][]float32
}

// sight is all that the network reads of a cut.
type sight struct {
	setting cut.Setting
	picture cut.Picture
}

// Find returns the marks of f in reading order, one for each thing. It leaves out what is plainly text or clutter.
func (d *Finder) Find(f *coords.Frame) []Mark {
	n := trained()
	var marks []Mark
	for _, r := range settle(d.read(n, cut.All(f))) {
		marks = append(marks, Mark{Box: r.box, Guesses: n.guesses(r.chances)})
	}
	ink.Sort(marks, func(m Mark) image.Rectangle { return m.Box })
	return marks
}

// read names the cuts that pass the gate.
func (d *Finder) read(n *network, cuts []cut.Cut) []reading {
	last := cmp.Or(d.last.Load(), new(answers))
	now := &answers{map[cut.Setting][]float32{}, map[cut.Picture][]float32{}, map[sight][]float32{}}
	defer d.last.Store(now)
	var readings []reading
	for _, c := range cuts {
		setting := c.Setting()
		seen := recall(now.gate, last.gate, setting, n.admit)
		if seen == nil {
			continue
		}
		picture := c.Picture()
		features := recall(now.features, last.features, picture, n.features)
		chances := recall(now.chances, last.chances, sight{setting, picture}, func(sight) []float32 { return n.name(features, seen) })
		readings = append(readings, reading{c.Box, chances})
	}
	return readings
}

// recall returns the answer for key from either map, or else works it out. It keeps that in the first.
func recall[K comparable](now, last map[K][]float32, key K, work func(K) []float32) []float32 {
	answer, ok := now[key]
	if ok {
		return answer
	}
	if answer, ok = last[key]; !ok {
		answer = work(key)
	}
	now[key] = answer
	return answer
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
