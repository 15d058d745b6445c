package fingerprint

import (
	"image"
	"slices"

	"github.com/descry/descry/internal/ink"
	"github.com/descry/descry/internal/pixel"
)

// Likeness of two runs of ink, in percent, whatever their colours and sizes.
const (
	// likeFaintly is enough for a new line to be the same label in another font.
	// One in five unrelated words of the same proportions gets there too.
	likeFaintly = 47
	// likeClearly is what few unrelated words reach. Below it, a line that has
	// only changed, as a clock does, is not taken for a new one.
	likeClearly = 62
	// likeResized is enough to be the same label at another size.
	likeResized = 80
	// maxStretch is how much wider for its height one font is than another.
	maxStretch = 1.75
)

// company is what else on a screen looks like a patch.
type company struct {
	// Twins counts the other places with the patch's shape, in any colours.
	Twins int `json:",omitempty"`
	// Echoes counts those where it is a part of something longer.
	Echoes int `json:",omitempty"`
	// Kin lists the lines with about the proportions of the patch's label.
	Kin kinList `json:",omitempty"`
}

// kin describes a line well enough to know it again after it has moved.
type kin struct {
	width, height uint16
	likeness      uint8 // percent
	weight        uint8 // percent of its box that is ink
	// cleared says that it is known to say something else. It is not stored.
	cleared bool
}

func (k kin) sameSize(o kin) bool {
	const widthSlack, heightSlack = 2, 1 // pixels that anti-aliasing adds or takes
	return pixel.Abs(int(k.width)-int(o.width)) <= widthSlack && pixel.Abs(int(k.height)-int(o.height)) <= heightSlack
}

// within reports whether k and o can be one line, with their figures at most
// slack apart.
func (k kin) within(o kin, slack int) bool {
	return k.sameSize(o) && pixel.Abs(int(k.likeness)-int(o.likeness)) <= slack && pixel.Abs(int(k.weight)-int(o.weight)) <= slack
}

// company returns what looks like the patch within zone, given its sightings
// and that it is itself at shift.
func (t *template) company(s *scene, seen []sighting, shift image.Point, zone image.Rectangle) company {
	var c company
	for _, other := range seen {
		switch {
		case near(other.shift, shift, samePlace) || !pixel.Center(t.Core.Add(other.shift)).In(zone):
		case other.crowded:
			c.Echoes++
		default:
			c.Twins++
		}
	}
	others := slices.DeleteFunc(slices.Clone(s.phrases()), func(r image.Rectangle) bool {
		counted := func(o sighting) bool { return pixel.Center(r).In(t.Core.Add(o.shift)) }
		return !pixel.Center(r).In(zone) || slices.ContainsFunc(seen, counted)
	})
	c.Kin = append(t.kin(s, t.Line, others), t.kin(s, t.Phrase, others)...)
	return c
}

// kin compares label, a part of the patch, with the lines of its proportions.
func (t *template) kin(s *scene, label image.Rectangle, lines []image.Rectangle) kinList {
	const smallestText = 8 // CSS pixels
	if label.Empty() {
		return nil
	}
	columns := min(max(silhouetteRows*label.Dx()/label.Dy(), silhouetteRows), maxColumns)
	own, _ := silhouette(t.Pixels.RGBA, label.Sub(t.Core.Min).Add(t.inner().Min), columns)
	var list kinList
	for _, line := range lines {
		stretch := float64(line.Dx()*label.Dy()) / float64(line.Dy()*label.Dx())
		speck := 2*line.Dy() < label.Dy() && line.Dy() < s.px(smallestText)
		if max(stretch, 1/stretch) > maxStretch || speck {
			continue
		}
		shape, weight := silhouette(s.Image, line, columns)
		like := max(likeness(own, shape), 0)
		ticking := like < likeClearly && slices.ContainsFunc(s.Moving, line.Overlaps)
		cleared := like < likeFaintly || ticking || t.sibling(s.Image, label, line)
		list = append(list, kin{uint16(line.Dx()), uint16(line.Dy()), uint8(like), uint8(weight), cleared})
	}
	return list
}

// phrases returns the lines, and each run of them that could be one label. The
// same words are not always parted in the same way in another font.
func phrases(lines []image.Rectangle) []image.Rectangle {
	const (
		longest     = 3    // lines
		widestBlank = 1.25 // heights
	)
	all := slices.Clone(lines)
	for i, phrase := range lines {
		for _, next := range lines[i+1 : min(i+longest, len(lines))] {
			if !ink.Level(phrase, next) || ink.Ratio(ink.Gap(phrase, next).X, max(phrase.Dy(), next.Dy())) > widestBlank {
				break
			}
			phrase = phrase.Union(next)
			all = append(all, phrase)
		}
	}
	return all
}

// sibling reports whether line starts or ends with the very pixels of the
// patch's label. It is then in the same style, and as it is no sighting, it
// says something else: "Order 1047" for "Order 1042".
func (t *template) sibling(img *image.RGBA, label, line image.Rectangle) bool {
	head, tail := label, label
	third := (label.Dx() + 2) / 3 // rounded up
	head.Max.X, tail.Min.X = head.Min.X+third, tail.Max.X-third
	for _, dy := range []int{line.Min.Y - label.Min.Y, line.Max.Y - label.Max.Y} {
		if t.identical(img, head, image.Pt(line.Min.X-head.Min.X, dy)) || t.identical(img, tail, image.Pt(line.Max.X-tail.Max.X, dy)) {
			return true
		}
	}
	return false
}

// rivals reports whether c holds the label of p a second time.
func (c company) rivals(p *patch) bool {
	const otherSize = 1.0 / 7 // of the label's height; less is rounding
	return c.Twins > 0 || slices.ContainsFunc(c.Kin, func(k kin) bool {
		resized := ink.Ratio(pixel.Abs(int(k.height)-p.Line.Dy()), p.Line.Dy()) > otherSize
		return resized && k.likeness >= likeResized && !k.cleared
	})
}

// exceeds reports whether c holds a look-alike that was not in old.
func (c company) exceeds(old company) bool {
	const noisy, shifted = 2, 5 // points of percent by which a line's figures change, from noise and from a move
	if c.Twins > old.Twins || c.Echoes > old.Echoes {
		return true
	}
	// Each old line accounts for one new one at most, the closest pairs first.
	known, fresh := slices.Clone(old.Kin), slices.Clone(c.Kin)
	for _, pair := range []func(k, o kin) bool{
		func(k, o kin) bool { return k.within(o, 0) },
		func(k, o kin) bool { return k.within(o, noisy) },
		func(k, o kin) bool { return k.within(o, shifted) },
		func(k, o kin) bool { return !k.cleared && k.likeness < likeClearly && k.sameSize(o) },
	} {
		fresh = slices.DeleteFunc(fresh, func(k kin) bool {
			i := slices.IndexFunc(known, func(o kin) bool { return pair(k, o) })
			if i >= 0 {
				known = slices.Delete(known, i, i+1)
			}
			return i >= 0
		})
	}
	return slices.ContainsFunc(fresh, func(k kin) bool { return !k.cleared })
}
