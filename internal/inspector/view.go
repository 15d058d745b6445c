package inspector

import (
	"context"
	"errors"
	"image"
	"maps"
	"slices"
	"time"

	"github.com/descry/descry/coords"
	"github.com/descry/descry/fallback"
	"github.com/descry/descry/internal/act"
	"github.com/descry/descry/internal/annotate"
	"github.com/descry/descry/internal/browser"
	"github.com/descry/descry/internal/engine"
	"github.com/descry/descry/internal/pixel"
	"github.com/descry/descry/internal/tree"
)

// This file shows the page, and tries descriptions on it.

// keptViews is how far back a step may refer.
const keptViews = 100

// view is one look at what is inspected.
type view struct {
	*engine.View
	number   int
	elements []*tree.Element
}

// shown is a view as the page draws it.
type shown struct {
	View     int             `json:"view"`
	Picture  []byte          `json:"picture"`
	Viewport coords.Viewport `json:"viewport"`
	Elements []item          `json:"elements"`
	Lack     string          `json:"lack"`
	// Address is empty for a screenshot.
	Address string `json:"address"`
	// Asks is set if a lookup may call a model.
	Asks bool `json:"asks"`
	// Dialog is set while a JavaScript dialog holds the page, and the view is then the one before.
	Dialog *browser.Dialog `json:"dialog"`
	// SecretFocus is set if what is typed now would be a password.
	SecretFocus bool    `json:"secretFocus"`
	Test        written `json:"test"`
}

type item struct {
	tree.Entry
	Line   string `json:"line"`
	Holder bool   `json:"holder"`
	Secret bool   `json:"secret"`
	// Fillable is set for a field that takes text, as a date picker's may not.
	Fillable bool `json:"fillable"`
}

func (in *inspector) client() *engine.Client {
	if in.Page != nil {
		return in.Page.Client()
	}
	return in.Screen.Client()
}

// look takes a new view.
func (in *inspector) look(ctx context.Context) (*view, error) {
	see := in.Screen.See
	if in.Page != nil {
		see = in.Page.See
	}
	seen, err := see(ctx)
	if err != nil {
		return nil, err
	}
	in.seen++
	elements := slices.DeleteFunc(slices.Collect(seen.Root.All()), func(e *tree.Element) bool { return e.Latent })
	return &view{seen, in.seen, elements}, nil
}

func (in *inspector) see(ctx context.Context, _ struct{}) (s shown, err error) {
	s.Asks, s.Test = in.client().Config().Model != nil, in.written()
	if in.Page != nil {
		if s.Dialog = in.Page.Tab().Dialog(ctx); s.Dialog != nil {
			return s, nil
		}
		if s.Address, err = in.Page.Tab().URL(ctx); err != nil {
			return s, err
		}
		s.SecretFocus = in.secretFocus(ctx) != ""
	}
	v, err := in.look(ctx)
	if err != nil {
		return s, err
	}
	in.shown, in.past[v.number] = v, v.elements
	maps.DeleteFunc(in.past, func(number int, _ []*tree.Element) bool { return number <= v.number-keptViews })
	s.View, s.Viewport, s.Lack, s.Elements = v.number, v.Frame.Viewport, v.Lack(0), []item{}
	for _, e := range v.elements {
		fillable := e.Kind == "field" && (e.Node == nil || e.Node.Editable)
		s.Elements = append(s.Elements, item{e.Entry(""), e.Line(), e.Holder(), takesSecret(e), fillable})
	}
	s.Picture, err = annotate.PNG(v.Frame)
	return s, err
}

// changed reports whether the live page shows more than the last view, a caret aside.
func (in *inspector) changed(ctx context.Context, _ struct{}) (bool, error) {
	const caret = 6 // CSS pixels across
	if in.Page == nil || in.shown == nil {
		return in.Page != nil, nil
	}
	now, err := in.Page.Snapshot(ctx)
	if errors.Is(err, browser.ErrDialog) || browser.Transient(err) {
		return true, nil
	} else if err != nil {
		return false, err
	}
	before := in.shown.Frame
	wide := func(r image.Rectangle) bool { return now.Box(r).W > caret }
	return engine.Changed(before, now) && slices.ContainsFunc(pixel.Diff(before.Image, now.Image), wide), nil
}

// pointed is an element of a view, or a point on none.
type pointed struct {
	View    int
	Element *int
	// Point is where the pointer was, if it was used.
	Point *coords.Point
}

// element returns what p names. That is nil for a bare point.
func (in *inspector) element(p pointed) (*tree.Element, error) {
	elements, kept := in.past[p.View]
	switch {
	case !kept:
		return nil, errors.New("the picture is out of date; refresh it")
	case p.Element == nil && p.Point != nil:
		return nil, nil
	case p.Element == nil || *p.Element < 0 || *p.Element >= len(elements):
		return nil, errors.New("choose an element, or a point on the picture")
	}
	return elements[*p.Element], nil
}

// describe answers "" for an element of any view but the last, which the page no longer shows.
func (in *inspector) describe(ctx context.Context, p pointed) (string, error) {
	e, err := in.element(p)
	if e == nil || p.View != in.shown.number {
		return "", err
	}
	return in.shown.Describe(ctx, e, true)
}

// tried is what became of a description.
type tried struct {
	engine.Result
	Verdicts []fallback.Verdict `json:"verdicts"`
	Hint     string             `json:"hint"`
	Offers   []string           `json:"offers"`
}

func (in *inspector) find(ctx context.Context, req struct{ Description string }) (t tried, err error) {
	ctx = engine.WithWatcher(ctx, func(trace *engine.Trace) { t.Verdicts, t.Offers = trace.Verdicts, trace.Offers })
	// The person is looking at the page, so there is nothing to wait for.
	action := act.Action{Page: in.Page, Screen: in.Screen, Target: engine.Target{Description: req.Description}, Timeout: time.Nanosecond}
	start := time.Now()
	var match fallback.Match
	found, err := action.Locate(ctx)
	if err == nil {
		match = found.Match
	}
	if refusal, ok := errors.AsType[*fallback.Error](err); ok {
		t.Hint = refusal.Hint
	}
	t.Result = engine.NewResult(req.Description, match, err, time.Since(start))
	return t, nil
}
