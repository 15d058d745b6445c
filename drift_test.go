package descry_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/descry/descry"
	"github.com/descry/descry/fallback"
	"github.com/descry/descry/internal/browsertest"
	"github.com/descry/descry/internal/event"
)

// once makes a single attempt, since these pages never change by themselves.
var once = descry.Timeout(time.Nanosecond)

// stillPage logs clicks, follows no link, and gives an empty icon a size.
const stillPage = `<head><style>i { display: inline-block; width: 16px; height: 16px }</style><script>
	var clicked = [];
	addEventListener('click', (e) => { clicked.push(e.target.closest('[t]')?.getAttribute('t') ?? 'other'); e.preventDefault() }, true);
</script></head><p>`

// upgrade is a page before and after a change. The t attribute marks the element that is meant.
type upgrade struct{ description, selector, before, after string }

// try returns what a new client clicks after the change, with what it logged and the error.
func (u upgrade) try(t *testing.T, page *descry.Page, opts descry.Options) (string, event.Event, error) {
	t.Helper()
	opts.Dir, opts.Heal, opts.Screenshots = t.TempDir(), "on", "never"
	redesign(t, page, u.before)
	require.NoError(t, newClient(t, opts).Page(page.Rod()).Find(u.description).Selector(u.selector).Click(t.Context()), u.before)
	redesign(t, page, u.after)
	err := newClient(t, opts).Page(page.Rod()).Find(u.description).Selector(u.selector).Click(t.Context(), once)
	return strings.Join(clicked(t, page), " "), events(t, opts.Dir)[1], err
}

// want is "it" if the element is still there.
func (u upgrade) want() string {
	if strings.Contains(u.after, " t=it") {
		return "it"
	}
	return ""
}

var withoutPixels = descry.Options{Rungs: []string{"semantic"}}

func TestDriftModes(t *testing.T) {
	t.Parallel()
	page := openHTML(t, browsertest.Browser(t), descry.Options{}, stillPage)
	dir := t.TempDir()
	var logged bytes.Buffer
	click := func(opts descry.Options) error {
		opts.Dir, opts.Logger = dir, slog.New(slog.NewTextHandler(&logged, &slog.HandlerOptions{Level: slog.LevelWarn}))
		return newClient(t, opts).Page(page.Rod()).Find("the Login link").Selector("li:first-child a").Click(t.Context(), briefly)
	}
	redesign(t, page, `<ul><li><a href=/login>Login</a></ul>`)
	require.NoError(t, click(descry.Options{}))
	assert.Empty(t, logged.String())

	redesign(t, page, `<ul><li><a t=shop href=/shop>Shop</a><li><a t=login href=/login>Login</a></ul>`)
	require.NoError(t, click(descry.Options{}))
	require.NoError(t, click(descry.Options{ReadOnly: true}))
	assert.Equal(t, 2, strings.Count(logged.String(), "has drifted"), "a drift does not become the element that last worked")
	assert.Equal(t, fallback.WouldHeal, refused(t, click(descry.Options{Heal: "warn"}), descry.ErrNotFound).Outcome)
	require.NoError(t, click(descry.Options{Heal: "on"}))
	assert.Equal(t, []string{"shop", "shop", "login"}, clicked(t, page))

	summary := event.Run{Events: events(t, dir)}.Summary()
	require.Len(t, summary.Drifts, 1)
	assert.Equal(t, event.Drift{Description: "the Login link", Selector: "li:first-child a", Was: `the link "Login"`, Now: `the link "Shop"`, Followed: true}, summary.Drifts[0].Drift)
	assert.Len(t, summary.Heals, 2)

	redesign(t, page, `<ul><li><a t=shop href=/shop>Shop</a></ul>`)
	assert.ErrorContains(t, click(descry.Options{Heal: "warn"}), "has drifted")
	assert.ErrorContains(t, click(descry.Options{Heal: "on"}), "has drifted")
	gone := newClient(t, descry.Options{Dir: dir, Heal: "on"}).Page(page.Rod()).Find("the Login link").Selector("li:first-child a")
	assert.Error(t, gone.WaitGone(t.Context(), briefly), "what the selector matches has not gone")
	assert.Empty(t, clicked(t, page))
}

