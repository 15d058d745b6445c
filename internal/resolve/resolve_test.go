package resolve

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/descry/descry/coords"
	"github.com/descry/descry/internal/query"
	"github.com/descry/descry/internal/scene"
)

const orders = `
	row1  | Order 104  | row        | 0 100 600 30
	row2  | Order 1042 | row        | 0 130 600 30
	row3  | Order 1043 | row        | 0 160 600 30
	total | Total      | column     | 200 70 100 120
	edit1 | Edit       | -,button,label | 400 105 40 20 | in:row1
	edit2 | Edit       | -,button,label | 400 135 40 20 | in:row2
	sum   | $900       | value,cell,label | 200 135 40 20 | in:row2 in:total`

func TestFind(t *testing.T) {
	for name, c := range map[string]struct {
		nodes string
		gaps  []scene.Gap
		want  map[string]string
	}{
		"rows and order": {nodes: orders, want: map[string]string{
			"Edit in the row of Order 1042": "edit2", "edit for ORDER 104": "edit1", "Order 1042's Edit button": "edit2", "Edit": "ambiguous",
			"Edit in the row of Order 1043": "absent", "Edit in the row of Order 1047": "absent", "the second Edit button": "edit2", "the last Edit": "edit2",
			"the third Edit button": "absent", "Edit in the first row": "edit1", "Edit in the last row": "absent", "the Total of Order 1042": "sum",
			"the cell in the Total column in the row of Order 1042": "sum", "the row of Order 1043": "row3", "the shiny Edit icon": "unknown",
		}},
		"kinds and names": {nodes: `
			title  | Save    | -~,heading     | 0 0 80 30
			save   | Save    | -,button,link~ | 0 50 80 30
			as     | Save As | -,link,button~ | 100 50 80 30
			hint   | Search  | -,field        | 0 100 200 30 | lesser editable
			search | Search  | -,button       | 210 100 80 30
			print  | Print   | -,button       | 0 0 0 0 | hidden
			inside | Draw    | -,button       | 0 0 0 0 | hidden boxless`, want: map[string]string{
			"Save": "save", "the Save heading": "title", "the Save link": "save", "Save As": "as", "the Save checkbox": "absent",
			"Search": "search", "the search box": "hint", "Print": "absent", "Draw": "unknown",
		}},
		"a modal": {nodes: `
			dialog | | dialog | 300 200 400 200
			page1  | Edit | -,button | 10 10 40 20 | behind
			page2  | Edit | -,button | 10 40 40 20 | behind
			help   | Help | -,button | 10 70 40 20 | behind
			front1 | Edit | -,button | 320 220 40 20 | in:dialog
			front2 | Edit | -,button | 320 260 40 20 | in:dialog`, want: map[string]string{
			"the second Edit": "front2", "the first Edit in the dialog": "front1", "Edit": "ambiguous", "Help": "blocked", "Help in the dialog": "absent",
		}},
		"sides": {nodes: `
			west | | panel | 0 0 200 600
			mid  | | panel | 200 0 200 600
			a    | Apply | -,button | 20 50 60 20 | in:west
			b    | Apply | -,button | 220 50 60 20 | in:mid
			c    | Reset | -,button | 220 90 60 20 | in:mid`, want: map[string]string{
			"the left Apply button": "a", "the right Apply button": "b", "the top Apply button": "ambiguous", "the right Reset button": "absent",
			"Apply in the left panel": "a", "Apply in the right panel": "b", "Reset in the left panel": "absent",
		}},
		"containers that were only guessed at": {gaps: []scene.Gap{{Kind: query.Toolbar, Reason: "unseen"}, {Kind: query.Menu, Reason: "unseen"}}, nodes: `
			bar  | | toolbar? | 0 0 1000 40
			menu | | menu?    | 380 100 100 300
			a    | Save  | -?,button? | 10 10 40 20 | in:bar
			b    | Save  | -?,button? | 400 300 40 20 | in:menu
			c    | Print | -?,button? | 400 340 40 20 | in:menu`, want: map[string]string{
			"Save in the toolbar": "a", "Print in the toolbar": "unknown", "Print in the menu": "c", "Print in the left menu": "unknown", "Print in the first menu": "unknown",
		}},
		"neighbours": {nodes: `
			cloak | Cloak | - | 200 100 60 20 | beside:near beside:far beside:back stacked:under
			boots | Boots | - | 200 300 60 20
			near  | Buy   | -,button | 280 100 40 20
			far   | Buy   | -,button | 330 100 40 20
			back  | Buy   | -,button | 20 100 40 20
			under | Buy   | -,button | 200 140 40 20`, want: map[string]string{
			"Buy next to Cloak": "near", "Buy to the left of Cloak": "back", "Buy under Cloak": "under", "Buy above Cloak": "absent",
			"the second Buy to the right of Cloak": "far", "Buy next to Boots": "absent",
		}},
		"doubts": {gaps: []scene.Gap{{Label: "quit", Reason: "some text could not be read"}}, nodes: `
			row  | Ann   | row | 0 100 600 30 | doubtful
			a    | Save  | -?  | 10 10 40 20
			b    | Save  | -?  | 10 50 40 20 | doubtful
			edit | Edit  | -?  | 400 105 40 20 | in:row
			tick | Music | -?,checkbox! | 10 200 40 20`, want: map[string]string{
			"Save": "unknown", "the first Save": "unknown", "Edit for Ann": "unknown", "Edit": "edit", "the Music checkbox": "unknown", "Quit": "unknown", "Load": "absent",
		}},
		"what the pointer would show": {nodes: `
			shown | Edit | - | 10 10 40 20
			other | Edit | - | 10 50 40 20 | latent
			drop  | Drop | - | 90 50 40 20 | latent`, want: map[string]string{"Edit": "shown", "Drop": "drop"}},
		"a list that was cut short": {gaps: []scene.Gap{{Reason: "too many"}}, nodes: `a | Edit | - | 10 10 40 20`, want: map[string]string{
			"Edit": "unknown", "the last Edit": "unknown", "Drop": "unknown",
		}},
	} {
		t.Run(name, func(t *testing.T) {
			w := write(t, c.nodes)
			w.Gaps = c.gaps
			for description, want := range c.want {
				assert.Equal(t, want, w.outcome(parse(t, description)), description)
			}
		})
	}
}

