package vision

import (
	"cmp"
	"context"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"image/png"
	"maps"
	"net/http"
	"net/url"
	"os"
	"strings"
	"sync/atomic"
	"time"
	"unicode"

	"github.com/openai/openai-go/v3"
	"github.com/openai/openai-go/v3/option"
	"github.com/openai/openai-go/v3/packages/param"
	"github.com/openai/openai-go/v3/shared"

	"github.com/descry/descry/internal/imagefile"
	"github.com/descry/descry/internal/model/dialect"
)

const (
	openAIBase     = "https://api.openai.com/v1"
	defaultTimeout = 30 * time.Second
	maxRetries     = 2
	firstBackoff   = 500 * time.Millisecond
)

// client holds its secrets inside functions, where printing cannot reach them.
type client struct {
	chat      openai.ChatCompletionService
	model     string
	dialect   dialect.Dialect
	timeout   time.Duration
	maxTokens int64
	extra     func() map[string]json.RawMessage
	lacks     error // why no call can succeed, or nil
	// A placeholder key such as "none" may be a word on the page, so replies
	// lose only long secrets.
	hideInError, hideInReply func(string) string
	typedBase                string
	manners                  atomic.Pointer[manners] // those of the last call that worked
}

// manners are the parts of a request that servers disagree about.
type manners struct {
	base     string
	capField string // the token cap's name, or empty to send none
	greedy   bool
	schema   bool
	thinking fields // shared between calls, so never changed in place
}

// OpenAI returns a client for OpenAI or any server with its chat completions
// route. It makes no request until the first call. A call retries twice after
// a rate limit or a server's failure, and leaves out an optional parameter
// that the server rejects.
func OpenAI(cfg Config) (Model, error) {
	model := strings.TrimSpace(cfg.Model)
	if model == "" {
		return nil, errors.New("no model is named; set DESCRY_MODEL or --model")
	}
	if cfg.Timeout < 0 {
		return nil, fmt.Errorf("the model timeout %v is negative", cfg.Timeout)
	}
	if cfg.MaxReplyTokens < 0 {
		return nil, fmt.Errorf("the cap of %d tokens on a reply is negative", cfg.MaxReplyTokens)
	}
	d, err := dialect.Choose(cfg.Dialect, model)
	if err != nil {
		return nil, err
	}
	effort, err := effortOf(cfg.Thinking, d)
	if err != nil {
		return nil, err
	}
	extra, err := parseExtra(cfg.ExtraBody)
	if err != nil {
		return nil, err
	}
	address, key := strings.TrimSpace(cfg.BaseURL), cfg.APIKey
	var opts []option.RequestOption
	if address == "" {
		address, key = cmp.Or(os.Getenv("OPENAI_BASE_URL"), openAIBase), cmp.Or(key, os.Getenv("OPENAI_API_KEY"))
		opts = openai.DefaultClientOptions()
	}
	u, err := parseAddress(address)
	if err != nil {
		return nil, err
	}
	if key = strings.TrimPrefix(strings.TrimSpace(key), "Bearer "); strings.ContainsFunc(key, unicode.IsControl) {
		return nil, errors.New("the API key has a line break or another control character in it")
	}
	opts = append(opts, option.WithMaxRetries(0), option.WithMiddleware(authorize(key, u), readResponse))
	secrets := append(stringsIn(cfg.ExtraBody), key)
	c := &client{
		chat: openai.NewChatCompletionService(opts...), model: model, dialect: d, timeout: cmp.Or(cfg.Timeout, defaultTimeout),
		maxTokens: replyCap(cfg.MaxReplyTokens, effort, d), extra: func() map[string]json.RawMessage { return extra },
		hideInError: hider(secrets, u, hiddenInError), hideInReply: hider(secrets, u, hiddenInReply), typedBase: bare(u),
	}
	start := manners{base: usualBase(u), capField: "max_tokens", greedy: d.Greedy, schema: d.Schema, thinking: thinkingFields(effort, u.Hostname(), d)}
	if d.CompletionCap {
		start.capField = "max_completion_tokens"
	}
	c.manners.Store(&start)
	// Not an error yet: a run that the cache serves needs no key.
	if key == "" && start.base == openAIBase {
		c.lacks = errors.New("no API key; set DESCRY_API_KEY, or DESCRY_BASE_URL for a server other than OpenAI's")
	}
	return c, nil
}

// authorize adds the key, and the credentials and query that came with u.
func authorize(key string, u *url.URL) option.Middleware {
	return func(req *http.Request, next option.MiddlewareNext) (*http.Response, error) {
		req.URL.RawQuery = u.RawQuery
		switch {
		case key != "" && isAzure(u):
			req.Header.Set("Api-Key", key)
			fallthrough // an Entra token is taken only as a bearer
		case key != "":
			req.Header.Set("Authorization", "Bearer "+key)
		case u.User != nil:
			req.Header.Set("Authorization", "Basic "+basicAuth(u.User))
		}
		return next(req)
	}
}

func (c *client) Complete(ctx context.Context, req Request) (Reply, error) {
	if err := cmp.Or(ctx.Err(), c.lacks); err != nil {
		return Reply{}, fmt.Errorf("model %s: %w", c.model, err)
	}
	messages, err := c.messages(req)
	if err != nil {
		return Reply{}, err
	}
	callCtx, cancel := context.WithTimeout(ctx, c.timeout)
	defer cancel()
	rep, err := c.persist(callCtx, req, messages)
	rep.Text, rep.Unusable, rep.Usage.Calls = c.hideInReply(rep.Text), c.hideInReply(rep.Unusable), 1
	switch {
	case err == nil:
		return rep, nil
	case ctx.Err() != nil:
		err = ctx.Err()
	case callCtx.Err() != nil:
		err = fmt.Errorf("no answer within %v; allow more with DESCRY_MODEL_TIMEOUT or --model-timeout", c.timeout)
	default:
		err = c.explain(err)
	}
	return rep, fmt.Errorf("model %s at %s: %w", c.model, c.manners.Load().base, err)
}

