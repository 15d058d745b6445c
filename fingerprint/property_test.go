package fingerprint

import (
	"flag"
	"fmt"
	"image"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/descry/descry/coords"
	"github.com/descry/descry/internal/pixel"
)

var sceneCount = flag.Int("scenes", 300, "how many scenes TestRandomScenes draws")

// Controls stand on a grid, which a scroll moves as a whole.
const (
	gridColumns, gridRows = 4, 7
	pitchX, pitchY        = 132, 33
)

// world is a random screen, a description of one control on it, and the rules
// that say what the description means after the screen has changed.
type world struct {
	*rand.Rand
	cells  map[image.Point]control
	scroll [2]float64
	base   style

	kind           string // "label", "row", "panel" or "screen"
	target, anchor control
}

func pick[T any](w *world, from ...T) T { return from[w.IntN(len(from))] }

func newWorld(seed uint64) *world {
	w := &world{Rand: rand.New(rand.NewPCG(seed, 0)), cells: map[image.Point]control{}}
	w.base = pick(w, plain, plain, style{fill: hex(0x1e293b), text: hex(0xe2e8f0)}, style{fill: hex(0xffffff), text: hex(0x6b7280)})
	w.base.typeface, w.base.size = w.IntN(len(typefaces)), float64(11+w.IntN(5))
	w.scroll = [2]float64{10 + w.Float64(), 20}
	words := []string{"Save", "Delete", "OK", "Cancel", "Export CSV", "Reset view", "Filters", "Publish", "New Game",
		"Share", "Next", "Qty", "Tank A", "Tank B", "Item 38", "Item 88", "Billing", "Style", "Undo", "zoom"}
	w.Shuffle(len(words), func(i, j int) { words[i], words[j] = words[j], words[i] })
	put := func(x, y int, label string) { w.cells[image.Pt(x, y)] = control{label: label, style: w.base} }

	switch w.kind = pick(w, "label", "label", "row", "row", "panel", "screen"); w.kind {
	case "row":
		first := 1000 + w.IntN(900)
		for y := range gridRows - 1 {
			put(0, y, fmt.Sprint("Order ", first+y))
			put(1, y, words[y])
			put(2, y, "Edit")
		}
		y := w.IntN(gridRows - 1)
		w.anchor, w.target = w.at(image.Pt(0, y)), w.at(image.Pt(2, y))
	case "panel":
		corners := []image.Point{{0, 0}, {0, 4}, {3, 0}, {3, 4}}
		for i, p := range corners {
			put(p.X, p.Y, words[i]+":")
			put(p.X, p.Y+1, words[i+4])
			put(p.X, p.Y+2, "Apply")
		}
		p := pick(w, corners...)
		w.anchor, w.target = w.at(p), w.at(p.Add(image.Pt(0, 2)))
	default:
		for _, word := range words[:8] {
			p := w.free()
			put(p.X, p.Y, word)
			w.target = w.at(p)
		}
	}
	return w
}

func (w *world) at(p image.Point) control {
	c := w.cells[p]
	c.x, c.y = w.scroll[0]+float64(p.X*pitchX), w.scroll[1]+float64(p.Y*pitchY)
	return c
}

// where returns the cells whose control passes keep, in reading order.
func (w *world) where(keep func(image.Point, control) bool) (cells []image.Point) {
	for i := range gridColumns * gridRows {
		p := image.Pt(i%gridColumns, i/gridColumns)
		if keep(p, w.cells[p]) {
			cells = append(cells, p)
		}
	}
	return cells
}

func (w *world) labelled(label string) []image.Point {
	return w.where(func(_ image.Point, c control) bool { return c.label == label })
}

func (w *world) free() image.Point { return pick(w, w.labelled("")...) }

func (w *world) controls() (all []control) {
	for _, p := range w.where(func(_ image.Point, c control) bool { return c.label != "" }) {
		all = append(all, w.at(p))
	}
	return all
}

// meant returns the controls that the description could mean now.
func (w *world) meant() []image.Point {
	if w.anchor.label == "" {
		return w.labelled(w.target.label)
	}
	anchors := w.labelled(w.anchor.label)
	if len(anchors) != 1 {
		return nil
	}
	a := anchors[0]
	return slices.DeleteFunc(w.labelled(w.target.label), func(p image.Point) bool {
		if w.kind == "row" {
			return p.Y != a.Y
		}
		titles := w.where(func(q image.Point, c control) bool {
			return q.X == a.X && q.Y > a.Y && q.Y < p.Y && strings.HasSuffix(c.label, ":")
		})
		return p.X != a.X || p.Y < a.Y || p.Y > a.Y+3 || len(titles) > 0
	})
}

