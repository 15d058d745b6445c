package descry_test

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"image"
	"io"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/disintegration/imaging"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/descry/descry"
	"github.com/descry/descry/agent"
	"github.com/descry/descry/internal/browsertest"
	"github.com/descry/descry/internal/engine"
	evaluation "github.com/descry/descry/internal/eval"
	"github.com/descry/descry/internal/event"
	"github.com/descry/descry/internal/heal"
	"github.com/descry/descry/internal/imagefile"
	"github.com/descry/descry/internal/learned"
	"github.com/descry/descry/internal/modeltest"
)

// TestStoredSamplesStillWork uses the heals and decisions in testdata/stored as
// an upgraded suite would. Never edit a sample: for a new format, run with
// NEW_SAMPLE set to a new folder there, and add its runs with git add -f.
func TestStoredSamplesStillWork(t *testing.T) {
	t.Parallel()
	const (
		before = `<button id=store name=save>Save</button><button id=leave data-testid=exit>Log out</button><a id=faq href=#>Help</a>`
		after  = `<button id=kept name=save>Keep</button><button id=left data-testid=exit>Sign out</button><a id=help href=#>Help</a>`
	)
	b := browsertest.Browser(t)
	click := func(page *descry.Page, description, selector string) error {
		return page.Find(description).Selector(selector).Click(t.Context(), briefly)
	}
	if dir := os.Getenv("NEW_SAMPLE"); dir != "" {
		name, replies := "Keep", []string{`{"action":"click","target":"3"}`, `{"action":"done"}`}
		opts, _ := withModel(t, func(c modeltest.Call) (reply string) {
			if name != "" {
				return picks(&name, 0.9)(c)
			}
			reply, replies = replies[0], replies[1:]
			return reply
		})
		opts.Dir, opts.Heal, opts.Screenshots, opts.Rungs = dir, "on", "never", []string{"semantic", "cache", "outline"}
		page := openHTML(t, b, opts, logClicks+before)
		require.NoError(t, cmp.Or(click(page, "Save", "#store"), click(page, "Log out", "#leave")))
		redesign(t, page, after)
		require.NoError(t, cmp.Or(click(page, "Log out", "#leave"), click(page, "Help", "#faq"), click(page, "retain", "")))
		log := events(t, dir)
		require.NoError(t, heal.Store{Dir: filepath.Join(dir, "cache", "heals")}.Reject(heal.Record{ID: log[3].Heals[0].ID}))
		name = ""
		_, err := agent.Run(t.Context(), page, "get help")
		require.NoError(t, err)
		require.NoError(t, click(page, "Sign out", "button:nth-of-type(2)"))
		redesign(t, page, "<button>New</button>"+after)
		require.NoError(t, click(page, "Sign out", "button:nth-of-type(2)"), "a drift")
	}

	samples, err := filepath.Glob("testdata/stored/v*")
	require.NoError(t, err)
	require.NotEmpty(t, samples)
	for _, sample := range samples {
		dir := t.TempDir()
		require.NoError(t, os.CopyFS(dir, os.DirFS(sample)))
		stored := events(t, dir)
		assertReadWhole(t, dir, "runs/*.jsonl", stored)

		page := openHTML(t, b, descry.Options{Dir: dir, Heal: "on", Rungs: []string{"semantic", "cache", "outline"}}, logClicks+after)
		assert.NoError(t, click(page, "Save", "#store"), "the element as last seen")
		assert.NoError(t, click(page, "Log out", "#leave"), "a heal")
		assert.NoError(t, click(page, "retain", ""), "an answer of the outline rung")
		assert.ErrorContains(t, click(page, "Help", "#faq"), "rejected")
		_, err = agent.Run(t.Context(), page, "get help")
		assert.NoError(t, err, "decisions")
		assert.Equal(t, []string{"kept", "left", "kept", "help"}, clicked(t, page))
		assert.Contains(t, events(t, dir)[len(stored)+1].Verdicts[1].Reason, "the earlier answer")
	}
}

// assertReadWhole fails unless read has every field of the JSON values in the files that match pattern.
func assertReadWhole(t *testing.T, dir, pattern string, read any) {
	t.Helper()
	paths, err := filepath.Glob(filepath.Join(dir, pattern))
	require.NoError(t, err)
	var stored, again []any
	for _, path := range paths {
		data, err := os.ReadFile(path)
		require.NoError(t, err)
		for values := json.NewDecoder(bytes.NewReader(data)); values.More(); {
			stored = append(stored, nil)
			require.NoError(t, values.Decode(&stored[len(stored)-1]))
		}
	}
	data, err := json.Marshal(read)
	require.NoError(t, cmp.Or(err, json.Unmarshal(data, &again)))
	assert.ElementsMatch(t, stored, again, "every field of %s is read", pattern)
}

