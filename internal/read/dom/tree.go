package dom

import (
	"context"
	"fmt"
	"regexp"
	"slices"

	"github.com/descry/descry/coords"
	"github.com/descry/descry/internal/browser"
)

// mostTwigs bounds what one frame lists.
const mostTwigs = 1000

// Times matches clocks and durations, which change while a record stays. The page's script runs it too.
var Times = regexp.MustCompile(`\d+:\d\d(:\d\d)?|\b\d+(\.\d+)? ?(ms|s|secs?|seconds?|m|mins?|minutes?)\b`)

// Twig is something that the DOM shows. It holds no masked text.
type Twig struct {
	Element *Element
	// Part is "control", "holder", "cell", "text", or "whole" for a heading or an image.
	Part string
	// Label is its name or its text, and Value is what a field holds.
	Label, Value string
	Options      []string
	// Secret is set for a password field and for what is masked. Filled is set for a field that holds text.
	Secret, Filled     bool
	Selected, Expanded bool
	// Behind is set if a dialog or something opaque is in front of it.
	Behind, Offscreen bool
	// Record changes once it stands for another row or page. Twigs with one Carrier keep their order as things scroll.
	Record   int
	Carrier  string
	Children []*Twig
}

// Tree is all that the frames of a page show.
type Tree struct {
	Twigs []*Twig
	// Omitted counts what did not fit.
	Omitted int
	// Surfaces are the places whose pixels may show more.
	Surfaces []coords.Box
}

// listed is what the script lists in one frame, parents first.
type listed struct {
	Twigs []struct {
		Twig
		Parent int // an index, or -1
	}
	Omitted         int
	Surfaces        []coords.Box
	Invalid         string
	Opaque, Dormant bool
}

// Tree lists the page's controls, text and containers in document order. It does not scroll.
func (p Page) Tree(ctx context.Context) (Tree, error) {
	var out Tree
	all, err := p.views(ctx, nil)
	if err != nil {
		return out, err
	}
	top := new(Twig)
	holders := map[string]*Twig{"": top} // by the handle of a frame's element
	for _, v := range all {
		holder := holders[v.ID]
		if holder == nil {
			continue
		}
		found, err := v.list(ctx)
		if err != nil && (v.parent == nil || !browser.Transient(err)) {
			return out, err
		}
		out.Omitted += found.Omitted
		for _, box := range found.Surfaces {
			out.Surfaces = append(out.Surfaces, v.onScreen(box))
		}
		for i := range found.Twigs {
			twig, parent := &found.Twigs[i].Twig, holder
			if at := found.Twigs[i].Parent; at >= 0 {
				parent = &found.Twigs[at].Twig
			}
			v.adopt(twig.Element)
			twig.Behind = twig.Behind || v.Behind
			twig.Offscreen = twig.Offscreen || holder.Offscreen
			parent.Children = append(parent.Children, twig)
			if slices.ContainsFunc(all, func(child *view) bool { return child.ID == twig.Element.ID }) {
				holders[twig.Element.ID] = twig
			}
		}
	}
	out.Twigs = top.Children
	return out, nil
}

// list asks v's frame what it shows, and again if more can be brought to light.
func (v *view) list(ctx context.Context) (found listed, err error) {
	ask := func() error {
		found = listed{}
		return v.call(ctx, 0, "tree", &found, object{"limit": mostTwigs, "times": Times.String()})
	}
	if err := ask(); err != nil {
		return found, err
	}
	if found.Invalid != "" {
		return found, fmt.Errorf("%w in a mask: %s", ErrSelector, found.Invalid)
	}
	more := found.Dormant && v.page.FlutterSemantics
	if more {
		err = v.call(ctx, 0, "enableSemantics", nil)
	} else if found.Opaque {
		more, err = v.probe(ctx)
	}
	if more && err == nil {
		err = ask()
	}
	return found, err
}
