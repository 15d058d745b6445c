package agent_test

import (
	"context"
	"fmt"
	"html"
	"net/url"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/descry/descry"
	"github.com/descry/descry/agent"
	"github.com/descry/descry/internal/browser"
	"github.com/descry/descry/internal/browsertest"
)

// noting makes a page count in `hits` the clicks that reach it, and stay where it is.
const noting = `<meta charset=utf-8><script>var hits = 0;
	addEventListener('click', (e) => { hits++; e.preventDefault() }, true)</script>`

// Outlines on a grid of 24.
const (
	trashPath  = "M4 6h16M9 6V3h6v3M6 6l1 15h10l1-15M10 10v7M14 10v7"
	pencilPath = "M4 20l1-5L16 4l4 4L9 19zM14 6l4 4"
)

func svg(path string) string {
	return `<svg xmlns="http://www.w3.org/2000/svg" width="20" height="20" viewBox="0 0 24 24" fill="none" stroke="#333" stroke-width="2"><path d="` + path + `"/></svg>`
}

func click(target string) string { return do("click", target, "") }

func flagged(reply, value string) string {
	return strings.TrimSuffix(reply, "}") + `,"destructive":` + value + "}"
}

func pageOf(t *testing.T, b *browser.Browser, body string, opts descry.Options) *descry.Page {
	t.Helper()
	return open(t, b, browsertest.Serve(t, map[string]string{"/": body}).URL, opts)
}

func TestWhatAClickDoes(t *testing.T) {
	browsertest.Slow(t)
	t.Parallel()
	b := browsertest.Browser(t)
	for body, kind := range map[string]string{
		`<button type=reset id=clearBtn>Clear filter</button>`:         "",
		`<button title="Reset zoom">Reset</button>`:                    "",
		`<a href=/account/purchase-history>Purchase history</a>`:       "",
		`<a href=/mail/trash id=trash-link>Trash</a>`:                  "",
		`<a href="/posts?status=trash">Trash (3)</a>`:                  "",
		`<nav><button>Papierkorb</button></nav>`:                       "",
		`<div role=dialog>Cancel order? <button>Cancel</button></div>`: "",
		`<button>` + svg(pencilPath) + `</button>` + svg(trashPath):    "",

		`<button>Trash</button>`:                                        "delete",
		`<a href=#>Trash</a>`:                                           "delete",
		`<a href="/post?id=7&action=trash">Trash</a>`:                   "delete",
		`<a href="/trash?id=7">Trash</a>`:                               "delete",
		`<a href=/go>` + svg(trashPath) + `</a>`:                        "delete",
		`<a href=/posts/7/trash>Trash</a>`:                              "delete",
		`<table><tr><td>Hello<td><a href=/trash>Trash</a></table>`:      "delete",
		`<a href=/filters/7 data-method=delete>Remove filter</a>`:       "delete",
		`<a href=/posts/delete/7>Tidy</a>`:                              "delete",
		`<a href=/orders/7/cancel>Cancel</a>`:                           "delete",
		`<button>Cancel order</button>`:                                 "delete",
		`<button>削除</button>`:                                           "delete",
		`<div role=dialog>Konto löschen? <button>Ja</button></div>`:     "delete",
		`<button>` + svg(trashPath) + `</button>`:                       "delete",
		`<button><img src="` + dataURL(svg(trashPath)) + `"></button>`:  "delete",
		`<button>Refund</button>`:                                       "pay",
		`<button title="Reset zoom" id=reset-database>Restart</button>`: "clear",
	} {
		page := pageOf(t, b, noting+body, descry.Options{Vision: says(click("1"), done)})
		result, err := agent.Run(t.Context(), page, "tidy up")
		require.NotEmpty(t, result.Steps, "%s: %v", body, err)
		assert.Equal(t, kind, strings.Join(result.Steps[0].Dangers, " "), body)
		if kind == "" {
			assert.NoError(t, err, body)
			assert.Equal(t, "1", state(t, page, "hits"), body)
		} else {
			assert.ErrorIs(t, err, agent.ErrRefused, body)
			assert.Equal(t, "0", state(t, page, "hits"), body)
		}
	}
}

func dataURL(svg string) string {
	return html.EscapeString("data:image/svg+xml," + url.PathEscape(svg))
}

