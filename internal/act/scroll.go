package act

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/descry/descry/fallback"
	"github.com/descry/descry/internal/engine"
	"github.com/descry/descry/internal/query"
	"github.com/descry/descry/internal/read/dom"
	"github.com/descry/descry/internal/scroll"
)

const (
	// maxSteps bounds a search of a list that never ends.
	maxSteps = 300
	maxJumps = 6
)

// Scroll turns the wheel over the target.
func (a Action) Scroll(ctx context.Context, dx, dy float64) error {
	_, err := a.do(ctx, "scroll", dom.NeedHover, func(ctx context.Context, found *engine.Found) error {
		if _, err := a.aim(ctx, found, false); err != nil {
			return err
		}
		return a.Page.Tab().Wheel(ctx, found.Point, dx, dy, a.Hold)
	})
	return err
}

// ScrollUntil scrolls the area at a's target until another is on screen.
func (a Action) ScrollUntil(ctx context.Context, target engine.Target, toward string) error {
	if !slices.Contains([]string{"", "down", "up", "left", "right"}, toward) {
		a.Err = errors.Join(a.Err, fmt.Errorf("cannot scroll toward %q; use down, up, left or right", toward))
	}
	area, err := a.do(ctx, "scroll", dom.NeedHover, func(ctx context.Context, found *engine.Found) error {
		_, err := a.aim(ctx, found, false)
		return err
	})
	if err != nil {
		return err
	}
	page := a.Page
	search := scrollSearch{page: page, stepper: scroll.Stepper{
		Sideways: toward == "left" || toward == "right", Back: toward == "up" || toward == "left", Capture: page.Capture,
		Wheel: func(ctx context.Context, dx, dy float64) error {
			return page.Tab().Wheel(ctx, area.Point, dx, dy, a.Hold)
		},
	}}
	if q, err := query.Parse(target.Description); err == nil && !search.stepper.Sideways {
		search.label = numberedLabel(q)
	}
	a.Target = target
	_, err = a.request(ctx, engine.Request{Action: "scroll until", Need: dom.NeedVisible, Advance: search.advance}, nil)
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
	s.steps++
	if s.steps > maxSteps {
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
