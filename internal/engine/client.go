// Package engine runs lookups: it wires the rungs into the ladder, waits for
// the target, and checks it again before input. Package descry is its public
// face, and descry.Client, Page and Screen convert to the types here, which is
// how the agent, the server and the command reach what is not exported.
package engine

import (
	"cmp"
	"context"
	"errors"
	"io"
	"log/slog"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"github.com/go-rod/rod"
	"github.com/go-rod/rod/lib/proto"

	"github.com/descry/descry/coords"
	"github.com/descry/descry/fallback"
	"github.com/descry/descry/fingerprint"
	"github.com/descry/descry/internal/browser"
	"github.com/descry/descry/internal/event"
	"github.com/descry/descry/internal/heal"
	"github.com/descry/descry/internal/learned"
	"github.com/descry/descry/internal/model/ground"
	"github.com/descry/descry/internal/read/drawn"
	"github.com/descry/descry/internal/read/text"
	"github.com/descry/descry/vision"
)

// Config is descry.Options with every default filled in and checked. It holds
// no key.
type Config struct {
	// Model is nil if there is none.
	Model                                          vision.Model
	ModelName, Dialect, Refine                     string
	Rungs                                          []fallback.Source
	Root, Dir, RunID                               string
	ReadOnly                                       bool
	MinConfidence                                  float64
	MaskSelectors                                  []string
	MaskBoxes                                      []coords.Box
	MaxCalls, MaxTokens                            int
	MaxLookupCalls, MaxLookupTokens                int
	Timeout, ModelTimeout                          time.Duration
	OCR, Languages                                 string
	Chrome                                         string
	Headed                                         bool
	Viewport                                       coords.Viewport
	DPR                                            float64
	BrowserFlags                                   []string
	Heal, Screenshots                              string
	OutlineSize, MaxOutlineCalls, MaxOutlineTokens int
	ProposeSelectors                               bool
	// NoFlutterSemantics leaves a Flutter app as it is.
	NoFlutterSemantics bool
	// Unlogged keeps lookups out of the log.
	Unlogged bool
	// Logger is nil if the caller gave none.
	Logger *slog.Logger
}

// GoalVersion is the format of the files in [Config.GoalDir].
const GoalVersion = 1

// GoalDir returns the folder of an agent's cached decisions.
func (c Config) GoalDir() string { return filepath.Join(c.Dir, "cache", "goals") }

// Client holds what lookups share. It is safe for concurrent use.
type Client struct {
	cfg     Config
	budget  *fallback.Budget // the run's; nil without a model
	cache   *fingerprint.Cache
	heals   heal.Store
	learned learned.Store
	noted   sync.Map // by heal.Key, the sighting of what its selector last found
	reader  *drawn.Reader
	flights flights
	habits  ground.Habits

	events      *event.Log
	warnedOfLog sync.Once
	test        string

	mu       sync.Mutex // guards the fields below
	closed   bool
	tabs     map[proto.TargetSessionID]*browser.Tab
	closers  []io.Closer
	watchers []func(*Trace)
	keep     bool // a watcher wants a frame of every lookup

	launching sync.Mutex // guards launched, and is held while it starts
	launched  *browser.Browser
}

var errClosed = errors.New("the client is closed or was not made by descry.New")

// New returns a client. It touches no file and starts nothing.
func New(cfg Config) (*Client, error) {
	c := &Client{
		cfg:     cfg,
		cache:   &fingerprint.Cache{Dir: filepath.Join(cfg.Dir, "cache"), ReadOnly: cfg.ReadOnly},
		heals:   heal.Store{Dir: filepath.Join(cfg.Dir, "cache", "heals"), ReadOnly: cfg.ReadOnly},
		learned: learned.Store{Dir: filepath.Join(cfg.Dir, "cache", "learned"), ReadOnly: cfg.ReadOnly},
		reader:  &drawn.Reader{Text: text.Reader{Engine: cfg.OCR, Languages: cfg.Languages}},
		tabs:    map[proto.TargetSessionID]*browser.Tab{},
	}
	c.events = event.NewLog(event.Dir(cfg.Dir), c.warnOfLog)
	if cfg.Model != nil {
		c.budget = &fallback.Budget{Model: cfg.Model, MaxCalls: cfg.MaxCalls, MaxTokens: cfg.MaxTokens,
			Hint: "raise the run's limits with DESCRY_MAX_CALLS and DESCRY_MAX_TOKENS"}
	}
	return c, c.grounder(nil).Validate()
}

