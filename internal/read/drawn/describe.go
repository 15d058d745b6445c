package drawn

import (
	"context"
	"image"
	"slices"

	"github.com/descry/descry/coords"
	"github.com/descry/descry/internal/ink"
	"github.com/descry/descry/internal/query"
	"github.com/descry/descry/internal/read/text"
	"github.com/descry/descry/internal/resolve"
	"github.com/descry/descry/internal/scene"
)

// mostTitles is how many of the texts over a thing are tried as the title of its section.
const mostTitles = 8

// Describe returns a description that finds n on f and nothing else, or "". Node n was read there for q.
func (r *Reader) Describe(ctx context.Context, f *coords.Frame, q query.Query, n scene.Node) string {
	v, err := r.view(ctx, f, q.Text)
	if err != nil {
		return ""
	}
	label := f.Rect(n.Label)
	thing := resolve.Subject{Picture: n.Text, Places: append(v.rowOf(label), v.titleOf(label)...)}
	if !n.Pictured() {
		thing.Picture, thing.Labels, thing.Nouns = "", []string{n.Text}, slices.Compact([]string{"", q.WordFor(q.Main.Kind)})
	}
	return resolve.Describe(thing, func(tried query.Query) bool {
		seen, err := r.Read(ctx, f, tried)
		if err != nil {
			return false
		}
		result := resolve.Find(seen, tried)
		return result.Status == resolve.Found && f.Rect(seen.Nodes[result.Match].Label).Overlaps(label)
	})
}

// rowOf returns the first two clear texts that are in label's row, and on no button.
func (v *view) rowOf(label image.Rectangle) (places []resolve.Place) {
	row := v.Row(label)
	cells := those(v.Inside(row.Box), func(l text.Run) bool {
		_, onButton := v.Button(l.Box)
		return l.Confidence >= text.Clear && !l.Box.Overlaps(label) && row.Has(l.Box) && !onButton
	})
	slices.SortStableFunc(cells, func(a, b text.Run) int { return a.Box.Min.X - b.Box.Min.X })
	for _, l := range cells[:min(len(cells), 2)] {
		places = append(places, resolve.Place{Link: resolve.InRow, Name: l.Text})
	}
	return places
}

// titleOf returns the nearest text that heads label, if there is one.
func (v *view) titleOf(label image.Rectangle) []resolve.Place {
	over := those(v.Text, func(l text.Run) bool { return l.Confidence >= text.Clear && l.Box.Max.Y <= label.Min.Y })
	distance := func(l text.Run) int {
		gap := ink.Gap(l.Box, label)
		return max(gap.X, 0) + gap.Y
	}
	slices.SortStableFunc(over, func(a, b text.Run) int { return distance(a) - distance(b) })
	for _, l := range over[:min(len(over), mostTitles)] {
		if section, titled := v.Section(l.Box); titled && section.Has(label) {
			return []resolve.Place{{Link: resolve.In, Name: l.Text}}
		}
	}
	return nil
}
