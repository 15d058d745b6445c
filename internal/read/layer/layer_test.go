package layer

import (
	"fmt"
	"image"
	"math/rand/v2"
	"testing"

	"github.com/go-rod/rod"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/descry/descry/coords"
	"github.com/descry/descry/internal/browsertest"
	"github.com/descry/descry/internal/ink"
	"github.com/descry/descry/internal/pixel"
)

// shot is testdata/orders.html with some of its parts showing.
type shot struct {
	frame *coords.Frame
	lines []image.Rectangle
	boxes map[string]image.Rectangle // by element id
}

func orders(t testing.TB, page *rod.Page, dpr float64, show, style string) shot {
	boxes := browsertest.Eval[map[string]coords.Box](t, page, fmt.Sprintf("show(%q, %q)", show, style))
	data, err := page.Screenshot(false, nil)
	require.NoError(t, err)
	s := shot{frame: decode(t, data, dpr), boxes: map[string]image.Rectangle{}}
	s.lines = ink.Lines(s.frame)
	for id, box := range boxes {
		s.boxes[id] = s.frame.Rect(box)
	}
	return s
}

func TestBackdrops(t *testing.T) {
	const dark = "body{--page:#1b1d21;--card:#2a2d33;--ink:#eee}"
	tests := []struct{ name, show, style, top string }{
		{"dark", "veil dialog", "", "dialog"},
		{"thin", "veil dialog", "#veil{background:#0003}", "dialog"},
		{"pale", "veil dialog", "#veil{background:#fffa}", "dialog"},
		{"grey", "veil dialog", "#veil{background:#a0a0a080}", "dialog"},
		{"blurred", "veil dialog", "#veil{background:#0004;backdrop-filter:blur(4px)}", "dialog"},
		{"dark theme", "veil dialog", dark, "dialog"},
		{"side sheet", "veil drawer", "", "drawer"},
		{"stacked", "veil drawer second dialog", "", "dialog"},
		{"with a toast", "veil dialog toast", "", "dialog"},
		{"in a canvas", "veil dialog", "#app{inset:90px 200px 60px}", "dialog"},
		{"in a scope", "veil dialog", "#app{inset:90px 200px 60px}body{background:#808080}#outside{display:none}", "dialog"},
		{"no layer", "", "", ""},
		{"no layer, dark theme", "", dark, ""},
		{"low contrast", "", "body{--ink:#777}", ""},
		{"menu alone", "menu", "", ""},
		{"login box", "dialog", "#app{background:#e4e6ea}nav,table,#buttons{display:none}", ""},
	}
	for _, dpr := range []float64{1, 2} {
		page := open(t, "orders.html", dpr)
		for _, tt := range tests {
			t.Run(fmt.Sprint(tt.name, "@", dpr), func(t *testing.T) {
				s := orders(t, page, dpr, tt.show, tt.style)
				l := Read(s.frame, s.lines)
				if tt.top == "" {
					assert.Empty(t, l.Backdrop)
					return
				}
				require.NotEmpty(t, l.Dialogs)
				assert.Greater(t, overlap(l.Dialogs[0], s.boxes[tt.top]), 0.9)
				assert.True(t, l.Behind(s.boxes["heading"]))
				assert.False(t, l.Behind(s.boxes[tt.top]))
				if toast, ok := s.boxes["toast"]; ok {
					assert.False(t, l.Behind(toast))
				}
				if outside, ok := s.boxes["outside"]; ok && !outside.Overlaps(s.boxes["app"]) {
					assert.False(t, l.Behind(outside))
				}
			})
		}
		tests = tests[:3] // enough to show that the pixel ratio does not matter
	}
}

func TestPopups(t *testing.T) {
	s := orders(t, open(t, "orders.html", 1), 1, "menu toast", "")
	l := Read(s.frame, s.lines)
	require.Len(t, l.Popups, 2)
	for _, p := range l.Popups {
		want := map[bool]string{true: "menu", false: "toast"}[p.Menu]
		assert.Greater(t, overlap(p.Box, s.boxes[want]), 0.85, want)
	}
}

func TestGreyed(t *testing.T) {
	s := orders(t, open(t, "orders.html", 1), 1, "menu", "")
	var greyed []string
	for _, line := range s.lines {
		if !Greyed(s.frame, line, s.lines) {
			continue
		}
		name := line.String()
		for _, id := range []string{"paste", "archive"} {
			if pixel.Center(line).In(s.boxes[id]) {
				name = id
			}
		}
		greyed = append(greyed, name)
	}
	assert.ElementsMatch(t, []string{"paste", "archive"}, greyed, "and not the caption or the placeholder")
}

func TestOddPictures(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, size := range []image.Point{{1, 1}, {300, 2}, {7, 300}, {200, 150}} {
		img := image.NewRGBA(image.Rectangle{Max: size})
		for i := range img.Pix {
			img.Pix[i] = uint8(random.IntN(256))
		}
		f := &coords.Frame{Image: img, Viewport: coords.Viewport{Width: float64(size.X), Height: float64(size.Y)}}
		lines := []image.Rectangle{img.Rect, img.Rect.Inset(40), image.Rect(-50, -20, -10, -10)}
		assert.Empty(t, Read(f, lines).Backdrop, size)
		assert.False(t, Greyed(f, lines[2], lines), size)
	}
}

func BenchmarkRead(b *testing.B) {
	s := orders(b, open(b, "orders.html", 1), 1, "veil dialog toast", "")
	for b.Loop() {
		Read(s.frame, s.lines)
	}
}
