package layer

import (
	"bytes"
	"image"
	_ "image/jpeg"
	_ "image/png"
	"os"
	"strconv"
	"testing"

	"github.com/go-rod/rod"
	"github.com/go-rod/rod/lib/proto"
	"github.com/stretchr/testify/require"

	"github.com/descry/descry/coords"
	"github.com/descry/descry/internal/browsertest"
)

// truth is a layer as the page itself gives it, in CSS pixels.
type truth struct {
	Is  string
	Box image.Rectangle
}

// open loads a page from testdata.
func open(t testing.TB, name string, dpr float64) *rod.Page {
	html, err := os.ReadFile("testdata/" + name)
	require.NoError(t, err)
	server := browsertest.Serve(t, map[string]string{"/": string(html)})
	return browsertest.Open(t, browsertest.Browser(t), server.URL, dpr)
}

// shoot returns the screen that screens.html makes of seed, encoded, and its layers from the bottom up.
func shoot(t testing.TB, page *rod.Page, seed int) ([]byte, []truth) {
	sizes := []image.Point{{1280, 800}, {1280, 800}, {1024, 700}, {1280, 800}, {1440, 900}, {1280, 720}, {420, 800}, {800, 600}}
	size := sizes[seed/20%len(sizes)] // resizing is slow, so it is done seldom
	require.NoError(t, page.SetViewport(&proto.EmulationSetDeviceMetricsOverride{Width: size.X, Height: size.Y, DeviceScaleFactor: 1}))
	layers := browsertest.Eval[[]truth](t, page, "draw("+strconv.Itoa(seed)+")")
	request := proto.PageCaptureScreenshot{OptimizeForSpeed: true}
	if seed%9 == 0 {
		request.Format, request.Quality = proto.PageCaptureScreenshotFormatJpeg, new(85)
	}
	shot, err := request.Call(page)
	require.NoError(t, err)
	return shot.Data, layers
}

func decode(t testing.TB, data []byte, dpr float64) *coords.Frame {
	img, _, err := image.Decode(bytes.NewReader(data))
	require.NoError(t, err)
	size := img.Bounds().Size()
	f, err := coords.NewFrame(img, coords.Viewport{Width: float64(size.X) / dpr, Height: float64(size.Y) / dpr})
	require.NoError(t, err)
	return f
}
