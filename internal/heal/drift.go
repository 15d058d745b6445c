package heal

import (
	"regexp"
	"slices"

	"github.com/descry/descry/internal/query"
	"github.com/descry/descry/internal/read/dom"
)

// positional matches a selector that counts its way to an element.
var positional = regexp.MustCompile(`:(nth|first|last)-|\[\s*(\d+|last\(\).*?)\s*\]|\s[+~]\s|-sibling::`)

// filler matches what in a description names nothing.
var filler = regexp.MustCompile(`(?i)['’]s\b|\b(an?|the|of|for)\b`)

// Drifted reports whether c, which a selector matches, is neither the element
// that last worked nor what the description says. sameNode is set if it is the
// very node that the selector found before, whatever it shows now.
func (s Search) Drifted(c *dom.Control, selector string, sameNode bool) bool {
	was := s.Past
	switch {
	case was == nil, s.Query.Ranks(): // "the first result" is whatever stands there
		return false
	case s.unchanged(c):
		return s.strayed(c)
	case was.Plain && !query.SameLabel(s.Query.Main.Label, was.Name): // a value that is read
		return false
	case s.anchored(c), s.keyed(c):
		return false
	}
	if sameNode && len(was.firmKeys()) == 0 && c.Row == "" {
		return false
	}
	if slices.Contains(was.Neighbours, TraitsOf(c).identity()) {
		return true
	}
	if found, _ := s.Similar(); found != nil {
		return found.ID != c.ID
	}
	switch {
	case familyOf(was.Role) != familyOf(c.Role), s.opposed(c):
		return true
	case s.described(c):
		return false
	}
	// Nothing shows it to be the same, so a new label passes only where nothing else has changed.
	now := TraitsOf(c)
	rebuilt := len(was.firmKeys()) > 0 || was.Bare || c.Bare || was.Icon != now.Icon || was.Path != now.Path
	counted := positional.MatchString(selector) && len(was.Neighbours) > 0
	return rebuilt || counted || s.misplaced(c) != ""
}

// strayed reports whether c, which has the element's name, is not where the description puts it.
func (s Search) strayed(c *dom.Control) bool {
	was := s.Past
	if s.singled(c) || !was.Twins && c.Row == "" && s.anchored(c) || s.scoped(c) {
		return false
	}
	if len(s.Query.Main.Scopes) > 0 && !was.Loose {
		return c.Row != "" || was.Title != c.Title || was.Zone != c.Zone
	}
	// The words of a description that was not understood may still name a row or a card.
	place := s.said(was.Title + " " + was.Zone)
	for _, mark := range was.Marks {
		place = append(place, s.said(mark)...)
	}
	return s.misplaced(c) != "" && !includes(query.Words(c.Name+" "+c.Context+" "+c.Title+" "+c.Zone), place)
}

// opposed reports whether c's label has another sense than the element's had. Numbers
// that the description leaves out are data.
func (s Search) opposed(c *dom.Control) bool {
	was, now := s.Past.Name, c.Label
	if numbers := except(query.Words(was), query.Words(uncounted(was))); !shares(numbers, s.said(was)) {
		was, now = uncounted(was), uncounted(now)
	}
	return was != "" && query.Opposed(was, now) != ""
}

// described reports whether the description is as true of c as it was of the element.
func (s Search) described(c *dom.Control) bool {
	said := s.said(s.Past.Name)
	return s.fits(c) && len(said) > 0 && includes(query.Words(c.Label), said)
}

// said returns the words of a text that the description has too.
func (s Search) said(text string) []string {
	words := query.Words(filler.ReplaceAllString(s.Query.Text, " "))
	return slices.DeleteFunc(query.Words(text), func(word string) bool { return !slices.Contains(words, word) })
}
