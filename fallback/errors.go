package fallback

import (
	"errors"
	"fmt"
	"strings"

	"github.com/descry/descry/vision"
)

// The ways that a lookup is refused. Test for them with [errors.Is].
var (
	// ErrNotFound means that the target is not there.
	ErrNotFound = errors.New("not found")
	// ErrUnsure means that no rung could tell whether it is there.
	ErrUnsure = errors.New("cannot tell")
	// ErrAmbiguous means that several things fit equally well.
	ErrAmbiguous = errors.New("ambiguous")
	// ErrBlocked means that it is there, but disabled, covered, moving or unfit
	// for the action.
	ErrBlocked = errors.New("blocked")
	// ErrBudget means that a model call would have gone over a budget.
	ErrBudget = errors.New("model budget spent")
)

// Error is a lookup that gave no match. Its text is for people and may change.
type Error struct {
	Description string
	Outcome     Outcome
	// Verdicts holds what each rung last saw.
	Verdicts []Verdict
	// Candidates are the best of those that were rejected.
	Candidates []Candidate
	// Usage is what the whole lookup spent on models.
	Usage vision.Usage
	// Hint says what to try next.
	Hint string
	// Cause is what failed, when Outcome is Failed.
	Cause error
}

func (e *Error) Error() string {
	var b strings.Builder
	fmt.Fprintf(&b, "descry: %.300q: %v", e.Description, e.Unwrap())
	for _, v := range e.Verdicts {
		if v.Outcome != Failed {
			fmt.Fprintf(&b, "\n  %s: %s", v.Rung, v.Reason)
		}
	}
	if e.Hint != "" {
		fmt.Fprintf(&b, "\n  next: %s", e.Hint)
	}
	return b.String()
}

// Unwrap returns the cause of a failure, or else the sentinel for the outcome.
// A heal that was only reported is ErrNotFound, as its selector is.
func (e *Error) Unwrap() error {
	switch {
	case e.Cause != nil:
		return e.Cause
	case e.Outcome == NotFound, e.Outcome == WouldHeal:
		return ErrNotFound
	case e.Outcome == Ambiguous:
		return ErrAmbiguous
	case e.Outcome == Blocked:
		return ErrBlocked
	}
	return ErrUnsure
}
