package resolve

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/descry/descry/internal/query"
	"github.com/descry/descry/internal/scene"
)

// All lists what a description means. The status is Found only if the list is
// complete, even if it is empty, and otherwise Unknown, with what matched as its others.
func All(in *scene.Scene, q query.Query) Result {
	s := search{in, q.Guided(in.Texts)}
	matched := false
	result := s.first(true, func(r query.Reading, shown []match) Result {
		matched = true
		return s.list(r, distinct(peers(r, shown)))
	})
	if matched {
		return result
	}
	// A misspelt scope must not pass for an empty one.
	r := s.query.Main
	lost := slices.ContainsFunc(r.Scopes, func(scope query.Scope) bool { return len(s.anyReferents(scope)) == 0 })
	others := keep(s.inScopes(s.named(r.Label, r.Kind), r.Scopes, true), match.shown) // which have other looks
	if !lost && (result.Status == Absent || len(others) > 0 && s.hole(r, others) == "") {
		return Result{Status: Found, Reason: result.Reason}
	}
	return Result{Reason: result.Reason}
}

// peers keeps the matches that count as the same sort of thing: those in front
// of any modal and, if a kind was named, of the best fit to that.
func peers(r query.Reading, matches []match) []match {
	if front := keep(matches, func(m match) bool { return !m.State.Behind }); len(front) > 0 {
		matches = front
	}
	best := slices.MaxFunc(matches, func(a, b match) int { return int(a.fit - b.fit) })
	return keep(matches, func(m match) bool { return r.Kind == "" || m.fit == best.fit })
}

// list returns the matches of a reading, or says why there may be more or fewer.
func (s search) list(r query.Reading, matches []match) Result {
	matches = s.inReadingOrder(matches)
	if r.Order != 0 || r.Most != "" || r.Side != (query.Side{}) {
		return s.picked(r, matches)
	}
	why := cmp.Or(s.doubt(r, matches, true), s.hole(r, matches))
	if why == "" && r.Kind != "" && !alike(matches) {
		why = "pixels do not tell which of them to count"
	}
	if why != "" {
		return refuse(Unknown, matches, "%d seen, but %s", len(matches), why)
	}
	return Result{Status: Found, All: ids(matches), Reason: fmt.Sprintf("found %d: %s", len(matches), list(matches))}
}

// picked is list for a reading that chooses among its matches by order, side or size.
func (s search) picked(r query.Reading, matches []match) Result {
	result := s.decide(r, matches)
	switch result.Status {
	case Found, Blocked:
		return Result{Status: Found, All: []scene.ID{result.Match}, Reason: result.Reason}
	case Absent:
		return Result{Status: Found, Reason: result.Reason}
	}
	result.Status = Unknown
	return result
}

// hole says why a reading may have more matches than these, or returns "".
func (s search) hole(r query.Reading, matches []match) string {
	if why := s.gap(r.Label, r.Kind); why != "" {
		return why
	}
	if len(s.underMasks(matches)) > 0 {
		return "a place in line with them is masked"
	}
	for _, scope := range r.Scopes {
		if why := s.gap(scope.Label, ""); why != "" {
			return why
		}
	}
	open := func(m match) bool {
		return slices.ContainsFunc(m.guessed, func(id scene.ID) bool { return !s.Nodes[id].State.Enclosed })
	}
	elsewhere := len(distinct(keep(looking(s.named(r.Label, r.Kind), r.Looks), match.shown))) > len(matches)
	if elsewhere && slices.ContainsFunc(matches, open) {
		return "there are more nearby, and pixels do not show where its scope ends"
	}
	return ""
}
