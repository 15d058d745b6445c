//go:build e2e

package descry_test

import (
	"context"
	"flag"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/descry/descry"
	"github.com/descry/descry/internal/browser"
	"github.com/descry/descry/internal/browsertest"
	"github.com/descry/descry/internal/engine"
	"github.com/descry/descry/vision"
)

var repeat = flag.Int("repeat", 1, "how many times in a row TestApps runs each app at each DPR")

func drawAFlowchart(t *testing.T, page *descry.Page) {
	ctx := t.Context()
	canvas := page.Find("the canvas")
	start, end := page.Find("the Start box"), page.Find("the Finish box")

	require.NoError(t, page.Find("the Rectangle tool").Click(ctx))
	require.NoError(t, canvas.At(0.3, 0.3).DragTo(ctx, canvas.At(0.45, 0.45)))
	require.NoError(t, canvas.At(0.375, 0.375).Fill(ctx, "Start"))
	require.NoError(t, page.Find("the Ellipse tool").Click(ctx))
	require.NoError(t, canvas.At(0.65, 0.3).DragTo(ctx, canvas.At(0.8, 0.45)))
	require.NoError(t, canvas.At(0.725, 0.375).Fill(ctx, "Finish"))
	require.NoError(t, page.Find("the Arrow tool").Click(ctx))
	require.NoError(t, start.At(1, 0.5).DragTo(ctx, end.At(0, 0.5)))
	require.NoError(t, end.DragTo(ctx, end.Offset(0, 200)))
}

func checkFlowchart(t *testing.T, page *descry.Page) {
	type binding struct{ ElementID string }
	elements := eval[[]struct {
		ID, Type, Text, ContainerID string
		Y, Height                   float64
		StartBinding, EndBinding    binding
	}](t, page, "state()")
	require.Len(t, elements, 5)
	start, startLabel, end, endLabel, arrow := elements[0], elements[1], elements[2], elements[3], elements[4]
	assert.Equal(t, []string{"rectangle", "Start", start.ID}, []string{start.Type, startLabel.Text, startLabel.ContainerID})
	assert.Equal(t, []string{"ellipse", "Finish", end.ID}, []string{end.Type, endLabel.Text, endLabel.ContainerID})
	assert.Equal(t, []string{start.ID, end.ID}, []string{arrow.StartBinding.ElementID, arrow.EndBinding.ElementID})
	assert.InDelta(t, start.Y+200, end.Y, 2)
	assert.Greater(t, arrow.Height, 100.0, "the arrow followed")
}

func editAGrid(t *testing.T, page *descry.Page) {
	ctx := t.Context()
	require.NoError(t, page.Find("the Owner of Ticket 3").Fill(ctx, "玛格丽特"))
	require.NoError(t, page.Press(ctx, "Enter"))
	require.NoError(t, page.Find("the City of Ticket 5").Click(ctx))
	require.NoError(t, page.Type(ctx, "Margate\n"))
	require.NoError(t, page.Find("the Paid cell of Ticket 1").Check(ctx)) // it is already
	require.NoError(t, page.Find("the Paid cell of Ticket 2").Check(ctx))

	edge := page.Find("the Owner column header").At(1, 0.5)
	require.NoError(t, edge.DragTo(ctx, edge.Offset(80, 0)))
	require.NoError(t, page.Find("the canvas").ScrollUntil(ctx, page.Find("Ticket 4000")))
	owner, err := page.Find("the Owner of Ticket 4000").Text(ctx)
	require.NoError(t, err)
	assert.Equal(t, "Edsger", owner)
}

func checkGrid(t *testing.T, page *descry.Page) {
	type row struct {
		Ticket, Owner, City string
		Paid                bool
	}
	state := eval[struct {
		Rows        []row
		Widths      []float64
		First, Last int
	}](t, page, "state()")
	assert.Equal(t, []row{
		{"Ticket 1", "Ada", "Leeds", true}, {"Ticket 2", "Grace", "Lyon", true}, {"Ticket 3", "玛格丽特", "Porto", false},
		{"Ticket 4", "Barbara", "Graz", true}, {"Ticket 5", "Donald", "Margate", false},
	}, state.Rows[:5])
	assert.False(t, slices.ContainsFunc(state.Rows, func(r row) bool { return r.Owner == "" }), "no cell was blanked")
	assert.InDeltaSlice(t, []float64{160, 240, 160, 160}, state.Widths, 4)
	assert.True(t, state.First <= 3999 && 3999 <= state.Last, "rows %d to %d are in view", state.First, state.Last)
}

func useATerminal(t *testing.T, page *descry.Page) {
	ctx := t.Context()
	terminal := page.Find("the canvas")
	require.NoError(t, terminal.Click(ctx))
	require.NoError(t, page.Type(ctx, "sum 19 23"))
	require.NoError(t, page.Press(ctx, "Enter"))
	require.NoError(t, page.Find(`"total is 42"`).WaitVisible(ctx))
	require.NoError(t, page.Press(ctx, "Control+L"))
	require.NoError(t, page.Find(`"total is 42"`).WaitGone(ctx))
	require.NoError(t, page.Type(ctx, "build\n"))
	require.NoError(t, page.Find(`"build finished"`).WaitVisible(ctx))
	require.NoError(t, terminal.ScrollUntil(ctx, page.Find(`"config is deprecated"`), descry.Toward("up")))
	screen, err := terminal.Text(ctx, briefly)
	if err != nil { // a screenful may well hold one doubtful character
		require.ErrorIs(t, err, descry.ErrUnsure)
	}
	assert.Contains(t, screen, "warning: config is deprecated")
}

