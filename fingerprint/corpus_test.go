package fingerprint

import (
	"encoding/json"
	"fmt"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/descry/descry/coords"
	"github.com/descry/descry/internal/pixel"
)

const corpusDir = "../testdata/screens/corpus"

type corpusCase struct {
	Image, Page, Variant, ID, Query, Kind string
	DPR                                   int
	Box                                   *struct{ X, Y, W, H float64 }
}

func (c corpusCase) rect() image.Rectangle {
	if c.Box == nil {
		return image.Rectangle{}
	}
	return image.Rect(int(c.Box.X), int(c.Box.Y), int(c.Box.X+c.Box.W), int(c.Box.Y+c.Box.H))
}

func xywh(x, y, w, h int) image.Rectangle { return image.Rect(x, y, x+w, y+h) }

// claim is the answer that a rung would give for c on the base screen.
func (c corpusCase) claim() Claim {
	// What the relative descriptions refer to, in CSS pixels, model-labelled.
	anchors := map[string][]image.Rectangle{
		"蓝牙耳机/编辑":              {xywh(386, 417, 66, 20)},
		"护眼台灯/删除":              {xywh(256, 617, 66, 20)},
		"Virginia/cache":       {xywh(1034, 446, 64, 20)},
		"Frankfurt/postgres":   {xywh(955, 263, 58, 18)},
		"monthly/Costs/Mar":    {xywh(316, 424, 26, 16), xywh(596, 86, 66, 16)},
		"orders/tool/download": {xywh(34, 488, 128, 20)},
		"Filters/Apply":        {xywh(1036, 331, 50, 20)},
		"Style/Reset":          {xywh(1036, 85, 42, 20)},
		"buy/Elven Cloak":      {xywh(842, 270, 100, 22)},
		"buy/Travel Rations":   {xywh(1070, 415, 36, 22)},
		"Order 1042/Change":    {xywh(60, 665, 100, 23)},
		"Order 1021/Remove":    {xywh(160, 182, 150, 23)},
		"Order 1044/Total":     {xywh(60, 711, 100, 23), xywh(670, 67, 95, 23)},
		"white sphere":         {xywh(1048, 422, 131, 40)},
		"label/Generator":      {xywh(706, 474, 174, 196)},
	}
	claim := Claim{Box: c.rect(), Point: pixel.Center(c.rect()), WholeScreen: c.Kind == "visual", Colour: c.Kind == "visual"}
	for _, a := range anchors[c.ID] {
		claim.Anchors = append(claim.Anchors, image.Rectangle{a.Min.Mul(c.DPR), a.Max.Mul(c.DPR)})
	}
	return claim
}

func corpusFrame(tb testing.TB, name string) *coords.Frame {
	tb.Helper()
	file, err := os.Open(filepath.Join(corpusDir, name))
	require.NoError(tb, err)
	defer file.Close()
	img, err := png.Decode(file)
	require.NoError(tb, err)
	f, err := coords.NewFrame(img, coords.Viewport{Width: 1280, Height: 800})
	require.NoError(tb, err)
	return f
}

// stored returns p as a later process would read it, and its size.
func stored(tb testing.TB, p *Proof) (*Proof, int) {
	tb.Helper()
	data, err := json.Marshal(p)
	require.NoError(tb, err)
	var out Proof
	require.NoError(tb, json.Unmarshal(data, &out))
	return &out, len(data)
}

func TestCorpus(t *testing.T) { testCorpus(t, 1) }

func testCorpus(t *testing.T, dpr int) {
	t.Parallel()
	data, err := os.ReadFile(filepath.Join(corpusDir, "cases.json"))
	require.NoError(t, err)
	var cases []corpusCase
	require.NoError(t, json.Unmarshal(data, &cases))

	scenes := map[string]*scene{}
	open := func(name string) *scene {
		if scenes[name] == nil {
			scenes[name], err = newScene(corpusFrame(t, name))
			require.NoError(t, err)
		}
		return scenes[name]
	}
	var learned, changed, present, served int
	sizes := map[bool][]int{}
	for _, base := range cases {
		if base.Variant != "base" || base.DPR != dpr || base.Box == nil {
			continue
		}
		if scenes[base.Image] == nil {
			clear(scenes)
		}
		name := fmt.Sprintf("%s: %s", base.Image, base.Query)
		proof, err := prove(open(base.Image), base.claim())
		require.NoError(t, err, name)
		proof, size := stored(t, proof)
		whole := proof.evidence().Survey != nil
		sizes[whole] = append(sizes[whole], size)
		learned++

		// The evidence must hold by itself, without the digest's short cut.
		proof.digest++
		for _, c := range cases {
			if c.Page != base.Page || c.DPR != base.DPR || c.ID != base.ID {
				continue
			}
			hit, err := proof.find(open(c.Image), nil)
			if err == nil {
				assert.True(t, hit.Point.In(c.rect()), "%s: stale answer %v on %s", name, hit.Point, c.Variant)
			}
			if c.Variant == "base" {
				assert.NoError(t, err, name)
				continue
			}
			changed++
			if c.Box != nil && (base.Kind == "text" || base.Kind == "relative") {
				present++
				if err == nil {
					served++
				} else {
					t.Logf("%s (whole screen: %t): on %s, %v", name, whole, c.Variant, err)
				}
			}
		}
	}
	t.Logf("%d answers tried on %d changed screens; served %d of the %d text and relative targets still there", learned, changed, served, present)
	floor := map[int]int{1: 82, 2: 78}[dpr] // in percent; together, the 160 of 200 of docs/cache.md
	assert.GreaterOrEqual(t, 100*served, floor*present)
	for whole, s := range sizes {
		slices.Sort(s)
		t.Logf("whole screen %t: %d proofs, median %d bytes, largest %d", whole, len(s), s[len(s)/2], s[len(s)-1])
		assert.Less(t, s[len(s)-1], 100_000)
	}
}
