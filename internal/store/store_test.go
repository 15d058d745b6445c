package store

import (
	"bytes"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

type note struct {
	Version int    `json:"version"`
	Text    string `json:"text"`
}

func TestName(t *testing.T) {
	assert.Regexp(t, `^the-save-button-[0-9a-f]{12}$`, Name(`The "Save" button`))
	seen := map[string]bool{}
	for _, args := range [][]string{
		{""}, {"save"}, {"Save"}, {"save", ""}, {"save", "a", "b"}, {"save", "ab"},
		{"保存"}, {"删除"}, {"../../x"}, {`C:\con`}, {strings.Repeat("long ", 400)},
	} {
		name := Name(args[0], args[1:]...)
		assert.Regexp(t, `^[a-z0-9][a-z0-9-]{11,52}$`, name)
		assert.False(t, seen[name], "%q", args)
		seen[name] = true
	}
}

func TestDecode(t *testing.T) {
	for data, want := range map[string]error{
		`{"version":1,"text":"a"}`:                 nil,
		"\ufeff{\r\n\"version\": 2\r\n}\r\n":       nil,
		`{"version":3,"text":["of another type"]}`: ErrNewer,
		`{"version":1,"text":7}`:                   ErrDamaged,
		`{"text":"a"}`:                             ErrDamaged,
		`{"version":1`:                             ErrDamaged,
		``:                                         ErrDamaged,
	} {
		assert.ErrorIs(t, Decode([]byte(data), 2, &note{}), want, "%q", data)
	}
}

func TestWriteAndRead(t *testing.T) {
	path := filepath.Join(t.TempDir(), "new", "note.json")
	var got note
	assert.ErrorIs(t, Read(path, 2, &got), fs.ErrNotExist)
	require.NoError(t, Write(path, 2, note{2, "<b>"}))
	require.NoError(t, Read(path, 2, &got))
	assert.Equal(t, note{2, "<b>"}, got)

	err := Write(path, 1, note{1, "older"})
	assert.ErrorIs(t, err, ErrNewer)
	assert.ErrorContains(t, err, path)
	data, err := os.ReadFile(path)
	require.NoError(t, err)
	assert.Equal(t, "{\n  \"version\": 2,\n  \"text\": \"<b>\"\n}\n", string(data))
}

func TestReadersSeeWholeFiles(t *testing.T) {
	const size = 1 << 16
	dir := t.TempDir()
	path := filepath.Join(dir, "shared")
	var wg sync.WaitGroup
	for writer := range byte(4) {
		wg.Go(func() {
			for range 25 {
				assert.NoError(t, WriteFile(path, bytes.Repeat([]byte{writer}, size)))
				if data, err := os.ReadFile(path); assert.NoError(t, err) && assert.NotEmpty(t, data) {
					assert.Equal(t, size, bytes.Count(data, data[:1]))
				}
			}
		})
	}
	wg.Wait()
	files, err := os.ReadDir(dir)
	require.NoError(t, err)
	assert.Len(t, files, 1)
}

func TestFailedWriteLeavesNothing(t *testing.T) {
	dir := t.TempDir()
	require.NoError(t, os.Mkdir(filepath.Join(dir, "taken"), 0o777))
	assert.Error(t, WriteFile(filepath.Join(dir, "taken"), []byte("x")))
	files, err := os.ReadDir(dir)
	require.NoError(t, err)
	assert.Len(t, files, 1)
}
