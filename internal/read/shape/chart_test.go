package shape_test

import (
	"fmt"
	"image"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/descry/descry/internal/browsertest"
	"github.com/descry/descry/internal/read/shape"
)

const axis = 0x888888

// legend draws a key and a word for each colour, and returns the words.
func (p page) legend(hexes ...int) (words []image.Rectangle) {
	for i, hex := range hexes {
		x := 200 + 70*float64(i)
		p.block(hex, x, 360, 14, 14)
		words = append(words, p.word(axis, x+20, 362))
	}
	return words
}

// lengths returns those of bars, in CSS pixels.
func (p page) lengths(bars []shape.Shape) (all []float64) {
	for _, s := range bars {
		const round = 10
		all = append(all, float64(int(float64(s.Length())/p.Scale()/round+0.5)*round))
	}
	return all
}

func TestGroupedBars(t *testing.T) {
	for _, gap := range []float64{0, 4} {
		t.Run(fmt.Sprint("gap ", gap), func(t *testing.T) {
			onPages(t, func(t *testing.T, p page) {
				p.block(axis, 60, 300, 500, 1)
				var names []image.Rectangle
				for i, h := range [][2]float64{{100, 60}, {140, 200}, {80, 120}} {
					x := 100 + 140*float64(i)
					p.block(blue, x, 300-h[0], 36, h[0])
					p.block(orange, x+36+gap, 300-h[1], 36, h[1])
					names = append(names, p.word(axis, x+22, 310))
				}
				keys, value, title := p.legend(blue, orange), p.word(axis, 243, 144), p.word(axis, 300, 30)
				shapes := shape.Find(p.Frame)
				bars := that(shapes, "bar")
				require.Len(t, bars, 6)
				for _, s := range bars {
					assert.Equal(t, image.Pt(0, -1), s.Grows)
					assert.Equal(t, bars[0].Chart, s.Chart)
				}
				assert.ElementsMatch(t, []float64{60, 200, 120}, p.lengths(shape.Keyed(p.Frame, shapes, keys[1])))
				assert.ElementsMatch(t, []float64{80, 120}, p.lengths(shape.Labelled(p.Frame, shapes, names[2])))
				assert.Equal(t, []float64{140}, p.lengths(shape.Labelled(p.Frame, shapes, value)))
				assert.Empty(t, shape.Labelled(p.Frame, shapes, keys[0]))
				assert.Empty(t, shape.Labelled(p.Frame, shapes, title))
				assert.Empty(t, shape.Keyed(p.Frame, shapes, names[0]))
			})
		})
	}
}

func TestStackedBars(t *testing.T) {
	onPages(t, func(t *testing.T, p page) {
		var names []image.Rectangle
		for i, h := range [][2]float64{{100, 60}, {140, 30}, {80, 120}} {
			x := 100 + 100*float64(i)
			p.block(blue, x, 300-h[0], 50, h[0])
			p.block(green, x, 300-h[0]-h[1], 50, h[1])
			names = append(names, p.word(axis, x+10, 310))
		}
		keys := p.legend(blue, green)
		shapes := shape.Find(p.Frame)
		assert.ElementsMatch(t, []float64{60, 30, 120}, p.lengths(shape.Keyed(p.Frame, shapes, keys[1])))
		stack := shape.Labelled(p.Frame, shapes, names[1])
		require.ElementsMatch(t, []float64{140, 30}, p.lengths(stack))
		assert.Equal(t, stack[0].Box.Union(stack[1].Box), stack[0].Stack)
	})
}

func TestBarsThatLieOrHang(t *testing.T) {
	onPages(t, func(t *testing.T, p page) {
		var names []image.Rectangle
		for i, w := range []float64{200, 90, 310} {
			p.block(blue, 100, 30+34*float64(i), w, 22)
			names = append(names, p.word(axis, 60, 36+34*float64(i)))
		}
		for i, h := range []float64{60, -50, 90, 40} {
			p.block(red, 100+70*float64(i), 290-max(h, 0), 40, max(h, -h))
		}
		under := p.word(axis, 175, 356)
		shapes := shape.Find(p.Frame)
		for _, c := range []struct {
			label  image.Rectangle
			length float64
			grows  image.Point
		}{{names[1], 90, image.Pt(1, 0)}, {under, 50, image.Pt(0, 1)}} {
			bars := shape.Labelled(p.Frame, shapes, c.label)
			require.Equal(t, []float64{c.length}, p.lengths(bars))
			assert.Equal(t, c.grows, bars[0].Grows)
		}
	})
}

// A category with no bar, or a tiny one, must not shift the names of the others.
func TestCategoryWithNoBar(t *testing.T) {
	onPages(t, func(t *testing.T, p page) {
		var names []image.Rectangle
		for i, h := range []float64{100, 0, 160, 0, 70, 120} {
			x := 100 + 60*float64(i)
			p.block([]int{blue, orange, green, red, 0x9467bd, 0x17becf}[i], x, 300-h, 40, h)
			names = append(names, p.word(axis, x+5, 310))
		}
		shapes := shape.Find(p.Frame)
		assert.Empty(t, shape.Labelled(p.Frame, shapes, names[1]))
		assert.Equal(t, []float64{70}, p.lengths(shape.Labelled(p.Frame, shapes, names[4])))
	})
}

