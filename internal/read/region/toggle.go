package region

import (
	"image"
	"maps"
	"slices"

	"github.com/descry/descry/internal/ink"
	"github.com/descry/descry/internal/pixel"
	"github.com/descry/descry/internal/query"
	"github.com/descry/descry/internal/read/layer"
	"github.com/descry/descry/internal/read/mark"
	"github.com/descry/descry/internal/scene"
)

// Toggles returns the checkboxes, radio buttons and switches.
func (s *Map) Toggles() []Control {
	var found []Control
	for _, m := range s.Marks {
		box, radio, lever := m.Chance("checkbox-on", "checkbox-off"), m.Chance("radio-on", "radio-off"), m.Chance("switch-on", "switch-off")
		if box+radio+lever < mark.Possible {
			continue
		}
		// People call a switch a checkbox, and the other way round.
		kinds := map[query.Kind]scene.Fit{query.Checkbox: scene.Likely, query.Switch: scene.Loose}
		switch max(box, radio, lever) {
		case radio:
			kinds = map[query.Kind]scene.Fit{query.Radio: scene.Likely}
		case lever:
			kinds = map[query.Kind]scene.Fit{query.Switch: scene.Likely, query.Checkbox: scene.Loose}
		}
		kinds[query.Toggle] = scene.Likely
		faint := layer.Faint(s.Frame, m.Box.Inset(-s.px(thickestLine)))
		found = append(found, Control{Box: m.Box, Kinds: kinds, Mark: m, Doubtful: box+radio+lever < probable, faint: faint})
	}
	for i, c := range found {
		found[i].Captions = s.toggleCaptions(c.Box, found)
		found[i].faint = c.faint && !slices.ContainsFunc(found, c.emptied)
	}
	// A toggle's own label is no name for another in its row.
	for i, c := range found {
		found[i].Captions = slices.DeleteFunc(slices.Clone(c.Captions), func(l Caption) bool { return l.Place != Beside && captioned(found, l.Box) })
	}
	// An empty radio button may be no more than a disc, which only the rest of its group shows to be one.
	sure := slices.DeleteFunc(slices.Clone(found), func(c Control) bool { return c.Doubtful })
	for i, c := range found {
		found[i].Doubtful = c.Doubtful && !slices.ContainsFunc(sure, func(other Control) bool { return s.fellows(c, other) })
	}
	return found
}

// fellows reports whether two toggles are of one kind, size and group, and have their labels at the same distance after them.
func (s *Map) fellows(a, b Control) bool {
	indentA, labelledA := a.indent()
	indentB, labelledB := b.indent()
	size := a.Box.Size().Sub(b.Box.Size())
	sameSize := max(pixel.Abs(size.X), pixel.Abs(size.Y)) <= s.px(1)
	sameIndent := labelledA && labelledB && pixel.Abs(indentA-indentB) <= s.px(thickestLine)
	return maps.Equal(a.Kinds, b.Kinds) && sameSize && sameIndent && grouped(a.Box, b.Box, a.Box.Dy())
}

// indent returns the gap from a toggle to the label after it, if it has one.
func (c Control) indent() (int, bool) {
	if len(c.Captions) == 0 {
		return 0, false
	}
	label := c.Captions[0]
	return ink.Gap(label.Box, c.Box).X, label.Place == Beside && label.Box.Min.X > c.Box.Min.X
}

// grouped reports whether two toggles follow each other in a line or a stack. Their text is h high.
func grouped(a, b image.Rectangle, h int) bool {
	gap := ink.Gap(a, b)
	return ink.Level(a, b) && gap.X <= farBefore*h/2 || gap.X < 0 && gap.Y <= 2*a.Dy()
}

// toggleCaptions returns the texts that name a toggle: the nearer of its
// neighbours if that is close, or else those of its row and the one over it.
func (s *Map) toggleCaptions(box image.Rectangle, all []Control) []Caption {
	neighbour := func(dir int) (l image.Rectangle, gap int, ok bool) {
		l, ok = s.beside(box, dir)
		span := l.Union(box)
		parted := slices.ContainsFunc(all, func(o Control) bool {
			return o.Box != box && !o.Doubtful && ink.Holds(span, o.Box) && !o.Box.Overlaps(l)
		})
		return l, ink.Gap(l, box).X, ok && !parted
	}
	before, gapBefore, hasBefore := neighbour(-1)
	after, gapAfter, hasAfter := neighbour(1)
	reach := closeBy * min(box.Dy(), s.px(lowestInput))
	var captions []Caption
	switch {
	case hasAfter && gapAfter <= reach && (!hasBefore || 2*gapAfter <= 3*gapBefore):
		captions = []Caption{{Box: after}}
		hasAfter = false
	case hasBefore && gapBefore <= reach:
		return []Caption{{Box: before}}
	}
	if hasBefore {
		captions = append(captions, Caption{Box: before, Place: InRow})
	}
	if hasAfter && !hasBefore {
		captions = append(captions, Caption{Box: after, Place: InRow})
	}
	if title, ok := s.titleOfHint(before); ok && hasBefore {
		captions = append(captions, Caption{Box: title, Place: InRow})
	}
	return append(captions, s.headings(box, len(captions) > 0, all)...)
}

// headings returns the label over a toggle. If the toggle has a caption too, such as "Off", it must be the only one there.
func (s *Map) headings(box image.Rectangle, captioned bool, all []Control) []Caption {
	l, ok := s.over(box)
	inGroup := slices.ContainsFunc(all, func(o Control) bool { return o.Box != box && grouped(box, o.Box, l.Dy()) })
	switch {
	case !ok, captioned && (inGroup || !ink.Aligned(l, box)):
		return nil
	case captioned:
		return []Caption{{Box: l, Place: InRow}}
	}
	captions := []Caption{{Box: l, Place: Over}}
	if title, ok := s.titleOfHint(l); ok {
		captions = append(captions, Caption{Box: title, Place: Over})
	}
	return captions
}

// emptied reports whether other is a checkbox of c's size with no tick, which shows how the app draws "off".
func (c Control) emptied(other Control) bool {
	const slack = 3 // pixels
	return other.Mark.Chance("checkbox-off") >= mark.Sure && pixel.Abs(other.Box.Dx()-c.Box.Dx()) <= slack
}

// Checked returns the state of a toggle, if that is clear.
func (c Control) Checked() (checked, known bool) {
	on, off := c.Mark.Chance("checkbox-on", "radio-on", "switch-on"), c.Mark.Chance("checkbox-off", "radio-off", "switch-off")
	if on > off && c.faint { // some apps draw a grey tick for "off"
		return false, false
	}
	return on > off, on+off >= probable && max(on, off) >= clearState*(on+off)
}

// clearState is the share of a toggle's chance that one state must have.
const clearState = 0.9
