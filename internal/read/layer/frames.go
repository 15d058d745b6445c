package layer

import (
	"cmp"
	"image"
	"slices"

	"github.com/descry/descry/internal/pixel"
)

// Lengths are in the plane's pixels.
const (
	border    = 3  // the thickest outline, with its antialiasing
	corner    = 32 // the largest radius of a corner
	shortSide = 40 // the shortest straight side that a frame is looked for from
	longBreak = 48 // the longest stretch over which a side may fade into what it covers
	minWidth  = 56
	minHeight = 20

	facing    = 0.6 // the share of the longer of two edges that has to face the other
	closed    = 0.4 // the share of a frame's end that has to show; a toast may hide the rest
	fainter   = 5   // how many times weaker than a side a line is that does not continue it
	maxEdges  = 400 // along each axis; with maxFrames, it bounds the time that a grid takes
	maxFrames = 240
)

// axis is the plane seen so that the edges of interest are rows: as it is, or transposed.
type axis struct {
	pix           []uint8
	along, across int // distances in pix
	size          image.Point
}

func (p *plane) axes() [2]axis {
	size := p.Rect.Size()
	return [2]axis{{p.Pix, 1, p.Stride, size}, {p.Pix, p.Stride, 1, image.Pt(size.Y, size.X)}}
}

func transpose(r image.Rectangle) image.Rectangle {
	return image.Rect(r.Min.Y, r.Min.X, r.Max.Y, r.Max.X)
}

// at returns the level of the pixel nearest to (x, y).
func (a *axis) at(x, y int) int {
	return int(a.pix[min(max(x, 0), a.size.X-1)*a.along+min(max(y, 0), a.size.Y-1)*a.across])
}

// step returns how far the level at (x, y) is from that of the pixel above.
func (a *axis) step(x, y int) int { return pixel.Abs(a.at(x, y) - a.at(x, y-1)) }

// sharp reports whether the level steps between (x, y) and the pixel above, and does not merely slope as a shadow does.
func (a *axis) sharp(x, y int) bool {
	step := a.step(x, y)
	return step >= trace && step >= trace+min(a.step(x, y-1), a.step(x, y+1))
}

// shown returns the share of row y, from x0 up to x1, that is an edge. The screen's own edges show in full.
func (a *axis) shown(x0, x1, y int) float64 {
	const samples = 24
	if y <= 0 || y >= a.size.Y {
		return 1
	}
	n := 0
	for i := range samples {
		if a.sharp(x0+(x1-x0)*i/samples, y) {
			n++
		}
	}
	return float64(n) / samples
}

// edge is a straight edge on top of row y, from x0 up to x1.
type edge struct{ y, x0, x1 int }

// edges returns the longest straight edges, from the top down.
func (a *axis) edges() []edge {
	const steady = 12 // pixels that an edge has to run for; the strokes of letters are shorter
	var found []edge
	for y := 1; y < a.size.Y; y++ {
		for x := 0; x < a.size.X; x += steady / 2 {
			i := x*a.along + y*a.across
			if a.pix[i] == a.pix[i-a.across] || !a.sharp(x, y) {
				continue
			}
			e := edge{y, x, x + 1}
			for e.x0 > 0 && a.sharp(e.x0-1, y) {
				e.x0--
			}
			for e.x1 < a.size.X && a.sharp(e.x1, y) {
				e.x1++
			}
			x = e.x1
			last := len(found) - 1
			switch {
			case e.x1-e.x0 < 2*steady:
			case last >= 0 && found[last].y == y && e.x0-found[last].x1 <= border:
				found[last].x1 = e.x1
			default:
				found = append(found, e)
			}
		}
	}
	found = append(found, bridged(found)...)
	found = slices.DeleteFunc(found, func(e edge) bool { return e.x1-e.x0 < shortSide })
	slices.SortStableFunc(found, func(a, b edge) int { return cmp.Compare(b.x1-b.x0, a.x1-a.x0) })
	var kept []edge
	for _, e := range found {
		twin := func(k edge) bool {
			return pixel.Abs(k.y-e.y) < border && pixel.Abs(k.x0-e.x0)+pixel.Abs(k.x1-e.x1) <= 2*border
		}
		if len(kept) < maxEdges && !slices.ContainsFunc(kept, twin) {
			kept = append(kept, e)
		}
	}
	return kept
}

// bridged returns the longer edges that those of one row make across their breaks.
func bridged(edges []edge) []edge {
	var long []edge
	for i := 0; i < len(edges); i++ {
		e := edges[i]
		start := i
		for i+1 < len(edges) && edges[i+1].y == e.y && edges[i+1].x0-e.x1 <= longBreak {
			i++
			e.x1 = edges[i].x1
		}
		if i > start {
			long = append(long, e)
		}
	}
	return long
}

// end returns the edge that closes a frame between rows y0 and y1, whose
// straight sides stop at x. It looks onward, in the direction dir, past a round corner.
func (a *axis) end(y0, y1, x, dir int) (int, bool) {
	if x <= border || x >= a.size.Y-border {
		return x + dir*border, true // at the screen's edge
	}
	margin := min(corner, (y1-y0)/3)
	best, most := 0, 0.0
	for d := -border; d <= min(corner, (y1-y0)/2) && most < 1; d++ {
		share := a.shown(y0+margin, y1-margin, x+d*dir)
		if share > most {
			best, most = x+d*dir, share
		}
	}
	return best, most >= closed
}

