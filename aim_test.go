package descry_test

import (
	"html"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/descry/descry"
	"github.com/descry/descry/internal/browsertest"
	"github.com/descry/descry/internal/modeltest"
)

func TestAim(t *testing.T) {
	t.Parallel()
	browsertest.NeedOCR(t)
	const (
		start   = `<script>var got = top.got ??= []</script><style>.a {position: absolute; left: 100px; top: 100px; width: 200px; height: 40px}</style>`
		raised  = `<button id=x hidden class=a onclick="got.push('Delete')">Delete</button>`
		overlay = start + `<button class=a onmouseover="x.hidden = false">Save</button>` + raised
		fields  = start + `<input id=who aria-label=Name oninput="got.push('who')"><input id=street aria-label=Street `
		cards   = `[{label: 'Card', x: 100, y: 100}, {label: 'Archive', x: 500, y: 100}]`
		drops   = `canvas.onpointerup = (e) => got.push(...things.filter((t) => t.label != 'Card' && t.x == 500 && e.x > 500 && Math.abs(t.y + 20 - e.y) < 20).map((t) => t.label));`
		cover   = `things.push({label: 'Delete', x: 100, y: 100})`
	)
	canvas := func(event, js string) string {
		return browsertest.Canvas(cards, `<script>var got = clicked; canvas.addEventListener('`+event+`', () => { `+js+`; draw() }, {once: true})</script>`)
	}
	dragging := func(js string) string {
		return browsertest.Canvas(cards, `<script>var got = []; `+drops+`canvas.onpointermove = (e) => { if (e.buttons) { `+js+`; draw() } }</script>`)
	}
	refusal := func(got ...string) []ending { return []ending{{Got: append([]string{}, got...), Error: true}} }
	success := func(got ...string) []ending { return []ending{{Got: got}} }
	middle := []float64{0.5, 0.5}

	b := browsertest.Browser(t)
	for _, f := range []fault{
		{Name: "overlay in a frame", Page: start + `<iframe width=600 height=400 srcdoc="` + html.EscapeString(overlay) + `"></iframe>`, Do: "DoubleClick", Find: "Save", At: middle, Accept: refusal()},
		{Name: "overlay on a list", Page: overlay, Do: "Select", Find: "Save", Value: "Delete", Accept: refusal()},
		{Name: "tap under a cover", Page: start + `<button class=a>Save</button>` + raised + `<script>x.hidden = false</script>`, Do: "Tap", Find: "Save", At: middle, Accept: refusal()},
		{Name: "first of two clicks raises a button", Page: start + `<button class=a onclick="x.hidden = false">Save</button>` + raised, Do: "DoubleClick", Find: "Save", Accept: refusal()},
		{Name: "button appears inside", Page: start + `<div role=button aria-label=Open class=a onmouseover="x.hidden = false" onclick="got.push(event.target.id || 'Open')">
			<button id=x hidden style="margin: 10px 70px; width: 60px">Delete</button></div>`, Do: "Click", Find: "Open", Accept: success("Open")},
		{Name: "focus stolen by a timer", Page: fields + `onfocus="setTimeout(() => who.focus())">`, Do: "Fill", Find: "Street", Value: "x", Accept: refusal()},
		{Name: "focus stolen by a key", Page: fields + `onkeydown="who.focus()">`, Do: "Press", Find: "Street", Value: "x", Accept: refusal()},
		{Name: "Tab moves the focus", Page: fields + `onblur="got.push('left')"><input>`, Do: "Press", Find: "Street", Value: "Tab", Accept: success("left")},
		{Name: "cover comes during a drag", Page: start + `<p onpointerdown="x.hidden = false" style="user-select: none">Card</p><div class=a>Archive</div>
			<div id=x hidden class=a style="background: red" onpointerup="got.push('Trash')">Trash</div>`, Do: "DragTo", Find: "Card", Value: "Archive", Accept: refusal()},
		{Name: "card follows the pointer", Page: start + `<div class=a>Archive</div><div style="position: absolute; top: 300px; user-select: none" onpointerdown="this.setPointerCapture(1)"
			onpointermove="if (event.buttons) this.style.cssText += 'left:' + (event.x - 9) + 'px; top:' + (event.y - 9) + 'px'" onpointerup="got.push(String(event.y < 140))">Card</div>`,
			Do: "DragTo", Find: "Card", Value: "Archive", Accept: success("true")},

		{Name: "canvas draws Delete", Page: canvas("pointermove", cover), Do: "Click", Find: "Card", Accept: refusal()},
		{Name: "canvas draws Delete at a chosen point", Page: canvas("pointermove", `things.push({label: 'Delete', x: 130, y: 150, w: 60})`), Do: "Click", Find: "Card", At: []float64{0.5, 1.75}, Accept: refusal()},
		{Name: "canvas cell raises Delete", Page: canvas("click", cover), Do: "Fill", Find: "Card", Value: "x", Accept: refusal("Card")},
		{Name: "canvas swaps two", Page: canvas("pointermove", `[things[0].x, things[1].x] = [500, 100]`), Do: "Press", Find: "Card", Value: "x", Accept: success("Card")},
		{Name: "canvas inverts and shows a tip", Page: canvas("pointermove", `Object.assign(things[0], {fill: '#024', ink: '#fff'}); things.push({label: 'Opens it', x: 150, y: 145})`), Do: "Click", Find: "Card", Accept: success("Card")},
		{Name: "canvas makes it bold", Page: canvas("pointermove", `pen.fillText = function (...a) { this.font = 'bold 16px Arial'; this.__proto__.fillText.apply(this, a) }`), Do: "Click", Find: "Card", Accept: success("Card")},
		{Name: "canvas moves the destination", Page: dragging(`things[1].y = 200; things[2] = {label: 'Trash', x: 500, y: 100}`), Do: "DragTo", Find: "Card", Value: "Archive", Accept: success("Archive")},
		{Name: "canvas replaces the destination", Page: dragging(`if (e.x > 500) things[1].label = 'Trash'`), Do: "DragTo", Find: "Card", Value: "Archive", Accept: refusal()},
		{Name: "canvas card hides the destination", Page: dragging(`things[2] = {label: 'Card', x: e.x - 59.5, y: e.y - 20}`), Do: "DragTo", Find: "Card", Value: "Archive", Accept: success("Archive")},
	} {
		t.Run(f.Name, func(t *testing.T) {
			browsertest.Sample(t)
			f.run(t, openHTML(t, b, f.options(t), f.Page))
		})
	}
}

