package engine

import (
	"cmp"
	"context"
	"errors"
	"image"
	"slices"
	"time"

	"github.com/descry/descry/coords"
	"github.com/descry/descry/fallback"
	"github.com/descry/descry/fingerprint"
	"github.com/descry/descry/internal/browser"
	"github.com/descry/descry/internal/ink"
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
		hit, err := l.amidMotion(ctx, found, frame)
		if miss, ok := errors.AsType[*fingerprint.Miss](err); ok {
			return &Refusal{Outcome: fallback.Unsure, Retry: true, Reason: "it was found, but the screen changed before input: " + miss.Reason}
		} else if err != nil {
			return err
		}
		stayed := hit.Point == found.claim.Point
		found.place(frame, hit.Claim)
		if stayed {
			return nil
		}
	}
	return &Refusal{Retry: true, Reason: "it was found, but it keeps moving"}
}

// amidMotion is Proof.Find on a frame that is first watched, to learn which of
// its changes come of something that keeps changing by itself. The proof says
// whether the answer can depend on those.
func (l *lookup) amidMotion(ctx context.Context, found *Found, frame *coords.Frame) (fingerprint.Hit, error) {
	hit, miss := found.Proof.Find(frame, l.pointer(frame))
	patches := pixel.Diff(found.Frame.Image, frame.Image)
	if overlapsAny(found.claim.Box, patches) {
		return hit, miss
	}
	reach := int(2 * speck * frame.Scale()) // a clock's minutes are beside its seconds
	watched, restless := *frame, slices.Clone(found.Frame.Moving)
	for end := time.Now().Add(tick); miss != nil && time.Now().Before(end); {
		if err := browser.Sleep(ctx, maxPoll); err != nil {
			return hit, err
		}
		now, err := l.page.snapshot(ctx)
		if err != nil {
			return hit, err
		}
		restless = append(restless, pixel.Diff(frame.Image, l.inScope(now).Image)...)
		if overlapsAny(found.claim.Box, restless) {
			break
		}
		moved := slices.DeleteFunc(slices.Clone(patches), func(r image.Rectangle) bool { return !overlapsAny(r.Inset(-reach), restless) })
		watched.Moving = slices.Concat(moved, restless)
		hit, miss = found.Proof.Find(&watched, l.pointer(frame))
	}
	return hit, miss
}

// On returns how far a target that was found in pixels has moved on a later
// frame, or false if it is not there. It excuses more than the proof does:
// whatever happens elsewhere, and any change of colour that hover may bring.
func (f *Found) On(frame *coords.Frame) (shift coords.Point, ok bool) {
	was, c := f.Frame, f.claim
	changed := func(r image.Rectangle) bool { return !ink.Repainted(was, frame, r) }
	if was.Image.Rect == frame.Image.Rect && !changed(cmp.Or(c.Ink, c.Box)) && !slices.ContainsFunc(c.Anchors, changed) {
		return shift, true
	}
	hit, miss := f.Proof.Find(frame, new(frame.Pixel(f.Point)))
	from, to := frame.Point(c.Point), frame.Point(hit.Point)
	return coords.Point{X: to.X - from.X, Y: to.Y - from.Y}, miss == nil
}

// Overwritten reports whether a later frame has a word at the point, beside the
// target's own label, where there was none.
func (f *Found) Overwritten(frame *coords.Frame) bool {
	const padding = 12 // CSS pixels from a button's label to its edge
	at := frame.Rect(coords.Box{X: f.Point.X - padding, Y: f.Point.Y - padding, W: 2 * padding, H: 2 * padding})
	own := cmp.Or(f.claim.Ink, f.claim.Box)
	if frame.Pixel(f.Point).In(own) || ink.Repainted(f.Frame, frame, at) {
		return false
	}
	return slices.ContainsFunc(ink.Lines(frame), func(line image.Rectangle) bool {
		word := line.Dx() > 2*line.Dy()
		return word && line.Overlaps(at) && !line.Overlaps(own) && !ink.Repainted(f.Frame, frame, line)
	})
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
	const particle = 4 * speck // CSS pixels; the largest thing that may drift
	moving := slices.Concat(a.Moving, b.Moving)
	if len(moving) == 0 || a.Image.Rect != b.Image.Rect {
		return pixel.Diff(a.Image, b.Image)
	}
	return slices.DeleteFunc(pixel.Diff(a.Image, b.Image), func(r image.Rectangle) bool {
		drifting := small(r, a, particle) && overlapsAny(r, a.Moving) && overlapsAny(r, b.Moving)
		return small(r, a, speck) || drifting
	})
}

// small reports whether both sides of r are at most side CSS pixels.
func small(r image.Rectangle, f *coords.Frame, side float64) bool {
	b := f.Box(r)
	return b.W <= side && b.H <= side
}
