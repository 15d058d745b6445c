package main

import (
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/descry/descry"
	"github.com/descry/descry/agent"
	"github.com/descry/descry/internal/engine"
	"github.com/descry/descry/internal/setting"
)

// runner is the state of the run command.
type runner struct {
	source                                  source
	maxSteps                                int
	allow, actions, origins, secrets, until []string
	review                                  float64
	json                                    bool
}

func runCommand() *cobra.Command {
	r := &runner{}
	cmd := &cobra.Command{
		Use:     "run GOAL (--url URL | --cdp URL)",
		Short:   "Pursue a goal of several steps",
		Example: `  descry run "log in as demo with {{PASSWORD}}" --secret PASSWORD --until "the Dashboard heading" --url http://localhost:3000`,
		Args:    cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			result, err := r.run(cmd, args[0])
			r.print(cmd, result, err)
			for _, failure := range [...]error{agent.ErrRefused, agent.ErrNeedsReview, agent.ErrNotMet, descry.ErrBudget} {
				if errors.Is(err, failure) {
					return exit{exitRefused, err}
				}
			}
			return classify(err)
		},
	}
	r.source.flags(cmd)
	f := cmd.Flags()
	f.Lookup("heal").Hidden = true // a goal has no selectors
	f.StringArrayVar(&r.until, "until", nil, "`description` of what must be visible at the end; without it the run is unverified")
	f.IntVar(&r.maxSteps, "max-steps", 15, "most decisions")
	f.StringSliceVar(&r.allow, "allow", nil, "`kinds` of destructive step to permit, with the confirm that follows: delete, clear, pay, order, logout, flagged")
	f.StringSliceVar(&r.actions, "actions", nil, "the only `actions` to permit, such as click,fill (default all)")
	f.StringSliceVar(&r.origins, "origin", nil, "`origins` to permit beside the first page's")
	f.StringSliceVar(&r.secrets, "secret", nil, "environment `variables` that the goal names as {{NAME}}")
	f.Var(parsed[float64]{&r.review, setting.Fraction, "share"}, "review", "share of runs to mark for review, from 0 to 1")
	f.BoolVar(&r.json, "json", false, "print the run as one line of JSON")
	return cmd
}

func (r *runner) run(cmd *cobra.Command, goal string) (agent.Result, error) {
	failed := agent.Result{Status: agent.Failed, Steps: []agent.Step{}}
	opts := []agent.Option{agent.MaxSteps(r.maxSteps), agent.Allow(r.allow...), agent.Origins(r.origins...), agent.Review(r.review)}
	if r.actions != nil {
		opts = append(opts, agent.Actions(r.actions...))
	}
	for _, description := range r.until {
		opts = append(opts, agent.UntilVisible(description))
	}
	for i, name := range r.secrets {
		// The name is not repeated, in case it is the secret itself.
		if os.Getenv(name) == "" {
			return failed, usagef("--secret number %d does not name an environment variable that is set", i+1)
		}
		opts = append(opts, agent.Secret(name, os.Getenv(name)))
	}
	if count := 0; !r.json {
		opts = append(opts, agent.OnStep(func(s agent.Step) {
			count++
			line := strings.TrimSuffix(strings.TrimSuffix(fmt.Sprintf("%2d %s %#q %#q", count, s.Action, s.Target, s.Value), " ``"), " ``")
			if s.Cached {
				line += " (cached)"
			}
			if s.Problem != "" {
				line += " failed"
			}
			fmt.Fprintln(cmd.OutOrStdout(), line)
		}))
	}
	if err := r.source.check(); err != nil {
		return failed, err
	}
	// Run checks its input before its page, so this spares a mistake the browser's start.
	if _, err := agent.Run(cmd.Context(), nil, goal, opts...); errors.Is(err, engine.ErrInput) {
		return failed, err
	}
	d, err := newClient(r.source.opts)
	if err != nil {
		return failed, err
	}
	defer d.Close()
	page, err := r.source.page(cmd.Context(), d)
	if err != nil {
		return failed, err
	}
	return agent.Run(cmd.Context(), page, goal, opts...)
}

// runLine is what --json prints.
type runLine struct {
	agent.Result
	Message string `json:"message,omitempty"`
}

func (r *runner) print(cmd *cobra.Command, result agent.Result, err error) {
	if r.json {
		line := runLine{Result: result}
		if err != nil {
			line.Message = err.Error()
		}
		printJSON(cmd, line)
		return
	}
	if len(result.Steps) == 0 {
		return
	}
	note := map[agent.Status]string{agent.Unverified: " (give --until to check it)"}[result.Status]
	if result.Restored {
		note = " (the URL, cookies and storage were restored; a server's state was not)"
	}
	fmt.Fprintf(cmd.OutOrStdout(), "%s%s; steps: %d; model calls: %d\n", strings.ReplaceAll(string(result.Status), "_", " "), note, len(result.Steps), result.Usage.Calls)
}
