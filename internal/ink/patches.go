package ink

import "image"

// Patches returns a box around each connected run of edges in r, ordered by
// their tops. An edge is a difference of more than threshold, out of 255,
// between neighbouring pixels. A thick ring gives two boxes, one in the other.
func Patches(img *image.RGBA, r image.Rectangle, threshold int) []image.Rectangle {
	blobs := connect(edges(img, r, threshold))
	boxes := make([]image.Rectangle, len(blobs))
	for i, b := range blobs {
		boxes[i] = b.box
	}
	return boxes
}
