//go:build unix

package descry_test

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/descry/descry"
	"github.com/descry/descry/internal/browsertest"
	"github.com/descry/descry/internal/imagefile"
	"github.com/descry/descry/internal/ocr/ppocr"
)

// TestAHungEngineIsStopped stands a program that never answers in for each engine.
func TestAHungEngineIsStopped(t *testing.T) {
	browsertest.Slow(t)
	b := browsertest.Browser(t)
	home := t.TempDir()
	t.Setenv("PATH", home+string(os.PathListSeparator)+os.Getenv("PATH"))
	t.Setenv("DESCRY_OCR_DIR", home)
	dir, err := ppocr.Dir()
	require.NoError(t, err)
	require.NoError(t, os.Mkdir(dir, 0o777))
	for _, path := range []string{filepath.Join(home, "tesseract"), filepath.Join(dir, ppocr.Helper()), filepath.Join(dir, ppocr.Alphabet)} {
		require.NoError(t, os.WriteFile(path, []byte("#!/bin/sh\necho started >> \"$0.log\"\nexec sleep 600\n"), 0o777))
	}
	for engine, log := range map[string]string{"tesseract": filepath.Join(home, "tesseract.log"), "ppocr": filepath.Join(dir, ppocr.Helper()+".log")} {
		page := openHTML(t, b, descry.Options{OCR: engine}, browsertest.Canvas(`[{label: 'Save', x: 40, y: 40}]`, ""))
		err := page.Find("Save").Click(t.Context(), briefly)
		assert.ErrorContains(t, err, "gave no answer", engine)
		starts, err := os.ReadFile(log)
		require.NoError(t, err)
		assert.Equal(t, 1, strings.Count(string(starts), "started"), "%s is waited for once", engine)

		ctx, cancel := context.WithTimeout(t.Context(), time.Second)
		assert.ErrorIs(t, page.Find("Save").Click(ctx), context.DeadlineExceeded, engine)
		cancel()
		assert.Empty(t, clicked(t, page))
	}
}

func TestPPOCRIsStartedAgainAfterACrash(t *testing.T) {
	browsertest.Slow(t)
	browsertest.NeedPPOCR(t)
	installed, err := ppocr.Dir()
	require.NoError(t, err)
	t.Setenv("DESCRY_OCR_DIR", t.TempDir())
	dir, err := ppocr.Dir()
	require.NoError(t, err)
	require.NoError(t, os.Mkdir(dir, 0o777))
	require.NoError(t, os.Symlink(filepath.Join(installed, ppocr.Alphabet), filepath.Join(dir, ppocr.Alphabet)))
	helper := filepath.Join(dir, ppocr.Helper())
	require.NoError(t, os.WriteFile(helper, []byte("#!/bin/sh\necho out of memory >&2\nexit 2\n"), 0o777))

	img, err := imagefile.Load("testdata/screens/corpus/konva@1.png")
	require.NoError(t, err)
	save := newClient(t, descry.Options{OCR: "auto"}).Screen(img, descry.Viewport{}).Find("Save")
	_, err = save.Locate(t.Context())
	assert.ErrorContains(t, err, "out of memory")

	t.Setenv("REAL", installed)
	require.NoError(t, os.WriteFile(helper, []byte("#!/bin/sh\nexec \"$REAL/descry-ocr\" \"$1\" \"$REAL\"\n"), 0o777))
	_, err = save.Locate(t.Context())
	assert.NoError(t, err)
}
