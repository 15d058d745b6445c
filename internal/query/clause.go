package query

import (
	"slices"
	"strings"
)

// NeedsModel reports whether q singles out its target by a clause that no reading
// accounts for, as in "the node that feeds Review". Only a label with those very
// words could match it, and one that is typed as it is shown would start with a capital.
func (q Query) NeedsModel() bool {
	ts := tokenize(q.Text)
	at := slices.IndexFunc(ts, func(t token) bool { return !t.quoted && slices.Contains([]string{"that", "which", "whose"}, t.raw) })
	const shortestLead = 2 // an article and a kind
	if at < shortestLead || at == len(ts)-1 || ts[0].raw != "the" {
		return false
	}
	lead := ts[1:at]
	_, kind := kindOf(lead[len(lead)-1].folded)
	own := !lead.hasQuote() && lead.text() == strings.ToLower(lead.text())
	pronoun := ts[at].folded
	accounts := func(r Reading) bool {
		inScope := slices.ContainsFunc(r.Scopes, func(s Scope) bool { return Within(pronoun, s.Label) })
		return !inScope && !Within(pronoun, r.Label)
	}
	return kind && own && !slices.ContainsFunc(q.Readings, accounts)
}
