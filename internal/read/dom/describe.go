package dom

import (
	"context"
	"strings"

	"github.com/descry/descry/internal/query"
	"github.com/descry/descry/internal/resolve"
)

// Describe returns a description that finds e and nothing else, or "". It does not scroll.
func (p Page) Describe(ctx context.Context, e, within *Element) string {
	thing := resolve.Subject{Label: e.Name, Nouns: []string{e.Role}, Sections: []string{e.Context}}
	// A row's text runs all its cells together, and its first words name it.
	words := strings.Fields(e.Context)
	for n := min(len(words), 2); n > 0; n-- {
		thing.Rows = append(thing.Rows, strings.Join(words[:n], " "))
	}
	return resolve.Describe(thing, func(q query.Query) bool {
		r, err := p.readFor(ctx, q, NeedVisible, within)
		if err != nil {
			return false
		}
		result := resolve.Find(&r.Scene, q)
		return result.Status == resolve.Found && r.elements[result.Match] != nil && r.elements[result.Match].ID == e.ID
	})
}
