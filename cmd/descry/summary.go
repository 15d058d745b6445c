package main

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/descry/descry"
	"github.com/descry/descry/internal/engine"
	"github.com/descry/descry/internal/event"
)

func summaryCommand() *cobra.Command {
	var (
		opts          descry.Options
		reset, asJSON bool
	)
	cmd := &cobra.Command{
		Use:   "summary",
		Short: "Sum up a run, and fail if anything healed",
		Long: `Sum up a run, and exit with status 1 if any selector healed or would have.

The run is the lookups that were logged with DESCRY_RUN_ID or, without it, all since the last --reset.
It exits with status 2 if the folder or the run ID that it was given has no events, unless --reset began that run.`,
		Example: "  descry summary --reset && go test -count=1 ./... && descry summary",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			cfg, err := configOf(opts)
			if err != nil {
				return err
			}
			if reset {
				if err := event.Reset(event.Dir(cfg.Dir), cfg.RunID); err != nil {
					return exit{exitUsage, err}
				}
				return nil
			}
			run, err := readRun(cmd, cfg)
			if err != nil {
				return err
			}
			summary := run.Summary()
			if asJSON {
				printJSON(cmd, summary)
			} else {
				summary.Print(cmd.OutOrStdout())
			}
			given := cmp.Or(opts.Dir, os.Getenv("DESCRY_DIR"), cfg.RunID) != ""
			if given && len(run.Events) == 0 && !run.Begun {
				return usagef("no such run; if it may make no lookup, begin it with descry summary --reset")
			}
			if len(summary.Heals) > 0 {
				return exit{exitRefused, errors.New("selectors need fixing; descry report shows each, with a patch")}
			}
			return nil
		},
	}
	dirFlag(cmd, &opts)
	cmd.Flags().BoolVar(&reset, "reset", false, "start a new run, and print nothing")
	cmd.Flags().BoolVar(&asJSON, "json", false, "print it as JSON")
	cmd.MarkFlagsMutuallyExclusive("reset", "json")
	return cmd
}

// configOf resolves options as a client would.
func configOf(opts descry.Options) (engine.Config, error) {
	d, err := newClient(opts)
	if err != nil {
		return engine.Config{}, err
	}
	return (*engine.Client)(d).Config(), d.Close()
}

// readRun reads the current run, and warns of what could make it look better
// than it was.
func readRun(cmd *cobra.Command, cfg engine.Config) (event.Run, error) {
	run, err := event.Read(event.Dir(cfg.Dir), cfg.RunID)
	if err != nil {
		return run, exit{exitUsage, err}
	}
	if len(run.Events) == 0 {
		fmt.Fprintf(cmd.ErrOrStderr(), "descry: %s holds nothing for this run; check --dir and DESCRY_RUN_ID, and that go test did not use its cache\n", run.Dir)
	}
	if run.Damaged > 0 {
		fmt.Fprintf(cmd.ErrOrStderr(), "descry: damaged lines skipped in %s: %d\n", run.Dir, run.Damaged)
	}
	return run, nil
}

func printJSON(cmd *cobra.Command, v any) {
	enc := json.NewEncoder(cmd.OutOrStdout())
	enc.SetEscapeHTML(false)
	_ = enc.Encode(v) // fails only if no one is reading
}
