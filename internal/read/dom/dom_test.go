package dom_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/descry/descry/internal/browser"
	"github.com/descry/descry/internal/browsertest"
	"github.com/descry/descry/internal/query"
	"github.com/descry/descry/internal/read/dom"
	"github.com/descry/descry/internal/resolve"
)

// outcome words a result: the id of what was found, or the way it was refused.
func outcome(t *testing.T, r dom.Result, err error) (id string) {
	require.NoError(t, err)
	if r.Status != resolve.Found {
		return map[resolve.Status]string{resolve.Unknown: "unknown", resolve.Absent: "absent", resolve.Ambiguous: "ambiguous", resolve.Blocked: "blocked"}[r.Status]
	}
	require.NoError(t, r.Element.Eval(t.Context(), `function () { return this.id }`, &id))
	return id
}

func find(t *testing.T, tab *browser.Tab, description string) string {
	q, err := query.Parse(description)
	require.NoError(t, err)
	r, err := dom.Page{Tab: tab}.Find(t.Context(), q, dom.NeedClick, nil)
	return outcome(t, r, err)
}

const orders = `<table><thead><tr><th>Order<th>Total<th></thead>
	<tr><td>Order 104<td>$5<td><button id=e104>Edit</button>
	<tr><td>Order 1042<td id=total>$9<td><button id=e1042>Edit</button>
	<tr><td>Order 1043<td>$7<td></table>`

