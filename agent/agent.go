// Package agent pursues a goal of several steps on a page. A model decides each
// step, and nothing else: every target goes through descry's ladder, fuses in
// code bound what a step may do, and success is checked, not claimed.
//
// The decisions of a run that passes are cached, so that it repeats with no
// model call for as long as the pages are the same.
package agent

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/descry/descry"
	"github.com/descry/descry/fallback"
	"github.com/descry/descry/internal/browser"
	"github.com/descry/descry/internal/engine"
	"github.com/descry/descry/internal/event"
)

// Status is how a run ended. Later releases may add more.
type Status string

// The statuses. Run returns an error with all but the first two.
const (
	Verified    Status = "verified"     // the caller's condition holds
	Unverified  Status = "unverified"   // the model says so, and there was no condition
	NeedsReview Status = "needs_review" // it went in circles
	Failed      Status = "failed"
)

// Test for these with [errors.Is]. A spent budget is [descry.ErrBudget].
var (
	// ErrRefused means that a step was outside the allow-list, or destructive.
	ErrRefused = errors.New("step refused")
	// ErrNeedsReview means that a decision came again on the same page.
	ErrNeedsReview = errors.New("needs review")
	// ErrNotMet means that the model gave up, or the steps ran out.
	ErrNotMet = errors.New("goal not met")
)

// Result is what a run did.
type Result struct {
	Status Status `json:"status"`
	Steps  []Step `json:"steps"`
	// Usage counts decisions and lookups together.
	Usage descry.Usage `json:"usage"`
	// Review is set if the run is marked for review in the report.
	Review bool `json:"review,omitempty"`
	// Restored is set if the URL, cookies and storage were put back.
	Restored bool `json:"restored,omitempty"`
}

// Step is one decision and what came of it. Secrets appear as placeholders.
type Step struct {
	Action string `json:"action"`
	// Target is a description, also where the model gave a number.
	Target string `json:"target,omitempty"`
	Value  string `json:"value,omitempty"`
	Reason string `json:"reason,omitempty"`
	// Dangers are the kinds of harm that it looks set to do, as [Allow] names them.
	Dangers []string `json:"dangers,omitempty"`
	// Cached is set if the decision came from an earlier run.
	Cached bool `json:"cached,omitempty"`
	// Problem says why it failed, and is empty if it did not.
	Problem string `json:"problem,omitempty"`
}

// maxRetries is how often an action that failed may be tried again.
const maxRetries = 2

// run is the state of one Run.
type run struct {
	settings
	Result
	goal   string // with placeholders for secrets
	page   *engine.Page
	client *engine.Client
	memory memory
	tried  []attempt

	step       *Step // the one under way
	flagged    bool  // the model called it destructive
	permitted  bool  // its dangers have been dealt with
	checkpoint *checkpoint
}

// Run pursues goal on page with the model of the page's client. It stops when
// the goal is met, the model gives up or a fuse blows. If it fails after a
// destructive step, it restores the URL, cookies and web storage from before
// that step. What the step did on a server stays done.
func Run(ctx context.Context, page *descry.Page, goal string, opts ...Option) (Result, error) {
	s, err := settle(goal, opts)
	if err != nil {
		return Result{Status: Failed}, err
	}
	base := (*engine.Page)(page)
	if err := base.Usable(); err != nil {
		return Result{Status: Failed}, fmt.Errorf("descry: %w", err)
	}
	r := &run{settings: s, goal: s.hide(goal), client: base.Client(), Result: Result{Steps: []Step{}, Review: rand.Float64() < s.review}}
	r.memory = newMemory(r.client.Config(), r.goal)
	r.page = base.Supervised(engine.Supervisor{
		Guard: r.guard, Secrets: slices.Collect(maps.Values(s.secrets)), Hide: s.hide,
		Done: func(t *engine.Trace) { r.Usage = r.Usage.Add(t.Usage) },
	})
	start := time.Now()
	err = r.conclude(ctx, r.pursue(ctx))
	e := event.Event{Time: time.Now(), Action: "goal", Description: r.goal, Reason: string(r.Status), Step: len(r.Steps), Elapsed: time.Since(start)}
	r.log(ctx, e, nil, err)
	return r.Result, err
}

func (r *run) pursue(ctx context.Context) error {
	address, err := r.page.Tab().URL(ctx)
	if err != nil {
		return err
	}
	r.origins = append(r.origins, originOf(address))
	for len(r.Steps) < r.maxSteps {
		if finished, err := r.turn(ctx); finished || err != nil {
			return err
		}
	}
	if _, err := r.observe(ctx); err != nil {
		return err
	}
	if r.checked() && r.verify(ctx) == nil {
		return nil
	}
	return fmt.Errorf("%w in %d steps; raise the cap with MaxSteps or --max-steps", ErrNotMet, r.maxSteps)
}

