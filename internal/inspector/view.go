package inspector

import (
	"context"
	"errors"
	"image"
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

// keptViews is how many views may be referred to, since the page may be a step behind.
const keptViews = 3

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
	in.views = append(in.views[max(len(in.views)+1-keptViews, 0):], v)
	s.View, s.Viewport, s.Lack, s.Elements = v.number, v.Frame.Viewport, v.Lack(0), []item{}
	for _, e := range v.elements {
		s.Elements = append(s.Elements, item{e.Entry(""), e.Line(), e.Holder(), takesSecret(e)})
	}
	s.Picture, err = annotate.PNG(v.Frame)
	return s, err
}

// changed reports whether the live page shows more than the last view, a caret aside.
func (in *inspector) changed(ctx context.Context, _ struct{}) (bool, error) {
	const caret = 6 // CSS pixels across
	if in.Page == nil || len(in.views) == 0 {
		return in.Page != nil, nil
	}
	now, err := in.Page.Snapshot(ctx)
	if errors.Is(err, browser.ErrDialog) || browser.Transient(err) {
		return true, nil
	} else if err != nil {
		return false, err
	}
	before := in.views[len(in.views)-1].Frame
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
func (in *inspector) element(p pointed) (*view, *tree.Element, error) {
	i := slices.IndexFunc(in.views, func(v *view) bool { return v.number == p.View })
	switch {
	case i < 0:
		return nil, nil, errors.New("the picture is out of date; refresh it")
	case p.Element == nil && p.Point != nil:
		return in.views[i], nil, nil
	case p.Element == nil || *p.Element < 0 || *p.Element >= len(in.views[i].elements):
		return nil, nil, errors.New("choose an element, or a point on the picture")
	}
	return in.views[i], in.views[i].elements[*p.Element], nil
}

func (in *inspector) describe(ctx context.Context, p pointed) (string, error) {
	v, e, err := in.element(p)
	if e == nil {
		return "", err
	}
	return v.Describe(ctx, e, true)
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
