package drawn

import (
	"context"
	"errors"
	"image"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/descry/descry/coords"
	"github.com/descry/descry/internal/ink"
	"github.com/descry/descry/internal/pixel"
	"github.com/descry/descry/internal/query"
	"github.com/descry/descry/internal/read/region"
	"github.com/descry/descry/internal/read/shape"
	"github.com/descry/descry/internal/read/text"
	"github.com/descry/descry/internal/scene"
)

// This file finds what holds the things of a screen.

// Layout returns the things of f, and their containers.
func (r *Reader) Layout(ctx context.Context, f *coords.Frame) (scene.Layout, error) {
	v, err := r.fullView(ctx, f)
	if err != nil {
		return scene.Layout{}, err
	}
	controls := those(v.Controls(), func(c region.Control) bool { return !c.Doubtful && !v.isBar(c) })
	for i, c := range controls {
		controls[i].Captions = those(c.Captions, func(caption region.Caption) bool { return !v.towers(caption.Box, c) })
	}
	things := those(v.withoutFalseCharts(v.thingsWith(controls)), func(t scene.Thing) bool { return !v.isPane(t) })
	v.nameChartParts(things)
	return scene.Layout{Things: things, Holders: slices.Concat(v.floating(), v.panels(), v.tables())}, ctx.Err()
}

// fullView is view with Chinese read too, if f has some. An icon or two may pass for a character.
func (r *Reader) fullView(ctx context.Context, f *coords.Frame) (*view, error) {
	const fewest = 2 // labels
	v, err := r.view(ctx, f, "-")
	if err != nil || len(v.Text)-len(v.clearText()) < fewest {
		return v, err
	}
	chinese, err := r.view(ctx, f, "中")
	if errors.Is(err, text.ErrUnavailable) {
		return v, nil
	} else if err != nil {
		return nil, err
	}
	worded := func(l text.Run) bool { return text.HasHan(l.Text) && utf8.RuneCountInString(l.Folded) > 1 }
	if len(those(chinese.clearText(), worded)) < fewest {
		return v, nil
	}
	return chinese, nil
}

