// Package confidence holds the two bars that a model's answer must clear,
// whether it is a box on the screen or a pick from a list.
package confidence

import "fmt"

const (
	// Floor is the least confidence that passes, unless the user sets another.
	Floor = 0.85
	// Lead is how far the best answer must be ahead of a rival.
	Lead = 0.15
)

// Under says why a stated confidence does not reach floor, or returns "". NaN and what is over 1 never do.
func Under(stated, floor float64) string {
	if stated >= floor && stated <= 1 {
		return ""
	}
	return fmt.Sprintf("confidence %.2f is under %.2f", stated, floor)
}

// Leads reports whether best is clearly ahead of rival.
func Leads(best, rival float64) bool {
	const rounding = 1e-9 // so that 0.95 leads 0.8 by all of Lead
	return best-rival >= Lead-rounding
}