func TestFind(t *testing.T) {
	b := browsertest.Browser(t)
	for html, wants := range map[string]map[string]string{
		orders: {
			"Edit in the row of Order 1042": "e1042", "edit for  ORDER 104": "e104", "the second Edit button": "e1042", "the last Edit": "e1042",
			"Edit": "ambiguous", "Edit in the row of Order 1043": "absent", "Edit in the row of Order 1047": "absent", "the third Edit button": "absent",
			"the Total of Order 1042": "total", "the red Edit button": "unknown",
		},
		`<h1>Save</h1><button id=save>Save</button><a id=as href=#>Save As…</a><button id=x aria-label=Close>×</button><button disabled>Undo</button>
		<div id=role onclick=0>Archive</div><span id=tab tabindex=0>Pin</span><button hidden>Print</button><button id=log>Log in</button>
		<a id=both href=#>Copy &amp; close</a><button id=parts><b>Send</b> &amp; <i>archive</i></button>`: {
			"Copy & close": "both", "send and archive": "parts",
			"the “save” button": "save", "Save": "save", "Save As": "as", "Close": "x", "Undo": "blocked", "the Archive button": "role", "Pin": "tab",
			"Print": "absent", "Log in": "log", "Log": "absent", "the Save checkbox": "absent",
		},
		`<label for=a>Name *</label><input id=a><input id=b placeholder="Search…"><span id=l>City</span><input id=c aria-labelledby=l>
		<label><input id=d type=checkbox hidden>Gift wrap</label><p>Zip <input id=e></p>`: {
			"the Name field": "a", "the search box": "b", "the City field": "c", "the Gift wrap checkbox": "d", "the Zip field": "e",
		},
		`<button>OK</button><dialog id=d aria-label=Billing><button id=ok>OK</button></dialog><button>Help</button><script>d.showModal()</script>`: {
			"OK in the Billing dialog": "ok", "OK": "ok", "Help": "blocked", "OK in the Shipping dialog": "absent",
		},
		`<table><tr><td>张三<td><button id=a>编辑</button><tr><td>张三丰<td><button id=b>编辑</button></table><button id=s>保 存</button>`: {
			"保存按钮": "s", "张三那一行的编辑按钮": "a", "第二个编辑按钮": "b", "编辑": "ambiguous",
		},
		`<x-a></x-a><x-b></x-b><iframe srcdoc="<iframe srcdoc='<button id=deep>Deep</button><button>Twice</button>'></iframe>"></iframe><button>Twice</button>
		<div style="height: 3000px"></div><button id=far>Far</button><script>
		document.querySelector('x-a').attachShadow({mode: 'open'}).innerHTML = '<button id=open>Shown</button>';
		document.querySelector('x-b').attachShadow({mode: 'closed'}).innerHTML = '<button id=closed>Sealed</button>';</script>`: {
			"Shown": "open", "Sealed": "closed", "Deep": "deep", "Twice": "ambiguous", "Far": "far",
		},
		`<table><tr><td>jo.ann@x.com<td>2<td><button id=a>Drop</button><tr><td>api-prod-old (Ann Lee)<td>1<td><button id=b>Drop</button><tfoot><tr><td>Sum</table>`: {
			"Drop for ann@x.com": "absent", "Drop for jo.ann@x.com": "a", "Drop in the row of api-prod": "absent", "Drop in the row of api-prod-old": "b",
			"Drop for Ann Lee": "b", "Drop in row 2": "b", "Drop in row 3": "absent", "Drop in the last row": "b",
		},
		`<table><tr><td>2<td><button>Drop</button><tr><td>5<td><button id=five>Drop</button></table>`: {"Drop in row 2": "ambiguous", "Drop in row 5": "five"},
		`<table><tr><td>11<td><button id=a>Drop</button><tr><td>12<td><button>Drop</button></table>`:  {"Drop in row 2": "absent", "Drop in row 11": "a"},
		`<section><h3>To do</h3><div id=docs draggable=true>Write docs</div><div draggable=true>Fix bug</div></section><section id=done><h3>Done</h3></section>`: {
			"the Write docs card": "docs", "the Done panel": "done",
		},
		`<button>Delete</button><a href=#>Settings</a><b role=tab>Billing</b><div class=dropdown><button id=rename>Rename</button></div>
		<input id=q placeholder="Search products…"><button id=go>Search</button><input id=code placeholder=请输入验证码><input placeholder="Email subject">`: {
			"the Delete menu item": "absent", "the Rename menu item": "rename", "the Settings tab": "absent",
			"the search box": "q", "the search bar": "q", "Search": "go", "验证码输入框": "code", "the Email field": "absent",
		},
		`<h1>Team</h1><div><span>Balance</span> <span id=sum>$7</span></div><p>Carol <button id=carol>Invite</button></p><div>Dave</div>
		<div><div>Admins</div><p>None yet</p></div><div><div>Guests</div><p>Zed <button id=zed>Remove</button></div>`: {
			"the text next to Balance": "sum", "Invite next to Carol": "carol", "Invite next to Dave": "absent", "Remove under Admins": "absent", "Remove under Guests": "zed",
		},
		`<canvas><button>Inside</button></canvas><button style="position: relative; animation: go 1s linear infinite">Runaway</button><style>@keyframes go { from { left: 0 } to { left: 600px } }</style>`: {
			"Inside": "unknown", "Runaway": "blocked",
		},
	} {
		tab := browsertest.Tab(t, browsertest.HTML(t, b, "<!doctype html>"+html))
		for description, want := range wants {
			assert.Equal(t, want, find(t, tab, description), description)
		}
	}
}

func TestASearchSeesWhatChangedSinceTheLast(t *testing.T) {
	page := browsertest.HTML(t, browsertest.Browser(t), `<p id=host>text</p><button id=a>One</button>`)
	tab := browsertest.Tab(t, page)
	for _, step := range [][3]string{
		{"0", "One", "a"},
		{"a.firstChild.data = 'Two'", "Two", "a"},
		{"host.attachShadow({mode: 'open'}).innerHTML = '<button id=b>Two</button>'", "Two", "ambiguous"},
		{"a.remove()", "Two", "b"},
		{"host.shadowRoot.innerHTML = '<button id=c>Three</button>'", "Three", "c"},
	} {
		browsertest.Eval[any](t, page, "void ("+step[0]+")")
		assert.Equal(t, step[2], find(t, tab, step[1]), step[0])
	}
}

