package like_test

import (
	"bytes"
	"context"
	"encoding/base64"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/jpeg"
	"image/png"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/descry/descry/coords"
	"github.com/descry/descry/internal/browsertest"
	"github.com/descry/descry/internal/read/like"
)

// paint draws sprites on a canvas and returns it as a PNG. A sprite is a tower
// with a badge, or a tile with a digit, 48 CSS pixels square.
const paint = `<script>function paint(w, h, dpr, ground, sprites) {
	const canvas = new OffscreenCanvas(w * dpr, h * dpr), c = canvas.getContext('2d')
	c.scale(dpr, dpr)
	c.fillStyle = ground == 'grass' ? '#5a8f45' : ground
	c.fillRect(0, 0, w, h)
	for (let i = 0; ground == 'grass' && i < w * h / 60; i++) {
		c.fillStyle = i % 2 ? '#4b7a39' : '#79a85c'
		c.fillRect(i * 37.7 % w, i * i * 1.31 % h, 3, 4)
	}
	c.textAlign = 'center'
	for (const [kind, colour, digit, x, y] of sprites) {
		c.save(); c.translate(x, y); c.fillStyle = colour
		if (kind == 'tile') c.fillRect(0, 0, 48, 48)
		else {
			c.fill(new Path2D('M4 48L12 16H36L44 48Z'))
			c.fillStyle = '#543'; c.fill(new Path2D('M6 16L24 0L42 16Z'))
			c.fillStyle = '#222'; c.beginPath(); c.arc(24, 32, 10, 0, 7); c.fill()
		}
		c.fillStyle = '#fff'; c.font = 'bold 15px sans-serif'; c.fillText(digit, 24, 37)
		c.restore()
	}
	return canvas.convertToBlob().then(b => b.bytes()).then(b => btoa(Array.from(b, n => String.fromCharCode(n)).join('')))
}</script>`

type painter func(w, h int, dpr float64, ground, sprites string) image.Image

func newPainter(t testing.TB) painter {
	page := browsertest.HTML(t, browsertest.Browser(t), paint)
	return func(w, h int, dpr float64, ground, sprites string) image.Image {
		call := fmt.Sprintf("paint(%d, %d, %g, %q, [%s])", w, h, dpr, ground, sprites)
		data, err := base64.StdEncoding.DecodeString(browsertest.Eval[string](t, page, call))
		require.NoError(t, err)
		img, err := png.Decode(bytes.NewReader(data))
		require.NoError(t, err)
		return img
	}
}

const board = `['tower','#d33',3,20.3,20], ['tower','#36d',3,100,20.5], ['tower','#d33',8,180,20],
	['tower','#ea0',1,20,100], ['tower','#ea0',1,100.5,100.4], ['tile','#d33',2,180,100], ['tile','#36d',2,260,100]`

func frame(t testing.TB, img image.Image, dpr float64) *coords.Frame {
	size := img.Bounds().Size()
	f, err := coords.NewFrame(img, coords.Viewport{Width: float64(size.X) / dpr, Height: float64(size.Y) / dpr})
	require.NoError(t, err)
	return f
}

func compressed(t *testing.T, img image.Image) image.Image {
	var b bytes.Buffer
	require.NoError(t, jpeg.Encode(&b, img, &jpeg.Options{Quality: 80}))
	img, err := jpeg.Decode(&b)
	require.NoError(t, err)
	return img
}

// sure returns the 80-pixel squares of the board that hold a sure match, and the number of others.
func sure(t *testing.T, f *coords.Frame, picture image.Image) (squares []image.Point, doubtful int) {
	matches, err := search(t.Context(), f, picture)
	require.NoError(t, err)
	for _, m := range matches {
		if !m.Sure {
			doubtful++
			continue
		}
		squares = append(squares, m.Box.Min.Add(m.Box.Max).Div(int(160*f.Scale())))
	}
	return squares, doubtful
}

func TestFind(t *testing.T) {
	paint := newPainter(t)
	ratios := []float64{1, 1.25, 1.5, 2, 3}
	for i, screen := range ratios {
		f := frame(t, paint(340, 180, screen, "grass", board), screen)
		for j, dpr := range ratios {
			for name, want := range map[string][]image.Point{
				"'#d33',3": {{0, 0}},
				"'#d33',8": {{2, 0}},
				"'#ea0',1": {{0, 1}, {1, 1}},
				"'#36d',7": nil,
				"'#a3d',3": nil,
			} {
				kind := []string{"transparent", "white", "#9cf"}[(i+j)%3]
				picture := paint(64, 64, dpr, kind, "['tower',"+name+",8,8]")
				if kind == "#9cf" {
					picture = compressed(t, picture)
				}
				got, doubtful := sure(t, f, picture)
				where := fmt.Sprintf("%s on %s at %g, screen at %g", name, kind, dpr, screen)
				assert.ElementsMatch(t, want, got, where)
				assert.Zero(t, doubtful, where)
			}
		}
	}
	t.Run("a tile's colour counts when it fills the picture", func(t *testing.T) {
		f := frame(t, paint(340, 180, 1, "grass", board), 1)
		got, doubtful := sure(t, f, paint(48, 48, 2, "white", "['tile','#36d',2,0,0]"))
		assert.Equal(t, []image.Point{{3, 1}}, got)
		assert.Zero(t, doubtful)
		got, _ = sure(t, f, paint(48, 48, 2, "white", "['tile','#a3d',2,0,0]"))
		assert.Empty(t, got)
	})
}

func square(side, inner int) *image.RGBA {
	img := image.NewRGBA(image.Rect(0, 0, side, side))
	draw.Draw(img, img.Rect, image.White, image.Point{}, draw.Src)
	draw.Draw(img, img.Rect.Inset((side-inner)/2), image.NewUniform(color.RGBA{200, 0, 0, 255}), image.Point{}, draw.Src)
	return img
}

func TestPlainSpriteIsNotPartOfALargerOne(t *testing.T) {
	got, _ := sure(t, frame(t, square(200, 120), 1), square(40, 20))
	assert.Empty(t, got)
}

func TestBadPictures(t *testing.T) {
	f := frame(t, square(100, 20), 1)
	for _, c := range []struct {
		picture image.Image
		want    string
	}{
		{nil, "empty"},
		{&image.RGBA{}, "empty"},
		{square(30, 0), "one colour"},
		{square(1, 0), "one colour"},
		{image.NewRGBA(image.Rect(0, 0, 30, 30)), "blank"},
		{square(30, 4), "too small"},
		{square(500, 400), "larger than the screen"},
		{image.Black, "over the limit"},
	} {
		_, err := search(t.Context(), f, c.picture)
		assert.ErrorContains(t, err, c.want)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err := search(ctx, f, square(40, 20))
	assert.ErrorIs(t, err, context.Canceled)
}

func BenchmarkFind(b *testing.B) {
	paint := newPainter(b)
	f := frame(b, paint(1280, 800, 1, "grass", board), 1)
	picture := paint(64, 64, 2, "white", "['tower','#d33',3,8,8]")
	for b.Loop() {
		matches, err := search(b.Context(), f, picture)
		require.NoError(b, err)
		require.Len(b, matches, 1)
	}
}

func search(ctx context.Context, f *coords.Frame, img image.Image) ([]like.Match, error) {
	picture, err := like.New(img)
	if err != nil {
		return nil, err
	}
	return picture.Find(ctx, f)
}
