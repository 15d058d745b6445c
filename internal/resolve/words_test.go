package resolve

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/descry/descry/internal/query"
)

func TestLooksAndLooseWords(t *testing.T) {
	for name, c := range map[string]struct {
		nodes string
		want  map[string]string
	}{
		"colours": {`
			red  | Delete | -,button | 10 10 80 40 | is:red
			blue | Delete | -,button | 110 10 80 40 | is:blue
			plan | Plan   | -,button | 210 10 80 24
			lime |        | node     | 310 10 80 40 | maybe:green`, map[string]string{
			"the red Delete button": "red", "the green Delete button": "unknown", "the red Plan button": "unknown",
			"the green node": "unknown", "the second Delete from the right": "red", "the second Delete from the top": "ambiguous",
		}},
		"bars": {`
			a | | bar | 10 200 30 100
			b | | bar | 60 100 30 200
			c | | bar | 110 200 30 100`, map[string]string{"the tallest bar": "b", "the shortest bar": "ambiguous"}},
		"icons": {`
			word  | delete | -,button      | 10 10 80 24
			bin   | delete | -,button,icon | 110 10 20 20 | pictured
			gear  | gear   | -,icon        | 210 10 20 20 | pictured twin
			wheel | gear   | -,icon        | 310 10 20 20 | pictured twin doubtful
			key   | key    | -,icon        | 410 10 20 20 | pictured twin
			axe   | key    | -,icon        | 510 10 20 20 | pictured doubtful`, map[string]string{
			"the delete button": "word", "the delete icon": "bin", "the gear": "ambiguous", "the key": "unknown",
		}},
		"an icon in a row that is named in part": {`
			ann | Ann Lee | row           | 0 100 600 30
			bin | delete  | -,button,icon | 400 105 20 20 | in:ann pictured
			new | New user | -,button     | 10 10 80 24
			php | PHP )( Go ) | -,link    | 110 10 80 24`, map[string]string{
			"the delete button for Ann": "bin", "add a new user": "new", "the PHP link": "absent", "New user in the account menu": "unknown",
		}},
		"the screen guides the reading": {`
			ann   | Ann Lee          | row      | 0 100 600 30
			edit  | Edit             | -,button | 400 105 40 20 | in:ann
			login | Log in           | -,button | 10 10 80 24
			inbox | Inbox (12)       | -,link   | 110 10 80 24
			as    | Save As          | -,button | 210 10 80 24
			more  | Advanced options | -,button | 310 10 80 24
			mail  | Email address    | -,field  | 10 50 200 24
			again | Confirm password | -,field  | 310 50 200 24`, map[string]string{
			"sign in": "login", "Inbox": "inbox", "Edit in Ann's row": "edit", "the email box": "mail", "Click Log in to continue": "login",
			"Save": "absent", "sign out": "absent", `"Sign in"`: "absent", "Edit in the row of Anna": "absent",
			"the password field": "unknown", "the Eidt button": "unknown", "collapse Advanced options": "unknown",
		}},
	} {
		w := write(t, c.nodes)
		for description, want := range c.want {
			assert.Equal(t, want, w.outcome(parse(t, description)), "%s: %s", name, description)
		}
	}
}

func TestDescribe(t *testing.T) {
	w := write(t, orders)
	edit, rows := []string{"Edit"}, []Place{{Link: InRow, Name: "$900"}, {Link: InRow, Name: "Order 1042"}}
	for _, c := range []struct {
		node  string
		thing Subject
		want  string
	}{
		{"edit2", Subject{Labels: edit, Nouns: []string{"", "button"}, Places: rows}, `"Edit" in the row of "Order 1042"`},
		{"edit2", Subject{Labels: edit, Nouns: []string{"button"}, Places: rows, Order: 2}, `the Edit button in the row of "Order 1042"`},
		{"edit2", Subject{Labels: edit, Nouns: []string{"button"}}, `the second Edit button`},
		{"row3", Subject{Labels: []string{"Order 1043"}, Nouns: []string{"row"}}, `the "Order 1043" row`},
		{"edit1", Subject{Labels: []string{"Erase"}, Nouns: []string{""}}, ""},
		{"edit1", Subject{}, ""},
	} {
		assert.Equal(t, c.want, Describe(c.thing, func(q query.Query) bool { return w.outcome(q) == c.node }))
	}
}
