package resolve

import (
	"math"
	"slices"

	"github.com/descry/descry/internal/query"
	"github.com/descry/descry/internal/scene"
)

// standOut is the share by which the biggest or smallest thing must differ from the next.
const standOut = 0.015

// Heights of controls that are surely big or small, and how far off one may be, in CSS pixels.
const bigControl, smallControl, sizeSlack = 36, 30, 12

// looking keeps the matches that no word for a look rules out, and notes how well those suit them.
func looking(matches []match, looks []string) []match {
	var kept []match
	for _, m := range matches {
		for _, look := range looks {
			m.looks = min(m.looks, m.suits(look))
		}
		if m.looks != scene.RuledOut {
			kept = append(kept, m)
		}
	}
	return kept
}

// suits says how well a word for a look suits m.
func (m match) suits(look string) scene.Fit {
	unmeasured := m.Role == "" && m.Box == m.Label && m.Text != "" // only its label was seen
	switch {
	case unmeasured && (look == "big" || look == "small"):
		return scene.Possible
	case look == "big":
		return scene.FitWithin(bigControl-m.Box.H, sizeSlack)
	case look == "small":
		return scene.FitWithin(m.Box.H-smallControl, sizeSlack)
	}
	if fit, judged := m.Looks[look]; judged {
		return fit
	}
	return scene.Unseen
}

// utmost keeps the things that a superlative such as "tallest" may mean.
func utmost(things []match, most string, kind query.Kind) []match {
	if most == "" {
		return things
	}
	width := func(m match) float64 { return m.Box.W }
	height := func(m match) float64 { return m.Box.H }
	size := func(m match) float64 { return m.Box.W * m.Box.H }
	switch {
	case most == "widest", most == "narrowest":
		size = width
	case most == "longest", kind == query.Bar: // a bar is as tall as it is long, whichever way it lies
		if size = height; spread(things, width) > spread(things, height) {
			size = width
		}
	case most == "tallest", most == "shortest":
		size = height
	}
	sizes := measure(things, size)
	best := slices.Max(sizes)
	if most == "shortest" || most == "narrowest" || most == "smallest" {
		best = slices.Min(sizes)
	}
	return keep(things, func(m match) bool { return math.Abs(size(m)-best) <= max(1, standOut*best) })
}

func measure(things []match, size func(match) float64) []float64 {
	sizes := make([]float64, len(things))
	for i, m := range things {
		sizes[i] = size(m)
	}
	return sizes
}

func spread(things []match, size func(match) float64) float64 {
	sizes := measure(things, size)
	return slices.Max(sizes) - slices.Min(sizes)
}
