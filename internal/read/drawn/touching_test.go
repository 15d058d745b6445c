//go:build e2e

package drawn

import (
	"fmt"
	"image"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/descry/descry/internal/browsertest"
	"github.com/descry/descry/internal/resolve"
)

// A word that is lost with the line it touches is reported as gone.
func TestAShortWordThatTouchesALine(t *testing.T) {
	const leastFound, mostLost = 90, 2 // percent
	needTesseract(t)
	page := browsertest.Browser(t).Rod().MustPage().MustSetViewport(1280, 800, 1, false)
	words := strings.Fields("City Qty Day Zip Tag Age Type Key Pay Top Map Log Buy Copy Help App")
	var reader Reader
	var all, found, lost int
	for _, layout := range []string{
		`%s<br><input style="padding: 6px">`,
		`<input style="padding: 6px; display: block"><div style="line-height: 0.9">%s</div>`,
		`<div style="border-bottom: 1px solid #555; line-height: 1; width: 150px">%s</div>`,
		`<div style="border: 1px solid #555; line-height: 1; width: 150px">%s</div>`,
		`<div style="border: 1px solid #555; line-height: 1.15; padding: 0 4px; width: 100px">%s</div>`,
		`<div style="border: 1px solid #ccc; line-height: 1.15; padding: 0 4px; width: 100px">%s</div>`,
		`<div style="background: #25c; color: white; line-height: 1.15; padding: 0 4px; width: 100px">%s</div>`,
	} {
		for _, font := range []string{"16px Arial", "13px Arial", "16px serif", "bold 14px DejaVu Sans"} {
			var html strings.Builder
			fmt.Fprintf(&html, `<body style="display: grid; grid: auto-flow 120px / repeat(4, 280px); margin: 40px; font: %s">`, font)
			for _, word := range words {
				fmt.Fprintf(&html, "<div>"+layout+"</div>", word)
			}
			f := decode(t, page.MustSetDocumentContent(html.String()).MustScreenshot())
			for i, word := range words {
				all++
				switch got := find(t, &reader, f, word); got.Status {
				case resolve.Found:
					found++
					assert.Equal(t, image.Pt(i%4, i/4), image.Pt((got.Point.X-40)/280, (got.Point.Y-40)/120), "%s in %s: %s", word, font, layout)
				case resolve.Absent:
					lost++
				default:
				}
			}
		}
	}
	t.Logf("found %d of %d, and took %d for absent", found, all, lost)
	assert.GreaterOrEqual(t, found*100, all*leastFound)
	assert.LessOrEqual(t, lost*100, all*mostLost)
}
