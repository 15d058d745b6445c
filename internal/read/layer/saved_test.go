package layer

import (
	"image"
	"image/color"
	"image/draw"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/disintegration/imaging"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/descry/descry/coords"
	"github.com/descry/descry/internal/browsertest"
	"github.com/descry/descry/internal/ink"
)

// shown is the layers of a saved screen, model-labelled, in CSS pixels.
type shown struct {
	sheet  image.Rectangle // on a backdrop that covers the screen
	window image.Rectangle // with no backdrop
	popup  image.Rectangle
	// missed and extra are known faults: the window or popup is not found, or one is where there is none.
	missed, extra bool
}

// layered lists the saved screens that have a layer, or are taken to. The others have none.
func layered() map[string]shown {
	r := image.Rect
	return map[string]shown{
		"adminlte-modal@1":    {sheet: r(391, 28, 889, 241)},
		"jupyterlab-dialog@1": {sheet: r(490, 314, 790, 486)},
		"nodered-export@2":    {sheet: r(290, 96, 990, 702)},
		"nodered-inject@1":    {sheet: r(383, 48, 1280, 800)}, // the sidebar stays in reach
		"nodered-settings@1":  {sheet: r(249, 48, 962, 800)},
		"streamlit-dialog@1":  {sheet: r(385, 48, 890, 297)},
		"swagger-authorize@2": {sheet: r(316, 105, 964, 694)},
		"gradio-settings@1":   {sheet: r(330, 0, 1280, 800)},
		"locust-edit-dark@1":  {sheet: r(193, 158, 1087, 641)},
		"flutter-f10":         {sheet: r(500, 312, 780, 488)},
		"flutter-fg1":         {sheet: r(500, 312, 780, 488)},

		"adminlte-drawer@1":         {popup: r(1030, 57, 1280, 800)},
		"adminlte-tables@1":         {popup: r(899, 51, 1177, 250)},
		"jupyterlab-context-dark@2": {popup: r(95, 283, 450, 752)},
		"jupyterlab-file-menu@1":    {popup: r(34, 25, 395, 679)},
		"jupyterlab-view-zh@1":      {popup: r(122, 25, 406, 689)},
		"streamlit-menu@1":          {popup: r(1067, 48, 1262, 341)},
		"gtk-vw2":                   {popup: r(359, 193, 702, 570)},

		"jupyterlab-menu-dark@1": {popup: r(315, 25, 639, 434), missed: true},
		"jupyterlab-notebook@1":  {popup: r(209, 25, 615, 322), missed: true},
		"nodered-menu@1":         {popup: r(1018, 40, 1280, 500), missed: true},
		"nodered-menu-zh@1":      {popup: r(1018, 40, 1280, 500), missed: true},
		"gentelella-tables@1":    {popup: r(1060, 57, 1280, 222), missed: true},
		"agcharts-a6":            {popup: r(400, 303, 520, 355), missed: true},
		"flutter-f11":            {popup: r(0, 752, 1280, 800), missed: true},
		"flutter-fg7":            {popup: r(0, 752, 1280, 800), missed: true},
		"gentelella-inbox@1":     {window: r(640, 580, 1280, 800), missed: true},
		"gtk-v3":                 {window: r(92, 50, 1190, 750), missed: true},
		"gtk-v3x":                {window: r(92, 50, 1190, 750), missed: true},
		"gtk-vw1":                {window: r(92, 50, 1190, 750), missed: true},
		"gtk-v9":                 {window: r(423, 269, 857, 570), missed: true},
		"gtk-vx1":                {window: r(423, 269, 857, 570), missed: true},
		"gtk-vx2":                {window: r(423, 269, 857, 570), missed: true},
		"gtk-x2":                 {window: r(423, 269, 857, 570), missed: true},
		"gtk-v11":                {window: r(423, 269, 857, 570), missed: true, extra: true}, // the window under it

		"jupyterlab-settings@1": {extra: true}, // a list
		"mlflow-runs@1":         {extra: true}, // a picture of a window
	}
}

// saved returns the paths of the screens in some folders of testdata/screens, by name.
func saved(t testing.TB, patterns ...string) map[string]string {
	paths := map[string]string{}
	for _, pattern := range patterns {
		found, err := filepath.Glob("../../../testdata/screens/" + pattern + ".png")
		require.NoError(t, err)
		require.NotEmpty(t, found, pattern)
		for _, path := range found {
			paths[strings.TrimSuffix(filepath.Base(path), ".png")] = path
		}
	}
	return paths
}

func load(t testing.TB, path string) *coords.Frame {
	data, err := os.ReadFile(path)
	require.NoError(t, err)
	if strings.Contains(path, "@2") {
		return decode(t, data, 2)
	}
	return decode(t, data, 1)
}

