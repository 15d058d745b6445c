package main

import (
	"bytes"
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"io"
	"maps"
	"net/http"
	"os"
	"runtime"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/descry/descry/coords"
	"github.com/descry/descry/internal/browsertest"
	"github.com/descry/descry/internal/engine"
	"github.com/descry/descry/internal/modeltest"
)

var load = flag.Duration("load", 3*time.Second, "how long TestServeUnderLoad lasts")

type object = map[string]any

// served is a running "descry serve".
type served struct{ URL, Token string }

func serve(t *testing.T, flags ...string) (s served) {
	stdin, closeStdin := io.Pipe()
	hello, stdout := io.Pipe()
	status := make(chan int)
	go func() {
		code := run(context.Background(), append([]string{"serve", "--until-eof"}, flags...), stdin, stdout, os.Stderr)
		stdout.Close()
		status <- code
	}()
	require.NoError(t, json.NewDecoder(hello).Decode(&s))
	t.Cleanup(func() {
		closeStdin.Close()
		assert.Equal(t, 0, <-status, "it shuts down cleanly")
	})
	return s
}

type answer struct {
	engine.Result
	Proof, Picture []byte
	status         int
}

func (s served) post(t *testing.T, route string, body object, change ...func(*http.Request)) (a answer) {
	data, err := json.Marshal(body)
	require.NoError(t, err)
	req, err := http.NewRequest(http.MethodPost, s.URL+"/v1/"+route, bytes.NewReader(data))
	require.NoError(t, err)
	req.Header.Set("Authorization", "Bearer "+s.Token)
	for _, apply := range change {
		apply(req)
	}
	res, err := http.DefaultClient.Do(req)
	if assert.NoError(t, err) {
		defer res.Body.Close()
		a.status = res.StatusCode
		assert.NoError(t, json.NewDecoder(res.Body).Decode(&a))
	}
	return a
}

// shotWith returns a 1280x800 PNG with a red box.
func shotWith(t *testing.T, red image.Rectangle) []byte {
	img := image.NewRGBA(image.Rect(0, 0, 1280, 800))
	draw.Draw(img, img.Rect, image.White, image.Point{}, draw.Src)
	draw.Draw(img, red, image.NewUniform(color.RGBA{0xe0, 0, 0, 0xff}), image.Point{}, draw.Src)
	var buf bytes.Buffer
	require.NoError(t, png.Encode(&buf, img))
	return buf.Bytes()
}

