// Package harness finds and acts in a browser that descry cannot reach through
// CDP. It asks the harness that drives it for screenshots, scripts and input.
package harness

import (
	"context"
	"errors"

	"github.com/descry/descry/coords"
	"github.com/descry/descry/internal/engine"
)

// Errors of an [Asker].
var (
	// ErrClosed means that the harness's tab has closed.
	ErrClosed = errors.New("the tab or its browser is closed")
	// ErrFailed means that the harness tried and failed, as it does during a navigation.
	ErrFailed = errors.New("the harness failed")
)

// Ask is one thing for the harness to do. openapi.yaml describes each.
type Ask struct {
	Op         string        `json:"op"`
	Expression string        `json:"expression,omitempty"`
	Depth      int           `json:"depth,omitempty"`
	Point      *coords.Point `json:"point,omitempty"`
	Inner      *coords.Point `json:"inner,omitempty"`
	By         *coords.Point `json:"by,omitempty"`
	Button     string        `json:"button,omitempty"`
	Count      int           `json:"count,omitempty"`
	Key        string        `json:"key,omitempty"`
	Text       string        `json:"text,omitempty"`
}

// Asker has the harness do something, and decodes its answer into result, which may be nil.
type Asker func(ctx context.Context, ask Ask, result any) error

// Page is the harness's tab, for the length of one action.
type Page struct {
	Client *engine.Client
	Ask    Asker
	// Pointer is where the mouse rests, if that is known.
	Pointer *coords.Point

	over place // of the pointer, once it has been aimed
}

// place is a point in a frame of another origin, so many frames deep. Firefox
// takes input for such a frame only from a harness that has entered it.
type place struct {
	Depth int
	Point coords.Point
}

// point asks for input from the mouse, where it is.
func (p *Page) point(ctx context.Context, ask Ask) error {
	ask.Point = p.Pointer
	if p.over.Depth > 0 {
		ask.Depth, ask.Inner = p.over.Depth, &p.over.Point
	}
	return p.Ask(ctx, ask, nil)
}

// unlessClosed forgives a tab that closed in response to input.
func unlessClosed(err error) error {
	if errors.Is(err, ErrClosed) {
		return nil
	}
	return err
}
