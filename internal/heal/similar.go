package heal

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/descry/descry/fallback"
	"github.com/descry/descry/internal/read/dom"
	"github.com/descry/descry/internal/scene"
)

const (
	// lead is how far the best candidate must be ahead of the next, in points.
	lead = 0.05
	// mostPoints is what a control gets that has changed in nothing.
	mostPoints = 8
	// mostCandidates bounds those in a verdict.
	mostCandidates = 3
)

// points returns how much of the element c has kept, or 0 if it has none of what
// could make it the same: the name, a key or the picture. Its place adds to
// those, and the score, which is under 1, only settles a tie.
func (s Search) points(c *dom.Control) float64 {
	was := s.Past
	akin := was.Plain || familyOf(was.Role) == familyOf(c.Role)
	var points float64
	switch {
	case akin && was.wentBy(c):
		points = 2
	case was.reworded(c), s.pictured(c):
		points = 1
	}
	if s.keyed(c) {
		points += 2
	}
	if points == 0 {
		return 0
	}
	for _, kept := range [...]bool{was.Zone == c.Zone, was.Title == c.Title, was.Bare == c.Bare} {
		if kept {
			points++
		}
	}
	return points + Score(was.Traits, s.traitsOf(c))
}

// isSplitArrow reports whether c is the narrow end of a split button, which repeats the name of its main part.
func (s Search) isSplitArrow(c *dom.Control) bool {
	const seam = 2 // CSS pixels
	at := slices.Index(s.Controls, c)
	if at < 1 || s.Past.Twins || c.Label == "" || !c.Bare || s.says("arrow") {
		return false
	}
	main := s.Controls[at-1]
	beside := c.Box.Center().X > main.Box.X+main.Box.W && scene.Apart(main.Box, c.Box) <= seam
	return main.Label == c.Label && main.Box.W > c.Box.W && beside
}

// Similar returns the control that is the one seen, or nil, and the verdict.
func (s Search) Similar() (*dom.Control, fallback.Verdict) {
	s = s.prepared()
	type scored struct {
		*dom.Control
		fallback.Candidate
	}
	if s.Forgets() {
		return nil, fallback.Verdict{Outcome: fallback.NotFound, Reason: "the description goes by order or by state, so the element that last worked may not be the one"}
	}
	var passed, failed []scored
	for _, c := range s.Controls {
		points := s.points(c)
		if points == 0 || !c.Usable || s.isSplitArrow(c) {
			continue
		}
		why := cmp.Or(s.Contradicts(c), s.Excludes(c))
		entry := scored{c, fallback.Candidate{Label: c.Name, Box: c.Box, Confidence: points / mostPoints, Rejected: why}}
		if why == "" {
			passed = append(passed, entry)
		} else {
			failed = append(failed, entry)
		}
	}
	byScore := func(a, b scored) int { return cmp.Compare(b.Confidence, a.Confidence) }
	slices.SortStableFunc(passed, byScore)
	slices.SortStableFunc(failed, byScore)
	v := fallback.Verdict{Outcome: fallback.NotFound, Reason: fmt.Sprintf("nothing is like %s as it last worked", s.Past)}
	for i, c := range slices.Concat(passed, failed)[:min(len(passed)+len(failed), mostCandidates)] {
		if i > 0 {
			c.Rejected = cmp.Or(c.Rejected, "another is more alike")
		}
		v.Candidates = append(v.Candidates, c.Candidate)
	}
	switch {
	case len(passed) > 1 && (passed[0].Confidence-passed[1].Confidence)*mostPoints < lead:
		v.Outcome, v.Reason = fallback.Ambiguous, fmt.Sprintf("%s and %s are equally like the element as it last worked", passed[0].Element, passed[1].Element)
		v.Candidates[0].Rejected, v.Candidates[1].Rejected = "no clear lead", "no clear lead"
	case len(passed) > 0:
		v.Outcome, v.Reason = fallback.Found, fmt.Sprintf("%s is %.2f like %s as it last worked", passed[0].Element, passed[0].Confidence, s.Past)
		return passed[0].Control, v
	case len(failed) > 0:
		v.Reason += fmt.Sprintf("; the nearest is %s, but %s", failed[0].Element, failed[0].Rejected)
	}
	return nil, v
}

// String words the element for a message.
func (t Traits) String() string {
	switch {
	case t.Name != "":
		return fmt.Sprintf("the %s %q", t.Role, t.Name)
	case t.Looks != "" || t.Icon != "" && t.Icon[0] != '#':
		return fmt.Sprintf("the %s with the %s icon", t.Role, cmp.Or(t.Looks, t.Icon))
	}
	return "the " + t.Role + " with no name"
}
