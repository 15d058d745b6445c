package browser_test

import (
	"context"
	"net/url"
	"runtime"
	"testing"
	"time"

	"github.com/go-rod/rod/lib/proto"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/descry/descry/coords"
	"github.com/descry/descry/internal/browser"
	"github.com/descry/descry/internal/browsertest"
)

func TestBrowser(t *testing.T) {
	ctx, b := t.Context(), browsertest.Browser(t)
	site := browsertest.Serve(t, map[string]string{"/one": "1", "/two": "2"})
	one := browsertest.Open(t, b, site.URL+"/one", 1)
	browsertest.Open(t, b, site.URL+"/two", 1)

	t.Run("connect", func(t *testing.T) {
		u, err := url.Parse(b.URL())
		require.NoError(t, err)
		for address, tab := range map[string]string{
			u.Host: "/one", "http://" + u.Host + "/": site.URL + "/one", "ws://" + u.Host + "/devtools/page/" + string(one.TargetID): "",
		} {
			second, err := browser.Connect(ctx, address)
			require.NoError(t, err)
			page, err := second.Tab(ctx, tab)
			require.NoError(t, err)
			assert.Equal(t, one.TargetID, page.TargetID)
			require.NoError(t, second.Close())
		}
		_, err = b.Tab(ctx, "")
		assert.ErrorContains(t, err, site.URL+"/two")
		_, err = browser.Connect(ctx, site.URL)
		assert.ErrorContains(t, err, "not a DevTools endpoint")
		_, err = b.Open(ctx, "file://"+t.TempDir()+"/absent.html", coords.Viewport{}, 0)
		assert.ErrorContains(t, err, "ERR_FILE_NOT_FOUND")
	})
	t.Run("tabs leave no goroutine", func(t *testing.T) {
		before := runtime.NumGoroutine()
		for range 10 {
			tab := browser.NewTab(one)
			require.NoError(t, tab.Hover(ctx, coords.Point{}, 0))
			tab.Close()
		}
		assert.Eventually(t, func() bool { return runtime.NumGoroutine() <= before+2 }, 20*time.Second, 10*time.Millisecond)
	})
	t.Run("stuck script", func(t *testing.T) {
		tab := browsertest.Tab(t, browsertest.HTML(t, b, ""))
		ctx, cancel := context.WithTimeout(ctx, 200*time.Millisecond)
		defer cancel()
		assert.ErrorIs(t, tab.Do(ctx, "Runtime.evaluate", map[string]any{"expression": "for (;;);", "timeout": 1000}, nil), context.DeadlineExceeded)
	})
	t.Run("crash", func(t *testing.T) {
		page := browsertest.HTML(t, b, "")
		tab := browsertest.Tab(t, page)
		require.ErrorIs(t, tab.Do(ctx, "Page.crash", nil, nil), browser.ErrCrashed)
		assert.ErrorIs(t, browsertest.Tab(t, page).Click(ctx, coords.Point{}, browser.Pointer{}), browser.ErrCrashed)
		assert.NoError(t, tab.Navigate(ctx, site.URL+"/one"))
	})
	t.Run("closed tab and browser", func(t *testing.T) {
		page := browsertest.HTML(t, b, "")
		tab := browsertest.Tab(t, page)
		require.NoError(t, tab.NextFrame(ctx))
		require.NoError(t, proto.PageClose{}.Call(page))
		assert.Eventually(t, tab.Closed, 20*time.Second, 10*time.Millisecond)
		assert.ErrorIs(t, tab.NextFrame(ctx), browser.ErrClosed)
		require.NoError(t, b.Close())
		assert.ErrorIs(t, browsertest.Tab(t, one).NextFrame(ctx), browser.ErrClosed)
	})
}
