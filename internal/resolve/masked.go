package resolve

import (
	"math"
	"slices"

	"github.com/descry/descry/coords"
	"github.com/descry/descry/internal/query"
	"github.com/descry/descry/internal/scene"
)

// This file says when a mask may hide the very thing that a position stands for.
// Every password field is masked, so a mask that is merely close by proves nothing.

// noNode is the id of a match that is only supposed.
const noNode scene.ID = -1

// underMasks returns the matches that masks may hide: where their series has a
// place, and where a mask of their size stands in their column.
func (s search) underMasks(matches []match) []match {
	if len(s.Masks) == 0 {
		return nil
	}
	supposed := keep(vacancies(s.inReadingOrder(matches)), func(m match) bool { return slices.ContainsFunc(s.Masks, m.under) })
	for _, mask := range s.Masks {
		centre := mask.Center()
		i := slices.IndexFunc(matches, func(m match) bool { return m.fills(mask) && math.Abs(m.Label.Center().X-centre.X) <= m.Label.H })
		if i >= 0 {
			supposed = append(supposed, matches[i].moved(0, centre.Y-matches[i].Label.Center().Y))
		}
	}
	return supposed
}

// vacancies returns where a series may go on: a step beyond each two that stand in line,
// and between them if they are several of its shortest steps apart.
func vacancies(series []match) (places []match) {
	type step struct {
		from   match
		dx, dy float64
	}
	var steps []step
	shortest := math.Inf(1)
	for i := 1; i < len(series); i++ {
		a, b := series[i-1].Label, series[i].Label
		if gapBetween(a, b) > 0 && (scene.Level(a, b) || scene.InColumn(a, b)) {
			steps = append(steps, step{series[i-1], b.X - a.X, b.Y - a.Y})
			shortest = min(shortest, math.Hypot(b.X-a.X, b.Y-a.Y))
		}
	}
	for _, s := range steps {
		parts := math.Round(math.Hypot(s.dx, s.dy) / shortest)
		for k := -1.0; k <= parts+1; k++ {
			if k != 0 && k != parts {
				places = append(places, s.from.moved(s.dx*k/parts, s.dy*k/parts))
			}
		}
	}
	return places
}

// moved returns a supposed match that is like m, some CSS pixels away.
func (m match) moved(dx, dy float64) match {
	n := *m.Node
	n.Box.X, n.Box.Y = n.Box.X+dx, n.Box.Y+dy
	n.Label.X, n.Label.Y = n.Label.X+dx, n.Label.Y+dy
	m.Node, m.id = &n, noNode
	return m
}

func (m match) under(mask coords.Box) bool { return mask.Contains(m.Label.Center()) }

// fills reports whether a mask has the size of m, or of a button with its label.
func (m match) fills(mask coords.Box) bool {
	const padding = 3 // the most, on both sides together, in heights of the label
	spareX, spareY := mask.W-m.Label.W, mask.H-m.Label.H
	return min(spareX, spareY) >= 0 && max(spareX, spareY) <= padding*m.Label.H
}

// swayed reports whether a reading would pick otherwise among its matches, with what masks may hide.
func (s search) swayed(r query.Reading, matches, picked []match) bool {
	supposed := s.underMasks(matches)
	if len(supposed) == 0 {
		return false
	}
	instead, _ := s.choose(r, s.inReadingOrder(slices.Concat(matches, supposed)))
	return !slices.Equal(ids(instead), ids(picked))
}

// shielded reports whether a mask may hide a neighbour of anchor that would be taken before m.
func (s search) shielded(m, anchor match, relation query.Relation, supposed []match) bool {
	a := anchor.Label
	onLine := scene.Level(m.Label, a)
	anyField := m.name.Label == "" && m.Kinds[query.Field] != scene.RuledOut
	return slices.ContainsFunc(s.Masks, func(mask coords.Box) bool {
		level := scene.Level(mask, a)
		inLine := level || !onLine && scene.InColumn(mask, a)
		onSide := stands(match{Node: &scene.Node{Box: mask, Label: mask}}, anchor, relation)
		asNear := gapBetween(mask, a) < gapBetween(m.Label, a)+lead
		shutsOut := relation == query.Near && level && !onLine && m.fills(mask)
		recurs := slices.ContainsFunc(supposed, func(other match) bool { return other.under(mask) })
		return inLine && onSide && asNear && (anyField || shutsOut || recurs)
	})
}

// miscounted reports whether a supposed match lies at the end from which an order is counted down to m.
func (m match) miscounted(order int, supposed []match) bool {
	return slices.ContainsFunc(supposed, func(other match) bool {
		return !scene.Level(other.Label, m.Label) && float64(order)*(m.Label.Y-other.Label.Y) > 0
	})
}