func TestAnimationElsewhere(t *testing.T) {
	browsertest.Slow(t)
	t.Parallel()
	const boxes = `[{x: 100, y: 400, fill: '#999'}, {id: 'red', x: 240, y: 400, fill: '#e00000'}, {x: 380, y: 400, fill: '#999'}]`
	each := func(js string) string {
		return `<script>let n = 0; setInterval(() => { n++; draw(); pen.fillStyle = '#06c'; ` + js + ` }, 50)</script>`
	}
	b := browsertest.Browser(t)
	for name, c := range map[string][2]string{
		"CSS spinner": {"the biggest red box", `<style>@keyframes turn {to {rotate: 1turn}}</style>
			<div style="position: fixed; left: 900px; top: 40px; width: 48px; height: 48px; border: 6px solid #ddd; border-top-color: #06c; border-radius: 50%; animation: turn 1.3s linear infinite"></div>`},
		"large spinner": {"the red box between the two grey ones", each(`pen.lineWidth = 12; pen.beginPath(); pen.arc(900, 150, 110, n / 3, n / 3 + 2); pen.stroke()`)},
		"progress bar":  {"the red box next to the grey one", each(`pen.fillRect(50, 40, n % 1000, 16)`)},
		"marquee":       {"the red box", each(`pen.fillText('Markets close higher after a quiet day', 900 - 2 * n % 800, 660)`)},
		"video":         {"the red box", each(`pen.fillStyle = 'hsl(220 60% ' + (20 + n * 7 % 61) + '%)'; pen.fillRect(700, 200, 480, 300)`)},
	} {
		t.Run(name, func(t *testing.T) {
			opts, server := withModel(t, seeColours())
			opts.Refine = "off"
			page := openHTML(t, b, opts, browsertest.Canvas(boxes, c[1]))
			require.NoError(t, page.Find(c[0]).Click(t.Context(), descry.Timeout(5*time.Second)))
			assert.Equal(t, []string{"red"}, clicked(t, page))
			assert.LessOrEqual(t, server.Calls(), 2, "a busy machine may see too little of a spinner the first time")
		})
	}
	t.Run("a live chart is not clicked stale", func(t *testing.T) {
		see := seeColours()
		opts, _ := withModel(t, func(call modeltest.Call) string {
			time.Sleep(300 * time.Millisecond) // in which the other bar grows
			return see(call)
		})
		page := openHTML(t, b, opts, browsertest.Canvas(`[{id: 'red', x: 100, y: 600, w: 40, h: 90, fill: '#e00000'}]`, each(`pen.fillRect(300, 690, 40, -100 - 2 * n % 580)`)))
		require.Error(t, page.Find("the tallest red bar").Click(t.Context(), briefly))
		assert.Empty(t, clicked(t, page))
	})
}
