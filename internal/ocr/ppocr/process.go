package ppocr

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/rpc"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"github.com/descry/descry/internal/ocr"
	"github.com/descry/descry/internal/ocr/install/helper/wire"
)

// process is a running helper.
type process struct {
	client *rpc.Client
	kill   context.CancelCauseFunc
	// ended is closed once it has gone, and err then says why.
	ended chan struct{}
	err   error
}

var errClosed = errors.New("the client is closed")

func start(dir string) (*process, error) {
	ctx, kill := context.WithCancelCause(context.Background())
	cmd := exec.CommandContext(ctx, filepath.Join(dir, Helper()), wire.Version, dir)
	var stderr strings.Builder
	cmd.Stderr = &stderr
	cmd.WaitDelay = time.Second
	in, inErr := cmd.StdinPipe()
	out, outErr := cmd.StdoutPipe()
	if err := errors.Join(inErr, outErr, cmd.Start()); err != nil {
		kill(nil)
		return nil, err
	}
	p := &process{kill: kill, ended: make(chan struct{})}
	p.client = rpc.NewClient(struct {
		io.Reader
		io.WriteCloser
	}{out, in})
	go func() {
		defer close(p.ended)
		err := cmd.Wait()
		if p.err = context.Cause(ctx); p.err == nil {
			said, _, _ := strings.Cut(strings.TrimSpace(stderr.String()), "\n")
			p.err = fmt.Errorf("its helper ended (%v) %s", err, said) //nolint:errorlint // err may be nil
		}
	}()
	return p, nil
}

func (p *process) alive() bool {
	select {
	case <-p.ended:
		return false
	default:
		return true
	}
}

// call waits for an answer, and ends a helper that gives none.
func (p *process) call(patience time.Duration, method string, args, reply any) error {
	watchdog := time.AfterFunc(patience, func() { p.kill(ocr.ErrHung) })
	defer watchdog.Stop()
	err := p.client.Call(method, args, reply)
	if _, answered := errors.AsType[rpc.ServerError](err); err == nil || answered {
		return err
	}
	<-p.ended // it has broken off, and the watchdog sees to the rest
	return p.err
}

// running returns the helper, which it starts if there is none or the last has ended.
func (e *Engine) running() (*process, error) {
	e.mu.Lock()
	defer e.mu.Unlock()
	if e.closed {
		return nil, errClosed
	}
	var err error
	if e.process == nil || !e.process.alive() {
		e.process, err = start(e.dir)
	}
	return e.process, err
}

// Start implements [ocr.Engine].
func (e *Engine) Start([]string) { _, _ = e.running() }

// ask makes one call when a core is free. If ctx ends first, the call is left
// to finish, since a helper is dear to start.
func ask[T any](ctx context.Context, e *Engine, patience time.Duration, method string, args any) (T, error) {
	var none, reply T
	select {
	case e.cores <- struct{}{}:
	case <-ctx.Done():
		return none, ctx.Err()
	}
	done := make(chan error, 1)
	go func() {
		defer func() { <-e.cores }()
		p, err := e.running()
		if err == nil {
			err = p.call(patience, method, args, &reply)
		}
		done <- err
	}()
	select {
	case err := <-done:
		if err != nil {
			return none, fmt.Errorf("PP-OCR: %w; `descry install` repairs it, and DESCRY_OCR=tesseract does without", err)
		}
		return reply, nil
	case <-ctx.Done():
		return none, ctx.Err()
	}
}

// Close implements [ocr.Engine].
func (e *Engine) Close() error {
	e.mu.Lock()
	defer e.mu.Unlock()
	e.closed = true
	if e.process != nil {
		e.process.kill(errClosed)
		<-e.process.ended
	}
	return nil
}
