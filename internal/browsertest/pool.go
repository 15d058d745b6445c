package browsertest

import (
	"context"
	"log"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/go-rod/rod/lib/proto"

	"github.com/descry/descry/internal/browser"
)

// spares belongs to the process, as testing.M does.
var spares pool

// Main runs a package's tests, and returns their exit code. Meanwhile a test's
// browser goes to a later test, since a launch costs more than most tests do.
// No two tests hold one at once, so none takes the focus from another.
func Main(m *testing.M) int {
	spares.open = true
	code := m.Run()
	for _, b := range spares.idle {
		if err := b.Close(); err != nil {
			log.Print(err)
			code = 1
		}
	}
	return code
}

// pool holds browsers with the default flags and no tab. It is safe for concurrent use.
type pool struct {
	open bool // set before any test runs

	mu   sync.Mutex
	idle []*browser.Browser
}

// take returns a browser, or nil if none is idle.
func (p *pool) take() *browser.Browser {
	p.mu.Lock()
	defer p.mu.Unlock()
	if len(p.idle) == 0 {
		return nil
	}
	b := p.idle[0]
	p.idle = p.idle[1:]
	return b
}

// keep reports whether b could be made as new, and is the pool's from now on.
func (p *pool) keep(b *browser.Browser) bool {
	if !p.open || empty(b) != nil {
		return false
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	p.idle = append(p.idle, b)
	return true
}

// empty closes a browser's tabs and drops its cookies, which all of loopback's ports share.
// It fails on a browser that its test has closed or killed.
func empty(b *browser.Browser) error {
	const patience, poll = 5 * time.Second, 10 * time.Millisecond
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	client := b.Rod().Context(ctx)
	for {
		all, err := proto.TargetGetTargets{}.Call(client)
		if err != nil {
			return err
		}
		tabs := slices.DeleteFunc(all.TargetInfos, func(t *proto.TargetTargetInfo) bool { return t.Type != proto.TargetTargetInfoTypePage })
		if len(tabs) == 0 {
			return proto.StorageClearCookies{}.Call(client)
		}
		for _, tab := range tabs {
			_, _ = proto.TargetCloseTarget{TargetID: tab.TargetID}.Call(client) // it may be closing already
		}
		if err := browser.Sleep(ctx, poll); err != nil {
			return err
		}
	}
}
