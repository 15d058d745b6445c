package like

import (
	"errors"
	"fmt"
	"image"
	"image/draw"
	"math"
	"reflect"
	"slices"

	"github.com/descry/descry/internal/ink"
	"github.com/descry/descry/internal/pixel"
)

const (
	minSide     = 6    // of the thing in a picture, in its pixels
	maxSide     = 2048 // of a picture
	marginNoise = 20   // how far a margin's pixels are from its colour after JPEG, out of 255
	ringing     = 4    // how many times weaker than an edge the JPEG noise beside it is
	marginShare = 0.9  // the part of a picture's border that must be one colour for it to be a margin
	inkShare    = 0.9  // the part of a thing that must be one colour for it to be a glyph
	strokeWidth = 0.3  // the widest stroke of a glyph, over its length
	rim         = 3    // the pixels kept around a thing, to see where it ends
	clearRim    = 9    // and around a cut-out, so that there is still a rim at a third of its size
)

// colour is premultiplied RGBA, from 0 to 255.
type colour [4]float64

func colourOf(p []uint8) colour { return colour{float64(p[0]), float64(p[1]), float64(p[2]), 255} }

// mean returns the colour of the square with its corner at (x, y), which may cut
// through pixels. The edge of img is taken to go on.
func mean(img *image.RGBA, x, y, side float64) colour {
	var r, g, b, a float64
	for j := math.Floor(y); j < y+side; j++ {
		row := img.Pix[min(max(int(j), 0), img.Rect.Max.Y-1)*img.Stride:]
		high := (min(j+1, y+side) - max(j, y)) / (side * side)
		for i := math.Floor(x); i < x+side; i++ {
			p := row[4*min(max(int(i), 0), img.Rect.Max.X-1):][:4]
			w := high * (min(i+1, x+side) - max(i, x))
			r, g, b, a = r+w*float64(p[0]), g+w*float64(p[1]), b+w*float64(p[2]), a+w*float64(p[3])
		}
	}
	return colour{r, g, b, a}
}

// from returns how different c and d look. Hue weighs less, as JPEG smears it.
func (c colour) from(d colour) float64 {
	r, g, b := c[0]-d[0], c[1]-d[1], c[2]-d[2]
	light := 0.3*r + 0.59*g + 0.11*b // JPEG's weights
	return max(math.Abs(light), math.Abs(r-light)/2, math.Abs(b-light)/2)
}

// clear returns how much of what is behind c shows, from 0 to 1.
func (c colour) clear() float64 { return 1 - c[3]/255 }

func (c colour) over(d colour) colour {
	k := c.clear()
	return colour{c[0] + k*d[0], c[1] + k*d[1], c[2] + k*d[2], 255}
}

// Picture is the thing in an image, with a rim around it if it had a margin.
// Nothing changes one once it is made.
type Picture struct {
	*image.RGBA
	thing image.Rectangle
}

// New returns a copy of the thing in picture, which may have been taken at any
// common pixel ratio, and may have transparency or a plain margin.
func New(picture image.Image) (*Picture, error) {
	if isNil(picture) || picture.Bounds().Empty() {
		return nil, errors.New("the picture is empty: pass an image of the target")
	}
	size := picture.Bounds().Size()
	if max(size.X, size.Y) > maxSide {
		return nil, fmt.Errorf("the picture is %dx%d, over the limit of %d pixels a side: crop it to the target", size.X, size.Y, maxSide)
	}
	whole := image.NewRGBA(image.Rectangle{Max: size})
	draw.Draw(whole, whole.Rect, picture, picture.Bounds().Min, draw.Src)
	cut := whole
	if whole.Opaque() {
		cut = cutOut(whole)
	}
	var thing image.Rectangle
	var solid [][]uint8
	for i := 0; i < len(cut.Pix); i += 4 {
		if x, y := i/4%size.X, i/4/size.X; cut.Pix[i+3] > pixel.Noise {
			thing = thing.Union(image.Rect(x, y, x+1, y+1))
		}
		if cut.Pix[i+3] == 255 {
			solid = append(solid, cut.Pix[i:])
		}
	}
	if thing.Empty() {
		return nil, errors.New("the picture is blank or all one colour: include the target's outline and a little around it")
	}
	if min(thing.Dx(), thing.Dy()) < minSide {
		return nil, fmt.Errorf("the thing in the picture is %dx%d, too small to tell from others: it needs %d pixels a side", thing.Dx(), thing.Dy(), minSide)
	}
	if cut.Opaque() {
		return &Picture{whole, thing}, nil
	}
	// The margin of a glyph may be the tile or button that tells it from others.
	if cut != whole && !broad(cut, thing) && oneInk(solid, whole.Pix) {
		around := thing.Inset(-rim).Intersect(whole.Rect)
		return &Picture{pixel.Crop(whole, around), thing.Sub(around.Min)}, nil
	}
	padded := image.NewRGBA(image.Rectangle{Max: thing.Inset(-clearRim).Size()})
	draw.Draw(padded, padded.Rect.Inset(clearRim), cut, thing.Min, draw.Src)
	return &Picture{padded, padded.Rect.Inset(clearRim)}, nil
}

