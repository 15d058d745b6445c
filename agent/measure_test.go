package agent_test

import (
	"context"
	"flag"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/descry/descry"
	"github.com/descry/descry/agent"
	"github.com/descry/descry/internal/browsertest"
)

var (
	realModel = flag.String("model", "", "a real `model` for TestRealModel")
	realURL   = flag.String("base-url", "", "its server's `URL`")
)

// TestRealModel gives the tests' goals to a real model and logs how far it gets.
// Whatever it does, a run is verified only if the page agrees.
func TestRealModel(t *testing.T) {
	if *realModel == "" {
		t.Skip("it needs -model")
	}
	b := browsertest.Browser(t)
	const logIn, loggedIn = "log in as demo with {{password}}", `window.who === 'demo/` + password + `'`
	for _, c := range []struct{ html, goal, met string }{
		{plainForm, logIn, loggedIn}, {twoPages, logIn, loggedIn}, {board(), "drag Review onto the board", "dropped === 'Review>Board'"},
	} {
		page := open(t, b, browsertest.Serve(t, map[string]string{"/": c.html}).URL, descry.Options{
			Model: *realModel, BaseURL: *realURL, ModelTimeout: 10 * time.Minute, Rungs: []string{"semantic", "text", "model"},
		})
		met := func(context.Context) (bool, error) { return state(t, page, c.met) == "true", nil }
		result, err := agent.Run(t.Context(), page, c.goal, agent.Secret("password", password), agent.Until(met))
		t.Logf("%s: %+v: %v", c.goal, result, err)
		assert.True(t, err != nil || state(t, page, c.met) == "true")
	}
}
