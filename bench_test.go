package descry_test

import (
	"context"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/descry/descry"
	"github.com/descry/descry/descrytest"
	"github.com/descry/descry/internal/browsertest"
	"github.com/descry/descry/internal/modeltest"
)

// BenchmarkCancel cancels clicks on a dense screen at DPR 2, at moments spread
// over every rung, and reports the longest wait for one to return.
func BenchmarkCancel(b *testing.B) {
	shot, err := os.ReadFile("testdata/screens/corpus/spreadsheet@2.png")
	require.NoError(b, err)
	site := browsertest.Serve(b, map[string]string{"/s.png": string(shot), "/": `<body style="margin: 0"><img src=s.png width=1280 style="display: block">`})
	tab := browsertest.Open(b, browsertest.Browser(b), site.URL, 2)
	model := modeltest.Serve(b, func(modeltest.Call) string { return `{"candidates":[]}` })
	var worst time.Duration
	for i := 0; b.Loop(); i++ {
		d := descrytest.New(b, descry.Options{Dir: filepath.Join(b.TempDir(), "store"), Model: "mock", BaseURL: model.URL})
		ctx, cancel := context.WithTimeout(b.Context(), time.Duration(1+i*53%2500)*time.Millisecond)
		_ = d.Page(tab).Find([]string{"Edit in the row of Order 1042", "the red flag"}[i%2]).Click(ctx)
		deadline, _ := ctx.Deadline()
		worst = max(worst, time.Since(deadline))
		cancel()
		require.NoError(b, d.Close())
	}
	b.ReportMetric(float64(worst.Milliseconds()), "worst-ms")
}
