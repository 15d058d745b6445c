package descry

import (
	"context"
	"errors"
	"fmt"
	"image"
	"strings"
	"time"

	"github.com/descry/descry/internal/act"
	"github.com/descry/descry/internal/browser"
	"github.com/descry/descry/internal/engine"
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
	if other.page.engine().Tab() != l.page.engine().Tab() || other.screen != l.screen {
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

// Like returns a locator that finds its target by a picture of it, such as a
// sprite's file or a crop of a screenshot at any common pixel ratio. The picture
// is copied. It alone decides, with no model: the description names the target,
// and may choose among equal matches, as "the second tower" and "the left tower"
// do. To say where else it is, use [Locator.In].
func (l Locator) Like(picture image.Image) Locator {
	var err error
	l.target.Picture, err = engine.NewPicture(picture)
	l.err = errors.Join(l.err, err)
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
// element into view. It finds a DOM element that is disabled or covered, but
// refuses such a drawn target.
func (l Locator) Locate(ctx context.Context, opts ...Option) (Match, error) {
	found, err := l.action(opts).Locate(ctx)
	if err != nil {
		return Match{}, err
	}
	return found.Match, nil
}

// Option adjusts one action.
type Option func(*settings)

type settings struct {
	keys    []string
	timeout time.Duration
	toward  string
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

// Toward sets the direction of [Locator.ScrollUntil]: "down", which is the
// default, "up", "left" or "right".
func Toward(direction string) Option {
	return func(s *settings) { s.toward = strings.ToLower(strings.TrimSpace(direction)) }
}

func settle(opts []Option) (s settings) {
	for _, apply := range opts {
		if apply != nil {
			apply(&s)
		}
	}
	return s
}

func (l Locator) action(opts []Option) act.Action {
	s := settle(opts)
	hold, err := browser.ParseModifiers(s.keys...)
	return act.Action{Page: l.page.engine(), Screen: (*engine.Screen)(l.screen), Target: l.target, Hold: hold, Timeout: s.timeout, Err: errors.Join(l.err, err)}
}
