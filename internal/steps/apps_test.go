//go:build e2e && unix

package steps_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/descry/descry"
	"github.com/descry/descry/internal/browsertest"
)

func TestRemoteDesktop(t *testing.T) {
	const (
		notes    = "Meeting notes\nThe budget is due on Friday.\nAsk Maria about the budget\n"
		replaced = "Meeting notes\nThe forecast is due on Friday.\nAsk Maria about the budget\n"
		// Replace selects the next match, so typing takes its place.
		signed = "Meeting notes\nThe forecast is due on Friday.\nAsk Maria about the Signed: QA (2026)!\n"
	)
	url, read := serveDesktop(t)
	require.Eventually(t, func() bool { return read()["document"] != "" }, starting, poll)
	a := app{open(t, url, descry.Options{}), read, map[string]outcome{
		"v1":  {changes: state{"menu": "File"}, byHand: "press Alt+f"},
		"v2":  {changes: state{"menu": "", "dialog": "Open File"}, byHand: "press o"},
		"v3":  {changes: state{"dialog": "", "document": notes}, byHand: "double 310 176"},
		"v4":  {},
		"v5":  {changes: state{"menu": "Search"}, byHand: "press Alt+s"},
		"v6":  {changes: state{"menu": "", "dialog": "Find and Replace", "Wrap around": "checked"}, byHand: "press Escape|press Control+r"},
		"v7":  {changes: state{"field 1": "budget"}, byHand: "click 680 314|type budget"},
		"v8":  {changes: state{"field 2": "forecast"}, byHand: "click 680 352|type forecast"},
		"v9":  {changes: state{"Match case": "checked"}, byHand: "click 444 422"},
		"v10": {changes: state{"document": replaced}, byHand: "click 722 546"},
		"v11": {changes: state{"dialog": "", "field 1": "", "field 2": "", "Wrap around": "", "Match case": ""}, byHand: "click 812 546"},
		"v12": {changes: state{"document": signed}},
	}}
	assert.GreaterOrEqual(t, a.run(t), 12)
}

func TestFlutter(t *testing.T) {
	url, read := serveFlutter(t)
	outcomes := map[string]outcome{
		"f1":  {changes: state{"email": "qa@example.com"}, byHand: "click 170 86|type qa@example.com"},
		"f2":  {changes: state{"password": "s3cret!"}, byHand: "click 170 145|type s3cret!"},
		"f3":  {changes: state{"remember": "True"}},
		"f4":  {changes: state{"view": "orders"}, byHand: "click 55 245"},
		"f5":  {changes: state{"country": "Portugal"}, byHand: "click 900 700|click 120 90|click 60 242"},
		"f6":  {changes: state{"archived": "True"}},
		"f7":  {changes: state{"shipping": "express"}},
		"f8":  {text: "Pending"},
		"f9":  {changes: state{"dialog": "1042"}, byHand: "click 572 294"},
		"f10": {changes: state{"dialog": "", "deleted": "1042"}, byHand: "click 724 448"},
		"f11": {changes: state{"sixtieth": "in view"}},
		"f12": {changes: state{"new": "True"}},
	}
	for _, semantics := range []string{"on", "off"} {
		t.Run("semantics "+semantics, func(t *testing.T) {
			a := app{open(t, url, descry.Options{NoFlutterSemantics: semantics == "off"}), read, outcomes}
			require.Eventually(t, func() bool { return read()["view"] == "login" }, starting, poll)
			assert.GreaterOrEqual(t, a.run(t), 12)
			assert.Equal(t, semantics == "on", browsertest.Eval[bool](t, a.page.Rod(), `document.querySelector('flt-semantics') !== null`))
		})
	}
}

func TestLuckysheet(t *testing.T) {
	const stateJS = `() => {
		const {sheet, sel} = S(), cells = luckysheet.getAllSheets()[0].data, top = $('#luckysheet-scrollbar-y').scrollTop();
		const state = {sheet, sel, menu: $('#luckysheet-rightclick-menu').is(':visible') ? 'open' : ''};
		const total = 69.5 * 20; // the middle of its row
		if (sheet === 'Sales' && top < total && total < top + $('#luckysheet-cell-main').height()) state.total = 'in view';
		cells.slice(0, 8).forEach((row, r) => row.forEach((cell, c) => {
			if (cell?.v != null) state[String.fromCharCode(65 + c) + (r + 1)] = cell.v + (cell.bl == 1 ? ' bold' : '');
		}));
		return state;
	}`
	page := open(t, servePage(t, "luckysheet.html"), descry.Options{})
	require.Eventually(t, func() bool {
		return browsertest.Eval[bool](t, page.Rod(), `luckysheet.flowdata()?.length > 0 && !$('#luckysheetloadingdata').is(':visible')`)
	}, starting, poll)
	bold := state{"A2": "Apples bold", "A3": "Bananas bold", "A4": "Cherries bold", "A5": "Dates bold", "A6": "Figs bold"}
	a := app{page, func() state { return browsertest.Eval[state](t, page.Rod(), stateJS) }, map[string]outcome{
		"l1":  {changes: state{"sel": "C3"}},
		"l2":  {changes: state{"sel": "C4", "C3": "45"}, commit: "Enter"},
		"l3":  {changes: state{"sel": "E3", "E2": "18"}, commit: "Enter"},
		"l4":  {text: "4.2"},
		"l5":  {changes: state{"sel": "A2:A6"}, byHand: "click 80 177|press Control+Shift+ArrowDown"},
		"l6":  {changes: bold},
		"l7":  {changes: state{"sel": "B1:B100"}},
		"l8":  {changes: state{"sel": "A5", "menu": "open"}, byHand: "right 80 237"},
		"l9":  {changes: state{"A5": "", "menu": ""}},
		"l10": {changes: state{"total": "in view"}},
		"l11": {changes: state{"sheet": "Costs", "sel": "A1", "total": ""}},
	}}
	assert.GreaterOrEqual(t, a.run(t), 10)
}

func TestAGCharts(t *testing.T) {
	// A click changes the tooltip at a pace of its own, so it is told only until the first.
	const stateJS = `() => {
		const tip = [...document.querySelectorAll('.ag-charts-tooltip')].filter((e) => e.checkVisibility()).map((e) => e.innerText).join().replace(/\s+/g, ' ').trim();
		const clicks = Object.fromEntries(ev.map((event) => [event, String(ev.filter((other) => other === event).length)]));
		return {...clicks, tip: ev.every((event) => event === 'legend us') ? tip : ''};
	}`
	page := open(t, servePage(t, "ag-charts.html"), descry.Options{})
	a := app{page, func() state { return browsertest.Eval[state](t, page.Rod(), stateJS) }, map[string]outcome{
		"a1":  {},
		"a2":  {changes: state{"legend us": "1"}, byHand: "click 414 508"},
		"a3":  {changes: state{"legend us": "2"}, byHand: "click 414 508"},
		"a4":  {changes: state{"tip": "Q3 Europe 112"}, byHand: "hover 457 364"},
		"a5":  {text: "Q3 Europe 112"},
		"a6":  {changes: state{"node asia Q4": "1", "tip": ""}, byHand: "click 711 300"},
		"a7":  {changes: state{"node us Q3": "1"}},
		"a8":  {changes: state{"node  Retail": "1"}},
		"a9":  {changes: state{"legend 2": "1"}, byHand: "click 1088 508"},
		"a10": {},
	}}
	assert.GreaterOrEqual(t, a.run(t), 10)
}
