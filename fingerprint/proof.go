// Package fingerprint remembers where something was found on a screenshot, and
// proves from a later screenshot that the answer still holds.
//
// A [Proof] keeps the pixels of a target and of whatever its description
// depends on. It finds them again, wherever they have moved to together, or
// says why not with a [Miss]. A [Cache] keeps proofs on disk. A perceptual hash
// chooses which of them to try, and only pixels decide. In doubt, it is a miss.
//
// All geometry is in image pixels.
package fingerprint

import (
	"errors"
	"fmt"
	"image"
	"math"
	"slices"
	"sync"

	"github.com/descry/descry/coords"
)

// Claim is an answer, in pixels of the frame that it was found on.
type Claim struct {
	// Box is the target. It may be loose, tight, or a mere point inside a button.
	Box image.Rectangle
	// Point is where to click.
	Point image.Point
	// Ink is what identifies the target, such as its label. Empty means Box.
	Ink image.Rectangle
	// Anchors are what the description depends on: a row's label, a panel's title.
	Anchors []image.Rectangle
	// WholeScreen says that the description depends on everything in view, as
	// "the tallest bar" does, or on anchors that are not known.
	WholeScreen bool
	// Nearby says that those unknown anchors are close to the target or in its
	// row, so that what animates elsewhere has no bearing on it.
	Nearby bool `json:",omitempty"`
	// Colour says that the description names a colour or a highlight, so that
	// no change of colour is put down to hover.
	Colour bool

	// Label, Source and Confidence are kept for the caller and prove nothing.
	Label, Source string
	Confidence    float64
}

// shifted returns a copy of c that is moved by d.
func (c Claim) shifted(d image.Point) Claim {
	c.Box, c.Point = c.Box.Add(d), c.Point.Add(d)
	if !c.Ink.Empty() {
		c.Ink = c.Ink.Add(d)
	}
	c.Anchors = slices.Clone(c.Anchors)
	for i, a := range c.Anchors {
		c.Anchors[i] = a.Add(d)
	}
	return c
}

// validate checks that c can be about an image with these bounds.
func (c Claim) validate(bounds image.Rectangle) error {
	if !c.Point.In(bounds) {
		return fmt.Errorf("the point %v is outside the %dx%d image", c.Point, bounds.Dx(), bounds.Dy())
	}
	if math.IsNaN(c.Confidence) || math.IsInf(c.Confidence, 0) {
		return fmt.Errorf("the confidence is %v", c.Confidence)
	}
	for _, r := range append([]image.Rectangle{c.Box, c.Ink}, c.Anchors...) {
		if !r.Empty() && !r.Overlaps(bounds) {
			return fmt.Errorf("the box %v is outside the %dx%d image", r, bounds.Dx(), bounds.Dy())
		}
	}
	return nil
}

// Hit is a claim that holds, placed where it is on the frame that proved it.
type Hit struct {
	Claim
	// Moved reports that the target is not where it was learned.
	Moved bool
}

// Miss is the error for an answer that cannot be reused.
type Miss struct {
	// Reason is one sentence for a person. Its wording may change.
	Reason string
	// Path names the file when an entry is damaged or from a newer version.
	Path string
}

func (m *Miss) Error() string { return m.Reason }

// The reasons for a miss.
const (
	missNothing     = "nothing is stored for this description"
	missScale       = "the answer was learned at another scale"
	missTarget      = "the target has changed or is gone"
	missColour      = "the target has changed colour, or is under an overlay"
	missAnchor      = "something that the description refers to has changed or is gone"
	missDuplicate   = "something that looks like the target, or like what the description refers to, has appeared"
	missArrangement = "the target and what the description refers to are no longer arranged as they were"
	missScreen      = "the screen has changed, and the answer depends on all of it"
	missDisagree    = "the stored answers disagree"
)

var errNoFrame = errors.New("there is no screenshot to look at; make a frame with coords.NewFrame")

// Proof is the evidence for a claim. It is safe for concurrent use. Its JSON
// form takes a few kilobytes, or a few tens for a claim on the whole screen.
type Proof struct {
	claim  Claim
	digest uint64
	scale  float64
	// evidence is gathered from the first frame only when a later one differs.
	evidence func() *evidence
}

// Prove returns the proof of a claim about f.
func Prove(f *coords.Frame, c Claim) (*Proof, error) {
	s, err := newScene(f)
	if err != nil {
		return nil, err
	}
	return prove(s, c)
}

func prove(s *scene, c Claim) (*Proof, error) {
	if err := c.validate(s.Image.Rect); err != nil {
		return nil, fmt.Errorf("cannot prove the answer: %w", err)
	}
	c = c.shifted(image.Point{})
	return &Proof{c, s.digest, s.Scale(), sync.OnceValue(func() *evidence { return gather(s, c) })}, nil
}

// Find returns where the claim holds on f, or a *[Miss]. The pointer is where
// the mouse rests, if that is known: a stronger tint is taken for hover there.
func (p *Proof) Find(f *coords.Frame, pointer *image.Point) (Hit, error) {
	s, err := newScene(f)
	if err != nil {
		return Hit{}, err
	}
	return p.find(s, pointer)
}

func (p *Proof) find(s *scene, pointer *image.Point) (Hit, error) {
	if p == nil || p.evidence == nil {
		return Hit{}, errors.New("the proof is empty; make one with Prove")
	}
	if !p.fits(s) {
		return Hit{}, &Miss{Reason: missScale}
	}
	var shift image.Point
	if p.digest != s.digest {
		var err error
		if shift, err = (trial{p.evidence(), p.claim, s, pointer}).run(); err != nil {
			return Hit{}, err
		}
	}
	return Hit{p.claim.shifted(shift), shift != image.Point{}}, nil
}

// fits reports whether s has the scale that p was learned at.
func (p *Proof) fits(s *scene) bool { return math.Abs(p.scale/s.Scale()-1) < 0.005 }
