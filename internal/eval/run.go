package eval

import (
	"context"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/descry/descry/coords"
	"github.com/descry/descry/fallback"
	"github.com/descry/descry/internal/engine"
	"github.com/descry/descry/internal/imagefile"
)

// maxFailures is how many cases in a row may fail before a run gives up on its
// model.
const maxFailures = 5

// Runner scores cases, one at a time, so that each latency is its own.
type Runner struct {
	Config engine.Config
	// Alone also scores the model's first box on the whole screen, with no gate.
	Alone bool
	// Journal keeps finished cases and supplies those of an earlier run.
	Journal *Journal
	// Progress receives a line for each case.
	Progress io.Writer
}

// Scored is a case and the answers to it.
type Scored struct {
	Case
	// Viewport is the size of its screen in CSS pixels.
	Viewport coords.Viewport `json:"viewport"`
	Ladder   Answer          `json:"ladder"`
	Alone    *Answer         `json:"alone,omitempty"`
}

// Run scores the cases. A case that fails is marked so and the run goes on,
// unless the budget is spent or the model keeps failing. An error means that
// the run stopped early, and there is no score.
func (r Runner) Run(ctx context.Context, cases []Case) (*Result, error) {
	if r.Alone && r.Config.Model == nil {
		return nil, fmt.Errorf("%w: there is no model to score alone; set --model or --replay", engine.ErrInput)
	}
	s, err := newScorer(r.Config)
	if err != nil {
		return nil, err
	}
	defer s.client.Close()
	var all []Scored
	failures := 0
	for i, c := range cases {
		scored, done := r.Journal.done[c.Number]
		if scored.Case = c; !done {
			if err := s.show(c); err != nil {
				return nil, fmt.Errorf("%w: case %d: %w", engine.ErrInput, c.Number, err)
			}
			scored, err = s.score(ctx, c, r.Alone)
			if err == nil {
				failures, err = 0, r.Journal.add(scored)
			} else if failures++; failures < maxFailures && !errors.Is(err, fallback.ErrBudget) && ctx.Err() == nil {
				err = nil
			}
			if err != nil {
				return nil, fmt.Errorf("stopped at case %d of %d: %w", i+1, len(cases), err)
			}
			fmt.Fprintf(r.Progress, "%*d/%d  %-7s %7s  %s  %q\n", len(fmt.Sprint(len(cases))), i+1, len(cases),
				scored.Ladder.Grade, scored.Ladder.Elapsed.Round(time.Millisecond), c.Image, c.Query)
		}
		all = append(all, scored)
	}
	return newResult(r.Config, all), nil
}

// scorer holds the client and the screenshot that consecutive cases share.
type scorer struct {
	client *engine.Client
	tap    *tap

	path   string
	dpr    float64
	screen *engine.Screen
	frame  *coords.Frame
}

func newScorer(cfg engine.Config) (*scorer, error) {
	s := &scorer{tap: &tap{model: cfg.Model}}
	if cfg.Model != nil {
		cfg.Model = s.tap
	}
	var err error
	s.client, err = engine.New(cfg)
	return s, err
}

// show makes the case's image the current screen.
func (s *scorer) show(c Case) error {
	if s.path == c.Path && s.dpr == c.DPR {
		return nil
	}
	img, err := imagefile.Load(c.Path)
	if err != nil {
		return err
	}
	s.path, s.dpr = c.Path, c.DPR
	s.screen = s.client.Screen(img, coords.Viewport{Width: float64(img.Bounds().Dx()) / c.DPR}, engine.Context{})
	s.frame, err = s.screen.Frame()
	return err
}

// score returns the answers, and the cause if either of them is a failure.
func (s *scorer) score(ctx context.Context, c Case, alone bool) (Scored, error) {
	s.tap.first = nil
	answer, err := s.ladder(ctx, c)
	scored := Scored{Case: c, Viewport: s.frame.Viewport, Ladder: answer.graded(c)}
	if alone {
		if err == nil {
			answer, err = s.alone(ctx, c)
		}
		scored.Alone = new(answer.graded(c))
	}
	return scored, err
}
