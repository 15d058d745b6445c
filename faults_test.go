package descry_test

import (
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"testing"
	"time"

	"github.com/go-rod/rod/lib/proto"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/descry/descry"
	"github.com/descry/descry/internal/browsertest"
	"github.com/descry/descry/internal/modeltest"
)

// fault is one call on a page, and the results that are right.
type fault struct {
	Name, Page, Do, Find, Value, In string
	At                              []float64
	ClickFirst                      string      `json:"click_first"`
	Scale                           float64     `json:"emulation_scale"`
	ModelBox                        *descry.Box `json:"model_box"`
	Accept                          []ending
}

// ending is the page's window.got, the call's result, and whether it failed.
type ending struct {
	Got    []string
	Result any
	Error  bool
}

func TestFaults(t *testing.T) {
	t.Parallel()
	browsertest.NeedOCR(t)
	data, err := os.ReadFile("testdata/faults/cases.json")
	require.NoError(t, err)
	var faults []fault
	require.NoError(t, json.Unmarshal(data, &faults))
	b := browsertest.Browser(t)
	for _, f := range faults {
		t.Run(f.Name, func(t *testing.T) {
			browsertest.Sample(t)
			html, err := os.ReadFile("testdata/faults/pages/" + f.Page)
			require.NoError(t, err)
			f.run(t, openHTML(t, b, f.options(t), string(html)))
		})
	}
}

func (f fault) options(t *testing.T) (opts descry.Options) {
	if box := f.ModelBox; box != nil {
		opts, _ = withModel(t, func(modeltest.Call) string {
			return fmt.Sprintf(`{"candidates":[{"box":[%f,%f,%f,%f],"confidence":0.97}]}`, box.X/1280, box.Y/800, (box.X+box.W)/1280, (box.Y+box.H)/800)
		})
		opts.Rungs, opts.Refine = nil, "off"
	}
	if f.Accept[0].Error {
		opts.Timeout = time.Second // a refusal takes all of it
	}
	return opts
}

func (f fault) run(t *testing.T, page *descry.Page) {
	if f.Scale != 0 {
		require.NoError(t, proto.EmulationSetDeviceMetricsOverride{Width: 1280, Height: 800, DeviceScaleFactor: 1, Scale: &f.Scale}.Call(page.Rod()))
	}
	if f.ClickFirst != "" {
		require.NoError(t, page.Find(f.ClickFirst).Click(t.Context()))
	}
	result, err := f.call(t, page)
	got := eval[[]string](t, page, "got")
	assert.True(t, slices.ContainsFunc(f.Accept, func(e ending) bool {
		return e.Error == (err != nil) && (e.Got == nil || slices.Equal(e.Got, got)) && (e.Result == nil || e.Result == result)
	}), "the page got %q, the result is %v, and the error is %v", got, result, err)
}

func (f fault) call(t *testing.T, page *descry.Page) (any, error) {
	ctx, l := t.Context(), page.Find(f.Find)
	if f.In != "" {
		l = l.In(page.Find(f.In))
	}
	if f.At != nil {
		l = l.At(f.At[0], f.At[1])
	}
	if f.Do == "Text" {
		return l.Text(ctx)
	}
	if f.Do == "Count" {
		n, err := l.Count(ctx)
		return float64(n), err
	}
	do := map[string]func() error{
		"Click":       func() error { return l.Click(ctx) },
		"DoubleClick": func() error { return l.DoubleClick(ctx) },
		"Tap":         func() error { return l.Tap(ctx) },
		"Check":       func() error { return l.Check(ctx) },
		"Uncheck":     func() error { return l.Uncheck(ctx) },
		"WaitGone":    func() error { return l.WaitGone(ctx) },
		"Fill":        func() error { return l.Fill(ctx, f.Value) },
		"Press":       func() error { return l.Press(ctx, f.Value) },
		"Select":      func() error { return l.Select(ctx, f.Value) },
		"Upload":      func() error { return l.Upload(ctx, []string{"testdata/faults/pages/" + f.Value}) },
		"DragTo":      func() error { return l.DragTo(ctx, page.Find(f.Value)) },
	}[f.Do]
	require.NotNil(t, do, "no method %s", f.Do)
	return nil, do()
}
