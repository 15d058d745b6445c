package server

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"sync"

	"github.com/descry/descry/internal/browser"
	"github.com/descry/descry/internal/engine"
	"github.com/descry/descry/internal/loopback"
)

// relayProtocol is what a connection to /v1/relay is upgraded to.
const relayProtocol = "descry-cdp"

// address names a tab. An empty cdp stands for a relay.
type address struct{ cdp, tab string }

// joined is a harness's tab, and our connection to its browser.
type joined struct {
	ready   chan struct{} // closed once the rest is set
	browser *browser.Browser
	page    *engine.Page
	err     error
}

// tabs holds the tabs that have been joined, until they close.
type tabs struct {
	mu    sync.Mutex
	known map[address]*joined
}

// page returns the tab at an address, and joins it if that has not been done.
func (s *server) page(ctx context.Context, at address) (*engine.Page, error) {
	s.tabs.mu.Lock()
	s.tabs.prune()
	j := s.tabs.known[at]
	if j == nil && at.cdp != "" {
		j = s.join(at, func() (*browser.Browser, error) { return browser.ConnectLoopback(s.work, at.cdp) })
	}
	s.tabs.mu.Unlock()
	if j == nil {
		return nil, fmt.Errorf("descry: %w, or its relay is not open", browser.ErrClosed)
	}
	select {
	case <-j.ready:
		return j.page, j.err
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

// join starts to attach to a tab, in place of an earlier connection to it. The caller holds the lock.
func (s *server) join(at address, connect func() (*browser.Browser, error)) *joined {
	if old := s.tabs.known[at]; old != nil {
		go old.close()
	}
	j := &joined{ready: make(chan struct{})}
	s.tabs.known[at] = j
	go func() {
		defer close(j.ready)
		b, err := connect()
		if err != nil {
			j.err = fmt.Errorf("descry: %w", err)
			return
		}
		tab, err := b.Tab(s.work, at.tab)
		if err != nil {
			j.err = fmt.Errorf("descry: %w", errors.Join(err, b.Close()))
			return
		}
		j.browser, j.page = b, s.client.Page(tab)
	}()
	return j
}

// relay takes over the connection, over which the harness passes on a tab's CDP messages.
func (s *server) relay(w http.ResponseWriter, r *http.Request) {
	at := address{tab: r.URL.Query().Get("tab")}
	if at.tab == "" || r.Header.Get("Upgrade") != relayProtocol {
		loopback.Fail(w, http.StatusBadRequest, fmt.Errorf(`give "tab", and send "Upgrade: %s"`, relayProtocol))
		return
	}
	conn, _, err := http.NewResponseController(w).Hijack()
	if err != nil {
		loopback.Fail(w, http.StatusBadRequest, err)
		return
	}
	s.tabs.mu.Lock()
	defer s.tabs.mu.Unlock()
	s.join(at, func() (*browser.Browser, error) {
		// If this fails, so does the first message.
		_, _ = io.WriteString(conn, "HTTP/1.1 101 Switching Protocols\r\nConnection: Upgrade\r\nUpgrade: "+relayProtocol+"\r\n\r\n")
		return browser.Relayed(s.work, conn)
	})
}

// prune forgets the tabs that have closed or could not be joined. The caller holds the lock.
func (t *tabs) prune() {
	for at, j := range t.known {
		select {
		case <-j.ready:
			if j.err != nil || j.page.Tab().Closed() {
				j.close()
				delete(t.known, at)
			}
		default:
		}
	}
}

func (t *tabs) close() {
	t.mu.Lock()
	defer t.mu.Unlock()
	for _, j := range t.known {
		go j.close()
	}
}

// close disconnects, and leaves the tab as it is.
func (j *joined) close() {
	if <-j.ready; j.browser != nil {
		_ = j.browser.Close() // only a browser that we launched can fail to close
	}
}
