package shape

import (
	"cmp"
	"math"
	"math/cmplx"
	"slices"
)

const (
	minPie    = 25   // the radius of the smallest pie, in cells
	pieSlack  = 0.06 // how far a slice may stand out of its pie, over the radius
	pieCover  = 0.8  // the part of the way round that the slices take up; the rest is gaps
	wedgeFill = 0.75 // the part of its wedge that a slice fills
)

// wedge is the place of a slice. It runs for half to either side of the angle mid.
type wedge struct {
	centre       complex128
	inner, outer float64
	mid, half    float64 // radians
}

// faces reports whether p lies in the wedge's direction.
func (w wedge) faces(p complex128) bool {
	return math.Abs(math.Remainder(cmplx.Phase(p-w.centre)-w.mid, 2*math.Pi)) <= w.half
}

// findPies marks the slices of pies and doughnuts, and returns the number of charts.
func (g *grid) findPies(things []*thing) int {
	var arcs []arc
	for _, t := range things {
		if t.plain() && max(t.Box.Dx(), t.Box.Dy()) >= minPie && t.boxiness() < boxy && !t.wiry() {
			arcs = append(arcs, t.hull.arc())
		}
	}
	slices.SortStableFunc(arcs, func(a, b arc) int { return cmp.Compare(b.length, a.length) })
	charts := 0
	for _, a := range arcs {
		if a.radius < minPie {
			continue
		}
		members := map[*thing]wedge{}
		turn := 0.0
		for _, t := range things {
			if w, ok := g.wedgeOf(t, a); ok {
				members[t] = w
				turn += w.half / math.Pi
			}
		}
		if len(members) < 2 || turn < pieCover/2 {
			continue
		}
		charts++
		for t, w := range members {
			t.Chart, t.wedge = charts, w
			t.may("slice", unless(turn < pieCover))
		}
	}
	return charts
}

// wedgeOf returns the wedge that t fills in the circle of a, if it does.
func (g *grid) wedgeOf(t *thing, a arc) (wedge, bool) {
	slack := edgeWidth + pieSlack*a.radius
	if !t.plain() || t.Chart != 0 || length(middle(t.Box)-a.centre) > a.radius+slack {
		return wedge{}, false
	}
	w := wedge{centre: a.centre, inner: a.radius}
	for _, c := range t.hull {
		w.outer = max(w.outer, length(c-a.centre))
	}
	if math.Abs(w.outer-a.radius) > slack {
		return wedge{}, false
	}
	// Text may lie on one circle around the centre, but hardly on all three.
	const steps = 720
	var sum complex128
	for i := range steps {
		dir := cmplx.Rect(1, 2*math.Pi*float64(i)/steps)
		on := func(r float64) bool { return g.owns(t, cell(a.centre+dir*complex(r, 0))) }
		if !on(w.outer-edgeWidth) && !on(w.outer-slack) && !on(w.outer-2*slack) {
			continue
		}
		sum += dir
		w.half += math.Pi / steps
		for r := 0.0; r < w.inner; r++ {
			if on(r) {
				w.inner = r
			}
		}
	}
	w.mid = cmplx.Phase(sum)
	filled := float64(t.own) / (w.half * (w.outer*w.outer - w.inner*w.inner))
	const fullTurn = 0.99 // of a circle; a wedge with more is a disc or a ring
	whole := w.half > fullTurn*math.Pi
	return w, !whole && w.outer-w.inner > minSide && filled >= wedgeFill && filled <= 1/wedgeFill
}