// persist sends a request until it works or there is no point in going on.
// The SDK's own retries would wait past the deadline and repeat a request
// that has no quota.
func (c *client) persist(ctx context.Context, req Request, messages []openai.ChatCompletionMessageParamUnion) (Reply, error) {
	m := *c.manners.Load()
	for retries := 0; ; {
		var body []byte
		_, err := c.chat.New(ctx, c.params(req, messages, m), option.WithBaseURL(m.base), option.WithResponseBodyInto(&body))
		if err == nil {
			c.manners.Store(&m)
			return parseCompletion(body)
		}
		var f *failure
		if !errors.As(err, &f) {
			return Reply{}, err
		}
		if f.filtered() {
			return Reply{Unusable: "the server's content filter blocked the request"}, nil
		}
		if c.adapt(&m, f) {
			continue
		}
		wait := max(f.retryAfter, firstBackoff<<retries)
		if deadline, _ := ctx.Deadline(); !f.passing() || retries == maxRetries || wait >= time.Until(deadline) {
			return Reply{}, f
		}
		retries++
		select {
		case <-time.After(wait):
		case <-ctx.Done():
			return Reply{}, ctx.Err()
		}
	}
}

// adapt changes the part of m that f objects to, and reports whether it did.
// No change is ever undone, so a call cannot adapt forever.
func (c *client) adapt(m *manners, f *failure) bool {
	switch {
	case f.lacksVision():
		return false
	case f.status == http.StatusNotFound && !f.mentions("model") && m.base != c.typedBase:
		m.base = c.typedBase
	case f.status != http.StatusBadRequest && f.status != http.StatusUnprocessableEntity:
		return false
	case m.greedy && f.mentions("temperature"):
		m.greedy = false
	case m.schema && f.mentions("response_format", "schema", "grammar"):
		m.schema = false
	case m.capField == "max_tokens" && f.mentions("max_completion_tokens"):
		m.capField = "max_completion_tokens"
	case m.capField != "" && f.mentions("max_tokens", "max_completion_tokens"):
		m.capField = ""
	case len(m.thinking) > 0:
		m.thinking = withoutRejected(m.thinking, f)
	default:
		return false
	}
	return true
}

// withoutRejected returns the fields that f does not name. If it names none,
// any of them may be the cause, and none is returned.
func withoutRejected(sent fields, f *failure) fields {
	kept := maps.Clone(sent)
	maps.DeleteFunc(kept, func(name string, _ any) bool { return f.mentions(name) })
	if len(kept) == len(sent) {
		return nil
	}
	return kept
}

func (c *client) params(req Request, messages []openai.ChatCompletionMessageParamUnion, m manners) openai.ChatCompletionNewParams {
	p := openai.ChatCompletionNewParams{Model: c.model, Messages: messages}
	switch m.capField {
	case "max_tokens":
		p.MaxTokens = openai.Int(c.maxTokens)
	case "max_completion_tokens":
		p.MaxCompletionTokens = openai.Int(c.maxTokens)
	}
	if m.greedy {
		p.Temperature = openai.Float(0)
	}
	if m.schema && req.Schema != nil {
		p.ResponseFormat.OfJSONSchema = &shared.ResponseFormatJSONSchemaParam{
			JSONSchema: shared.ResponseFormatJSONSchemaJSONSchemaParam{Name: "reply", Schema: req.Schema},
		}
	}
	added := fields{}
	maps.Copy(added, m.thinking)
	for name, value := range c.extra() {
		if added[name] = value; string(value) == "null" {
			added[name] = param.Omit
		}
	}
	p.SetExtraFields(added)
	return p
}

func (c *client) messages(req Request) ([]openai.ChatCompletionMessageParamUnion, error) {
	var messages []openai.ChatCompletionMessageParamUnion
	switch {
	case req.System == "":
	case c.dialect.NoSystem:
		req.Prompt = req.System + "\n\n" + req.Prompt
	default:
		messages = append(messages, openai.SystemMessage(req.System))
	}
	if len(req.Images) == 0 {
		return append(messages, openai.UserMessage(req.Prompt)), nil
	}
	var parts []openai.ChatCompletionContentPartUnionParam
	for _, img := range req.Images {
		data, err := dataURL(img)
		if err != nil {
			return nil, err
		}
		parts = append(parts, openai.ImageContentPart(openai.ChatCompletionContentPartImageImageURLParam{URL: data, Detail: c.dialect.Detail}))
	}
	return append(messages, openai.UserMessage(append(parts, openai.TextContentPart(req.Prompt)))), nil
}

// dataURL encodes img as PNG: JPEG blurs small text and saves no tokens.
func dataURL(img image.Image) (string, error) {
	if img == nil || img.Bounds().Empty() {
		return "", errEmptyImage
	}
	const prefix = "data:image/png;base64,"
	if screen, ok := img.(*image.RGBA); ok && screen.Opaque() {
		return prefix + base64.StdEncoding.EncodeToString(imagefile.Encode(screen)), nil
	}
	var out strings.Builder
	out.WriteString(prefix)
	b64 := base64.NewEncoder(base64.StdEncoding, &out)
	encoder := png.Encoder{CompressionLevel: png.BestSpeed}
	err := errors.Join(encoder.Encode(b64, img), b64.Close())
	return out.String(), err
}
