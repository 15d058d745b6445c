package shape

import (
	"image"
	"math"

	"github.com/descry/descry/coords"
	"github.com/descry/descry/internal/ink"
	"github.com/descry/descry/internal/pixel"
)

// Colour is an opaque colour. The zero Colour is none, and has no name.
type Colour struct {
	R, G, B uint8
	Valid   bool
}

func colourOf(p []uint8) Colour { return Colour{p[0], p[1], p[2], true} }

// span is a closed range. One of hues may start below zero.
type span struct{ lo, hi float64 }

func (s span) has(v float64) bool { return s.lo <= v && v <= s.hi }

// shade is a block of hue (degrees), saturation and value (0 to 1) that has a name.
type shade struct {
	name                   string
	fit                    Fit
	hue, saturation, value span
}

// shades lists what colours are called. The Possible blocks overlap on purpose.
func shades() []shade {
	all := span{0, 360}
	return []shade{
		{"red", Sure, span{-12, 10}, span{.5, 1}, span{.5, 1}},
		{"red", Possible, span{-25, 19}, span{.08, 1}, span{.15, 1}},
		{"orange", Sure, span{19, 40}, span{.55, 1}, span{.8, 1}},
		{"orange", Possible, span{9, 46}, span{.08, 1}, span{.55, 1}},
		{"yellow", Sure, span{46, 63}, span{.3, 1}, span{.72, 1}},
		{"yellow", Possible, span{39, 72}, span{.08, 1}, span{.45, 1}},
		{"green", Sure, span{80, 158}, span{.2, 1}, span{.3, 1}},
		{"green", Possible, span{62, 182}, span{.07, 1}, span{.15, 1}},
		{"green", Possible, span{50, 62}, span{.3, 1}, span{.15, .6}}, // olive
		{"teal", Sure, span{170, 188}, span{.35, 1}, span{.35, 1}},
		{"teal", Possible, span{158, 198}, span{.1, 1}, span{.2, 1}},
		{"blue", Sure, span{197, 242}, span{.35, 1}, span{.45, 1}},
		{"blue", Possible, span{180, 255}, span{.09, 1}, span{.15, 1}},
		{"purple", Sure, span{252, 300}, span{.25, 1}, span{.35, 1}},
		{"purple", Possible, span{236, 325}, span{.08, 1}, span{.2, 1}},
		{"purple", Possible, span{325, 340}, span{.3, 1}, span{.15, .6}}, // plum
		{"pink", Sure, span{315, 340}, span{.2, .8}, span{.8, 1}},
		{"pink", Sure, span{340, 353}, span{.2, .42}, span{.9, 1}},
		{"pink", Possible, span{292, 350}, span{.06, 1}, span{.55, 1}},
		{"pink", Possible, span{-10, 12}, span{.06, .55}, span{.7, 1}},
		{"brown", Sure, span{14, 38}, span{.35, 1}, span{.25, .64}},
		{"brown", Possible, span{0, 50}, span{.15, 1}, span{.15, .8}},
		{"black", Sure, all, span{0, 1}, span{0, .14}},
		{"black", Possible, all, span{0, .6}, span{0, .3}},
		{"white", Sure, all, span{0, .04}, span{.96, 1}},
		{"white", Possible, all, span{0, .1}, span{.85, 1}},
		{"grey", Sure, all, span{0, .12}, span{.3, .86}},
		{"grey", Sure, span{195, 230}, span{0, .18}, span{.3, .7}}, // the cool greys of design systems
		{"grey", Possible, all, span{0, .33}, span{.15, .8}},
		{"grey", Possible, all, span{0, .42}, span{.15, .5}},
		{"grey", Possible, all, span{0, .1}, span{.8, .97}},
		{"dark", Sure, all, span{0, 1}, span{0, .45}},
		{"dark", Possible, all, span{0, 1}, span{0, .72}},
		{"dark", Possible, span{205, 290}, span{.7, 1}, span{0, 1}},
		{"light", Sure, all, span{0, .42}, span{.82, 1}},
		{"light", Possible, all, span{0, .75}, span{.68, 1}},
	}
}

// Is says whether people would call c by name: red, orange, yellow, green, teal,
// blue, purple, pink, brown, black, white, grey, dark or light. Any other is No.
func (c Colour) Is(name string) Fit {
	if !c.Valid {
		return No
	}
	h, s, v := c.hsv()
	fit := No
	for _, b := range shades() {
		inHue := b.hue.has(h) || b.hue.has(h-360)
		if b.name == name && inHue && b.saturation.has(s) && b.value.has(v) {
			fit = max(fit, b.fit)
		}
	}
	return fit
}

