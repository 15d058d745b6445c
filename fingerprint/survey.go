package fingerprint

import (
	"image"
	"slices"

	"github.com/descry/descry/coords"
	"github.com/descry/descry/internal/ink"
	"github.com/descry/descry/internal/pixel"
)

const (
	// surveyCell is the side of a cell of brightness, in CSS pixels. One changed
	// digit of small text moves a cell's mean by more than noise does.
	surveyCell = 4
	// colourCells is how many of those make the side of a cell of colour.
	colourCells = 4
	// surveyStep is what means are rounded to, so that they compress.
	surveyStep = 4
	// neighbourhood is how far, in CSS pixels, a thing that a target is said to be next to may be.
	neighbourhood = 48
	// spinner is the side, in CSS pixels, of a large one.
	spinner = 128
)

// survey is a whole screen, too coarse to read and fine enough to show a change.
type survey struct {
	Size image.Point
	// Cell is the side of a pixel of Light, in pixels of the screen.
	Cell          int
	Light, Colour picture
	Moving        []image.Rectangle `json:",omitempty"`
}

func newSurvey(f *coords.Frame) *survey {
	const maxScale, minCell = 4, 2 // a cell grows with the scale up to the one, and has at least the other in pixels
	img := f.Image
	v := &survey{Size: img.Rect.Size(), Cell: max(int(surveyCell*min(f.Scale(), maxScale)+0.5), minCell)}
	for pixel.Area(cells(v.Size, v.Cell)) > maxPicture {
		v.Cell++
	}
	v.Light, v.Colour = picture{shrink(img, v.Cell)}, picture{shrink(img, v.Cell*colourCells)}
	for p := range slices.Chunk(v.Light.Pix, 4) {
		grey := uint8(luma(p))
		p[0], p[1], p[2] = grey, grey, grey
	}
	for _, pix := range [][]uint8{v.Light.Pix, v.Colour.Pix} {
		for i, level := range pix {
			pix[i] = level | (surveyStep - 1)
		}
	}
	if len(f.Moving) <= maxListed {
		v.Moving = f.Moving
	}
	return v
}

// cells returns the bounds of the grid of squares that covers size.
func cells(size image.Point, side int) image.Rectangle {
	return image.Rect(0, 0, (size.X+side-1)/side, (size.Y+side-1)/side)
}

// shrink returns the mean colour of each square of img. Unlike a resize by a
// ratio, it keeps the squares on whole pixels.
func shrink(img *image.RGBA, side int) *image.RGBA {
	out := image.NewRGBA(cells(img.Rect.Size(), side))
	for y := range out.Rect.Dy() {
		for x := range out.Rect.Dx() {
			square := image.Rect(x*side, y*side, (x+1)*side, (y+1)*side).Intersect(img.Rect)
			var r, g, b int
			for v := square.Min.Y; v < square.Max.Y; v++ {
				for row := img.Pix[img.PixOffset(square.Min.X, v):][:4*square.Dx()]; len(row) >= 4; row = row[4:] {
					r, g, b = r+int(row[0]), g+int(row[1]), b+int(row[2])
				}
			}
			n := pixel.Area(square)
			copy(at(out, x, y), []uint8{uint8(r / n), uint8(g / n), uint8(b / n), 255})
		}
	}
	return out
}

// wholeScreen checks that the target is as and where it was, and that nothing
// else has changed but in ways that cannot bear on the answer.
func (t trial) wholeScreen() error {
	was := t.Survey
	if was.Size != t.scene.Image.Rect.Size() || was.Cell != t.scene.survey().Cell {
		return &Miss{Reason: missScreen}
	}
	target := newTemplate(t.Patches[0])
	seen, ok := target.examine(t.scene, image.Point{})
	if !ok || !t.accepts(target.patch, seen) || !t.spotHolds(image.Point{}) {
		return &Miss{Reason: missScreen}
	}
	excused := t.harmlessMotion()
	var hovered image.Rectangle
	if !t.claim.Colour && !target.Line.Empty() {
		hovered, _ = ink.Shape(t.scene.Frame, target.Core)
	}
	same := func(old, now picture, side int) bool {
		for i := 0; i < len(old.Pix); i += 4 {
			d := pixel.Distance(old.Pix[i:], now.Pix[i:])
			if d <= surveyStep {
				continue
			}
			cell := dot(image.Pt(i/4%old.Rect.Dx(), i/4/old.Rect.Dx()))
			cell = image.Rectangle{cell.Min.Mul(side), cell.Max.Mul(side)}
			if (d > hoverPointed || !cell.Overlaps(hovered)) && !slices.ContainsFunc(excused, cell.Overlaps) {
				return false
			}
		}
		return true
	}
	now := t.scene.survey()
	if !same(was.Light, now.Light, was.Cell) || !same(was.Colour, now.Colour, was.Cell*colourCells) {
		return &Miss{Reason: missScreen}
	}
	return nil
}

