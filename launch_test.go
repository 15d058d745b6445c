//go:build unix

package descry_test

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/go-rod/rod/lib/proto"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/descry/descry"
	"github.com/descry/descry/internal/browser"
	"github.com/descry/descry/internal/browsertest"
)

// installed returns the path of a real browser.
func installed(t *testing.T) string {
	path, err := browser.Find(os.Getenv("DESCRY_CHROME"))
	if err != nil && os.Getenv("CI") == "" {
		t.Skip(err)
	}
	require.NoError(t, err)
	return path
}

func openBlank(t *testing.T, d *descry.Client) *descry.Page {
	t.Helper()
	page, err := d.Open(t.Context(), "about:blank")
	require.NoError(t, err)
	return page
}

func TestLaunchSettings(t *testing.T) {
	installed(t)
	const setUp = "[innerWidth, innerHeight, devicePixelRatio, navigator.userAgent, typeof gc].join()"
	t.Setenv("DESCRY_VIEWPORT", "400x700")
	t.Setenv("DESCRY_DPR", "2")
	t.Setenv("DESCRY_BROWSER_FLAGS", " --user-agent=A test agent  --js-flags=--expose-gc")
	assert.Equal(t, "400,700,2,A test agent,function", eval[string](t, openBlank(t, newClient(t, descry.Options{})), setUp))

	fields := descry.Options{Viewport: descry.Viewport{Width: 900, Height: 500}, DPR: 1.5, BrowserFlags: []string{"--user-agent=Other"}}
	assert.Equal(t, "900,500,1.5,Other,undefined", eval[string](t, openBlank(t, newClient(t, fields)), setUp))

	_, err := descry.New(descry.Options{Viewport: descry.Viewport{Width: 900}})
	require.ErrorContains(t, err, "900x0")
	_, err = descry.New(descry.Options{DPR: -1})
	require.ErrorContains(t, err, "pixel ratio")
}

// useVirtualDisplay starts an X server for the test's browsers.
func useVirtualDisplay(t *testing.T) {
	_, err := exec.LookPath("Xvfb")
	if runtime.GOOS != "linux" || err != nil && os.Getenv("CI") == "" {
		t.Skip("it needs Xvfb, on Linux")
	}
	server := exec.Command("Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1600x1200x24")
	out, err := server.StdoutPipe()
	require.NoError(t, err)
	require.NoError(t, server.Start())
	t.Cleanup(func() { assert.NoError(t, errors.Join(server.Process.Signal(syscall.SIGTERM), server.Wait())) })
	var display int
	_, err = fmt.Fscanln(out, &display)
	require.NoError(t, err)
	t.Setenv("DISPLAY", fmt.Sprint(":", display))
	t.Setenv("WAYLAND_DISPLAY", "")
	t.Setenv("XDG_SESSION_TYPE", "x11")
}

func TestLaunchHeaded(t *testing.T) {
	browsertest.Slow(t)
	useVirtualDisplay(t)
	t.Setenv("DESCRY_HEADED", "1")
	site := browsertest.Serve(t, map[string]string{"/": `<button style="position: fixed; right: 0; bottom: 0" onclick="this.value = 'pressed'">Save</button>`})
	page, err := newClient(t, descry.Options{Chrome: installed(t)}).Open(t.Context(), site.URL)
	require.NoError(t, err)
	require.NoError(t, page.Find("Save").Click(t.Context()))
	assert.Equal(t, "1280,800,pressed", eval[string](t, page, "[innerWidth, innerHeight, document.querySelector('button').value].join()"))
	assert.NotContains(t, eval[string](t, page, "navigator.userAgent"), "Headless")
}

func TestLaunchHeadedWithNoDisplay(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("there is always a display")
	}
	t.Setenv("DISPLAY", "")
	t.Setenv("WAYLAND_DISPLAY", "")
	t.Setenv("XDG_SESSION_TYPE", "")
	_, err := newClient(t, descry.Options{Chrome: installed(t), Headed: true}).Open(t.Context(), "about:blank")
	require.ErrorContains(t, err, "xvfb-run")
}

func TestLaunchTriesTheNextBrowser(t *testing.T) {
	browsertest.Slow(t)
	working, dir := installed(t), t.TempDir()
	broken := filepath.Join(dir, "chromium")
	require.NoError(t, os.WriteFile(broken, []byte("#!/bin/sh\necho \"$@\" >\"$0.tried\"\necho 'No usable sandbox!' >&2\nexit 1\n"), 0o700))
	require.NoError(t, os.Symlink(working, filepath.Join(dir, "chromium-browser")))
	t.Setenv("PATH", dir+string(os.PathListSeparator)+os.Getenv("PATH"))
	t.Setenv("DESCRY_CHROME", "")

	assert.Equal(t, 1280, eval[int](t, openBlank(t, newClient(t, descry.Options{})), "innerWidth"))
	flags, err := os.ReadFile(broken + ".tried")
	require.NoError(t, err)
	assert.Equal(t, os.Geteuid() == 0, strings.Contains(string(flags), "--no-sandbox"), "only root goes without the sandbox")

	_, err = newClient(t, descry.Options{Chrome: broken}).Open(t.Context(), "about:blank")
	require.ErrorContains(t, err, "No usable sandbox", "one that is named has no stand-in")
	require.ErrorContains(t, err, "DESCRY_BROWSER_FLAGS=--no-sandbox")
}

func TestLaunchAgainAfterTheBrowserDies(t *testing.T) {
	browsertest.Slow(t)
	t.Parallel()
	d := newClient(t, descry.Options{Chrome: installed(t)})
	first := openBlank(t, d)
	processes, err := proto.SystemInfoGetProcessInfo{}.Call(first.Rod().Browser())
	require.NoError(t, err)
	for _, process := range processes.ProcessInfo {
		if process.Type == "browser" {
			require.NoError(t, syscall.Kill(process.ID, syscall.SIGKILL))
		}
	}
	require.Error(t, first.Press(t.Context(), "Tab"))
	assert.Equal(t, 1280, eval[int](t, openBlank(t, d), "innerWidth"))
}

func TestLaunchClearsStaleProfiles(t *testing.T) {
	browsertest.Slow(t)
	temp, err := os.MkdirTemp("", "") // short, since the browser puts a socket in it
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, os.RemoveAll(temp)) })
	opts := descry.Options{Chrome: installed(t), Dir: t.TempDir()}
	t.Setenv("TMPDIR", temp)
	openBlank(t, newClient(t, opts))
	live, err := filepath.Glob(filepath.Join(temp, "descry-profile-*"))
	require.NoError(t, err)
	require.Len(t, live, 1)

	killed, foreign := filepath.Join(temp, "descry-profile-killed"), filepath.Join(temp, "other-profile")
	for _, dir := range []string{killed, foreign} {
		require.NoError(t, os.Mkdir(dir, 0o700))
		require.NoError(t, os.WriteFile(filepath.Join(dir, "descry.lock"), nil, 0o600))
	}
	for _, dir := range []string{live[0], killed, foreign} {
		require.NoError(t, os.Chtimes(filepath.Join(dir, "descry.lock"), time.Time{}, time.Now().Add(-time.Hour)))
	}
	openBlank(t, newClient(t, opts))
	assert.NoDirExists(t, killed)
	assert.DirExists(t, live[0])
	assert.DirExists(t, foreign)
}
