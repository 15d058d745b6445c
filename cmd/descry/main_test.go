package main

import (
	"bytes"
	"encoding/json"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/descry/descry/coords"
	"github.com/descry/descry/fallback"
	"github.com/descry/descry/internal/browsertest"
	"github.com/descry/descry/internal/engine"
	"github.com/descry/descry/internal/imagefile"
	"github.com/descry/descry/internal/modeltest"
)

// outcome is what one run of the command gave.
type outcome struct {
	status         int
	stdout, stderr string
}

// invoke runs the command in this process.
func invoke(t *testing.T, args ...string) outcome {
	t.Helper()
	var stdout, stderr bytes.Buffer
	status := run(t.Context(), args, strings.NewReader(""), &stdout, &stderr)
	return outcome{status, stdout.String(), stderr.String()}
}

func (o outcome) results(t *testing.T) (results []engine.Result) {
	t.Helper()
	for line := range strings.Lines(o.stdout) {
		var r engine.Result
		require.NoError(t, json.Unmarshal([]byte(line), &r), line)
		results = append(results, r)
	}
	return results
}

// redBox sets up a store, a model that sees red, and an image with a red box.
func redBox(t *testing.T) (path string, model *modeltest.Server) {
	red := color.RGBA{0xe0, 0, 0, 0xff}
	model = modeltest.Serve(t, modeltest.Colours(map[string]color.RGBA{"red": red}))
	t.Setenv("DESCRY_DIR", t.TempDir())
	t.Setenv("DESCRY_MODEL", "mock")
	t.Setenv("DESCRY_BASE_URL", model.URL)
	t.Setenv("DESCRY_RUNGS", "semantic,cache,model")

	img := image.NewRGBA(image.Rect(0, 0, 800, 600))
	draw.Draw(img, img.Rect, image.White, image.Point{}, draw.Src)
	draw.Draw(img, image.Rect(200, 100, 400, 200), image.NewUniform(red), image.Point{}, draw.Src)
	var buf bytes.Buffer
	require.NoError(t, png.Encode(&buf, img))
	path = filepath.Join(t.TempDir(), "my shot.png")
	require.NoError(t, os.WriteFile(path, buf.Bytes(), 0o666))
	return path, model
}

func TestLocateInAnImage(t *testing.T) {
	shot, model := redBox(t)
	picture := filepath.Join(t.TempDir(), "out.png")
	o := invoke(t, "locate", "the red box", "the blue box", "--image", shot, "--dpr", "2", "--json", "--out", picture)
	assert.Equal(t, exitRefused, o.status)
	results := o.results(t)
	require.Len(t, results, 2)
	assert.Equal(t, fallback.Model, results[0].Source)
	assert.Equal(t, &coords.Box{X: 100, Y: 50, W: 100, H: 50}, results[0].Box)
	assert.Equal(t, 1, results[0].ModelCalls)
	assert.Equal(t, fallback.NotFound, results[1].Outcome)
	assert.Contains(t, results[1].Message, "model:")
	img, err := imagefile.Load(picture)
	require.NoError(t, err)
	assert.True(t, image.Rect(200, 100, 400, 200).In(modeltest.Find(img, color.RGBA{0x00, 0x8a, 0x3e, 0xff})), "the match is boxed")

	calls := model.Calls()
	o = invoke(t, "locate", "the red box", "--image", shot, "--dpr", "2")
	assert.Zero(t, o.status)
	assert.Contains(t, o.stdout, "(cache, ")
	assert.Equal(t, calls, model.Calls())
	assert.Contains(t, invoke(t, "cache", "list").stdout, `"the red box"`)
	assert.Contains(t, invoke(t, "cache", "prune", "--older-than", "30d").stdout, "removed: 0")
	assert.Contains(t, invoke(t, "cache", "prune", "--older-than", "0").stdout, "removed: 1")
}

func TestRecordThenReplay(t *testing.T) {
	shot, model := redBox(t)
	args := []string{"locate", "--image", shot, "--rungs", "model", "--replay", t.TempDir()}
	require.Zero(t, invoke(t, append(args, "the red box", "--record")...).status)
	calls := model.Calls()
	assert.Zero(t, invoke(t, append(args, "the red box")...).status)
	o := invoke(t, append(args, "the other red box")...)
	assert.Equal(t, exitFailed, o.status)
	assert.Contains(t, o.stderr, "--record")
	assert.Equal(t, calls, model.Calls())
}

