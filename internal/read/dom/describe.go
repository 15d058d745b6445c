package dom

import (
	"context"
	"strings"

	"github.com/descry/descry/internal/query"
	"github.com/descry/descry/internal/resolve"
)

// Describe returns a description that finds e and nothing else, or "". It does not scroll.
func (p Page) Describe(ctx context.Context, e, within *Element) string {
	thing := resolve.Subject{Labels: []string{e.Name}, Nouns: []string{"", e.Role}}
	// A row's text runs all its cells together, and its first words name it.
	words := strings.Fields(e.Context)
	for n := min(len(words), 2); n > 0; n-- {
		thing.Places = append(thing.Places, resolve.Place{Link: resolve.InRow, Name: strings.Join(words[:n], " ")})
	}
	thing.Places = append(thing.Places, resolve.Place{Link: resolve.In, Name: e.Context})
	p.Trying = true
	return resolve.Describe(thing, func(q query.Query) bool {
		r, err := p.Find(ctx, q, NeedVisible, within)
		return err == nil && r.Status == resolve.Found && r.Element.ID == e.ID
	})
}
