package main

import (
	"bytes"
	"image/png"
	"testing"

	"github.com/mxschmitt/playwright-go"
	"github.com/stretchr/testify/require"

	"github.com/descry/descry"
	"github.com/descry/descry/examples/internal/board"
	"github.com/descry/descry/examples/internal/check"
)

func TestAttach(t *testing.T) {
	browser, port, url := start(t)
	_, earlier := open(t, browser, url+"/earlier")
	tab, h := open(t, browser, url)
	_, later := open(t, browser, url+"/later")
	check.Attached(t, h, func(d *descry.Client) (*descry.Page, error) { return clickSave(t.Context(), d, port, tab) })
	require.Empty(t, earlier.Eval("clicked.join()"))
	require.Empty(t, later.Eval("clicked.join()"))

	shot, err := tab.Screenshot()
	require.NoError(t, err)
	size, err := png.DecodeConfig(bytes.NewReader(shot))
	require.NoError(t, err)
	require.Equal(t, []int{1800, 1200}, []int{size.Width, size.Height}, "Playwright still captures at DPR 2")
}

func TestAttachRefusesTwinTabs(t *testing.T) {
	browser, port, url := start(t)
	tab, h := open(t, browser, url)
	_, twin := open(t, browser, url)
	_, err := clickSave(t.Context(), check.Client(t), port, tab)
	require.ErrorContains(t, err, "2 tabs match")
	require.Empty(t, h.Eval("clicked.join()"))
	require.Empty(t, twin.Eval("clicked.join()"))
}

func TestPixels(t *testing.T) {
	browser, _, url := start(t)
	tab, h := open(t, browser, url)
	check.Pixels(t, h, func(d *descry.Client, description string) error {
		return clickByPixels(t.Context(), d, tab, description)
	})
}

func TestProgram(t *testing.T) {
	t.Setenv("DESCRY_DIR", t.TempDir())
	t.Setenv("DESCRY_RUNGS", "text")
	require.NoError(t, run(t.Context()))
}

func TestDocShowsThisCode(t *testing.T) {
	check.Snippets(t, "../../docs/playwright-go.md", "main.go")
}

func start(t *testing.T) (browser playwright.Browser, port, url string) {
	app := board.Serve()
	t.Cleanup(app.Close)
	pw, err := playwright.Run()
	require.NoError(t, err, "make test-examples sets up Playwright's driver")
	t.Cleanup(func() { require.NoError(t, pw.Stop()) })
	port, err = board.FreePort()
	require.NoError(t, err)
	browser, err = launch(pw, port)
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, browser.Close()) })
	return browser, port, app.URL
}

func open(t *testing.T, browser playwright.Browser, url string) (playwright.Page, check.Harness) {
	tab, err := browser.NewPage(playwright.BrowserNewPageOptions{
		Viewport:          &playwright.Size{Width: 900, Height: 600},
		DeviceScaleFactor: new(2.0),
		HasTouch:          new(true),
		ColorScheme:       playwright.ColorSchemeDark,
		TimezoneId:        new("Asia/Tokyo"),
		UserAgent:         new("the harness's own"),
	})
	require.NoError(t, err)
	_, err = tab.Goto(url)
	require.NoError(t, err)

	return tab, check.Harness{
		Eval: func(js string) string {
			value, err := tab.Evaluate(js)
			require.NoError(t, err)
			return value.(string)
		},
		Tabs: func() (urls []string) {
			for _, context := range browser.Contexts() {
				for _, page := range context.Pages() {
					urls = append(urls, page.URL())
				}
			}
			return urls
		},
		Click: func(x, y float64) { require.NoError(t, tab.Mouse().Click(x, y)) },
	}
}
