// Package like finds a thing on a screenshot by a picture of it. Geometry is in
// image pixels. It is safe for concurrent use.
package like

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"slices"

	"github.com/descry/descry/coords"
	"github.com/descry/descry/internal/pixel"
)

// Match is a place that looks like the picture.
type Match struct {
	Box   image.Rectangle // of the thing, without the picture's margin
	Point image.Point     // on the thing, even if its middle is hollow
	Score float64         // 1 if no spot differs, falling towards 0
	// Sure says that it differs by no more than resampling and compression explain.
	// One that is not is a rival, but no answer.
	Sure bool
}

// Flaws are colour differences at the worst spot, out of 255.
const (
	sureFlaw  = 28
	maxFlaw   = 50
	rivalFlaw = 30 // how much worse than the best a match may be, and count as its equal
	ample     = 20 // the length in pixels from which a thing is allowed all of sureFlaw
	// maxPlaces bounds the places examined closely at one size. Only a pattern
	// that repeats all over the screen gets there.
	maxPlaces = 3000
)

// commonRatios are the device pixel ratios at which a picture may have been taken.
var commonRatios = [...]float64{1, 1.25, 1.5, 2, 3}

// block leads from a place to itself and to its eight neighbours.
var block = [...]image.Point{{-1, -1}, {0, -1}, {1, -1}, {-1, 0}, {0, 0}, {1, 0}, {-1, 1}, {0, 1}, {1, 1}}

// Find returns the places on f that look like the picture, best first: all that
// are about as good as the best, and none if it is absent. The margin of a glyph
// in one colour must match too.
func (s *Picture) Find(ctx context.Context, f *coords.Frame) ([]Match, error) {
	scales := []float64{1}
	for _, ratio := range commonRatios {
		scales = append(scales, f.Scale()/ratio)
	}
	slices.Sort(scales)
	scales = slices.Compact(scales)
	size, screen := s.thing.Size(), f.Image.Rect.Size()
	fitting := slices.DeleteFunc(scales, func(by float64) bool {
		return by*float64(size.X) > float64(screen.X) || by*float64(size.Y) > float64(screen.Y)
	})
	if len(fitting) == 0 {
		return nil, fmt.Errorf("the thing in the picture is %dx%d, larger than the screen at any pixel ratio: crop it to the target", size.X, size.Y)
	}
	levels := pyramid{f.Image}
	var found []Match
	for _, by := range fitting {
		matches, err := s.search(ctx, &levels, by)
		if err != nil {
			return nil, err
		}
		found = append(found, matches...)
	}
	return best(found), nil
}

// search returns the matches with by screen pixels to each of the picture's.
func (s *Picture) search(ctx context.Context, levels *pyramid, by float64) ([]Match, error) {
	if err := ctx.Err(); err != nil || by*float64(min(s.thing.Dx(), s.thing.Dy())) < minSide {
		return nil, err
	}
	places, cell := s.places(levels, by)
	if len(places) > maxPlaces {
		return nil, errors.New("too much of the screen resembles the picture: use one with more of the target's detail")
	}
	if len(places) == 0 {
		return nil, nil
	}
	screen, t, heart := (*levels)[0], s.template(by, cell), s.heart()
	// A small thing has few spots to go wrong, so it must fit better.
	across := min(by, 1) * float64(max(s.thing.Dx(), s.thing.Dy()))
	sure := sureFlaw * min(across/ample, 1)
	var found []Match
	for _, p := range places {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		x, y, ok := t.align(screen, float64(p.X), float64(p.Y))
		if !ok {
			continue
		}
		if flaw := t.flaw(screen, x, y); flaw <= maxFlaw {
			at := func(p image.Point) image.Point {
				return image.Pt(int(x+by*float64(p.X)+0.5), int(y+by*float64(p.Y)+0.5))
			}
			box := image.Rectangle{at(s.thing.Min), at(s.thing.Max)}.Intersect(screen.Rect)
			found = append(found, Match{box, at(heart), 1 - flaw/255, flaw <= sure})
		}
	}
	return found, nil
}

// best keeps one match for each place, of those about as good as the best.
func best(found []Match) []Match {
	slices.SortStableFunc(found, func(a, b Match) int { return cmp.Compare(b.Score, a.Score) })
	var kept []Match
	for _, m := range found {
		again := slices.ContainsFunc(kept, func(k Match) bool {
			return 2*pixel.Area(k.Box.Intersect(m.Box)) > min(pixel.Area(k.Box), pixel.Area(m.Box))
		})
		if !again && 255*(found[0].Score-m.Score) <= rivalFlaw {
			kept = append(kept, m)
		}
	}
	return kept
}
