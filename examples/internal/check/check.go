// Package check holds the checks that every harness must pass.
package check

import (
	"encoding/json"
	"os"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/descry/descry"
	"github.com/descry/descry/internal/browsertest"
)

// Harness is one tab, showing the board at 900x600 and DPR 2, in dark mode,
// with touch and Tokyo's time. Everything is read through the harness.
type Harness struct {
	// Eval returns the value of an expression, which is a string.
	Eval func(js string) string
	// Tabs returns the URLs of all open tabs.
	Tabs func() []string
	// Click is the harness's own click, at CSS pixels.
	Click func(x, y float64)
}

type state struct {
	Clicked []string
	Setup   map[string]any
}

func (h Harness) state(t *testing.T) (s state) {
	t.Helper()
	require.NoError(t, json.Unmarshal([]byte(h.Eval("state()")), &s))
	return s
}

// Client returns a client with an empty cache and no rung that uses a model.
func Client(t *testing.T) *descry.Client {
	t.Helper()
	browsertest.NeedOCR(t)
	d, err := descry.New(descry.Options{Dir: t.TempDir(), Rungs: []string{"semantic", "cache", "text"}})
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, d.Close()) })
	return d
}

// Attached checks clickSave, which attaches d to the harness's tab, clicks Save
// and returns the page. The harness must notice nothing but the clicks.
func Attached(t *testing.T, h Harness, clickSave func(d *descry.Client) (*descry.Page, error)) {
	d, before, tabs := Client(t), h.state(t), h.Tabs()
	require.Subset(t, before.Setup, map[string]any{
		"width": 900.0, "height": 600.0, "dpr": 2.0, "dark": true, "touch": true, "timezone": "Asia/Tokyo",
	})
	expect := func(when string, clicked ...string) {
		t.Helper()
		require.Equal(t, state{clicked, before.Setup}, h.state(t), when)
		require.ElementsMatch(t, tabs, h.Tabs(), when)
	}

	page, err := clickSave(d)
	require.NoError(t, err)
	expect("after the click", "Save")

	err = page.Find("the Delete button").Click(t.Context(), descry.Timeout(300*time.Millisecond))
	refused(t, err)
	expect("after the refusal", "Save")

	require.NoError(t, d.Close())
	h.Click(100, 60)
	expect("after Close and the harness's own click", "Save", "Open")
}

// Pixels checks click, which locates on the harness's screenshot and has the
// harness click there.
func Pixels(t *testing.T, h Harness, click func(d *descry.Client, description string) error) {
	d := Client(t)
	require.Equal(t, 2.0, h.state(t).Setup["dpr"])
	require.NoError(t, click(d, "the Save button"))
	require.NoError(t, click(d, "the Save As button"))
	refused(t, click(d, "the Delete button"))
	require.Equal(t, []string{"Save", "Save As"}, h.state(t).Clicked)
}

func refused(t *testing.T, err error) {
	t.Helper()
	require.ErrorIs(t, err, descry.ErrNotFound)
	require.ErrorContains(t, err, "Delete")
}

// Snippets checks that each Go block of a Markdown file occurs in source,
// indentation aside.
func Snippets(t *testing.T, doc, source string) {
	t.Helper()
	blocks := regexp.MustCompile("(?s)```go\n(.*?)```").FindAllStringSubmatch(unindented(t, doc), -1)
	require.NotEmpty(t, blocks, "%s has no Go snippet", doc)
	code := unindented(t, source)
	for _, block := range blocks {
		require.True(t, strings.Contains(code, block[1]), "%s shows code that is not in %s:\n%s", doc, source, block[1])
	}
}

func unindented(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	require.NoError(t, err)
	return regexp.MustCompile(`(?m)^[ \t]+`).ReplaceAllString(string(text), "")
}
