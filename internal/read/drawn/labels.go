package drawn

import (
	"image"
	"slices"

	"github.com/descry/descry/internal/ink"
	"github.com/descry/descry/internal/query"
	"github.com/descry/descry/internal/read/layer"
	"github.com/descry/descry/internal/read/region"
	"github.com/descry/descry/internal/read/text"
	"github.com/descry/descry/internal/scene"
)

// This file adds the things that show their label on themselves.

// written adds what stands at each spot, unless the pixels rule out its kind.
func (b *builder) written(r query.Reading, spots []text.Spot) []scene.ID {
	var ids []scene.ID
	for _, spot := range spots {
		id := b.name(b.label(spot.Line), scene.Name{Label: r.Label}, spot)
		n := b.node(id)
		n.Kinds[r.Kind] = b.fitOf(r.Kind, spot, spots)
		n.State.Greyed = layer.Greyed(b.Frame, spot.Box, b.lines)
		if shape, ok := ink.Shape(b.Frame, spot.Box); ok && !spot.InProse {
			n.Box = b.Frame.Box(shape)
		}
		ids = append(ids, id)
	}
	return ids
}

// fitOf says how well a kind suits the text at spot, which is one of all that say the same.
func (b *builder) fitOf(kind query.Kind, spot text.Spot, all []text.Spot) scene.Fit {
	img := b.Frame.Image
	onButton := func(s text.Spot) bool {
		_, ok := b.Button(s.Box)
		return ok
	}
	heads := func(heading, button text.Spot) bool {
		prominent := ink.StyleOf(img, heading.Box).Outranks(ink.StyleOf(img, button.Box)) || b.titlesDialog(heading.Box)
		return prominent && onButton(button) && !onButton(heading)
	}
	var ruledOut bool
	switch kind {
	case query.Button:
		ruledOut = slices.ContainsFunc(all, func(s text.Spot) bool { return heads(spot, s) }) || !onButton(spot) && b.headsField(spot)
	case query.Heading:
		ruledOut = slices.ContainsFunc(all, func(s text.Spot) bool { return heads(s, spot) })
	case query.Tile:
		_, outlined := ink.Outline(b.Frame, spot.Box)
		ruledOut = !outlined || b.headsField(spot)
	}
	if ruledOut {
		return scene.RuledOut
	}
	return scene.Possible
}

// headsField reports whether spot is the label just over a field.
func (b *builder) headsField(spot text.Spot) bool {
	return slices.ContainsFunc(b.Controls(), func(c region.Control) bool {
		caption, ok := captionAt(c, spot.Box)
		tight := ink.Gap(spot.Box, c.Box).Y < spot.Box.Dy() && max(spot.Box.Min.X-c.Box.Min.X, c.Box.Min.X-spot.Box.Min.X) <= spot.Box.Dy()/3
		return ok && caption.Place == region.Over && tight && !c.Doubtful
	})
}

// buttons adds each text that is alone on a button.
func (b *builder) buttons() []scene.ID {
	var ids []scene.ID
	for _, l := range b.Text {
		if outline, ok := b.Button(l.Box); ok {
			id := b.label(l.Line)
			n := b.node(id)
			n.Box, n.Kinds[query.Button] = b.Frame.Box(outline), scene.Possible
			n.State.Greyed = layer.Greyed(b.Frame, l.Box, b.lines)
			ids = append(ids, id)
		}
	}
	return ids
}

// dialogTitles adds the heading of each dialog.
func (b *builder) dialogTitles() []scene.ID {
	var ids []scene.ID
	for _, l := range b.Text {
		if b.titlesDialog(l.Box) {
			id := b.label(l.Line)
			b.node(id).Kinds[query.Heading] = scene.Possible
			ids = append(ids, id)
		}
	}
	return ids
}

// listed adds the items of the open menus, if a reading asks for no others.
func (b *builder) listed(r query.Reading) (ids []scene.ID, complete bool) {
	inMenu := slices.ContainsFunc(r.Scopes, func(s query.Scope) bool { return s.Inside() && s.Kind == query.Popup })
	if !inMenu || !r.Kind.In(query.MenuItem, query.Item, query.Option) {
		return nil, false
	}
	for _, menu := range b.Places(query.Popup) {
		var last text.Run
		for _, l := range b.Inside(menu.Box) {
			if !last.Box.Empty() && ink.Level(last.Box, l.Box) { // a shortcut
				continue
			}
			id := b.label(l.Line)
			b.node(id).Kinds[r.Kind] = scene.Possible
			b.node(id).State.Greyed = layer.Greyed(b.Frame, l.Box, b.lines)
			ids, last = append(ids, id), l
		}
	}
	return ids, ids != nil
}

// titlesDialog reports whether box is the first text of a dialog, alone at its top and on no button.
func (b *builder) titlesDialog(box image.Rectangle) bool {
	const depth = 4 // heights of the text
	for _, dialog := range b.Places(query.Dialog) {
		held := b.Inside(dialog.Box)
		if len(held) > 1 && held[0].Box == box && box.Min.Y-dialog.Box.Min.Y <= depth*box.Dy() {
			_, onButton := b.Button(box)
			return !onButton && !ink.Level(box, held[1].Box)
		}
	}
	return false
}
