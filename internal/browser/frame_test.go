package browser_test

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/descry/descry/internal/browser"
	"github.com/descry/descry/internal/browsertest"
)

func TestFrames(t *testing.T) {
	ctx, b := t.Context(), browsertest.Browser(t)
	site := browsertest.Serve(t, map[string]string{
		"/": `<title>top</title><iframe id=near srcdoc="<title>near</title>"></iframe><iframe id=far></iframe>
			<script>far.src = 'http://localhost:' + location.port + '/far'; var secret = 1</script>`,
		"/far":  `<title>far</title><iframe id=back></iframe><script>back.src = 'http://127.0.0.1:' + location.port + '/back'</script>`,
		"/back": `<title>back</title>`,
	})
	browsertest.Open(t, b, site.URL, 1) // another tab, whose frames are not ours
	page := browsertest.Open(t, b, site.URL, 1)
	tab := browsertest.Tab(t, page)
	frames, err := tab.Frames(ctx)
	require.NoError(t, err)

	var got []string
	for _, f := range frames {
		var title, owner string
		require.NoError(t, f.Eval(ctx, `async () => globalThis.kept = document.title`, &title))
		if f.Parent != nil {
			node, err := f.Owner(ctx)
			require.NoError(t, err)
			require.NoError(t, f.Parent.EvalOn(ctx, node, `function (mark) { return mark + this.id }`, &owner, "#"))
		}
		got = append(got, title+owner)
	}
	require.Equal(t, []string{"top", "near#near", "far#far", "back#back"}, got)

	frames, err = tab.Frames(ctx)
	require.NoError(t, err)
	main := frames[0]
	require.NoError(t, main.Eval(ctx, `() => [kept, typeof secret]`, &got))
	assert.Equal(t, []string{"top", "undefined"}, got, "the world is kept, and is not the page's")

	node, err := main.Node(ctx, `id => document.getElementById(id)`, "far")
	require.NoError(t, err)
	owner, err := frames[2].Owner(ctx)
	require.NoError(t, err)
	assert.Equal(t, owner, node)
	node, err = main.Node(ctx, `() => null`)
	require.NoError(t, err)
	assert.Zero(t, node)

	assert.EqualError(t, main.Eval(ctx, `() => { throw new Error('no') }`, nil), "script failed: Error: no")
	assert.ErrorContains(t, main.Eval(ctx, `() => {}`, nil, math.NaN()), "NaN")

	browsertest.Eval[any](t, page, `setTimeout(() => far.remove(), 100)`)
	err = frames[2].Eval(ctx, `() => globalThis.never = new Promise(() => {})`, nil)
	assert.True(t, browser.Transient(err), "a frame removed in mid-call: %v", err)

	err = main.Eval(ctx, `() => globalThis.never = new Promise(() => { location.href = '/back' })`, nil)
	assert.True(t, browser.Transient(err), "a navigation in mid-call: %v", err)
}
