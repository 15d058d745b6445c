package descry_test

import (
	"bytes"
	"encoding/json"
	"fmt"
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
	browsertest.Slow(t)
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
			{"Ann Lee's Edit button", "tr:first-child button", fmt.Sprintf(rows, "Ann Lee", "", "Ann Lee-Ray", ""), fmt.Sprintf(rows, "Cy Orr", "", "Bo Ray", "")},
			// A word of position does not excuse a label.
			{"the Login link at the top right", "a:first-child", `<p><a href=/in>Login</a>`, `<p><a href=/s>Shop</a> <a t=it href=/in>Login</a>`},
			// Nor does a kept attribute, where it only counts, or the label has moved on.
			{"the Login link", "[data-testid=item-1]", `<a data-testid=item-1 href=#>Login</a>`, `<a data-testid=item-1 href=#>Shop</a> <a t=it data-testid=item-2 href=#>Login</a>`},
			{"the Phone field", "p:first-child input", `<p><input name="answers[1]" placeholder=Phone><p><input>`, `<p><input name="answers[1]" placeholder=Company><p><input>`},
			{"Save", "#chief", `<button id=chief>Save</button>`, `<button id=chief>Publish</button><button t=it>Save</button>`},
			{"Save", "#chief", `<button id=chief>Save</button>`, `<button id=chief>Delete</button>`},
			{"the Login link", "a:first-child", `<p><a href="/?page=login">Login</a>`, `<p><a href="/?page=shop">Shop</a>`},
			{"Save draft", ".main", `<button class=main>Save draft</button>`, `<button class=main>Send</button><button t=it>Save as draft</button>`},
			// What the description says of a badge counts.
			{"Invoice (2023)", "a:first-child", `<p><a href=#>Invoice (2023)</a>`, `<p><a href=#>Invoice (2024)</a> <a t=it href=#>Invoice (2023)</a>`},
			{"Deploy Staging", ".go", `<button class=go>Deploy <b class=badge>Staging</b></button>`, `<button class=go>Deploy <b class=badge>Live</b></button>`},
			{"the Email field", "form:first-of-type input", `<main><form><h2>Log in</h2><input placeholder=Email></form></main>`,
				`<header><form><h2>News</h2><input placeholder=Email></form></header><main><h2>Log in</h2><input t=it placeholder=Email></main>`},
			// The description does not say which of the two it means.
			{"my mail", "li:first-child a", `<aside><li><a href=/in>Inbox</a></aside>`, `<aside><li><a href=/d>Drafts</a><li><a href=/in>Inbox</a></aside>`},
			{"the button that closes it", "button:first-child", `<p><button>Cancel</button><button>Delete</button>`, `<p><button>Delete</button><button>Cancel</button>`},
			{"the submit button", ".main", `<button class=main>Join</button>`, `<button class=main>Delete draft</button><button>Join</button>`},
			{"the basket button", "#ember12", `<button id=ember12>Cart</button>`, `<button id=ember12>Log out</button><button id=ember13>Cart</button>`},
			{"Edit for the new user", "tr:last-child button", fmt.Sprintf(rows, "Ann", "", "Bo, New York", ""), fmt.Sprintf(rows, "Bo, New York", "", "Cy", "")},
			// Part of a label, in either script, and a name with more said.
			{"the email field", "(//input)[1]", `<input placeholder="E-mail address">`, `<input placeholder=Company><input t=it placeholder="E-mail address">`},
			{"退出按钮", "button:first-child", `<p><button>退出登录</button>`, `<p><button>注销账号</button><button t=it>退出登录</button>`},
			{"Buy for Phone 15", ".card:first-child button", fmt.Sprintf(cards, "Phone 15", "", "Tablet", ""), fmt.Sprintf(cards, "Phone 15 Pro", "", "Phone 15", " t=it")},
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
			// A label that the description does not name is data, or a state.
			{"the profile link", "a.me", `<a class=me href=/u/ann>Ann Lee</a>`, `<a t=it class=me href=/u/bo>Bo Ray</a>`},
			{"the account menu", "li:last-child button", `<header><li><a href=/>Home</a><li><button>Ann</button></header>`, `<header><li><a href=/>Home</a><li><button t=it>Bo</button></header>`},
			{"a product", "li:first-child a", `<li><a href=/a>Apples</a><li><a href=/b>Beans</a>`, `<li><a t=it href=/b>Beans</a><li><a href=/a>Apples</a>`},
			{"the active tab", ".on", `<a class=on href=#a>Profile</a> <a href=#b>Billing</a>`, `<a href=#a>Profile</a> <a t=it class=on href=#b>Billing</a>`},
			{"the selected delivery", ".on", `<a class=on href=#a>Standard delivery</a> <a href=#b>Express</a>`, `<a href=#a>Standard delivery</a> <a t=it class=on href=#b>Express</a>`},
			{"a product link", "li:first-child a", `<li><a href=/a>Test product</a>`, `<li><a t=it href=/b>Cap</a><li><a href=/a>Test product</a>`},
			{"a free seat", "button:first-child", `<p><button>A1</button><button>A2</button>`, `<p><button t=it>A2</button>`},
			{"the Edit button of the last user", "tr:last-child button", fmt.Sprintf(rows, "Ann", "", "Bo, user", ""), fmt.Sprintf(rows, "Bo, user", "", "Cy", " t=it")},
			{"the primary button", ".next", `<form><h2>Address</h2><button class=next>Next</button></form>`, `<form><h2>Review</h2><button t=it class=next>Finish</button></form>`},
			{"the theme toggle", ".t", `<button class=t><i class="fa fa-moon"></i></button>`, `<button t=it class=t><i class="fa fa-sun"></i></button>`},
			{"the follow toggle", ".t", `<button class=t>Follow</button>`, `<button t=it class=t>Unfollow</button>`},
			{"the play/pause button", ".t", `<button class=t>Play</button>`, `<button t=it class=t>Pause</button>`},
			{"the Remove button", "li:first-child button", `<li><button>Remove Apples</button><li><button>Remove Beans</button>`, `<li><button t=it>Remove Beans</button>`},
			{"Save", "button:nth-child(2)", `<p lang=en-GB><button>Cancel</button><button>Save</button>`, `<p lang=de><button>Abbrechen</button><button t=it>Speichern</button>`},
		},
	} {
		for _, u := range upgrades {
			got, e, err := u.try(t, page, withoutPixels)
			assert.Equal(t, []any{u.want(), drifted}, []any{got, e.Drifts != nil}, "%s: %v", u.after, err)
		}
	}
}

