package main

import (
	"fmt"
	"os"
	"path/filepath"
	"text/tabwriter"

	"github.com/descry/descry/internal/pixel"
	"github.com/descry/descry/internal/read/mark"
)

// tally counts what became of the things of one kind.
type tally struct {
	things   int
	right    int // its class is Sure
	possible int // its class is at least Possible
	wrong    int // another icon or toggle is Sure
}

// score prints how mark.Find does on whole pages, so that a thing which is
// badly cut out counts against it.
func score(folder string) error {
	paths, err := filepath.Glob(filepath.Join(folder, "*.json"))
	if err != nil {
		return err
	}
	tallies := map[string]*tally{"icons": {}, "toggles": {}, "unlisted icons": {}, "labels": {}}
	for number, path := range paths {
		p, err := load(path, number)
		if err != nil {
			return err
		}
		marks := mark.Find(p.frame)
		for _, t := range p.Things {
			if t.area.Inset(-1).In(p.frame.Image.Rect) {
				tallies[t.kind()].add(t, marks)
			}
		}
	}
	fmt.Printf("weights %s, Sure %.2f, Possible %.2f\n", mark.Version(), mark.Sure, mark.Possible)
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', tabwriter.AlignRight)
	fmt.Fprintln(table, "\tcount\tsure and right\tat least possible\tsure and wrong\t")
	for _, kind := range []string{"icons", "toggles", "unlisted icons", "labels"} {
		t := tallies[kind]
		percent := func(n int) float64 { return 100 * float64(n) / float64(t.things) }
		fmt.Fprintf(table, "%s\t%d\t%.1f%%\t%.1f%%\t%.2f%%\t\n", kind, t.things, percent(t.right), percent(t.possible), percent(t.wrong))
	}
	return table.Flush()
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

func (n *tally) add(t thing, marks []mark.Mark) {
	var chance float64
	wrong := false
	for _, m := range marks {
		if pixel.Center(m.Box).In(t.area) {
			chance = max(chance, m.Chance(t.Class))
			best := m.Guesses[0]
			named := best.Probability >= mark.Sure && best.Class != mark.Text && best.Class != mark.Other
			wrong = wrong || named && best.Class != t.Class
		}
	}
	n.things++
	if chance >= mark.Sure {
		n.right++
	}
	if chance >= mark.Possible {
		n.possible++
	}
	if wrong {
		n.wrong++
	}
}
