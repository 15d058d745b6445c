package coords

import (
	"errors"
	"fmt"
	"image"
	"image/draw"
	"math"
)

// maxPixels is the largest image that descry works on.
const maxPixels = 100_000_000

// Frame is a screenshot and what is needed to map its pixels to the page.
// Nothing changes a Frame once it is shared, so goroutines may read it freely.
type Frame struct {
	// Image is opaque and has its origin at (0, 0).
	Image *image.RGBA
	// Viewport is the area that Image shows.
	Viewport Viewport
	// Moving lists the parts of Image that kept changing during the capture.
	Moving []image.Rectangle
}

// NewFrame makes a frame of img. A zero viewport means one CSS pixel per image
// pixel; a zero width or height alone follows from the image's proportions.
// Transparent pixels are laid over white, as a browser shows them. An opaque
// *image.RGBA at the origin is kept, not copied.
func NewFrame(img image.Image, viewport Viewport) (*Frame, error) {
	if img == nil || img.Bounds().Empty() {
		return nil, errors.New("the image is empty")
	}
	size := img.Bounds().Size()
	w, h := float64(size.X), float64(size.Y)
	if w*h > maxPixels {
		return nil, fmt.Errorf("the image is %dx%d, over the limit of 100 megapixels", size.X, size.Y)
	}
	for _, v := range [...]float64{viewport.Width, viewport.Height} {
		if !(v >= 0) || math.IsInf(v, 0) {
			return nil, fmt.Errorf("viewport %gx%g is not a size", viewport.Width, viewport.Height)
		}
	}
	switch {
	case viewport == Viewport{}:
		viewport = Viewport{w, h}
	case viewport.Height == 0:
		viewport.Height = viewport.Width * h / w
	case viewport.Width == 0:
		viewport.Width = viewport.Height * w / h
	}
	// Rounding and a scrollbar account for a few percent. More means another
	// area, such as a full-page capture, where every point would be off.
	const mostSkew = 0.05
	skew := (w / viewport.Width) / (h / viewport.Height)
	if skew < 1-mostSkew || skew > 1+mostSkew {
		return nil, fmt.Errorf("a %dx%d image cannot show a %gx%g viewport; pass a screenshot of the viewport, not of the full page or an element",
			size.X, size.Y, viewport.Width, viewport.Height)
	}
	return &Frame{Image: flatten(img), Viewport: viewport}, nil
}

func flatten(img image.Image) *image.RGBA {
	if rgba, ok := img.(*image.RGBA); ok && rgba.Rect.Min == (image.Point{}) && rgba.Opaque() {
		return rgba
	}
	out := image.NewRGBA(image.Rectangle{Max: img.Bounds().Size()})
	draw.Draw(out, out.Rect, image.White, image.Point{}, draw.Src)
	draw.Draw(out, out.Rect, img, img.Bounds().Min, draw.Over)
	return out
}

// Scale returns the image pixels per CSS pixel. It equals the device pixel
// ratio only when there is no zoom or mobile emulation.
func (f *Frame) Scale() float64 { return float64(f.Image.Rect.Dx()) / f.Viewport.Width }

// Point returns the middle of an image pixel, in CSS pixels.
func (f *Frame) Point(p image.Point) Point {
	s := f.Scale()
	return Point{(float64(p.X) + 0.5) / s, (float64(p.Y) + 0.5) / s}
}

// Pixel returns the image pixel that shows p. It may lie outside the image.
func (f *Frame) Pixel(p Point) image.Point {
	s := f.Scale()
	return image.Pt(int(math.Floor(p.X*s)), int(math.Floor(p.Y*s)))
}

// Box converts image pixels to CSS pixels.
func (f *Frame) Box(r image.Rectangle) Box {
	s := f.Scale()
	return Box{float64(r.Min.X) / s, float64(r.Min.Y) / s, float64(r.Dx()) / s, float64(r.Dy()) / s}
}

// Rect returns every pixel of the image that b touches.
func (f *Frame) Rect(b Box) image.Rectangle {
	const slack = 1e-6 // keeps float error from adding a row of pixels
	s, size := f.Scale(), f.Image.Rect.Max
	edge := func(v float64, limit int) int { return int(min(max(v, 0), float64(limit))) }
	return image.Rect(
		edge(math.Floor(b.X*s+slack), size.X), edge(math.Floor(b.Y*s+slack), size.Y),
		edge(math.Ceil((b.X+b.W)*s-slack), size.X), edge(math.Ceil((b.Y+b.H)*s-slack), size.Y),
	).Intersect(f.Image.Rect)
}
