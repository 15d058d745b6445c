package resolve

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/descry/descry/coords"
)

func TestAMaskMayHideWhatAPositionMeans(t *testing.T) {
	const people = `
		name  | Name  | - | 100 70 40 20 | stacked:bob
		alice | Alice | - | 40 100 50 20 | beside:bob
		who   | Bob   | - | 0 130 30 20  | beside:bob
		bob   | Edit  | -,button | 100 130 40 20
		carla | Edit  | -,button | 100 160 40 20`
	const login = `
		email    |          | field    | 0 0 200 30
		password | Password | -        | 0 40 80 20 | beside:email stacked:submit
		submit   | Sign in  | -,button | 70 110 60 14 | stacked:email`
	const orders = `
		row2 | | row | 0 125 600 30
		row5 | | row | 0 215 600 30
		second | Edit | - | 100 130 40 20 | in:row2
		fifth  | Edit | - | 100 220 40 20 | in:row5`
	const twice = `
		confirm | Confirm | - | 0 60 60 12 | beside:lower
		upper   | Show    | - | 150 0 35 12
		lower   | Show    | - | 150 60 35 12`
	edit := func(y float64) coords.Box { return coords.Box{X: 95, Y: y, W: 50, H: 24} }
	for name, c := range map[string]struct {
		nodes string
		masks []coords.Box
		want  map[string]string
	}{
		"the first of a series": {people, []coords.Box{edit(98)}, map[string]string{
			"Edit next to Alice": "unknown", "Edit under Name": "unknown", "the first Edit": "unknown", "the top Edit": "unknown", "the third Edit": "unknown",
			"the last Edit": "carla", "Edit next to Bob": "bob",
		}},
		"a whole row": {people, []coords.Box{{Y: 95, W: 600, H: 30}}, map[string]string{"the first Edit": "unknown"}},
		"two in the middle": {orders, []coords.Box{edit(158), edit(188)}, map[string]string{
			"the second Edit": "unknown", "Edit in the second row": "unknown", "the first Edit": "second", "Edit in the first row": "second",
		}},
		"another column": {people, []coords.Box{{X: 35, Y: 130, W: 60, H: 20}}, map[string]string{
			"Edit next to Bob": "bob", "the button next to Bob": "bob", "the second Edit": "carla", "the third Edit": "absent",
		}},
		"a banner": {people, []coords.Box{{W: 1000, H: 60}}, map[string]string{"the first Edit": "bob", "Edit under Name": "bob"}},
		"a password": {login, []coords.Box{{Y: 65, W: 200, H: 30}}, map[string]string{
			"the field next to Password": "unknown", "the field above Sign in": "unknown", "Sign in below Password": "submit", "the button below Password": "submit",
		}},
		"two passwords": {twice, []coords.Box{{Y: 18, W: 200, H: 30}, {Y: 78, W: 200, H: 30}}, map[string]string{
			"the second Show": "lower", "Show next to Confirm": "lower",
		}},
	} {
		t.Run(name, func(t *testing.T) {
			w := write(t, c.nodes)
			for description, want := range c.want {
				w.Masks = nil
				assert.NotEqual(t, "unknown", w.outcome(parse(t, description)), "with no mask: %s", description)
				w.Masks = c.masks
				assert.Equal(t, want, w.outcome(parse(t, description)), description)
			}
		})
	}

	w := write(t, people)
	assert.Len(t, All(&w.Scene, parse(t, "Edit")).All, 2)
	w.Masks = []coords.Box{{X: 0, Y: 185, W: 600, H: 30}}
	assert.Equal(t, Unknown, All(&w.Scene, parse(t, "Edit")).Status, "the next row is masked")
}
