package mark

import (
	"bytes"
	"fmt"
	"image"
	"image/draw"
	"math/rand/v2"
	"os"
	"sync"
	"testing"

	"github.com/go-rod/rod/lib/proto"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/descry/descry/coords"
	"github.com/descry/descry/internal/browsertest"
	"github.com/descry/descry/internal/imagefile"
	"github.com/descry/descry/internal/pixel"
)

var screen = coords.Viewport{Width: 1280, Height: 800}

func frameOf(t testing.TB, img image.Image, viewport coords.Viewport) *coords.Frame {
	f, err := coords.NewFrame(img, viewport)
	require.NoError(t, err)
	return f
}

func saved(t testing.TB, name string) *coords.Frame {
	img, err := imagefile.Load("../../../testdata/screens/" + name)
	require.NoError(t, err)
	return frameOf(t, img, screen)
}

func TestFindNamesEachThingOnceAndNoLetter(t *testing.T) {
	html, err := os.ReadFile("testdata/marks.html")
	require.NoError(t, err)
	b := browsertest.Browser(t)
	server := browsertest.Serve(t, map[string]string{"/": string(html)})
	for _, c := range []struct {
		dpr    float64
		format proto.PageCaptureScreenshotFormat
		// A JPEG's ringing widens a mark by up to a block of 8 pixels, and blurs it.
		slack int
		floor float64
	}{{1, "png", 2, Sure}, {1.5, "png", 2, Sure}, {2, "jpeg", 8, likely}, {3, "png", 2, Sure}} {
		t.Run(fmt.Sprint(c.dpr, c.format), func(t *testing.T) {
			page := browsertest.Open(t, b, server.URL, c.dpr)
			things := browsertest.Eval[[]struct {
				Class string
				Box   coords.Box
			}](t, page, `[...document.querySelectorAll("[data-mark]")].map(e => {
				const {x, y, width: w, height: h} = e.getBoundingClientRect()
				return {class: e.dataset.mark, box: {x, y, w, h}}
			})`)
			require.Len(t, things, 28)
			shot, err := page.Screenshot(false, &proto.PageCaptureScreenshot{Format: c.format})
			require.NoError(t, err)
			img, err := imagefile.Decode(bytes.NewReader(shot))
			require.NoError(t, err)
			f := frameOf(t, img, screen)

			rest := Find(f)
			for _, thing := range things {
				var here []Mark
				here, rest = within(rest, f.Rect(thing.Box))
				if !assert.Len(t, here, 1, thing) {
					continue
				}
				assert.GreaterOrEqual(t, here[0].Chance(thing.Class), c.floor, "%v is %v", thing, here[0])
				badged := thing.Class == "mail"
				assert.True(t, badged || here[0].Box.In(f.Rect(thing.Box).Inset(-c.slack)), "%v is not tight around %v", here[0], thing)
			}
			for _, m := range rest {
				assert.Greater(t, m.Chance(Text, Other), 1-Sure, m)
			}
		})
	}
}

// within parts marks by whether their middles are in r.
func within(marks []Mark, r image.Rectangle) (in, out []Mark) {
	for _, m := range marks {
		if pixel.Center(m.Box).In(r) {
			in = append(in, m)
		} else {
			out = append(out, m)
		}
	}
	return in, out
}

func TestFindNamesNothingOnBlankOrNoisyScreens(t *testing.T) {
	noise := image.NewGray(image.Rect(0, 0, 200, 200))
	_, _ = rand.NewChaCha8([32]byte{}).Read(noise.Pix)
	for _, img := range []*image.Gray{image.NewGray(image.Rect(0, 0, 1, 1)), image.NewGray(image.Rect(0, 0, 300, 2)), noise} {
		viewport := coords.Viewport{Width: float64(img.Rect.Dx()), Height: float64(img.Rect.Dy())}
		for _, m := range Find(frameOf(t, img, viewport)) {
			assert.Greater(t, m.Chance(Text, Other), 1-Sure, m)
		}
	}
}

func TestConcurrentFindsAgree(t *testing.T) {
	f := saved(t, "corpus/spreadsheet@1.png")
	var found [3][]Mark
	var group sync.WaitGroup
	for i := range found {
		group.Go(func() { found[i] = Find(f) })
	}
	group.Wait()
	require.NotEmpty(t, found[0])
	assert.Equal(t, found[0], found[1])
	assert.Equal(t, found[0], found[2])
}

func TestAFinderIsNotSwayedByEarlierScreens(t *testing.T) {
	first := saved(t, "corpus/spreadsheet@1.png")
	second := &coords.Frame{Image: pixel.Clone(first.Image), Viewport: first.Viewport}
	half := second.Image.Rect
	half.Max.X /= 2
	draw.Draw(second.Image, half, first.Image, image.Pt(13, 7), draw.Src)
	var finder Finder
	for _, f := range []*coords.Frame{first, second, first} {
		want := Find(f)
		require.NotEmpty(t, want)
		assert.Equal(t, want, finder.Find(f))
	}
}

func TestWeightsAreSmallAndChecked(t *testing.T) {
	assert.Less(t, len(weights), 2<<20)
	assert.Greater(t, len(Classes()), 150)
	_, err := parse("descry marks 0\n")
	assert.ErrorContains(t, err, "another format")
	_, err = parse(weights[:len(weights)-1])
	assert.ErrorContains(t, err, "cut short")
}

func BenchmarkFind(b *testing.B) {
	for _, name := range []string{"corpus/konva@1.png", "corpus/spreadsheet@1.png", "corpus/spreadsheet@2.png"} {
		f := saved(b, name)
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				Find(f)
			}
		})
	}
}
