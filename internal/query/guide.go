package query

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
)

// This file lets the texts of a screen say what a description's labels stand for.

// likeness says how a text on the screen answers to a label that is not that very text.
type likeness int

const (
	rewrite likeness = iota // the same label, written another way: "Log in" for "sign in"
	longer                  // a label of which enough was said: "Ann Lee" for Ann's row
	topical                 // no text at all, but what a container is about
)

// mostLoose is how many readings Guided may add.
const mostLoose = 48

// Guided returns q with loose readings added, whose labels are those of texts
// that the description may mean in other words. They come after all the rest.
func (q Query) Guided(texts []string) Query {
	screen := newGuide(texts)
	strict := slices.DeleteFunc(slices.Clone(q.Readings), func(r Reading) bool { return r.Loose != 0 })
	whole := slices.DeleteFunc(slices.Clone(strict), func(r Reading) bool { return r.whole != "" })
	// A label is cut up only as a last resort, and never one that is on the screen.
	cut := slices.DeleteFunc(strict, func(r Reading) bool { return r.whole == "" || screen.holds(r.whole) })
	q.Readings = screen.loosened(screen.loosened(nil, whole), cut)
	return q
}

// loosened returns all, and then the strict readings and their loose ones.
func (g guide) loosened(all, strict []Reading) []Reading {
	for _, r := range strict {
		// A visible label wins over an icon, in other words too.
		written := !slices.Equal(g.meant(r.name(), rewrite), []string{r.Label})
		r.reworded = written && len(r.Scopes) == 0
		all = append(all, r)
	}
	limit := len(all) + mostLoose
	for like := rewrite; like <= topical; like++ {
		for _, r := range strict {
			loose, group := g.variants(r, like), len(all)
			// A part of a group could single out one of several that fit.
			if len(all)+len(loose) > limit {
				return all
			}
			for _, v := range loose {
				if v.Loose = group; !slices.ContainsFunc(all, v.Equal) {
					all = append(all, v)
				}
			}
		}
	}
	return all
}

// guide is the texts of a screen, each once. It serves one goroutine.
type guide struct {
	texts []shown
	// meanings remembers what labels may stand for, since a description's readings share them.
	meanings map[sense][]string
}

// sense is a label, and whether it may be short for a longer text.
type sense struct {
	name
	short bool
}

// shown is a text, and the ways in which it may be cut short.
type shown struct {
	raw, folded string
	words       []string
	// plain is the text without a count, a shortcut or a remark in brackets.
	plain string
	// tight and tightPlain are folded and plain, squeezed. Gist is that of plain.
	tight, tightPlain string
	gist              []string
}

// ornamentSigns has a character of every ornament, which spares most texts the pattern.
const ornamentSigns = "([（+⌘⇧⌥⌃Ff"

var (
	ornament = regexp.MustCompile(`(?i)\s*[(\[（][^()]*[)\]）][\s:：*]*$|\s+((ctrl|alt|shift|cmd|meta)\s*\+|[⌘⇧⌥⌃]).*$|\s+F\d{1,2}$`)
	fileName = regexp.MustCompile(`^[^/]*[\pL\pN]\.[a-zA-Z][a-zA-Z0-9]{0,4}$`)
)

func newGuide(texts []string) guide {
	const longest = 120 // bytes; more is prose
	g := guide{meanings: map[sense][]string{}}
	seen := map[string]bool{}
	for _, raw := range texts {
		folded := Fold(raw)
		if folded != "" && len(raw) <= longest && !seen[folded] {
			seen[folded] = true
			plain := folded
			if bare := unadorned(raw); bare != raw {
				plain = Fold(bare)
			}
			g.texts = append(g.texts, shown{raw, folded, strings.Fields(folded), plain, squeezed(folded), squeezed(plain), gist(plain)})
		}
	}
	return g
}

// unadorned returns a text without its ornament. Brackets that do not pair up are the rims of chips, which OCR has read.
func unadorned(raw string) string {
	if !strings.ContainsAny(raw, ornamentSigns) {
		return raw
	}
	plain := ornament.ReplaceAllString(raw, "")
	if strings.Count(plain, "(") != strings.Count(plain, ")") {
		return raw
	}
	return plain
}

func (g guide) has(label string) bool {
	return slices.ContainsFunc(g.texts, func(t shown) bool { return t.folded == label })
}

// holds reports whether some text has the words of a label, however it spaces them.
func (g guide) holds(label string) bool {
	tight := squeezed(label)
	return slices.ContainsFunc(g.texts, func(t shown) bool { return strings.Contains(t.tight, tight) })
}

