package shape_test

import (
	"fmt"
	"image"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/descry/descry/coords"
	"github.com/descry/descry/internal/read/shape"
)

func TestColourNames(t *testing.T) {
	// The CSS colour of each name, and then those of common design systems.
	named := map[string][]int{
		"red":    {0xff0000, 0xdc3545, 0xf44336, 0xef4444, 0xdc143c, 0xb71c1c},
		"orange": {0xffa500, 0xfd7e14, 0xff9800, 0xf97316, 0xff7f0e},
		"yellow": {0xffff00, 0xffeb3b, 0xfacc15, 0xffd700},
		"green":  {0x008000, 0x28a745, 0x4caf50, 0x22c55e, 0x198754},
		"teal":   {0x008080, 0x009688, 0x14b8a6},
		"blue":   {0x0000ff, 0x007bff, 0x2196f3, 0x3b82f6, 0x1f77b4, 0x000080},
		"purple": {0x800080, 0x6f42c1, 0x9c27b0, 0xa855f7},
		"pink":   {0xffc0cb, 0xff69b4, 0xec4899},
		"brown":  {0x8b4513, 0x795548},
		"black":  {0x000000, 0x212121},
		"white":  {0xffffff, 0xfafafa},
		"grey":   {0x808080, 0x6c757d, 0x9e9e9e, 0x6b7280, 0xd3d3d3},
	}
	for name, hexes := range named {
		for _, hex := range hexes {
			c := shape.Colour{R: rgb(hex).R, G: rgb(hex).G, B: rgb(hex).B, Valid: true}
			for other := range named {
				assert.Equal(t, other == name, c.Is(other) == shape.Sure, "%06x is surely %s", hex, other)
			}
		}
	}
	amber := shape.Colour{R: 0xff, G: 0xb8, Valid: true}
	assert.Equal(t, shape.Possible, amber.Is("orange"))
	assert.Equal(t, shape.Possible, amber.Is("yellow"))
	assert.Equal(t, shape.No, amber.Is("red"))
	assert.Equal(t, shape.No, amber.Is("amber"))
	assert.Equal(t, shape.No, shape.Colour{}.Is("black"))
}

func TestEveryColourHasAName(t *testing.T) {
	names := strings.Fields("red orange yellow green teal blue purple pink brown black white grey")
	for i := range 16 * 16 * 16 {
		c := shape.Colour{R: uint8(i >> 8 * 17), G: uint8(i >> 4 & 15 * 17), B: uint8(i & 15 * 17), Valid: true}
		assert.True(t, slices.ContainsFunc(names, func(name string) bool { return c.Is(name) != shape.No }), "%03x", i)
	}
}

func TestOf(t *testing.T) {
	onPages(t, func(t *testing.T, p page) {
		p.block(red, 40, 40, 90, 34)
		fill, stroke := shape.Of(p.Frame, p.word(white, 70, 52))
		assert.Equal(t, shape.Sure, fill.Is("red"))
		assert.Equal(t, shape.Sure, stroke.Is("white"))

		fill, stroke = shape.Of(p.Frame, p.word(blue, 300, 200))
		assert.False(t, fill.Valid, "a link has no fill")
		assert.Equal(t, shape.Sure, stroke.Is("blue"))

		fill, stroke = shape.Of(p.Frame, p.area(-50, -50, 20, 20))
		assert.False(t, fill.Valid || stroke.Valid)
	})
}

