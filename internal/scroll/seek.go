package scroll

import (
	"image"
	"math"
	"regexp"
	"strconv"

	"github.com/descry/descry/internal/ink"
	"github.com/descry/descry/internal/pixel"
	"github.com/descry/descry/internal/query"
	"github.com/descry/descry/internal/read/text"
)

var numbered = regexp.MustCompile(`^(\D*)(\d{1,9})(\D*)$`)

// Numbered reports whether a folded label could be one of a numbered series.
func Numbered(label string) bool { return numbered.MatchString(label) }

// Distance returns how many image pixels below the middle of a numbered column
// the folded label would be: "row 4000", when rows 1 to 20 are on screen at
// even steps. It is a guess at where to look, and never an answer.
func Distance(label string, lines []text.Line) (float64, bool) {
	want := numbered.FindStringSubmatch(label)
	if want == nil {
		return 0, false
	}
	type row struct {
		n   float64
		box image.Rectangle
	}
	var rows []row
	for _, line := range lines {
		if m := numbered.FindStringSubmatch(query.Fold(line.Text)); m != nil && m[1] == want[1] && m[3] == want[3] {
			if n, _ := strconv.ParseFloat(m[2], 64); len(rows) == 0 || ink.Gap(rows[0].box, line.Box).X < 0 {
				rows = append(rows, row{n, line.Box})
			}
		}
	}
	// The pitch is in pixels per number. A misread row spoils only its own pairs.
	pitch := func(a, b row) float64 { return float64(pixel.Center(b.box).Y-pixel.Center(a.box).Y) / (b.n - a.n) }
	const least, slack = 5, 0.15 // rows that must agree, and the share by which their pitches may differ
	for i := 0; i+least <= len(rows); i++ {
		first, last, agree := rows[i], rows[i], 1
		for _, r := range rows[i+1:] {
			if ratio := pitch(first, r) / pitch(first, rows[i+1]); math.Abs(ratio-1) < slack {
				last, agree = r, agree+1
			}
		}
		if agree >= least && agree > len(rows)/2 {
			n, _ := strconv.ParseFloat(want[2], 64)
			return (n - (first.n+last.n)/2) * pitch(first, last), true
		}
	}
	return 0, false
}
