package act

import (
	"time"

	"github.com/descry/descry/internal/engine"
)

// This file waits for the effect of input.

const (
	// Prompting is how long a first click may take to open an editor.
	Prompting = 150 * time.Millisecond
	// Reacting is how long an app may take to show the effect of input.
	Reacting = 1500 * time.Millisecond
)

// answering is how long the app may take to show a click on found. What is
// drawn may come from another machine.
func (a Action) answering(found *engine.Found) time.Duration {
	if found.Element != nil {
		return Reacting
	}
	return max(Reacting, a.patience())
}

// looks yields once for each look at what may take patience to show. A slow
// look may outlast the wait, so the last one starts after it.
func looks(patience time.Duration) func(yield func() bool) {
	return func(yield func() bool) {
		end := time.Now().Add(patience)
		for {
			late := time.Now().After(end)
			if !yield() || late {
				return
			}
		}
	}
}

// AwaitToggle looks at a checkbox that was clicked until it has changed, or refuses.
func AwaitToggle(patience time.Duration, changed func() (bool, error)) error {
	for range looks(patience) {
		if ok, err := changed(); ok || err != nil {
			return err
		}
	}
	return &engine.Refusal{Reason: "it was clicked, but its state did not change"}
}
