package main

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"image/png"
	"math"
	"os"
	"os/exec"
	"runtime"

	"github.com/descry/descry"
	"github.com/descry/descry/internal/browser"
	"github.com/descry/descry/internal/ocr/tesseract"
)

// childVariable holds the job of a child process. Peak memory is kept by the
// process, so each measure of it needs a new one.
const childVariable = "BENCH_CHILD"

// childJob is clicks in one tab, with a fresh client for each group.
type childJob struct {
	Browser, Dir, URL, OCR string
	DPR                    float64
	Groups                 [][]step
}

type childResult struct {
	Clicks []click
	// PeakMB is that of the process, and EngineMB that of its OCR processes together.
	PeakMB, EngineMB float64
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
		client, err := descry.New(descry.Options{Dir: job.Dir, OCR: job.OCR})
		if err != nil {
			return err
		}
		clicks, err := clickAll(ctx, client, tab, steps)
		result.EngineMB = max(result.EngineMB, childrenMB())
		if err := errors.Join(err, client.Close()); err != nil {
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
	if mb := peakOf("self"); mb > 0 {
		return mb
	}
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return float64(stats.Sys) / 1e6
}

// peakOf returns the peak RSS of a process on Linux, or 0.
func peakOf(pid string) float64 {
	var kibibytes float64
	_, _ = fmt.Sscan(procField("/proc/"+pid+"/status", "VmHWM"), &kibibytes)
	return kibibytes * 1024 / 1e6
}

// childrenMB sums the peaks of this process's children, on Linux.
func childrenMB() (sum float64) {
	processes, _ := os.ReadDir("/proc")
	for _, p := range processes {
		if procField("/proc/"+p.Name()+"/status", "PPid") == fmt.Sprint(os.Getpid()) {
			sum += peakOf(p.Name())
		}
	}
	return sum
}

// child runs a job in a new process, with an empty store and no model.
func (b *bench) child(ctx context.Context, job childJob) (result childResult, err error) {
	self, err := os.Executable()
	if err != nil {
		return result, err
	}
	job.Browser, job.Dir = b.browser.URL(), b.emptyDir()
	encoded, err := json.Marshal(job)
	if err != nil {
		return result, err
	}
	cmd := exec.CommandContext(ctx, self)
	cmd.Env, cmd.Stderr = append(os.Environ(), childVariable+"="+string(encoded)), os.Stderr
	out, err := cmd.Output()
	if err != nil {
		return result, fmt.Errorf("the child process: %w", err)
	}
	err = json.Unmarshal(out, &result)
	return result, err
}

// canvasLabels name the clicks of canvasChild.
var canvasLabels = []string{"click by shape", "click by label", "cached click"}

func (b *bench) canvasChild(ctx context.Context, engine string, dpr float64) (childResult, error) {
	return b.child(ctx, childJob{URL: b.site + "/canvas.html", OCR: engine, DPR: dpr, Groups: [][]step{{redSquare}, {exportButton}, {redSquare}}})
}

func (b *bench) scalePixels(ctx context.Context) (round, error) {
	return b.scale("10x the pixels", "1280x800", canvasLabels, func(times int) (childResult, error) {
		return b.canvasChild(ctx, tesseract.Name, math.Sqrt(float64(times)))
	}), nil
}

func (b *bench) scaleNodes(ctx context.Context) (round, error) {
	return b.scale("10x the DOM nodes", "200 rows", tableLabels, func(times int) (childResult, error) {
		url, steps := b.tableVisit(200 * times)
		return b.child(ctx, childJob{URL: url, DPR: 1, Groups: [][]step{steps}})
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

// memoryCase holds the Go process and the engine together to a limit, in megabytes.
func memoryCase(engine string, limit float64) benchCase {
	return benchCase{"memory-" + engine, func(b *bench, ctx context.Context) (round, error) {
		return func() error {
			result, err := b.canvasChild(ctx, engine, 2)
			b.record(row{"peak RSS at DPR 2, the Go process and " + engine, megabytes, "", atMost(limit, megabytes)}, result.PeakMB+result.EngineMB, 0)
			return err
		}, nil
	}}
}
