package fingerprint

import (
	"fmt"
	"image"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/descry/descry/coords"
	"github.com/descry/descry/internal/pixel"
)

// benchCache returns a cache with one real answer among copies under other keys.
func benchCache(b *testing.B, dpr, entries int) *Cache {
	edit := xywh(1080*dpr, 665*dpr, 75*dpr, 23*dpr)
	claim := Claim{Box: edit, Point: pixel.Center(edit), Anchors: []image.Rectangle{xywh(60*dpr, 665*dpr, 100*dpr, 23*dpr)}}
	c := &Cache{Dir: b.TempDir()}
	require.NoError(b, c.Put(b.Context(), saveKey, corpusFrame(b, fmt.Sprintf("spreadsheet@%d.png", dpr)), claim))
	for i := range entries - 1 {
		require.NoError(b, os.CopyFS(filepath.Join(c.Dir, fmt.Sprint("other-", i)), os.DirFS(c.folder(saveKey))))
	}
	return c
}

func benchGet(b *testing.B, c *Cache, f *coords.Frame) {
	b.ReportAllocs()
	for b.Loop() {
		_, err := c.Get(b.Context(), saveKey, f, nil)
		require.NoError(b, err)
	}
}

func BenchmarkEntries(b *testing.B) {
	for _, n := range []int{100, 10_000} {
		c := benchCache(b, 1, n)
		b.Run(fmt.Sprint(n), func(b *testing.B) { benchGet(b, c, corpusFrame(b, "spreadsheet@1.png")) })
	}
}

func BenchmarkGet(b *testing.B) {
	for dpr := 1; dpr <= 2; dpr++ {
		c := benchCache(b, dpr, 1)
		for _, screen := range []string{"spreadsheet", "spreadsheet-moved"} {
			name := fmt.Sprintf("%s@%d", screen, dpr)
			b.Run(name, func(b *testing.B) { benchGet(b, c, corpusFrame(b, name+".png")) })
		}
	}
}
