package descry_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/descry/descry"
	"github.com/descry/descry/fallback"
	"github.com/descry/descry/internal/browsertest"
	"github.com/descry/descry/internal/imagefile"
	"github.com/descry/descry/internal/modeltest"
)

const editor = `[
	{label: 'Save', x: 40, y: 20}, {label: 'Submit', x: 180, y: 20}, {label: 'Saving draft', x: 320, y: 20},
	...['Style', 'Filters'].flatMap((title, i) => [
		{id: title + ' panel', x: 700, y: 100 + 250 * i, w: 400, h: 200, fill: '#eef1f5'},
		{label: title, x: 710, y: 110 + 250 * i, fill: '#eef1f5'},
		{id: title + '/Apply', label: 'Apply', x: 950, y: 240 + 250 * i, fill: '#2456d6', ink: '#fff'},
	]),
]`

func TestTextRung(t *testing.T) {
	t.Parallel()
	browsertest.NeedOCR(t)
	ctx := t.Context()
	page := openHTML(t, browsertest.Browser(t), descry.Options{}, browsertest.Canvas(editor, "<h3>Submit</h3>"))

	match, err := page.Find("the Save button").Locate(ctx)
	require.NoError(t, err)
	assert.Equal(t, fallback.Text, match.Source)
	match, err = page.Find("the Save button").Locate(ctx)
	require.NoError(t, err)
	assert.Equal(t, fallback.Cache, match.Source)

	require.NoError(t, page.Find("Apply in the Filters panel").Click(ctx))
	require.NoError(t, page.Find("Apply").In(page.Find("the Style panel")).Click(ctx))
	require.NoError(t, page.Find("the Submit button").Click(ctx), "the heading of that name is no button")
	assert.Equal(t, []string{"Filters/Apply", "Style/Apply", "Submit"}, clicked(t, page))

	for description, want := range map[string]error{
		"Save As": descry.ErrNotFound, "Reset": descry.ErrNotFound, "Apply in the Layers panel": descry.ErrNotFound,
		"Apply": descry.ErrAmbiguous, "Submit": descry.ErrAmbiguous, "the blue button": descry.ErrAmbiguous, "the trash icon": descry.ErrUnsure,
	} {
		assert.ErrorIs(t, page.Find(description).Click(ctx, briefly), want, description)
	}
	assert.Len(t, clicked(t, page), 3)

	e := refused(t, page.Find("Save As").Click(ctx, briefly), descry.ErrNotFound)
	var rungs []fallback.Source
	for _, v := range e.Verdicts {
		rungs = append(rungs, v.Rung)
		assert.Contains(t, e.Error(), v.Reason)
	}
	assert.Subset(t, rungs, []fallback.Source{fallback.Semantic, fallback.Cache, fallback.Text, fallback.Model})
	assert.ErrorContains(t, e, "DESCRY_MODEL")

	t.Run("waits", func(t *testing.T) {
		saving := page.Find("Saving draft")
		require.NoError(t, saving.WaitVisible(ctx))
		require.ErrorIs(t, saving.WaitGone(ctx, briefly), descry.ErrBlocked)
		require.ErrorIs(t, page.Find("the trash icon").WaitGone(ctx, briefly), descry.ErrUnsure)
		eval[any](t, page, `setTimeout(() => { things[2].label = 'All stored'; draw() }, 300)`)
		require.NoError(t, saving.WaitGone(ctx))
		text, err := page.Find("all stored").Text(ctx)
		require.NoError(t, err)
		assert.Equal(t, "All stored", text)
	})
}

