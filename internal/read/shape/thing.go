package shape

import (
	"cmp"
	"image"
	"slices"

	"github.com/descry/descry/internal/ink"
	"github.com/descry/descry/internal/pixel"
)

// Lengths are in cells.
const (
	minGround   = 150  // the shorter side of a page, card or plot
	cornerInset = 10   // clears the rounded corner of a card
	minContent  = 100  // the area of something that stands on a ground, and is no part of a letter
	tileRatio   = 8    // how much larger than a cell of a grid its neighbour may be
	convex      = 0.93 // the part of its hull that a shape with no dents fills
	boxy        = 0.95 // the part of its box that a rectangle fills
	minTouch    = 0.06 // the part of its perimeter that another shape must touch to hide some of it
)

// sheet is the patches of one colour that only lines divide, such as a page under a grid.
type sheet struct {
	box    image.Rectangle
	colour Colour
	ground bool // other things are drawn on it
}

// thing is a Shape in the making, measured in cells.
type thing struct {
	Shape
	ids     []int32  // its patches
	faces   []*thing // of a solid
	hull    polygon
	own     int             // its cells; Area counts its text and holes too
	marks   image.Rectangle // bounds its text and holes
	backing bool            // it is a page, card or plot
	shaded  bool
	hidden  bool // it touches another shape or the edge of the screen
	faceted bool // it touches what may be another face of the same solid
	drop    bool
}

func (t *thing) plain() bool { return !t.Hollow && !t.backing }

func (t *thing) solidity() float64 { return float64(t.Area) / t.hull.area() }

// dented reports whether t falls short of its hull by more than the steps along a slanted side.
func (t *thing) dented() bool {
	const step = 0.25 // cells lost for each of its width and height
	lost := step * float64(t.Box.Dx()+t.Box.Dy())
	return float64(t.Area)+lost < convex*t.hull.area()
}

func (t *thing) boxiness() float64 { return t.hull.area() / float64(pixel.Area(t.Box)) }

// findGrounds gives each patch its sheet, and returns the grounds, smallest first.
func (g *grid) findGrounds() []*sheet {
	sets := ink.NewSets(len(g.patches))
	for _, s := range g.seams {
		if 2*s.alike > s.length && s.alike > maxLine {
			sets.Join(int(s.a), int(s.b))
			a, b := &g.patches[s.a], &g.patches[s.b]
			a.tiled += s.alike * count(b.area < tileRatio*a.area)
			b.tiled += s.alike * count(a.area < tileRatio*b.area)
		}
	}
	var grounds []*sheet
	for _, set := range sets.All() {
		s, largest := &sheet{}, 0
		for _, i := range set {
			p := &g.patches[i]
			p.sheet = s
			s.box = s.box.Union(p.box)
			if p.area > largest {
				s.colour, largest = p.colour, p.area
			}
		}
		if min(s.box.Dx(), s.box.Dy()) < minGround {
			continue
		}
		in, corners := s.box.Inset(cornerInset), 0
		for _, c := range []image.Point{in.Min, in.Max, {in.Min.X, in.Max.Y}, {in.Max.X, in.Min.Y}} {
			nearby := []image.Point{c, c.Add(image.Pt(maxLine, edgeWidth)), c.Sub(image.Pt(edgeWidth, maxLine))}
			corners += count(slices.ContainsFunc(nearby, func(p image.Point) bool { return g.patches[g.at(p)].sheet == s }))
		}
		within := func(p patch) bool { return p.sheet != s && p.area >= minContent && p.box.In(s.box.Inset(1)) }
		whole := corners >= 3 || s.box.Dx() == g.Dx() || s.box.Dy() == g.Dy()
		// Bars may cover two corners of a tinted plot.
		plot := corners == 2 && s.colour.neutral() && slices.ContainsFunc(g.patches, func(p patch) bool { return within(p) && !p.colour.neutral() })
		s.ground = s.box == g.Rectangle || plot || whole && slices.ContainsFunc(g.patches, within)
		if s.ground {
			grounds = append(grounds, s)
		}
	}
	slices.SortStableFunc(grounds, func(a, b *sheet) int { return cmp.Compare(pixel.Area(a.box), pixel.Area(b.box)) })
	return grounds
}

