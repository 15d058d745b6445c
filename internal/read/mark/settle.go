package mark

import (
	"cmp"
	"image"
	"slices"

	"github.com/descry/descry/internal/pixel"
)

// likely is the chance of being a mark at which a reading speaks for what lies
// within it, as a checkbox does for its tick and a camera for its lens.
const likely = 0.5

// clash is how much of the smaller of two boxes the other must cover for both
// to be of one thing.
const clash = 0.4

// reading is what the network made of one cut.
type reading struct {
	box     image.Rectangle
	chances []float32 // by class
}

// marked returns the chance that r is the whole of an icon or toggle.
func (r reading) marked() float32 { return 1 - r.chances[text] - r.chances[clutter] }

// settle returns one reading for each thing.
func settle(readings []reading) []reading {
	readings = slices.DeleteFunc(readings, func(r reading) bool { return r.marked() < Possible })
	slices.SortStableFunc(readings, func(a, b reading) int {
		return cmp.Or(
			cmp.Compare(min(b.marked(), likely), min(a.marked(), likely)),
			cmp.Compare(pixel.Area(b.box), pixel.Area(a.box)),
		)
	})
	var kept []reading
	for _, r := range readings {
		if !slices.ContainsFunc(kept, r.clashes) {
			kept = append(kept, r)
		}
	}
	return kept
}

func (r reading) clashes(s reading) bool {
	smaller := min(pixel.Area(r.box), pixel.Area(s.box))
	return float64(pixel.Area(r.box.Intersect(s.box))) > clash*float64(smaller)
}
