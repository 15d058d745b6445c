package descry

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/descry/descry/fallback"
	"github.com/descry/descry/internal/browser"
	"github.com/descry/descry/internal/engine"
	"github.com/descry/descry/internal/model/confidence"
	"github.com/descry/descry/internal/read/text"
	"github.com/descry/descry/internal/setting"
	"github.com/descry/descry/vision"
)

// The defaults of [Options], whose fields say what each means.
const (
	defaultTimeout      = 5 * time.Second
	defaultModelTimeout = 30 * time.Second
	defaultOutlineSize  = 40 // controls

	// Budgets for the model: of a client, of one lookup, and of its outline rung.
	defaultMaxCalls, defaultMaxTokens         = 500, 2_000_000
	defaultLookupCalls, defaultLookupTokens   = 16, 80_000
	defaultOutlineCalls, defaultOutlineTokens = 5, 6000
)

// fromEnvironment fills the zero fields of o from their variables.
func (o *Options) fromEnvironment() error {
	if len(o.Rungs) == 0 {
		o.Rungs = []string{os.Getenv("DESCRY_RUNGS")}
	}
	if len(o.Mask) == 0 {
		o.Mask = strings.Split(os.Getenv("DESCRY_MASK"), ";")
	}
	if len(o.BrowserFlags) == 0 {
		o.BrowserFlags = setting.Flags(os.Getenv("DESCRY_BROWSER_FLAGS"))
	}
	return errors.Join(
		setting.Fill(&o.Model, "DESCRY_MODEL", setting.Text),
		setting.Fill(&o.BaseURL, "DESCRY_BASE_URL", setting.Text),
		setting.Fill(&o.APIKey, "DESCRY_API_KEY", setting.Text),
		setting.Fill(&o.Dialect, "DESCRY_DIALECT", setting.Text),
		setting.Fill(&o.Thinking, "DESCRY_THINKING", setting.Text),
		setting.Fill(&o.MaxReplyTokens, "DESCRY_MAX_REPLY_TOKENS", strconv.Atoi),
		setting.Fill(&o.ExtraBody, "DESCRY_EXTRA_BODY", setting.Text),
		setting.Fill(&o.Refine, "DESCRY_REFINE", setting.Text),
		setting.Fill(&o.MinConfidence, "DESCRY_MIN_CONFIDENCE", setting.Fraction),
		setting.Fill(&o.Timeout, "DESCRY_TIMEOUT", setting.Duration),
		setting.Fill(&o.ModelTimeout, "DESCRY_MODEL_TIMEOUT", setting.Duration),
		setting.Fill(&o.OCR, "DESCRY_OCR", setting.Text),
		setting.Fill(&o.Languages, "DESCRY_LANGUAGES", setting.Text),
		setting.Fill(&o.NoFlutterSemantics, "DESCRY_NO_FLUTTER_SEMANTICS", setting.Switch),
		setting.Fill(&o.MaxCalls, "DESCRY_MAX_CALLS", setting.Limit),
		setting.Fill(&o.MaxTokens, "DESCRY_MAX_TOKENS", setting.Limit),
		setting.Fill(&o.MaxLookupCalls, "DESCRY_MAX_LOOKUP_CALLS", setting.Limit),
		setting.Fill(&o.MaxLookupTokens, "DESCRY_MAX_LOOKUP_TOKENS", setting.Limit),
		setting.Fill(&o.Heal, "DESCRY_HEAL", setting.Text),
		setting.Fill(&o.OutlineSize, "DESCRY_OUTLINE_SIZE", setting.Limit),
		setting.Fill(&o.MaxOutlineCalls, "DESCRY_MAX_OUTLINE_CALLS", setting.Limit),
		setting.Fill(&o.MaxOutlineTokens, "DESCRY_MAX_OUTLINE_TOKENS", setting.Limit),
		setting.Fill(&o.ProposeSelectors, "DESCRY_PROPOSE_SELECTORS", setting.Switch),
		setting.Fill(&o.Screenshots, "DESCRY_SCREENSHOTS", setting.Text),
		setting.Fill(&o.Dir, "DESCRY_DIR", setting.Text),
		setting.Fill(&o.ReadOnly, "DESCRY_READ_ONLY", setting.Switch),
		setting.Fill(&o.RunID, "DESCRY_RUN_ID", setting.Text),
		setting.Fill(&o.Replay, "DESCRY_REPLAY", setting.Text),
		setting.Fill(&o.Record, "DESCRY_RECORD", setting.Switch),
		setting.Fill(&o.Chrome, "DESCRY_CHROME", setting.Text),
		setting.Fill(&o.Headed, "DESCRY_HEADED", setting.Switch),
		setting.Fill(&o.Viewport, "DESCRY_VIEWPORT", setting.Viewport),
		setting.Fill(&o.DPR, "DESCRY_DPR", setting.Ratio),
	)
}

