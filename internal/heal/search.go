package heal

import (
	"slices"
	"strings"

	"github.com/descry/descry/internal/query"
	"github.com/descry/descry/internal/read/dom"
)

// Search is a page on which an element is looked for.
type Search struct {
	// Past is the element as it last worked, or nil.
	Past  *Seen
	Query query.Query
	// Controls are the page's, in document order.
	Controls []*dom.Control
	// Stray is the ID of the element that the selector has drifted to, or "".
	Stray string

	// words are those of the description, without the ending of "Ann's".
	words string
	known map[*dom.Control]*knowledge
}

// knowledge is what has been worked out about a control.
type knowledge struct {
	traits   Traits
	identity string
}

// prepared returns s ready for its predicates. Each exported method starts with it, and what
// it works out ends with that call, since the caller may change a control between two.
func (s Search) prepared() Search {
	if s.known == nil {
		s.known = map[*dom.Control]*knowledge{}
		s.words = strings.Join(query.Words(strings.NewReplacer("'s ", " ", "’s ", " ").Replace(s.Query.Text)), " ")
	}
	return s
}

func (s Search) about(c *dom.Control) *knowledge {
	if s.known[c] == nil {
		t := TraitsOf(c)
		s.known[c] = &knowledge{t, t.identity()}
	}
	return s.known[c]
}

func (s Search) traitsOf(c *dom.Control) Traits   { return s.about(c).traits }
func (s Search) identityOf(c *dom.Control) string { return s.about(c).identity }

// others returns the usable controls other than c, the nearest in the document first.
func (s Search) others(c *dom.Control) []*dom.Control {
	at := slices.IndexFunc(s.Controls, func(other *dom.Control) bool { return other.ID == c.ID })
	var others []*dom.Control
	for distance := 1; distance <= len(s.Controls); distance++ {
		for _, i := range [...]int{at - distance, at + distance} {
			if i >= 0 && i < len(s.Controls) && s.Controls[i].Usable && !wraps(s.Controls[i], c) && !wraps(c, s.Controls[i]) {
				others = append(others, s.Controls[i])
			}
		}
	}
	return others
}

// wraps reports whether outer is only a clickable box around inner, and so no twin of it.
func wraps(outer, inner *dom.Control) bool {
	depth := len(outer.Path)
	alike := outer.Label == inner.Label || inner.Label == "" && outer.Bare
	return alike && depth < len(inner.Path) && slices.Equal(outer.Path, inner.Path[:depth]) && outer.Box.Contains(inner.Box.Center())
}