func TestWhatIsDrift(t *testing.T) {
	t.Parallel()
	page := openHTML(t, browsertest.Browser(t), descry.Options{}, stillPage)
	const (
		rows  = `<table><tr><td>%s<td><button%s>Edit</button><tr><td>%s<td><button%s>Edit</button></table>`
		cards = `<div class=card><p>%s</p><button%s>Buy</button></div><div class=card><p>%s</p><button%s>Buy</button></div>`
	)
	for drifted, upgrades := range map[bool][]upgrade{
		true: {
			{"Archive", "button:nth-child(2)", `<button>Open</button><button>Archive</button>`, `<button>Open</button><button>Share</button>`},
			{"Archive", ".main", `<button>Open</button><button class=main>Archive</button>`, `<button class=main>Open</button>`},
			{"Save", ".main", `<button class=main>Save</button>`, `<button class=main>Delete</button>`},
			{"Save", ".main", `<button class=main>Save</button>`, `<button class=main>Save As</button><button t=it>Save</button>`},
			{"the Online link", ".info a", `<p class=info><a href=#><i class="fa fa-circle"></i>Online</a>`, `<div><p class=info><a href=#>Ann Lee</a></div>`},
			{"the Password field", "p:first-child input", `<p><input placeholder=Password>`, `<p><input placeholder="Old password"><p><input t=it placeholder=Password>`},
			{"the Code field", "input", `<input placeholder=Code>`, `<label><input type=checkbox>I agree</label>`},
			{"the bell", "a:first-child", `<a href=#><i class="fa fa-bell"></i></a>`, `<a href=#><i class="bi bi-search"></i></a><a t=it href=#><i class="bi bi-bell"></i></a>`},
			{"the Order 7 link", "a", `<a href=#>Order 7</a>`, `<a href=#>Order 8</a>`},
			{"Edit in the row of Ann", "tr:first-child button", fmt.Sprintf(rows, "Ann", "", "Bo", ""), fmt.Sprintf(rows, "Bo", "", "Ann", " t=it")},
			{"Ann's pencil", "tr:first-child button", fmt.Sprintf(rows, "Ann", "", "Bo", ""), fmt.Sprintf(rows, "Cy", "", "Bo", "")},
			{"Buy in the Pro card", ".card:first-child button", fmt.Sprintf(cards, "Pro", "", "Team", ""), fmt.Sprintf(cards, "Free", "", "Team", "")},
		},
		false: {
			{"Save", "#save", `<button id=save>Save</button>`, `<button t=it id=save>Keep</button>`},
			{"Save", ".main", `<button>Open</button><button class=main>Save</button>`, `<button>Open</button><button t=it class=main>Speichern</button>`},
			{"Login", "li:nth-child(2) a", `<li><a href=/>Home</a><li><a href=/auth>Login</a>`, `<li><a href=/>Home</a><li><a t=it href=/auth>Sign in</a>`},
			{"the inbox", "li:first-child a", `<li><a href=#>Inbox <b class=badge>3</b></a><li><a href=#>Sent</a>`, `<li><a t=it href=#>Inbox <b class=badge>14</b></a><li><a href=#>Sent</a>`},
			{"the order link", "li:first-child a", `<li><a href=/o/7>Order 7</a><li><a href=/>Home</a>`, `<li><a t=it href=/o/8>Order 8</a><li><a href=/>Home</a>`},
			{"the first result", "li:first-child a", `<li><a href=/a>Apples</a><li><a href=/b>Beans</a>`, `<li><a t=it href=/b>Beans</a><li><a href=/a>Apples</a>`},
			{"the total", "p:nth-child(2)", `<p>Sum<p>1,204`, `<p>Sum<p t=it>none`},
			{"Edit", "tr:first-child button", fmt.Sprintf(rows, "Ann", "", "Bo", ""), fmt.Sprintf(rows, "Cy", " t=it", "Bo", "")},
			{"the Help link", "a:last-child", `<a href=/>Home</a><a href=/faq>FAQ</a>`, `<a href=/>Home</a><a t=it href=/help>Help</a>`},
			{"the pencil", "button", `<button><i class="fa fa-pencil"></i></button>`, `<div><button t=it><i class="bi bi-pen-fill"></i></button></div>`},
		},
	} {
		for _, u := range upgrades {
			got, e, err := u.try(t, page, withoutPixels)
			assert.Equal(t, []any{u.want(), drifted}, []any{got, e.Drifts != nil}, "%s: %v", u.after, err)
		}
	}
}

