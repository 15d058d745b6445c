//go:build e2e

package descry_test

import (
	"fmt"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/descry/descry"
	"github.com/descry/descry/internal/browsertest"
	scoring "github.com/descry/descry/internal/eval"
	"github.com/descry/descry/internal/imagefile"
	"github.com/descry/descry/internal/modeltest"
)

// A scripted model that is always right measures the gate, and nothing of a model's accuracy.
func TestTheGateKeepsRightAnswers(t *testing.T) {
	t.Parallel()
	browsertest.NeedOCR(t)
	cases, err := scoring.Load("testdata/screens/twins/screens/natural.json", "", "")
	require.NoError(t, err)
	var reply atomic.Value
	opts, _ := withModel(t, func(modeltest.Call) string { return reply.Load().(string) })
	opts.Rungs, opts.Refine, opts.MaxCalls, opts.MaxTokens = []string{"text", "model"}, "off", len(cases), len(cases)*10_000
	d := newClient(t, opts)
	present, kept := 0, 0
	for _, c := range cases {
		if c.Box == nil {
			continue
		}
		img, err := imagefile.Load(c.Path)
		require.NoError(t, err)
		w, h := float64(img.Bounds().Dx())/c.DPR, float64(img.Bounds().Dy())/c.DPR
		b := c.Box
		reply.Store(fmt.Sprintf(`{"candidates":[{"label":"it","confidence":0.97,"box":[%f,%f,%f,%f]}]}`, b.X/w, b.Y/h, min((b.X+b.W)/w, 1), min((b.Y+b.H)/h, 1)))
		match, err := d.Screen(img, descry.Viewport{Width: w}).Find(c.Query).Locate(t.Context())
		present++
		if err != nil {
			t.Log(err)
		} else if assert.True(t, b.Contains(match.Point), "%s: %s", c.Image, c.Query) {
			kept++
		}
	}
	t.Logf("kept %d of %d", kept, present)
	assert.GreaterOrEqual(t, kept*100, present*95)
}
