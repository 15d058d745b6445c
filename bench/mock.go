package main

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"image"
	"io"
	"math"
	"net/http"
	"net/http/httptest"
	"regexp"
	"runtime/pprof"
	"sync"
	"time"

	"github.com/descry/descry/coords"
	"github.com/descry/descry/internal/imagefile"
)

// mock is an OpenAI-compatible model that knows a few things by their colour.
// It answers descry in the unit dialect and Midscene as Qwen3-VL would.
type mock struct {
	*httptest.Server

	mu    sync.Mutex // held for a whole answer, so that no time is counted twice
	calls int
	busy  time.Duration
	// A repeated request is answered from memory. Taking out a long answer's
	// time would flatter a client that works while it waits.
	answers map[[sha256.Size]byte]string
}

type object = map[string]any

func newMock() *mock {
	m := &mock{answers: map[[sha256.Size]byte]string{}}
	m.Server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		pprof.Do(r.Context(), pprof.Labels("part", "mock"), func(context.Context) { m.serve(w, r) })
	}))
	return m
}

// take returns the calls, and the milliseconds spent on them, since it was last called.
func (m *mock) take() (count, ms float64) {
	m.mu.Lock()
	defer m.mu.Unlock()
	count, ms = float64(m.calls), m.busy.Seconds()*1000
	m.calls, m.busy = 0, 0
	return count, ms
}

func (m *mock) serve(w http.ResponseWriter, r *http.Request) {
	request, err := io.ReadAll(r.Body) // sending it is the client's cost
	var content string
	if err == nil {
		content, err = m.recall(request)
	}
	if err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	w.Header().Set("Content-Type", "application/json")
	_ = json.NewEncoder(w).Encode(object{
		"choices": []object{{"finish_reason": "stop", "message": object{"role": "assistant", "content": content}}},
		"usage":   object{"prompt_tokens": 1000, "completion_tokens": 50},
	})
}

func (m *mock) recall(request []byte) (content string, err error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	start, key := time.Now(), sha256.Sum256(request)
	if content = m.answers[key]; content == "" {
		content, err = answer(request)
		m.answers[key] = content
	}
	m.calls, m.busy = m.calls+1, m.busy+time.Since(start)
	return content, err
}

// exportBox is where canvas.html has its Export button, which has no colour of its own.
var exportBox = image.Rect(260, 14, 364, 50)

var dataURL = regexp.MustCompile(`;base64,([^"]*)`)

func answer(request []byte) (string, error) {
	name, box := "", image.Rectangle{}
	var bounds image.Rectangle
	if m := dataURL.FindSubmatch(request); m != nil {
		img, err := imagefile.Decode(base64.NewDecoder(base64.StdEncoding, bytes.NewReader(m[1])))
		if err != nil {
			return "", err
		}
		frame, err := coords.NewFrame(img, coords.Viewport{})
		if err != nil {
			return "", err
		}
		for thing, is := range colours {
			if bytes.Contains(request, []byte(thing)) {
				name, box, bounds = thing, patch(frame.Image, is), frame.Image.Rect
			}
		}
		if bytes.Contains(request, []byte(exportButton.Description)) {
			name, box, bounds = exportButton.Hit, exportBox, frame.Image.Rect
		}
	}
	candidates, thousandths, present := []object{}, []float64{}, "no"
	if !box.Empty() {
		n := coords.Normalize(box, bounds)
		corners := []float64{n.X1, n.Y1, n.X2, n.Y2}
		candidates, present = []object{{"label": name, "box": corners, "confidence": 0.97}}, "yes"
		for _, c := range corners {
			thousandths = append(thousandths, math.Round(c*1000))
		}
	}
	reply := object{"candidates": candidates}
	switch {
	case bytes.Contains(request, []byte("isOrderSensitive")): // Midscene, before it writes its cache
		reply = object{"isOrderSensitive": false}
	case bytes.Contains(request, []byte(midsceneModel)):
		reply = object{"bbox": thousandths}
	case bytes.Contains(request, []byte("yes or no")):
		return present, nil
	}
	text, err := json.Marshal(reply)
	return string(text), err
}

// colour reports whether a pixel is of some colour, with room for JPEG and shading.
type colour func(r, g, b int) bool

var colours = map[string]colour{
	"red square":   red,
	"warning sign": red,
	"red ball":     red,
	"green node":   func(r, g, b int) bool { return g > r+50 && g > b+30 },
}

func red(r, g, b int) bool { return r > 60 && r > 3*g && r > 3*b }

// patch returns the box around a colour. Short runs of it are the fringes of text.
func patch(img *image.RGBA, is colour) image.Rectangle {
	const shortest = 8
	var box image.Rectangle
	for y := range img.Rect.Dy() {
		run := 0
		for x := range img.Rect.Dx() {
			if p := img.RGBAAt(x, y); !is(int(p.R), int(p.G), int(p.B)) {
				run = 0
			} else if run++; run >= shortest {
				box = box.Union(image.Rect(x+1-run, y, x+1, y+1))
			}
		}
	}
	return box
}
