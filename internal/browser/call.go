package browser

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/go-rod/rod/lib/cdp"
	"github.com/go-rod/rod/lib/proto"
)

// Reasons that a page cannot answer.
var (
	ErrDialog       = errors.New("a JavaScript dialog is open")
	ErrCrashed      = errors.New("the tab has crashed; reload it or open another")
	ErrClosed       = errors.New("the tab or its browser is closed")
	ErrUnresponsive = errors.New("the page does not respond; a script may be stuck, or a dialog waiting for an answer")

	errDetached = errors.New("the frame has navigated or is detached")
	// errNoSession is ErrClosed for a call that the page never got.
	errNoSession = fmt.Errorf("%w", ErrClosed)
)

const (
	// callTimeout bounds every call, whatever its context allows.
	callTimeout = 30 * time.Second
	// cleanupWait is how long a cancelled caller waits for its clean-up.
	cleanupWait = 100 * time.Millisecond
)

// Transient reports whether err came from a navigation or from a frame or node
// going away, so that starting again from [Tab.Frames] may succeed.
func Transient(err error) bool {
	e, ok := errors.AsType[*cdp.Error](err)
	if !ok {
		return errors.Is(err, errDetached)
	}
	message := strings.ToLower(e.Message)
	return slices.ContainsFunc([]string{
		"execution context", "cannot find context", "navigated or closed", "not attached to an active page",
		"no frame", "frame with the given", "no target with given id", "no node", "could not find node",
		"could not find object", "does not belong to the document", "promise was collected", "detached",
	}, func(s string) bool { return strings.Contains(message, s) })
}

// Do makes one call on a session of client and decodes the reply into result,
// which may be nil.
func Do(ctx context.Context, client proto.Client, session, method string, params, result any) error {
	reply, err := client.Call(ctx, session, method, params)
	if err == nil && result != nil {
		err = json.Unmarshal(reply, result)
	}
	if _, refused := errors.AsType[*cdp.Error](err); refused {
		return fmt.Errorf("%s: %w", method, err)
	}
	return err
}

// Do makes one call on the page and decodes the reply into result, which may be nil.
func (t *Tab) Do(ctx context.Context, method string, params, result any) error {
	return Do(ctx, t, "", method, params, result)
}

// Call implements [proto.Client]; an empty session is the page's. Where the page
// cannot answer, it returns ErrDialog, ErrCrashed, ErrClosed or ErrUnresponsive.
func (t *Tab) Call(ctx context.Context, session, method string, params any) (reply []byte, err error) {
	if session == "" {
		session = string(t.page.SessionID)
	}
	if method == captureMethod {
		// A capture resizes an emulated view and puts it back, so two must not overlap.
		if err := acquire(ctx, t.capture); err != nil {
			return nil, err
		}
		defer func() { <-t.capture }()
	}
	err = t.guard(ctx, session, method, func(ctx context.Context) error {
		reply, err = t.send(ctx, session, method, params)
		return err
	})
	if Transient(err) {
		t.forgetFrames()
	}
	return reply, err
}

// guard runs call under a context that ends as soon as the session is known
// to be unable to answer, and returns the reason.
func (t *Tab) guard(ctx context.Context, session, method string, call func(context.Context) error) error {
	if err := t.ready(ctx, rescues(method)); err != nil {
		return err
	}
	bounded, release := context.WithTimeoutCause(ctx, callTimeout, ErrUnresponsive)
	defer release()
	bounded, abort := context.WithCancelCause(bounded)
	defer abort(nil)
	defer context.AfterFunc(t.life, func() { abort(ErrClosed) })()
	defer t.track(&pendingCall{session, method, abort})()

	err := call(bounded)
	switch {
	case err == nil:
		return nil
	case ctx.Err() != nil:
		return ctx.Err()
	case bounded.Err() != nil:
		return context.Cause(bounded)
	case errors.Is(err, cdp.ErrSessionNotFound):
		return t.detached(session)
	case strings.Contains(err.Error(), "Target crashed"):
		return t.crashed(session)
	case strings.HasPrefix(method, "Input.") && strings.Contains(err.Error(), "Internal error"):
		_ = Sleep(bounded, crashLag) // that is all a crashed tab says to input, and word of the crash ends the wait
		return cmp.Or(t.ready(ctx, false), err)
	}
	return err
}

// crashLag is how long word that a tab has crashed, or lives again, may trail the answer to a call.
const crashLag = time.Second

// rescues reports whether a method is a way out of trouble, which the browser answers itself.
func rescues(method string) bool {
	return method == "Page.handleJavaScriptDialog" || method == "Page.navigate" || method == "Page.reload"
}

// send passes a call to rod, which panics on what JSON cannot hold and keeps
// the last parameters of each method for good, typed text included.
func (t *Tab) send(ctx context.Context, session, method string, params any) ([]byte, error) {
	if params != nil {
		encoded, err := json.Marshal(params)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", method, err)
		}
		defer clear(encoded)
		// rod reads some of its own request types back, such as the emulation.
		if _, rods := params.(proto.Request); !rods || strings.HasPrefix(method, "Input.") {
			params = json.RawMessage(encoded)
		}
	}
	reply, err := t.page.Call(ctx, session, method, params)
	if _, refused := errors.AsType[*cdp.Error](err); err != nil && !refused && ctx.Err() == nil {
		return nil, fmt.Errorf("%w (%w)", ErrClosed, err)
	}
	return reply, err
}

// Cleanup runs undo even if ctx has ended. It waits for undo while ctx lasts
// and briefly after that; then undo carries on alone, within its own bound.
func Cleanup(ctx context.Context, undo func(context.Context)) {
	done := make(chan struct{})
	go func() {
		defer close(done)
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), callTimeout)
		defer cancel()
		undo(ctx)
	}()
	select {
	case <-done:
	case <-ctx.Done():
		select {
		case <-done:
		case <-time.After(cleanupWait):
		}
	}
}

// acquire takes a lock, which a receive from it frees.
func acquire(ctx context.Context, lock chan<- struct{}) error {
	select {
	case lock <- struct{}{}:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

// Sleep waits for d, or returns the error of ctx if that ends first.
func Sleep(ctx context.Context, d time.Duration) error {
	select {
	case <-time.After(d):
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}