// frames returns the rectangles that two facing edges and their ends make,
// with the screen's edges as sides too, if they hold text. The largest come first.
func (p *plane) frames() []image.Rectangle {
	var found []image.Rectangle
	axes := p.axes()
	for i, a := range axes {
		other := &axes[1-i]
		try := func(y0, y1, x0, x1 int) {
			if y1-y0 < minHeight {
				return
			}
			left, ok := other.end(y0, y1, x0, -1)
			if !ok {
				return
			}
			right, ok := other.end(y0, y1, x1, 1)
			r := image.Rect(left, y0, right, y1)
			if i == 1 {
				r = transpose(r)
			}
			if ok && p.framed(r) {
				found = append(found, r.Intersect(p.Rect))
			}
		}
		edges := a.edges()
		for _, e := range edges {
			try(0, e.y, e.x0, e.x1)
			try(e.y, a.size.Y, e.x0, e.x1)
			for _, f := range edges {
				x0, x1 := max(e.x0, f.x0), min(e.x1, f.x1)
				alike := float64(x1-x0) >= facing*float64(max(e.x1-e.x0, f.x1-f.x0))
				if f.y <= e.y || !alike {
					continue
				}
				try(e.y, f.y, x0, x1)
				if pixel.Abs(e.x0-f.x0)+pixel.Abs(e.x1-f.x1) > 2*border {
					try(e.y, f.y, min(e.x0, f.x0), max(e.x1, f.x1))
				}
			}
		}
	}
	slices.SortStableFunc(found, func(a, b image.Rectangle) int { return cmp.Compare(pixel.Area(b), pixel.Area(a)) })
	var kept []image.Rectangle
	for _, r := range found {
		known := same(r, p.Rect) || slices.ContainsFunc(kept, func(k image.Rectangle) bool { return same(r, k) })
		if !known && slices.ContainsFunc(p.lines, func(l image.Rectangle) bool { return l.In(r) }) {
			kept = append(kept, r)
		}
		if len(kept) == maxFrames {
			break
		}
	}
	return kept
}

// framed reports whether r is large enough for a layer, and its sides end at most of its corners.
func (p *plane) framed(r image.Rectangle) bool {
	const most = 3 // of its four corners
	return r.Dx() >= minWidth && r.Dy() >= minHeight && p.overruns(r) < most && p.cornered(r) >= most
}

// same reports whether a and b differ by no more than an outline.
func same(a, b image.Rectangle) bool { return a.In(b.Inset(-border)) && b.In(a.Inset(-border)) }

// cornered counts the corners of r that both of their sides come close to.
func (p *plane) cornered(r image.Rectangle) int {
	axes := p.axes()
	reaches := func(a *axis, x, dir, y, length int) bool {
		from := min(corner/2, length/4)
		if x <= 0 || x >= a.size.X {
			from = 0 // the screen's edge cuts a side off square
		}
		x0, x1 := x+dir*from, x+dir*(from+corner/2)
		const half = 0.5 // of the stretch, on the side's row or one next to it
		return a.shown(x0, x1, y) >= half || a.shown(x0, x1, y-1) >= half || a.shown(x0, x1, y+1) >= half
	}
	n := 0
	for _, x := range [2][2]int{{r.Min.X, 1}, {r.Max.X, -1}} {
		for _, y := range [2][2]int{{r.Min.Y, 1}, {r.Max.Y, -1}} {
			if reaches(&axes[0], x[0], x[1], y[0], r.Dx()) && reaches(&axes[1], y[0], y[1], x[0], r.Dy()) {
				n++
			}
		}
	}
	return n
}

// overruns counts the corners of r that a side runs on past, as the lines of a table do.
// A far fainter line is another one, which a dialog's side happens to be level with.
func (p *plane) overruns(r image.Rectangle) int {
	axes := p.axes()
	on := func(a *axis, end, past, y int) bool {
		x := end + past
		inside := x > 0 && x < a.size.X && y > 0 && y < a.size.Y
		faint := fainter*a.step(x, y) < a.step(end-2*past, y)
		return inside && !faint && a.sharp(x, y) && a.sharp(x-border, y) && a.sharp(x+border, y)
	}
	const past = 3 * border
	n := 0
	for _, x := range [2][2]int{{r.Min.X, -past}, {r.Max.X, past}} {
		for _, y := range [2][2]int{{r.Min.Y, -past}, {r.Max.Y, past}} {
			if on(&axes[0], x[0], x[1], y[0]) || on(&axes[1], y[0], y[1], x[0]) {
				n++
			}
		}
	}
	return n
}

// crossed reports whether a line of the page runs unbroken through r, as none can through what floats over it.
func (p *plane) crossed(r image.Rectangle) bool {
	const past = 3 * border
	a := p.axes()[0]
	x0, x1 := r.Min.X-past, r.Max.X+past
	if x0 < 0 || x1 >= a.size.X {
		return false
	}
	for y := r.Min.Y + past; y < r.Max.Y-past; y++ {
		x := x0
		for x <= x1 && a.sharp(x, y) && a.at(x, y) == a.at(x0, y) {
			x++
		}
		if x > x1 {
			return true
		}
	}
	return false
}
