package descry_test

import (
	"bytes"
	"fmt"
	"image"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/descry/descry"
	"github.com/descry/descry/agent"
	"github.com/descry/descry/fallback"
	"github.com/descry/descry/internal/browsertest"
	"github.com/descry/descry/internal/imagefile"
	"github.com/descry/descry/internal/modeltest"
	"github.com/descry/descry/vision"
)

// numberOf returns a model that picks the listed thing whose line has some text.
func numberOf(text string) func(modeltest.Call) string {
	return func(c modeltest.Call) string {
		m := regexp.MustCompile(`(?m)^(\d+) .*` + regexp.QuoteMeta(text)).FindStringSubmatch(c.Prompt)
		if m == nil {
			return `{"candidates":[]}`
		}
		return fmt.Sprintf(`{"candidates":[{"number":%s,"confidence":0.95}]}`, m[1])
	}
}

func TestAPickIsPaidForOnceOnAnyMachine(t *testing.T) {
	browsertest.Slow(t)
	t.Parallel()
	browsertest.NeedOCR(t)
	html := browsertest.Canvas(`[{label: 'Archive', x: 40, y: 40}, {label: 'Publish', x: 240, y: 40}, {label: 'Preview', x: 440, y: 40}]`, "")
	site := browsertest.Serve(t, map[string]string{"/pr-123/app": html, "/pr-124/app": html})
	b := browsertest.Browser(t)
	opts, model := withModel(t, numberOf(`"Publish"`))
	opts.Dir, opts.Rungs = t.TempDir(), nil
	for path, dpr := range map[string]float64{"/pr-123/app": 1, "/pr-124/app": 2} {
		page := newClient(t, opts).Page(browsertest.Open(t, b, site.URL+path, dpr))
		require.NoError(t, page.Find("make it go live").Click(t.Context()))
		assert.Equal(t, []string{"Publish"}, clicked(t, page))
	}
	assert.Equal(t, 1, model.Calls())
}

func TestAPickIsNotServedForAnotherRow(t *testing.T) {
	t.Parallel()
	browsertest.NeedOCR(t)
	opts, model := withModel(t, func(c modeltest.Call) string {
		if !strings.Contains(c.Prompt, `"Kettle"`) {
			return `{"candidates":[]}`
		}
		return numberOf(`"Buy"`)(c)
	})
	opts.Rungs = nil
	page := openHTML(t, browsertest.Browser(t), opts, browsertest.Canvas(`[{label: 'Kettle', x: 40, y: 40, fill: '#fff'}, {label: 'Buy', x: 440, y: 40},
		{label: 'Kitchen shop and garden centre', x: 40, y: 300, w: 300, fill: '#fff'}, {label: '10:41', x: 40, y: 500, fill: '#fff'}]`, ""))
	buy := page.Find("purchase what boils water")
	require.NoError(t, buy.Click(t.Context()))
	eval[any](t, page, `things[3].label = '10:42', draw()`)
	require.NoError(t, buy.Click(t.Context()))
	assert.Equal(t, 1, model.Calls(), "a change elsewhere costs no call")
	eval[any](t, page, `things[0].label = 'Toaster', draw()`)
	assert.ErrorIs(t, buy.Click(t.Context(), descry.Timeout(time.Second)), descry.ErrNotFound)
	assert.Equal(t, []string{"Buy", "Buy"}, clicked(t, page))
}

// assertNotStored fails if any file under dir holds a text.
func assertNotStored(t *testing.T, dir, text string) {
	require.NoError(t, filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := os.ReadFile(path)
		assert.False(t, bytes.Contains(data, []byte(text)), path)
		return err
	}))
}