func TestForms(t *testing.T) {
	figures := func(r float64) map[string]figure {
		return map[string]figure{
			"circle": oval(r, r), "ellipse": oval(r, 0.6*r), "ring": sector(0.6*r, r, 0, 1),
			"square": oblong(0.8*r, 0.8*r), "rectangle": oblong(r, 0.5*r),
			"diamond":  func(z complex128) bool { return math.Abs(real(z))+math.Abs(imag(z)) <= r },
			"triangle": regular(3, r), "pentagon": regular(5, r), "hexagon": regular(6, r), "star": star(r),
		}
	}
	for _, r := range []float64{16, 24, 45, 90} {
		for form, f := range figures(r) {
			t.Run(fmt.Sprint(form, r), func(t *testing.T) {
				onPages(t, func(t *testing.T, p page) {
					p.paint(green, 200.3, 150.6, r, f)
					// The hole of a narrow ring is also an outlined circle.
					shapes := slices.DeleteFunc(shape.Find(p.Frame), func(s shape.Shape) bool { return s.Hollow && form == "ring" })
					require.Equal(t, []string{"green"}, colours(shapes))
					for other := range figures(r) {
						assert.Equal(t, other == form, shapes[0].Forms[other] == shape.Sure, "%s in %v", other, shapes[0].Forms)
					}
					assert.Equal(t, rgb(green), p.Image.At(shapes[0].Point.X, shapes[0].Point.Y))
				})
			})
		}
	}
}

func TestOutlined(t *testing.T) {
	onPages(t, func(t *testing.T, p page) {
		p.paint(red, 200, 150, 40, sector(38, 40, 0, 1))
		circles := that(shape.Find(p.Frame), "circle")
		require.Equal(t, []string{"red"}, colours(circles))
		assert.True(t, circles[0].Hollow)
	})
}

func TestPartlyHidden(t *testing.T) {
	onPages(t, func(t *testing.T, p page) {
		p.paint(orange, 200, 150, 50, oval(50, 50))
		p.block(blue, 190, 140, 90, 90)
		shapes := shape.Find(p.Frame)
		require.ElementsMatch(t, []string{"orange", "blue"}, colours(shapes))
		under := shapes[slices.Index(colours(shapes), "orange")]
		assert.NotEqual(t, shape.No, under.Forms["circle"])
		assert.Equal(t, rgb(orange), p.Image.At(under.Point.X, under.Point.Y))
	})
}

func TestOddPictures(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, size := range []image.Point{{1, 1}, {300, 2}, {3, 3}, {7, 300}, {200, 150}} {
		for _, levels := range []int{1, 256} {
			img := image.NewRGBA(image.Rectangle{Max: size})
			for i := range img.Pix {
				img.Pix[i] = uint8(random.IntN(levels))
			}
			f := &coords.Frame{Image: img, Viewport: coords.Viewport{Width: float64(size.X) / 2, Height: float64(size.Y) / 2}}
			shapes := shape.Find(f)
			assert.Empty(t, shapes, size)
			assert.Empty(t, shape.Keyed(f, shapes, img.Rect))
			assert.Empty(t, shape.Labelled(f, shapes, img.Rect.Inset(-9)))
		}
	}
}

// The third ball is white, but shaded so that it may be grey.
func TestCorpus(t *testing.T) {
	for app, forms := range map[string]map[string][]string{
		"three":     {"cube": {"red", "blue"}, "ball": {"blue", "orange", "?"}, "cone": {"green"}, "cylinder": {"yellow"}, "ring": {"purple"}, "bar": nil},
		"konva":     {"diamond": {"yellow"}, "bar": nil, "slice": nil},
		"cytoscape": {"star": {"purple"}, "bar": nil, "slice": nil},
		"pixi":      {"circle": {"red", "blue", "green"}, "bar": nil, "slice": nil},
		"chinese":   {"bar": nil, "slice": nil},
	} {
		for _, variant := range []string{"@1", "@2", "-moved@1"} {
			shapes := shape.Find(saved(t, "corpus/"+app+variant+".png").Frame)
			for form, want := range forms {
				assert.ElementsMatch(t, want, colours(that(shapes, form)), "%s in %s%s", form, app, variant)
			}
		}
	}
}

func BenchmarkFind(b *testing.B) {
	for _, name := range []string{"echarts@1", "echarts@2", "three@1", "spreadsheet@1"} {
		p := saved(b, "corpus/"+name+".png")
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				shape.Find(p.Frame)
			}
		})
	}
}
