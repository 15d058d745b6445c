package ground

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/disintegration/imaging"
	"github.com/stretchr/testify/require"

	"github.com/descry/descry/coords"
	"github.com/descry/descry/internal/imagefile"
	"github.com/descry/descry/vision"
)

// BenchmarkLocate measures descry's share of a model call: resizing, encoding
// and sending a screenshot to a server that answers at once.
func BenchmarkLocate(b *testing.B) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprint(w, `{"choices":[{"message":{"content":"[]"}}]}`)
	}))
	defer server.Close()
	model, err := vision.OpenAI(vision.Config{Model: "mock", BaseURL: server.URL})
	require.NoError(b, err)
	img, err := imagefile.Load("../../../testdata/screens/corpus/three@2.png")
	require.NoError(b, err)
	for _, dpr := range []int{1, 2} {
		f, err := coords.NewFrame(imaging.Resize(img, 1280*dpr, 0, imaging.Linear), coords.Viewport{Width: 1280})
		require.NoError(b, err)
		b.Run(fmt.Sprint("DPR", dpr), func(b *testing.B) {
			for b.Loop() {
				_, err := Grounder{Model: model}.Locate(b.Context(), f, target)
				require.NoError(b, err)
			}
		})
	}
}
