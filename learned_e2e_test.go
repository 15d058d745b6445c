//go:build e2e

package descry_test

import (
	"bytes"
	"image"
	"image/png"
	"net/http"
	"net/http/httptest"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/disintegration/imaging"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/descry/descry"
	"github.com/descry/descry/coords"
	"github.com/descry/descry/fallback"
	"github.com/descry/descry/internal/browser"
	"github.com/descry/descry/internal/browsertest"
	"github.com/descry/descry/internal/engine"
	"github.com/descry/descry/internal/imagefile"
	"github.com/descry/descry/internal/modeltest"
)

// sitting is one way to show the corpus.
type sitting struct {
	name, address string
	browser       *browser.Browser
	dpr           float64
	// leastServed is the share of the model's answers that must need no call, in percent.
	leastServed int

	present, served, learned, stale int
}

// show returns a screenshot of a page of the corpus, and its targets by id.
func (s *sitting) show(t *testing.T, page string) (*coords.Frame, []corpusTarget) {
	tab := browsertest.Open(t, s.browser, strings.Replace(s.address, "PAGE", page, 1), s.dpr)
	defer tab.Close()
	targets := browsertest.Eval[[]corpusTarget](t, tab, "corpus.ready.then(() => corpus.targets())")
	img, err := png.Decode(bytes.NewReader(tab.MustScreenshot()))
	require.NoError(t, err)
	frame, err := coords.NewFrame(img, coords.Viewport{Width: float64(img.Bounds().Dx()) / s.dpr})
	require.NoError(t, err)
	return frame, targets
}

// TestLearnedAnswersTravel has a simulated model answer on one machine, and then shows the pages as others would draw them, with no model.
// Each target is also asked for in words that only a model could understand, since few of the corpus's own descriptions reach one.
func TestLearnedAnswersTravel(t *testing.T) {
	if !*full {
		t.Skip("runs with -full")
	}
	t.Parallel()
	browsertest.NeedOCR(t)
	files := http.FileServer(http.Dir("testdata/corpus"))
	site := httptest.NewServer(files)
	defer site.Close()
	otherFont := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if !strings.HasSuffix(r.URL.Path, ".html") {
			files.ServeHTTP(w, r)
			return
		}
		page, _ := os.ReadFile("testdata/corpus" + r.URL.Path)
		_, _ = w.Write(bytes.Replace(page, []byte("<script"), []byte(swapFonts+"<script"), 1))
	}))
	defer otherFont.Close()
	b, unhinted := browsertest.Browser(t), browsertest.Browser(t, "--font-render-hinting=none")
	const path = "/pages/PAGE.html"
	home := &sitting{address: site.URL + path, browser: b, dpr: 1}
	others := []*sitting{
		{name: "DPR 2", address: site.URL + path, browser: b, dpr: 2, leastServed: 85},
		{name: "no hinting", address: site.URL + path, browser: unhinted, dpr: 1, leastServed: 100},
		{name: "another font", address: otherFont.URL + path, browser: b, dpr: 1, leastServed: 85},
		{name: "moved", address: site.URL + path + "?variant=moved", browser: b, dpr: 1, leastServed: 50},
		{name: "removed", address: site.URL + path + "?variant=removed", browser: b, dpr: 1, leastServed: 57},
	}
	for _, page := range corpusPages {
		dir, model := t.TempDir(), &modeltest.Simulated{}
		learner := (*engine.Client)(newClient(t, descry.Options{Dir: dir, Screenshots: "never", MaxCalls: 1e6})).Asking(model)
		asked := map[string]string{} // the id that each description led the model to
		frame, targets := home.show(t, page)
		for i, target := range targets {
			for _, description := range []string{target.Query, riddle(i, target)} {
				if target.Box == nil {
					continue
				}
				model.Tell(frame.Rect(*target.Box), image.Rectangle{}, 1)
				match, err := (*descry.Client)(learner).Screen(frame.Image, frame.Viewport).Find(description).Locate(t.Context())
				if err == nil && match.Source == fallback.Model {
					asked[description] = target.ID
				}
			}
		}
		rerun := newClient(t, descry.Options{Dir: dir, Screenshots: "never", ReadOnly: true})
		for _, s := range others {
			s.replay(t, rerun, page, asked)
		}
	}
	for _, s := range others {
		t.Logf("SCORE %-12s served %d of %d, %d as learned answers; %d stale", s.name, s.served, s.present, s.learned, s.stale)
		assert.NotZero(t, s.present, "%s: nothing reached the model", s.name)
		assert.GreaterOrEqual(t, s.served*100, s.present*s.leastServed, s.name)
		assert.Zero(t, s.stale, s.name)
	}
}