// harmlessMotion returns the moving regions, then or now, that are unlikely to
// be what the target was compared with. Its peers, such as the other bars of a
// live chart or the other prices in a column, are in line with it or about its
// size. So that leaves specks, cursors, a line of text somewhere else,
// and what only turns on the spot. An answer that compares nothing depends on no
// motion but that beside the target, or of text in its row.
func (t trial) harmlessMotion() []image.Rectangle {
	// The largest of each, in CSS pixels.
	const lineHeight, cursorWidth, speckSide = 40, 16, 32
	s := t.scene
	target := t.claim.Box.Union(t.Patches[0].Core)
	compares := t.claim.WholeScreen && !t.claim.Nearby
	var harmless []image.Rectangle
	for _, r := range slices.Concat(t.Survey.Moving, s.Moving) {
		text := s.textAt(r)
		// A clock's minutes change too, though only its seconds were seen to.
		whole := r.Union(text)
		gap := ink.Gap(whole, target)
		outOfLine, side := gap.X > 0 && gap.Y > 0, max(r.Dx(), r.Dy())
		textOrCursor := whole.Dy() <= s.px(lineHeight) && (!text.Empty() || whole.Dx() <= s.px(cursorWidth))
		aside := outOfLine && textOrCursor
		speck := text.Empty() && side <= min(s.px(speckSide), target.Dx()/2, target.Dy()/2)
		turning := outOfLine && side <= s.px(spinner) && t.conserved(r)
		inRow := !text.Empty() && gap.Y < 0
		clearance := max(gap.X, gap.Y) - s.px(neighbourhood)
		if t.claim.Nearby && min(gap.X, gap.Y) < 0 { // a neighbour in line may be as far off as the target is long
			clearance -= max(target.Dx(), target.Dy())
		}
		if !compares && !inRow && clearance > 0 {
			// Two frames show only a part of where a spinner or a marquee goes.
			whole = whole.Inset(-min(clearance, s.px(spinner)))
			aside = true
		}
		onEvidence := whole.Overlaps(target) || slices.ContainsFunc(t.claim.Anchors, whole.Overlaps)
		if (aside || speck || turning) && !onEvidence {
			harmless = append(harmless, whole)
		}
	}
	return harmless
}

// textAt returns the bounds of the lines of text that r touches.
func (s *scene) textAt(r image.Rectangle) (text image.Rectangle) {
	const widestIcon = 1.5 // heights
	for _, line := range s.lines() {
		if line.Overlaps(r) && ink.Ratio(line.Dx(), line.Dy()) > widestIcon {
			text = text.Union(line)
		}
	}
	return text
}

// conserved reports whether r holds as much ink as it did, as it does when
// something turns there and not when something grows, comes or goes.
func (t trial) conserved(r image.Rectangle) bool {
	const leak = 25 // percent of all the change that need not cancel out
	was, now := t.Survey, t.scene.survey()
	r = image.Rectangle{r.Min.Div(was.Cell), cells(r.Max, was.Cell).Max}.Intersect(was.Light.Rect)
	net, gross := 0, 0
	for y := r.Min.Y; y < r.Max.Y; y++ {
		for x := r.Min.X; x < r.Max.X; x++ {
			d := int(at(now.Light.RGBA, x, y)[0]) - int(at(was.Light.RGBA, x, y)[0])
			net, gross = net+d, gross+pixel.Abs(d)
		}
	}
	return pixel.Abs(net) < gross*leak/100
}
