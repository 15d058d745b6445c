package main

import (
	"errors"
	"log"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/descry/descry/internal/browsertest"
)

// TestMain leaves the tests no model and an empty cache, whatever the environment has.
func TestMain(m *testing.M) {
	dir, err := os.MkdirTemp("", "descry-demo-")
	if err != nil {
		log.Fatal(err)
	}
	err = errors.Join(os.Setenv("DESCRY_MODEL", ""), os.Setenv("DESCRY_DIR", dir))
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(dir)
	m.Run()
}

func TestDemoWithNoModel(t *testing.T) {
	browsertest.Slow(t)
	browsertest.NeedOCR(t)
	require.NoError(t, browsertest.Browser(t).Close()) // skips or fails without one
	var out strings.Builder
	pictures := t.TempDir()
	require.NoError(t, run(t.Context(), &out, pictures), &out)

	first, second, _ := strings.Cut(out.String(), "Second run")
	assert.Equal(t, 9, strings.Count(first, " text "), first)
	assert.Equal(t, 9, strings.Count(second, " cache "), second)
	assert.Equal(t, 2, strings.Count(out.String(), " refused "))
	assert.FileExists(t, filepath.Join(pictures, "flowchart.png"))
}
