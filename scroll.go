package descry

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/descry/descry/fallback"
	"github.com/descry/descry/internal/browser"
	"github.com/descry/descry/internal/engine"
	"github.com/descry/descry/internal/query"
	"github.com/descry/descry/internal/read/dom"
	"github.com/descry/descry/internal/scroll"
)

// DragTo presses on the target, moves in small steps and releases on to. It
// serves for canvas handles and for HTML drag and drop. Both must fit on screen.
func (l Locator) DragTo(ctx context.Context, to Locator, opts ...Option) error {
	l.err = errors.Join(l.err, l.beside(to))
	_, err := l.request(ctx, engine.Request{Action: "drag", Need: dom.NeedClick, To: &to.target}, opts,
		func(ctx context.Context, found *engine.Found, s settings) error {
			how := l.pointer(browser.Pointer{}, found, s)
			how.Brief = false
			return l.tab().Drag(ctx, found.Point, found.To.Point, how)
		})
	return err
}

// Scroll turns the mouse wheel over the target, by CSS pixels to the right and
// down. How far that moves the content is up to the app.
func (l Locator) Scroll(ctx context.Context, dx, dy float64, opts ...Option) error {
	_, err := l.do(ctx, "scroll", dom.NeedHover, opts, func(ctx context.Context, found *engine.Found, s settings) error {
		return l.tab().Wheel(ctx, found.Point, dx, dy, s.hold)
	})
	return err
}

// Toward sets the direction of [Locator.ScrollUntil]: "down", which is the
// default, "up", "left" or "right".
func Toward(direction string) Option {
	return func(s *settings) { s.toward = strings.ToLower(strings.TrimSpace(direction)) }
}

const (
	// maxSteps bounds a search of a list that never ends.
	maxSteps = 300
	maxJumps = 6
)

// ScrollUntil scrolls the area at l, most of a screenful at a time, until
// target is on screen. It is for virtual grids and scrollback, whose content
// does not exist until it is in view. When the pixels stop changing, the error
// is the last lookup's. If target has a numbered label such as "Row 4000" and
// its kin are on screen, it jumps to where that should be.
func (l Locator) ScrollUntil(ctx context.Context, target Locator, opts ...Option) error {
	s, err := settle(opts)
	if !slices.Contains([]string{"", "down", "up", "left", "right"}, s.toward) {
		err = fmt.Errorf("cannot scroll toward %q; use down, up, left or right", s.toward)
	}
	l.err = errors.Join(l.err, err, l.beside(target))
	area, err := l.do(ctx, "scroll", dom.NeedHover, opts, nil)
	if err != nil {
		return err
	}
	page := l.page.engine()
	search := scrollSearch{page: page, stepper: scroll.Stepper{
		Sideways: s.toward == "left" || s.toward == "right", Back: s.toward == "up" || s.toward == "left", Capture: page.Capture,
		Wheel: func(ctx context.Context, dx, dy float64) error {
			return page.Tab().Wheel(ctx, area.Point, dx, dy, s.hold)
		},
	}}
	if q, err := query.Parse(target.target.Description); err == nil && !search.stepper.Sideways {
		search.label = numberedLabel(q)
	}
	_, err = target.request(ctx, engine.Request{Action: "scroll until", Need: dom.NeedVisible, Advance: search.advance}, opts, nil)
	return err
}

// numberedLabel returns the label in q that could be one of a series, or "".
func numberedLabel(q query.Query) string {
	labels := []string{q.Readings[0].Label, q.Main.Label}
	for _, s := range q.Main.Scopes {
		labels = append(labels, s.Label)
	}
	labels = slices.DeleteFunc(labels, func(label string) bool { return !scroll.Numbered(label) })
	if len(labels) == 0 {
		return ""
	}
	return labels[len(labels)-1]
}

// scrollSearch is the state of one ScrollUntil.
type scrollSearch struct {
	page         *engine.Page
	stepper      scroll.Stepper
	label        string
	steps, jumps int
}

func (s *scrollSearch) advance(ctx context.Context) (bool, error) {
	if s.steps++; s.steps > maxSteps {
		return false, fmt.Errorf("%w: it was not seen in %d screenfuls, and the content goes on", fallback.ErrUnsure, maxSteps)
	}
	if frame := s.stepper.Frame(); frame != nil && s.label != "" && s.jumps < maxJumps {
		// Without OCR there is no jump, and steps still get there.
		lines, _ := s.page.Client().Reader().Read(ctx, frame, frame.Image.Rect, s.label)
		if pixels, ok := scroll.Distance(s.label, lines); ok && s.stepper.Far(pixels/frame.Scale()) {
			s.jumps++
			return s.stepper.Jump(ctx, pixels/frame.Scale())
		}
	}
	return s.stepper.Step(ctx)
}
