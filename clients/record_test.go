//go:build e2e && unix

package clients_test

import (
	"flag"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/descry/descry/clients/internal/site"
	"github.com/descry/descry/internal/browser"
	"github.com/descry/descry/internal/browsertest"
)

const (
	password = `s3cret'"!`
	// These set up the harnesses, as a user's own project would. The site stands in for every other host.
	playwrightConfig = `export default {use: {launchOptions: {executablePath: process.env.DESCRY_CHROME, args: [process.env.DESCRY_BROWSER_FLAGS]}}};`
	pytestConfig     = `
import os, pytest
from playwright.sync_api import sync_playwright

@pytest.fixture
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=os.environ["DESCRY_CHROME"], args=[os.environ["DESCRY_BROWSER_FLAGS"]])
`
)

// project is a folder that gets a recorded test in each language.
type project struct {
	t         *testing.T
	dir, site string
	env       []string
}

func newProject(t *testing.T) project {
	browsertest.NeedOCR(t)
	url, stop, err := site.Start("..")
	require.NoError(t, err)
	t.Cleanup(stop)
	chrome, err := browser.Find(os.Getenv("DESCRY_CHROME"))
	require.NoError(t, err)
	p := project{t: t, dir: t.TempDir(), site: url}
	p.env = append(os.Environ(), "DESCRY_BIN="+built(t, "../bin/descry"), "DESCRY_CHROME="+chrome, "DESCRY_BROWSER_FLAGS=--proxy-server="+url,
		"DESCRY_MODEL=", "DESCRY_OCR=tesseract", "DESCRY_TIMEOUT=30s", "DESCRY_READ_ONLY=1", "DESCRY_DIR="+t.TempDir(), "TEST_PASSWORD="+password)
	require.NoError(t, os.Symlink(built(t, "playwright/node_modules"), p.path("node_modules")))
	require.NoError(t, os.WriteFile(p.path("playwright.config.mjs"), []byte(playwrightConfig), 0o666))
	require.NoError(t, os.WriteFile(p.path("conftest.py"), []byte(pytestConfig), 0o666))
	return p
}

func (p project) path(name string) string { return filepath.Join(p.dir, name) }

// record opens the inspector on an address, waits until it lists a line, and starts to record.
func (p project) record(url, line string, args ...string) *person {
	args = append(args, "--url", url, "--out", p.path("recorded_test.go"), "--out", p.path("recorded.spec.ts"), "--out", p.path("test_recorded.py"))
	user := inspect(p.t, p.env, args...)
	user.await("tree", line)
	require.NoError(p.t, user.page.Find("the Record button").Click(p.t.Context()))
	return user
}

// lines returns the Go test, once it is seen that no language has the password.
func (p project) lines() (source string) {
	for _, name := range []string{"test_recorded.py", "recorded.spec.ts", "recorded_test.go"} {
		content, err := os.ReadFile(p.path(name))
		require.NoError(p.t, err)
		source = string(content)
		assert.NotContains(p.t, source, "s3cret")
	}
	p.t.Log(source)
	return source
}

// replay runs the test in each language as it was written, and has the app confirm each run at a path of the site.
func (p project) replay(statePath, want string, reset func()) {
	for _, command := range [][]string{
		{"go", "test", "-C", built(p.t, ".."), "-count=1", p.path("recorded_test.go")},
		{"npx", "playwright", "test"},
		{built(p.t, "../.tools/python/bin/pytest"), "-q", "-p", "no:cacheprovider"},
	} {
		reset()
		require.NotContains(p.t, p.get(statePath), want)
		cmd := exec.CommandContext(p.t.Context(), command[0], command[1:]...)
		cmd.Dir, cmd.Env = p.dir, p.env
		output, err := cmd.CombinedOutput()
		require.NoError(p.t, err, "%s\n%s", command, output)
		p.confirms(statePath, want)
	}
}

func (p project) confirms(statePath, want string) {
	p.t.Helper()
	assert.EventuallyWithT(p.t, func(c *assert.CollectT) { assert.Contains(c, p.get(statePath), want) }, patience, poll)
}

func (p project) get(path string) string {
	req, err := http.NewRequestWithContext(p.t.Context(), http.MethodGet, p.site+path, nil)
	require.NoError(p.t, err)
	res, err := http.DefaultClient.Do(req)
	require.NoError(p.t, err)
	defer res.Body.Close()
	body, err := io.ReadAll(res.Body)
	require.NoError(p.t, err)
	return string(body)
}

var full = flag.Bool("full", false, "also record on Flutter with its semantics on")

