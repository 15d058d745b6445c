package descry_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/descry/descry"
	"github.com/descry/descry/internal/browsertest"
)

func TestWhatAnElementIsKnownBy(t *testing.T) {
	browsertest.Slow(t)
	t.Parallel()
	page := openHTML(t, browsertest.Browser(t), descry.Options{}, stillPage)
	const tools = `<p><button%s><i class="%[3]s-trash"></i></button><p><button%[2]s><i class="%[3]s-trash"></i></button>`
	const (
		alerts = `<div class=box><p>%s</p><button%s>Close</button></div><div class=box><p>%s</p><button%s>Close</button></div>`
		editor = `<div class=box><button%s aria-label=Bold><i></i></button><div style="height: 300px"></div><p>%s</div>`
	)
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
		{upgrade{"onwards", "#old", `<button id=old><i class="fa fa-angle-right"></i></button>`, `<button><i class="fa fa-angle-double-right"></i></button>`}, ""},
		// Labels and badges.
		{upgrade{"Archive", "#old", `<a id=old href=#>Archive</a>`, `<a href=#>Archived</a>`}, ""},
		{upgrade{"Follow", "#old", `<a id=old href=#>Follow</a>`, `<a href=#>Follower</a>`}, ""},
		{upgrade{"the Phone field", "#old", `<input id=old placeholder=Phone>`, `<input placeholder="Phone extension">`}, ""},
		{upgrade{"the Report (2023) link", "#old", `<a id=old href=/23>Report (2023)</a>`, `<a href=/24>Report (2024)</a>`}, ""},
		{upgrade{"Export", "#old", `<a id=old href="/report?do=export">Export</a>`, `<a href="/report?do=send">Mail to all</a>`}, ""},
		{upgrade{"my mail", "#old", `<a id=old href=/in>Inbox <span>3</span></a>`, `<a t=it href=/in>Inbox <span>3</span></a>`}, `a[href="/in"]`},
		{upgrade{"my mail", "#old", `<a id=old href=#>Inbox <b class=badge>3</b></a>`, `<a t=it href=#>Inbox <b class=badge>14</b></a>`}, `a:has(:text-is("Inbox"))`},
		{upgrade{"my mail", "#old", `<a id=old href=#>Inbox (3)</a>`, `<a t=it href=/in>Inbox (14)</a>`}, `a[href="/in"]`},
		{upgrade{"alerts", "#old", `<a id=old href=#><i class=ours></i><b class=badge>3</b></a>`, `<a href=#><i class=theirs></i><b class=badge>3</b></a>`}, ""},
		{upgrade{"the info label", "#old", `<a id=old href=#>Information</a>`, `<a t=it href=#>Informational</a>`}, `role=link[name="Informational"]`},
		{upgrade{"my address", "#old", `<input id=old placeholder=Email>`, `<input t=it placeholder="Email address">`}, `role=textbox[name="Email address"]`},
		{upgrade{"my secret", "#old", `<input id=old placeholder=Password>`, `<input placeholder="New password">`}, ""},
		{upgrade{"Publish", "#old", `<button id=old>Publish</button>`, `<button>Publish later</button>`}, ""},
		{upgrade{"Table List", "#old", `<a id=old href=tables.html>Table List</a>`, `<a t=it href=/pages/tables.html>Tables</a>`}, `role=link[name="Tables"]`},
		{upgrade{"Table List", "#old", `<a id=old href=tables.html>Table List</a>`, `<a href=/seating>Tables</a>`}, ""},
		{upgrade{"the discount", "#old", `<input id=old aria-label=Coupon>`, `<input t=it aria-label="Coupon (optional)">`}, `role=textbox[name="Coupon (optional)"]`},
		{upgrade{"the logo", "#old", `<a id=old href=index.html>Acme</a>`, `<a href=index.html>Operations</a>`}, ""},
		{upgrade{"the way out", "#old", `<a id=old href=/exit>Leave</a>`, `<a href=/exit>Logout</a> <a href=/exit>Switch user</a>`}, ""},
		{upgrade{"the font size", "#old", `<button id=old><i class="fa fa-caret-down"></i></button>`, `<button aria-label=Lists><i class="fa fa-caret-down"></i></button>`}, ""},
		// Twins.
		{upgrade{"bullets", "#old", `<button id=old aria-label=List><i></i></button>`,
			`<button t=it name=main aria-label=List style="width: 50px"><i></i></button><button aria-label=List><i></i></button>`}, `[name="main"]`},
		{upgrade{"dismiss the warning", "#old", fmt.Sprintf(alerts, "Success -", "", "Warning -", " id=old"), fmt.Sprintf(alerts, "A warning for you", " t=it", "A success", "")},
			`div.box:has(:text-is("A warning for you")) >> role=button[name="Close"]`},
		{upgrade{"More", "#old", `<a href=/a>More</a> <a id=old href=/b>More</a>`, `<p><a t=it href=./b>More</a> <a href=./c>More</a> <a href=./a>More</a>`}, `a[href="./b"]`},
		{upgrade{"More", "#old", `<a href=/a>More</a> <a id=old href=/b>More</a>`, `<a href=/a>More</a> <a href=/c>More</a>`}, ""},
		{upgrade{"More", "#old", `<div class=box><h3>9</h3><p>Sales</p><a href=#>More</a></div><div class=box><h3>5</h3><p>Orders</p><a id=old href=#>More</a></div>`,
			`<div class=card><h3>7</h3><p>Orders</p><a t=it href=#>More</a></div><div class=card><h3>5</h3><p>Sales</p><a href=#>More</a></div>`}, `div.card:has(:text-is("Orders")) >> role=link[name="More"]`},
		{upgrade{"Home", "#old", `<li style="cursor: pointer; width: 60px"><a id=old href=#>Home</a>`, `<nav><a t=it href=#>Home</a></nav>`}, `role=link[name="Home"]`},
		{upgrade{"the report", "#old", `<table><tr><td><a id=old href=#>Q3 report</a><td>today</table>`, `<table><tr><td><a t=it href=#>Q3 report</a><td>yesterday</table>`},
			`a:has(:text-is("Q3 report"))`},
		{upgrade{"Edit in the row of Bo", "#old", `<table><tr><td>Paid<td>Al<td><button>Edit</button><tr><td>Due<td>Bo<td><button id=old>Edit</button></table>`,
			`<table><tr><td>Paid<td>Al<td><button>Edit</button><tr><td>Due<td>Bo<td><button t=it>Edit</button></table>`}, `tr:has(:text-is("Bo")) >> role=button[name="Edit"]`},
		// Regions.
		{upgrade{"Bold", "#old", fmt.Sprintf(editor, " id=old", "10 words"), fmt.Sprintf(editor, " t=it", "Press F1 for help")}, `role=button[name="Bold"]`},
		{upgrade{"Email", "#old", `<form><h2>Reset password</h2><input id=old placeholder=Email></form>`, `<form><h2>Newsletter</h2><input placeholder=Email></form>`}, ""},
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
	browsertest.Slow(t)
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
