//go:build e2e

package descry_test

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"path"
	"regexp"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/descry/descry"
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

// figures are the outcomes of a set of selectors.
type figures struct {
	// Broken counts those that match nothing or something else, where the element is still there.
	Broken, Healed int
	// Leaning counts the new selectors that rest on a position, a badge, a figure or a neighbour.
	Leaning      int
	Intact, Kept int
	Gone         int
}

func (f *figures) add(g figures) {
	*f = figures{f.Broken + g.Broken, f.Healed + g.Healed, f.Leaning + g.Leaning, f.Intact + g.Intact, f.Kept + g.Kept, f.Gone + g.Gone}
}

// run learns the suite on the old release, then grades it on the new one. A wrong click fails the test.
func (s suite) run(t *testing.T, site string, truth upgraded) (score figures) {
	b := browsertest.Browser(t, "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1")
	d := newClient(t, descry.Options{Heal: "on", Screenshots: "never"})
	var last *engine.Trace
	(*engine.Client)(d).Watch(false, func(trace *engine.Trace) { last = trace })
	open := func(release, file string) *descry.Page {
		page := d.Page(browsertest.Open(t, b, site+"/app?release="+url.QueryEscape(release)+"&page="+file, 1))
		eval[any](t, page, "quiet()")
		return page
	}
	page := open(s.Old, s.Page)
	for _, step := range s.Steps {
		require.NoError(t, page.Find(step.Description).Selector(step.Selector).Click(t.Context()))
	}
	require.NoError(t, page.Rod().Close())

	page = open(s.New, truth.Page)
	for _, step := range s.Steps {
		want, labelled := truth.Want[step.Description]
		require.True(t, labelled, step.Description)
		click := func(selector string) bool {
			err := page.Find(step.Description).Selector(selector).Click(t.Context(), once)
			grade := eval[string](t, page, fmt.Sprintf("grade(%q)", want))
			assert.NotEqual(t, "wrong", grade, "%q: %v", step.Description, last.Verdicts)
			if err != nil && want != "" {
				t.Log(err)
			}
			return grade == "right"
		}
		intact := eval[bool](t, page, fmt.Sprintf("isIntact(%q, %q)", step.Selector, want))
		right := click(step.Selector)
		switch {
		case want == "":
			score.Gone++
		case intact && right:
			score.add(figures{Intact: 1, Kept: 1})
			assert.Empty(t, last.Heals, step.Description)
		case intact:
			score.Intact++
		case right:
			score.add(figures{Broken: 1, Healed: 1})
			require.Len(t, last.Heals, 1, step.Description)
			patched := last.Heals[0].New
			t.Logf("%s -> %s", step.Selector, patched)
			if eval[bool](t, page, fmt.Sprintf("leans(%q, %q)", patched, want)) {
				score.Leaning++
			}
			assert.True(t, click(patched), patched)
			assert.Empty(t, last.Heals, patched)
		default:
			score.Broken++
		}
	}
	return score
}

// TestUpgrades runs selectors that were written for old releases of real apps on the new ones.
func TestUpgrades(t *testing.T) {
	browsertest.NeedOCR(t)
	site := serveReleases(t)
	truth := readUpgrades[map[string]map[string]upgraded](t, "truth.json")
	suites := readUpgrades[[]suite](t, "selectors.json")
	for _, set := range []struct {
		name, releases string
		floor          figures // Leaning is a ceiling
	}{
		{"open", `^(AdminLTE|Swagger UI|SB Admin 6)`, figures{Broken: 78, Healed: 77, Leaning: 1, Intact: 18, Kept: 17, Gone: 13}},
		{"further", `^(Tabler|SB Admin 2|Material Dashboard|TinyMCE|Gentelella|Jodit)`, figures{Broken: 124, Healed: 86, Leaning: 1, Intact: 9, Kept: 8, Gone: 37}},
		{"held-out", `^(Agency|JSONEditor)`, figures{Broken: 36, Healed: 22, Leaning: 4, Intact: 11, Kept: 11, Gone: 4}},
	} {
		t.Run(set.name, func(t *testing.T) {
			if set.name != "open" && !*full {
				t.Skip("runs with -full")
			}
			var mu sync.Mutex
			var got figures
			t.Run("pages", func(t *testing.T) {
				for _, s := range suites {
					if !regexp.MustCompile(set.releases).MatchString(s.Old) {
						continue
					}
					t.Run(s.Old+" "+path.Base(s.Page), func(t *testing.T) {
						t.Parallel()
						score := s.run(t, site.URL, truth[s.New][s.Page])
						mu.Lock()
						defer mu.Unlock()
						got.add(score)
					})
				}
			})
			t.Logf("SCORE %s %+v", set.name, got)
			assert.Equal(t, []int{set.floor.Broken, set.floor.Intact, set.floor.Gone}, []int{got.Broken, got.Intact, got.Gone})
			assert.GreaterOrEqual(t, got.Healed, set.floor.Healed)
			assert.GreaterOrEqual(t, got.Kept, set.floor.Kept)
			assert.LessOrEqual(t, got.Leaning, set.floor.Leaning)
		})
	}
}
