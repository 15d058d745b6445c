// Descry finds and clicks what a description names, on a web page or in a
// screenshot. Run "descry help" for its commands.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime/debug"
	"strconv"
	"strings"
	"syscall"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/descry/descry"
	"github.com/descry/descry/fallback"
	"github.com/descry/descry/internal/engine"
	"github.com/descry/descry/internal/event"
	"github.com/descry/descry/internal/read/dom"
)

// Exit statuses.
const (
	exitRefused = 1 // a lookup was refused, a run failed, or summary saw a heal
	exitUsage   = 2 // bad usage or input
	exitFailed  = 3 // the browser, the model or a replay failed
)

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	status := run(ctx, os.Args[1:], os.Stdin, os.Stdout, os.Stderr)
	stop()
	os.Exit(status)
}

func rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "descry",
		Short: "Find and click what a description names, on any web page",
		Long: `Find and click what a description names, on any web page, canvas and WebGL included.

Exit status: 0 all found; 1 refused; 2 bad usage or input; 3 the browser, the model or a replay failed.`,
		Version:           version(),
		SilenceErrors:     true,
		SilenceUsage:      true,
		CompletionOptions: cobra.CompletionOptions{HiddenDefaultCmd: true},
	}
	root.AddCommand(
		locateCommand(),
		clickCommand(),
		seeCommand(),
		inspectCommand(),
		runCommand(),
		evalCommand(),
		serveCommand(),
		mcpCommand(),
		reportCommand(),
		summaryCommand(),
		cacheCommand(),
		installCommand(),
		doctorCommand(),
	)
	return root
}

func run(ctx context.Context, args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	root := rootCommand()
	root.SetArgs(args)
	root.SetIn(stdin)
	root.SetOut(stdout)
	root.SetErr(stderr)
	cmd, err := root.ExecuteContextC(engine.WithSite(ctx, event.Site{}))
	if err == nil {
		return 0
	}
	e, ok := errors.AsType[exit](err)
	if !ok { // cobra's own errors are all about usage
		printBadUsage(cmd, args, err)
		e = exit{exitUsage, fmt.Errorf("%w\nRun '%s --help' for usage", err, cmd.CommandPath())}
	}
	if e.err != nil {
		fmt.Fprintln(stderr, "descry:", strings.TrimPrefix(e.err.Error(), "descry: "))
	}
	return e.status
}

// printBadUsage gives a reader of --json its lines when the flags did not parse:
// one for each description, or one in all. Parsing stops at the first bad value, so
// the arguments are read again here without their values.
func printBadUsage(cmd *cobra.Command, args []string, cause error) {
	_, args, _ = cmd.Root().Find(args)
	flags, asJSON := cmd.Flags(), false
	flags.ParseErrorsAllowlist.UnknownFlags = true
	_ = flags.ParseAll(args, func(flag *pflag.Flag, value string) error { // what it read before failing will do
		if flag.Name == "json" {
			asJSON, _ = strconv.ParseBool(value)
		}
		return nil
	})
	if !asJSON {
		return
	}
	descriptions := flags.Args()
	if len(descriptions) == 0 || !strings.Contains(cmd.Use, "DESCRIPTION") {
		descriptions = []string{""}
	}
	for _, description := range descriptions {
		printJSON(cmd, engine.NewResult(description, descry.Match{}, cause, 0))
	}
}

// exit ends a command with a status. Its error is nil if it was printed already.
type exit struct {
	status int
	err    error
}

func (e exit) Error() string { return fmt.Sprint(e.err) }
func (e exit) Unwrap() error { return e.err }

// statusOf returns the exit status for err.
func statusOf(err error) int {
	if e, ok := errors.AsType[exit](err); ok {
		return e.status
	}
	switch e, ok := errors.AsType[*descry.Error](err); {
	case err == nil:
		return 0
	case errors.Is(err, engine.ErrInput), errors.Is(err, dom.ErrSelector):
		return exitUsage
	case ok && e.Outcome != fallback.Failed:
		return exitRefused
	}
	return exitFailed
}

// classify makes err, which may be nil, end the command with its status.
func classify(err error) error {
	if err == nil {
		return nil
	}
	return exit{statusOf(err), err}
}

func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}
