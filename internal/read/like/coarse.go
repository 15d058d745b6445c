package like

import (
	"cmp"
	"image"
	"image/draw"
	"math"
	"slices"

	"github.com/descry/descry/internal/pixel"
)

const (
	coarseCells = 7    // the fewest cells across a thing at the coarse level
	coarseShift = 0.65 // how far the cells of the screen may be out of step, in cells: half, and some for snapping
	maxCoarse   = 0.9  // the coarse cost of a place that is worth a close look
	coarseSlack = 30   // how far a cell may be outside its range, out of 255
)

// pyramid is a screenshot, then each half of the size of the last, as far as needed.
type pyramid []*image.RGBA

func (p *pyramid) level(n int) *image.RGBA {
	for len(*p) <= n {
		src := (*p)[len(*p)-1]
		half := image.NewRGBA(image.Rectangle{Max: src.Rect.Max.Div(2)})
		for y := range half.Rect.Max.Y {
			upper, lower := src.Pix[2*y*src.Stride:], src.Pix[(2*y+1)*src.Stride:]
			row := half.Pix[y*half.Stride:][:half.Stride]
			for i := range row {
				j := 2*i - i%4
				row[i] = uint8((int(upper[j]) + int(upper[j+4]) + int(lower[j]) + int(lower[j+4]) + 2) / 4)
			}
		}
		*p = append(*p, half)
	}
	return (*p)[n]
}

// probe is a cell of the thing, with the range that its colour has on any
// background and wherever the cells of the screen happen to fall.
type probe struct {
	offset int // in Pix
	lo, hi [3]int
	middle colour
}

func (p *probe) admits(pix []uint8) bool {
	r, g, b := int(pix[0]), int(pix[1]), int(pix[2])
	return p.lo[0] <= r && r <= p.hi[0] && p.lo[1] <= g && g <= p.hi[1] && p.lo[2] <= b && b <= p.hi[2]
}

// probes returns those of a grid of cells, each side pixels of the picture wide,
// with the ones that a place picked at random is least likely to pass first.
func (s *Picture) probes(level *image.RGBA, cells image.Point, inset, side float64) []probe {
	var probes []probe
	for i := range cells.X * cells.Y {
		x, y := (float64(i%cells.X)+inset)*side, (float64(i/cells.X)+inset)*side
		p := probe{offset: level.PixOffset(i%cells.X, i/cells.X), lo: [3]int{255, 255, 255}, middle: mean(s.RGBA, x, y, side)}
		for _, n := range block {
			c := mean(s.RGBA, x+float64(n.X)*side*coarseShift, y+float64(n.Y)*side*coarseShift, side)
			for k := range 3 {
				p.lo[k] = min(p.lo[k], int(c[k])-coarseSlack)
				p.hi[k] = max(p.hi[k], int(c[k]+255*c.clear())+coarseSlack)
			}
		}
		probes = append(probes, p)
	}
	const samples = 101
	passes := map[int]int{}
	for _, p := range probes {
		for n := range samples {
			if p.admits(level.Pix[n*(len(level.Pix)/4)/samples*4:]) {
				passes[p.offset]++
			}
		}
	}
	slices.SortStableFunc(probes, func(a, b probe) int {
		return cmp.Or(passes[a.offset]-passes[b.offset], cmp.Compare(b.middle[3], a.middle[3]))
	})
	return probes
}

// places returns where the picture's corner may be, to within a cell, and the width of a cell.
func (s *Picture) places(levels *pyramid, by float64) ([]image.Point, int) {
	n := max(int(math.Log2(by*float64(min(s.thing.Dx(), s.thing.Dy()))/coarseCells)), 0)
	cell := 1 << n
	side := float64(cell) / by
	// Half a cell is left out all round an opaque picture, where it meets the unknown.
	// A cut-out takes in a cell more, to see what is behind it, even off the screen.
	level, inset, border := levels.level(n), 0.5, 0
	if !s.Opaque() {
		inset, border = -1, 2
		wider := image.NewRGBA(image.Rectangle{Max: level.Rect.Inset(-border).Size()})
		draw.Draw(wider, wider.Rect.Inset(border), level, image.Point{}, draw.Src)
		level = wider
	}
	cells := image.Pt(int(float64(s.Rect.Dx())/side-2*inset), int(float64(s.Rect.Dy())/side-2*inset))
	probes := s.probes(level, cells, inset, side)
	costs := map[image.Point]float64{}
	var passed []image.Point
	for y := 0; y+cells.Y <= level.Rect.Max.Y; y++ {
		for x := 0; x+cells.X <= level.Rect.Max.X; x++ {
			pix := level.Pix[level.PixOffset(x, y):]
			if !admitted(probes, pix) {
				continue
			}
			if cost := coarseCost(probes, pix); cost < maxCoarse {
				costs[image.Pt(x, y)] = cost
				passed = append(passed, image.Pt(x, y))
			}
		}
	}
	var places []image.Point
	for _, p := range passed {
		lowest := true
		for _, n := range block {
			cost, ok := costs[p.Add(n)]
			lowest = lowest && (!ok || cost >= costs[p])
		}
		if lowest {
			back := int((inset + float64(border)) * float64(cell))
			places = append(places, p.Mul(cell).Sub(image.Pt(back, back)))
		}
	}
	return places, cell
}

func admitted(probes []probe, pix []uint8) bool {
	for i := range probes {
		if !probes[i].admits(pix[probes[i].offset:]) {
			return false
		}
	}
	return true
}

// coarseCost returns how far the screen is from the probes, as a part of how
// far they are from a bare stretch of what is behind them.
func coarseCost(probes []probe, pix []uint8) float64 {
	const glance = 8 // probes enough to see that the screen is flat
	corner := probes[len(probes)-1]
	differs := func(p probe) bool { return pixel.Distance(pix[corner.offset:], pix[p.offset:]) > pixel.Noise/2 }
	if corner.middle.clear() >= outside && !slices.ContainsFunc(probes[:min(glance, len(probes))], differs) {
		return 1
	}
	var paper colour
	weights := 0.0
	for i := range probes {
		const trace = 1e-3 // so that an opaque picture is set against the screen's mean
		w := probes[i].middle.clear()*probes[i].middle.clear() + trace
		for k := range 3 {
			paper[k] += w * float64(pix[probes[i].offset+k])
		}
		weights += w
	}
	for k := range 3 {
		paper[k] /= weights
	}
	var misses, detail float64
	for i := range probes {
		p := &probes[i]
		expected := p.middle.over(paper)
		misses += p.middle[3] * colourOf(pix[p.offset:]).from(expected)
		detail += p.middle[3] * expected.from(paper)
	}
	return (misses + 1) / (detail + 1)
}
