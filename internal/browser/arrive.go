package browser

import (
	"context"
	"math"

	"github.com/descry/descry/coords"
)

// lastMoveJS returns where the page last saw the mouse, once. It is null if
// the listener is new, and an empty list if the mouse is over a frame.
const lastMoveJS = `() => {
	const seen = globalThis.descryMoves?.splice(0) ?? null;
	if (!seen) {
		globalThis.descryMoves = [];
		addEventListener('pointermove', (e) => {
			if (e.isTrusted) descryMoves[0] = {x: e.clientX - visualViewport.offsetLeft, y: e.clientY - visualViewport.offsetTop};
		}, {capture: true, passive: true});
	}
	return seen;
}`

// arrive moves the mouse to p, and asks the page where it came. Emulation with
// a scale stretches input, and nothing but an event shows by how much.
func (g *gesture) arrive(ctx context.Context, p coords.Point) error {
	const (
		rounding = 2 // CSS pixels
		moves    = 3 // to start listening in a new document, to measure, and to arrive
	)
	if !g.tab.listening.Swap(true) {
		_, _ = g.tab.lastMove(ctx) // it saves a move, and any failure comes again below
	}
	for range moves {
		if err := g.move(ctx, p); err != nil {
			return err
		}
		seen, err := g.tab.lastMove(ctx)
		switch {
		case Transient(err), err == nil && seen == nil:
			continue
		case err != nil, len(seen) == 0:
			return err
		}
		got := seen[0]
		factor := math.Hypot(p.X, p.Y) / max(math.Hypot(got.X, got.Y), 1)
		missed := math.Hypot(got.X-p.X, got.Y-p.Y) > rounding
		stretched := math.Hypot(got.X*factor-p.X, got.Y*factor-p.Y) <= rounding
		if !missed || !stretched {
			return nil
		}
		g.tab.stretch.Store(new(factor * g.tab.wire(coords.Point{X: 1}).X))
	}
	return nil
}

func (t *Tab) lastMove(ctx context.Context) (seen []coords.Point, err error) {
	main, err := t.MainFrame(ctx)
	if err != nil {
		return nil, err
	}
	err = main.Eval(ctx, lastMoveJS, &seen)
	return seen, err
}

// wire returns the coordinates to send for input to arrive at p.
func (t *Tab) wire(p coords.Point) coords.Point {
	if by := t.stretch.Load(); by != nil {
		p.X, p.Y = p.X**by, p.Y**by
	}
	return p
}
