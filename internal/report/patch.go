package report

import (
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/descry/descry/internal/event"
)

const (
	context = 3 // lines around a change
	// statement is how many lines above a call its selector may stand.
	statement = 6
)

// Patch returns a diff, for git apply in root, that puts the new selectors in
// place of the old. It leaves out a heal whose call site holds no such literal.
func Patch(root string, heals ...event.Healed) string {
	byFile := map[string][]event.Healed{}
	for _, h := range heals {
		if h.New != "" && filepath.IsLocal(h.Site.File) {
			byFile[h.Site.File] = append(byFile[h.Site.File], h)
		}
	}
	var out strings.Builder
	for _, file := range slices.Sorted(maps.Keys(byFile)) {
		source, err := os.ReadFile(filepath.Join(root, file))
		if err != nil {
			continue
		}
		before := slices.Collect(strings.Lines(string(source)))
		after := slices.Clone(before)
		for _, h := range byFile[file] {
			if i, old := findLiteral(before, h); i >= 0 {
				after[i] = strings.Replace(after[i], old, literal(h.New, old[:1], path.Ext(file)), 1)
			}
		}
		if hunks := diff(before, after); hunks != "" {
			fmt.Fprintf(&out, "--- a/%s\t\n+++ b/%[1]s\t\n%s", file, hunks)
		}
	}
	return out.String()
}

// findLiteral returns the line that holds h's old selector as a literal, and
// that literal: the nearest at or just above the call, or the file's only one.
func findLiteral(lines []string, h event.Healed) (line int, old string) {
	forms := []string{strconv.Quote(h.Old), "`" + h.Old + "`", singleQuoted(h.Old)}
	var found []int
	literals := map[int]string{}
	for i, text := range lines {
		for _, form := range forms {
			if strings.Count(text, form) == 1 {
				found, literals[i] = append(found, i), form
				break
			}
		}
	}
	for _, i := range slices.Backward(found) {
		if len(found) == 1 || i < h.Site.Line && i >= h.Site.Line-1-statement {
			return i, literals[i]
		}
	}
	return -1, ""
}

// literal writes a selector in the language of a file, in the old quotes if they suit it.
func literal(selector, quote, ext string) string {
	switch {
	case ext == ".go" && (quote == "`" || strings.Contains(selector, `"`)) && strconv.CanBackquote(selector):
		return "`" + selector + "`"
	case ext != ".go" && (quote == "'" || strings.Contains(selector, `"`)):
		return singleQuoted(selector)
	}
	return strconv.Quote(selector)
}

func singleQuoted(s string) string {
	return "'" + strings.NewReplacer(`\`, `\\`, `'`, `\'`, "\n", `\n`, "\r", `\r`).Replace(s) + "'"
}

// diff returns the hunks between two texts that have the same number of lines.
func diff(before, after []string) string {
	near := func(i int) bool {
		from, to := max(i-context, 0), min(i+context+1, len(before))
		return !slices.Equal(before[from:to], after[from:to])
	}
	var out strings.Builder
	write := func(mark, line string) {
		if out.WriteString(mark + line); !strings.HasSuffix(line, "\n") {
			out.WriteString("\n\\ No newline at end of file\n")
		}
	}
	for i := 0; i < len(before); i++ {
		end := i
		for end < len(before) && near(end) {
			end++
		}
		if end > i {
			fmt.Fprintf(&out, "@@ -%d,%d +%[1]d,%[2]d @@\n", i+1, end-i)
		}
		for ; i < end; i++ {
			if before[i] == after[i] {
				write(" ", before[i])
			} else {
				write("-", before[i])
				write("+", after[i])
			}
		}
	}
	return out.String()
}
