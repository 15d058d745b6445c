package text

import (
	"context"
	"image"
	"slices"
	"strings"
	"unicode"

	"github.com/descry/descry/coords"
	"github.com/descry/descry/internal/ink"
	"github.com/descry/descry/internal/pixel"
)

// Icon is a picture, which would spoil the reading of a label beside it.
type Icon struct {
	Box image.Rectangle
	// Letterlike is set for one that a character may be mistaken for, such as a cross or a bold B.
	Letterlike bool
}

// withoutIcons returns lines as runs. Those that hold icons, or run through frames or chips, are cut apart and read again.
func (r *Reader) withoutIcons(ctx context.Context, f *coords.Frame, lines []Line, icons []Icon, plates []ink.Plate) ([]Run, error) {
	const thickestOutline = 2 // CSS pixels
	rim := int(thickestOutline * max(1, f.Scale()))
	var runs []Run
	jobs := map[string][]job{} // by language
	wholes := map[image.Rectangle]Line{}
	for _, l := range lines {
		held := slices.DeleteFunc(slices.Clone(icons), func(icon Icon) bool { return !icon.in(l) })
		stretches := acrossFrames(f.Image, l.Box, plates, rim)
		boxes := onChips(f.Image, l.Box, plates)
		switch {
		case stretches != nil:
			boxes = nil
			for _, stretch := range stretches {
				boxes = append(boxes, between(f.Image, stretch, held)...)
			}
		case boxes != nil:
			held = nil
		case len(held) > 0:
			boxes = between(f.Image, l.Box, held)
		default:
			runs = append(runs, newRun(l))
			continue
		}
		for _, icon := range held {
			run := newRun(Line{Box: icon.Box})
			run.icon = true
			runs = append(runs, run)
		}
		language := r.languageOf(l.Text)
		for _, box := range boxes {
			jobs[language] = append(jobs[language], job{box: box})
			wholes[box] = l
		}
	}
	for language, todo := range jobs {
		pieces, err := r.read(ctx, f.Image, todo, language)
		if err != nil {
			return nil, err
		}
		for _, piece := range pieces {
			runs = append(runs, pieceOf(wholes[piece.Box], piece))
		}
	}
	slices.SortFunc(runs, func(a, b Run) int { return a.Box.Min.X - b.Box.Min.X })
	ink.Sort(runs, func(l Run) image.Rectangle { return l.Box })
	return runs, nil
}

// pieceOf returns a piece of a line. It still answers to all of a line that was clear, as "Zoom +" is.
func pieceOf(whole, piece Line) Run {
	run := newRun(piece)
	if whole.Confidence >= Clear && piece.Box.Dx()*2 > whole.Box.Dx() {
		run.keys = append(run.keys, spellings(whole.Text)...)
	}
	return run
}

// in reports whether the icon is part of l, and is not one of its characters.
func (icon Icon) in(l Line) bool {
	if !ink.Holds(l.Box, icon.Box) {
		return false
	}
	h := l.Box.Dy()
	inner := icon.Box.Min.X > l.Box.Min.X+h && icon.Box.Max.X < l.Box.Max.X-h
	towers := !icon.Letterlike && icon.Box.Dy() >= h-1
	if inner && l.Confidence >= Clear && !towers {
		return false
	}
	for _, w := range l.Words {
		if w.Confidence < Clear || !ink.Holds(w.Box, icon.Box) {
			continue
		}
		letters := strings.ContainsFunc(w.Text, func(c rune) bool { return unicode.IsLetter(c) || unicode.IsDigit(c) })
		closer := strings.EqualFold(w.Text, "x") && len(l.Words) > 1 && icon.Box.Dy() < h
		han := HasHan(w.Text) && (len(l.Words) == 1 || HasHan(strings.Replace(l.Text, w.Text, "", 1)) || length(w.Text) > 1) // a lone one before English is an icon
		han = han && w.Text != "口"                                                                                           // what an empty checkbox reads as
		letters = letters && (han || !HasHan(w.Text))
		if han && !icon.outsized(l) || letters && (icon.Letterlike && !closer || length(w.Text) > 2) {
			return false
		}
	}
	return true
}

// outsized reports whether the icon is much lower than the characters of l.
func (icon Icon) outsized(l Line) bool { return ink.Ratio(icon.Box.Dy(), l.Box.Dy()) < ink.LowLetters }

// between returns a tight box around each stretch of line that the icons leave.
func between(img *image.RGBA, line image.Rectangle, icons []Icon) []image.Rectangle {
	const smallest = 5 // pixels; the height of the smallest text
	slices.SortFunc(icons, func(a, b Icon) int { return a.Box.Min.X - b.Box.Min.X })
	var boxes []image.Rectangle
	from := line.Min.X
	for _, icon := range append(icons, Icon{Box: image.Rectangle{Min: line.Max.Add(image.Pt(1, 0))}}) {
		if to := min(icon.Box.Min.X-1, line.Max.X); to-from >= smallest {
			stretch := image.Rect(from, line.Min.Y, to, line.Max.Y)
			box := ink.Union(ink.Split(img, stretch, line.Dx()))
			if box.Dy() >= smallest && ink.Contrast(img, box) > pixel.Noise {
				boxes = append(boxes, box)
			}
		}
		from = max(from, icon.Box.Max.X+1)
	}
	return boxes
}

// Icon reports whether l is a picture.
func (l Run) Icon() bool { return l.icon }
