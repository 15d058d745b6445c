package descry

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/descry/descry/fallback"
	"github.com/descry/descry/internal/browser"
	"github.com/descry/descry/internal/engine"
	"github.com/descry/descry/internal/read/dom"
)

// Locator is a description of a target on a page or screen. It is immutable and
// is resolved afresh at each use, waiting for the target up to the timeout.
type Locator struct {
	page   *Page
	screen *Screen
	target engine.Target
	err    error // a misuse, reported at the first use
}

// In returns a locator that searches only inside scope.
func (l Locator) In(scope Locator) Locator {
	l.err = errors.Join(l.err, l.beside(scope))
	l.target = l.target.In(scope.target)
	return l
}

// beside returns an error unless other can be used together with l.
func (l Locator) beside(other Locator) error {
	if other.tab() != l.tab() || other.screen != l.screen {
		return fmt.Errorf("%q is on another page", other)
	}
	return other.err
}

// Selector returns a locator that uses a selector: CSS, XPath, or a form such as
// role=button[name="Save"]. The description serves only to heal it, if
// [Options.Heal] allows.
func (l Locator) Selector(selector string) Locator {
	l.target.Selector = selector
	return l
}

// At returns a locator that acts at fractions of the target's box: (0, 0) is
// its top left corner and (1, 0.5) the middle of its right edge.
func (l Locator) At(x, y float64) Locator {
	l.target.At = &Point{X: x, Y: y}
	return l
}

// Offset returns a locator that acts so many CSS pixels to the right and down
// from where l does. The lookup's checks still judge the target itself.
func (l Locator) Offset(dx, dy float64) Locator {
	l.target.Offset.X += dx
	l.target.Offset.Y += dy
	return l
}

// String returns the description, with its scopes.
func (l Locator) String() string { return l.target.String() }

// Locate finds the target and sends no input, though it may scroll a DOM
// element into view.
func (l Locator) Locate(ctx context.Context, opts ...Option) (Match, error) {
	found, err := l.locate(ctx, opts)
	if err != nil {
		return Match{}, err
	}
	return found.Match, nil
}

func (l Locator) locate(ctx context.Context, opts []Option) (*engine.Found, error) {
	if l.screen != nil && l.err == nil {
		return (*engine.Screen)(l.screen).Locate(ctx, l.target)
	}
	return l.request(ctx, engine.Request{Action: "locate", Need: dom.NeedVisible, Uncovered: true}, opts, nil)
}

// Option adjusts one action.
type Option func(*settings)

type settings struct {
	keys    []string
	hold    browser.Modifiers // keys, parsed
	timeout time.Duration
	toward  string
}

// with returns a key combination with the held keys added.
func (s settings) with(keys string) string {
	return strings.Join(append(slices.Clone(s.keys), keys), "+")
}

// Hold keeps modifier keys down during the action: "Shift", "Control", "Alt",
// "Meta" or "ControlOrMeta".
func Hold(keys ...string) Option {
	return func(s *settings) { s.keys = append(s.keys, keys...) }
}

// Timeout replaces [Options.Timeout] for the action.
func Timeout(d time.Duration) Option {
	return func(s *settings) { s.timeout = d }
}

func settle(opts []Option) (s settings, err error) {
	for _, apply := range opts {
		if apply != nil {
			apply(&s)
		}
	}
	s.hold, err = browser.ParseModifiers(s.keys...)
	return s, err
}

// action is input to a target that was just found and checked.
type action func(ctx context.Context, found *engine.Found, s settings) error

// do finds the target and runs act, if it is not nil.
func (l Locator) do(ctx context.Context, name string, need dom.Need, opts []Option, act action) (*engine.Found, error) {
	return l.request(ctx, engine.Request{Action: name, Need: need}, opts, act)
}

// request is do for a lookup that needs more than a name and a need.
func (l Locator) request(ctx context.Context, req engine.Request, opts []Option, act action) (*engine.Found, error) {
	s, err := settle(opts)
	if err = errors.Join(l.err, err); err != nil {
		return nil, l.misuse(err)
	}
	if l.screen != nil {
		return nil, l.misuse(fmt.Errorf("cannot %s on a saved screen; use Locate, and act with your own harness", req.Action))
	}
	req.Target, req.Timeout = l.target, s.timeout
	return l.page.engine().Do(ctx, req, func(ctx context.Context, found *engine.Found) error {
		if act == nil {
			return nil
		}
		return act(ctx, found, s)
	})
}

func (l Locator) misuse(err error) error {
	return &Error{Description: l.String(), Outcome: fallback.Failed, Cause: fmt.Errorf("%w: %w", engine.ErrInput, err)}
}