func TestSelectors(t *testing.T) {
	tab := browsertest.Tab(t, browsertest.HTML(t, browsertest.Browser(t), orders+`<label>Name <input id=name></label><button id=odd>Say "a >> b" \ now</button>
		<p id=host></p><script>host.attachShadow({mode: 'open'}).innerHTML = '<a id=inner href=#>In</a>'</script>`))
	for selector, want := range map[string]string{
		"#e104": "e104", "//tr[2]//button": "e1042", "#host >> a": "inner", `label="Name"`: "name", `text='$9'`: "total", `role=textbox[name="NAME" i]`: "name",
		`tr:has-text("order 1042") >> role=button`: "e1042", `tr:has(:text-is("Order 104")) >> button`: "e104", `role=button[name="Edit"]`: "ambiguous", `role=link[name="in"]`: "absent",
		`role=button[name="Say \"a >> b\" \\ now"]`: "odd",
	} {
		r, err := dom.Page{Tab: tab}.Select(t.Context(), selector, dom.NeedVisible, nil)
		if assert.Equal(t, want, outcome(t, r, err), selector) && r.Status == resolve.Found {
			written, err := r.Element.Selector(t.Context(), false, "")
			require.NoError(t, err)
			r, err = dom.Page{Tab: tab}.Select(t.Context(), written, dom.NeedVisible, nil)
			assert.Equal(t, want, outcome(t, r, err), written)
		}
	}
}

func TestBothSidesFoldAlike(t *testing.T) {
	page := browsertest.HTML(t, browsertest.Browser(t), "")
	page.MustEval(dom.Script())
	for text := range strings.SplitSeq(`Save As…| ＳＡＶＥ |Don’t|1,000.50|1,5|.5|-.5|No.5|a...5|-5 °C|C++|C#|R & D|$9|50%|< 10|Zoom +|保 存|订单 1042|×|→ Next|e-mail|a`+"\u200b"+`b|Ünï|ﬁle|❤️|`, "|") {
		assert.Equal(t, query.Fold(text), page.MustEval(`(text) => descrySemantic([], 'fold', text)`, text).Str(), "%q", text)
	}
}

func BenchmarkFind(b *testing.B) {
	chromium := browsertest.Browser(b)
	for _, rows := range []int{200, 2000} {
		html := "<table>"
		for i := range rows {
			html += fmt.Sprintf("<tr><td>Order %d<td><button>Edit</button>", i)
		}
		tab := browsertest.Tab(b, browsertest.HTML(b, chromium, html))
		q, err := query.Parse("Edit in the row of Order 7")
		require.NoError(b, err)
		b.Run(fmt.Sprint(rows), func(b *testing.B) {
			for b.Loop() {
				r, err := dom.Page{Tab: tab}.Find(b.Context(), q, dom.NeedVisible, nil)
				require.NoError(b, err)
				require.Equal(b, resolve.Found, r.Status)
			}
		})
	}
}

// BenchmarkLikeCards has every card answer to the scope. Ten times the cards should take about ten times as long.
func BenchmarkLikeCards(b *testing.B) {
	chromium := browsertest.Browser(b)
	for _, cards := range []int{90, 900} {
		html := "<div>"
		for i := range cards {
			html += fmt.Sprintf(`<div class=card style="border: 1px solid"><h3>Item %d</h3><p>In stock</p><button>Buy</button></div>`, i)
		}
		tab := browsertest.Tab(b, browsertest.HTML(b, chromium, html))
		for _, description := range []string{"Buy in the item card", "Buy in the row of In stock"} {
			q, err := query.Parse(description)
			require.NoError(b, err)
			b.Run(fmt.Sprint(description, "/", cards), func(b *testing.B) {
				for b.Loop() {
					r, err := dom.Page{Tab: tab}.Find(b.Context(), q, dom.NeedVisible, nil)
					require.NoError(b, err)
					require.Equal(b, resolve.Ambiguous, r.Status)
				}
			})
		}
	}
}
