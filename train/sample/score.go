package main

import (
	"fmt"
	"os"
	"path/filepath"
	"text/tabwriter"

	"github.com/descry/descry/internal/pixel"
	"github.com/descry/descry/internal/read/mark"
)

// outcome is what the marks on one thing say about it.
type outcome struct {
	right float64 // the chance of its class
	wrong float64 // that of the likeliest other icon or toggle
}

// score prints how mark.Find does on whole pages, so that a thing which is
// badly cut out counts against it. Each column is a threshold.
func score(folder string) error {
	paths, err := filepath.Glob(filepath.Join(folder, "*.json"))
	if err != nil {
		return err
	}
	outcomes := map[string][]outcome{}
	for number, path := range paths {
		p, err := load(path, number)
		if err != nil {
			return err
		}
		marks := mark.Find(p.frame)
		for _, t := range p.Things {
			if t.area.Inset(-1).In(p.frame.Image.Rect) {
				outcomes[t.kind()] = append(outcomes[t.kind()], t.outcome(marks))
			}
		}
	}
	fmt.Printf("weights %s, Sure %.2f, Possible %.2f\n", mark.Version(), mark.Sure, mark.Possible)
	return tabulate(outcomes)
}

func tabulate(outcomes map[string][]outcome) error {
	thresholds := []float64{0.05, 0.1, 0.15, 0.5, 0.6, 0.7, 0.8, 0.9}
	right := func(o outcome) float64 { return o.right }
	wrong := func(o outcome) float64 { return o.wrong }
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', tabwriter.AlignRight)
	fmt.Fprint(table, "\t\tcount\t")
	for _, threshold := range thresholds {
		fmt.Fprintf(table, "%.2f\t", threshold)
	}
	for _, row := range []struct {
		kind, title string
		chance      func(outcome) float64
	}{
		{"icons", "right", right},
		{"icons", "wrong", wrong},
		{"toggles", "right", right},
		{"toggles", "wrong", wrong},
		{"unlisted icons", "named", wrong},
		{"labels", "named", wrong},
	} {
		all := outcomes[row.kind]
		fmt.Fprintf(table, "\n%s\t%s\t%d\t", row.kind, row.title, len(all))
		for _, threshold := range thresholds {
			fmt.Fprintf(table, "%.2f%%\t", percent(all, func(o outcome) bool { return row.chance(o) >= threshold }))
		}
	}
	fmt.Fprintln(table)
	return table.Flush()
}

func percent(outcomes []outcome, counts func(outcome) bool) float64 {
	var n float64
	for _, o := range outcomes {
		if counts(o) {
			n++
		}
	}
	return 100 * n / float64(len(outcomes))
}

func (t thing) kind() string {
	switch {
	case t.Class == mark.Text:
		return "labels"
	case t.Class == mark.Other:
		return "unlisted icons"
	case t.Name == "": // only icons come from a file
		return "toggles"
	}
	return "icons"
}

func (t thing) outcome(marks []mark.Mark) (o outcome) {
	for _, m := range marks {
		if !pixel.Center(m.Box).In(t.area) {
			continue
		}
		o.right = max(o.right, m.Chance(t.Class))
		for _, g := range m.Guesses {
			if g.Class != t.Class && g.Class != mark.Text && g.Class != mark.Other {
				o.wrong = max(o.wrong, g.Probability)
			}
		}
	}
	return o
}
