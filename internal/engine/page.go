package engine

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/go-rod/rod"

	"github.com/descry/descry/coords"
	"github.com/descry/descry/internal/browser"
	"github.com/descry/descry/stabilize"
)

// Page is a live tab.
type Page struct {
	client *Client
	tab    *browser.Tab
	rod    *rod.Page
	watch  Supervisor
}

// Open loads address in a new tab of the client's own browser, which the first
// call launches, and a later one again if it has died.
func (c *Client) Open(ctx context.Context, address string) (*Page, error) {
	address, err := absolute(address)
	if err != nil {
		return nil, err
	}
	b, err := c.browser(ctx)
	if err != nil {
		return nil, err
	}
	p, err := b.Open(ctx, address, c.cfg.Viewport, c.cfg.DPR)
	if err != nil {
		return nil, err
	}
	return c.Page(p), nil
}

// absolute makes a URL of a file's path, or of "localhost:3000".
func absolute(address string) (string, error) {
	address = strings.TrimSpace(address)
	if info, err := os.Stat(address); err == nil && !info.IsDir() {
		path, err := filepath.Abs(address)
		return (&url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/")}).String(), err
	}
	switch {
	case regexp.MustCompile(`^(localhost|[\w.-]+:\d+)([/?#]|$)`).MatchString(address):
		return "http://" + address, nil
	case !regexp.MustCompile(`^[a-zA-Z][\w+.-]+:`).MatchString(address):
		return "", fmt.Errorf("%w: %.200q is neither a file nor a URL that starts with http:// or https://", ErrInput, address)
	}
	return address, nil
}

func (c *Client) browser(ctx context.Context) (*browser.Browser, error) {
	if err := c.usable(); err != nil {
		return nil, err
	}
	c.launching.Lock()
	defer c.launching.Unlock()
	if c.launched != nil && !c.launched.Alive(ctx) {
		_ = c.launched.Close() // a profile that is left is cleared by a later launch
		c.launched = nil
	}
	if c.launched == nil {
		b, err := c.launch(ctx)
		if err != nil {
			return nil, err
		}
		if err := c.own(b); err != nil {
			return nil, err
		}
		c.launched = b
	}
	return c.launched, nil
}

func (c *Client) launch(ctx context.Context) (*browser.Browser, error) {
	launch, flags := browser.Launch, []string{browser.Density(c.cfg.DPR)}
	if c.cfg.Headed {
		launch, flags = browser.LaunchHeaded, append(flags, browser.Window(c.cfg.Viewport))
	}
	return launch(ctx, c.cfg.Chrome, append(flags, c.cfg.BrowserFlags...)...)
}

// Attach joins a tab of a running browser until the client is closed.
func (c *Client) Attach(ctx context.Context, cdpURL, tab string) (*Page, error) {
	if err := c.usable(); err != nil {
		return nil, err
	}
	b, err := browser.Connect(ctx, cdpURL)
	if err != nil {
		return nil, err
	}
	p, err := b.Tab(ctx, tab)
	if err != nil {
		return nil, errors.Join(err, b.Close())
	}
	return c.Page(p), c.own(b)
}

// Popup runs open, and returns the tab that the page opens within limit.
func (p *Page) Popup(ctx context.Context, limit time.Duration, open func() error) (*Page, error) {
	page, err := p.tab.Popup(ctx, limit, open)
	if err != nil {
		return nil, err
	}
	popup := p.client.Page(page)
	if err := popup.Usable(); err != nil {
		return nil, err
	}
	return popup, popup.tab.Follow(ctx, p.tab)
}

// Usable returns an error for a page that cannot be driven at all.
func (p *Page) Usable() error {
	if p == nil {
		return errors.New("the page is nil")
	}
	if err := p.client.usable(); err != nil {
		return err
	}
	if p.tab == nil {
		return errors.New("the rod page is nil")
	}
	return nil
}

// Client returns the client that made the page.
func (p *Page) Client() *Client { return p.client }

// Tab returns the page's protocol layer, or nil for a nil page.
func (p *Page) Tab() *browser.Tab {
	if p == nil {
		return nil
	}
	return p.tab
}

// Rod returns rod's handle on the page.
func (p *Page) Rod() *rod.Page { return p.rod }

// Snapshot captures the page at once, with its masks painted out.
func (p *Page) Snapshot(ctx context.Context) (*coords.Frame, error) {
	s, err := p.snapshot(ctx)
	return s.masked, err
}

// Capture is like Snapshot, but waits for the page to be still.
func (p *Page) Capture(ctx context.Context) (*coords.Frame, error) {
	s, err := p.settle(ctx, shot{})
	return s.masked, err
}

// shot is one capture. Only masked may reach a model, the cache or a report.
type shot struct {
	raw, masked *coords.Frame
	masks       []coords.Box
}

func (p *Page) snapshot(ctx context.Context) (shot, error) {
	return p.shoot(ctx, func() (*coords.Frame, error) { return stabilize.Snapshot(ctx, p.tab) })
}

// settle captures the still page. A shot just taken saves it one frame.
func (p *Page) settle(ctx context.Context, previous shot) (shot, error) {
	return p.shoot(ctx, func() (*coords.Frame, error) {
		return stabilize.Capture(ctx, p.tab, stabilize.Options{Previous: previous.raw})
	})
}

// shoot reads the masks before and after the capture, so that an element that
// comes, goes or moves in between is covered either way.
func (p *Page) shoot(ctx context.Context, capture func() (*coords.Frame, error)) (shot, error) {
	page := p.DOM()
	before, err := page.Boxes(ctx, page.Masks)
	if err != nil {
		return shot{}, err
	}
	raw, err := capture()
	if err != nil {
		return shot{}, err
	}
	after, err := page.Boxes(ctx, page.Masks)
	if err != nil {
		return shot{}, err
	}
	masks := slices.Concat(p.client.cfg.MaskBoxes, before, after)
	return shot{raw, mask(raw, masks), masks}, nil
}

// Path returns the part of a page's address that stored answers are filed
// under: its path, with segments that look like generated ids replaced by "*".
// Hosts and ports differ between machines, and so do the folders of files.
func Path(address string) string {
	u, err := url.Parse(address)
	if err != nil || u.Scheme != "http" && u.Scheme != "https" && u.Scheme != "" {
		return ""
	}
	segments := strings.Split(u.Path, "/")
	for i, s := range segments {
		if generated(s) {
			segments[i] = "*"
		}
	}
	return strings.Join(segments, "/")
}

// generated reports whether a segment of a path looks like an id. Stored answers
// are filed by this, so a change to it would lose them.
func generated(segment string) bool {
	const (
		manyDigits = 4  // more than a name such as "v2" or "s3" has
		hashLength = 16 // bytes, from which one digit is enough
	)
	digits := len(segment) - len(strings.Join(strings.FieldsFunc(segment, unicode.IsDigit), ""))
	number := digits > 0 && digits == len(segment)
	hash := digits > 0 && len(segment) >= hashLength
	return number || hash || digits >= manyDigits
}
