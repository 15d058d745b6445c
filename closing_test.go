package descry_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/descry/descry"
	"github.com/descry/descry/internal/browsertest"
)

func TestAPressThatClosesItsTabHasSucceeded(t *testing.T) {
	t.Parallel()
	browsertest.NeedOCR(t)
	ctx := t.Context()
	const leave = `opener.denied++; window.close()`
	site := browsertest.Serve(t, map[string]string{
		"/":       `<script>var denied = 0</script> <button onclick="window.open('/dom')">Plain</button> <button onclick="window.open('/canvas')">Drawn</button>`,
		"/dom":    `<button onmousedown="` + leave + `">Deny</button>`,
		"/canvas": browsertest.Canvas(`[{label: 'Deny', x: 40, y: 40}]`, `<script>canvas.onmousedown = () => {`+leave+`}</script>`),
	})
	page := newClient(t, descry.Options{}).Page(browsertest.Open(t, browsertest.Browser(t), site.URL, 1))
	for i, opener := range []string{"Plain", "Drawn"} {
		popup, err := page.Popup(ctx, func() error { return page.Find(opener).Click(ctx) })
		require.NoError(t, err)
		require.NoError(t, popup.Find("Deny").Click(ctx), opener)
		assert.Equal(t, i+1, eval[int](t, page, "denied"))
	}
}
