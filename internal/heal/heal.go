// Package heal knows an element again after its selector broke, tells it from
// look-alikes, and stores what it learned. It drives no browser.
package heal

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/descry/descry/fallback"
	"github.com/descry/descry/internal/query"
	"github.com/descry/descry/internal/read/dom"
)

const (
	// Floor is the lowest similarity that can heal, and lead how far it must be
	// ahead of the next.
	Floor = 0.6
	lead  = 0.05
	// maxNeighbours bounds the look-alikes that are stored with an element.
	maxNeighbours = 20
)

// Seen is an element as it last worked, and what told it from the others.
type Seen struct {
	Traits
	// Keys are the identifying attributes that no control of another name had.
	Keys []string `json:"keys,omitempty"`
	// Twins is set if the description fitted others of the same name too. Marks
	// are the words of its row or panel that set it apart.
	Twins bool     `json:"twins,omitempty"`
	Marks []string `json:"marks,omitempty"`
	// Neighbours were on the page beside it, so none of them is it.
	Neighbours []string `json:"neighbours,omitempty"`
	// Panel names the card, form or dialog that it was in.
	Panel string `json:"panel,omitempty"`
	// Dangers are those that its dialog, panel or icon announced.
	Dangers []string `json:"dangers,omitempty"`
	// Plain is set if it is text, not a control.
	Plain bool `json:"plain,omitempty"`
	// Loose is set if it did not fit the description's kind or scope even then.
	Loose bool `json:"loose,omitempty"`
}

// TraitsOf returns the traits of c.
func TraitsOf(c *dom.Control) Traits {
	return Traits{Role: c.Role, Name: c.Name, Tag: c.Tag, ID: c.HTMLID, Classes: strings.Join(c.Classes, " "), Path: strings.Join(c.Path, " "), Attributes: c.Attributes}
}

func (t Traits) identity() string {
	return t.Role + " " + cmp.Or(query.Fold(t.Name), t.Attributes["icon"])
}

// Observe notes c, which q describes, among all the controls of its page.
func Observe(c *dom.Control, all []*dom.Control, q query.Query) *Seen {
	s := &Seen{Traits: TraitsOf(c), Plain: !c.Control, Loose: !c.Fits, Dangers: dangersOf(c)}
	if s.Keys = keysOf(s.Traits, q); !c.InRow {
		s.Panel = c.Context
	}
	marks, scores := query.Words(c.Context), map[string]float64{}
	for _, other := range all {
		t := TraitsOf(other)
		switch {
		case other.ID == c.ID || !other.Usable:
		case t.identity() != s.identity():
			theirs := keysOf(t, q)
			s.Keys = slices.DeleteFunc(s.Keys, func(key string) bool { return slices.Contains(theirs, key) })
			score := Score(s.Traits, t)
			if query.NearMiss(s.Name, t.Name) || query.SameLabel(s.Name, t.Name) {
				score++
			}
			scores[t.identity()] = max(scores[t.identity()], score)
		case other.Fits || s.Loose:
			theirs := query.Words(other.Context)
			s.Twins, marks = true, slices.DeleteFunc(marks, func(word string) bool { return slices.Contains(theirs, word) })
		}
	}
	// Today's only row is not tomorrow's, unless the description names the row itself.
	if own := query.Words(c.Name); !s.Twins {
		marks = slices.DeleteFunc(marks, func(word string) bool {
			return !c.InRow || len(q.Main.Scopes) > 0 && c.Fits || slices.Contains(own, word)
		})
	}
	s.Marks = marks[:min(len(marks), 3)] // the first cells name a row; later ones hold its state
	nearest := slices.SortedFunc(maps.Keys(scores), func(a, b string) int { return cmp.Or(cmp.Compare(scores[b], scores[a]), cmp.Compare(a, b)) })
	s.Neighbours = slices.Sorted(slices.Values(nearest[:min(len(nearest), maxNeighbours)]))
	return s
}

func dangersOf(c *dom.Control) []string {
	text := strings.ReplaceAll(c.Attributes["icon"], "-", " ")
	if !c.InRow { // a row has its Delete link beside everything
		text += " " + c.Context
	}
	return query.Dangers(text)
}

