// Package ocr is what the engines that read a line of ink have in common.
package ocr

import (
	"context"
	"errors"
	"image"
	"math"
	"time"

	"github.com/disintegration/imaging"
)

var (
	// ErrUnavailable means that an engine, or its data for a language, is not installed.
	ErrUnavailable = errors.New("OCR is unavailable")
	// ErrHung means that an engine gave no sign of life for [Patience], and was stopped.
	ErrHung = errors.New("it gave no answer for 10 s and was stopped")
)

// Patience is how long an engine may be silent. A line takes it a few hundredths of a second.
const Patience = 10 * time.Second

// Looks is how many ways an engine has to draw a strip for itself. It errs differently in each.
const Looks = 3

// Engine reads lines. It is safe for concurrent use, and every call ends with its context.
type Engine interface {
	// Name is what events call it.
	Name() string
	// Check returns its version and languages, or why it cannot read those asked for.
	Check(ctx context.Context, languages []string) (version string, known []string, err error)
	// Start gets ready for a Read that is expected, and does not wait. That Read reports any failure.
	Start(languages []string)
	// Read returns the words of each strip, which do not depend on the other strips.
	// After an error, those that were read are still not nil.
	Read(ctx context.Context, strips []Strip, languages []string) ([][]Word, error)
	// Close ends any process that it keeps.
	Close() error
}

// Detector is an engine that can also find lines: on pictures, and at any angle.
type Detector interface {
	// Detect returns the lines on img, which has density pixels to a CSS pixel.
	Detect(ctx context.Context, img *image.RGBA, density float64) ([]Band, error)
}

// Band is the place of a line with some room around it, in pixels.
type Band struct {
	X, Y           float64 // its middle
	Length, Height float64
	// Angle is in radians, clockwise from level, and at most a quarter turn. Which end is the start is not known.
	Angle float64
}

// Strip is one line of text.
type Strip struct {
	// Ink is how much of each pixel is covered, with a rim one pixel wide.
	Ink *image.Gray
	// Look is less than [Looks]. The first is the best.
	Look int
}

// Word is a word as it was read. Its ends are fractions of the strip's width.
type Word struct {
	Text     string
	From, To float64
	// Confidence is from 0 to 1, and on one scale for all engines.
	Confidence float64
}

// Unread is the text of a word that stands for ink which an engine passed over.
const Unread = "\uFFFD"

// Size is how large an engine wants its text.
type Size struct {
	Height  int     // pixels
	Stretch float64 // of the width
}

// The pixels of a drawn strip.
const (
	Height   = 48
	Margin   = 10   // at each end
	maxWidth = 8000 // Tesseract refuses longer lines
)

// Draw returns the ink dark on light, at a size.
func (s Strip) Draw(at Size) *image.Gray {
	size := s.Ink.Rect.Size()
	scale := float64(at.Height) / float64(size.Y-2)
	w := min(max(int(math.Round(float64(size.X)*scale*at.Stretch)), 1), maxWidth)
	h := min(int(math.Round(float64(size.Y)*scale)), Height)
	scaled := imaging.Resize(s.Ink, w, h, imaging.CatmullRom)
	out := image.NewGray(image.Rect(0, 0, w+2*Margin, Height))
	for y := range h {
		for x := range w {
			out.Pix[out.PixOffset(x+Margin, y+(Height-h)/2)] = scaled.Pix[scaled.PixOffset(x, y)]
		}
	}
	for i, v := range out.Pix {
		out.Pix[i] = 255 - v
	}
	return out
}

// Along returns how far along the ink of a drawn strip x is, as a fraction.
func Along(drawn *image.Gray, x float64) float64 {
	return (x - Margin) / float64(drawn.Rect.Dx()-2*Margin)
}
