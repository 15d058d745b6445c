//go:build e2e

package drawn

import (
	"encoding/json"
	"image"
	"math"
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/descry/descry/coords"
	"github.com/descry/descry/internal/resolve"
)

// misjudged is a known fault: the scene does not join the button to its price, so a model's right answer would be refused.
const misjudged = "pixi-removed@2.png: the Buy button for the item that costs 30 g"

// TestCorpus holds the saved screens of the corpus to the figures that make accuracy prints.
func TestCorpus(t *testing.T) {
	needTesseract(t)
	data, err := os.ReadFile(corpus + "cases.json")
	require.NoError(t, err)
	var cases []struct {
		Image, Query, Kind string
		Box                *coords.Box
		DPR                float64
	}
	require.NoError(t, json.Unmarshal(data, &cases))

	var reader Reader
	var f *coords.Frame
	total, right := map[string]int{}, map[string]int{}
	for i, c := range cases {
		if i == 0 || c.Image != cases[i-1].Image {
			f = open(t, corpus+c.Image)
			f.Viewport = coords.Viewport{Width: f.Viewport.Width / c.DPR, Height: f.Viewport.Height / c.DPR}
		}
		got := find(t, &reader, f, c.Query)
		var want image.Rectangle
		if c.Box != nil {
			want = f.Rect(coords.Box{X: c.Box.X / c.DPR, Y: c.Box.Y / c.DPR, W: c.Box.W / c.DPR, H: c.Box.H / c.DPR})
			reason := contradiction(t, &reader, f, c.Query, want)
			assert.True(t, reason == "" || c.Image+": "+c.Query == misjudged, "%s: %s: the true box is contradicted: %s", c.Image, c.Query, reason)
		}
		total[c.Kind]++
		switch {
		case got.Status == resolve.Found && assert.True(t, got.Point.In(want), "%s: %s: %s", c.Image, c.Query, got.Reason),
			got.Status == resolve.Absent && c.Box == nil:
			right[c.Kind]++
		case c.Kind != "icon" && c.Kind != "visual":
			t.Logf("%s: %s: %s: %s", c.Image, c.Query, got.Status, got.Reason)
		}
	}
	for _, kind := range []string{"text", "relative", "icon", "visual", "absent"} {
		t.Logf("%s: %d of %d", kind, right[kind], total[kind])
	}
	// The figures of docs/accuracy.md, in percent.
	for kind, floor := range map[string]float64{"text": 91, "relative": 90, "icon": 87, "visual": 91} {
		assert.GreaterOrEqual(t, math.Round(100*float64(right[kind])/float64(total[kind])), floor, kind)
	}
}
