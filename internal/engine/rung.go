package engine

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/descry/descry/fallback"
)

// try is one way to look. It returns a match exactly if its verdict is Found.
type try func(context.Context) (*Found, fallback.Verdict, error)

type rung struct {
	name fallback.Source
	try  try
}

// climb is [fallback.Climb] for rungs that return their match.
func climb(ctx context.Context, rungs ...rung) (found *Found, verdicts []fallback.Verdict, err error) {
	ladder := make([]fallback.Rung, len(rungs))
	for i, r := range rungs {
		ladder[i] = fallback.Rung{Name: r.name, Try: func(ctx context.Context) (v fallback.Verdict, err error) {
			found, v, err = r.try(ctx)
			return v, err
		}}
	}
	verdicts, err = fallback.Climb(ctx, ladder...)
	if err != nil {
		return nil, verdicts, err
	}
	return found, verdicts, nil
}

func pass(format string, args ...any) fallback.Verdict {
	return fallback.Verdict{Outcome: fallback.Pass, Reason: fmt.Sprintf(format, args...)}
}

// Refusal is an error that declines a target that was found.
type Refusal struct {
	Reason string
	// Retry is set if no input was sent and waiting may help.
	Retry bool
	// Outcome is Blocked if it is empty.
	Outcome fallback.Outcome
	// Hint says what to try, where that is not another description.
	Hint string
}

func (r *Refusal) Error() string { return r.Reason }

// hint says what to try, or returns "" to leave that to the outcome.
func (r *Refusal) hint() string {
	if r.Hint == "" && r.Outcome == "" && !r.Retry {
		return "check that the description names the right thing, and that the action suits it"
	}
	return r.Hint
}

// against returns verdicts with the refusal in place of the one that found the target.
func (r *Refusal) against(verdicts []fallback.Verdict) []fallback.Verdict {
	verdicts = slices.Clone(verdicts)
	for i, v := range verdicts {
		if v.Outcome != fallback.Found {
			continue
		}
		v.Outcome, v.Reason, v.Candidates = cmp.Or(r.Outcome, fallback.Blocked), r.Reason, slices.Clone(v.Candidates)
		for j := range v.Candidates {
			v.Candidates[j].Rejected = cmp.Or(v.Candidates[j].Rejected, r.Reason)
		}
		verdicts[i] = v
	}
	return verdicts
}
