package descry_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"image"
	"image/color"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/descry/descry"
	"github.com/descry/descry/internal/browsertest"
	"github.com/descry/descry/internal/modeltest"
)

func TestMasksAndSecrets(t *testing.T) {
	t.Parallel()
	const key, typed = "sk-key-marker", "typed-marker"
	secret := color.RGBA{0xff, 0x00, 0xff, 0xff} // everything private has this colour
	var leaks atomic.Int32
	see := seeColours()
	opts, server := withModel(t, func(call modeltest.Call) string {
		for _, img := range call.Images {
			if !modeltest.Find(img, secret).Empty() {
				leaks.Add(1)
			}
		}
		assert.NotContains(t, call.System+call.Prompt, typed)
		return see(call)
	})
	var logs bytes.Buffer
	opts.APIKey, opts.Mask, opts.Screenshots, opts.Refine = key, []string{".card", "500, 100, 120, 40"}, "always", "always"
	opts.Replay, opts.Record = filepath.Join(opts.Dir, "replies"), true
	opts.Logger = slog.New(slog.NewJSONHandler(&logs, &slog.HandlerOptions{Level: slog.LevelDebug}))
	d := newClient(t, opts)
	page := d.Page(browsertest.HTML(t, browsertest.Browser(t), browsertest.Canvas(swatches+`.concat({x: 500, y: 100, fill: '#f0f'})`, `
		<label>Password <input type=password maxlength=20 style="background: #f0f"></label>
		<span class=card style="background: #f0f">Visa 4242 4242</span>
		<iframe height=50 srcdoc="<input type=password style='background: #f0f'>"></iframe>`)))

	ctx := t.Context()
	require.NoError(t, page.Find("Password").Fill(ctx, typed))
	require.NoError(t, page.Find("the red swatch").Click(ctx))
	tooLong := page.Find("Password").Fill(ctx, typed+typed)
	require.Error(t, tooLong)
	nearMiss := page.Find("Visa").Click(ctx, briefly)
	require.Error(t, nearMiss)
	require.NoError(t, d.Close())
	require.Positive(t, server.Calls())
	assert.Zero(t, leaks.Load(), "masked pixels reached the model")

	written := fmt.Sprintf("%s %+v %+v %+v", logs.String(), tooLong, nearMiss, d)
	require.NoError(t, filepath.WalkDir(opts.Dir, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := os.ReadFile(path)
		if img, _, err := image.Decode(bytes.NewReader(data)); err == nil {
			assert.Empty(t, modeltest.Find(img, secret), path)
		}
		written += string(data)
		return err
	}))
	assert.Contains(t, written, "the red swatch")
	assert.NotContains(t, written, key)
	assert.NotContains(t, written, typed)
	assert.NotContains(t, written, "4242 4242")
}

func TestPrintedOptionsHideTheKey(t *testing.T) {
	t.Parallel()
	opts := descry.Options{Model: "some-model", APIKey: "sk-marker", BaseURL: "https://user:marker@models.example/v1"}
	var out bytes.Buffer
	for _, v := range []any{opts, &opts, struct{ O descry.Options }{opts}} {
		fmt.Fprintf(&out, "%v %+v %#v %s %q", v, v, v, v, v)
		require.NoError(t, json.NewEncoder(&out).Encode(v))
		slog.New(slog.NewTextHandler(&out, nil)).Info("", "options", v)
		slog.New(slog.NewJSONHandler(&out, nil)).Info("", "options", v)
	}
	assert.Contains(t, out.String(), "some-model")
	assert.NotContains(t, out.String(), "marker")
}

func TestAPartlyMaskedTextIsNotRead(t *testing.T) {
	browsertest.Slow(t)
	t.Parallel()
	browsertest.NeedOCR(t)
	html := browsertest.Canvas(`[{label: 'Visa ending in 4141', x: 40, y: 40, w: 200, fill: '#fff'}, {label: 'Paid in full', x: 40, y: 140, w: 200}]`, "")
	page := openHTML(t, browsertest.Browser(t), descry.Options{Mask: []string{"173,48,40,24"}}, html)
	text, err := page.Find("Visa ending in").Text(t.Context())
	assert.ErrorIs(t, err, descry.ErrUnsure)
	assert.ErrorContains(t, err, "a part of it is masked")
	assert.Empty(t, text)
	text, err = page.Find("Paid in full").Text(t.Context())
	require.NoError(t, err)
	assert.Equal(t, "Paid in full", text)
}

