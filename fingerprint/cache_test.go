package fingerprint

import (
	"bufio"
	"bytes"
	"context"
	"flag"
	"fmt"
	"image"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/descry/descry/coords"
	"github.com/descry/descry/internal/pixel"
)

var update = flag.Bool("update", false, "add a sample entry of the current format to testdata")

var (
	saveKey    = Key{Description: "save button", Page: "/editor"}
	saveButton = control{"Save", 200, 100, primary}
)

func list(t *testing.T, c *Cache) []Entry {
	t.Helper()
	entries, err := c.List(t.Context())
	require.NoError(t, err)
	return entries
}

// filled returns a cache with one entry, its screen and its path.
func filled(t *testing.T) (*Cache, *coords.Frame, string) {
	t.Helper()
	c, f := &Cache{Dir: t.TempDir()}, render(t, 1, saveButton)
	require.NoError(t, c.Put(t.Context(), saveKey, f, saveButton.claim(1)))
	return c, f, list(t, c)[0].Path
}

func read(t *testing.T, path string) []byte {
	t.Helper()
	data, err := os.ReadFile(path)
	require.NoError(t, err)
	return data
}

func TestNothingIsWrittenUntilPut(t *testing.T) {
	dir, f := filepath.Join(t.TempDir(), "cache"), render(t, 1, saveButton)
	_, err := (&Cache{Dir: dir}).Get(t.Context(), saveKey, f, nil)
	assert.Equal(t, &Miss{Reason: missNothing}, err)
	_, err = (&Cache{Dir: dir}).Prune(t.Context(), PruneOptions{})
	assert.NoError(t, err)
	assert.NoError(t, (&Cache{Dir: dir, ReadOnly: true}).Put(t.Context(), saveKey, f, saveButton.claim(1)))
	assert.NoDirExists(t, dir)
}

func TestKeysAndScales(t *testing.T) {
	c, f, _ := filled(t)
	_, err := c.Get(t.Context(), Key{saveKey.Description, "/other"}, f, nil)
	assert.Equal(t, &Miss{Reason: missNothing}, err)
	sharp := render(t, 2, saveButton)
	_, err = c.Get(t.Context(), saveKey, sharp, nil)
	assert.Equal(t, &Miss{Reason: missScale}, err)

	require.NoError(t, c.Put(t.Context(), saveKey, sharp, saveButton.claim(2)))
	for _, scale := range []float64{1, 2} {
		moved := saveButton.moved(50, 50)
		hit, err := c.Get(t.Context(), saveKey, render(t, scale, moved), nil)
		require.NoError(t, err)
		assert.Equal(t, Hit{moved.claim(scale), true}, hit)
	}

	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err = c.Get(ctx, saveKey, f, nil)
	assert.ErrorIs(t, err, context.Canceled)
}

func TestStableBytes(t *testing.T) {
	c, f, path := filled(t)
	_, _, again := filled(t)
	first := read(t, path)
	assert.Equal(t, filepath.Base(path), filepath.Base(again))
	assert.Equal(t, first, read(t, again))

	// Neither a hit nor the same answer in other words changes anything.
	_, err := c.Get(t.Context(), saveKey, f, nil)
	require.NoError(t, err)
	claim := saveButton.claim(1)
	claim.Confidence, claim.Box = 0.9, claim.Box.Inset(2)
	require.NoError(t, c.Put(t.Context(), saveKey, f, claim))
	assert.Len(t, list(t, c), 1)
	assert.Equal(t, first, read(t, path))

	windows := append([]byte("\ufeff"), bytes.ReplaceAll(first, []byte("\n"), []byte("\r\n"))...)
	require.NoError(t, os.WriteFile(path, windows, 0o644))
	_, err = c.Get(t.Context(), saveKey, f, nil)
	assert.NoError(t, err)
}

func TestDisagreementIsAMissUntilWrittenBack(t *testing.T) {
	c, _, _ := filled(t)
	disk := control{"Write to disk", 20, 20, plain}
	require.NoError(t, c.Put(t.Context(), saveKey, render(t, 1, disk), disk.claim(1)))
	both := render(t, 1, saveButton, disk)
	_, err := c.Get(t.Context(), saveKey, both, nil)
	assert.Equal(t, &Miss{Reason: missDisagree}, err)

	require.NoError(t, c.Put(t.Context(), saveKey, both, disk.claim(1)))
	hit, err := c.Get(t.Context(), saveKey, render(t, 1, saveButton, disk.moved(0, 9)), nil)
	require.NoError(t, err)
	assert.Equal(t, disk.label, hit.Label)
}

