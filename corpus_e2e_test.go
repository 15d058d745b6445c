//go:build e2e

package descry_test

import (
	"flag"
	"fmt"
	"maps"
	"net/http"
	"net/http/httptest"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/descry/descry"
	"github.com/descry/descry/fallback"
	"github.com/descry/descry/internal/browser"
	"github.com/descry/descry/internal/browsertest"
	"github.com/descry/descry/internal/engine"
)

var corpusPages = []string{"chinese", "cytoscape", "echarts", "konva", "pixi", "spreadsheet", "three"}

// Without a GPU, the animated page draws a few frames a second and takes longer than the rest together.
var full = flag.Bool("full", false, "also run the slow repeats: live apps at DPR 2, all of the corpus's animated page, every set of upgrades, and learned answers on other screens")

// liveDPRs returns the pixel ratios at which whole apps are driven.
func liveDPRs() []float64 {
	if *full {
		return []float64{1, 2}
	}
	return []float64{1}
}

type corpusTarget struct {
	ID, Query, Kind string
	Box             *descry.Box
}

// score counts lookups by kind of target.
type score map[string]*struct{ all, hit, cached, wrong int }

// play clicks the targets of one page that want takes, and lets the page judge.
// It returns the ids that were hit.
func (s score) play(t *testing.T, b *browser.Browser, opts descry.Options, url string, dpr float64, want func(corpusTarget) bool) (hits []string) {
	d := newClient(t, opts)
	var source fallback.Source
	(*engine.Client)(d).Watch(false, func(trace *engine.Trace) {
		if trace.Match != nil {
			source = trace.Match.Source
		}
	})
	tab := browsertest.Open(t, b, url, dpr)
	defer tab.Close()
	page := d.Page(tab)
	targets := eval[[]corpusTarget](t, page, "corpus.ready.then(() => corpus.targets())")
	require.NotEmpty(t, targets)
	for _, target := range targets {
		if !want(target) {
			continue
		}
		if s[target.Kind] == nil {
			s[target.Kind] = &struct{ all, hit, cached, wrong int }{}
		}
		count := s[target.Kind]
		count.all++
		err := page.Find(target.Query).Click(t.Context(), descry.Timeout(time.Nanosecond))
		got := eval[[]string](t, page, fmt.Sprintf(`(async () => {
			for (let i = 0; %t && !corpus.clicked.length && i < 100; i++) await new Promise((done) => setTimeout(done, 20));
			return corpus.clicked.splice(0);
		})()`, err == nil))
		var refusal *descry.Error
		switch {
		case err == nil && slices.Equal(got, []string{target.ID}):
			count.hit, hits = count.hit+1, append(hits, target.ID)
			if source == fallback.Cache {
				count.cached++
			}
		case err == nil || len(got) > 0:
			count.wrong++
			t.Errorf("%s at DPR %g: %q clicked %q, not %q", url, dpr, target.Query, got, target.ID)
		case assert.ErrorAs(t, err, &refusal) && assert.NotEqual(t, fallback.Failed, refusal.Outcome, err):
			if target.Kind == "text" || target.Kind == "relative" {
				t.Logf("%s at DPR %g: %v", url, dpr, err)
			}
		}
	}
	return hits
}

func (s score) log(t *testing.T, title string) {
	for _, kind := range slices.Sorted(maps.Keys(s)) {
		t.Logf("SCORE %s, %-8s %+v", title, kind, *s[kind])
	}
}

// rounds are the scores of the three visits to some pages.
type rounds struct{ first, rerun, changed score }

func (r rounds) log(t *testing.T, pages string) {
	r.first.log(t, pages+", first run")
	r.rerun.log(t, pages+", rerun")
	r.changed.log(t, pages+", moved and removed")
}

// TestCorpus clicks every target with no model. Then, with the cache alone, it
// goes over a fresh page and the moved and removed variants.
func TestCorpus(t *testing.T) {
	t.Parallel()
	browsertest.NeedOCR(t)
	site := httptest.NewServer(http.FileServer(http.Dir("testdata/corpus")))
	t.Cleanup(site.Close)
	for _, dpr := range liveDPRs() {
		t.Run(fmt.Sprint("DPR ", dpr), func(t *testing.T) {
			t.Parallel()
			b := browsertest.Browser(t)
			// They are scored apart, so that the floors are the same with -full.
			still, animated := rounds{score{}, score{}, score{}}, rounds{score{}, score{}, score{}}
			for _, name := range corpusPages {
				url := site.URL + "/pages/" + name + ".html"
				opts := descry.Options{Dir: t.TempDir(), Rungs: []string{"semantic", "cache", "text"}, Screenshots: "never"}
				scores := still
				if name == "pixi" {
					scores = animated
				}
				tried := map[string]bool{}
				learned := scores.first.play(t, b, opts, url, dpr, func(target corpusTarget) bool {
					defer func() { tried[target.Kind] = true }()
					return *full || name != "pixi" || target.Kind == "text" && !tried["text"]
				})
				known := func(target corpusTarget) bool { return slices.Contains(learned, target.ID) }
				opts.Rungs = []string{"semantic", "cache"}
				assert.Equal(t, learned, scores.rerun.play(t, b, opts, url, dpr, known), "%s: a rerun needs only the cache", name)
				for _, variant := range []string{"moved", "removed"} {
					if !*full && name == "pixi" {
						break
					}
					scores.changed.play(t, b, opts, url+"?variant="+variant, dpr, known)
				}
			}
			still.log(t, "still pages")
			animated.log(t, "animated page")
			// The figures of docs/accuracy.md, in percent.
			for kind, floor := range map[string]int{"text": 91, "relative": 89, "icon": 87, "visual": 91} {
				assert.GreaterOrEqual(t, still.first[kind].hit*100, still.first[kind].all*floor, kind)
			}
			if dpr == 1 {
				text, icon, relative := still.changed["text"], still.changed["icon"], still.changed["relative"]
				assert.GreaterOrEqual(t, (text.cached+icon.cached)*100, (text.all+icon.all)*78)
				// A bar or a shape depends on the whole screen, so its answer does not outlast a change.
				assert.GreaterOrEqual(t, relative.cached*3, relative.all)
				assert.NotZero(t, animated.first["text"].hit)
			}
		})
	}
}
