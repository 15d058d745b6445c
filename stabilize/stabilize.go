// Package stabilize captures a page once it is still, as a [coords.Frame] whose
// pixels map to the points that mouse input takes.
//
// The client is usually a *rod.Page; the context stored in it is ignored. Any
// other [proto.Client] that talks to a page works too, but its requests and its
// frames in other processes go unseen.
package stabilize

import (
	"cmp"
	"context"
	"crypto/rand"
	"fmt"
	"image"
	"slices"
	"sync"
	"time"

	"github.com/go-rod/rod/lib/proto"

	"github.com/descry/descry/coords"
	"github.com/descry/descry/internal/browser"
	"github.com/descry/descry/internal/pixel"
)

const (
	defaultTimeout = 2 * time.Second
	// restlessShare is the part of the timeout that new motion gets on a page
	// that did not settle last time.
	restlessShare = 5
	// drift is how far, in image pixels, motion may stray and count as the same.
	drift = 16
	// slack is the time that a frame's script gets to report, beyond its own wait.
	slack = time.Second
)

// Options adjusts [Capture]. The zero value is ready to use.
type Options struct {
	// Timeout bounds the waiting; the default is 2 seconds. The two captures
	// that tell what moves are made however long they take.
	Timeout time.Duration
	// Previous is a [Snapshot] just taken. It counts as the first of the two
	// frames that must be alike, which saves a capture.
	Previous *coords.Frame
}

// Capture stops animations, hides the caret, waits for fonts, images and
// requests, and captures until two frames are alike. Then it puts the page
// back, also when ctx ends. A page that never settles is no error: the last
// frame is returned with Moving set.
func Capture(ctx context.Context, client proto.Client, opts Options) (*coords.Frame, error) {
	client, release := guarded(client)
	c := &capture{client: client, id: rand.Text(), timeout: cmp.Or(opts.Timeout, defaultTimeout), frozen: map[string]*browser.Frame{}}
	c.tab, _ = client.(*browser.Tab)
	c.deadline = time.Now().Add(c.timeout)
	defer browser.Cleanup(ctx, func(ctx context.Context) {
		c.restore(ctx)
		release()
	})
	defer browser.KeepVisible(ctx, client)()

	frame := opts.Previous
	// One answer often starts the next request, so requests get a second round.
	for range 2 {
		if err := c.awaitRequests(ctx); err != nil {
			return nil, err
		}
		if err := c.freeze(ctx); err != nil {
			return nil, fmt.Errorf("hold the page still: %w", err)
		}
		var err error
		if frame, err = c.settle(ctx, frame); err != nil {
			return nil, err
		}
		if !c.loading(time.Now()) {
			break
		}
	}
	return frame, nil
}

// capture is the state of one call of Capture.
type capture struct {
	client   proto.Client
	tab      *browser.Tab // nil if the client is of another kind
	id       string
	timeout  time.Duration
	deadline time.Time
	frozen   map[string]*browser.Frame
}

// loading reports whether a request begun before then is still worth waiting for.
func (c *capture) loading(then time.Time) bool {
	return c.tab != nil && time.Now().Before(c.deadline) && c.tab.Loading(then)
}

// awaitRequests waits only for those open now, since a page that polls always has another.
func (c *capture) awaitRequests(ctx context.Context) error {
	for start := time.Now(); c.loading(start); {
		if err := browser.Sleep(ctx, 5*time.Millisecond); err != nil {
			return err
		}
	}
	return nil
}

func (c *capture) frames(ctx context.Context) ([]*browser.Frame, error) {
	if c.tab != nil {
		return c.tab.Frames(ctx)
	}
	ctx, cancel := context.WithTimeout(ctx, attemptTimeout)
	defer cancel()
	return browser.LocalFrames(ctx, c.client)
}

// freeze runs the script in every frame. One that navigates or cannot run it is
// left to the comparison of pictures, which has the last word anyway.
func (c *capture) freeze(ctx context.Context) error {
	frames, err := c.frames(ctx)
	if fatal(err) {
		return err
	}
	wait := max(time.Until(c.deadline), 0)
	bounded, cancel := context.WithTimeout(ctx, wait+slack)
	defer cancel()
	options := map[string]any{"id": c.id, "wait": wait.Milliseconds(), "hold": (wait + 10*time.Second).Milliseconds()}
	var all sync.WaitGroup
	for _, f := range frames {
		c.frozen[f.ID] = f
		all.Go(func() { _ = f.Eval(bounded, browser.FreezeScript, nil, options) })
	}
	all.Wait()
	return ctx.Err()
}

// restore need not report a failure: a document that misses it restores itself.
func (c *capture) restore(ctx context.Context) {
	var all sync.WaitGroup
	for _, f := range c.frozen {
		all.Go(func() { _ = f.Eval(ctx, browser.FreezeScript, nil, map[string]any{"id": c.id, "restore": true}) })
	}
	all.Wait()
}

// settle captures until two frames are alike, or the motion is not worth waiting out.
func (c *capture) settle(ctx context.Context, previous *coords.Frame) (*coords.Frame, error) {
	deadline, known := c.deadline, c.restless()
	if len(known) > 0 {
		deadline = time.Now().Add(min(time.Until(deadline), c.timeout/restlessShare))
	}
	var seen []image.Rectangle
	for n := 0; ; n++ {
		frame, err := snapshot(ctx, c.client)
		if err != nil {
			return nil, err
		}
		moving := changes(previous, frame)
		previous = frame
		switch {
		case len(moving) == 0:
			c.remember(nil)
			return frame, nil
		case n == 0:
			continue // the earlier frame is from before the freeze, so this need not be motion
		case within(moving, known):
		case time.Now().After(deadline):
			c.remember(append(seen, moving...))
		default:
			seen = moving
			if err := c.freeze(ctx); err != nil { // animations may have begun since
				return nil, fmt.Errorf("hold the page still: %w", err)
			}
			continue
		}
		frame.Moving = moving
		return frame, nil
	}
}

func changes(previous, frame *coords.Frame) []image.Rectangle {
	if previous == nil || previous.Image == nil || previous.Viewport != frame.Viewport || previous.Image.Rect != frame.Image.Rect {
		return []image.Rectangle{frame.Image.Rect}
	}
	return pixel.Diff(previous.Image, frame.Image)
}

func within(moving, known []image.Rectangle) bool {
	return !slices.ContainsFunc(moving, func(m image.Rectangle) bool {
		return !slices.ContainsFunc(known, func(k image.Rectangle) bool { return m.In(k.Inset(-drift)) })
	})
}

// restless returns where the page was still moving when a capture last gave up.
func (c *capture) restless() []image.Rectangle {
	if c.tab != nil {
		if known := c.tab.Restless.Load(); known != nil {
			return *known
		}
	}
	return nil
}

func (c *capture) remember(moving []image.Rectangle) {
	if c.tab != nil {
		c.tab.Restless.Store(&moving)
	}
}
