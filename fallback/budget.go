package fallback

import (
	"context"
	"errors"
	"fmt"
	"sync"

	"github.com/descry/descry/vision"
)

// Budget is a [vision.Model] that passes calls on until its limits are
// reached, and then fails with [ErrBudget]. Budgets nest: one per lookup can
// wrap the one for the run. It is safe for concurrent use.
type Budget struct {
	Model vision.Model
	// MaxCalls is never exceeded. A reply's size is known only afterwards, so
	// the calls under way when MaxTokens is reached still finish.
	MaxCalls, MaxTokens int
	// Hint is added to the error, to say how to raise the limits.
	Hint string

	mu   sync.Mutex
	used vision.Usage
}

// Complete implements [vision.Model]. A call that fails counts too.
func (b *Budget) Complete(ctx context.Context, req vision.Request) (vision.Reply, error) {
	if err := b.reserve(); err != nil {
		return vision.Reply{}, err
	}
	reply, err := b.Model.Complete(ctx, req)
	b.mu.Lock()
	defer b.mu.Unlock()
	if errors.Is(err, ErrBudget) {
		b.used.Calls-- // an inner budget stopped it
		return reply, err
	}
	reply.Usage.Calls = 1
	b.used.InputTokens += reply.Usage.InputTokens
	b.used.OutputTokens += reply.Usage.OutputTokens
	return reply, err
}

func (b *Budget) reserve() error {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.used.Calls >= b.MaxCalls || b.used.Tokens() >= b.MaxTokens {
		return fmt.Errorf("%w: %d of %d calls and %d of %d tokens; %s",
			ErrBudget, b.used.Calls, max(b.MaxCalls, 0), b.used.Tokens(), max(b.MaxTokens, 0), b.Hint)
	}
	b.used.Calls++
	return nil
}

// Used returns what has been spent.
func (b *Budget) Used() vision.Usage {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.used
}
