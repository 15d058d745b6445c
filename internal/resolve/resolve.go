// Package resolve says what a description means in a scene, whichever reader
// built it. It is pure: it sees no page and no pixel. It finds a target only if
// every word is accounted for, and keeps "not there" apart from "cannot tell".
package resolve

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/descry/descry/coords"
	"github.com/descry/descry/internal/query"
	"github.com/descry/descry/internal/scene"
)

// Status is the outcome of a search.
type Status int

// The outcomes.
const (
	// Unknown means that the scene cannot tell.
	Unknown Status = iota
	Found
	// Absent means that every word was judged, nothing matches, and no gap matters.
	Absent
	// Ambiguous means that several nodes fit, and no closer look could tell them apart.
	Ambiguous
	// Blocked means that one node fits, and input would not reach it.
	Blocked
)

func (s Status) String() string {
	return [...]string{"unknown", "found", "absent", "ambiguous", "blocked"}[s]
}

// Result is what a description means in a scene.
type Result struct {
	Status Status
	// Reason is one sentence for a person.
	Reason string
	// Match is set when the status is Found or Blocked.
	Match scene.ID
	// All is every match in reading order, when [All] has status Found.
	All []scene.ID
	// Anchors are the labels that the match depends on.
	Anchors []coords.Box
	// WholeScreen is set if it also depends on order, or on things that are not in Anchors.
	WholeScreen bool
	// Others are the rival matches, or else the near misses.
	Others []scene.ID
	// Nearly is set if the target would be Absent but for this text, which may be what was meant.
	Nearly string
}

// search is one description in one scene.
type search struct {
	*scene.Scene
	query query.Query
}

// match is a node that may be the target, and what speaks for it.
type match struct {
	*scene.Node
	id   scene.ID
	fit  scene.Fit
	name scene.Name
	// guessed lists the containers that placed it and that the reader could only guess at.
	guessed     []scene.ID
	anchors     []coords.Box
	wholeScreen bool
	// shielded is set if a mask may hide another that its scopes would take first.
	shielded bool
	// looks is how well the least fitting word for a look suits it.
	looks scene.Fit
	// frame is the container that a side is relative to, or empty for the screen.
	frame coords.Box
}

// Find lets the first reading that matches anything decide.
func Find(in *scene.Scene, q query.Query) Result {
	s := search{in, q.Guided(in.Texts)}
	return s.first(false, func(r query.Reading, shown []match) Result { return s.decide(r, distinct(s.best(shown))) })
}

// first has decide judge the first reading that matches anything shown. With all set, no neighbour is left out for a nearer one.
func (s search) first(all bool, decide func(query.Reading, []match) Result) Result {
	for rest := s.query.Readings; len(rest) > 0; {
		r := rest[0]
		matches := s.matches(r, all)
		for rest = rest[1:]; len(rest) > 0 && r.Loose != 0 && rest[0].Loose == r.Loose; rest = rest[1:] {
			matches = append(matches, s.matches(rest[0], all)...)
		}
		shown := keep(matches, match.shown)
		if len(shown) > 0 {
			return decide(r, shown)
		}
		boxless := s.best(keep(matches, func(m match) bool { return m.State.Boxless }))
		if len(boxless) > 0 {
			return refuse(Unknown, boxless, "%s is inside a canvas and has no box", boxless[0])
		}
	}
	return s.explain()
}

// matches returns all that has a reading's label, kind and looks, and lies in its scopes.
func (s search) matches(r query.Reading, all bool) []match {
	counting := all || r.Order != 0 || r.Most != ""
	return s.inScopes(looking(s.named(r.Label, r.Kind), r.Looks), r.Scopes, counting)
}

// distinct keeps one match for each drawn thing, which may go by several labels, and a sure one over a doubtful one.
func distinct(matches []match) []match {
	matches = surest(matches)
	if len(matches) == 0 || matches[0].Role != "" {
		return matches
	}
	var kept []match
	for _, m := range matches {
		i := slices.IndexFunc(kept, func(k match) bool { return k.Point == m.Point })
		if i < 0 {
			kept = append(kept, m)
		} else if kept[i].name.Doubtful {
			kept[i] = m
		}
	}
	return kept
}