func TestEntriesAreBounded(t *testing.T) {
	c := &Cache{Dir: t.TempDir()}
	claim := Claim{WholeScreen: true}
	screen := func(i int) *coords.Frame {
		f, err := coords.NewFrame(image.NewRGBA(xywh(0, 0, 40, 8)), coords.Viewport{})
		require.NoError(t, err)
		fill(f.Image, xywh(i, 0, 1, 8), hex(0))
		return f
	}
	for i := range maxEntries + 3 {
		require.NoError(t, c.Put(t.Context(), saveKey, screen(i), claim))
	}
	assert.Len(t, list(t, c), maxEntries)
	_, err := c.Get(t.Context(), saveKey, screen(maxEntries+2), nil)
	assert.NoError(t, err)
}

func TestDamagedEntry(t *testing.T) {
	for name, damage := range map[string]func(string) string{
		"empty":          func(string) string { return "" },
		"cut short":      func(s string) string { return s[:len(s)/2] },
		"merge conflict": func(s string) string { return "<<<<<<< HEAD\n" + s },
		"point edited":   func(s string) string { return strings.Replace(s, `"X": 262`, `"X": 462`, 1) },
	} {
		t.Run(name, func(t *testing.T) {
			c, f, path := filled(t)
			require.NoError(t, os.WriteFile(path, []byte(damage(string(read(t, path)))), 0o644))
			_, err := c.Get(t.Context(), saveKey, f, nil)
			var miss *Miss
			require.ErrorAs(t, err, &miss)
			assert.Equal(t, path, miss.Path)
			assert.Contains(t, miss.Reason, path+": damaged")

			require.NoError(t, c.Put(t.Context(), saveKey, f, saveButton.claim(1)))
			_, err = c.Get(t.Context(), saveKey, f, nil)
			assert.NoError(t, err)
		})
	}
}

func TestNewerEntryIsLeftAlone(t *testing.T) {
	c, f, path := filled(t)
	newer := []byte(`{"version": 99, "proof": 7}`)
	require.NoError(t, os.WriteFile(path, newer, 0o644))
	_, err := c.Get(t.Context(), saveKey, f, nil)
	assert.ErrorContains(t, err, "newer descry")
	assert.ErrorContains(t, c.Put(t.Context(), saveKey, f, saveButton.claim(1)), "newer descry")
	pruned, err := c.Prune(t.Context(), PruneOptions{OlderThan: time.Nanosecond})
	require.NoError(t, err)
	assert.Empty(t, pruned)
	assert.Equal(t, newer, read(t, path))
}

func TestPrune(t *testing.T) {
	c, f, used := filled(t)
	require.NoError(t, c.Put(t.Context(), Key{Description: "unused"}, f, saveButton.claim(1)))
	unused, dir := list(t, c)[1].Path, filepath.Dir(used)
	damaged, left := filepath.Join(dir, fmt.Sprintf(nameFormat, 1, 2, 3)), filepath.Join(dir, ".123.tmp")
	foreign, writing := filepath.Join(dir, "package.json"), filepath.Join(dir, ".456.tmp")
	for _, path := range []string{damaged, left, foreign, writing} {
		require.NoError(t, os.WriteFile(path, []byte("{"), 0o644))
	}
	for _, path := range []string{used, unused, left, foreign} {
		require.NoError(t, os.Chtimes(path, time.Time{}, time.Now().Add(-48*time.Hour)))
	}
	_, err := c.Get(t.Context(), saveKey, f, nil)
	require.NoError(t, err)

	prune := func(opts PruneOptions) (paths []string) {
		pruned, err := c.Prune(t.Context(), opts)
		require.NoError(t, err)
		for _, e := range pruned {
			paths = append(paths, e.Path)
		}
		return paths
	}
	assert.Equal(t, []string{left, damaged, unused}, prune(PruneOptions{OlderThan: time.Hour, DryRun: true}))
	assert.Equal(t, []string{left, damaged}, prune(PruneOptions{}))
	assert.Equal(t, []string{unused}, prune(PruneOptions{OlderThan: time.Hour}))
	assert.NoDirExists(t, filepath.Dir(unused))
	for _, path := range []string{used, foreign, writing} {
		assert.FileExists(t, path)
	}
	_, err = (&Cache{Dir: c.Dir, ReadOnly: true}).Prune(t.Context(), PruneOptions{})
	assert.ErrorContains(t, err, "read-only")
}

