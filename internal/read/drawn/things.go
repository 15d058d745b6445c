package drawn

import (
	"context"
	"errors"
	"image"
	"maps"
	"slices"
	"strings"

	"github.com/descry/descry/coords"
	"github.com/descry/descry/internal/ink"
	"github.com/descry/descry/internal/pixel"
	"github.com/descry/descry/internal/query"
	"github.com/descry/descry/internal/read/layer"
	"github.com/descry/descry/internal/read/mark"
	"github.com/descry/descry/internal/read/region"
	"github.com/descry/descry/internal/read/shape"
	"github.com/descry/descry/internal/read/text"
	"github.com/descry/descry/internal/scene"
)

// This file lists all that a screen shows.

// The words for looks, the plainest first.
const (
	colourWords = "red orange yellow green teal blue purple pink brown black white grey dark light"
	formWords   = "cube ball cylinder cone circle ring square triangle diamond pentagon hexagon star ellipse rectangle"
)

// Things returns the labels, controls, icons and shapes of f in reading order. Chinese is read if hint has some.
func (r *Reader) Things(ctx context.Context, f *coords.Frame, hint string) ([]scene.Thing, error) {
	v, err := r.view(ctx, f, hint)
	if err != nil {
		return nil, err
	}
	if v.mostlyUnread() && !text.HasHan(hint) { // an English description may be of a Chinese screen
		chinese, err := r.view(ctx, f, "中")
		if err == nil {
			return await(ctx, chinese.things)
		}
		if !errors.Is(err, text.ErrUnavailable) {
			return nil, err
		}
	}
	return await(ctx, v.things)
}

// await returns what work gives, unless ctx ends first. The work then finishes alone, since its result is kept.
func await[T any](ctx context.Context, work func() T) (result T, err error) {
	done := make(chan T, 1)
	go func() { done <- work() }()
	select {
	case result = <-done:
		return result, nil
	case <-ctx.Done():
		return result, ctx.Err()
	}
}

func (v *view) mostlyUnread() bool {
	unclear := those(v.Runs, func(l text.Run) bool { return !l.Icon() && l.Confidence < text.Clear })
	return 2*len(unclear) > len(v.Runs)
}

func (v *view) listThings() []scene.Thing {
	return v.thingsWith(those(v.Controls(), func(c region.Control) bool { return !c.Doubtful }))
}

// thingsWith lists some controls, and all that is not in one.
func (v *view) thingsWith(controls []region.Control) []scene.Thing {
	inControl := func(box image.Rectangle) bool {
		return slices.ContainsFunc(controls, func(c region.Control) bool { return ink.Holds(c.Box, box) })
	}
	var all []scene.Thing
	for _, c := range controls {
		all = append(all, v.controlThing(c))
	}
	for _, l := range v.Text {
		if !inControl(l.Box) {
			all = append(all, v.textThing(l))
		}
	}
	for _, l := range v.Parts {
		all = append(all, v.textThing(l))
	}
	for _, m := range v.Marks {
		toggle := slices.ContainsFunc(controls, func(c region.Control) bool { return c.Mark.Box == m.Box })
		if !toggle && !v.worded(m) && m.Chance(mark.Text) < mark.Sure {
			all = append(all, v.iconThing(m))
		}
	}
	all = v.withShapes(all)
	for i, t := range all {
		all[i].State.Behind = v.Layers().Behind(v.Frame.Rect(t.Ink))
	}
	slices.SortStableFunc(all, func(a, b scene.Thing) int { return int(a.Ink.X - b.Ink.X) })
	ink.Sort(all, func(t scene.Thing) image.Rectangle { return v.Frame.Rect(t.Ink) })
	return all
}

// worded reports whether a mark is a part of a text, or has taken in a label that stands against a picture.
func (v *view) worded(m mark.Mark) bool {
	const wordShape = 2 // the least width of a word, in heights
	return slices.ContainsFunc(v.Text, func(l text.Run) bool {
		takenIn := ink.Holds(m.Box, l.Box) && l.Box.Dx() >= wordShape*l.Box.Dy()
		return l.Confidence >= text.Clear && (ink.Holds(l.Box, m.Box) || takenIn)
	})
}