func checkTerminal(t *testing.T, page *descry.Page) {
	state := eval[struct{ Ran, Screen []string }](t, page, "state()")
	assert.Equal(t, []string{"sum 19 23", "build"}, state.Ran)
	assert.Contains(t, state.Screen, "warning: config is deprecated")
}

var apps = []struct {
	name       string
	use, check func(*testing.T, *descry.Page)
}{{"excalidraw", drawAFlowchart, checkFlowchart}, {"grid", editAGrid, checkGrid}, {"terminal", useATerminal, checkTerminal}}

// serveApps bundles testdata/apps and serves each at /NAME.
func serveApps(t *testing.T) string { return serveBundles(t, "testdata/apps") }

// serveBundles bundles each NAME.jsx in dir and serves it at /NAME.
func serveBundles(t *testing.T, dir string) string {
	out := t.TempDir()
	build := exec.CommandContext(t.Context(), "node_modules/.bin/esbuild", "*.jsx", "--bundle", "--outdir="+out, "--format=esm", "--splitting",
		"--jsx=automatic", "--conditions=production", `--define:process.env.NODE_ENV="production"`, "--loader:.woff2=file", "--log-level=error")
	build.Dir = dir
	output, err := build.CombinedOutput()
	require.NoError(t, err, "make test installs the apps\n%s", output)
	mux := http.NewServeMux()
	mux.Handle("/built/", http.StripPrefix("/built", http.FileServer(http.Dir(out))))
	mux.Handle("/node_modules/", http.FileServer(http.Dir(build.Dir)))
	mux.HandleFunc("/{name}", func(w http.ResponseWriter, r *http.Request) {
		fmt.Fprintf(w, `<!doctype html><meta charset=utf-8><link rel=stylesheet href=/built/%s.css>
			<body style="margin: 0"><div id=app style="height: 100vh"></div><div id=portal style="position: fixed; left: 0; top: 0; z-index: 9"></div>
			<script type=module src=/built/%[1]s.js></script>`, r.PathValue("name"))
	})
	site := httptest.NewServer(mux)
	t.Cleanup(site.Close)
	return site.URL + "/"
}

// TestApps drives three real apps with no model, and asks each what happened.
func TestApps(t *testing.T) {
	t.Parallel()
	browsertest.NeedOCR(t)
	site := serveApps(t)
	for _, dpr := range liveDPRs() {
		t.Run(fmt.Sprint("DPR ", dpr), func(t *testing.T) {
			t.Parallel()
			b := browsertest.Browser(t, browser.Density(dpr))
			for _, app := range apps {
				for range *repeat {
					t.Run(app.name, func(t *testing.T) {
						page := newClient(t, descry.Options{}).Page(browsertest.Open(t, b, site+app.name, dpr))
						defer keepPictureOnFailure(t, page)
						app.use(t, page)
						app.check(t, page)
					})
				}
			}
		})
	}
}

// keepPictureOnFailure saves the screen where "go test -artifacts" keeps it.
func keepPictureOnFailure(t *testing.T, page *descry.Page) {
	if !t.Failed() {
		return
	}
	picture, err := page.Rod().Screenshot(false, nil)
	require.NoError(t, err)
	require.NoError(t, os.WriteFile(filepath.Join(t.ArtifactDir(), "screen.png"), picture, 0o666))
}

// reader stands in for a model on the apps' canvases: it finds its target in
// the image it is sent, with the text rung of another client.
type reader struct{ ocr *descry.Client }

func (r reader) Complete(ctx context.Context, req vision.Request) (vision.Reply, error) {
	img := req.Images[0]
	match, err := r.ocr.Screen(img, descry.Viewport{}).Find(req.Subject).Locate(ctx)
	if err != nil {
		return vision.Reply{Text: `{"candidates":[]}`}, ctx.Err()
	}
	b, size := match.Box, img.Bounds().Size()
	w, h := float64(size.X), float64(size.Y)
	return vision.Reply{Text: fmt.Sprintf(`{"candidates":[{"label":%q,"box":[%f,%f,%f,%f],"confidence":0.95}]}`, match.Label, b.X/w, b.Y/h, (b.X+b.W)/w, (b.Y+b.H)/h)}, nil
}

// TestAppsRerunWithoutTheModel has a model find each app's canvas targets, and
// then counts what a second run in a fresh page asks it.
func TestAppsRerunWithoutTheModel(t *testing.T) {
	t.Parallel()
	browsertest.NeedOCR(t)
	site, b := serveApps(t), browsertest.Browser(t)
	model := reader{newClient(t, descry.Options{Rungs: []string{"text"}})}
	for _, app := range apps {
		t.Run(app.name, func(t *testing.T) {
			opts := descry.Options{Dir: t.TempDir(), Vision: model, Refine: "off", Rungs: []string{"semantic", "cache", "model"}, MaxLookupCalls: 100, MaxLookupTokens: 1e6}
			var asked [2][]string
			for run := range asked {
				d := newClient(t, opts)
				(*engine.Client)(d).Watch(false, func(trace *engine.Trace) {
					if trace.Usage.Calls == 0 {
						return
					}
					t.Logf("run %d: %s %s: %d calls", run+1, trace.Action, trace.Target, trace.Usage.Calls)
					// That a target is absent is never cached. OCR would tell, but it is off here.
					if trace.Action != "scroll until" && trace.Action != "wait gone" {
						asked[run] = append(asked[run], fmt.Sprint(trace.Action, " ", trace.Target))
					}
				})
				page := d.Page(browsertest.Open(t, b, site+app.name, 1))
				app.use(t, page)
				app.check(t, page)
				require.NoError(t, page.Rod().Close())
			}
			assert.NotEmpty(t, asked[0])
			assert.Empty(t, asked[1])
		})
	}
}
