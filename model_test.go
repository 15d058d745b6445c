package descry_test

import (
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/descry/descry"
	"github.com/descry/descry/fallback"
	"github.com/descry/descry/internal/browsertest"
	"github.com/descry/descry/internal/modeltest"
)

// The server finds the target in the image it is sent, so a hit proves the
// whole path from capture through openai-go and back to the mouse.
func TestModelClickInEverySetup(t *testing.T) {
	t.Parallel()
	b := browsertest.Browser(t)
	site := browsertest.Serve(t, map[string]string{"/": browsertest.Canvas(swatches, "")})
	for _, setup := range browsertest.Setups() {
		t.Run(setup.Name, func(t *testing.T) {
			browsertest.Sample(t)
			opts, server := withModel(t, seeColours())
			tab := setup.Open(t, b, site.URL)
			first := newClient(t, opts).Page(tab)
			require.NoError(t, first.Find("the red swatch").Click(t.Context()))
			calls := server.Calls()
			require.Positive(t, calls)

			require.NoError(t, newClient(t, opts).Page(tab).Find("The  RED swatch").Click(t.Context()))
			assert.Equal(t, []string{"red", "red"}, clicked(t, first))
			assert.Equal(t, calls, server.Calls(), "the repeat makes no call")
		})
	}
}

// swatchImage has a red 80x40 box at (180, 170).
func swatchImage() image.Image {
	img := image.NewRGBA(image.Rect(0, 0, 800, 600))
	draw.Draw(img, img.Rect, image.White, image.Point{}, draw.Src)
	draw.Draw(img, image.Rect(180, 170, 260, 210), image.NewUniform(color.RGBA{0xe0, 0, 0, 0xff}), image.Point{}, draw.Src)
	draw.Draw(img, image.Rect(480, 170, 560, 210), image.NewUniform(color.RGBA{0, 0xa0, 0x40, 0xff}), image.Point{}, draw.Src)
	return img
}

func TestGate(t *testing.T) {
	t.Parallel()
	const red, green, blank = "[0.225,0.283,0.325,0.35]", "[0.6,0.283,0.7,0.35]", "[0.5,0.7,0.6,0.8]"
	one := func(box string, confidence float64) string {
		return fmt.Sprintf(`{"label":"x","box":%s,"confidence":%g}`, box, confidence)
	}
	for name, c := range map[string]struct {
		candidates string
		want       error
		says       string
	}{
		"a clear answer":       {one(red, 0.97) + "," + one(green, 0.4), nil, ""},
		"one place twice":      {one(red, 0.97) + "," + one(red, 0.95), nil, ""},
		"no answer":            {"", descry.ErrNotFound, "not on the screen"},
		"low confidence":       {one(red, 0.6), descry.ErrUnsure, "0.60 is under 0.85"},
		"a close runner-up":    {one(red, 0.95) + "," + one(green, 0.93), descry.ErrAmbiguous, "no clear lead"},
		"a box on blank space": {one(blank, 0.99), descry.ErrNotFound, "nothing is drawn"},
		"the whole screen":     {one("[0,0,1,1]", 0.99), descry.ErrUnsure, "most of the screen"},
		"another colour":       {`{"label":"green swatch","confidence":1,"box":` + green + `}`, descry.ErrUnsure, "green, not red"},
		"a box called nothing": {`{"label":"Not found","confidence":1,"box":` + green + `}`, descry.ErrUnsure, "there is none"},
		"a box out of range":   {one("[0.2,0.2,1900,0.3]", 0.99), descry.ErrUnsure, "1900"},
	} {
		t.Run(name, func(t *testing.T) {
			opts, _ := withModel(t, func(modeltest.Call) string { return `{"candidates":[` + c.candidates + `]}` })
			opts.Refine = "off"
			match, err := newClient(t, opts).Screen(swatchImage(), descry.Viewport{Width: 400}).Find("the red swatch").Locate(t.Context())
			if c.want != nil {
				assert.ErrorContains(t, refused(t, err, c.want), c.says)
				return
			}
			require.NoError(t, err)
			assert.InDelta(t, 110, match.Point.X, 1)
			assert.InDelta(t, 95, match.Point.Y, 1)
			assert.Equal(t, fallback.Model, match.Source)
			assert.Equal(t, descry.Usage{Calls: 1, InputTokens: modeltest.InputTokens, OutputTokens: modeltest.OutputTokens}, match.Usage)
		})
	}
}

