package ground

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/descry/descry/internal/query"
	"github.com/descry/descry/internal/scene"
)

// This file words the things that a model picks from.

// mostListed bounds a list, at about 15 tokens a line.
const mostListed = 100

// prose is how many words make a line more than a label.
const prose = 6

// The most doubt that is held against a control or a shape, a short text and prose. Each repeat of a name adds one.
const thingDoubt, labelDoubt, proseDoubt = 3, 4, 5

// shortlist returns the things that are likeliest to be meant, in reading order.
func shortlist(things []scene.Thing, description string) []scene.Thing {
	folded := query.Fold(description)
	seen := map[string]int{}
	doubts := map[int]int{} // by index; the fewest go first
	var order []int
	for i, t := range things {
		if t.State.Behind {
			continue
		}
		words := query.Words(t.Label)
		name := string(t.Kind) + t.Label + t.Icon
		seen[name]++
		switch {
		case slices.ContainsFunc(words, func(word string) bool { return query.Mentions(folded, word) }) && len(words) < prose:
		case t.Kind != query.Text:
			doubts[i] = min(seen[name], thingDoubt) // a hundred rows of Edit must not crowd out the one Log in
		case len(words) < prose:
			doubts[i] = min(thingDoubt-1+seen[name], labelDoubt)
		default:
			doubts[i] = proseDoubt
		}
		order = append(order, i)
	}
	slices.SortStableFunc(order, func(a, b int) int { return doubts[a] - doubts[b] })
	order = order[:min(len(order), mostListed)]
	slices.Sort(order)
	list := make([]scene.Thing, len(order))
	for i, at := range order {
		list[i] = things[at]
	}
	return list
}

// line words a thing. The page's text is quoted, so it cannot pass for another line.
func line(t scene.Thing) string {
	var words []string
	mereShade := t.Colour == "dark" || t.Colour == "light" // it may be that of the ink or of the fill
	if t.Kind != query.Text && !mereShade {
		words = append(words, t.Colour)
	}
	words = append(words, t.Icon, cmp.Or(t.Form, string(t.Kind)))
	if t.Label != "" {
		words = append(words, fmt.Sprintf("%.40q", t.Label))
	}
	if t.Value != "" && t.Value != t.Label {
		words = append(words, fmt.Sprintf("showing %.24q", t.Value))
	}
	if checked, _ := t.Checked(); checked {
		words = append(words, "checked")
	}
	words = append(words, fmt.Sprintf("at %.0f,%.0f", t.Point.X, t.Point.Y))
	return strings.Join(slices.DeleteFunc(words, func(w string) bool { return w == "" }), " ")
}

func numbered(list []scene.Thing) string {
	var b strings.Builder
	for i, t := range list {
		fmt.Fprintf(&b, "%d %s\n", i+1, line(t))
	}
	return b.String()
}

// listLines matches what numbered returns.
var listLines = regexp.MustCompile(`(?m)(^\d+ .* at -?\d+,-?\d+\n)+`)

// WithoutList returns a prompt fit for a log. A list may hold what was typed into a field.
func WithoutList(prompt string) string {
	return listLines.ReplaceAllStringFunc(prompt, func(list string) string {
		return fmt.Sprintf("(%d listed)\n", strings.Count(list, "\n"))
	})
}
