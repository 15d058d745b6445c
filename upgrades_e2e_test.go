//go:build e2e

package descry_test

import (
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/http/httptest"
	"os"
	"path"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/descry/descry"
	"github.com/descry/descry/internal/browser"
	"github.com/descry/descry/internal/browsertest"
	"github.com/descry/descry/internal/engine"
)

const upgradesDir = "testdata/upgrades"

// release is one version of an app. Links maps what its pages load from elsewhere to a local copy.
type release struct {
	Root  string
	Links map[string]string
}

// suite is the selectors that were written for one page of an old release.
type suite struct {
	Old, New, Page string
	Steps          []struct{ Description, Selector string }
}

// upgraded is the ground truth for a suite: its page in the new release and, by
// description, a selector for the element that is meant, or "" if that has gone.
type upgraded struct {
	Page string
	Want map[string]string
}

func readUpgrades[T any](t *testing.T, name string) (v T) {
	data, err := os.ReadFile(path.Join(upgradesDir, name))
	require.NoError(t, err)
	require.NoError(t, json.Unmarshal(data, &v))
	return v
}

// serveReleases serves any page of any release at one path, as an upgrade in place would.
func serveReleases(t *testing.T) *httptest.Server {
	releases := readUpgrades[map[string]release](t, "releases.json")
	mux := http.NewServeMux()
	mux.Handle("/", http.FileServer(http.Dir(upgradesDir)))
	mux.HandleFunc("/app", func(w http.ResponseWriter, r *http.Request) {
		app := releases[r.FormValue("release")]
		file := app.Root + r.FormValue("page")
		data, err := os.ReadFile(path.Join(upgradesDir, file))
		assert.NoError(t, err, "make test installs the releases")
		html := string(data)
		for remote, local := range app.Links {
			html = strings.ReplaceAll(html, remote, local)
		}
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
		w.Header().Set("Content-Security-Policy", "default-src 'self' 'unsafe-inline' 'unsafe-eval' data: blob:")
		_, _ = io.WriteString(w, strings.Replace(html, "<head>", `<head><base href="/`+file+`"><script src="/watch.js"></script>`, 1))
	})
	site := httptest.NewServer(mux)
	t.Cleanup(site.Close)
	return site
}

// tally counts grades from parallel tests.
type tally struct {
	mu     sync.Mutex
	counts map[string]int
}

func (s *tally) add(name string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.counts[name]++
}

// run learns the suite on the old release, then grades it on the new one.
func (s suite) run(t *testing.T, b *browser.Browser, site string, truth upgraded, score *tally) {
	d := newClient(t, descry.Options{Heal: "on", Screenshots: "never"})
	var last *engine.Trace
	(*engine.Client)(d).Watch(false, func(trace *engine.Trace) { last = trace })
	open := func(release, page string) *descry.Page {
		return d.Page(browsertest.Open(t, b, site+"/app?release="+strings.ReplaceAll(release, " ", "+")+"&page="+page, 1))
	}
	old := open(s.Old, s.Page)
	eval[any](t, old, "quiet()")
	for _, step := range s.Steps {
		require.NoError(t, old.Find(step.Description).Selector(step.Selector).Click(t.Context()))
	}
	require.NoError(t, old.Rod().Close())

	page := open(s.New, truth.Page)
	eval[any](t, page, "quiet()")
	for _, step := range s.Steps {
		want, labelled := truth.Want[step.Description]
		require.True(t, labelled, step.Description)
		click := func(selector string) (string, error) {
			err := page.Find(step.Description).Selector(selector).Click(t.Context(), descry.Timeout(time.Nanosecond))
			return eval[string](t, page, fmt.Sprintf("grade(%q)", want)), err
		}
		fate := eval[string](t, page, fmt.Sprintf("fate(%q, %q)", step.Selector, want))
		grade, err := click(step.Selector)
		score.add(fate + ": " + grade)
		switch {
		case grade == "wrong":
			t.Logf("WRONG %s %q: %v", fate, step.Description, last.Verdicts)
		case err != nil && fate != "gone":
			t.Logf("REFUSED %s: %v", fate, err)
		case err == nil && last.Heals != nil:
			patched := last.Heals[0].New
			t.Logf("HEALED %s %q by %s: %s", fate, step.Description, last.Heals[0].By, patched)
			assert.NotEqual(t, "intact", fate, "%q needs no heal", step.Description)
			if eval[bool](t, page, fmt.Sprintf("leans(%q, %q)", patched, want)) {
				score.add("new selector leans")
			}
			if patched != "" {
				grade, err = click(patched)
				assert.Equal(t, "right", grade, "%s: %v", patched, err)
				assert.Empty(t, last.Heals, patched)
			}
		}
	}
}

// TestUpgrades runs selectors that were written for old releases of real apps on the new ones.
func TestUpgrades(t *testing.T) {
	browsertest.NeedOCR(t)
	site := serveReleases(t)
	truth := readUpgrades[map[string]map[string]upgraded](t, "truth.json")
	score := &tally{counts: map[string]int{}}
	t.Run("pages", func(t *testing.T) {
		for _, s := range readUpgrades[[]suite](t, "selectors.json") {
			t.Run(s.Old+" "+path.Base(s.Page), func(t *testing.T) {
				t.Parallel()
				b := browsertest.Browser(t, "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1")
				s.run(t, b, site.URL, truth[s.New][s.Page], score)
			})
		}
	})
	for _, name := range slices.Sorted(maps.Keys(score.counts)) {
		t.Logf("SCORE %s %d", name, score.counts[name])
	}
}
