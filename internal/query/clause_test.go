package query

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestNeedsModel(t *testing.T) {
	for description, want := range map[string]bool{
		"the node that feeds Review":          true,
		"the red bar whose neighbour is blue": true,
		"the shape which looks like a dog":    true,
		`the button that says "Save"`:         false,
		"the button that says Save":           false,
		"The button that does nothing":        false,
		"A link that expires":                 false,
		"the Save button":                     false,
		"the red square":                      false,
		"Pick the card that suits you":        false,
		"the Card that pays link":             false,
		`"the node that feeds Review"`:        false,
		"the things we do that":               false,
		"that":                                false,
	} {
		q, err := Parse(description)
		require.NoError(t, err)
		assert.Equal(t, want, q.NeedsModel(), description)
	}
}
