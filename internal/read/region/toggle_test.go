package region

import (
	"image"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/descry/descry/coords"
	"github.com/descry/descry/internal/read/layer"
	"github.com/descry/descry/internal/read/mark"
	"github.com/descry/descry/internal/read/text"
)

func TestAGroupVouchesForAFaintToggle(t *testing.T) {
	f, err := coords.NewFrame(image.NewGray(image.Rect(0, 0, 800, 400)), coords.Viewport{})
	require.NoError(t, err)
	type toggle struct {
		x, y, size, indent int
		class              string
	}
	sure := toggle{20, 20, 18, 5, "radio-on"}
	for name, c := range map[string]struct {
		toggle
		doubtful bool
	}{
		"on its line":      {toggle{120, 20, 18, 5, "radio-off"}, false},
		"under it":         {toggle{20, 46, 18, 5, "radio-off"}, false},
		"far off":          {toggle{20, 300, 18, 5, "radio-off"}, true},
		"of another size":  {toggle{120, 22, 14, 5, "radio-off"}, true},
		"of another kind":  {toggle{120, 20, 18, 5, "checkbox-off"}, true},
		"labelled further": {toggle{120, 20, 18, 16, "radio-off"}, true},
	} {
		sheet := text.Unread(f)
		var marks []mark.Mark
		add := func(g toggle, chance float64) {
			box := image.Rect(g.x, g.y, g.x+g.size, g.y+g.size)
			marks = append(marks, mark.Mark{Box: box, Guesses: []mark.Guess{{Class: g.class, Probability: chance}}})
			label := image.Rect(0, 4, 40, 14).Add(image.Pt(box.Max.X+g.indent, g.y))
			sheet.Text = append(sheet.Text, text.Run{Line: text.Line{Text: "Option", Box: label}})
		}
		add(sure, mark.Sure)
		add(c.toggle, mark.Possible)
		flat := func() layer.Layers { return layer.Layers{} }
		assert.Equal(t, c.doubtful, New(sheet, marks, flat).Toggles()[1].Doubtful, name)
	}
}
