package engine

import (
	"context"
	"image"
	"slices"
	"time"

	"github.com/descry/descry/coords"
	"github.com/descry/descry/fallback"
	"github.com/descry/descry/internal/browser"
	"github.com/descry/descry/internal/pixel"
	"github.com/descry/descry/internal/read/dom"
)

const (
	// speck is the side, in CSS pixels, up to which a change on an animated
	// screen is taken for more of the animation.
	speck = 32
	// tick is how long a clock or a blinking cursor takes to change again.
	tick = 1100 * time.Millisecond
)

// recheck finds an answer again on a fresh frame, since OCR and models take
// time and pages move. It updates found, or returns a Refusal.
func (l *lookup) recheck(ctx context.Context, found *Found) error {
	if l.parent != nil {
		scope, err := l.parent.attempt(ctx)
		if err != nil {
			return err
		}
		if scope == nil || scope.Box != l.scope.Box {
			return &Refusal{Outcome: fallback.Unsure, Retry: true, Reason: "its scope moved during the lookup"}
		}
	}
	// A target that has moved must be at one place on two frames in a row.
	for range 2 {
		now, err := l.page.snapshot(ctx)
		if err != nil {
			return err
		}
		frame := l.inScope(now)
		hit, miss := found.Proof.Find(frame, l.pointer(frame))
		if miss != nil && found.claim.WholeScreen {
			if ok, err := l.onlyRestless(ctx, found, frame); ok || err != nil {
				return err
			}
		}
		if miss != nil {
			return &Refusal{Outcome: fallback.Unsure, Retry: true, Reason: "it was found, but the screen changed before input: " + miss.Error()}
		}
		stayed := hit.Point == found.claim.Point
		found.place(frame, hit.Claim)
		if stayed {
			return nil
		}
	}
	return &Refusal{Retry: true, Reason: "it was found, but it keeps moving"}
}

// onlyRestless reports whether an answer that depends on the whole screen
// survives on frame, because the target is untouched and all that changed
// changes by itself. Without this, a clock would outdate every such answer.
func (l *lookup) onlyRestless(ctx context.Context, found *Found, frame *coords.Frame) (bool, error) {
	patches := changes(found.Frame, frame)
	if overlapsAny(found.claim.Box, pixel.Diff(found.Frame.Image, frame.Image)) {
		return false, nil
	}
	var restless []image.Rectangle
	reach := int(2 * speck * frame.Scale()) // a clock's minutes are beside its seconds
	for end := time.Now().Add(tick); ; {
		patches = slices.DeleteFunc(patches, func(r image.Rectangle) bool {
			return overlapsAny(r.Inset(-reach), restless) && small(r, frame, 4*speck)
		})
		if len(patches) == 0 {
			return true, nil
		}
		if time.Now().After(end) {
			return false, nil
		}
		if err := browser.Sleep(ctx, maxPoll); err != nil {
			return false, err
		}
		now, err := l.page.snapshot(ctx)
		if err != nil {
			return false, err
		}
		restless = pixel.Diff(frame.Image, l.inScope(now).Image)
		if overlapsAny(found.claim.Box, restless) || slices.ContainsFunc(restless, func(r image.Rectangle) bool { return !small(r, frame, 4*speck) }) {
			return false, nil
		}
	}
}

// admit hit-tests a pixel answer against the DOM.
func (l *lookup) admit(ctx context.Context, found *Found) (*Found, error) {
	if l.req.Need == dom.NeedVisible && !l.req.Uncovered {
		return found, nil
	}
	hit, err := l.page.DOM().HitTest(ctx, found.Point)
	if err != nil {
		return nil, err
	}
	if hit.Blocked != "" {
		l.trace.Frame = found.Frame
		return nil, &Refusal{Retry: true, Reason: "it is on the screen, but " + hit.Blocked}
	}
	return found, nil
}

// Changed reports whether b shows anything that a does not, animation aside.
func Changed(a, b *coords.Frame) bool { return len(changes(a, b)) > 0 }

// changes returns where two frames differ, leaving out what was known to move
// and, on an animated screen, specks such as drifting particles.
func changes(a, b *coords.Frame) []image.Rectangle {
	moving := slices.Concat(a.Moving, b.Moving)
	if len(moving) == 0 || a.Image.Rect != b.Image.Rect {
		return pixel.Diff(a.Image, b.Image)
	}
	return slices.DeleteFunc(pixel.Diff(a.Image, b.Image), func(r image.Rectangle) bool {
		return small(r, a, speck) || small(r, a, 4*speck) && overlapsAny(r, a.Moving) && overlapsAny(r, b.Moving)
	})
}

// small reports whether both sides of r are at most side CSS pixels.
func small(r image.Rectangle, f *coords.Frame, side float64) bool {
	b := f.Box(r)
	return b.W <= side && b.H <= side
}
