package layer

import (
	"image"
	"math"
	"slices"

	"github.com/descry/descry/internal/pixel"
)

// candidate is a frame, with the part of the screen that its backdrop would cover.
type candidate struct {
	box, stage image.Rectangle
	in, out    *gamut
	own        []float64 // the clues that do not depend on the stage
}

// clues returns what the network judges c by. A change here needs new weights.
func (p *plane) clues(c candidate) []float64 {
	return slices.Concat(c.own, placeClues(c.box, c.stage), gamutClues(c.in), gamutClues(c.out), squeezeClues(c.in, c.out), p.stageClues(c))
}

// soft compresses a count or a difference, whose first few units matter most.
func soft[N int | float64](n N) float64 { return math.Asinh(float64(n) / 2) }

func placeClues(r, stage image.Rectangle) []float64 {
	left, right := r.Min.X-stage.Min.X, stage.Max.X-r.Max.X
	top, bottom := r.Min.Y-stage.Min.Y, stage.Max.Y-r.Max.Y
	return []float64{
		soft(r.Dx()), soft(r.Dy()), float64(r.Dx()) / float64(stage.Dx()), float64(r.Dy()) / float64(stage.Dy()),
		soft(pixel.Abs(left-right) / tileSize), soft(pixel.Abs(top-bottom) / tileSize), soft(min(left, right)), soft(max(left, right)), soft(top), soft(bottom),
	}
}

func gamutClues(g *gamut) []float64 {
	return []float64{
		soft(g.count), g.ceiling(), soft(255 - g.ceiling()), g.high.at(0.9), g.high.at(0.5), g.floor(), g.low.at(0.1), g.mean.at(0.5),
		g.contrast.at(1 - stray), g.contrast.at(0.6), g.chroma.at(1 - stray), g.sharpness.at(0.5),
	}
}

// squeezeClues say how much narrower the colours are outside a frame than in it.
func squeezeClues(in, out *gamut) []float64 {
	return []float64{
		soft(in.ceiling() - out.ceiling()), soft(in.high.at(0.7) - out.high.at(0.9)), soft(out.floor() - in.floor()),
		soft(in.ceiling()-in.floor()) - soft(out.ceiling()-out.floor()),
		soft(in.contrast.at(0.9)) - soft(out.contrast.at(0.9)), soft(out.ceiling() - out.high.at(0.5)),
	}
}

func (p *plane) stageClues(c candidate) []float64 {
	around := 0
	for _, l := range p.lines {
		if l.In(c.stage) && !l.Overlaps(c.box) {
			around++
		}
	}
	return []float64{soft(around), soft(100 - 100*pixel.Area(c.stage)/pixel.Area(p.Rect))}
}

// sideClues describe the sides of r: how whole they are, how the level changes
// across them, and whether they cut through things, as the side of a card does not.
func (p *plane) sideClues(r image.Rectangle) []float64 {
	const shadowReach = 14 // pixels from a side, where most of its shadow has faded
	var whole, rise, shade, outline, inner []float64
	var cutOutside, cutInside int
	for i, a := range p.axes() {
		box := [2]image.Rectangle{r, transpose(r)}[i]
		margin := min(corner/2, box.Dx()/4)
		x0, x1 := box.Min.X+margin, box.Max.X-margin
		for _, side := range [2]struct{ y, out int }{{box.Min.Y, -1}, {box.Max.Y, 1}} {
			if side.y <= 0 || side.y >= a.size.Y {
				continue
			}
			level := func(depth int) (median float64, changes int) {
				var h histogram
				y := side.y + depth*side.out + min(side.out, 0)
				for x := x0; x < x1; x += 2 {
					h[a.at(x, y)]++
					if pixel.Abs(a.at(x, y)-a.at(x+2, y)) > 2*trace {
						changes++
					}
				}
				return h.at(0.5), changes
			}
			in, inChanges := level(-border - 1)
			near, outChanges := level(border - 1)
			far, _ := level(shadowReach)
			line, _ := level(-1)
			whole = append(whole, max(a.shown(x0, x1, side.y-1), a.shown(x0, x1, side.y), a.shown(x0, x1, side.y+1)))
			rise, shade = append(rise, soft(in-near)), append(shade, soft(4*(far-near)))
			outline, inner = append(outline, soft(math.Abs(line-in))), append(inner, in)
			cutInside, cutOutside = cutInside+inChanges, cutOutside+outChanges
		}
	}
	clues := []float64{soft(cutInside), soft(cutOutside), float64(p.overruns(r)), float64(p.cornered(r)), float64(len(whole))}
	for _, sides := range [][]float64{whole, rise, shade, outline, inner} {
		slices.Sort(sides)
		clues = append(clues, sides[0], sides[len(sides)/2], sides[len(sides)-1])
	}
	return clues
}

// contentClues describe the text in r, and the frames that r is in, holds, is like or interrupts.
func (p *plane) contentClues(r image.Rectangle, frames []image.Rectangle) []float64 {
	var text image.Rectangle
	var held, cut, crossing, tallest int
	starts := map[int]int{}
	column := 0
	for _, l := range p.lines {
		switch {
		case l.In(r):
			held++
			text, tallest = text.Union(l), max(tallest, l.Dy())
			starts[l.Min.X/tileSize]++
			column = max(column, starts[l.Min.X/tileSize])
		case l.Overlaps(r.Inset(border)):
			crossing++
		case l.Overlaps(r.Inset(-border)):
			cut++
		}
	}
	var parents, parts, alike, aligned, extended int
	for _, f := range frames {
		flush := pixel.Abs(f.Min.X-r.Min.X) <= border && pixel.Abs(f.Max.X-r.Max.X) <= border
		level := pixel.Abs(f.Min.Y-r.Min.Y) <= border && pixel.Abs(f.Max.Y-r.Max.Y) <= border
		switch {
		case f == r:
		case r.In(f.Inset(-border)) && (flush || level):
			extended++
		case r.In(f.Inset(-border)):
			parents++
		case f.In(r.Inset(-border)):
			parts++
		case flush || level:
			alike++
		case pixel.Abs(f.Min.X-r.Min.X) <= 1 || pixel.Abs(f.Max.X-r.Max.X) <= 1 || pixel.Abs(f.Min.Y-r.Min.Y) <= 1:
			aligned++
		}
	}
	return []float64{
		soft(held), soft(cut), soft(crossing), soft(tallest), soft(column), soft(r.Dy() / max(column, 1)),
		soft(text.Min.X - r.Min.X), soft(text.Min.Y - r.Min.Y), soft(r.Max.X - text.Max.X), soft(r.Max.Y - text.Max.Y),
		soft(parents), soft(parts), soft(alike), soft(aligned), soft(extended),
	}
}
