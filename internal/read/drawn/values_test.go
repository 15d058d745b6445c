//go:build e2e

package drawn

import (
	"flag"
	"image"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/descry/descry/coords"
	"github.com/descry/descry/internal/browsertest"
	"github.com/descry/descry/internal/read/text"
)

var (
	firstSeed = flag.Int("seed", 1, "the first screen of values")
	screens   = flag.Int("screens", 2, "how many screens of 200 values to read")
	fonts     = flag.String("fonts", "Liberation Sans,Liberation Serif,Liberation Mono,DejaVu Sans,DejaVu Sans Mono,Noto Sans CJK SC", "the fonts to draw them in")
)

// TestValues reads generated amounts, signs, points, dates and codes.
func TestValues(t *testing.T) {
	path, err := filepath.Abs("testdata/values.html")
	require.NoError(t, err)
	page := browsertest.Open(t, browsertest.Browser(t, "--enable-lcd-text"), "file://"+path, 1)
	browsertest.EachEngine(t, func(t *testing.T, engine string) {
		reader := Reader{Text: text.Reader{Engine: engine}}
		defer reader.Text.Close()
		var all, exact, wrong int
		for seed := *firstSeed; seed < *firstSeed+*screens; seed++ {
			var values []struct {
				Text, Font string
				Box        coords.Box
			}
			require.NoError(t, page.MustReload().MustWaitLoad().MustEval("(seed, fonts) => draw(seed, fonts)", seed, strings.Split(*fonts, ",")).Unmarshal(&values))
			f := decode(t, page.MustScreenshot())
			var cells []image.Rectangle
			for _, v := range values {
				cells = append(cells, f.Rect(v.Box))
			}
			contents, err := reader.Contents(t.Context(), f, cells...)
			require.NoError(t, err)
			for i, got := range contents {
				all++
				switch {
				case got.Doubt != "":
				case got.Text == values[i].Text:
					exact++
				default:
					wrong++
					t.Logf("seed %d: %q in %s was read as %q", seed, values[i].Text, values[i].Font, got.Text)
				}
			}
		}
		t.Logf("of %d: %d exact, %d unsure, %d wrong", all, exact, all-exact-wrong, wrong)
		floor := map[string]float64{"tesseract": 0.67, "ppocr": 0.975}[engine]
		assert.GreaterOrEqual(t, float64(exact)/float64(all), floor)
		assert.LessOrEqual(t, wrong*1000, all)
	})
}
