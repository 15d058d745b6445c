//go:build e2e

package descry_test

import (
	"cmp"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/descry/descry"
	"github.com/descry/descry/internal/browsertest"
	scoring "github.com/descry/descry/internal/eval"
	"github.com/descry/descry/internal/imagefile"
	"github.com/descry/descry/internal/query"
)

// seeTally is how See has fared on a set of screenshots.
type seeTally struct {
	// These count targets by kind. One is named if its element's label is in the case's own description.
	present, described, named      map[string]int
	elements, descriptions, astray int
	times                          []time.Duration
}

// TestSeeOnRealApps takes every sixth screen of twins, or all of a set with -set.
func TestSeeOnRealApps(t *testing.T) {
	t.Parallel()
	browsertest.NeedOCR(t)
	cases, err := scoring.Load("testdata/screens/"+cmp.Or(*gateSet, "twins")+"/screens/cases.json", "", "")
	require.NoError(t, err)
	byScreen := map[string][]scoring.Case{}
	for _, c := range cases {
		byScreen[c.Path] = append(byScreen[c.Path], c)
	}
	tally := seeTally{present: map[string]int{}, described: map[string]int{}, named: map[string]int{}}
	for i, path := range slices.Sorted(maps.Keys(byScreen)) {
		if *gateSet != "" || i%6 == 0 {
			tally.score(t, byScreen[path])
		}
	}
	var present, described, named int
	for _, kind := range slices.Sorted(maps.Keys(tally.present)) {
		t.Logf("SCORE %-9s described %d of %d, %d by the case's own words", kind, tally.described[kind], tally.present[kind], tally.named[kind])
		present, described, named = present+tally.present[kind], described+tally.described[kind], named+tally.named[kind]
	}
	slices.Sort(tally.times)
	t.Logf("SCORE described %d of %d, %d by the case's own words; %d elements, %d descriptions, %d astray; median %v a screen",
		described, present, named, tally.elements, tally.descriptions, tally.astray, tally.times[len(tally.times)/2].Round(time.Millisecond))
	assert.GreaterOrEqual(t, described*100, present*98)
	assert.GreaterOrEqual(t, named*100, present*92)
	assert.Zero(t, tally.astray)
}

// miss logs what went badly, unless nobody may see it.
func (*seeTally) miss(t *testing.T, format string, args ...any) {
	if *gateSet != "unseen" {
		t.Logf(format, args...)
	}
}

func (s *seeTally) score(t *testing.T, cases []scoring.Case) {
	img, err := imagefile.Load(cases[0].Path)
	require.NoError(t, err)
	screen := func() *descry.Screen {
		client := newClient(t, descry.Options{Rungs: []string{"text"}, Screenshots: "never"})
		return client.Screen(img, descry.Viewport{Width: float64(img.Bounds().Dx()) / cases[0].DPR})
	}
	start := time.Now()
	elements, err := screen().See(t.Context())
	require.NoError(t, err)
	s.times, s.elements = append(s.times, time.Since(start)), s.elements+len(elements)

	// Another client looks each description up, so that nothing that See has read can help it.
	other, points := screen(), map[int]descry.Point{}
	for i, e := range elements {
		if e.Description == "" {
			continue
		}
		s.descriptions++
		match, err := other.Find(e.Description).Locate(t.Context())
		if holder := i+1 < len(elements) && elements[i+1].Depth > e.Depth; !holder {
			points[i] = match.Point
		}
		if err != nil || !e.Box.Contains(match.Point) {
			s.astray++
			s.miss(t, "%s: %q is at %v, but leads to %v: %v", cases[0].Image, e.Description, e.Box, match.Point, err)
		}
	}
	for _, c := range cases {
		if c.Box != nil {
			s.count(t, c, elements, points)
		}
	}
}

// count notes whether a description leads into a case's box.
func (s *seeTally) count(t *testing.T, c scoring.Case, elements []descry.Element, points map[int]descry.Point) {
	var there, described []descry.Element
	for i, e := range elements {
		if p, ok := points[i]; ok && c.Box.Contains(p) {
			described = append(described, e)
		} else if c.Box.Contains(e.Box.Center()) {
			there = append(there, e)
		}
	}
	s.present[c.Kind]++
	if described == nil {
		s.miss(t, "%s: %q at %v is not described; there is %+v", c.Image, c.Query, *c.Box, there)
		return
	}
	s.described[c.Kind]++
	q, err := query.Parse(c.Query)
	require.NoError(t, err)
	agrees := func(e descry.Element) bool {
		label := query.Fold(e.Label)
		pictured := e.Kind == "icon" && slices.ContainsFunc(query.Icons(label), func(class string) bool { return slices.Contains(query.Icons(q.Main.Label), class) })
		return pictured || label != "" && query.Within(label, query.Fold(c.Query))
	}
	if slices.ContainsFunc(described, agrees) {
		s.named[c.Kind]++
	}
}

// TestSeeOnComponentLibraries holds live pages to the same: nearly every control is described, and each description finds its own.
func TestSeeOnComponentLibraries(t *testing.T) {
	t.Parallel()
	site, b := serveBundles(t, "testdata/widgets"), browsertest.Browser(t)
	pages, err := filepath.Glob("testdata/widgets/*.jsx")
	require.NoError(t, err)
	var controls, described int
	for _, path := range pages {
		name := strings.TrimSuffix(filepath.Base(path), ".jsx")
		page := newClient(t, descry.Options{}).Page(browsertest.Open(t, b, site+name, 1))
		require.Eventually(t, func() bool { return eval[bool](t, page, "app.innerText !== ''") }, time.Minute, 50*time.Millisecond)
		elements := see(t, page)
		t.Logf("%s\n%s", name, outlineOf(elements))
		if name == "antd" {
			assert.Contains(t, outlineOf(elements), `= "Depot 120"`, "a built dropdown tells its choice")
		}
		for _, e := range elements {
			if slices.Contains([]string{"button", "link", "field", "dropdown", "checkbox", "radio button", "switch", "slider", "tab"}, e.Kind) {
				controls++
				described += min(len(e.Description), 1)
			}
		}
	}
	t.Logf("SCORE described %d of %d controls", described, controls)
	assert.GreaterOrEqual(t, described*100, controls*90)
}