func (c Colour) hsv() (hue, saturation, value float64) {
	r, g, b := float64(c.R), float64(c.G), float64(c.B)
	top := max(r, g, b)
	chroma := top - min(r, g, b)
	switch {
	case chroma == 0:
		return 0, 0, top / 255
	case top == r:
		hue = 6 + (g-b)/chroma
	case top == g:
		hue = 2 + (b-r)/chroma
	default:
		hue = 4 + (r-g)/chroma
	}
	return math.Mod(60*hue, 360), chroma / top, top / 255
}

// from returns the largest difference from d in one channel.
func (c Colour) from(d Colour) int {
	return pixel.Distance([]uint8{c.R, c.G, c.B}, []uint8{d.R, d.G, d.B})
}

const (
	// greyish is the saturation below which a hue means nothing.
	greyish = 0.2
	// minChroma is the least range of the channels of a colour that is no grey, out of 255.
	minChroma = 40
	// Light and shade move a paint's hue (degrees) and saturation by no more than this.
	hueDrift, saturationDrift = 10, 0.2
)

func (c Colour) neutral() bool {
	return max(c.R, c.G, c.B)-min(c.R, c.G, c.B) < minChroma
}

// samePaint reports whether c and d may be one colour in different light.
func (c Colour) samePaint(d Colour) bool {
	h1, s1, _ := c.hsv()
	h2, s2, _ := d.hsv()
	sameHue := math.Abs(math.Remainder(h1-h2, 360)) <= hueDrift
	return math.Abs(s1-s2) <= saturationDrift && (sameHue || max(s1, s2) < greyish)
}

// blend gives the mean of colours.
type blend struct{ r, g, b, n int }

func (m *blend) add(c Colour, weight int) {
	m.r += int(c.R) * weight
	m.g += int(c.G) * weight
	m.b += int(c.B) * weight
	m.n += weight
}

func (m blend) mean() Colour {
	if m.n == 0 {
		return Colour{}
	}
	return Colour{uint8(m.r / m.n), uint8(m.g / m.n), uint8(m.b / m.n), true}
}

const (
	// buttonPad is how far a button may reach above or below its label, in CSS pixels.
	buttonPad = 48
	// strokeShare is the part of the strongest contrast from which a pixel is
	// the middle of a stroke, and not its soft edge.
	strokeShare = 0.75
)

// Of returns the colours of the label or icon in box: the fill of the button or
// chip that it is on, which is none if that is the page's own, and its ink.
func Of(f *coords.Frame, box image.Rectangle) (fill, stroke Colour) {
	img := f.Image
	box = box.Intersect(img.Rect)
	if box.Empty() {
		return Colour{}, Colour{}
	}
	fill = colourOf(ink.Background(img, box))
	var byContrast [256]blend
	strongest := 0
	for y := box.Min.Y; y < box.Max.Y; y++ {
		for x := box.Min.X; x < box.Max.X; x++ {
			c := colourOf(img.Pix[img.PixOffset(x, y):])
			d := c.from(fill)
			byContrast[d].add(c, 1)
			strongest = max(strongest, d)
		}
	}
	var middle blend
	for _, b := range byContrast[max(int(strokeShare*float64(strongest)), pixel.Noise):] {
		middle.add(b.mean(), b.n)
	}
	pad := int(buttonPad * f.Scale())
	limit := image.Rect(0, box.Min.Y-pad, img.Rect.Max.X, box.Max.Y+pad)
	button := ink.Around(f, box, limit.Intersect(img.Rect)).Box
	open := button.Empty() || button.Min.Y <= limit.Min.Y || button.Max.Y >= limit.Max.Y || button.Dx() == img.Rect.Dx()
	if open {
		return Colour{}, middle.mean()
	}
	// The page is sampled at two distances, since the frame of a row may lie at one.
	onPage := func(lines int) bool {
		around := button.Inset(-lines * int(maxLine*f.Scale())).Intersect(img.Rect)
		return colourOf(ink.Background(img, around)).from(fill) <= sameColour
	}
	if onPage(1) && onPage(2) {
		fill = Colour{}
	}
	return fill, middle.mean()
}
