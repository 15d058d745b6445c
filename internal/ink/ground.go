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

// fades reports whether a pixel continues the surface of its neighbour, though the two differ.
func (g *Ground) fades(x, y, fromX, fromY int) bool {
	// Along the smoothed rim of a round corner, one colour fades into the other.
	img, dx, dy := g.frame.Image, y-fromY, x-fromX
	near := pixel.Distance(at(img, x, y), at(img, fromX, fromY)) <= faint
	return near && pixel.Distance(at(img, x-dx, y-dy), at(img, x+dx, y+dy)) <= 2*faint
}

// row returns the pixels of a row, and the owners of those within limit.
func (g *Ground) row(y int) (pixels []uint8, owners []int32) {
	img, width := g.frame.Image, g.limit.Dx()
	return img.Pix[y*img.Stride:], g.owner[(y-g.limit.Min.Y)*width:][:width]
}

// claim gives the piece id the free pixels that continue p along its row, and returns the first and the last.
func (g *Ground) claim(p image.Point, id int32) (x0, x1 int) {
	pixels, owners := g.row(p.Y)
	reach := func(dir int) int {
		x := p.X
		for i := x + dir - g.limit.Min.X; i >= 0 && i < len(owners) && owners[i] == 0; i += dir {
			if !pixel.Same(pixels[4*x:], pixels[4*(x+dir):]) && !g.fades(x+dir, p.Y, x, p.Y) {
				break
			}
			owners[i] = id
			x += dir
		}
		return x
	}
	*g.ownerOf(p.X, p.Y) = id
	return reach(-1), reach(1)
}

// seeds appends the first of each run of free pixels in row y that continue those from x0 to x1 in the row beside it.
func (g *Ground) seeds(stack []image.Point, x0, x1, y, fromY int) []image.Point {
	if y < g.limit.Min.Y || y >= g.limit.Max.Y {
		return stack
	}
	pixels, owners := g.row(y)
	from, _ := g.row(fromY)
	open := false
	for i, owner := range owners[x0-g.limit.Min.X : x1+1-g.limit.Min.X] {
		x, was := x0+i, open
		open = owner == 0 && (pixel.Same(pixels[4*x:], from[4*x:]) || g.fades(x, y, x, fromY))
		if open && !was {
			stack = append(stack, image.Pt(x, y))
		}
	}
	return stack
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
		x0, x1 := g.claim(p, id)
		row := &rows[p.Y-limit.Min.Y]
		row[0], row[1] = min(row[0], int32(x0)), max(row[1], int32(x1))
		box = box.Union(image.Rect(x0, p.Y, x1+1, p.Y+1))
		stack = g.seeds(stack, x0, x1, p.Y-1, p.Y)
		stack = g.seeds(stack, x0, x1, p.Y+1, p.Y)
	}
	g.pieces = append(g.pieces, Surface{Box: box, rows: [][][2]int32{rows}})
}

// reachOf returns the area in which the outline of a label has to close.
func reachOf(f *coords.Frame, label image.Rectangle) image.Rectangle {
	const (
		tallest             = 24    // CSS pixels of text that count
		sideways, upAndDown = 30, 9 // heights of the text
	)
	reach := image.Pt(sideways, upAndDown).Mul(min(label.Dy(), int(tallest*max(1, f.Scale()))))
	return image.Rectangle{label.Min.Sub(reach), label.Max.Add(reach)}
}

// Outline returns the button, cell or outlined shape that closely encloses a
// label, whatever else it holds.
func (g *Ground) Outline(label image.Rectangle) (Surface, bool) {
	const tall = 5 // heights of the label
	s, screen := g.Around(label), g.frame.Image.Rect
	b := s.Box
	if !label.In(b) || !b.In(reachOf(g.frame, label).Inset(1)) || b.Dx() == screen.Dx() || b.Dy() == screen.Dy() {
		return Surface{}, false
	}
	// A label that is off centre in a tall area merely lies among other things' lines.
	off := pixel.Center(b).Sub(pixel.Center(label))
	if b.Dy() > tall*label.Dy() && pixel.Abs(off.X) > label.Dy() {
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