// Users have committed entries like this one, so it must go on working.
func TestSampleEntry(t *testing.T) {
	key := Key{Description: "edit in the row of order 1042", Page: "/orders"}
	c := &Cache{Dir: filepath.Join("testdata", "cache"), ReadOnly: !*update}
	edit := xywh(1080, 665, 75, 23)
	claim := Claim{Box: edit, Point: pixel.Center(edit), Anchors: []image.Rectangle{xywh(60, 665, 100, 23)}, Label: "Edit", Source: "text", Confidence: 0.96}
	require.NoError(t, c.Put(t.Context(), key, corpusFrame(t, "spreadsheet@1.png"), claim))

	for name, want := range map[string]image.Rectangle{"spreadsheet@1.png": edit, "spreadsheet-moved@1.png": xywh(1080, 182, 75, 23)} {
		hit, err := c.Get(t.Context(), key, corpusFrame(t, name), nil)
		require.NoError(t, err, name)
		assert.Equal(t, want, hit.Box)
	}
	_, err := c.Get(t.Context(), key, corpusFrame(t, "spreadsheet-removed@1.png"), nil)
	assert.Equal(t, &Miss{Reason: missAnchor}, err)
}

func TestGoroutinesShareACache(t *testing.T) {
	c, f, _ := filled(t)
	proof, err := Prove(f, saveButton.claim(1))
	require.NoError(t, err)
	var wg sync.WaitGroup
	for i := range 4 {
		button := saveButton.moved(float64(10*i), 9)
		f := render(t, 1, button)
		wg.Go(func() {
			check(t, proof, f, nil, button.box(1), "")
			assert.NoError(t, c.Put(t.Context(), saveKey, f, button.claim(1)))
			_, err := c.Prune(t.Context(), PruneOptions{})
			assert.NoError(t, err)
			hit, err := c.Get(t.Context(), saveKey, f, nil)
			assert.NoError(t, err)
			assert.Equal(t, button.box(1), hit.Box)
		})
	}
	wg.Wait()
}

// Each writer is this test run again. It puts entries until it is killed, and
// prints the description of each when Put has returned. Writers share keys.
func TestKilledWriters(t *testing.T) {
	const writerEnv = "DESCRY_TEST_WRITER"
	button := saveButton.moved(-190, -90)
	f, err := coords.NewFrame(pixel.Crop(render(t, 1, button).Image, xywh(0, 0, 150, 50)), coords.Viewport{})
	require.NoError(t, err)
	if dir := os.Getenv(writerEnv); dir != "" {
		for i := range 100_000 {
			key := Key{Description: strconv.Itoa(rand.IntN(20 + 4*i))}
			require.NoError(t, (&Cache{Dir: dir}).Put(t.Context(), key, f, button.claim(1)))
			fmt.Println(key.Description)
		}
		return
	}

	c := &Cache{Dir: t.TempDir()}
	var written [8][]string
	var wg sync.WaitGroup
	for w := range written {
		cmd := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^TestKilledWriters$")
		cmd.Env = append(os.Environ(), writerEnv+"="+c.Dir)
		out, err := cmd.StdoutPipe()
		require.NoError(t, err)
		require.NoError(t, cmd.Start())
		wg.Go(func() {
			for lines, quota := bufio.NewScanner(out), 5+rand.IntN(20); lines.Scan(); {
				if written[w] = append(written[w], lines.Text()); len(written[w]) == quota {
					time.AfterFunc(rand.N(5*time.Millisecond), func() { _ = cmd.Process.Kill() })
				}
			}
			assert.Error(t, cmd.Wait())
		})
	}
	wg.Wait()

	for _, e := range list(t, c) {
		assert.True(t, e.Problem == "" || strings.HasSuffix(e.Path, ".tmp"), e.Problem)
	}
	for _, descriptions := range written {
		require.GreaterOrEqual(t, len(descriptions), 5)
		for _, d := range descriptions {
			_, err := c.Get(t.Context(), Key{Description: d}, f, nil)
			assert.NoError(t, err, d)
		}
	}
}
