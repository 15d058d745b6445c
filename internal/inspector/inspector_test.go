package inspector_test

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"html"
	"io"
	"maps"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/descry/descry"
	"github.com/descry/descry/descrytest"
	"github.com/descry/descry/internal/browser"
	"github.com/descry/descry/internal/browsertest"
	"github.com/descry/descry/internal/engine"
	"github.com/descry/descry/internal/imagefile"
	"github.com/descry/descry/internal/inspector"
	"github.com/descry/descry/internal/script"
)

const token = "open-sesame"

func client(t *testing.T, rungs ...string) *descry.Client {
	return descrytest.New(t, descry.Options{Dir: t.TempDir(), Timeout: 20 * time.Second, Rungs: rungs})
}

// open serves an inspector, and returns its page, which descry drives too.
func open(t *testing.T, b *browser.Browser, cfg inspector.Config) *descry.Page {
	cfg.Token = token
	server := httptest.NewServer(inspector.Handler(cfg))
	t.Cleanup(server.Close)
	t.Cleanup(server.CloseClientConnections)
	return client(t, "semantic").Page(browsertest.Open(t, b, server.URL+"/?token="+token, 1))
}

// shows waits until the page is at rest, and the element with an id has a text.
func shows(t *testing.T, page *descry.Page, id, want string) {
	t.Helper()
	require.EventuallyWithT(t, func(c *assert.CollectT) {
		text := browsertest.Eval[string](t, page.Rod(), `document.body.matches('.busy') ? 'busy' : document.getElementById('`+id+`').innerText`)
		assert.Contains(c, text, want, browsertest.Eval[string](t, page.Rod(), `document.getElementById('status').innerText`))
	}, time.Minute, 50*time.Millisecond)
}

func TestStrangersAreKeptOut(t *testing.T) {
	t.Parallel()
	handler := inspector.Handler(inspector.Config{Token: token})
	ask := func(method, target string, header http.Header) *http.Response {
		req, w := httptest.NewRequestWithContext(t.Context(), method, target, strings.NewReader("{}")), httptest.NewRecorder()
		maps.Copy(req.Header, header)
		handler.ServeHTTP(w, req)
		return w.Result()
	}
	status := func(method, target string, header http.Header) int {
		res := ask(method, target, header)
		defer res.Body.Close()
		return res.StatusCode
	}
	assert.Equal(t, http.StatusUnauthorized, status("GET", "http://127.0.0.1/", nil))
	assert.Equal(t, http.StatusUnauthorized, status("GET", "http://127.0.0.1/?token=guess", nil))
	assert.Equal(t, http.StatusUnauthorized, status("POST", "http://127.0.0.1/see?token="+token, nil))
	assert.Equal(t, http.StatusForbidden, status("GET", "http://example.test/?token="+token, nil))
	assert.Equal(t, http.StatusForbidden, status("POST", "http://127.0.0.1/step", http.Header{"Authorization": {"Bearer " + token}, "Origin": {"http://example.test"}}))

	res := ask("GET", "http://127.0.0.1/?token="+token, nil)
	defer res.Body.Close()
	page, err := io.ReadAll(res.Body)
	require.NoError(t, err)
	assert.Contains(t, res.Header.Get("Content-Security-Policy"), "default-src 'none'")
	assert.NotRegexp(t, `https?://`, string(page), "nothing is loaded from elsewhere")
}

func TestASavedImage(t *testing.T) {
	browsertest.Slow(t)
	t.Parallel()
	browsertest.NeedOCR(t)
	b, ctx := browsertest.Browser(t), t.Context()
	picture, err := browsertest.HTML(t, b, browsertest.Canvas(`[{label: 'Save As', x: 100, y: 100}]`, "")).Screenshot(false, nil)
	require.NoError(t, err)
	img, err := imagefile.Decode(bytes.NewReader(picture))
	require.NoError(t, err)
	page := open(t, b, inspector.Config{Screen: (*engine.Screen)(client(t).Screen(img, descry.Viewport{}))})
	shows(t, page, "tree", `button "Save As"`)
	assert.False(t, browsertest.Eval[bool](t, page.Rod(), "record.checkVisibility()"), "a screenshot takes no input")

	require.NoError(t, page.Find("the picture").Selector("#screen").At(160.0/1280, 120.0/800).Hover(ctx))
	shows(t, page, "description", "the Save As button")
	require.NoError(t, page.Find("Try a description").Fill(ctx, `"Save"`))
	shows(t, page, "verdicts", "text: ")
	require.NoError(t, page.Find("the offer").Selector("#verdicts button").Click(ctx))
	shows(t, page, "verdicts", "by the text rung")
}

