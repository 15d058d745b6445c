// Package drawn builds the scene of a screenshot, from what the readers of
// text, marks, regions, layers and shapes find on it.
package drawn

import (
	"context"
	"image"
	"slices"
	"sync"

	"github.com/descry/descry/coords"
	"github.com/descry/descry/internal/query"
	"github.com/descry/descry/internal/read/mark"
	"github.com/descry/descry/internal/read/region"
	"github.com/descry/descry/internal/read/shape"
	"github.com/descry/descry/internal/read/text"
	"github.com/descry/descry/internal/scene"
)

// Reader reads screenshots, and remembers the last few. The zero value is
// ready, and it is safe for concurrent use.
type Reader struct {
	Text text.Reader

	marks    mark.Finder
	mu       sync.Mutex
	sketches []*sketch // the last used at the end
}

// view is all that is seen on a screen, whatever the description.
type view struct {
	*region.Map
	lines  []image.Rectangle
	shapes func() []shape.Shape
	things func() []scene.Thing
}

// Read returns what q may refer to on f. The first nodes are the boxes that a
// model gave, if any, placed in the same containers as the rest.
func (r *Reader) Read(ctx context.Context, f *coords.Frame, q query.Query, answers ...coords.Box) (*scene.Scene, error) {
	if len(q.Unjudged) > 0 { // it goes by looks
		go r.sketch(f).shapes()
	}
	v, err := r.view(ctx, f, q.Text)
	if err != nil {
		return nil, err
	}
	texts := v.Texts()
	q = q.Guided(texts)
	sheet, err := v.Seek(ctx, q.Labels())
	if err == nil && len(answers) == 0 && wanting(sheet, q) {
		err = sheet.SeekFurther(ctx)
	}
	if err != nil {
		return nil, err
	}
	b := newBuilder(v, sheet)
	b.scene.Texts = texts
	return &b.scene, b.build(ctx, q, answers)
}

// wanting reports whether text that ink does not show plainly could change the answer: all matches are wanted, or no reading has its labels.
func wanting(sheet *text.Sheet, q query.Query) bool {
	missing := func(label string) bool { return label != "" && len(sheet.Spots(label)) == 0 }
	sighted := func(r query.Reading) bool {
		written := r.Kind != query.Icon && (r.Icons() == nil || r.Kind == "")
		lacksLabel := written && missing(r.Label)
		return !lacksLabel && !slices.ContainsFunc(r.Scopes, func(s query.Scope) bool { return missing(s.Label) })
	}
	return q.Every && q.Main.Label != "" || !slices.ContainsFunc(q.Readings, sighted)
}

// Spots returns where a folded label stands on f.
func (r *Reader) Spots(ctx context.Context, f *coords.Frame, q query.Query, label string) ([]text.Spot, error) {
	v, err := r.view(ctx, f, q.Text)
	if err != nil {
		return nil, err
	}
	sheet, err := v.Seek(ctx, []string{label})
	if err != nil {
		return nil, err
	}
	return sheet.Spots(label), nil
}

// view returns what is seen on f. Chinese is read if hint has some.
func (r *Reader) view(ctx context.Context, f *coords.Frame, hint string) (*view, error) {
	s := r.sketch(f)
	kept := s.viewIn(hint)
	if v := kept.Load(); v != nil {
		return v, nil
	}
	// These need no text, so they are worked out while the engine starts and reads.
	r.Text.Start()
	go s.marks()
	lines := s.lines()
	go func() {
		s.plates()
		s.layers()
	}()
	read, err := r.Text.Survey(ctx, f, lines, f.Image.Rect, hint)
	if err != nil {
		return nil, err
	}
	sheet, err := r.Text.Sheet(ctx, f, read, iconsAmong(s.marks()), s.plates())
	if err != nil {
		return nil, err
	}
	v := &view{Map: region.New(sheet, apartFrom(sheet, s.marks()), s.layers), lines: lines, shapes: s.shapes}
	v.things = sync.OnceValue(v.listThings)
	kept.Store(v)
	return v, nil
}

// iconsAmong returns the marks that are surely no text.
func iconsAmong(marks []mark.Mark) []text.Icon {
	var icons []text.Icon
	for _, m := range marks {
		var chance float64
		for _, g := range m.Guesses {
			chance += g.Probability
		}
		if chance-m.Chance(mark.Text) >= mark.Sure {
			icons = append(icons, text.Icon{Box: m.Box, Letterlike: letterlike(m.Guesses[0].Class)})
		}
	}
	return icons
}

// letterlike reports whether a character may be taken for an icon of a class.
func letterlike(class string) bool {
	return slices.Contains([]string{"close", "bold", "italic", "underline", "strikethrough", "type", "at", "hash", "dollar", "minus", "dots", "line", "dot", "braces", "quote", mark.Other}, class)
}

// apartFrom returns the marks that are no part of a clearly read word.
func apartFrom(sheet *text.Sheet, marks []mark.Mark) []mark.Mark {
	return slices.DeleteFunc(slices.Clone(marks), func(m mark.Mark) bool {
		return slices.ContainsFunc(sheet.Text, func(l text.Run) bool {
			return l.Confidence >= text.Clear && m.Box.In(l.Box.Inset(-1)) && l.Box.Dx() > 2*m.Box.Dx()
		})
	})
}
