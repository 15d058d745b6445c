package text

import (
	"context"
	"crypto/sha256"
	"image"
	"runtime"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/descry/descry/coords"
	"github.com/descry/descry/internal/ink"
)

// remembered is how many readings one generation of memory holds, a few megabytes.
const remembered = 20000

// inkKey names a reading by everything that it depends on.
type inkKey struct {
	ink      [sha256.Size]byte
	width    int
	look     int
	language string
}

// memory holds readings in two generations. The older is dropped when the newer fills.
type memory struct {
	mu           sync.Mutex
	newer, older map[inkKey][]word
	screens      map[screenKey][]Line // the last few, which spares finding their text again
}

// screenKey names a survey by everything that it depends on.
type screenKey struct {
	pixels       uint64
	bounds, area image.Rectangle
	viewport     coords.Viewport
	noHint, han  bool
}

func (m *memory) screen(k screenKey) ([]Line, bool) {
	m.mu.Lock()
	defer m.mu.Unlock()
	lines, ok := m.screens[k]
	return lines, ok
}

func (m *memory) putScreen(k screenKey, lines []Line) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.screens == nil || len(m.screens) >= 16 {
		m.screens = map[screenKey][]Line{}
	}
	m.screens[k] = lines
}

func (m *memory) get(k inkKey) ([]word, bool) {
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

func (m *memory) put(k inkKey, words []word) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.newer == nil || len(m.newer) >= remembered {
		m.newer, m.older = map[inkKey][]word{}, m.newer
	}
	m.newer[k] = words
}

// job is a region to read in one of the looks.
type job struct {
	box  image.Rectangle
	look int
}

// read returns a line for each job. Only ink that has not been seen before goes
// to Tesseract, and only once however often it repeats.
func (r *Reader) read(ctx context.Context, img *image.RGBA, jobs []job, language string) ([]Line, error) {
	keys := make([]inkKey, len(jobs))
	known := map[inkKey][]word{}
	var unread []inkKey
	var covers []*image.Gray
	for i, j := range jobs {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		cover := ink.Cover(img, j.box)
		k := inkKey{sha256.Sum256(cover.Pix), j.box.Dx(), j.look, language}
		keys[i] = k
		if _, ok := known[k]; ok {
			continue
		}
		words, ok := r.memory.get(k)
		if known[k] = words; !ok {
			unread, covers = append(unread, k), append(covers, cover)
		}
	}
	fresh, err := r.spread(ctx, unread, covers)
	if err != nil {
		return nil, err
	}
	for i, k := range unread {
		known[k] = fresh[i]
	}
	lines := make([]Line, len(jobs))
	for i, j := range jobs {
		lines[i] = newLine(j.box, known[keys[i]])
	}
	return lines, nil
}

// spread reads covers on as many cores as pay for a process's start, and remembers the result.
func (r *Reader) spread(ctx context.Context, keys []inkKey, covers []*image.Gray) ([][]word, error) {
	const fewest, most = 12, 500 // strips for one process
	n := len(keys)
	processes := max(min(runtime.GOMAXPROCS(0), (n+fewest-1)/fewest), (n+most-1)/most)
	r.once.Do(r.init)
	words := make([][]word, n)
	group, ctx := errgroup.WithContext(ctx)
	for p := range processes {
		group.Go(func() error {
			select {
			case r.running <- struct{}{}:
				defer func() { <-r.running }()
			case <-ctx.Done():
				return ctx.Err()
			}
			var strips []*image.Gray
			for i := p; i < n && ctx.Err() == nil; i += processes {
				strips = append(strips, strip(withoutUnderline(covers[i]), looks[keys[i].look]))
			}
			read, err := recognize(ctx, strips, keys[p].language)
			for j, w := range read {
				words[p+j*processes] = w
				r.memory.put(keys[p+j*processes], w)
			}
			return err
		})
	}
	return words, group.Wait()
}
