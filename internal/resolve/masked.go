package resolve

import (
	"slices"

	"github.com/descry/descry/coords"
	"github.com/descry/descry/internal/query"
	"github.com/descry/descry/internal/scene"
)

// This file says when a mask may hide the very thing that a position stands for.

// noNode is the id of a match that is only supposed.
const noNode scene.ID = -1

// underMasks returns the matches that masks may hide. Where two stand in line,
// another may stand between them or one step beyond either.
func (s search) underMasks(matches []match) (supposed []match) {
	if len(s.Masks) == 0 {
		return nil
	}
	matches = s.inReadingOrder(matches)
	for i := 1; i < len(matches); i++ {
		a, b := matches[i-1], matches[i]
		if !scene.Level(a.Label, b.Label) && !scene.InColumn(a.Label, b.Label) {
			continue
		}
		for _, steps := range [...]float64{-1, 0.5, 2} {
			m := a.moved(steps*(b.Label.X-a.Label.X), steps*(b.Label.Y-a.Label.Y))
			if slices.ContainsFunc(s.Masks, m.under) {
				supposed = append(supposed, m)
			}
		}
	}
	return supposed
}

// swayed reports whether a reading would pick otherwise among its matches, with what masks may hide.
func (s search) swayed(r query.Reading, matches, picked []match) bool {
	return slices.ContainsFunc(s.underMasks(matches), func(supposed match) bool {
		instead, _ := s.choose(r, s.inReadingOrder(append(slices.Clip(matches), supposed)))
		return !slices.Equal(ids(instead), ids(picked))
	})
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

// shielded reports whether a mask may hide a neighbour of anchor that would be taken before m.
// A label needs a sign that it recurs there, or "Sign in below Password" would be refused.
func (s search) shielded(m, anchor match, relation query.Relation, supposed []match) bool {
	a := anchor.Label
	return slices.ContainsFunc(s.Masks, func(mask coords.Box) bool {
		hidden := match{Node: &scene.Node{Box: mask, Label: mask}}
		level := scene.Level(mask, a)
		inLine := level || scene.InColumn(mask, a)
		asNear := gapBetween(mask, a) < gapBetween(m.Label, a)+lead
		shutsOut := relation == query.Near && level && !scene.Level(m.Label, a)
		recurs := slices.ContainsFunc(supposed, func(other match) bool { return other.under(mask) })
		return stands(hidden, anchor, relation) && inLine && asNear && (m.name.Label == "" || shutsOut || recurs)
	})
}