func isNil(picture image.Image) bool {
	v := reflect.ValueOf(picture)
	return !v.IsValid() || v.Kind() == reflect.Pointer && v.IsNil()
}

// heart returns the solid spot that is nearest to the middle of the thing, or the middle if it has none.
func (s *Picture) heart() image.Point {
	const (
		tries = 16 // each way
		spot  = 4  // pixels a side
	)
	middle := pixel.Center(s.thing)
	heart, nearest := middle, math.Inf(1)
	for n := range tries * tries {
		at := s.thing.Min.Add(image.Pt(s.thing.Dx()*(n%tries), s.thing.Dy()*(n/tries)).Div(tries))
		away := math.Hypot(float64(at.X-middle.X), float64(at.Y-middle.Y))
		solid := mean(s.RGBA, float64(at.X-spot/2), float64(at.Y-spot/2), spot).clear() < 1-outside
		if solid && away < nearest {
			heart, nearest = at, away
		}
	}
	return heart
}

// broad reports whether the thing has a solid part that is wider than any stroke of a glyph.
func broad(img *image.RGBA, thing image.Rectangle) bool {
	const tries = 9 // each way
	side := strokeWidth * float64(max(thing.Dx(), thing.Dy()))
	for n := range tries * tries {
		at := thing.Min.Add(image.Pt(thing.Dx()*(n%tries), thing.Dy()*(n/tries)).Div(tries))
		if mean(img, float64(at.X), float64(at.Y), side).clear() < 1-outside {
			return true
		}
	}
	return false
}

// oneInk reports whether the pixels are all mixes of paper and one other colour, or paper.
func oneInk(pixels [][]uint8, paper []uint8) bool {
	if len(pixels) == 0 {
		return true
	}
	strongest := slices.MaxFunc(pixels, func(a, b []uint8) int { return pixel.Distance(a, paper) - pixel.Distance(b, paper) })
	mixes := 0
	for _, p := range pixels {
		part, off := float64(pixel.Distance(p, paper))/float64(pixel.Distance(strongest, paper)), 0.0
		for k := range 3 {
			off = max(off, math.Abs(float64(paper[k])*(1-part)+float64(strongest[k])*part-float64(p[k])))
		}
		if off <= marginNoise {
			mixes++
		}
	}
	return float64(mixes) >= inkShare*float64(len(pixels))
}

// cutOut returns img with its margin made transparent, if it has one of one colour.
func cutOut(img *image.RGBA) *image.RGBA {
	paper := ink.Background(img, img.Rect.Inset(1))
	strength := func(p image.Point) int { return int(colourOf(img.Pix[img.PixOffset(p.X, p.Y):]).from(colourOf(paper))) }
	var queue []image.Point
	for x := range img.Rect.Dx() {
		queue = append(queue, image.Pt(x, 0), image.Pt(x, img.Rect.Max.Y-1))
	}
	for y := range img.Rect.Dy() {
		queue = append(queue, image.Pt(0, y), image.Pt(img.Rect.Max.X-1, y))
	}
	border := len(queue)
	queue = slices.DeleteFunc(queue, func(p image.Point) bool { return strength(p) > marginNoise })
	if float64(len(queue)) < marginShare*float64(border) {
		return img
	}
	cut, seen := pixel.Clone(img), make([]bool, len(img.Pix)/4)
	for ; len(queue) > 0; queue = queue[1:] {
		p := queue[0]
		i := img.PixOffset(p.X, p.Y)
		if !p.In(img.Rect) || seen[i/4] {
			continue
		}
		seen[i/4] = true
		// An edge pixel is part paper, and the strongest near it is taken to have none.
		full := strength(p)
		near := image.Rect(p.X-2, p.Y-2, p.X+3, p.Y+3).Intersect(img.Rect)
		for n := 0; full > marginNoise && n < pixel.Area(near); n++ {
			full = max(full, strength(near.Min.Add(image.Pt(n%near.Dx(), n/near.Dx()))))
		}
		if strength(p) <= max(marginNoise, full/ringing) {
			clear(cut.Pix[i : i+4])
			queue = append(queue, image.Pt(p.X-1, p.Y), image.Pt(p.X+1, p.Y), image.Pt(p.X, p.Y-1), image.Pt(p.X, p.Y+1))
			continue
		}
		alpha := 255 * strength(p) / full
		for k := range 3 {
			cut.Pix[i+k] = uint8(min(max(int(img.Pix[i+k])-(255-alpha)*int(paper[k])/255, 0), alpha))
		}
		cut.Pix[i+3] = uint8(alpha)
	}
	return cut
}
