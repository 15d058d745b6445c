package stabilize_test

import (
	"image"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/descry/descry/coords"
	"github.com/descry/descry/internal/browser"
	"github.com/descry/descry/internal/browsertest"
	"github.com/descry/descry/stabilize"
)

// findRed returns the bounds of the frame's red pixels.
func findRed(frame *coords.Frame) (box image.Rectangle) {
	for y := range frame.Image.Rect.Dy() {
		for x := range frame.Image.Rect.Dx() {
			if c := frame.Image.RGBAAt(x, y); c.R > 200 && c.G < 128 && c.B < 128 {
				box = box.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	return box
}

func TestPixelsLeadToTheTarget(t *testing.T) {
	b := browsertest.Browser(t)
	// At 4 px, the target is missed by a scale that is off by a scrollbar.
	site := browsertest.Serve(t, map[string]string{"/": `<!doctype html>
		<div id=target style="position: absolute; left: 370px; top: 370px; width: 4px; height: 4px; background: red"></div>
		<script>var innerWidth = 300, hit; onclick = e => hit = e.target.id</script>`})
	for _, setup := range browsertest.Setups() {
		t.Run(setup.Name, func(t *testing.T) {
			browsertest.Sample(t)
			page := setup.Open(t, b, site.URL)
			tab := browsertest.Tab(t, page)
			frame, err := stabilize.Snapshot(t.Context(), tab)
			require.NoError(t, err)
			box := findRed(frame)
			require.False(t, box.Empty(), "the target is in the picture")
			require.NoError(t, tab.Click(t.Context(), frame.Box(box).Center(), browser.Pointer{Brief: true}))
			assert.Equal(t, "target", browsertest.Eval[string](t, page, `hit`), "%v in %v", frame.Viewport, frame.Image.Rect)
		})
	}
}