func TestBudgets(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		limit func(*descry.Options)
		calls int
		says  string
	}{
		"calls in the run":   {func(o *descry.Options) { o.MaxCalls = 3 }, 3, "DESCRY_MAX_CALLS"},
		"tokens in the run":  {func(o *descry.Options) { o.MaxTokens = 2000 }, 2, "DESCRY_MAX_TOKENS"},
		"no calls":           {func(o *descry.Options) { o.MaxCalls = -1 }, 0, "DESCRY_MAX_CALLS"},
		"calls in a lookup":  {func(o *descry.Options) { o.MaxLookupCalls = 1 }, 2, "DESCRY_MAX_LOOKUP_CALLS"},
		"tokens in a lookup": {func(o *descry.Options) { o.MaxLookupTokens = 10 }, 2, "DESCRY_MAX_LOOKUP_TOKENS"},
	} {
		t.Run(name, func(t *testing.T) {
			opts, server := withModel(t, seeColours())
			opts.Refine = "always" // two calls a lookup
			c.limit(&opts)
			d := newClient(t, opts)
			screen := d.Screen(swatchImage(), descry.Viewport{})
			_, _ = screen.Find("the red swatch").Locate(t.Context())
			_, err := screen.Find("the green swatch").Locate(t.Context())
			assert.ErrorContains(t, refused(t, err, descry.ErrBudget), c.says)
			assert.Equal(t, c.calls, server.Calls())
			assert.Equal(t, c.calls, d.Usage().Calls)
		})
	}
}

func TestConcurrentLookupsShareOneCall(t *testing.T) {
	t.Parallel()
	see := seeColours()
	opts, server := withModel(t, func(call modeltest.Call) string {
		time.Sleep(500 * time.Millisecond) // the others arrive meanwhile, or find it cached
		return see(call)
	})
	d := newClient(t, opts)
	var wg sync.WaitGroup
	for range 8 {
		wg.Go(func() {
			_, err := d.Screen(swatchImage(), descry.Viewport{}).Find("the red swatch").Locate(t.Context())
			assert.NoError(t, err)
		})
	}
	wg.Wait()
	assert.Equal(t, 1, server.Calls())
}

func TestPageChangesDuringTheModelCall(t *testing.T) {
	t.Parallel()
	b := browsertest.Browser(t)
	const clock = `things.push({x: 900, y: 20, fill: '#fff'}); var n = 10; setInterval(() => { things.at(-1).label = '12:00:' + n++; draw() }, 1000);`
	for name, c := range map[string]struct {
		description, before, during string
		want                        error
	}{
		"it is nudged":            {"the red swatch", "", "things[0].x += 60", nil},
		"it swaps with another":   {"the red swatch", "", "[things[0].y, things[1].y] = [things[1].y, things[0].y]", nil},
		"another takes its place": {"the red swatch", "", "things[0] = {...things[0], id: 'blue', fill: '#0040e0'}", descry.ErrNotFound},
		"it goes":                 {"the red swatch", "", "things.shift()", descry.ErrNotFound},
		"a clock ticks":           {"the biggest red swatch", clock, "things.at(-1).label = '12:00:00'", nil},
		"an overlay comes": {"the red swatch", "",
			`document.body.insertAdjacentHTML('beforeend', '<div style="position: fixed; inset: 0"></div>')`, descry.ErrBlocked},
	} {
		t.Run(name, func(t *testing.T) {
			browsertest.Sample(t)
			var page atomic.Pointer[descry.Page]
			var once sync.Once
			see := seeColours()
			opts, _ := withModel(t, func(call modeltest.Call) string {
				once.Do(func() {
					_, err := page.Load().Rod().Eval("() => {" + c.during + "; draw() }")
					assert.NoError(t, err)
				})
				return see(call)
			})
			opts.Timeout = 500 * time.Millisecond
			page.Store(openHTML(t, b, opts, browsertest.Canvas(swatches, "<script>"+c.before+"</script>")))
			err := page.Load().Find(c.description).Click(t.Context())
			if c.want != nil {
				require.ErrorIs(t, err, c.want)
				assert.Empty(t, clicked(t, page.Load()))
				return
			}
			require.NoError(t, err)
			assert.Equal(t, []string{"red"}, clicked(t, page.Load()))
		})
	}
}

