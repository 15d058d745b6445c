package descry_test

import (
	"bytes"
	"cmp"
	"encoding/json"
	"io/fs"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/descry/descry"
	"github.com/descry/descry/agent"
	"github.com/descry/descry/internal/browsertest"
	"github.com/descry/descry/internal/heal"
	"github.com/descry/descry/internal/modeltest"
)

// TestStoredSamplesStillWork uses the heals and decisions in testdata/stored as
// an upgraded suite would. Never edit a sample: for a new format, run with
// NEW_SAMPLE set to a new folder there, and add its runs with git add -f. Cache entries and recordings have their
// samples beside packages fingerprint and vision.
func TestStoredSamplesStillWork(t *testing.T) {
	t.Parallel()
	const (
		before = `<button id=store name=save>Save</button><button id=leave data-testid=exit>Log out</button><a id=faq href=#>Help</a>`
		after  = `<button id=kept name=save>Keep</button><button id=left data-testid=exit>Sign out</button><a id=help href=#>Help</a>`
	)
	b := browsertest.Browser(t)
	click := func(page *descry.Page, description, selector string) error {
		return page.Find(description).Selector(selector).Click(t.Context(), briefly)
	}
	if dir := os.Getenv("NEW_SAMPLE"); dir != "" {
		name, replies := "Keep", []string{`{"action":"click","target":"3"}`, `{"action":"done"}`}
		opts, _ := withModel(t, func(c modeltest.Call) (reply string) {
			if name != "" {
				return picks(&name, 0.9)(c)
			}
			reply, replies = replies[0], replies[1:]
			return reply
		})
		opts.Dir, opts.Heal, opts.Screenshots, opts.Rungs = dir, "on", "never", []string{"semantic", "cache", "outline"}
		page := openHTML(t, b, opts, logClicks+before)
		require.NoError(t, cmp.Or(click(page, "Save", "#store"), click(page, "Log out", "#leave")))
		redesign(t, page, after)
		require.NoError(t, cmp.Or(click(page, "Log out", "#leave"), click(page, "Help", "#faq"), click(page, "retain", "")))
		log := events(t, dir)
		require.NoError(t, heal.Store{Dir: filepath.Join(dir, "cache", "heals")}.Reject(heal.Record{ID: log[3].Heals[0].ID}))
		name = ""
		_, err := agent.Run(t.Context(), page, "get help")
		require.NoError(t, err)
		require.NoError(t, click(page, "Sign out", "button:nth-of-type(2)"))
		redesign(t, page, "<button>New</button>"+after)
		require.NoError(t, click(page, "Sign out", "button:nth-of-type(2)"), "a drift")
	}

	samples, err := filepath.Glob("testdata/stored/v*")
	require.NoError(t, err)
	require.NotEmpty(t, samples)
	for _, sample := range samples {
		dir := t.TempDir()
		require.NoError(t, os.CopyFS(dir, os.DirFS(sample)))
		stored := events(t, dir)
		logs, err := fs.Glob(os.DirFS(dir), "runs/*.jsonl")
		require.NoError(t, err)
		data, err := os.ReadFile(filepath.Join(dir, logs[0]))
		require.NoError(t, err)
		var lines, read []any
		for line := range bytes.Lines(data) {
			lines = append(lines, nil)
			require.NoError(t, json.Unmarshal(line, &lines[len(lines)-1]))
		}
		data, err = json.Marshal(stored)
		require.NoError(t, cmp.Or(err, json.Unmarshal(data, &read)))
		assert.ElementsMatch(t, lines, read, "every field of every event is read")

		page := openHTML(t, b, descry.Options{Dir: dir, Heal: "on", Rungs: []string{"semantic", "cache", "outline"}}, logClicks+after)
		assert.NoError(t, click(page, "Save", "#store"), "the element as last seen")
		assert.NoError(t, click(page, "Log out", "#leave"), "a heal")
		assert.NoError(t, click(page, "retain", ""), "an answer of the outline rung")
		assert.ErrorContains(t, click(page, "Help", "#faq"), "rejected")
		_, err = agent.Run(t.Context(), page, "get help")
		assert.NoError(t, err, "decisions")
		assert.Equal(t, []string{"kept", "left", "kept", "help"}, clicked(t, page))
		assert.Contains(t, events(t, dir)[len(stored)+1].Verdicts[1].Reason, "the earlier answer")
	}
}
