package fingerprint

import (
	"image"
	"slices"

	"github.com/descry/descry/internal/pixel"
)

// maxAnchors is the most that are followed. More need the whole screen.
const maxAnchors = 8

// evidence is what a proof keeps of the screen that it was learned on.
type evidence struct {
	// Patches are the target, then its anchors.
	Patches []*patch
	// Spot is the colour at the point to click.
	Spot [3]uint8
	// Backdrop tells an overlay from hover.
	Backdrop picture
	// Survey is set if the answer depends on the whole screen. The one patch is
	// then the surroundings of the point.
	Survey *survey `json:",omitempty"`
}

// gather collects the evidence for a claim: the target and its anchors if they
// single it out, or else the whole screen.
func gather(s *scene, c Claim) *evidence {
	// In CSS pixels.
	const (
		labelWidth, labelHeight = 160, 48 // a target of more area is not kept whole
		surroundings            = 16      // how far from the point its patch then reaches
	)
	e := &evidence{Spot: [3]uint8(at(s.Image, c.Point.X, c.Point.Y)), Backdrop: backdrop(s.Image)}
	target := cutTarget(s, c)
	if !c.WholeScreen && target != nil && len(c.Anchors) <= maxAnchors {
		e.Patches = []*patch{target}
		for _, a := range c.Anchors {
			e.Patches = append(e.Patches, cut(s, a))
		}
		if !slices.Contains(e.Patches, nil) && e.singlesOut(s, c) {
			return e
		}
	}
	if target == nil || pixel.Area(target.Core) > s.px(labelWidth)*s.px(labelHeight) {
		around := grow(dot(c.Point), s.px(surroundings), s.px(surroundings))
		target = newPatch(s, around.Intersect(c.Box.Union(dot(c.Point))).Intersect(s.Image.Rect))
	}
	target.Company = company{}
	e.Patches, e.Survey = []*patch{target}, s.survey()
	return e
}

func cutTarget(s *scene, c Claim) *patch {
	box := c.Ink
	if box.Empty() {
		box = c.Box
	}
	if box.Empty() {
		box = dot(c.Point)
	}
	if len(linesOf(s, box)) == 0 {
		if label, ok := labelAround(s, box); ok {
			box = label
		}
	}
	return cut(s, box)
}

// singlesOut notes the company of each patch, and reports whether the patches
// alone are enough to find the target on the screen that they were cut from.
func (e *evidence) singlesOut(s *scene, c Claim) bool {
	target := e.Patches[0]
	// Another of a bare shape, a little larger or turned, would go unnoticed.
	if target.Line.Empty() && len(e.Patches) == 1 {
		return false
	}
	t := trial{evidence: e, claim: c, scene: s}
	searches, shift, err := t.arrange()
	if err != nil || shift != (image.Point{}) {
		return false
	}
	for i, p := range e.Patches {
		p.Company = t.company(searches, i, shift)
		if i > 0 {
			p.Between = between(s, p.Core, target.Core)
		}
		if len(p.Company.Kin) > maxListed || len(p.Between) > maxListed {
			return false
		}
	}
	// With a rival in view, the target was told from it by something unreported.
	return !target.Company.rivals(target)
}

// between returns the lines in an anchor's column, from it to the target's row.
// The title of another section would stand there.
func between(s *scene, anchor, target image.Rectangle) []image.Rectangle {
	gap := image.Rectangle{
		image.Pt(anchor.Min.X, min(anchor.Max.Y, target.Max.Y)),
		image.Pt(anchor.Max.X, max(anchor.Min.Y, target.Min.Y)),
	}
	var lines []image.Rectangle
	for _, line := range s.lines() {
		if y := pixel.Center(line).Y; y >= gap.Min.Y && y < gap.Max.Y && line.Overlaps(gap) {
			lines = append(lines, line)
		}
	}
	return lines
}
