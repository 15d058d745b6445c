package descry_test

import (
	"math"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/descry/descry"
	"github.com/descry/descry/fallback"
	"github.com/descry/descry/internal/browsertest"
	"github.com/descry/descry/internal/modeltest"
)

const logClicks = `<script>var clicked = []; addEventListener('click', (e) => clicked.push(e.composedPath()[0].id))</script>`

func TestDOMLookups(t *testing.T) {
	t.Parallel()
	b := browsertest.Browser(t)
	opts, server := withModel(t, func(modeltest.Call) string { return `{"candidates":[]}` })
	opts.Rungs = nil
	page := openHTML(t, b, opts, logClicks+`
		<section><h2>Billing</h2><button id=billing>Save</button></section>
		<section><h2>Shipping</h2><button id=shipping>Save</button></section>
		<button disabled id=pay>Pay</button>
		<p style="position: relative"><button id=under>Hidden deal</button><i style="position: absolute; inset: 0; background: #fff8"></i></p>
		<button id=far style="margin-top: 3000px">下一页</button>`)
	ctx := t.Context()

	require.NoError(t, page.Find("Save in the Shipping section").Click(ctx))
	require.NoError(t, page.Find("the Save button").In(page.Find("the Billing section")).Click(ctx))
	require.NoError(t, page.Find("点击下一页").Click(ctx))
	require.NoError(t, page.Find("anything").Selector("//section[1]/button").Click(ctx))
	eval[any](t, page, `setTimeout(() => document.body.insertAdjacentHTML('afterbegin', '<a id=late href=#>Receipt</a>'), 100)`)
	require.NoError(t, page.Find("the Receipt link").Click(ctx))

	assert.Len(t, refused(t, page.Find("Save").Click(ctx, briefly), descry.ErrAmbiguous).Candidates, 2)
	assert.ErrorContains(t, refused(t, page.Find("Pay").Click(ctx, briefly), descry.ErrBlocked), "disabled")
	assert.ErrorContains(t, refused(t, page.Find("Hidden deal").Click(ctx, briefly), descry.ErrBlocked), "covered")
	assert.ErrorContains(t, refused(t, page.Find("Pay").Selector("#checkout").Click(ctx, briefly), descry.ErrNotFound), "DESCRY_HEAL")
	require.NoError(t, page.Find("the Refund button").WaitGone(ctx))
	assert.Equal(t, []string{"shipping", "billing", "far", "billing", "late"}, clicked(t, page))
	assert.Zero(t, server.Calls(), "what the DOM settles costs nothing")

	match, err := page.Find("Pay").Locate(ctx)
	require.NoError(t, err, "a disabled control can be located")
	assert.Equal(t, fallback.Semantic, match.Source)
}

func TestWaitGoneDoesNotPassOnOtherWords(t *testing.T) {
	browsertest.Slow(t)
	t.Parallel()
	page := openHTML(t, browsertest.Browser(t), descry.Options{}, `<button>Save As</button><p>Order 1042</p>
		<div id=all><div role=dialog aria-label="Delete project?"><button>OK</button></div><p role=alert>Error: card declined</p><p>Loading... 45%</p></div>`)
	understood := []string{"the confirmation dialog", "the Delete dialog", "OK in the confirmation dialog"}
	for _, description := range understood {
		assert.ErrorIs(t, page.Find(description).WaitGone(t.Context(), briefly), descry.ErrBlocked, description)
	}
	vague := []string{"确认对话框", "the error message", "Card declined", "Loading"}
	for _, description := range vague {
		assert.ErrorIs(t, page.Find(description).WaitGone(t.Context(), briefly), descry.ErrUnsure, description)
	}
	scoped := page.Find("OK").In(page.Find("the confirmation dialog"))
	assert.ErrorIs(t, scoped.WaitGone(t.Context(), briefly), descry.ErrBlocked, "in a scope")
	for _, description := range []string{"Save", "Order 104", "the Billing dialog", "Cancel in the Delete project dialog"} {
		assert.NoError(t, page.Find(description).WaitGone(t.Context(), briefly), description)
	}
	broken := newClient(t, descry.Options{Heal: "on"}).Page(page.Rod()).Find("the confirmation dialog").Selector("#old")
	assert.ErrorIs(t, broken.WaitGone(t.Context(), briefly), descry.ErrBlocked, "behind a broken selector")

	eval[any](t, page, "all.remove()")
	for _, description := range append(understood, vague...) {
		assert.NoError(t, page.Find(description).WaitGone(t.Context(), briefly), description)
	}
	assert.NoError(t, scoped.WaitGone(t.Context(), briefly))
	assert.NoError(t, broken.WaitGone(t.Context(), briefly))
}

