package descry_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/descry/descry"
	"github.com/descry/descry/internal/browsertest"
)

// widgetStep is one action, and the refusal that it must end in, if any.
type widgetStep struct {
	do, find, value string
	refusal         error
}

func (s widgetStep) run(t *testing.T, page *descry.Page) {
	t.Helper()
	ctx, l := t.Context(), page.Find(s.find)
	var wait descry.Option
	if s.refusal != nil {
		wait = briefly
	}
	err := map[string]func() error{
		"Click":  func() error { return l.Click(ctx, wait) },
		"Fill":   func() error { return l.Fill(ctx, s.value, wait) },
		"Select": func() error { return l.Select(ctx, s.value, wait) },
		"Key":    func() error { return page.Press(ctx, s.value) },
	}[s.do]()
	require.ErrorIs(t, err, s.refusal, "%s %s %.20q", s.do, s.find, s.value)
}

func TestBuiltWidgets(t *testing.T) {
	t.Parallel()
	b := browsertest.Browser(t)
	const box = `<input maxlength=1 size=2 oninput="this.value && this.nextElementSibling?.focus()">`
	for _, c := range []struct {
		name, html  string
		steps       []widgetStep
		state, want string
	}{
		{"masks that change the value", `<label>Debit <input id=debit oninput="this.value = '-' + this.value.replace('-', '')"></label>
			<label>Cents <input oninput="this.value = (this.value.replace('.', '') / 100).toFixed(2)"></label>`,
			[]widgetStep{{"Fill", "Debit", "5", descry.ErrBlocked}, {"Fill", "Cents", "1250", descry.ErrBlocked}, {"Fill", "Cents", "-1250", descry.ErrBlocked}, {"Fill", "Debit", "-7", nil}},
			"debit.value", "-7"},
		{"boxes of a code", `<fieldset id=code><legend>Security code</legend>` + box + box + box + box + `</fieldset>`,
			[]widgetStep{{"Fill", "the Security code field", "9999", nil}, {"Fill", "Security code", "1234", nil}, {"Fill", "the Security code field", "56789", descry.ErrBlocked}},
			"[...code.elements].map((e) => e.value).join()", "1,2,3,4"},
		{"small fields that are no code", `<style>input { width: 30px; height: 30px }</style>
			<p><label>Red <input value=1></label> <label>Green <input value=2></label> <label>Blue <input value=3></label></p>
			<p><input aria-label=Hours size=1 value=4><input aria-label=Minutes size=1 value=5><input aria-label=Seconds size=1 value=6></p>
			<p><b>Length</b> <input value=7> <b>Width</b> <input value=8> <b>Height</b> <input value=9></p>`,
			[]widgetStep{{"Fill", "Red", "255", nil}, {"Fill", "Hours", "", nil}, {"Fill", "the Length field", "120", nil}},
			"[...document.querySelectorAll('input')].map((e) => e.value).join()", "255,2,3,,5,6,120,8,9"},
		{"boxes that share a name", `<p id=pin>` + strings.Repeat(`<input aria-label=PIN style="width: 30px; height: 30px">`, 3),
			[]widgetStep{{"Fill", "PIN", "123", nil}, {"Fill", "PIN", "45", descry.ErrBlocked}},
			"[...pin.children].map((e) => e.value).join()", "1,2,3"},
		{"a closed shadow root", `<x-a id=host></x-a><script>var root = host.attachShadow({mode: 'closed'}); root.innerHTML = '<label>Nickname <input value=old></label>'</script>`,
			[]widgetStep{{"Fill", "the Nickname field", "Ada", nil}},
			"root.querySelector('input').value", "Ada"},
		{"sliders", `<label>Gain <input id=gain type=range min=0 max=1 step=0.25 value=0></label>
			<div id=depth role=slider tabindex=0 aria-label=Depth aria-valuenow=0 aria-valuemax=900 style="width: 20px; height: 20px"
				onkeydown="this.ariaValueNow -= {ArrowUp: -2, ArrowDown: 2, PageUp: -100, PageDown: 100}[event.key] ?? 0"></div>`,
			[]widgetStep{
				{"Fill", "Gain", "0.50", nil}, {"Fill", "Gain", "0.8", descry.ErrBlocked}, {"Fill", "Gain", "loud", descry.ErrBlocked},
				{"Fill", "Depth", "410", nil}, {"Fill", "Depth", "901", descry.ErrBlocked},
			},
			"gain.value + ' ' + depth.ariaValueNow", "0.5 410"},
		{"a cell that is all button", `<table><tr><th>Item<th>Stock<tr><td>Bolt<td style="padding: 0"><button style="width: 100%" onclick="pressed++">Clear</button></table><script>var pressed = 0</script>`,
			[]widgetStep{{"Fill", "the Stock of Bolt", "7", descry.ErrBlocked}},
			"String(pressed)", "0"},
		{"a hidden list beside another's widget", `<label for=gone>Region</label><select id=gone hidden><option>North</select>
			<button role=combobox aria-label=Team onclick="pressed++">Sales</button><script>var pressed = 0</script>`,
			[]widgetStep{{"Select", "the Region dropdown", "North", descry.ErrNotFound}},
			"String(pressed)", "0"},
		{"a transparent list under its widget", `<label for=size>Size</label><div role=combobox style="position: relative; width: 200px" onclick="list.hidden = !list.hidden">
			<select id=size style="position: absolute; inset: 0; opacity: 0; pointer-events: none"><option>Small<option>Large</select>Small
			<div id=list role=listbox hidden style="position: absolute" onclick="got = event.target.textContent"><p role=option>Small<p role=option>Large</div></div><script>var got = ''</script>`,
			[]widgetStep{{"Select", "the Size dropdown", "Large", nil}},
			"got", "Large"},
		{"painted options inside their dropdown", `<div role=combobox aria-label=Size style="position: relative; width: 300px" onclick="list.hidden = !list.hidden">Small
			<div id=list hidden style="position: absolute; width: 150px; height: 60px; overflow: auto; background: #ddd" onclick="got = event.target.textContent">
			<p>Small<p>Medium<p>Large</div></div><script>var got = ''</script>`,
			[]widgetStep{{"Select", "the Size dropdown", "Large", nil}},
			"got", "Large"},
		{"a list that pushes its dropdown open", `<div role=combobox aria-label=Size style="width: 300px" onclick="list.hidden = !list.hidden">Small
			<div id=list hidden style="width: 150px; height: 60px; overflow: auto; background: #ddd" onclick="got = event.target.textContent">
			<p>Small<p>Medium<p>Large</div></div><script>var got = ''</script>`,
			[]widgetStep{{"Select", "the Size dropdown", "Medium", nil}},
			"got", "Medium"},
		{"a choice that only the list shows", `<button role=combobox aria-label=Crew aria-controls=list onclick="list.hidden = !list.hidden">1 chosen</button>
			<div id=list role=listbox aria-multiselectable=true hidden onclick="event.target.ariaSelected = event.target.ariaSelected !== 'true'">
			<p role=option aria-selected=true>Ada<p role=option aria-selected=false>Grace</div>`,
			[]widgetStep{{"Select", "the Crew dropdown", "Ada", nil}, {"Select", "the Crew dropdown", "Grace", nil}},
			"[...list.children].map((e) => e.ariaSelected).join()", "true,true"},
		{"a highlighted option that the hidden list has not chosen", `<label for=crew>Crew</label><select id=crew multiple hidden><option>Ada<option>Grace</select>
			<button role=combobox aria-controls=list onclick="list.hidden = false">None</button>
			<div id=list role=listbox aria-multiselectable=true hidden onclick="crew.value = event.target.textContent"><p role=option aria-selected=true>Ada<p role=option>Grace</div>`,
			[]widgetStep{{"Select", "the Crew dropdown", "Ada", nil}},
			"crew.value", "Ada"},
		{"an open native list", `<select id=fruit aria-label=Fruit><option>Apple<option>Pear<option disabled>Plum</select><button onclick="this.value = fruit.value" id=buy>Buy</button>`,
			[]widgetStep{
				{"Click", "the Pear option", "", descry.ErrNotFound}, {"Click", "Fruit", "", nil}, {"Click", "the Plum option", "", descry.ErrBlocked},
				{"Click", "Pear", "", nil}, {"Click", "Buy", "", nil},
			},
			"buy.value + ' ' + fruit.matches(':open')", "Pear false"},
		{"pinned columns in a table of their own", `<div style="display: flex" onclick="got += event.target.textContent">
			<table><tr><th>Ship<tr><td>Heron<tr><td>Kestrel</table><table style="border-spacing: 0 2px"><tr><th>Cargo<tr><td>410<tr><td>95</table>
			<table style="margin-left: 40px"><tr><th>Price<tr><td>1<tr><td>2</table></div><script>var got = ''</script><style>table { border-spacing: 0 2px }</style>`,
			[]widgetStep{{"Click", "the Cargo of Kestrel", "", nil}, {"Click", "the Price of Kestrel", "", descry.ErrNotFound}},
			"got", "95"},
		{"sticky bars", `<header style="position: fixed; inset: 0 0 auto; height: 480px; background: #eee"></header>
			<button style="margin: 2000px 0" onclick="this.value = 'pressed'" id=deep>Deep</button>
			<footer style="position: fixed; inset: auto 0 0; height: 200px; background: #eee"></footer>`,
			[]widgetStep{{"Click", "Deep", "", nil}},
			"deep.value", "pressed"},
	} {
		t.Run(c.name, func(t *testing.T) {
			browsertest.Sample(t)
			page := openHTML(t, b, descry.Options{Rungs: []string{"semantic"}}, "<!doctype html>"+c.html)
			for _, step := range c.steps {
				step.run(t, page)
			}
			assert.Equal(t, c.want, eval[string](t, page, c.state))
		})
	}
}
