package text

import (
	"image"
	"image/color"
	"image/draw"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/descry/descry/coords"
)

// A line that shows through a narrow menu leaves its last items in an outline of their own.
func TestItemsOfAMenuAreNoWrappedLabel(t *testing.T) {
	const top, pitch = 30, 16
	for items, wrapped := range map[int]bool{2: true, 4: false} {
		img := image.NewRGBA(image.Rect(0, 0, 400, 300))
		draw.Draw(img, img.Rect, image.Black, image.Point{}, draw.Src)
		draw.Draw(img, image.Rect(20, top+2*pitch-4, 70, top+4*pitch), image.White, image.Point{}, draw.Src)
		f, err := coords.NewFrame(img, coords.Viewport{})
		require.NoError(t, err)
		s := Unread(f)
		for i := 4 - items; i < 4; i++ {
			box := image.Rect(30, 0, 58, 10).Add(image.Pt(0, top+i*pitch))
			for x := box.Min.X; x < box.Max.X; x += 4 {
				draw.Draw(f.Image, image.Rect(x, box.Min.Y, x+1, box.Max.Y), image.NewUniform(color.Gray{Y: 128}), image.Point{}, draw.Src)
			}
			s.Text = append(s.Text, newRun(Line{Text: "Item", Box: box}))
		}
		assert.Equal(t, wrapped, s.wrapped(s.Text[items-1].Box), "%d items", items)
	}
}
