// Bench measures descry beside Midscene, Playwright and Tesseract, and prints a
// Markdown table. Run it from the root of the repository, with `make bench`.
//
// The two sides of a case take turns to go first, round by round. They get the
// same pages, Chromium flags and mock model, whose time is left out. A wrong
// click fails the case; a missed target only shows in the table.
package main

import (
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/signal"
	"regexp"
	"runtime"
	"runtime/pprof"
	"slices"
	"strings"

	"github.com/descry/descry/fallback"

	"github.com/descry/descry/internal/browser"
	"github.com/descry/descry/internal/ocr/ppocr"
	"github.com/descry/descry/internal/ocr/tesseract"
)

// command is descry as `make bench` builds it.
const command = "bin/descry"

// A benchCase prepares itself, and returns the function that measures a round.
type benchCase struct {
	name    string
	prepare func(*bench, context.Context) (round, error)
}

type round func() error

var cases = []benchCase{
	{"canvas-cached", (*bench).canvasCached},
	{"canvas-command", (*bench).canvasCommand},
	firstClickCase("label", exportButton, 0.5, fallback.Text),
	firstClickCase("shape", redSquare, 0.5, fallback.Text),
	firstClickCase("model", warningSign, 0.45, fallback.Model),
	domCase(200),
	domCase(2000),
	firstLookupCase(tesseract.Name, within(0.7)),
	firstLookupCase(ppocr.Name, goal{}),
	{"twins-later", (*bench).laterLookups},
	{"cache-entries", (*bench).cacheEntries},
	{"scale-pixels", (*bench).scalePixels},
	{"scale-nodes", (*bench).scaleNodes},
	memoryCase(tesseract.Name, 150),
	memoryCase(ppocr.Name, 400),
	{"suite", (*bench).suite},
}

func main() {
	rounds := flag.Int("rounds", 3, "how many times to measure each case")
	only := flag.String("only", "", "run only the cases that match this `regexp`, such as canvas, dom, twins, entries, scale, memory or suite")
	profile := flag.String("cpuprofile", "", "write this process's CPU profile to `file`; pprof -tagignore=mock leaves the model out")
	flag.Parse()
	// Ordinary settings must not change what is measured, or where images go.
	for _, pair := range os.Environ() {
		if name, _, _ := strings.Cut(pair, "="); strings.HasPrefix(name, "DESCRY_") && name != "DESCRY_CHROME" {
			os.Unsetenv(name)
		}
	}
	os.Setenv("DESCRY_OCR", tesseract.Name) // unless a case names the other
	os.Setenv("DESCRY_OCR_DIR", ".tools/ocr")
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	var err error
	if job := os.Getenv(childVariable); job != "" {
		err = runChild(ctx, job)
	} else {
		err = run(ctx, *rounds, *only, *profile)
	}
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

// bench is what the cases share.
type bench struct {
	table
	browser *browser.Browser
	peer    *peer
	model   *mock
	site    string
	temp    string
	dirs    int // made in temp so far
	round   int
}

func run(ctx context.Context, rounds int, only, profile string) error {
	pattern, err := regexp.Compile(only)
	if err != nil {
		return fmt.Errorf("-only: %w", err)
	}
	chosen := slices.DeleteFunc(slices.Clone(cases), func(c benchCase) bool { return !pattern.MatchString(c.name) })
	if len(chosen) == 0 || rounds < 1 {
		return errors.New("nothing to run: -only must match a case, and -rounds be at least 1; see -help")
	}
	if _, err := os.Stat("bench/node_modules"); err != nil {
		return fmt.Errorf("%w; run `make bench` at the root of the repository", err)
	}
	b := &bench{model: newMock()}
	defer b.model.Close()
	if b.temp, err = os.MkdirTemp("", "descry-bench-"); err != nil {
		return err
	}
	defer os.RemoveAll(b.temp)
	mux := http.NewServeMux()
	mux.Handle("/", http.FileServer(http.Dir("bench/pages")))
	mux.Handle("/demo/", http.StripPrefix("/demo", http.FileServer(http.Dir("canvasdemo/pages"))))
	site := httptest.NewServer(mux)
	defer site.Close()
	b.site = site.URL
	if b.browser, err = browser.Launch(ctx, os.Getenv("DESCRY_CHROME")); err != nil {
		return err
	}
	defer b.browser.Close()
	if b.peer, err = startPeer(ctx, b.model.URL, b.temp); err != nil {
		return err
	}
	defer b.peer.close()

	if profile != "" {
		file, err := os.Create(profile)
		if err != nil {
			return err
		}
		defer file.Close()
		if err := pprof.StartCPUProfile(file); err != nil {
			return err
		}
		defer pprof.StopCPUProfile()
	}
	var failures []error
	for _, c := range chosen {
		fmt.Fprintln(os.Stderr, "measuring", c.name)
		if err := b.measure(ctx, c, rounds); ctx.Err() != nil {
			return ctx.Err()
		} else if err != nil {
			failures = append(failures, fmt.Errorf("%s: %w", c.name, err))
		}
	}
	fmt.Printf("%s. Medians of %d rounds.\n\n", b.machine(ctx), rounds)
	b.print(os.Stdout)
	return errors.Join(failures...)
}

// measure leaves no rows for a case that fails. One with no round is done when prepared.
func (b *bench) measure(ctx context.Context, c benchCase, rounds int) error {
	before := b.table
	next, err := c.prepare(b, ctx)
	for b.round = 0; err == nil && next != nil && b.round < rounds; b.round++ {
		err = next()
	}
	if err != nil {
		b.table = before
	}
	return err
}

// inTurn runs both sides, and changes which goes first with each round.
func inTurn[T any](b *bench, ours, theirs func() (T, error)) (T, T, error) {
	sides := [2]func() (T, error){ours, theirs}
	var results [2]T
	var err error
	for i := 0; i < 2 && err == nil; i++ {
		runtime.GC() // so that neither pays for the other's garbage
		side := (i + b.round) % 2
		results[side], err = sides[side]()
	}
	return results[0], results[1], err
}

func readJSON(path string, into any) error {
	data, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	return json.Unmarshal(data, into)
}
