package fallback_test

import (
	"context"
	"errors"
	"fmt"
	"image"
	"image/draw"
	"math"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/descry/descry/coords"
	"github.com/descry/descry/fallback"
	"github.com/descry/descry/vision"
)

func says(name fallback.Source, outcome fallback.Outcome) fallback.Rung {
	return fallback.Rung{Name: name, Try: func(context.Context) (fallback.Verdict, error) { return fallback.Verdict{Outcome: outcome}, nil }}
}

// A rung that refuses ends the climb, so no later one can click a target that
// is known to be disabled.
func ExampleClimb() {
	verdicts, _ := fallback.Climb(context.Background(),
		says(fallback.Cache, fallback.Pass), says(fallback.Text, fallback.Blocked), says(fallback.Model, fallback.Found))
	fmt.Println(len(verdicts), fallback.Conclude(verdicts))
	// Output: 2 blocked
}

// twoButtons has black boxes at (20, 20) and (120, 20), each 60x30.
func twoButtons() *coords.Frame {
	img := image.NewRGBA(image.Rect(0, 0, 400, 300))
	draw.Draw(img, img.Rect, image.White, image.Point{}, draw.Src)
	for _, x := range []int{20, 120} {
		draw.Draw(img, image.Rect(x, 20, x+60, 50), image.Black, image.Point{}, draw.Src)
	}
	frame, _ := coords.NewFrame(img, coords.Viewport{})
	return frame
}

func ExampleGate() {
	best, verdict, _ := fallback.Gate{MinConfidence: 0.85}.Judge(context.Background(), twoButtons(), []fallback.Candidate{
		{Label: "Save", Box: coords.Box{X: 200, Y: 200, W: 60, H: 30}, Confidence: 0.99},
	})
	fmt.Println(best, verdict.Outcome, verdict.Candidates[0].Rejected)
	// Output: -1 not_found nothing is drawn there
}

func TestConclude(t *testing.T) {
	for want, outcomes := range map[fallback.Outcome][]fallback.Outcome{
		fallback.NotFound: {fallback.Unsure, fallback.NotFound, fallback.Pass},
		fallback.Unsure:   {fallback.NotFound, fallback.Pass, fallback.Unsure},
	} {
		var verdicts []fallback.Verdict
		for _, o := range outcomes {
			verdicts = append(verdicts, fallback.Verdict{Outcome: o})
		}
		assert.Equal(t, want, fallback.Conclude(verdicts))
	}
	assert.Equal(t, fallback.Unsure, fallback.Conclude(nil))
}

func TestGateRejectsWhatIsNotANumber(t *testing.T) {
	good := coords.Box{X: 20, Y: 20, W: 60, H: 30}
	for _, c := range []fallback.Candidate{
		{Box: coords.Box{X: math.NaN(), Y: 20, W: 60, H: 30}, Confidence: 1},
		{Box: coords.Box{X: 20, Y: 20, W: math.Inf(1), H: 30}, Confidence: 1},
		{Box: good, Confidence: math.NaN()},
		{Box: good, Confidence: 97},
		{Box: good, Confidence: 1, Rejected: "the second look disagreed"},
	} {
		best, v, err := fallback.Gate{MinConfidence: 0.85}.Judge(t.Context(), twoButtons(), []fallback.Candidate{c})
		require.NoError(t, err)
		assert.Equal(t, -1, best)
		assert.Equal(t, fallback.Unsure, v.Outcome)
		assert.NotEmpty(t, v.Candidates[0].Rejected)
	}
}

func TestContradictedCandidateIsNoRival(t *testing.T) {
	gate := fallback.Gate{MinConfidence: 0.85, Contradict: func(_ context.Context, b coords.Box) (string, error) {
		if b.X < 100 {
			return `it reads "Save"`, nil
		}
		return "", nil
	}}
	best, _, err := gate.Judge(t.Context(), twoButtons(), []fallback.Candidate{
		{Box: coords.Box{X: 20, Y: 20, W: 60, H: 30}, Confidence: 0.95}, {Box: coords.Box{X: 120, Y: 20, W: 60, H: 30}, Confidence: 0.9},
	})
	require.NoError(t, err)
	assert.Equal(t, 1, best)
}

type failing struct{}

func (failing) Complete(context.Context, vision.Request) (vision.Reply, error) {
	return vision.Reply{}, errors.New("down")
}

func TestBudgetHoldsUnderConcurrency(t *testing.T) {
	run := &fallback.Budget{Model: failing{}, MaxCalls: 5, MaxTokens: 1}
	lookup := &fallback.Budget{Model: run, MaxCalls: 100, MaxTokens: 1}
	var wg sync.WaitGroup
	for range 20 {
		wg.Go(func() { _, _ = lookup.Complete(t.Context(), vision.Request{}) })
	}
	wg.Wait()
	assert.Equal(t, 5, run.Used().Calls)
	assert.Equal(t, 5, lookup.Used().Calls, "calls that were stopped do not count")
}
