package descrytest_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/descry/descry"
	"github.com/descry/descry/descrytest"
	"github.com/descry/descry/internal/eval"
)

// needingSight returns the cases of a folder of screens that only a model can answer.
func needingSight(t *testing.T, folder string, filter eval.Filter) []eval.Case {
	cases, err := eval.Load("../testdata/screens/"+folder+"/cases.json", "", "")
	require.NoError(t, err)
	filter.Kinds = []string{"icon", "visual", "absent"}
	cases, err = eval.Select(cases, filter)
	require.NoError(t, err)
	return cases
}

// SmolVLM cannot point, so what its recordings show is that nothing it says becomes a click.
func TestRecordingsOfARealModel(t *testing.T) {
	t.Setenv("DESCRY_REPLAY", "../testdata/screens/smolvlm")
	for _, c := range slices.Concat(
		needingSight(t, "corpus", eval.Filter{Pages: []string{"konva", "three"}, Variants: []string{"base"}, DPRs: []string{"1"}}),
		needingSight(t, "demo", eval.Filter{Pages: []string{"scene"}}),
	) {
		_, err := descrytest.Screen(t, c.Path).Find(c.Query).Locate(t.Context())
		assert.ErrorIs(t, err, descry.ErrUnsure, c.Query)
		assert.ErrorContains(t, err, "its reply was unusable")
	}
}

// These replies are model-labelled, not recorded. They test the way from a reply to a point.
func TestModelLabelledReplies(t *testing.T) {
	for _, c := range needingSight(t, "demo", eval.Filter{Pages: []string{"scene"}}) {
		match, err := descrytest.Screen(t, c.Path).Find(c.Query).Locate(t.Context())
		if c.Box == nil {
			assert.ErrorIs(t, err, descry.ErrNotFound)
		} else if assert.NoError(t, err) {
			assert.True(t, c.Box.Contains(match.Point), c.Query)
		}
	}
}
