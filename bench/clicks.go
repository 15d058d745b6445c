package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"time"

	"github.com/descry/descry/fallback"
	"github.com/descry/descry/internal/engine"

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
	// Source is the rung that answered descry.
	Source fallback.Source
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

// clickAll clicks each step, and has the page confirm them.
func clickAll(ctx context.Context, client *descry.Client, tab *rod.Page, steps []step) (_ []click, err error) {
	page, clicks := client.Page(tab), make([]click, len(steps))
	var last *engine.Trace
	(*engine.Client)(client).Watch(false, func(t *engine.Trace) { last = t })
	for i, s := range steps {
		start := time.Now()
		if err := page.Find(s.Description).Click(ctx); err != nil {
			return nil, err
		}
		clicks[i].MS, clicks[i].Source = since(start), last.Match.Source
		if clicks[i].Hit, err = state(ctx, tab); err != nil {
			return nil, err
		}
	}
	return clicks, confirm("descry", steps, clicks)
}

// visit is descry's counterpart of [peer.visit]. Its tab and client are fresh, so that only dir carries anything over.
func (b *bench) visit(ctx context.Context, url, dir string, steps []step) ([]click, error) {
	tab, err := open(ctx, b.browser, url, 1)
	if err != nil {
		return nil, err
	}
	defer tab.Close()
	client, err := newClient(b.model.URL, dir)
	if err != nil {
		return nil, err
	}
	defer client.Close()
	return clickAll(ctx, client, tab, steps)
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
