// Package tesseract reads lines with Tesseract, run as subprocesses that are kept for a while.
package tesseract

import (
	"context"
	"errors"
	"runtime"
	"strings"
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
	if len(e.cores) == 0 { // or else one is at work
		e.pool.warm(strings.Join(languages, "+"))
	}
}

// Close implements [ocr.Engine].
func (e *Engine) Close() error {
	e.pool.close()
	return nil
}

// Read implements [ocr.Engine], with the processes that are idle and as many more as pay for their start.
func (e *Engine) Read(ctx context.Context, strips []ocr.Strip, languages []string) ([][]ocr.Word, error) {
	b := &batch{languages: strings.Join(languages, "+"), strips: strips, words: make([][]ocr.Word, len(strips)), drained: make(chan struct{})}
	worthwhile := max(1+len(strips)/worthAStart, e.pool.count(b.languages))
	group, working := errgroup.WithContext(ctx)
	for range min(worthwhile, cap(e.cores), len(strips)) {
		group.Go(func() error { return e.work(working, b) })
	}
	err := group.Wait()
	lasting := errors.Is(err, ocr.ErrHung) || errors.Is(err, ocr.ErrUnavailable) || errors.Is(err, errRetired)
	if err == nil || lasting || ctx.Err() != nil {
		return b.words, err
	}
	return b.words, b.readRest(ctx)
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
	progress, stop := watch(ctx, p)
	err = b.readWith(p, progress)
	if spared := stop(); spared && err == nil {
		e.pool.put(p)
	} else {
		p.kill(err)
	}
	return err
}

// watch kills p if ctx ends, or if progress is not called for long. Stop reports whether ctx has spared it.
func watch(ctx context.Context, p *process) (progress func(), stop func() bool) {
	watchdog := time.AfterFunc(ocr.Patience, func() { p.kill(errHung) })
	spare := context.AfterFunc(ctx, func() { p.kill(ctx.Err()) })
	progress = func() { watchdog.Reset(ocr.Patience) }
	stop = func() bool {
		watchdog.Stop()
		return spare()
	}
	return progress, stop
}
