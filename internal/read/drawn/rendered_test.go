//go:build e2e

package drawn

import (
	"bytes"
	"image/jpeg"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/descry/descry/coords"
	"github.com/descry/descry/internal/browsertest"
	"github.com/descry/descry/internal/resolve"
)

// lures are descriptions of nothing, or of several things, on each page.
var lures = map[string][]string{
	"board": {
		"customers", "Send the weekly report to", "Studio", "Terrace", "Hide for Studio 1", "Hide in the row of Studio 1", "Mute next to Display",
		"Spring in the legend", "Publish in the dialog", "Level", "Suspend for Edsger", "66", "out", "let",
		"Archive in the Planned column", "保存", "然后退出", "已经发货",
	},
	"console": {
		"Save", `"Save"`, "Logs", "Restart", "Restart in the Mailer card", "Alerts in the Staging section", "Alerts under Staging",
		"Secrets in the Production list", "records", "Export all", "owner", "run", "Build 20431", `"exit code 31"`, `"176"`, "About", "please wait",
	},
	"dialog": {"Invite", "Sign out", "the Discard button", "Invite in the dialog", "Revoke for Nora"},
	"explorer": {
		"Refresh in the context menu", "Letters in the context menu", "Letters under Photos", "Drafts under Library", "Approve for Copper wire",
		"Count for Sandpaper", "Eject for Network", "Eject next to Network", "Lunch in the Wed column", "Equip next to Lantern",
		"Reply in the Monday card",
	},
	"ledger": {
		"Void in the row of INV-3090", "Void for Varga", "Drain for Holm", "INV-3037", "Oslo", "Remove for Ana Ruiz", "Remove in the row of Guest",
		"the cell in row 12 in the Name column", "the Coupon field", "the Remember me dropdown", "review", "Drain in the row of alpha-7", "保存",
		"mount", "na Ruiz",
	},
	"team": {"Ready in the row of Meadow", "Designer in the Tomas Berg card", "call Irene Berg", "the Long title field", "the number of regions", "the Stage button", "the sort dropdown"},
}

// overhang describes a cell that sticks out of its table's lines, and so out of its row.
const overhang = "Void for gamma-7"

// TestRenderedPages tries pages unlike the corpus. A refusal is allowed now and then, a wrong answer never.
func TestRenderedPages(t *testing.T) {
	needTesseract(t)
	browser := browsertest.Browser(t, "--enable-lcd-text").Rod()

	var reader Reader
	for name, nowhere := range lures {
		path, err := filepath.Abs("testdata/" + name + ".html")
		require.NoError(t, err)
		page := browser.MustPage("file://" + path).MustWaitLoad()
		everFound := map[string]bool{}
		for variant, dpr := range map[string]float64{"1": 1, "1.25": 1.25, "2": 2, "jpeg": 1} {
			t.Run(name+"@"+variant, func(t *testing.T) {
				f := decode(t, page.MustSetViewport(1000, 640, dpr, false).MustScreenshot())
				if variant == "jpeg" {
					var lossy bytes.Buffer
					require.NoError(t, jpeg.Encode(&lossy, f.Image, &jpeg.Options{Quality: 75}))
					f = decode(t, lossy.Bytes())
				}
				var targets []struct {
					Q   string
					Box coords.Box
				}
				require.NoError(t, page.MustEval(`dpr => [...document.querySelectorAll("[data-q]")].map(e => {
					const r = e.getBoundingClientRect()
					return {q: e.dataset.q, box: {x: r.x * dpr, y: r.y * dpr, w: r.width * dpr, h: r.height * dpr}}
				})`, dpr).Unmarshal(&targets))
				asked, found := 0, 0
				for _, target := range targets {
					for description := range strings.SplitSeq(target.Q, "|") {
						got := find(t, &reader, f, description)
						everFound[description] = everFound[description] || got.Status == resolve.Found
						if asked++; got.Status == resolve.Found {
							found++
							assert.True(t, got.Point.In(f.Rect(target.Box)), "WRONG %s: %s", description, got.Reason)
						} else {
							t.Logf("%s: %s: %s", description, got.Status, got.Reason)
						}
					}
				}
				for _, description := range nowhere {
					got := find(t, &reader, f, description)
					assert.NotEqual(t, resolve.Found, got.Status, "WRONG %s: %s", description, got.Reason)
				}
				t.Logf("found %d of %d", found, asked)
				assert.GreaterOrEqual(t, found*4, asked*3)
			})
		}
		for description, found := range everFound {
			assert.True(t, found || description == overhang, "%s: %s is never found", name, description)
		}
	}
}
