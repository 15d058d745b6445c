package drawn

import (
	"image"
	"image/draw"
	"os"
	"os/exec"
	"testing"

	"github.com/disintegration/imaging"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/descry/descry/internal/resolve"
)

// Boxes on konva@1.png, from the corpus's cases.
var (
	save         = image.Rect(1134, 12, 1219, 45)
	exportCSV    = image.Rect(1016, 12, 1125, 45)
	styleReset   = image.Rect(1040, 254, 1141, 287)
	filtersApply = image.Rect(1150, 500, 1251, 533)
	trash        = image.Rect(378, 12, 410, 44)
	zoomIn       = image.Rect(420, 12, 452, 44)
)

func TestFlowchartEditor(t *testing.T) {
	needTesseract(t)
	var reader Reader
	f := open(t, corpus+"konva@1.png")

	for description, want := range map[string]image.Rectangle{
		"the Save button": save, "export csv": exportCSV, "the Reset button under Style": styleReset,
		"Apply in the Filters panel": filtersApply, "the last Apply button": filtersApply,
	} {
		got := find(t, &reader, f, description)
		assert.True(t, got.Status == resolve.Found && got.Point.In(want), "%s: %s", description, got.Reason)
		assert.InDelta(t, want.Dx(), got.Box.Dx(), 4, description)
	}
	for description, want := range map[string]resolve.Status{
		"Save As": resolve.Absent, "Apply in the Layers panel": resolve.Absent, "the Apply button": resolve.Ambiguous,
		"Export": resolve.Unknown, "the green node": resolve.Found, "the Save icon": resolve.Unknown, "Apply in the dialog": resolve.Unknown,
	} {
		got := find(t, &reader, f, description)
		assert.Equal(t, want, got.Status, "%s: %s", description, got.Reason)
	}
	for _, c := range []struct {
		description string
		box         image.Rectangle
		wrong       bool
	}{
		{"Save As", save, true},
		{`the "Publish" button`, save, true},
		{"the Save button", exportCSV, true},
		{"Apply in the Layers panel", filtersApply, true},
		{"Reset in the Filters panel", styleReset, true},
		{"the trash icon in the Filters panel", trash, true},
		{"the export button", exportCSV, false},
		{"the blue button", save, false},
		{"保存按钮", save, false},
		{"zoom in", zoomIn, false},
	} {
		reason := contradiction(t, &reader, f, c.description, c.box)
		assert.Equal(t, c.wrong, reason != "", "%s: %s", c.description, reason)
	}
}

// The network half takes this game's axe for a key. That is no duplicate, so a model may still be asked.
func TestAnIconThatIsDrawnOtherwiseIsNoTwin(t *testing.T) {
	needTesseract(t)
	var reader Reader
	got := find(t, &reader, open(t, corpus+"pixi@1.png"), "the key in the inventory")
	assert.Equal(t, resolve.Unknown, got.Status, got.Reason)
	assert.Len(t, got.Others, 2)

	img := open(t, corpus+"pixi@1.png").Image
	key, axe := image.Rect(613, 355, 655, 397), image.Rect(517, 357, 559, 395)
	assert.False(t, sameDrawing(img, key, axe))
	inverted := imaging.Invert(imaging.Resize(imaging.Crop(img, key.Inset(-9)), 40, 40, imaging.Linear))
	draw.Draw(img, inverted.Rect, inverted, image.Point{}, draw.Src)
	assert.True(t, sameDrawing(img, key, inverted.Rect.Inset(6)), "smaller, and in other colours")
}

// A remote desktop sends JPEG, which mottles a title bar and tints its white words.
func TestACompressedWindow(t *testing.T) {
	needTesseract(t)
	var reader Reader
	f := open(t, "testdata/compressed-window.png")
	for description, want := range map[string]image.Rectangle{
		"the Replace button":                              image.Rect(281, 289, 365, 323),
		"the Close button in the Find and Replace dialog": image.Rect(370, 289, 455, 323),
	} {
		got := find(t, &reader, f, description)
		assert.True(t, got.Status == resolve.Found && got.Point.In(want), "%s: %s", description, got.Reason)
	}
}

// On an animated page, an answer that depends on the whole screen is never reused.
func TestNextToDependsOnItsAnchorAlone(t *testing.T) {
	needTesseract(t)
	got := find(t, new(Reader), open(t, corpus+"pixi@1.png"), "Buy next to Elven Cloak")
	require.Equal(t, resolve.Found, got.Status, got.Reason)
	assert.Len(t, got.Anchors, 1)
	assert.False(t, got.WholeScreen)
}

// BenchmarkFind sets a first lookup, and one for another label after it, beside
// plain Tesseract on the same screenshot.
func BenchmarkFind(b *testing.B) {
	needTesseract(b)
	for _, c := range []struct{ image, language, first, later string }{
		{"konva@1.png", "eng", "the Save button", "Apply in the Filters panel"},
		{"spreadsheet@1.png", "eng", "Nimbus Freight", "the Delete link for Eastgate Labs"},
		{"chinese@1.png", "eng+chi_sim", "导出表格", "新增商品按钮"},
	} {
		f := open(b, corpus+c.image)
		lookUp := func(b *testing.B, r *Reader, description string) {
			got := find(b, r, f, description)
			require.Equal(b, resolve.Found, got.Status, got.Reason)
		}
		b.Run(c.image+"/tesseract", func(b *testing.B) {
			for b.Loop() {
				cmd := exec.Command("tesseract", corpus+c.image, "stdout", "-l", c.language)
				cmd.Env = append(os.Environ(), "OMP_THREAD_LIMIT=1")
				require.NoError(b, cmd.Run())
			}
		})
		b.Run(c.image+"/first", func(b *testing.B) {
			for b.Loop() {
				lookUp(b, new(Reader), c.first)
			}
		})
		b.Run(c.image+"/later", func(b *testing.B) {
			for b.Loop() {
				b.StopTimer()
				r := new(Reader)
				lookUp(b, r, c.first)
				b.StartTimer()
				lookUp(b, r, c.later)
			}
		})
	}
}
