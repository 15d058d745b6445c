package main

import (
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"github.com/descry/descry"
	"github.com/descry/descry/internal/setting"
)

// parsed is a flag that reads its value as the matching variable is read.
type parsed[T any] struct {
	field *T
	parse func(string) (T, error)
	kind  string
}

func (p parsed[T]) Set(s string) (err error) { *p.field, err = p.parse(s); return err }
func (p parsed[T]) Type() string             { return p.kind }
func (p parsed[T]) String() string           { return "" }

// dirFlag adds the flag of every command that uses the store.
func dirFlag(cmd *cobra.Command, o *descry.Options) {
	cmd.PersistentFlags().StringVar(&o.Dir, "dir", "", "`folder` for cache/ and runs/ (DESCRY_DIR; default .descry at the project's root)")
}

// lookupFlags adds the flags of every command that looks things up. The key has
// none, since other users can read a command line.
func lookupFlags(cmd *cobra.Command, o *descry.Options) {
	dirFlag(cmd, o)
	f := cmd.Flags()
	f.StringVar(&o.Model, "model", "", "`name` of the model (DESCRY_MODEL); its key goes in DESCRY_API_KEY")
	f.StringVar(&o.BaseURL, "base-url", "", "`URL` of an OpenAI-compatible server (DESCRY_BASE_URL)")
	f.StringVar(&o.Dialect, "dialect", "", "the model's coordinate `dialect` (DESCRY_DIALECT; default from its name)")
	f.StringVar(&o.Thinking, "thinking", "", "the model's `effort`: auto, off, low, medium or high (DESCRY_THINKING; default auto)")
	f.IntVar(&o.MaxReplyTokens, "max-reply-tokens", 0, "`count` of tokens that one reply may take (DESCRY_MAX_REPLY_TOKENS; default by dialect)")
	f.StringVar(&o.ExtraBody, "extra-body", "", "`JSON` object of fields to add to each request; one with a secret goes in DESCRY_EXTRA_BODY")
	f.StringSliceVar(&o.Rungs, "rungs", nil, "`rungs` to use (DESCRY_RUNGS; default semantic,cache,text,outline,model)")
	f.StringVar(&o.Refine, "refine", "", "`when` to ask again on a crop: auto, always or off (DESCRY_REFINE; default auto)")
	f.StringVar(&o.Heal, "heal", "", "`mode` for a selector that matches nothing or has drifted: off, warn or on (DESCRY_HEAL; default off)")
	f.StringVar(&o.Screenshots, "screenshots", "", "`when` to save a picture for the report: auto, always or never (DESCRY_SCREENSHOTS; default auto)")
	f.StringVar(&o.OCR, "ocr", "", "`engine` that reads screenshots: auto, ppocr or tesseract (DESCRY_OCR; default auto)")
	f.StringVar(&o.Languages, "languages", "", "`languages` to read, such as eng+deu (DESCRY_LANGUAGES)")
	f.BoolVar(&o.NoFlutterSemantics, "no-flutter-semantics", false, "do not switch on a Flutter app's semantics (DESCRY_NO_FLUTTER_SEMANTICS)")
	f.StringArrayVar(&o.Mask, "mask", nil, "`selector` or x,y,width,height to paint out; may be repeated (DESCRY_MASK)")
	f.BoolVar(&o.ReadOnly, "read-only", false, "do not write to the cache (DESCRY_READ_ONLY)")
	f.StringVar(&o.Replay, "replay", "", "`folder` of recorded replies to use in place of the model (DESCRY_REPLAY)")
	f.BoolVar(&o.Record, "record", false, "call the model and save its replies in the --replay folder (DESCRY_RECORD)")
	f.Var(parsed[float64]{&o.MinConfidence, setting.Fraction, "number"}, "min-confidence", "floor for a model's answer (DESCRY_MIN_CONFIDENCE; default 0.85)")
	f.Var(parsed[int]{&o.MaxCalls, setting.Limit, "count"}, "max-calls", "most model calls in all (DESCRY_MAX_CALLS; default 500)")
	f.Var(parsed[int]{&o.MaxTokens, setting.Limit, "count"}, "max-tokens", "most tokens in all (DESCRY_MAX_TOKENS; default 2000000)")
	f.Var(parsed[time.Duration]{&o.Timeout, setting.Duration, "time"}, "timeout", "how long to wait for a target (DESCRY_TIMEOUT; default 5s)")
	f.Var(parsed[time.Duration]{&o.ModelTimeout, setting.Duration, "time"}, "model-timeout", "limit on one model call (DESCRY_MODEL_TIMEOUT; default 30s)")
}

// newClient is descry.New, with its errors counted as bad usage.
func newClient(o descry.Options) (*descry.Client, error) {
	d, err := descry.New(o)
	if err != nil {
		return nil, exit{exitUsage, err}
	}
	return d, nil
}

func usagef(format string, args ...any) error { return exit{exitUsage, fmt.Errorf(format, args...)} }