func TestWaitingDoesNotPayTheModelAgain(t *testing.T) {
	browsertest.Slow(t)
	t.Parallel()
	b := browsertest.Browser(t)
	for name, c := range map[string]struct {
		script string
		most   int
	}{
		"on a still page":    {"", 1},
		"on a changing page": {"setInterval(() => { things[1].x = 200 + (things[1].x + 97) % 700; draw() }, 400)", 3},
	} {
		t.Run(name, func(t *testing.T) {
			opts, server := withModel(t, seeColours())
			page := openHTML(t, b, opts, browsertest.Canvas(swatches, "<script>things[0].fill = '#999'; draw(); "+c.script+"</script>"))
			require.Error(t, page.Find("the red swatch").Click(t.Context(), descry.Timeout(2*time.Second)))
			assert.LessOrEqual(t, server.Calls(), c.most)
			assert.Empty(t, clicked(t, page))
		})
	}
}

func TestTargetThatComesAfterASpinner(t *testing.T) {
	browsertest.Slow(t)
	t.Parallel()
	opts, _ := withModel(t, seeColours())
	page := openHTML(t, browsertest.Browser(t), opts, browsertest.Canvas("[{x: 600, y: 300, w: 12, h: 12}]", `<script>
		const spin = setInterval(() => { things[0].fill = 'hsl(220 50% ' + (20 + Date.now() / 10 % 60) + '%)'; draw() }, 50);
		setTimeout(() => { clearInterval(spin); things = `+swatches+`; draw() }, 2500);
	</script>`))
	require.NoError(t, page.Find("the red swatch").Click(t.Context()))
	assert.Equal(t, []string{"red"}, clicked(t, page))
}

func TestCacheOnALivePage(t *testing.T) {
	browsertest.Slow(t)
	t.Parallel()
	b := browsertest.Browser(t)
	opts, server := withModel(t, seeColours())
	site := browsertest.Serve(t, map[string]string{"/": browsertest.Canvas(swatches, "<script>things[0].label = '♥'</script>")})
	// visit changes a fresh page with js, clicks, and returns the calls it took.
	visit := func(js string, with ...descry.Option) (*descry.Page, int, error) {
		page, calls := newClient(t, opts).Page(browsertest.Open(t, b, site.URL, 1)), server.Calls()
		eval[any](t, page, js+"; draw()")
		err := page.Find("the red swatch").Click(t.Context(), with...)
		return page, server.Calls() - calls, err
	}
	hit := func(js string, calls int, why string) {
		page, made, err := visit(js)
		require.NoError(t, err, why)
		assert.Equal(t, []string{"red"}, clicked(t, page), why)
		assert.Equal(t, calls, made, why)
	}
	hit("", 1, "the first time")
	hit("", 0, "a repeat")
	hit("things[0].x += 300", 0, "it is followed when it moves")
	hit("things.push({label: 'Cookies?', x: 800, y: 500, w: 300, h: 150})", 0, "a popup elsewhere does not matter")
	hit("things[0].label = '▲'", 1, "it has a new symbol")
	hit("things[0].label = '▲'", 0, "the fresh answer was written back")

	page, _, err := visit("things[0].fill = '#0040e0'", briefly)
	require.ErrorIs(t, err, descry.ErrNotFound)
	assert.Empty(t, clicked(t, page), "another colour at the same place")

	for _, style := range []string{"", "background: #0003"} {
		page, _, err = visit(`document.body.insertAdjacentHTML('beforeend', '<div style="position: fixed; inset: 0; `+style+`" onclick="clicked.push(1)"></div>')`, briefly)
		require.Error(t, err)
		assert.Empty(t, clicked(t, page), "under an overlay")
	}
}

func TestMovingTargetIsRefused(t *testing.T) {
	t.Parallel()
	opts, _ := withModel(t, seeColours())
	page := openHTML(t, browsertest.Browser(t), opts, browsertest.Canvas(swatches,
		`<script>(function step() { things[0].x = (things[0].x + 7) % 1000; draw(); requestAnimationFrame(step) })()</script>`))
	require.Error(t, page.Find("the red swatch").Click(t.Context(), briefly))
	assert.Empty(t, clicked(t, page))
}

func TestSmallIconAmongOthersIsZoomed(t *testing.T) {
	browsertest.Slow(t)
	t.Parallel()
	opts, server := withModel(t, seeColours())
	page := openHTML(t, browsertest.Browser(t), opts, browsertest.Canvas(
		`Array.from({length: 10}, (_, i) => ({id: 'icon ' + i, x: 700 + 16 * i, y: 90, w: 12, h: 12, fill: i == 6 ? '#e00000' : '#456'}))`, ""))
	require.NoError(t, page.Find("the red icon").Click(t.Context()))
	assert.Equal(t, []string{"icon 6"}, clicked(t, page))
	assert.Greater(t, server.Calls(), 1)
}