func TestBadUsage(t *testing.T) {
	shot, _ := redBox(t)
	for want, args := range map[string][]string{
		"unknown command":   {"locat"},
		"unknown flag":      {"locate", "x", "--imag", shot},
		"say what to find":  {"locate", "--image", shot},
		"exactly one of":    {"locate", "x"},
		"put it in quotes":  {"click", "the", "button", "--url", "x"},
		"no such file":      {"locate", "x", "--image", shot + ".gone"},
		"is empty":          {"locate", " ", "--image", shot},
		"0.1 to 10":         {"locate", "x", "--image", shot, "--dpr", "NaN"},
		"with its unit":     {"locate", "x", "--image", shot, "--timeout", "5"},
		"needs a live page": {"locate", "x", "--image", shot, "--mask", ".card"},
		"would overwrite":   {"locate", "x", "--image", shot, "--out", shot},
		"goes with --cdp":   {"locate", "x", "--image", shot, "--tab", "1"},
	} {
		o := invoke(t, args...)
		assert.Equal(t, exitUsage, o.status, want)
		assert.Contains(t, o.stderr, want)
	}
}

func TestFailureStillPrintsALineForEachDescription(t *testing.T) {
	redBox(t)
	o := invoke(t, "locate", "a", "b", "--url", "about:blank", "--chrome", filepath.Join(t.TempDir(), "chrome"), "--json")
	assert.Equal(t, exitFailed, o.status)
	results := o.results(t)
	require.Len(t, results, 2)
	assert.Equal(t, fallback.Failed, results[1].Outcome)
	assert.NotEmpty(t, results[1].Message)
}

func TestLaunchFlags(t *testing.T) {
	browsertest.Slow(t)
	browsertest.Browser(t) // which skips the test where there is none
	t.Setenv("DESCRY_DIR", t.TempDir())
	site := browsertest.Serve(t, map[string]string{"/": `<button id=b></button><script>b.append([navigator.userAgent, innerWidth, devicePixelRatio].join(' '))</script>`})
	o := invoke(t, "locate", `"Tester 500 2"`, "--url", site.URL, "--rungs", "semantic", "--viewport", "500x700", "--dpr", "2", "--browser-flag", "--user-agent=Tester")
	assert.Zero(t, o.status, o.stdout+o.stderr)
}

func TestMasksHoldForEachDescription(t *testing.T) {
	browsertest.Slow(t)
	browsertest.NeedOCR(t)
	site := browsertest.Serve(t, map[string]string{"/": `<body style="font: 16px Arial; margin: 40px">
		<h3>Account</h3><p>Password<br><input type=password value=s3cret><br><input>`})
	o := invoke(t, "locate", "Account", "the Password field", "--url", site.URL, "--rungs", "text", "--timeout", "1ms", "--json", "--dir", t.TempDir())
	results := o.results(t)
	require.Len(t, results, 2, o.stderr)
	assert.NotNil(t, results[0].Point)
	assert.Contains(t, results[1].Message, "is masked")
}

func TestLivePage(t *testing.T) {
	redBox(t)
	b := browsertest.Browser(t)
	site := browsertest.Serve(t, map[string]string{"/": browsertest.Canvas(`[{id: 'red', x: 100, y: 50, fill: '#e00000'}]`, "<button>Go</button>")})
	tab := browsertest.Open(t, b, site.URL, 2)

	o := invoke(t, "click", "the red box", "--cdp", b.URL(), "--tab", site.URL)
	require.Zero(t, o.status, o.stderr)
	assert.Equal(t, []string{"red"}, browsertest.Eval[[]string](t, tab, "clicked"))

	o = invoke(t, "locate", "Go", "the red box", "--url", site.URL, "--json", "--out", filepath.Join(t.TempDir(), "out.png"))
	require.Zero(t, o.status, o.stdout+o.stderr)
	assert.Equal(t, fallback.Semantic, o.results(t)[0].Source)
	assert.InDelta(t, 160, o.results(t)[1].Point.X, 1)

	o = invoke(t, "doctor")
	assert.Zero(t, o.status, o.stdout)
	assert.Contains(t, o.stdout, "mock answers")
	assert.Equal(t, exitFailed, invoke(t, "doctor", "--chrome", t.TempDir()).status)
}
