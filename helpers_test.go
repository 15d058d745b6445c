package descry_test

import (
	"cmp"
	"image/color"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/descry/descry"
	"github.com/descry/descry/descrytest"
	"github.com/descry/descry/internal/browser"
	"github.com/descry/descry/internal/browsertest"
	"github.com/descry/descry/internal/modeltest"
)

// TestMain keeps a developer's own settings, and model, out of the tests.
func TestMain(m *testing.M) {
	for _, variable := range os.Environ() {
		if name, _, _ := strings.Cut(variable, "="); strings.HasPrefix(name, "DESCRY_") && name != "DESCRY_CHROME" {
			_ = os.Unsetenv(name)
		}
	}
	_ = os.Setenv("DESCRY_OCR", "tesseract") // a test that wants PP-OCR asks for it
	os.Exit(browsertest.Main(m))
}

// briefly is for lookups that are meant to be refused.
var briefly = descry.Timeout(100 * time.Millisecond)

// newClient returns a client with a cache of its own, and patience for a loaded machine.
func newClient(t *testing.T, opts descry.Options) *descry.Client {
	t.Helper()
	opts.Dir = cmp.Or(opts.Dir, t.TempDir())
	opts.Timeout = cmp.Or(opts.Timeout, 20*time.Second)
	return descrytest.New(t, opts)
}

func openHTML(t *testing.T, b *browser.Browser, opts descry.Options, html string) *descry.Page {
	t.Helper()
	return newClient(t, opts).Page(browsertest.HTML(t, b, html))
}

func eval[T any](t *testing.T, page *descry.Page, js string) T {
	t.Helper()
	return browsertest.Eval[T](t, page.Rod(), js)
}

func clicked(t *testing.T, page *descry.Page) []string {
	t.Helper()
	return eval[[]string](t, page, "clicked")
}

// Two swatches that only a model can find, and the model that finds them.
const swatches = `[{id: 'red', x: 180, y: 170, w: 80, h: 40, fill: '#e00000'}, {id: 'green', x: 200, y: 250, w: 80, h: 40, fill: '#00a040'}]`

func seeColours() func(modeltest.Call) string {
	return modeltest.Colours(map[string]color.RGBA{"red": {0xe0, 0, 0, 0xff}, "green": {0, 0xa0, 0x40, 0xff}})
}

// withModel returns options for a mock model and no OCR.
func withModel(t *testing.T, answer func(modeltest.Call) string) (descry.Options, *modeltest.Server) {
	server := modeltest.Serve(t, answer)
	return descry.Options{Model: "mock", BaseURL: server.URL, Dir: t.TempDir(), Rungs: []string{"semantic", "cache", "model"}}, server
}

// refused checks that err is the given refusal, and returns its details.
func refused(t *testing.T, err, sentinel error) *descry.Error {
	t.Helper()
	require.ErrorIs(t, err, sentinel)
	var e *descry.Error
	require.ErrorAs(t, err, &e)
	return e
}
