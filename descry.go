// Package descry finds what a person describes on a web page, canvas and WebGL
// included, and acts on it with real input.
//
//	d, err := descry.New(descry.Options{})
//	defer d.Close()
//	page, err := d.Open(ctx, "http://localhost:3000")
//	err = page.Find("Edit in the row of Order 1042").Click(ctx)
//
// Every lookup climbs a ladder, cheapest rung first: the roles and names of the
// DOM's elements, earlier answers that the screen still proves, a local reading
// of the screenshot, and last a model.
// With no model set, nothing leaves the machine.
//
// A wrong click keeps a test green, so descry refuses rather than guess. A
// refusal is an [*Error] that says what each rung saw and what to try next.
package descry

import (
	"context"
	"fmt"
	"image"

	"github.com/go-rod/rod"

	"github.com/descry/descry/coords"
	"github.com/descry/descry/fallback"
	"github.com/descry/descry/internal/engine"
	"github.com/descry/descry/vision"
)

// Geometry is in CSS pixels from the top left corner of what is on screen.
type (
	// Point is a position.
	Point = coords.Point
	// Box is a rectangle.
	Box = coords.Box
	// Viewport is the size of the area that a screenshot shows.
	Viewport = coords.Viewport
)

// The results of a lookup.
type (
	// Match is a target that was found.
	Match = fallback.Match
	// Candidate is a place that a rung considered.
	Candidate = fallback.Candidate
	// Verdict is what one rung saw.
	Verdict = fallback.Verdict
	// Usage counts model calls and tokens.
	Usage = vision.Usage
	// Error is the error of every [Locator] method.
	Error = fallback.Error
)

// Test for these with [errors.Is].
var (
	// ErrNotFound means that the target is not there.
	ErrNotFound = fallback.ErrNotFound
	// ErrUnsure means that no rung could tell whether it is there.
	ErrUnsure = fallback.ErrUnsure
	// ErrAmbiguous means that several things fit equally well.
	ErrAmbiguous = fallback.ErrAmbiguous
	// ErrBlocked means that it is there, but disabled, covered, moving or unfit
	// for the action.
	ErrBlocked = fallback.ErrBlocked
	// ErrBudget means that a model call would have gone over a budget.
	ErrBudget = fallback.ErrBudget
	// ErrReplayMiss means that no recorded reply fits the lookup.
	ErrReplayMiss = vision.ErrReplayMiss
)

// Client owns the model, the cache, the budget and the event log. It is safe
// for concurrent use, so parallel tests can share one. Make one with [New].
type Client engine.Client

func (c *Client) engine() *engine.Client { return (*engine.Client)(c) }

// New checks opts and returns a client. It starts nothing and writes nothing.
func New(opts Options) (*Client, error) {
	cfg, err := opts.config()
	if err != nil {
		return nil, fmt.Errorf("descry: %w", err)
	}
	c, err := engine.New(cfg)
	if err != nil {
		return nil, fmt.Errorf("descry: %w", err)
	}
	return (*Client)(c), nil
}

// Close ends the browser that [Client.Open] launched and leaves those that
// were attached. It never closes a caller's page.
func (c *Client) Close() error { return c.engine().Close() }

// Usage returns what the client has spent on models so far.
func (c *Client) Usage() Usage { return c.engine().Used() }

// Page wraps the caller's own rod page.
func (c *Client) Page(page *rod.Page) *Page { return (*Page)(c.engine().Page(page)) }

// Open loads url, or a file by its path, in a new tab of a Chromium that the
// first call launches and Close ends. If that browser dies, the next call
// launches another. It is headless and 1280x800 unless [Options] say otherwise.
func (c *Client) Open(ctx context.Context, url string) (*Page, error) {
	page, err := c.engine().Open(ctx, url)
	return (*Page)(page), prefix(err)
}

// Attach joins a Chromium that another harness drives, at an http:// or ws://
// address, and leaves its viewport and emulation alone. With several tabs open,
// tab picks one by id or URL.
func (c *Client) Attach(ctx context.Context, cdpURL, tab string) (*Page, error) {
	page, err := c.engine().Attach(ctx, cdpURL, tab)
	return (*Page)(page), prefix(err)
}

// Screen wraps a screenshot that shows the given viewport; a zero viewport
// means one CSS pixel per image pixel. Do not change img afterwards.
func (c *Client) Screen(img image.Image, viewport Viewport) *Screen {
	return (*Screen)(c.engine().Screen(img, viewport, engine.Context{}))
}

// prefix names descry in an error that is not an [*Error].
func prefix(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("descry: %w", err)
}
