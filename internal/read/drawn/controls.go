package drawn

import (
	"context"
	"image"
	"maps"
	"slices"
	"sync"

	"github.com/descry/descry/coords"
	"github.com/descry/descry/internal/ink"
	"github.com/descry/descry/internal/query"
	"github.com/descry/descry/internal/read/layer"
	"github.com/descry/descry/internal/read/mark"
	"github.com/descry/descry/internal/read/region"
	"github.com/descry/descry/internal/read/text"
	"github.com/descry/descry/internal/scene"
)

// This file adds fields, dropdowns, toggles and sliders.

// controls adds those that a label at one of the spots names.
func (b *builder) controls(r query.Reading, spots []text.Spot) []scene.ID {
	if r.Kind == query.Slider {
		return b.sliders(r.Label, spots)
	}
	var ids []scene.ID
	for _, c := range b.Controls() {
		if c.Kinds[r.Kind] == scene.RuledOut {
			continue
		}
		before := len(ids)
		for _, spot := range spots {
			caption, ok := captionAt(c, spot.Box)
			if !ok || b.holdsAnother(c, spot.Box, r.Kind) {
				continue
			}
			name := scene.Name{Label: r.Label, Doubtful: caption.Doubtful || c.Doubtful && r.Kind.Checkable()}
			if caption.Place >= region.Within || c.Doubtful {
				name.Rank = 1
			}
			ids = append(ids, b.name(b.control(c, spot.Line), name, spot))
		}
		searches := r.Kind == query.Field && r.Label == "search" && b.searches(c.Box)
		chooses := r.Kind == query.Dropdown && slices.ContainsFunc(b.Inside(c.Box), func(l text.Run) bool { return query.Chooses(r.Label, l.Folded) })
		if len(ids) == before && !c.Doubtful && (searches || chooses) {
			id := b.control(c, text.Line{Box: c.Box})
			b.node(id).Names = append(b.node(id).Names, scene.Name{Label: r.Label, Rank: 1})
			ids = append(ids, id)
		}
	}
	return ids
}

// holdsAnother reports whether c has a smaller control of a kind in it, which the same label names.
func (b *builder) holdsAnother(c region.Control, label image.Rectangle, kind query.Kind) bool {
	return slices.ContainsFunc(b.Controls(), func(inner region.Control) bool {
		_, named := captionAt(inner, label)
		return named && inner.Box != c.Box && inner.Box.In(c.Box) && inner.Kinds[kind] != scene.RuledOut && !inner.Doubtful
	})
}

// captionAt returns the caption of c that a label is, or is part of.
func captionAt(c region.Control, label image.Rectangle) (region.Caption, bool) {
	for _, caption := range c.Captions {
		if ink.Holds(label, caption.Box) || ink.Holds(caption.Box, label) {
			return caption, true
		}
	}
	return region.Caption{}, false
}

// searches reports whether an input has a magnifier in it or next to it.
func (b *builder) searches(input image.Rectangle) bool {
	return slices.ContainsFunc(b.Marks, func(m mark.Mark) bool {
		return ink.Level(m.Box, input) && ink.Gap(m.Box, input).X <= input.Dy() && m.Chance("search") >= mark.Sure
	})
}

// control returns the node of c as it goes by a caption.
func (b *builder) control(c region.Control, caption text.Line) scene.ID {
	id := b.shared(query.Field, caption, c.Box)
	n := b.node(id)
	n.Point = n.Box.Center()
	// A placeholder is clear of the buttons that a field may hold.
	if caption.Box != c.Box && caption.Box.In(c.Box) && !c.Mark.Box.Overlaps(c.Box) {
		n.Point.X = n.Label.Center().X
	}
	maps.Copy(n.Kinds, c.Kinds)
	if checked, known := c.Checked(); known {
		maps.Copy(n.Looks, scene.Ticked(checked))
	}
	return id
}

// bareControls adds every control of a kind, whatever it is called.
func (b *builder) bareControls(kind query.Kind) []scene.ID {
	var ids []scene.ID
	for _, c := range b.Controls() {
		if c.Kinds[kind] == scene.RuledOut || c.Doubtful && !kind.Checkable() {
			continue
		}
		id := b.control(c, text.Line{Box: c.Box})
		b.node(id).Names = append(b.node(id).Names, scene.Name{Doubtful: c.Doubtful})
		ids = append(ids, id)
	}
	return ids
}

func (b *builder) sliders(label string, spots []text.Spot) []scene.ID {
	var ids []scene.ID
	for _, spot := range spots {
		if track, ok := b.Slider(spot.Box); ok {
			c := region.Control{Box: track, Kinds: map[query.Kind]scene.Fit{query.Slider: scene.Likely}}
			ids = append(ids, b.name(b.control(c, spot.Line), scene.Name{Label: label}, spot))
		}
	}
	return ids
}

// Toggle returns the one checkbox, radio button or switch of f that lies in
// area, or else that the text in area names. Its box is empty if there is none.
func (r *Reader) Toggle(ctx context.Context, f *coords.Frame, area image.Rectangle) (region.Control, error) {
	inside := func(c region.Control) bool { return ink.Holds(area, c.Box) || ink.Holds(c.Box, area) }
	// This much takes no OCR.
	bare := region.New(text.Unread(f), r.sketch(f).marks(), sync.OnceValue(func() layer.Layers { return layer.Read(f, nil) }))
	if found := those(bare.Toggles(), inside); len(found) > 0 {
		return only(found), nil
	}
	v, err := r.view(ctx, f, "-")
	if err != nil {
		return region.Control{}, err
	}
	return only(those(v.Toggles(), func(c region.Control) bool {
		_, ok := captionAt(c, area)
		return ok
	})), nil
}

// Field returns the inside of the text field that has a point, or nothing.
func (r *Reader) Field(ctx context.Context, f *coords.Frame, p image.Point) (box image.Rectangle, err error) {
	v, err := r.view(ctx, f, "-")
	if err != nil {
		return box, err
	}
	for _, c := range v.Controls() {
		if c.Kinds[query.Field] != scene.RuledOut && p.In(c.Box) && (box.Empty() || c.Box.In(box)) {
			box = c.Box
		}
	}
	return box, nil
}

func only(toggles []region.Control) region.Control {
	if len(toggles) != 1 {
		return region.Control{}
	}
	return toggles[0]
}

// those returns the things that pass a test.
func those[T any](things []T, test func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(things), func(thing T) bool { return !test(thing) })
}
