package descry_test

import (
	"io"
	"net/http"
	"net/http/httptest"
	"sync/atomic"
	"testing"

	"github.com/go-rod/rod"
	"github.com/go-rod/rod/lib/proto"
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

func TestATabThatIsClosedUnderAPressFailsTheClick(t *testing.T) {
	t.Parallel()
	b := browsertest.Browser(t)
	var tab atomic.Pointer[rod.Page]
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Method == http.MethodPost { // the press waits for this
			_, err := proto.TargetCloseTarget{TargetID: tab.Load().TargetID}.Call(b.Rod())
			assert.NoError(t, err)
			<-r.Context().Done()
		}
		_, _ = io.WriteString(w, `<!doctype html><button onmousedown="const r = new XMLHttpRequest(); r.open('POST', '/', false); r.send()">Pay</button>`)
	}))
	defer site.Close()
	tab.Store(browsertest.Open(t, b, site.URL, 1))
	err := newClient(t, descry.Options{}).Page(tab.Load()).Find("Pay").Click(t.Context())
	assert.ErrorContains(t, err, "closed")
}
