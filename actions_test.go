package descry_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/descry/descry"
	"github.com/descry/descry/internal/browsertest"
)

func TestPointerActions(t *testing.T) {
	t.Parallel()
	ctx := t.Context()
	page := openHTML(t, browsertest.Browser(t), descry.Options{}, `<body style="margin: 0">
		<button style="display: block; width: 200px; height: 100px">Pad</button>
		<p draggable=true ondragstart="event.dataTransfer.setData('text', 'card')">Card</p>
		<p style="height: 80px" ondragover="event.preventDefault()" ondrop="log.push('drop ' + event.dataTransfer.getData('text'))">Done pile</p>
		<script>
		var log = [];
		for (const type of ['click', 'dblclick', 'contextmenu', 'touchstart', 'wheel', 'mouseenter', 'keydown']) {
			document.querySelector('button').addEventListener(type, (e) =>
				log.push([type, e.shiftKey && 'shift', e.ctrlKey && 'ctrl', e.deltaY, e.key, type == 'click' && e.clientX + ',' + e.clientY].filter(Boolean).join(' ')));
		}
		</script>`)
	pad := page.Find("Pad")
	for _, c := range []struct {
		want string
		do   func() error
	}{
		{"mouseenter", func() error { return pad.Hover(ctx) }},
		{"click shift 100,50", func() error { return pad.Click(ctx, descry.Hold("Shift")) }},
		{"click 196,25", func() error { return pad.At(1, 0.25).Offset(-4, 0).Click(ctx) }},
		{"dblclick", func() error { return pad.DoubleClick(ctx) }},
		{"contextmenu", func() error { return pad.RightClick(ctx) }},
		{"wheel ctrl 120", func() error { return pad.Scroll(ctx, 0, 120, descry.Hold("ctrl")) }},
		{"keydown shift F2", func() error { return pad.Press(ctx, "F2", descry.Hold("Shift")) }},
		{"drop card", func() error { return page.Find("Card").DragTo(ctx, page.Find("Done pile")) }},
		{"touchstart", func() error { return pad.Tap(ctx) }},
	} {
		require.NoError(t, c.do(), c.want)
		assert.Contains(t, eval[[]string](t, page, "log.splice(0)"), c.want)
	}
}

func TestFillAndTypeOnTheDOM(t *testing.T) {
	t.Parallel()
	ctx := t.Context()
	page := openHTML(t, browsertest.Browser(t), descry.Options{}, `
		<label>Name <input id=who value=old></label> <label>Notes <textarea id=notes>old</textarea></label>
		<div id=bio role=textbox aria-label=Bio contenteditable>old <b>text</b></div>
		<label>Due <input id=due type=date></label> <label>Code <input id=code maxlength=3></label>
		<label>Locked <input readonly></label> <label>Stubborn <input oninput="this.value = ''"></label>
		<label>Phone <input id=phone oninput="this.value = this.value.replace(/(...)(...)/, '($1) $2')"></label>
		<input aria-label=PIN id=d1 maxlength=1 oninput="d2.focus()"><input id=d2 maxlength=1>
		<button onclick="this.textContent = 'Pressed'">Delete all</button>`)
	for _, c := range [][3]string{
		{"Name", `张三 "');</script>`, "who.value"}, {"Name", "", "who.value"}, {"Notes", "one\ntwo", "notes.value"},
		{"Bio", "new", "bio.innerText"}, {"Due", "2025-03-31", "due.value"},
	} {
		require.NoError(t, page.Find(c[0]).Fill(ctx, c[1]), c[0])
		assert.Equal(t, c[1], eval[string](t, page, c[2]))
		text, err := page.Find("the " + c[0] + " field").Text(ctx)
		require.NoError(t, err)
		assert.Equal(t, c[1], text)
	}
	require.NoError(t, page.Find("Phone").Fill(ctx, "555123"), "a field may format what it is given")

	for _, c := range [][2]string{{"Code", "s3cret"}, {"Locked", "s3cret"}, {"Stubborn", "s3cret"}, {"Due", "s3cret"}, {"Delete all", "s3cret"}} {
		assert.NotContains(t, refused(t, page.Find(c[0]).Fill(ctx, c[1], briefly), descry.ErrBlocked).Error(), "s3c", c[0])
	}
	assert.Equal(t, "Delete all", eval[string](t, page, "document.querySelector('button').textContent"))

	require.NoError(t, page.Find("Name").Click(ctx))
	require.NoError(t, page.Type(ctx, "Ada 你好\tnext"))
	assert.Equal(t, "Ada 你好", eval[string](t, page, "who.value"))
	assert.Contains(t, eval[string](t, page, "notes.value"), "next")
	require.NoError(t, page.Find("PIN").Click(ctx))
	require.NoError(t, page.Type(ctx, "42"))
	assert.Equal(t, "42", eval[string](t, page, "d1.value + d2.value"))
	require.ErrorIs(t, page.Type(ctx, "7"), descry.ErrBlocked, "the field is full")
	eval[any](t, page, "document.activeElement.blur()")
	require.ErrorIs(t, page.Type(ctx, "lost"), descry.ErrBlocked, "nothing has focus")
}