func TestServe(t *testing.T) {
	_, model := redBox(t)
	s := serve(t)
	shot, half := shotWith(t, image.Rect(200, 100, 400, 200)), object{"width": 640, "height": 400}
	ask := object{"description": "the red box", "screenshot": shot, "viewport": half}
	with := func(more object) object {
		body := maps.Clone(ask)
		maps.Copy(body, more)
		return body
	}
	assert.EqualValues(t, "unsure", s.post(t, "locate", with(object{"skip_model": true})).Outcome)
	found := s.post(t, "locate", ask)
	require.EqualValues(t, "found", found.Outcome, found.Message)
	assert.Equal(t, coords.Box{X: 100, Y: 50, W: 100, H: 50}, *found.Box)
	calls := model.Calls()
	assert.EqualValues(t, "cache", s.post(t, "locate", ask).Source)
	assert.Equal(t, found.Point, s.post(t, "check", with(object{"proof": found.Proof})).Point)
	assert.EqualValues(t, "unsure", s.post(t, "check", with(object{"proof": found.Proof, "screenshot": shotWith(t, image.Rectangle{})})).Outcome)
	assert.Equal(t, calls, model.Calls())

	masked := s.post(t, "locate", with(object{"masks": []coords.Box{*found.Box}, "picture": true}))
	assert.EqualValues(t, "not_found", masked.Outcome)
	picture, err := png.Decode(bytes.NewReader(masked.Picture))
	require.NoError(t, err)
	assert.Empty(t, modeltest.Find(picture, color.RGBA{0xe0, 0, 0, 0xff}))

	for says, body := range map[string]object{
		`unknown field "mask"`: with(object{"mask": 1}), "base64": with(object{"screenshot": "/etc/hostname."}), "not a PNG": with(object{"screenshot": []byte("text")}),
		"a mask needs": with(object{"masks": []object{{"x": 1, "y": 1}}}),
		"empty":        {"description": "Save"}, "2000": with(object{"description": strings.Repeat("a", 2001)}), "cannot show": with(object{"viewport": object{"width": 10, "height": 900}}),
	} {
		bad := s.post(t, "locate", body)
		assert.Equal(t, http.StatusBadRequest, bad.status, says)
		assert.Contains(t, bad.Message, says)
	}
	assert.Equal(t, http.StatusBadRequest, s.post(t, "check", with(object{"proof": []byte("{}")})).status)
	for status, changes := range map[int][]func(*http.Request){
		http.StatusUnauthorized: {func(r *http.Request) { r.Header.Del("Authorization") }, func(r *http.Request) { r.Header.Set("Authorization", "Bearer wrong") }},
		http.StatusForbidden:    {func(r *http.Request) { r.Host = "rebound.example" }, func(r *http.Request) { r.Header.Set("Origin", "http://localhost:3000") }},
		http.StatusRequestEntityTooLarge: {func(r *http.Request) {
			r.Header.Set("Expect", "100-continue")
			r.ContentLength, r.Body = 96<<20+1, io.NopCloser(bytes.NewReader(make([]byte, 96<<20+1)))
		}},
	} {
		for _, change := range changes {
			assert.Equal(t, status, s.post(t, "locate", object{}, change).status)
		}
	}
	assert.Equal(t, exitUsage, invoke(t, "serve", "--listen", ":0").status)
}

// Each client has a screen of its own, so a crossed answer would show.
func TestServeUnderLoad(t *testing.T) {
	browsertest.Slow(t)
	redBox(t)
	s := serve(t, "--max-calls", "100000", "--max-tokens", "1000000000")
	var (
		mu       sync.Mutex
		statuses = map[int]int{}
		peak     uint64
		clients  sync.WaitGroup
	)
	end := time.Now().Add(*load)
	for i := range 32 {
		red := image.Rect(0, 0, 140, 140).Add(image.Pt(10+i%8*155, 20+i/8*190))
		body := object{"description": "the red box", "screenshot": shotWith(t, red), "url": fmt.Sprint("http://app.test/page-", i%4)}
		clients.Go(func() {
			for first := true; first || time.Now().Before(end); first = false {
				a := s.post(t, "locate", body)
				if a.status != http.StatusTooManyRequests && assert.EqualValues(t, "found", a.Outcome, a.Message) {
					assert.True(t, image.Pt(int(a.Point.X), int(a.Point.Y)).In(red))
				}
				var memory runtime.MemStats
				runtime.ReadMemStats(&memory)
				mu.Lock()
				statuses[a.status], peak = statuses[a.status]+1, max(peak, memory.HeapInuse)
				mu.Unlock()
			}
		})
	}
	clients.Wait()
	assert.Positive(t, statuses[http.StatusOK])
	t.Logf("answers by status: %v; peak heap of server, clients and mock together: %d MB", statuses, peak>>20)
}

func TestServeAnswersOverloadWith429(t *testing.T) {
	redBox(t)
	release := make(chan struct{})
	t.Setenv("DESCRY_BASE_URL", modeltest.Serve(t, func(modeltest.Call) string { <-release; return `{"candidates":[]}` }).URL)
	s, shot, statuses := serve(t), shotWith(t, image.Rect(0, 0, 9, 9)), make(chan int)
	count := 4*runtime.GOMAXPROCS(0) + 1
	for range count {
		go func() {
			statuses <- s.post(t, "locate", object{"description": "the red box", "screenshot": shot}).status
		}()
	}
	assert.Equal(t, http.StatusTooManyRequests, <-statuses)
	close(release)
	for range count - 1 {
		assert.Contains(t, []int{http.StatusOK, http.StatusTooManyRequests}, <-statuses)
	}
}
