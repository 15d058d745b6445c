package heal

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/descry/descry/internal/query"
	"github.com/descry/descry/internal/read/dom"
)

// How much is stored of an element's surroundings.
const (
	maxNeighbours = 30
	maxMates      = 4
	maxMarks      = 3 // the first cells name a row; later ones hold its state
	maxAliases    = 3
)

// Seen is an element as it last worked, and what told it from the others. It
// holds nothing that a new style or another load of the page would change.
type Seen struct {
	Traits
	// Aliases are the labels that it has shown since it had the one that the description spells.
	Aliases []string `json:"aliases,omitempty"`
	// Keys are the identifying attributes that no control of another name had.
	Keys []string `json:"keys,omitempty"`
	// Twins is set if the description fitted others of the same name too. Own are
	// the attributes that none of that name shared. Marks are the words of its row that
	// set it apart, and those of its row or badge that the description gives.
	Twins bool     `json:"twins,omitempty"`
	Own   []string `json:"own,omitempty"`
	Marks []string `json:"marks,omitempty"`
	// Owner is the name of its row or card, if the description spells that and it had twins.
	Owner string `json:"owner,omitempty"`
	// Place is its order among the twins that have its zone and title, if no row tells them apart.
	Place Place `json:"place,omitzero"`
	// Neighbours were on the page beside it, so none of them is it.
	Neighbours []string `json:"neighbours,omitempty"`
	// Mates are the nearest of those in its section, by which that is known under another title.
	Mates []string `json:"mates,omitempty"`
	// Panel names the card, form or dialog that it was in.
	Panel string `json:"panel,omitempty"`
	// Dangers are those that its dialog, panel or icon announced.
	Dangers []string `json:"dangers,omitempty"`
	// Plain is set if it is text, not a control.
	Plain bool `json:"plain,omitempty"`
	// Loose is set if it did not fit the description's kind or scope even then.
	Loose bool `json:"loose,omitempty"`

	// former is set if it was read from version 1.
	former bool
}

// Place is the nth of several, counted from 1.
type Place struct {
	Nth int `json:"nth"`
	Of  int `json:"of"`
}

// Observe notes c, which the query describes, among the controls.
func (s Search) Observe(c *dom.Control) *Seen {
	s = s.prepared()
	own := s.lasting(s.traitsOf(c))
	seen := &Seen{Traits: own, Keys: keysOf(own, s.Query), Plain: !c.Control, Loose: !c.Fits, Dangers: dangersOf(c)}
	if !c.InRow {
		seen.Panel = c.Context
	}
	clues := cluesOf(own, s.Query)
	times := map[string]int{}
	for _, other := range s.others(c) {
		times[s.identityOf(other)]++
	}
	var alike, near []string
	for _, other := range s.others(c) {
		t, identity := s.traitsOf(other), s.identityOf(other)
		if identity == s.identityOf(c) {
			clues = except(clues, cluesOf(t, s.Query))
			seen.Own = clues
			seen.Twins = seen.Twins || other.Fits || seen.Loose
			continue
		}
		seen.Keys = except(seen.Keys, keysOf(t, s.Query))
		if query.NearMiss(own.Name, t.Name) || query.SameLabel(own.Name, t.Name) || shares(own.pictures(), t.pictures()) {
			alike = append(alike, identity)
		}
		near = append(near, identity)
		distinct := t.Name != "" && (!t.Bare || times[identity] == 1) // every card may have a Collapse icon
		if t.Zone == own.Zone && t.Title == own.Title && distinct {
			seen.Mates = append(seen.Mates, identity)
		}
	}
	seen.Neighbours = first(slices.Concat(alike, near), maxNeighbours)
	seen.Mates = first(seen.Mates, maxMates)
	seen.Marks = s.marksOf(c, seen.Twins)
	if i := slices.IndexFunc(ownersOf(c), s.spells); i >= 0 && seen.Twins {
		seen.Owner = ownersOf(c)[i]
	}
	if seen.Twins && c.Row == "" {
		seen.Place = s.placeOf(c)
	}
	return seen
}

