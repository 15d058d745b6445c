//go:build e2e

package descry_test

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"image"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/descry/descry"
	"github.com/descry/descry/coords"
	"github.com/descry/descry/internal/browsertest"
	"github.com/descry/descry/internal/engine"
	scoring "github.com/descry/descry/internal/eval"
	"github.com/descry/descry/internal/imagefile"
	"github.com/descry/descry/internal/modeltest"
	"github.com/descry/descry/internal/query"
	"github.com/descry/descry/internal/scene"
)

var gateSet = flag.String("set", "", "a `folder` of testdata/screens whose natural descriptions the simulated models get; only totals are printed for unseen")

// gateTally is how one simulated model has fared.
type gateTally struct {
	name   string
	manner modeltest.Manner
	// The least share of present targets that must be found, and the most of absent ones that may be, in percent.
	leastFound, mostInvented int
	// mostWrong allows for an aim that is off by more than a small target's size, twice the same way.
	mostWrong int

	present, found, wrong, absent, invented, asked, calls int
}

// TestTheGateWithSimulatedModels measures the gate, and nothing of a real model's accuracy.
func TestTheGateWithSimulatedModels(t *testing.T) {
	t.Parallel()
	browsertest.NeedOCR(t)
	const noise = 0.003 // 4 px on the whole screen
	tallies := []*gateTally{
		{name: "right", leastFound: 97},
		{name: "noisy", manner: modeltest.Manner{Noise: noise}, leastFound: 97, mostWrong: 1},
		{name: "noisy, point-only", manner: modeltest.Manner{Noise: noise, PointOnly: true}, leastFound: 95},
		{name: "constant confidence", manner: modeltest.Manner{Confidence: 0.8}, leastFound: 97},
		{name: "takes no images", manner: modeltest.Manner{Blind: true}, leastFound: 96},
		{name: "always pointing", manner: modeltest.Manner{PointOnly: true, Invents: true, AlwaysPoints: true}, leastFound: 83},
		{name: "always sure", manner: modeltest.Manner{Invents: true}, leastFound: 97, mostInvented: 32},
	}
	models, clients := make([]*modeltest.Simulated, len(tallies)), make([]*engine.Client, len(tallies))
	first := (*engine.Client)(newClient(t, descry.Options{Rungs: []string{"text", "outline", "model"}, Screenshots: "never", MaxCalls: 1e6}))
	for i, tally := range tallies {
		models[i] = &modeltest.Simulated{Manner: tally.manner}
		clients[i] = first.Asking(models[i])
	}
	var frame *coords.Frame
	var loaded string
	for _, c := range gateCases(t) {
		if c.Path != loaded {
			frame, loaded = frameOf(t, c), c.Path
		}
		var target image.Rectangle
		if c.Box != nil {
			target = frame.Rect(*c.Box)
		}
		ask := func(i int, decoy image.Rectangle) (descry.Match, error) {
			models[i].Tell(target, decoy, c.DPR)
			return (*descry.Client)(clients[i]).Screen(frame.Image, frame.Viewport).Find(c.Query).Locate(t.Context())
		}
		match, err := ask(0, image.Rectangle{}) // the right model takes no decoy
		if usageOf(match, err).Calls == 0 {
			for _, tally := range tallies { // what the local rungs settle is the same with every model
				tally.count(t, c, match, err)
			}
			continue
		}
		tallies[0].count(t, c, match, err)
		decoy := mostAlike(t.Context(), t, first, frame, c.Query)
		for i := 1; i < len(tallies); i++ {
			match, err = ask(i, decoy)
			tallies[i].count(t, c, match, err)
		}
	}
	var asked, calls int
	for _, s := range tallies {
		t.Logf("SCORE %-20s found %d of %d, %d wrong; accepted %d of %d absent; %d calls in %d lookups", s.name, s.found, s.present, s.wrong, s.invented, s.absent, s.calls, s.asked)
		if *gateSet != "" { // the floors are those of the usual cases
			continue
		}
		assert.GreaterOrEqual(t, s.found*100, s.present*s.leastFound, s.name)
		assert.LessOrEqual(t, s.invented*100, s.absent*s.mostInvented, s.name)
		assert.LessOrEqual(t, s.wrong, s.mostWrong, s.name)
		asked, calls = asked+s.asked, calls+s.calls
	}
	assert.LessOrEqual(t, calls*10, asked*13, "calls a lookup, over all the models")
}

