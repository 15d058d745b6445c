package cut

import (
	"image"
	"math"

	"github.com/descry/descry/internal/pixel"
)

// The sizes of what the network reads, in cells.
const (
	// Side is the width and height of a Picture.
	Side = 24
	// margin is the blank rim of a Picture.
	margin = 1

	// A Setting shows a cut, at span cells across, amid its neighbours.
	settingWidth  = 28
	settingHeight = 12
	span          = 8
	facts         = 16
)

// Picture is the ink of a cut alone, row by row, scaled to fit. Paper is 0 and
// the deepest ink 255, whatever their colours.
type Picture [Side * Side]uint8

// Setting is a coarse view of a cut and what is around it, followed by what
// scaling hides: its size, its colours and the room around it.
type Setting [settingWidth*settingHeight + facts]uint8

// Picture returns the picture of c.
func (c *Cut) Picture() (p Picture) {
	c.sample(p[:], Side, c.size()/(Side-2*margin), c.Box.Inset(-1))
	return p
}

// Setting returns the setting of c.
func (c *Cut) Setting() (s Setting) {
	c.sample(s[:len(s)-facts], settingWidth, c.size()/span, c.img.Rect)
	width, height := float64(c.Box.Dx()), float64(c.Box.Dy())
	shares := make([]float64, 0, facts)
	shares = append(shares,
		math.Log1p(width/c.scale)/math.Log1p(widest),
		math.Log1p(height/c.scale)/math.Log1p(widest),
		width/c.size(),
		height/c.size(),
		min(c.size()/(2*Side), 1),
		float64(c.depth)/255,
		float64(c.tint)/255,
		float64(max(c.paper[0], c.paper[1], c.paper[2]))/255,
	)
	for _, room := range c.room {
		shares = append(shares, math.Sqrt(float64(room)/float64(c.horizon())), min(float64(room)/c.size(), 1))
	}
	for i, share := range shares {
		s[len(s)-facts+i] = uint8(255 * share)
	}
	return s
}

func (c *Cut) size() float64 { return float64(max(c.Box.Dx(), c.Box.Dy())) }

// sample lays a grid of cells, each cell pixels wide, over the middle of c, and
// fills each with the mean ink under it. Only the pixels within limit count.
func (c *Cut) sample(cells []uint8, columns int, cell float64, limit image.Rectangle) {
	rows := len(cells) / columns
	left := (float64(c.Box.Min.X+c.Box.Max.X) - float64(columns)*cell) / 2
	top := (float64(c.Box.Min.Y+c.Box.Max.Y) - float64(rows)*cell) / 2
	window := image.Rect(int(left), int(top), int(left+float64(columns)*cell)+1, int(top+float64(rows)*cell)+1)
	window = window.Intersect(limit).Intersect(c.img.Rect)

	line := make([]float32, window.Dx())
	for row := range rows {
		clear(line)
		from, to := top+float64(row)*cell, top+float64(row+1)*cell
		for y := max(int(from), window.Min.Y); y < window.Max.Y && float64(y) < to; y++ {
			share := overlap(y, from, to)
			pix := c.img.Pix[c.img.PixOffset(window.Min.X, y):]
			for x := range line {
				if p := pix[4*x : 4*x+3]; p[0] != c.paper[0] || p[1] != c.paper[1] || p[2] != c.paper[2] {
					line[x] += share * float32(min(pixel.Distance(p, c.paper[:]), c.depth))
				}
			}
		}
		for column := range columns {
			from, to := left+float64(column)*cell, left+float64(column+1)*cell
			var sum float32
			for x := max(int(from), window.Min.X); x < window.Max.X && float64(x) < to; x++ {
				sum += overlap(x, from, to) * line[x-window.Min.X]
			}
			cells[row*columns+column] = uint8(min(255, 255*sum/float32(cell*cell*float64(c.depth))))
		}
	}
}

// overlap returns how much of pixel i lies between from and to.
func overlap(i int, from, to float64) float32 {
	start, end := float64(i), float64(i+1)
	if from > start {
		start = from
	}
	if to < end {
		end = to
	}
	return float32(end - start)
}
