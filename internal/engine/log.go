package engine

import (
	"context"
	"fmt"
	"log/slog"

	"github.com/descry/descry/coords"
	"github.com/descry/descry/fallback"
	"github.com/descry/descry/internal/event"
	"github.com/descry/descry/internal/model/ground"
	"github.com/descry/descry/internal/tree"
	"github.com/descry/descry/vision"
)

// Log records an event, with a picture of frame if that is not nil. A log that
// cannot be written fails no lookup, and is warned of once.
func (c *Client) Log(ctx context.Context, e event.Event, frame *coords.Frame) {
	if c.cfg.Unlogged {
		return
	}
	e.Run, e.Test, e.Site, e.OCR = c.cfg.RunID, c.testOf(ctx), c.site(ctx), c.Reader().Name()
	if frame != nil && c.cfg.Screenshots != "never" {
		e.Picture = c.events.Picture(frame)
	}
	if err := c.events.Write(e); err != nil {
		c.warnOfLog(err)
	}
	if level := slog.LevelInfo; c.cfg.Logger != nil {
		if e.Heals != nil || e.Drifts != nil {
			level = slog.LevelWarn
		}
		c.cfg.Logger.LogAttrs(ctx, level, "descry: "+e.Action, e.Attrs()...)
	}
}

func (c *Client) warnOfLog(err error) {
	c.warnedOfLog.Do(func() {
		c.Warn(context.Background(), "the log cannot be written, so summary and report will miss lookups; check DESCRY_DIR", "error", err)
	})
}

// event describes a finished lookup.
func (t *Trace) event() event.Event {
	e := event.Event{
		Time: t.Time, Description: clip(t.Target.String()), Action: t.Action, Selector: clip(t.Target.Selector), Page: t.Path,
		Outcome: event.Gone, Heals: t.Heals, Drifts: t.Drifts, Verdicts: t.Verdicts, Usage: t.Usage, Elapsed: t.Elapsed,
	}
	if t.model != nil {
		e.Sent = t.model.Sent
	}
	switch m := t.Match; {
	case m != nil:
		e.Outcome, e.Source, e.Point, e.Box = fallback.Found, m.Source, &m.Point, &m.Box
	case t.Err != nil && t.Err.Cause != nil:
		e.Outcome, e.Message = t.Err.Outcome, t.Err.Cause.Error()
	case t.Err != nil:
		e.Outcome, e.Message = t.Err.Outcome, t.Err.Hint
	}
	return e
}

// Transcript is a model that notes what it was sent. It serves one goroutine.
type Transcript struct {
	Model vision.Model
	Sent  []event.Call
}

// Complete implements [vision.Model].
func (t *Transcript) Complete(ctx context.Context, req vision.Request) (vision.Reply, error) {
	reply, err := t.Model.Complete(ctx, req)
	call := event.Call{Purpose: req.Purpose, Prompt: clip(tree.WithoutValues(ground.WithoutList(req.Prompt))), Reply: clip(reply.Text), Usage: reply.Usage}
	for _, img := range req.Images {
		call.Images = append(call.Images, fmt.Sprintf("%dx%d", img.Bounds().Dx(), img.Bounds().Dy()))
	}
	if reply.Usage.Calls > 0 { // or else a budget stopped it
		t.Sent = append(t.Sent, call)
	}
	return reply, err
}

// clip keeps a text to a length that suits a line of the log.
func clip(text string) string { return fmt.Sprintf("%.6000s", text) }
