package descry_test

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/descry/descry"
	"github.com/descry/descry/internal/browsertest"
)

// game draws sprites of 48 by 48 on a canvas, and notes the id of each whose paint is clicked.
const game = `<!doctype html><body style="margin: 0"><canvas style="display: block; width: 800px; height: 500px"></canvas>
<section aria-label=East style="position: absolute; left: 400px; top: 0; width: 400px; height: 500px; pointer-events: none"></section>
<button onclick="clicked.push('button')">the tower</button>
<script>
var clicked = [], sprites = [], canvas = document.querySelector('canvas'), pen = canvas.getContext('2d');
const tower = 'M8 48V16H4V0h10v6h6V0h8v6h6V0h10v16h-4v32z', hook = 'M0 0h12v36h36v12H0z';
function paint(pen, {x = 0, y = 0, path = tower, fill = '#a33', door = '#fd5'}) {
	pen.translate(x, y);
	pen.fillStyle = fill;
	pen.fill(new Path2D(path));
	pen.fillStyle = door;
	pen.fillRect(18, 38, 12, 10);
	pen.translate(-x, -y);
}
function show(next, veil) {
	[sprites, clicked, canvas.width, canvas.height] = [next, [], 800 * devicePixelRatio, 500 * devicePixelRatio];
	pen.scale(devicePixelRatio, devicePixelRatio);
	const fill = (style, ...box) => Object.assign(pen, {fillStyle: style}).fillRect(...box);
	const write = (text, x, y) => Object.assign(pen, {fillStyle: '#111', font: '16px Arial'}).fillText(text, x, y);
	fill('#cfe3b8', 0, 0, 800, 500);
	for (let i = 0; i < 12; i++) write('Wave ' + i + ' is coming', 20 + i % 4 * 200, [24, 440, 470][i >> 2]);
	sprites.forEach((s) => paint(pen, s));
	if (!veil) return;
	fill(veil, 0, 0, 800, 500);
	fill('#fff', 250, 170, 300, 160);
	['Paused', 'The game waits for you.', 'Resume'].forEach((text, i) => write(text, 274, 205 + 48 * i));
}
function picture(sprite, scale) {
	const c = Object.assign(document.createElement('canvas'), {width: 48 * scale, height: 48 * scale});
	c.getContext('2d').scale(scale, scale);
	paint(c.getContext('2d'), sprite);
	return c.toDataURL().split(',')[1];
}
canvas.onclick = (e) => clicked.push(sprites.find((s) => new OffscreenCanvas(48, 48).getContext('2d').isPointInPath(new Path2D(s.path ?? tower), e.x - s.x, e.y - s.y))?.id ?? 'nothing');
</script>`

const (
	oneTower  = `[{id: 'a', x: 100, y: 100}, {id: 'blue', x: 300, y: 100, fill: '#35b'}]`
	twoTowers = `[{id: 'a', x: 100, y: 100}, {id: 'b', x: 600, y: 110}]`
)

func openGame(t *testing.T, opts descry.Options, dpr float64) *descry.Page {
	server := browsertest.Serve(t, map[string]string{"/": game})
	return newClient(t, opts).Page(browsertest.Open(t, browsertest.Browser(t), server.URL, dpr))
}

func show(t *testing.T, page *descry.Page, args string) {
	eval[any](t, page, "show("+args+")")
}

// sprite returns the file of a sprite, with a transparent ground.
func sprite(t *testing.T, page *descry.Page, js string, scale int) image.Image {
	img, err := png.Decode(bytes.NewReader(eval[[]byte](t, page, fmt.Sprintf("picture(%s, %d)", js, scale))))
	require.NoError(t, err)
	return img
}

func TestLikeAtAnyRatio(t *testing.T) {
	browsertest.Slow(t)
	t.Parallel()
	for _, dpr := range []float64{1, 2} {
		page := openGame(t, descry.Options{}, dpr)
		for _, scale := range []int{1, 2} {
			show(t, page, oneTower)
			require.NoError(t, page.Find("the tower").Like(sprite(t, page, "{}", scale)).Click(t.Context()))
			require.NoError(t, page.Find("the tower").Like(sprite(t, page, "{fill: '#35b'}", scale)).Click(t.Context()))
			assert.Equal(t, []string{"a", "blue"}, clicked(t, page), "DPR %v, picture at %d", dpr, scale)
		}
	}
}

