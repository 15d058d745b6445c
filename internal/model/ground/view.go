package ground

import (
	"image"
	"image/color"
	"math"

	"github.com/disintegration/imaging"
	"golang.org/x/image/draw"
)

const (
	// usualSide is the long side, in pixels, that crops are enlarged to and
	// that a high-density frame is not reduced below.
	usualSide = 1280
	// maxEnlargement is where enlarging stops adding anything but tokens.
	maxEnlargement = 3
)

// A view is an area of the frame as the model is shown it.
type view struct {
	area     image.Rectangle // in frame pixels; may reach past the frame
	cropped  bool            // some of the frame is left out
	original image.Image     // the area at the frame's resolution
	sent     image.Image
}

// wholeView shows the frame at about one pixel per CSS pixel. More would cost
// tokens on every lookup for detail that only a second look needs.
func (l *lookup) wholeView() view {
	return l.newView(l.frame.Image.Rect, l.frame.Image, 1)
}

// areaView shows area enlarged. What lies past the frame is filled with the
// background around target.
func (l *lookup) areaView(area, target image.Rectangle) view {
	src := l.frame.Image
	img := image.NewRGBA(image.Rectangle{Max: area.Size()})
	if !area.In(src.Rect) {
		draw.Draw(img, img.Rect, image.NewUniform(background(src, target)), image.Point{}, draw.Src)
	}
	draw.Draw(img, img.Rect, src, area.Min, draw.Src)
	return l.newView(area, img, maxEnlargement)
}

func (l *lookup) newView(area image.Rectangle, img *image.RGBA, maxScale float64) view {
	w, h := float64(area.Dx()), float64(area.Dy())
	scale := min(max(1/l.frame.Scale(), usualSide/max(w, h)), maxScale)
	want := image.Pt(int(math.Ceil(w*scale-0.5)), int(math.Ceil(h*scale-0.5)))
	size := l.dialect.Fit(image.Pt(max(want.X, 1), max(want.Y, 1)))
	return view{area: area, cropped: !l.frame.Image.Rect.In(area), original: img, sent: resize(img, size)}
}

func resize(img *image.RGBA, size image.Point) image.Image {
	switch from := img.Rect.Size(); {
	case from == size:
		return img
	case from.X > 2*size.X || from.Y > 2*size.Y:
		// The faster filter below reads four pixels, and would drop thin lines.
		return imaging.Resize(img, size.X, size.Y, imaging.Box)
	}
	out := image.NewRGBA(image.Rectangle{Max: size})
	draw.ApproxBiLinear.Scale(out, out.Rect, img, img.Rect, draw.Src, nil)
	return out
}

// background returns the commonest colour in a sample of img outside except.
func background(img *image.RGBA, except image.Rectangle) color.RGBA {
	const samples = 32
	counts := map[color.RGBA]int{}
	best := color.RGBA{255, 255, 255, 255}
	for i := range samples * samples {
		if p := image.Pt(i%samples*img.Rect.Dx(), i/samples*img.Rect.Dy()).Div(samples); !p.In(except) {
			c := img.RGBAAt(p.X, p.Y)
			if counts[c]++; counts[c] > counts[best] {
				best = c
			}
		}
	}
	return best
}