// config resolves and checks the options.
func (o Options) config() (cfg engine.Config, err error) {
	if err := o.fromEnvironment(); err != nil {
		return cfg, err
	}
	if !(o.MinConfidence >= 0 && o.MinConfidence <= 1) {
		return cfg, fmt.Errorf("the minimum confidence is %g; give a number from 0 to 1", o.MinConfidence)
	}
	if o.Timeout < 0 || o.ModelTimeout < 0 {
		return cfg, errors.New("a timeout is negative")
	}
	cfg = engine.Config{
		ModelName: o.Model, Dialect: strings.ToLower(o.Dialect), Refine: strings.ToLower(o.Refine),
		MinConfidence:   cmp.Or(o.MinConfidence, confidence.Floor),
		Timeout:         cmp.Or(o.Timeout, defaultTimeout),
		ModelTimeout:    cmp.Or(o.ModelTimeout, defaultModelTimeout),
		MaxCalls:        cmp.Or(o.MaxCalls, defaultMaxCalls),
		MaxTokens:       cmp.Or(o.MaxTokens, defaultMaxTokens),
		MaxLookupCalls:  cmp.Or(o.MaxLookupCalls, defaultLookupCalls),
		MaxLookupTokens: cmp.Or(o.MaxLookupTokens, defaultLookupTokens),
		ReadOnly:        o.ReadOnly, RunID: o.RunID, Languages: o.Languages, Chrome: o.Chrome,
		OutlineSize:      cmp.Or(o.OutlineSize, defaultOutlineSize),
		MaxOutlineCalls:  cmp.Or(o.MaxOutlineCalls, defaultOutlineCalls),
		MaxOutlineTokens: cmp.Or(o.MaxOutlineTokens, defaultOutlineTokens),
		ProposeSelectors: o.ProposeSelectors, Logger: o.Logger,
		Headed:       o.Headed,
		Viewport:     cmp.Or(o.Viewport, Viewport{Width: browser.DefaultWidth, Height: browser.DefaultHeight}),
		DPR:          cmp.Or(o.DPR, 1),
		BrowserFlags: slices.Clone(o.BrowserFlags),
	}
	if err := checkBrowser(cfg); err != nil {
		return cfg, err
	}
	cfg.NoFlutterSemantics = o.NoFlutterSemantics
	if cfg.OutlineSize < 0 {
		return cfg, errors.New("the outline size must be at least 1")
	}
	if cfg.Heal, err = choose("heal mode", o.Heal, "off", "warn", "on"); err != nil {
		return cfg, err
	}
	if cfg.Screenshots, err = choose("screenshots mode", o.Screenshots, "auto", "always", "never"); err != nil {
		return cfg, err
	}
	if cfg.OCR, err = choose("OCR engine", o.OCR, text.Engines()...); err != nil {
		return cfg, err
	}
	if cfg.Rungs, err = parseRungs(o.Rungs); err != nil {
		return cfg, err
	}
	if cfg.MaskSelectors, cfg.MaskBoxes, err = parseMasks(o.Mask); err != nil {
		return cfg, err
	}
	cfg.Root = projectRoot()
	if cfg.Dir, err = filepath.Abs(cmp.Or(o.Dir, filepath.Join(cfg.Root, ".descry"))); err != nil {
		return cfg, err
	}
	cfg.Model, err = o.model()
	return cfg, err
}

