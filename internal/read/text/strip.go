package text

import (
	"encoding/binary"
	"image"
	"math"

	"github.com/disintegration/imaging"
)

// look is a way to draw a region for Tesseract, in pixels. It errs
// differently at different sizes.
type look struct {
	height  int     // of the text
	stretch float64 // of its width
}

// looks has the first look and then those for second opinions.
var looks = [...]look{{26, 1}, {20, 1.15}, {34, 1.1}}

const (
	stripHeight = 48
	stripMargin = 10
	maxWidth    = 8000 // Tesseract refuses very long lines
)

// strip draws a region's ink dark on light, as one line of the usual height.
func strip(cover *image.Gray, l look) *image.Gray {
	size := cover.Rect.Size()
	scale := float64(l.height) / float64(size.Y-2)
	w := min(max(int(math.Round(float64(size.X)*scale*l.stretch)), 1), maxWidth)
	h := min(int(math.Round(float64(size.Y)*scale)), stripHeight)
	scaled := imaging.Resize(cover, w, h, imaging.CatmullRom)
	out := image.NewGray(image.Rect(0, 0, w+2*stripMargin, stripHeight))
	for y := range h {
		for x := range w {
			out.Pix[out.PixOffset(x+stripMargin, y+(stripHeight-h)/2)] = scaled.Pix[scaled.PixOffset(x, y)]
		}
	}
	for i, v := range out.Pix {
		out.Pix[i] = 255 - v
	}
	return out
}

// withoutUnderline rubs out a link's underline, which Tesseract misreads, and
// cuts off the rows that this leaves empty.
func withoutUnderline(cover *image.Gray) *image.Gray {
	w, h := cover.Rect.Dx(), cover.Rect.Dy()
	row := func(y int) []uint8 { return cover.Pix[y*cover.Stride:][:w] }
	inked := func(y int) (total, longest int) {
		n := 0
		for _, v := range row(y) {
			if n++; v < 80 {
				n = 0
			}
			total, longest = total+min(n, 1), max(longest, n)
		}
		return total, longest
	}
	found := false
	for y := h * 2 / 3; y < h; y++ {
		total, longest := inked(y)
		if above, _ := inked(y - 1); total*10 > w*7 && longest*10 > h*13 && above*2 < w {
			clear(row(y))
			found = true
		}
	}
	for found && h > 7 {
		if total, _ := inked(h - 2); total > 0 {
			break
		}
		h--
	}
	return cover.SubImage(image.Rect(0, 0, w, h)).(*image.Gray)
}

// pages encodes strips as one uncompressed TIFF with a page each, which
// golang.org/x/image/tiff cannot write. On pages of their own, strips are read
// the same whatever their neighbours, so that a reading can be remembered.
func pages(strips []*image.Gray) []byte {
	le := binary.LittleEndian
	out := []byte("II*\x00")
	for _, s := range strips {
		start, padded := len(out)+4, (len(s.Pix)+1)&^1
		out = le.AppendUint32(out, uint32(start+padded)) // where this page's tags are
		out = append(append(out, s.Pix...), make([]byte, padded-len(s.Pix))...)
		tags := [][2]int{
			{256, s.Rect.Dx()}, {257, s.Rect.Dy()}, // size
			{258, 8}, {259, 1}, {262, 1}, // 8 bits, uncompressed, 0 is black
			{273, start}, {278, s.Rect.Dy()}, {279, len(s.Pix)}, // where the pixels are
		}
		out = le.AppendUint16(out, uint16(len(tags)))
		for _, tag := range tags {
			const long, count = 4, 1
			out = le.AppendUint16(le.AppendUint16(out, uint16(tag[0])), long)
			out = le.AppendUint32(le.AppendUint32(out, count), uint32(tag[1]))
		}
	}
	return le.AppendUint32(out, 0)
}
