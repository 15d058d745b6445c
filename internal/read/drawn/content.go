package drawn

import (
	"context"
	"fmt"
	"image"
	"strings"

	"github.com/descry/descry/coords"
	"github.com/descry/descry/internal/ink"
	"github.com/descry/descry/internal/read/mark"
	"github.com/descry/descry/internal/read/text"
)

// This file reads what an area says, character for character.

// Content is the text of an area, with its icons and toggles left out.
type Content struct {
	Text string
	// Doubt says why it may be wrong, or is "".
	Doubt string
}

// Contents reads some areas of f. Runs on one line are joined by blanks.
func (r *Reader) Contents(ctx context.Context, f *coords.Frame, areas ...image.Rectangle) ([]Content, error) {
	s := r.sketch(f)
	lines, err := r.Text.Survey(ctx, f, s.lines(), ink.Union(areas), "")
	if err != nil {
		return nil, err
	}
	icons := iconsAmong(those(s.marks(), func(m mark.Mark) bool { return !writable(f, m) }))
	sheet, err := r.Text.Sheet(ctx, f, lines, icons, s.plates())
	if err != nil {
		return nil, err
	}
	readings, err := sheet.Exact(ctx, areas)
	contents := make([]Content, len(readings))
	for i, lines := range readings {
		contents[i] = contentOf(lines)
		if len(lines) == 0 && ink.Dashed(f, areas[i]) {
			contents[i] = Content{"-", "it has a dash, but pixels do not show of what length"}
		}
	}
	return contents, err
}

// writable reports whether a mark may as well be a character or a word, and so must be read as one.
func writable(f *coords.Frame, m mark.Mark) bool {
	const smallestIcon = 11                    // CSS pixels; an unnamed mark under it may be a point and a digit
	const noText = 0.01                        // a probability
	const narrowest, widest = 5.0 / 6, 4.0 / 3 // heights; a letter is narrower, and a word wider
	class, aspect := m.Guesses[0].Class, ink.Ratio(m.Box.Dx(), m.Box.Dy())
	square := narrowest <= aspect && aspect <= widest
	unnamedIcon := class == mark.Other && f.Box(m.Box).H >= smallestIcon && m.Chance(mark.Text) < noText
	pictured := class == "dots" || square && (class == "close" || unnamedIcon)
	return letterlike(class) && !pictured
}

func contentOf(readings []text.Reading) (c Content) {
	var all strings.Builder
	for i, r := range readings {
		if i > 0 && ink.Level(readings[i-1].Box, r.Box) {
			all.WriteByte(' ')
		} else if i > 0 {
			all.WriteByte('\n')
		}
		all.WriteString(r.Text)
		if c.Doubt == "" && r.Doubt != "" {
			c.Doubt = fmt.Sprintf("OCR is unsure of its reading, %q: %s", r.Text, r.Doubt)
		}
	}
	c.Text = all.String()
	return c
}
