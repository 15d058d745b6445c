package descry_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"log/slog"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/descry/descry"
	"github.com/descry/descry/fallback"
	"github.com/descry/descry/internal/browsertest"
	"github.com/descry/descry/internal/engine"
	"github.com/descry/descry/internal/event"
	"github.com/descry/descry/internal/heal"
	"github.com/descry/descry/internal/modeltest"
)

// redesign replaces the page's content, and forgets its clicks.
func redesign(t *testing.T, page *descry.Page, html string) {
	t.Helper()
	_, err := page.Rod().Eval(`(html) => { document.body.innerHTML = html; clicked.length = 0 }`, html)
	require.NoError(t, err)
}

func events(t *testing.T, dir string) []event.Event {
	t.Helper()
	run, err := event.Read(event.Dir(dir), "")
	require.NoError(t, err)
	return run.Events
}

func TestHealModes(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	tab := browsertest.HTML(t, browsertest.Browser(t), logClicks+`<button id=new data-testid=checkout>Checkout</button>`)
	var logged bytes.Buffer
	click := func(mode string) error {
		d := newClient(t, descry.Options{Dir: dir, Heal: mode, Logger: slog.New(slog.NewJSONHandler(&logged, nil))})
		return d.Page(tab).Find("the Checkout button").Selector("#old").Click(t.Context(), briefly)
	}
	assert.ErrorContains(t, click(""), "DESCRY_HEAL")
	assert.Equal(t, fallback.WouldHeal, refused(t, click("warn"), descry.ErrNotFound).Outcome)
	require.NoError(t, click("on"))
	assert.ErrorContains(t, click("warn"), `[data-testid="checkout"]`, "a stored heal is only reported, too")
	assert.ErrorContains(t, click("off"), "DESCRY_HEAL")
	assert.Equal(t, []string{"new"}, browsertest.Eval[[]string](t, tab, "clicked"))

	log := events(t, dir)
	require.Len(t, log, 5)
	h := log[2].Heals[0]
	assert.Equal(t, event.Heal{ID: h.ID, Description: "the Checkout button", Old: "#old", New: `[data-testid="checkout"]`, By: fallback.Heal, Applied: true}, h)
	assert.Equal(t, "heal_test.go", log[2].Site.File)
	assert.NotNil(t, log[2].Picture)
	assert.Equal(t, 3, strings.Count(logged.String(), `"level":"WARN"`))

	require.NoError(t, (*engine.Client)(newClient(t, descry.Options{Dir: dir})).Heals().Reject(heal.Record{ID: h.ID}))
	assert.ErrorContains(t, click("on"), "a reviewer rejected")
}

func TestOnlyAMissingElementHeals(t *testing.T) {
	t.Parallel()
	page := openHTML(t, browsertest.Browser(t), descry.Options{Heal: "on"}, logClicks+`<button id=right>Save</button>
		<button id=off disabled>A</button><button class=two>B</button><button class=two>C</button><button id=unseen hidden>D</button>
		<p style="position: relative"><button id=under>E</button><span style="position: absolute; inset: 0"></span></p>`)
	click := func(selector string) error { return page.Find("Save").Selector(selector).Click(t.Context(), briefly) }
	for selector, want := range map[string]error{"#off": descry.ErrBlocked, "#unseen": descry.ErrBlocked, "#under": descry.ErrBlocked, ".two": descry.ErrAmbiguous} {
		assert.ErrorIs(t, click(selector), want, selector)
	}
	for _, invalid := range []string{"#a[", "//[", "#none >> [", "#right >>"} {
		assert.ErrorContains(t, click(invalid), "invalid selector")
	}
	assert.ErrorIs(t, page.Find("Save").Selector("#old").WaitGone(t.Context(), briefly), descry.ErrBlocked, "a broken selector does not make it gone")
	assert.NoError(t, page.Find("Print").Selector("#old").WaitGone(t.Context()))
	assert.Empty(t, clicked(t, page))

	eval[any](t, page, `void setTimeout(() => document.body.insertAdjacentHTML('beforeend', '<button id=late>Store</button>'), 200)`)
	require.NoError(t, page.Find("Save").Selector("#late").Click(t.Context()))
	assert.Equal(t, []string{"late"}, clicked(t, page))
}

