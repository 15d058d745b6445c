package drawn

import (
	"bytes"
	"image"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/descry/descry/coords"
	"github.com/descry/descry/internal/ink"
	"github.com/descry/descry/internal/read/layer"
	"github.com/descry/descry/internal/read/mark"
	"github.com/descry/descry/internal/read/shape"
	"github.com/descry/descry/internal/read/text"
)

// keptScreens is how many screens a Reader remembers. Each holds its pixels.
const keptScreens = 2

// sketch is what a screen shows without its text being read. Each part is worked
// out on first use, and nothing may change it.
type sketch struct {
	frame  *coords.Frame
	lines  func() []image.Rectangle
	plates func() []ink.Plate
	marks  func() []mark.Mark
	layers func() layer.Layers
	shapes func() []shape.Shape
	// These are the screen with its text, once that is read.
	plain, chinese atomic.Pointer[view]
}

// sketch returns that of f, or of a recent frame with the same pixels.
func (r *Reader) sketch(f *coords.Frame) *sketch {
	r.mu.Lock()
	defer r.mu.Unlock()
	var s *sketch
	if i := slices.IndexFunc(r.sketches, func(s *sketch) bool { return s.shows(f) }); i >= 0 {
		s = r.sketches[i]
		r.sketches = slices.Delete(r.sketches, i, i+1)
	} else {
		s = newSketch(f, &r.marks)
		r.sketches = slices.Delete(r.sketches, 0, max(len(r.sketches)+1-keptScreens, 0))
	}
	r.sketches = append(r.sketches, s)
	return s
}

func newSketch(f *coords.Frame, finder *mark.Finder) *sketch {
	s := &sketch{frame: f}
	s.lines = sync.OnceValue(func() []image.Rectangle { return ink.Lines(f) })
	s.plates = sync.OnceValue(func() []ink.Plate { return ink.Plates(f.Image, nil) })
	s.marks = sync.OnceValue(func() []mark.Mark { return finder.Find(f) })
	s.layers = sync.OnceValue(func() layer.Layers { return layer.Read(f, s.lines()) })
	s.shapes = sync.OnceValue(func() []shape.Shape { return shape.Find(f) })
	return s
}

func (s *sketch) shows(f *coords.Frame) bool {
	own := s.frame
	return own.Viewport == f.Viewport && own.Image.Rect == f.Image.Rect && bytes.Equal(own.Image.Pix, f.Image.Pix)
}

// viewIn returns where the view for the script of hint is kept.
func (s *sketch) viewIn(hint string) *atomic.Pointer[view] {
	if text.HasHan(hint) {
		return &s.chinese
	}
	return &s.plain
}
