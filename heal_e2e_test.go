//go:build e2e

package descry_test

import (
	"encoding/json"
	"flag"
	"fmt"
	"maps"
	"net/http"
	"net/http/httptest"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/descry/descry"
	"github.com/descry/descry/fallback"
	"github.com/descry/descry/internal/browsertest"
	"github.com/descry/descry/internal/engine"
	"github.com/descry/descry/internal/heal"
	"github.com/descry/descry/internal/model/outline"
	"github.com/descry/descry/internal/read/dom"
)

var (
	realModel = flag.String("model", "", "a real `model` for the tests that can measure one")
	realURL   = flag.String("base-url", "", "its server's `URL`")
)

type healCase struct {
	Description, Selector, Want string
	Fill, Gone                  bool
}

// use acts on a locator, and returns what the page says was used.
func (c healCase) use(t *testing.T, page *descry.Page, selector string) ([]string, error) {
	// A control under :hover takes a second attempt, but nothing here is worth a longer wait.
	target, wait := page.Find(c.Description).Selector(selector), descry.Timeout(time.Nanosecond)
	var err error
	if c.Fill {
		err = target.Fill(t.Context(), fmt.Sprint(time.Now().UnixMilli()%10000), wait)
	} else {
		err = target.Click(t.Context(), wait)
	}
	return slices.Compact(eval[[]string](t, page, "used.splice(0)")), err
}

// baseline acts on the control with the best similarity score, and nothing else.
func (c healCase) baseline(t *testing.T, page *descry.Page, seen heal.Traits, all []*dom.Control) (truth string) {
	var best *dom.Control
	floor := 0.6 // Healenium's
	for _, control := range all {
		if score := heal.Score(seen, heal.TraitsOf(control)); score > floor && control.Usable {
			best, floor = control, score
		}
	}
	if best == nil {
		return ""
	}
	require.NoError(t, best.Eval(t.Context(), `function () { this.dispatchEvent(new Event('input', {bubbles: true, composed: true})) }`, nil))
	return eval[[]string](t, page, "used.splice(0)")[0]
}

// TestHealing learns each selector on the page it was written for, then runs it
// on the redesigned page, and on one where the element is gone.
func TestHealing(t *testing.T) {
	data, err := os.ReadFile("testdata/heal/cases.json")
	require.NoError(t, err)
	var pages map[string][]healCase
	require.NoError(t, json.Unmarshal(data, &pages))
	site := httptest.NewServer(http.FileServer(http.Dir("testdata/heal")))
	t.Cleanup(site.Close)
	var mu sync.Mutex
	counts := map[string]int{}
	count := func(name string) { mu.Lock(); counts[name]++; mu.Unlock() }

	t.Run("pages", func(t *testing.T) {
		for name, cases := range pages {
			t.Run(name, func(t *testing.T) {
				t.Parallel()
				b := browsertest.Browser(t)
				opts := descry.Options{Dir: t.TempDir(), Heal: "on", Screenshots: "never", Rungs: []string{"semantic", "outline"},
					Model: *realModel, BaseURL: *realURL, ModelTimeout: 10 * time.Minute}
				d := newClient(t, opts)
				var last *engine.Trace
				(*engine.Client)(d).Watch(false, func(trace *engine.Trace) { last = trace })
				open := func(variant string) (*descry.Page, []*dom.Control) {
					page := d.Page(browsertest.Open(t, b, site.URL+"/"+name+"?"+variant, 1))
					eval[any](t, page, "ready.then(() => null)")
					listing, err := (*engine.Page)(page).Outline(t.Context(), dom.Survey{Traits: true})
					require.NoError(t, err)
					return page, listing.Controls
				}
				page, _ := open("before")
				seen := map[string]heal.Traits{}
				for _, c := range cases {
					match, err := (*engine.Page)(page).DOM().Select(t.Context(), c.Selector, dom.NeedHover, nil)
					require.NoError(t, err)
					control, err := match.Element.Inspect(t.Context())
					require.NoError(t, err)
					seen[c.Selector] = heal.TraitsOf(control)
					used, err := c.use(t, page, c.Selector)
					require.NoError(t, err)
					require.Equal(t, []string{c.Want}, used, c.Selector)
					require.Equal(t, fallback.Selector, last.Match.Source)
				}

				page, controls := open("after")
				for _, c := range cases {
					count("broken")
					assert.LessOrEqual(t, len(outline.Best(controls, c.Description, 40).String()), 2048)
					count("broken, score alone: " + grade(c.baseline(t, page, seen[c.Selector], controls), c.Want))
					used, err := c.use(t, page, c.Selector)
					count("broken: " + grade(strings.Join(used, "+"), c.Want))
					if err != nil {
						assert.Empty(t, used)
						t.Log(err)
						continue
					}
					assert.Equal(t, []string{c.Want}, used, c.Description)
					require.Len(t, last.Heals, 1, "%s is meant to be broken", c.Selector)
					count("healed by " + string(last.Match.Source))
					patched := last.Heals[0].New
					t.Logf("%s -> %s", c.Selector, patched)
					for selector, source := range map[string]fallback.Source{c.Selector: fallback.Heal, patched: fallback.Selector} {
						used, err = c.use(t, page, selector)
						if assert.NoError(t, err) {
							assert.Equal(t, []any{[]string{c.Want}, source, 0}, []any{used, last.Match.Source, last.Usage.Calls}, selector)
						}
					}
				}

				// The heals just stored are there to mislead, too.
				page, controls = open("gone")
				for _, c := range slices.DeleteFunc(slices.Clone(cases), func(c healCase) bool { return !c.Gone }) {
					count("gone")
					count("gone, score alone: " + grade(c.baseline(t, page, seen[c.Selector], controls), c.Want))
					used, err := c.use(t, page, c.Selector)
					count("gone: " + grade(strings.Join(used, "+"), c.Want))
					assert.Error(t, err, c.Description)
					assert.Empty(t, used, c.Description)
				}
				t.Logf("model use: %+v", d.Usage())
			})
		}
	})
	for _, name := range slices.Sorted(maps.Keys(counts)) {
		t.Logf("SCORE %s %d", name, counts[name])
	}
	assert.Equal(t, []int{88, 28}, []int{counts["broken"], counts["gone"]})
	assert.GreaterOrEqual(t, counts["broken: right"], 80)
}

func grade(got, want string) string {
	switch got {
	case "":
		return "refused"
	case want:
		return "right"
	}
	return "wrong"
}
