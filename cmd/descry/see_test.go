package main

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/descry/descry/internal/browsertest"
	"github.com/descry/descry/internal/imagefile"
)

func TestSee(t *testing.T) {
	t.Parallel()
	browsertest.Browser(t)
	site := browsertest.Serve(t, map[string]string{"/": `<div role=group aria-label=Sound style="position: absolute; left: 50px; top: 90px; width: 200px; height: 40px">
		<input type=checkbox checked aria-label=Music style="position: absolute; margin: 0; left: 10px; top: 10px; width: 20px; height: 20px"></div>`})
	picture := filepath.Join(t.TempDir(), "seen.png")

	plain := invoke(t, "see", "--url", site.URL, "--dir", t.TempDir())
	assert.Equal(t, outcome{stdout: `panel "Sound" at 50,90 200x40  ->  the Sound panel
  checkbox "Music" checked at 60,100 20x20  ->  the Music checkbox
`}, plain)

	lines := strings.Split(invoke(t, "see", "--url", site.URL, "--dir", t.TempDir(), "--json", "--out", picture).stdout, "\n")
	require.Len(t, lines, 3)
	assert.True(t, json.Valid([]byte(lines[0])))
	assert.Equal(t, `{"kind":"checkbox","label":"Music","box":{"x":60,"y":100,"w":20,"h":20},"checked":true,"depth":1,"description":"the Music checkbox"}`, lines[1])
	img, err := imagefile.Load(picture)
	require.NoError(t, err)
	r, g, _, _ := img.At(59, 110).RGBA()
	assert.Greater(t, g, r, "the checkbox is boxed in green")
}

func TestSeeAndInspectRefuseBadUsage(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	taken := filepath.Join(dir, "my_test.go")
	require.NoError(t, os.WriteFile(taken, []byte("mine"), 0o666))
	for want, args := range map[string][]string{
		"exactly one of":      {"see"},
		"would overwrite the": {"see", "--image", taken, "--out", taken},
		"missing.png":         {"see", "--image", "missing.png"},
		"not on loopback":     {"inspect", "--url", "about:blank", "--listen", "0.0.0.0:0"},
		"names no language":   {"inspect", "--url", "about:blank", "--out", "test.rb"},
		"name another file":   {"inspect", "--url", "about:blank", "--out", taken},
		"no such file":        {"inspect", "--url", "about:blank", "--out", filepath.Join(dir, "none", "a.py")},
		"takes no input":      {"inspect", "--image", "shot.png", "--out", "a.py"},
	} {
		got := invoke(t, append(args, "--dir", dir)...)
		assert.Equal(t, exitUsage, got.status, want)
		assert.Contains(t, got.stderr, want)
	}
}
