//go:build e2e

package drawn

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/descry/descry/internal/browsertest"
	"github.com/descry/descry/internal/resolve"
)

// Letters that touch have as little edge as an arrow, and enclose holes as a frame does.
func TestLargeLettersThatTouch(t *testing.T) {
	needTesseract(t)
	labels := []string{"Archive", "NEW MATCH", "Settings", "Maximum", "Library", "Warranty"}
	page := browsertest.HTML(t, browsertest.Browser(t), `<body style="display: grid; grid: auto-flow 150px / 1fr 1fr"><div>`+strings.Join(labels, "</div><div>"))
	var reader Reader
	for font, dpr := range map[string]float64{"bold 24px serif": 2, "bold 36px serif": 2, "bold 56px serif": 1, "italic 36px serif": 2, "italic 18px monospace": 2} {
		page.MustEval(`font => document.body.style.font = font`, font)
		f := decode(t, page.MustSetViewport(1000, 450, dpr, false).MustScreenshot())
		for _, label := range labels {
			got := find(t, &reader, f, `"`+label+`"`)
			assert.Equal(t, resolve.Found, got.Status, "%s in %s: %s", label, font, got.Reason)
		}
	}
}
