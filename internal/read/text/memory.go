package text

import (
	"context"
	"crypto/sha256"
	"image"
	"sync"

	"github.com/descry/descry/internal/ink"
	"github.com/descry/descry/internal/ocr"
)

// remembered is how many readings one generation of memory holds, a few megabytes.
const remembered = 20000

// inkKey names a reading by everything that it depends on.
type inkKey struct {
	ink      [sha256.Size]byte
	size     image.Point
	look     int
	language string
}

// memory holds readings in two generations. The older is dropped when the newer fills.
type memory struct {
	mu           sync.Mutex
	newer, older map[inkKey][]ocr.Word
}

func (m *memory) get(k inkKey) ([]ocr.Word, bool) {
	m.mu.Lock()
	defer m.mu.Unlock()
	words, ok := m.newer[k]
	if !ok {
		if words, ok = m.older[k]; ok {
			m.newer[k] = words
		}
	}
	return words, ok
}

func (m *memory) put(k inkKey, words []ocr.Word) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.newer == nil || len(m.newer) >= remembered {
		m.newer, m.older = map[inkKey][]ocr.Word{}, m.newer
	}
	m.newer[k] = words
}

// job is a region to read in one of the looks.
type job struct {
	box  image.Rectangle
	look int
}

// read returns a line for each job.
func (r *Reader) read(ctx context.Context, img *image.RGBA, jobs []job, language string) ([]Line, error) {
	strips := make([]ocr.Strip, len(jobs))
	for i, j := range jobs {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		strips[i] = ocr.Strip{Ink: withoutUnderline(ink.Cover(img, j.box)), Look: j.look}
	}
	words, err := r.recognize(ctx, strips, language)
	if err != nil {
		return nil, err
	}
	lines := make([]Line, len(jobs))
	for i, j := range jobs {
		lines[i] = newLine(j.box, signed(strips[i].Ink, words[i]))
	}
	return lines, nil
}

// recognize returns the words of each strip. Only ink that has not been seen
// before goes to the engine, and only once however often it repeats.
func (r *Reader) recognize(ctx context.Context, strips []ocr.Strip, language string) ([][]ocr.Word, error) {
	keys := make([]inkKey, len(strips))
	known := map[inkKey][]ocr.Word{}
	var unreadKeys []inkKey
	var unread []ocr.Strip
	for i, s := range strips {
		k := inkKey{sha256.Sum256(s.Ink.Pix), s.Ink.Rect.Size(), s.Look, language}
		keys[i] = k
		if _, ok := known[k]; ok {
			continue
		}
		words, ok := r.memory.get(k)
		if known[k] = words; !ok {
			unreadKeys, unread = append(unreadKeys, k), append(unread, s)
		}
	}
	fresh, err := r.engine().Read(ctx, unread, split(language))
	for i, words := range fresh {
		if words != nil { // what was read before a cancellation is kept too
			known[unreadKeys[i]] = words
			r.memory.put(unreadKeys[i], words)
		}
	}
	all := make([][]ocr.Word, len(strips))
	for i, k := range keys {
		all[i] = known[k]
	}
	return all, err
}
