package fingerprint

import (
	"image"
	"math"

	"github.com/descry/descry/internal/ink"
	"github.com/descry/descry/internal/pixel"
)

// This file compares the shapes of two lines, whatever their fonts.

const (
	// silhouetteRows is the height at which shapes are compared.
	silhouetteRows = 12
	// maxColumns bounds their width, and so the work on a long line.
	maxColumns = 200
)

// column is the ink in one narrow slice of a line, from top to bottom.
type column [silhouetteRows]float64

// silhouette returns the ink of r on a coarse grid, scaled to mean 0 and
// variance 1, and the percentage of r that is ink.
func silhouette(img *image.RGBA, r image.Rectangle, columns int) ([]column, int) {
	const sub = 2 // samples along each side of a cell
	paper := ink.Background(img, r)
	grid, peak := make([]column, columns), 1
	for i := range columns * sub {
		for j := range silhouetteRows * sub {
			d := pixel.Distance(paper, at(img, r.Min.X+(2*i+1)*r.Dx()/(2*columns*sub), r.Min.Y+(2*j+1)*r.Dy()/(2*silhouetteRows*sub)))
			grid[i/sub][j/sub] += float64(d)
			peak = max(peak, d)
		}
	}
	// Blurring lets a thin stroke and a bold one agree. Each row loses its mean,
	// as all words are dense between baseline and x-height.
	out := make([]column, columns)
	var total, squares float64
	for y := range silhouetteRows {
		sum := 0.0
		for x := range out {
			out[x][y] = 4*grid[x][y] + grid[max(x-1, 0)][y] + grid[min(x+1, columns-1)][y] +
				grid[x][max(y-1, 0)] + grid[x][min(y+1, silhouetteRows-1)]
			sum += out[x][y]
		}
		for x := range out {
			out[x][y] -= sum / float64(columns)
			squares += out[x][y] * out[x][y]
		}
		total += sum
	}
	n := float64(columns * silhouetteRows)
	spread := math.Sqrt(max(squares/n, 1))
	for x := range out {
		for y := range silhouetteRows {
			out[x][y] /= spread
		}
	}
	return out, int(100 * total / n / float64(8*sub*sub*peak))
}

// likeness returns the correlation of two silhouettes of one width, in percent,
// after stretching parts of them to fit, since fonts differ in the widths of
// their letters. This is dynamic time warping.
func likeness(a, b []column) int {
	const (
		stretchCost = 0.3 // of each column that is stretched, in variances
		drift       = 10  // percent of the width; the furthest that a column moves
	)
	band := len(a)*drift/100 + 1
	last, next := make([]float64, len(a)+1), make([]float64, len(a)+1)
	for j := range a {
		last[j+1] = math.Inf(1)
	}
	for i := range a {
		for j := range next {
			next[j] = math.Inf(1)
		}
		for j := max(i-band, 0); j <= min(i+band, len(a)-1); j++ {
			cost := 0.0
			for y, v := range a[i] {
				cost += (v - b[j][y]) * (v - b[j][y]) / silhouetteRows
			}
			next[j+1] = min(last[j]+cost, min(last[j+1], next[j])+cost/2+stretchCost)
		}
		last, next = next, last
	}
	return int(100 - 50*last[len(a)]/float64(len(a)))
}