func frameOf(t *testing.T, c scoring.Case) *coords.Frame {
	img, err := imagefile.Load(c.Path)
	require.NoError(t, err)
	frame, err := coords.NewFrame(img, coords.Viewport{Width: float64(img.Bounds().Dx()) / c.DPR})
	require.NoError(t, err)
	return frame
}

func usageOf(match descry.Match, err error) descry.Usage {
	if refusal, ok := errors.AsType[*descry.Error](err); ok {
		return refusal.Usage
	}
	return match.Usage
}

// gateCases returns twins' natural descriptions and the corpus, each screen's together. Most of the corpus waits for -full.
func gateCases(t *testing.T) []scoring.Case {
	cases, err := scoring.Load("testdata/screens/"+cmp.Or(*gateSet, "twins")+"/screens/natural.json", "", "")
	require.NoError(t, err)
	if *gateSet == "" {
		corpus, err := scoring.Load("testdata/screens/corpus/cases.json", "", "")
		require.NoError(t, err)
		waits := func(c scoring.Case) bool { return !*full && (c.DPR > 1 || c.Variant != "base") }
		cases = append(cases, slices.DeleteFunc(corpus, waits)...)
	}
	slices.SortStableFunc(cases, func(a, b scoring.Case) int { return strings.Compare(a.Path, b.Path) })
	return cases
}

// miss logs a case that went badly, unless nobody may see it.
func (s *gateTally) miss(t *testing.T, c scoring.Case, format string, args ...any) {
	if *gateSet != "unseen" {
		t.Logf("%s: %s: %q: %s", s.name, c.Image, c.Query, fmt.Sprintf(format, args...))
	}
}

func (s *gateTally) count(t *testing.T, c scoring.Case, match descry.Match, err error) {
	if refusal, ok := errors.AsType[*descry.Error](err); ok {
		require.NoError(t, refusal.Cause)
	}
	if usage := usageOf(match, err); usage.Calls > 0 {
		s.asked, s.calls = s.asked+1, s.calls+usage.Calls
	}
	switch {
	case c.Box == nil:
		s.absent++
		if err == nil {
			s.invented++
			s.miss(t, c, "it is absent, but the %s rung took %q", match.Source, match.Label)
		}
	case err != nil:
		s.present++
		if !s.manner.AlwaysPoints { // its misses are many, and all alike
			s.miss(t, c, "%v", err)
		}
	case c.Box.Contains(match.Point):
		s.present, s.found = s.present+1, s.found+1
	default:
		s.present, s.wrong = s.present+1, s.wrong+1
		s.miss(t, c, "it is at %v, but the %s rung took %q at %v", *c.Box, match.Source, match.Label, match.Point)
	}
}

// mostAlike returns the thing whose name has the most runs of three letters in common with a description.
func mostAlike(ctx context.Context, t *testing.T, c *engine.Client, f *coords.Frame, description string) image.Rectangle {
	things, err := c.Sight().Things(ctx, f, description)
	require.NoError(t, err)
	likeness := func(thing scene.Thing) (shared float64) {
		name := []rune(" " + query.Fold(thing.Label+" "+thing.Icon+" "+thing.Form) + " ")
		for i := range max(len(name)-2, 0) {
			if strings.Contains(" "+query.Fold(description)+" ", string(name[i:i+3])) {
				shared++
			}
		}
		return shared * shared / float64(len(name))
	}
	return f.Rect(slices.MaxFunc(things, func(a, b scene.Thing) int { return cmp.Compare(likeness(a), likeness(b)) }).Box)
}
