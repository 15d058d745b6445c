package fingerprint

import (
	"bytes"
	"encoding/json"
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/descry/descry/coords"
	"github.com/descry/descry/internal/pixel"
	"github.com/descry/descry/internal/store"
)

// with returns a copy of c after a change.
func (c control) with(change func(*control)) control {
	change(&c)
	return c
}

func (c control) moved(dx, dy float64) control {
	return c.with(func(c *control) { c.x, c.y = c.x+dx, c.y+dy })
}

func (c control) named(label string) control { return c.with(func(c *control) { c.label = label }) }

func (c control) coloured(fill, text uint32) control {
	return c.with(func(c *control) { c.fill, c.text = hex(fill), hex(text) })
}

func learn(t *testing.T, f *coords.Frame, c Claim) *Proof {
	t.Helper()
	proof, err := Prove(f, c)
	require.NoError(t, err)
	proof, _ = stored(t, proof)
	return proof
}

// check asserts that Find hits the middle of want, or misses for the reason.
func check(t *testing.T, p *Proof, f *coords.Frame, pointer *image.Point, want image.Rectangle, reason string) {
	t.Helper()
	hit, err := p.Find(f, pointer)
	if reason != "" {
		assert.Equal(t, &Miss{Reason: reason}, err)
	} else if assert.NoError(t, err) {
		assert.True(t, near(hit.Point, pixel.Center(want), 1), "got %v, want the middle of %v", hit.Point, want)
		assert.Equal(t, hit.Point != p.claim.Point, hit.Moved)
	}
}

func TestLabel(t *testing.T) {
	save := control{"Save", 200, 100, primary}
	clock := control{"12:04:58", 400, 20, plain}
	second := save.moved(0, 90)
	on := pixel.Center(save.box(1))
	paint := func(r image.Rectangle, c color.Color) func(*coords.Frame) {
		return func(f *coords.Frame) { fill(f.Image, r, c) }
	}
	tests := map[string]struct {
		now     []control // the target first
		paint   func(*coords.Frame)
		pointer *image.Point
		colour  bool
		miss    string
	}{
		"unchanged":             {now: []control{save, clock}},
		"clock ticked":          {now: []control{save, clock.named("12:05:13")}},
		"moved":                 {now: []control{save.moved(-90, 15), clock}},
		"moved by a fraction":   {now: []control{save.moved(30.5, 0), clock}},
		"noise":                 {now: []control{save, clock}, paint: func(f *coords.Frame) { roughen(f, rand.New(rand.NewPCG(1, 2))) }},
		"cursor after it":       {now: []control{save, clock}, paint: paint(xywh(239, 106, 1, 16), color.White)},
		"outline beside it":     {now: []control{save, clock}, paint: paint(xywh(203, 98, 2, 32), color.Black)},
		"hover has gone":        {now: []control{save.coloured(0x1d4ed8, 0xffffff)}},
		"strong hover":          {now: []control{save.coloured(0x1e40af, 0xffffff)}, pointer: &on},
		"strong tint":           {now: []control{save.coloured(0x1e40af, 0xffffff)}, miss: missColour},
		"hover, colour named":   {now: []control{save.coloured(0x1d4ed8, 0xffffff)}, pointer: &on, colour: true, miss: missColour},
		"other fill":            {now: []control{save.coloured(0xdc2626, 0xffffff)}, pointer: &on, miss: missColour},
		"greyed out":            {now: []control{save.coloured(0x2563eb, 0x93b1f5)}, pointer: &on, miss: missColour},
		"dimmed":                {now: []control{save, clock}, paint: paint(xywh(0, 0, 560, 280), color.RGBA{A: 128}), miss: missColour},
		"gone":                  {now: []control{clock}, miss: missTarget},
		"one letter":            {now: []control{save.named("Sane")}, miss: missTarget},
		"word after":            {now: []control{save.named("Save As")}, miss: missTarget},
		"word before":           {now: []control{save, clock}, paint: paint(xywh(202, 112, 3, 7), color.White), miss: missTarget},
		"duplicate":             {now: []control{save, second}, miss: missDuplicate},
		"duplicate, inverted":   {now: []control{save, second.coloured(0xffffff, 0x111111)}, miss: missDuplicate},
		"duplicate, larger":     {now: []control{save, second.with(func(c *control) { c.size = 19 })}, miss: missDuplicate},
		"duplicate, bold":       {now: []control{save, second.with(func(c *control) { c.typeface = 1 })}, miss: missDuplicate},
		"duplicate, other font": {now: []control{save, second.with(func(c *control) { c.typeface = 2 })}, miss: missDuplicate},
	}
	for name, tt := range tests {
		t.Run(name, func(t *testing.T) {
			claim := save.claim(1)
			claim.Colour = tt.colour
			f := render(t, 1, tt.now...)
			if tt.paint != nil {
				tt.paint(f)
			}
			check(t, learn(t, render(t, 1, save, clock), claim), f, tt.pointer, tt.now[0].box(1), tt.miss)
		})
	}
}

