package main

import (
	"fmt"
	"io"
	"strconv"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/spf13/cobra"

	"github.com/descry/descry"
	"github.com/descry/descry/fingerprint"
	"github.com/descry/descry/internal/engine"
	"github.com/descry/descry/internal/heal"
	"github.com/descry/descry/internal/setting"
)

func cacheCommand() *cobra.Command {
	var opts descry.Options
	cmd := &cobra.Command{Use: "cache", Short: "List and prune stored answers, and reject heals", Args: cobra.NoArgs, RunE: listCache(&opts)}
	dirFlag(cmd, &opts)
	cmd.AddCommand(
		&cobra.Command{Use: "list", Short: "List stored answers", Args: cobra.NoArgs, RunE: listCache(&opts)},
		pruneCommand(&opts),
		rejectCommand(&opts),
	)
	return cmd
}

func listCache(opts *descry.Options) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, _ []string) error {
		d, err := newClient(*opts)
		if err != nil {
			return err
		}
		defer d.Close()
		cache := (*engine.Client)(d).Cache()
		entries, err := cache.List(cmd.Context())
		if err != nil {
			return classify(err)
		}
		printEntries(cmd.OutOrStdout(), entries)
		others, err := records((*engine.Client)(d))
		printRecords(cmd.OutOrStdout(), others)
		fmt.Fprintf(cmd.OutOrStdout(), "answers in %s: %d\n", cache.Dir, len(entries)+len(others))
		return classify(err)
	}
}

func pruneCommand(opts *descry.Options) *cobra.Command {
	var prune fingerprint.PruneOptions
	cmd := &cobra.Command{
		Use: "prune", Short: "Remove damaged answers and, if asked, those that are no longer used", Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			d, err := newClient(*opts)
			if err != nil {
				return err
			}
			defer d.Close()
			entries, err := (*engine.Client)(d).Cache().Prune(cmd.Context(), prune)
			printEntries(cmd.OutOrStdout(), entries)
			var others []heal.File
			if err == nil {
				others, err = pruneRecords((*engine.Client)(d), prune)
				printRecords(cmd.OutOrStdout(), others)
			}
			verb := "removed"
			if prune.DryRun {
				verb = "would remove"
			}
			fmt.Fprintf(cmd.OutOrStdout(), "%s: %d\n", verb, len(entries)+len(others))
			return classify(err)
		},
	}
	cmd.Flags().Var(parsed[time.Duration]{&prune.OlderThan, parseAge, "time"}, "older-than", "also remove answers unused for this long, such as 30d or 12h")
	cmd.Flags().BoolVar(&prune.DryRun, "dry-run", false, "only list what would go")
	return cmd
}

// parseAge reads a duration, or a number of days.
func parseAge(s string) (time.Duration, error) {
	if days, err := strconv.ParseUint(strings.TrimSuffix(s, "d"), 10, 16); err == nil && strings.HasSuffix(s, "d") {
		s = fmt.Sprintf("%dh", 24*days)
	}
	return setting.Duration(s)
}

func printEntries(out io.Writer, entries []fingerprint.Entry) {
	if len(entries) == 0 {
		return
	}
	w := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	defer w.Flush()
	fmt.Fprintln(w, "USED\tSOURCE\tSCALE\tBYTES\tPAGE\tDESCRIPTION")
	for _, e := range entries {
		if e.Problem != "" {
			fmt.Fprintf(w, "%s\t-\t-\t%d\t-\t%s: %s\n", e.Used.Format(time.DateOnly), e.Size, e.Path, e.Problem)
			continue
		}
		fmt.Fprintf(w, "%s\t%s\t%.3g\t%d\t%q\t%q\n", e.Used.Format(time.DateOnly), e.Source, e.Scale, e.Size, e.Page, e.Description)
	}
}
