package layout

import (
	"image"
	"os"
	"os/exec"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/descry/descry/internal/read/text"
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
	var reader text.Reader
	f := open(t, corpus+"konva@1.png")

	for description, want := range map[string]image.Rectangle{
		"the Save button": save, "export csv": exportCSV, "the Reset button under Style": styleReset,
		"Apply in the Filters panel": filtersApply, "the last Apply button": filtersApply,
	} {
		got, err := Find(t.Context(), &reader, f, parse(t, description))
		require.NoError(t, err)
		assert.True(t, got.Status == Found && got.Point.In(want), "%s: %s", description, got.Reason)
		assert.InDelta(t, want.Dx(), got.Box.Dx(), 4, description)
	}
	for description, want := range map[string]Status{
		"Save As": Absent, "Apply in the Layers panel": Absent, "the Apply button": Ambiguous,
		"Export": Unknown, "the green node": Unknown, "the Save icon": Unknown, "Apply in the dialog": Unknown,
	} {
		got, err := Find(t.Context(), &reader, f, parse(t, description))
		require.NoError(t, err)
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
		reason, err := Contradicts(t.Context(), &reader, f, parse(t, c.description), c.box)
		require.NoError(t, err)
		assert.Equal(t, c.wrong, reason != "", "%s: %s", c.description, reason)
	}
	mentions, err := Mentions(t.Context(), &reader, f, parse(t, "the blue button in the Filters panel"))
	require.NoError(t, err)
	assert.Len(t, mentions, 1)
}

// On an animated page, an answer that depends on the whole screen is never reused.
func TestNextToDependsOnItsAnchorAlone(t *testing.T) {
	needTesseract(t)
	got, err := Find(t.Context(), new(text.Reader), open(t, corpus+"pixi@1.png"), parse(t, "Buy next to Elven Cloak"))
	require.NoError(t, err)
	require.Equal(t, Found, got.Status, got.Reason)
	assert.Len(t, got.Anchors, 1)
	assert.False(t, got.WholeScreen)
}

func TestVote(t *testing.T) {
	read := func(words string, confidence float64) line {
		return newLine(text.Line{Text: words, Confidence: confidence})
	}
	for name, c := range map[string]struct {
		label string
		reads []line
		want  verdict
	}{
		"all agree":              {"kx4840", []line{read("KX-4840", 0.6), read("KX-4840", 0.8), read("KX 4840", 0.7)}, same},
		"clear dissent on digit": {"kx4840", []line{read("KX-4840", 0.95), read("KX-4840", 0.9), read("KX-4846", 0.9)}, unsure},
		"another number":         {"kx4840", []line{read("KX-4804", 0.9), read("KX-4804", 0.9), read("KX-4804", 0.9)}, different},
		"lookalike":              {"q1", []line{read("Ql", 0.8), read("Ql", 0.8), read("Ql", 0.8)}, unsure},
		"capital I":              {"api", []line{read("APl", 0.8), read("API", 0.9), read("APl", 0.8)}, same},
		"l is not i":             {"mail", []line{read("Mall", 0.96), read("Mall", 0.96), read("Mall", 0.96)}, different},
		"noise":                  {"save", []line{read("ww", 0.2), read("", 0), read("=~", 0.1)}, illegible},
	} {
		_, got := vote(c.label, c.reads)
		assert.Equal(t, c.want, got, name)
	}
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
		find := func(b *testing.B, r *text.Reader, description string) {
			got, err := Find(b.Context(), r, f, parse(b, description))
			require.NoError(b, err)
			require.Equal(b, Found, got.Status, got.Reason)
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
				find(b, new(text.Reader), c.first)
			}
		})
		b.Run(c.image+"/later", func(b *testing.B) {
			for b.Loop() {
				b.StopTimer()
				r := new(text.Reader)
				find(b, r, c.first)
				b.StartTimer()
				find(b, r, c.later)
			}
		})
	}
}