func TestRecordOnFlutter(t *testing.T) {
	const want = `"view": "orders", "email": "qa@example.com", "password": "s3cret'\"!", "remember": "True", "archived": "True", "dialog": "", "deleted": "1042"`
	for name, args := range map[string][]string{"semantics": nil, "pixels": {"--no-flutter-semantics"}} {
		t.Run(name, func(t *testing.T) {
			if args == nil && !*full {
				t.Skip("runs with -full")
			}
			p := newProject(t)
			user := p.record(p.site+"/flutter", `field "Email"`, args...)
			user.click(170, 86, browser.Pointer{})
			user.answer("qa@example.com")
			user.recorded()
			user.click(170, 145, browser.Pointer{})
			user.answer(password)
			user.recorded()
			user.walkTo(`checkbox "Remember me"`)
			user.press("Enter")
			user.recorded()
			user.click(55, 245, browser.Pointer{})
			user.recorded()
			user.await("tree", `"Show archived"`)
			user.walkTo(`switch "Show archived"`)
			user.press("Enter")
			user.recorded()
			user.will("assert its text")
			user.click(290, 294, browser.Pointer{})
			user.recorded()
			require.NoError(t, user.tab.Hover(t.Context(), user.onPicture(572, 294), 0))
			user.await("description", "1042")
			user.keepPicture("flutter")
			user.click(572, 294, browser.Pointer{})
			user.recorded()
			user.await("tree", "Delete order?")
			user.click(724, 448, browser.Pointer{})
			user.recorded()
			user.await("tree", "Order 1042 deleted")
			user.will("assert that it is visible")
			user.walkTo("Order 1042 deleted")
			user.press("Enter")
			user.recorded()
			p.confirms("/flutter/state", want)

			source := p.lines()
			assert.Contains(t, source, `Fill(ctx, secret("TEST_PASSWORD"))`)
			assert.Contains(t, source, `WaitText(ctx, "Pending")`)
			assert.NotRegexp(t, `\.At\(|\.Offset\(|the (first|second|third|last) `, source)
			p.replay("/flutter/state", want, func() { p.get("/flutter") })
		})
	}
}

func TestRecordOnACanvasEditor(t *testing.T) {
	const want = "rectangle at 500, Start at 500"
	p := newProject(t)
	user := p.record(p.site+"/excalidraw.html", "Rectangle")
	user.walkTo("Rectangle")
	user.press("Enter")
	user.recorded()
	user.drag(500, 250, 700, 350)
	user.recorded()
	user.click(600, 300, browser.Pointer{Count: 2})
	user.recorded()
	user.press("S")
	user.answer("tart")
	user.recorded()
	user.press("Escape")
	user.recorded()
	user.await("tree", `"Start"`)
	user.drag(600, 300, 600, 500)
	user.recorded()
	user.will("assert that it is visible")
	user.click(600, 500, browser.Pointer{})
	user.recorded()
	p.confirms("/drawing", want)
	user.keepPicture("editor")

	assert.Regexp(t, `Find\(.*Start.*\)\.DragTo.*\n.*Find\(.*Start.*\)\.WaitVisible`, p.lines(), "what was drawn is named, not placed")
	p.replay("/drawing", want, p.clearDrawing)
}

// TestRecordEveryOtherStep has each language's spelling of the remaining steps run once.
func TestRecordEveryOtherStep(t *testing.T) {
	const want = "right,hover,L,why,true,wheel"
	p := newProject(t)
	app := browsertest.Serve(t, map[string]string{"/": `<script>
		const log = new Set(), note = (what) => navigator.sendBeacon('` + p.site + `/drawing', new URLSearchParams({state: [...log.add(what)]}))</script>
		<button oncontextmenu="note('right'); return false">One</button> <button onmouseenter="note('hover')">Two</button>
		<select aria-label=Size onchange="note(value)"><option>S<option>L</select> <label><input type=checkbox checked> Gift</label>
		<button onclick="note(prompt('Well?')); note(confirm('Sure?')); this.remove()">Ask</button> <p onwheel="note('wheel')">Long text</p>`})
	user := p.record(app.URL, "Long text")
	for _, step := range [][3]string{
		{"right-click", "One"}, {"hover", "Two"}, {"click, fill or tick", "Size", "L"}, {"click, fill or tick", "Gift"}, {"assert its tick", "Gift"},
	} {
		user.will(step[0])
		user.walkTo(step[1])
		if user.press("Enter"); step[2] != "" {
			user.answer(step[2])
		}
		user.recorded()
	}
	user.walkTo("Ask")
	user.press("Enter")
	user.answer("why")
	require.NoError(t, user.page.Find("the question").Selector("#question").WaitText(t.Context(), "The page shows a confirm: Sure?"))
	user.press("Enter")
	user.steps += 2
	user.recorded()
	require.NoError(t, user.page.Find("Try a description").Fill(t.Context(), "the Ask button"))
	require.NoError(t, user.page.Find("Assert it is gone").Click(t.Context()))
	user.recorded()
	user.will("scroll down")
	user.walkTo("Long text")
	user.press("Enter")
	user.recorded()
	p.confirms("/drawing", want)
	p.replay("/drawing", want, p.clearDrawing)
}

func (p project) clearDrawing() {
	req, err := http.NewRequestWithContext(p.t.Context(), http.MethodPost, p.site+"/drawing", nil)
	require.NoError(p.t, err)
	res, err := http.DefaultClient.Do(req)
	require.NoError(p.t, err)
	require.NoError(p.t, res.Body.Close())
}