func TestATargetThatChangesUnderThePointer(t *testing.T) {
	t.Parallel()
	page := openHTML(t, browsertest.Browser(t), descry.Options{Rungs: []string{"semantic"}}, logClicks+`
		<button onmouseover="this.textContent = 'Delete'">Archive</button><button onmouseover="this.disabled = true">Pay</button>
		<table onmouseover="this.onmouseover = null; [a.textContent, b.textContent] = ['Bob', 'Ann']">
		<tr><td id=a width=50>Ann<td><button id=first>Edit</button><tr><td id=b>Bob<td><button id=second>Edit</button></table>
		<ul><li onmouseover="this.firstChild.data = 'Clock ' + performance.now()">Clock 0<br><button id=stop>Stop</button></ul>`)
	assert.Error(t, page.Find("Archive").Click(t.Context(), briefly))
	assert.ErrorIs(t, page.Find("Pay").Click(t.Context(), briefly), descry.ErrBlocked)
	require.NoError(t, page.Find("Edit in the row of Ann").Click(t.Context()))
	require.NoError(t, page.Find("Stop").Click(t.Context(), briefly))
	assert.Equal(t, []string{"second", "stop"}, clicked(t, page))
}

func TestCrossOriginFrame(t *testing.T) {
	t.Parallel()
	browsertest.NeedOCR(t)
	inner := browsertest.Serve(t, map[string]string{"/": browsertest.Canvas(`[{label: 'Sign here', x: 20, y: 80}]`, `
		<p style="position: absolute; top: 0"><label>Card <input></label> <button onclick="clicked.push('Pay')">Pay</button></p>
		<script>onmessage = () => parent.postMessage([...clicked, document.querySelector('input').value], '*')</script>`)})
	page := openHTML(t, browsertest.Browser(t), descry.Options{},
		`<iframe style="position: absolute; left: 300px; top: 300px; width: 500px; height: 300px" src="`+strings.Replace(inner.URL, "127.0.0.1", "localhost", 1)+`"></iframe>`)
	require.NoError(t, page.Find("the Card field").Fill(t.Context(), "4242"))
	require.NoError(t, page.Type(t.Context(), " 99"))
	require.NoError(t, page.Find("Pay").Click(t.Context()))
	require.NoError(t, page.Find("Sign here").Click(t.Context()))
	assert.Equal(t, []string{"Pay", "Sign here", "4242 99"},
		eval[[]string](t, page, `new Promise((done) => { onmessage = (e) => done(e.data); frames[0].postMessage('', '*') })`))
}

// Flutter draws everything and offers its semantics behind a switch off screen.
func TestCanvasAppWithHiddenSemantics(t *testing.T) {
	browsertest.Slow(t)
	t.Parallel()
	browsertest.NeedOCR(t)
	page := openHTML(t, browsertest.Browser(t), descry.Options{}, browsertest.Canvas(`[{label: 'Continue', x: 300, y: 200}]`,
		`<div role=button aria-label="Enable accessibility" style="position: absolute; left: -1px; top: -1px; width: 1px; height: 1px"></div>
		<script>canvas.innerHTML = '<button>Continue</button>'</script>`))
	require.NoError(t, page.Find("the Continue button").Click(t.Context()))
	assert.Equal(t, []string{"Continue"}, clicked(t, page))
}

func TestMisuseIsAnErrorAndNeverAPanic(t *testing.T) {
	t.Parallel()
	ctx := t.Context()
	d := newClient(t, descry.Options{})
	b := browsertest.Browser(t)
	page, other := d.Page(browsertest.HTML(t, b, logClicks+"<button>Go</button>")), d.Page(browsertest.HTML(t, b, ""))
	screen := d.Screen(swatchImage(), descry.Viewport{})
	locate := func(l descry.Locator) error { _, err := l.Locate(ctx); return err }
	closed := newClient(t, descry.Options{})
	require.NoError(t, closed.Close())
	var nobody *descry.Client

	for want, err := range map[string]error{
		"description is empty":  page.Find("  ").Click(ctx),
		"limit of 2000":         page.Find(strings.Repeat("x", 2001)).Click(ctx),
		"unknown modifier":      page.Find("Go").Click(ctx, descry.Hold("Hyper")),
		"finite":                page.Find("Go").At(math.NaN(), 0).Click(ctx),
		"outside the":           page.Find("Go").Offset(5000, 0).Click(ctx),
		"selector":              page.Find("Go").Selector("button[").Click(ctx),
		"another page":          page.Find("Go").In(other.Find("x")).Click(ctx),
		"unknown key":           page.Press(ctx, "Control+Nope"),
		"control character":     page.Type(ctx, "a\x00"),
		"cannot scroll toward":  page.Find("Go").ScrollUntil(ctx, page.Find("x"), descry.Toward("north")),
		"saved screen":          screen.Find("Go").Click(ctx),
		"needs a live page":     locate(screen.Find("Go").Selector("a")),
		"image is empty":        locate(d.Screen(nil, descry.Viewport{}).Find("Go")),
		"cannot show":           locate(d.Screen(swatchImage(), descry.Viewport{Width: 800, Height: 100}).Find("Go")),
		"rod page is nil":       d.Page(nil).Find("Go").Click(ctx),
		"page is nil":           descry.Locator{}.Click(ctx),
		"client is closed":      closed.Page(page.Rod()).Find("Go").Click(ctx),
		"not made by":           locate(nobody.Screen(swatchImage(), descry.Viewport{}).Find("Go")),
		"made by descry.New":    new(descry.Client).Page(page.Rod()).Type(ctx, "x"),
		"option to select is e": page.Find("Go").Select(ctx, ""),
	} {
		assert.ErrorContains(t, err, want)
	}
	assert.Empty(t, clicked(t, page))
}
