package imagefile

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"hash/crc32"
	"image"
)

// Encode returns an opaque image as a PNG. It stores each row as its difference from
// the one above, which suits a screenshot. Package png tries five ways on each row, and takes twice as long.
func Encode(img *image.RGBA) []byte {
	const depth, trueColour, filterUp = 8, 2, 2
	w, h := img.Rect.Dx(), img.Rect.Dy()
	var pixels bytes.Buffer
	packer, _ := zlib.NewWriterLevel(&pixels, zlib.BestSpeed) // that is a level
	line, above := make([]byte, 1+3*w), make([]byte, 4*w)
	line[0] = filterUp
	for y := range h {
		row := img.Pix[y*img.Stride:][:4*w]
		for x := range w {
			to, p, up := line[1+3*x:][:3], row[4*x:][:3], above[4*x:][:3]
			to[0], to[1], to[2] = p[0]-up[0], p[1]-up[1], p[2]-up[2]
		}
		_, _ = packer.Write(line) // a buffer cannot fail
		above = row
	}
	_ = packer.Close()

	size := binary.BigEndian.AppendUint32(binary.BigEndian.AppendUint32(nil, uint32(w)), uint32(h))
	file := []byte("\x89PNG\r\n\x1a\n")
	file = appendChunk(file, "IHDR", append(size, depth, trueColour, 0, 0, 0))
	file = appendChunk(file, "IDAT", pixels.Bytes())
	return appendChunk(file, "IEND", nil)
}

func appendChunk(file []byte, kind string, data []byte) []byte {
	file = binary.BigEndian.AppendUint32(file, uint32(len(data)))
	start := len(file)
	file = append(append(file, kind...), data...)
	return binary.BigEndian.AppendUint32(file, crc32.ChecksumIEEE(file[start:]))
}