// What a dialog dims can be waited for and read, but takes no input, whether it is drawn or in the DOM.
func TestBehindADialog(t *testing.T) {
	browsertest.Slow(t)
	t.Parallel()
	browsertest.NeedOCR(t)
	b := browsertest.Browser(t)
	for name, html := range map[string]string{
		"DOM": `<script>var clicked = []</script><button onclick="clicked.push('Publish')">Publish</button>
			<dialog id=d><p>Unsaved changes</p><button>Continue</button></dialog><script>d.showModal()</script>`,
		"canvas": browsertest.Canvas(`[{label: 'Publish', x: 40, y: 20}, {x: 0, y: 0, w: 1200, h: 700, fill: '#0007'}, {x: 440, y: 250, w: 400, h: 200, fill: '#fff'},
			{label: 'Unsaved changes', x: 560, y: 280, w: 160, fill: '#fff'}, {label: 'Continue', x: 580, y: 380}]`, `<style>body { background: #888 }</style>`),
	} {
		t.Run(name, func(t *testing.T) {
			ctx, page := t.Context(), openHTML(t, b, descry.Options{}, html)
			publish := page.Find("Publish")
			require.NoError(t, publish.WaitVisible(ctx))
			text, err := publish.Text(ctx)
			require.NoError(t, err)
			assert.Equal(t, "Publish", text)
			assert.ErrorIs(t, publish.WaitGone(ctx, briefly), descry.ErrBlocked)
			assert.ErrorIs(t, publish.Click(ctx, briefly), descry.ErrBlocked, "what a wait found must not reach a click through the cache")
			assert.Empty(t, clicked(t, page))
		})
	}
}

// A node editor's number widget: arrows touch its label, and a click opens a prompt beside it.
func TestStepperWithAPrompt(t *testing.T) {
	browsertest.Slow(t)
	t.Parallel()
	browsertest.NeedOCR(t)
	page := openHTML(t, browsertest.Browser(t), descry.Options{}, browsertest.Canvas(`[]`, `<script>
		pen.fillStyle = '#222';
		pen.fill(new Path2D('M171 214l10-5v10z'));
		Object.assign(pen, {font: '12px Arial', textAlign: 'left'}).fillText('value', 185, 218);
		canvas.onclick = () => {
			document.body.insertAdjacentHTML('beforeend', '<input style="position: absolute; left: 250px; top: 200px">');
			document.querySelector('input').focus();
		};</script>`))
	require.NoError(t, page.Find("value").Fill(t.Context(), "42"))
	assert.Equal(t, []string{"42"}, eval[[]string](t, page, `[...document.querySelectorAll('input')].map((el) => el.value)`))
}

func TestOCRContradictsAModelThatAlwaysPoints(t *testing.T) {
	t.Parallel()
	browsertest.NeedOCR(t)
	opts, _ := withModel(t, func(modeltest.Call) string {
		return `{"candidates":[{"label":"Save As","box":[0.031,0.025,0.125,0.075],"confidence":0.99}]}`
	})
	opts.Rungs, opts.Refine = nil, "off"
	page := openHTML(t, browsertest.Browser(t), opts, browsertest.Canvas(editor, ""))
	e := refused(t, page.Find("Save As").Click(t.Context(), briefly), descry.ErrNotFound)
	require.NotEmpty(t, e.Candidates)
	assert.Contains(t, e.Candidates[0].Rejected, "Save")
	assert.Empty(t, clicked(t, page))
}

func TestWithoutTesseractTheErrorSaysSo(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	img, err := imagefile.Load("testdata/screens/corpus/konva@1.png")
	require.NoError(t, err)
	_, err = newClient(t, descry.Options{}).Screen(img, descry.Viewport{}).Find("Save").Locate(t.Context())
	assert.Regexp(t, "(?i)tesseract", refused(t, err, descry.ErrUnsure).Error())
}

func TestALanguageByAnotherName(t *testing.T) {
	img, err := imagefile.Load("testdata/screens/corpus/konva@1.png")
	require.NoError(t, err)
	browsertest.NeedOCR(t)
	browsertest.NeedPPOCR(t)
	_, err = newClient(t, descry.Options{OCR: "auto", Languages: "en"}).Screen(img, descry.Viewport{}).Find("Save").Locate(t.Context())
	assert.ErrorContains(t, err, `its name is "eng"`)
}
