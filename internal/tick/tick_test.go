package tick

import (
	"image"
	"image/color"
	"image/draw"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/descry/descry/coords"
)

func TestRead(t *testing.T) {
	square, hollow := image.Rect(20, 12, 36, 28), image.Rect(21, 13, 35, 27)
	// Rectangles are painted in turn, dark and then light.
	for name, tt := range map[string]struct {
		paint []image.Rectangle
		want  string
	}{
		"an outline":        {[]image.Rectangle{square, hollow}, "unchecked"},
		"a dark mark":       {[]image.Rectangle{square, hollow, image.Rect(26, 17, 30, 23)}, "checked"},
		"a light mark":      {[]image.Rectangle{square, image.Rect(26, 17, 30, 23)}, "checked"},
		"a dash":            {[]image.Rectangle{square, image.Rect(24, 19, 32, 21)}, "unknown"},
		"a solid swatch":    {[]image.Rectangle{square}, "unknown"},
		"a switch":          {[]image.Rectangle{image.Rect(12, 12, 44, 28), image.Rect(30, 14, 42, 26)}, "unknown"},
		"a letter, as C is": {[]image.Rectangle{square, image.Rect(22, 14, 36, 26)}, "unknown"},
		"an empty cell":     {nil, "unknown"},
	} {
		for scale := 1; scale <= 2; scale++ {
			img := image.NewRGBA(image.Rect(0, 0, 60*scale, 40*scale))
			draw.Draw(img, img.Rect, image.White, image.Point{}, draw.Src)
			for i, r := range tt.paint {
				ink := image.NewUniform([]color.Color{color.Black, color.White}[i%2])
				draw.Draw(img, image.Rectangle{r.Min.Mul(scale), r.Max.Mul(scale)}, ink, image.Point{}, draw.Src)
			}
			frame, err := coords.NewFrame(img, coords.Viewport{Width: 60, Height: 40})
			require.NoError(t, err)
			_, checked, ok := Read(frame, img.Rect)
			got := "unknown"
			if ok {
				got = map[bool]string{true: "checked", false: "unchecked"}[checked]
			}
			assert.Equal(t, tt.want, got, "%s at scale %d", name, scale)
		}
	}
}