func TestAListKeepsTypedTextOutOfTheLog(t *testing.T) {
	browsertest.Slow(t)
	t.Parallel()
	browsertest.NeedOCR(t)
	opts, _ := withModel(t, numberOf(`"Publish"`))
	opts.Rungs = nil
	page := openHTML(t, browsertest.Browser(t), opts, browsertest.Canvas(`[{label: 'Publish', x: 240, y: 140}]`,
		`<label style="position: absolute; top: 60px; left: 200px; font: 16px Arial">API key <input style="font: inherit"></label>`))
	require.NoError(t, page.Find("API key").Fill(t.Context(), "plumtree"))
	require.NoError(t, page.Find("make it go live").Click(t.Context()))
	assertNotStored(t, opts.Dir, "plumtree")
}

func TestAListHidesAGoalsSecret(t *testing.T) {
	browsertest.Slow(t)
	t.Parallel()
	browsertest.NeedOCR(t)
	const secret = "plumtree"
	steps := []string{`{"action":"click","target":"put it on the clipboard"}`, `{"action":"done"}`}
	opts, _ := withModel(t, func(c modeltest.Call) (step string) {
		assert.NotContains(t, c.Prompt, secret)
		if strings.HasPrefix(c.Prompt, "On the screen, with x") || len(steps) == 0 {
			return numberOf(`"Copy"`)(c)
		}
		step, steps = steps[0], steps[1:]
		return step
	})
	opts.Rungs = nil
	page := openHTML(t, browsertest.Browser(t), opts, browsertest.Canvas(`[{label: '`+secret+`', x: 40, y: 40, fill: '#fff'}, {label: 'Copy', x: 240, y: 40}]`, ""))
	_, err := agent.Run(t.Context(), page, "copy the token", agent.Secret("key", secret))
	require.NoError(t, err)
	assert.Equal(t, []string{"Copy"}, clicked(t, page))
	assertNotStored(t, opts.Dir, secret)
}

func editorShot(t *testing.T) image.Image {
	browsertest.NeedOCR(t)
	img, err := imagefile.Load("testdata/screens/corpus/konva@1.png")
	require.NoError(t, err)
	return img
}

func TestTheSceneContradictsAPick(t *testing.T) {
	t.Parallel()
	img := editorShot(t)
	var picked string
	opts, _ := withModel(t, func(c modeltest.Call) string { return numberOf(picked)(c) })
	opts.Rungs = []string{"text", "outline", "model"}
	screen := newClient(t, opts).Screen(img, descry.Viewport{})
	for _, c := range []struct{ description, picked, reason string }{
		{"the bell icon", "trash icon", "it is the trash icon"},
		{"the purple quux button", `"Save"`, "is not purple"},
		{"the quux checkbox", `"Save"`, "no checkbox"},
		{"the Publish button", `"Save"`, `reads "Save"`},
	} {
		picked = c.picked
		_, err := screen.Find(c.description).Locate(t.Context())
		assert.ErrorContains(t, err, c.reason)
	}
	picked = `"Save"`
	_, err := screen.Find("click the Save button to keep the changes").Locate(t.Context())
	assert.NoError(t, err, "a sentence is no other label")
}

func TestAModelThatTakesNoImagesPicksAndIsReplayed(t *testing.T) {
	browsertest.Slow(t)
	t.Parallel()
	img, dir := editorShot(t), t.TempDir()
	save, err := newClient(t, descry.Options{}).Screen(img, descry.Viewport{}).Find("Save").Locate(t.Context())
	require.NoError(t, err)
	for _, blind := range []bool{true, false} {
		live := &modeltest.Simulated{Manner: modeltest.Manner{Blind: blind}}
		live.Tell(image.Rect(int(save.Box.X), int(save.Box.Y), int(save.Box.X+save.Box.W), int(save.Box.Y+save.Box.H)), image.Rectangle{}, 1)
		for _, model := range []vision.Model{vision.Record(live, dir, "simulated"), vision.Replay(dir)} {
			match, err := newClient(t, descry.Options{Vision: model}).Screen(img, descry.Viewport{}).Find("keep my work").Locate(t.Context())
			require.NoError(t, err)
			assert.Equal(t, fallback.Model, match.Source)
			assert.InDelta(t, save.Box.W, match.Box.W, 2, "the box is ours, with or without its border")
			assert.Equal(t, save.Box.Center(), match.Box.Center())
		}
	}
}
