package ground

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"slices"

	"github.com/descry/descry/coords"
	"github.com/descry/descry/internal/pixel"
)

// Lengths in CSS pixels.
const (
	smallSide = 24 // a box with a shorter side gets a second look
	pointSide = 12 // the box that stands for a point
	// A crop is at least this much larger than what it must show.
	contextWidth, contextHeight = 360, 270
)

const (
	// closeLead is the lead in confidence under which a runner-up is a rival.
	// It is the gate's own.
	closeLead = 0.15 - 1e-9 // so that 0.95 leads 0.8 despite rounding
	// agreedConfidence is given to a place that two looks agree on when neither
	// states a confidence. It is a convention, not a measured probability.
	agreedConfidence = 0.9
	// aim is how far off a first look may be, as a share of the frame's long side.
	aim = 0.006
)

func (l *lookup) doubtful(places []place) bool {
	best := places[0]
	return !best.stated || best.Confidence < l.floor() ||
		l.small(best) || len(rivals(places)) > 0
}

// small reports whether a place is too small to trust the model's aim with.
func (l *lookup) small(p place) bool {
	return !p.Picked && !p.affirmed && min(p.Box.Dx(), p.Box.Dy()) < l.pixels(smallSide)
}

// rivals returns the runners-up that are elsewhere and not clearly less likely.
func rivals(places []place) []place {
	best := places[0]
	return slices.DeleteFunc(slices.Clone(places[1:]), func(p place) bool {
		return pixel.Center(p.Box).In(best.Box) || p.stated && best.stated && best.Confidence-p.Confidence >= closeLead
	})
}

// agree reports whether two boxes are on one thing or, where the scene has none that is whole, near each other.
func (l *lookup) agree(first, second image.Rectangle) bool {
	a, onFirst := l.thingAt(first)
	b, onSecond := l.thingAt(second)
	if onFirst && onSecond && a.Whole() && b.Whole() && !l.exacting {
		return a.Ink == b.Ink
	}
	return l.near(first, second)
}

// near reports whether a click on the second box would hit the first, give or take a model's aim.
func (l *lookup) near(first, second image.Rectangle) bool {
	frame := l.frame.Image.Rect
	slack := int(aim * float64(max(frame.Dx(), frame.Dy())))
	return pixel.Center(second).In(first.Inset(-slack).Intersect(frame))
}

// confirm asks again on another view of the frame and merges the two answers.
func (l *lookup) confirm(ctx context.Context, first sighting) (Answer, error) {
	best := first.places[0]
	area, ok := l.secondArea(best.Box, l.mustShow(first.places))
	if !ok {
		return first.reject("its box covers too much of the screen for a second look to confirm it"), nil
	}
	second, err := l.point(ctx, l.areaView(area, best.Box), "zoom")
	if err != nil {
		return first.unconfirmed("on a second look", err)
	}
	if l.constant {
		second.discount()
	}
	l.Habits.note(second.places)
	if len(second.places) == 0 {
		return first.reject("on a second look the model did not find it there"), nil
	}
	// Among equals, the order of the list means nothing.
	leaders := append([]place{second.places[0]}, rivals(second.places)...)
	if !slices.ContainsFunc(leaders, func(p place) bool { return l.agree(best.Box, p.Box) }) {
		at := l.frame.Point(pixel.Center(second.places[0].Box))
		return first.reject(fmt.Sprintf("on a second look the model chose another place, (%.0f, %.0f)", at.X, at.Y)), nil
	}
	first.places = l.merge(first.places, second.places)
	if l.repeatsItself(best, second.places[0]) {
		return l.askInstead(ctx, first)
	}
	return first.answer(), nil
}

// mustShow returns the part of the frame without which the question would be
// another one: a crop that hid a rival or an anchor would confirm any guess.
func (l *lookup) mustShow(places []place) image.Rectangle {
	q, frame := l.question, l.frame.Image.Rect
	if q.WholeScreen || q.Relative && len(q.Keep) == 0 && len(places[0].Anchors) == 0 {
		return frame
	}
	boxes := slices.Clone(q.Keep)
	for _, p := range append(rivals(places), places[0]) {
		boxes = append(append(boxes, p.Box), p.Anchors...)
	}
	var need image.Rectangle
	for _, b := range boxes {
		need = need.Union(b)
	}
	return need.Intersect(frame)
}

