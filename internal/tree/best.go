package tree

import (
	"slices"

	"github.com/descry/descry/internal/query"
)

// Best returns up to size of the elements under e, in order and each with its
// containers, and how many are left out. It keeps first what some words speak
// of, with the rest of its row, then what is in view, then controls.
func (e *Element) Best(size int, words string) (kept []*Element, omitted int) {
	all := slices.Collect(e.All())
	doubts := doubtsOf(all, query.Fold(words))
	keeps := map[*Element]bool{}
	for _, next := range slices.SortedStableFunc(slices.Values(all), func(a, b *Element) int { return doubts[a] - doubts[b] }) {
		needed := keep(append(slices.Collect(next.holders()), next), func(other *Element) bool { return !keeps[other] })
		if len(keeps)+len(needed) > size {
			break
		}
		for _, other := range needed {
			keeps[other] = true
		}
	}
	kept = keep(all, func(other *Element) bool { return keeps[other] })
	return kept, len(all) - len(kept)
}

// doubtsOf scores what speaks against listing each element.
func doubtsOf(all []*Element, folded string) map[*Element]int {
	const (
		mostMentions = 3 // a hundred rows of Edit must not crowd out the one Log in
		mentioned    = -4
		inItsRow     = -3
		unreachable  = 2
		mereText     = 1
		mereHolder   = 3 // it comes with what it holds
	)
	doubts, times := map[*Element]int{}, map[string]int{}
	for _, e := range all {
		label := query.Fold(e.Label)
		times[label]++
		if label != "" && times[label] <= mostMentions && query.Within(label, folded) {
			doubts[e] += mentioned
			for _, peer := range keep(e.Parent.Children, func(*Element) bool { return e.Parent.Kind == "row" }) {
				doubts[peer] += inItsRow
			}
		}
		switch {
		case e.holder:
			doubts[e] += mereHolder
		case e.Kind == "text" || e.Kind == "cell", times[label] > mostMentions && e.Offscreen:
			doubts[e] += mereText
		}
		if !e.Reachable() {
			doubts[e] += unreachable
		}
	}
	return doubts
}
