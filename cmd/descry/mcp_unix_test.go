//go:build unix

package main

import (
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/descry/descry/internal/browser"
	"github.com/descry/descry/internal/browsertest"
)

func TestMCPLaunchesADeadBrowserAgain(t *testing.T) {
	browsertest.Slow(t)
	browsertest.Browser(t) // skips without one
	chrome, err := browser.Find(os.Getenv("DESCRY_CHROME"))
	require.NoError(t, err)
	t.Setenv("REAL_CHROME", chrome)
	wrapper := filepath.Join(t.TempDir(), "chrome")
	require.NoError(t, os.WriteFile(wrapper, []byte("#!/bin/sh\necho $$ >\"$0.pid\"\nexec \"$REAL_CHROME\" \"$@\"\n"), 0o755))
	kill := func() {
		text, _ := os.ReadFile(wrapper + ".pid")
		if pid, err := strconv.Atoi(strings.TrimSpace(string(text))); assert.NoError(t, err) {
			assert.NoError(t, syscall.Kill(pid, syscall.SIGKILL))
		}
	}
	presses := make(chan string, 9)
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Method == http.MethodPost {
			if presses <- r.URL.Path; r.URL.Path == "/Crash" {
				kill()
			}
		}
		_, _ = w.Write([]byte(`<!doctype html><button>Save</button> <button>Crash</button>
			<script>onmousedown = (e) => { const r = new XMLHttpRequest(); r.open('POST', e.target.innerText, false); r.send() }</script>`))
	}))
	defer site.Close()
	call := startMCP(t, "--url", site.URL, "--chrome", wrapper)
	click := func(name string) (string, bool) {
		result := call("click", object{"description": name})
		return result.Content[0].(*mcp.TextContent).Text, result.IsError
	}

	text, failed := click("Crash")
	assert.True(t, failed)
	assert.Contains(t, text, "browser is closed")
	text, failed = click("Save")
	assert.False(t, failed, text)
	kill() // between calls
	text, failed = click("Save")
	assert.False(t, failed, text)
	require.Len(t, presses, 3)
	assert.Equal(t, []string{"/Crash", "/Save", "/Save"}, []string{<-presses, <-presses, <-presses})
}
