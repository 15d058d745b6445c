package engine

import (
	"context"
	"errors"
	"fmt"
	"math"

	"github.com/descry/descry/coords"
	"github.com/descry/descry/fallback"
	"github.com/descry/descry/fingerprint"
	"github.com/descry/descry/internal/query"
	"github.com/descry/descry/internal/read/dom"
	"github.com/descry/descry/internal/tree"
)

// ErrInput marks a failure that the caller's input caused.
var ErrInput = errors.New("bad input")

// Target is what a caller asked for. Nothing changes one once it is made.
type Target struct {
	Description string
	// Selector is CSS or XPath, or empty.
	Selector string
	// Within is the target to search inside, or nil.
	Within *Target
	// At, if set, is the point to act on, in fractions of the target's box.
	At *coords.Point
	// Offset moves that point, in CSS pixels.
	Offset coords.Point
	// Kinds, if set, makes Description a plain label, for a thing of one of
	// these kinds.
	Kinds []query.Kind
	// Picture, if set, says what the target looks like, and Description only names it.
	Picture *Picture
	// Every asks for all the matches, however many, in [Found.All].
	Every bool
	// Meant, if set, is the element of a view that the match must be.
	Meant *tree.Element
}

// String describes t with its scopes.
func (t Target) String() string {
	if t.Within == nil {
		return t.Description
	}
	return t.Description + " in " + t.Within.String()
}

// In returns t searched for inside scope, which becomes its outermost scope.
func (t Target) In(scope Target) Target {
	if t.Within != nil {
		scope = t.Within.In(scope)
	}
	t.Within = &scope
	return t
}

// Aimed reports whether the caller chose the point.
func (t Target) Aimed() bool { return t.At != nil || t.Offset != coords.Point{} }

func (t Target) parse() (query.Query, error) {
	parse := query.Parse
	if t.Every && t.Selector == "" && t.Picture == nil {
		parse = query.ParseAll
	}
	q, err := parse(t.Description)
	if err != nil {
		return q, fmt.Errorf("%w: %w", ErrInput, err)
	}
	if t.Kinds != nil {
		q = query.Label(t.Description, t.Kinds...)
	}
	sum := t.Offset.X + t.Offset.Y
	if t.At != nil {
		sum += t.At.X + t.At.Y
	}
	if math.IsNaN(sum) || math.IsInf(sum, 0) {
		return q, fmt.Errorf("%w: At and Offset take finite numbers", ErrInput)
	}
	if t.Picture != nil {
		return t.pictured(q)
	}
	return q, nil
}

// aim moves m's point to where t asks for it.
func (t Target) aim(m *fallback.Match) {
	if t.At != nil {
		m.Point = m.Box.At(t.At.X, t.At.Y)
	}
	m.Point.X += t.Offset.X
	m.Point.Y += t.Offset.Y
}

// Found is a match and the evidence for it.
type Found struct {
	fallback.Match
	// Element is set if a DOM rung found the target.
	Element *dom.Element
	// Proof is set if a pixel rung did.
	Proof *fingerprint.Proof
	// Frame is the masked screen that it was last seen on, or nil.
	Frame *coords.Frame
	// To is the second target, if the request had one.
	To *Found
	// All is every match, if the target asked for that. Match then has only a source.
	All []fallback.Match

	claim    fingerprint.Claim // in Frame's pixels
	scope    coords.Box        // all that was searched of a Screen, if it was confined
	selector string            // of the stored answer that it is, if it is one
	masks    []coords.Box      // what is painted out of Frame
	recalled bool              // it is a learned answer, found by reading the screen
	moved    bool              // the cache followed it to a new place
	// search runs the DOM rung that found it again; it is nil for any other.
	search func(context.Context) (dom.Result, error)
}

// place sets f's geometry to that of claim on frame.
func (f *Found) place(frame *coords.Frame, claim fingerprint.Claim) {
	f.Frame, f.claim = frame, claim
	f.Point, f.Box = frame.Point(claim.Point), frame.Box(claim.Box)
}
