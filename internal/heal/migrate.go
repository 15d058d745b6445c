package heal

import (
	"cmp"
	"slices"
	"strings"

	"github.com/descry/descry/internal/query"
	"github.com/descry/descry/internal/read/dom"
)

// migrate brings an element of version 1 to today's form, in memory. That had
// its icon as raw hints among the attributes, and no zone or title.
func (s *Seen) migrate() {
	s.former = true
	if hints, unnamed := s.Attributes["icon"]; unnamed && familyOf(s.Role) == pressed {
		s.Icon, s.Bare = iconOf(strings.Fields(hints), false), true
	}
	for i, key := range s.Keys {
		s.Keys[i] = keyOf(key)
	}
	for i, neighbour := range s.Neighbours {
		role, name, _ := strings.Cut(neighbour, " ")
		s.Neighbours[i] = familyOf(role) + " " + name
		if icon := iconOf(strings.Fields(name), false); icon != "" && strings.Contains(name, "-") {
			s.Neighbours[i] = Traits{Role: role, Icon: icon}.identity()
		}
	}
	s.Neighbours = slices.DeleteFunc(s.Neighbours, func(neighbour string) bool { return neighbour == s.identity() })
}

// formerIDs returns the IDs that version 1 may have given the heal to c. It took an icon with no name for pixels.
func (k Key) formerIDs(c *dom.Control) []string {
	ids := []string{k.id(c.Role + " " + cmp.Or(query.Fold(c.Name), c.Attributes["icon"]))}
	if c.Name == "" {
		ids = append(ids, k.ID(nil))
	}
	return ids
}
