package fingerprint

import (
	"image"
	"slices"

	"github.com/descry/descry/internal/ink"
	"github.com/descry/descry/internal/pixel"
)

// trial is one attempt to prove a claim on a scene.
type trial struct {
	*evidence
	claim   Claim
	scene   *scene
	pointer *image.Point
}

// search is a patch and where its shape was seen.
type search struct {
	*template
	seen []sighting
}

// run returns how far the target has moved, or a *Miss.
func (t trial) run() (image.Point, error) {
	if t.Survey != nil {
		return image.Point{}, t.wholeScreen()
	}
	searches, shift, err := t.arrange()
	if err != nil {
		return shift, err
	}
	if !t.claim.Point.Add(shift).In(t.scene.Image.Rect) || !t.spotHolds(shift) {
		return shift, &Miss{Reason: missTarget}
	}
	for i, p := range t.Patches {
		if t.company(searches, i, shift).exceeds(p.Company) {
			return shift, &Miss{Reason: missDuplicate}
		}
		if i == 0 {
			continue
		}
		for _, line := range between(t.scene, p.Core.Add(shift), t.Patches[0].Core.Add(shift)) {
			line = line.Sub(shift)
			known := func(old image.Rectangle) bool {
				return near(old.Min, line.Min, samePlace) && near(old.Max, line.Max, samePlace)
			}
			if !slices.ContainsFunc(p.Between, known) {
				return shift, &Miss{Reason: missArrangement}
			}
		}
	}
	return shift, nil
}

// arrange searches for each patch, and returns the one shift at which all hold.
func (t trial) arrange() ([]search, image.Point, error) {
	searches := make([]search, len(t.Patches))
	var shifts []image.Point // of the first patch that can be searched for
	for i, p := range t.Patches {
		searches[i].template = newTemplate(p)
		if !searches[i].distinct() {
			continue
		}
		seen, ok := searches[i].search(t.scene)
		if !ok {
			return nil, image.Point{}, &Miss{Reason: missDuplicate}
		}
		searches[i].seen = seen
		var held []image.Point
		for _, s := range seen {
			if t.accepts(p, s) {
				held = append(held, s.shift)
			}
		}
		switch {
		case len(held) > 0:
		case i > 0:
			return nil, image.Point{}, &Miss{Reason: missAnchor}
		case slices.ContainsFunc(seen, func(s sighting) bool { return !s.crowded }):
			return nil, image.Point{}, &Miss{Reason: missColour}
		default:
			return nil, image.Point{}, &Miss{Reason: missTarget}
		}
		if shifts == nil {
			shifts = held
		}
	}
	shifts = slices.DeleteFunc(shifts, func(shift image.Point) bool {
		return slices.ContainsFunc(searches, func(s search) bool { return !t.holds(s, shift) })
	})
	switch len(shifts) {
	case 0:
		return nil, image.Point{}, &Miss{Reason: missArrangement}
	case 1:
		return searches, shifts[0], nil
	}
	return nil, image.Point{}, &Miss{Reason: missDuplicate}
}

// holds reports whether a patch is there at shift, give or take rounding.
func (t trial) holds(s search, shift image.Point) bool {
	if !s.distinct() {
		seen, ok := s.examine(t.scene, shift)
		return ok && t.accepts(s.patch, seen)
	}
	return slices.ContainsFunc(s.seen, func(seen sighting) bool { return near(seen.shift, shift, 1) && t.accepts(s.patch, seen) })
}

// accepts reports whether a sighting is the patch itself, at most hovered.
func (t trial) accepts(p *patch, s sighting) bool {
	if s.crowded {
		return false
	}
	return s.tint.none() ||
		!t.claim.Colour && s.tint.hover(t.pointsAt(p.Core.Add(s.shift))) && !veiled(t.Backdrop, t.scene.Image)
}

// pointsAt reports whether the pointer is in the row of r.
func (t trial) pointsAt(r image.Rectangle) bool {
	const padding = 16 // CSS pixels of a row, above and below its text
	return t.pointer != nil && ink.Gap(dot(*t.pointer), r).Y < t.scene.px(padding)
}

// spotHolds reports whether the point to click, which may be off the label, is
// still on something of the same colour.
func (t trial) spotHolds(shift image.Point) bool {
	if t.claim.Point.In(t.Patches[0].Core.Inset(-1)) {
		return true
	}
	p, limit := t.claim.Point.Add(shift), float64(hoverAnywhere)
	if t.pointsAt(dot(p)) {
		limit = hoverPointed
	}
	for i := range 3 * 3 { // the point and its neighbours
		change := colourOf(at(t.scene.Image, p.X+i%3-1, p.Y+i/3-1)).sub(colourOf(t.Spot[:]))
		if change.size() <= pixel.Noise || !t.claim.Colour && change.shade(limit) {
			return true
		}
	}
	return false
}

// company returns what could be taken for patch i. For a target with anchors,
// that is only what the anchors could refer to as well.
func (t trial) company(searches []search, i int, shift image.Point) company {
	zone := t.scene.Image.Rect
	if i == 0 {
		zone = t.reach().Add(shift).Intersect(zone)
	}
	return searches[i].company(t.scene, searches[i].seen, shift, zone)
}

// reach returns the area that the anchors speak for: the row of one that is
// level with the target, and otherwise the panel or column that it may head.
func (t trial) reach() image.Rectangle {
	const (
		far    = 1 << 24 // pixels; past any screen
		beyond = 75      // percent of the way from a heading to the target, by which its panel may go on
	)
	target, anchors := t.Patches[0].Core, t.Patches[1:]
	box := target.Union(t.claim.Box)
	level := func(a *patch) bool { return ink.Level(a.Core, target) }
	zone := image.Rect(-far, -far, far, far)
	for _, a := range anchors {
		both := a.Core.Union(target)
		switch {
		case level(a):
			both = grow(both, far, min(a.Core.Dy(), target.Dy())/2)
		case ink.Gap(a.Core, box).X < 0 && slices.ContainsFunc(anchors, level):
			both = grow(a.Core.Union(box), 0, far)
		case a.Core.Min.Y < target.Min.Y:
			both.Max.Y += both.Dy() * beyond / 100
			both = grow(both, max(both.Dx()/2, 2*box.Dx()), 0)
		default:
			both.Min.Y -= both.Dy() * beyond / 100
			both = grow(both, max(both.Dx()/2, 2*box.Dx()), 0)
		}
		zone = zone.Intersect(both)
	}
	return zone
}