func TestLike(t *testing.T) {
	browsertest.Slow(t)
	t.Parallel()
	opts, model := withModel(t, seeColours())
	opts.Rungs = nil
	page := openGame(t, opts, 1)
	picture := sprite(t, page, "{}", 1)
	find := func(description string) descry.Locator { return page.Find(description).Like(picture) }
	tower, east := find("the tower"), page.Find("East").Selector("section")
	for _, c := range []struct {
		name, show string
		target     descry.Locator
		clicks     string
		err        error
	}{
		{"one", oneTower, tower, "a", nil},
		{"moved", `[{id: 'a', x: 411.5, y: 290}]`, tower, "a", nil},
		{"hollow", `[{id: 'hook', x: 100, y: 100, path: hook}]`, page.Find("the hook").Like(sprite(t, page, "{path: hook}", 1)), "hook", nil},
		{"absent", `[{id: 'blue', x: 100, y: 100, fill: '#35b'}]`, tower, "", descry.ErrNotFound},
		{"near", `[{id: 'a', x: 100, y: 100, door: '#d9b430'}]`, tower, "", descry.ErrUnsure},
		{"two", twoTowers, tower, "", descry.ErrAmbiguous},
		{"second", twoTowers, find("the second tower"), "b", nil},
		{"third", twoTowers, find("the third tower"), "", descry.ErrNotFound},
		{"left", twoTowers, find("the left tower"), "a", nil},
		{"on the right", twoTowers, find("the tower on the right"), "b", nil},
		{"right, in Chinese", twoTowers, find("右边的塔"), "b", nil},
		{"a name with of", oneTower, find("the bag of gold"), "a", nil},
		{"a quoted name", oneTower, find(`"Tower of London"`), "a", nil},
		{"scope", twoTowers, tower.In(east), "b", nil},
		{"outside the scope", oneTower, tower.In(east), "", descry.ErrNotFound},
		{"as a scope", twoTowers, tower.In(find("the last tower")), "b", nil},
		{"dark backdrop", oneTower + ", '#0008'", tower, "", descry.ErrUnsure},
	} {
		t.Run(c.name, func(t *testing.T) {
			show(t, page, c.show)
			if c.err != nil {
				_ = refused(t, c.target.Click(t.Context(), briefly), c.err)
				assert.Empty(t, clicked(t, page))
				return
			}
			require.NoError(t, c.target.Click(t.Context()))
			assert.Equal(t, []string{c.clicks}, clicked(t, page))
		})
	}

	t.Run("pictured behind a backdrop", func(t *testing.T) {
		show(t, page, oneTower+", '#0008'")
		dimmed := page.Find("the tower").Like(screenshot(t, page).SubImage(image.Rect(94, 94, 154, 154)))
		_ = refused(t, dimmed.Click(t.Context(), briefly), descry.ErrBlocked)
		require.NoError(t, dimmed.WaitVisible(t.Context()))
		assert.Empty(t, clicked(t, page))
	})
	t.Run("under an element", func(t *testing.T) {
		show(t, page, twoTowers)
		eval[any](t, page, `document.body.insertAdjacentHTML('beforeend', '<div id=d style="position: fixed; inset: 0"></div>')`)
		defer eval[any](t, page, "d.remove()")
		_ = refused(t, find("the left tower").Click(t.Context(), briefly), descry.ErrBlocked)
	})
	t.Run("comes and goes", func(t *testing.T) {
		show(t, page, "[]")
		eval[any](t, page, "setTimeout(() => show("+oneTower+"), 500)")
		require.NoError(t, tower.WaitVisible(t.Context()))
		require.Error(t, tower.WaitGone(t.Context(), briefly))
		eval[any](t, page, "setTimeout(() => show([]), 500)")
		require.NoError(t, tower.WaitGone(t.Context()))
	})
	t.Run("is copied", func(t *testing.T) {
		show(t, page, oneTower)
		own := sprite(t, page, "{}", 1).(*image.NRGBA)
		target := page.Find("the tower").Like(own)
		clear(own.Pix)
		require.NoError(t, target.Click(t.Context()))
	})
	assert.Zero(t, model.Calls())
}

