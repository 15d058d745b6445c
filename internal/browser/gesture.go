package browser

import (
	"context"
	"errors"
	"strings"
)

// event is one call in the Input domain.
type event struct {
	method string
	params object
}

// gesture is a run of input that no other on its tab interleaves with.
type gesture struct {
	tab       *Tab
	modifiers Modifiers // those that are down
	held      []event   // what lifts each key and button that is down, oldest first
	pressed   bool      // the gesture's own key or button has gone down
}

// perform runs steps under the tab's lock and then lifts whatever is still
// down. A dialog that opens after the press is the page's response, not a failure.
func (t *Tab) perform(ctx context.Context, steps func(*gesture) error) error {
	if err := t.ready(ctx, false); err != nil {
		return err
	}
	if err := acquire(ctx, t.gesture); err != nil {
		return err
	}
	defer KeepVisible(ctx, t)()
	g := &gesture{tab: t}
	err := steps(g)
	Cleanup(ctx, g.finish)
	if g.pressed && errors.Is(err, ErrDialog) {
		return nil
	}
	return err
}

// finish lifts what is still down and frees the tab. A page takes no input
// while it shows a dialog, so then this happens once the dialog is answered.
func (g *gesture) finish(ctx context.Context) {
	t := g.tab
	for len(g.held) > 0 {
		t.mu.Lock()
		d := t.dialog
		t.mu.Unlock()
		if d != nil {
			go func() {
				select {
				case <-d.answered:
					g.finish(t.life)
				case <-t.life.Done():
					<-t.gesture
				}
			}()
			return
		}
		_ = g.lift(ctx) // a page that cannot take this has nothing held any more
	}
	<-t.gesture
}

func (g *gesture) send(ctx context.Context, e event) error {
	return g.tab.Do(ctx, e.method, e.params, nil)
}

// hold sends down and remembers up. It remembers first, since a call that
// fails may yet have reached the page.
func (g *gesture) hold(ctx context.Context, down, up event) error {
	if err := g.tab.ready(ctx, false); err != nil {
		return err
	}
	g.held = append(g.held, up)
	return g.send(ctx, down)
}

// press is hold for the key or button that the gesture is about.
func (g *gesture) press(ctx context.Context, down, up event) error {
	before := len(g.held)
	err := g.hold(ctx, down, up)
	g.pressed = g.pressed || len(g.held) > before
	return err
}

// lift lets go of what went down last, even if ctx ends meanwhile.
func (g *gesture) lift(ctx context.Context) error {
	up := g.held[len(g.held)-1]
	g.held = g.held[:len(g.held)-1]
	sent := make(chan error, 1)
	Cleanup(ctx, func(ctx context.Context) { sent <- g.tab.Do(ctx, up.method, up.params, nil) })
	if err := ctx.Err(); err != nil {
		return err
	}
	return <-sent
}

// release ends a press. The page may well respond by closing itself.
func (g *gesture) release(ctx context.Context) error {
	if err := g.tab.ready(ctx, false); err != nil {
		return err
	}
	if err := g.lift(ctx); !errors.Is(err, ErrClosed) && !Transient(err) {
		return err
	}
	return nil
}

// holdModifiers puts the keys down until the gesture ends.
func (g *gesture) holdModifiers(ctx context.Context, m Modifiers) error {
	if m&ControlOrMeta != 0 {
		mac, err := g.tab.onMac(ctx)
		if err != nil {
			return err
		}
		if mac {
			m |= Meta
		} else {
			m |= Control
		}
	}
	for _, modifier := range []Modifiers{Control, Alt, Shift, Meta} {
		if m&modifier == 0 {
			continue
		}
		k := modifierKeys[modifier]
		up := k.event("keyUp", g.modifiers)
		g.modifiers |= modifier
		if err := g.hold(ctx, k.event("rawKeyDown", g.modifiers), up); err != nil {
			return err
		}
	}
	return nil
}

// onMac asks the browser, which may be on another machine. A page's own user
// agent will not do: rod's default device claims to be a Mac.
func (t *Tab) onMac(ctx context.Context) (bool, error) {
	if mac := t.mac.Load(); mac != nil {
		return *mac, nil
	}
	var version struct{ UserAgent string }
	if err := t.Do(ctx, "Browser.getVersion", nil, &version); err != nil {
		return false, err
	}
	mac := strings.Contains(version.UserAgent, "Macintosh")
	t.mac.Store(&mac)
	return mac, nil
}
