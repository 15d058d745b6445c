// Package dom reads names, roles, states and containers in every frame and shadow
// root, and checks that input would reach an element. The scripts in js/ shortlist
// what a description may refer to; this side joins the frames into one scene.
// Nothing here waits or polls.
package dom

import (
	"context"
	"fmt"
	"slices"

	"github.com/descry/descry/coords"
	"github.com/descry/descry/internal/resolve"
)

// Need is what an action asks of its element. Each includes those before it.
type Need int

// The needs.
const (
	NeedVisible Need = iota
	NeedHover        // still and not covered
	NeedClick        // enabled
	NeedFill         // editable, or a place where an editor may open
)

// MarshalJSON gives the form that the scripts take.
func (n Need) MarshalJSON() ([]byte, error) {
	return fmt.Appendf(nil, `{"hover":%t,"click":%t,"fill":%t}`, n >= NeedHover, n >= NeedClick, n >= NeedFill), nil
}

// Result is what a search saw.
type Result struct {
	Status resolve.Status
	// Reason is one sentence for a person.
	Reason string
	// Element is set when the status is Found or Blocked.
	Element *Element
	// All is every match, when the status is Found and the query is for every one.
	All []*Element
	// Others are the equal matches, or else the near misses.
	Others []*Element
	// Boxless are matches in the accessible content of a canvas.
	Boxless []*Element
	// Doubt is what an Absent target may yet be, described in other words.
	Doubt string
	// Surfaces is set if the page shows pixels that may hold what the DOM does not.
	Surfaces bool
}

// Element is an element as it was when it was found. It needs no release.
type Element struct {
	Role, Name string
	// Box and Point are in viewport CSS pixels. Point, which reaches the
	// element, is set by Check.
	Box   coords.Box
	Point coords.Point
	// Control is set for what takes input, as against plain text.
	Control, Editable, Hidden, Disabled bool
	// Checked is nil if it has no such state.
	Checked *bool
	// Context is the text of its row, or the name of its form, dialog or panel.
	Context string

	// ID is its handle in the page.
	ID string

	view *view
}

// Itself returns a selector that matches this very element, for as long as its document lasts.
func (e *Element) Itself() string { return `handle="` + e.ID + `"` }

// Drawn reports whether the element shows pixels and not text of its own.
func (e *Element) Drawn() bool { return e.Role == "canvas" }

// In reports whether the element lies in box. A line of a list may be far wider than its text.
func (e *Element) In(box coords.Box) bool {
	return box.Contains(e.Box.Center()) || e.Role == "option" && box.Contains(e.Box.At(0, 0.5))
}

func (e *Element) String() string {
	if e.Name == "" {
		return "the " + e.Role
	}
	return fmt.Sprintf("the %s %q", e.Role, e.Name)
}

// adopt ties elements that came from v's frame to it.
func (v *view) adopt(elements ...*Element) []*Element {
	for _, e := range elements {
		e.view, e.Box = v, v.onScreen(e.Box)
	}
	return elements
}

// reach is the answer of reach.js's check and lift.
type reach struct {
	Gone, ScrollMayHelp bool
	Problem             string
	Element             *Element
	Points              []coords.Point
	Transform           [6]float64
}

// Check scrolls the element into view and checks it for a need.
func (e *Element) Check(ctx context.Context, need Need) (Result, error) {
	if region := e.view.page.Region; region != nil && !e.Hidden && !e.In(*region) {
		return Result{Status: resolve.Absent, Reason: "nothing that matches lies in the scope"}, nil
	}
	var r reach
	// A sticky bar or a parent frame may hide it at one alignment and not at another.
	for _, block := range [...]string{"", "center", "end", "start"} {
		var err error
		if r, err = e.reach(ctx, need, block); err != nil {
			return Result{}, err
		}
		if !r.ScrollMayHelp {
			break
		}
	}
	if r.Gone {
		return Result{Status: resolve.Unknown, Reason: e.String() + " has left the page"}, nil
	}
	now := e.view.adopt(r.Element)[0]
	switch {
	case r.Problem != "":
		return Result{Status: resolve.Blocked, Element: now, Reason: now.String() + " " + r.Problem}, nil
	case len(r.Points) == 0:
		return Result{Status: resolve.Blocked, Element: now, Reason: now.String() + " is hidden"}, nil
	}
	now.Point = r.Points[0]
	return Result{Status: resolve.Found, Element: now, Reason: "found " + now.String()}, nil
}

// reach finds the points at which input gets through every frame to e.
func (e *Element) reach(ctx context.Context, need Need, block string) (r reach, err error) {
	v := e.view
	if err := v.call(ctx, 0, "check", &r, object{"id": e.ID, "need": need, "block": block}); err != nil {
		return r, err
	}
	for ; v.parent != nil && len(r.Points) > 0; v = v.parent {
		outer := reach{Element: r.Element, Transform: v.Transform}
		if err := v.parent.call(ctx, 0, "lift", &outer, object{"id": v.ID, "points": r.Points, "need": need}); err != nil {
			return r, err
		}
		r, v.Transform = outer, outer.Transform
	}
	for i, p := range r.Points {
		r.Points[i] = coords.Point{X: p.X - v.pan.X, Y: p.Y - v.pan.Y}
	}
	return r, nil
}

// Hits says what input at p would land on in place of the element, or "". It
// also reports whether the element's name, row or state has changed. With
// strict set, a control inside it counts too, if some other point is free of one.
func (e *Element) Hits(ctx context.Context, p coords.Point, strict bool) (blocker string, changed bool, err error) {
	type step struct {
		view *view
		id   string
	}
	path := []step{{e.view, e.ID}}
	for v := e.view; v.parent != nil; v = v.parent {
		path = append(path, step{v.parent, v.ID})
	}
	for _, s := range slices.Backward(path) {
		var answer struct {
			Blocker string
			Inner   coords.Point
			Element Element
		}
		if err := s.view.call(ctx, 0, "hits", &answer, object{"id": s.id, "point": p, "strict": strict}); err != nil {
			return "", false, err
		}
		if answer.Blocker != "" {
			return "input would land on " + answer.Blocker, false, nil
		}
		now := answer.Element
		p, changed = answer.Inner, now.Name != e.Name || now.Context != e.Context || now.Disabled != e.Disabled
	}
	return "", changed, nil
}

// Eval calls the JavaScript function fn with the element as this.
func (e *Element) Eval(ctx context.Context, fn string, result any, args ...any) error {
	return e.view.frame.Eval(ctx, `async (id, ...args) => {
		const el = await descrySemantic([], 'elementOf', id);
		if (!el) throw new Error('the element has left the page');
		return (`+fn+`).apply(el, args);
	}`, result, append([]any{e.ID}, args...)...)
}