// swapFonts has every canvas draw its text in DejaVu Sans, which is wider than Arial.
const swapFonts = `<script>for (const {prototype} of [CanvasRenderingContext2D, OffscreenCanvasRenderingContext2D]) {
	const font = Object.getOwnPropertyDescriptor(prototype, 'font');
	Object.defineProperty(prototype, 'font', {...font, set(value) { font.set.call(this, value.replace(/px(\/\S+)? .*/, 'px "DejaVu Sans", "Noto Serif CJK SC"')); }});
}</script>`

// riddle words a label or an icon so that nothing on the screen resembles it. Any other target keeps its description, which says what it depends on.
func riddle(n int, target corpusTarget) string {
	if target.Kind != "text" && target.Kind != "icon" {
		return target.Query
	}
	return "the usual quux" + strings.Repeat("z", n)
}

func (s *sitting) replay(t *testing.T, client *descry.Client, page string, asked map[string]string) {
	frame, targets := s.show(t, page)
	for description, id := range asked {
		var box *descry.Box
		if i := slices.IndexFunc(targets, func(target corpusTarget) bool { return target.ID == id }); i >= 0 {
			box = targets[i].Box
		}
		if box != nil {
			s.present++
		}
		match, err := client.Screen(frame.Image, frame.Viewport).Find(description).Locate(t.Context())
		switch {
		case err != nil && box != nil:
			t.Logf("%s, %s, %s: %v", s.name, page, id, err)
		case err != nil:
		case box == nil || !box.Contains(match.Point):
			s.stale++
			t.Logf("STALE %s, %s, %s: %q is at %v, not %v", s.name, page, id, description, box, match.Point)
		case match.Source == fallback.Cache:
			s.served, s.learned = s.served+1, s.learned+1
		default:
			s.served++
		}
	}
}

// TestLearnedAnswersOnRealApps learns natural descriptions on screenshots at DPR 2, and looks for them on copies of half the size.
// It takes the first few that reach the model in twins, or all of a set with -set.
func TestLearnedAnswersOnRealApps(t *testing.T) {
	t.Parallel()
	browsertest.NeedOCR(t)
	const few = 3
	opts, model := descry.Options{Dir: t.TempDir(), Screenshots: "never", MaxCalls: 1e6}, &modeltest.Simulated{}
	learner := (*descry.Client)((*engine.Client)(newClient(t, opts)).Asking(model))
	opts.ReadOnly = true
	rerun := newClient(t, opts)
	var asked, served, stale int
	for _, c := range gateCases(t) {
		if c.DPR != 2 || c.Box == nil || *gateSet == "" && asked == few {
			continue
		}
		img, err := imagefile.Load(c.Path)
		require.NoError(t, err)
		half := imaging.Resize(img, img.Bounds().Dx()/2, 0, imaging.Box)
		frame, err := coords.NewFrame(img, coords.Viewport{Width: float64(half.Rect.Dx())})
		require.NoError(t, err)
		model.Tell(frame.Rect(*c.Box), image.Rectangle{}, c.DPR)
		if match, _ := learner.Screen(img, frame.Viewport).Find(c.Query).Locate(t.Context()); match.Source != fallback.Model {
			continue
		}
		asked++
		match, err := rerun.Screen(half, frame.Viewport).Find(c.Query).Locate(t.Context())
		switch {
		case err == nil && c.Box.Contains(match.Point):
			served++
		case err == nil:
			stale++
		case *gateSet != "unseen":
			t.Logf("%s: %v", c.Image, err)
		}
	}
	t.Logf("SCORE served %d of %d; %d stale", served, asked, stale)
	assert.NotZero(t, served)
	if *gateSet == "unseen" {
		assert.GreaterOrEqual(t, served*3, asked*2, "the figure of docs/cache.md")
	}
	assert.Zero(t, stale)
}