func TestAMaskedFieldLendsItsLabelToNoOther(t *testing.T) {
	browsertest.Slow(t)
	t.Parallel()
	browsertest.NeedOCR(t)
	const country = `<select id=country><option>France<option>Portugal</select>`
	for name, html := range map[string]string{
		"another label follows": `Name <input type=password id=who value=s3cret> Country ` + country,
		"an input follows":      `Name <input type=password id=who value=s3cret> ` + country,
		"a label is masked too": `Name <span class=secret style="display: inline-block; padding: 30px 0"><input id=who> Country</span> ` + country,
	} {
		t.Run(name, func(t *testing.T) {
			opts := pixelsOnly()
			opts.Mask = []string{".secret"}
			page := openHTML(t, browsertest.Browser(t), opts, `<body style="font: 16px Arial; margin: 40px">`+html)
			_, err := page.Find("the Name field").Locate(t.Context(), briefly)
			require.ErrorIs(t, err, descry.ErrUnsure)

			// What was stored for the masked screen would be served on this one.
			page.Rod().MustEval(`() => { who.type = 'text'; document.querySelector('.secret')?.classList.remove('secret') }`)
			match, err := page.Find("the Name field").Locate(t.Context())
			require.NoError(t, err)
			assert.Equal(t, "who", page.Rod().MustEval(`(x, y) => document.elementFromPoint(x, y).id`, match.Point.X, match.Point.Y).Str())
		})
	}
}

func TestALabelNamesNothingBeyondAMask(t *testing.T) {
	browsertest.Slow(t)
	t.Parallel()
	browsertest.NeedOCR(t)
	opts := pixelsOnly()
	opts.Mask = []string{".secret"}
	page := openHTML(t, browsertest.Browser(t), opts, `<style>body { font: 16px Arial; margin: 40px } p { margin: 60px 0 }</style>
		<p style="border-block: 1px solid #ccc; padding: 8px"><input type=checkbox> Carla &emsp; <span class=secret>carla@example.com</span> &emsp; <button>Edit</button>
		<p>Volume <span class=secret><input type=range> Bass</span> <input type=range>
		<p>Alice <span class=secret><input type=checkbox> &emsp; Bob</span> <input type=checkbox>
		<p>Password<br><input type=password value=s3cret><br><input>
		<p>Code<br><small style="color: #888">To <span class=secret>ann@example.com</span></small><br><input>`)
	for _, description := range []string{"the Volume slider", "the Alice checkbox", "the Password field"} {
		_, err := page.Find(description).Locate(t.Context(), briefly)
		assert.ErrorContains(t, err, "is masked", description)
	}
	_, err := page.Find("the Alice checkboxes").Count(t.Context(), briefly)
	assert.ErrorIs(t, err, descry.ErrUnsure)
	for _, description := range []string{"the Carla checkbox", "Edit in the row of Carla", "the Code field"} {
		_, err := page.Find(description).Locate(t.Context())
		assert.NoError(t, err, description)
	}
}

func TestAPositionStandsForNothingBeyondAMask(t *testing.T) {
	browsertest.Slow(t)
	t.Parallel()
	browsertest.NeedOCR(t)
	page := openHTML(t, browsertest.Browser(t), pixelsOnly(), `<style>body { font: 16px Arial; margin: 40px } input { padding: 6px }</style>
		Email<br><input><br><br>Password<br><input type=password value=s3cret><p><button id=go>Sign in</button>`)
	_, err := page.Find("the field next to Password").Locate(t.Context(), briefly)
	assert.ErrorContains(t, err, "is masked")
	_, err = page.Find("the field below the Email field").Locate(t.Context(), briefly)
	assert.ErrorIs(t, err, descry.ErrUnsure, "a field is not below itself")
	match, err := page.Find("Sign in below Password").Locate(t.Context())
	require.NoError(t, err)
	assert.Equal(t, "go", page.Rod().MustEval(`(x, y) => document.elementFromPoint(x, y).id`, match.Point.X, match.Point.Y).Str())
}
