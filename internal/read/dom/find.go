package dom

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/descry/descry/coords"
	"github.com/descry/descry/internal/query"
	"github.com/descry/descry/internal/resolve"
	"github.com/descry/descry/internal/scene"
)

// ErrSelector means that a selector is neither valid CSS nor XPath.
var ErrSelector = errors.New("invalid selector")

// mostOthers bounds the rivals and near misses in a result.
const mostOthers = 10

// wanted gives a reading in the form that the scripts take. It is plain if it
// is sure to match whatever has its label and kind and lies in its containers.
func wanted(r query.Reading, main bool) object {
	scopes := []object{}
	plain := len(r.Looks) == 0 && r.Loose == 0
	for _, s := range r.Scopes {
		plain = plain && s.Order == 0 && s.Side == query.Side{} && len(s.Looks) == 0
		scopes = append(scopes, object{
			"relation": s.Relation, "label": s.Label, "kind": s.Kind, "holders": s.Holders(),
			"order": s.Order, "implied": s.Implied, "topic": s.Topic, "looks": len(s.Looks) > 0,
		})
	}
	return object{
		"label": r.Label, "kind": r.Kind, "scopes": scopes, "looks": len(r.Looks) > 0,
		"pictured": r.Icons() != nil, "plain": plain, "isMain": main,
	}
}

// paraphrased returns the labels of q that may be a person's own words: those
// typed with neither quotes, capitals nor digits.
func paraphrased(q query.Query) []string {
	return slices.DeleteFunc(append([]string{}, q.Labels()...), func(label string) bool {
		return !strings.Contains(q.Text, label) || strings.ContainsAny(label, "0123456789") || strings.ContainsAny(q.Text, `"“「`)
	})
}

// Find reads what q may refer to, has that resolved, and checks the match for a
// need. If q's own words match nothing, the page's texts guide a second reading.
func (p Page) Find(ctx context.Context, q query.Query, need Need, within *Element) (Result, error) {
	q.Typing = need == NeedFill
	r, err := p.readFor(ctx, q, need, within)
	if err != nil {
		return Result{}, err
	}
	result, err := r.settle(ctx, need, p.Region)
	matched := result.Element != nil || len(result.All) > 0 || result.Status == resolve.Ambiguous
	if err != nil || matched || len(q.Labels()) == 0 {
		return result, err
	}
	shown, err := p.read(ctx, q, within, func(v *view, args object) (found part, err error) {
		args["needles"], args["labels"] = append([]string{}, q.Needles()...), q.Labels()
		return found, v.call(ctx, 0, "texts", &found, args)
	})
	if err != nil {
		return Result{}, err
	}
	guided := q.Guided(shown.Texts)
	if slices.ContainsFunc(guided.Readings, func(r query.Reading) bool { return r.Loose != 0 }) {
		if r, err = p.readFor(ctx, guided, need, within); err != nil {
			return Result{}, err
		}
	}
	r.Texts = shown.Texts
	return r.settle(ctx, need, p.Region)
}

// readFor reads what q's readings may refer to.
func (p Page) readFor(ctx context.Context, q query.Query, need Need, within *Element) (*reading, error) {
	var readings []object
	for _, r := range q.Readings {
		// A value may share its element with its caption, and so have no place to press.
		if r.Kind != query.Stated || need == NeedVisible && r.Loose == 0 {
			readings = append(readings, wanted(r, r.Equal(q.Main)))
		}
	}
	r, err := p.read(ctx, q, within, func(v *view, args object) (found part, err error) {
		args["readings"], args["main"], args["paraphrased"], args["need"] = readings, wanted(q.Main, true), paraphrased(q), need
		args["every"] = q.Every
		if err = v.call(ctx, 0, "read", &found, args); err != nil || !found.Opaque {
			return found, err
		}
		if learned, err := v.probe(ctx); err != nil || !learned {
			return found, err
		}
		found = part{}
		return found, v.call(ctx, 0, "read", &found, args)
	})
	if err != nil {
		return nil, err
	}
	if main := q.Main; main.Kind.Figure() || main.Label == "" && len(main.Looks) > 0 && !main.Kind.Control() {
		r.Gaps = append(r.Gaps, scene.Gap{Label: main.Label, Kind: main.Kind, Reason: "it may be only drawn"})
	}
	return r, nil
}

// Select looks for what a CSS selector or an XPath matches.
func (p Page) Select(ctx context.Context, selector string, need Need, within *Element) (Result, error) {
	return p.selected(ctx, selector, need, within, false)
}

// SelectAll lists all that a selector matches and that is shown.
func (p Page) SelectAll(ctx context.Context, selector string, within *Element) (Result, error) {
	return p.selected(ctx, selector, NeedVisible, within, true)
}

