package descry_test

import (
	"regexp"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/descry/descry"
	"github.com/descry/descry/internal/browsertest"
)

func TestRefusalsOfferWhatResolves(t *testing.T) {
	browsertest.Slow(t)
	t.Parallel()
	browsertest.NeedOCR(t)
	b := browsertest.Browser(t)
	for name, opts := range map[string]descry.Options{"DOM": {Rungs: []string{"semantic"}}, "pixels": pixelsOnly()} {
		t.Run(name, func(t *testing.T) {
			ctx := t.Context()
			page := openHTML(t, b, opts, parityStyle+logClicks+parityOrders+`<section><h3>Profile</h3><p><button id=as>Save As</button></section>`)
			follow := func(description string) string {
				var e *descry.Error
				require.ErrorAs(t, page.Find(description).Click(ctx, briefly), &e)
				for _, offer := range regexp.MustCompile("`(.+?)`").FindAllStringSubmatch(e.Hint, -1) {
					require.NoError(t, page.Find(offer[1]).Click(ctx), e.Hint)
				}
				return e.Hint
			}
			assert.Contains(t, follow("the Edit button"), `"Edit" in the row of "Order 1042"`)
			assert.NotContains(t, follow(`"Save"`), "in quotes")
			assert.Equal(t, []string{"e104", "e1042", "e1043", "as"}, clicked(t, page))
		})
	}
}

func TestWaitGoneOnceItHasGone(t *testing.T) {
	browsertest.Slow(t)
	t.Parallel()
	page := openHTML(t, browsertest.Browser(t), descry.Options{}, `<ul><li>walk the cat</ul>
		<div id=all><div class=spinner role=progressbar style="width: 30px; height: 30px; background: #ccc"></div><p>walk the dog</p><button>Edit</button><button>Edit</button></div>`)
	descriptions := []string{"the spinner", "the progress bar", "walk the dog", "the Edit buttons"}
	for _, description := range descriptions {
		assert.Error(t, page.Find(description).WaitGone(t.Context(), briefly), description)
	}
	eval[any](t, page, "all.remove()")
	for _, description := range descriptions {
		assert.NoError(t, page.Find(description).WaitGone(t.Context(), briefly), description)
	}
}

func TestInstructionsInTheDOM(t *testing.T) {
	t.Parallel()
	row := func(n, name string) string {
		return `<tr><td><input type=checkbox id=pick` + n + `><td>` + n + `<td>` + name + `<td id=seats` + n + `>12<td><button id=call` + n + `>Call</button>`
	}
	page := openHTML(t, browsertest.Browser(t), descry.Options{Rungs: []string{"semantic"}}, parityStyle+logClicks+`
		<table><tr><th><input type=checkbox id=all><th>Invoice<th id=owner>Owner<th>Seats<th></tr>`+row("1041", "Ann Lee")+row("1042", "Bob Ruiz")+`</table>
		<section><h3>Billing</h3><label>Name <input id=billing></label></section>
		<section><h3>Shipping</h3><label>Name <input id=shipping></label></section>
		<p><label>Timeout <input id=timeout></label> <label><input type=checkbox id=dark> Dark mode</label>
		<p><button id=draft>Save draft</button> <button id=user>New user</button>`)
	for description, want := range map[string]string{
		"select invoice 1042": "pick1042", "the checkbox next to 1042": "pick1042", "call Bob Ruiz": "call1042", "the select-all checkbox": "all",
		"Call for the first invoice": "call1041", "the Seats value of Ann Lee": "seats1041", "sort the invoices by owner": "owner",
		"the Shipping name field": "shipping", "set the timeout to 30": "timeout", "Turn dark mode off": "dark",
		"保存草稿按钮": "draft", "add a new user": "user",
	} {
		match, err := page.Find(description).Locate(t.Context(), briefly)
		if assert.NoError(t, err, description) {
			assert.Equal(t, want, page.Rod().MustEval(`(x, y) => document.elementFromPoint(x, y).id`, match.Point.X, match.Point.Y).Str(), description)
		}
	}
	for _, description := range []string{"select invoice 1043", "call Carla Diaz", "the Postal name field", "the Owner value", "in the Billing section, click Call"} {
		_, err := page.Find(description).Locate(t.Context(), briefly)
		assert.Error(t, err, description)
	}
}
