package drawn

import (
	"image"
	"slices"

	"github.com/disintegration/imaging"

	"github.com/descry/descry/internal/ink"
	"github.com/descry/descry/internal/pixel"
	"github.com/descry/descry/internal/query"
	"github.com/descry/descry/internal/read/mark"
	"github.com/descry/descry/internal/read/text"
	"github.com/descry/descry/internal/scene"
)

// icons adds those that answer to a reading's label.
func (b *builder) icons(r query.Reading) []scene.ID {
	classes := r.Icons()
	if classes == nil {
		return nil
	}
	// With no kind, "options" is as likely part of "Advanced options" as a gear.
	worded := r.Kind == "" && slices.ContainsFunc(b.Text, func(l text.Run) bool { return query.Within(r.Label, l.Folded) })
	sure := those(b.Marks, func(m mark.Mark) bool { return m.Chance(classes...) >= mark.Sure })
	var ids []scene.ID
	for _, m := range b.Marks {
		chance := m.Chance(classes...)
		// The icon of a button that says "Empty bin" is no delete button.
		if chance < mark.Possible || r.Kind != query.Icon && b.Decorates(m.Box) {
			continue
		}
		id := b.icon(m, r.Kind)
		n := b.node(id)
		n.Text, n.Confidence = r.Label, chance
		twin := chance >= mark.Sure || slices.ContainsFunc(sure, func(named mark.Mark) bool { return sameDrawing(b.Frame.Image, named.Box, m.Box) })
		n.Names = append(n.Names, scene.Name{Label: r.Label, Pictured: true, Doubtful: chance < mark.Sure || worded, Twin: twin})
		ids = append(ids, id)
	}
	return ids
}

// sameDrawing reports whether two marks may be one icon, whatever their sizes and colours.
func sameDrawing(img *image.RGBA, a, b image.Rectangle) bool {
	const (
		side     = 8  // cells, coarse enough for a badge or a bolder stroke not to count
		mostFlaw = 22 // ink of 255, by which a cell differs on average
	)
	grid := func(box image.Rectangle) []uint8 {
		return imaging.Resize(ink.Cover(img, box), side, side, imaging.Linear).Pix
	}
	ours, theirs := grid(a), grid(b)
	flaw := 0
	for i := 0; i < len(ours); i += 4 { // grey, as RGBA
		flaw += pixel.Abs(int(ours[i]) - int(theirs[i]))
	}
	return flaw <= mostFlaw*side*side
}

// mayShow reports whether some icon may be of the classes.
func (b *builder) mayShow(classes []string) bool {
	return slices.ContainsFunc(b.Marks, func(m mark.Mark) bool { return m.Chance(classes...) >= mark.Possible })
}

// icon returns the node of a mark, as a thing of some kind.
func (b *builder) icon(m mark.Mark, kind query.Kind) scene.ID {
	id := b.shared(query.Icon, text.Line{Box: m.Box, Confidence: m.Guesses[0].Probability}, m.Box)
	n := b.node(id)
	n.Kinds[kind] = scene.Possible
	if outline, ok := b.Button(m.Box); ok {
		n.Box = b.Frame.Box(outline)
	}
	return id
}

// iconsBy adds the icon that stands just before or over a label that is no icon's name: "the Reports icon".
func (b *builder) iconsBy(r query.Reading, spots []text.Spot) []scene.ID {
	if r.Own && r.Icons() != nil {
		return nil
	}
	var ids []scene.ID
	for _, spot := range spots {
		for _, m := range those(b.Marks, func(m mark.Mark) bool { return illustrates(m.Box, spot.Box) && m.Chance(mark.Text) < mark.Possible }) {
			id := b.icon(m, query.Icon)
			b.name(id, scene.Name{Label: r.Label}, spot)
			ids = append(ids, id)
		}
	}
	return ids
}

// illustrates reports whether an icon stands close before a label, or close over it.
func illustrates(icon, label image.Rectangle) bool {
	const furthest = 150 // percent of the height of the taller
	gap, reach := ink.Gap(icon, label), max(icon.Dy(), label.Dy())*furthest/100
	before := ink.Level(icon, label) && icon.Max.X <= label.Min.X && gap.X <= reach
	over := ink.Centred(icon, label) && icon.Max.Y <= label.Min.Y && gap.Y <= reach
	return before || over
}

// bareIcons adds every icon that stands alone, or only those on a button, as things of a kind.
func (b *builder) bareIcons(kind query.Kind, onButton bool) []scene.ID {
	var ids []scene.ID
	for _, m := range b.Marks {
		if _, outlined := b.Button(m.Box); m.Chance(mark.Text) < mark.Possible && (outlined || !onButton) {
			ids = append(ids, b.icon(m, kind))
		}
	}
	return ids
}
