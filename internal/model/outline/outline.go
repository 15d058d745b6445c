// Package outline turns a page's controls into the short numbered list that a
// model reads, and asks it to pick from that list.
package outline

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/descry/descry/internal/query"
	"github.com/descry/descry/internal/read/dom"
)

// lineBytes is the mean length that a list's lines may have, which keeps 40 under 2 KB.
const lineBytes = 50

// List is controls numbered from 1.
type List []*dom.Control

// Best returns up to size of the controls that are likeliest to be what the
// words are about, in document order.
func Best(controls []*dom.Control, words string, size int) List {
	wanted := pairs(words)
	scores := map[*dom.Control]float64{}
	for _, c := range controls {
		hints := c.HTMLID + " " + c.Attributes["name"] + " " + c.Attributes["href"] + " " + c.Attributes["title"]
		score := 3*share(pairs(c.Name), wanted) + share(pairs(c.Context), wanted) + share(pairs(hints), wanted)
		for _, good := range [...]bool{c.Fits, c.Fits, c.Usable, c.Usable, !c.InRow} {
			if good {
				score++
			}
		}
		scores[c] = score
	}
	best := func(a, b *dom.Control) int { return cmp.Compare(scores[b], scores[a]) }
	ranked, repeats := slices.SortedStableFunc(slices.Values(controls), best), map[string]float64{}
	for _, c := range ranked { // a hundred rows of Edit must not crowd out the one Log in
		scores[c] -= min(repeats[c.Role+c.Name]/2, 3)
		repeats[c.Role+c.Name]++
	}
	slices.SortStableFunc(ranked, best)
	room, kept := size*lineBytes, map[*dom.Control]bool{}
	for i, c := range ranked[:min(len(ranked), size)] {
		if room -= len(line(size, c)) + 1; room < 0 && i > 0 {
			break
		}
		kept[c] = true
	}
	return slices.DeleteFunc(slices.Clone(controls), func(c *dom.Control) bool { return !kept[c] })
}

// pairs returns the pairs of adjacent letters in a text, which stand in for
// words in any language and survive an ending.
func pairs(text string) map[[2]rune]bool {
	set, runes := map[[2]rune]bool{}, []rune(" "+query.Fold(text)+" ")
	for i := range len(runes) - 1 {
		set[[2]rune{runes[i], runes[i+1]}] = true
	}
	return set
}

// share is how much of a is in b.
func share(a, b map[[2]rune]bool) float64 {
	n := 0
	for pair := range a {
		if b[pair] {
			n++
		}
	}
	return float64(n) / float64(len(a))
}

// String returns a line for each control. The page's text is quoted, so it
// cannot pass for another line.
func (l List) String() string {
	var b strings.Builder
	for i, c := range l {
		b.WriteString(line(i+1, c) + "\n")
	}
	return b.String()
}

func line(number int, c *dom.Control) string {
	text := fmt.Sprintf("%d %.20s %.40q", number, query.Fold(c.Role), c.Name)
	if hint := cmp.Or(c.HTMLID, c.Attributes["name"], c.Attributes["href"], strings.Join(c.Classes, " ")); c.Name == "" && hint != "" {
		text += fmt.Sprintf(" (%.30q)", hint)
	}
	if c.Context != "" {
		text += fmt.Sprintf(" in %.28q", c.Context)
	}
	for _, state := range [...]struct {
		on   bool
		word string
	}{{!c.Usable, " hidden"}, {c.Disabled, " disabled"}, {c.Filled, " filled"}, {c.Checked != nil && *c.Checked, " checked"}} {
		if state.on {
			text += state.word
		}
	}
	return text
}
