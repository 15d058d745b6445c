package region

import (
	"image"
	"slices"
	"strings"
	"unicode"

	"github.com/descry/descry/internal/ink"
	"github.com/descry/descry/internal/pixel"
	"github.com/descry/descry/internal/read/text"
)

// Distances in heights of a header.
const (
	longestBreak = 12 // between two texts of one column, which may have empty cells
	laneHeadroom = 4  // from the top of a lane to its header
)

// column returns the area under a header, as wide as its cell or, where there
// are no lines, as the text below it.
func (s *Map) column(header image.Rectangle) image.Rectangle {
	return remembered(&s.columns, header, s.findColumn)
}

func (s *Map) findColumn(header image.Rectangle) image.Rectangle {
	if lane, ok := s.lane(header); ok {
		return lane
	}
	column := image.Rect(header.Min.X, header.Max.Y, header.Max.X, s.Frame.Image.Rect.Dy())
	bounds := s.row(header)
	cell, ruled := s.Ground.Shape(header)
	if !ruled {
		if stack, ok := s.stack(header); ok {
			return stack
		}
	}
	last := header
	for _, l := range s.Text {
		if l.Box.Min.Y < header.Max.Y || ink.Gap(l.Box, header).X >= 0 && !s.sameCell(header, l.Box) {
			continue
		}
		// The table ends at a long gap, or at text that spills into the next column.
		spills := slices.ContainsFunc(s.Inside(bounds), func(o text.Run) bool { return !o.Box.Overlaps(header) && ink.Gap(o.Box, l.Box).X < 0 })
		if spills && !ruled || ink.Gap(last, l.Box).Y > longestBreak*header.Dy() {
			column.Max.Y = l.Box.Min.Y
			break
		}
		column, last = column.Union(l.Box), l.Box
	}
	if ruled {
		column.Min.X, column.Max.X = cell.Min.X, cell.Max.X
	}
	return column
}

// lane returns the area under a header that has a tall panel to itself, as on a board.
func (s *Map) lane(header image.Rectangle) (image.Rectangle, bool) {
	screen, h := s.Frame.Image.Rect, header.Dy()
	area := s.Ground.Around(header).Box
	if area.Dy() <= tallestRow*h || area.Dx()*2 > screen.Dx() || header.Min.Y-area.Min.Y > laneHeadroom*h {
		return image.Rectangle{}, false
	}
	area.Min.Y = header.Max.Y
	return area, !slices.ContainsFunc(s.Text, func(l text.Run) bool {
		return ink.Level(l.Box, header) && !l.Box.Overlaps(header) && ink.Gap(l.Box, area).X < 0 && strings.ContainsFunc(l.Text, unicode.IsLetter)
	})
}

// stack returns the cells of one width that follow each other under a header
// that stands over a grid, as a calendar's days do.
func (s *Map) stack(header image.Rectangle) (image.Rectangle, bool) {
	h := header.Dy()
	area, ok := s.beneath(header, 2*h)
	over := image.Rect(area.Min.X, header.Min.Y, area.Max.X, header.Max.Y)
	if !ok || !header.In(over) || area.Dx()*2 > s.Frame.Image.Rect.Dx() || len(s.Inside(over)) != 1 {
		return image.Rectangle{}, false
	}
	for cells := 1; ; cells++ {
		next, ok := s.nextSurface(area, header.Min.X, header.Max.X)
		if !ok || next.Max.Y <= area.Max.Y || !sameSides(next, area) {
			// A cell that is filled or split would cut the column short.
			under := image.Rect(area.Min.X, area.Max.Y, area.Max.X, area.Max.Y+h)
			return area, cells > 2 && (!ok || next.Dx() > 2*area.Dx() && len(s.Inside(under)) == 0)
		}
		area.Max.Y = next.Max.Y
	}
}

// sameCell reports whether box would be in header's cell if it were raised to it.
func (s *Map) sameCell(header, box image.Rectangle) bool {
	raised := image.Rect(box.Min.X, header.Min.Y, box.Max.X, header.Max.Y)
	return ink.Gap(header, box).X < header.Dy() && !ink.Walled(s.Frame.Image, header, raised) && len(s.Inside(raised.Inset(-header.Dy()))) <= 1
}

// heads reports whether a label is in the first row of a table: it has
// neighbours, and no row of words stands over them. A spreadsheet's letters do not count.
func (s *Map) heads(label image.Rectangle) bool {
	row := s.row(label)
	cells := s.Inside(row)
	over := s.Inside(image.Rect(row.Min.X, row.Min.Y-max(row.Dy(), nextLine*label.Dy()), row.Max.X, row.Min.Y))
	topped := 0
	for _, c := range cells {
		if slices.ContainsFunc(over, func(l text.Run) bool { return ink.Aligned(l.Box, c.Box) && (len(l.Folded) > 2) }) {
			topped++
		}
	}
	return len(cells) >= 2 && (topped < 2 || topped*2 < len(cells)) || s.opensTable(label)
}

// valueLike reports whether a label is more likely a value than a header: it is on a chip, or is repeated under itself.
func (s *Map) valueLike(label image.Rectangle) bool {
	img, own := s.Frame.Image, s.textAt(label)
	return slices.ContainsFunc(s.Text, func(l text.Run) bool {
		under := l.Box.Min.Y > label.Max.Y && l.Box.Min.Y-label.Max.Y <= 2*tallestRow*label.Dy() && ink.Aligned(l.Box, label)
		return under && l.Text == own && ink.StyleOf(img, l.Box).Matches(ink.StyleOf(img, label))
	}) || s.onChip(label)
}

// onChip reports whether a label is on a small coloured plate of its own.
func (s *Map) onChip(label image.Rectangle) bool {
	p, ok := s.plateUnder(label)
	return ok && saturated(p.Colour) && p.Box.Dx() < label.Dx()+closeBy*label.Dy() && len(s.touching(p.Box, false)) == 0
}

// setApart reports whether header's row is set unlike the row of label, as the
// first row of a list with no header is not.
func (s *Map) setApart(header, label image.Rectangle) bool {
	img := s.Frame.Image
	return !slices.ContainsFunc(s.Text, func(l text.Run) bool {
		return ink.Level(l.Box, header) && ink.Gap(l.Box, label).X < 0 && ink.StyleOf(img, l.Box).Matches(ink.StyleOf(img, label)) &&
			!s.tinted(l.Box, label)
	}) || s.headsNumbers(header, label)
}

// headsNumbers reports whether some word in header's row stands over a number in label's.
func (s *Map) headsNumbers(header, label image.Rectangle) bool {
	row := s.Inside(s.row(label))
	return slices.ContainsFunc(s.Inside(s.row(header)), func(word text.Run) bool {
		return !strings.ContainsFunc(word.Text, unicode.IsDigit) && slices.ContainsFunc(row, func(l text.Run) bool {
			return l.Numeric() && ink.Gap(l.Box, word.Box).X < 0
		})
	})
}

// tinted reports whether the background of header is not that of any row down to label's.
func (s *Map) tinted(header, label image.Rectangle) bool {
	img := s.Frame.Image
	return !slices.ContainsFunc(s.Text, func(l text.Run) bool {
		return l.Box.Min.Y > header.Max.Y && ink.Gap(l.Box, label).X < 0 && l.Box.Min.Y <= label.Min.Y &&
			pixel.Distance(ink.Background(img, l.Box), ink.Background(img, header)) <= sameTint
	})
}