// Excludes returns why c is another element than the one seen, or "". With
// nothing seen, nothing is excluded.
func (s *Seen) Excludes(c *dom.Control) string {
	if s == nil {
		return ""
	}
	words := query.Words(c.Context)
	switch {
	case slices.Contains(s.Neighbours, TraitsOf(c).identity()):
		return "it was on the page beside the element that has gone"
	case slices.ContainsFunc(s.Marks, func(mark string) bool { return !slices.Contains(words, mark) }):
		return fmt.Sprintf("it is not the one with %q", strings.Join(s.Marks, " "))
	case slices.ContainsFunc(dangersOf(c), func(danger string) bool { return !slices.Contains(s.Dangers, danger) }):
		return "its icon, dialog or panel looks destructive, which the element's did not"
	case !s.Plain && !c.Control:
		return "it is no control, which the element was"
	case s.Panel != c.Context && slices.Contains(c.Beside, s.Panel):
		return fmt.Sprintf("the element was in %q, which is still there", s.Panel)
	case s.Twins && len(s.Marks) == 0:
		return "there were several of this name, and nothing tells which this is"
	}
	return ""
}

// Is reports whether c is still the element that was seen, name and all.
func (s *Seen) Is(c *dom.Control) bool {
	return s.identity() == TraitsOf(c).identity() && s.Excludes(c) == "" && (c.Fits || s.Loose)
}

// Contradicts returns why c is not what q describes or what was seen, or "". A
// label that only says more or less, such as "Email address" for "Email", is a
// contradiction unless one of the keys is there too.
func (s *Seen) Contradicts(c *dom.Control, q query.Query) string {
	labels := []string{q.Main.Label}
	if s != nil {
		labels = append(labels, s.Name)
	}
	switch {
	case !c.Fits && (s == nil || !s.Loose):
		return "it is of another kind, or outside the scope"
	case slices.ContainsFunc(labels, func(label string) bool { return c.Name != "" && query.Fold(label) == query.Fold(c.Name) }):
		return ""
	case q.Main.Quoted:
		return "it does not have the quoted label"
	}
	for i, label := range labels {
		// Prose such as "the button that saves" holds a label without being one.
		prose := i == 0 && (len(q.Unjudged) > 0 || len(query.Words(label)) > len(query.Words(c.Name))+1)
		if why := query.Opposed(label, c.Name); why != "" && label != "" {
			return why
		} else if !prose && query.NearMiss(label, c.Name) && !s.keyed(c, q) {
			return fmt.Sprintf("it is a near miss for %q", label)
		}
	}
	return ""
}

// Similar returns the control that is the one seen, or nil, and the verdict. A
// score only ranks: the winner must also have kept its name or one of its keys.
func (s *Seen) Similar(all []*dom.Control, q query.Query) (*dom.Control, fallback.Verdict) {
	type scored struct {
		*dom.Control
		fallback.Candidate
	}
	var passed, failed []scored
	for _, c := range all {
		score := Score(s.Traits, TraitsOf(c))
		if score < Floor || !c.Usable {
			continue
		}
		why := cmp.Or(s.Excludes(c), s.Contradicts(c, q))
		if why == "" && !query.SameLabel(s.Name, c.Name) && !s.keyed(c, q) {
			why = "it has kept neither the name nor an identifying attribute"
		}
		entry := scored{c, fallback.Candidate{Label: c.Name, Box: c.Box, Confidence: score, Rejected: why}}
		if why == "" {
			passed = append(passed, entry)
		} else {
			failed = append(failed, entry)
		}
	}
	byScore := func(a, b scored) int { return cmp.Compare(b.Confidence, a.Confidence) }
	slices.SortStableFunc(passed, byScore)
	slices.SortStableFunc(failed, byScore)
	v := fallback.Verdict{Outcome: fallback.NotFound, Reason: fmt.Sprintf("nothing is like the %s %q as it last worked", s.Role, s.Name)}
	for i, c := range slices.Concat(passed, failed)[:min(len(passed)+len(failed), 3)] {
		if i > 0 {
			c.Rejected = cmp.Or(c.Rejected, "another is more alike")
		}
		v.Candidates = append(v.Candidates, c.Candidate)
	}
	switch {
	case len(passed) > 1 && passed[0].Confidence-passed[1].Confidence < lead:
		v.Outcome, v.Reason = fallback.Ambiguous, fmt.Sprintf("%s and %s are equally like the element as it last worked", passed[0].Element, passed[1].Element)
		v.Candidates[0].Rejected, v.Candidates[1].Rejected = "no clear lead", "no clear lead"
	case len(passed) > 0:
		v.Outcome, v.Reason = fallback.Found, fmt.Sprintf("%s is %.2f like the %s %q as it last worked", passed[0].Element, passed[0].Confidence, s.Role, s.Name)
		return passed[0].Control, v
	}
	return nil, v
}
