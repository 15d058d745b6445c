// Package fallback is the ladder that every lookup climbs, and the rules that
// decide its result: verdicts, the gate for a model's answers, budgets and the
// errors. It knows no browser.
//
// Most programs need only the aliases in package descry.
package fallback

import (
	"context"
	"time"

	"github.com/descry/descry/coords"
	"github.com/descry/descry/vision"
)

// Source names a rung. Later releases may add more.
type Source string

// The rungs, cheapest first.
const (
	Selector Source = "selector" // the caller's CSS or XPath
	Heal     Source = "heal"     // an earlier heal, or likeness to the element as last seen
	Semantic Source = "semantic" // roles and names, computed from the DOM
	Cache    Source = "cache"    // an earlier answer that the screen proves
	Text     Source = "text"     // the screenshot, read locally: text, icons, controls and colours
	Outline  Source = "outline"  // a model, given a list of the page's controls
	Model    Source = "model"    // a model, given a screenshot
)

// Outcome is what a rung or a whole lookup concluded.
type Outcome string

// The outcomes.
const (
	Found Outcome = "found"
	// Pass is a rung's way to say that it learned nothing: a cache miss, or no
	// model to ask. No lookup ends in it.
	Pass Outcome = "pass"
	// NotFound and Unsure let the next rung try.
	NotFound Outcome = "not_found"
	Unsure   Outcome = "unsure"
	// Ambiguous, Blocked and WouldHeal refuse: no later rung may answer.
	Ambiguous Outcome = "ambiguous"
	Blocked   Outcome = "blocked"
	WouldHeal Outcome = "would_heal"
	// Failed means that the browser, the model or a replay failed, or that the
	// input was bad.
	Failed Outcome = "error"
)

// Match is a target that was found. Geometry is in viewport CSS pixels.
type Match struct {
	// Point is where input goes. It is not always the middle of Box.
	Point coords.Point `json:"point"`
	Box   coords.Box   `json:"box"`
	// Label is the target's name or text as the rung saw it, if it has one.
	Label      string  `json:"label,omitempty"`
	Confidence float64 `json:"confidence"`
	Source     Source  `json:"source"`
	// Candidates are what that rung considered, best first.
	Candidates []Candidate `json:"candidates"`
	// Usage is what the whole lookup spent on models.
	Usage vision.Usage `json:"usage"`
}

// Candidate is a place that a rung considered.
type Candidate struct {
	Label      string     `json:"label"`
	Box        coords.Box `json:"box"`
	Confidence float64    `json:"confidence"`
	// Rejected says why it was not taken. It is empty for the one that was.
	Rejected string `json:"rejected,omitempty"`
}

// Verdict is what one rung saw.
type Verdict struct {
	Rung    Source  `json:"rung"`
	Outcome Outcome `json:"outcome"`
	// Reason is for people; its wording is not stable.
	Reason     string        `json:"reason,omitempty"`
	Candidates []Candidate   `json:"candidates,omitempty"`
	Usage      vision.Usage  `json:"usage,omitzero"`
	Elapsed    time.Duration `json:"elapsed_ns"`
}

// Settled reports whether v ends the climb, by finding or by refusing.
func (v Verdict) Settled() bool {
	return v.Outcome != Pass && v.Outcome != NotFound && v.Outcome != Unsure
}

// Rung is one way to look for a target.
type Rung struct {
	Name Source
	// Try returns an error only if it could not look at all.
	Try func(ctx context.Context) (Verdict, error)
}

// Climb tries rungs in order until one finds, refuses or fails, and returns
// the verdict of each that it tried, with Rung and Elapsed filled in.
func Climb(ctx context.Context, rungs ...Rung) ([]Verdict, error) {
	var verdicts []Verdict
	for _, rung := range rungs {
		if err := ctx.Err(); err != nil {
			return verdicts, err
		}
		start := time.Now()
		v, err := rung.Try(ctx)
		v.Rung, v.Elapsed = rung.Name, time.Since(start)
		if err != nil {
			v.Outcome, v.Reason = Failed, err.Error()
		}
		if verdicts = append(verdicts, v); v.Settled() {
			return verdicts, err
		}
	}
	return verdicts, nil
}

// Conclude returns the outcome of a climb: that of the last rung that learned
// anything, since each sees more than the one before, or Unsure if none did.
func Conclude(verdicts []Verdict) Outcome {
	outcome := Unsure
	for _, v := range verdicts {
		if v.Settled() {
			return v.Outcome
		}
		if v.Outcome != Pass {
			outcome = v.Outcome
		}
	}
	return outcome
}
