package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/descry/descry"
	"github.com/descry/descry/descrytest"
	"github.com/descry/descry/internal/browsertest"
	"github.com/descry/descry/internal/engine"
	"github.com/descry/descry/internal/event"
	"github.com/descry/descry/internal/modeltest"
)

func TestAHealFromSummaryToPatchToRejection(t *testing.T) {
	redBox(t)
	t.Chdir(t.TempDir())
	require.NoError(t, os.WriteFile("shop test.go", []byte("package shop\r\n\r\nvar _ = page.Find(\"Save\").\r\n\tSelector(\"#save\").\r\n\tClick(ctx)"), 0o666))
	b := browsertest.Browser(t)
	const hostile = `</script><img src=x onerror="window.hacked = 1">`
	tab := browsertest.HTML(t, b, browsertest.Canvas(`[{x: 180, y: 170, fill: '#e00000'}]`, `<button>Save</button> <button id=odd></button>`))
	tab.MustEval(`(text) => odd.append(text)`, hostile)
	t.Setenv("DESCRY_RUN_ID", "this run")
	d := descrytest.New(t, descry.Options{Heal: "on"})
	page, briefly := d.Page(tab), descry.Timeout(1)
	save := page.Find("the Save button").Selector("#save")
	require.NoError(t, save.Click(engine.WithSite(t.Context(), event.Site{File: "shop test.go", Line: 5}), briefly))
	require.NoError(t, page.Find("the red swatch").Click(t.Context()))
	require.NoError(t, page.Find(hostile).Selector("#odd").Click(t.Context()))
	require.Error(t, page.Find("Save As").Click(t.Context(), briefly))
	require.NoError(t, d.Close())

	summary := invoke(t, "summary")
	assert.Equal(t, exitRefused, summary.status)
	assert.Contains(t, summary.stdout, "lookups: 4 (3 found, 1 not_found)")
	report := filepath.Join(t.ArtifactDir(), "report.html")
	require.Equal(t, 0, invoke(t, "report", "--out", report, "--patch", "heals.patch").status)
	output, err := exec.Command("git", "apply", "heals.patch").CombinedOutput()
	require.NoError(t, err, "%s", output)
	source, err := os.ReadFile("shop test.go")
	require.NoError(t, err)
	assert.Contains(t, string(source), "\tSelector(`role=button[name=\"Save\"]`).\r\n")

	shown := descrytest.New(t, descry.Options{Dir: t.TempDir(), Rungs: []string{"semantic"}}).Page(browsertest.Open(t, b, "file://"+report, 1))
	steps := func() []string {
		return browsertest.Eval[[]string](t, shown.Rod(), `[...document.querySelectorAll('.step:not([hidden])')].map((s) => s.querySelector('h3').innerText + ' ' + s.querySelectorAll('use, circle').length)`)
	}
	assert.Equal(t, []string{"found heal click the Save button 2", "found click the red swatch 2", "found click " + hostile + " 0", "not found click Save As 1"}, steps())
	require.NoError(t, shown.Find(`the "heal 1" button`).Click(t.Context()))
	assert.Len(t, steps(), 1)
	assert.Equal(t, "undefined 0", browsertest.Eval[string](t, shown.Rod(), `window.hacked + ' ' + performance.getEntriesByType('resource').length`))

	id := regexp.MustCompile(`cache reject (\w+)`).FindStringSubmatch(summary.stdout)[1]
	assert.Contains(t, invoke(t, "cache", "reject", id).stdout, "#save")
	assert.Equal(t, exitUsage, invoke(t, "cache", "reject", "../x").status)
	invoke(t, "cache", "prune", "--older-than", "1ns")
	assert.Regexp(t, `rejected +`+id+`(?s).*: 1\n`, invoke(t, "cache", "list").stdout, "pruning keeps only the rejection")
	again := descrytest.New(t, descry.Options{Heal: "on", RunID: "the next run"}).Page(tab)
	assert.ErrorContains(t, again.Find("the Save button").Selector("#save").Click(t.Context(), briefly), "rejected")
	t.Setenv("DESCRY_RUN_ID", "the next run")
	assert.Equal(t, 0, invoke(t, "summary").status)
	t.Setenv("DESCRY_RUN_ID", "")
	assert.Equal(t, exitRefused, invoke(t, "summary").status)
	invoke(t, "summary", "--reset")
	assert.Equal(t, 0, invoke(t, "summary").status)
}

func TestTheReportLeadsWithFailedTests(t *testing.T) {
	browsertest.Slow(t)
	t.Setenv("DESCRY_DIR", t.TempDir())
	b := browsertest.Browser(t)
	tab := browsertest.HTML(t, b, `<button>Save</button> <button disabled>Print</button>`)
	d := descrytest.New(t, descry.Options{Rungs: []string{"semantic"}, Timeout: 1})
	const hostile = `prints <img src=x onerror="window.hacked = 1">`
	for _, step := range [][2]string{{"saves", "Save"}, {hostile, "Save"}, {"", "Save"}, {hostile, "Print"}, {"saves", "Save"}} {
		err := d.Page(tab).Find(step[1]).Click(engine.WithTest(t.Context(), step[0]))
		require.Equal(t, step[1] == "Save", err == nil, err)
	}
	require.NoError(t, d.Close())
	report := filepath.Join(t.ArtifactDir(), "report.html")
	require.Equal(t, 0, invoke(t, "report", "--out", report).status)

	shown := descrytest.New(t, descry.Options{Dir: t.TempDir(), Rungs: []string{"semantic"}}).Page(browsertest.Open(t, b, "file://"+report, 1))
	tests := func() []string {
		return browsertest.Eval[[]string](t, shown.Rod(), `[...document.querySelectorAll('.test:not([hidden])')].map((s) => s.firstElementChild.innerText + ' ' + s.open)`)
	}
	assert.Equal(t, []string{"1 failed " + hostile + " 2 steps true", "none failed saves 2 steps false", "none failed " + t.Name() + " 1 step false"}, tests())
	require.NoError(t, shown.Find("the Search field").Fill(t.Context(), "saves"))
	assert.Equal(t, []string{"none failed saves 2 steps true"}, tests())
}

func TestRun(t *testing.T) {
	browsertest.Browser(t) // skips without one
	redBox(t)
	t.Setenv("DESCRY_BASE_URL", modeltest.Serve(t, func(c modeltest.Call) string {
		if regexp.MustCompile(`"Empty"`).MatchString(c.Prompt) {
			return `{"action":"done"}`
		}
		return `{"action":"click","target":"Delete"}`
	}).URL)
	url := browsertest.Serve(t, map[string]string{"/": `<button onclick="document.body.innerHTML = '<h1>Empty</h1>'">Delete</button>`}).URL
	args := []string{"run", "get rid of it", "--url", url, "--until", "the Empty heading"}
	refused := invoke(t, append(args, "--json")...)
	assert.Equal(t, exitRefused, refused.status)
	assert.Contains(t, refused.stdout, "--allow delete")
	assert.Equal(t, outcome{0, " 1 click `Delete`\n 2 done\nverified; steps: 2; model calls: 2\n", ""}, invoke(t, append(args, "--allow", "delete")...))
	assert.Equal(t, exitUsage, invoke(t, append(args, "--allow", "anything")...).status)
}