func TestTypingPrefersAField(t *testing.T) {
	w := write(t, "field | Search | - | 0 0 200 30 | lesser editable \n button | Search | - | 210 0 80 30")
	q := parse(t, "Search")
	q.Typing = true
	assert.Equal(t, "field", w.outcome(q))
}

func TestOrderFollowsTheScript(t *testing.T) {
	w := write(t, "left | Go | - | 0 2 40 20 \n right | Go | - | 100 0 40 20 \n under | Go | - | 50 30 40 20")
	assert.Equal(t, "left", w.outcome(parse(t, "the first Go")))
	w.RightToLeft = true
	assert.Equal(t, "right", w.outcome(parse(t, "the first Go")))
}

func TestWhatAMatchDependsOn(t *testing.T) {
	w := write(t, orders)
	r := Find(&w.Scene, parse(t, "Edit in the row of Order 1042"))
	assert.Equal(t, []coords.Box{w.Nodes[w.id(t, "row2")].Label}, r.Anchors)
	assert.False(t, r.WholeScreen)
	assert.True(t, Find(&w.Scene, parse(t, "the second Edit")).WholeScreen)
}

func TestARefusalNamesWhatIsNearest(t *testing.T) {
	r := Find(&write(t, "a | Save As | - | 0 0 80 20 \n b | Quit | - | 0 40 80 20").Scene, parse(t, "the “Save” button"))
	assert.Equal(t, `no button is called "Save"; the nearest: "Save As" at (40, 10)`, r.Reason)
}

func TestContradicts(t *testing.T) {
	w := write(t, orders+`
		save | Save    | -?,button?,label? | 700 10 60 20
		out  | Log out | -?,button?,label? | 800 10 60 20
		icon |         | icon              | 500 135 20 20 | in:row2`)
	for _, c := range []struct {
		description, answer string
		wrong               bool
	}{
		{"Save As", "save", true},
		{`the "Publish" button`, "save", true},
		{"the Save button", "out", true},
		{"Log in", "out", true},
		{"Edit in the row of Order 104", "edit2", true},
		{"Edit in the row of Order 1047", "edit2", true},
		{"the pencil in the row of Order 104", "icon", true},
		{"the pencil in the row of Order 1042", "icon", false},
		{"Click the Save button to keep the changes", "save", false},
		{"leave the app", "out", false},
		{"保存按钮", "save", false},
		{"the amount due for Order 1042", "sum", false},
	} {
		reason := Contradicts(&w.Scene, parse(t, c.description), w.id(t, c.answer))
		assert.Equal(t, c.wrong, reason != "", "%s: %s", c.description, reason)
	}
}
