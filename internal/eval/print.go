package eval

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/descry/descry/fallback"
	"github.com/descry/descry/internal/event"
	"github.com/descry/descry/internal/report"
)

// Print writes the scores as text.
func (r *Result) Print(out io.Writer) {
	for i, t := range r.tables() {
		if i > 0 {
			fmt.Fprintln(out)
		}
		w := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
		for _, row := range t.Rows {
			fmt.Fprintln(w, strings.Join(row, "\t"))
		}
		fmt.Fprintln(w, strings.Join(t.Notes, "\n"))
		w.Flush()
	}
}

// Sheet writes the scores as HTML, with a picture of each case that the ladder missed.
func (r *Result) Sheet(w io.Writer) error {
	page := report.Page{Title: "descry eval: the misses", Subtitle: cmp.Or(r.Model, "no model named"), Tables: r.tables()}
	for _, c := range r.Cases {
		if a := c.Ladder; !a.Right(c.Case) {
			page.Steps = append(page.Steps, report.Step{Image: c.Path, Viewport: c.Viewport, Truth: c.Box, Event: event.Event{
				Description: c.Query, Action: c.Kind, Page: c.Image, Outcome: fallback.Outcome(a.Grade), Point: a.Point, Usage: a.Usage, Elapsed: a.Elapsed,
				Verdicts: []fallback.Verdict{{Rung: a.Source, Outcome: a.Outcome, Reason: a.Reason, Candidates: a.Candidates, Elapsed: a.Elapsed}},
			}})
		}
	}
	return report.Write(w, page)
}

func (r *Result) tables() []report.Table {
	tables := []report.Table{r.Ladder.table("ladder")}
	if r.Alone != nil {
		tables = append(tables, r.Alone.table("model alone"))
	}
	if len(r.Floors) > 0 {
		t := report.Table{Rows: [][]string{header("floor")}, Notes: []string{"the ladder on the same replies; another floor also changes which answers get a second look"}}
		for _, f := range r.Floors {
			name := fmt.Sprintf("%.2f", f.MinConfidence)
			if f.MinConfidence == r.MinConfidence {
				name += " (set)"
			}
			t.Rows = append(t.Rows, f.row(name))
		}
		tables = append(tables, t)
	}
	return tables
}

func (s Score) table(title string) report.Table {
	t := report.Table{Rows: [][]string{header(title)}}
	for _, kind := range slices.Sorted(maps.Keys(s.Kinds)) {
		t.Rows = append(t.Rows, s.Kinds[kind].row(kind))
	}
	t.Rows = append(t.Rows, s.row("all"))
	var refusals []string
	for _, outcome := range slices.Sorted(maps.Keys(s.Refusals)) {
		refusals = append(refusals, fmt.Sprint(s.Refusals[outcome], " ", outcome))
	}
	if refusals != nil {
		t.Notes = append(t.Notes, "refusals: "+strings.Join(refusals, ", "))
	}
	t.Notes = append(t.Notes,
		fmt.Sprintf("top-3 recall: %d of %d", s.Top3, s.Present),
		fmt.Sprintf("model calls: %d; tokens: %d in, %d out", s.Usage.Calls, s.Usage.InputTokens, s.Usage.OutputTokens),
		fmt.Sprintf("latency: median %s, 95th percentile %s", s.Median.Round(time.Millisecond), s.P95.Round(time.Millisecond)))
	return t
}

func header(title string) []string {
	return []string{title, "cases", "hit", "refused", "wrong", "failed", "right"}
}

func (n Count) row(name string) []string {
	row := []string{name}
	for _, v := range [...]int{n.Cases, n.Hit, n.Refused, n.Wrong, n.Failed} {
		row = append(row, fmt.Sprint(v))
	}
	return append(row, fmt.Sprintf("%.1f%%", 100*float64(n.Right)/float64(n.Cases)))
}