func TestFillOnACanvasWithNoEditorTypesNothing(t *testing.T) {
	browsertest.Slow(t)
	t.Parallel()
	browsertest.NeedOCR(t)
	page := openHTML(t, browsertest.Browser(t), descry.Options{}, browsertest.Canvas(`[{label: 'Total', x: 300, y: 200}]`, `
		<input id=search value=kept autofocus>
		<script>var keys = 0; addEventListener('keydown', () => keys++); canvas.onmousedown = (e) => e.preventDefault(); search.focus()</script>`))
	assert.ErrorContains(t, refused(t, page.Find("the Total cell").Fill(t.Context(), "7"), descry.ErrBlocked), "no editor")
	assert.Equal(t, "kept 0", eval[string](t, page, "search.value + ' ' + keys"))
}

func TestCheck(t *testing.T) {
	t.Parallel()
	ctx := t.Context()
	page := openHTML(t, browsertest.Browser(t), descry.Options{}, `
		<label><input id=a type=checkbox checked> Alerts</label>
		<input id=b type=checkbox hidden><label for=b>Backups</label>
		<span id=c role=switch aria-checked=false tabindex=0 onclick="setTimeout(() => this.ariaChecked = true, 100)">Dark mode</span>
		<label><input type=checkbox onclick="return false"> Stuck</label> <button>Plain</button>`)
	for _, name := range []string{"Alerts", "Backups", "the Dark mode switch", "Backups"} {
		require.NoError(t, page.Find(name).Check(ctx), name)
	}
	assert.Equal(t, "true,true,true", eval[string](t, page, "String([a.checked, b.checked, c.ariaChecked])"))
	require.NoError(t, page.Find("Alerts").Uncheck(ctx))
	assert.False(t, eval[bool](t, page, "a.checked"))
	assert.NotContains(t, refused(t, page.Find("Stuck").Check(ctx), descry.ErrBlocked).Hint, "wait", "no wait would help")
	require.ErrorIs(t, page.Find("Plain").Check(ctx), descry.ErrUnsure)
}

