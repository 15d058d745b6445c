package stabilize_test

import (
	"context"
	"image"
	"io"
	"net/http"
	"net/http/httptest"
	"sync/atomic"
	"testing"
	"time"

	"github.com/go-rod/rod"
	"github.com/go-rod/rod/lib/cdp"
	"github.com/go-rod/rod/lib/proto"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"

	"github.com/descry/descry/coords"
	"github.com/descry/descry/internal/browser"
	"github.com/descry/descry/internal/browsertest"
	"github.com/descry/descry/stabilize"
)

const redSquare = `<body style="margin: 0"><div style="width: 40px; height: 40px; background: red"></div>`

// flaky counts captures, and refuses the first.
type flaky struct {
	*rod.Page
	captures atomic.Int32
}

func (f *flaky) Call(ctx context.Context, session, method string, params any) ([]byte, error) {
	if method == "Page.captureScreenshot" && f.captures.Add(1) == 1 {
		return nil, &cdp.Error{Code: -32000, Message: "Unable to capture screenshot"}
	}
	return f.Page.Call(ctx, session, method, params)
}

func TestCapture(t *testing.T) {
	ctx, b, square := t.Context(), browsertest.Browser(t), image.Rect(0, 0, 40, 40)
	capture := func(t *testing.T, client proto.Client, opts stabilize.Options) *coords.Frame {
		frame, err := stabilize.Capture(ctx, client, opts)
		require.NoError(t, err)
		return frame
	}
	t.Run("animations stop and resume under a strict policy", func(t *testing.T) {
		page := browsertest.HTML(t, b, redSquare+`<p id=host></p><input autofocus style="caret-color: red"><script>
			host.attachShadow({mode: 'open'}).innerHTML = '<h1 style="width: 40px">x</h1>';
			var running = [
				document.querySelector('div').animate({opacity: [0, 1]}, 600000),
				host.shadowRoot.firstChild.animate({rotate: ['0deg', '360deg']}, {duration: 700, iterations: Infinity})];
			</script><meta http-equiv=Content-Security-Policy content="default-src 'none'">`)
		browsertest.Eval[any](t, page, `document.head.append(document.querySelector('meta'))`)
		frame := capture(t, page, stabilize.Options{})
		assert.Empty(t, frame.Moving)
		assert.Equal(t, square, findRed(frame), "the fade is at its end, and there is no caret")
		assert.True(t, browsertest.Eval[bool](t, page, `document.getAnimations().length == 1 &&
			running.every(a => a.playState == 'running' && a.playbackRate == 1 && a.currentTime < 300000)`), "the page is as it was")
	})
	t.Run("cancelling restores a CSS animation", func(t *testing.T) {
		page := browsertest.HTML(t, b, redSquare+`<style>div { animation: spin 1s infinite } @keyframes spin { to { rotate: 1turn } }</style>
			<p id=clock></p><script>(function tick() { clock.innerText = performance.now(); requestAnimationFrame(tick) })()</script>`)
		awaitRate := func(rate string) {
			browsertest.Eval[any](t, page, `async () => { while (document.getAnimations()[0].playbackRate != `+rate+`) await new Promise(requestAnimationFrame) }`)
		}
		ctx, cancel := context.WithCancel(ctx)
		defer cancel()
		var call errgroup.Group
		call.Go(func() error {
			_, err := stabilize.Capture(ctx, page, stabilize.Options{Timeout: time.Hour})
			return err
		})
		awaitRate("0")
		cancel()
		require.ErrorIs(t, call.Wait(), context.Canceled)
		awaitRate("1")
		assert.Equal(t, "paused", browsertest.Eval[string](t, page,
			`document.querySelector('div').style.animationPlayState = 'paused'; document.getAnimations()[0].playState`), "CSS still controls it")
	})
	t.Run("endless drawing is reported", func(t *testing.T) {
		tab := browsertest.Tab(t, browsertest.HTML(t, b, `<body style="margin: 0"><canvas width=40 height=40></canvas><script>
			const gl = document.querySelector('canvas').getContext('webgl'); let n = 0;
			(function draw() { n++; gl.clearColor(n * .31 % 1, n * .17 % 1, n * .07 % 1, 1); gl.clear(gl.COLOR_BUFFER_BIT); requestAnimationFrame(draw) })()</script>`))
		assert.Equal(t, []image.Rectangle{square}, capture(t, tab, stabilize.Options{Timeout: 200 * time.Millisecond}).Moving)
		assert.Equal(t, []image.Rectangle{square}, capture(t, tab, stabilize.Options{Timeout: time.Hour}).Moving, "known motion is not waited out")
	})
	t.Run("requests are awaited, but not for ever", func(t *testing.T) {
		site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			switch r.URL.Path {
			case "/poll":
				<-r.Context().Done()
			case "/slow":
				time.Sleep(500 * time.Millisecond)
			}
			_, _ = io.WriteString(w, redSquare)
		}))
		t.Cleanup(site.Close)
		page := browsertest.Open(t, b, site.URL, 1)
		tab := browsertest.Tab(t, page)
		capture(t, tab, stabilize.Options{})
		browsertest.Eval[any](t, page, `document.body.innerHTML = ''; fetch('/poll');
			fetch('/slow').then(r => r.text()).then(html => document.body.innerHTML = html); 0`)
		assert.Equal(t, square, findRed(capture(t, tab, stabilize.Options{Timeout: time.Hour})))
	})
	t.Run("a refused capture is retried, and a previous frame saves one", func(t *testing.T) {
		client := &flaky{Page: browsertest.HTML(t, b, redSquare)}
		first, err := stabilize.Snapshot(ctx, client)
		require.NoError(t, err)
		assert.Equal(t, square, findRed(capture(t, client, stabilize.Options{Previous: first})))
		assert.EqualValues(t, 3, client.captures.Load())
	})
	t.Run("tabs of one window in parallel", func(t *testing.T) {
		site := browsertest.Serve(t, map[string]string{"/": redSquare})
		var all errgroup.Group
		for _, page := range []*rod.Page{b.Rod().MustPage(site.URL).MustWaitLoad(), b.Rod().MustPage(site.URL).MustWaitLoad()} {
			tab := browsertest.Tab(t, page)
			all.Go(func() error {
				frame, err := stabilize.Capture(ctx, tab, stabilize.Options{})
				if err != nil {
					return err
				}
				assert.Equal(t, square, findRed(frame))
				return tab.Click(ctx, coords.Point{}, browser.Pointer{})
			})
		}
		require.NoError(t, all.Wait())
	})
}

func BenchmarkPage(b *testing.B) {
	ctx, tab := b.Context(), browsertest.Tab(b, browsertest.HTML(b, browsertest.Browser(b), redSquare))
	for name, step := range map[string]func() error{
		"snapshot":    func() error { _, err := stabilize.Snapshot(ctx, tab); return err },
		"capture":     func() error { _, err := stabilize.Capture(ctx, tab, stabilize.Options{}); return err },
		"held click":  func() error { return tab.Click(ctx, coords.Point{}, browser.Pointer{}) },
		"brief click": func() error { return tab.Click(ctx, coords.Point{}, browser.Pointer{Brief: true}) },
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				require.NoError(b, step())
			}
		})
	}
}
