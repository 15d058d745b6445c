package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"regexp"
	"runtime"
	"slices"
	"strings"
)

// goal is a row's target.
type goal struct {
	text string
	met  func(ours, theirs float64) bool
}

func within(ratio float64) goal {
	return goal{fmt.Sprintf("ratio at most %g", ratio), func(ours, theirs float64) bool { return ours <= theirs*ratio }}
}

func atMost(limit float64, unit string) goal {
	return goal{fmt.Sprintf("at most %g%s", limit, unit), func(ours, _ float64) bool { return ours <= limit }}
}

// Units, as they follow a number.
const (
	milliseconds = " ms"
	megabytes    = " MB"
	percent      = "%"
)

// row is one line of the table. It may have no peer, and no goal.
type row struct {
	name, unit, peer string
	goal             goal
}

type series struct {
	row
	ours, theirs []float64
}

// table collects rounds.
type table struct {
	rows  []*series
	notes []string
}

func (t *table) record(r row, ours, theirs float64) {
	i := slices.IndexFunc(t.rows, func(s *series) bool { return s.name == r.name })
	if i < 0 {
		i, t.rows = len(t.rows), append(t.rows, &series{row: r})
	}
	s := t.rows[i]
	s.ours, s.theirs = append(s.ours, ours), append(s.theirs, theirs)
}

func (t *table) note(format string, args ...any) {
	t.notes = append(t.notes, fmt.Sprintf(format, args...))
}

func (t *table) print(w io.Writer) {
	fmt.Fprintln(w, "| Case | descry | Peer | descry / peer | Target | Met |\n|---|--:|---|--:|---|---|")
	for _, s := range t.rows {
		ours, theirs := median(s.ours), median(s.theirs)
		var peer, ratio, met string
		if s.peer != "" {
			peer = s.peer + ": " + figure(theirs, s.unit)
			ratio = fmt.Sprintf("%.2f", ours/theirs)
		}
		if s.goal.met != nil {
			if met = "**no**"; s.goal.met(ours, theirs) {
				met = "yes"
			}
		}
		fmt.Fprintf(w, "| %s | %s | %s | %s | %s | %s |\n", s.name, figure(ours, s.unit), peer, ratio, s.goal.text, met)
	}
	for _, note := range t.notes {
		fmt.Fprintf(w, "\n%s\n", note)
	}
}

func figure(value float64, unit string) string {
	if value < 100 {
		return fmt.Sprintf("%.3g%s", value, unit)
	}
	return fmt.Sprintf("%.0f%s", value, unit)
}

func median(values []float64) float64 {
	sorted, n := slices.Sorted(slices.Values(values)), len(values)
	return (sorted[(n-1)/2] + sorted[n/2]) / 2
}

// machine names the hardware and the programs, leaving out what cannot be learned.
func (b *bench) machine(ctx context.Context) string {
	firstLine := func(program string, args ...string) string {
		out, _ := exec.CommandContext(ctx, program, args...).Output()
		line, _, _ := strings.Cut(string(out), "\n")
		return line
	}
	cpu := procField("/proc/cpuinfo", "model name")
	if cpu == "" {
		cpu = firstLine("sysctl", "-n", "machdep.cpu.brand_string")
	}
	parts := []string{cpu, fmt.Sprintf("%d cores", runtime.NumCPU()), runtime.GOOS + "/" + runtime.GOARCH, runtime.Version()}
	if version, err := b.browser.Rod().Version(); err == nil {
		parts = append(parts, version.Product)
	}
	parts = append(parts, firstLine("tesseract", "--version"), b.peer.versions)
	return strings.Join(slices.DeleteFunc(parts, func(s string) bool { return s == "" }), ", ")
}

// procField returns the value of a "name: value" line, or "" if there is no such file or line.
func procField(path, name string) string {
	data, _ := os.ReadFile(path)
	if m := regexp.MustCompile(`(?m)^` + name + `\s*:\s*(.*)$`).FindSubmatch(data); m != nil {
		return string(m[1])
	}
	return ""
}
