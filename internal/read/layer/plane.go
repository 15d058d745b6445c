package layer

import (
	"image"
	"math"

	"github.com/descry/descry/coords"
	"github.com/descry/descry/internal/pixel"
)

const (
	tileSize = 8 // pixels; a tile holds a letter or two with their background
	trace    = 3 // levels of 255: the least difference that is not rounding
)

// plane is a screenshot's brightness, at about one pixel to a CSS pixel. A
// backdrop acts on brightness as it does on each channel, and JPEG keeps it best.
type plane struct {
	*image.Gray
	zoom  int               // image pixels to one of the plane's
	marks []tile            // the tiles that hold text or pictures
	lines []image.Rectangle // runs of text
}

// tile is the range of colours in a small square, in levels of 255.
type tile struct {
	box                  image.Rectangle
	high, low, mean      uint8
	chroma, sharpestStep uint8
}

func newPlane(f *coords.Frame, lines []image.Rectangle) *plane {
	zoom := max(1, int(math.Round(f.Scale())))
	p := &plane{Gray: image.NewGray(image.Rectangle{Max: f.Image.Rect.Size().Div(zoom)}), zoom: zoom}
	w, h := p.Rect.Dx(), p.Rect.Dy()
	sums := make([]int, w)
	for y := range h {
		clear(sums)
		for dy := range zoom {
			row := f.Image.Pix[(y*zoom+dy)*f.Image.Stride:]
			for dx := range zoom {
				for x := range sums {
					c := row[4*(x*zoom+dx):][:3]
					sums[x] += 77*int(c[0]) + 150*int(c[1]) + 29*int(c[2])
				}
			}
		}
		for x, sum := range sums {
			p.Pix[y*w+x] = uint8(uint32(sum>>8) / uint32(zoom*zoom))
		}
	}
	for y := 1; y+tileSize <= h; y += tileSize {
		for x := 1; x+tileSize <= w; x += tileSize {
			p.addTile(f.Image, image.Rect(x, y, x+tileSize, y+tileSize))
		}
	}
	for _, l := range lines {
		p.lines = append(p.lines, image.Rectangle{l.Min.Div(zoom), l.Max.Div(zoom)})
	}
	return p
}

// addTile keeps the tile at box if it changes along both axes, as a rule, a
// shadow and a flat mask do not.
func (p *plane) addTile(img *image.RGBA, box image.Rectangle) {
	high, low, sum, across, down := 0, 255, 0, 0, 0
	for y := box.Min.Y; y < box.Max.Y; y++ {
		row, above := p.Pix[y*p.Stride+box.Min.X-1:][:tileSize+1], p.Pix[(y-1)*p.Stride+box.Min.X-1:][:tileSize+1]
		for x := 1; x <= tileSize; x++ {
			v := int(row[x])
			high, low, sum = max(high, v), min(low, v), sum+v
			across, down = max(across, pixel.Abs(v-int(row[x-1]))), max(down, pixel.Abs(v-int(above[x])))
		}
	}
	if min(across, down) == 0 || high-low < 2*trace || min(across, down)*tileSize < high-low {
		return
	}
	// The mean colour has none of the fringes of LCD text.
	var r, g, b int
	for i := range tileSize * 2 {
		c := img.Pix[img.PixOffset((box.Min.X+i/2)*p.zoom, (box.Min.Y+i%2*tileSize/2)*p.zoom):]
		r, g, b = r+int(c[0]), g+int(c[1]), b+int(c[2])
	}
	chroma := (max(r, g, b) - min(r, g, b)) / (tileSize * 2)
	p.marks = append(p.marks, tile{box, uint8(high), uint8(low), uint8(sum / (tileSize * tileSize)), uint8(chroma), uint8(max(across, down))})
}

// toImage returns r in image pixels.
func (p *plane) toImage(r image.Rectangle) image.Rectangle {
	return image.Rectangle{r.Min.Mul(p.zoom), r.Max.Mul(p.zoom)}
}

// histogram counts levels.
type histogram [256]int32

// at returns the level that the given share of those counted do not exceed.
func (h *histogram) at(share float64) float64 {
	var total, seen int32
	for _, n := range h {
		total += n
	}
	for level, n := range h {
		seen += n
		if n > 0 && float64(seen) >= share*float64(total) {
			return float64(level)
		}
	}
	return 0
}

// gamut is the colours that the marks in an area use.
type gamut struct {
	high, low, mean, contrast, chroma, sharpness histogram
	count                                        int
}

// gamut measures the marks that are in area and clear of the holes.
func (p *plane) gamut(area image.Rectangle, holes ...image.Rectangle) *gamut {
	g := new(gamut)
	area = area.Inset(border)
	widened := make([]image.Rectangle, len(holes))
	for i, hole := range holes {
		widened[i] = hole.Inset(-border)
	}
marks:
	for i := range p.marks {
		t := &p.marks[i]
		if !t.box.In(area) {
			continue
		}
		for _, hole := range widened {
			if t.box.Overlaps(hole) {
				continue marks
			}
		}
		g.count++
		g.high[t.high]++
		g.low[t.low]++
		g.mean[t.mean]++
		g.chroma[t.chroma]++
		g.contrast[t.high-t.low]++
		g.sharpness[min(255, 255*int(t.sharpestStep)/int(t.high-t.low))]++
	}
	return g
}

// stray is the share of marks at either end of a gamut that is put down to a
// pointer, a mask's corner or JPEG's ringing.
const stray = 0.01

func (g *gamut) ceiling() float64 { return g.high.at(1 - stray) }
func (g *gamut) floor() float64   { return g.low.at(stray) }

// beyond returns how many levels brighter or darker than all of other g gets.
func (g *gamut) beyond(other *gamut) float64 {
	return max(g.ceiling()-other.ceiling(), other.floor()-g.floor())
}
