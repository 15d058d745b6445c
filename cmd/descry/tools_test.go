package main

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/go-rod/rod"
	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/descry/descry/internal/browser"
	"github.com/descry/descry/internal/browsertest"
)

// host is a scripted agent. It knows a page only from snapshots, and names targets only by their references.
type host struct {
	t    *testing.T
	call func(string, object) *mcp.CallToolResult
	tab  *rod.Page
}

func newHost(t *testing.T, dpr float64, args ...string) host {
	b := browsertest.Browser(t, browser.Density(dpr))
	tab := browsertest.Open(t, b, "about:blank", dpr)
	return host{t, startMCP(t, append([]string{"--cdp", b.URL(), "--tab", string(tab.TargetID), "--timeout", "2s"}, args...)...), tab}
}

func (h host) do(tool string, args object) string {
	h.t.Helper()
	result := h.call(tool, args)
	text := result.Content[0].(*mcp.TextContent).Text
	require.False(h.t, result.IsError, text)
	return text
}

func (h host) refused(tool string, args object, want string) {
	h.t.Helper()
	result := h.call(tool, args)
	assert.True(h.t, result.IsError)
	assert.Contains(h.t, result.Content[0].(*mcp.TextContent).Text, want)
}

// ref reads down a new snapshot to each text in turn, and returns the reference on the line of the last.
func (h host) ref(texts ...string) string {
	h.t.Helper()
	snapshot := h.do("snapshot", object{})
	for line := range strings.Lines(snapshot) {
		if !strings.Contains(line, texts[0]) {
			continue
		}
		if texts = texts[1:]; len(texts) == 0 {
			return regexp.MustCompile(`@\d+`).FindString(line)
		}
	}
	require.Fail(h.t, "the snapshot has no "+texts[0], snapshot)
	return ""
}

func (h host) on(texts ...string) object { return object{"description": h.ref(texts...)} }

func (h host) says(js string) string { return browsertest.Eval[string](h.t, h.tab, "String("+js+")") }

func TestMCPDoesTheDemoFromSnapshots(t *testing.T) {
	browsertest.Slow(t)
	t.Parallel()
	browsertest.NeedOCR(t)
	pages := map[string]string{}
	for _, name := range []string{"form", "flowchart", "scene"} {
		html, err := os.ReadFile("../../canvasdemo/pages/" + name + ".html")
		require.NoError(t, err)
		pages["/"+name] = string(html)
	}
	site, h := browsertest.Serve(t, pages), newHost(t, 1)

	h.do("navigate", object{"url": site.URL + "/form"})
	h.do("click", h.on(`"Order 1042"`, `button "Edit"`))
	h.do("fill", object{"description": h.ref(`textbox "City"`), "text": "Lisbon"})
	h.do("check", h.on(`checkbox "Express delivery" unchecked`))
	h.do("click", h.on(`textbox "City" = "Lisbon"`, `"Express delivery" checked`, `button "Save"`))
	assert.Equal(t, "Order 1042 to Lisbon, express", h.says("state()"))

	assert.NotContains(t, h.do("navigate", object{"url": site.URL + "/flowchart"}), "Save As")
	for _, target := range [][]string{{`"Review"`}, {`panel "Priority"`, `"Apply"`}, {`"Save"`}, {" green "}, {"trash icon"}} {
		h.do("click", h.on(target...))
	}
	assert.Equal(t, "Priority applied to Review; saved; deleted Publish", h.says("state()"))

	h.do("navigate", object{"url": site.URL + "/scene"})
	for _, target := range []string{`"Coolant"`, `"Open valve"`, "red ball", `"Drain"`} {
		h.do("click", h.on(target))
	}
	assert.Equal(t, "Open valve: Coolant; Drain: Fuel", h.says("state()"))
}

