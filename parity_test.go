package descry_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/descry/descry"
	"github.com/descry/descry/internal/browsertest"
	"github.com/descry/descry/internal/engine"
)

const parityStyle = `<!doctype html><style>
	body { margin: 0; font: 16px Arial } button { font: inherit; padding: 6px 14px; border: 1px solid #777; background: #eee }
	[role=toolbar] { padding: 10px; background: #dde3ec } section { display: inline-block; width: 260px; margin: 20px; padding: 16px; border: 1px solid #999 }
	table { margin: 30px; border-collapse: collapse } td, th { padding: 10px 24px; border-bottom: 1px solid #bbb; text-align: left }
	dialog::backdrop { background: #0008 }</style>`

const parityOrders = `<table><thead><tr><th>Order<th>Total<th></thead>
	<tr><td>Order 104<td>$512<td><button id=e104>Edit</button>
	<tr><td>Order 1042<td id=total>$980<td><button id=e1042>Edit</button>
	<tr><td>Order 1043<td>$735<td><button id=e1043>Edit</button></table>`

// A page and its own screenshot get the same descriptions. Each must find the
// element with the given id, or with "" refuse. With "?", pixels may refuse too.
func TestDOMAndPixelsAgree(t *testing.T) {
	t.Parallel()
	browsertest.NeedOCR(t)
	b := browsertest.Browser(t)
	for name, c := range map[string]struct {
		html string
		want map[string]string
	}{
		"a table": {parityOrders, map[string]string{
			"Edit in the row of Order 1042": "e1042", "Order 104's Edit button": "e104", "the second Edit": "e1042", "Edit in the last row": "e1043",
			"the Total of Order 1042": "total", "Edit next to Order 1043": "e1043", "the bottom Edit button": "e1043",
			"Edit": "", "the fourth Edit": "", "Edit for Order 1047": "",
		}},
		"a modal": {parityOrders + `<dialog id=d><h3>Contacts</h3><p>Home address <button id=home>Edit</button><p>Work address <button id=work>Edit</button>
			<p><button id=done>Done</button></dialog><script>d.showModal(); document.activeElement.blur()</script>`, map[string]string{
			"the second Edit": "work", "the first Edit in the dialog": "home", "the last Edit button": "work", "Done in the Contacts dialog": "done",
			"Edit": "", "the third Edit": "",
		}},
		"a toolbar": {`<div role=toolbar><button>Open</button> <button id=bar>Save</button></div><div style="height: 200px"></div>
			<section><h3>Profile</h3><p>Your name and picture<p><button id=profile>Save</button></section>`, map[string]string{
			"Save in the toolbar": "bar", "Save in the Profile panel": "profile", "Save under Profile": "profile", "Save": "", "Open in the Profile panel": "",
		}},
		"Save elsewhere": {`<div role=toolbar><button>Open</button> <button>Print</button></div><div style="height: 200px"></div>
			<section><h3>Profile</h3><p>Your name and picture<p><button id=save>Save</button> <button>Cancel</button></section>`, map[string]string{
			"Save": "save", "Save in the toolbar": "", "Save in the dialog": "", "Save in the footer": "",
		}},
		"everyday words": {`<header style="padding: 14px; background: #dde3ec"><a id=contact href=#>Contact</a> &emsp; <button id=login>Log in</button></header>
			<nav aria-label=Sidebar style="float: left; width: 180px; height: 660px; background: #eee; line-height: 40px; padding-left: 20px">
			<a href=#>Home</a><br><a id=reports href=#>Reports</a><br><a id=inbox href=#>Inbox (12)</a></nav>
			<section><h3>Billing details</h3><p>Read our <a id=terms href=#>Terms</a> before you pay</p>
			<button id=pay style="background: #06c; color: #fff">Pay</button> <button id=void style="background: #d00; color: #fff">Delete</button></section>
			<footer style="position: fixed; bottom: 0; width: 100%; padding: 14px 300px; background: #dde3ec"><a id=privacy href=#>Privacy</a></footer>`, map[string]string{
			"Please click on the Pay button.": "pay", "Click the blue Pay button to finish": "pay", "sign in": "login", "Reports sidebar link": "reports",
			"Inbox": "inbox", "the Terms link": "terms", `the link in the footer called "Privacy"`: "privacy", "link Contact": "contact",
			"the red button": "void", "Pay in the billing card": "pay", "Contact at the top left": "contact",
			"the red Pay button": "", "the Contact link in the left sidebar": "", "the Pay checkbox": "", "Privacy at the top": "", "sign out": "",
		}},
		"panels side by side": {`<section><h3>Style</h3><p><button id=style>Apply</button></section><section><h3>Layout</h3><p><button id=layout>Apply</button>
			<button id=reset>Reset</button></section><section><h3>Filters</h3><p><button id=filters>Apply</button></section>`, map[string]string{
			"the left Apply button": "style", "the right Apply button": "filters", "the leftmost Apply": "style", "Apply in the left panel": "style",
			"the third Apply from the right": "style", "Apply in the right panel": "filters?", "Apply in the Layout panel": "layout", "Apply to the left of Reset": "layout", "the second Apply": "layout",
			"Reset in the left panel": "", "the top Apply button": "", "Reset in the Style panel": "",
		}},
	} {
		t.Run(name, func(t *testing.T) {
			browsertest.Sample(t)
			page := openHTML(t, b, descry.Options{Rungs: []string{"semantic"}}, parityStyle+c.html)
			frame, err := (*engine.Page)(page).Capture(t.Context())
			require.NoError(t, err)
			screen := newClient(t, descry.Options{Rungs: []string{"text"}}).Screen(frame.Image, frame.Viewport)
			idAt := func(l descry.Locator) string {
				match, err := l.Locate(t.Context(), briefly)
				if err != nil {
					return ""
				}
				return page.Rod().MustEval(`(x, y) => document.elementFromPoint(x, y).id || 'something else'`, match.Point.X, match.Point.Y).Str()
			}
			for description, want := range c.want {
				want, mayRefuse := strings.CutSuffix(want, "?")
				assert.Equal(t, want, idAt(page.Find(description)), "DOM: %s", description)
				if got := idAt(screen.Find(description)); got != "" || !mayRefuse {
					assert.Equal(t, want, got, "pixels: %s", description)
				}
			}
		})
	}
}