// InScopes returns the nodes of a kind that lie where the scopes say, however many.
func InScopes(in *scene.Scene, kind query.Kind, scopes []query.Scope) []scene.ID {
	s := search{Scene: in}
	return ids(s.inScopes(s.named("", kind), scopes, true))
}

// named returns the nodes that go by a label, if one is given, and may be of a kind.
func (s search) named(label string, kind query.Kind) []match {
	var found []match
	for i := range s.Nodes {
		n := &s.Nodes[i]
		m := match{Node: n, id: scene.ID(i), fit: n.Kinds[kind], looks: scene.Sure}
		at := slices.IndexFunc(n.Names, func(name scene.Name) bool { return name.Label == label })
		if at >= 0 {
			m.name = n.Names[at]
		}
		if m.fit != scene.RuledOut && (at >= 0 || label == "") {
			found = append(found, m)
		}
	}
	return found
}

func (m match) shown() bool { return !m.State.Hidden }

// best keeps the matches that share the best rank: what is in view and in front
// of any modal, then what suits the action, a label before an icon, and then
// what suits the looks, the kind and the name.
func (s search) best(matches []match) []match {
	if len(matches) == 0 {
		return nil
	}
	flaw := func(is bool) int {
		if is {
			return 1
		}
		return 0
	}
	compare := func(a, b match) int {
		return cmp.Or(
			flaw(a.State.Latent)-flaw(b.State.Latent),
			flaw(a.State.Behind)-flaw(b.State.Behind),
			flaw(s.query.Typing && !a.State.Editable)-flaw(s.query.Typing && !b.State.Editable),
			flaw(a.name.Pictured)-flaw(b.name.Pictured),
			flaw(a.looks == scene.Possible)-flaw(b.looks == scene.Possible),
			int(b.fit-a.fit),
			a.name.Rank-b.name.Rank,
		)
	}
	top := slices.MinFunc(matches, compare)
	return keep(matches, func(m match) bool { return compare(m, top) == 0 })
}

// decide settles on one of the equally good matches of a reading, or says why not.
func (s search) decide(r query.Reading, matches []match) Result {
	matches = s.inReadingOrder(matches)
	picking := r.Order != 0 || r.Side != query.Side{} || r.Most != ""
	if rivalled(matches) && !picking {
		return refuse(Ambiguous, matches, "%d icons may be meant: %s", len(matches), list(matches))
	}
	// A doubtful rival at the other end of the screen is none.
	if r.Side != (query.Side{}) && r.Order == 0 {
		if far := s.furthest(matches, r.Side, true); len(far) > 0 && !slices.ContainsFunc(far, match.doubtful) {
			matches = keep(matches, func(m match) bool { return !m.doubtful() })
		}
	}
	if why := s.doubt(r, matches, picking); why != "" {
		return refuse(Unknown, matches, "%s", why)
	}
	if len(matches) > 1 && !picking && !alike(matches) {
		return refuse(Unknown, matches, "%d things may be meant, and pixels do not tell which: %s", len(matches), list(matches))
	}
	picked, apart := s.choose(r, matches)
	switch {
	case !apart:
		return refuse(Ambiguous, matches, "%d match, but some are equally far from that side: %s", len(matches), list(matches))
	case picking && s.swayed(r, matches, picked):
		return refuse(Unknown, matches, "%d match, and a place in line with them is masked: %s", len(matches), list(matches))
	case len(picked) == 0:
		certain := matches[0].fit == scene.Sure || matches[0].Role != "" && matches[0].fit > scene.Possible
		return refuse(absentIf(certain), matches, "%d match, but none at that place or in that order: %s", len(matches), list(matches))
	case len(picked) > 1:
		return refuse(Ambiguous, picked, "%d things match: %s", len(picked), list(picked))
	case r.Order != 0 && !alike(matches):
		return refuse(Unknown, matches, "%d things may be meant, and pixels do not tell which to count: %s", len(matches), list(matches))
	}
	return found(picked[0], r, picking)
}

