package imagefile_test

import (
	"bytes"
	"image"
	"image/png"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/descry/descry/internal/imagefile"
	"github.com/descry/descry/internal/pixel"
)

func TestEncodeKeepsEveryPixel(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	whole := image.NewRGBA(image.Rect(0, 0, 37, 23))
	for i := range whole.Pix {
		whole.Pix[i] = uint8(random.IntN(256))
		if i%4 == 3 {
			whole.Pix[i] = 255
		}
	}
	for _, area := range []image.Rectangle{whole.Rect, image.Rect(5, 7, 30, 20), image.Rect(3, 3, 4, 4)} {
		decoded, err := png.Decode(bytes.NewReader(imagefile.Encode(whole.SubImage(area).(*image.RGBA))))
		require.NoError(t, err)
		assert.Equal(t, pixel.Crop(whole, area), decoded)
	}
}
