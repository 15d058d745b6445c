package descry_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/descry/descry"
	"github.com/descry/descry/internal/browsertest"
)

// pixelsOnly makes a DOM page as opaque as a canvas, while it can still say what was done to it.
func pixelsOnly() descry.Options { return descry.Options{Rungs: []string{"cache", "text"}} }

const (
	trashIcon  = `<svg width=20 height=20 viewBox="0 0 24 24" fill=none stroke=#222 stroke-width=2><path d="M3 6h18M9 6V3h6v3M5 6l1 15h12l1-15M10 10v7M14 10v7"/></svg>`
	pencilIcon = `<svg width=20 height=20 viewBox="0 0 24 24" fill=none stroke=#222 stroke-width=2><path d="M3 21l1-5L17 3l4 4L8 20zM14 6l4 4"/></svg>`
	searchIcon = `<svg width=20 height=20 viewBox="0 0 24 24" fill=none stroke=#222 stroke-width=2><circle cx=10 cy=10 r=7 /><path d="M15 15l7 7"/></svg>`
)

func TestUnnamedIconButtons(t *testing.T) {
	t.Parallel()
	browsertest.NeedOCR(t)
	row := func(name string) string {
		return `<tr><td>` + name + `<td>Member<td><button id=edit` + name + `>` + pencilIcon + `</button> <button id=delete` + name + `>` + trashIcon + `</button>`
	}
	page := openHTML(t, browsertest.Browser(t), descry.Options{}, parityStyle+logClicks+`<style>svg { pointer-events: none }</style>
		<div role=toolbar><button id=search>`+searchIcon+`</button></div><table>`+row("Ann")+row("Bob")+row("Carla")+`</table>`)
	ctx := t.Context()

	for _, description := range []string{"the magnifier", "搜索图标", "the pencil in the row of Ann", "the delete button for Bob", "the bin in the last row"} {
		require.NoError(t, page.Find(description).Click(ctx), description)
	}
	_ = refused(t, page.Find("the trash icon").Click(ctx, briefly), descry.ErrAmbiguous)
	_ = refused(t, page.Find("the gear icon").Click(ctx, briefly), descry.ErrUnsure)
	assert.Equal(t, []string{"search", "search", "editAnn", "deleteBob", "deleteCarla"}, clicked(t, page))
}

func TestControlsFromPixels(t *testing.T) {
	t.Parallel()
	browsertest.NeedOCR(t)
	page := openHTML(t, browsertest.Browser(t), pixelsOnly(), `<!doctype html>
		<style>body { font: 16px Arial; margin: 40px } p { margin: 28px 0 } input, select { font: inherit; padding: 6px } [type=checkbox], [type=radio] { width: 16px; height: 16px }</style>
		<p>Full name<br><input id=person style="margin-top: 6px">
		<p><input id=city placeholder="Your city">
		<p>Country <select id=country style="width: 200px"><option>Portugal<option>Spain</select>
		<p><input type=checkbox id=news> Send me news
		<p><input type=checkbox id=terms checked> Accept the terms
		<p><input type=radio name=speed id=slow checked> Standard &emsp; <input type=radio name=speed id=fast> Express
		<p>Volume <input type=range id=volume value=20 style="width: 300px; padding: 0; vertical-align: middle">`)
	ctx := t.Context()

	for description, want := range map[string]string{
		"the Full name field": "person", "Full name": "person", "the city input": "city", "the Country dropdown": "country", "the unchecked checkbox": "news",
	} {
		match, err := page.Find(description).Locate(ctx)
		require.NoError(t, err, description)
		assert.Equal(t, want, page.Rod().MustEval(`(x, y) => document.elementFromPoint(x, y).id`, match.Point.X, match.Point.Y).Str(), description)
	}
	for _, description := range []string{"the Full name dropdown", "the Express checkbox", "the Volume field"} {
		assert.Error(t, page.Find(description).Click(ctx, briefly), description)
	}

	for range 2 {
		require.NoError(t, page.Find("the Send me news checkbox").Check(ctx))
		require.NoError(t, page.Find("the Accept the terms checkbox").Uncheck(ctx))
		require.NoError(t, page.Find("the Express radio button").Check(ctx))
		assert.Equal(t, []bool{true, false, true}, eval[[]bool](t, page, "[news.checked, terms.checked, fast.checked]"))
	}
	require.NoError(t, page.Find("the Volume slider").At(0.75, 0.5).Click(ctx))
	assert.InDelta(t, 75, eval[float64](t, page, "+volume.value"), 4)
}

func TestAFarLineDoesNotProveARowEmpty(t *testing.T) {
	browsertest.Slow(t)
	t.Parallel()
	browsertest.NeedOCR(t)
	page := openHTML(t, browsertest.Browser(t), pixelsOnly(), `<body style="font: 16px Arial; margin: 40px">
		<input><p style="margin-top: 70px"><input type=checkbox> Carla <button style="margin-left: 200px">Edit</button>`)
	for _, description := range []string{"Edit in the row of Carla", "Edit next to Carla", "Edit for Carla"} {
		assert.Error(t, page.Find(description).WaitGone(t.Context(), briefly), description)
	}
}

func TestCodeInASentenceIsNoButton(t *testing.T) {
	browsertest.Slow(t)
	t.Parallel()
	browsertest.NeedOCR(t)
	page := openHTML(t, browsertest.Browser(t), pixelsOnly(), `<body style="font: 14px Arial; margin: 40px">
		<p>Please do not <kbd style="font: inherit; border: 1px solid #555; border-radius: 3px; padding: 1px 3px">Delete</kbd> this file today`)
	_, err := page.Find("the Delete button").Locate(t.Context(), briefly)
	assert.Error(t, err)
}
