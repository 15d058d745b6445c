package eval

import (
	"slices"
	"time"

	"github.com/descry/descry/fallback"
	"github.com/descry/descry/internal/engine"
	"github.com/descry/descry/vision"
)

const resultVersion = 1

// Result is a finished evaluation.
type Result struct {
	Version       int     `json:"version"`
	Model         string  `json:"model,omitempty"`
	MinConfidence float64 `json:"min_confidence"`
	Ladder        Score   `json:"ladder"`
	Alone         *Score  `json:"alone,omitempty"`
	// Floors is what the ladder would have scored with the same replies.
	Floors []Floor  `json:"floors,omitempty"`
	Cases  []Scored `json:"cases"`
}

// Count tallies grades.
type Count struct {
	Cases int `json:"cases"`
	// Right counts hits and refusals of absent targets.
	Right   int `json:"right"`
	Hit     int `json:"hit"`
	Refused int `json:"refused"`
	Wrong   int `json:"wrong"`
	Failed  int `json:"failed"`
}

// Score sums up one way of answering.
type Score struct {
	Count
	Kinds    map[string]Count         `json:"kinds"`
	Refusals map[fallback.Outcome]int `json:"refusals"`
	// Top3 is how many of the Present targets were among the first three candidates.
	Top3    int           `json:"top3"`
	Present int           `json:"present"`
	Usage   vision.Usage  `json:"usage"`
	Median  time.Duration `json:"median_ns"`
	P95     time.Duration `json:"p95_ns"`
}

// Floor is the count under one confidence floor.
type Floor struct {
	MinConfidence float64 `json:"min_confidence"`
	Count
}

func (n Count) with(c Case, a Answer) Count {
	n.Cases++
	if a.Right(c) {
		n.Right++
	}
	switch a.Grade {
	case Hit:
		n.Hit++
	case Refused:
		n.Refused++
	case Wrong:
		n.Wrong++
	case Failed:
		n.Failed++
	}
	return n
}

func newResult(cfg engine.Config, cases []Scored) *Result {
	r := &Result{Version: resultVersion, Model: cfg.ModelName, MinConfidence: cfg.MinConfidence, Cases: cases}
	r.Ladder = sum(cases, func(s Scored) Answer { return s.Ladder })
	if len(cases) > 0 && cases[0].Alone != nil {
		r.Alone = new(sum(cases, func(s Scored) Answer { return *s.Alone }))
	}
	if r.Ladder.Usage.Calls > 0 {
		floors := []float64{0, 0.5, 0.7, 0.8, 0.85, 0.9, 0.95, cfg.MinConfidence}
		slices.Sort(floors)
		for _, floor := range slices.Compact(floors) {
			r.Floors = append(r.Floors, Floor{floor, sum(cases, func(s Scored) Answer { return s.Ladder.under(floor, s.Case) }).Count})
		}
	}
	return r
}

func sum(cases []Scored, answer func(Scored) Answer) Score {
	s := Score{Kinds: map[string]Count{}, Refusals: map[fallback.Outcome]int{}}
	var times []time.Duration
	for _, scored := range cases {
		c, a := scored.Case, answer(scored)
		s.Count, s.Kinds[c.Kind], s.Usage = s.with(c, a), s.Kinds[c.Kind].with(c, a), s.Usage.Add(a.Usage)
		if a.Grade == Failed {
			continue
		}
		times = append(times, a.Elapsed)
		if a.Grade == Refused {
			s.Refusals[a.Outcome]++
		}
		if c.Box != nil {
			s.Present++
		}
		if a.recalls(c) {
			s.Top3++
		}
	}
	if slices.Sort(times); len(times) > 0 {
		s.Median, s.P95 = times[len(times)/2], times[len(times)*95/100]
	}
	return s
}
