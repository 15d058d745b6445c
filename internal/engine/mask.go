package engine

import (
	"image"
	"image/color"
	"image/draw"

	"github.com/descry/descry/coords"
	"github.com/descry/descry/internal/pixel"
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
