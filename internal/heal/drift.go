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

var (
	// positional matches a selector that counts its way to an element.
	positional = regexp.MustCompile(`:(nth|first|last)-|\[\s*(\d+|(last|position)\(\).*?)\s*\]|[+~]\s*[^=\s]|-sibling::`)
	// numbered matches an id that a counter may have made.
	numbered = regexp.MustCompile(`#[\w-]*\d`)
)

func (m Match) counted() bool { return positional.MatchString(m.Selector) }

// slips reports whether the selector would move to another control if one were added before it.
func (m Match) slips() bool { return m.counted() || numbered.MatchString(m.Selector) }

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
	s = s.prepared()
	was := s.Past
	if was == nil || s.translated(m.Control) || s.goesByState() && !m.slips() {
		return Steady
	}
	if drift := s.judgePlace(m.Control); drift != Steady {
		return drift
	}
	switch {
	case s.unchanged(m.Control):
		return driftIf(s.usurps(m.Control))
	case !s.names(was.Traits):
		return s.judgeUnnamed(m)
	case !s.belies(m):
		return Steady
	}
	// A class that moves along a list may be a state, and "the new card" may have been "New logo" by chance.
	chance := !s.spells(was.Name) && !was.Bare && !m.slips() && isListed(m.Control)
	if chance && s.rival(m.Control) != nil {
		return Doubtful
	}
	return Drifted
}

// translated reports whether the page is in another language, so that no words can be compared.
func (s Search) translated(c *dom.Control) bool {
	declared := s.Past.Language != "" && c.Language != "" && s.Past.Language != c.Language
	return declared && !s.neighbour(c) && s.rival(c) == nil
}

// judgePlace judges whether c is in the row or the section that the description names.
func (s Search) judgePlace(c *dom.Control) Drift {
	was := s.Past
	if s.singled(c) {
		return Steady
	}
	if s.outgrown(c) != "" {
		return Drifted
	}
	marks := s.saidOfPlace(strings.Join(was.Marks, " "))
	if lost := except(marks, wordsAround(c)); len(lost) > 0 {
		return s.judgeLoss(lost)
	}
	switch {
	case s.scoped(c), !was.Twins && c.Row == "" && s.anchored(c):
		return Steady
	case len(s.Query.Main.Scopes) > 0 && !was.Loose && !s.floats():
		return driftIf(c.Row != "" || was.Title != c.Title || was.Zone != c.Zone)
	case s.misplaced(c) == "":
		return Steady
	}
	// The words of a description that was not understood may still name a card.
	return s.judgeLoss(except(s.saidOfPlace(was.Title+" "+was.Zone), wordsAround(c)))
}

// judgeLoss judges words of the description that stood by the element and do not
// stand by the match. The "new" of "the new user" may have been that of New York.
func (s Search) judgeLoss(words []string) Drift {
	was := s.Past
	switch {
	case len(words) == 0:
		return Steady
	case slices.ContainsFunc(words, s.stresses):
		return Drifted
	case s.floats():
		return Steady
	case covers(strings.Join(append([]string{was.Name, was.Title, was.Zone}, was.Marks...), " "), s.words):
		return Drifted
	}
	return Doubtful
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
		return s.displaced(m) && s.rival(c) != nil
	case s.rival(c) != nil:
		return true
	case s.toggled(m):
		return false
	case s.neighbour(c):
		return true
	case s.anchored(c), s.keyed(c):
		return s.endangers(c)
	}
	return s.replaced(m, fitting)
}

// toggled reports whether m is the element in another state: the description spells
// that label too, as "the Play/Pause button" does, or it is the very node.
func (s Search) toggled(m Match) bool {
	was, c := s.Past, m.Control
	if s.spells(c.Label) && !query.NearMiss(was.Name, c.Label) {
		return true
	}
	return m.SameNode && c.Row == "" && (len(was.firmKeys()) == 0 || s.keyed(c))
}

// replaced reports whether m is another element, where no key or neighbour can tell. Fitting says that the description is true of it.
func (s Search) replaced(m Match, fitting bool) bool {
	was, c := s.Past, m.Control
	switch {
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
	was, now := s.Past, s.traitsOf(c)
	return len(was.firmKeys()) > 0 || was.Bare || c.Bare || was.Icon != now.Icon || was.Path != now.Path || s.misplaced(c) != ""
}

// judgeUnnamed judges a match that differs from an element whose label the description
// does not go by. A selector that does not count may follow a state, as ".active" does.
func (s Search) judgeUnnamed(m Match) Drift {
	was, c := s.Past, m.Control
	// "The button at the bottom" says where to look, and still means one command.
	command := s.says("button") && s.Query.Main.Order == 0
	switch {
	case was.Plain, s.floats() && !command, s.names(s.traitsOf(c)) && !s.neighbour(c):
		return Steady
	case familyOf(was.Role) != familyOf(c.Role):
		return Drifted
	case was.Bare && uncounted(was.Name) == "": // an icon is no data
		same := m.SameNode || s.anchored(c) || s.keyed(c) || s.pictured(c)
		return driftIf(m.counted() && !same)
	case s.displaced(m):
		return Doubtful
	case m.Read || s.rival(c) == nil:
		return Steady
	case s.endangers(c), m.slips() && s.mentions(was.Name) && !s.described(c):
		return Doubtful
	}
	return Steady
}

// endangers reports whether c looks destructive in a way that the element did not.
func (s Search) endangers(c *dom.Control) bool {
	return !includes(query.Dangers(s.Past.Name), query.Dangers(c.Label))
}

// displaced reports whether a selector has counted its way to another control
// of a menu, a toolbar or a form. The items of a list may change places.
func (s Search) displaced(m Match) bool {
	if m.Read || !m.slips() {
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
	inside := func(tag string) bool {
		return slices.ContainsFunc(c.Path, func(step string) bool { return step == tag || strings.HasPrefix(step, tag+"#") })
	}
	item := c.Row != "" || c.Role == "option" || inside("li") || c.Role == "link" && !inside("form")
	command := strings.HasPrefix(c.Role, "menuitem")
	return item && !command && (c.Zone == "content" || c.Zone == "dialog")
}

// neighbour reports whether c stood beside the element.
func (s Search) neighbour(c *dom.Control) bool {
	return slices.Contains(s.Past.Neighbours, s.identityOf(c))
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
	asMuch := len(said) > 0 && includes(s.said(c.Label), said)
	return s.fits(c) && (asMuch || covers(c.Label, s.Query.Main.Label))
}
