package layer

import (
	_ "embed"
	"encoding/json"
	"math"
	"slices"
	"sync"
)

// role is what a frame is.
type role int

const (
	flat    role = iota // part of the page, or of another layer
	sheet               // a dialog or side sheet on a backdrop
	astride             // on a backdrop too, but a part of the sheet, or more than it
	window              // a dialog with no backdrop
	menu
	note
	roles
)

// network has one hidden layer. Each row is a unit's weights, then its bias.
type network struct{ Hidden, Output [][]float64 }

//go:embed weights.json
var weights []byte

// fitted is the network that TestFit wrote. The tests fail if it does not parse.
var fitted = sync.OnceValue(func() (n network) {
	_ = json.Unmarshal(weights, &n)
	return n
})

// judge returns the probability of each role, and the hidden units' values.
func (n network) judge(clues []float64) (odds, hidden []float64) {
	hidden = weigh(n.Hidden, clues)
	for i, v := range hidden {
		hidden[i] = max(v, 0)
	}
	odds = weigh(n.Output, hidden)
	most, total := slices.Max(odds), 0.0
	for i, v := range odds {
		odds[i] = math.Exp(v - most)
		total += odds[i]
	}
	for i := range odds {
		odds[i] /= total
	}
	return odds, hidden
}

func weigh(units [][]float64, in []float64) []float64 {
	out := make([]float64, len(units))
	for i, unit := range units {
		sum := unit[len(in)]
		for j, v := range in {
			sum += unit[j] * v
		}
		out[i] = sum
	}
	return out
}
