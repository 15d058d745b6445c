package ink

import (
	"image"

	"github.com/descry/descry/coords"
	"github.com/descry/descry/internal/pixel"
)

// Drawn reports whether something is drawn in r, which is so unless r is blank
// background. The inside of a shape of one colour counts if r roughly frames
// the shape, or if the shape is small beside the screen, as a bar or button is.
func Drawn(f *coords.Frame, r image.Rectangle) bool {
	const (
		roughFrame  = 4  // the area of a shape, in that of an r which frames it
		smallShapes = 16 // how many of them fit on the screen
	)
	img := f.Image
	if r = r.Intersect(img.Rect); r.Empty() {
		return false
	}
	if len(edges(img, r, pixel.Noise)) > 0 {
		return true
	}
	b := Around(f, image.Rectangle{pixel.Center(r), pixel.Center(r).Add(image.Pt(1, 1))}, img.Rect).Box
	if b.Dx() == img.Rect.Dx() || b.Dy() == img.Rect.Dy() {
		return false
	}
	return pixel.Area(b) <= max(roughFrame*pixel.Area(r), pixel.Area(img.Rect)/smallShapes)
}

// Aim returns a point that hits the thing in r. That is the centre, unless it
// is bare background, as in an unfilled rectangle, a ring or the bend of an
// arrow; then it is the ink nearest to the centre.
func Aim(f *coords.Frame, r image.Rectangle) image.Point {
	const largestIcon = 40 // CSS pixels
	img, mid := f.Image, pixel.Center(r)
	if r = r.Intersect(img.Rect); !mid.In(r) {
		return mid
	}
	ground := Background(img, r.Inset(-2))
	inked := func(x, y int) bool { return pixel.Distance(at(img, x, y), ground) > faint }
	// Icons and words have gaps, but they are hit anywhere in their box.
	if inked(mid.X, mid.Y) || float64(max(r.Dx(), r.Dy())) <= largestIcon*f.Scale() {
		return mid
	}
	best, least := mid, -1
	for y := r.Min.Y; y < r.Max.Y; y++ {
		for x := r.Min.X; x < r.Max.X; x++ {
			d := (x-mid.X)*(x-mid.X) + (y-mid.Y)*(y-mid.Y)
			if (least < 0 || d < least) && pixel.Distance(at(img, x, y), ground) > plain {
				best, least = image.Pt(x, y), d
			}
		}
	}
	for _, line := range linesIn(f, r.Inset(-2)) {
		if mid.In(line) {
			return mid
		}
		if line.Dx() > line.Dy() && pixel.Center(line).In(r.Inset(line.Dy()/2)) {
			return pixel.Center(line)
		}
	}
	// Go on from the stroke's edge to its middle.
	dir := image.Pt(sign(best.X-mid.X), sign(best.Y-mid.Y))
	far := best
	for next := far.Add(dir); next != far && next.In(r) && inked(next.X, next.Y); next = far.Add(dir) {
		far = next
	}
	return best.Add(far).Div(2)
}

func sign(n int) int { return min(max(n, -1), 1) }

// Rule returns the nearest horizontal line or change of background above r
// (dir -1) or below it (dir 1) that runs the whole width of r, as a rectangle
// one pixel high and as long as the line.
func Rule(f *coords.Frame, r image.Rectangle, dir int) (image.Rectangle, bool) {
	img := f.Image
	y := r.Max.Y + 1
	if dir < 0 {
		y = r.Min.Y - 1
	}
	for ; y > 0 && y < img.Rect.Max.Y; y += dir {
		on := func(x int) bool { return pixel.Distance(at(img, x, y), at(img, x, y-1)) > faint/2 }
		x := r.Min.X
		for x < r.Max.X && on(x) {
			x++
		}
		if x < r.Max.X {
			continue
		}
		end := func(x, dx int) int {
			const crossing = 5 // pixels; the line is lost where another crosses it
			last := x
			for ; x >= 0 && x < img.Rect.Max.X && (x-last)*dx <= crossing; x += dx {
				if on(x) {
					last = x
				}
			}
			return last
		}
		if line := image.Rect(end(r.Min.X, -1), y, end(r.Max.X-1, 1)+1, y+1); line.Dx() > r.Dx()+r.Dy()/2 {
			return line, true
		}
	}
	return image.Rectangle{}, false
}