// things returns a thing for each patch.
func (g *grid) things() []*thing {
	grounds := g.findGrounds()
	var things []*thing
	for i := 1; i < len(g.patches); i++ {
		p := g.patches[i]
		t := g.newThing([]int32{int32(i)})
		under := slices.IndexFunc(grounds, func(s *sheet) bool { return p.box.In(s.box) })
		if under >= 0 {
			t.ground = grounds[under]
			t.backing = t.ground == p.sheet && 2*pixel.Area(p.box) > pixel.Area(p.sheet.box)
			t.Hollow = !t.backing && (p.sheet.ground || t.ground.colour.from(p.colour) <= sameColour)
		}
		t.drop = p.box.Dx() == g.Dx() && p.box.Dy() == g.Dy()
		things = append(things, t)
	}
	return things
}

// minShading is the spread of a patch from which it is not flat.
const minShading = 2

// newThing measures the patches as one.
func (g *grid) newThing(ids []int32) *thing {
	t := &thing{ids: ids, Shape: Shape{Forms: map[string]Fit{}}}
	var paint blend
	for _, id := range ids {
		p := &g.patches[id]
		t.Box = t.Box.Union(p.box)
		t.own += p.area
		t.shaded = t.shaded || p.spread >= minShading
		paint.add(p.colour, p.area)
	}
	t.Colour = paint.mean()
	type extent struct{ lo, hi int }
	rows, columns := make([]extent, t.Box.Dy()), make([]extent, t.Box.Dx())
	widen := func(e *extent, lo, hi int) {
		if e.hi == 0 {
			e.lo = lo
		}
		*e = extent{min(e.lo, lo), max(e.hi, hi)}
	}
	for _, id := range ids {
		last := run{y: -1}
		for _, r := range g.patches[id].runs {
			widen(&rows[r.y-t.Box.Min.Y], r.x0, r.x1)
			for x := r.x0; x < r.x1; x++ {
				widen(&columns[x-t.Box.Min.X], r.y, r.y+1)
			}
			if r.y == last.y {
				t.marks = t.marks.Union(image.Rect(last.x1, r.y, r.x0, r.y+1))
			}
			last = r
		}
	}
	var points []complex128
	byRows, byColumns := 0, 0
	for i, e := range rows {
		if y := t.Box.Min.Y + i; e.hi > 0 {
			points = append(points, vec(image.Pt(e.lo, y)), vec(image.Pt(e.hi, y)), vec(image.Pt(e.lo, y+1)), vec(image.Pt(e.hi, y+1)))
		}
		byRows += e.hi - e.lo
	}
	for _, e := range columns {
		byColumns += e.hi - e.lo
	}
	t.hull, t.Area = hullOf(points), min(byRows, byColumns)
	return t
}

// eachSeam calls visit for each seam between two things that are neither
// ground nor hollow, unless one lies on the other. It passes their indices.
func (g *grid) eachSeam(things []*thing, visit func(s seam, i, j int)) {
	index := make([]int, len(g.patches))
	for i, t := range things {
		for _, id := range t.ids {
			index[id] = i
		}
	}
	for _, s := range g.seams {
		i, j := index[s.a], index[s.b]
		a, b := things[i], things[j]
		nested := a.Box.In(b.Box.Inset(1)) || b.Box.In(a.Box.Inset(1))
		if i != j && a.plain() && b.plain() && !nested && s.length > maxLine {
			visit(s, i, j)
		}
	}
}

// merge makes one thing of each linked set of them that has no dents.
func (g *grid) merge(things []*thing, linked func(s seam, a, b *thing) bool) []*thing {
	sets := ink.NewSets(len(things))
	g.eachSeam(things, func(s seam, i, j int) {
		if linked(s, things[i], things[j]) {
			sets.Join(i, j)
		}
	})
	var merged []*thing
	for _, set := range sets.All() {
		var parts []*thing
		var ids []int32
		for _, i := range set {
			parts = append(parts, things[i])
			ids = append(ids, things[i].ids...)
		}
		if len(parts) > 1 {
			whole := g.newThing(ids)
			whole.ground = parts[0].ground
			if parts[0].faceted {
				whole.faces = parts
			}
			if whole.solidity() >= convex {
				parts = []*thing{whole}
			}
		}
		merged = append(merged, parts...)
	}
	return merged
}

