package query

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/descry/descry/internal/read/mark"
)

func TestIconsAnswerByLookAndByUse(t *testing.T) {
	for phrase, want := range map[string][]string{
		"trash":            {"trash"},
		"Bin":              {"trash"},
		"delete":           {"trash"},
		"删除":               {"trash"},
		"settings":         {"gear", "sliders"},
		"magnifying glass": {"search"},
		"three dots":       {"dots", "dots-vertical"},
		"…":                {"dots", "dots-vertical"},
		"+":                {"plus"},
		"plus sign":        {"plus"},
		"X":                {"close"},
		"check mark":       {"check"},
		"question mark":    {"help"},
		"pie chart":        {"pie-chart"},
		"eraser tool":      {"eraser"},
		"橡皮擦工具":            {"eraser"},
		"invoice":          nil,
		"delete account":   nil,
		"":                 nil,
	} {
		assert.Equal(t, want, Icons(Fold(phrase)), phrase)
	}
}

func TestIconsAreTheNetworksClasses(t *testing.T) {
	unnamed := []string{mark.Text, mark.Other, "checkbox-on", "checkbox-mixed", "radio-on", "switch-on", "switch-off"}
	named := map[string]bool{}
	for _, classes := range iconClasses() {
		for _, class := range classes {
			named[class] = true
		}
	}
	all := unnamed
	for class := range named {
		all = append(all, class)
	}
	assert.ElementsMatch(t, mark.Classes(), all)
}
