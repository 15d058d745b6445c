package pixel

import (
	"image"
	"image/color"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestDistanceIgnoresAlpha(t *testing.T) {
	a, b := []uint8{10, 200, 30, 0}, []uint8{20, 50, 30, 255}
	assert.Equal(t, 150, Distance(a, b))
	assert.Equal(t, 150, Distance(b, a))
}

func TestCopiesShareNothing(t *testing.T) {
	img, red := image.NewRGBA(image.Rect(0, 0, 10, 10)), color.RGBA{R: 255, A: 255}
	img.SetRGBA(8, 7, red)
	crop, clone := Crop(img, image.Rect(6, 6, 20, 20)), Clone(img)
	clear(img.Pix)
	assert.Equal(t, image.Rect(0, 0, 4, 4), crop.Rect)
	assert.Equal(t, red, crop.RGBAAt(2, 1))
	assert.Equal(t, red, clone.RGBAAt(8, 7))
	assert.True(t, Crop(img, image.Rect(20, 20, 30, 30)).Rect.Empty())
}

func TestDiff(t *testing.T) {
	before := image.NewRGBA(image.Rect(0, 0, 50, 30))
	for name, tt := range map[string]struct {
		at   []image.Point
		by   uint8
		want []image.Rectangle
	}{
		"noise":          {[]image.Point{{3, 3}}, Noise, nil},
		"one pixel":      {[]image.Point{{9, 3}}, Noise + 1, []image.Rectangle{image.Rect(8, 0, 16, 8)}},
		"diagonal tiles": {[]image.Point{{9, 3}, {3, 9}}, 255, []image.Rectangle{image.Rect(0, 0, 16, 16)}},
		"opposite edges": {[]image.Point{{49, 20}, {0, 29}}, 255, []image.Rectangle{image.Rect(48, 16, 50, 24), image.Rect(0, 24, 8, 30)}},
	} {
		after := Clone(before)
		for _, p := range tt.at {
			after.SetRGBA(p.X, p.Y, color.RGBA{B: tt.by})
		}
		assert.Equal(t, tt.want, Diff(before, after), name)
	}
	taller := image.NewRGBA(image.Rect(0, 0, 40, 60))
	assert.Equal(t, []image.Rectangle{image.Rect(0, 0, 50, 60)}, Diff(before, taller))
}