func TestAToggleIsNoDrift(t *testing.T) {
	t.Parallel()
	opts := descry.Options{Dir: t.TempDir(), Heal: "warn"}
	page := openHTML(t, browsertest.Browser(t), opts, `<button class=go>Play</button>
		<script>onclick = (e) => e.target.textContent = e.target.textContent === 'Play' ? 'Pause' : 'Play'</script>`)
	for range 2 {
		target := newClient(t, opts).Page(page.Rod()).Find("the Play button").Selector(".go")
		require.NoError(t, target.Click(t.Context()))
		require.NoError(t, target.Click(t.Context(), briefly))
	}
	assert.Contains(t, fmt.Sprint(stored(t, opts.Dir)), `"name": "Play"`)
}

// stored returns the text of each record, by the name of its file.
func stored(t *testing.T, dir string) map[string]string {
	t.Helper()
	files, err := fs.Glob(os.DirFS(dir), "cache/heals/*")
	require.NoError(t, err)
	texts := map[string]string{}
	for _, file := range files {
		data, err := os.ReadFile(filepath.Join(dir, file))
		require.NoError(t, err)
		texts[file] = string(data)
	}
	require.NotEmpty(t, texts)
	return texts
}

func TestRecordsStayQuiet(t *testing.T) {
	t.Parallel()
	page := openHTML(t, browsertest.Browser(t), descry.Options{}, stillPage)
	run := func(dir, style, label string, load int, extra string) map[string]string {
		redesign(t, page, fmt.Sprintf(`<div id=app-%[2]d><button id=mui-%[2]d name=save class=%[1]s data-v-%[2]d=x aria-controls="k%[2]d=" style="margin: %[2]dpx">%[3]s</button>
			<a id=ember%[2]d class=%[1]s href=/inbox>Inbox <b class=badge>%[2]d</b></a>%[4]s</div>`, style, load, label, extra))
		p := newClient(t, descry.Options{Dir: dir, Heal: "on", Rungs: []string{"semantic"}}).Page(page.Rod())
		require.NoError(t, p.Find("Save").Selector("[name=save]").Click(t.Context()))
		require.NoError(t, p.Find("the Inbox link").Selector("#broken").Click(t.Context(), once))
		return stored(t, dir)
	}
	dir := t.TempDir()
	first := run(dir, "blue", "Save", 1, "")
	assert.Len(t, first, 2)
	assert.Equal(t, first, run(t.TempDir(), "green", "Save", 2, ""), "another branch, with another style")
	assert.Equal(t, first, run(dir, "red", "Save", 3, "<a href=/me>Jo Random</a>"), "a rerun, with other data around it")
	assert.NotEqual(t, first, run(dir, "red", "Keep", 3, ""), "a new label is worth a change")

	old := t.TempDir()
	require.NoError(t, os.CopyFS(old, os.DirFS("testdata/stored/v1")))
	before := stored(t, old)
	redesign(t, page, `<button id=store name=save>Save</button>`)
	require.NoError(t, newClient(t, descry.Options{Dir: old}).Page(page.Rod()).Find("Save").Selector("#store").Click(t.Context()))
	assert.Equal(t, before, stored(t, old), "version 1 is left as it is")
}

