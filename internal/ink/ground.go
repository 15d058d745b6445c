package ink

import (
	"image"
	"slices"
	"sync"

	"github.com/descry/descry/coords"
	"github.com/descry/descry/internal/pixel"
)

// Surface is a stretch of one background, bounded by lines or other colours.
type Surface struct {
	// Box bounds the surface.
	Box image.Rectangle
	// rows holds, for each of its pieces, the first and last x in each row of the area searched.
	rows [][][2]int32
	top  int
}

// Holds reports whether the middle of r is within the surface's outline.
func (s Surface) Holds(r image.Rectangle) bool {
	p := pixel.Center(r)
	if !p.In(s.Box) {
		return false
	}
	x := int32(p.X)
	starts := slices.ContainsFunc(s.rows, func(rows [][2]int32) bool { return rows[p.Y-s.top][0] <= x })
	return starts && slices.ContainsFunc(s.rows, func(rows [][2]int32) bool { return x <= rows[p.Y-s.top][1] })
}

// Ground finds the surfaces of a frame, each only once. It is safe for concurrent use.
type Ground struct {
	frame *coords.Frame
	limit image.Rectangle

	mu sync.Mutex
	// owner holds, for each pixel of limit, 1 more than the index of its piece, or 0.
	owner  []int32
	pieces []Surface
	shapes sync.Map // by label
}

// NewGround returns the ground of the part of f that is within limit.
func NewGround(f *coords.Frame, limit image.Rectangle) *Ground {
	return &Ground{frame: f, limit: limit.Intersect(f.Image.Rect)}
}

// Around is [Ground.Around] for one use.
func Around(f *coords.Frame, r, limit image.Rectangle) Surface { return NewGround(f, limit).Around(r) }

// Shape is [Ground.Shape] for one use.
func Shape(f *coords.Frame, label image.Rectangle) (image.Rectangle, bool) {
	return NewGround(f, reachOf(f, label)).Shape(label)
}

// Around returns the surface that r lies on. It follows gradients and stops at any sharp change.
func (g *Ground) Around(r image.Rectangle) Surface {
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.owner == nil {
		g.owner = make([]int32, pixel.Area(g.limit))
	}
	img := g.frame.Image
	colour := Background(img, r)
	s := Surface{top: g.limit.Min.Y}
	for _, x := range []int{r.Min.X - 1, pixel.Center(r).X, r.Max.X} {
		for _, y := range []int{r.Min.Y - 1, pixel.Center(r).Y, r.Max.Y} {
			p := image.Pt(x, y)
			if !p.In(g.limit) || p.In(r) || pixel.Distance(at(img, x, y), colour) > faint {
				continue
			}
			if *g.ownerOf(x, y) == 0 {
				g.flood(p)
			}
			piece := g.pieces[*g.ownerOf(x, y)-1]
			s.Box, s.rows = s.Box.Union(piece.Box), append(s.rows, piece.rows...)
		}
	}
	return s
}

func (g *Ground) ownerOf(x, y int) *int32 {
	return &g.owner[(y-g.limit.Min.Y)*g.limit.Dx()+x-g.limit.Min.X]
}

// joins reports whether a pixel is free, and continues the surface of its neighbour.
func (g *Ground) joins(x, y, fromX, fromY int) bool {
	if *g.ownerOf(x, y) != 0 {
		return false
	}
	// Along the smoothed rim of a round corner, one colour fades into the other.
	img := g.frame.Image
	d, dx, dy := pixel.Distance(img.Pix[y*img.Stride+4*x:], img.Pix[fromY*img.Stride+4*fromX:]), y-fromY, x-fromX
	return d == 0 || d <= faint && pixel.Distance(at(img, x-dx, y-dy), at(img, x+dx, y+dy)) <= 2*faint
}

// flood adds the piece that start is in.
func (g *Ground) flood(start image.Point) {
	limit, id := g.limit, int32(len(g.pieces)+1)
	rows := slices.Repeat([][2]int32{{int32(limit.Max.X), -1}}, limit.Dy())
	var box image.Rectangle
	for stack := []image.Point{start}; len(stack) > 0; {
		p := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		if *g.ownerOf(p.X, p.Y) != 0 {
			continue
		}
		x0, x1 := p.X, p.X
		for x0 > limit.Min.X && g.joins(x0-1, p.Y, x0, p.Y) {
			x0--
		}
		for x1+1 < limit.Max.X && g.joins(x1+1, p.Y, x1, p.Y) {
			x1++
		}
		for x := x0; x <= x1; x++ {
			*g.ownerOf(x, p.Y) = id
		}
		row := &rows[p.Y-limit.Min.Y]
		row[0], row[1] = min(row[0], int32(x0)), max(row[1], int32(x1))
		box = box.Union(image.Rect(x0, p.Y, x1+1, p.Y+1))
		for _, y := range [2]int{p.Y - 1, p.Y + 1} {
			for x, open := x0, false; x <= x1 && y >= limit.Min.Y && y < limit.Max.Y; x++ {
				was := open
				if open = g.joins(x, y, x, p.Y); open && !was {
					stack = append(stack, image.Pt(x, y))
				}
			}
		}
	}
	g.pieces = append(g.pieces, Surface{Box: box, rows: [][][2]int32{rows}})
}

// reachOf returns the area in which the outline of a label has to close.
func reachOf(f *coords.Frame, label image.Rectangle) image.Rectangle {
	const tallest = 24 // CSS pixels of text that count
	reach := image.Pt(30, 9).Mul(min(label.Dy(), int(tallest*max(1, f.Scale()))))
	return image.Rectangle{label.Min.Sub(reach), label.Max.Add(reach)}
}

// Outline returns the button, cell or outlined shape that closely encloses a
// label, whatever else it holds.
func (g *Ground) Outline(label image.Rectangle) (Surface, bool) {
	s, screen := g.Around(label), g.frame.Image.Rect
	b := s.Box
	if !label.In(b) || !b.In(reachOf(g.frame, label).Inset(1)) || b.Dx() == screen.Dx() || b.Dy() == screen.Dy() {
		return Surface{}, false
	}
	// A label that is off centre in a tall area merely lies among other things' lines.
	off := pixel.Center(b).Sub(pixel.Center(label))
	if b.Dy() > 5*label.Dy() && pixel.Abs(off.X) > label.Dy() {
		return Surface{}, false
	}
	return s, true
}

// Shape returns the box of the button, cell or outlined shape that closely
// encloses a label and nothing else but an icon.
func (g *Ground) Shape(label image.Rectangle) (image.Rectangle, bool) {
	kept, _ := g.shapes.Load(label)
	box, ok := kept.(image.Rectangle)
	if !ok {
		box = g.findShape(label)
		g.shapes.Store(label, box)
	}
	return box, !box.Empty()
}

func (g *Ground) findShape(label image.Rectangle) image.Rectangle {
	s, ok := g.Outline(label)
	if !ok {
		return image.Rectangle{}
	}
	icons := 0
	for _, other := range linesIn(g.frame, s.Box) {
		if other.Overlaps(label) || !other.In(s.Box.Inset(2)) || !s.Holds(other) || other.Dy()*2 < label.Dy() {
			continue
		}
		if icons++; other.Dx() > 2*other.Dy() || icons > 2 || !Level(other, label) && !Centred(other, label) {
			return image.Rectangle{}
		}
	}
	return s.Box.Inset(-1).Intersect(g.frame.Image.Rect)
}
