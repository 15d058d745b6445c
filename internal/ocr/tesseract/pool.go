package tesseract

import (
	"errors"
	"slices"
	"sync"
	"time"
)

// linger is how long an idle process is kept. It holds about 35 MB, and takes about 100 ms to start.
const linger = 20 * time.Second

var errRetired = errors.New("tesseract was stopped, since the client is closed")

// pool keeps processes between readings. The zero value is ready, and it is safe for concurrent use.
type pool struct {
	mu     sync.Mutex
	idle   []*process // the longest idle first
	closed bool
}

// take returns an idle process that reads the languages, or else starts one.
func (p *pool) take(languages string) (*process, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.closed {
		return nil, errRetired
	}
	p.idle = slices.DeleteFunc(p.idle, func(kept *process) bool { return !kept.alive() })
	for i, kept := range slices.Backward(p.idle) {
		if kept.languages == languages && kept.retire.Stop() {
			p.idle = slices.Delete(p.idle, i, i+1)
			return kept, nil
		}
	}
	return start(languages, true)
}

// warm starts a process for the languages, unless one is idle.
func (p *pool) warm(languages string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.closed || slices.ContainsFunc(p.idle, func(kept *process) bool { return kept.reads(languages) }) {
		return
	}
	if started, err := start(languages, true); err == nil {
		p.keep(started)
	}
}

// put keeps a process for later, if the pool is open.
func (p *pool) put(used *process) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.closed {
		used.kill(errRetired)
		return
	}
	p.keep(used)
}

// keep makes a process idle, in place of the longest idle if there are too many. The caller holds mu.
func (p *pool) keep(idle *process) {
	if len(p.idle) == mostProcesses {
		p.idle[0].kill(errRetired)
		p.idle = p.idle[1:]
	}
	idle.retire = time.AfterFunc(linger, func() { idle.kill(errRetired) })
	p.idle = append(p.idle, idle)
}

// count returns how many idle processes read the languages.
func (p *pool) count(languages string) (n int) {
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, kept := range p.idle {
		if kept.reads(languages) {
			n++
		}
	}
	return n
}

// close ends the idle processes. Those at work end when they are put back.
func (p *pool) close() {
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, kept := range p.idle {
		kept.retire.Stop()
		kept.kill(errRetired)
	}
	for _, kept := range p.idle {
		<-kept.ended
	}
	p.idle, p.closed = nil, true
}
