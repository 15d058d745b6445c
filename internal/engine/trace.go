package engine

import (
	"context"
	"slices"
	"time"

	"github.com/descry/descry/coords"
	"github.com/descry/descry/fallback"
	"github.com/descry/descry/internal/annotate"
	"github.com/descry/descry/internal/event"
	"github.com/descry/descry/vision"
)

// maxRejected is how many rejected candidates an error keeps.
const maxRejected = 3

// Trace is the record of one lookup and the action that followed it.
type Trace struct {
	Target Target
	Action string
	Time   time.Time
	// Path is the page's, as [Path] gives it.
	Path string
	// Verdicts holds the last word of each rung, with its time and usage summed
	// over the whole wait.
	Verdicts []fallback.Verdict
	// Frame is the masked screen before the action, or nil if none was needed.
	Frame *coords.Frame
	// still is the stabilized shot that the pixel rungs last read, if they ran.
	still shot
	// Heals lists the selectors that were healed, or would have been.
	Heals []event.Heal
	// Drifts lists the selectors that matched another element than they used to.
	Drifts []event.Drift

	// These are set when the lookup ends. At most one of Match and Err is not
	// nil; both are for a target that was waited for to go, and went.
	Match   *fallback.Match
	Err     *fallback.Error
	Usage   vision.Usage
	Elapsed time.Duration
	// Offers are descriptions that find what came nearest to a refused target.
	Offers []string

	model      *Transcript // under this lookup's budget; nil if there is none
	spent      map[fallback.Source]fallback.Verdict
	deadline   time.Time
	last       bool                // the attempt under way is the last
	awaitsGone bool                // the wait is for the target to go
	gone       bool                // and it has
	interim    bool                // a refusal that cost nothing is not logged
	hide       func(string) string // takes secrets out of a text; may be nil
	hint       string              // what the action that refused says to try, if anything
	// nearest describes each of the things that came nearest to the target in the last attempt.
	nearest []func(context.Context) string
}

// Mark returns the lookup's result for drawing, captioned with name and the
// rung that found it or the way it was refused.
func (t *Trace) Mark(name string) annotate.Mark {
	switch {
	case t.Match != nil:
		return annotate.Mark{Caption: name + ": " + string(t.Match.Source), Match: t.Match, Candidates: t.Match.Candidates}
	case t.Err != nil:
		return annotate.Mark{Caption: name + ": " + string(t.Err.Outcome), Candidates: t.Err.Candidates}
	}
	return annotate.Mark{Caption: name + ": gone"}
}

// Watch makes the client pass fn the trace of each lookup as it ends, on the
// goroutine that made it. With frames set, lookups that need no screenshot
// take one anyway.
func (c *Client) Watch(frames bool, fn func(*Trace)) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.watchers, c.keep = append(slices.Clip(c.watchers), fn), c.keep || frames
}

func (c *Client) wantsFrames() bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.keep || c.cfg.Screenshots == "always"
}

func (c *Client) begin(target Target, action string) *Trace {
	t := &Trace{Target: target, Action: action, Time: time.Now(), spent: map[fallback.Source]fallback.Verdict{}}
	if budget := c.Budgeted(); budget != nil {
		t.model = &Transcript{Model: budget}
	}
	return t
}

// spend counts the time and usage of one run of a rung.
func (t *Trace) spend(v fallback.Verdict) {
	sum := t.spent[v.Rung]
	sum.Elapsed, sum.Usage = sum.Elapsed+v.Elapsed, sum.Usage.Add(v.Usage)
	t.spent[v.Rung], t.Usage = sum, t.Usage.Add(v.Usage)
}

// note keeps the verdicts of an attempt, unless it was cut short before any.
func (t *Trace) note(verdicts []fallback.Verdict) {
	if len(verdicts) > 0 {
		t.Verdicts = slices.Clone(verdicts)
	}
}

// excuse keeps the time since start out of the wait.
func (t *Trace) excuse(start time.Time) { t.deadline = t.deadline.Add(time.Since(start)) }

// finish completes the trace, hands it to the watchers and returns the
// lookup's error.
func (c *Client) finish(ctx context.Context, t *Trace, found *Found, cause error) error {
	t.Elapsed = time.Since(t.Time)
	t.tally()
	t.scrub()
	switch {
	case found != nil && cause == nil:
		found.Usage = t.Usage
		t.Match = &found.Match
	case !t.gone:
		t.Err = c.refusal(ctx, t, cause)
	}
	if !t.interim || t.Usage.Calls > 0 || t.Match != nil || t.Heals != nil || t.Drifts != nil || cause != nil {
		c.Log(ctx, t.event(), t.Frame)
	}
	c.mu.Lock()
	watchers := c.watchers
	c.mu.Unlock()
	for _, watch := range slices.Concat(watchers, watchersOf(ctx)) {
		watch(t)
	}
	if t.Err == nil {
		return nil
	}
	return t.Err
}

// tally gives each verdict its rung's totals. A rung that was paid in an
// earlier attempt, or for the scope, keeps a line.
func (t *Trace) tally() {
	for _, rung := range [...]fallback.Source{fallback.Outline, fallback.Model} {
		if t.spent[rung].Usage.Calls > 0 && !slices.ContainsFunc(t.Verdicts, func(v fallback.Verdict) bool { return v.Rung == rung }) {
			t.Verdicts = append(t.Verdicts, fallback.Verdict{Rung: rung, Outcome: fallback.Pass, Reason: "it was asked earlier in the lookup"})
		}
	}
	for i, v := range t.Verdicts {
		t.Verdicts[i].Elapsed, t.Verdicts[i].Usage = t.spent[v.Rung].Elapsed, t.spent[v.Rung].Usage
	}
}

func (c *Client) refusal(ctx context.Context, t *Trace, cause error) *fallback.Error {
	e := &fallback.Error{Description: t.Target.String(), Outcome: fallback.Failed, Verdicts: t.Verdicts, Usage: t.Usage, Cause: cause}
	for _, v := range slices.Backward(t.Verdicts) {
		if len(e.Candidates) == 0 {
			e.Candidates = v.Candidates[:min(len(v.Candidates), maxRejected)]
		}
	}
	if cause == nil {
		e.Outcome = fallback.Conclude(t.Verdicts)
		e.Hint = c.hint(ctx, t, e.Outcome)
	}
	return e
}
