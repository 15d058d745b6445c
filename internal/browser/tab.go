package browser

import (
	"context"
	"image"
	"maps"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/go-rod/rod"
	"github.com/go-rod/rod/lib/proto"

	"github.com/descry/descry/coords"
)

// dialogGrace is the time that the caller's own handler gets to answer a
// dialog before calls fail because of it.
const dialogGrace = 250 * time.Millisecond

// Tab drives a rod page that someone else may own. It is safe for concurrent use.
type Tab struct {
	// Restless is where the page kept moving in its last stabilized capture.
	Restless atomic.Pointer[[]image.Rectangle]
	// Decoded is its last screenshot.
	Decoded atomic.Pointer[Decoded]

	page      *rod.Page
	life      context.Context // ends with Close, or with the page
	end       context.CancelFunc
	watching  sync.Once
	gesture   chan struct{} // held for the length of a gesture
	capture   chan struct{} // held for the length of a screenshot
	chooser   chan struct{} // held while file choosers are intercepted
	requests  requests
	clock     atomic.Pointer[Frame]    // the main frame as last seen, for counting animation frames
	known     atomic.Pointer[[]*Frame] // nil unless frames are kept; empty until they are read
	mac       atomic.Pointer[bool]     // whether the browser runs on macOS, once known
	stretch   atomic.Pointer[float64]  // what input coordinates are multiplied by; nil for 1
	listening atomic.Bool              // the document was last known to note where the mouse moves
	popup     atomic.Bool              // another page opened it, so that it may close itself

	mu       sync.Mutex // guards the rest, and is never held across a call
	pending  map[*pendingCall]bool
	sessions map[string]string // those we attached, by target id
	dialog   *dialog
	down     bool // the page's process has crashed
	pointer  *coords.Point
}

type pendingCall struct {
	session, method string
	abort           context.CancelCauseFunc
}

// NewTab wraps page, ignoring the context stored in it. It does no I/O.
func NewTab(page *rod.Page) *Tab {
	t := &Tab{
		page: page, gesture: make(chan struct{}, 1), capture: make(chan struct{}, 1), chooser: make(chan struct{}, 1),
		pending: map[*pendingCall]bool{}, sessions: map[string]string{},
	}
	t.life, t.end = context.WithCancel(context.Background())
	return t
}

// Close releases the tab's goroutines and sessions, and leaves the page open.
// The same happens by itself when the page closes.
func (t *Tab) Close() { t.end() }

// Closed reports whether Close was called or the page was seen to close.
func (t *Tab) Closed() bool { return t.life.Err() != nil }

// ready returns the reason, if there is one, not to send a call now.
func (t *Tab) ready(ctx context.Context, rescue bool) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	if t.Closed() {
		return ErrClosed
	}
	t.watching.Do(func() { go t.watch(t.page.Browser().Context(t.life).Event()) })
	t.mu.Lock()
	d, down := t.dialog, t.down
	t.mu.Unlock()
	switch {
	case rescue:
		return nil
	case down:
		return ErrCrashed
	case d == nil:
		return nil
	}
	// Even an old dialog gets the grace: word of its answer may be on its way.
	select {
	case <-d.answered:
		return nil
	case <-time.After(dialogGrace):
		return d.err
	case <-ctx.Done():
		return ctx.Err()
	}
}

// track lets events abort the call until the returned function is called.
func (t *Tab) track(call *pendingCall) (done func()) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.pending[call] = true
	return func() {
		t.mu.Lock()
		defer t.mu.Unlock()
		delete(t.pending, call)
	}
}

// abort fails the pending calls of a session, or all if it is empty. The caller holds mu.
func (t *Tab) abort(session string, reason error) {
	for call := range t.pending {
		if session == "" || call.session == session {
			call.abort(reason)
		}
	}
}

