// Package drawn builds the scene of a screenshot, from what the readers of text
// and regions find on it.
package drawn

import (
	"context"
	"image"
	"slices"
	"sync"

	"github.com/descry/descry/coords"
	"github.com/descry/descry/internal/ink"
	"github.com/descry/descry/internal/pixel"
	"github.com/descry/descry/internal/query"
	"github.com/descry/descry/internal/read/region"
	"github.com/descry/descry/internal/read/text"
	"github.com/descry/descry/internal/scene"
)

// builder is a scene in the making.
type builder struct {
	*region.Map
	scene scene.Scene
	// labels holds the node of each text by its place, so that readings share it.
	labels map[image.Rectangle]scene.ID
	// regions holds the extent of each container.
	regions map[scene.ID]region.Region
	modal   func() (image.Rectangle, bool)
}

// Read returns what q may refer to on f. The first nodes are the boxes that a
// model gave, if any, placed in the same containers as the rest.
func Read(ctx context.Context, r *text.Reader, f *coords.Frame, q query.Query, answers ...coords.Box) (*scene.Scene, error) {
	sheet, err := r.Sheet(ctx, f, q.Text, q.Labels())
	if err != nil {
		return nil, err
	}
	b := &builder{
		Map: region.New(sheet), scene: scene.Scene{Viewport: f.Viewport},
		labels: map[image.Rectangle]scene.ID{}, regions: map[scene.ID]region.Region{},
		modal: sync.OnceValues(func() (image.Rectangle, bool) { return ink.Modal(f.Image) }),
	}
	var given []scene.ID
	for _, box := range answers {
		given = append(given, b.scene.Add(scene.Node{Box: box, Label: box}))
	}
	for _, l := range sheet.Text {
		b.label(l.Line)
	}
	for _, id := range given {
		b.outlineAround(b.rect(id))
	}
	for _, reading := range q.Readings {
		targets, err := b.targets(ctx, reading)
		if err != nil {
			return nil, err
		}
		for _, scope := range reading.Scopes {
			b.place(slices.Concat(targets, given), scope)
		}
	}
	return &b.scene, nil
}

func (b *builder) node(id scene.ID) *scene.Node { return &b.scene.Nodes[id] }

// rect returns the pixels by which a node is placed.
func (b *builder) rect(id scene.ID) image.Rectangle { return b.Frame.Rect(b.node(id).Label) }

// add makes a node for a thing that fills area and is known by the text in line.
func (b *builder) add(line text.Line, area image.Rectangle, kind query.Kind, fit scene.Fit) scene.ID {
	return b.scene.Add(scene.Node{
		Box: b.Frame.Box(area), Label: b.Frame.Box(line.Box), Point: b.Frame.Point(pixel.Center(line.Box)),
		Text: line.Text, Confidence: line.Confidence, Kinds: map[query.Kind]scene.Fit{kind: fit},
	})
}

// label returns the node of a text.
func (b *builder) label(line text.Line) scene.ID {
	id, ok := b.labels[line.Box]
	if !ok {
		id = b.add(line, line.Box, query.Text, scene.Possible)
		b.labels[line.Box] = id
	}
	return id
}

// outlineAround gives the text near a box its button, so that a point off the label is known to be on it.
func (b *builder) outlineAround(box image.Rectangle) {
	const reach = 12 // heights of the text
	for _, l := range b.Text {
		if gap := ink.Gap(l.Box, box); gap.Y < l.Box.Dy() && gap.X < reach*l.Box.Dy() {
			if shape, ok := ink.Shape(b.Frame, l.Box); ok && ink.Centred(shape, l.Box) {
				b.node(b.label(l.Line)).Box = b.Frame.Box(shape)
			}
		}
	}
}

// name notes that a node goes by the label that was read at spot.
func (b *builder) name(id scene.ID, label string, spot text.Spot) scene.ID {
	n := b.node(id)
	n.Text, n.Confidence = spot.Text, max(spot.Confidence, text.Clear) // readings that agree count as clear
	n.Names = append(n.Names, scene.Name{Label: label, Doubtful: spot.Doubtful})
	if ink.Lit(b.Frame.Image, spot.Box).Empty() {
		dialog, ok := b.modal()
		n.State.Behind = ok && !ink.Holds(dialog, spot.Box) && len(b.Inside(dialog)) > 1
	}
	return id
}

func (b *builder) gap(label string, kind query.Kind, reason string) {
	if reason != "" {
		b.scene.Gaps = append(b.scene.Gaps, scene.Gap{Label: label, Kind: kind, Reason: reason})
	}
}

// targets adds the things that have a reading's label and kind.
func (b *builder) targets(ctx context.Context, r query.Reading) ([]scene.ID, error) {
	if r.Label == "" {
		return b.unlabelled(r), ctx.Err()
	}
	spots, prose := b.Spots(r.Label), r.Kind == "" || r.Kind == query.Text
	if len(spots) == 0 && r.Quoted && prose {
		var err error
		if spots, err = b.InProse(ctx, r.Label); err != nil {
			return nil, err
		}
	}
	b.gap(r.Label, r.Kind, b.Doubt(r.Label, r.Quoted && !prose))
	if r.Kind.Container() {
		return b.containers(query.Scope{Label: r.Label}, r.Kind, true), ctx.Err()
	}
	if !r.Kind.OnLabel() {
		b.gap(r.Label, r.Kind, "text alone does not show where a "+string(r.Kind)+" is")
	}
	var ids []scene.ID
	for _, spot := range spots {
		ids = append(ids, b.name(b.thing(spot, r.Kind), r.Label, spot))
	}
	return ids, ctx.Err()
}

// thing adds what a label stands for, as a thing of some kind.
func (b *builder) thing(spot text.Spot, kind query.Kind) scene.ID {
	if kind == query.Field || kind == query.Dropdown {
		if input, ok := b.Input(spot.Box); ok {
			id := b.add(spot.Line, input, kind, scene.Possible)
			b.node(id).Point = b.node(id).Box.Center()
			return id
		}
	}
	id := b.label(spot.Line)
	n := b.node(id)
	n.Kinds[kind] = scene.Unseen
	if kind.OnLabel() {
		n.Kinds[kind] = scene.Possible
	}
	if shape, ok := ink.Shape(b.Frame, spot.Box); ok && !spot.InProse {
		n.Box = b.Frame.Box(shape)
	}
	return id
}

// unlabelled adds the things of a kind that a reading gives only the place of.
func (b *builder) unlabelled(r query.Reading) []scene.ID {
	b.gap("", r.Kind, "pixels do not show every "+string(r.Kind))
	switch {
	case r.Kind == query.Text && len(r.Scopes) > 0: // "the text under Balance"
		var ids []scene.ID
		for _, l := range b.Text {
			ids = append(ids, b.label(l.Line))
		}
		return ids
	case r.Kind == query.Cell || r.Kind == query.Value:
		return b.cells(r)
	}
	return nil
}
