package resolve

import (
	"cmp"
	"math"
	"slices"

	"github.com/descry/descry/coords"
	"github.com/descry/descry/internal/query"
)

// lead is how much nearer or further, in CSS pixels, a thing must be to stand out from another.
const lead = 8

// pick applies a side, and then an order, to things that are in reading order.
// Complete says that no other such thing is on the screen.
func (s search) pick(things []match, side query.Side, order int, complete bool) []match {
	if side != (query.Side{}) && len(things) > 0 {
		things = s.furthest(things, side, complete)
	}
	i := order - 1
	if order < 0 {
		i = len(things) + order
	}
	switch {
	case order == 0:
		return things
	case i < 0 || i >= len(things):
		return nil
	}
	return things[i : i+1]
}

// furthest keeps the things that lie furthest towards a side. They must lead
// another, or lie in that half of their frame; or in that third, if one that lies
// further may have gone unseen.
func (s search) furthest(things []match, side query.Side, complete bool) []match {
	const outerThird = 1.0 / 6
	reach := func(m match) float64 { return m.towards(side) }
	leader := slices.MaxFunc(things, func(a, b match) int { return cmp.Compare(reach(a), reach(b)) })
	kept := keep(things, func(m match) bool { return reach(m) >= reach(leader)-lead })
	corner, leads := side.X != 0 && side.Y != 0, len(kept) < len(things)
	if corner {
		things = keep(things, func(m match) bool { return s.offCentre(m, side) > 0 })
		return keep(things, func(m match) bool { return reach(m) >= reach(leader)-lead })
	}
	off := s.offCentre(leader, side)
	if off > outerThird || complete && (off > 0 || leads) {
		return kept
	}
	return nil
}

// towards returns how far m lies towards a side, in CSS pixels.
func (m match) towards(side query.Side) float64 {
	p := m.Box.Center()
	return float64(side.X)*p.X + float64(side.Y)*p.Y
}

// from sorts things by their distance from a side, and reports whether each leads the next.
func from(things []match, side query.Side) (sorted []match, apart bool) {
	sorted = slices.Clone(things)
	slices.SortStableFunc(sorted, func(a, b match) int { return cmp.Compare(b.towards(side), a.towards(side)) })
	for i := 1; i < len(sorted); i++ {
		if sorted[i-1].towards(side)-sorted[i].towards(side) < lead {
			return sorted, false
		}
	}
	return sorted, true
}

// offCentre returns how far m lies towards a side, as a share of its frame. For a corner it is the lesser of the two.
func (s search) offCentre(m match, side query.Side) float64 {
	frame := m.frame
	if frame.W <= m.Box.W || frame.H <= m.Box.H {
		frame = coords.Box{W: s.Viewport.Width, H: s.Viewport.Height}
	}
	p, middle := m.Box.Center(), frame.Center()
	x, y := float64(side.X)*(p.X-middle.X)/frame.W, float64(side.Y)*(p.Y-middle.Y)/frame.H
	if side.X != 0 && side.Y != 0 {
		return min(x, y)
	}
	return x + y
}

// inReadingOrder sorts things into lines from the top, and each line from its start.
func (s search) inReadingOrder(things []match) []match {
	things = slices.Clone(things)
	slices.SortStableFunc(things, func(a, b match) int { return cmp.Compare(a.Label.Y, b.Label.Y) })
	for rest := things; len(rest) > 0; {
		n := 1
		for n < len(rest) && startsOnLine(rest[n].Label, rest[0].Label) {
			n++
		}
		slices.SortStableFunc(rest[:n], func(a, b match) int { return cmp.Compare(a.Label.X, b.Label.X) })
		if s.RightToLeft {
			slices.Reverse(rest[:n])
		}
		rest = rest[n:]
	}
	return things
}

// startsOnLine reports whether b starts in the upper part of the line that first begins.
func startsOnLine(b, first coords.Box) bool {
	const upper = 0.6
	return b.Y < first.Y+min(first.H, 2*b.H)*upper
}

// overlap returns how much two boxes share along each axis, negative where they are apart.
func overlap(a, b coords.Box) (x, y float64) {
	return min(a.X+a.W, b.X+b.W) - max(a.X, b.X), min(a.Y+a.H, b.Y+b.H) - max(a.Y, b.Y)
}

// inOneColumn is stricter than [scene.InColumn]: half of the narrower box must be over or under the other.
func inOneColumn(a, b coords.Box) bool {
	x, _ := overlap(a, b)
	return x >= min(a.W, b.W)/2
}

func gapBetween(a, b coords.Box) float64 {
	x, y := overlap(a, b)
	return math.Hypot(max(-x, 0), max(-y, 0))
}
