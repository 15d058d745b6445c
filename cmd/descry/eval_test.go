package main

import (
	"encoding/json"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/descry/descry/internal/eval"
)

func casesBeside(t *testing.T, shot, cases string) string {
	path := filepath.Join(filepath.Dir(shot), "cases.json")
	require.NoError(t, os.WriteFile(path, []byte(cases), 0o666))
	return path
}

func scores(t *testing.T, o outcome) (r eval.Result) {
	t.Helper()
	require.Equal(t, 0, o.status, o.stderr)
	require.NoError(t, json.Unmarshal([]byte(o.stdout), &r))
	return r
}

func TestEvalFormats(t *testing.T) {
	shot, _ := redBox(t)
	for _, cases := range []string{
		`[{"image": "my shot.png", "query": "the red box", "dpr": 2, "box": {"x": 200, "y": 100, "w": 200, "h": 100}}]`,
		"\ufeff" + `[{"img_filename": "my shot.png", "instruction": "the red box", "bbox": [290, 140, 20, 20], "data_type": "icon"}]`,
		`[{"img_filename": "my shot.png", "instruction": "the red box", "bbox": [290, 140, 310, 160], "ui_type": "icon", "img_size": [800, 600]}]`,
	} {
		assert.Equal(t, 1, scores(t, invoke(t, "eval", casesBeside(t, shot, cases), "--json")).Ladder.Hit, cases)
	}
	for says, cases := range map[string]string{
		"cases.json:2": "[\n{,}]", "no list": "[]", "--format": `[{"img_filename": "my shot.png", "instruction": "x", "bbox": [1, 2, 3, 4]}]`,
		"--images": `[{"image": "lost.png", "query": "x", "box": null}]`, `"box" is missing`: `[{"image": "my shot.png", "query": "x"}]`,
		"fractions": `[{"img_filename": "my shot.png", "instruction": "x", "bbox": [0.1, 0.1, 0.2, 0.2], "data_type": "icon"}]`,
	} {
		o := invoke(t, "eval", casesBeside(t, shot, cases))
		assert.Equal(t, exitUsage, o.status)
		assert.Contains(t, o.stderr, says)
	}
}

func TestEvalResumesAndShowsMisses(t *testing.T) {
	shot, model := redBox(t)
	cases := casesBeside(t, shot, `[
		{"image": "my shot.png", "kind": "visual", "query": "the red box", "box": {"x": 200, "y": 100, "w": 200, "h": 100}},
		{"image": "my shot.png", "kind": "visual", "query": "the red <b>flag", "box": {"x": 500, "y": 400, "w": 50, "h": 50}},
		{"image": "my shot.png", "kind": "icon", "query": "the bell", "box": {"x": 500, "y": 400, "w": 50, "h": 50}},
		{"image": "my shot.png", "query": "the green box", "box": null}]`)
	sheet := filepath.Join(t.TempDir(), "misses.html")
	args := []string{"eval", cases, "--refine", "off", "--alone", "--json", "--out", sheet}
	assert.Contains(t, invoke(t, append(args, "--max-calls", "2")...).stderr, "2 of 4 cases are saved")
	r := scores(t, invoke(t, args...))
	assert.Equal(t, 4, model.Calls(), "no case was paid for twice")
	assert.Equal(t, eval.Count{Cases: 4, Right: 2, Hit: 1, Refused: 2, Wrong: 1}, r.Ladder.Count)
	assert.Equal(t, r.Ladder.Count, r.Alone.Count)
	assert.Equal(t, []int{1, 3, 4}, []int{r.Ladder.Top3, r.Ladder.Present, r.Ladder.Usage.Calls})
	html, err := os.ReadFile(sheet)
	require.NoError(t, err)
	assert.Contains(t, string(html), "the red &lt;b&gt;flag")
	assert.NotContains(t, string(html), "the green box")
}
