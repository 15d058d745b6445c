package fingerprint

import (
	"hash/crc32"
	"image"
	"math"
	"sync"

	"github.com/corona10/goimagehash"

	"github.com/descry/descry/coords"
	"github.com/descry/descry/internal/ink"
	"github.com/descry/descry/internal/pixel"
)

// scene is a frame with what is derived from it, each part on first use, so
// that the entries tried on one frame share the work.
type scene struct {
	*coords.Frame
	digest  uint64
	lines   func() []image.Rectangle
	phrases func() []image.Rectangle
	soft    func() *image.Gray
	survey  func() *survey
}

func newScene(f *coords.Frame) (*scene, error) {
	if f == nil || f.Image == nil || f.Image.Rect.Empty() || !(f.Viewport.Width > 0) {
		return nil, errNoFrame
	}
	lines := sync.OnceValue(func() []image.Rectangle { return ink.Lines(f) })
	return &scene{
		Frame:   f,
		digest:  digest(f.Image),
		lines:   lines,
		phrases: sync.OnceValue(func() []image.Rectangle { return phrases(lines()) }),
		soft:    sync.OnceValue(func() *image.Gray { return soften(f.Image) }),
		survey:  sync.OnceValue(func() *survey { return newSurvey(f) }),
	}, nil
}

// px converts a length in CSS pixels to image pixels, at least one.
func (s *scene) px(css float64) int { return max(1, int(math.Round(css*s.Scale()))) }

// digest identifies an image's exact pixels. Two CRCs with different
// polynomials give 64 bits at the speed of memory.
func digest(img *image.RGBA) uint64 {
	castagnoli := crc32.MakeTable(crc32.Castagnoli)
	a, b := uint32(img.Rect.Dx()), uint32(img.Rect.Dy())
	for y := range img.Rect.Dy() {
		row := img.Pix[y*img.Stride:][:4*img.Rect.Dx()]
		a, b = crc32.Update(a, crc32.IEEETable, row), crc32.Update(b, castagnoli, row)
	}
	return uint64(a)<<32 | uint64(b)
}

// perceptualHash is near for screens that look alike. It is taken of a sample,
// since goimagehash would spend most of its time on shrinking the screenshot.
func perceptualHash(img *image.RGBA) uint64 {
	const side = 128
	hash, err := goimagehash.PerceptionHash(sample(img, side, side))
	if err != nil {
		return 0 // only for a nil image
	}
	return hash.GetHash()
}

// sample returns the pixels of img at the middles of a grid of w by h cells.
func sample(img *image.RGBA, w, h int) *image.RGBA {
	out := image.NewRGBA(image.Rect(0, 0, w, h))
	for y := range h {
		for x := range w {
			copy(at(out, x, y), at(img, (2*x+1)*img.Rect.Dx()/(2*w), (2*y+1)*img.Rect.Dy()/(2*h)))
		}
	}
	return out
}

// at returns the pixel of img nearest to (x, y). Its origin must be (0, 0).
func at(img *image.RGBA, x, y int) []uint8 {
	x, y = min(max(x, 0), img.Rect.Max.X-1), min(max(y, 0), img.Rect.Max.Y-1)
	return img.Pix[y*img.Stride+4*x:][:4]
}

// luma returns the brightness of a pixel, from 0 to 255.
func luma(p []uint8) int { return (5*int(p[0]) + 9*int(p[1]) + 2*int(p[2]) + 8) >> 4 }

// soften returns the brightness of img under a 3x3 blur, which makes text look
// much the same wherever it falls between two pixels.
func soften(img *image.RGBA) *image.Gray {
	w, h := img.Rect.Dx(), img.Rect.Dy()
	across := func(y int, out []uint16) {
		row := img.Pix[min(y, h-1)*img.Stride:][:4*w]
		left, mid := luma(row), luma(row)
		for x := range w - 1 {
			right := luma(row[4*x+4:][:4])
			out[x] = uint16(left + 2*mid + right)
			left, mid = mid, right
		}
		out[w-1] = uint16(left + 3*mid)
	}
	out := image.NewGray(img.Rect)
	above, level, below := make([]uint16, w), make([]uint16, w), make([]uint16, w)
	across(0, above)
	across(0, level)
	for y := range h {
		across(y+1, below)
		row := out.Pix[y*out.Stride:][:w]
		for x := range row {
			row[x] = uint8((above[x] + 2*level[x] + below[x] + 8) >> 4)
		}
		above, level, below = level, below, above
	}
	return out
}

// near reports whether a and b are at most d apart along each axis.
func near(a, b image.Point, d int) bool { return pixel.Abs(a.X-b.X) <= d && pixel.Abs(a.Y-b.Y) <= d }

// grow returns r with dx added to the left and right, and dy above and below.
func grow(r image.Rectangle, dx, dy int) image.Rectangle {
	return image.Rectangle{r.Min.Sub(image.Pt(dx, dy)), r.Max.Add(image.Pt(dx, dy))}
}

// dot returns the rectangle of the one pixel p.
func dot(p image.Point) image.Rectangle { return image.Rectangle{p, p.Add(image.Pt(1, 1))} }
