package shape

import (
	"cmp"
	"image"
	"maps"
	"slices"

	"github.com/descry/descry/coords"
	"github.com/descry/descry/internal/ink"
	"github.com/descry/descry/internal/pixel"
)

// Colour differences are in one channel, out of 255. Lengths are in cells, which
// are one to two to a CSS pixel.
const (
	maxBend    = 4  // how far shading departs from a straight ramp in one cell; an edge does more
	maxSlope   = 24 // how much shading changes over two cells
	maxFringe  = 28 // how far a cell at the edge of a patch may be from its colour
	sameColour = 4  // two patches this close are in one colour
	faintLine  = 30 // a line this weak shows through a thing, and does not bound it
	maxLine    = 5  // the thickest line that may run across or around a thing
	edgeWidth  = 3  // the cells that a bare edge takes up between two patches
	minPatch   = 12 // the cells in the smallest patch that is kept
)

// run is the cells from x0 up to x1 of row y.
type run struct{ y, x0, x1 int }

// patch is a stretch of flat or smoothly shaded colour.
type patch struct {
	runs   []run
	box    image.Rectangle
	area   int
	colour Colour // of its better lit half
	spread int    // how far the mean of that half is from the mean of all
	sheet  *sheet
	tiled  int // cells of its edge that face a patch of its own colour and about its size
}

// seam is where two patches face each other across an edge or a thin line.
// Each field counts cells along it.
type seam struct {
	a, b   int32
	length int
	bare   int // with nothing between them
	alike  int // in one colour on both sides
	faint  int // alike, with a faint line between
}

// grid is a screenshot cut into patches.
type grid struct {
	image.Rectangle
	img     *image.RGBA
	step    int     // image pixels to a cell
	owner   []int32 // each cell's index in patches; 0 for text, lines and edges
	patches []patch
	seams   []seam
}

func newGrid(f *coords.Frame) *grid {
	step := max(int(f.Scale()), 1)
	g := &grid{Rectangle: image.Rectangle{Max: f.Image.Rect.Max.Div(step)}, img: f.Image, step: step}
	g.owner = make([]int32, g.Max.X*g.Max.Y)
	g.connect(g.smoothRuns())
	g.findSeams()
	g.grow()
	g.measure()
	return g
}

func (g *grid) colour(x, y int) Colour {
	return colourOf(g.img.Pix[(y*g.img.Stride+4*x)*g.step:])
}

func (g *grid) at(p image.Point) int32 {
	if !p.In(g.Rectangle) {
		return 0
	}
	return g.owner[p.Y*g.Max.X+p.X]
}

// smoothRuns returns the cells that no edge runs through or beside.
func (g *grid) smoothRuns() []run {
	var runs []run
	pix, across, down := g.img.Pix, 4*g.step, g.img.Stride*g.step
	for y := 1; y < g.Max.Y-1; y++ {
		start := 1
		for x := 1; x < g.Max.X; x++ {
			i := y*down + x*across
			if x < g.Max.X-1 && ramp(pix, i, across) && ramp(pix, i, down) {
				continue
			}
			if x > start {
				runs = append(runs, run{y, start, x})
			}
			start = x + 1
		}
	}
	return runs
}

// ramp reports whether the colour changes gently and evenly through pix[i].
func ramp(pix []uint8, i, by int) bool {
	a, b, c := [4]uint8(pix[i-by:]), [4]uint8(pix[i:]), [4]uint8(pix[i+by:])
	if a == b && b == c {
		return true
	}
	for k := range 3 {
		before, after := int(b[k])-int(a[k]), int(c[k])-int(b[k])
		if pixel.Abs(after-before) > maxBend || pixel.Abs(after+before) > maxSlope {
			return false
		}
	}
	return true
}

// connect makes a patch of each set of runs that touch.
func (g *grid) connect(runs []run) {
	sets := ink.NewSets(len(runs))
	above := 0
	for i, r := range runs {
		for runs[above].y < r.y-1 || runs[above].y < r.y && runs[above].x1 <= r.x0 {
			above++
		}
		for j := above; runs[j].y < r.y && runs[j].x0 < r.x1; j++ {
			sets.Join(i, j)
		}
	}
	g.patches = make([]patch, 1)
	for _, set := range sets.All() {
		area := 0
		for _, i := range set {
			area += runs[i].x1 - runs[i].x0
		}
		if area < minPatch {
			continue
		}
		var own []run
		for _, i := range set {
			own = append(own, runs[i])
			row := g.owner[runs[i].y*g.Max.X:]
			for x := runs[i].x0; x < runs[i].x1; x++ {
				row[x] = int32(len(g.patches))
			}
		}
		g.patches = append(g.patches, g.paint(own))
	}
}