func TestAToggleIsNoDrift(t *testing.T) {
	browsertest.Slow(t)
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

func TestAReadIsNeverTakenBack(t *testing.T) {
	browsertest.Slow(t)
	t.Parallel()
	page := openHTML(t, browsertest.Browser(t), descry.Options{Heal: "on", Rungs: []string{"semantic"}}, stillPage)
	const table = `<table><tr><th>Net<td>$40%s<tr><th>Total<td%s>$45</table>`
	for _, c := range []struct {
		upgrade
		want string
	}{
		{upgrade{"the active tab", ".on", `<a class=on href=#a>Profile</a> <a href=#b>Billing</a>`, `<a href=#a>Profile</a> <a class=on href=#b>Billing</a>`}, "Billing"},
		{upgrade{"the active filter", ".on", `<a class=on href=#a>Active</a> <a href=#b>All</a>`, `<a href=#a>Active</a> <a class=on href=#b>All</a>`}, "All"},
		{upgrade{"the unread mail", ".new", `<a class=new href=#a>Your bill</a>`, `<a href=#a>Your bill</a>`}, ""},
		{upgrade{"the sum", "#sum", `<p>Net <b>$40</b><p>Gross <b id=sum>$45</b>`, `<p>Net <b>$45</b><p>Gross <b>$50</b>`}, ""},
		{upgrade{"the crumb", "a:last-child", `<header><a href=/a>Shop</a></header>`, `<header><a href=/a>Shop</a> <a href=/b>Tea</a></header>`}, "Tea"},
		{upgrade{"the Total", "tr:nth-child(2) td", fmt.Sprintf(table, "", ""), fmt.Sprintf(table, "<tr><th>Postage<td>$5", "")}, "$45"},
		{upgrade{"Total", "#old", fmt.Sprintf(table, "", " id=old"), fmt.Sprintf(table, "", "")}, "$45"},
	} {
		target := page.Find(c.description).Selector(c.selector)
		redesign(t, page, c.before)
		_, err := target.Text(t.Context())
		require.NoError(t, err)
		redesign(t, page, c.after)
		got, err := target.Text(t.Context(), once)
		assert.Equal(t, c.want, got, "%s: %v", c.description, err)
	}
}

func TestFaultsOfUpgrades(t *testing.T) {
	browsertest.Slow(t)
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