func (t *Tab) watch(events <-chan *rod.Message) {
	var setup sync.WaitGroup
	setup.Go(func() {
		// Enabling this reports a crash that happened before we came.
		_ = t.Do(t.life, "Inspector.enable", nil, nil)
	})
	setup.Go(func() {
		// Requests are followed on a session of our own, which leaves the owner's
		// alone. If this fails, so does the call that started us, and it reports why.
		_, _ = t.session(t.life, string(t.page.TargetID))
	})
	setup.Go(func() {
		var about struct{ TargetInfo target }
		_ = t.Do(t.life, "Target.getTargetInfo", nil, &about) // as above
		t.popup.Store(about.TargetInfo.OpenerID != "")
	})
	for event := range events {
		t.handle(event)
	}
	t.end()
	setup.Wait()
	t.mu.Lock()
	sessions := t.sessions
	t.sessions = map[string]string{}
	t.mu.Unlock()
	for _, session := range sessions {
		t.detach(session)
	}
}

// handle must decode into rod's event types, since rod shares the result
// between its subscribers.
func (t *Tab) handle(event *rod.Message) {
	// rod panics on an event that does not fit those types. Every wait is
	// bounded, so such an event can be done without.
	defer func() { _ = recover() }()
	var gone proto.TargetDetachedFromTarget
	if event.Load(&gone) {
		_ = t.detached(string(gone.SessionID))
		return
	}
	session := string(event.SessionID)
	if event.SessionID != t.page.SessionID {
		if !t.attached(session) {
			return
		}
		if t.requests.handle(event); event.Method == "Inspector.targetCrashed" {
			_ = t.crashed(session)
		}
		return
	}
	if strings.HasPrefix(event.Method, "Page.frame") || event.Method == "Page.navigatedWithinDocument" {
		t.forgetFrames()
	}
	var opening proto.PageJavascriptDialogOpening
	var navigated proto.PageFrameNavigated
	switch {
	case event.Load(&opening):
		t.setDialog(newDialog(opening))
	case event.Load(&navigated) && navigated.Frame.ParentID == "":
		t.leftDocument()
	case event.Method == "Page.javascriptDialogClosed":
		t.setDialog(nil)
	case event.Method == "Inspector.targetCrashed":
		_ = t.crashed(session)
	case event.Method == "Inspector.targetReloadedAfterCrash":
		t.mu.Lock()
		t.down = false
		t.mu.Unlock()
	}
}

// leftDocument gives up on screenshots of the last document, which the browser
// may never answer.
func (t *Tab) leftDocument() {
	t.Restless.Store(nil)
	t.clock.Store(nil)
	t.listening.Store(false)
	t.mu.Lock()
	defer t.mu.Unlock()
	for call := range t.pending {
		if call.method == captureMethod {
			call.abort(errDetached)
		}
	}
}

func (t *Tab) setDialog(d *dialog) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.dialog != nil {
		close(t.dialog.answered)
	}
	if t.dialog = d; d == nil {
		return
	}
	time.AfterFunc(dialogGrace, func() {
		t.mu.Lock()
		defer t.mu.Unlock()
		if t.dialog == d {
			t.abort("", d.err)
		}
	})
}

// detached notes that a session has ended, and returns the error for its calls.
func (t *Tab) detached(session string) error {
	if session == string(t.page.SessionID) {
		t.end()
		return errNoSession
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	maps.DeleteFunc(t.sessions, func(_, s string) bool { return s == session })
	t.abort(session, errDetached)
	return errDetached
}

// crashed notes that a session's process has died, and returns the error for its calls.
func (t *Tab) crashed(session string) error {
	t.mu.Lock()
	defer t.mu.Unlock()
	if session != string(t.page.SessionID) {
		t.abort(session, errDetached)
		return errDetached
	}
	t.down = true
	for call := range t.pending {
		// Word of a crash may come after the navigation that mends it has begun.
		if !rescues(call.method) {
			call.abort(ErrCrashed)
		}
	}
	return ErrCrashed
}
