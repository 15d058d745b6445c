// Package browsertest gives the project's tests a real Chromium and pages to load in it.
package browsertest

import (
	"cmp"
	"context"
	"encoding/json"
	"io"
	"mime"
	"net/http"
	"net/http/httptest"
	"os"
	"path"
	"testing"
	"time"

	"github.com/go-rod/rod"
	"github.com/go-rod/rod/lib/proto"
	"github.com/stretchr/testify/require"

	"github.com/descry/descry/coords"
	"github.com/descry/descry/internal/browser"
)

// timeout is a generous bound against hangs.
const timeout = time.Minute

// Browser returns a Chromium with no tab, for t and its subtests alone; see [Main].
// Without one installed, the test is skipped, or fails if CI is set.
func Browser(t testing.TB, flags ...string) *browser.Browser {
	t.Helper()
	chrome := os.Getenv("DESCRY_CHROME")
	_, err := browser.Find(chrome)
	if err != nil && os.Getenv("CI") == "" {
		t.Skip(err)
	}
	require.NoError(t, err)
	var b *browser.Browser
	usual := len(flags) == 0
	if usual {
		b = spares.take()
	}
	if b == nil {
		b, err = browser.Launch(t.Context(), chrome, flags...)
		require.NoError(t, err)
	}
	t.Cleanup(func() {
		kept := usual && !t.Failed() && spares.keep(b)
		if !kept {
			require.NoError(t, b.Close())
		}
	})
	return b
}

// Serve serves pages by path, such as "/" and "/frame". They are HTML unless
// the path has another extension.
func Serve(t testing.TB, pages map[string]string) *httptest.Server {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, ok := pages[r.URL.Path]
		if !ok {
			http.NotFound(w, r)
			return
		}
		w.Header().Set("Content-Type", cmp.Or(mime.TypeByExtension(path.Ext(r.URL.Path)), "text/html; charset=utf-8"))
		_, _ = io.WriteString(w, body)
	}))
	t.Cleanup(server.Close)
	return server
}

// Open loads url in a 1280x800 tab that closes with the test. A zero dpr means 1.
func Open(t testing.TB, b *browser.Browser, url string, dpr float64) *rod.Page {
	t.Helper()
	page, err := b.Open(t.Context(), url, coords.Viewport{}, dpr)
	require.NoError(t, err)
	t.Cleanup(func() {
		// The test may have closed the tab or the browser itself.
		ctx, cancel := context.WithTimeout(context.Background(), timeout)
		defer cancel()
		_, _ = proto.TargetCloseTarget{TargetID: page.TargetID}.Call(b.Rod().Context(ctx))
	})
	return page
}

// HTML serves html and opens it.
func HTML(t testing.TB, b *browser.Browser, html string) *rod.Page {
	t.Helper()
	return Open(t, b, Serve(t, map[string]string{"/": html}).URL, 1)
}

// Tab wraps page for the length of the test.
func Tab(t testing.TB, page *rod.Page) *browser.Tab {
	tab := browser.NewTab(page)
	t.Cleanup(tab.Close)
	return tab
}

// Eval returns the value of a JavaScript expression in the page's own world.
// A function is called, and a promise awaited.
func Eval[T any](t testing.TB, page *rod.Page, js string) T {
	t.Helper()
	ctx, cancel := context.WithTimeout(context.Background(), timeout)
	defer cancel()
	source, err := json.Marshal(js)
	require.NoError(t, err)
	res, err := proto.RuntimeEvaluate{
		Expression:    `(v => typeof v === 'function' ? v() : v)((0, eval)(` + string(source) + `))`,
		ReturnByValue: true, AwaitPromise: true, AllowUnsafeEvalBlockedByCSP: true,
	}.Call(page.Context(ctx))
	require.NoError(t, err, js)
	require.Nil(t, res.ExceptionDetails, "%s: %s", js, res.Result.Description)
	var value T
	require.NoError(t, json.Unmarshal([]byte(res.Result.Value.JSON("", "")), &value), js)
	return value
}