// turn observes, decides and acts once. A step that was only refused by the
// ladder is no error: the model hears of it, and may try something else.
func (r *run) turn(ctx context.Context) (finished bool, err error) {
	seen, err := r.observe(ctx)
	if err != nil {
		return false, err
	}
	e := event.Event{Time: time.Now(), Action: "decide", Page: engine.Path(seen.address), Step: len(r.Steps) + 1}
	d, seen, err := r.decide(ctx, seen, &e)
	if err == nil {
		err = seen.name(ctx, d)
	}
	if err != nil {
		r.log(ctx, e, &seen, err)
		return false, err
	}
	step := d.step(seen)
	r.step, r.flagged, r.permitted = &step, bool(d.Destructive), false
	if err = r.admit(d, seen); err == nil {
		err = r.act(ctx, d, seen)
	}
	if r.permitted {
		err = r.acceptConfirms(ctx, err)
	}
	r.step, r.tried = nil, append(r.tried, attempt{d, seen, err != nil})
	if err != nil {
		step.Problem = r.hide(err.Error())
	} else {
		r.memory.passed(d, seen)
	}
	e.Action, e.Description, e.Reason = "decide "+step.Action, step.Target, step.Reason
	r.log(ctx, e, &seen, err)
	r.Steps = append(r.Steps, step)
	if r.onStep != nil {
		r.onStep(step)
	}
	if mendable(err) {
		return false, nil
	}
	return d.Action == "done", err
}

// errTryAgain marks a step's failure that the model may be able to put right.
var errTryAgain = errors.New("the step failed")

// mendable reports whether another decision may get past err.
func mendable(err error) bool {
	refusal, ok := errors.AsType[*descry.Error](err)
	refused := ok && (refusal.Outcome != fallback.Failed || errors.Is(err, engine.ErrInput))
	return refused || errors.Is(err, errTryAgain)
}

func (r *run) checked() bool { return len(r.visible)+len(r.conditions) > 0 }

// verify checks the caller's conditions.
func (r *run) verify(ctx context.Context) error {
	const poll = 100 * time.Millisecond
	r.step = nil // looking is no step to guard
	for _, description := range r.visible {
		if err := (*descry.Page)(r.page).Find(r.reveal(description)).WaitVisible(ctx); err != nil {
			return err
		}
	}
	deadline := time.Now().Add(r.client.Config().Timeout)
	for _, met := range r.conditions {
		for {
			ok, err := met(ctx)
			if err != nil {
				return fmt.Errorf("checking the goal: %w", err)
			} else if ok {
				break
			} else if time.Now().After(deadline) {
				return fmt.Errorf("%w: the caller's check says that the goal is not met", errTryAgain)
			}
			if err := browser.Sleep(ctx, poll); err != nil {
				return err
			}
		}
	}
	return nil
}

// conclude sets the status, and keeps the decisions or restores the page.
func (r *run) conclude(ctx context.Context, err error) error {
	if err == nil {
		r.Status = Unverified
		if r.checked() {
			r.Status = Verified
		}
		if err := r.memory.save(); err != nil {
			r.client.Warn(ctx, "the decisions were not cached", "error", err)
		}
		return nil
	}
	r.Status = Failed
	if errors.Is(err, ErrNeedsReview) {
		r.Status, r.Review = NeedsReview, true
	}
	if r.checkpoint != nil {
		// A run that was cancelled is put back too.
		const patience = 30 * time.Second
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), patience)
		defer cancel()
		problem := r.checkpoint.restore(ctx, r.page.Tab())
		r.Restored = problem == nil
		if problem != nil {
			err = fmt.Errorf("%w; and the page could not be restored: %w", err, problem)
		}
	}
	return hidden{"descry: " + r.hide(err.Error()), err}
}

// hidden is an error whose text has no secrets.
type hidden struct {
	text string
	error
}

func (h hidden) Error() string { return h.text }
func (h hidden) Unwrap() error { return h.error }

// log records a part of the run, with its screen if a person is likely to look.
func (r *run) log(ctx context.Context, e event.Event, seen *view, err error) {
	e.Goal, e.Review, e.Outcome = r.goal, e.Review || r.Review, event.Done
	if e.Elapsed == 0 {
		e.Elapsed = time.Since(e.Time)
	}
	if err != nil {
		e.Outcome, e.Message = fallback.Failed, r.hide(err.Error())
	}
	if seen == nil || !e.Review && err == nil && r.client.Config().Screenshots != "always" {
		r.client.Log(ctx, e, nil)
	} else {
		r.client.Log(ctx, e, seen.Frame)
	}
}