// findSeams looks right and down from the edge of every patch.
func (g *grid) findSeams() {
	seams := map[[2]int32]seam{}
	look := func(from, dir image.Point) {
		to, gap := from.Add(dir), 0
		for ; gap <= maxLine+edgeWidth && g.at(to) == 0; gap++ {
			to = to.Add(dir)
		}
		a, b := g.at(from), g.at(to)
		if b == 0 || a == b {
			return
		}
		key := [2]int32{min(a, b), max(a, b)}
		s, own := seams[key], g.colour(from.X, from.Y)
		s.a, s.b = key[0], key[1]
		s.length++
		s.bare += count(gap <= edgeWidth+1)
		if own.from(g.colour(to.X, to.Y)) <= 2*sameColour {
			line := 0
			for p := from; p != to; p = p.Add(dir) {
				line = max(line, own.from(g.colour(p.X, p.Y)))
			}
			s.alike++
			s.faint += count(line <= faintLine)
		}
		seams[key] = s
	}
	w := g.Max.X
	for i, id := range g.owner {
		if id != 0 && g.owner[i+1] == 0 {
			look(image.Pt(i%w, i/w), image.Pt(1, 0))
		}
		if id != 0 && g.owner[i+w] == 0 {
			look(image.Pt(i%w, i/w), image.Pt(0, 1))
		}
	}
	g.seams = slices.SortedFunc(maps.Values(seams), func(s, t seam) int { return cmp.Or(int(s.a-t.a), int(s.b-t.b)) })
}

// grow gives patches the cells of their colour along their edges. After the first
// round a cell needs three neighbours, so that no patch creeps along a line.
func (g *grid) grow() {
	w := g.Max.X
	var free []int
	for i, id := range g.owner {
		if id == 0 {
			free = append(free, i)
		}
	}
	for _, need := range []int{1, 3, 3} {
		taken := make([]int32, len(free))
		for k, i := range free {
			if g.owner[i] == 0 {
				taken[k] = g.claim(image.Pt(i%w, i/w), need)
			}
		}
		for k, i := range free {
			g.owner[i] += taken[k]
		}
	}
}

// claim returns the patch beside p that is nearest to it in colour, if it has
// the needed number of p's neighbours.
func (g *grid) claim(p image.Point, need int) int32 {
	own, least := g.colour(p.X, p.Y), maxFringe
	var best int32
	votes := 0
	for y := max(p.Y-1, 0); y < min(p.Y+2, g.Max.Y); y++ {
		for x := max(p.X-1, 0); x < min(p.X+2, g.Max.X); x++ {
			id := g.owner[y*g.Max.X+x]
			if id == 0 {
				continue
			}
			if id == best {
				votes++
				continue
			}
			if d := own.from(g.colour(x, y)); d < least {
				best, least, votes = id, d, 1
			}
		}
	}
	return best * int32(count(votes >= need))
}

// measure gives each patch its runs, box and area.
func (g *grid) measure() {
	for y := range g.Max.Y {
		row := g.owner[y*g.Max.X:][:g.Max.X]
		for x, end := 0, 0; x < len(row); x = end {
			for end < len(row) && row[end] == row[x] {
				end++
			}
			if row[x] != 0 {
				p := &g.patches[row[x]]
				p.runs = append(p.runs, run{y, x, end})
				p.box = p.box.Union(image.Rect(x, y, end, y+1))
				p.area += end - x
			}
		}
	}
}

// paint returns a patch with the colour of the runs.
func (g *grid) paint(runs []run) patch {
	const samples = 4 // along each run
	light := func(c Colour) int { return int(c.R) + int(c.G) + int(c.B) }
	meanFrom := func(least int) Colour {
		var m blend
		for _, r := range runs {
			for k := range samples {
				c := g.colour(r.x0+(r.x1-r.x0)*(2*k+1)/(2*samples), r.y)
				m.add(c, (r.x1-r.x0)*count(light(c) >= least))
			}
		}
		return m.mean()
	}
	mean := meanFrom(0)
	lit := meanFrom(light(mean) - sameColour)
	return patch{colour: lit, spread: lit.from(mean)}
}

func count(yes bool) int {
	if yes {
		return 1
	}
	return 0
}
