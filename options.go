package descry

import (
	"encoding/json"
	"fmt"
	"log/slog"
	"net/url"
	"time"

	"github.com/descry/descry/vision"
)

// Options configures a [Client]. A field left at zero takes the environment
// variable named beside it, then its default. Printing, logging or marshalling
// Options never shows the key or ExtraBody.
type Options struct {
	// Model names a model on an OpenAI-compatible server. Without one, nothing
	// leaves the machine. DESCRY_MODEL.
	Model string
	// BaseURL is that server; the default is OpenAI. DESCRY_BASE_URL.
	BaseURL string
	// APIKey is its key. DESCRY_API_KEY, then OPENAI_API_KEY, which is never
	// sent to a BaseURL.
	APIKey string
	// Vision replaces the OpenAI-compatible client with your own model. Model
	// then only picks the dialect.
	Vision vision.Model `json:"-"`
	// Dialect is how the model writes coordinates; the default follows from its
	// name. DESCRY_DIALECT.
	Dialect string
	// Thinking is "off", an effort ("low", "medium" or "high"), or "auto": off in
	// the qwen3 dialect, and otherwise up to the server. DESCRY_THINKING; auto.
	Thinking string
	// MaxReplyTokens caps one reply, thinking included. DESCRY_MAX_REPLY_TOKENS;
	// 1,024 to 8,192, by dialect.
	MaxReplyTokens int
	// ExtraBody is a JSON object whose fields are added to every request to the
	// server. A null removes a field. DESCRY_EXTRA_BODY.
	ExtraBody string
	// Refine is "auto", to ask again on an enlarged crop when an answer is small
	// or doubtful, "always" or "off". DESCRY_REFINE; auto.
	Refine string
	// MinConfidence is the floor for a model's answer. DESCRY_MIN_CONFIDENCE; 0.85.
	MinConfidence float64

	// Rungs are those that a lookup may use, always cheapest first. DESCRY_RUNGS,
	// with commas; semantic, cache, text, outline, model.
	Rungs []string
	// Timeout is how long a lookup waits for its target, OCR and model time
	// aside. DESCRY_TIMEOUT; 5 s.
	Timeout time.Duration
	// ModelTimeout bounds one model call. DESCRY_MODEL_TIMEOUT; 30 s.
	ModelTimeout time.Duration
	// OCR is the engine that reads screenshots: "ppocr", "tesseract", or "auto" for
	// PP-OCR if "descry install" has fetched it and it has the Languages. DESCRY_OCR; auto.
	OCR string
	// Languages are by Tesseract's names, such as "eng+deu". DESCRY_LANGUAGES; all
	// that PP-OCR has, or with Tesseract, English and Chinese.
	Languages string
	// NoFlutterSemantics keeps descry from switching on the semantics of a
	// Flutter app, which is then read from its pixels. DESCRY_NO_FLUTTER_SEMANTICS.
	NoFlutterSemantics bool

	// MaxCalls and MaxTokens bound the client's use of the model. A negative
	// value, or 0 in the variable, allows none. DESCRY_MAX_CALLS; 500.
	// DESCRY_MAX_TOKENS; 2,000,000.
	MaxCalls, MaxTokens int
	// MaxLookupCalls and MaxLookupTokens bound one lookup in the same way.
	// DESCRY_MAX_LOOKUP_CALLS; 16. DESCRY_MAX_LOOKUP_TOKENS; 80,000.
	MaxLookupCalls, MaxLookupTokens int

	// Heal says what happens when a [Locator.Selector] matches nothing: "off"
	// fails, "warn" fails and reports what it would have used, and "on" uses it.
	// A selector that has drifted to another element is treated alike, except
	// that "off" follows it and logs a warning.
	// DESCRY_HEAL; off.
	Heal string
	// OutlineSize is how many of the page's controls the outline rung lists for
	// the model. DESCRY_OUTLINE_SIZE; 40.
	OutlineSize int
	// MaxOutlineCalls and MaxOutlineTokens bound that rung in one lookup.
	// DESCRY_MAX_OUTLINE_CALLS; 5. DESCRY_MAX_OUTLINE_TOKENS; 6,000.
	MaxOutlineCalls, MaxOutlineTokens int
	// ProposeSelectors has the model write selectors rather than pick from the
	// list. DESCRY_PROPOSE_SELECTORS.
	ProposeSelectors bool

	// Mask lists what is painted out before a pixel reaches a model, the cache
	// or a report: selectors, and boxes written "x,y,width,height" in CSS
	// pixels. Password fields always are. Only boxes apply to a [Screen].
	// DESCRY_MASK, with semicolons.
	Mask []string

	// Dir holds cache/, to commit, and runs/, to ignore. DESCRY_DIR; .descry at
	// the root of the module or repository.
	Dir string
	// ReadOnly uses the cache without writing to it. DESCRY_READ_ONLY.
	ReadOnly bool
	// RunID groups the events of several processes. DESCRY_RUN_ID.
	RunID string
	// Screenshots says which lookups save a picture for the report: "auto" (all
	// but those that the DOM answered as expected), "always" or "never".
	// DESCRY_SCREENSHOTS; auto.
	Screenshots string
	// Replay is a folder of recorded replies that stands in for the model.
	// DESCRY_REPLAY.
	Replay string
	// Record calls the model and saves its replies in Replay. DESCRY_RECORD.
	Record bool

	// Chrome is the browser that [Client.Open] launches. DESCRY_CHROME; found on
	// PATH or in the usual places, and never downloaded.
	Chrome string
	// Headed shows that browser's windows. DESCRY_HEADED.
	Headed bool
	// Viewport is the size of its pages. DESCRY_VIEWPORT; 1280x800.
	Viewport Viewport
	// DPR is their device pixel ratio. DESCRY_DPR; 1.
	DPR float64
	// BrowserFlags are added to its command line, such as "--lang=de".
	// DESCRY_BROWSER_FLAGS, with spaces.
	BrowserFlags []string

	// Logger receives a record of each lookup, and warnings. With none, only
	// the warnings go to [slog.Default].
	Logger *slog.Logger `json:"-"`
}

// shownOptions has the fields of Options without its methods.
type shownOptions Options

func (o Options) shown() shownOptions {
	const hidden = "[hidden]"
	if o.APIKey != "" {
		o.APIKey = hidden
	}
	if o.ExtraBody != "" {
		o.ExtraBody = hidden
	}
	if u, err := url.Parse(o.BaseURL); err != nil || u.User != nil || u.RawQuery != "" || u.Opaque != "" {
		o.BaseURL = hidden
	}
	o.Vision = nil // it may hold a key of its own
	return shownOptions(o)
}

// Format implements [fmt.Formatter].
func (o Options) Format(f fmt.State, verb rune) { fmt.Fprintf(f, fmt.FormatString(f, verb), o.shown()) }

// MarshalJSON implements [json.Marshaler].
func (o Options) MarshalJSON() ([]byte, error) { return json.Marshal(o.shown()) }
