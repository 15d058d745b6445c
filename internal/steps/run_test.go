//go:build e2e && unix

// Package steps_test runs a tester's 45 steps on four real apps, with no model.
// Each app's own state says whether a step was right. None may be wrong, and each
// app has a floor for how many must be right.
package steps_test

import (
	"context"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/go-rod/rod/lib/proto"
	"github.com/stretchr/testify/require"

	"github.com/descry/descry"
	"github.com/descry/descry/descrytest"
	"github.com/descry/descry/internal/browser"
	"github.com/descry/descry/internal/browsertest"
)

// patience is how long a lookup, or an app's answer to a step, may take on a loaded machine.
const patience = 15 * time.Second

// state is what an app says of itself. An empty value is the same as none.
type state map[string]string

// with returns s after some changes.
func (s state) with(changes state) state {
	next := state{}
	maps.Copy(next, s)
	maps.Copy(next, changes)
	maps.DeleteFunc(next, func(_, value string) bool { return value == "" })
	return next
}

// step is a line of steps.txt.
type step struct{ id, verb, target, value string }

// outcome is what a step must bring about.
type outcome struct {
	// changes are all that may change in the app's state.
	changes state
	// text is what the step reads, with any spacing.
	text string
	// commit is a key that ends the edit, since Fill presses none.
	commit string
	// byHand does a step that was refused, so that the next can be tried.
	// It is input parted by "|": "click X Y", "double X Y", "right X Y", "hover X Y", "press KEYS" or "type TEXT".
	byHand string
}

// app is a page, and what each of its steps must bring about.
type app struct {
	page     *descry.Page
	state    func() state
	outcomes map[string]outcome
}

// open loads an app in a browser that can reach no other machine.
func open(t *testing.T, url string, opts descry.Options) *descry.Page {
	browsertest.NeedOCR(t)
	opts.Dir, opts.Timeout, opts.Rungs = t.TempDir(), patience, []string{"semantic", "cache", "text"}
	opts.OCR = "tesseract"
	b := browsertest.Browser(t, "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1")
	return descrytest.New(t, opts).Page(browsertest.Open(t, b, url, 1))
}

// run takes the app's steps in order, and returns how many were right. A wrong one fails the test.
func (a app) run(t *testing.T) (right int) {
	for _, s := range readSteps(t) {
		want, ok := a.outcomes[s.id]
		if !ok {
			continue
		}
		a.keepPicture(t, s.id)
		before, began := a.state(), time.Now()
		after := before.with(want.changes)
		text, err := s.take(t.Context(), a.page)
		if err != nil {
			t.Logf("%s refused: %v", s.id, err)
			harmless := state{"sel": "", "tip": ""} // a selection and a tooltip
			require.Equal(t, before.with(harmless), a.state().with(harmless), "%s was refused, but changed the app", s.id)
			if want.byHand == "" {
				continue
			}
			a.byHand(t, want.byHand)
		}
		if want.commit != "" {
			require.NoError(t, a.page.Press(t.Context(), want.commit))
		}
		a.await(t, s.id, after)
		if err == nil {
			require.Equal(t, want.text, strings.Join(strings.Fields(text), " "), "%s read the wrong text", s.id)
			t.Logf("%s right, in %.1f s", s.id, time.Since(began).Seconds())
			right++
		}
	}
	t.Logf("%d of %d steps right", right, len(a.outcomes))
	return right
}

// await waits for the app to be in a state.
func (a app) await(t *testing.T, id string, want state) {
	got := a.state().with(nil)
	for end := time.Now().Add(patience); !maps.Equal(got, want) && time.Now().Before(end); got = a.state().with(nil) {
		time.Sleep(poll)
	}
	if !maps.Equal(got, want) {
		a.keepPicture(t, id+"-wrong")
	}
	require.Equal(t, want, got, "after %s", id)
}

// keepPicture saves the screen where "go test -artifacts" keeps it.
func (a app) keepPicture(t *testing.T, name string) {
	picture, err := a.page.Rod().Screenshot(false, &proto.PageCaptureScreenshot{OptimizeForSpeed: true})
	require.NoError(t, err)
	require.NoError(t, os.WriteFile(filepath.Join(t.ArtifactDir(), name+".png"), picture, 0o666))
}

func (a app) byHand(t *testing.T, script string) {
	const pause = time.Second // for the app to respond
	ctx, tab := t.Context(), browsertest.Tab(t, a.page.Rod())
	for input := range strings.SplitSeq(script, "|") {
		verb, rest, _ := strings.Cut(input, " ")
		var at descry.Point
		_, _ = fmt.Sscan(rest, &at.X, &at.Y) // keys have no place
		switch verb {
		case "press":
			require.NoError(t, a.page.Press(ctx, rest))
		case "type":
			require.NoError(t, a.page.Type(ctx, rest))
		case "hover":
			require.NoError(t, tab.Hover(ctx, at, 0))
		default:
			how := map[string]browser.Pointer{"double": {Count: 2}, "right": {Button: "right"}}[verb]
			require.NoError(t, tab.Click(ctx, at, how))
		}
		time.Sleep(pause)
	}
}

func readSteps(t *testing.T) (steps []step) {
	content, err := os.ReadFile(filepath.Join(root, "testdata/steps/steps.txt"))
	require.NoError(t, err)
	for line := range strings.Lines(string(content)) {
		parts := append(strings.Split(strings.TrimSpace(line), " | "), "")
		steps = append(steps, step{parts[0], parts[1], parts[2], parts[3]})
	}
	return steps
}

// take does the step, and returns what it read.
func (s step) take(ctx context.Context, page *descry.Page) (string, error) {
	target := page.Find(s.target)
	switch s.verb {
	case "text":
		return target.Text(ctx)
	case "click":
		return "", target.Click(ctx)
	case "dbl":
		return "", target.DoubleClick(ctx)
	case "right":
		return "", target.RightClick(ctx)
	case "hover":
		return "", target.Hover(ctx)
	case "visible":
		return "", target.WaitVisible(ctx)
	case "gone":
		return "", target.WaitGone(ctx)
	case "fill":
		return "", target.Fill(ctx, s.value)
	case "check":
		return "", target.Check(ctx)
	case "select":
		return "", target.Select(ctx, s.value)
	case "drag":
		return "", target.DragTo(ctx, page.Find(s.value))
	case "until":
		return "", target.ScrollUntil(ctx, page.Find(s.value))
	case "type":
		return "", page.Type(ctx, s.target)
	}
	return "", fmt.Errorf("there is no verb %q", s.verb)
}
