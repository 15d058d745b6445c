package heal

import (
	"regexp"
	"slices"
	"strings"

	"github.com/descry/descry/internal/query"
	"github.com/descry/descry/internal/read/dom"
)

// Match is what a selector has found.
type Match struct {
	*dom.Control
	Selector string
	// SameNode is set if the selector found this very node before, whatever it shows now.
	SameNode bool
	// Read is set if it is only looked at, as by an assertion.
	Read bool
}

// positional matches a selector that counts its way to an element.
var positional = regexp.MustCompile(`:(nth|first|last)-|\[\s*(\d+|last\(\).*?)\s*\]|\s[+~]\s|-sibling::`)

func (m Match) counted() bool { return positional.MatchString(m.Selector) }

// Drift says whether a selector's match can be trusted.
type Drift int

// The degrees of drift.
const (
	// Steady is the element that last worked, or one that the description fits as well.
	Steady Drift = iota
	// Drifted is another element than the description means.
	Drifted
	// Doubtful is another element, but the description does not say which is meant, so neither may be used.
	Doubtful
)

func driftIf(drifted bool) Drift {
	if drifted {
		return Drifted
	}
	return Steady
}

// Judge compares a selector's match with the element that last worked.
func (s Search) Judge(m Match) Drift {
	was := s.Past
	switch {
	case was == nil, was.translated(m.Control):
		return Steady
	case s.strayed(m.Control):
		return Drifted
	case s.unchanged(m.Control):
		return driftIf(s.usurps(m.Control))
	case s.names(was.Traits):
		return driftIf(s.belies(m))
	}
	return s.judgeUnnamed(m)
}

// translated reports whether c is in another language, so that no words can be compared.
func (t Traits) translated(c *dom.Control) bool {
	return t.Language != "" && c.Language != "" && t.Language != c.Language
}

// strayed reports whether c is not in the row or the section that the description names.
func (s Search) strayed(c *dom.Control) bool {
	was := s.Past
	around := wordsAround(c)
	switch {
	case !includes(around, s.saidOfPlace(strings.Join(was.Marks, " "))):
		return !s.singled(c)
	case s.singled(c), s.scoped(c), !was.Twins && c.Row == "" && s.anchored(c):
		return false
	case len(s.Query.Main.Scopes) > 0 && !was.Loose:
		return c.Row != "" || was.Title != c.Title || was.Zone != c.Zone
	}
	// The words of a description that was not understood may still name a card.
	return s.misplaced(c) != "" && !includes(around, s.saidOfPlace(was.Title+" "+was.Zone))
}

// usurps reports whether c is a new field or icon of the element's name in
// another place, while the element is still in its own.
func (s Search) usurps(c *dom.Control) bool {
	was := s.Past
	elsewhere := familyOf(was.Role) == field || was.Zone != c.Zone
	return elsewhere && !was.Twins && c.Row == "" && s.misplaced(c) != "" && s.rival(c) != nil
}

// rival returns another control than c that is the element, name and all, or nil.
func (s Search) rival(c *dom.Control) *dom.Control {
	others := s.others(c)
	if i := slices.IndexFunc(others, s.Holds); i >= 0 {
		return others[i]
	}
	return nil
}

// belies reports whether m is another element than the one whose label or picture the description names.
func (s Search) belies(m Match) bool {
	was, c := s.Past, m.Control
	fitting := s.described(c) && !s.opposed(c)
	switch {
	case fitting && !s.spells(was.Name): // the rest of the label is data
		return s.displaced(m)
	case s.rival(c) != nil:
		return true
	case s.spells(c.Label) && !query.NearMiss(was.Name, c.Label): // "the Play/Pause button"
		return false
	case m.SameNode && c.Row == "" && (len(was.firmKeys()) == 0 || s.keyed(c)):
		return false
	case s.neighbour(c):
		return true
	case s.anchored(c), s.keyed(c):
		return !includes(query.Dangers(was.Name), query.Dangers(c.Label))
	case familyOf(was.Role) != familyOf(c.Role):
		return true
	case s.opposed(c):
		return m.counted() || !s.says("toggle") || s.rebuilt(c)
	}
	if found, _ := s.Similar(); found != nil {
		return found.ID != c.ID
	}
	if fitting {
		return false
	}
	// Nothing shows it to be the same, so a new label passes only where nothing else has changed.
	newcomer := func(other *dom.Control) bool { return s.described(other) && s.Excludes(other) == "" }
	return s.rebuilt(c) || m.counted() && len(was.Neighbours) > 0 || slices.ContainsFunc(s.others(c), newcomer)
}

// rebuilt reports whether more of the element has changed than its words.
func (s Search) rebuilt(c *dom.Control) bool {
	was, now := s.Past, TraitsOf(c)
	return len(was.firmKeys()) > 0 || was.Bare || c.Bare || was.Icon != now.Icon || was.Path != now.Path || s.misplaced(c) != ""
}

// judgeUnnamed judges a match that differs from an element of which the description
// names nothing. A selector that does not count may follow a state, as ".active" does.
func (s Search) judgeUnnamed(m Match) Drift {
	was, c := s.Past, m.Control
	switch {
	case was.Plain, s.Query.Ranks(), s.names(TraitsOf(c)):
		return Steady
	case familyOf(was.Role) != familyOf(c.Role):
		return Drifted
	case !m.counted():
		return Steady
	case was.Bare && uncounted(was.Name) == "": // an icon is no data
		return driftIf(!m.SameNode && !s.anchored(c) && !s.keyed(c) && !s.pictured(c))
	case s.displaced(m):
		return Doubtful
	}
	return Steady
}

// displaced reports whether a selector has counted its way to another control
// of a menu, a toolbar or a form. The items of a list may change places.
func (s Search) displaced(m Match) bool {
	if m.Read || !m.counted() {
		return false
	}
	rival := s.rival(m.Control)
	if isListed(m.Control) {
		return rival != nil && rival.Row != "" && rival.Row == m.Row
	}
	return rival != nil || s.neighbour(m.Control)
}

// isListed reports whether c may be one of the things that the page lists.
func isListed(c *dom.Control) bool {
	item := c.Row != "" || c.Role == "link" || c.Role == "option" || slices.Contains(c.Path, "li")
	return item && (c.Zone == "content" || c.Zone == "dialog")
}

// neighbour reports whether c stood beside the element.
func (s Search) neighbour(c *dom.Control) bool {
	return slices.Contains(s.Past.Neighbours, TraitsOf(c).identity())
}

// opposed reports whether c's label has another sense than the element's had. Numbers
// that the description leaves out are data.
func (s Search) opposed(c *dom.Control) bool {
	was, now := s.Past.Name, c.Label
	numbers := except(query.Words(was), query.Words(uncounted(was)))
	if !shares(numbers, s.said(was)) {
		was, now = uncounted(was), uncounted(now)
	}
	return was != "" && query.Opposed(was, now) != ""
}

// described reports whether the description is as true of c as it was of the element.
func (s Search) described(c *dom.Control) bool {
	said := s.said(s.Past.Name)
	return s.fits(c) && len(said) > 0 && includes(s.said(c.Label), said)
}
