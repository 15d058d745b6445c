package ink

import (
	"image"
	"image/color"
	"image/draw"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/image/font"
	"golang.org/x/image/font/basicfont"
	"golang.org/x/image/math/fixed"

	"github.com/descry/descry/coords"
	"github.com/descry/descry/internal/pixel"
)

var (
	button = image.Rect(20, 20, 120, 50)
	hollow = image.Rect(200, 100, 360, 200)
)

// drawing has a button, two cells parted by a pale line, and an unfilled rectangle.
func drawing(t *testing.T) *coords.Frame {
	img := image.NewRGBA(image.Rect(0, 0, 400, 300))
	fill := func(r image.Rectangle, c color.Color) {
		draw.Draw(img, r, image.NewUniform(c), image.Point{}, draw.Src)
	}
	write := func(text string, x, y int, c color.Color) {
		(&font.Drawer{Dst: img, Src: image.NewUniform(c), Face: basicfont.Face7x13, Dot: fixed.P(x, y)}).DrawString(text)
	}
	fill(img.Rect, color.White)
	fill(button, color.RGBA{30, 90, 220, 255})
	write("Save As", 45, 40, color.White)
	write("Total", 20, 100, color.Black)
	fill(image.Rect(58, 80, 59, 110), color.Gray{235})
	write("Paid", 62, 100, color.Black)
	fill(hollow, color.Black)
	fill(hollow.Inset(3), color.White)
	f, err := coords.NewFrame(img, coords.Viewport{})
	require.NoError(t, err)
	return f
}

func TestLinesAndShape(t *testing.T) {
	f := drawing(t)
	lines := Lines(f)
	require.Len(t, lines, 3)
	shape, ok := Shape(f, lines[0])
	assert.True(t, ok)
	assert.Equal(t, button.Inset(-1), shape)
	_, ok = Shape(f, lines[1])
	assert.False(t, ok)
}

func TestDrawn(t *testing.T) {
	f := drawing(t)
	assert.True(t, Drawn(f, button))
	assert.True(t, Drawn(f, image.Rect(30, 30, 31, 31)), "a point in a button")
	assert.False(t, Drawn(f, image.Rect(40, 200, 90, 240)))
	assert.False(t, Drawn(f, image.Rect(500, 0, 600, 50)))
}

func TestAim(t *testing.T) {
	f := drawing(t)
	assert.Equal(t, pixel.Center(button), Aim(f, button))
	p := Aim(f, hollow)
	assert.True(t, p.In(hollow) && !p.In(hollow.Inset(3)), "%v is not on the stroke", p)
}
