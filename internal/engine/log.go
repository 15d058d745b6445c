package engine

import "context"

// log records a finished lookup.
func (c *Client) log(ctx context.Context, t *Trace) {
	if c.cfg.Logger != nil {
		c.cfg.Logger.InfoContext(ctx, "descry: lookup", "description", t.Target.String(), "action", t.Action, "elapsed", t.Elapsed)
	}
}
