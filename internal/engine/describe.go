package engine

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/descry/descry/coords"
	"github.com/descry/descry/fallback"
	"github.com/descry/descry/internal/browser"
	"github.com/descry/descry/internal/query"
	"github.com/descry/descry/internal/read/dom"
	"github.com/descry/descry/internal/read/text"
	"github.com/descry/descry/internal/resolve"
	"github.com/descry/descry/internal/scene"
	"github.com/descry/descry/internal/tree"
)

// This file gives the elements of a view descriptions that are proved to find them, with no model and no cache.

// trial is a description, and whether what is dimmed counts as found.
type trial struct {
	description string
	dimmed      bool
}

// result is what a description finds: an element, a drawn thing or nothing.
type result struct {
	element *dom.Element
	drawn   *scene.Node
}

// Describe returns a description with which Locate finds e, or "". With dimmed
// set, it is one for an assertion, which also finds what is greyed out or behind a dialog.
func (v *View) Describe(ctx context.Context, e *tree.Element, dimmed bool) (string, error) {
	unusable := e.Node == nil && (e.Behind || e.Disabled)
	if e.Latent || unusable && !dimmed {
		return "", nil
	}
	subject, failure := v.subject(ctx, e)
	if failure != nil {
		return "", failure
	}
	description := resolve.Describe(subject, func(q query.Query) bool {
		key := trial{q.Text, dimmed}
		known, _ := v.tried.LoadOrStore(key, sync.OnceValues(func() (result, error) { return v.try(ctx, q, dimmed) }))
		found, err := known.(func() (result, error))()
		if failure = err; err != nil {
			v.tried.Delete(key)
		}
		return err != nil || found.is(e)
	})
	if failure != nil {
		return "", failure
	}
	return description, nil
}

// subject returns the words for e, less the drawn labels that no lookup would be sure of, wherever it was told to look.
func (v *View) subject(ctx context.Context, e *tree.Element) (resolve.Subject, error) {
	s := v.namer.Subject(e)
	if e.Node != nil || e.Holder() {
		return s, nil
	}
	var sure []string
	for _, label := range s.Labels {
		spots, err := v.client.reader.Spots(ctx, v.Frame, query.Label(label, ""), query.Fold(label))
		if err != nil {
			return s, err
		}
		if slices.ContainsFunc(spots, func(spot text.Spot) bool { return !spot.Doubtful }) {
			sure = append(sure, label)
		}
	}
	if s.Labels = sure; sure == nil && e.Thing.Kind == query.Text {
		s.Nouns = nil
	}
	return s, nil
}

// CellAt returns a description, such as "cell C3", that finds the cell of a drawn spreadsheet at a point, or "".
func (v *View) CellAt(ctx context.Context, p coords.Point) (string, error) {
	if !v.legible {
		return "", nil
	}
	address, err := v.client.reader.Address(ctx, v.Frame, p)
	if address == "" {
		return "", err
	}
	q, _ := query.Parse("cell " + address) // it is not empty
	found, err := v.try(ctx, q, false)
	if found.drawn == nil || !found.drawn.Box.Contains(p) {
		return "", err
	}
	return q.Text, nil
}

// Described is an element and its description, which is empty if none singles it out.
type Described struct {
	*tree.Element
	Description string
}

// List describes every element that is shown, and warns of what the view lacks.
func (v *View) List(ctx context.Context) ([]Described, error) {
	if lack := v.Lack(0); lack != "" {
		v.client.Warn(ctx, lack)
	}
	var all []Described
	var labels []string
	for e := range v.Root.All() {
		if e.Node == nil {
			labels = append(labels, e.Thing.Label, e.Thing.Value)
		}
		if !e.Latent {
			all = append(all, Described{Element: e})
		}
	}
	if err := v.client.reader.Expect(ctx, v.Frame, labels); err != nil && !unreadable(err) {
		return nil, err
	}
	if v.page != nil {
		defer v.page.tab.KeepFrames()()
	}
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, e := range all {
		if e.Offscreen && v.omitted > 0 { // each search of such a page is slow
			continue
		}
		group.Go(func() (err error) {
			all[i].Description, err = v.Describe(ctx, e.Element, false)
			return err
		})
	}
	return all, group.Wait()
}

// try climbs the rungs that need no model, as a lookup would, and sends no input.
func (v *View) try(ctx context.Context, q query.Query, dimmed bool) (result, error) {
	s := &sight{client: v.client, query: q, frame: v.Frame, masks: v.masks}
	if v.page != nil && v.client.uses(fallback.Semantic) {
		page := v.page.DOM()
		page.Trying = true
		r, err := page.Find(ctx, q, dom.NeedVisible, nil)
		if browser.Transient(err) {
			return result{}, nil
		}
		_, verdict := domVerdict(fallback.Semantic, r)
		if err != nil || verdict.Settled() {
			return result{element: r.Element}, err
		}
		s.veto = (&lookup{page: v.page, query: q, dom: r}).veto
	}
	if !v.legible {
		return result{}, ctx.Err()
	}
	seen, r, err := s.resolve(ctx)
	if unreadable(err) {
		return result{}, nil
	}
	if found := r.Status == resolve.Found || dimmed && r.Status == resolve.Blocked; err != nil || !found {
		return result{}, err
	}
	n := seen.Nodes[r.Match]
	against, err := s.objection(ctx, fallback.Text, n)
	if against != "" || err != nil {
		return result{}, err
	}
	return result{drawn: &n}, nil
}

// is reports whether what was found is e.
func (r result) is(e *tree.Element) bool {
	const alike = 0.6 // of the union of two containers' boxes
	switch {
	case r.element != nil && e.Node != nil:
		// A text goes by the innermost element that has all of it.
		inner := !e.Holder() && !e.Node.Control && r.element.Name == e.Node.Name && e.Box.Contains(r.element.Box.Center())
		return r.element.ID == e.Node.ID || inner
	case r.drawn == nil || e.Thing == nil:
		return false
	case e.Holder():
		return tree.Overlap(r.drawn.Box, e.Box) >= alike && e.Box.Contains(r.drawn.Point)
	}
	own := e.Thing.Ink
	return own.Contains(r.drawn.Point) && (e.Thing.Kind.Figure() || r.drawn.Box.Contains(own.Center()))
}

// means reports whether found is the element that t was made for, if it was made for one.
func (t Target) means(found *Found) bool {
	switch {
	case t.Meant == nil:
		return true
	case found.Element != nil:
		return result{element: found.Element}.is(t.Meant)
	}
	return scene.Apart(found.Box, t.Meant.Box) < 0
}

// ErrStale means that an element of an earlier view has gone or changed.
var ErrStale = errors.New("it has gone or changed since it was seen")

// Again returns the element of v that e, of an earlier view, is, or an [ErrStale].
func (v *View) Again(e *tree.Element) (*tree.Element, error) {
	for other := range v.Root.All() {
		if e.Same(other) {
			return other, nil
		}
	}
	return nil, fmt.Errorf("%s: %w", e.Line(), ErrStale)
}
