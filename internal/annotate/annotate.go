// Package annotate draws the results of lookups on a screenshot.
package annotate

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"math"

	xdraw "golang.org/x/image/draw"
	"golang.org/x/image/font"
	"golang.org/x/image/font/basicfont"
	"golang.org/x/image/font/inconsolata"
	"golang.org/x/image/math/fixed"

	"github.com/descry/descry/coords"
	"github.com/descry/descry/fallback"
	"github.com/descry/descry/internal/pixel"
)

// Mark is the result of one lookup.
type Mark struct {
	// Caption is short and in Latin letters.
	Caption string
	// Match is nil for a refusal.
	Match *fallback.Match
	// Candidates are drawn if they were rejected.
	Candidates []fallback.Candidate
}

// PNG returns the frame with each match boxed in green and its point dotted,
// rejected candidates boxed in red, and refusals listed in the top left corner.
func PNG(frame *coords.Frame, marks ...Mark) ([]byte, error) {
	green, red := color.RGBA{0x00, 0x8a, 0x3e, 0xff}, color.RGBA{0xd0, 0x21, 0x2b, 0xff}
	c := newCanvas(frame)
	var refusals image.Point
	for _, m := range marks {
		for _, candidate := range m.Candidates {
			if candidate.Rejected != "" {
				c.outline(frame.Rect(candidate.Box), 1, red)
			}
		}
		if m.Match == nil {
			refusals.Y += c.caption(m.Caption, image.Rectangle{refusals, refusals}, red).Dy()
			continue
		}
		box, p := frame.Rect(m.Match.Box), frame.Pixel(m.Match.Point)
		c.outline(box, 2, green)
		c.fill(image.Rectangle{p, p}.Inset(-4*c.unit), color.White)
		c.fill(image.Rectangle{p, p}.Inset(-3*c.unit), green)
		c.caption(m.Caption, box.Inset(-2*c.unit), green)
	}
	return c.png()
}

// Tag is an element to be drawn.
type Tag struct {
	// Caption is a few digits.
	Caption string
	Box     coords.Box
	// Holder is set for a container, and Faint for what has no description.
	Holder, Faint bool
}

// Tagged returns the frame with containers boxed in blue, what is faint in grey and the rest in green.
func Tagged(frame *coords.Frame, tags []Tag) ([]byte, error) {
	c := newCanvas(frame)
	colourOf := func(t Tag) color.Color {
		switch {
		case t.Holder:
			return color.RGBA{0x24, 0x56, 0xd6, 0xff}
		case t.Faint:
			return color.RGBA{0x77, 0x77, 0x77, 0xff}
		}
		return color.RGBA{0x00, 0x8a, 0x3e, 0xff}
	}
	for _, t := range tags {
		c.outline(frame.Rect(t.Box), 1, colourOf(t))
	}
	for _, t := range tags {
		c.corner(t.Caption, frame.Rect(t.Box), t.Holder, colourOf(t))
	}
	return c.png()
}

type canvas struct {
	img  *image.RGBA
	unit int // image pixels in a line one CSS pixel wide
}

func newCanvas(frame *coords.Frame) canvas {
	return canvas{pixel.Clone(frame.Image), max(int(math.Round(frame.Scale())), 1)}
}

func (c canvas) png() ([]byte, error) {
	var buf bytes.Buffer
	err := png.Encode(&buf, c.img)
	return buf.Bytes(), err
}

func (c canvas) fill(r image.Rectangle, colour color.Color) {
	draw.Draw(c.img, r, image.NewUniform(colour), image.Point{}, draw.Src)
}

// outline draws just outside r, so that what is in it stays legible.
func (c canvas) outline(r image.Rectangle, width int, colour color.Color) {
	o := r.Inset(-width * c.unit)
	c.fill(image.Rect(o.Min.X, o.Min.Y, o.Max.X, r.Min.Y), colour)
	c.fill(image.Rect(o.Min.X, r.Max.Y, o.Max.X, o.Max.Y), colour)
	c.fill(image.Rect(o.Min.X, o.Min.Y, r.Min.X, o.Max.Y), colour)
	c.fill(image.Rect(r.Max.X, o.Min.Y, o.Max.X, o.Max.Y), colour)
}

// caption writes text below box, or above it at the foot of the image, and
// returns where.
func (c canvas) caption(text string, box image.Rectangle, colour color.Color) image.Rectangle {
	tag := written(text, inconsolata.Bold8x16, image.Pt(4, 14), 19, colour)
	size := tag.Rect.Max.Mul(c.unit)
	at := image.Pt(max(min(box.Min.X, c.img.Rect.Max.X-size.X), 0), box.Max.Y)
	if at.Y+size.Y > c.img.Rect.Max.Y {
		at.Y = max(box.Min.Y-size.Y, 0)
	}
	place := image.Rectangle{at, at.Add(size)}
	xdraw.NearestNeighbor.Scale(c.img, place, tag, tag.Rect, draw.Src, nil)
	return place
}

// corner writes small text over the top right corner of box, or inside it.
func (c canvas) corner(text string, box image.Rectangle, inside bool, colour color.Color) {
	tag := written(text, basicfont.Face7x13, image.Pt(1, 10), 11, colour)
	size := tag.Rect.Max.Mul(c.unit)
	at := image.Pt(max(min(box.Max.X, c.img.Rect.Max.X)-size.X, 0), max(box.Min.Y-size.Y, 0))
	if inside {
		at.Y = max(box.Min.Y, 0)
	}
	xdraw.NearestNeighbor.Scale(c.img, image.Rectangle{at, at.Add(size)}, tag, tag.Rect, draw.Src, nil)
}

// written returns text in white on a colour, with its baseline starting at dot.
func written(text string, face font.Face, dot image.Point, height int, colour color.Color) *image.RGBA {
	d := font.Drawer{Src: image.White, Face: face, Dot: fixed.P(dot.X, dot.Y)}
	tag := image.NewRGBA(image.Rect(0, 0, d.MeasureString(text).Ceil()+2*dot.X, height))
	canvas{img: tag}.fill(tag.Rect, colour)
	d.Dst = tag
	d.DrawString(text)
	return tag
}
