package drawn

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
	"github.com/descry/descry/internal/resolve"
)

const corpus = "../../../testdata/screens/corpus/"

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

// answer is a description resolved on a screenshot, with geometry in image pixels.
type answer struct {
	resolve.Result
	Box   image.Rectangle
	Point image.Point
}

func find(t testing.TB, r *Reader, f *coords.Frame, description string) answer {
	t.Helper()
	q := parse(t, description)
	seen, err := r.Read(t.Context(), f, q)
	require.NoError(t, err)
	got := answer{Result: resolve.Find(seen, q)}
	if got.Status == resolve.Found {
		got.Box, got.Point = f.Rect(seen.Nodes[got.Match].Box), f.Pixel(seen.Nodes[got.Match].Point)
	}
	return got
}

// contradiction returns what the scene says against box as the answer to a description.
func contradiction(t testing.TB, r *Reader, f *coords.Frame, description string, box image.Rectangle) string {
	t.Helper()
	q := parse(t, description)
	seen, err := r.Read(t.Context(), f, q, f.Box(box))
	require.NoError(t, err)
	return resolve.Contradicts(seen, q, 0)
}
