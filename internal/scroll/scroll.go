// Package scroll steps through a scrolling area by what its pixels do, since
// apps turn one wheel event into anything from three lines to a page.
package scroll

import (
	"cmp"
	"context"
	"image"
	"math"
	"slices"
	"time"

	"github.com/descry/descry/coords"
	"github.com/descry/descry/internal/browser"
	"github.com/descry/descry/internal/pixel"
)

const (
	// probe is the first turn of the wheel, in CSS pixels: one notch.
	probe = 100
	// stride is the share of the area that one step moves. The rest is seen
	// twice, so that nothing is only ever cut off by an edge.
	stride = 0.7
	// enough is the share of a stride at which a step may stop.
	enough = 0.8
	// longestTurn bounds one wheel event, in CSS pixels.
	longestTurn = 10 * probe
	// maxTurns bounds the wheel events in one step.
	maxTurns = 12
	// thin is the width of a cursor or a scrollbar, in CSS pixels.
	thin = 24
	// loading is how long a list may take to grow once its end is reached.
	loading = 400 * time.Millisecond
)

// Stepper scrolls one area in one direction. It is not safe for concurrent use.
type Stepper struct {
	// Sideways scrolls along x, and Back towards the top or the left.
	Sideways, Back bool
	// Wheel turns the wheel over the area, by CSS pixels.
	Wheel func(ctx context.Context, dx, dy float64) error
	// Capture returns the page once it is still.
	Capture func(context.Context) (*coords.Frame, error)

	frame  *coords.Frame
	extent float64 // of the area along the axis, in CSS pixels
	gain   float64 // pixels moved for each of the wheel's; 0 until measured
}

// Step moves on by most of a screenful, and returns false at the end.
func (s *Stepper) Step(ctx context.Context) (bool, error) {
	var travelled float64
	for range maxTurns {
		delta := float64(probe)
		if s.gain > 0 {
			delta = min((stride*s.extent-travelled)/s.gain, longestTurn)
		}
		moved, err := s.turn(ctx, delta)
		if err != nil || moved == 0 {
			return travelled > 0, err
		}
		s.gain = max(s.gain, moved/delta)
		travelled += moved
		if travelled >= enough*stride*s.extent {
			break
		}
	}
	return true, nil
}

// Jump moves by about distance CSS pixels down or to the right, or back if it
// is negative, and returns false if nothing moved. It needs a Step first.
func (s *Stepper) Jump(ctx context.Context, distance float64) (bool, error) {
	s.Back = distance < 0
	moved, err := s.turn(ctx, math.Abs(distance)/s.gain)
	return moved > 0, err
}

// Frame returns the screen after the last move, or nil before any.
func (s *Stepper) Frame() *coords.Frame { return s.frame }

// Far reports whether distance is worth a Jump.
func (s *Stepper) Far(distance float64) bool { return s.gain > 0 && math.Abs(distance) > s.extent }

// turn sends one wheel event and returns how far the content moved.
func (s *Stepper) turn(ctx context.Context, delta float64) (moved float64, err error) {
	if s.frame == nil {
		if s.frame, err = s.Capture(ctx); err != nil {
			return 0, err
		}
	}
	signed := delta
	if s.Back {
		signed = -delta
	}
	dx, dy := 0.0, signed
	if s.Sideways {
		dx, dy = signed, 0
	}
	for _, pause := range [...]time.Duration{0, loading} {
		if err := browser.Sleep(ctx, pause); err != nil {
			return 0, err
		}
		if err := s.Wheel(ctx, dx, dy); err != nil {
			return 0, err
		}
		before := s.frame
		if s.frame, err = s.Capture(ctx); err != nil {
			return 0, err
		}
		if moved = s.measure(before, delta); moved > 0 {
			break
		}
	}
	return moved, nil
}

// measure returns how far the content has moved since before, in CSS pixels. If
// it changed but no line of it is found again, that is taken to be delta's worth.
func (s *Stepper) measure(before *coords.Frame, delta float64) float64 {
	var area image.Rectangle
	for _, patch := range pixel.Diff(before.Image, s.frame.Image) {
		if !slices.ContainsFunc(s.frame.Moving, patch.Overlaps) {
			area = area.Union(patch)
		}
	}
	box := s.frame.Box(area)
	along, across := box.H, box.W
	if s.Sideways {
		along, across = across, along
	}
	if along <= 2*thin || across <= thin { // a cursor, a hovered row or a scrollbar
		return 0
	}
	s.extent = max(s.extent, along)
	a, b := lines(before.Image, area, s.Sideways), lines(s.frame.Image, area, s.Sideways)
	if s.Back {
		a, b = b, a
	}
	if n := shift(a, b); n > 0 {
		return float64(n) / s.frame.Scale()
	}
	return delta * cmp.Or(s.gain, 1)
}

// lines returns a hash of each line of pixels across area. The far edge is left
// out, as a scrollbar there moves the other way.
func lines(img *image.RGBA, area image.Rectangle, sideways bool) []uint64 {
	const keptPercent, fnvPrime = 90, 1099511628211
	count, length := area.Dy(), area.Dx()
	if sideways {
		count, length = length, count
	}
	hashes := make([]uint64, count)
	for i := range hashes {
		for j := range length * keptPercent / 100 {
			x, y := j, i
			if sideways {
				x, y = i, j
			}
			c := img.RGBAAt(area.Min.X+x, area.Min.Y+y)
			hashes[i] = hashes[i]*fnvPrime + uint64(c.R)<<16 + uint64(c.G)<<8 + uint64(c.B)
		}
	}
	return hashes
}

// shift returns how many lines earlier most lines of a stand in b, or 0. Only
// lines that occur once in a have a say.
func shift(a, b []uint64) int {
	const fewestVotes = 5 // fewer lines may agree by chance
	at := map[uint64]int{}
	for i, hash := range a {
		if _, seen := at[hash]; seen {
			i = -1
		}
		at[hash] = i
	}
	votes, best := make([]int, len(a)), 0
	for j, hash := range b {
		if i := at[hash]; i > j {
			votes[i-j]++
			if votes[i-j] > votes[best] {
				best = i - j
			}
		}
	}
	if votes[best] < fewestVotes {
		return 0
	}
	return best
}
