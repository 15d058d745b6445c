package layout

import (
	"bytes"
	"image"
	_ "image/jpeg"
	_ "image/png"
	"os"
	"os/exec"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/descry/descry/coords"
	"github.com/descry/descry/internal/query"
)

const corpus = "../../testdata/screens/corpus/"

func needTesseract(t testing.TB) {
	t.Helper()
	if _, err := exec.LookPath("tesseract"); err != nil {
		require.Empty(t, os.Getenv("CI"), "tesseract is not on PATH")
		t.Skip("tesseract is not on PATH")
	}
}

func open(t testing.TB, path string) *coords.Frame {
	t.Helper()
	data, err := os.ReadFile(path)
	require.NoError(t, err)
	return decode(t, data)
}

func decode(t testing.TB, data []byte) *coords.Frame {
	t.Helper()
	img, _, err := image.Decode(bytes.NewReader(data))
	require.NoError(t, err)
	f, err := coords.NewFrame(img, coords.Viewport{})
	require.NoError(t, err)
	return f
}

func parse(t testing.TB, description string) query.Query {
	t.Helper()
	q, err := query.Parse(description)
	require.NoError(t, err)
	return q
}
