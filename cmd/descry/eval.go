package main

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/descry/descry"
	"github.com/descry/descry/fallback"
	"github.com/descry/descry/internal/engine"
	"github.com/descry/descry/internal/eval"
)

// evaluator is the state of the eval command.
type evaluator struct {
	opts                        descry.Options
	filter                      eval.Filter
	images, format, out         string
	alone, cache, restart, json bool
}

func evalCommand() *cobra.Command {
	e := &evaluator{}
	cmd := &cobra.Command{
		Use:   "eval CASES.json",
		Short: "Score a model and the ladder on screenshots with known answers",
		Long: `Score a model and the ladder on screenshots with known answers, in descry's own format, ScreenSpot's or ScreenSpot-Pro's.

A run that was interrupted resumes if its cases and settings are the same. It has no budget unless you give one.`,
		Example: `  descry eval cases.json --variant base --dpr 1 --model gpt-5.4 --alone --out misses.html`,
		Args:    cobra.ExactArgs(1),
		RunE:    func(cmd *cobra.Command, args []string) error { return classify(e.run(cmd, args[0])) },
	}
	lookupFlags(cmd, &e.opts)
	f := cmd.Flags()
	for _, name := range [...]string{"heal", "timeout", "screenshots"} { // a screenshot has no selector, wait or log
		f.Lookup(name).Hidden = true
	}
	f.Lookup("max-calls").Usage = "most model calls in all (DESCRY_MAX_CALLS; default no limit)"
	f.Lookup("max-tokens").Usage = "most tokens in all (DESCRY_MAX_TOKENS; default no limit)"
	f.StringVar(&e.images, "images", "", "`folder` of the screenshots (default beside the cases)")
	f.StringVar(&e.format, "format", "", "`name` of the format: corpus, screenspot or screenspot-pro (default from the fields)")
	f.StringSliceVar(&e.filter.Kinds, "kind", nil, "only cases of these `kinds`")
	f.StringSliceVar(&e.filter.Pages, "page", nil, "only cases on these `pages` or applications")
	f.StringSliceVar(&e.filter.Variants, "variant", nil, "only cases of these `variants`")
	f.StringSliceVar(&e.filter.DPRs, "dpr", nil, "only cases at these device pixel `ratios`")
	f.IntVar(&e.filter.Limit, "limit", 0, "only the first `count` cases")
	f.BoolVar(&e.alone, "alone", false, "also score the model alone: asked once, its first box, no gate")
	f.BoolVar(&e.cache, "cache", false, "read and write the cache, which is otherwise left out")
	f.BoolVar(&e.restart, "restart", false, "do not resume")
	f.BoolVar(&e.json, "json", false, "print the scores and every answer as JSON")
	f.StringVar(&e.out, "out", "", "save a contact sheet of the misses as this HTML `file`")
	return cmd
}

func (e *evaluator) run(cmd *cobra.Command, path string) error {
	if cmd.Flags().Changed("limit") && e.filter.Limit < 1 {
		return usagef("--limit must be at least 1")
	}
	cases, err := eval.Load(path, e.images, e.format)
	if err == nil {
		cases, err = eval.Select(cases, e.filter)
	}
	if err != nil {
		return exit{exitUsage, err}
	}
	cfg, settings, err := e.config(cmd)
	if err != nil {
		return err
	}
	journal, err := eval.OpenJournal(cfg.Dir, cases, settings)
	if err == nil && e.restart {
		err = journal.Clear()
	}
	if err != nil {
		return exit{exitUsage, err}
	}
	if journal.Len() > 0 {
		fmt.Fprintf(cmd.ErrOrStderr(), "resuming with %d of %d cases done; --restart starts over\n", journal.Len(), len(cases))
	}
	result, err := eval.Runner{Config: cfg, Alone: e.alone, Journal: journal, Progress: cmd.ErrOrStderr()}.Run(cmd.Context(), cases)
	if err == nil {
		err = e.print(cmd, result)
	}
	if err == nil {
		return journal.Clear()
	}
	if journal.Len() > 0 {
		return exit{statusOf(err), fmt.Errorf("%w\n%d of %d cases are saved; run it again to resume", err, journal.Len(), len(cases))}
	}
	return err
}

// config returns the client's configuration, and a text that differs whenever
// a score could.
func (e *evaluator) config(cmd *cobra.Command) (cfg engine.Config, settings string, err error) {
	unlimited(&e.opts)
	d, err := newClient(e.opts)
	if err != nil {
		return cfg, "", err
	}
	defer d.Close()
	client := (*engine.Client)(d)
	cfg = client.Config()
	if err := masksSuitImages(cfg); err != nil {
		return cfg, "", err
	}
	cfg.Unlogged = true
	cfg.Rungs = slices.DeleteFunc(slices.Clone(cfg.Rungs), func(rung fallback.Source) bool { return rung == fallback.Cache && !e.cache })
	var ocr string
	if slices.Contains(cfg.Rungs, fallback.Text) {
		if ocr, _, err = client.Reader().Check(cmd.Context()); err != nil {
			fmt.Fprintln(cmd.ErrOrStderr(), "descry: the text rung will pass:", err)
		}
	}
	if cfg.Model == nil && !e.alone {
		fmt.Fprintln(cmd.ErrOrStderr(), "descry: no model is set, so this scores the ladder without one")
	}
	return cfg, fmt.Sprintf("%#v", []any{
		version(), ocr, e.alone, cfg.ModelName, cfg.Dialect, cfg.Refine, cfg.Rungs, cfg.MinConfidence, cfg.Languages, cfg.MaskBoxes,
		cmp.Or(e.opts.BaseURL, variable("DESCRY_BASE_URL")), cmp.Or(e.opts.Replay, variable("DESCRY_REPLAY")), e.opts.Record, variable("DESCRY_RECORD"),
	}), nil
}

func variable(name string) string { return strings.TrimSpace(os.Getenv(name)) }

// unlimited lifts the run's budget, unless the user gave one.
func unlimited(opts *descry.Options) {
	if opts.MaxCalls == 0 && variable("DESCRY_MAX_CALLS") == "" {
		opts.MaxCalls = math.MaxInt
	}
	if opts.MaxTokens == 0 && variable("DESCRY_MAX_TOKENS") == "" {
		opts.MaxTokens = math.MaxInt
	}
}

// print shows the result, and returns an error if a case in it failed.
func (e *evaluator) print(cmd *cobra.Command, result *eval.Result) error {
	if e.json {
		printJSON(cmd, result)
	} else {
		result.Print(cmd.OutOrStdout())
	}
	if e.out != "" {
		if err := saveAs(e.out, result.Sheet); err != nil {
			return err
		}
	}
	for _, c := range result.Cases {
		for _, a := range []*eval.Answer{&c.Ladder, c.Alone} {
			if a != nil && a.Grade == eval.Failed {
				return errors.New("the scores are incomplete, since cases failed; the first: " + strings.TrimPrefix(a.Reason, "descry: "))
			}
		}
	}
	return nil
}
