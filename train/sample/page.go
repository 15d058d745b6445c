package main

import (
	"bytes"
	"encoding/json"
	"image"
	"image/jpeg"
	"math"
	"os"
	"slices"
	"strings"

	"github.com/descry/descry/coords"
	"github.com/descry/descry/internal/imagefile"
	"github.com/descry/descry/internal/ink"
	"github.com/descry/descry/internal/pixel"
)

// One page in so many is spoilt in each way.
const (
	jpegEvery     = 7
	unscaledEvery = 5 // its pixel ratio is not told, as with a saved screenshot
)

// thing is an element that a page drew, with its box in CSS pixels.
type thing struct {
	Class    string
	Name     string
	Enclosed bool
	Box      [4]float64
	Badge    *[4]float64

	area image.Rectangle   // Box in image pixels, with the badge
	inks []image.Rectangle // the boxes that count as the whole of it; none if it is cut off
}

type page struct {
	Ratio  float64
	Things []thing

	frame *coords.Frame
}

// load reads the page that render.py described at path. It is the number-th of its split.
func load(path string, number int) (*page, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	p := new(page)
	if err := json.Unmarshal(data, p); err != nil {
		return nil, err
	}
	img, err := imagefile.Load(strings.TrimSuffix(path, ".json") + ".png")
	if err != nil {
		return nil, err
	}
	told := p.Ratio
	if number%unscaledEvery == 1 && told <= 2 {
		told = 1
	}
	viewport := coords.Viewport{Width: float64(img.Bounds().Dx()) / told, Height: float64(img.Bounds().Dy()) / told}
	if p.frame, err = coords.NewFrame(img, viewport); err != nil {
		return nil, err
	}
	for i := range p.Things {
		p.trace(&p.Things[i])
	}
	if number%jpegEvery == jpegEvery-1 {
		err = p.compress(60 + number%31)
	}
	return p, err
}

// trace finds the ink of t.
func (p *page) trace(t *thing) {
	t.area = p.rect(t.Box)
	areas := []image.Rectangle{t.area}
	if t.Badge != nil {
		t.area = t.area.Union(p.rect(*t.Badge))
		areas = append(areas, t.area)
	}
	if t.Class == "text" || !t.area.Inset(-1).In(p.frame.Image.Rect) {
		return
	}
	for _, area := range areas {
		for _, threshold := range []int{pixel.Noise, 2 * pixel.Noise} {
			if box := p.inkIn(area, threshold); !box.Empty() {
				t.inks = append(t.inks, box)
			}
		}
	}
}

// inkIn returns the box of the ink in area. It leaves out what reaches in from
// outside, such as the rim of a round button, unless that is most of the ink.
func (p *page) inkIn(area image.Rectangle, threshold int) image.Rectangle {
	const margin, most = 3, 4
	around := area.Inset(-margin).Intersect(p.frame.Image.Rect)
	patches := ink.NewRelief(p.frame.Image, around).Patches(threshold)
	own := ink.Union(slices.DeleteFunc(patches, func(r image.Rectangle) bool { return !r.In(area.Inset(-slack)) }))

	area.Max = area.Max.Add(image.Pt(1, 1)) // an edge is marked on its second pixel
	all := ink.Union(ink.NewRelief(p.frame.Image, area).Patches(threshold))
	if most*pixel.Area(own) < pixel.Area(all) {
		return all
	}
	return own
}

func (p *page) rect(sides [4]float64) image.Rectangle {
	down := func(v float64) int { return int(math.Floor(v * p.Ratio)) }
	up := func(v float64) int { return int(math.Ceil(v * p.Ratio)) }
	return image.Rect(down(sides[0]), down(sides[1]), up(sides[2]), up(sides[3]))
}

func (p *page) compress(quality int) error {
	var file bytes.Buffer
	if err := jpeg.Encode(&file, p.frame.Image, &jpeg.Options{Quality: quality}); err != nil {
		return err
	}
	img, err := jpeg.Decode(&file)
	if err != nil {
		return err
	}
	p.frame, err = coords.NewFrame(img, p.frame.Viewport)
	return err
}

// shared returns the area that a and b share, over the area that they cover.
func shared(a, b image.Rectangle) float64 {
	both := pixel.Area(a.Intersect(b))
	return float64(both) / float64(pixel.Area(a)+pixel.Area(b)-both)
}
