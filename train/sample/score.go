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

// result returns what becomes of the thing if a chance of threshold names it.
// A wrong name counts even beside the right one.
func (o outcome) result(threshold float64) string {
	switch {
	case o.wrong >= threshold:
		return "wrong"
	case o.right >= threshold:
		return "right"
	}
	return "unsure"
}

func tabulate(outcomes map[string][]outcome) error {
	thresholds := []float64{mark.Possible, 0.5, 0.7, 0.8, 0.85, 0.9, 0.95}
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', tabwriter.AlignRight)
	fmt.Fprint(table, "\t\tcount\t")
	for _, threshold := range thresholds {
		fmt.Fprintf(table, "%.2f\t", threshold)
	}
	for _, row := range []struct{ kind, result string }{
		{"icons", "right"},
		{"icons", "unsure"},
		{"icons", "wrong"},
		{"toggles", "right"},
		{"toggles", "unsure"},
		{"toggles", "wrong"},
		{"unlisted icons", "wrong"},
		{"labels", "wrong"},
	} {
		all := outcomes[row.kind]
		fmt.Fprintf(table, "\n%s\t%s\t%d\t", row.kind, row.result, len(all))
		for _, threshold := range thresholds {
			fmt.Fprintf(table, "%.2f%%\t", percent(all, row.result, threshold))
		}
	}
	fmt.Fprintln(table)
	return table.Flush()
}

// percent returns how many in a hundred outcomes have the result at threshold.
func percent(outcomes []outcome, result string, threshold float64) float64 {
	var n float64
	for _, o := range outcomes {
		if o.result(threshold) == result {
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
