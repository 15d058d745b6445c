package main

import (
	"encoding/json"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/descry/descry/fallback"
	"github.com/descry/descry/internal/event"
)

func logEvents(t *testing.T, dir string, events ...event.Event) {
	t.Helper()
	log := event.NewLog(event.Dir(dir), func(err error) { t.Error(err) })
	for _, e := range events {
		require.NoError(t, log.Write(e))
	}
	log.Flush()
}

func TestSummaryOfAMistypedRun(t *testing.T) {
	t.Chdir(t.TempDir())
	t.Setenv("DESCRY_DIR", "")
	t.Setenv("DESCRY_RUN_ID", "")
	assert.Equal(t, 0, invoke(t, "summary").status, "nothing was given, and nothing was looked up")

	logEvents(t, "store", event.Event{Run: "build-7", Outcome: fallback.Found})
	assert.Equal(t, 0, invoke(t, "summary", "--dir", "store").status)
	assert.Equal(t, exitUsage, invoke(t, "summary", "--dir", "stor").status)
	t.Setenv("DESCRY_DIR", "stor")
	assert.Equal(t, exitUsage, invoke(t, "summary", "--json").status)

	t.Setenv("DESCRY_DIR", "store")
	t.Setenv("DESCRY_RUN_ID", "build-7")
	assert.Equal(t, 0, invoke(t, "summary").status)
	t.Setenv("DESCRY_RUN_ID", "build-8")
	mistyped := invoke(t, "summary")
	assert.Equal(t, exitUsage, mistyped.status)
	assert.Contains(t, mistyped.stderr, "DESCRY_RUN_ID")
	require.Equal(t, 0, invoke(t, "summary", "--reset").status)
	assert.Equal(t, 0, invoke(t, "summary").status, "a run that was begun may make no lookup")
}

func TestSummaryListsDrift(t *testing.T) {
	dir := t.TempDir()
	t.Setenv("DESCRY_RUN_ID", "")
	drift := event.Drift{Description: "the Login link", Selector: "li > a", Was: `the link "Login"`, Now: `the link "Shop"`, Followed: true}
	e := event.Event{Outcome: fallback.Found, Drifts: []event.Drift{drift}}
	logEvents(t, dir, e, e)

	text := invoke(t, "summary", "--dir", dir)
	assert.Equal(t, 0, text.status, "with healing off, the selector decides")
	assert.Contains(t, text.stdout, "drifts: 1\n  no call site: \"the Login link\" (2x, used all the same)\n    `li > a` has drifted from the link \"Login\" to the link \"Shop\"")
	var summary event.Summary
	require.NoError(t, json.Unmarshal([]byte(invoke(t, "summary", "--dir", dir, "--json").stdout), &summary))
	assert.Equal(t, []event.Drifted{{Drift: drift, Count: 2}}, summary.Drifts)

	report := filepath.Join(dir, "report.html")
	require.Equal(t, 0, invoke(t, "report", "--dir", dir, "--out", report).status)
	html, err := os.ReadFile(report)
	require.NoError(t, err)
	assert.Contains(t, string(html), "<code>li &gt; a</code> has drifted")
}

func TestABadFlagValueGetsItsLine(t *testing.T) {
	for _, c := range []struct{ args, want []string }{
		{[]string{"locate", "Save", "--timeout", "soon", "Print", "--json"}, []string{"Save", "Print"}},
		{[]string{"click", "--json", "--dpr=x", "Save"}, []string{"Save"}},
		{[]string{"locate", "Save", "--json", "--no-such-flag"}, []string{"Save"}},
		{[]string{"summary", "--json", "--reset=maybe"}, []string{""}},
		{[]string{"locate", "Save", "--timeout", "soon"}, nil},
		{[]string{"locate", "Save", "--timeout", "soon", "--json=false"}, nil},
	} {
		o := invoke(t, c.args...)
		assert.Equal(t, exitUsage, o.status)
		var got []string
		for _, r := range o.results(t) {
			got = append(got, r.Description)
			assert.Equal(t, fallback.Failed, r.Outcome)
			assert.Contains(t, o.stderr, r.Message)
		}
		assert.Equal(t, c.want, got, c.args)
	}
}
