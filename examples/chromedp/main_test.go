package main

import (
	"context"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/require"

	"github.com/descry/descry"
	"github.com/descry/descry/examples/internal/board"
	"github.com/descry/descry/examples/internal/check"
)

func TestAttach(t *testing.T) {
	browser, port, url := start(t)
	// Tabs with the same URL, on either side: only the id tells them apart.
	_, earlier := open(t, browser, url)
	ctx, h := open(t, browser, url)
	_, later := open(t, browser, url)
	check.Attached(t, h, func(d *descry.Client) (*descry.Page, error) { return clickSave(ctx, d, port) })
	require.Empty(t, earlier.Eval("clicked.join()"))
	require.Empty(t, later.Eval("clicked.join()"))
}

func TestPixels(t *testing.T) {
	browser, _, url := start(t)
	ctx, h := open(t, browser, url)
	check.Pixels(t, h, func(d *descry.Client, description string) error { return clickByPixels(ctx, d, description) })
}

func TestProgram(t *testing.T) {
	t.Setenv("DESCRY_DIR", t.TempDir())
	t.Setenv("DESCRY_RUNGS", "text")
	require.NoError(t, run())
}

func TestDocShowsThisCode(t *testing.T) {
	check.Snippets(t, "../../docs/chromedp.md", "main.go")
}

func start(t *testing.T) (browser context.Context, port, url string) {
	app := board.Serve()
	t.Cleanup(app.Close)
	port, err := board.FreePort()
	require.NoError(t, err)
	browser, stop, err := launch(t.Context(), port)
	require.NoError(t, err)
	t.Cleanup(stop)
	require.NoError(t, chromedp.Do(browser))
	return browser, port, app.URL
}

func open(t *testing.T, browser context.Context, url string) (context.Context, check.Harness) {
	ctx, closeTab := chromedp.NewContext(browser)
	t.Cleanup(closeTab)
	require.NoError(t, chromedp.Do(ctx, chromedp.EmulateViewport(900, 600, chromedp.EmulateScale(2), chromedp.EmulateTouch)))
	_, err := chromedp.Call(ctx, emulation.SetTimezoneOverride, emulation.SetTimezoneOverrideParams{TimezoneID: "Asia/Tokyo"})
	require.NoError(t, err)
	_, err = chromedp.Call(ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{
		Features: []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: "dark"}},
	})
	require.NoError(t, err)
	require.NoError(t, chromedp.Do(ctx, chromedp.Navigate(url)))

	return ctx, check.Harness{
		Eval: func(js string) string {
			value, err := chromedp.Run(ctx, chromedp.Evaluate[string](js))
			require.NoError(t, err)
			return value
		},
		Tabs: func() (urls []string) {
			targets, err := chromedp.Targets(ctx)
			require.NoError(t, err)
			for _, target := range targets {
				if target.Type == "page" {
					urls = append(urls, target.URL)
				}
			}
			return urls
		},
		Click: func(x, y float64) { require.NoError(t, chromedp.Do(ctx, chromedp.MouseClickXY(x, y))) },
	}
}