func screenshot(t *testing.T, page *descry.Page) *image.RGBA {
	data, err := page.Rod().Screenshot(false, nil)
	require.NoError(t, err)
	img, err := png.Decode(bytes.NewReader(data))
	require.NoError(t, err)
	out := image.NewRGBA(img.Bounds())
	draw.Draw(out, out.Rect, img, image.Point{}, draw.Src)
	return out
}

// flags returns a picture of a flag in a colour, and a screen with that flag at each of xs.
func flags(c color.Color, xs ...int) (flag, screen *image.RGBA) {
	flag, screen = image.NewRGBA(image.Rect(0, 0, 40, 40)), image.NewRGBA(image.Rect(0, 0, 400, 200))
	draw.Draw(flag, image.Rect(0, 0, 6, 40), image.Black, image.Point{}, draw.Src)
	draw.Draw(flag, image.Rect(6, 0, 40, 26), image.NewUniform(c), image.Point{}, draw.Src)
	draw.Draw(screen, screen.Rect, image.White, image.Point{}, draw.Src)
	for _, x := range xs {
		draw.Draw(screen, flag.Rect.Add(image.Pt(x, 80)), flag, image.Point{}, draw.Over)
	}
	return flag, screen
}

func TestLikeOnAScreen(t *testing.T) {
	t.Parallel()
	ctx, viewport := t.Context(), descry.Viewport{Width: 400, Height: 200}
	red, two := flags(color.RGBA{200, 0, 0, 255}, 50, 300)
	green, _ := flags(color.RGBA{0, 160, 0, 255})
	screen := newClient(t, descry.Options{}).Screen(two, viewport)

	m, err := screen.Find("the second flag").Like(red).Locate(ctx)
	require.NoError(t, err)
	assert.Equal(t, descry.Box{X: 300, Y: 80, W: 40, H: 40}, m.Box)
	_, err = screen.Find("the second flag").Like(green).Locate(ctx)
	_ = refused(t, err, descry.ErrNotFound)
	_, err = screen.Find("the flag").Like(red).Locate(ctx)
	assert.Len(t, refused(t, err, descry.ErrAmbiguous).Candidates, 2)

	masked := newClient(t, descry.Options{Mask: []string{"40,70,60,60"}}).Screen(two, viewport)
	m, err = masked.Find("the flag").Like(red).Locate(ctx)
	require.NoError(t, err)
	assert.InDelta(t, 300, m.Box.X, 1)

	_, wide := flags(color.Black, 0, 360)
	small := newClient(t, descry.Options{}).Screen(red, descry.Viewport{Width: 40, Height: 40})
	for _, c := range []struct {
		target descry.Locator
		want   string
	}{
		{screen.Find("the flag").Like(nil), "empty"},
		{screen.Find("the flag").Like((*image.RGBA)(nil)), "empty"},
		{screen.Find("the flag").Like(&image.Gray{}), "empty"},
		{screen.Find("the flag").Like(image.NewGray(red.Rect)), "blank"},
		{screen.Find("the flag").Like(image.White), "over the limit"},
		{small.Find("the flag").Like(wide), "larger than the screen"},
		{screen.Find("the flag").Like(red).In(screen.Find("the map").Like(nil)), "empty"},
		{screen.Find("the flag").Like(red).Selector("img"), "elector"},
		{screen.Find("the flag next to the gate").Like(red), "with In"},
		{screen.Find("the first flag in the Map panel").Like(red), "with In"},
		{screen.Find("the flag between the gates").Like(red), "with In"},
		{screen.Find("the middle flag").Like(red), "with In"},
		{screen.Find("大门旁边的旗子").Like(red), "with In"},
	} {
		_, err := c.target.Locate(ctx)
		assert.ErrorContains(t, err, c.want, c.target)
	}
}