// marksOf returns the words beside c's label that it must keep.
func (s Search) marksOf(c *dom.Control, twins bool) []string {
	marks := except(s.saidOfPlace(c.Name+" "+c.Row), query.Words(c.Label))
	// Today's only row is not tomorrow's, unless the description or the label names the row itself.
	if c.Row != "" && (twins || !s.scoped(c) && !s.namesItsRow(c)) {
		apart := except(s.Marks(c), query.Words(c.Name))
		marks = append(marks, apart[:min(len(apart), maxMarks)]...)
	}
	return first(marks, len(marks))
}

// namesItsRow reports whether c's label is its row's own: it leads the row, or other rows have others in its place.
func (s Search) namesItsRow(c *dom.Control) bool {
	leads := c.Label != "" && strings.HasPrefix(c.Row, c.Label)
	return leads || c.Role == "link" && strings.Contains(c.Row, c.Label) && slices.ContainsFunc(s.others(c), func(other *dom.Control) bool {
		return other.Row != c.Row && slices.Equal(other.Path, c.Path)
	})
}

// Marks returns the words of c's row or title that its twins lack.
func (s Search) Marks(c *dom.Control) []string {
	s = s.prepared()
	marks, identity := query.Words(cmp.Or(c.Row, c.Title)), s.identityOf(c)
	for _, other := range s.others(c) {
		if (other.Fits || !c.Fits) && s.identityOf(other) == identity {
			marks = except(marks, query.Words(cmp.Or(other.Row, other.Title)))
		}
	}
	return marks
}

// lasting returns t without what may be a style, a state or a secret.
func (s Search) lasting(t Traits) Traits {
	t.Classes, t.Attributes = "", maps.Clone(t.Attributes)
	maps.DeleteFunc(t.Attributes, func(name, value string) bool {
		unknown := strings.HasPrefix(name, "data-") && !naming.MatchString(name)
		telltale := familyOf(t.Role) == pressed && (shares(telling(value), telling(t.Name)) || len(s.said(name+" "+value)) > 0)
		return name != "type" && (!identifies(name, value) || unknown && !telltale)
	})
	return t
}

// first returns the first n different strings, sorted.
func first(all []string, n int) []string {
	var kept []string
	for _, s := range all {
		if len(kept) < n && !slices.Contains(kept, s) {
			kept = append(kept, s)
		}
	}
	slices.Sort(kept)
	return kept
}

// scoped reports whether the description says where its target is, and c is there.
func (s Search) scoped(c *dom.Control) bool { return len(s.Query.Main.Scopes) > 0 && c.Fits }

// placeOf returns where c stands among the twins that nothing else tells it from.
func (s Search) placeOf(c *dom.Control) (place Place) {
	identity := s.identityOf(c)
	for _, other := range s.Controls {
		if other.Usable && other.Zone == c.Zone && other.Title == c.Title && other.Bare == c.Bare && s.identityOf(other) == identity {
			place.Of++
		}
		if other.ID == c.ID {
			place.Nth = place.Of
		}
	}
	return place
}

func dangersOf(c *dom.Control) []string {
	var text string
	if c.Bare {
		text = TraitsOf(c).Icon
	}
	if !c.InRow { // a row has its Delete link beside everything
		text += " " + c.Context
	}
	return query.Dangers(text)
}

// wentBy reports whether c has the element's name, or one that it has shown since.
func (s *Seen) wentBy(c *dom.Control) bool {
	return s.namesake(c) || slices.Contains(s.Aliases, c.Label)
}

// Revised returns what to store of now, which is the same element, or nil if the past will do.
// Each change is made once, so that a toggle or a label that holds data leaves the record quiet.
func (s Search) Revised(now *Seen) *Seen {
	s = s.prepared()
	was := s.Past
	switch {
	case was == nil:
		return now
	case was.Language != "" && was.Language != now.Language:
		return nil
	case now.Twins && !was.Twins:
		return now
	case was.Plain, s.goesByState(), s.spells(was.Name) == s.spells(now.Name):
		return nil
	case s.spells(now.Name):
		return now
	}
	counted := strings.ContainsFunc(now.Name, unicode.IsDigit)
	known := slices.Contains(was.Aliases, now.Name) || len(was.Aliases) == maxAliases
	if now.Name == "" || counted || known || query.Opposed(was.Name, now.Name) != "" {
		return nil
	}
	renamed := *now
	renamed.Name, renamed.Aliases = was.Name, append(slices.Clone(was.Aliases), now.Name)
	return &renamed
}
