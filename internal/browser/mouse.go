package browser

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"time"

	"github.com/go-rod/rod/lib/proto"

	"github.com/descry/descry/coords"
)

const (
	// quickHold bounds each wait within a double click or a tap, which apps
	// tell from two clicks or a long press by the clock.
	quickHold = 60 * time.Millisecond
	// heldFrames is how long a press lasts, so that an app which polls its input each frame sees it.
	heldFrames = 2
)

// buttonBits gives each button's bit in MouseEvent.buttons.
var buttonBits = map[string]int{"left": 1, "right": 2, "middle": 4}

// Pointer says how to press. The zero value is one click of the left button.
type Pointer struct {
	Button string // "" or "left", "right", "middle"
	Count  int    // 2 for a double click
	Hold   Modifiers
	// Touch taps with a finger. The mouse stays where it is.
	Touch bool
	// Brief skips the waits for frames, which a DOM control does not need.
	Brief bool
	// BeforePress, if set, runs once the pointer has arrived. An error stops the
	// gesture before any press. It must not send input itself.
	BeforePress func(context.Context) error
	// BetweenPresses is the same before each later press.
	BetweenPresses func(context.Context) error
	// Steer, if set, is told where the pointer is early in a drag and before the
	// release, and returns the destination. An error takes the drag back.
	Steer func(context.Context, coords.Point) (coords.Point, error)
}

func (o Pointer) button() string { return cmp.Or(o.Button, "left") }

// Validate returns an error if the press, or any of the points, cannot be sent.
func (o Pointer) Validate(points ...coords.Point) error {
	if buttonBits[o.button()] == 0 {
		return fmt.Errorf("unknown mouse button %q; use left, right or middle", o.Button)
	}
	if o.Count < 0 || o.Count > 3 {
		return fmt.Errorf("a click count of %d is outside 1 to 3", o.Count)
	}
	for _, p := range points {
		if !(math.Abs(p.X) <= math.MaxInt32 && math.Abs(p.Y) <= math.MaxInt32) {
			return fmt.Errorf("(%g, %g) is not a finite position or distance", p.X, p.Y)
		}
	}
	return nil
}

// Pointer returns where the tab last left the mouse, if it has moved it.
func (t *Tab) Pointer() (coords.Point, bool) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.pointer == nil {
		return coords.Point{}, false
	}
	return *t.pointer, true
}

// Hover moves the mouse to p and gives the page a frame to respond.
func (t *Tab) Hover(ctx context.Context, p coords.Point, hold Modifiers) error {
	o := Pointer{Hold: hold}
	if err := o.Validate(p); err != nil {
		return err
	}
	return t.perform(ctx, func(g *gesture) error { return g.approach(ctx, p, o) })
}

// Click moves to p, waits a frame, presses, holds across two frames and
// releases. It has succeeded if the page responds with a dialog, navigates or closes.
func (t *Tab) Click(ctx context.Context, p coords.Point, o Pointer) error {
	if err := o.Validate(p); err != nil {
		return err
	}
	if o.Touch {
		return t.tap(ctx, p, o)
	}
	limit := frameTimeout
	if o.Count > 1 {
		limit = quickHold
	}
	return t.perform(ctx, func(g *gesture) error {
		if err := g.approach(ctx, p, o); err != nil {
			return err
		}
		err := g.pressRepeatedly(ctx, o, limit, func(count int) (down, up event) { return g.buttonEvents(p, o, count) })
		if err != nil || o.Count <= 1 || o.Brief {
			return err
		}
		return g.aftermath(ctx) // a grid opens its editor from a timer, which the next key would overtake
	})
}

func (t *Tab) tap(ctx context.Context, p coords.Point, o Pointer) error {
	return t.perform(ctx, func(g *gesture) error {
		if err := g.holdModifiers(ctx, o.Hold); err != nil {
			return err
		}
		if err := check(ctx, o.BeforePress); err != nil {
			return err
		}
		touch := func(kind string, points []coords.Point) event {
			return event{"Input.dispatchTouchEvent", object{"type": kind, "touchPoints": points, "modifiers": g.modifiers}}
		}
		err := g.pressRepeatedly(ctx, o, quickHold, func(int) (down, up event) {
			return touch("touchStart", []coords.Point{t.wire(p)}), touch("touchEnd", []coords.Point{})
		})
		if err != nil {
			return err
		}
		return g.aftermath(ctx) // the click follows the touch
	})
}

