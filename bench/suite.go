package main

import (
	"context"
	"fmt"
	"strings"

	"github.com/descry/descry"
)

// The kinds of step in the suite.
const (
	domControl  = "DOM controls"
	canvasLabel = "canvas labels"
	canvasLook  = "canvas colours and icons"
)

// suiteStep clicks a target, or fills it if there is text.
type suiteStep struct{ kind, target, text string }

// suiteTask is steps on a page of canvasdemo, and what it must say afterwards.
type suiteTask struct {
	page  string
	steps []suiteStep
	state string
}

// suiteTasks are the actions of canvasdemo.
var suiteTasks = []suiteTask{
	{"form", []suiteStep{
		{domControl, "Edit in the row of Order 1042", ""},
		{domControl, "the City field", "Lisbon"},
		{domControl, "the Express delivery checkbox", ""},
		{domControl, "the Save button", ""},
	}, "Order 1042 to Lisbon, express"},
	{"flowchart", []suiteStep{
		{canvasLabel, "the Review node", ""},
		{canvasLabel, "Apply in the Priority panel", ""},
		{canvasLabel, "the Save button", ""},
		{canvasLook, "the green node", ""},
		{canvasLook, "the trash icon", ""},
	}, "Priority applied to Review; saved; deleted Publish"},
	{"scene", []suiteStep{
		{canvasLabel, "the Coolant label", ""},
		{canvasLabel, "the Open valve button", ""},
		{canvasLook, "the red ball", ""},
		{canvasLabel, "Drain", ""},
	}, "Open valve: Coolant; Drain: Fuel"},
}

// tally counts the lookups of each kind, and those that reached the model.
type tally struct{ all, paid map[string]int }

func (t tally) share(kinds ...string) float64 {
	var all, paid int
	for _, kind := range kinds {
		all, paid = all+t.all[kind], paid+t.paid[kind]
	}
	return 100 * float64(paid) / float64(all)
}

// suite counts rather than times, so it needs no rounds.
func (b *bench) suite(ctx context.Context) (round, error) {
	dir := b.emptyDir()
	first, err := b.runSuite(ctx, dir)
	if err != nil {
		return nil, err
	}
	second, err := b.runSuite(ctx, dir)
	if err != nil {
		return nil, err
	}
	const name = "mixed suite, lookups that reach the model, "
	kinds := []string{domControl, canvasLabel, canvasLook}
	b.record(row{name + "first run", percent, "", atMost(0, percent)}, first.share(kinds...), 0)
	b.record(row{name + "second run", percent, "", atMost(0, percent)}, second.share(kinds...), 0)
	var mix []string
	for _, kind := range kinds {
		mix = append(mix, fmt.Sprintf("%d %s (%d, then %d)", first.all[kind], kind, first.paid[kind], second.paid[kind]))
	}
	b.note("The suite is the actions of canvasdemo, with how many reached the model on each run: %s.", strings.Join(mix, ", "))
	return nil, nil
}

func (b *bench) runSuite(ctx context.Context, dir string) (tally, error) {
	t := tally{map[string]int{}, map[string]int{}}
	client, err := newClient(b.model.URL, dir)
	if err != nil {
		return t, err
	}
	defer client.Close()
	for _, task := range suiteTasks {
		if err := b.runTask(ctx, client, task, t); err != nil {
			return t, fmt.Errorf("%s: %w", task.page, err)
		}
	}
	return t, nil
}

func (b *bench) runTask(ctx context.Context, client *descry.Client, task suiteTask, t tally) error {
	tab, err := open(ctx, b.browser, b.site+"/demo/"+task.page+".html", 1)
	if err != nil {
		return err
	}
	defer tab.Close()
	page := client.Page(tab)
	b.model.take()
	for _, s := range task.steps {
		if s.text != "" {
			err = page.Find(s.target).Fill(ctx, s.text)
		} else {
			err = page.Find(s.target).Click(ctx)
		}
		if err != nil {
			return err
		}
		t.all[s.kind]++
		if count, _ := b.model.take(); count > 0 {
			t.paid[s.kind]++
		}
	}
	got, err := state(ctx, tab)
	if err == nil && got != task.state {
		err = fmt.Errorf("%w: the page says %q, not %q", errWrongClick, got, task.state)
	}
	return err
}
