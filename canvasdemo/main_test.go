package main

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/descry/descry/internal/browsertest"
)

func TestDemoWithNoModel(t *testing.T) {
	browsertest.NeedOCR(t)
	require.NoError(t, browsertest.Browser(t).Close()) // skips or fails without one
	t.Setenv("DESCRY_MODEL", "")
	var out strings.Builder
	pictures := t.TempDir()
	require.NoError(t, run(t.Context(), &out, pictures), &out)

	first, second, _ := strings.Cut(out.String(), "Second run")
	assert.Equal(t, 9, strings.Count(first, " text "), first)
	assert.Equal(t, 9, strings.Count(second, " cache "), second)
	assert.Equal(t, 2, strings.Count(out.String(), " refused "))
	assert.FileExists(t, filepath.Join(pictures, "flowchart.png"))
}
