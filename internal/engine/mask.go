package engine

import (
	"context"
	"image"
	"image/color"
	"image/draw"
	"slices"

	"github.com/descry/descry/coords"
	"github.com/descry/descry/fallback"
	"github.com/descry/descry/internal/pixel"
	"github.com/descry/descry/internal/scene"
)

// mask returns f with the boxes painted out.
func mask(f *coords.Frame, boxes []coords.Box) *coords.Frame {
	if len(boxes) == 0 {
		return f
	}
	out := *f
	out.Image = pixel.Clone(f.Image)
	for _, b := range boxes {
		paint(out.Image, f.Rect(b))
	}
	return &out
}

// confine returns f with everything but box painted out, so that each pixel
// rung honours a scope without knowing of it.
func confine(f *coords.Frame, box coords.Box) *coords.Frame {
	out := *f
	out.Image = image.NewRGBA(f.Image.Rect)
	paint(out.Image, out.Image.Rect)
	keep := f.Rect(box)
	draw.Draw(out.Image, keep, f.Image, keep.Min, draw.Src)
	return &out
}

func paint(img *image.RGBA, r image.Rectangle) {
	draw.Draw(img, r, image.NewUniform(color.Gray{Y: 0x80}), image.Point{}, draw.Src)
}

// maskedOut says why masks keep a node from being the answer, or returns "". One
// between it and its label may hide the very thing that the label names.
func maskedOut(masks []coords.Box, n scene.Node) string {
	from := n.Label.At(0, 0.5) // a field under a label starts where that does, and a masked word in a hint does not
	to := coords.Point{X: min(max(from.X, n.Box.X), n.Box.X+n.Box.W), Y: min(max(from.Y, n.Box.Y), n.Box.Y+n.Box.H)}
	between := func(m coords.Box) bool {
		return m.X < max(from.X, to.X) && min(from.X, to.X) < m.X+m.W && m.Y < max(from.Y, to.Y) && min(from.Y, to.Y) < m.Y+m.H
	}
	switch {
	case slices.ContainsFunc(masks, func(m coords.Box) bool { return m.Contains(n.Point) }):
		return "that place is masked"
	case n.Label.W > 0 && from != to && slices.ContainsFunc(masks, between):
		return "what lies between it and its label is masked"
	}
	return ""
}

// FrameToRead returns a frame on which f is drawn. It refuses if a mask touches f, since
// what is left would pass for all of its text. Only an element needs its page.
func (f *Found) FrameToRead(ctx context.Context, p *Page) (*coords.Frame, error) {
	const space = 8 // CSS pixels between two words, at most
	now := shot{masked: f.Frame, masks: f.masks}
	if f.Element != nil {
		var err error
		if now, err = p.settle(ctx, shot{}); err != nil {
			return nil, err
		}
	}
	line := now.masked.Rect(coords.Box{X: f.Box.X - space, Y: f.Box.Y, W: f.Box.W + 2*space, H: f.Box.H})
	touches := func(mask coords.Box) bool { return now.masked.Rect(mask).Overlaps(line) }
	if slices.ContainsFunc(now.masks, touches) {
		return nil, &Refusal{Outcome: fallback.Unsure, Reason: "a part of it is masked", Hint: "read a part that no mask covers"}
	}
	return now.masked, nil
}
