//go:build e2e

package descry_test

import (
	"io"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/descry/descry"
	"github.com/descry/descry/internal/browsertest"
	"github.com/descry/descry/internal/engine"
	scoring "github.com/descry/descry/internal/eval"
)

// TestTwins holds Tesseract to the figures of docs/accuracy.md. The unseen set has no floor, since mending one would tune on it.
func TestTwins(t *testing.T) {
	if !*full {
		t.Skip("it takes over a minute; pass -full")
	}
	t.Parallel()
	browsertest.NeedOCR(t)
	for file, floors := range map[string]map[string]int{ // percent
		"cases.json":   {"text": 97, "field": 95, "icon": 92, "relative": 95},
		"natural.json": {"natural": 78},
	} {
		t.Run(file, func(t *testing.T) {
			cases, err := scoring.Load("testdata/screens/twins/screens/"+file, "", "")
			require.NoError(t, err)
			cfg := (*engine.Client)(newClient(t, descry.Options{OCR: "tesseract", Rungs: []string{"text"}})).Config()
			journal, err := scoring.OpenJournal(cfg.Dir, cases, "")
			require.NoError(t, err)
			result, err := scoring.Runner{Config: cfg, Journal: journal, Progress: io.Discard}.Run(t.Context(), cases)
			require.NoError(t, err)
			assert.Zero(t, result.Ladder.Wrong)
			assert.Zero(t, result.Ladder.Failed)
			for kind, floor := range floors {
				count := result.Ladder.Kinds[kind]
				require.Positive(t, count.Cases, kind)
				assert.GreaterOrEqual(t, count.Hit*100, count.Cases*floor, kind)
			}
		})
	}
}