// Asking returns a client with another model, which shares c's reading of screens and so must not outlive it.
func (c *Client) Asking(model vision.Model) *Client {
	cfg := c.cfg
	cfg.Model = model
	other, _ := New(cfg) // the settings were checked for c
	other.reader = c.reader
	return other
}

// Config returns the client's settings.
func (c *Client) Config() Config { return c.cfg }

// Cache returns the store of earlier answers.
func (c *Client) Cache() *fingerprint.Cache { return c.cache }

// Learned returns the store of what models chose.
func (c *Client) Learned() learned.Store { return c.learned }

// Heals returns the store of heals.
func (c *Client) Heals() heal.Store { return c.heals }

// Reader returns the client's OCR, which remembers what it has read.
func (c *Client) Reader() *text.Reader { return &c.reader.Text }

// Sight returns the client's reader of all that a screenshot shows.
func (c *Client) Sight() *drawn.Reader { return c.reader }

// Used returns what the client has spent on models.
func (c *Client) Used() vision.Usage {
	if c.budget == nil {
		return vision.Usage{}
	}
	return c.budget.Used()
}

// Budgeted returns the model under a fresh budget for one lookup, inside the
// run's, or nil if there is no model.
func (c *Client) Budgeted() *fallback.Budget {
	if c.budget == nil {
		return nil
	}
	return &fallback.Budget{Model: c.budget, MaxCalls: c.cfg.MaxLookupCalls, MaxTokens: c.cfg.MaxLookupTokens,
		Hint: "raise the limits for one lookup with DESCRY_MAX_LOOKUP_CALLS and DESCRY_MAX_LOOKUP_TOKENS"}
}

func (c *Client) grounder(model vision.Model) ground.Grounder {
	return ground.Grounder{Model: model, Name: c.cfg.ModelName, Dialect: c.cfg.Dialect, Refine: c.cfg.Refine, MinConfidence: c.cfg.MinConfidence, Habits: &c.habits}
}

// Warn reports a problem that does not fail the lookup.
func (c *Client) Warn(ctx context.Context, message string, args ...any) {
	cmp.Or(c.cfg.Logger, slog.Default()).WarnContext(ctx, "descry: "+message, args...)
}

func (c *Client) uses(rung fallback.Source) bool { return slices.Contains(c.cfg.Rungs, rung) }

// usable returns an error for a client that is nil, zero or closed.
func (c *Client) usable() error {
	if c == nil {
		return errClosed
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.closed || c.tabs == nil {
		return errClosed
	}
	return nil
}

// Page returns the page that drives p. Clones of p share one tab, and so one
// lock for gestures.
func (c *Client) Page(p *rod.Page) *Page {
	if p == nil || c.usable() != nil {
		return &Page{client: c}
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	for key, tab := range c.tabs {
		if tab.Closed() {
			delete(c.tabs, key)
		}
	}
	if c.tabs[p.SessionID] == nil {
		c.tabs[p.SessionID] = browser.NewTab(p)
	}
	return &Page{client: c, tab: c.tabs[p.SessionID], rod: p}
}

// own makes Close close r. If the client is closed already, r is closed now.
func (c *Client) own(r io.Closer) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.closed {
		return errors.Join(errClosed, r.Close())
	}
	c.closers = append(c.closers, r)
	return nil
}

// Close releases what the client opened. It is safe to call twice.
func (c *Client) Close() error {
	if c.usable() != nil {
		return nil //nolint:nilerr // there is nothing to release
	}
	c.mu.Lock()
	tabs, closers := c.tabs, c.closers
	c.closed, c.tabs, c.closers = true, map[proto.TargetSessionID]*browser.Tab{}, nil
	c.mu.Unlock()
	for _, tab := range tabs {
		tab.Close()
	}
	c.events.Flush()
	errs := []error{c.Reader().Close()}
	for _, r := range slices.Backward(closers) {
		errs = append(errs, r.Close())
	}
	return errors.Join(errs...)
}