// choose applies a reading's size, side and order to matches that are in reading order.
// Apart is false if they cannot be counted from the side that it names.
func (s search) choose(r query.Reading, matches []match) (picked []match, apart bool) {
	if r.From != (query.Side{}) {
		if matches, apart = from(matches, r.From); !apart {
			return nil, false
		}
	}
	return s.pick(utmost(matches, r.Most, r.Kind), r.Side, r.Order, true), true
}

// found returns m as the answer, with all that it depends on.
func found(m match, r query.Reading, picking bool) Result {
	// Neither the extent of a container nor the lack of a second red ball is proved by a label.
	unproved := r.Kind.Container() || r.Kind.Figure() || r.Label == "" && !r.Kind.In(query.Cell, query.Value)
	result := Result{Status: Found, Reason: "found " + m.String(), Match: m.id, Anchors: m.anchors, WholeScreen: m.wholeScreen || picking || unproved}
	if r.Kind.Control() && m.Box != m.Label {
		result.Anchors = append(slices.Clip(m.anchors), m.Box)
	}
	switch {
	case m.State.Behind:
		result.Status, result.Reason = Blocked, m.String()+" is behind a dialog"
	case m.State.Greyed:
		result.Status, result.Reason = Blocked, m.String()+" is greyed out"
	}
	return result
}

func (m match) doubtful() bool { return m.name.Doubtful }

// rivalled reports whether the matches have an icon and its twin. Of two unlike drawings, a model may see which is meant.
func rivalled(matches []match) bool {
	twins := keep(matches, func(m match) bool { return m.name.Twin })
	return len(twins) > 1 && slices.ContainsFunc(twins, func(m match) bool { return !m.doubtful() })
}

// doubt says why the matches cannot be relied on, or returns "".
func (s search) doubt(r query.Reading, matches []match, picking bool) string {
	for _, m := range matches {
		switch {
		case m.fit == scene.Unseen:
			return fmt.Sprintf("%s is on the screen, but no %s was seen with it", m, s.query.WordFor(r.Kind))
		case m.shielded:
			return m.String() + " fits, but a place that comes before it is masked"
		case m.doubtful():
			return m.String() + " may or may not be what is meant"
		case m.looks == scene.Unseen, m.looks == scene.Possible && r.Label == "":
			return fmt.Sprintf("%s may or may not be %s", m, strings.Join(r.Looks, " and "))
		}
	}
	if picking && r.Label == "" {
		return s.gap("", r.Kind)
	}
	return s.gap("", "")
}

// alike reports whether the matches are things of one sort, placed on the same grounds.
// If not, a model may yet see which of them has the kind or lies in the container.
func alike(matches []match) bool {
	const rounding, slack = 2, 0.05 // by which one label's width varies: CSS pixels, and a share of it
	first := matches[0]
	return !slices.ContainsFunc(matches, func(m match) bool {
		sameSize := math.Abs(m.Label.W-first.Label.W) <= rounding+slack*m.Label.W
		stacked := m.Box != m.Label && inOneColumn(m.Box, first.Box) // an icon may have been read with one label
		sameLook := (m.Box == m.Label) == (first.Box == first.Label) && (sameSize || stacked)
		return !slices.Equal(m.guessed, first.guessed) || m.fit == scene.Possible && m.name.Label != "" && !sameLook
	})
}

func keep(matches []match, test func(match) bool) []match {
	return slices.DeleteFunc(slices.Clone(matches), func(m match) bool { return !test(m) })
}

func ids(matches []match) []scene.ID {
	out := make([]scene.ID, len(matches))
	for i, m := range matches {
		out[i] = m.id
	}
	return out
}