func (p Page) selected(ctx context.Context, selector string, need Need, within *Element, every bool) (Result, error) {
	anything := query.Query{Readings: []query.Reading{{}}, Every: every}
	r, err := p.read(ctx, anything, within, func(v *view, args object) (found part, err error) {
		args["selector"], args["need"] = strings.TrimSpace(selector), need
		return found, v.call(ctx, 0, "select", &found, args)
	})
	if err != nil {
		return Result{}, err
	}
	if r.invalid != "" {
		return Result{}, fmt.Errorf("%w: %s", ErrSelector, r.invalid)
	}
	for i := range r.Nodes {
		r.Nodes[i].State.Behind = false // a selector has to match one element, wherever the rest are
	}
	result, err := r.settle(ctx, need, p.Region)
	hidden := slices.IndexFunc(r.Nodes, func(n scene.Node) bool { return n.State.Hidden })
	switch {
	case result.Status != resolve.Absent && len(result.Boxless) == 0:
	case hidden >= 0:
		e := r.elements[hidden]
		result = Result{Status: resolve.Blocked, Element: e, Surfaces: r.surfaces, Reason: fmt.Sprintf("%q matches %s, which is hidden", selector, e)}
	default:
		result.Reason = fmt.Sprintf("no element matches %q", selector)
	}
	return result, err
}

// settle resolves the query among the nodes that lie in box, if that is not nil, and checks the match.
func (r *reading) settle(ctx context.Context, need Need, box *coords.Box) (Result, error) {
	for i, n := range r.Nodes {
		// A line of a list may be far wider than its text.
		outside := box != nil && !box.Contains(n.Box.Center()) && (n.Role != "option" || !box.Contains(n.Box.At(0, 0.5)))
		if outside && r.elements[i] != nil {
			r.Nodes[i].Kinds = nil
		}
	}
	if r.query.Every {
		return r.list(), nil
	}
	resolved := resolve.Find(&r.Scene, r.query)
	result := Result{Status: resolved.Status, Reason: resolved.Reason, Doubt: r.doubt, Surfaces: r.surfaces}
	if resolved.Nearly != "" {
		result.Status, result.Doubt = resolve.Absent, cmp.Or(r.doubt, strconv.Quote(resolved.Nearly))
	}
	for _, id := range resolved.Others[:min(len(resolved.Others), mostOthers)] {
		switch e := r.elements[id]; {
		case e == nil:
		case r.Nodes[id].State.Boxless:
			e.Box = coords.Box{}
			result.Boxless = append(result.Boxless, e)
		default:
			result.Others = append(result.Others, e)
		}
	}
	if resolved.Status != resolve.Found && resolved.Status != resolve.Blocked {
		return result, nil
	}
	match := r.elements[resolved.Match]
	if match == nil {
		return Result{Reason: "what matches is an area with no element of its own"}, nil
	}
	if match.view.page.Trying {
		return Result{Status: resolve.Found, Element: match, Surfaces: r.surfaces}, nil
	}
	checked, err := match.Check(ctx, need)
	checked.Surfaces = r.surfaces
	return checked, err
}

// list resolves a query for every match.
func (r *reading) list() Result {
	resolved := resolve.All(&r.Scene, r.query)
	result := Result{Status: resolved.Status, Reason: resolved.Reason, Doubt: r.doubt, Surfaces: r.surfaces}
	for _, id := range resolved.All {
		if r.elements[id] == nil {
			return Result{Reason: "what matches is an area with no element of its own"}
		}
		result.All = append(result.All, r.elements[id])
	}
	return result
}

// inScopes returns the handles of the controls that lie where a survey's scopes say.
func (p Page) inScopes(ctx context.Context, s Survey) ([]string, error) {
	anything := query.Reading{Scopes: s.Reading.Scopes}
	r, err := p.read(ctx, query.Query{Readings: []query.Reading{anything}}, s.Within, func(v *view, args object) (found part, err error) {
		args["readings"], args["main"], args["paraphrased"] = []object{wanted(anything, true)}, wanted(query.Reading{}, true), []string{}
		args["need"], args["controls"] = NeedHover, object{"tag": s.Tag}
		return found, v.call(ctx, 0, "read", &found, args)
	})
	if err != nil {
		return nil, err
	}
	handles := []string{}
	for _, id := range resolve.InScopes(&r.Scene, "", anything.Scopes) {
		handles = append(handles, r.elements[id].ID)
	}
	return handles, nil
}

// idIn returns e's handle if it is in v's frame, and otherwise "".
func (e *Element) idIn(v *view) string {
	if e == nil || e.view.frame.ID != v.frame.ID {
		return ""
	}
	return e.ID
}
