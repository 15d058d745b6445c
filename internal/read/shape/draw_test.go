package shape_test

import (
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"math"
	"math/cmplx"
	"os"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/descry/descry/coords"
	"github.com/descry/descry/internal/read/shape"
)

const (
	white  = 0xffffff
	night  = 0x16181d
	black  = 0x222222
	blue   = 0x4069d8
	orange = 0xf0a040
	green  = 0x459d55
	red    = 0xd8343c
)

func rgb(hex int) color.RGBA { return color.RGBA{uint8(hex >> 16), uint8(hex >> 8), uint8(hex), 255} }

// page is a screen of 640 by 400 CSS pixels to draw on. Its methods take CSS pixels.
type page struct{ *coords.Frame }

func newPage(dpr float64, ground int) page {
	img := image.NewRGBA(image.Rect(0, 0, int(640*dpr), int(400*dpr)))
	draw.Draw(img, img.Rect, image.NewUniform(rgb(ground)), image.Point{}, draw.Src)
	return page{&coords.Frame{Image: img, Viewport: coords.Viewport{Width: 640, Height: 400}}}
}

// onPages runs test on light and dark pages at several pixel ratios.
func onPages(t *testing.T, test func(*testing.T, page)) {
	for dpr, ground := range map[float64]int{1: white, 1.25: night, 1.5: white, 2: night} {
		t.Run(fmt.Sprint("@", dpr), func(t *testing.T) { test(t, newPage(dpr, ground)) })
	}
}

func saved(t testing.TB, name string) page {
	file, err := os.Open("../../../testdata/screens/" + name)
	require.NoError(t, err)
	defer file.Close()
	img, err := png.Decode(file)
	require.NoError(t, err)
	f, err := coords.NewFrame(img, coords.Viewport{Width: 1280, Height: 800})
	require.NoError(t, err)
	return page{f}
}

// area returns a box in image pixels.
func (p page) area(x, y, w, h float64) image.Rectangle {
	return p.Rect(coords.Box{X: x, Y: y, W: w, H: h})
}

// figure reports whether a point, taken from the figure's middle, is on it.
type figure func(complex128) bool

// paint draws f around (x, y), as far out as reach, with soft edges.
func (p page) paint(hex int, x, y, reach float64, f figure) {
	const fine = 3 // samples each way
	r := p.area(x-reach, y-reach, 2*reach, 2*reach)
	cover := image.NewAlpha(r)
	for i := range cover.Pix {
		hits := 0
		for n := range fine * fine {
			px := float64(r.Min.X+i%r.Dx()) + (float64(n%fine)+0.5)/fine
			py := float64(r.Min.Y+i/r.Dx()) + (float64(n/fine)+0.5)/fine
			if f(complex(px/p.Scale()-x, py/p.Scale()-y)) {
				hits++
			}
		}
		cover.Pix[i] = uint8(255 * hits / (fine * fine))
	}
	draw.DrawMask(p.Image, r, image.NewUniform(rgb(hex)), image.Point{}, cover, r.Min, draw.Over)
}

func (p page) block(hex int, x, y, w, h float64) {
	draw.Draw(p.Image, p.area(x, y, w, h), image.NewUniform(rgb(hex)), image.Point{}, draw.Src)
}

// word draws strokes that stand for a word of 30 by 10, and returns its box.
func (p page) word(hex int, x, y float64) image.Rectangle {
	for dx := 0.0; dx < 30; dx += 4 {
		p.block(hex, x+dx, y, 1, 10)
	}
	return p.area(x, y, 30, 10)
}

func oval(rx, ry float64) figure {
	return func(z complex128) bool { return math.Hypot(real(z)/rx, imag(z)/ry) <= 1 }
}

func oblong(rx, ry float64) figure {
	return func(z complex128) bool { return math.Abs(real(z)) <= rx && math.Abs(imag(z)) <= ry }
}

// sides counts the sides that z is beyond, of n that are as far from the middle and have one at the bottom.
func sides(z complex128, n int, far float64) (beyond int) {
	for i := range n {
		if imag(z*cmplx.Rect(1, 2*math.Pi*float64(i)/float64(n))) > far {
			beyond++
		}
	}
	return beyond
}

func regular(n int, r float64) figure {
	return func(z complex128) bool { return sides(z, n, r*math.Cos(math.Pi/float64(n))) == 0 }
}

func star(r float64) figure {
	return func(z complex128) bool { return sides(-z, 5, r*math.Cos(2*math.Pi/5)) <= 1 }
}

// sector runs clockwise between two parts of a turn, from three o'clock.
func sector(inner, outer, from, to float64) figure {
	return func(z complex128) bool {
		turn := math.Mod(cmplx.Phase(z)/(2*math.Pi)+1, 1)
		return inner <= cmplx.Abs(z) && cmplx.Abs(z) <= outer && from <= turn && turn < to
	}
}

// that returns the shapes that are sure to have a form.
func that(shapes []shape.Shape, form string) (kept []shape.Shape) {
	for _, s := range shapes {
		if s.Forms[form] == shape.Sure {
			kept = append(kept, s)
		}
	}
	return kept
}

// colours names each shape by the plain colour that it surely has, or "?".
func colours(shapes []shape.Shape) (names []string) {
	for _, s := range shapes {
		name := "?"
		for _, c := range []string{"red", "orange", "yellow", "green", "blue", "purple", "white"} {
			if s.Is(c) == shape.Sure {
				name = c
			}
		}
		names = append(names, name)
	}
	return names
}
