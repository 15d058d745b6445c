// Package drawn builds the scene of a screenshot, from what the readers of
// text, marks, regions, layers and shapes find on it.
package drawn

import (
	"context"
	"hash/maphash"
	"image"
	"slices"
	"sync"
	"weak"

	"github.com/descry/descry/coords"
	"github.com/descry/descry/internal/ink"
	"github.com/descry/descry/internal/query"
	"github.com/descry/descry/internal/read/mark"
	"github.com/descry/descry/internal/read/region"
	"github.com/descry/descry/internal/read/shape"
	"github.com/descry/descry/internal/read/text"
	"github.com/descry/descry/internal/scene"
)

// keptViews is how many screens a Reader remembers. Each holds its pixels.
const keptViews = 2

// Reader reads screenshots, and remembers the last few. The zero value is
// ready, and it is safe for concurrent use.
type Reader struct {
	Text text.Reader

	mu    sync.Mutex
	seed  maphash.Seed
	views []*view // the newest last
	// hashed is the image that was last asked about, which does not change, and sum is its hash.
	hashed weak.Pointer[image.RGBA]
	sum    uint64
}

// view is all that is seen on a screen, whatever the description.
type view struct {
	*region.Map
	key    viewKey
	lines  []image.Rectangle
	shapes func() []shape.Shape
	things func() []scene.Thing
}

type viewKey struct {
	pixels   uint64
	bounds   image.Rectangle
	viewport coords.Viewport
	han      bool
}

// Prepare reads f ahead of a call to Read with the same description.
func (r *Reader) Prepare(ctx context.Context, f *coords.Frame, q query.Query) error {
	_, err := r.view(ctx, f, q.Text)
	return err
}

// Read returns what q may refer to on f. The first nodes are the boxes that a
// model gave, if any, placed in the same containers as the rest.
func (r *Reader) Read(ctx context.Context, f *coords.Frame, q query.Query, answers ...coords.Box) (*scene.Scene, error) {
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
	key, v := r.recall(f, hint)
	if v != nil {
		return v, nil
	}
	v = &view{key: key, shapes: sync.OnceValue(func() []shape.Shape { return shape.Find(f) })}
	v.things = sync.OnceValue(v.listThings)
	var marks []mark.Mark
	var seeing sync.WaitGroup
	seeing.Go(func() { marks, v.lines = mark.Find(f), ink.Lines(f) })
	lines, err := r.Text.Survey(ctx, f, f.Image.Rect, hint)
	seeing.Wait()
	if err != nil {
		return nil, err
	}
	sheet, err := r.Text.Sheet(ctx, f, lines, iconsAmong(marks))
	if err != nil {
		return nil, err
	}
	v.Map = region.New(sheet, apartFrom(sheet, marks), v.lines)
	r.mu.Lock()
	defer r.mu.Unlock()
	r.views = append(r.views[max(len(r.views)+1-keptViews, 0):], v)
	return v, nil
}

func (r *Reader) recall(f *coords.Frame, hint string) (viewKey, *view) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.seed == (maphash.Seed{}) {
		r.seed = maphash.MakeSeed()
	}
	if r.hashed.Value() != f.Image {
		r.hashed, r.sum = weak.Make(f.Image), maphash.Bytes(r.seed, f.Image.Pix)
	}
	key := viewKey{r.sum, f.Image.Rect, f.Viewport, text.HasHan(hint)}
	if i := slices.IndexFunc(r.views, func(v *view) bool { return v.key == key }); i >= 0 {
		return key, r.views[i]
	}
	return key, nil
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
	return slices.DeleteFunc(marks, func(m mark.Mark) bool {
		return slices.ContainsFunc(sheet.Text, func(l text.Run) bool {
			return l.Confidence >= text.Clear && m.Box.In(l.Box.Inset(-1)) && l.Box.Dx() > 2*m.Box.Dx()
		})
	})
}