// mentions reports whether some text has a word, in the singular or the plural.
func (g guide) mentions(word string) bool {
	return slices.ContainsFunc(g.texts, func(t shown) bool { return Mentions(t.folded, word) })
}

// Mentions reports whether a folded text speaks of a topic, as "username" does of "users".
func Mentions(text, topic string) bool {
	if is(topic, "account") && is(text, "account-item") {
		return true
	}
	if strings.ContainsFunc(topic, isCJK) {
		return strings.Contains(text, topic)
	}
	return !slices.ContainsFunc(strings.Fields(topic), func(word string) bool {
		const shortestStem = 4 // "red" is not what "redeploy" speaks of
		stem := singular(word)
		if len(stem) < shortestStem {
			return !slices.Contains(gist(text), stem)
		}
		return !strings.Contains(" "+text, " "+stem)
	})
}

// variants returns r with its labels replaced in every way that is no looser than like.
func (g guide) variants(r Reading, like likeness) []Reading {
	var out []Reading
	for _, label := range g.meant(r.name(), like) {
		v := r
		v.Label, v.reworded = label, label != r.Label
		out = append(out, v)
	}
	for i, s := range r.Scopes {
		var options []Scope
		loosest := like
		if s.Order != 0 { // "the first comment" is not the first text with that word
			loosest = rewrite
		}
		for _, label := range g.meant(s.name(), loosest) {
			if label != s.Label && Within(r.Label, label) { // "Open in New Browser" is part of one label
				continue
			}
			if r.whole != "" && len(strings.Fields(label)) > len(strings.Fields(s.Label))+1 { // a guess upon a guess
				continue
			}
			option := s
			option.Label = label
			options = append(options, option)
		}
		if like == topical && r.whole == "" && s.Own && s.Label != "" && s.Kind.Container() && !s.Kind.In(Row, Column) && g.mentions(s.Label) {
			s.Topic = true
			options = []Scope{s}
		}
		var next []Reading
		for _, v := range out[:min(len(out), mostLoose+1)] {
			for _, option := range options {
				v.Scopes = slices.Clone(v.Scopes)
				v.Scopes[i] = option
				next = append(next, v)
			}
		}
		out = next
	}
	return slices.DeleteFunc(out, r.Equal)
}

// meant returns the labels that n may stand for: itself, if nothing else will do.
func (g guide) meant(n name, like likeness) []string {
	key := sense{n, like >= longer}
	if g.meanings[key] == nil {
		g.meanings[key] = g.meaningsOf(n, key.short)
	}
	return g.meanings[key]
}

func (g guide) meaningsOf(n name, short bool) []string {
	if n.label == "" {
		return []string{""}
	}
	var labels []string
	if g.has(n.label) {
		// Where Ann has a row, Ann Lee's is not meant.
		if labels = []string{n.label}; n.scope && !n.kind.Container() || n.kind == Row {
			return labels
		}
	}
	phrasings := n.phrasings()
	for _, t := range g.texts {
		fits := func(p name) bool { return p.rewrites(t) || short && (p.shortens(t) || g.numbers(p, t)) }
		if t.folded != n.label && slices.ContainsFunc(phrasings, fits) {
			labels = append(labels, t.folded)
		}
	}
	if labels == nil {
		return []string{n.label}
	}
	return labels
}

// numbers reports whether n is "order 1042", t is "1042", and the screen speaks of orders.
func (g guide) numbers(n name, t shown) bool {
	noun, ok := strings.CutSuffix(n.label, t.folded)
	parted := strings.HasSuffix(noun, " ") || strings.ContainsFunc(noun, isCJK)
	wordy := noun != "" && !strings.ContainsFunc(noun, unicode.IsDigit)
	return ok && parted && wordy && (n.scope || n.kind == Row) && strings.ContainsFunc(t.folded, unicode.IsDigit) && g.mentions(strings.TrimSpace(noun))
}

// Needles returns folded words, one of which is in any text that [Query.Guided] could use.
func (q Query) Needles() []string {
	var needles []string
	for _, label := range q.Labels() {
		for _, p := range (name{label: label, kind: Field, own: true}).phrasings() {
			for word := range strings.FieldsSeq(p.label) {
				if !is(word, "slight", "after") {
					needles = append(needles, strings.TrimSuffix(singular(word), "y"))
				}
			}
		}
	}
	slices.Sort(needles)
	return slices.DeleteFunc(slices.Compact(needles), func(needle string) bool { return needle == "" })
}
