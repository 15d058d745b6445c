package main

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os/exec"
	"time"

	"github.com/descry/descry/fallback"
	"github.com/descry/descry/internal/engine"
)

// The clicks on canvas.html. Only a model knows that a red square may be a warning.
var (
	exportButton = step{Description: "the Export button", Hit: "Export"}
	redSquare    = step{Description: "the red square", Hit: "red square"}
	warningSign  = step{Description: "the warning sign", Hit: "red square"}
)

// visitor clicks on a page in a fresh tab.
type visitor func(url string, steps []step) ([]click, error)

// tap is one click on the canvas page, with the model's time left out.
type tap struct {
	ms, calls float64
	source    fallback.Source
}

func (b *bench) tap(visit visitor, s step) (tap, error) {
	b.model.take()
	clicks, err := visit(b.site+"/canvas.html", []step{s})
	if err != nil {
		return tap{}, err
	}
	count, ms := b.model.take()
	return tap{clicks[0].MS - ms, count, clicks[0].Source}, nil
}

func (b *bench) midscene(cache bool) visitor {
	return func(url string, steps []step) ([]click, error) {
		return b.peer.visit(peerJob{URL: url, Steps: steps, Midscene: true, Cache: cache})
	}
}

// inProcess visits with the store that dir names each time.
func (b *bench) inProcess(ctx context.Context, dir func() string) visitor {
	return func(url string, steps []step) ([]click, error) { return b.visit(ctx, url, dir(), steps) }
}

// duel is one click by descry and by Midscene.
type duel struct {
	name         string
	step         step
	ours, theirs visitor
	// ratio is the target for descry's time, and source the rung that has to answer.
	ratio  float64
	source fallback.Source
}

func (b *bench) against(d duel) (round, error) {
	both := func() (tap, tap, error) {
		return inTurn(b, func() (tap, error) { return b.tap(d.ours, d.step) }, func() (tap, error) { return b.tap(d.theirs, d.step) })
	}
	_, _, err := both() // warms both runtimes and the mock, and fills a cache
	return func() error {
		ours, theirs, err := both()
		if err == nil && ours.source != d.source {
			err = fmt.Errorf("the %s rung answered, and not the %s rung", ours.source, d.source)
		}
		b.record(row{d.name, milliseconds, "Midscene", within(d.ratio)}, ours.ms, theirs.ms)
		return err
	}, err
}

func firstClickCase(by string, s step, ratio float64, source fallback.Source) benchCase {
	return benchCase{"canvas-" + by, func(b *bench, ctx context.Context) (round, error) {
		return b.against(duel{"first canvas click, by " + by, s, b.inProcess(ctx, b.emptyDir), b.midscene(false), ratio, source})
	}}
}

func (b *bench) canvasCached(ctx context.Context) (round, error) {
	peerCache, err := b.midsceneCaches()
	if err != nil {
		return nil, err
	}
	dir := b.emptyDir()
	return b.against(duel{"cached canvas click", redSquare, b.inProcess(ctx, func() string { return dir }), b.midscene(peerCache), 0.17, fallback.Cache})
}

// midsceneCaches fills Midscene's cache, and reports whether that spares it the model. One that misses only adds work.
func (b *bench) midsceneCaches() (bool, error) {
	if _, err := b.tap(b.midscene(true), redSquare); err != nil {
		return false, err
	}
	const off = "Midscene's cached click is its ordinary tap. With its cache on and filled, "
	switch again, err := b.tap(b.midscene(true), redSquare); {
	case errors.Is(err, errWrongClick):
		b.note(off+"there was a %v.", err)
	case err != nil:
		return false, err
	case again.calls > 0:
		b.note(off+"it still made %g model calls.", again.calls)
	default:
		b.note("Midscene's cache is on and filled for the cached click.")
		return true, nil
	}
	return false, nil
}

// canvasCommand times `descry click --cdp` from its start to its exit.
func (b *bench) canvasCommand(ctx context.Context) (round, error) {
	dir := b.emptyDir()
	ours := func(url string, steps []step) ([]click, error) {
		tab, err := open(ctx, b.browser, url, 1)
		if err != nil {
			return nil, err
		}
		defer tab.Close()
		result, ms, err := runCommand(ctx, "click", steps[0].Description, "--cdp", b.browser.URL(), "--tab", string(tab.TargetID), "--dir", dir)
		if err != nil {
			return nil, err
		}
		hit, err := state(ctx, tab)
		clicks := []click{{ms, hit, result.Source}}
		return clicks, cmp.Or(err, confirm("descry click", steps, clicks))
	}
	return b.against(duel{"cached canvas click, as `descry click --cdp`", redSquare, ours, b.midscene(false), 0.25, fallback.Cache})
}

// runCommand returns what descry printed, and the milliseconds that it took. A refusal is no error.
func runCommand(ctx context.Context, args ...string) (result engine.Result, ms float64, err error) {
	const refused = 1 // an exit status
	cmd := exec.CommandContext(ctx, command, append(args, "--json")...)
	start := time.Now()
	out, err := cmd.Output()
	ms = since(start)
	if err != nil && cmd.ProcessState.ExitCode() != refused {
		return result, ms, fmt.Errorf("%s: %w: %s", cmd, err, out)
	}
	err = json.Unmarshal(out, &result)
	return result, ms, err
}
