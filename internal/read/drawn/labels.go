package drawn

import (
	"image"
	"slices"
	"strings"

	"github.com/descry/descry/internal/ink"
	"github.com/descry/descry/internal/pixel"
	"github.com/descry/descry/internal/query"
	"github.com/descry/descry/internal/read/layer"
	"github.com/descry/descry/internal/read/mark"
	"github.com/descry/descry/internal/read/region"
	"github.com/descry/descry/internal/read/text"
	"github.com/descry/descry/internal/scene"
)

// This file adds the things that show their label on themselves.

// pagePitch is the most between the numbers of a pager, in their heights.
const pagePitch = 5

// written adds what stands at each spot, unless the pixels rule out its kind.
func (b *builder) written(r query.Reading, spots []text.Spot) []scene.ID {
	var ids []scene.ID
	for _, spot := range spots {
		// As in the DOM, a field's label stands for the field.
		if field, ok := b.fieldOf(spot); ok && r.Kind == "" {
			id := b.name(b.control(field, spot.Line), scene.Name{Label: r.Label}, spot)
			b.node(id).Kinds[""] = scene.Possible
			ids = append(ids, id)
			continue
		}
		id := b.name(b.label(spot.Line), scene.Name{Label: r.Label}, spot)
		n := b.node(id)
		n.Kinds[r.Kind] = b.fitOf(r.Kind, spot, spots)
		n.State.Greyed = layer.Greyed(b.Frame, spot.Box, b.lines)
		if shape, ok := b.Ground.Shape(spot.Box); ok && !spot.InProse {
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
	_, captions := b.fieldOf(spot)
	var ruledOut bool
	switch kind {
	case query.Button:
		ruledOut = slices.ContainsFunc(all, func(s text.Spot) bool { return heads(spot, s) }) || captions
		if !ruledOut && !onButton(spot) && b.HeadsColumn(spot.Box) && !b.marked(spot.Box) {
			return scene.Unseen // only a sorting arrow would show that a header is a button
		}
	case query.Heading:
		ruledOut = slices.ContainsFunc(all, func(s text.Spot) bool { return heads(s, spot) })
	case query.Tile:
		_, outlined := b.Ground.Outline(spot.Box)
		ruledOut = !outlined || captions
	case query.Page:
		ruledOut = !slices.ContainsFunc(b.Runs, func(l text.Run) bool {
			return l.Numeric() && l.Box != spot.Box && ink.Level(l.Box, spot.Box) && ink.Gap(l.Box, spot.Box).X <= pagePitch*spot.Box.Dy()
		})
	}
	if ruledOut {
		return scene.RuledOut
	}
	return scene.Possible
}

// marked reports whether an icon stands close after a label.
func (b *builder) marked(label image.Rectangle) bool {
	return slices.ContainsFunc(b.Marks, func(m mark.Mark) bool {
		return ink.Level(m.Box, label) && m.Box.Min.X >= label.Max.X && ink.Gap(m.Box, label).X <= 2*label.Dy()
	})
}

// fieldOf returns the input that spot is plainly the label of: it is tight over it, or ends in a colon or a star.
func (b *builder) fieldOf(spot text.Spot) (region.Control, bool) {
	h, img := spot.Box.Dy(), b.Frame.Image
	found := those(b.Controls(), func(c region.Control) bool {
		caption, ok := captionAt(c, spot.Box)
		if !ok || c.Doubtful || caption.Doubtful || c.Kinds[query.Field] == scene.RuledOut || caption.Place >= region.Within {
			return false
		}
		flush := pixel.Abs(spot.Box.Min.X-c.Box.Min.X) <= h/3 // but for the side bearing of a letter
		tight := caption.Place == region.Over && flush && ink.Gap(spot.Box, c.Box).Y <= 2*h
		prompts := strings.TrimRight(spot.Text, ":：*") != spot.Text
		link := ink.TintOf(img, spot.Box).Coloured()
		return tight && c.Framed && !link || prompts
	})
	if len(found) != 1 || spot.InProse {
		return region.Control{}, false
	}
	_, onButton := b.Button(spot.Box)
	return found[0], !onButton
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
func (v *view) titlesDialog(box image.Rectangle) bool {
	const depth = 4 // heights of the text
	for _, dialog := range v.Places(query.Dialog) {
		held := v.Inside(dialog.Box)
		if len(held) > 1 && held[0].Box == box && box.Min.Y-dialog.Box.Min.Y <= depth*box.Dy() {
			_, onButton := v.Button(box)
			return !onButton && !ink.Level(box, held[1].Box)
		}
	}
	return false
}

// values adds the text that each place of a reading's caption names: the next, or the rest of its own line.
func (b *builder) values(r query.Reading) []scene.ID {
	b.gap("", query.Stated, unshown)
	label := r.Caption()
	var ids []scene.ID
	add := func(l text.Line, value string) scene.ID {
		id := b.shared(query.Stated, l, l.Box)
		b.node(id).Kinds[query.Stated], b.node(id).Looks = scene.Possible, scene.Valued(value)
		ids = append(ids, id)
		return id
	}
	var lines []image.Rectangle
	for _, l := range b.Text {
		value, ok := query.After(label, l.Text)
		if !ok || r.Loose != 0 {
			continue
		}
		id, caption := add(l.Line, value), b.add(l.Line, l.Box)
		at := slices.IndexFunc(l.Words, func(w text.Word) bool { return strings.Contains(w.Text, strings.Fields(value)[0]) })
		b.node(id).Point = b.Frame.Point(pixel.Center(l.Words[max(at, 0)].Box))
		n := b.node(caption)
		n.Names, n.Kinds[""], n.Beside = []scene.Name{{Label: label}}, scene.Possible, []scene.ID{id}
		lines = append(lines, l.Box)
	}
	for _, spot := range b.sheet.Spots(label) {
		if l, ok := b.ValueOf(spot.Box); ok && !slices.ContainsFunc(lines, spot.Box.Overlaps) {
			add(l.Line, l.Text)
		}
	}
	return ids
}