func TestLookAlikesAreNoHeal(t *testing.T) {
	browsertest.Slow(t)
	t.Parallel()
	page := openHTML(t, browsertest.Browser(t), descry.Options{Heal: "on", Rungs: []string{"semantic"}}, "<head>"+logClicks+"</head><p>")
	for i, c := range []struct{ description, before, after, want string }{
		{"Save", `<button id=it name=saveForm>Save</button>`, `<button id=x name=saveForm>Keep</button>`, "x"},
		{"Save", `<button id=it data-testid=commit>Save</button>`, `<button id=x data-testid=commit>Keep</button>`, "x"},
		{"登录", `<button id=it name=login>登录</button>`, `<button id=x name=login>登入</button>`, "x"},
		{"Approve", `<button id=it data-testid=primary>Approve</button>`, `<button id=x data-testid=primary>Escalate</button>`, ""},
		{"Export CSV", `<button id=it data-action=export>Export CSV</button>`, `<button id=x data-action=export>Export PDF</button>`, ""},
		{"Monthly", `<label><input id=it type=radio name=plan>Monthly</label>`, `<label><input id=x type=radio name=plan>Yearly</label>`, ""},
		{"Checkout", `<button id=it>Checkout</button>`, `<h1 id=x>Checkout</h1>`, ""},
		{"Save", `<section><h2>Profile</h2><button id=it>Save</button></section>`, `<section><h2>Profile</h2></section><section><h2>Billing</h2><button id=x>Save</button></section>`, ""},
		{"Save", `<section><h2>Profile</h2><button id=it>Save</button></section>`, `<section><h2>Account</h2><button id=x>Save</button></section>`, "x"},
		{"the Email field", `<input id=it name=mail aria-label=Email>`, `<input id=x name=mail aria-label="Email address">`, "x"},
		{"Submit", `<button id=it>Submit</button><button id=y>Reset</button>`, `<button id=y>Reset</button>`, ""},
		{"Save", `<button id=it>Save</button>`, `<button id=x>Publish</button>`, ""},
		{"Save", `<button id=it data-testid=commit>Save</button>`, `<button id=x data-testid=commit>Save As</button>`, ""},
		{"Save", `<button id=it data-testid=commit>Save</button>`, `<button id=x data-testid=commit>Delete</button>`, ""},
		{"保存", `<button id=it data-testid=commit>保存</button>`, `<button id=x data-testid=commit>取消</button>`, ""},
		{"Follow", `<button id=it data-testid=commit>Follow</button>`, `<button id=x data-testid=commit>Unfollow</button>`, ""},
		{"Order 7", `<a id=it href=#o>Order 7</a>`, `<a id=x href=#o>Order 8</a>`, ""},
		{"Edit", `<ul><li>Ann <button id=it>Edit</button><li>Bo <button id=y>Edit</button></ul>`, `<ul><li>Bo <button id=y>Edit</button></ul>`, ""},
		{"Delete", `<ul><li>Ann <button id=it>Delete</button></ul>`, `<ul><li>Bo <button id=x>Delete</button></ul>`, ""},
		{"Confirm", `<div role=dialog aria-label="Save changes"><button id=it>Confirm</button></div>`, `<div role=dialog aria-label="Delete account"><button id=x>Confirm</button></div>`, ""},
		{"the pencil", `<button id=it class=btn style="padding: 9px"><i class=edit></i></button>`, `<button id=x class=btn style="padding: 9px"><i class=share></i></button>`, ""},
		{"the pencil", `<button id=it class=btn style="padding: 9px"><i class=edit></i></button>`, `<button id=x class=btn style="padding: 9px"><i class=edit></i></button>`, "x"},
		{"Edit", `<ul><li>Order 7 <button id=it>Edit</button></ul>`, `<ul><li>Order 8 <button id=x>Edit</button></ul>`, ""},
	} {
		target := page.Find(c.description).Selector(fmt.Sprintf("#it:not(.case%d)", i))
		redesign(t, page, c.before)
		require.NoError(t, target.Click(t.Context()))
		redesign(t, page, c.after)
		err := target.Click(t.Context(), briefly)
		assert.Equal(t, c.want, strings.Join(clicked(t, page), " "), "%s: %v", c.after, err)
	}
}

// picks returns a model that gives the number of the control with a name.
func picks(name *string, confidence float64) func(modeltest.Call) string {
	return func(c modeltest.Call) string {
		if m := regexp.MustCompile(`(?m)^(\d+) \w+ "` + *name + `"`).FindStringSubmatch(c.Prompt); m != nil {
			return fmt.Sprintf(`{"candidates":[{"number":%s,"confidence":%g}],"reason":"it means the same"}`, m[1], confidence)
		}
		return `{"candidates":[]}`
	}
}

