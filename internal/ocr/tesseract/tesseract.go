// Package tesseract reads lines with Tesseract, run as subprocesses that are kept for a while.
package tesseract

import (
	"context"
	"fmt"
	"image"
	"os"
	"runtime"
	"strconv"
	"strings"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/descry/descry/internal/ocr"
)

// Name is the engine's name.
const Name = "tesseract"

const (
	// worthAStart is how many strips take as long to read as a process does to start.
	worthAStart = 20
	// mostProcesses bounds the memory on a machine with many cores.
	mostProcesses = 8
)

var sizes = [ocr.Looks]ocr.Size{{Height: 26, Stretch: 1}, {Height: 20, Stretch: 1.15}, {Height: 34, Stretch: 1.1}}

// Engine is an [ocr.Engine].
type Engine struct {
	cores chan struct{} // holds a token for each process at work
	pool  pool
}

// New returns the engine, and starts nothing.
func New() *Engine {
	return &Engine{cores: make(chan struct{}, min(runtime.GOMAXPROCS(0), mostProcesses))}
}

// Name implements [ocr.Engine].
func (*Engine) Name() string { return Name }

// Start implements [ocr.Engine].
func (e *Engine) Start(languages []string) {
	if len(e.cores) > 0 { // one is at work
		return
	}
	if p, err := e.pool.take(strings.Join(languages, "+")); err == nil {
		e.pool.put(p)
	}
}

// Close implements [ocr.Engine].
func (e *Engine) Close() error {
	e.pool.close()
	return nil
}

// batch is the strips of one call, which processes take one at a time.
type batch struct {
	languages string
	strips    []ocr.Strip
	words     [][]ocr.Word
	taken     atomic.Int64
	// drained is closed when the last strip is taken.
	drained chan struct{}
}

// take returns the index of a strip that nobody has taken, if one is left.
func (b *batch) take() (int, bool) {
	n := int(b.taken.Add(1))
	if n == len(b.strips) {
		close(b.drained)
	}
	return n - 1, n <= len(b.strips)
}

// Read implements [ocr.Engine], with the processes that are idle and as many more as pay for their start.
func (e *Engine) Read(ctx context.Context, strips []ocr.Strip, languages []string) ([][]ocr.Word, error) {
	b := &batch{languages: strings.Join(languages, "+"), strips: strips, words: make([][]ocr.Word, len(strips)), drained: make(chan struct{})}
	worthwhile := max(1+len(strips)/worthAStart, e.pool.count(b.languages))
	group, ctx := errgroup.WithContext(ctx)
	for range min(worthwhile, cap(e.cores), len(strips)) {
		group.Go(func() error { return e.work(ctx, b) })
	}
	return b.words, group.Wait()
}

// work joins in a batch with one process, once a core is free.
func (e *Engine) work(ctx context.Context, b *batch) error {
	select {
	case e.cores <- struct{}{}:
		defer func() { <-e.cores }()
	case <-b.drained:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
	p, err := e.pool.take(b.languages)
	if err != nil {
		return err
	}
	watchdog := time.AfterFunc(ocr.Patience, func() { p.kill(errHung) })
	defer watchdog.Stop()
	spare := context.AfterFunc(ctx, func() { p.kill(ctx.Err()) })
	err = b.readWith(p, func() { watchdog.Reset(ocr.Patience) })
	if spare() && err == nil {
		e.pool.put(p)
	} else {
		p.kill(err)
	}
	return err
}

// readWith reads strips until none is left, and reports each to progress. On a page
// of its own, a strip is read the same whatever came before, so that its reading can be remembered.
func (b *batch) readWith(p *process, progress func()) error {
	file, err := os.CreateTemp("", "descry-line-*.pgm")
	if err != nil {
		return fmt.Errorf("tesseract needs a temporary file; set TMPDIR to a folder that can be written: %w", err)
	}
	defer os.Remove(file.Name())
	err = file.Close()
	var indexes []int
	var pages []*image.Gray
	for err == nil {
		i, ok := b.take()
		if !ok {
			err = p.finish(file.Name(), len(pages))
			break
		}
		page := b.strips[i].Draw(sizes[b.strips[i].Look])
		indexes, pages = append(indexes, i), append(pages, page)
		err = p.show(file.Name(), page)
		progress()
	}
	for n, rows := range p.collect() {
		b.words[indexes[n]] = wordsOf(rows, pages[n])
	}
	return err
}

// wordsOf returns the words in the rows for a drawn strip, and never nil.
func wordsOf(rows []string, drawn *image.Gray) []ocr.Word {
	const left, width, confidence, text = 6, 8, 10, 11 // columns
	words := []ocr.Word{}
	for _, row := range rows {
		cells := strings.Split(row, "\t")
		if len(cells) <= text || strings.TrimSpace(cells[text]) == "" {
			continue
		}
		number := func(column int) float64 {
			n, _ := strconv.ParseFloat(cells[column], 64) // no confidence, if it is no number
			return n
		}
		words = append(words, ocr.Word{
			Text: strings.TrimSpace(cells[text]), Confidence: number(confidence) / 100,
			From: ocr.Along(drawn, number(left)), To: ocr.Along(drawn, number(left)+number(width)),
		})
	}
	return words
}
