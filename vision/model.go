// Package vision connects descry to a model: any OpenAI-compatible server
// through [OpenAI], another service through [Model], and recorded replies
// through [Record] and [Replay].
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
	// several questions about one screen. A text-only request has none. They
	// may be shared, so a Model must not draw on them.
	Images []image.Image
	// Prompt is the question.
	Prompt string
	// Schema is the JSON schema of the wanted reply, or nil. It is a hint: the
	// format is also described in System, and every reply is validated.
	Schema json.RawMessage
	// Subject is the description or goal that the request is about. It is not
	// sent; recordings are filed under it.
	Subject string
	// Purpose tells apart the questions about one Subject and screen, such as
	// "locate" and "zoom". It is not sent. It stands in for Prompt when an
	// image request is matched to a recording, which so outlives a rewording.
	Purpose string
	// Dialect names the convention in which coordinates are asked for, if any.
	Dialect string
	// Original, if set, is the request's one image before it was resized for
	// the Dialect. It is not sent; recordings are matched by it.
	Original image.Image
	// Legend, if set, says what the numbers in a list in Prompt stand for. It
	// is not sent; a recording keeps it, and so outlives another numbering.
	Legend string
}

// Reply is a model's raw answer.
type Reply struct {
	Text  string
	Usage Usage
	// Unusable, if set, says why Text must not be trusted: the model refused,
	// or was cut off.
	Unusable string
	// Dialect and ImageSize, if set, replace the request's when coordinates in
	// Text are read. A recording sets them to those it was made with.
	Dialect   string
	ImageSize image.Point
	// Legend, if set, replaces the request's in the same way.
	Legend string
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
