package fingerprint

import (
	"image"
	"image/color"
	"image/draw"
	"math"
	"testing"

	"github.com/stretchr/testify/require"
	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/goitalic"
	"golang.org/x/image/font/gofont/gomedium"
	"golang.org/x/image/font/gofont/gomono"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"

	"github.com/descry/descry/coords"
	"github.com/descry/descry/internal/pixel"
)

var typefaces = [][]byte{goregular.TTF, gobold.TTF, gomono.TTF, gomedium.TTF, goitalic.TTF}

func hex(v uint32) color.RGBA { return color.RGBA{uint8(v >> 16), uint8(v >> 8), uint8(v), 255} }

// style is how a control is drawn. Size is in CSS pixels.
type style struct {
	fill, text color.RGBA
	typeface   int
	size       float64
}

var (
	plain   = style{hex(0xffffff), hex(0x1f2937), 0, 13}
	primary = style{hex(0x2563eb), hex(0xffffff), 0, 13}
)

// control is a label on a filled box, in CSS pixels.
type control struct {
	label string
	x, y  float64
	style
}

const controlWidth, controlHeight = 124, 28

func (c control) box(scale float64) image.Rectangle {
	at := func(v float64) int { return int(math.Round(v * scale)) }
	return image.Rect(at(c.x), at(c.y), at(c.x+controlWidth), at(c.y+controlHeight))
}

func (c control) claim(scale float64, anchors ...control) Claim {
	claim := Claim{Box: c.box(scale), Point: pixel.Center(c.box(scale)), Label: c.label}
	for _, a := range anchors {
		claim.Anchors = append(claim.Anchors, a.box(scale))
	}
	return claim
}

func fill(img *image.RGBA, r image.Rectangle, c color.Color) {
	draw.Draw(img, r, image.NewUniform(c), image.Point{}, draw.Over)
}

// render draws controls on a page of 560 by 280 CSS pixels.
func render(tb testing.TB, scale float64, controls ...control) *coords.Frame {
	tb.Helper()
	img := image.NewRGBA(image.Rect(0, 0, int(560*scale), int(280*scale)))
	fill(img, img.Rect, hex(0xf3f4f6))
	faces := map[[2]float64]font.Face{}
	for _, c := range controls {
		key := [2]float64{float64(c.typeface), c.size}
		if faces[key] == nil {
			parsed, err := opentype.Parse(typefaces[c.typeface])
			require.NoError(tb, err)
			faces[key], err = opentype.NewFace(parsed, &opentype.FaceOptions{Size: c.size * scale, DPI: 72})
			require.NoError(tb, err)
		}
		fill(img, c.box(scale), c.fill)
		d := font.Drawer{Dst: img, Src: image.NewUniform(c.text), Face: faces[key]}
		// Text starts at a fixed place, so that a longer label keeps the pixels of a shorter.
		d.Dot = fixed.Point26_6{X: fixed.Int26_6((c.x + 8) * scale * 64), Y: fixed.I(int(math.Round((c.y + 19) * scale)))}
		d.DrawString(c.label)
	}
	f, err := coords.NewFrame(img, coords.Viewport{Width: 560})
	require.NoError(tb, err)
	return f
}
