package text

import (
	"context"
	"image"
	"image/png"
	"os"
	"os/exec"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/descry/descry/coords"
	"github.com/descry/descry/internal/pixel"
)

// buttons holds two buttons of the Chinese console.
var buttons = image.Rect(240, 200, 460, 250)

func console(t *testing.T) *coords.Frame {
	if _, err := exec.LookPath("tesseract"); err != nil {
		require.Empty(t, os.Getenv("CI"), "tesseract is not on PATH")
		t.Skip("tesseract is not on PATH")
	}
	file, err := os.Open("../../../testdata/screens/corpus/chinese@1.png")
	require.NoError(t, err)
	defer file.Close()
	img, err := png.Decode(file)
	require.NoError(t, err)
	f, err := coords.NewFrame(img, coords.Viewport{})
	require.NoError(t, err)
	return f
}

func TestReadRemembersTextThatMoved(t *testing.T) {
	f := console(t)
	var r Reader
	lines, err := r.Read(t.Context(), f, buttons, "")
	require.NoError(t, err)
	require.Len(t, lines, 2)
	assert.Equal(t, []string{"新增商品", "批量导入"}, []string{lines[0].Text, lines[1].Text})

	t.Setenv("PATH", "")
	moved, err := coords.NewFrame(pixel.Crop(f.Image, buttons), coords.Viewport{})
	require.NoError(t, err)
	again, err := r.Read(t.Context(), moved, moved.Image.Rect, "导入")
	require.NoError(t, err)
	require.Len(t, again, 2)
	assert.Equal(t, lines[1].Text, again[1].Text)

	_, err = new(Reader).Read(t.Context(), f, buttons, "")
	assert.ErrorIs(t, err, ErrUnavailable)
}

func TestFailures(t *testing.T) {
	f := console(t)
	r := Reader{Languages: "eng+xyz"}
	_, err := r.Read(t.Context(), f, buttons, "")
	assert.ErrorIs(t, err, ErrUnavailable)
	assert.ErrorContains(t, err, `"xyz"`)
	version, languages, err := r.Check(t.Context())
	assert.ErrorIs(t, err, ErrUnavailable)
	assert.Regexp(t, `\d\.\d`, version)
	assert.Contains(t, languages, "eng")

	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err = new(Reader).Read(ctx, f, buttons, "")
	assert.ErrorIs(t, err, context.Canceled)
}
