package descry_test

import (
	"fmt"
	"os"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/descry/descry"
	"github.com/descry/descry/internal/browser"
	"github.com/descry/descry/internal/browsertest"
)

func openDrawnForm(t *testing.T, dpr float64, lag time.Duration) *descry.Page {
	browsertest.NeedOCR(t)
	html, err := os.ReadFile("testdata/faults/pages/canvas-fields.html")
	require.NoError(t, err)
	url := fmt.Sprintf("%s/?lag=%d", browsertest.Serve(t, map[string]string{"/": string(html)}).URL, lag.Milliseconds())
	return newClient(t, descry.Options{}).Page(browsertest.Open(t, browsertest.Browser(t, browser.Density(dpr)), url, dpr))
}

func TestFillReplacesTheTextOfADrawnField(t *testing.T) {
	t.Parallel()
	for dpr, lag := range map[float64]time.Duration{1: 0, 2: 300 * time.Millisecond} {
		t.Run(fmt.Sprintf("DPR %g and a lag of %s", dpr, lag), func(t *testing.T) {
			if lag > 0 {
				browsertest.Slow(t)
			}
			t.Parallel()
			page := openDrawnForm(t, dpr, lag)
			want := eval[map[string]string](t, page, "values()")
			for i, fill := range [][2]string{
				{"City", "Seville 41001"}, {"Password", "s3cret!"}, {"Notes", "Ring twice"}, {"Notes", ""},
				{"Address", "Flat 12, The Old Granary, Harbour Road, Portsmouth"},
			} {
				t.Run(fill[0], func(t *testing.T) {
					if i > 0 {
						browsertest.Slow(t)
					}
					require.NoError(t, page.Find("the "+fill[0]+" field").Fill(t.Context(), fill[1]), fill)
					want[fill[0]] = fill[1]
					require.Equal(t, want, eval[map[string]string](t, page, "values()"))
				})
			}
			assert.NotContains(t, eval[[]string](t, page, "keys"), "Control+a")
		})
	}
}

func TestFillRefusesADrawnFieldThatDoesNotTakeTheText(t *testing.T) {
	browsertest.Slow(t)
	t.Parallel()
	page := openDrawnForm(t, 1, 0)

	err := page.Find("the Owner field").Fill(t.Context(), "Grace", descry.Timeout(2*time.Second))
	assert.ErrorContains(t, err, "no field showed a caret")
	err = page.Find("the City field").Fill(t.Context(), "two\nlines")
	assert.ErrorContains(t, err, "use Page.Type")
	assert.Empty(t, eval[[]string](t, page, "keys"))

	err = page.Find("the Postcode field").Fill(t.Context(), "75008")
	require.ErrorIs(t, err, descry.ErrUnsure)
	assert.ErrorContains(t, err, "not seen to hold it")
	assert.NotContains(t, err.Error(), "7500")
}
