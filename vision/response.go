package vision

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/openai/openai-go/v3/option"

	"github.com/descry/descry/internal/model/reply"
)

// ErrNoImages is wrapped by the error of a call whose server says that the model
// takes no images. The same model may still answer a request that has none.
var ErrNoImages = errors.New("use a model that takes images")

// failure is an exchange that gave no completion.
type failure struct {
	status     int    // 0 if no whole response came
	message    string // for people; may hold secrets
	body       string // in lower case, to tell causes apart
	retryAfter time.Duration
}

func (f *failure) Error() string { return f.message }

func (f *failure) mentions(words ...string) bool {
	return slices.ContainsFunc(words, func(w string) bool { return strings.Contains(f.body, w) })
}

func (f *failure) filtered() bool {
	return f.status == http.StatusBadRequest && f.mentions("content_filter", "content_policy")
}

func (f *failure) outOfCredit() bool {
	// DashScope words its limit on tokens a minute like an empty account. Only
	// its link to the documentation differs.
	if f.mentions("#token-limit") {
		return false
	}
	return f.status == http.StatusPaymentRequired || f.mentions("insufficient_quota", "credit balance")
}

// passing reports whether the same request may work a little later.
func (f *failure) passing() bool {
	if f.outOfCredit() || f.lacksVision() {
		return false
	}
	return f.status == 0 || f.status >= 500 ||
		slices.Contains([]int{http.StatusRequestTimeout, http.StatusConflict, http.StatusTooManyRequests}, f.status)
}

func (f *failure) lacksVision() bool {
	return f.mentions(
		"mmproj",                   // llama.cpp
		"support image",            // Ollama, OpenRouter, LM Studio
		"support multimodal",       // Ollama
		"required for image input", // Ollama, with no projector
		"image input is not",       // llama.cpp, Mistral
		"not a multimodal model",   // vLLM
		"at most 0 image",          // vLLM, with images switched off
		"image_url is only",        // OpenAI
		"variant `image_url`",      // DeepSeek
	)
}

func (f *failure) advice() string {
	switch {
	case f.outOfCredit():
		return "add credit to the account, or use another key"
	case f.status == 0:
		return "check that the server is running and that DESCRY_BASE_URL is right"
	case f.status == http.StatusUnauthorized || f.status == http.StatusForbidden:
		return "check DESCRY_API_KEY"
	case f.status == http.StatusNotFound:
		return "check DESCRY_MODEL and DESCRY_BASE_URL"
	case f.retryAfter > 0:
		return fmt.Sprintf("it asks for a wait of %v; try again then, or raise DESCRY_MODEL_TIMEOUT", f.retryAfter.Round(time.Second))
	case f.status == http.StatusTooManyRequests:
		return "run fewer lookups at once, or raise the account's rate limit"
	case f.mentions("context length", "context size", "context window"):
		return "give the model a context of 8192 tokens or more"
	case f.passing():
		return "try again later, or see the server's log"
	}
	return "check DESCRY_MODEL and DESCRY_DIALECT against the server's documentation"
}

// explain words err as cause and next step. It does not wrap err, which may
// quote a secret.
func (c *client) explain(err error) error {
	// Secrets go before the text is shortened, which could leave half of one.
	cause := fmt.Sprintf("%.300s", strings.Join(strings.Fields(c.hideInError(err.Error())), " "))
	var f *failure
	if !errors.As(err, &f) {
		return errors.New(cause)
	}
	if f.status != 0 {
		cause = fmt.Sprintf("status %d: %q", f.status, cause)
	}
	if f.lacksVision() {
		return fmt.Errorf("%s; %w", cause, ErrNoImages)
	}
	return fmt.Errorf("%s; %s", cause, f.advice())
}