func TestSavedScreens(t *testing.T) {
	const same = 0.85 // of the overlap
	for name, path := range saved(t, "twins/screens/*", "more1/screens/*", "faults/*") {
		t.Run(name, func(t *testing.T) {
			browsertest.Sample(t)
			f, want := load(t, path), layered()[name]
			l := Read(f, ink.Lines(f))
			if want.sheet.Empty() {
				assert.Empty(t, l.Backdrop)
			} else {
				assert.Equal(t, f.Image.Rect, l.Backdrop)
			}
			got, box := l.Dialogs, want.sheet.Union(want.window)
			for _, p := range l.Popups {
				got = append(got, p.Box)
			}
			if !want.popup.Empty() {
				box = want.popup
				assert.Empty(t, l.Dialogs)
			}
			box = image.Rectangle{box.Min.Mul(int(f.Scale())), box.Max.Mul(int(f.Scale()))}
			others := slices.DeleteFunc(slices.Clone(got), func(r image.Rectangle) bool { return overlap(r, box) > same })
			if !box.Empty() && !want.missed {
				assert.Len(t, got, len(others)+1, "%v is among %v", box, got)
			}
			if !want.extra {
				assert.Empty(t, others)
			}
		})
	}
}

func TestThinBackdropsAndGreyPanes(t *testing.T) {
	for name, path := range saved(t, "more4/screens/pocketbase-[257]@*", "more4/screens/airflow-5@1", "more3/screens/mailpit-2@2", "more5/screens/appbuilder-2@2", "more5/screens/bullboard-10@1") {
		f := load(t, path)
		var want image.Rectangle
		if strings.Contains(path, "more4") {
			want = f.Image.Rect
		}
		assert.Equal(t, want, Read(f, ink.Lines(f)).Backdrop, name)
	}
}

func TestCanvasAppsHaveNoBackdrop(t *testing.T) {
	browsertest.Slow(t)
	for name, path := range saved(t, "corpus/*@1") {
		f := load(t, path)
		assert.Empty(t, Read(f, ink.Lines(f)).Backdrop, name)
	}
}

// veil is a backdrop to lay over a saved screen, with a sheet on it.
type veil struct {
	tint  color.NRGBA
	blur  float64
	stage image.Rectangle
	sheet image.Rectangle
}

// over returns page under v, with the top left of dialog on the sheet.
func (v veil) over(page *coords.Frame, dialog image.Image) *coords.Frame {
	img := image.NewRGBA(page.Image.Rect)
	draw.Draw(img, img.Rect, page.Image, image.Point{}, draw.Src)
	if v.blur > 0 {
		draw.Draw(img, v.stage, imaging.Blur(img, v.blur), v.stage.Min, draw.Src)
	}
	draw.Draw(img, v.stage, image.NewUniform(v.tint), image.Point{}, draw.Over)
	const shadow = 10
	for d := range shadow {
		draw.Draw(img, v.sheet.Inset(-d-1).Intersect(v.stage), image.NewUniform(color.NRGBA{A: 2}), image.Point{}, draw.Over)
	}
	draw.Draw(img, v.sheet, image.White, image.Point{}, draw.Src)
	draw.Draw(img, v.sheet.Inset(12), dialog, dialog.Bounds().Min, draw.Src)
	return &coords.Frame{Image: img, Viewport: page.Viewport}
}

// TestVeiledScreens lays each kind of backdrop over real apps.
func TestVeiledScreens(t *testing.T) {
	browsertest.Slow(t)
	screen, middle := image.Rect(0, 0, 1280, 800), image.Rect(400, 260, 880, 490)
	dark := color.NRGBA{A: 128}
	paths := saved(t, "twins/screens/*@1", "more1/screens/*@1")
	dialog := load(t, paths["streamlit-dialog@1"]).Image.SubImage(image.Rect(405, 70, 875, 285))
	pages := map[string]*coords.Frame{}
	for name, path := range paths {
		if layered()[name] == (shown{}) {
			pages[name] = load(t, path)
		}
	}
	for kind, c := range map[string]struct {
		veil
		misses int
	}{
		"dark":         {veil{dark, 0, screen, middle}, 0},
		"thin":         {veil{color.NRGBA{A: 50}, 0, screen, middle}, 0},
		"pale":         {veil{color.NRGBA{255, 255, 255, 170}, 0, screen, middle}, 0},
		"blurred":      {veil{color.NRGBA{A: 60}, 4, screen, middle}, 0},
		"frosted":      {veil{color.NRGBA{255, 255, 255, 80}, 8, screen, middle}, 0},
		"side sheet":   {veil{dark, 0, screen, image.Rect(800, 0, 1280, 800)}, 0},
		"bottom sheet": {veil{dark, 0, screen, image.Rect(0, 560, 1280, 800)}, 0},
		"in a canvas":  {veil{dark, 0, image.Rect(270, 110, 1030, 660), middle}, 1},
	} {
		t.Run(kind, func(t *testing.T) {
			var missed []string
			for name, page := range pages {
				f := c.over(page, dialog)
				l := Read(f, ink.Lines(f))
				if overlap(l.Backdrop, c.stage) < 0.9 || overlap(l.Dialogs[0], c.sheet) < 0.9 {
					missed = append(missed, name)
				}
			}
			t.Logf("%d of %d", len(pages)-len(missed), len(pages))
			assert.LessOrEqual(t, len(missed), c.misses, missed)
		})
	}
}
