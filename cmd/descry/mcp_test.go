package main

import (
	"bytes"
	"image/png"
	"os"
	"os/exec"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/descry/descry/internal/browsertest"
)

// TestMain lets the test binary stand in for the command in another process.
func TestMain(m *testing.M) {
	if os.Getenv("RUN_AS_DESCRY") != "" {
		main()
	}
	os.Exit(browsertest.Main(m))
}

// startMCP returns a function that calls a tool of a new "descry mcp".
func startMCP(t *testing.T, args ...string) func(string, object) *mcp.CallToolResult {
	cmd := exec.Command(os.Args[0], append([]string{"mcp", "--dir", t.TempDir(), "--timeout", "300ms"}, args...)...)
	cmd.Env, cmd.Stderr = append(os.Environ(), "RUN_AS_DESCRY=1", "DESCRY_MODEL="), os.Stderr
	session, err := mcp.NewClient(&mcp.Implementation{Name: "test"}, nil).Connect(t.Context(), &mcp.CommandTransport{Command: cmd}, nil)
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, session.Close()) })
	return func(tool string, args object) *mcp.CallToolResult {
		result, err := session.CallTool(t.Context(), &mcp.CallToolParams{Name: tool, Arguments: args})
		require.NoError(t, err)
		return result
	}
}

func TestMCP(t *testing.T) {
	browsertest.NeedOCR(t)
	b := browsertest.Browser(t)
	site := browsertest.Serve(t, map[string]string{"/": browsertest.Canvas(`[{label: 'Save', x: 900, y: 40}, {label: 'Review', x: 100, y: 300}]`,
		`<input aria-label=Title><script>var ups = []; onmouseup = (e) => ups.push(e.target.localName)</script>`)})
	tab := browsertest.Open(t, b, "about:blank", 2)
	says := func(r *mcp.CallToolResult, failed bool, want string) {
		t.Helper()
		assert.Contains(t, r.Content[0].(*mcp.TextContent).Text, want)
		assert.Equal(t, failed, r.IsError)
	}

	call := startMCP(t, "--cdp", b.URL(), "--tab", string(tab.TargetID))
	says(call("navigate", object{"url": "file:///"}), true, "http://")
	says(call("navigate", object{"url": site.URL}), false, `button "Save" at 90`)
	says(call("snapshot", object{}), false, `@4 textbox "Title"`)
	says(call("locate", object{"description": "Review"}), false, `"outcome":"found"`)
	says(call("click", object{"description": "the Save button"}), false, `"source":"text"`)
	says(call("click", object{"description": "Save As"}), true, "not found")
	says(call("fill", object{"description": "Title", "text": "计划"}), false, "found")
	says(call("drag", object{"from": "Review", "to": "the Title field"}), false, "found")
	assert.Equal(t, "Save 计划 canvas,input 2", browsertest.Eval[string](t, tab, `[clicked, document.querySelector('input').value, ups, devicePixelRatio].join(' ')`))

	launched := startMCP(t, "--url", site.URL, "--dpr", "2")
	picture, err := png.DecodeConfig(bytes.NewReader(launched("screenshot", object{}).Content[0].(*mcp.ImageContent).Data))
	require.NoError(t, err)
	assert.Equal(t, 2560, picture.Width)
}
