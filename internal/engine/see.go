package engine

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/descry/descry/coords"
	"github.com/descry/descry/fallback"
	"github.com/descry/descry/internal/browser"
	"github.com/descry/descry/internal/read/dom"
	"github.com/descry/descry/internal/scene"
	"github.com/descry/descry/internal/tree"
)

// View is all that a page or a screen showed at one moment. It is safe for concurrent use.
type View struct {
	Root *tree.Element
	// Frame is the masked, still screen.
	Frame *coords.Frame

	omitted int   // elements of a large page that are not listed
	unread  error // why what is drawn is not listed
	client  *Client
	page    *Page // nil for a screen
	masks   []coords.Box
	namer   *tree.Namer
	// legible is set if the pixels were read.
	legible bool
	// tried holds what each description found, since many elements try the same ones.
	tried sync.Map // of trial to func() (result, error)
}

// See lists what the screenshot shows.
func (s *Screen) See(ctx context.Context) (*View, error) {
	if s == nil {
		return nil, errors.New("the screen is nil")
	}
	if err := errors.Join(s.err, s.client.usable()); err != nil {
		return nil, err
	}
	v := &View{Root: new(tree.Element), Frame: s.frame, client: s.client, masks: s.masks}
	layout, err := v.read(ctx)
	if err := errors.Join(err, v.unread); err != nil {
		return nil, err
	}
	v.Root.Draw(layout)
	return v.finish(), nil
}

// See waits for the page to be still, and lists what it shows. It does not scroll.
func (p *Page) See(ctx context.Context) (v *View, err error) {
	const tries = 3 // a page may be on its way to another
	if err := p.Usable(); err != nil {
		return nil, err
	}
	for range tries {
		if v, err = p.see(ctx); !browser.Transient(err) {
			break
		}
	}
	return v, err
}

func (p *Page) see(ctx context.Context) (*View, error) {
	still, err := p.settle(ctx, shot{})
	if err != nil {
		return nil, err
	}
	v := &View{Frame: still.masked, client: p.client, page: p, masks: still.masks}
	listed := dom.Tree{Surfaces: []coords.Box{v.Frame.Box(v.Frame.Image.Rect)}}
	if p.client.uses(fallback.Semantic) {
		if listed, err = p.DOM().Tree(ctx); err != nil {
			return nil, err
		}
	}
	v.Root, v.omitted = tree.FromDOM(listed.Twigs, p.client.cfg.MaskBoxes), listed.Omitted
	if len(listed.Surfaces) == 0 && !slices.ContainsFunc(slices.Collect(v.Root.All()), (*tree.Element).Nameless) {
		return v.finish(), nil
	}
	layout, err := v.read(ctx)
	if err != nil {
		return nil, err
	}
	v.Root.Name(layout.Things)
	if layout, err = p.onSurfaces(ctx, layout, listed.Surfaces); err != nil {
		return nil, err
	}
	v.Root.Draw(layout)
	return v.finish(), nil
}

// read returns what the pixels show outside the masks. If OCR has nothing to offer, it notes why.
func (v *View) read(ctx context.Context) (scene.Layout, error) {
	if !v.client.uses(fallback.Text) {
		v.unread = errors.New("the text rung is off, so pixels are not read; check DESCRY_RUNGS")
		return scene.Layout{}, nil
	}
	layout, err := v.client.reader.Layout(ctx, v.Frame)
	v.legible = err == nil
	if unreadable(err) {
		v.unread, err = err, nil
	}
	layout.Things = slices.DeleteFunc(layout.Things, func(t scene.Thing) bool { return anyHas(v.masks, t.Point) })
	return layout, err
}

// onSurfaces keeps what is drawn on the surfaces, and is not the DOM's own text or control.
func (p *Page) onSurfaces(ctx context.Context, layout scene.Layout, surfaces []coords.Box) (scene.Layout, error) {
	defer p.tab.KeepFrames()()
	kept := scene.Layout{Holders: slices.DeleteFunc(layout.Holders, func(t scene.Thing) bool { return !anyHas(surfaces, t.Point) })}
	for _, t := range layout.Things {
		if !anyHas(surfaces, t.Point) {
			continue
		}
		hit, err := p.DOM().HitTest(ctx, t.Point)
		if err != nil {
			return kept, err
		}
		t.State.Behind = t.State.Behind || hit.Blocked != ""
		if !p.client.uses(fallback.Semantic) || hit.Picture && hit.Element == nil {
			kept.Things = append(kept.Things, t)
		}
	}
	return kept, nil
}

func anyHas(boxes []coords.Box, p coords.Point) bool {
	return slices.ContainsFunc(boxes, func(b coords.Box) bool { return b.Contains(p) })
}

func (v *View) finish() *View {
	v.Root.Tidy()
	v.namer = tree.NewNamer(v.Root, v.Frame.Viewport)
	return v
}

// Lack says what a list that omits so many of the view's elements leaves out of the page, or returns "".
func (v *View) Lack(omitted int) string {
	var lacks []string
	if omitted += v.omitted; omitted > 0 {
		lacks = append(lacks, fmt.Sprintf("%d more elements are not listed; scroll to them, or describe them", omitted))
	}
	if v.unread != nil {
		lacks = append(lacks, "what is drawn is not listed: "+v.unread.Error())
	}
	return strings.Join(lacks, "; and ")
}

// Neighbours returns the texts that can place a box, the nearest first.
func (v *View) Neighbours(box coords.Box) []*tree.Element { return v.namer.Neighbours(box) }
