package imagefile

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"image"
	"image/color"
	"image/color/palette"
	"image/draw"
	"image/gif"
	"image/jpeg"
	"image/png"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func encodePNG(t *testing.T, img image.Image) []byte {
	var buf bytes.Buffer
	require.NoError(t, png.Encode(&buf, img))
	return buf.Bytes()
}

func grey(c color.Color) uint8 { return color.GrayModel.Convert(c).(color.Gray).Y }

func TestEveryPNGColourType(t *testing.T) {
	r := image.Rect(0, 0, 8, 4)
	for _, src := range []draw.Image{
		image.NewGray(r), image.NewGray16(r), image.NewNRGBA(r), image.NewNRGBA64(r), image.NewPaletted(r, palette.Plan9),
	} {
		src.Set(5, 2, color.White)
		img, err := Decode(bytes.NewReader(encodePNG(t, src)))
		require.NoError(t, err, "%T", src)
		assert.EqualValues(t, 255, grey(img.At(5, 2)), "%T", src)
	}
}

func TestWebP(t *testing.T) {
	img, err := Load("testdata/red.webp")
	require.NoError(t, err)
	assert.Equal(t, color.RGBA{255, 0, 0, 255}, color.RGBAModel.Convert(img.At(7, 3)))
}

func TestJPEGIsTurnedUpright(t *testing.T) {
	src := image.NewGray(image.Rect(0, 0, 32, 16))
	draw.Draw(src, image.Rect(0, 0, 16, 16), image.White, image.Point{}, draw.Src)
	var buf bytes.Buffer
	require.NoError(t, jpeg.Encode(&buf, src, nil))
	const turnRight = "\xff\xe1\x00\x22Exif\x00\x00MM\x00\x2a\x00\x00\x00\x08" +
		"\x00\x01\x01\x12\x00\x03\x00\x00\x00\x01\x00\x06\x00\x00\x00\x00\x00\x00"

	img, err := Decode(bytes.NewReader(slices.Insert(buf.Bytes(), 2, []byte(turnRight)...)))
	require.NoError(t, err)
	assert.Equal(t, image.Pt(16, 32), img.Bounds().Size())
	assert.Greater(t, grey(img.At(8, 4)), uint8(200))
}

func TestBadInput(t *testing.T) {
	small := image.NewGray(image.Rect(0, 0, 64, 64))
	whole := encodePNG(t, small)
	huge := slices.Clone(whole)
	binary.BigEndian.PutUint64(huge[16:], 20_000<<32|20_000)
	binary.BigEndian.PutUint32(huge[29:], crc32.ChecksumIEEE(huge[12:29]))
	var animation bytes.Buffer
	require.NoError(t, gif.Encode(&animation, small, nil))

	for want, data := range map[string][]byte{
		"is empty":                nil,
		"not a PNG, JPEG or WebP": []byte("<html>"),
		"gif images are not":      animation.Bytes(),
		"cut off":                 whole[:len(whole)-20],
		"100 megapixels":          huge,
		"64 MiB":                  make([]byte, maxBytes+1),
	} {
		_, err := Decode(bytes.NewReader(data))
		assert.ErrorContains(t, err, want)
	}
}
