package engine

import (
	"context"
	"errors"
	"slices"
	"sync"

	"github.com/descry/descry/coords"
	"github.com/descry/descry/fingerprint"
	"github.com/descry/descry/internal/model/ground"
	"github.com/descry/descry/vision"
)

// flights lets concurrent lookups of one thing on one screen share a call.
type flights struct {
	mu   sync.Mutex
	open map[fingerprint.Key][]*flight
}

type flight struct {
	frame  *coords.Frame
	done   chan struct{} // closed once answer and err are set
	answer ground.Answer
	err    error
}

// share returns the answer of a call under way for the same key and screen, at
// no cost, or else makes the call. Another's failure is never shared: its
// context or budget may have been the cause.
func (fs *flights) share(ctx context.Context, key fingerprint.Key, frame *coords.Frame, call func() (ground.Answer, error)) (ground.Answer, error) {
	for {
		f, mine := fs.join(key, frame)
		if mine {
			defer fs.land(key, f)
			f.err = errors.New("the call panicked") // stays only if a plugged-in model does
			f.answer, f.err = call()
			return f.answer, f.err
		}
		select {
		case <-ctx.Done():
			return ground.Answer{}, ctx.Err()
		case <-f.done:
		}
		if f.err == nil {
			answer := f.answer
			answer.Usage = vision.Usage{}
			return answer, nil
		}
	}
}

func (fs *flights) join(key fingerprint.Key, frame *coords.Frame) (f *flight, mine bool) {
	fs.mu.Lock()
	defer fs.mu.Unlock()
	for _, f := range fs.open[key] {
		if !Changed(f.frame, frame) {
			return f, false
		}
	}
	if fs.open == nil {
		fs.open = map[fingerprint.Key][]*flight{}
	}
	f = &flight{frame: frame, done: make(chan struct{})}
	fs.open[key] = append(fs.open[key], f)
	return f, true
}

func (fs *flights) land(key fingerprint.Key, f *flight) {
	fs.mu.Lock()
	defer fs.mu.Unlock()
	fs.open[key] = slices.DeleteFunc(fs.open[key], func(g *flight) bool { return g == f })
	if len(fs.open[key]) == 0 {
		delete(fs.open, key)
	}
	close(f.done)
}
