package browser

import (
	"context"
	"crypto/sha256"
	"errors"
	"image"
	"time"
	"weak"

	"github.com/go-rod/rod/lib/proto"
)

const (
	captureMethod = "Page.captureScreenshot"
	// frameTimeout bounds a wait for animation frames, which some pages never have.
	frameTimeout = time.Second
	// stallCheck is how often a slow step asks whether its tab is hidden.
	stallCheck = 100 * time.Millisecond
)

const awaitFrames = `async n => { while (n--) await new Promise(requestAnimationFrame) }`

// Screenshot returns a PNG of the viewport. It is never clipped: a clip undoes
// the emulation that another client has set.
func Screenshot(ctx context.Context, client proto.Client) ([]byte, error) {
	var res struct{ Data []byte }
	err := Do(ctx, client, SessionOf(client), captureMethod, object{"format": "png", "optimizeForSpeed": true}, &res)
	return res.Data, err
}

// Decoded is a screenshot, and its pixels for as long as they are in use.
type Decoded struct {
	Sum   [sha256.Size]byte // of the PNG
	Image weak.Pointer[image.RGBA]
}

// KeepVisible brings the page to the front whenever it is found hidden, until
// stop is called. A hidden tab draws no frames, so captures and mouse moves
// stall. Tabs of one window that are driven in parallel take turns this way,
// with no lock between them, which other clients would not honour anyway.
func KeepVisible(ctx context.Context, client proto.Client) (stop func()) {
	ctx, stop = context.WithCancel(ctx)
	session := SessionOf(client)
	go func() {
		for n := 1; Sleep(ctx, stallCheck) == nil; n++ {
			hidden, err := holds(ctx, client, "document.hidden")
			// Under focus emulation a hidden page calls itself visible, so a long stall counts too.
			if err == nil && (hidden || n%10 == 0) {
				_ = Do(ctx, client, session, "Page.bringToFront", nil, nil) // the stalled step reports any failure
			}
		}
	}()
	return stop
}

// ShowsCanvas reports whether the top document has a canvas in the middle of the viewport. It is a hint, and false on any failure.
func (t *Tab) ShowsCanvas(ctx context.Context) bool {
	shows, _ := holds(ctx, t, `document.elementsFromPoint(innerWidth / 2, innerHeight / 2).some((e) => e.localName === 'canvas')`)
	return shows
}

// holds evaluates a condition in the page's own world, which takes one call.
func holds(ctx context.Context, client proto.Client, condition string) (bool, error) {
	var res struct{ Result struct{ Value bool } }
	err := Do(ctx, client, SessionOf(client), "Runtime.evaluate", object{"expression": condition}, &res)
	return res.Result.Value, err
}

// NextFrame waits for the page's next animation frame, for a second at most.
func (t *Tab) NextFrame(ctx context.Context) error {
	defer KeepVisible(ctx, t)()
	return t.awaitFrames(ctx, 1, frameTimeout)
}

// awaitFrames returns after n animation frames or after limit, whichever is first.
func (t *Tab) awaitFrames(ctx context.Context, n int, limit time.Duration) error {
	bounded, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	var err error
	for range 2 { // the remembered document may be gone
		if err = t.countFrames(bounded, n); !Transient(err) {
			break
		}
		t.clock.Store(nil)
	}
	if Transient(err) || errors.Is(err, context.DeadlineExceeded) {
		return ctx.Err()
	}
	return err
}

func (t *Tab) countFrames(ctx context.Context, n int) (err error) {
	main := t.clock.Load()
	if main == nil {
		if main, err = t.MainFrame(ctx); err != nil {
			return err
		}
		t.clock.Store(main)
	}
	return main.Eval(ctx, awaitFrames, nil, n)
}
