package ink

import (
	"image"

	"github.com/descry/descry/internal/pixel"
)

// dimmed is the brightest that white can be under a modal dialog's backdrop.
const dimmed = 180

func bright(p []uint8) bool { return max(p[0], p[1], p[2]) > dimmed }

// Lit returns the box around the pixels of r that are too bright to be under a backdrop.
func Lit(img *image.RGBA, r image.Rectangle) image.Rectangle {
	var lit image.Rectangle
	r = r.Intersect(img.Rect)
	run := func(x, y, dy int) bool { return bright(at(img, x, y+dy)) && bright(at(img, x, y+2*dy)) }
	for y := r.Min.Y; y < r.Max.Y; y++ {
		row := img.Pix[y*img.Stride:]
		dark := func(x int) bool { // JPEG leaves bright specks around text, so one pixel is not enough
			return !bright(row[4*x:]) || !run(x, y, -1) && !run(x, y, 1)
		}
		x0, x1 := r.Min.X, r.Max.X
		for x0 < x1 && dark(x0) {
			x0++
		}
		for x0 < x1 && dark(x1-1) {
			x1--
		}
		lit = lit.Union(image.Rect(x0, y, x1, y+1))
	}
	return lit
}

// Modal returns the box of a dialog over a dimmed page: an outline, midway
// between the sides of the screen, that holds everything bright on it.
func Modal(img *image.RGBA) (image.Rectangle, bool) {
	lit, screen := Lit(img, img.Rect), img.Rect
	if lit.Empty() {
		return image.Rectangle{}, false
	}
	straight := lit.Inset(min(lit.Dx(), lit.Dy()) / 8) // clear of round corners
	side := func(p, step, along image.Point, length int) image.Point {
		for p.In(screen) && edge(img, p, along, length) <= faint {
			p = p.Add(step)
		}
		return p
	}
	box := image.Rect(
		side(image.Pt(lit.Min.X, straight.Min.Y), across.Mul(-1), down, straight.Dy()).X,
		side(image.Pt(straight.Min.X, lit.Min.Y), down.Mul(-1), across, straight.Dx()).Y,
		side(image.Pt(lit.Max.X, straight.Min.Y), across, down, straight.Dy()).X,
		side(image.Pt(straight.Min.X, lit.Max.Y), down, across, straight.Dx()).Y,
	)
	off := pixel.Center(box).X - pixel.Center(screen).X
	return box, box.In(screen.Inset(1)) && max(off, -off) <= screen.Dx()/50
}