func TestFaintOverlayIsNotHover(t *testing.T) {
	share := control{"Share", 200, 100, plain}
	proof := learn(t, render(t, 1, share), share.claim(1))
	check(t, proof, render(t, 1, share.coloured(0xe6e6e6, 0x1f2937)), nil, share.box(1), "")
	dimmed := render(t, 1, share)
	fill(dimmed.Image, dimmed.Image.Rect, color.RGBA{A: 25})
	check(t, proof, dimmed, nil, image.Rectangle{}, missColour)
}

func TestBoxes(t *testing.T) {
	save := control{"Save", 200, 100, primary}
	for name, box := range map[string]image.Rectangle{
		"loose":              save.box(1).Inset(-9),
		"part of the label":  xywh(212, 110, 12, 8),
		"point off of label": xywh(290, 112, 1, 1),
	} {
		t.Run(name, func(t *testing.T) {
			proof := learn(t, render(t, 1, save), Claim{Box: box, Point: pixel.Center(box)})
			check(t, proof, render(t, 1, save.moved(40, 70)), nil, box.Add(image.Pt(40, 70)), "")
			check(t, proof, render(t, 1, save.named("Delete")), nil, box, missTarget)
		})
	}
}

func TestAnchors(t *testing.T) {
	table := func(top float64, orders ...string) (all []control) {
		for i, order := range orders {
			y := top + 33*float64(i)
			all = append(all, control{"Order " + order, 20, y, plain}, control{"Edit", 300, y, plain})
		}
		return all
	}
	rows := table(20, "1041", "1042", "1043")
	proof := learn(t, render(t, 1, rows...), rows[3].claim(1, rows[2]))
	hovered := table(20, "1041", "1042", "1043")
	for i := 2; i < 6; i++ {
		hovered[i] = hovered[i].coloured(0xe0e7ff, 0x1f2937)
	}
	for name, tt := range map[string]struct {
		now  []control
		edit int
		miss string
	}{
		"sorted":          {now: table(20, "1043", "1041", "1042"), edit: 5},
		"scrolled":        {now: table(7, "1042", "1043", "1044", "1045", "1046", "1047"), edit: 1},
		"rows hovered":    {now: hovered, edit: 3},
		"one digit":       {now: table(20, "1041", "1047", "1043"), miss: missAnchor},
		"one more digit":  {now: table(20, "1041", "10420", "1043"), miss: missAnchor},
		"row twice":       {now: table(20, "1041", "1042", "1042"), miss: missDuplicate},
		"link gone":       {now: rows[:3], miss: missArrangement},
		"two in that row": {now: append(rows[:6:6], rows[3].moved(130, 0)), miss: missDuplicate},
	} {
		t.Run(name, func(t *testing.T) { check(t, proof, render(t, 1, tt.now...), nil, tt.now[tt.edit].box(1), tt.miss) })
	}

	t.Run("another panel takes its place", func(t *testing.T) {
		title, apply := control{"Filters", 20, 20, plain}, control{"Apply", 20, 120, primary}
		proof := learn(t, render(t, 1, title, apply), apply.claim(1, title))
		check(t, proof, render(t, 1, title, title.moved(0, 50).named("Layout"), apply), nil, apply.box(1), missArrangement)
	})
	t.Run("empty cell", func(t *testing.T) {
		cell := rows[3].named("")
		proof := learn(t, render(t, 1, rows[2], cell), cell.claim(1, rows[2]))
		check(t, proof, render(t, 1, rows[2].moved(0, 66), cell.moved(0, 66)), nil, cell.moved(0, 66).box(1), "")
		check(t, proof, render(t, 1, rows[2], cell.named("Paid")), nil, cell.box(1), missArrangement)
	})
}

