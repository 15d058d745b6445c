package agent

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/descry/descry/internal/engine"
	"github.com/descry/descry/internal/read/dom"
	"github.com/descry/descry/internal/tree"
)

// linesPerControl is how many elements the model is told of, for each control that the outline rung lists.
const linesPerControl = 5

// view is the page before a step.
type view struct {
	*engine.View
	address string
	listing dom.Listing
	// words is what the model is told of it. They have no geometry, which would tie a cached decision to one machine.
	words string
	// A number is that of a control, as Page.Outline counts them, or else of another element.
	controls []*dom.Control
	others   map[int]*tree.Element
	// named has a description for each of the others that a decision names.
	named map[text]string
	// former is set if it is worded as in the first release.
	former bool
}

func (r *run) observe(ctx context.Context) (v view, err error) {
	if v.View, err = r.page.See(ctx); err != nil {
		return v, err
	}
	if v.address, err = r.page.Tab().URL(ctx); err != nil {
		return v, err
	}
	if v.listing, err = r.page.Outline(ctx, dom.Survey{}); err != nil {
		return v, err
	}
	v.controls, v.others, v.named = v.listing.Controls, map[int]*tree.Element{}, map[text]string{}
	elements, omitted := v.Root.Best(linesPerControl*r.client.Config().OutlineSize, r.goal)
	var b strings.Builder
	fmt.Fprintf(&b, "Page: %q\n", engine.Path(v.address))
	for _, e := range elements {
		b.WriteString(e.Indent() + v.number(e) + e.Spoken() + "\n")
	}
	if lack := v.Lack(omitted); lack != "" {
		fmt.Fprintf(&b, "(%s)\n", lack)
	}
	v.words = r.hide(b.String())
	return v, r.mayVisit(v.address, "the page is now on")
}

// number gives e its number, and returns that with a blank after it. A container has none.
func (v view) number(e *tree.Element) string {
	if e.Holder() {
		return ""
	}
	n := 1 + slices.IndexFunc(v.controls, func(c *dom.Control) bool { return e.Node != nil && c.ID == e.Node.ID })
	if n == 0 {
		n = len(v.controls) + len(v.others) + 1
		v.others[n] = e
	}
	return strconv.Itoa(n) + " "
}

// canvas reports whether the page shows one.
func (v view) canvas() bool { return v.listing.Drawn > 0 }

// blank reports whether words tell nothing that could be acted on.
func (v view) blank() bool {
	if v.former {
		return len(v.controls) == 0 && !strings.Contains(v.words, formerCanvas+` ["`)
	}
	return !slices.ContainsFunc(slices.Collect(v.Root.All()), func(e *tree.Element) bool { return !e.Holder() })
}

// same reports whether nothing has happened between two views. Focus and
// hover are nothing, but on a canvas they cannot be told from anything else.
func (v view) same(later view) bool {
	samePlace := func(a, b *dom.Control) bool { return a.Box == b.Box }
	return v.address == later.address && v.listing.Digest == later.listing.Digest && v.words == later.words &&
		slices.EqualFunc(v.controls, later.controls, samePlace) && (!v.canvas() || !engine.Changed(v.Frame, later.Frame))
}

// control returns the control that a target names by its number, or nil.
func (v view) control(target text) *dom.Control {
	if n, err := strconv.Atoi(string(target)); err == nil && n >= 1 && n <= len(v.controls) {
		return v.controls[n-1]
	}
	return nil
}

// other is control for any other element.
func (v view) other(target text) *tree.Element {
	n, _ := strconv.Atoi(string(target)) // none has the number 0
	return v.others[n]
}

// name finds a description for each of the others that d names.
func (v view) name(ctx context.Context, d decision) (err error) {
	for _, target := range d.targets() {
		if e := v.other(target); e != nil && err == nil {
			v.named[target], err = v.Describe(ctx, e, true)
		}
	}
	return err
}

// describe words a target. Call name first.
func (v view) describe(target text) string {
	if c := v.control(target); c != nil {
		return c.String()
	}
	if e := v.other(target); e != nil {
		return cmp.Or(v.named[target], "the "+e.Line())
	}
	return string(target)
}