func TestOutlineRung(t *testing.T) {
	t.Parallel()
	var name string
	opts, model := withModel(t, picks(&name, 0.95))
	opts.Rungs, opts.Heal, opts.Mask = []string{"semantic", "cache", "outline"}, "on", []string{".private"}
	page := openHTML(t, browsertest.Browser(t), opts, logClicks+`<button id=login>Log in</button><button>Save As</button><button hidden>Leave</button>
		<ul><li>Ann <button id=ann>Edit</button><li>Bo <b class=private>4111-1111</b><button id=bo>Edit</button></ul><input aria-label=Code value=typed-text>`+
		strings.Repeat(`<a href=#>A link with a rather long name, as the articles of a news site have</a> `, 1200))

	name = "Log in"
	for range 2 {
		require.NoError(t, page.Find("get access").Click(t.Context(), briefly))
		require.NoError(t, page.Find("the entrance").Selector("#old").Click(t.Context(), briefly))
	}
	assert.Equal(t, 2, model.Calls(), "the second round is stored")
	log := events(t, opts.Dir)
	assert.Equal(t, []fallback.Source{fallback.Outline, fallback.Outline, fallback.Cache, fallback.Heal}, []fallback.Source{log[0].Source, log[1].Source, log[2].Source, log[3].Source})
	assert.Equal(t, `role=button[name="Log in"]`, log[1].Heals[0].New)
	sent := log[0].Sent[0].Prompt
	assert.Less(t, len(sent), 2048+len(`Controls: Target: "get access"`))
	assert.NotRegexp(t, "<|4111|typed-text", sent)

	for description, pick := range map[string]string{"Save": "Save As", "sign out": "Log in", "rework": "Edit", "depart": "Leave", "Print": "nothing"} {
		name = pick
		before := model.Calls()
		assert.Error(t, page.Find(description).Click(t.Context(), briefly), description)
		assert.Equal(t, before+1, model.Calls(), "one list is paid for once")
	}
	assert.Equal(t, []string{"login", "login", "login", "login"}, clicked(t, page))
}

func TestProposedSelectors(t *testing.T) {
	browsertest.Slow(t)
	t.Parallel()
	tab := browsertest.HTML(t, browsertest.Browser(t), logClicks+`<button id=login>Log in</button><button>Help</button>`)
	propose := func(selector func(prompt string) string) (descry.Usage, error) {
		opts, _ := withModel(t, func(c modeltest.Call) string {
			quoted, _ := json.Marshal(selector(c.Prompt))
			return `{"candidates":[{"selector":` + string(quoted) + `,"confidence":0.9}]}`
		})
		opts.Rungs, opts.Heal, opts.ProposeSelectors = []string{"outline"}, "on", true
		d := newClient(t, opts)
		err := d.Page(tab).Find("sign in").Selector("#old").Click(t.Context(), briefly)
		return d.Usage(), err
	}
	used, err := propose(func(prompt string) string {
		if strings.Contains(prompt, `["#old" "button"]`) {
			return "role=button[name='Log in']"
		}
		return "button" // which matches two
	})
	require.NoError(t, err)
	assert.Equal(t, 2, used.Calls)
	used, err = propose(func(prompt string) string { return fmt.Sprint("#guess", len(prompt)) })
	require.Error(t, err)
	assert.Equal(t, 5, used.Calls)
	assert.Equal(t, []string{"login"}, browsertest.Eval[[]string](t, tab, "clicked"))
}

func TestHealToACanvas(t *testing.T) {
	t.Parallel()
	opts, _ := withModel(t, seeColours())
	opts.Heal = "on"
	page := openHTML(t, browsertest.Browser(t), opts, browsertest.Canvas(swatches, ""))
	require.NoError(t, page.Find("the red swatch").Selector("#red").Click(t.Context()))
	assert.Equal(t, []string{"red"}, clicked(t, page))
	h := events(t, opts.Dir)[0].Heals[0]
	assert.Equal(t, []any{"", fallback.Model}, []any{h.New, h.By})
}

func TestPageOutline(t *testing.T) {
	t.Parallel()
	page := openHTML(t, browsertest.Browser(t), descry.Options{}, `<button disabled>One</button><iframe srcdoc="<a href=#>Two</a>"></iframe><p id=host></p>
		<button hidden>Four</button><script>host.attachShadow({mode: 'open'}).innerHTML = '<input placeholder=Three>'</script>`)
	controls, err := page.Outline(t.Context())
	require.NoError(t, err)
	var got []string
	for _, c := range controls {
		got = append(got, fmt.Sprint(c.Number, " ", c.Role, " ", c.Name, " ", c.Hidden, c.Disabled))
	}
	assert.Equal(t, []string{"1 button One false true", "2 link Two false false", "3 textbox Three false false", "4 button Four true false"}, got)
}
