package browser_test

import (
	"context"
	"math"
	"testing"
	"time"

	"github.com/go-rod/rod/lib/proto"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/descry/descry/coords"
	"github.com/descry/descry/internal/browser"
	"github.com/descry/descry/internal/browsertest"
)

const inputPage = `<!doctype html><body style="margin: 0; height: 3000px">
<div style="height: 100px" draggable=true ondragstart="event.dataTransfer.setData('text', 'cargo')"></div>
<div style="height: 100px" ondragover="event.preventDefault()" ondrop="log.push(event.dataTransfer.getData('text'))"></div>
<textarea id=field></textarea><script>
var log = [], down = false;
var watch = (...types) => types.forEach(type => addEventListener(type, e => log.push(type + (e.shiftKey ? '+shift' : ''))));
onpointerdown = () => down = true; onpointerup = () => down = false;
</script>`

func TestInput(t *testing.T) {
	ctx, p := t.Context(), coords.Point{X: 400, Y: 400}
	page := browsertest.HTML(t, browsertest.Browser(t), inputPage)
	tab := browsertest.Tab(t, page)
	run := func(name, js string, act func() error, want ...string) {
		t.Run(name, func(t *testing.T) {
			require.NoError(t, tab.Navigate(ctx, page.MustInfo().URL))
			browsertest.Eval[any](t, page, js+"; 0")
			require.NoError(t, act())
			assert.Equal(t, want, browsertest.Eval[[]string](t, page, `log`))
		})
	}
	run("a click spans frames and does not move",
		`watch('mousemove', 'mousedown', 'click'); (function poll() { down ? log.push('seen') : requestAnimationFrame(poll) })()`,
		func() error { return tab.Click(ctx, p, browser.Pointer{}) }, "mousemove", "mousedown", "seen", "click")
	run("double click with a modifier", `watch('keydown', 'click', 'dblclick', 'keyup')`,
		func() error { return tab.Click(ctx, p, browser.Pointer{Count: 2, Hold: browser.Shift}) },
		"keydown+shift", "click+shift", "click+shift", "dblclick+shift", "keyup")
	run("a key follows what a double click sets off",
		`ondblclick = () => requestAnimationFrame(() => requestAnimationFrame(() => field.focus())); onkeydown = e => log.push(e.target.id)`,
		func() error {
			require.NoError(t, tab.Click(ctx, p, browser.Pointer{Count: 2}))
			return tab.Key(ctx, 'a')
		}, "field")
	run("a dialog on a double click", `ondblclick = () => { alert('Sure?'); log.push('closed') }`, func() error {
		require.NoError(t, tab.Click(ctx, p, browser.Pointer{Count: 2}))
		require.NoError(t, proto.PageHandleJavaScriptDialog{Accept: true}.Call(page))
		return tab.Hover(ctx, p, 0)
	}, "closed")
	run("tap", `watch('touchstart', 'touchend', 'click')`,
		func() error { return tab.Click(ctx, p, browser.Pointer{Touch: true}) }, "touchstart", "touchend", "click")
	run("drag passes thresholds", `let at, moves = 0; onmousedown = () => at = Date.now(); onmousemove = e => moves += e.buttons;
		onmouseup = e => log.push([Date.now() - at > 100, moves > 3, e.x, e.y].join())`,
		func() error { return tab.Drag(ctx, p, coords.Point{X: 500, Y: 450}, browser.Pointer{}) }, "true,true,500,450")
	assert.Equal(t, proto.Point{X: 500, Y: 450}, page.Mouse.Position(), "rod knows where the mouse is")
	run("HTML drag and drop", ``,
		func() error {
			return tab.Drag(ctx, coords.Point{X: 50, Y: 50}, coords.Point{X: 90, Y: 150}, browser.Pointer{})
		}, "cargo")
	run("keys", `field.value = 'old'; field.focus(); onkeyup = e => e.code == 'F2' && log.push(field.value)`, func() error {
		require.NoError(t, tab.Press(ctx, "ControlOrMeta+A"))
		for _, r := range "Hi, 世界!\n5😀x" {
			require.NoError(t, tab.Key(ctx, r))
		}
		require.NoError(t, tab.Press(ctx, "backspace"))
		require.NoError(t, tab.InsertText(ctx, "é"))
		return tab.Press(ctx, "F2")
	}, "Hi, 世界!\n5😀é")
	run("wheel", `onwheel = e => log.push('' + e.deltaY)`, func() error { return tab.Wheel(ctx, p, 0, 120, 0) }, "120")
	run("refusals press nothing", `watch('mousedown', 'keydown'); log.push('none')`, func() error {
		assert.Error(t, tab.Click(ctx, coords.Point{X: math.NaN()}, browser.Pointer{}))
		assert.ErrorContains(t, tab.Press(ctx, "Control+Entr"), "unknown key")
		assert.ErrorIs(t, tab.Click(ctx, p, browser.Pointer{BeforePress: func(context.Context) error { return assert.AnError }}), assert.AnError)
		return nil
	}, "none")
	run("cancelling lifts everything", `watch('mouseup', 'keyup')`, func() error {
		ctx, cancel := context.WithCancel(ctx)
		defer cancel()
		o := browser.Pointer{Hold: browser.Shift, BeforePress: func(context.Context) error {
			time.AfterFunc(100*time.Millisecond, cancel) // while the drag rests on its handle
			return nil
		}}
		assert.ErrorIs(t, tab.Drag(ctx, p, coords.Point{X: 600, Y: 600}, o), context.Canceled)
		return tab.Hover(t.Context(), p, 0)
	}, "mouseup+shift", "keyup")
	for _, on := range []string{"onmousedown", "onclick"} {
		run("a dialog "+on, `watch('mouseup'); `+on+` = () => alert('Sure?')`, func() error {
			require.NoError(t, tab.Click(ctx, p, browser.Pointer{}))
			_, err := tab.Frames(ctx)
			require.ErrorIs(t, err, browser.ErrDialog)
			require.ErrorContains(t, err, "Sure?")
			require.NoError(t, proto.PageHandleJavaScriptDialog{Accept: true}.Call(page))
			return tab.Hover(ctx, p, 0)
		}, "mouseup")
	}
	t.Run("a click that navigates", func(t *testing.T) {
		browsertest.Eval[any](t, page, `onclick = null; onmousedown = () => location = '/?next'; 0`)
		require.NoError(t, tab.Click(ctx, p, browser.Pointer{}))
	})
}

func TestParseKeys(t *testing.T) {
	for typed, plain := range map[string]string{
		"ctrl + A": "Control+a", "Control++": "Control+Plus", "ESC": "Escape", " ": "Space", "shift+a": "A", "cmd+shift+z": "Shift+Meta+KeyZ",
	} {
		got, err := browser.ParseKeys(typed)
		require.NoError(t, err, typed)
		want, err := browser.ParseKeys(plain)
		require.NoError(t, err, plain)
		assert.Equal(t, want, got, typed)
	}
	for _, bad := range []string{"", "Control+", "Hyper+a", "hello", "\xff"} {
		_, err := browser.ParseKeys(bad)
		assert.Error(t, err, bad)
	}
}
