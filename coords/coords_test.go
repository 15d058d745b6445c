package coords_test

import (
	"flag"
	"image"
	"math"
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/descry/descry/coords"
)

func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1") // the command line may override it
	os.Exit(m.Run())
}

func drawRect(t *rapid.T, in image.Rectangle) image.Rectangle {
	x, y := rapid.IntRange(in.Min.X, in.Max.X-1).Draw(t, "x"), rapid.IntRange(in.Min.Y, in.Max.Y-1).Draw(t, "y")
	return image.Rect(x, y, rapid.IntRange(x+1, in.Max.X).Draw(t, "right"), rapid.IntRange(y+1, in.Max.Y).Draw(t, "bottom"))
}

func TestConversionsRoundTrip(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		bounds := image.Rect(0, 0, rapid.IntRange(1, 4000).Draw(t, "w"), rapid.IntRange(1, 4000).Draw(t, "h"))
		scale := rapid.Float64Range(0.25, 5).Draw(t, "scale")
		frame := &coords.Frame{
			Image:    &image.RGBA{Rect: bounds},
			Viewport: coords.Viewport{Width: float64(bounds.Dx()) / scale, Height: float64(bounds.Dy()) / scale},
		}
		crop := drawRect(t, bounds)
		box := drawRect(t, crop)
		back, err := coords.Normalize(box, crop).In(crop)
		require.NoError(t, err)
		require.Equal(t, box, back)
		require.Equal(t, box, frame.Rect(frame.Box(box)))
		require.Equal(t, box.Min, frame.Pixel(frame.Point(box.Min)))
		require.True(t, frame.Pixel(frame.Box(box).Center()).In(box))
	})
}

func TestAnyNormalizedBoxHasPixelsInItsArea(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		area := drawRect(t, image.Rect(0, 0, 4000, 4000))
		v := rapid.SliceOfN(rapid.Float64Range(0, 1), 4, 4).Draw(t, "corners")
		box, err := coords.NormBox{X1: min(v[0], v[1]), X2: max(v[0], v[1]), Y1: min(v[2], v[3]), Y2: max(v[2], v[3])}.In(area)
		require.NoError(t, err)
		require.True(t, !box.Empty() && box.In(area), "%v in %v", box, area)
	})
}

func TestBadGeometryIsRefused(t *testing.T) {
	area := image.Rect(0, 0, 100, 50)
	for _, box := range []coords.NormBox{{X2: 1.9, Y2: 1}, {X1: -0.1}, {X1: math.NaN()}, {X1: 0.6, X2: 0.4}} {
		_, err := box.In(area)
		assert.Error(t, err, "%v", box)
	}
	for _, viewport := range []coords.Viewport{{Width: 100, Height: 100}, {Width: -1}, {Width: math.Inf(1)}, {Height: math.NaN()}} {
		_, err := coords.NewFrame(image.NewRGBA(area), viewport)
		assert.Error(t, err, "%v", viewport)
	}
}
