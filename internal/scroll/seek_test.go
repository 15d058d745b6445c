package scroll

import (
	"image"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/descry/descry/internal/query"
	"github.com/descry/descry/internal/read/text"
)

func TestDistance(t *testing.T) {
	for name, tt := range map[string]struct {
		column string // the numbers of rows 30 pixels apart
		want   float64
		ok     bool
	}{
		"below":         {"1 2 3 4 5", 97 * 30, true},
		"above":         {"201 202 203 204 205", -103 * 30, true},
		"counting down": {"205 204 203 202 201", 103 * 30, true},
		"in tens":       {"10 20 30 40 50", 7 * 30, true},
		"one misread":   {"1 2 3 9 5 6 7", 96 * 30, true},
		"too few":       {"1 2 3 4", 0, false},
		"in no order":   {"7 31 2 90 14 55", 0, false},
		"all alike":     {"7 7 7 7 7 7", 0, false},
	} {
		var lines []text.Line
		for i, n := range strings.Fields(tt.column) {
			lines = append(lines, text.Line{Text: "Row " + n, Box: image.Rect(10, 30*i, 70, 30*i+12)})
		}
		got, ok := Distance(query.Fold("Row 100"), lines)
		assert.Equal(t, tt.ok, ok, name)
		assert.InDelta(t, tt.want, got, 0.01, name)
	}
}
