package layer

import (
	"encoding/json"
	"flag"
	"image"
	"math"
	"math/rand/v2"
	"os"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/descry/descry/internal/ink"
	"github.com/descry/descry/internal/pixel"
)

var fit = flag.Bool("fit", false, "fit the network again and write weights.json")

const (
	fitScreens = 4000 // seeds from 0
	units      = 48
	epochs     = 16
	firstRate  = 0.01
	decay      = 1e-4 // of each weight, against fitting the made-up screens too closely
	jitter     = 0.15 // standard deviations of noise on each clue, for the same reason
)

// TestFit makes weights.json, in about half an hour:
//
//	go test ./internal/read/layer -run TestFit -fit -timeout 2h
func TestFit(t *testing.T) {
	if !*fit {
		t.Skip("needs -fit")
	}
	page := open(t, "screens.html", 1)
	var all []example
	for seed := range fitScreens {
		data, layers := shoot(t, page, seed)
		f := decode(t, data, 1)
		all = append(all, examples(newPlane(f, ink.Lines(f)), layers)...)
	}
	save(t, train(all))
}

func save(t *testing.T, n network) {
	data, err := json.Marshal(n)
	require.NoError(t, err)
	require.NoError(t, os.WriteFile("weights.json", append(data, '\n'), 0o644))
}

type example struct {
	Clues []float64
	Role  role
}

// overlap is the area that a and b share over the area that they cover.
func overlap(a, b image.Rectangle) float64 {
	both := pixel.Area(a.Intersect(b))
	return float64(both) / float64(pixel.Area(a)+pixel.Area(b)-both)
}

// examples labels the candidates that Read would judge. Near misses are left out.
func examples(p *plane, layers []truth) []example {
	const exact, hit, miss, near = 0.95, 0.85, 0.75, 0.4 // overlaps
	var veil image.Rectangle
	var popups []image.Rectangle
	for _, l := range layers {
		switch l.Is {
		case "veil":
			veil = l.Box
		case "menu", "note":
			popups = append(popups, l.Box)
		}
	}
	var found []example
	all := p.candidates()
	for i, c := range append(all, p.staged(all, popups)...) {
		is, best := flat, 0.0
		for _, l := range layers {
			r, known := map[string]role{"sheet": sheet, "window": window, "menu": menu, "note": note}[l.Is]
			if known && overlap(l.Box, c.box) > best {
				is, best = r, overlap(l.Box, c.box)
			}
		}
		staged, onVeil := i >= len(all), overlap(veil, c.stage)
		switch {
		case is == sheet && best >= near && !staged:
			continue
		case is == sheet && best >= near && min(best, onVeil) < exact:
			is = astride
		case is == sheet && best >= near:
		case best < miss:
			is = flat
		case best < hit:
			continue
		}
		if is != flat || staged || i%3 == 0 { // plain frames far outnumber the rest
			found = append(found, example{p.clues(c), is})
		}
	}
	return found
}

// train fits a network by stochastic gradient descent on standardised clues.
func train(all []example) network {
	random := rand.New(rand.NewPCG(1, 1))
	width := len(all[0].Clues)
	mean, spread := make([]float64, width), make([]float64, width)
	for j := range width {
		for _, e := range all {
			mean[j] += e.Clues[j] / float64(len(all))
			spread[j] += e.Clues[j] * e.Clues[j] / float64(len(all))
		}
		spread[j] = math.Sqrt(spread[j] - mean[j]*mean[j])
	}
	start := func(rows, inputs int) [][]float64 {
		m := make([][]float64, rows)
		for i := range m {
			for range inputs + 1 {
				m[i] = append(m[i], random.NormFloat64()/math.Sqrt(float64(inputs)))
			}
		}
		return m
	}
	n := network{start(units, width), start(int(roles), units)}
	in := make([]float64, width)
	for epoch := range epochs {
		rate := firstRate * float64(epochs-epoch) / epochs
		for _, i := range random.Perm(len(all)) {
			for j, v := range all[i].Clues {
				in[j] = (v-mean[j])/spread[j] + jitter*random.NormFloat64()
			}
			n.learn(in, all[i].Role, rate)
		}
	}
	for _, unit := range n.Hidden { // so that it takes the clues as they come
		for j := range width {
			unit[j] /= spread[j]
			unit[width] -= unit[j] * mean[j]
		}
	}
	for _, unit := range append(n.Hidden, n.Output...) {
		for j, w := range unit {
			unit[j] = math.Round(w*1e5) / 1e5
		}
	}
	return n
}

// learn takes one step down the cross-entropy of one example.
func (n network) learn(in []float64, is role, rate float64) {
	step := func(unit, in []float64, fault float64) {
		for j, v := range in {
			unit[j] -= rate * (fault*v + decay*unit[j])
		}
		unit[len(in)] -= rate * fault
	}
	faults, hidden := n.judge(in)
	faults[is]--
	for i, unit := range n.Hidden {
		fault := 0.0
		for k, out := range n.Output {
			fault += faults[k] * out[i]
		}
		if hidden[i] > 0 {
			step(unit, in, fault)
		}
	}
	for k, unit := range n.Output {
		step(unit, hidden, faults[k])
	}
}
