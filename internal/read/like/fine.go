package like

import (
	"image"
	"math"
	"slices"
)

const (
	blur       = 2    // the width of a spot, in pixels of the coarser of picture and screen
	guides     = 64   // how many spots steer the alignment
	edgeSlack  = 0.1  // the part of an edge's contrast that another rendering of it may be off by
	snap       = 0.33 // how far a detail may move to meet the pixel grid, as text does, in spots
	noDetail   = 70   // the flaw of a place that shows none of the thing
	tintWeight = 2.5  // what a difference all over counts for, beside one at a spot
	minEdge    = 12   // the contrast of a spot that helps to align, out of 255
	outside    = 0.98 // how clear a spot must be to show only what is behind
)

// spot is a small square of the picture.
type spot struct {
	x, y     float64 // in screen pixels from the picture's corner
	colour   colour
	contrast float64 // with the spots around it
}

// stage is one round of alignment. Its spots are wide enough that a step of
// this length still feels the way.
type stage struct {
	step, side float64 // in screen pixels
	guides     []spot
}

// template is a subject at the size that it would have on the screen.
type template struct {
	side          float64 // of a spot, in screen pixels
	spots, around []spot  // on the thing, and clear of it
	stages        []stage
	mean          colour
	edge          colour // the mean of a cut-out's outermost pixels
	plain         bool   // it is all in that colour
}

func (s *Picture) template(by float64, cell int) *template {
	step := max(1, 1/by) // in the picture's pixels
	t := &template{side: blur * step * by}
	w, h := int(float64(s.Rect.Dx())/step)-blur+1, int(float64(s.Rect.Dy())/step)-blur+1
	colours := make([]colour, w*h)
	for i := range colours {
		colours[i] = mean(s.RGBA, float64(i%w)*step, float64(i/w)*step, blur*step)
	}
	near := s.thing.Inset(-int(blur * step)) // further out, a neighbour may stand
	var edges []spot
	for i, c := range colours {
		x, y := i%w, i/w
		p := spot{x: float64(x) * step * by, y: float64(y) * step * by, colour: c}
		for _, n := range block {
			d := colours[min(max(y+n.Y, 0), h-1)*w+min(max(x+n.X, 0), w-1)]
			p.contrast = max(p.contrast, c.from(d), math.Abs(c[3]-d[3])/2)
		}
		if c.clear() >= outside {
			middle := image.Pt(int(float64(x+blur/2)*step), int(float64(y+blur/2)*step))
			if middle.In(near) {
				t.around = append(t.around, p)
			}
			continue
		}
		t.spots = append(t.spots, p)
		if p.contrast > minEdge {
			edges = append(edges, p)
		}
		for k := range c {
			t.edge[k] += c[k] * c.clear()
			t.mean[k] += c[k] / float64(len(colours))
		}
	}
	for k := range t.edge {
		t.edge[k] *= 255 / max(t.edge[3], 1)
	}
	t.plain = !slices.ContainsFunc(t.spots, func(p spot) bool { return p.colour.over(t.edge).from(t.edge) > marginNoise })
	if len(edges) == 0 {
		edges = t.spots
	}
	const finest = 20 // steps to the side of a spot
	for step := max(float64(cell)/2, 1); step > t.side/finest; step /= 2 {
		st := stage{step, max(t.side, 3*step), thinned(edges, guides)}
		for i, p := range st.guides {
			x, y := p.x-(st.side-t.side)/2, p.y-(st.side-t.side)/2
			st.guides[i] = spot{x: x, y: y, colour: mean(s.RGBA, x/by, y/by, st.side/by)}
		}
		t.stages = append(t.stages, st)
	}
	return t
}

// thinned returns about n of the spots, evenly spread.
func thinned(spots []spot, n int) []spot {
	var few []spot
	for i := range min(n, len(spots)) {
		few = append(few, spots[i*len(spots)/min(n, len(spots))])
	}
	return few
}

