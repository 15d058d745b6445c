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
		submit   | Sign in  | -,button | 0 110 200 30 | stacked:email`
	for name, c := range map[string]struct {
		nodes string
		mask  coords.Box
		want  map[string]string
	}{
		"the first of a series": {people, coords.Box{X: 100, Y: 100, W: 40, H: 20}, map[string]string{
			"Edit next to Alice": "unknown", "Edit under Name": "unknown", "the first Edit": "unknown", "the top Edit": "unknown", "the third Edit": "unknown",
			"the last Edit": "carla", "Edit next to Bob": "bob",
		}},
		"another column": {people, coords.Box{X: 35, Y: 130, W: 60, H: 50}, map[string]string{
			"Edit next to Bob": "bob", "the second Edit": "carla", "the third Edit": "absent",
		}},
		"a banner": {people, coords.Box{W: 1000, H: 60}, map[string]string{"the first Edit": "bob", "Edit under Name": "bob"}},
		"a password": {login, coords.Box{Y: 65, W: 200, H: 30}, map[string]string{
			"the field next to Password": "unknown", "the field above Sign in": "unknown", "Sign in below Password": "submit",
		}},
	} {
		t.Run(name, func(t *testing.T) {
			w := write(t, c.nodes)
			for description, want := range c.want {
				w.Masks = nil
				assert.NotEqual(t, "unknown", w.outcome(parse(t, description)), "with no mask: %s", description)
				w.Masks = []coords.Box{c.mask}
				assert.Equal(t, want, w.outcome(parse(t, description)), description)
			}
		})
	}

	w := write(t, people)
	assert.Len(t, All(&w.Scene, parse(t, "Edit")).All, 2)
	w.Masks = []coords.Box{{X: 0, Y: 185, W: 600, H: 30}}
	assert.Equal(t, Unknown, All(&w.Scene, parse(t, "Edit")).Status, "the next row is masked")
}