// Wheel turns the wheel over p by dx and dy CSS pixels.
func (t *Tab) Wheel(ctx context.Context, p coords.Point, dx, dy float64, hold Modifiers) error {
	o := Pointer{Hold: hold}
	if err := o.Validate(p, coords.Point{X: dx, Y: dy}); err != nil {
		return err
	}
	return t.perform(ctx, func(g *gesture) error {
		if err := g.approach(ctx, p, o); err != nil {
			return err
		}
		wheel := g.mouseEvent("mouseWheel", p, "none", 0)
		wheel.params["deltaX"], wheel.params["deltaY"] = dx, dy
		g.pressed = true
		if err := g.send(ctx, wheel); err != nil {
			return err
		}
		return g.aftermath(ctx)
	})
}

// approach brings the mouse to p with the modifiers down, ready to press.
func (g *gesture) approach(ctx context.Context, p coords.Point, o Pointer) error {
	if err := g.holdModifiers(ctx, o.Hold); err != nil {
		return err
	}
	if err := g.arrive(ctx, p); err != nil {
		return err
	}
	if !o.Brief {
		if err := g.tab.awaitFrames(ctx, 1, frameTimeout); err != nil {
			return err
		}
	}
	return check(ctx, o.BeforePress)
}

func check(ctx context.Context, hook func(context.Context) error) error {
	if hook == nil {
		return nil
	}
	return hook(ctx)
}

// move goes through rod's Mouse, the only way to keep its position true for
// the page's owner. rod knows nothing of our modifiers, and fails if the
// context stored in the page has ended; then the move is made directly too.
func (g *gesture) move(ctx context.Context, p coords.Point) error {
	t := g.tab
	moved := false
	err := t.guard(ctx, string(t.page.SessionID), "Input.dispatchMouseEvent", func(ctx context.Context) error {
		t.setPointer(p)
		moved = t.page.Mouse != nil && interruptible(ctx, func() error { return t.page.Mouse.MoveTo(proto.Point(t.wire(p))) }) == nil
		return ctx.Err()
	})
	if err != nil || moved && g.modifiers == 0 {
		return err
	}
	return g.send(ctx, g.mouseEvent("mouseMoved", p, "none", 0))
}

// pressRepeatedly makes o.Count presses, waiting no longer than limit for frames.
func (g *gesture) pressRepeatedly(ctx context.Context, o Pointer, limit time.Duration, events func(count int) (down, up event)) error {
	wait := func(frames int) error {
		if o.Brief {
			return nil
		}
		return g.tab.awaitFrames(ctx, frames, limit)
	}
	for count := 1; count <= max(o.Count, 1); count++ {
		if count > 1 {
			if err := wait(1); err != nil {
				return err
			}
			if err := check(ctx, o.BetweenPresses); err != nil {
				return err
			}
		}
		down, up := events(count)
		err := g.pressAndRelease(ctx, down, up, func() error { return wait(heldFrames) })
		closedByPress := g.pressed && g.tab.popup.Load() && errors.Is(err, ErrClosed) && !errors.Is(err, errNoSession)
		if closedByPress && count >= o.Count {
			return nil
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (g *gesture) pressAndRelease(ctx context.Context, down, up event, hold func() error) error {
	if err := g.press(ctx, down, up); err != nil {
		return err
	}
	err := hold()
	if errors.Is(err, errNoSession) { // the press came first
		return ErrClosed
	}
	if err != nil {
		return err
	}
	return g.release(ctx)
}

// aftermath waits for effects that come after the browser has acknowledged the input.
func (g *gesture) aftermath(ctx context.Context) error {
	if err := g.tab.awaitFrames(ctx, 2, frameTimeout); !errors.Is(err, ErrClosed) {
		return err
	}
	return nil
}

func (g *gesture) buttonEvents(p coords.Point, o Pointer, count int) (down, up event) {
	down = g.mouseEvent("mousePressed", p, o.button(), buttonBits[o.button()])
	up = g.mouseEvent("mouseReleased", p, o.button(), 0)
	down.params["clickCount"], up.params["clickCount"] = count, count
	return down, up
}

func (g *gesture) mouseEvent(kind string, p coords.Point, button string, buttons int) event {
	p = g.tab.wire(p)
	params := object{"type": kind, "x": p.X, "y": p.Y, "button": button, "buttons": buttons, "modifiers": g.modifiers}
	if buttons != 0 {
		params["force"] = 0.5 // the pressure of a real mouse; drawing apps read it
	}
	return event{"Input.dispatchMouseEvent", params}
}

func (t *Tab) setPointer(p coords.Point) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.pointer = &p
}