func TestWholeScreen(t *testing.T) {
	save, clock := control{"Save", 200, 100, primary}, control{"12:04:58", 400, 20, plain}
	price := control{"18.50", 200, 160, plain}
	whole := save.claim(1)
	whole.WholeScreen = true
	moving := func(f *coords.Frame, r image.Rectangle) *coords.Frame {
		f.Moving = []image.Rectangle{r}
		return f
	}
	proof := learn(t, render(t, 1, save, clock, price), whole)
	noisy := render(t, 1, save, clock, price)
	roughen(noisy, rand.New(rand.NewPCG(1, 2)))
	spark := render(t, 1, save, clock, price)
	fill(spark.Image, xywh(242, 62, 4, 4), color.Black)
	for name, tt := range map[string]struct {
		now  *coords.Frame
		miss string
	}{
		"noise":                     {noisy, ""},
		"target hovered":            {render(t, 1, save.coloured(0x1d4ed8, 0xffffff), clock, price), ""},
		"moving speck":              {moving(spark, xywh(240, 60, 8, 8)), ""},
		"clock seen to tick":        {moving(render(t, 1, save, clock.named("12:37:01"), price), xywh(448, 24, 16, 16)), ""},
		"one digit elsewhere":       {render(t, 1, save, clock, price.named("16.50")), missScreen},
		"colour elsewhere":          {render(t, 1, save, clock, price.coloured(0xffffff, 0x6b0000)), missScreen},
		"moving value in line":      {moving(render(t, 1, save, clock, price.named("96.50")), xywh(208, 168, 16, 16)), missScreen},
		"everything said to move":   {moving(render(t, 1, save, clock.named("12:37:01"), price), xywh(0, 0, 560, 280)), missScreen},
		"same screen, other scale":  {render(t, 2, save, clock, price), missScale},
		"target itself moves about": {moving(render(t, 1, save.moved(3, 0), clock, price), save.box(1)), missScreen},
	} {
		t.Run(name, func(t *testing.T) { check(t, proof, tt.now, nil, save.box(1), tt.miss) })
	}

	// These claims do not ask for the whole screen, but nothing less proves them.
	for name, screen := range map[string][]control{
		"twin":        {save, save.moved(0, 120)},
		"larger twin": {save, save.moved(0, 120).with(func(c *control) { c.size = 18 })},
		"featureless": {save.named("")},
	} {
		t.Run(name, func(t *testing.T) {
			proof := learn(t, render(t, 1, screen...), save.claim(1))
			check(t, proof, render(t, 1, screen...), nil, save.box(1), "")
			check(t, proof, render(t, 1, append(screen, clock)...), nil, save.box(1), missScreen)
		})
	}
}

func TestAnimatedBackground(t *testing.T) {
	// The game's background differs between any two of its screenshots.
	cog := xywh(1189, 39, 46, 46)
	proof := learn(t, corpusFrame(t, "pixi@1.png"), Claim{Box: cog, Point: pixel.Center(cog)})
	check(t, proof, corpusFrame(t, "pixi-moved@1.png"), nil, cog, "")
}

func TestBadInput(t *testing.T) {
	f := render(t, 1)
	for name, c := range map[string]Claim{
		"point outside":  {Point: image.Pt(560, 0)},
		"anchor outside": {Anchors: []image.Rectangle{xywh(-50, -50, 10, 10)}},
		"not a number":   {Confidence: math.NaN()},
	} {
		_, err := Prove(f, c)
		assert.ErrorContains(t, err, "cannot prove", name)
	}
	_, err := Prove(nil, Claim{})
	assert.ErrorIs(t, err, errNoFrame)
	_, err = new(Proof).Find(f, nil)
	assert.ErrorContains(t, err, "empty")
	assert.ErrorIs(t, new(Proof).UnmarshalJSON([]byte(`{"version":2}`)), store.ErrNewer)
	assert.ErrorContains(t, new(Proof).UnmarshalJSON([]byte(strings.Repeat(" ", maxBytes+1))), "4 MiB")

	// Odd claims are proved all the same, and survive storage.
	save := control{"Save", -6, -8, primary}
	for _, c := range []Claim{{}, {Box: xywh(-1e6, -1e6, 2e6, 2e6)}, {Box: save.box(1), Anchors: make([]image.Rectangle, 20)}, save.claim(1)} {
		proof := learn(t, render(t, 1, save), c)
		_, err := proof.Find(f, nil)
		assert.ErrorAs(t, err, new(*Miss))
	}
}

func FuzzProof(f *testing.F) {
	title, apply := control{"Filters", 20, 20, plain}, control{"Apply", 20, 80, primary}
	for _, whole := range []bool{false, true} {
		claim := apply.claim(1, title)
		claim.WholeScreen = whole
		proof, err := Prove(render(f, 1, title, apply), claim)
		require.NoError(f, err)
		data, err := json.Marshal(proof)
		require.NoError(f, err)
		f.Add(data)
		f.Add(bytes.Replace(data, []byte(`"X":28`), []byte(`"X":-9223372036854775807`), 1))
	}
	later := render(f, 1, title, apply, title.moved(300, 200).named("12:00"))
	f.Fuzz(func(t *testing.T, data []byte) {
		var p Proof
		if p.UnmarshalJSON(data) != nil {
			return
		}
		if hit, err := p.Find(later, nil); err != nil {
			require.ErrorAs(t, err, new(*Miss))
		} else {
			require.True(t, hit.Point.In(later.Image.Rect))
		}
	})
}
