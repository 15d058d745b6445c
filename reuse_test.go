package descry_test

import (
	"context"
	"image"
	"image/draw"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/descry/descry"
	"github.com/descry/descry/internal/browsertest"
	"github.com/descry/descry/internal/imagefile"
	"github.com/descry/descry/internal/modeltest"
)

// This file tests what a lookup spares itself.

func TestAnImageThatIsDrawnOverIsReadAfresh(t *testing.T) {
	t.Parallel()
	browsertest.NeedOCR(t)
	saved, err := imagefile.Load("testdata/screens/corpus/konva@1.png")
	require.NoError(t, err)
	buffer := image.NewRGBA(saved.Bounds())
	draw.Draw(buffer, buffer.Rect, saved, image.Point{}, draw.Src)
	d := newClient(t, descry.Options{})
	_, err = d.Screen(buffer, descry.Viewport{}).Find("Save").Locate(t.Context())
	require.NoError(t, err)

	draw.Draw(buffer, buffer.Rect, image.White, image.Point{}, draw.Src)
	_, err = d.Screen(buffer, descry.Viewport{}).Find("Save").Locate(t.Context())
	assert.ErrorIs(t, err, descry.ErrNotFound)
}

func TestWhatOnlyAModelCouldFindIsNotWaitedFor(t *testing.T) {
	t.Parallel()
	browsertest.NeedOCR(t)
	const description = "the shape that warns of danger"
	b, dir := browsertest.Browser(t), t.TempDir()
	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
	defer cancel()
	page := openHTML(t, b, descry.Options{Dir: dir, Timeout: time.Hour}, browsertest.Canvas(swatches, ""))
	e := refused(t, page.Find(description).Click(ctx), descry.ErrUnsure)
	assert.Contains(t, e.Hint, "only a model")
	assert.Empty(t, clicked(t, page))

	// Once a model has answered, the page that proves its answer is worth waiting for.
	site := browsertest.Serve(t, map[string]string{
		"/app":   browsertest.Canvas(swatches, ""),
		"/login": browsertest.Canvas("[]", `<button onclick="setTimeout(() => location = '/app', 2000)">Enter</button>`),
	})
	opts, _ := withModel(t, func(call modeltest.Call) string {
		call.Prompt = "red " + call.Prompt
		return seeColours()(call)
	})
	opts.Dir = dir
	require.NoError(t, newClient(t, opts).Page(browsertest.Open(t, b, site.URL+"/app", 1)).Find(description).Click(ctx))
	page = newClient(t, descry.Options{Dir: dir}).Page(browsertest.Open(t, b, site.URL+"/login", 1))
	require.NoError(t, page.Find("Enter").Click(ctx))
	require.NoError(t, page.Find(description).Click(ctx))
	assert.Equal(t, []string{"red"}, clicked(t, page))
}
