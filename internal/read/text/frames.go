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
// leave. It returns nil if there is nothing to cut. Rim is the thickest outline, in pixels.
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
	if inSentence(img, line, frames) {
		return nil
	}
	var stretches []image.Rectangle
	rest := line
	for _, frame := range frames {
		before := rest
		before.Max.X = frame.Box.Min.X - rim
		rest.Min.X = frame.Box.Max.X + rim
		stretches = append(stretches, before, line.Intersect(within(img, frame)))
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

// within returns the inside of a frame, clear of its outline and of its round ends.
func within(img *image.RGBA, frame ink.Plate) image.Rectangle {
	box, corner := frame.Box, 0
	for n := range box.Dy() / 2 {
		if pixel.Distance(img.Pix[img.PixOffset(box.Min.X+n, box.Min.Y):], frame.Colour) > pixel.Noise {
			corner = min(n, box.Dy()/4)
		}
	}
	inside := box.Inset(1)
	inside.Min.X += corner
	inside.Max.X -= corner
	return inside
}

// inSentence reports whether frames are code or keys among words: their text fills them, and the line runs on at both sides.
func inSentence(img *image.RGBA, line image.Rectangle, frames []ink.Plate) bool {
	first, last := frames[0].Box, frames[len(frames)-1].Box
	if min(first.Min.X-line.Min.X, line.Max.X-last.Max.X) < first.Dy()/2 {
		return false
	}
	return !slices.ContainsFunc(frames, func(frame ink.Plate) bool {
		held := ink.Union(ink.Split(img, within(img, frame), frame.Box.Dx()))
		return frame.Box.Dx()-held.Dx() > frame.Box.Dy()
	})
}