// checkBrowser checks the settings of the browser that is launched.
func checkBrowser(cfg engine.Config) error {
	if err := setting.CheckViewport(cfg.Viewport); err != nil {
		return fmt.Errorf("the viewport is %gx%g; %w", cfg.Viewport.Width, cfg.Viewport.Height, err)
	}
	if err := setting.CheckRatio(cfg.DPR); err != nil {
		return fmt.Errorf("the pixel ratio is %g; %w", cfg.DPR, err)
	}
	for _, flag := range cfg.BrowserFlags {
		if !strings.HasPrefix(flag, "--") { // the browser would open it as a page
			return fmt.Errorf("browser flag %q must start with two dashes, as in --lang=de", flag)
		}
	}
	return nil
}

// model returns the model that the options name, or nil.
func (o Options) model() (model vision.Model, err error) {
	switch {
	case o.Replay != "" && !o.Record:
		return vision.Replay(o.Replay), nil
	case o.Record && o.Replay == "":
		return nil, errors.New("there is no folder to record into; set DESCRY_REPLAY or --replay")
	case o.Vision != nil:
		model = o.Vision
	case o.Model != "":
		model, err = vision.OpenAI(vision.Config{
			Model: o.Model, BaseURL: o.BaseURL, APIKey: o.APIKey, Dialect: strings.ToLower(o.Dialect), Timeout: o.ModelTimeout,
			Thinking: o.Thinking, MaxReplyTokens: o.MaxReplyTokens, ExtraBody: o.ExtraBody,
		})
	case o.Record:
		return nil, errors.New("there is no model to record; set DESCRY_MODEL or --model")
	}
	if err == nil && o.Record {
		model = vision.Record(model, o.Replay, cmp.Or(o.Model, fmt.Sprintf("%T", model)))
	}
	return model, err
}

// choose returns the choice that value names, or the first if it is empty.
func choose(what, value string, choices ...string) (string, error) {
	choice := cmp.Or(strings.ToLower(value), choices[0])
	if !slices.Contains(choices, choice) {
		return "", fmt.Errorf("there is no %s %q; choose from %v", what, value, choices)
	}
	return choice, nil
}

func parseRungs(names []string) ([]fallback.Source, error) {
	all := []fallback.Source{fallback.Semantic, fallback.Cache, fallback.Text, fallback.Outline, fallback.Model}
	var rungs []fallback.Source
	for _, name := range strings.FieldsFunc(strings.Join(names, ","), func(r rune) bool { return r == ',' || unicode.IsSpace(r) }) {
		rung := fallback.Source(strings.ToLower(name))
		if !slices.Contains(all, rung) && rung != fallback.Selector { // a selector always runs
			return nil, fmt.Errorf("there is no rung %q; choose from %v", name, all)
		}
		rungs = append(rungs, rung)
	}
	if len(rungs) == 0 {
		return all, nil
	}
	return rungs, nil
}

// parseMasks tells boxes from selectors, none of which starts like a number.
func parseMasks(masks []string) (selectors []string, boxes []Box, err error) {
	for _, m := range masks {
		switch m = strings.TrimSpace(m); {
		case m == "":
		case !strings.ContainsAny(m[:1], "-0123456789"):
			selectors = append(selectors, m)
		default:
			var b Box
			_, err := fmt.Sscanln(strings.ReplaceAll(m, ",", " "), &b.X, &b.Y, &b.W, &b.H)
			if sum := b.X + b.Y + b.W + b.H; err != nil || b.W <= 0 || b.H <= 0 || math.IsNaN(sum) || math.IsInf(sum, 0) {
				return nil, nil, fmt.Errorf("mask %q is neither a selector nor a box written x,y,width,height", m)
			}
			boxes = append(boxes, b)
		}
	}
	return selectors, boxes, nil
}

// projectRoot returns the nearest folder, from the working one up, that holds a
// Go module or a repository. Without one it is the working folder.
func projectRoot() string {
	working, err := os.Getwd()
	for previous, dir := "", working; err == nil && dir != previous; previous, dir = dir, filepath.Dir(dir) {
		for _, marker := range [...]string{"go.mod", ".git"} {
			if _, err := os.Stat(filepath.Join(dir, marker)); err == nil {
				return dir
			}
		}
	}
	return working
}
