package inspector

import (
	"context"
	"errors"
	"math"
	"slices"

	"github.com/descry/descry/coords"
	"github.com/descry/descry/internal/engine"
	"github.com/descry/descry/internal/scene"
	"github.com/descry/descry/internal/tree"
)

// This file turns what a person pointed at into a target that a test can find again.

const (
	// mostAnchors is how many texts are tried for a point to be measured from.
	mostAnchors = 4
	// nearby is how far, in CSS pixels, such a text may be and still move with the point.
	nearby = 120
)

// aimer words targets on the page as it is now.
type aimer struct {
	*view
	// looking is set for an assertion, which needs the element itself and may find it dimmed.
	looking bool
}

// target returns the best of these that resolves: the element's description, a
// spreadsheet's cell, a place in a container, and a distance from a text.
func (a aimer) target(ctx context.Context, e *tree.Element, at *coords.Point) (engine.Target, error) {
	if e == nil && a.looking {
		return engine.Target{}, errors.New("there is nothing at that point to assert of")
	}
	if e == nil {
		return a.fromAnchor(ctx, *at)
	}
	e, err := a.Again(e)
	if err != nil {
		return engine.Target{}, err
	}
	// It matters where on these the pointer is.
	spacious := e.Holder() || e.Kind == "slider" || e.Kind == "image"
	if spacious && at != nil && !a.looking {
		return a.within(ctx, e, *at)
	}
	description, err := a.Describe(ctx, e, a.looking)
	switch {
	case description != "" || err != nil:
		return engine.Target{Description: description, Meant: e}, err
	case a.looking:
		return engine.Target{}, errors.New("no description singles it out, so nothing can be asserted of it; choose a text, or type a description")
	case e.Behind || e.Disabled:
		return engine.Target{}, errors.New("it is covered or greyed out")
	case at == nil:
		at = new(e.Box.Center())
	}
	spot := coords.Box{X: at.X, Y: at.Y}
	if anchors := a.Neighbours(spot); len(anchors) == 0 || scene.Apart(anchors[0].Box, spot) > nearby {
		return a.within(ctx, e.Parent, *at)
	}
	if cell, err := a.cell(ctx, *at); cell.Description != "" || err != nil {
		return cell, err
	}
	return a.fromAnchor(ctx, *at)
}

// cell returns the cell of a spreadsheet that has a point, if there is one.
func (a aimer) cell(ctx context.Context, at coords.Point) (engine.Target, error) {
	description, err := a.CellAt(ctx, at)
	return engine.Target{Description: description}, err
}

// within returns a point as fractions of the element's box, or of its canvas, whose edges are surer than drawn ones.
func (a aimer) within(ctx context.Context, e *tree.Element, at coords.Point) (engine.Target, error) {
	for e != nil && e.Node == nil {
		e = e.Parent
	}
	if e == nil {
		return a.fromAnchor(ctx, at)
	}
	if cell, err := a.cell(ctx, at); cell.Description != "" || err != nil {
		return cell, err
	}
	description, err := a.Describe(ctx, e, false)
	if description == "" && err == nil {
		return a.fromAnchor(ctx, at)
	}
	fraction := func(part, whole float64) float64 { return math.Round(1000*part/whole) / 1000 }
	place := coords.Point{X: fraction(at.X-e.Box.X, e.Box.W), Y: fraction(at.Y-e.Box.Y, e.Box.H)}
	return engine.Target{Description: description, At: &place, Meant: e}, err
}

// fromAnchor returns a point as a distance from the middle of a text near it.
func (a aimer) fromAnchor(ctx context.Context, at coords.Point) (engine.Target, error) {
	anchors := slices.DeleteFunc(a.Neighbours(coords.Box{X: at.X, Y: at.Y}), func(e *tree.Element) bool { return e.Disabled })
	for _, anchor := range anchors[:min(len(anchors), mostAnchors)] {
		description, err := a.Describe(ctx, anchor, false)
		if description == "" && err == nil {
			continue
		}
		from := anchor.Middle()
		offset := coords.Point{X: math.Round(at.X - from.X), Y: math.Round(at.Y - from.Y)}
		target := engine.Target{Description: description, Offset: offset, Meant: anchor}
		if anchor.Node != nil { // the point at which an element is pressed need not be its middle
			target.At = &coords.Point{X: 0.5, Y: 0.5}
		}
		return target, err
	}
	return engine.Target{}, errors.New("nothing near that point can be described, so a test could not find it again")
}
