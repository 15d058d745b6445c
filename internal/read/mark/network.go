package mark

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/blas/gonum"

	"github.com/descry/descry/internal/read/mark/cut"
)

// The first classes. The gate has these three alone, and any mark is its third.
const (
	text    = iota
	clutter // no mark, or only a part of one
	other   // an icon that is not on the list
)

// gatePasses is the least chance of being a mark at which a cut is worth naming.
const gatePasses = 0.03

// kernels gives the side and the stride of each convolution, as in train/network.py.
var kernels = [...]struct{ side, stride int }{{5, 2}, {3, 2}, {3, 1}, {3, 2}}

// network is two networks. The gate is cheap, and sees every cut's setting. The
// convolutions and the head cost eighty times as much, and name what it passes.
type network struct {
	classes      []string
	gate         [3]layer
	convolutions [len(kernels)]layer
	head         [2]layer
}

// layer is an affine map. It has a row of weights for each input, so that the
// inputs that are zero, as most are, cost nothing.
type layer struct {
	weights []float32
	bias    []float32
}

// apply appends the outputs of l to out.
func (l layer) apply(out, in []float32) []float32 {
	out = append(out, l.bias...)
	width := len(l.bias)
	sums := out[len(out)-width:]
	for i, v := range in {
		if v != 0 {
			gonum.Implementation{}.Saxpy(width, v, l.weights[i*width:], 1, sums, 1)
		}
	}
	return out
}

// admit returns what the gate sees in a setting, or nil if that is no mark's.
func (n *network) admit(setting cut.Setting) []float32 {
	seen := rectify(n.gate[0].apply(nil, shares(setting[:])))
	seen = rectify(n.gate[1].apply(nil, seen))
	if softmax(n.gate[2].apply(nil, seen))[other] < gatePasses {
		return nil
	}
	return seen
}

// features returns what the convolutions make of a picture.
func (n *network) features(picture cut.Picture) []float32 {
	cells, side := shares(picture[:]), cut.Side
	for i, k := range kernels {
		cells = rectify(n.convolutions[i].convolve(cells, side, k.side, k.stride))
		side /= k.stride
	}
	return cells
}

// name returns the probability of each class.
func (n *network) name(features, seen []float32) []float32 {
	hidden := rectify(n.head[0].apply(nil, slices.Concat(features, seen)))
	return softmax(n.head[1].apply(nil, hidden))
}

// convolve applies l to windows of a square grid, which has zeros around it.
// Grids run by row, then by column, then by channel.
func (l layer) convolve(grid []float32, side, window, stride int) []float32 {
	depth := len(grid) / (side * side)
	out := make([]float32, 0, side*side/(stride*stride)*len(l.bias))
	patch := make([]float32, window*window*depth)
	for y := 0; y < side; y += stride {
		for x := 0; x < side; x += stride {
			clear(patch)
			left, top := x-window/2, y-window/2
			from, to := max(left, 0), min(left+window, side)
			for row := max(top, 0); row < min(top+window, side); row++ {
				copy(patch[((row-top)*window+from-left)*depth:], grid[(row*side+from)*depth:(row*side+to)*depth])
			}
			out = l.apply(out, patch)
		}
	}
	return out
}

// shares returns bytes as numbers from 0 to 1.
func shares(bytes []uint8) []float32 {
	values := make([]float32, len(bytes))
	for i, b := range bytes {
		values[i] = float32(b) / 255
	}
	return values
}

func rectify(values []float32) []float32 {
	for i, v := range values {
		values[i] = max(v, 0)
	}
	return values
}

func softmax(logits []float32) []float32 {
	top := slices.Max(logits)
	var sum float32
	for i, v := range logits {
		logits[i] = float32(math.Exp(float64(v - top)))
		sum += logits[i]
	}
	for i := range logits {
		logits[i] /= sum
	}
	return logits
}
