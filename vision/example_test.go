package vision_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"log"
	"net/http"
	"net/http/httptest"
	"os"

	"github.com/descry/descry/vision"
)

func ExampleOpenAI() {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprint(w, `{"choices":[{"message":{"content":"Hello."}}]}`)
	}))
	defer server.Close()

	model, err := vision.OpenAI(vision.Config{Model: "qwen3-vl:2b", BaseURL: server.URL})
	if err != nil {
		log.Fatal(err)
	}
	reply, err := model.Complete(context.Background(), vision.Request{Prompt: "Say hello."})
	fmt.Println(reply.Text, err)
	// Output: Hello. <nil>
}

func ExampleConfig() {
	fmt.Printf("%+v\n", vision.Config{Model: "gpt-5.4", APIKey: "sk-123"})
	// Output: {Model:gpt-5.4 BaseURL: APIKey:[hidden] Dialect: Timeout:0s Thinking: MaxReplyTokens:0 ExtraBody:}
}

// Thinking, MaxReplyTokens and ExtraBody shape every request.
func ExampleConfig_extraBody() {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var body map[string]any
		if err := json.NewDecoder(r.Body).Decode(&body); err != nil {
			log.Fatal(err)
		}
		fmt.Println(body["reasoning_effort"], body["max_tokens"], body["seed"])
		fmt.Fprint(w, `{"choices":[{"message":{"content":"Hello."}}]}`)
	}))
	defer server.Close()

	model, err := vision.OpenAI(vision.Config{Model: "my-model", BaseURL: server.URL, Thinking: "low", MaxReplyTokens: 2000, ExtraBody: `{"seed": 7}`})
	if err != nil {
		log.Fatal(err)
	}
	if _, err := model.Complete(context.Background(), vision.Request{Prompt: "Say hello."}); err != nil {
		log.Fatal(err)
	}
	// Output: low 2000 7
}

func ExampleErrNoImages() {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		http.Error(w, `{"error":{"message":"this model does not support image input"}}`, http.StatusBadRequest)
	}))
	defer server.Close()

	model, err := vision.OpenAI(vision.Config{Model: "text-only", BaseURL: server.URL})
	if err != nil {
		log.Fatal(err)
	}
	shot := image.NewRGBA(image.Rect(0, 0, 64, 64))
	_, err = model.Complete(context.Background(), vision.Request{Images: []image.Image{shot}, Prompt: "Where is the Save button?"})
	fmt.Println(errors.Is(err, vision.ErrNoImages))
	// Output: true
}

// sceptic is a Model of one's own. It finds nothing, whatever it is shown.
type sceptic struct{}

func (sceptic) Complete(context.Context, vision.Request) (vision.Reply, error) {
	return vision.Reply{Text: `{"candidates":[]}`, Usage: vision.Usage{Calls: 1}}, nil
}

func ExampleRecord() {
	dir, err := os.MkdirTemp("", "recordings")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(dir)
	ctx := context.Background()

	req := vision.Request{Subject: "the Save button", Prompt: "Where is it?"}
	if _, err := vision.Record(sceptic{}, dir, "sceptic").Complete(ctx, req); err != nil {
		log.Fatal(err)
	}
	reply, err := vision.Replay(dir).Complete(ctx, req)
	fmt.Println(reply.Text, err)

	req.Subject = "the Delete button"
	_, err = vision.Replay(dir).Complete(ctx, req)
	fmt.Println(errors.Is(err, vision.ErrReplayMiss))
	// Output:
	// {"candidates":[]} <nil>
	// true
}