// Expect reads ahead what lookups of these labels would read again, all at once, which is far quicker.
func (r *Reader) Expect(ctx context.Context, f *coords.Frame, labels []string) error {
	for _, han := range [...]bool{false, true} {
		var folded []string
		for _, label := range those(labels, func(label string) bool { return text.HasHan(label) == han }) {
			folded = append(folded, query.Fold(label))
		}
		slices.Sort(folded)
		folded = those(slices.Compact(folded), func(label string) bool { return label != "" })
		if len(folded) == 0 {
			continue
		}
		v, err := r.view(ctx, f, folded[0])
		if err == nil {
			_, err = v.Seek(ctx, folded)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// Address returns the name, such as "C3", of the cell of a spreadsheet that has a point, or "".
func (r *Reader) Address(ctx context.Context, f *coords.Frame, p coords.Point) (string, error) {
	v, err := r.view(ctx, f, "-")
	if err != nil {
		return "", err
	}
	return v.AddressAt(f.Pixel(p)), nil
}

func (v *view) clearText() []text.Run {
	return those(v.Text, func(l text.Run) bool { return l.Confidence >= text.Clear })
}

// isBar reports whether what looks like a field is a row or a menu bar, with several labels side by side.
func (v *view) isBar(c region.Control) bool {
	const fewest = 3
	held := v.Inside(c.Box)
	return len(held) >= fewest && ink.Level(held[0].Box, held[fewest-1].Box)
}

// towers reports whether a text is set so much larger than that in a control that it heads the form, and not the control.
func (v *view) towers(label image.Rectangle, c region.Control) bool {
	const larger = 1.7
	held := v.Inside(c.Box)
	return len(held) > 0 && !label.Overlaps(c.Box) && float64(label.Dy()) > larger*float64(held[0].Box.Dy())
}

// isPane reports whether a shape is only an empty part of a window.
func (v *view) isPane(t scene.Thing) bool {
	const large = 0.05 // of the screen
	blank := t.Looks["white"] == scene.Sure || t.Looks["grey"] == scene.Sure || t.Looks["black"] == scene.Sure
	return t.Form == "rectangle" && blank && t.Box.W*t.Box.H > large*v.Frame.Viewport.Width*v.Frame.Viewport.Height
}

// withoutFalseCharts leaves out the bars of what only looks like a chart: a stack of fields, or of cards with titles.
func (v *view) withoutFalseCharts(things []scene.Thing) []scene.Thing {
	furnished := map[int]bool{} // by chart
	charts := map[coords.Box]int{}
	for _, s := range v.shapes() {
		box := v.Frame.Box(s.Box)
		charts[box] = s.Chart
		furnished[s.Chart] = furnished[s.Chart] || slices.ContainsFunc(things, func(t scene.Thing) bool {
			worded := t.Kind.In(query.Text, query.Button) && !t.Unclear && !strings.ContainsFunc(t.Label, unicode.IsDigit)
			return (worded || t.Kind.Control()) && box.Contains(t.Ink.Center())
		})
	}
	return those(things, func(t scene.Thing) bool { return t.Kind != query.Bar || !furnished[charts[t.Box]] })
}

// nameChartParts gives each bar and slice its names in the legend and on the axis.
func (v *view) nameChartParts(things []scene.Thing) {
	if !slices.ContainsFunc(things, func(t scene.Thing) bool { return t.Kind.In(query.Bar, query.Slice) }) {
		return
	}
	each := func(parts []shape.Shape, name func(*scene.Thing)) {
		for i, t := range things {
			if t.Kind.In(query.Bar, query.Slice) && slices.ContainsFunc(parts, func(s shape.Shape) bool { return v.Frame.Box(s.Box) == t.Box }) {
				name(&things[i])
			}
		}
	}
	for _, l := range v.clearText() {
		each(shape.Keyed(v.Frame, v.shapes(), l.Box), func(t *scene.Thing) { t.Label = l.Text })
		each(shape.Labelled(v.Frame, v.shapes(), l.Box), func(t *scene.Thing) { t.Category = l.Text })
	}
}

func (v *view) holder(kind query.Kind, box image.Rectangle, title string) scene.Thing {
	t := v.thing(kind, box)
	t.Label, t.State.Behind = title, v.Layers().Behind(box)
	return t
}

// floating returns the dialogs, menus and sidebars.
func (v *view) floating() (holders []scene.Thing) {
	for _, kind := range [...]query.Kind{query.Dialog, query.Popup, query.Note, query.Sidebar} {
		for _, place := range v.Places(kind) {
			var title string
			if held := v.Inside(place.Box); kind == query.Dialog && len(held) > 0 && v.titlesDialog(held[0].Box) {
				title = held[0].Text
			}
			holders = append(holders, v.holder(kind, place.Box, title))
		}
	}
	return holders
}

// panels returns the outlined areas that a title heads.
func (v *view) panels() (holders []scene.Thing) {
	const mostOfScreen = 0.7
	for _, l := range v.clearText() {
		if _, onButton := v.Button(l.Box); onButton {
			continue
		}
		section, titled := v.Section(l.Box)
		wholeScreen := float64(pixel.Area(section.Box)) > mostOfScreen*float64(pixel.Area(v.Frame.Image.Rect))
		if titled && !wholeScreen && v.Inside(section.Box)[0].Box == l.Box && ink.Enclosed(v.Frame.Image, section.Box) {
			holders = append(holders, v.holder(query.Panel, section.Box, l.Text))
		}
	}
	return holders
}

// tables returns each plain table and its rows. A header is of its own kind.
func (v *view) tables() (holders []scene.Thing) {
	for _, g := range v.Grids(v.Frame.Image.Rect) {
		if g.Doubt != "" {
			continue
		}
		holders = append(holders, v.holder(query.Table, g.Box(), ""))
		for i, cells := range g.Cells {
			kind := query.Row
			if i == 0 && v.Headed(g) {
				kind = query.Header
			}
			holders = append(holders, v.holder(kind, ink.Union(cells), ""))
		}
	}
	return holders
}
