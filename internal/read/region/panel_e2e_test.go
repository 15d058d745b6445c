//go:build e2e

package region_test

import (
	"bytes"
	"fmt"
	"image/png"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/descry/descry/coords"
	"github.com/descry/descry/internal/browsertest"
	"github.com/descry/descry/internal/query"
	"github.com/descry/descry/internal/read/drawn"
	"github.com/descry/descry/internal/resolve"
)

// A tool panel has flat controls with their labels after them.
func TestToolPanel(t *testing.T) {
	browsertest.NeedOCR(t)
	var reader drawn.Reader
	defer reader.Text.Close()
	path, err := filepath.Abs("testdata/panel.html")
	require.NoError(t, err)
	page := browsertest.Browser(t).Rod().MustPage("file://" + path).MustWaitLoad()

	for _, dpr := range []float64{1, 2} {
		t.Run(fmt.Sprint(dpr), func(t *testing.T) {
			const width, height = 800, 600
			img, err := png.Decode(bytes.NewReader(page.MustSetViewport(width, height, dpr, false).MustScreenshot()))
			require.NoError(t, err)
			f, err := coords.NewFrame(img, coords.Viewport{Width: width, Height: height})
			require.NoError(t, err)
			find := func(description string) (resolve.Result, coords.Point) {
				q, err := query.Parse(description)
				require.NoError(t, err)
				seen, err := reader.Read(t.Context(), f, q)
				require.NoError(t, err)
				got := resolve.Find(seen, q)
				return got, seen.Nodes[got.Match].Point
			}

			var targets map[string]coords.Box
			require.NoError(t, page.MustEval(`() => Object.fromEntries([...document.querySelectorAll("[data-q]")].map(e => {
				const r = e.getBoundingClientRect()
				return [e.dataset.q, {x: r.x, y: r.y, w: r.width, h: r.height}]
			}))`).Unmarshal(&targets))
			require.NotEmpty(t, targets)
			for description, box := range targets {
				got, point := find(description)
				assert.True(t, got.Status == resolve.Found && box.Contains(point), "%s: %s", description, got.Reason)
			}
			for _, description := range []string{
				"the Overview field", "the Forgotten field", "the Layer name dropdown", "the Layer name slider", "the Copies slider",
				"the Blending slider", "the Balance slider", "the Radial checkbox", "the Copies checkbox",
			} {
				got, _ := find(description)
				assert.NotEqual(t, resolve.Found, got.Status, "%s: %s", description, got.Reason)
			}
		})
	}
}
