// Package cut finds the places on a screenshot where an icon or a toggle may
// be, and turns each into the numbers that the network reads. Training uses the
// same code, so any change to it calls for new weights.
package cut

import (
	"image"
	"slices"

	"github.com/descry/descry/coords"
	"github.com/descry/descry/internal/ink"
	"github.com/descry/descry/internal/pixel"
)

// Differences between neighbouring pixels, out of 255, at which a screen is cut.
const (
	plain  = 36 // most strokes
	faint  = 9  // pale outlines and tracks, and what lies behind a backdrop
	strong = 90 // strokes that touch something paler, such as a rule or JPEG's ringing
)

// Lengths in CSS pixels.
const (
	smallest = 5  // the longer side of a small caret
	tallest  = 72 // a launcher's icon, or a toolbar's in a capture of unknown pixel ratio
	widest   = 96 // a large switch in such a capture
	reach    = 9  // the widest gap between the strokes of one icon

	// A letter in a word has less room than this on one side, or than the next on both.
	tightSide = 2
	looseSide = 3
)

// Shapes, as the longer side over the shorter.
const (
	oblong = 2.7 // a switch; anything longer is a word, unless it is thin
	thin   = 7   // CSS pixels across a minus sign or a row of dots
	bar    = 32  // CSS pixels along one
)

// Cut is a place where a mark may be.
type Cut struct {
	// Box is tight around the ink, in image pixels.
	Box image.Rectangle

	img   *image.RGBA
	scale float64
	paper [3]uint8 // the colour around Box
	depth int      // how far the ink strays from paper, out of 255
	tint  int      // how far that ink is from grey, out of 255
	room  [4]int   // clear pixels to the left, to the right, above and below
}

// All returns the cuts of f. They overlap: a button and the
// glyph on it are both there, as are three dots and each two of them.
func All(f *coords.Frame) []Cut {
	scale := max(1, f.Scale())
	relief := ink.NewRelief(f.Image, f.Image.Rect)
	seen := map[image.Rectangle]bool{}
	var cuts []Cut
	for _, threshold := range []int{plain, faint, strong} {
		strokes := slices.DeleteFunc(relief.Patches(threshold), func(r image.Rectangle) bool {
			return !fits(r, scale)
		})
		for _, box := range groups(strokes, scale) {
			if !shapely(box, scale) || nearlySeen(seen, box) {
				continue
			}
			c := Cut{Box: box, img: f.Image, scale: scale}
			if c.measure(threshold) {
				seen[box] = true
				cuts = append(cuts, c)
			}
		}
	}
	return cuts
}

func fits(r image.Rectangle, scale float64) bool {
	return float64(r.Dx()) <= widest*scale && float64(r.Dy()) <= tallest*scale
}

// shapely reports whether r has the size and proportions of a mark.
func shapely(r image.Rectangle, scale float64) bool {
	long, short := float64(max(r.Dx(), r.Dy()))/scale, float64(min(r.Dx(), r.Dy()))/scale
	return long >= smallest && (long <= oblong*short || short <= thin && long <= bar)
}

// nearlySeen reports whether seen holds r, or r with one side moved by a pixel.
func nearlySeen(seen map[image.Rectangle]bool, r image.Rectangle) bool {
	for _, d := range [...]image.Point{{}, {1, 0}, {-1, 0}, {0, 1}, {0, -1}} {
		if seen[image.Rectangle{r.Min.Add(d), r.Max}] || seen[image.Rectangle{r.Min, r.Max.Add(d)}] {
			return true
		}
	}
	return false
}

// measure fills in c, which was cut at threshold, and reports whether it stands
// clear enough of its neighbours to be a mark.
func (c *Cut) measure(threshold int) bool {
	c.room[0] = c.clearance(image.Pt(-1, 0), threshold)
	c.room[1] = c.clearance(image.Pt(1, 0), threshold)
	tight, loose := min(c.room[0], c.room[1]), max(c.room[0], c.room[1])
	if tight < int(tightSide*c.scale) || loose < int(looseSide*c.scale) {
		return false
	}
	c.room[2] = c.clearance(image.Pt(0, -1), threshold)
	c.room[3] = c.clearance(image.Pt(0, 1), threshold)
	c.paper = c.surround()
	for y := c.Box.Min.Y; y < c.Box.Max.Y; y++ {
		for x := c.Box.Min.X; x < c.Box.Max.X; x++ {
			p := c.at(x, y)
			if d := pixel.Distance(p, c.paper[:]); d > c.depth {
				c.depth, c.tint = d, int(max(p[0], p[1], p[2])-min(p[0], p[1], p[2]))
			}
		}
	}
	return c.depth > faint
}

// clearance returns how many lines of pixels beside c, going in direction dir,
// have no edge above threshold between them. It looks no further than horizon.
func (c *Cut) clearance(dir image.Point, threshold int) int {
	first, along, length := c.Box.Min, c.img.Stride, c.Box.Dy()
	if dir.X == 0 {
		along, length = 4, c.Box.Dx()
	}
	first = first.Add(image.Pt(max(dir.X, 0)*(c.Box.Dx()-1), max(dir.Y, 0)*(c.Box.Dy()-1)))
	horizon := c.horizon()
	for n := 1; n < horizon; n++ {
		near, far := first.Add(dir.Mul(n)), first.Add(dir.Mul(n+1))
		if !far.In(c.img.Rect) {
			break
		}
		i, j := c.img.PixOffset(near.X, near.Y), c.img.PixOffset(far.X, far.Y)
		for range length {
			p, q := c.img.Pix[i:i+4], c.img.Pix[j:j+4]
			if [4]uint8(p) != [4]uint8(q) && pixel.Distance(p, q) > threshold {
				return n
			}
			i, j = i+along, j+along
		}
	}
	return horizon
}

// horizon is the distance, in image pixels, past which a neighbour does not matter.
func (c *Cut) horizon() int { return int(2 * reach * c.scale) }

// surround returns the median colour of the pixels just outside c.
func (c *Cut) surround() (paper [3]uint8) {
	const perSide = 4
	r := c.Box
	var channels [3][4 * perSide]uint8
	for i := range perSide {
		x, y := r.Min.X+i*(r.Dx()-1)/(perSide-1), r.Min.Y+i*(r.Dy()-1)/(perSide-1)
		for side, p := range [...][]uint8{c.at(x, r.Min.Y-2), c.at(x, r.Max.Y+1), c.at(r.Min.X-2, y), c.at(r.Max.X+1, y)} {
			for k := range channels {
				channels[k][4*i+side] = p[k]
			}
		}
	}
	for k := range channels {
		slices.Sort(channels[k][:])
		paper[k] = channels[k][2*perSide]
	}
	return paper
}

// at returns the pixel nearest to (x, y).
func (c *Cut) at(x, y int) []uint8 {
	x, y = min(max(x, 0), c.img.Rect.Max.X-1), min(max(y, 0), c.img.Rect.Max.Y-1)
	return c.img.Pix[y*c.img.Stride+4*x:][:4]
}