// secondArea returns an area around need in which a model cannot agree with
// target by naming the middle or by repeating its numbers. It prefers one
// inside the frame; one that must show the whole frame adds a margin to it.
func (l *lookup) secondArea(target, need image.Rectangle) (image.Rectangle, bool) {
	frame := l.frame.Image.Rect
	const sparePercent = 40 // of what is needed
	spare := need.Size().Mul(sparePercent).Div(100)
	spare = image.Pt(max(spare.X, l.pixels(contextWidth)), max(spare.Y, l.pixels(contextHeight)))
	var inside, padded []image.Rectangle
	for _, quarters := range []image.Point{{1, 1}, {3, 3}, {1, 3}, {3, 1}} {
		before := image.Pt(spare.X*quarters.X, spare.Y*quarters.Y).Div(4)
		area := image.Rectangle{need.Min.Sub(before), need.Max.Add(spare).Sub(before)}
		inside, padded = append(inside, moveInto(area, frame)), append(padded, area)
	}
	for _, area := range append(inside, padded...) {
		repeated, err := coords.Normalize(target, frame).In(area)
		if err == nil && !l.near(target, repeated) && !l.near(target, area) {
			l.exacting = l.agree(target, repeated) || l.agree(target, area)
			return area, true
		}
	}
	return image.Rectangle{}, false
}

// moveInto shifts r into bounds, and cuts off what still does not fit.
func moveInto(r, bounds image.Rectangle) image.Rectangle {
	x := max(min(r.Min.X, bounds.Max.X-r.Dx()), bounds.Min.X)
	y := max(min(r.Min.Y, bounds.Max.Y-r.Dy()), bounds.Min.Y)
	return r.Add(image.Pt(x, y).Sub(r.Min)).Intersect(bounds)
}

// merge updates the places of the first look with the second, and adds those
// that only the second saw. A place seen once is rejected, but keeps its
// confidence, so that it still stands against the best one.
func (l *lookup) merge(first, second []place) []place {
	frame := l.frame.Image.Rect
	merged, second := slices.Clone(first), slices.Clone(second)
	for i, p := range first {
		j := slices.IndexFunc(second, func(s place) bool { return l.agree(p.Box, s.Box) })
		if j < 0 {
			merged[i].Rejected = "a second look did not confirm it"
			continue
		}
		merged[i] = p.seenAgain(second[j], frame)
		second = slices.Delete(second, j, j+1)
	}
	for _, p := range second {
		if pixel.Center(p.Box).In(frame) {
			p.Box, p.Anchors, p.Rejected = p.Box.Intersect(frame), nil, "only the second look found it"
			if !p.stated { // nothing says that it is less likely than the best
				p.Confidence = merged[0].Confidence
			}
			merged = append(merged, p)
		}
	}
	return rank(merged)
}

// seenAgain returns p as a closer look found it. A confidence that the model
// states, the later one first, counts for more than the agreement does.
func (p place) seenAgain(closer place, frame image.Rectangle) place {
	if !p.Picked {
		p.Box, p.Label = closer.Box.Intersect(frame), cmp.Or(closer.Label, p.Label)
	}
	outside := func(r image.Rectangle) bool { return !r.In(frame) }
	if len(closer.Anchors) >= len(p.Anchors) && !slices.ContainsFunc(closer.Anchors, outside) {
		p.Anchors = closer.Anchors
	}
	switch {
	case closer.stated:
		p.Confidence = closer.Confidence
	case !p.stated:
		p.Confidence = agreedConfidence
	}
	p.stated = true
	return p
}

// reject throws out the best place, and with it the others, which the model
// itself held to be worse.
func (s sighting) reject(why string) Answer {
	for i := range s.places {
		s.places[i].Rejected = "it ranks below a candidate that was not confirmed"
	}
	s.places[0].Rejected = why
	return s.answer()
}

// unconfirmed is the result when a follow-up question ends in err.
func (s sighting) unconfirmed(when string, err error) (Answer, error) {
	if errors.As(err, &unusable{}) {
		return s.reject(fmt.Sprintf("%s, the model gave no usable reply: %v", when, err)), nil
	}
	return Answer{}, err
}
