package main

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"image/png"
	"math"
	"os"
	"os/exec"
	"runtime"

	"github.com/descry/descry/internal/browser"
)

// childVariable holds the job of a child process. Peak memory is kept by the
// process, so each measure of it needs a new one.
const childVariable = "BENCH_CHILD"

// childJob is clicks in one tab, with a fresh client for each group.
type childJob struct {
	Browser, Model, Dir, URL string
	DPR                      float64
	Groups                   [][]step
}

type childResult struct {
	Clicks []click
	PeakMB float64
}

func runChild(ctx context.Context, encoded string) error {
	var job childJob
	if err := json.Unmarshal([]byte(encoded), &job); err != nil {
		return fmt.Errorf("%s: %w", childVariable, err)
	}
	chromium, err := browser.Connect(ctx, job.Browser)
	if err != nil {
		return err
	}
	defer chromium.Close()
	// The child opens the tab, as only the client that emulates a DPR gets captures of full size.
	tab, err := open(ctx, chromium, job.URL, job.DPR)
	if err != nil {
		return err
	}
	defer tab.Close()
	var result childResult
	for _, steps := range job.Groups {
		clicks, err := clickAll(ctx, tab, job.Model, job.Dir, steps)
		if err != nil {
			return err
		}
		result.Clicks = append(result.Clicks, clicks...)
	}
	result.PeakMB = peakMB()
	shot, err := browser.Screenshot(ctx, tab)
	if err != nil {
		return err
	}
	size, err := png.DecodeConfig(bytes.NewReader(shot))
	if err != nil {
		return err
	}
	if math.Abs(float64(size.Width)-1280*job.DPR) > 1 {
		return fmt.Errorf("a capture at DPR %g is %d pixels wide, so the case does not measure what it says", job.DPR, size.Width)
	}
	return json.NewEncoder(os.Stdout).Encode(result)
}

// peakMB returns this process's peak RSS on Linux, and elsewhere all that Go has mapped.
func peakMB() float64 {
	var kibibytes float64
	if _, err := fmt.Sscan(procField("/proc/self/status", "VmHWM"), &kibibytes); err == nil {
		return kibibytes * 1024 / 1e6
	}
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return float64(stats.Sys) / 1e6
}

// child runs a job in a new process. Only its first click may need the model.
func (b *bench) child(ctx context.Context, url string, dpr float64, groups ...[]step) (result childResult, err error) {
	self, err := os.Executable()
	if err != nil {
		return result, err
	}
	job, err := json.Marshal(childJob{b.browser.URL(), b.model.URL, b.emptyDir(), url, dpr, groups})
	if err != nil {
		return result, err
	}
	cmd := exec.CommandContext(ctx, self)
	cmd.Env, cmd.Stderr = append(os.Environ(), childVariable+"="+string(job)), os.Stderr
	b.model.take()
	out, err := cmd.Output()
	if err != nil {
		return result, fmt.Errorf("the child process: %w", err)
	}
	if err := json.Unmarshal(out, &result); err != nil {
		return result, err
	}
	_, ms := b.model.take()
	result.Clicks[0].MS -= ms
	return result, nil
}

// canvasLabels name the clicks of canvasChild, one for each pixel rung.
var canvasLabels = []string{"cold click", "text click", "warm click"}

func (b *bench) canvasChild(ctx context.Context, dpr float64) (childResult, error) {
	export := []step{{Description: "the Export button", Hit: "Export"}}
	return b.child(ctx, b.site+"/canvas.html", dpr, redSquare, export, redSquare)
}

func (b *bench) scalePixels(ctx context.Context) (round, error) {
	return b.scale("10x the pixels", "1280x800", canvasLabels, func(times int) (childResult, error) {
		return b.canvasChild(ctx, math.Sqrt(float64(times)))
	}), nil
}

func (b *bench) scaleNodes(ctx context.Context) (round, error) {
	return b.scale("10x the DOM nodes", "200 rows", tableLabels, func(times int) (childResult, error) {
		url, steps := b.tableVisit(200 * times)
		return b.child(ctx, url, 1, steps)
	}), nil
}

// scale compares a job at ten times its size with the job itself.
func (b *bench) scale(name, base string, labels []string, job func(times int) (childResult, error)) round {
	return func() error {
		large, small, err := inTurn(b, func() (childResult, error) { return job(10) }, func() (childResult, error) { return job(1) })
		if err != nil {
			return err
		}
		for i, label := range labels {
			b.record(row{name + ", " + label, milliseconds, base, within(10)}, large.Clicks[i].MS, small.Clicks[i].MS)
		}
		b.record(row{name + ", peak RSS of the Go process", megabytes, base, within(10)}, large.PeakMB, small.PeakMB)
		return nil
	}
}

func (b *bench) memory(ctx context.Context) (round, error) {
	return func() error {
		result, err := b.canvasChild(ctx, 2)
		b.record(row{"peak RSS of the Go process at 1280x800, DPR 2", megabytes, "", atMost(150, megabytes)}, result.PeakMB, 0)
		return err
	}, nil
}
