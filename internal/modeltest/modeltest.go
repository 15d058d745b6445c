// Package modeltest is an OpenAI-compatible server for tests. It shows that
// images, prompts and boxes are wired correctly, and nothing about accuracy.
package modeltest

import (
	"encoding/base64"
	"encoding/json"
	"image"
	"image/color"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/descry/descry/coords"
	"github.com/descry/descry/internal/imagefile"
	"github.com/descry/descry/internal/pixel"
)

// The usage that the server reports for every call.
const (
	InputTokens  = 1000
	OutputTokens = 50
)

// Call is one request, as the server received it.
type Call struct {
	System string
	Prompt string
	Images []image.Image
}

// Server answers chat completions on loopback until its test ends.
type Server struct {
	// URL is the base URL to give a client.
	URL   string
	calls atomic.Int64
}

// Calls returns the number of requests so far.
func (s *Server) Calls() int { return int(s.calls.Load()) }

// Serve starts a server whose model replies with what answer returns. Answer
// may be called from several goroutines at once.
func Serve(t testing.TB, answer func(Call) string) *Server {
	s := &Server{}
	mux := http.NewServeMux()
	mux.HandleFunc("POST /v1/chat/completions", func(w http.ResponseWriter, r *http.Request) {
		s.calls.Add(1)
		call, err := readCall(r)
		if err != nil {
			http.Error(w, err.Error(), http.StatusBadRequest)
			return
		}
		w.Header().Set("Content-Type", "application/json")
		_ = json.NewEncoder(w).Encode(object{
			"choices": []object{{"finish_reason": "stop", "message": object{"role": "assistant", "content": answer(call)}}},
			"usage":   object{"prompt_tokens": InputTokens, "completion_tokens": OutputTokens},
		})
	})
	server := httptest.NewServer(mux)
	t.Cleanup(server.Close)
	s.URL = server.URL + "/v1"
	return s
}

type object = map[string]any

type part struct {
	Text     string
	ImageURL struct{ URL string } `json:"image_url"`
}

func readCall(r *http.Request) (Call, error) {
	var body struct {
		Messages []struct {
			Role    string
			Content json.RawMessage
		}
	}
	if err := json.NewDecoder(r.Body).Decode(&body); err != nil {
		return Call{}, err
	}
	var call Call
	for _, m := range body.Messages {
		parts := make([]part, 1)
		if json.Unmarshal(m.Content, &parts[0].Text) != nil {
			if err := json.Unmarshal(m.Content, &parts); err != nil {
				return Call{}, err
			}
		}
		for _, p := range parts {
			switch _, data, isImage := strings.Cut(p.ImageURL.URL, ";base64,"); {
			case isImage:
				img, err := imagefile.Decode(base64.NewDecoder(base64.StdEncoding, strings.NewReader(data)))
				if err != nil {
					return Call{}, err
				}
				call.Images = append(call.Images, img)
			case m.Role == "system":
				call.System += p.Text
			default:
				call.Prompt += p.Text
			}
		}
	}
	return call, nil
}

// Colours returns a model that knows things by their colour. It takes the
// longest name that occurs in the prompt, looks for that colour in the image
// it was sent, and answers in the unit dialect with confidence 0.97, or with
// no candidate if there is no such name or colour.
func Colours(things map[string]color.RGBA) func(Call) string {
	return func(c Call) string {
		var name string
		for key := range things {
			if len(key) > len(name) && strings.Contains(strings.ToLower(c.Prompt), strings.ToLower(key)) {
				name = key
			}
		}
		candidates := []object{}
		if name != "" && len(c.Images) > 0 {
			if box := Find(c.Images[0], things[name]); !box.Empty() {
				n := coords.Normalize(box, c.Images[0].Bounds())
				candidates = append(candidates, object{"label": name, "box": []float64{n.X1, n.Y1, n.X2, n.Y2}, "confidence": 0.97})
			}
		}
		text, _ := json.Marshal(object{"candidates": candidates})
		return string(text)
	}
}

// Find returns the box around every pixel of img that has the colour c.
func Find(img image.Image, c color.RGBA) image.Rectangle {
	var box image.Rectangle
	frame, err := coords.NewFrame(img, coords.Viewport{})
	if err != nil {
		return box
	}
	rgba, want := frame.Image, []uint8{c.R, c.G, c.B}
	for y := range rgba.Rect.Dy() {
		for x := range rgba.Rect.Dx() {
			if pixel.Distance(rgba.Pix[rgba.PixOffset(x, y):], want) <= pixel.Noise {
				box = box.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	return box
}
