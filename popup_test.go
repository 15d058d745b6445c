package descry_test

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/descry/descry"
	"github.com/descry/descry/internal/browsertest"
)

func TestUpload(t *testing.T) {
	t.Parallel()
	ctx := t.Context()
	a, b := filepath.Join(t.TempDir(), "a 收据.txt"), filepath.Join(t.TempDir(), "b.txt")
	require.NoError(t, errors.Join(os.WriteFile(a, []byte("one"), 0o600), os.WriteFile(b, []byte("two"), 0o600)))
	const report = `<script>
		var got = [];
		const take = (e) => top.postMessage([...e.target.files], '*');
		onmessage = (e) => got.push(...e.data);
		onchange = take;
		</script>`
	frame := browsertest.Serve(t, map[string]string{"/": report + `<label>Scan <input type=file></label>`})
	page := openHTML(t, browsertest.Browser(t), descry.Options{Rungs: []string{"semantic"}}, report+`
		<p>Receipt <input type=file></p> <button>Send</button>
		<button onclick="Object.assign(document.createElement('input'), {type: 'file', multiple: true, onchange: take}).click()">Attach</button>
		<iframe src="`+strings.Replace(frame.URL, "127.0.0.1", "localhost", 1)+`"></iframe>`)
	took := func(count string) []string {
		return eval[[]string](t, page, `async () => {
			while (got.length < `+count+`) await new Promise(requestAnimationFrame);
			return Promise.all(got.splice(0).map(async (file) => file.name + ': ' + await file.text()));
		}`)
	}
	require.ErrorIs(t, page.Find("the Receipt field").Upload(ctx, []string{a, b}), descry.ErrBlocked, "it takes one file")
	require.ErrorIs(t, page.Find("Send").Upload(ctx, []string{a}, briefly), descry.ErrBlocked)
	require.ErrorIs(t, page.Find("Attach").Upload(ctx, []string{a + ".missing"}), os.ErrNotExist)
	require.ErrorContains(t, page.Find("Attach").Upload(ctx, []string{t.TempDir()}), "not a file")
	require.ErrorContains(t, page.Find("Attach").Upload(ctx, nil), "no file")

	require.NoError(t, page.Find("the Receipt field").Upload(ctx, []string{a}))
	assert.Equal(t, []string{"a 收据.txt: one"}, took("1"))
	require.NoError(t, page.Find("Attach").Upload(ctx, []string{a, b}))
	assert.Equal(t, []string{"a 收据.txt: one", "b.txt: two"}, took("2"))
	require.NoError(t, page.Find("Scan").Upload(ctx, []string{b}))
	assert.Equal(t, []string{"b.txt: two"}, took("1"))
}

func TestPopup(t *testing.T) {
	t.Parallel()
	ctx := t.Context()
	site := browsertest.Serve(t, map[string]string{
		"/": `<a href=/terms?link target=_blank>Terms</a> <button onclick="const w = window.open(); setTimeout(() => w.location = '/terms?late', 100)">Later</button>
			<button>Nothing</button>`,
		"/terms": `<button onclick="this.value = location.search + ' ' + innerWidth">Agree</button>`,
	})
	page := newClient(t, descry.Options{Rungs: []string{"semantic"}}).Page(browsertest.Open(t, browsertest.Browser(t), site.URL, 1))
	for description, want := range map[string]string{"Terms": "?link 1280", "Later": "?late 1280"} {
		popup, err := page.Popup(ctx, func() error { return page.Find(description).Click(ctx) })
		require.NoError(t, err)
		require.NoError(t, popup.Find("Agree").Click(ctx))
		assert.Equal(t, want, eval[string](t, popup, "document.querySelector('button').value"))
	}
	_, err := page.Popup(ctx, func() error { return page.Find("Nothing").Click(ctx) }, briefly)
	require.ErrorIs(t, err, descry.ErrNotFound, "the earlier popups do not count")
	_, err = page.Popup(ctx, func() error { return errors.Join(page.Find("Terms").Click(ctx), page.Find("Later").Click(ctx)) })
	require.ErrorIs(t, err, descry.ErrAmbiguous)
	_, err = page.Popup(ctx, func() error { return os.ErrClosed })
	assert.Equal(t, os.ErrClosed, err)
	_, err = page.Popup(ctx, nil)
	require.ErrorContains(t, err, "nil")
}

func TestAnsweringDialogs(t *testing.T) {
	t.Parallel()
	ctx := t.Context()
	page := openHTML(t, browsertest.Browser(t), descry.Options{}, `<script>var clicked = []</script>
		<button onclick="clicked.push(String(confirm('Sure?')), String(confirm('Really?')))">Remove</button>
		<button onclick="setTimeout(() => clicked.push(prompt('Name?', 'Untitled')), 50)">Rename</button>`)
	said := func(message string, err error) string {
		require.NoError(t, err)
		return message
	}
	_, err := page.AcceptDialog(ctx, briefly)
	require.ErrorIs(t, err, descry.ErrNotFound)

	require.NoError(t, page.Find("Remove").Click(ctx))
	_, err = page.AnswerDialog(ctx, "yes")
	require.ErrorContains(t, err, "takes no text")
	assert.Equal(t, "Sure?", said(page.AcceptDialog(ctx)))
	assert.Equal(t, "Really?", said(page.DismissDialog(ctx)))
	require.NoError(t, page.Find("Rename").Click(ctx))
	assert.Equal(t, "Name?", said(page.AcceptDialog(ctx)))
	require.NoError(t, page.Find("Rename").Click(ctx))
	assert.Equal(t, "Name?", said(page.AnswerDialog(ctx, `"Plan" 二`)))
	assert.Equal(t, []string{"true", "false", "Untitled", `"Plan" 二`}, clicked(t, page))
}

func TestADialogOnLoad(t *testing.T) {
	browsertest.Slow(t)
	t.Parallel()
	page := openHTML(t, browsertest.Browser(t), descry.Options{}, `<script>var clicked = [String(confirm('Resume?'))]</script>`)
	_, err := page.AcceptDialog(t.Context(), briefly)
	require.NoError(t, err)
	assert.Equal(t, []string{"true"}, clicked(t, page))
}
