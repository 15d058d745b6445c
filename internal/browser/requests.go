package browser

import (
	"maps"
	"sync"
	"time"

	"github.com/go-rod/rod"
	"github.com/go-rod/rod/lib/proto"
)

// longPoll is the age at which an open request is no longer worth waiting for.
const longPoll = 1500 * time.Millisecond

// requests follows a page's open requests.
type requests struct {
	mu      sync.Mutex
	started map[proto.NetworkRequestID]time.Time
}

func (r *requests) handle(event *rod.Message) {
	var (
		sent     proto.NetworkRequestWillBeSent
		finished proto.NetworkLoadingFinished
		failed   proto.NetworkLoadingFailed
	)
	r.mu.Lock()
	defer r.mu.Unlock()
	switch {
	case event.Load(&finished):
		delete(r.started, finished.RequestID)
	case event.Load(&failed):
		delete(r.started, failed.RequestID)
	case event.Load(&sent):
		switch sent.Type {
		case proto.NetworkResourceTypeEventSource, proto.NetworkResourceTypeMedia, proto.NetworkResourceTypePing,
			proto.NetworkResourceTypePrefetch, proto.NetworkResourceTypeOther:
			return // streams, and requests that draw nothing
		}
		if r.started == nil {
			r.started = map[proto.NetworkRequestID]time.Time{}
		}
		r.forgetOld()
		r.started[sent.RequestID] = time.Now()
	}
}

func (r *requests) forgetOld() {
	maps.DeleteFunc(r.started, func(_ proto.NetworkRequestID, at time.Time) bool { return time.Since(at) > longPoll })
}

// Loading reports whether a request is open that began before the given time.
// It knows of those since the tab's first use, and leaves out long polls.
func (t *Tab) Loading(before time.Time) bool {
	r := &t.requests
	r.mu.Lock()
	defer r.mu.Unlock()
	r.forgetOld()
	for _, at := range r.started {
		if at.Before(before) {
			return true
		}
	}
	return false
}