func TestMCPTools(t *testing.T) {
	t.Parallel()
	uploads, elsewhere := t.TempDir(), filepath.Join(t.TempDir(), "private.txt")
	require.NoError(t, os.WriteFile(filepath.Join(uploads, "a.txt"), []byte("a"), 0o666))
	require.NoError(t, os.WriteFile(elsewhere, []byte("b"), 0o666))
	site := browsertest.Serve(t, map[string]string{"/": `<body style="height: 3000px"><script>var log = []</script>
		<button ondblclick="log.push('double')" oncontextmenu="log.push('right'); return false" onmouseenter="this.textContent = 'Near'">Tile</button>
		<label>Size <select id=size><option>S<option>L</select></label><label><input id=gift type=checkbox checked> Gift</label>
		<label>Note <input id=note onkeydown="event.key == 'Escape' && log.push('escape')"></label><label>Key <input type=password value=hush></label>
		<label>Receipt <input id=receipt type=file></label>
		<button onclick="log.push(prompt('Why?'))">Ask</button><button onclick="setTimeout(() => this.remove(), 100)">Leave</button>
		<ul id=list><li><span>Ann</span> <button onclick="log.push('dropped')">Drop</button></ul>
		<div style="position: absolute; left: 600px; top: 400px; width: 200px; height: 99px" onmousedown="log.push(event.clientX)" onmouseup="log.push(event.clientX)"></div>`})
	h := newHost(t, 2, "--uploads", uploads)
	assert.NotContains(t, h.do("navigate", object{"url": site.URL}), "hush")

	h.do("hover", h.on(`"Tile"`))
	near := h.on(`"Near"`)
	h.do("double_click", near)
	h.do("right_click", near)
	assert.Equal(t, near, h.on(`"Near"`), "an element keeps its reference")
	h.do("select", object{"description": h.ref(`"Size" = "S" of ["S" "L"]`), "option": "L"})
	h.do("check", object{"description": "the Gift checkbox", "checked": false})
	h.do("press", object{"description": h.ref(`"Note"`), "keys": "Escape"})
	h.do("type", object{"text": "hi"})
	h.do("press", object{"keys": "Backspace"})
	assert.Contains(t, h.do("read", h.on(`"Note"`)), `"text":"h"`)
	h.refused("read", h.on(`"Key"`), "masked")
	h.refused("upload", object{"description": "the Receipt field", "paths": []string{elsewhere}}, "no file in the folder for uploads")
	h.do("upload", object{"description": "the Receipt field", "paths": []string{"a.txt"}})
	assert.Equal(t, "L,false,a.txt", h.says("[size.value, gift.checked, receipt.files[0].name]"))

	assert.Contains(t, h.do("click", h.on(`"Ask"`)), `"dialog":{"type":"prompt","message":"Why?"}`)
	h.refused("snapshot", object{}, "answer it with the dialog tool")
	h.do("dialog", object{"accept": true, "text": "because"})
	h.do("click", object{"description": "Leave"})
	h.do("wait", object{"description": "the Leave button", "gone": true})
	h.refused("wait", object{"description": "the Note field", "text": "other", "timeout": "50ms"}, `it reads "h"`)

	drop := h.on(`"Drop"`)
	h.says(`list.querySelector('span').textContent = 'Bob'`)
	h.refused("click", drop, "gone or changed")
	h.refused("click", object{"description": "@999"}, "no such reference")

	h.refused("click_at", object{"x": 1300, "y": 900}, "measured_on")
	h.refused("click_at", object{"x": 1300, "y": 900, "measured_on": "snapshot"}, "outside the viewport")
	h.do("click_at", object{"x": 1300, "y": 900, "measured_on": "screenshot"})
	h.do("drag_at", object{"x": 610, "y": 450, "to_x": 700, "to_y": 450, "measured_on": "snapshot"})
	assert.Equal(t, "double,right,escape,because,650,650,610,700", h.says("log"))
	h.do("scroll", object{"dy": 500})
	assert.Contains(t, h.do("snapshot", object{}), "out of view")
}

func TestAReferenceIsForOneRecord(t *testing.T) {
	browsertest.Slow(t)
	t.Parallel()
	browsertest.NeedOCR(t)
	const drop = `<button onclick="clicked.push('dropped')">Drop</button>`
	rename := `who.value = who.textContent = 'Bob'`
	pages := map[string][2]string{
		"masked":  {`<table><tr><td class=pii id=who>Ann<td>` + drop + `</table>`, rename},
		"long":    {`<table><tr><td>` + strings.Repeat("word ", 30) + `<td id=who>Ann<td>` + drop + `</table>`, rename},
		"typed":   {`<table><tr><td><input id=who value=Ann><td>` + drop + `</table>`, rename},
		"plain":   {`<div style="display: flex"><span id=who>Ann</span><div>` + drop + `</div></div>`, rename},
		"titled":  {`<h1 id=who>Ann</h1><div><p>Careful</p>` + drop + `</div>`, rename},
		"routed":  {drop, `history.pushState(null, '', '?customer=2')`},
		"drawn":   {browsertest.Canvas(`[{label: 'Customer', x: 50, y: 99}, {label: 'Alice', x: 250, y: 99}, {label: 'Drop', id: 'dropped', x: 450, y: 99}]`, ""), `(things[1].label = 'Carol', draw())`},
		"ticking": {`<table><tr><td>Ann<td id=who>3s<td>` + drop + `</table>`, `who.textContent = '4s'`},
	}
	h := newHost(t, 1, "--mask", ".pii")
	for name, page := range pages {
		h.do("navigate", object{"url": browsertest.Serve(t, map[string]string{"/": `<script>var clicked = []</script>` + page[0]}).URL})
		button := h.on(`"Drop"`)
		h.says(page[1])
		stayed := name == "ticking"
		assert.Equal(t, !stayed, h.call("click", button).IsError, name)
		assert.Equal(t, stayed, h.says("clicked") == "dropped", name)
	}
}

func TestMCPTellsNoSecret(t *testing.T) {
	browsertest.Slow(t)
	t.Parallel()
	h := newHost(t, 1, "--mask", ".pii", "--mask", "0,400,600,100")
	h.do("navigate", object{"url": browsertest.Serve(t, map[string]string{"/": `<iframe class=pii srcdoc="<p>hush1</p><input aria-label=Number value=hush2>"></iframe>
		<input aria-label=Code value=hush3 style="-webkit-text-security: disc"><input aria-label=Key id=key type=password value=hush4>
		<p style="position: absolute; top: 420px">hush5</p>`}).URL})
	h.says(`key.type = 'text'`)
	snapshot := h.do("snapshot", object{})
	told := snapshot
	for _, target := range append(regexp.MustCompile(`@\d+`).FindAllString(snapshot, -1), "the Number field", "the Code field", "the Key field") {
		for tool, args := range map[string]object{"read": {}, "locate": {}, "wait": {"text": "other", "timeout": "1ms"}} {
			args["description"] = target
			told += h.call(tool, args).Content[0].(*mcp.TextContent).Text + "\n"
		}
	}
	assert.Contains(t, told, "it is a password, or is masked")
	assert.NotContains(t, told, "hush")
}