// thing returns a thing that is no more than its ink.
func (v *view) thing(kind query.Kind, own image.Rectangle) scene.Thing {
	box := v.Frame.Box(own)
	return scene.Thing{Kind: kind, Box: box, Ink: box, Point: v.Frame.Point(pixel.Center(own)), Looks: map[string]scene.Fit{}}
}

func (v *view) controlThing(c region.Control) scene.Thing {
	kind := query.Field
	for _, other := range []query.Kind{query.Dropdown, query.Checkbox, query.Radio, query.Switch} {
		if c.Kinds[other] >= scene.Likely || c.Kinds[other] > c.Kinds[kind] {
			kind = other
		}
	}
	t := v.thing(kind, c.Box)
	if checked, known := c.Checked(); known {
		maps.Copy(t.Looks, scene.Ticked(checked))
	}
	t.Value = v.textIn(c.Box)
	sure := those(c.Captions, func(caption region.Caption) bool { return !caption.Doubtful })
	if len(sure) > 0 {
		t.Label = v.textIn(slices.MinFunc(sure, func(a, b region.Caption) int { return int(a.Place - b.Place) }).Box)
	}
	return t
}

func (v *view) textIn(box image.Rectangle) string {
	var texts []string
	for _, l := range v.Inside(box) {
		texts = append(texts, l.Text)
	}
	return strings.Join(texts, " ")
}

func (v *view) textThing(l text.Run) scene.Thing {
	t := v.thing(query.Text, l.Box)
	t.Label, t.Unclear = l.Text, l.Confidence < text.Clear
	if outline, ok := v.Button(l.Box); ok {
		t.Kind, t.Box = query.Button, v.Frame.Box(outline)
	} else if outline, ok := v.Ground.Shape(l.Box); ok && len(v.Inside(outline)) == 1 {
		t.Box = v.Frame.Box(outline)
	}
	t.State.Greyed = layer.Greyed(v.Frame, l.Box, v.lines)
	v.tint(&t, l.Box)
	return t
}

func (v *view) iconThing(m mark.Mark) scene.Thing {
	t := v.thing(query.Icon, m.Box)
	t.Icons = map[string]float64{}
	for _, g := range m.Guesses {
		t.Icons[g.Class] = g.Probability
	}
	if best := m.Guesses[0]; best.Probability >= mark.Sure && best.Class != mark.Other {
		t.Icon = best.Class
	}
	if outline, ok := v.Button(m.Box); ok && len(v.Inside(outline)) == 0 {
		t.Box = v.Frame.Box(outline)
	}
	v.tint(&t, m.Box)
	return t
}

// tint judges the colours of a label or an icon.
func (v *view) tint(t *scene.Thing, own image.Rectangle) {
	fill, stroke := shape.Of(v.Frame, own)
	t.Colour = judgeAll(t.Looks, colourWords, func(colour string) shape.Fit { return shape.Called(colour, fill, stroke) })
}

// judgeAll notes how well each of the words fits, and returns the first that surely does.
func judgeAll(looks map[string]scene.Fit, words string, fit func(string) shape.Fit) (best string) {
	for word := range strings.FieldsSeq(words) {
		looks[word] = fit(word).InScene()
		if best == "" && looks[word] == scene.Sure {
			best = word
		}
	}
	return best
}

// withShapes adds the shapes that are things of their own, and not the button or the panel that others are on.
func (v *view) withShapes(things []scene.Thing) []scene.Thing {
	all := things
	for _, s := range v.shapes() {
		box := v.Frame.Box(s.Box)
		overlaid := func(t scene.Thing) bool { return box.Contains(t.Ink.Center()) || t.Ink.Contains(box.Center()) }
		if s.Chart == 0 && (min(box.W, box.H) < leastThing || slices.ContainsFunc(things, overlaid)) {
			continue
		}
		t := v.thing(query.Shape, s.Box)
		t.Point = v.Frame.Point(s.Point)
		t.Colour = judgeAll(t.Looks, colourWords, s.Is)
		t.Form = judgeAll(t.Looks, formWords, func(form string) shape.Fit { return s.Forms[form] })
		for _, part := range []query.Kind{query.Bar, query.Slice} {
			if s.Chart != 0 && s.Forms[string(part)] != shape.No {
				t.Kind, t.Form = part, ""
			}
		}
		all = append(all, t)
	}
	return all
}
