package tesseract

import (
	"context"
	"image"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"

	"github.com/descry/descry/internal/ocr"
)

var english = []string{"eng"}

func newEngine(t *testing.T) *Engine {
	if _, err := exec.LookPath("tesseract"); err != nil && os.Getenv("CI") == "" {
		t.Skip("tesseract is not on PATH")
	}
	e := New()
	t.Cleanup(func() { assert.NoError(t, e.Close()) })
	return e
}

// strips draws each text as a line of ink. An empty one is blank.
func strips(t *testing.T, texts ...string) []ocr.Strip {
	parsed, err := opentype.Parse(goregular.TTF)
	require.NoError(t, err)
	face, err := opentype.NewFace(parsed, &opentype.FaceOptions{Size: 24, DPI: 72})
	require.NoError(t, err)
	var all []ocr.Strip
	for _, text := range texts {
		ink := image.NewGray(image.Rect(0, 0, font.MeasureString(face, text).Ceil()+8, 24))
		(&font.Drawer{Dst: ink, Src: image.White, Face: face, Dot: fixed.P(4, 21)}).DrawString(text)
		all = append(all, ocr.Strip{Ink: ink})
	}
	return all
}

func firstWords(t *testing.T, e *Engine, of []ocr.Strip) []string {
	lines, err := e.Read(t.Context(), of, english)
	assert.NoError(t, err)
	var words []string
	for _, line := range lines {
		assert.NotNil(t, line, "a strip that was read has a list, however short")
		words = append(words, append(line, ocr.Word{})[0].Text)
	}
	return words
}

func TestEachStripGetsItsOwnWordsInParallel(t *testing.T) {
	e := newEngine(t)
	var callers sync.WaitGroup
	for caller := range 3 {
		var texts []string
		for i := range worthAStart + 1 {
			texts = append(texts, strconv.Itoa(2300+100*caller+i))
		}
		drawn := strips(t, texts...)
		callers.Go(func() { assert.Equal(t, texts, firstWords(t, e, drawn)) })
	}
	callers.Wait()
}

func TestAProcessIsKeptAndReplaced(t *testing.T) {
	temp := t.TempDir()
	t.Setenv("TMPDIR", temp)
	e := newEngine(t)
	if version, _, _ := e.Check(t.Context(), english); strings.HasPrefix(version, "Tesseract 4") {
		t.Skip("this Tesseract prints nothing until it ends")
	}
	e.Start(english)
	require.Len(t, e.pool.idle, 1)
	first := e.pool.idle[0]
	assert.Equal(t, []string{"Save"}, firstWords(t, e, strips(t, "Save")))
	assert.Equal(t, []string{"Undo", "Redo"}, firstWords(t, e, strips(t, "Undo", "Redo")))
	assert.Equal(t, []*process{first}, e.pool.idle)

	first.kill(nil)
	<-first.ended
	assert.Equal(t, []string{"Save"}, firstWords(t, e, strips(t, "Save")))
	left, err := os.ReadDir(temp)
	require.NoError(t, err)
	assert.Empty(t, left)

	second := e.pool.idle[0]
	require.NoError(t, e.Close())
	assert.False(t, second.alive())
	_, err = e.Read(t.Context(), strips(t, "Save"), english)
	assert.ErrorContains(t, err, "closed")
}

func TestOtherSetupsReadToo(t *testing.T) {
	newEngine(t) // skips without one
	installed, err := exec.LookPath("tesseract")
	require.NoError(t, err)
	t.Setenv("INSTALLED", installed)
	for name, setup := range map[string]struct{ wrapper, temp string }{
		"rows held back, as by version 4": {wrapper: `rows=$("$INSTALLED" "$@"); printf '%s\n' "$rows"`},
		"files hidden, as by a sandbox":   {wrapper: `case "$*" in *filelist=true*) read -r file; exit 1;; esac; exec "$INSTALLED" "$@"`},
		"no temporary folder":             {wrapper: `exec "$INSTALLED" "$@"`, temp: "missing"},
	} {
		t.Run(name, func(t *testing.T) {
			bin := t.TempDir()
			require.NoError(t, os.WriteFile(filepath.Join(bin, "tesseract"), []byte("#!/bin/sh\n"+setup.wrapper+"\n"), 0o700))
			t.Setenv("PATH", bin+string(os.PathListSeparator)+os.Getenv("PATH"))
			t.Setenv("TMPDIR", filepath.Join(bin, setup.temp))
			e := newEngine(t)
			for range 2 {
				assert.Equal(t, []string{"Undo", "Redo"}, firstWords(t, e, strips(t, "Undo", "Redo")))
			}
		})
	}
}

func TestFailuresNameTheirCause(t *testing.T) {
	e, save := newEngine(t), strips(t, "Save")
	for _, languages := range [][]string{{"xyz"}, {"eng", "xyz"}} {
		e.Start(languages)
		_, err := e.Read(t.Context(), save, languages)
		require.ErrorIs(t, err, ocr.ErrUnavailable)
		assert.ErrorContains(t, err, `"xyz"`)
	}

	ended, cancel := context.WithCancel(t.Context())
	cancel()
	_, err := e.Read(ended, save, english)
	require.ErrorIs(t, err, context.Canceled)
	assert.Equal(t, []string{"Save"}, firstWords(t, e, save))

	t.Setenv("PATH", "")
	_, err = New().Read(t.Context(), save, english)
	assert.ErrorIs(t, err, ocr.ErrUnavailable)
}