func TestSelect(t *testing.T) {
	t.Parallel()
	ctx := t.Context()
	b := browsertest.Browser(t)
	page := openHTML(t, b, descry.Options{}, `
		<label>Country <select id=country onchange="chosen = this.value"><option>–<option value=pt>Portugal<option disabled>Peru</select></label>
		<button role=combobox aria-label=Size onclick="sizes.hidden = !sizes.hidden">Choose</button>
		<ul id=sizes role=listbox hidden style="position: absolute" onclick="chosen = event.target.textContent; this.hidden = true">
			<li role=option>Small<li role=option>Large in stock</ul>
		<button style="position: absolute; top: 500px" onclick="chosen = 'the wrong button'">Huge</button>
		<script>var chosen</script>`)
	require.NoError(t, page.Find("Country").Select(ctx, "portugal"))
	assert.Equal(t, "pt", eval[string](t, page, "chosen"))
	assert.ErrorContains(t, refused(t, page.Find("Country").Select(ctx, "Spain", briefly), descry.ErrNotFound), `"Portugal"`)
	require.ErrorIs(t, page.Find("Country").Select(ctx, "Peru", briefly), descry.ErrBlocked)
	require.NoError(t, page.Find("the Size dropdown").Select(ctx, "Large in stock"))
	require.ErrorIs(t, page.Find("the Size dropdown").Select(ctx, "Huge", briefly), descry.ErrNotFound)
	assert.Equal(t, "Large in stock", eval[string](t, page, "chosen"))

	t.Run("on a page that shifts or objects", func(t *testing.T) {
		page := openHTML(t, b, descry.Options{Rungs: []string{"semantic"}}, logClicks+`
			<select aria-label=Plan onchange="this.value = 'Free'"><option>Free<option>Pro</select>
			<button id=open aria-label=Fruit onclick="list.hidden = false">Pick</button>
			<ul id=list role=listbox hidden onclick="this.hidden = true"><li role=option id=apple>Apple</ul><p><a id=link href=#>Mango</a>`)
		require.ErrorIs(t, page.Find("Plan").Select(ctx, "Pro"), descry.ErrBlocked)
		require.NoError(t, page.Find("Fruit").Select(ctx, "Apple"))
		require.ErrorIs(t, page.Find("Fruit").Select(ctx, "Mango", briefly), descry.ErrNotFound)
		assert.Equal(t, []string{"open", "apple", "open"}, clicked(t, page))
	})
	t.Run("on a canvas", func(t *testing.T) {
		browsertest.NeedOCR(t)
		page := openHTML(t, b, descry.Options{}, browsertest.Canvas(`[{label: 'Font', x: 100, y: 50}, {id: 'elsewhere', label: 'Serif', x: 700, y: 400}]`,
			`<script>canvas.addEventListener('click', () => { things.push({label: 'Mono', x: 100, y: 95}, {label: 'Serif', x: 100, y: 140}); draw() }, {once: true})</script>`))
		require.NoError(t, page.Find("Font").Select(ctx, "Serif"))
		assert.Equal(t, []string{"Font", "Serif"}, clicked(t, page))
	})
}

func TestScrollUntilOnAVirtualList(t *testing.T) {
	t.Parallel()
	ctx := t.Context()
	opts, server := withModel(t, seeColours())
	page := openHTML(t, browsertest.Browser(t), opts, `
		<div id=list role=list aria-label=Words style="height: 300px; width: 300px; overflow: auto; position: relative"></div>
		<script>
		const word = (i) => 'word ' + String.fromCharCode(97 + i / 26, 97 + i % 26);
		(list.onscroll = () => {
			const first = Math.floor(list.scrollTop / 30);
			list.innerHTML = '<div style="height: 1200px"></div>' + Array.from({length: Math.min(10, 40 - first)}, (_, i) =>
				'<div role=listitem style="position: absolute; top: ' + 30 * (first + i) + 'px">' + word(first + i) + '</div>').join('');
		})();
		</script>`)
	list := page.Find("the Words list")
	require.NoError(t, list.ScrollUntil(ctx, page.Find("word bc")))
	assert.Contains(t, eval[string](t, page, "list.innerText"), "word bc")
	require.ErrorIs(t, list.ScrollUntil(ctx, page.Find(`"word zz"`)), descry.ErrNotFound)
	assert.InDelta(t, 900, eval[float64](t, page, "list.scrollTop"), 1, "it went to the end")
	require.NoError(t, list.ScrollUntil(ctx, page.Find("word ab"), descry.Toward("up")))
	assert.Zero(t, server.Calls())
}
