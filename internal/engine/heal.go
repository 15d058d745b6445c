package engine

import (
	"context"

	"github.com/descry/descry/fallback"
)

// bySelector is one attempt at a target that has a selector.
func (l *lookup) bySelector(ctx context.Context) (*Found, error) {
	return l.climbDOM(ctx, fallback.Selector)
}