func TestWhatAnElementIsKnownBy(t *testing.T) {
	t.Parallel()
	page := openHTML(t, browsertest.Browser(t), descry.Options{}, stillPage)
	const tools = `<p><button%s><i class="%[3]s-trash"></i></button><p><button%[2]s><i class="%[3]s-trash"></i></button>`
	for _, c := range []struct {
		upgrade
		patch string
	}{
		// Icons.
		{upgrade{"reload", "#old", `<button id=old><i class="fa fa-refresh"></i></button>`, `<p><a t=it href=#><i class="bi bi-sync"></i></a><a href=#><i class="bi bi-gear"></i></a>`}, `a:has(.bi-sync)`},
		{upgrade{"the bin", "#old", `<button id=old><i class="fa fa-trash-o"></i></button>`, `<button t=it>Delete</button>`}, `role=button[name="Delete"]`},
		{upgrade{"the arrow", "#old", `<button id=old><i class="fa fa-chevron-right"></i></button>`, `<button><i class="bi bi-chevron-left"></i></button>`}, ""},
		{upgrade{"export", "#old", `<button id=old><i class="fa fa-file-pdf"></i></button>`, `<button><i class="fa fa-file-excel"></i></button>`}, ""},
		{upgrade{"the bin", "#old", fmt.Sprintf(tools, "", " id=old", "fa"), fmt.Sprintf(tools, "", " t=it name=lower", "bi")}, `[name="lower"]`},
		{upgrade{"the bin", "#old", fmt.Sprintf(tools, "", " id=old", "fa"), `<button><i class="bi-trash"></i></button>`}, ""},
		// Labels and badges.
		{upgrade{"my mail", "#old", `<a id=old href=#>Inbox <b class=badge>3</b></a>`, `<a t=it href=#>Inbox <b class=badge>14</b></a>`}, `a:has(:text-is("Inbox"))`},
		{upgrade{"my mail", "#old", `<a id=old href=#>Inbox (3)</a>`, `<a t=it href=/in>Inbox (14)</a>`}, `a[href="/in"]`},
		{upgrade{"alerts", "#old", `<a id=old href=#><i class=ours></i><b class=badge>3</b></a>`, `<a href=#><i class=theirs></i><b class=badge>3</b></a>`}, ""},
		{upgrade{"the info label", "#old", `<a id=old href=#>Information</a>`, `<a t=it href=#>Informational</a>`}, `role=link[name="Informational"]`},
		{upgrade{"my address", "#old", `<input id=old placeholder=Email>`, `<input t=it placeholder="Email address">`}, `role=textbox[name="Email address"]`},
		{upgrade{"my secret", "#old", `<input id=old placeholder=Password>`, `<input placeholder="New password">`}, ""},
		{upgrade{"Publish", "#old", `<button id=old>Publish</button>`, `<button>Publish later</button>`}, ""},
		// Twins.
		{upgrade{"More", "#old", `<a href=/a>More</a> <a id=old href=/b>More</a>`, `<p><a t=it href=./b>More</a> <a href=./c>More</a> <a href=./a>More</a>`}, `a[href="./b"]`},
		{upgrade{"More", "#old", `<a href=/a>More</a> <a id=old href=/b>More</a>`, `<a href=/a>More</a> <a href=/c>More</a>`}, ""},
		{upgrade{"More", "#old", `<div class=box><h3>9</h3><p>Sales</p><a href=#>More</a></div><div class=box><h3>5</h3><p>Orders</p><a id=old href=#>More</a></div>`,
			`<div class=card><h3>7</h3><p>Orders</p><a t=it href=#>More</a></div><div class=card><h3>5</h3><p>Sales</p><a href=#>More</a></div>`}, `div.card:has(:text-is("Orders")) >> role=link[name="More"]`},
		{upgrade{"Home", "#old", `<li style="cursor: pointer; width: 60px"><a id=old href=#>Home</a>`, `<nav><a t=it href=#>Home</a></nav>`}, `role=link[name="Home"]`},
		// Regions.
		{upgrade{"Search", "#old", `<aside><input id=old name=search placeholder=Search></aside>`, `<main><input name=search placeholder=Search></main>`}, ""},
		{upgrade{"Email", "#old", `<form><h2>Shipping</h2><input placeholder=Street><input id=old placeholder=Email></form>`, `<form><h2>Newsletter</h2><input placeholder=Email></form>`}, ""},
		{upgrade{"Email", "#old", `<form><h2>Shipping</h2><input placeholder=Street><input id=old placeholder=Email></form>`,
			`<form><h2>Delivery</h2><input placeholder=Street><input t=it placeholder=Email></form>`}, `role=textbox[name="Email"]`},
		{upgrade{"the search field", "#old", `<a href=/>Home</a><input id=old placeholder=Search>`,
			`<a href=/>Home</a><div class=card><h2>Invoices</h2><input placeholder="Search invoices"></div>`}, ""},
		{upgrade{"Email", "#old", `<input id=old placeholder=Email><button>Join</button>`,
			`<div class=card><h2>Welcome</h2><input t=it placeholder=Email><button>Join</button></div>`}, `role=textbox[name="Email"]`},
		{upgrade{"Search", "#old", `<div class=header><a href=/>Home</a></div><div class=header style="margin-top: 50px"><input id=old placeholder=Search></div>`,
			`<header><input t=it placeholder=Search></header>`}, `role=textbox[name="Search"]`},
		{upgrade{"Log out", "#old", `<header><a id=old href=#>Log out</a></header>`, `<aside><a t=it href=#>Log out</a></aside>`}, `role=link[name="Log out"]`},
	} {
		got, e, err := c.try(t, page, withoutPixels)
		var patch string
		if e.Heals != nil {
			patch = e.Heals[0].New
		}
		assert.Equal(t, []string{c.want(), c.patch}, []string{got, patch}, "%s: %v", c.after, err)
	}
}

