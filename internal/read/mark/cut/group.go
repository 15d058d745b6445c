package cut

import (
	"cmp"
	"image"
	"slices"

	"github.com/descry/descry/internal/ink"
	"github.com/descry/descry/internal/pixel"
)

// stacked is what a gap between strokes one above the other counts for in the
// second grouping, so that the bars of a menu icon join each other before they
// join a label that is as close.
const stacked = 0.4

// link is two strokes, by index, with a gap of no more than reach.
type link struct {
	a, b int
	gap  image.Point
}

// groups returns the strokes, which are ordered by their tops, and every box
// that arises as the nearest two groups of them are joined, again and again.
func groups(strokes []image.Rectangle, scale float64) []image.Rectangle {
	links := neighbours(strokes, int(reach*scale))
	boxes := slices.Clone(strokes)
	for _, upright := range []float64{1, stacked} {
		length := func(l link) float64 { return max(float64(l.gap.X), float64(l.gap.Y)*upright) }
		slices.SortStableFunc(links, func(l, m link) int { return cmp.Compare(length(l), length(m)) })
		boxes = append(boxes, join(strokes, links, scale)...)
	}
	return boxes
}

// neighbours links the strokes that are close and lie within the same stroke, if
// any: the glyph on a button has nothing to do with what is beside the button.
func neighbours(strokes []image.Rectangle, within int) []link {
	var links []link
	holder := make([]image.Rectangle, len(strokes))
	hold := func(inner int, outer image.Rectangle) {
		if holder[inner].Empty() || pixel.Area(outer) < pixel.Area(holder[inner]) {
			holder[inner] = outer
		}
	}
	for i, a := range strokes {
		for j := i + 1; j < len(strokes) && strokes[j].Min.Y <= a.Max.Y+within; j++ {
			b := strokes[j]
			switch {
			case b.Min.X > a.Max.X+within || a.Min.X > b.Max.X+within:
			case b.In(a):
				hold(j, a)
			case a.In(b):
				hold(i, b)
			default:
				links = append(links, link{i, j, ink.Gap(a, b)})
			}
		}
	}
	return slices.DeleteFunc(links, func(l link) bool {
		return holder[l.a] != holder[l.b] && !strokes[l.a].Overlaps(strokes[l.b])
	})
}

// join follows links in order, and returns the box of each group that it makes.
func join(strokes []image.Rectangle, links []link, scale float64) []image.Rectangle {
	boxes := slices.Clone(strokes)
	leader := make([]int, len(strokes))
	for i := range leader {
		leader[i] = i
	}
	find := func(i int) int {
		for leader[i] != i {
			leader[i] = leader[leader[i]]
			i = leader[i]
		}
		return i
	}
	var made []image.Rectangle
	for _, l := range links {
		a, b := find(l.a), find(l.b)
		both := boxes[a].Union(boxes[b])
		if a != b && fits(both, scale) {
			leader[b], boxes[a] = a, both
			made = append(made, both)
		}
	}
	return made
}