// mutate changes the screen, often at the target or its anchor, and says how.
func (w *world) mutate() string {
	anywhere := w.where(func(_ image.Point, c control) bool { return c.label != "" })
	p := pick(w, anywhere...)
	if involved := append(w.meant(), w.labelled(w.anchor.label)...); w.IntN(2) == 0 {
		if involved = slices.DeleteFunc(involved, func(q image.Point) bool { return w.cells[q].label == "" }); len(involved) > 0 {
			p = pick(w, involved...)
		}
	}
	c := w.cells[p]
	how := pick(w, "move", "swap", "swap rows", "scroll", "relabel", "extend", "recolour", "duplicate", "restyled duplicate", "remove")
	switch how {
	case "move":
		w.cells[w.free()] = c
		delete(w.cells, p)
	case "swap":
		q := pick(w, anywhere...)
		w.cells[p], w.cells[q] = w.cells[q], c
	case "swap rows":
		y := w.IntN(gridRows)
		for x := range gridColumns {
			a, b := image.Pt(x, p.Y), image.Pt(x, y)
			w.cells[a], w.cells[b] = w.cells[b], w.cells[a]
		}
	case "scroll":
		w.scroll = [2]float64{2 + 20*w.Float64(), float64(4 + w.IntN(36))}
	case "relabel":
		label := []byte(c.label)
		i := len(label) - 1 - w.IntN(2)
		if label[i] >= '0' && label[i] <= '9' {
			label[i] = '0' + (label[i]-'0'+1+byte(w.IntN(9)))%10
		} else {
			label[i] = pick(w, slices.DeleteFunc([]byte("aceonsx"), func(b byte) bool { return b == label[i] })...)
		}
		c.label = string(label)
		w.cells[p] = c
	case "extend":
		c.label = pick(w, c.label+" As", c.label+"s", c.label+" 2", c.label+"...", "Un"+c.label)
		w.cells[p] = c
	case "recolour":
		c.style = w.recoloured(c.style)
		w.cells[p] = c
	case "restyled duplicate":
		c.typeface, c.size = w.IntN(len(typefaces)), float64(11+w.IntN(6))
		c.style = pick(w, c.style, w.recoloured(c.style))
		fallthrough
	case "duplicate":
		w.cells[w.free()] = c
	case "remove":
		delete(w.cells, p)
	}
	return how
}

func (w *world) recoloured(s style) style {
	colours := pick(w, [2]uint32{0x2563eb, 0xffffff}, [2]uint32{0xdc2626, 0xffffff}, [2]uint32{0xe5e7eb, 0x9ca3af},
		[2]uint32{0xffffff, 0xdc2626}, [2]uint32{0xfde68a, 0x1f2937})
	s.fill, s.text = hex(colours[0]), hex(colours[1])
	return s
}

// roughen adds rendering noise of up to 3 levels.
func roughen(f *coords.Frame, r *rand.Rand) {
	for i, v := range f.Image.Pix {
		if i%4 != 3 && i/4%3 == 0 {
			f.Image.Pix[i] = uint8(min(max(int(v)+r.IntN(7)-3, 0), math.MaxUint8))
		}
	}
}

func TestRandomScenes(t *testing.T) {
	t.Parallel()
	var answerable, served, wrong int
	for seed := range uint64(*sceneCount) {
		w := newWorld(seed)
		scale := pick(w, 1, 1, 1, 1, 1.25, 2)
		claim := w.target.claim(scale)
		if w.anchor.label != "" {
			claim = w.target.claim(scale, w.anchor)
		}
		claim.WholeScreen = w.kind == "screen"
		before := w.controls()
		proof, err := Prove(render(t, scale, before...), claim)
		require.NoError(t, err)
		proof, _ = stored(t, proof)

		var changes []string
		for range 1 + w.IntN(2) {
			changes = append(changes, w.mutate())
		}
		after := render(t, scale, w.controls()...)
		if w.IntN(4) == 0 {
			roughen(after, w.Rand)
		}
		var right image.Rectangle
		if meant := w.meant(); len(meant) == 1 && (!claim.WholeScreen || slices.Equal(before, w.controls())) {
			if c := w.at(meant[0]); c.fill == w.target.fill && c.text == w.target.text {
				right = c.box(scale)
				answerable++
			}
		}
		hit, err := proof.Find(after, nil)
		switch {
		case err != nil:
			require.ErrorAs(t, err, new(*Miss))
		case near(hit.Point, pixel.Center(right), 2) && !right.Empty():
			served++
		default:
			wrong++
			t.Errorf("seed %d: %s %q %q at scale %g, after %v: answered %v, want %v", seed, w.kind, w.target.label, w.anchor.label, scale, changes, hit.Point, right)
		}
	}
	t.Logf("%d scenes, %d wrong answers; served %d of the %d that had a right one", *sceneCount, wrong, served, answerable)
	assert.GreaterOrEqual(t, 100*served, 76*answerable)
}