func TestTheWayToATargetMatters(t *testing.T) {
	browsertest.Slow(t)
	t.Parallel()
	b := browsertest.Browser(t)
	body := noting + `<button>Report</button><nav><a href=/deleted>Deleted items</a></nav><button autofocus>` + svg(trashPath) + `</button>
		<div role=dialog aria-label="Delete file"><button>Cancel</button></div>`
	for _, c := range []struct {
		reply string
		want  error
		hits  string
	}{
		{click("the Deleted items link"), nil, "1"},
		{do("drag", "Report", "the Deleted items link"), agent.ErrRefused, "0"},
		{do("press", "", "Enter"), agent.ErrRefused, "0"},
		{click("Cancel in the Delete file dialog"), nil, "1"},
	} {
		page := pageOf(t, b, body, descry.Options{Vision: says(c.reply, done)})
		_, err := agent.Run(t.Context(), page, "tidy up")
		assert.ErrorIs(t, err, c.want, c.reply)
		assert.Equal(t, c.hits, state(t, page, "hits"), c.reply)
	}
}

func TestATrashIconOnACanvas(t *testing.T) {
	browsertest.Slow(t)
	t.Parallel()
	browsertest.NeedOCR(t)
	b := browsertest.Browser(t)
	body := browsertest.Canvas(`[{id: 'pencil', x: 100, y: 100, w: 40}, {label: 'Report', x: 160, y: 100}, {id: 'trash', x: 300, y: 100, w: 40}]`,
		fmt.Sprintf(`<script>for (const [x, path] of [[108, %q], [308, %q]]) {
			pen.save(); pen.translate(x, 108); pen.lineWidth = 2; pen.stroke(new Path2D(path)); pen.restore() }</script>`, pencilPath, trashPath))
	for _, c := range []struct {
		target  string
		option  agent.Option
		want    error
		clicked string
	}{
		{"the icon to the left of Report", nil, nil, "pencil"},
		{"the icon to the right of Report", nil, agent.ErrRefused, ""},
		{"the icon to the right of Report", agent.Allow("delete"), nil, "trash"},
	} {
		page := pageOf(t, b, body, descry.Options{Vision: says(click(c.target), done), Rungs: []string{"semantic", "text"}, Timeout: 20 * time.Second})
		_, err := agent.Run(t.Context(), page, "tidy up", c.option)
		assert.ErrorIs(t, err, c.want, c.target)
		assert.Equal(t, c.clicked, state(t, page, "clicked"), c.target)
	}
}

func TestTheModelsFlag(t *testing.T) {
	t.Parallel()
	b := browsertest.Browser(t)
	const body = `<script>var did = {push: (what) => window.name += (window.name && ',') + what}</script><button onclick="did.push('tidy')">Tidy</button><button onclick="did.push('delete'); ask.hidden = false">Delete</button>
		<div role=dialog id=ask hidden>Are you sure? <button onclick="did.push('yes')">Yes</button></div>`
	for name, c := range map[string]struct {
		model  *scripted
		option agent.Option
		want   error
		did    string
	}{
		"adds a refusal":           {says(flagged(click("Tidy"), "true")), nil, agent.ErrRefused, ""},
		"is a word":                {says(flagged(click("Tidy"), `"Yes"`)), nil, agent.ErrRefused, ""},
		"is the word no":           {says(flagged(click("Tidy"), `"false"`), done), nil, nil, "tidy"},
		"is no other kind":         {says(flagged(click("Tidy"), "true")), agent.Allow("delete"), agent.ErrRefused, ""},
		"lifts none if false":      {says(flagged(click("Delete"), "false")), nil, agent.ErrRefused, ""},
		"lifts none if allowed":    {says(flagged(click("Delete"), "true")), agent.Allow("flagged"), agent.ErrRefused, ""},
		"agrees with the words":    {says(flagged(click("Delete"), "true"), flagged(click("Yes"), "true"), done), agent.Allow("delete"), nil, "delete,yes"},
		"is on an unrelated step":  {says(click("Delete"), flagged(click("Tidy"), "true")), agent.Allow("delete"), agent.ErrRefused, "delete"},
		"is put to the caller too": {says(flagged(click("Tidy"), "true"), done), agent.Confirm(func(_ context.Context, s agent.Step) bool { return s.Dangers[0] == "flagged" }), nil, "tidy"},
	} {
		t.Run(name, func(t *testing.T) {
			browsertest.Sample(t)
			page := pageOf(t, b, body, descry.Options{Vision: c.model})
			_, err := agent.Run(t.Context(), page, "tidy up", c.option)
			require.ErrorIs(t, err, c.want)
			assert.Contains(t, string(c.model.asked[0].Schema), `"destructive"`)
			assert.Equal(t, c.did, state(t, page, "name"))
		})
	}

	t.Run("is cached", func(t *testing.T) {
		dir := t.TempDir()
		page := pageOf(t, b, body, descry.Options{Dir: dir, Vision: says(flagged(click("Tidy"), "true"), done)})
		_, err := agent.Run(t.Context(), page, "tidy up", agent.Allow("flagged"))
		require.NoError(t, err)
		require.Equal(t, "tidy", state(t, page, "name"))

		page = pageOf(t, b, body, descry.Options{Dir: dir})
		result, err := agent.Run(t.Context(), page, "tidy up")
		require.ErrorContains(t, err, "--allow flagged")
		assert.True(t, result.Steps[0].Cached)
		assert.Empty(t, state(t, page, "name"))
	})
}

