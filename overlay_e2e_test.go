//go:build e2e

package descry_test

import (
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/descry/descry"
	"github.com/descry/descry/internal/browsertest"
)

// These apps lay DOM elements over their canvas, which must not veto what it draws.
func TestAppsWithAnOverlay(t *testing.T) {
	browsertest.NeedOCR(t)
	site := httptest.NewServer(http.FileServer(http.Dir("testdata/apps")))
	defer site.Close()
	b := browsertest.Browser(t)
	open := func(t *testing.T, name string) *descry.Page {
		return newClient(t, descry.Options{}).Page(browsertest.Open(t, b, site.URL+"/"+name+".html", 1))
	}
	t.Run("Luckysheet's root takes the focus", func(t *testing.T) {
		page := open(t, "luckysheet")
		for _, step := range [][2]string{{"Bananas", "A3"}, {"the Dates cell", "A5"}, {"the Region of Figs", "B6"}} {
			require.NoError(t, page.Find(step[0]).Click(t.Context()))
			assert.Equal(t, step[1], eval[string](t, page, "S().sel"))
		}
	})
	t.Run("AG Charts' legend has longer names", func(t *testing.T) {
		page := open(t, "ag-charts")
		for _, step := range [][2]string{{"Americas in the legend", "legend us"}, {"the Europe legend item", "legend eu"}} {
			require.NoError(t, page.Find(step[0]).Click(t.Context()))
			assert.Contains(t, eval[[]string](t, page, "S().ev"), step[1])
		}
	})
}