// behind returns the usual colour around a cut-out at (x, y), and how far others stray from it.
func (t *template) behind(screen *image.RGBA, x, y float64) (paper colour, clutter float64) {
	const samples, stray = 31, 0.85
	var seen []colour
	for _, p := range thinned(t.around, samples) {
		seen = append(seen, mean(screen, x+p.x, y+p.y, t.side))
	}
	if len(seen) == 0 {
		return colour{}, 255
	}
	quantile := func(part float64, of func(colour) float64) float64 {
		values := make([]float64, len(seen))
		for i, c := range seen {
			values[i] = of(c)
		}
		slices.Sort(values)
		return values[int(part*float64(len(values)))]
	}
	for k := range paper {
		paper[k] = quantile(0.5, func(c colour) float64 { return c[k] })
	}
	return paper, quantile(stray, paper.from)
}

// align moves (x, y) downhill to where the picture fits best, to a fraction of a
// pixel. It gives up where it plainly does not fit.
func (t *template) align(screen *image.RGBA, x, y float64) (float64, float64, bool) {
	const moves = 4 // in each stage
	paper, _ := t.behind(screen, x, y)
	for _, st := range t.stages {
		cost := func(x, y float64) float64 {
			sum := 0.0
			for _, p := range st.guides {
				d := mean(screen, x+p.x, y+p.y, st.side).from(p.colour.over(paper)) * (1 - p.colour.clear())
				sum += d * d
			}
			return math.Sqrt(sum / float64(len(st.guides)))
		}
		least := cost(x, y)
		for range moves {
			before := least
			for _, d := range [...][2]float64{{st.step, 0}, {-st.step, 0}, {0, st.step}, {0, -st.step}} {
				if c := cost(x+d[0], y+d[1]); c < least {
					x, y, least = x+d[0], y+d[1], c
				}
			}
			if least == before {
				break
			}
		}
		if least > maxFlaw {
			return x, y, false
		}
	}
	return x, y, true
}

// flaw returns how far the screen at (x, y) is from the picture at its worst
// spot, or all over. It stops early once that is past maxFlaw.
func (t *template) flaw(screen *image.RGBA, x, y float64) float64 {
	paper, clutter := t.behind(screen, x, y)
	var worst, misses, detail float64
	var want, got colour
	usual := paper
	if len(t.around) == 0 {
		usual = t.mean
	}
	for _, p := range t.spots {
		seen, expected := mean(screen, x+p.x, y+p.y, t.side), p.colour.over(paper)
		solid := 1 - p.colour.clear()
		off := func(c colour) float64 { return solid * (c.from(expected) - edgeSlack*p.contrast - (1-solid)*clutter) }
		least := off(seen)
		for _, n := range block {
			if least <= worst {
				break
			}
			dx, dy := float64(n.X)*snap*t.side, float64(n.Y)*snap*t.side
			least = min(least, off(mean(screen, x+p.x+dx, y+p.y+dy, t.side)))
		}
		worst = max(worst, least)
		if worst > maxFlaw {
			return worst
		}
		misses += math.Pow(solid*seen.from(expected), 2)
		detail += math.Pow(solid*expected.from(usual), 2)
		for k := range 3 {
			want[k] += solid * expected[k] / float64(len(t.spots))
			got[k] += solid * seen[k] / float64(len(t.spots))
		}
	}
	// A faint thing is near in colour to a bare stretch, but none of its detail is there.
	worst = max(worst, noDetail*math.Sqrt((misses+1)/(detail+1)))
	// Anything may be behind a cut-out, but more of its own colour makes it another shape.
	if t.plain {
		clutter = 0 // its outline is all that there is to go by
	}
	for _, p := range t.around {
		seen := mean(screen, x+p.x, y+p.y, t.side)
		worst = max(worst, seen.from(paper)-2*seen.from(t.edge)-2*clutter-2*edgeSlack*p.contrast)
	}
	return max(worst, tintWeight*want.from(got))
}
