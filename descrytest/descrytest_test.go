package descrytest_test

import (
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/descry/descry"
	"github.com/descry/descry/descrytest"
	"github.com/descry/descry/internal/modeltest"
)

func TestScreenRecordsThenReplays(t *testing.T) {
	red := color.RGBA{0xe0, 0, 0, 0xff}
	path := filepath.Join(t.TempDir(), "editor@2x.png")
	save := func(box image.Rectangle, level png.CompressionLevel) {
		img := image.NewRGBA(image.Rect(0, 0, 800, 600))
		draw.Draw(img, img.Rect, image.White, image.Point{}, draw.Src)
		draw.Draw(img, box, image.NewUniform(red), image.Point{}, draw.Src)
		f, err := os.Create(path)
		require.NoError(t, err)
		require.NoError(t, (&png.Encoder{CompressionLevel: level}).Encode(f, img))
		require.NoError(t, f.Close())
	}
	locate := func() (descry.Match, error) {
		return descrytest.Screen(t, path).Find("the red box").Locate(t.Context())
	}
	model := modeltest.Serve(t, modeltest.Colours(map[string]color.RGBA{"red": red}))
	t.Setenv("DESCRY_MODEL", "mock")
	t.Setenv("DESCRY_BASE_URL", model.URL)
	t.Setenv("PATH", "") // no browser, no Tesseract

	save(image.Rect(200, 100, 400, 200), png.BestSpeed)
	_, err := locate()
	require.ErrorIs(t, err, descry.ErrReplayMiss)
	assert.ErrorContains(t, err, "DESCRY_RECORD=1")

	t.Setenv("DESCRY_RECORD", "1")
	_, err = locate()
	require.NoError(t, err)

	t.Setenv("DESCRY_RECORD", "")
	save(image.Rect(200, 100, 400, 200), png.BestCompression)
	match, err := locate()
	require.NoError(t, err)
	assert.Equal(t, descry.Box{X: 100, Y: 50, W: 100, H: 50}, match.Box)

	save(image.Rect(300, 100, 500, 200), png.BestSpeed)
	_, err = locate()
	require.ErrorIs(t, err, descry.ErrReplayMiss)
	assert.Equal(t, 1, model.Calls())
}