// An icon that nothing names is known by its pixels, in another drawing too.
func TestAnIconIsKnownByItsPixels(t *testing.T) {
	t.Parallel()
	browsertest.NeedOCR(t)
	page := openHTML(t, browsertest.Browser(t), descry.Options{}, stillPage)
	icon := func(attributes, outline string) string {
		return `<a href=# style="margin: 40px" ` + attributes + `><svg width=24 height=24 fill=none stroke=black stroke-width=2><path d="` + outline + `"/></svg></a>`
	}
	before := icon("id=old", "M3 10a7 7 0 1 0 14 0a7 7 0 1 0-14 0M15 15l6 6")
	lens, house := icon("t=it", "M3 11a8 8 0 1 0 16 0a8 8 0 1 0-16 0M17 17l5 5"), icon("", "M3 11l9-8l9 8v10h-6v-7h-6v7h-6z")
	for _, after := range []string{house + lens, house} {
		u := upgrade{"the way to the catalogue", "#old", before, after}
		got, _, err := u.try(t, page, descry.Options{})
		assert.Equal(t, u.want(), got, err)
	}
}

func TestFaultsOfUpgrades(t *testing.T) {
	t.Parallel()
	read := func(name string) []byte {
		data, err := os.ReadFile(filepath.Join("testdata/faults/upgrades", name))
		require.NoError(t, err)
		return data
	}
	var cases []struct{ Name, Old, New, Selector, Description, Want string }
	require.NoError(t, json.Unmarshal(read("cases.json"), &cases))
	require.NotEmpty(t, cases)
	page := openHTML(t, browsertest.Browser(t), descry.Options{}, strings.NewReplacer("'[t]'", "'[id]'", "'t'", "'id'", "inline-block", "inline").Replace(stillPage))
	for _, c := range cases {
		got, _, err := upgrade{c.Description, c.Selector, string(read(c.Old)), string(read(c.New))}.try(t, page, descry.Options{})
		assert.Equal(t, c.Want, got, "%s: %v", c.Name, err)
	}
}
