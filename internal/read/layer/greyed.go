package layer

import (
	"image"
	"slices"

	"github.com/descry/descry/coords"
	"github.com/descry/descry/internal/ink"
	"github.com/descry/descry/internal/pixel"
)

const (
	washedOut  = 112  // levels of 255: the most contrast that disabled text usually has; 38% black has 97, and muted #888 has 119
	muted      = 126  // and the most that it has beside peers on the same ground, as on a desktop
	sameGround = 24   // levels by which the grounds of such peers may differ
	weaker     = 0.56 // the greatest share of an enabled peer's contrast that it has

	// These are in heights of the label.
	menuWidth = 45 // a surface that is wider is a page
	itemGap   = 3  // between the items of a menu, a rule included
	fieldSize = 4  // a surface that is lower holds one line
	buttonGap = 3  // between the buttons of a row
)

// Greyed reports whether the run of text at label, one of lines, is a disabled
// menu item or button: faint in itself, and much fainter than its like peers.
// Faint text with no such peers, as a caption or a placeholder is, is not.
func Greyed(f *coords.Frame, label image.Rectangle, lines []image.Rectangle) bool {
	own := contrast(f.Image, label)
	if own > muted || !wordy(label) {
		return false
	}
	strong := func(peer image.Rectangle) bool {
		alike := pixel.Distance(ink.Background(f.Image, peer), ink.Background(f.Image, label)) <= sameGround
		return float64(own) <= weaker*float64(contrast(f.Image, peer)) && (alike || own <= washedOut)
	}
	count := func(peers []image.Rectangle) int {
		return len(slices.DeleteFunc(slices.Clone(peers), func(p image.Rectangle) bool { return !strong(p) }))
	}
	if row := buttonsBeside(f, label, lines); len(row) > 0 {
		return 2*count(row) >= len(row)
	}
	// Half of an Edit menu may be disabled, so a quarter of the items is enough.
	items := itemsWith(f, label, lines)
	enabled := count(items)
	return enabled >= 2 && 4*enabled >= len(items)
}

// Faint reports whether all the ink in r is as washed out as that of a disabled thing.
func Faint(f *coords.Frame, r image.Rectangle) bool { return contrast(f.Image, r) <= washedOut }

// Full reports whether the ink in r is too strong for a disabled thing: in itself, or beside the strongest of lines.
func Full(f *coords.Frame, r image.Rectangle, lines []image.Rectangle) bool {
	const (
		unfaded = 170 // levels; black on white at 65%, the lightest usual fading, has 166
		nearly  = 0.9
	)
	own := contrast(f.Image, r)
	stronger := slices.ContainsFunc(lines, func(l image.Rectangle) bool { return wordy(l) && nearly*float64(contrast(f.Image, l)) > float64(own) })
	return own >= unfaded || own > muted && len(lines) > 1 && !stronger
}

// wordy reports whether r is too long to be an icon.
func wordy(r image.Rectangle) bool { return 2*r.Dx() > 3*r.Dy() }

// contrast returns how far the strongest ink in r is from its background.
func contrast(img *image.RGBA, r image.Rectangle) int {
	r = r.Intersect(img.Rect)
	if r.Empty() {
		return 0
	}
	ground, most := ink.Background(img, r), 0
	for y := r.Min.Y; y < r.Max.Y; y++ {
		for x := r.Min.X; x < r.Max.X; x++ {
			most = max(most, pixel.Distance(img.Pix[img.PixOffset(x, y):], ground))
		}
	}
	return most
}

// sized reports whether a and b could be words of one size, with or without tall and hanging letters.
func sized(a, b image.Rectangle) bool {
	return wordy(b) && 5*min(a.Dy(), b.Dy()) >= 3*max(a.Dy(), b.Dy())
}

// buttonsBeside returns the labels of the other buttons in the row of label's
// button. Buttons that touch are left out: those are tabs, segments or cells.
func buttonsBeside(f *coords.Frame, label image.Rectangle, lines []image.Rectangle) []image.Rectangle {
	own, ok := ink.Shape(f, label)
	if !ok || !ink.Centred(own, label) { // a placeholder is not centred
		return nil
	}
	var peers []image.Rectangle
	for _, l := range lines {
		if l.Overlaps(own) || !ink.Level(l, label) || !sized(label, l) {
			continue
		}
		shape, ok := ink.Shape(f, l)
		gap := ink.Gap(own, shape).X
		beside := gap > label.Dy()/4 && gap <= buttonGap*label.Dy()
		if ok && beside && pixel.Abs(shape.Dy()-own.Dy()) <= label.Dy()/2 {
			peers = append(peers, l)
		}
	}
	return peers
}

// itemsWith returns the other items of the menu that label is in: the unbroken
// column of words that start where it does, on a narrow surface that they fill
// from top to bottom.
func itemsWith(f *coords.Frame, label image.Rectangle, lines []image.Rectangle) []image.Rectangle {
	h, ground := label.Dy(), ink.Background(f.Image, label)
	column := slices.DeleteFunc(slices.Clone(lines), func(l image.Rectangle) bool {
		return pixel.Abs(l.Min.X-label.Min.X) > h/4 || l.Overlaps(label) || !sized(label, l)
	})
	slices.SortFunc(column, func(a, b image.Rectangle) int { return ink.Gap(a, label).Y - ink.Gap(b, label).Y })
	var items []image.Rectangle
	span := label
	for _, l := range column {
		gap := ink.Gap(l, span).Y
		if gap < h/2 && ink.Gap(l, label).Y < h/2 { // a caption, or a line of a paragraph
			return nil
		}
		if gap > itemGap*h {
			continue
		}
		span = span.Union(l)
		if pixel.Distance(ink.Background(f.Image, l), ground) <= trace {
			items = append(items, l)
		}
	}
	if len(items) < 2 {
		return nil
	}
	surface := ink.Around(f, label, f.Image.Rect).Box
	padding := max(span.Min.Y-surface.Min.Y, surface.Max.Y-span.Max.Y)
	field := surface.Dy() < fieldSize*h && surface.Min.X > label.Min.X-2*h && !slices.ContainsFunc(items, surface.Overlaps)
	if field || surface.Dx() > menuWidth*h || padding > 2*itemGap*h {
		return nil
	}
	return items
}