func TestTilesAreNoBars(t *testing.T) {
	onPages(t, func(t *testing.T, p page) {
		for i := range 4 {
			p.block(blue, 100+70*float64(i), 100, 50, 80)
		}
		p.legend(blue, orange, green)
		for _, s := range shape.Find(p.Frame) {
			assert.Zero(t, s.Chart)
		}
	})
}

func TestScreensWithNoChart(t *testing.T) {
	for name, lookalike := range map[string]string{
		"streamlit-menu@1.png":       "the letters of a bold heading",
		"jupyterlab-file-menu@1.png": "an icon of lines",
		"nodered-inject@1.png":       "a palette of nodes",
	} {
		assert.Empty(t, that(shape.Find(saved(t, "twins/screens/"+name).Frame), "bar"), lookalike)
	}
}

func TestSlices(t *testing.T) {
	browsertest.Slow(t)
	for name, c := range map[string]struct{ inner, cut, next float64 }{
		"pie": {0, 0.45, 0.8}, "doughnut": {60, 0.45, 0.8}, "a half and quarters": {0, 0.5, 0.75}, "one large": {0, 0.7, 0.92},
	} {
		t.Run(name, func(t *testing.T) {
			onPages(t, func(t *testing.T, p page) {
				p.paint(green, 300, 180, 110, sector(c.inner, 110, 0, 1))
				p.paint(orange, 300, 180, 110, sector(c.inner, 110, c.cut, c.next))
				p.paint(blue, 300, 180, 110, sector(c.inner, 110, 0, c.cut))
				p.block(axis, 408, 160, 40, 1)
				called, on, far := p.word(axis, 452, 155), p.word(white, 285, 260), p.word(axis, 40, 40)
				keys := p.legend(blue, orange, green)
				shapes := shape.Find(p.Frame)
				require.ElementsMatch(t, []string{"blue", "orange", "green"}, colours(that(shapes, "slice")))
				assert.Equal(t, []string{"orange"}, colours(shape.Keyed(p.Frame, shapes, keys[1])))
				assert.Equal(t, []string{"blue"}, colours(shape.Labelled(p.Frame, shapes, on)))
				assert.Equal(t, []string{"green"}, colours(shape.Labelled(p.Frame, shapes, called)))
				assert.Empty(t, shape.Labelled(p.Frame, shapes, far))
			})
		})
	}
}

func TestKeysOfOneColour(t *testing.T) {
	p := newPage(1, white)
	for i, h := range []float64{100, 160, 70} {
		p.block(blue, 200+60*float64(i), 300-h, 40, h)
	}
	keys := p.legend(blue, blue)
	assert.Empty(t, shape.Keyed(p.Frame, shape.Find(p.Frame), keys[0]))
}

func TestECharts(t *testing.T) {
	for _, name := range []string{"corpus/echarts@1.png", "corpus/echarts@2.png"} {
		p := saved(t, name)
		shapes := shape.Find(p.Frame)
		assert.Len(t, that(shapes, "bar"), 29)
		assert.Len(t, shape.Keyed(p.Frame, shapes, p.area(525, 88, 48, 11)), 12, "Revenue")
		assert.Empty(t, shape.Keyed(p.Frame, shapes, p.area(713, 88, 72, 12)), "Gross margin is a line")
		assert.ElementsMatch(t, []float64{180, 110}, p.lengths(shape.Labelled(p.Frame, shapes, p.area(777, 426, 21, 12))), "Aug")
		assert.Equal(t, []string{"red"}, colours(shape.Labelled(p.Frame, shapes, p.area(61, 673, 31, 10))), "Africa")
		assert.Empty(t, shape.Labelled(p.Frame, shapes, p.area(59, 321, 33, 11)), "$200k")
		assert.Empty(t, shape.Labelled(p.Frame, shapes, p.area(188, 752, 21, 11)), "300")
	}
}

func TestChartsThatShareColours(t *testing.T) {
	p := saved(t, "faults/agcharts-ag1.png")
	shapes := shape.Find(p.Frame)
	assert.ElementsMatch(t, []float64{210, 190, 170, 250}, p.lengths(shape.Keyed(p.Frame, shapes, p.area(311, 503, 39, 12))), "Europe")
	assert.Len(t, shape.Labelled(p.Frame, shapes, p.area(490, 459, 16, 11)), 3, "Q3")
	retail := shape.Keyed(p.Frame, shapes, p.area(996, 503, 31, 10))
	assert.Equal(t, []string{"orange"}, colours(that(retail, "slice")))
	assert.Equal(t, retail, shape.Labelled(p.Frame, shapes, p.area(806, 320, 31, 10)))
	assert.Equal(t, []string{"green"}, colours(shape.Labelled(p.Frame, shapes, p.area(903, 101, 45, 10))), "Partners")
}
