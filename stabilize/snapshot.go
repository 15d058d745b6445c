package stabilize

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"image"
	"image/png"
	"io"
	"time"
	"weak"

	"github.com/go-rod/rod"
	"github.com/go-rod/rod/lib/cdp"
	"github.com/go-rod/rod/lib/proto"
	"golang.org/x/sync/errgroup"

	"github.com/descry/descry/coords"
	"github.com/descry/descry/internal/browser"
)

const (
	attempts = 6
	backoff  = 20 * time.Millisecond // doubles with each attempt
	// attemptTimeout bounds a capture through a client that has no bound of its own.
	attemptTimeout = 40 * time.Second
)

var errResized = errors.New("the viewport keeps changing size")

// Snapshot captures the viewport as it is now, without waiting for the page or
// changing it, except that a hidden tab is brought to the front.
func Snapshot(ctx context.Context, client proto.Client) (*coords.Frame, error) {
	client, release := guarded(client)
	defer release()
	defer browser.KeepVisible(ctx, client)()
	return snapshot(ctx, client)
}

// guarded puts a rod page behind a Tab, whose calls fail where rod's would hang.
func guarded(client proto.Client) (_ proto.Client, release func()) {
	if page, ok := client.(*rod.Page); ok {
		tab := browser.NewTab(page)
		return tab, tab.Close
	}
	return client, func() {}
}

// snapshot tries again when the browser refuses, as it does now and then.
func snapshot(ctx context.Context, client proto.Client) (*coords.Frame, error) {
	for attempt := 1; ; attempt++ {
		frame, err := shoot(ctx, client)
		switch {
		case err == nil:
			return frame, nil
		case attempt == attempts || fatal(err):
			return nil, fmt.Errorf("capture the page: %w", err)
		}
		if err := browser.Sleep(ctx, backoff<<(attempt-1)); err != nil {
			return nil, err
		}
	}
}

// fatal reports whether err means that the page will not answer.
func fatal(err error) bool {
	for _, reason := range []error{
		context.Canceled, context.DeadlineExceeded, cdp.ErrSessionNotFound,
		browser.ErrDialog, browser.ErrCrashed, browser.ErrClosed, browser.ErrUnresponsive,
	} {
		if errors.Is(err, reason) {
			return true
		}
	}
	return false
}

// shoot measures the viewport while the browser draws and again while the
// picture is decoded, so that neither measurement costs time.
func shoot(ctx context.Context, client proto.Client) (*coords.Frame, error) {
	ctx, cancel := context.WithTimeout(ctx, attemptTimeout)
	defer cancel()
	var (
		main          *browser.Frame
		before, after coords.Viewport
		steps         errgroup.Group
	)
	steps.Go(func() error {
		frames, err := browser.LocalFrames(ctx, client)
		if err == nil {
			main = frames[0]
			before, err = measure(ctx, main)
		}
		return err
	})
	data, err := browser.Screenshot(ctx, client)
	if err := cmp.Or(err, steps.Wait()); err != nil {
		return nil, err
	}
	steps.Go(func() (err error) {
		after, err = measure(ctx, main)
		return err
	})
	img, err := decode(ctx, client, data)
	if err := cmp.Or(err, steps.Wait()); err != nil {
		return nil, err
	}
	if before != after {
		return nil, errResized
	}
	return coords.NewFrame(img, after)
}

// decode gives up when ctx ends, since a large picture takes a while. A tab
// that has not changed gives the same bytes, and those are not decoded again.
func decode(ctx context.Context, client proto.Client, data []byte) (image.Image, error) {
	tab, ok := client.(*browser.Tab)
	if !ok {
		return png.Decode(contextReader{ctx, bytes.NewReader(data)})
	}
	sum := sha256.Sum256(data)
	if last := tab.Decoded.Load(); last != nil && last.Sum == sum {
		if img := last.Image.Value(); img != nil {
			return img, nil
		}
	}
	img, err := png.Decode(contextReader{ctx, bytes.NewReader(data)})
	if rgba, ok := img.(*image.RGBA); ok && err == nil {
		tab.Decoded.Store(&browser.Decoded{Sum: sum, Image: weak.Make(rgba)})
	}
	return img, err
}

type contextReader struct {
	ctx context.Context
	r   io.Reader
}

func (c contextReader) Read(p []byte) (int, error) {
	if err := c.ctx.Err(); err != nil {
		return 0, err
	}
	return c.r.Read(p)
}

// measure returns the area that a capture shows: the visual viewport and the
// scrollbars, which pinch zoom does not enlarge. The device pixel ratio is no
// guide under zoom, or under another client's emulation.
func measure(ctx context.Context, main *browser.Frame) (coords.Viewport, error) {
	// Read in the isolated world, as charts often have an innerWidth of their own.
	var window coords.Viewport
	var reading errgroup.Group
	reading.Go(func() error { return main.Eval(ctx, `() => ({width: innerWidth, height: innerHeight})`, &window) })
	var metrics struct {
		CSSLayoutViewport, CSSVisualViewport struct{ ClientWidth, ClientHeight, Scale float64 }
	}
	if err := cmp.Or(main.Do(ctx, "Page.getLayoutMetrics", nil, &metrics), reading.Wait()); err != nil {
		return coords.Viewport{}, err
	}
	layout, visual := metrics.CSSLayoutViewport, metrics.CSSVisualViewport
	if visual.ClientWidth <= 0 || visual.ClientHeight <= 0 {
		return coords.Viewport{}, errors.New("the page has no size")
	}
	return coords.Viewport{
		Width:  visual.ClientWidth + (window.Width-layout.ClientWidth)/visual.Scale,
		Height: visual.ClientHeight + (window.Height-layout.ClientHeight)/visual.Scale,
	}, nil
}