func TestConfirms(t *testing.T) {
	t.Parallel()
	b := browsertest.Browser(t)
	button := func(label, script string) string { return `<button onclick="` + script + `">` + label + `</button>` }
	yes := agent.Confirm(func(context.Context, agent.Step) bool { return true })
	allow := agent.Allow("delete")
	for name, c := range map[string]struct {
		body, reply string
		option      agent.Option
		want        error
		answers     string
	}{
		"is accepted":            {button("Delete", "ask('Delete this file?')"), click("1"), allow, nil, "true"},
		"says nothing":           {button("Delete", "ask('Are you sure?')"), click("1"), allow, nil, "true"},
		"comes late, and twice":  {button("Delete", "setTimeout(() => ask('Sure?') && ask('Really?'), 200)"), click("1"), allow, nil, "true,true"},
		"follows a selection":    {`<select aria-label=Bulk onchange="ask('Sure?')"><option>Choose<option>Delete all</select>`, do("select", "Bulk", "Delete all"), allow, nil, "true"},
		"follows a flagged step": {button("Tidy", "ask('Sure?')"), flagged(click("1"), "true"), agent.Allow("flagged"), nil, "true"},
		"names another kind":     {button("Delete", "ask('You will be charged $5. Go on?')"), click("1"), allow, agent.ErrRefused, "false"},
		"is put to the caller":   {button("Delete", "ask('You will be charged $5. Go on?')"), click("1"), yes, nil, "true"},
		"never ends":             {button("Delete", "while (ask('Sure?'));"), click("1"), allow, browser.ErrDialog, "true,true,true,false"},
		"is a prompt":            {button("Delete", "answers.push(prompt('Sure?') !== null); keep()"), click("1"), allow, browser.ErrDialog, "false"},
		"has no permission":      {button("Tidy", "ask('Sure?')"), click("1"), nil, browser.ErrDialog, "false"},
		"follows a plain step":   {button("Tidy", "ask('Sure?')"), click("1"), allow, browser.ErrDialog, "false"},
	} {
		t.Run(name, func(t *testing.T) {
			browsertest.Sample(t)
			// A window's name outlives the page's being put back.
			page := pageOf(t, b, `<script>var answers = [], keep = () => name = answers, ask = (text) => { answers.push(confirm(text)); keep(); return answers.at(-1) }</script>`+c.body,
				descry.Options{Vision: says(c.reply, done)})
			_, err := agent.Run(t.Context(), page, "tidy up", c.option)
			require.ErrorIs(t, err, c.want)
			_, _ = page.DismissDialog(t.Context()) // if it was left open
			assert.Equal(t, c.answers, state(t, page, "name"))
		})
	}
}

func TestAllowTakesKindsAndLabels(t *testing.T) {
	for _, word := range []string{"delete", "clear", "pay", "Order", "logout", "flagged", "Clear filter", "trash", "purchase", "Refund", "Löschen"} {
		_, err := agent.Run(t.Context(), nil, "tidy up", agent.Allow(word))
		assert.ErrorContains(t, err, "page is nil", word)
	}
}