// screenLookups are those of the samples in testdata/stored/screens*, with where each target is on konva.
var screenLookups = []struct {
	description string
	target      image.Rectangle
}{
	{"the Save button", image.Rect(1134, 12, 1218, 44)},
	{"Apply in the Filters panel", image.Rect(1150, 500, 1250, 532)},
	{"the trash icon", image.Rect(378, 12, 410, 44)},
	{"the green node", image.Rect(355, 86, 505, 134)},
	{"what takes the money", image.Rect(355, 446, 505, 494)},
	{"what confirms the typeface", image.Rect(1150, 254, 1250, 286)},
	{"the last thing that happens to a parcel", image.Rect(355, 676, 505, 724)},
	{"what forbids changes", image.Rect(504, 12, 536, 44)},
	{"the biggest fork in the road", image.Rect(350, 289, 510, 381)},
}

// konva returns that page's screenshot at a pixel ratio. One pixel is off by shade, which keeps a stored digest from answering.
func konva(t *testing.T, d *descry.Client, ratio int, shade uint8) *descry.Screen {
	img, err := imagefile.Load(fmt.Sprintf("testdata/screens/corpus/konva@%d.png", ratio))
	require.NoError(t, err)
	copied := imaging.Clone(img)
	copied.Pix[0] ^= shade
	return d.Screen(copied, descry.Viewport{Width: 1280, Height: 800})
}

// writeScreenSample fills dir with all that lookups on a screenshot store.
func writeScreenSample(t *testing.T, dir string) {
	require.NoError(t, event.Reset(event.Dir(dir), ""))
	model := &modeltest.Simulated{Manner: modeltest.Manner{Confidence: 0.95}}
	d := newClient(t, descry.Options{Dir: dir, Vision: model, Record: true, Replay: filepath.Join(dir, "replies")})
	screen := konva(t, d, 1, 0)
	for _, l := range screenLookups {
		model.Tell(l.target, image.Rectangle{}, 1)
		_, err := screen.Find(l.description).Locate(t.Context())
		require.NoError(t, err)
	}
	resumeEvaluation(t, dir, "text")
}

// resumeEvaluation scores a case by one rung, unless the journal in dir has it.
func resumeEvaluation(t *testing.T, dir, rung string) evaluation.Scored {
	journal, err := evaluation.OpenJournal(dir, nil, "sample")
	require.NoError(t, err)
	cfg := (*engine.Client)(newClient(t, descry.Options{Rungs: []string{rung}})).Config()
	save := evaluation.Case{Number: 1, Image: "konva@1.png", Path: "testdata/screens/corpus/konva@1.png", Query: "Save", DPR: 1, Box: &descry.Box{X: 1134, Y: 12, W: 84, H: 32}}
	result, err := evaluation.Runner{Config: cfg, Journal: journal, Progress: io.Discard}.Run(t.Context(), []evaluation.Case{save})
	require.NoError(t, err)
	return result.Cases[0]
}

// TestStoredScreensStillWork is like TestStoredSamplesStillWork, for what lookups on a screenshot store: cache entries,
// learned answers, recordings, events with their pictures, the start of a run and an evaluation's journal.
func TestStoredScreensStillWork(t *testing.T) {
	t.Parallel()
	browsertest.NeedOCR(t)
	if dir := os.Getenv("NEW_SAMPLE"); dir != "" {
		writeScreenSample(t, dir)
		return
	}
	samples, err := filepath.Glob("testdata/stored/screens*")
	require.NoError(t, err)
	require.NotEmpty(t, samples)
	for _, sample := range samples {
		t.Run(filepath.Base(sample), func(t *testing.T) { useScreenSample(t, sample) })
	}
}

func useScreenSample(t *testing.T, sample string) {
	dir := t.TempDir()
	require.NoError(t, os.CopyFS(dir, os.DirFS(sample)))
	run, err := event.Read(event.Dir(dir), "")
	require.NoError(t, err)
	require.Len(t, run.Events, len(screenLookups))
	assert.True(t, run.Begun, "the reset")
	assert.FileExists(t, run.Events[0].Picture.Path(run.Dir))
	assertReadWhole(t, dir, "runs/*.jsonl", run.Events)
	assert.Equal(t, evaluation.Hit, resumeEvaluation(t, dir, "cache").Ladder.Grade, "the journal, since an empty cache finds nothing")

	files, err := learned.Store{Dir: filepath.Join(dir, "cache", "learned")}.List()
	require.NoError(t, err)
	var answers []learned.Answer
	for _, f := range files {
		answers = append(answers, f.Answer)
	}
	assertReadWhole(t, dir, "cache/learned/*/*.json", answers)

	proved := konva(t, newClient(t, descry.Options{Dir: dir, ReadOnly: true, Rungs: []string{"cache"}}), 1, 1)
	replayed := konva(t, newClient(t, descry.Options{Replay: filepath.Join(dir, "replies")}), 1, 0)
	enlarged := konva(t, newClient(t, descry.Options{Dir: dir, ReadOnly: true}), 2, 0)
	for _, l := range screenLookups {
		screens := map[string]*descry.Screen{"a cache entry": proved, "a recording": replayed}
		if slices.ContainsFunc(answers, func(a learned.Answer) bool { return a.Description == l.description }) {
			screens["a learned answer"] = enlarged
		}
		for by, screen := range screens {
			match, err := screen.Find(l.description).Locate(t.Context())
			assert.NoError(t, err, by)
			assert.True(t, image.Pt(int(match.Point.X), int(match.Point.Y)).In(l.target), "%q by %s is at %v", l.description, by, match.Point)
		}
	}
}