// readResponse is middleware that bounds a response and turns every kind of
// failed one into a *failure. The SDK alone reads bodies of any size, takes an
// error inside a 200 for success and loses errors of other shapes than OpenAI's.
func readResponse(req *http.Request, next option.MiddlewareNext) (*http.Response, error) {
	res, err := next(req)
	if err != nil {
		if u := (*url.Error)(nil); errors.As(err, &u) {
			err = u.Err // without the URL and its query
		}
		return nil, &failure{message: err.Error()}
	}
	defer res.Body.Close()
	body, err := io.ReadAll(io.LimitReader(res.Body, reply.MaxBytes+1))
	if err != nil {
		return nil, &failure{message: "the response broke off: " + err.Error()}
	}
	if len(body) > reply.MaxBytes {
		return nil, errors.New("the reply is over the limit of 1 MiB; check that DESCRY_BASE_URL is a model's server")
	}
	message, code, found := errorIn(body)
	if !found && res.StatusCode < 300 {
		read := *res
		read.Body = io.NopCloser(bytes.NewReader(body))
		return &read, nil
	}
	f := &failure{
		status: res.StatusCode, message: cmp.Or(message, string(body), http.StatusText(res.StatusCode)),
		body: strings.ToLower(string(body)), retryAfter: retryAfter(res.Header, body),
	}
	if f.status < 300 && code >= 400 && code < 600 {
		f.status = code
	}
	return nil, f
}

// errorIn finds an error that is a string or an object, at the top of body,
// in an array (Gemini) or in a choice (OpenRouter).
func errorIn(body []byte) (message string, code int, found bool) {
	type holder struct {
		Error   any
		Choices []holder
	}
	holders := make([]holder, 1)
	if json.Unmarshal(body, &holders[0]) != nil && json.Unmarshal(body, &holders) != nil || len(holders) == 0 {
		return "", 0, false
	}
	for _, h := range append(holders, holders[0].Choices...) {
		switch e := h.Error.(type) {
		case string:
			return e, 0, e != ""
		case map[string]any:
			message, _ = e["message"].(string)
			code, _ = strconv.Atoi(fmt.Sprint(e["code"]))
			return message, code, len(e) > 0
		}
	}
	return "", 0, false
}

// retryDelay is where Gemini puts what others put in Retry-After.
var retryDelay = regexp.MustCompile(`"retryDelay"\s*:\s*"([\d.]+s)"`)

func retryAfter(h http.Header, body []byte) time.Duration {
	if when, err := http.ParseTime(h.Get("Retry-After")); err == nil {
		return time.Until(when)
	}
	waits := []string{h.Get("Retry-After-Ms") + "ms", h.Get("Retry-After") + "s"}
	if m := retryDelay.FindSubmatch(body); m != nil {
		waits = append(waits, string(m[1]))
	}
	for _, text := range waits {
		if d, err := time.ParseDuration(text); err == nil {
			return d
		}
	}
	return 0
}

// content is a message's text, sent as a string or as a list of parts.
type content string

func (c *content) UnmarshalJSON(data []byte) error {
	var parts []struct{ Type, Text string }
	if json.Unmarshal(data, &parts) != nil {
		return json.Unmarshal(data, (*string)(c))
	}
	for _, p := range parts {
		if p.Type != "thinking" && p.Type != "reasoning" {
			*c += content(p.Text)
		}
	}
	return nil
}

func parseCompletion(body []byte) (Reply, error) {
	var completion struct {
		Choices []struct {
			FinishReason string `json:"finish_reason"`
			Message      struct {
				Content, Refusal, Reasoning content
				ReasoningContent            content `json:"reasoning_content"`
			}
		}
		Usage struct {
			Input  int `json:"prompt_tokens"`
			Output int `json:"completion_tokens"`
			Total  int `json:"total_tokens"`
		}
	}
	if err := json.Unmarshal(body, &completion); err != nil || len(completion.Choices) == 0 {
		return Reply{}, fmt.Errorf("the response is not a chat completion; check DESCRY_BASE_URL. It was: %q", body)
	}
	choice, used := completion.Choices[0], completion.Usage
	message := choice.Message
	rep := Reply{
		// Some servers take the whole answer for reasoning.
		Text: cmp.Or(strings.TrimSpace(string(message.Content)), string(message.ReasoningContent), string(message.Reasoning)),
		// Some count reasoning in the total alone.
		Usage: Usage{InputTokens: max(used.Input, 0), OutputTokens: max(used.Output, used.Total-used.Input, 0)},
	}
	switch {
	case message.Refusal != "":
		rep.Text, rep.Unusable = string(message.Refusal), "the model refused to answer"
	case choice.FinishReason == "length":
		rep.Unusable = reply.CutOff + "; " + reply.CutOffAdvice
	case choice.FinishReason == "content_filter":
		rep.Unusable = "the server's content filter withheld the reply"
	case choice.FinishReason == "error":
		rep.Unusable = "the server failed in the middle of the reply"
	}
	return rep, nil
}
