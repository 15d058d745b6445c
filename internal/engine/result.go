package engine

import (
	"errors"
	"math"
	"time"

	"github.com/descry/descry/coords"
	"github.com/descry/descry/fallback"
	"github.com/descry/descry/vision"
)

// Result is a lookup as the command line and the servers print it. Its JSON is
// a contract: fields may be added, and none changes.
type Result struct {
	Description string               `json:"description"`
	Outcome     fallback.Outcome     `json:"outcome"`
	Source      fallback.Source      `json:"source,omitempty"`
	Point       *coords.Point        `json:"point,omitempty"`
	Box         *coords.Box          `json:"box,omitempty"`
	Confidence  float64              `json:"confidence,omitempty"`
	Message     string               `json:"message,omitempty"`
	Candidates  []fallback.Candidate `json:"candidates"`
	ModelCalls  int                  `json:"model_calls"`
	Tokens      int                  `json:"tokens"`
	ElapsedMS   int64                `json:"elapsed_ms"`
}

// NewResult describes a match, or err if that is not nil.
func NewResult(description string, m fallback.Match, err error, elapsed time.Duration) Result {
	r := Result{Description: description, Outcome: fallback.Failed, Candidates: []fallback.Candidate{}, ElapsedMS: elapsed.Milliseconds()}
	var usage vision.Usage
	var candidates []fallback.Candidate
	if err == nil {
		r.Outcome, r.Source, r.Confidence, usage, candidates = fallback.Found, m.Source, round(m.Confidence), m.Usage, m.Candidates
		r.Point, r.Box = &coords.Point{X: round(m.Point.X), Y: round(m.Point.Y)}, new(roundBox(m.Box))
	} else {
		r.Message = err.Error()
		if e, ok := errors.AsType[*fallback.Error](err); ok {
			r.Outcome, usage, candidates = e.Outcome, e.Usage, e.Candidates
		}
	}
	for _, c := range candidates {
		c.Box, c.Confidence = roundBox(c.Box), round(c.Confidence)
		r.Candidates = append(r.Candidates, c)
	}
	r.ModelCalls, r.Tokens = usage.Calls, usage.Tokens()
	return r
}

func round(v float64) float64 { return math.Round(v*100) / 100 }

func roundBox(b coords.Box) coords.Box {
	return coords.Box{X: round(b.X), Y: round(b.Y), W: round(b.W), H: round(b.H)}
}
