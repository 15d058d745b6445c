//go:build e2e

package descry_test

import (
	"context"
	"runtime"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/go-rod/rod"
	"github.com/go-rod/rod/lib/cdp"
	"github.com/go-rod/rod/lib/proto"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/descry/descry/internal/browsertest"
)

// handles counts the remote objects that the browser hands out and is not told to release.
type handles struct {
	*cdp.Client
	open atomic.Int64
}

func (h *handles) Call(ctx context.Context, session, method string, params any) ([]byte, error) {
	reply, err := h.Client.Call(ctx, session, method, params)
	if strings.HasPrefix(method, "Runtime.releaseObject") {
		h.open.Add(-1)
	} else if method != "Page.captureScreenshot" {
		h.open.Add(int64(strings.Count(string(reply), `"objectId"`)))
	}
	return reply, err
}

func TestAThousandLookupsLeakNothing(t *testing.T) {
	b := browsertest.Browser(t)
	own := browsertest.HTML(t, b, browsertest.Canvas(swatches, `<div id=list></div><iframe height=30 srcdoc="<a href=#>Framed</a>"></iframe>`))
	socket := &cdp.WebSocket{}
	require.NoError(t, socket.Connect(t.Context(), b.URL(), nil))
	defer socket.Close()
	counted := &handles{Client: cdp.New().Start(socket)}
	second := rod.New().Client(counted).NoDefaultDevice()
	require.NoError(t, second.Connect())
	tab, err := second.PageFromTarget(own.TargetID)
	require.NoError(t, err)
	opts, _ := withModel(t, seeColours())
	page := newClient(t, opts).Page(tab)

	type level struct{ goroutines, handles, nodes, goKB, pageKB float64 }
	after := func(lookups int) level {
		for i := range lookups {
			if i%10 == 0 { // elements that were found must be free to go
				eval[any](t, page, `void (list.innerHTML = '<button>Go</button>')`)
			}
			description := []string{"Go", "Framed"}[i%2]
			if i%20 == 19 {
				description = "the red swatch"
			}
			_, err := page.Find(description).Locate(t.Context())
			require.NoError(t, err)
		}
		require.NoError(t, proto.HeapProfilerCollectGarbage{}.Call(own))
		counters, err := proto.MemoryGetDOMCounters{}.Call(own)
		require.NoError(t, err)
		heap, err := proto.RuntimeGetHeapUsage{}.Call(own)
		require.NoError(t, err)
		var memory runtime.MemStats
		runtime.GC()
		runtime.GC() // the second empties pools
		runtime.ReadMemStats(&memory)
		return level{float64(runtime.NumGoroutine()), float64(counted.open.Load()), float64(counters.Nodes), float64(memory.HeapAlloc >> 10), heap.UsedSize / 1024}
	}
	before, now := after(100), after(1000)
	t.Logf("after 100 lookups: %+v; after 1,000 more: %+v", before, now)
	assert.LessOrEqual(t, now.goroutines, before.goroutines+3)
	assert.LessOrEqual(t, now.handles, before.handles)
	assert.LessOrEqual(t, now.nodes, before.nodes+10)
	assert.LessOrEqual(t, now.goKB, before.goKB+1024)
	assert.LessOrEqual(t, now.pageKB, before.pageKB+1024)
}
