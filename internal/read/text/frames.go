package text

import (
	"image"
	"slices"

	"github.com/descry/descry/internal/ink"
	"github.com/descry/descry/internal/pixel"
)

// This file parts a label from the input beside it. The side of a low
// input is no taller than a bracket, so it joins a line of text as one would.

// acrossFrames returns the stretches of a line that the sides of outlined plates
// leave. It returns nil if the line reaches no such side. Rim is the thickest outline, in pixels.
func acrossFrames(img *image.RGBA, line image.Rectangle, plates []ink.Plate, rim int) []image.Rectangle {
	var frames []ink.Plate
	for _, p := range plates {
		nested := slices.ContainsFunc(frames, func(frame ink.Plate) bool { return frame.Box.Overlaps(p.Box) })
		if !nested && swallows(img, line, p, rim) {
			frames = append(frames, p)
		}
	}
	if frames == nil {
		return nil
	}
	slices.SortFunc(frames, func(a, b ink.Plate) int { return a.Box.Min.X - b.Box.Min.X })
	var stretches []image.Rectangle
	rest := line
	for _, frame := range frames {
		before := rest
		before.Max.X = frame.Box.Min.X - rim
		rest.Min.X = frame.Box.Max.X + rim
		inside, held := frame.Box.Inset(1), ink.On(img, frame.Box, frame.Colour)
		inside.Min.X, inside.Max.X = held.Min.X, held.Max.X // clear of round ends
		stretches = append(stretches, before, line.Intersect(inside))
	}
	return slices.DeleteFunc(append(stretches, rest), image.Rectangle.Empty)
}

// swallows reports whether a line has taken in a side of an outlined plate.
func swallows(img *image.RGBA, line image.Rectangle, p ink.Plate, rim int) bool {
	const (
		oblong = 2 // the least width of the plate, in its heights; the inside of a character has less
		// The line's height, in the plate's. The side of a taller plate parts lines by itself.
		leastHeight, mostHeight = 0.5, 1.5
	)
	height := ink.Ratio(line.Dy(), p.Box.Dy())
	if p.Box.Dx() < oblong*p.Box.Dy() || height < leastHeight || height > mostHeight || !ink.Level(line, p.Box) {
		return false
	}
	y := pixel.Center(line).Y
	left, right := image.Pt(p.Box.Min.X-1, y), image.Pt(p.Box.Max.X, y)
	if !left.In(line) && !right.In(line) {
		return false
	}
	outlined, _ := ink.Bordered(img, p, rim)
	return outlined
}