func TestRecordingFromTheKeyboard(t *testing.T) {
	t.Parallel()
	const markup = `<img src=x onerror=alert(1)> "it's" \`
	b, ctx := browsertest.Browser(t), t.Context()
	app := browsertest.HTML(t, b, `<script>var log = []</script><button onclick="log.push(confirm('Sure?'))">`+html.EscapeString(markup)+`</button>
		<label>Key <input type=password oninput="echo.textContent = 'You typed ' + this.value"></label><p id=echo>Nothing yet</p>
		<label>Size <select id=size><option>S<option>L</select></label>`)
	var saved script.Test
	page := open(t, b, inspector.Config{Page: (*engine.Page)(client(t, "semantic").Page(app)), Save: func(test script.Test) error {
		saved = test
		return nil
	}})
	keys := func(all ...string) {
		for _, key := range all {
			require.NoError(t, page.Press(ctx, key))
		}
	}
	answer := func(text string) {
		require.NoError(t, page.Find("the OK button").WaitVisible(ctx))
		require.NoError(t, page.Type(ctx, text+"\n"))
	}
	shows(t, page, "tree", `<img src=x onerror=alert(1)>`)
	keys("Tab", "Enter")
	require.NoError(t, page.Find("the list").Selector("#tree").Press(ctx, "Home"))
	keys("Enter")
	require.NoError(t, page.Find("the OK button").Press(ctx, "Enter"))
	shows(t, page, "test-title", "2 steps")
	keys("Home", "ArrowDown", "Enter")
	answer("hunter22")
	shows(t, page, "test-title", "3 steps")
	keys("End", "Enter")
	answer("L")
	shows(t, page, "test-title", "4 steps")
	keys("ArrowUp", "Enter")
	shows(t, page, "status", "spell out a password")

	assert.Equal(t, "true,L", browsertest.Eval[string](t, app, "String([log, size.value])"))
	shows(t, page, "source", "\tmust(page.Find(`the 「"+markup+"」 button`).Click(ctx))\n\t_, err = page.AcceptDialog(ctx)\n\tmust(err)\n"+
		"\tmust(page.Find(\"the Key field\").Fill(ctx, secret(\"TEST_KEY\")))\n\tmust(page.Find(\"the Size dropdown\").Select(ctx, \"L\"))\n}")
	require.NoError(t, page.Find("Drop last step").Click(ctx))
	shows(t, page, "test-title", "3 steps")
	assert.Len(t, saved.Steps, 3)
	assert.NotContains(t, fmt.Sprint(saved), "hunter22")
	assert.Equal(t, 1, browsertest.Eval[int](t, page.Rod(), "document.images.length"), "the page's text stayed text")

	browsertest.Eval[any](t, app, `document.body.append('Later news')`)
	shows(t, page, "tree", "Later news")
}

func TestRecordingInAHurry(t *testing.T) {
	browsertest.Slow(t)
	t.Parallel()
	b, ctx := browsertest.Browser(t), t.Context()
	app := browsertest.HTML(t, b, `<script>var log = []; onclick = (e) => log.push(e.target.id)</script>
		<style>body > * { position: absolute; top: 0; margin: 0; width: 200px; height: 80px; box-sizing: border-box }</style>
		<button id=a style="left: 0">Alpha</button><button id=b style="left: 300px">Beta</button>
		<input id=c type=checkbox aria-label=Gift style="left: 600px" onclick="return confirm('Sure?')">
		<input type=password aria-label=Clé style="left: 900px"><p style="top: 200px">Forgot your password?</p>`)
	page := open(t, b, inspector.Config{Page: (*engine.Page)(client(t, "semantic").Page(app))})
	shows(t, page, "tree", "Alpha")
	require.NoError(t, page.Find("the Record button").Click(ctx))
	picture := browsertest.Eval[descry.Box](t, page.Rod(), `(({x, y, width: w, height: h}) => ({x, y, w, h}))(picture.getBoundingClientRect())`)
	tab := browsertest.Tab(t, page.Rod())
	click := func(x float64) {
		require.NoError(t, tab.Click(ctx, picture.At(x/1280, 0.05), browser.Pointer{Brief: true}))
	}
	for _, x := range []float64{100, 400, 100, 400, 100} {
		click(x)
	}
	require.NoError(t, page.Press(ctx, "Enter"))
	shows(t, page, "test-title", "6 steps")
	click(700)
	require.NoError(t, page.Find("the OK button").Click(ctx))
	shows(t, page, "source", "\tmust(page.Find(\"the Gift checkbox\").Click(ctx))\n\t_, err = page.AcceptDialog(ctx)")
	assert.Equal(t, "a,b,a,b,a,a,c", browsertest.Eval[string](t, app, "String(log)"))

	require.NoError(t, page.Find("Try a description").Fill(ctx, "the Clé field"))
	require.NoError(t, page.Find("the dropdown").Selector("#action").Select(ctx, "fill"))
	require.NoError(t, page.Find("Act on it").Click(ctx))
	require.NoError(t, page.Find("the OK button").WaitVisible(ctx))
	require.NoError(t, page.Type(ctx, "password\n"))
	shows(t, page, "source", `Fill(ctx, secret("TEST_CL"))`)
	require.NoError(t, page.Find("the list").Selector("#tree").Press(ctx, "End"))
	require.NoError(t, page.Press(ctx, "Enter"))
	shows(t, page, "source", "Forgot your password?")
}

func TestAnEmptyCellIsNamedByItsAddress(t *testing.T) {
	browsertest.Slow(t)
	t.Parallel()
	browsertest.NeedOCR(t)
	picture, err := os.ReadFile("../../testdata/screens/faults/luckysheet-l1.png")
	require.NoError(t, err)
	b, ctx := browsertest.Browser(t), t.Context()
	app := browsertest.HTML(t, b, `<body style="margin: 0"><canvas id=c width=1280 height=800 style="display: block"></canvas>
		<script>const sheet = new Image(); sheet.onload = () => c.getContext('2d').drawImage(sheet, 0, 0);
		sheet.src = 'data:image/png;base64,`+base64.StdEncoding.EncodeToString(picture)+`'</script>`)
	page := open(t, b, inspector.Config{Page: (*engine.Page)(client(t).Page(app))})
	shows(t, page, "tree", "Apples")
	require.NoError(t, page.Find("the Record button").Click(ctx))
	require.NoError(t, page.Find("the picture").Selector("#screen").At(600.0/1280, 397.0/800).Click(ctx))
	shows(t, page, "source", `page.Find("cell H13").Click(ctx)`)
}
