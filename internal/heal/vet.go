package heal

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/descry/descry/internal/query"
	"github.com/descry/descry/internal/read/dom"
)

// This file says what is never a heal, whichever rung found it.

// Excludes returns why c is another element than the one seen, or "". With
// nothing seen, nothing is excluded.
func (s Search) Excludes(c *dom.Control) string {
	s = s.prepared()
	was := s.Past
	switch {
	case was == nil:
		return ""
	case c.ID == s.Stray:
		return "it is what the selector has drifted to"
	case s.neighbour(c):
		return "it was on the page beside the element that has gone"
	case was.Plain && !c.Control && !s.names(was.Traits) && s.spells(c.Label):
		return "it is a caption, and the element was a value"
	case !includes(append(query.Dangers(was.Name), was.Dangers...), dangersOf(c)):
		return "its icon, dialog or panel looks destructive, which the element's did not"
	case !was.Plain && !c.Control && c.Role != was.Role:
		return "it is no control, which the element was"
	case s.redrawn(c):
		return "it shows another picture"
	case s.singled(c):
		return ""
	}
	return s.misplaced(c)
}

// redrawn reports whether c and the element are both known only by their icons, which differ.
func (s Search) redrawn(c *dom.Control) bool {
	was, now := s.Past.Traits, s.traitsOf(c)
	known := was.Bare && now.Bare && was.pictures() != nil && now.pictures() != nil
	return known && uncounted(was.Name) == "" && !s.pictured(c) && !s.keyed(c) && !was.namesake(c)
}

// misplaced returns why c is not where the element was, or "".
func (s Search) misplaced(c *dom.Control) string {
	was := s.Past
	moved := was.Panel != c.Context && (c.Title == "" || was.Title != c.Title)
	switch longer := s.outgrown(c); {
	case longer != "":
		return fmt.Sprintf("it belongs to %q, not to %q", longer, was.Owner)
	case !includes(wordsAround(c), was.Marks):
		return fmt.Sprintf("it is not the one with %q", strings.Join(was.Marks, " "))
	case moved && slices.Contains(c.Beside, was.Panel):
		return fmt.Sprintf("the element was in %q, which is still there", was.Panel)
	case was.Twins && len(was.Marks) == 0 && !s.titledAlone(c):
		return s.otherTwin(c)
	case s.scoped(c) && !was.Loose, s.anchored(c), was.Twins && s.titledAlone(c):
		return ""
	}
	// Words say what a link or a button does. A field or an icon takes its sense from where it is.
	local := familyOf(was.Role) != pressed || was.Bare || c.Bare
	if local && was.Zone != "" && was.Zone != c.Zone {
		return fmt.Sprintf("it is in the %s, and the element was in the %s", c.Zone, was.Zone)
	}
	titled := was.Title != "" && c.Title != ""
	if (local || titled) && s.otherSection(c, local && titled) {
		return fmt.Sprintf("it is in another section, %q", cmp.Or(c.Title, c.Zone))
	}
	return ""
}

// ownersOf lists the texts that may name what c belongs to.
func ownersOf(c *dom.Control) []string { return append(slices.Clone(c.Cells), c.Title) }

// outgrown returns the name of c's row or card if that is the one described with more
// said, as "iPhone 15 Case" is to "iPhone 15", or "".
func (s Search) outgrown(c *dom.Control) string {
	owner := s.Past.Owner
	var longer string
	for _, name := range ownersOf(c) {
		if query.SameLabel(owner, name) {
			return ""
		}
		if len(name) > len(owner) && query.NearMiss(owner, name) {
			longer = name
		}
	}
	return longer
}

func wordsAround(c *dom.Control) []string {
	return query.Words(strings.Join([]string{c.Name, c.Context, c.Row, c.Title, c.Zone}, " "))
}

// titledAlone reports whether c, and none of its twins, is under the words that the description took from the element's title.
func (s Search) titledAlone(c *dom.Control) bool {
	said := s.saidOfPlace(s.Past.Title)
	titled := func(c *dom.Control) bool { return includes(query.Words(c.Title), said) }
	whole := len(said) > 0 && len(said) == len(telling(s.Past.Title))
	if !whole || s.Past.Place.Of != 1 || !titled(c) {
		return false
	}
	identity := s.identityOf(c)
	return !slices.ContainsFunc(s.others(c), func(other *dom.Control) bool { return titled(other) && s.identityOf(other) == identity })
}

