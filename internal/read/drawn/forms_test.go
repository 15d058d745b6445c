//go:build e2e

package drawn

import (
	"flag"
	"fmt"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/descry/descry/coords"
	"github.com/descry/descry/internal/browsertest"
	"github.com/descry/descry/internal/resolve"
)

var (
	firstForm = flag.Int("form", 10, "the seed of the first form")
	forms     = flag.Int("forms", 32, "how many forms to draw")
)

// TestSeededForms tries crowded forms, where a label may be taken for its neighbour's.
func TestSeededForms(t *testing.T) {
	needTesseract(t)
	path, err := filepath.Abs("testdata/forms.html")
	require.NoError(t, err)
	page := browsertest.Browser(t).Rod().MustPage("file://" + path).MustWaitLoad()

	const width, height = 1000, 400
	var reader Reader
	asked, found := 0, 0
	for seed := *firstForm; seed < *firstForm+*forms; seed++ {
		var form struct {
			Style    string
			Controls []struct {
				Q       string
				Box     coords.Box
				Covered bool
			}
		}
		dpr := float64(1 + seed%2)
		require.NoError(t, page.MustSetViewport(width, height, dpr, false).MustEval(`seed => draw(seed)`, seed).Unmarshal(&form))
		f := decode(t, page.MustScreenshot())
		f.Viewport = coords.Viewport{Width: width, Height: height}
		for _, c := range form.Controls {
			got := find(t, &reader, f, c.Q)
			about := fmt.Sprintf("seed %d (%s): %s: %s", seed, form.Style, c.Q, got.Reason)
			if got.Status == resolve.Found {
				assert.True(t, got.Point.In(f.Rect(c.Box)), "WRONG %s", about)
			}
			if c.Covered {
				continue
			}
			asked++
			if got.Status == resolve.Found {
				found++
			} else {
				t.Log(about)
			}
		}
	}
	t.Logf("found %d of %d", found, asked)
	assert.GreaterOrEqual(t, found*100, asked*89)
}
