package descry_test

import (
	"context"
	"fmt"
	"sync"
	"testing"
	"time"

	"github.com/go-rod/rod/lib/proto"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/descry/descry"
	"github.com/descry/descry/internal/browser"
	"github.com/descry/descry/internal/browsertest"
	"github.com/descry/descry/internal/modeltest"
)

func TestDialog(t *testing.T) {
	t.Parallel()
	page := openHTML(t, browsertest.Browser(t), descry.Options{}, `<script>var clicked = [], held = false;
		onmousedown = () => held = true; onmouseup = () => held = false</script>
		<button onclick="clicked.push(confirm('Really?') ? 'yes' : 'no')">Remove</button>`)
	require.NoError(t, page.Find("Remove").Click(t.Context()), "a click that opens a dialog has succeeded")
	assert.ErrorContains(t, page.Find("Remove").Click(t.Context()), "Really?")
	require.NoError(t, proto.PageHandleJavaScriptDialog{Accept: true}.Call(page.Rod()))
	assert.Equal(t, []string{"yes"}, clicked(t, page))
	assert.False(t, eval[bool](t, page, "held"))
	require.NoError(t, page.Find("Remove").WaitVisible(t.Context()))
}

// Each mishap strikes while the model is thinking.
func TestMishapsInMidLookup(t *testing.T) {
	t.Parallel()
	site := browsertest.Serve(t, map[string]string{
		"/":     browsertest.Canvas(swatches, ""),
		"/next": browsertest.Canvas(`[{id: 'decoy', x: 180, y: 170, w: 80, h: 40}, {id: 'new red', x: 600, y: 400, fill: '#e00000'}]`, ""),
	})
	for name, c := range map[string]struct {
		strike        func(*browser.Browser, *descry.Page) error
		says, clicked string
	}{
		"navigation": {func(_ *browser.Browser, p *descry.Page) error { return p.Rod().Navigate(site.URL + "/next") }, "", "new red"},
		"another tab in front": {func(b *browser.Browser, _ *descry.Page) error {
			_, err := b.Rod().Page(proto.TargetCreateTarget{URL: "about:blank"})
			return err
		}, "", "red"},
		"a dialog": {func(_ *browser.Browser, p *descry.Page) error {
			_, err := p.Rod().Eval(`() => { setTimeout(() => alert('Session over')) }`)
			return err
		}, "Session over", ""},
		"a crash": {func(_ *browser.Browser, p *descry.Page) error {
			_ = proto.PageCrash{}.Call(p.Rod().Timeout(time.Second)) // it never answers
			return nil
		}, "crashed", ""},
		"a closed tab":     {func(_ *browser.Browser, p *descry.Page) error { return p.Rod().Close() }, "closed", ""},
		"a closed browser": {func(b *browser.Browser, _ *descry.Page) error { return b.Close() }, "closed", ""},
	} {
		t.Run(name, func(t *testing.T) {
			browsertest.Sample(t)
			b := browsertest.Browser(t)
			pages := make(chan *descry.Page, 1)
			var once sync.Once
			see := seeColours()
			opts, _ := withModel(t, func(call modeltest.Call) string {
				once.Do(func() { assert.NoError(t, c.strike(b, <-pages)) })
				return see(call)
			})
			tab, err := b.Open(t.Context(), site.URL, descry.Viewport{}, 0)
			require.NoError(t, err)
			page := newClient(t, opts).Page(tab)
			pages <- page
			ctx, cancel := context.WithTimeout(t.Context(), 25*time.Second)
			defer cancel()
			if err = page.Find("the red swatch").Click(ctx); c.says != "" {
				assert.ErrorContains(t, err, c.says)
				return
			}
			require.NoError(t, err)
			assert.Equal(t, []string{c.clicked}, clicked(t, page))
		})
	}
}

func TestLookupOutlastsRedirects(t *testing.T) {
	browsertest.Slow(t)
	t.Parallel()
	site := browsertest.Serve(t, map[string]string{"/": logClicks + `<script>
		const n = Number(location.hash.slice(1));
		if (n < 8) setTimeout(() => { location.hash = n + 1; location.reload() }, 60);
		else document.write('<button id=end>Finish</button>');
	</script>`})
	page := newClient(t, descry.Options{}).Page(browsertest.Open(t, browsertest.Browser(t), site.URL, 1))
	require.NoError(t, page.Find("Finish").Click(t.Context()))
	assert.Equal(t, []string{"end"}, clicked(t, page))
}

func TestCancelEndsALookupThatWaitsForTheModel(t *testing.T) {
	t.Parallel()
	ctx, cancel := context.WithCancel(t.Context())
	answered := make(chan struct{})
	opts, _ := withModel(t, func(modeltest.Call) string { cancel(); <-answered; return "" })
	defer close(answered) // so the lookup can only have ended through its context
	page := openHTML(t, browsertest.Browser(t), opts, browsertest.Canvas(swatches, ""))
	require.ErrorIs(t, page.Find("the red swatch").Click(ctx), context.Canceled)
	assert.Empty(t, clicked(t, page))
}

func TestParallelPages(t *testing.T) {
	browsertest.Slow(t)
	t.Parallel()
	b := browsertest.Browser(t)
	opts, _ := withModel(t, seeColours())
	d := newClient(t, opts)
	site := browsertest.Serve(t, map[string]string{"/": browsertest.Canvas(swatches, `<button onclick="clicked.push('DOM')">Go</button>`)})
	for i := range 3 {
		t.Run(fmt.Sprint(i), func(t *testing.T) {
			t.Parallel()
			page := d.Page(browsertest.Open(t, b, site.URL, 1))
			var wg sync.WaitGroup
			for _, description := range []string{"the red swatch", "the green swatch", "Go"} {
				wg.Go(func() { assert.NoError(t, page.Find(description).Click(t.Context())) })
			}
			wg.Wait()
			assert.ElementsMatch(t, []string{"red", "green", "DOM"}, clicked(t, page))
		})
	}
}
