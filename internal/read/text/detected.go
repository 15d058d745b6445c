package text

import (
	"context"
	"image"
	"math"
	"slices"
	"sync"

	"golang.org/x/image/draw"
	"golang.org/x/image/math/f64"

	"github.com/descry/descry/internal/ink"
	"github.com/descry/descry/internal/ocr"
)

// This file reads the lines that only an engine's detector finds: those at an angle, and those on pictures.

// tilted is the angle, in radians, from which a line is not level.
const tilted = 0.1

// bandRim is the pixels of background kept around a levelled band.
const bandRim = 2

// detected is such a line, in each look.
type detected [ocr.Looks]Run

// further is what a detector found on a sheet's frame.
type further struct {
	mu    sync.Mutex
	done  bool
	lines []detected
}

// SeekFurther adds to the places of s's labels those that only a detector finds, if the engine has one. It changes s.
func (s *Sheet) SeekFurther(ctx context.Context) error {
	lines, err := s.detected(ctx)
	for label, seen := range s.labels {
		for _, reads := range lines {
			best, verdict := vote(key(label), slices.Clone(reads[:]))
			known := slices.ContainsFunc(seen.spots, func(p Spot) bool { return p.Box.Overlaps(best.Box) })
			if label != "" && !known && (verdict == same || verdict == unsure) {
				seen.spots = append(seen.spots, Spot{Line: best.Line, Doubtful: verdict == unsure || best.Confidence < Clear})
			}
		}
	}
	return err
}

func (s *Sheet) detected(ctx context.Context) ([]detected, error) {
	detector, ok := s.reader.engine().(ocr.Detector)
	if !ok {
		return nil, nil
	}
	s.further.mu.Lock()
	defer s.further.mu.Unlock()
	if s.further.done {
		return s.further.lines, nil
	}
	bands, err := detector.Detect(ctx, s.Frame.Image, s.Frame.Scale())
	if err != nil {
		return nil, err
	}
	lines, err := s.readBands(ctx, slices.DeleteFunc(bands, s.hasRead))
	s.further.lines, s.further.done = lines, err == nil
	return lines, err
}

// hasRead reports whether a band adds nothing: it is as short as one character, or runs of the sheet fill it.
func (s *Sheet) hasRead(b ocr.Band) bool {
	const (
		filled       = 0.5 // of its length
		oneCharacter = 1.5 // heights
	)
	if b.Length < oneCharacter*b.Height {
		return true
	}
	box, read := boundsOf(b), 0
	for _, l := range s.Runs {
		if ink.Level(l.Box, box) && (l.icon || l.Confidence >= Clear) {
			read += max(-ink.Gap(l.Box, box).X, 0)
		}
	}
	return math.Abs(b.Angle) < tilted && float64(read) >= filled*b.Length
}

// readBands reads each band in every look. One that is steep may start at either end.
func (s *Sheet) readBands(ctx context.Context, bands []ocr.Band) ([]detected, error) {
	const steep = math.Pi / 3
	var strips []ocr.Strip
	var of []int // the band of each line
	for i, b := range bands {
		angles := []float64{b.Angle}
		if math.Abs(b.Angle) > steep {
			angles = append(angles, b.Angle+math.Pi)
		}
		for _, b.Angle = range angles {
			level := levelled(s.Frame.Image, b)
			cover := ink.Cover(level, level.Rect.Inset(bandRim))
			for look := range ocr.Looks {
				strips = append(strips, ocr.Strip{Ink: cover, Look: look})
			}
			of = append(of, i)
		}
	}
	words, err := s.reader.recognize(ctx, strips, s.reader.language())
	if err != nil {
		return nil, err
	}
	lines := make([]detected, len(bands))
	weight := func(d detected) float64 { return d[0].Confidence + d[1].Confidence + d[2].Confidence }
	for n, i := range of {
		var reads detected
		for look := range reads {
			said := slices.DeleteFunc(slices.Clone(words[n*ocr.Looks+look]), func(w ocr.Word) bool { return w.Text == ocr.Unread })
			reads[look] = newRun(newLine(boundsOf(bands[i]).Intersect(s.Frame.Image.Rect), said))
		}
		if weight(reads) >= weight(lines[i]) {
			lines[i] = reads
		}
	}
	return lines, nil
}

func boundsOf(b ocr.Band) image.Rectangle {
	sin, cos := math.Abs(math.Sin(b.Angle)), math.Abs(math.Cos(b.Angle))
	w, h := (b.Length*cos+b.Height*sin)/2, (b.Length*sin+b.Height*cos)/2
	return image.Rect(int(b.X-w), int(b.Y-h), int(math.Ceil(b.X+w)), int(math.Ceil(b.Y+h)))
}

// levelled returns the picture in a band, turned so that it runs from left to right.
func levelled(img *image.RGBA, b ocr.Band) *image.RGBA {
	const zoom = 2 // turning blurs small letters less
	out := image.NewRGBA(image.Rect(0, 0, int(zoom*b.Length)+2*bandRim, int(zoom*b.Height)+2*bandRim))
	draw.Draw(out, out.Rect, image.NewUniform(img.At(int(b.X), int(b.Y))), image.Point{}, draw.Src)
	sin, cos := zoom*math.Sin(b.Angle), zoom*math.Cos(b.Angle)
	x, y := float64(out.Rect.Dx())/2, float64(out.Rect.Dy())/2
	turn := f64.Aff3{cos, sin, x - cos*b.X - sin*b.Y, -sin, cos, y + sin*b.X - cos*b.Y}
	draw.CatmullRom.Transform(out, turn, img, img.Rect, draw.Src, nil)
	return out
}
