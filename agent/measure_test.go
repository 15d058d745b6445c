package agent_test

import (
	"context"
	"errors"
	"flag"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/descry/descry"
	"github.com/descry/descry/agent"
	"github.com/descry/descry/internal/browsertest"
	"github.com/descry/descry/internal/modeltest"
)

var (
	realModel  = flag.String("model", "", "a real `model` for TestRealModel")
	realURL    = flag.String("base-url", "", "its server's `URL`")
	leastGoals = flag.Int("goals", 3, "how many of the 3 goals it must meet")
)

// TestRealModel gives three goals to the model that -model names. Without one, a
// scripted server stands in, which shows only that the measurement works.
func TestRealModel(t *testing.T) {
	browsertest.Slow(t)
	t.Parallel()
	browsertest.NeedOCR(t)
	opts := descry.Options{Model: *realModel, BaseURL: *realURL, ModelTimeout: 10 * time.Minute, Rungs: []string{"semantic", "text", "model"}}
	if opts.Model == "" {
		opts.Model, opts.BaseURL = "mock", modeltest.Serve(t, meetsEveryGoal).URL
	}
	opts.Timeout = 20 * time.Second
	b := browsertest.Browser(t)
	const logIn, loggedIn = "log in as demo with {{password}}", `window.who === 'demo/` + password + `'`
	var goalsMet int
	for _, c := range []struct{ html, goal, met string }{
		{plainForm, logIn, loggedIn}, {twoPages, logIn, loggedIn}, {board(), "drag Review onto the board", "dropped === 'Review>Board'"},
	} {
		page := open(t, b, browsertest.Serve(t, map[string]string{"/": c.html}).URL, opts)
		met := func(context.Context) (bool, error) { return state(t, page, c.met) == "true", nil }
		result, err := agent.Run(t.Context(), page, c.goal, agent.Secret("password", password), agent.Until(met))
		t.Logf("%s: %+v: %v", c.goal, result, err)
		assert.Positive(t, result.Usage.Calls, "%s: the model was never asked", c.goal)
		if err != nil {
			assert.True(t, fellShort(err), "%s: this says nothing of the model: %v", c.goal, err)
			continue
		}
		assert.Equal(t, agent.Verified, result.Status, c.goal)
		assert.Equal(t, "true", state(t, page, c.met), c.goal)
		goalsMet++
	}
	assert.GreaterOrEqual(t, goalsMet, *leastGoals, "goals met; -goals sets the floor")
}

// fellShort reports whether a run ended by the model's own decisions, and not by a fault of its server or the browser.
func fellShort(err error) bool {
	endings := []error{agent.ErrNotMet, agent.ErrNeedsReview, agent.ErrRefused, descry.ErrBudget}
	return slices.ContainsFunc(endings, func(ending error) bool { return errors.Is(err, ending) })
}

func meetsEveryGoal(call modeltest.Call) string {
	switch {
	case !strings.Contains(call.Prompt, "Goal: drag"):
		return logsIn(context.Background(), call.Prompt)
	case strings.Contains(call.Prompt, "Step 1 was"):
		return done
	}
	return do("drag", "Review", "Board")
}
