package resolve

import (
	"slices"

	"github.com/descry/descry/coords"
	"github.com/descry/descry/internal/query"
	"github.com/descry/descry/internal/scene"
)

// touching is the most between an anchor and what is attached to it, in heights of the anchor's text.
const touching = 2

// inScopes keeps the matches that every scope admits. Containers come first, so
// that the nearest is sought among what they leave. With all set, no neighbour
// is dropped for being further off than another.
func (s search) inScopes(matches []match, scopes []query.Scope, all bool) []match {
	for _, scope := range scopes {
		if scope.Inside() && len(matches) > 0 {
			matches = s.inside(matches, scope)
		}
	}
	for _, scope := range scopes {
		if !scope.Inside() && len(matches) > 0 {
			matches = s.beside(matches, scope, all)
		}
	}
	return matches
}

// referents returns the things of a kind that a scope refers to.
func (s search) referents(scope query.Scope, kind query.Kind) []match {
	things := keep(looking(s.named(scope.Name(), kind), scope.Looks), func(m match) bool { return m.looks > scene.Unseen })
	switch {
	case !scope.Inside():
		things = search{Scene: s.Scene}.best(keep(things, match.shown))
	case scope.Implied:
		things = keep(things, func(m match) bool { return m.fit > scene.Possible })
	}
	complete := scope.Label != "" || s.gap("", kind) == ""
	if scope.Order != 0 && !complete {
		return nil
	}
	if scope.Order != 0 {
		things = s.inReadingOrder(search{Scene: s.Scene}.best(things))
	}
	return s.pick(things, scope.Side, scope.Order, complete)
}

// inside keeps the matches that lie in the first kind of container to hold any.
func (s search) inside(matches []match, scope query.Scope) []match {
	supposed := s.underMasks(matches)
	for _, kind := range scope.Holders() {
		holders := map[scene.ID]match{}
		for _, holder := range s.referents(scope, kind) {
			holders[holder.id] = holder
		}
		var kept []match
		for _, m := range matches {
			var held []match
			for _, id := range m.In {
				if holder, ok := holders[id]; ok {
					m.shielded = m.shielded || m.miscounted(scope.Order, supposed)
					held = append(held, m.by(holder, scope))
				}
			}
			kept = append(kept, surest(held)...)
		}
		if len(kept) > 0 {
			return kept
		}
	}
	return nil
}

// by returns m as found by way of another thing, whose doubts it takes on.
func (m match) by(other match, scope query.Scope) match {
	m.name.Doubtful = m.name.Doubtful || other.name.Doubtful
	if scope.Inside() && other.fit == scene.Possible {
		m.guessed = append(slices.Clip(m.guessed), other.id)
	}
	if scope.Inside() && (m.frame == coords.Box{} || other.Box.W*other.Box.H < m.frame.W*m.frame.H) {
		m.frame = other.Box
	}
	unlabelled := scope.Topic || len(scope.Looks) > 0 || scope.Label == "" && !scope.Inside()
	m.wholeScreen = m.wholeScreen || scope.Order != 0 || scope.Side != query.Side{} || unlabelled
	if scope.Label != "" {
		m.anchors = append(slices.Clip(m.anchors), other.Label)
	}
	return m
}

// surest keeps one match for each node, and a sure one over a doubtful one.
func surest(matches []match) []match {
	var kept []match
	at := map[scene.ID]int{}
	for _, m := range matches {
		i, seen := at[m.id]
		switch {
		case !seen:
			at[m.id], kept = len(kept), append(kept, m)
		case kept[i].name.Doubtful:
			kept[i] = m
		}
	}
	return kept
}

// beside keeps the matches that stand to an anchor as a scope of position says.
func (s search) beside(matches []match, scope query.Scope, all bool) []match {
	var kept []match
	supposed := s.underMasks(matches)
	for _, anchor := range s.referents(scope, scope.Kind) {
		found := neighbours(matches, anchor, scope.Relation)
		if scope.Kind.Control() { // it lies beside its own label
			found = keep(found, func(m match) bool { return m.Box != anchor.Box })
		}
		if scope.Adjacent {
			found = keep(found, func(m match) bool { return gapBetween(m.Label, anchor.Label) <= touching*anchor.Label.H })
		}
		// Which is nearest depends on the whole screen, unless it is the only one on the anchor's line.
		level := keep(matches, func(m match) bool { return scene.Level(m.Label, anchor.Label) })
		alone := len(matches) == 1 || scope.Relation == query.Near && len(level) == 1 && len(found) == 1 && level[0].id == found[0].id
		if !all {
			found = nearest(found, anchor)
		}
		for _, m := range found {
			m.wholeScreen = m.wholeScreen || !alone
			m.shielded = m.shielded || s.shielded(m, anchor, scope.Relation, supposed)
			kept = append(kept, m.by(anchor, scope))
		}
	}
	return surest(kept)
}

// neighbours returns the matches on the right side of anchor that nothing parts
// from it. Those in line with it, if there are any, shut out the rest.
func neighbours(matches []match, anchor match, relation query.Relation) []match {
	a := anchor.Label
	reach, inLine := anchor.Beside, scene.Level
	if relation == query.Above || relation == query.Below {
		reach, inLine = anchor.Stacked, inOneColumn
	}
	found := keep(matches, func(m match) bool { return stands(m, anchor, relation) && slices.Contains(reach, m.id) })
	if aligned := keep(found, func(m match) bool { return inLine(m.Label, a) }); len(aligned) > 0 {
		return aligned
	}
	return found
}

// stands reports whether m is on the side of anchor that relation names.
func stands(m, anchor match, relation query.Relation) bool {
	const overhang = 4 // CSS pixels by which neighbours may overlap
	t, a := m.Label, anchor.Label
	switch relation {
	case query.Below:
		return t.Y >= a.Y+a.H-overhang
	case query.Above:
		return t.Y+t.H <= a.Y+overhang
	case query.LeftOf:
		return t.X+t.W <= a.X+overhang && scene.Level(m.Box, anchor.Box)
	case query.RightOf:
		return t.X >= a.X+a.W-overhang && scene.Level(m.Box, anchor.Box)
	}
	return true
}

// nearest returns the match nearest to anchor, and any that it does not clearly
// lead. It leads all that lie beyond it in one line, and those twice as far off.
func nearest(matches []match, anchor match) []match {
	distance := func(m match) float64 { return gapBetween(m.Label, anchor.Label) }
	sure := keep(matches, func(m match) bool { return !m.name.Doubtful })
	if len(sure) == 0 {
		return matches
	}
	first := slices.MinFunc(sure, func(a, b match) int { return int(distance(a) - distance(b)) })
	return keep(matches, func(m match) bool {
		sameSide := (m.Label.X < anchor.Label.X) == (first.Label.X < anchor.Label.X)
		beyond := distance(m) > distance(first) && sameSide && scene.Level(m.Label, first.Label) && scene.Level(m.Label, anchor.Label)
		return !beyond && distance(m) <= 2*distance(first)+lead
	})
}
