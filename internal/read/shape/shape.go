// Package shape finds the plain shapes on a screenshot, with their colours, and
// the bars and slices of charts. It reads no text and knows no description.
// Geometry is in image pixels. Everything is safe for concurrent use.
package shape

import (
	"image"

	"github.com/descry/descry/coords"
	"github.com/descry/descry/internal/ink"
	"github.com/descry/descry/internal/pixel"
)

// Fit says how well a name suits a thing.
type Fit int

// Something Possible is a rival to whatever else has the name.
const (
	No Fit = iota
	Possible
	Sure
)

// Shape is a flat, shaded or outlined thing, with any text on it.
type Shape struct {
	Box   image.Rectangle
	Point image.Point // well inside it, and on nothing that covers it
	Area  int
	// Colour is its fill, where best lit. Outline is that of the line around it, if any.
	Colour, Outline Colour
	// Hollow says that its fill is that of the page behind it.
	Hollow bool
	// Forms holds those that are not ruled out, of circle, ellipse, ring, square,
	// rectangle, triangle, diamond, pentagon, hexagon, star, ball, cube, cylinder,
	// cone, bar and slice. It may be empty.
	Forms map[string]Fit
	// Chart is the same for the bars or slices of one chart, and 0 for other shapes.
	Chart int
	// Grows is the step from a bar's foot towards its end: (0, -1) if it is upright.
	Grows image.Point
	// Stack bounds a bar and those that it is stacked with.
	Stack image.Rectangle

	ground *sheet // what it is drawn on; nil if unknown
	wedge  wedge  // of a slice
	base   int    // a bar's baseline: y if upright, x if lying
}

// Is says whether people would call s by the name of a colour. A hollow shape
// has the colour of its outline, and a filled one may be called by it.
func (s Shape) Is(colour string) Fit {
	fill, line := s.Colour.Is(colour), s.Outline.Is(colour)
	if s.Hollow && s.Outline.Valid && !s.Outline.neutral() {
		return max(line, min(fill, Possible))
	}
	if s.Hollow || s.Colour.neutral() && !s.Outline.neutral() {
		return max(fill, min(line, Possible))
	}
	return fill
}

// Length returns how far a bar reaches along the way that it grows.
func (s Shape) Length() int { return pixel.Abs(s.Grows.X*s.Box.Dx() + s.Grows.Y*s.Box.Dy()) }

// minSide is the least width and height of a shape that is not in a chart, in cells.
const minSide = 7

// Find returns the shapes on f, in reading order.
func Find(f *coords.Frame) []Shape {
	g := newGrid(f)
	things := g.things()
	things = g.merge(things, cut)
	charts := g.findPies(things)
	things = g.merge(things, facing)
	g.findHidden(things)
	for _, t := range things {
		g.describe(t)
	}
	findBars(things, charts)
	var shapes []Shape
	for _, t := range things {
		small := min(t.Box.Dx(), t.Box.Dy()) < minSide
		if t.drop || t.Chart == 0 && (small || t.Hollow && len(t.Forms) == 0) {
			continue
		}
		shapes = append(shapes, t.scaled(g.step))
	}
	ink.Sort(shapes, func(s Shape) image.Rectangle { return s.Box })
	return shapes
}

// scaled converts s from cells to image pixels.
func (s Shape) scaled(by int) Shape {
	s.Box = image.Rectangle{s.Box.Min.Mul(by), s.Box.Max.Mul(by)}
	s.Stack = image.Rectangle{s.Stack.Min.Mul(by), s.Stack.Max.Mul(by)}
	s.Point = s.Point.Mul(by)
	s.Area *= by * by
	s.base *= by
	s.wedge.centre *= complex(float64(by), 0)
	s.wedge.inner *= float64(by)
	s.wedge.outer *= float64(by)
	return s
}
