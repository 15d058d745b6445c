package main

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/descry/descry"
	"github.com/descry/descry/internal/report"
)

func reportCommand() *cobra.Command {
	var (
		opts       descry.Options
		out, patch string
	)
	cmd := &cobra.Command{
		Use:   "report",
		Short: "Write a run as one HTML file",
		Long: `Write a run as one HTML file: every lookup with its screenshot, and every heal with a patch.

It covers the same lookups as descry summary. Run it inside the project, whose source the patches are made from.`,
		Example: "  descry report --out report.html --patch heals.patch && git apply --allow-empty heals.patch",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			cfg, err := configOf(opts)
			if err != nil {
				return err
			}
			run, err := readRun(cmd, cfg)
			if err != nil {
				return err
			}
			if out == "" {
				if out = filepath.Join(run.Dir, "report.html"); len(run.Events) == 0 {
					return exit{status: exitUsage}
				}
			}
			if err := saveAs(out, func(w io.Writer) error { return report.Run(w, run, cfg.Root) }); err != nil {
				return err
			}
			fmt.Fprintln(cmd.OutOrStdout(), out)
			if patch == "" {
				return nil
			}
			return saveAs(patch, func(w io.Writer) error {
				_, err := io.WriteString(w, report.Patch(cfg.Root, run.Summary().Heals...))
				return err
			})
		},
	}
	dirFlag(cmd, &opts)
	cmd.Flags().StringVar(&out, "out", "", "the HTML `file` to write (default runs/report.html in --dir)")
	cmd.Flags().StringVar(&patch, "patch", "", "also write the patch for all heals to this `file`")
	return cmd
}

// saveAs writes a file that the user named, once all of it is ready.
func saveAs(path string, write func(io.Writer) error) error {
	var buf bytes.Buffer
	if err := write(&buf); err != nil {
		return exit{exitFailed, err}
	}
	err := os.MkdirAll(filepath.Dir(path), 0o777)
	if err == nil {
		err = os.WriteFile(path, buf.Bytes(), 0o666)
	}
	if err != nil {
		return exit{exitUsage, err}
	}
	return nil
}
