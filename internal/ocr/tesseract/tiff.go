package tesseract

import (
	"encoding/binary"
	"image"
)

// tiff encodes strips as one uncompressed TIFF with a page each, which golang.org/x/image/tiff cannot write.
func tiff(strips []*image.Gray) []byte {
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
