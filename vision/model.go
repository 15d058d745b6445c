package vision

import (
	"context"
	"encoding/json"
	"image"
)

// Model is a multimodal or text model. Implement it to use a service that is
// not OpenAI-compatible. Complete is called from several goroutines at once
// and must return when ctx ends.
type Model interface {
	Complete(ctx context.Context, req Request) (Reply, error)
}

// Request is one question to a [Model].
type Request struct {
	// System holds the instructions. It never holds text from a page.
	System string
	// Images go before Prompt, so that a server can reuse its prompt cache for
	// several questions about one screen. A text-only request has none.
	Images []image.Image
	// Prompt is the question.
	Prompt string
	// Schema is the JSON schema of the wanted reply, or nil. It is a hint: the
	// format is also described in System, and every reply is validated.
	Schema json.RawMessage
	// Subject is the description or goal that the request is about. It is not
	// sent; recordings are filed under it.
	Subject string
}

// Reply is a model's raw answer.
type Reply struct {
	Text  string
	Usage Usage
}

// Usage counts what model calls cost.
type Usage struct {
	Calls        int `json:"calls"`
	InputTokens  int `json:"input_tokens"`
	OutputTokens int `json:"output_tokens"`
}

// Add returns the sum of u and v.
func (u Usage) Add(v Usage) Usage {
	return Usage{u.Calls + v.Calls, u.InputTokens + v.InputTokens, u.OutputTokens + v.OutputTokens}
}

// Tokens returns the input and output tokens together.
func (u Usage) Tokens() int { return u.InputTokens + u.OutputTokens }
