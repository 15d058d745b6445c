package main

import (
	"context"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"github.com/descry/descry"
	"github.com/descry/descry/internal/engine"
	"github.com/descry/descry/internal/read/dom"
)

// finder is the state of the locate and click commands.
type finder struct {
	source   source
	selector string
	json     bool
	out      string
	click    bool

	traces []*engine.Trace
}

func locateCommand() *cobra.Command {
	f := &finder{}
	cmd := f.command("locate DESCRIPTION... (--image FILE | --url URL | --cdp URL)", "Print where things are, without clicking")
	cmd.Example = `  descry locate "the Save button" "Edit in the row of Order 1042" --image shot.png --dpr 2 --json`
	f.source.imageFlag(cmd)
	return cmd
}

func clickCommand() *cobra.Command {
	f := &finder{click: true}
	cmd := f.command("click DESCRIPTION (--url URL | --cdp URL)", "Click what a description names")
	cmd.Example = `  descry click "the Save button" --cdp http://localhost:9222`
	return cmd
}

func (f *finder) command(use, short string) *cobra.Command {
	cmd := &cobra.Command{Use: use, Short: short, RunE: f.run}
	f.source.flags(cmd)
	cmd.Flags().StringVar(&f.selector, "selector", "", "find it by this CSS or XPath `selector`; the description serves for healing")
	cmd.Flags().BoolVar(&f.json, "json", false, "print one line of JSON for each description")
	cmd.Flags().StringVar(&f.out, "out", "", "save an annotated screenshot as this PNG `file`")
	return cmd
}

func (f *finder) run(cmd *cobra.Command, descriptions []string) error {
	if len(descriptions) == 0 {
		return usagef(`say what to find, such as "the Save button"`)
	}
	find, closeAll, err := f.open(cmd, descriptions)
	if err != nil {
		if f.json {
			for _, description := range descriptions {
				f.print(cmd, engine.NewResult(description, descry.Match{}, err, 0))
			}
		}
		return classify(err)
	}
	defer closeAll() //nolint:errcheck // the results are out by then
	status := 0
	for _, description := range descriptions {
		start := time.Now()
		match, err := find(cmd.Context(), description)
		f.print(cmd, engine.NewResult(description, match, err, time.Since(start)))
		status = max(status, statusOf(err))
	}
	if f.out != "" {
		if err := savePictures(cmd, f.out, f.traces); err != nil {
			return exit{max(status, exitUsage), err}
		}
	}
	if status != 0 {
		return exit{status: status}
	}
	return nil
}

type findFunc func(ctx context.Context, description string) (descry.Match, error)

// open checks the input, then opens the image or the page.
func (f *finder) open(cmd *cobra.Command, descriptions []string) (find findFunc, closeAll func() error, err error) {
	if len(descriptions) > 1 && (f.click || f.selector != "") {
		return nil, nil, usagef("got %d descriptions where one is expected; put it in quotes", len(descriptions))
	}
	d, err := f.source.client(f.out)
	if err != nil {
		return nil, nil, err
	}
	(*engine.Client)(d).Watch(f.out != "", func(t *engine.Trace) { f.traces = append(f.traces, t) })
	if f.source.image != "" {
		var screen *descry.Screen
		screen, err = f.source.screen(d, cmd.InOrStdin())
		find = func(ctx context.Context, description string) (descry.Match, error) {
			return screen.Find(description).Selector(f.selector).Locate(ctx)
		}
	} else {
		var page *descry.Page
		page, err = f.source.page(cmd.Context(), d)
		find = func(ctx context.Context, description string) (descry.Match, error) {
			return f.onPage(ctx, page, description)
		}
	}
	if err != nil {
		_ = d.Close()
	}
	return find, d.Close, err
}

func (f *finder) onPage(ctx context.Context, page *descry.Page, description string) (descry.Match, error) {
	if f.click {
		if err := page.Find(description).Selector(f.selector).Click(ctx); err != nil {
			return descry.Match{}, err
		}
		return *f.traces[len(f.traces)-1].Match, nil
	}
	var last *engine.Trace
	if n := len(f.traces); n > 0 {
		last = f.traces[n-1]
	}
	found, err := (*engine.Page)(page).Do(ctx, engine.Request{
		Target: engine.Target{Description: description, Selector: f.selector}, Action: "locate", Need: dom.NeedVisible, Uncovered: true, After: last,
	}, nil)
	if err != nil {
		return descry.Match{}, err
	}
	return found.Match, nil
}

func (f *finder) print(cmd *cobra.Command, r engine.Result) {
	switch {
	case f.json:
		printJSON(cmd, r)
	case r.Point == nil:
		fmt.Fprintln(cmd.ErrOrStderr(), r.Message)
	default:
		verb := "found"
		if f.click {
			verb = "clicked"
		}
		fmt.Fprintf(cmd.OutOrStdout(), "%s %q at %g,%g (%s, confidence %.2f, %d ms, model calls: %d)\n",
			verb, r.Description, r.Point.X, r.Point.Y, r.Source, r.Confidence, r.ElapsedMS, r.ModelCalls)
	}
}
