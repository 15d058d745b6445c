package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"time"

	"github.com/go-rod/rod"

	"github.com/descry/descry"
	"github.com/descry/descry/coords"
	"github.com/descry/descry/internal/browser"
)

// rest lets a new tab finish starting before the clock does.
const rest = 300 * time.Millisecond

// step is a click, as descry and Midscene describe it and as getByRole names it.
type step struct {
	Description string `json:"description"`
	Role        string `json:"role"`
	Name        string `json:"name"`
	Row         string `json:"row"`
	// Hit is what the page must then say.
	Hit string `json:"hit"`
}

// click is how a step went.
type click struct {
	MS  float64
	Hit string
}

var errWrongClick = errors.New("wrong click")

func confirm(who string, steps []step, clicks []click) error {
	for i, s := range steps {
		if clicks[i].Hit != s.Hit {
			return fmt.Errorf("%w by %s: for %q the page says %q", errWrongClick, who, s.Description, clicks[i].Hit)
		}
	}
	return nil
}

func since(start time.Time) float64 { return time.Since(start).Seconds() * 1000 }

func newClient(modelURL, dir string) (*descry.Client, error) {
	return descry.New(descry.Options{Model: "mock", BaseURL: modelURL, Dir: dir})
}

// emptyDir names a folder that nothing has used. descry creates it.
func (b *bench) emptyDir() string {
	b.dirs++
	return fmt.Sprintf("%s%c%d", b.temp, os.PathSeparator, b.dirs)
}

func open(ctx context.Context, chromium *browser.Browser, url string, dpr float64) (*rod.Page, error) {
	tab, err := chromium.Open(ctx, url, coords.Viewport{}, dpr)
	if err != nil {
		return nil, err
	}
	return tab, browser.Sleep(ctx, rest)
}

// state asks the page what has been done to it.
func state(ctx context.Context, tab *rod.Page) (string, error) {
	result, err := tab.Context(ctx).Eval("() => state()")
	if err != nil {
		return "", err
	}
	return result.Value.Str(), nil
}

// clickAll clicks each step with a fresh client, so that only dir carries anything over.
func clickAll(ctx context.Context, tab *rod.Page, modelURL, dir string, steps []step) ([]click, error) {
	client, err := newClient(modelURL, dir)
	if err != nil {
		return nil, err
	}
	defer client.Close()
	page, clicks := client.Page(tab), make([]click, len(steps))
	for i, s := range steps {
		start := time.Now()
		if err := page.Find(s.Description).Click(ctx); err != nil {
			return nil, err
		}
		clicks[i].MS = since(start)
		if clicks[i].Hit, err = state(ctx, tab); err != nil {
			return nil, err
		}
	}
	return clicks, confirm("descry", steps, clicks)
}

// visit is descry's counterpart of [peer.visit].
func (b *bench) visit(ctx context.Context, url, dir string, steps []step) ([]click, error) {
	tab, err := open(ctx, b.browser, url, 1)
	if err != nil {
		return nil, err
	}
	defer tab.Close()
	return clickAll(ctx, tab, b.model.URL, dir, steps)
}

var redSquare = []step{{Description: "the red square", Hit: "red square"}}

// tap is one click on the canvas page, with the model's time left out.
type tap struct{ ms, calls float64 }

func (b *bench) tap(visit func(url string) ([]click, error)) (tap, error) {
	b.model.take()
	clicks, err := visit(b.site + "/canvas.html")
	if err != nil {
		return tap{}, err
	}
	count, ms := b.model.take()
	return tap{clicks[0].MS - ms, count}, nil
}

func (b *bench) midscene(cache bool) (tap, error) {
	return b.tap(func(url string) ([]click, error) {
		return b.peer.visit(peerJob{URL: url, Steps: redSquare, Midscene: true, Cache: cache})
	})
}

func (b *bench) canvasWarm(ctx context.Context) (round, error) {
	if _, err := b.midscene(true); err != nil { // fills its cache
		return nil, err
	}
	// A cache that misses only adds work, so Midscene keeps it only if it helps.
	const off = "Midscene's warm click is its ordinary tap. With its cache on and filled, "
	var peerCache bool
	switch again, err := b.midscene(true); {
	case errors.Is(err, errWrongClick):
		b.note(off+"there was a %v.", err)
	case err != nil:
		return nil, err
	case again.calls > 0:
		b.note(off+"it still made %g model calls.", again.calls)
	default:
		peerCache = true
		b.note("Midscene's cache is on and filled for the warm click.")
	}
	dir := b.emptyDir()
	return b.canvas(ctx, "warm", func() string { return dir }, peerCache, faster(5), atMost(0, calls))
}

func (b *bench) canvasCold(ctx context.Context) (round, error) {
	return b.canvas(ctx, "cold", b.emptyDir, false, faster(2.5), goal{})
}

func (b *bench) canvas(ctx context.Context, name string, dir func() string, peerCache bool, speed, spend goal) (round, error) {
	both := func() (tap, tap, error) {
		return inTurn(b, func() (tap, error) {
			return b.tap(func(url string) ([]click, error) { return b.visit(ctx, url, dir(), redSquare) })
		}, func() (tap, error) { return b.midscene(peerCache) })
	}
	_, _, err := both() // warms both runtimes and the mock, and fills the warm case's cache
	return func() error {
		ours, theirs, err := both()
		b.record(row{"canvas click, " + name, milliseconds, "Midscene", speed}, ours.ms, theirs.ms)
		b.record(row{"canvas click, " + name + ", model calls", calls, "Midscene", spend}, ours.calls, theirs.calls)
		return err
	}, err
}

// tableLabels name the steps of tableVisit. The first pays for each tool's injected script.
var tableLabels = []string{"first on the page", "later", "scoped by row"}

// tableVisit returns a table and clicks on it, each of which needs a scroll.
func (b *bench) tableVisit(rows int) (url string, steps []step) {
	order := func(quarter int) string { return fmt.Sprint("Order ", 1000+rows*quarter/4) }
	link := func(name string) step {
		return step{Description: "the " + name + " link", Role: "link", Name: name, Hit: "a " + name}
	}
	edit := step{Description: "Edit in the row of " + order(3), Role: "button", Name: "Edit", Row: order(3), Hit: "button " + order(3)}
	return fmt.Sprintf("%s/table.html?rows=%d", b.site, rows), []step{link(order(1)), link(order(2)), edit}
}

func domCase(rows int) benchCase {
	return benchCase{fmt.Sprint("dom-", rows), func(b *bench, ctx context.Context) (round, error) {
		url, steps := b.tableVisit(rows)
		both := func() ([]click, []click, error) {
			return inTurn(b,
				func() ([]click, error) { return b.visit(ctx, url, b.emptyDir(), steps) },
				func() ([]click, error) { return b.peer.visit(peerJob{URL: url, Steps: steps}) })
		}
		_, _, err := both() // warms both runtimes
		return func() error {
			ours, theirs, err := both()
			if err != nil {
				return err
			}
			for i, label := range tableLabels {
				name := fmt.Sprintf("DOM click, %d rows, %s", rows, label)
				b.record(row{name, milliseconds, "getByRole", within(1)}, ours[i].MS, theirs[i].MS)
			}
			return nil
		}, err
	}}
}
