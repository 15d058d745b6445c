//go:build e2e

package drawn

import (
	"encoding/json"
	"image"
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/descry/descry/coords"
	"github.com/descry/descry/internal/resolve"
)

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
		if c.DPR != 1 { // the root package's test covers DPR 2, live
			continue
		}
		if i == 0 || c.Image != cases[i-1].Image {
			f = open(t, corpus+c.Image)
		}
		got := find(t, &reader, f, c.Query)
		var want image.Rectangle
		if c.Box != nil {
			want = f.Rect(*c.Box)
			reason := contradiction(t, &reader, f, c.Query, want)
			assert.Empty(t, reason, "%s: %s: the true box is contradicted", c.Image, c.Query)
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
	assert.GreaterOrEqual(t, right["text"]*100, total["text"]*90)
	assert.GreaterOrEqual(t, right["relative"]*100, total["relative"]*55)
}
