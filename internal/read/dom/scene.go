package dom

import (
	"cmp"
	"context"
	"slices"

	"github.com/descry/descry/coords"
	"github.com/descry/descry/internal/browser"
	"github.com/descry/descry/internal/query"
	"github.com/descry/descry/internal/read/shape"
	"github.com/descry/descry/internal/scene"
)

// part is what the script found in one frame.
type part struct {
	Nodes            []node
	Gaps             []scene.Gap
	Texts            []string
	Viewport         coords.Viewport
	RightToLeft      bool
	Invalid, Doubt   string
	Surfaces, Opaque bool
	// Dormant is set for a Flutter app whose semantics are off.
	Dormant bool
}

// node is a scene's node as the script gives it. Its links are indexes in its part.
type node struct {
	// Element is nil for what serves only as a scope.
	Element *Element
	Box     coords.Box
	Names   map[string]int
	// Fits counts down from scene.Sure.
	Fits                              map[query.Kind]scene.Fit
	In, Beside, Stacked               []scene.ID
	Boxless, Behind, Latent, Revealed bool
	// Colours and Checked are given if a reading has looks, and Subject for a topic's container.
	Colours *struct{ Fill, Ink shape.Colour }
	Checked *bool
	Subject string
	// Stated is given for a value that may share its text with its caption.
	Stated *struct{ Caption, Text string }
}

// judge returns how well the looks of q's readings suit n, and the topics of theirs that n is about.
func (n node) judge(q query.Query) (looks map[string]scene.Fit, topics []scene.Name) {
	if n.Colours == nil && n.Checked == nil && n.Subject == "" {
		return nil, nil
	}
	looks = map[string]scene.Fit{}
	if n.Checked != nil {
		looks = scene.Ticked(*n.Checked)
	}
	for _, r := range q.Readings {
		words := r.Looks
		for _, s := range r.Scopes {
			words = slices.Concat(words, s.Looks)
			if s.Topic && query.Mentions(query.Fold(n.Subject), s.Label) {
				topics = append(topics, scene.Name{Label: s.Name()})
			}
		}
		for _, word := range words {
			if query.IsColour(word) && n.Colours != nil {
				looks[word] = shape.Called(word, n.Colours.Fill, n.Colours.Ink).InScene()
			}
		}
	}
	return looks, topics
}

// judgeValue notes on out whether n's text is a value, and whether that is a number.
func (n node) judgeValue(out *scene.Node) {
	value, ok := n.Stated.Text, true
	if n.Stated.Caption != "" {
		value, ok = query.After(n.Stated.Caption, value)
	}
	if !ok {
		delete(out.Kinds, query.Stated)
	}
	out.Looks = scene.Valued(value)
}

// reading is what the frames of a page hold for one search.
type reading struct {
	scene.Scene
	query query.Query
	// elements has the element of each node, or nil.
	elements       []*Element
	invalid, doubt string
	surfaces       bool
}

// read asks each frame that lies within an element, parents first, and joins the answers.
func (p Page) read(ctx context.Context, q query.Query, within *Element, ask func(v *view, args object) (part, error)) (*reading, error) {
	all, err := p.views(ctx, within)
	if err != nil {
		return nil, err
	}
	r := &reading{query: q}
	for _, v := range all {
		if !v.liesIn(within) {
			continue
		}
		frames := []string{}
		for _, child := range all {
			if child.parent == v {
				frames = append(frames, child.ID)
			}
		}
		var holders []scene.ID // of the whole frame
		if i := slices.IndexFunc(r.elements, func(e *Element) bool { return e != nil && e.ID == v.ID }); i >= 0 {
			holders = r.Nodes[i].In
		}
		args := object{"within": within.idIn(v), "frames": frames, "framed": len(holders) > 0, "shared": p.Trying}
		found, err := ask(v, args)
		if err == nil && found.Dormant && p.FlutterSemantics {
			err = v.call(ctx, 0, "enableSemantics", nil)
			if err == nil {
				found, err = ask(v, args)
			}
		}
		if err != nil && (v.parent == nil || !browser.Transient(err)) {
			return nil, cmp.Or(ctx.Err(), err)
		}
		r.add(v, found, holders)
	}
	return r, nil
}

// liesIn reports whether v's frame holds the element or lies in it. Every frame lies in nil.
func (v *view) liesIn(e *Element) bool {
	inside := e == nil || e.idIn(v) != ""
	for outer := v; outer != nil && !inside; outer = outer.parent {
		inside = outer.Within || outer.ID == e.ID
	}
	return inside
}

// add takes in a frame's part, all of which lies in holders.
func (r *reading) add(v *view, found part, holders []scene.ID) {
	if r.Viewport == (coords.Viewport{}) {
		r.Viewport, r.RightToLeft = found.Viewport, found.RightToLeft
	}
	r.Gaps, r.surfaces = append(r.Gaps, found.Gaps...), r.surfaces || found.Surfaces
	r.invalid, r.doubt = cmp.Or(r.invalid, found.Invalid), cmp.Or(r.doubt, found.Doubt)
	r.Texts = append(r.Texts, found.Texts...)
	first := scene.ID(len(r.Nodes))
	for _, n := range found.Nodes {
		for _, links := range [...][]scene.ID{n.In, n.Beside, n.Stacked} {
			for i := range links {
				links[i] += first
			}
		}
		box := v.onScreen(n.Box)
		out := scene.Node{
			Box: box, Label: box, Role: "area", Kinds: map[query.Kind]scene.Fit{}, In: append(n.In, holders...), Beside: n.Beside, Stacked: n.Stacked,
			State: scene.State{Latent: n.Latent, Boxless: n.Boxless, Behind: n.Behind || v.Behind},
		}
		out.Looks, out.Names = n.judge(r.query)
		for label, rank := range n.Names {
			out.Names = append(out.Names, scene.Name{Label: label, Rank: rank})
		}
		for kind, below := range n.Fits {
			out.Kinds[kind] = scene.Sure - below
		}
		if n.Stated != nil {
			n.judgeValue(&out)
		}
		if e := n.Element; e != nil {
			v.adopt(e)
			out.Text, out.Role, out.Context, out.Confidence = e.Name, cmp.Or(e.Role, "element"), e.Context, 1
			out.State.Hidden, out.State.Editable = e.Hidden && !n.Revealed, e.Editable
		}
		r.Add(out)
		r.elements = append(r.elements, n.Element)
	}
}