// cut reports whether a and b may be one thing with a line across it. Two
// rectangles with a clear line between them are cells or bars of their own.
func cut(s seam, a, b *thing) bool {
	cells := min(a.boxiness(), b.boxiness()) >= boxy
	return 2*s.faint > s.length || 2*s.alike > s.length && !cells
}

// facing reports whether a and b may be faces of one solid, and marks them if so.
func facing(s seam, a, b *thing) bool {
	flat := min(a.boxiness(), b.boxiness()) >= boxy || a.Chart != 0 || b.Chart != 0
	if flat || 2*s.bare < s.length || !a.Colour.samePaint(b.Colour) {
		return false
	}
	a.faceted, b.faceted = true, true
	return true
}

// findHidden marks the things of which only a part may show.
func (g *grid) findHidden(things []*thing) {
	touch := make([]int, len(things))
	g.eachSeam(things, func(s seam, i, j int) {
		touch[i] += s.length * count(!things[j].wiry())
		touch[j] += s.length * count(!things[i].wiry())
	})
	for i, t := range things {
		perimeter := 2 * (t.Box.Dx() + t.Box.Dy())
		t.hidden = float64(touch[i]) > minTouch*float64(perimeter) || !t.Box.In(g.Inset(1))
	}
}

// wiry reports whether t is a line or a border.
func (t *thing) wiry() bool {
	return t.own < maxLine*(t.Box.Dx()+t.Box.Dy())*2 && 2*float64(t.own) < t.hull.area()
}

func (g *grid) owns(t *thing, p image.Point) bool { return slices.Contains(t.ids, g.at(p)) }

// deepest returns a cell of t that is far from all that is not t, and how far.
func (g *grid) deepest(t *thing) (best image.Point, depth int) {
	const tries = 40 // for each patch
	around := [...]image.Point{{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, 1}, {1, -1}, {-1, 1}, {-1, -1}}
	centre := middle(t.Box)
	for _, id := range t.ids {
		runs := g.patches[id].runs
		for i := 0; i < len(runs); i += len(runs)/tries | 1 {
			p, d := image.Pt((runs[i].x0+runs[i].x1)/2, runs[i].y), 1
			for !slices.ContainsFunc(around[:], func(dir image.Point) bool { return g.at(p.Add(dir.Mul(d))) != id }) {
				d++
			}
			if d > depth || d == depth && length(vec(p)-centre) < length(vec(best)-centre) {
				best, depth = p, d
			}
		}
	}
	return best, depth
}

// outline returns the colour of a line that runs around most of t.
func (g *grid) outline(t *thing) Colour {
	const rays = 16
	var found []Colour
	for i := range rays {
		// Rays leave the outermost cells of rows and of columns, in turn.
		dir := [...]image.Point{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}[i%4]
		along := t.Box.Size().Sub(image.Pt(1, 1)).Mul(i/4 + 2).Div(rays/4 + 3)
		from := t.Box.Min.Add(image.Pt(along.X*pixel.Abs(dir.Y)+max(dir.X, 0)*(t.Box.Dx()-1), along.Y*pixel.Abs(dir.X)+max(dir.Y, 0)*(t.Box.Dy()-1)))
		for from.In(t.Box) && !g.owns(t, from) {
			from = from.Sub(dir)
		}
		end := from.Add(dir.Mul(maxLine + edgeWidth))
		if !end.In(g.Rectangle) {
			continue
		}
		line, beyond := t.Colour, g.colour(end.X, end.Y)
		// An edge with no line is a mix of the colours on its two sides.
		detour := func(c Colour) int { return c.from(t.Colour) + c.from(beyond) - beyond.from(t.Colour) }
		for p := from; p != end; p = p.Add(dir) {
			if p.In(g.Rectangle) && detour(g.colour(p.X, p.Y)) > detour(line) {
				line = g.colour(p.X, p.Y)
			}
		}
		if detour(line) > faintLine {
			found = append(found, line)
		}
	}
	if 4*len(found) < 3*rays {
		return Colour{}
	}
	slices.SortFunc(found, func(a, b Colour) int { return a.from(t.Colour) - b.from(t.Colour) })
	return found[len(found)/2]
}