// otherTwin returns why c may be another of the element's twins, or "".
func (s Search) otherTwin(c *dom.Control) string {
	was := s.Past
	switch {
	case was.Place.Of > 0 && query.Fold(was.Title) != query.Fold(c.Title):
		return fmt.Sprintf("there were several of this name, and it is not the one under %q", was.Title)
	case was.Zone != c.Zone, was.Bare != c.Bare, was.Place != s.placeOf(c), was.Place.Of > 1 && slices.ContainsFunc(was.Own, isAddress):
		return "there were several of this name, and nothing tells which this is"
	}
	return ""
}

// otherSection reports whether c's card or section is not the element's, even
// under a new title: the old one is still there, or most of its controls are missing.
// With strict set, a section that had no other controls is known by its title alone.
func (s Search) otherSection(c *dom.Control, strict bool) bool {
	was := s.Past
	if query.Fold(was.Title) == query.Fold(c.Title) {
		return false
	}
	missing := slices.Clone(was.Mates)
	for _, other := range s.others(c) {
		switch {
		case other.Title == c.Title:
			missing = except(missing, []string{s.identityOf(other)})
		case other.Title == was.Title && was.Title != "":
			return true
		}
	}
	unknown := 2*len(missing) > len(was.Mates) || strict && len(was.Mates) == 0
	return unknown && !query.NearMiss(was.Title, c.Title)
}

// Holds reports whether c is still the element that was seen, name and all.
func (s Search) Holds(c *dom.Control) bool {
	s = s.prepared()
	return s.unchanged(c) && s.Excludes(c) == "" && s.fits(c)
}

// fits reports whether c is of the kind and in the scope that the description
// gives. A redesign may hide a scope, which the element's record then stands in for.
func (s Search) fits(c *dom.Control) bool {
	was, scopes := s.Past, s.Query.Main.Scopes
	switch {
	case c.Fits, was != nil && was.Loose:
		return true
	case was == nil, was.Role != c.Role:
		return false
	case len(scopes) != 1:
		return len(scopes) == 0 && was.former // version 1 knew fewer kinds
	}
	titled := c.Row == "" && was.Title == c.Title && query.Within(scopes[0].Label, query.Fold(c.Title))
	return titled || s.singled(c)
}

// unchanged reports whether c has the element's name or, if neither has one, its picture.
func (s Search) unchanged(c *dom.Control) bool {
	was, now := s.Past.Traits, s.traitsOf(c)
	if was.namesake(c) || was.identity() == now.identity() {
		return familyOf(was.Role) == familyOf(now.Role)
	}
	countOnly := c.Name != "" && was.Icon == "" // as version 1 stored a badge
	return uncounted(was.Name) == "" && c.Label == "" && (countOnly || was.Icon == now.Icon)
}

// Contradicts returns why c is not what the query describes or what was seen, or
// "". A label that says more or less, such as "Order history" for "Order", is a
// contradiction unless a key is kept or the change is slight.
func (s Search) Contradicts(c *dom.Control) string {
	s = s.prepared()
	q, was := s.Query, s.Past
	labels := []string{q.Main.Label}
	if was != nil {
		labels = append(labels, was.Name)
	}
	switch {
	case !s.fits(c):
		return "it is of another kind, or outside the scope"
	case c.Label != "" && q.Main.Label == query.Fold(c.Label), was != nil && was.wentBy(c):
		return ""
	case q.Main.Quoted:
		return "it does not have the quoted label"
	}
	excused := was != nil && (s.keyed(c) || was.reworded(c))
	for i, label := range labels {
		// Prose such as "the button that saves" holds a label without being one.
		prose := i == 0 && (len(q.Unjudged) > 0 || len(query.Words(label)) > len(query.Words(c.Label))+1)
		if why := query.Opposed(label, c.Label); why != "" && label != "" && c.Label != "" {
			return why
		}
		if !prose && !excused && query.NearMiss(label, c.Label) {
			return fmt.Sprintf("it is a near miss for %q", label)
		}
	}
	return ""
}
