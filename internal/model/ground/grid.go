package ground

import (
	"errors"
	"fmt"
	"image"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/descry/descry/coords"
	"github.com/descry/descry/internal/model/dialect"
)

// A grid is what the numbers in a reply refer to.
type grid struct {
	dialect   dialect.Dialect
	size      image.Point     // of the image that the model saw
	area      image.Rectangle // what that image showed, in frame pixels
	pointSide int             // of the box that stands for a point, in frame pixels
}

// box returns the frame pixels that a box or a point in a reply covers.
func (g grid) box(v any) (image.Rectangle, error) {
	n, named, err := numbers(v)
	if err != nil {
		return image.Rectangle{}, err
	}
	// Some models mean "not there" by this, and others that they cannot point.
	if n == [4]float64{} {
		return image.Rectangle{}, errors.New("the box is all zeros; a target that is not there takes an empty list")
	}
	if g.dialect.YFirst && !named {
		n = [4]float64{n[1], n[0], n[3], n[2]}
	}
	limits := [2]float64{g.dialect.Scale, g.dialect.Scale}
	if g.dialect.Scale == dialect.Pixels {
		limits = [2]float64{float64(g.size.X), float64(g.size.Y)}
	}
	// On a larger grid, such numbers would be a speck in the image's corner.
	if g.dialect.Scale != 1 && slices.Max(n[:]) <= 1 {
		return image.Rectangle{}, fmt.Errorf("box %v looks like fractions, but dialect %s wants it %s", n, g.dialect.Name, units(g.dialect))
	}
	for i, v := range n {
		if limit := limits[i%2]; !(v >= 0 && v <= limit) {
			return image.Rectangle{}, fmt.Errorf("%c coordinate %g is outside 0 to %g, the range of dialect %s", "xy"[i%2], v, limit, g.dialect.Name)
		}
		n[i] /= limits[i%2]
	}
	box, err := coords.NormBox{X1: n[0], Y1: n[1], X2: n[2], Y2: n[3]}.In(g.area)
	if err == nil && n[0] == n[2] && n[1] == n[3] {
		box = around(box, g.pointSide/2, g.area)
	}
	return box, err
}

// around grows r by up to margin on each side, keeping its middle and staying
// within bounds.
func around(r image.Rectangle, margin int, bounds image.Rectangle) image.Rectangle {
	by := image.Pt(
		min(margin, r.Min.X-bounds.Min.X, bounds.Max.X-r.Max.X),
		min(margin, r.Min.Y-bounds.Min.Y, bounds.Max.Y-r.Max.Y),
	)
	return image.Rectangle{r.Min.Sub(by), r.Max.Add(by)}
}

// numbers returns the two corners in v, a point counting as both. If v named
// its axes, named is set and x comes first.
func numbers(v any) (corners [4]float64, named bool, err error) {
	if object, ok := v.(map[string]any); ok {
		if box, ok := field(object, boxKeys); ok {
			return numbers(box)
		}
		corners, err = namedCorners(object)
		return corners, true, err
	}
	// Printed, lists of numbers, nested lists and strings all look alike.
	words := strings.FieldsFunc(fmt.Sprint(v), func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune("[](),", r) })
	switch len(words) {
	case 2:
		words = append(words, words...)
	case 4:
	default:
		return corners, false, fmt.Errorf("a box has 4 numbers, not %.60q", fmt.Sprint(v))
	}
	for i, word := range words {
		if corners[i], err = strconv.ParseFloat(word, 64); err != nil || math.IsNaN(corners[i]) {
			return corners, false, fmt.Errorf("coordinate %.20q is not a number", word)
		}
	}
	return corners, false, nil
}

// spellings are the ways in which objects name their numbers.
var spellings = []struct {
	keys  [4]string
	sized bool // the last two are a width and a height
}{
	{[4]string{"x1", "y1", "x2", "y2"}, false},
	{[4]string{"xmin", "ymin", "xmax", "ymax"}, false},
	{[4]string{"left", "top", "right", "bottom"}, false},
	{[4]string{"x", "y", "width", "height"}, true},
	{[4]string{"x", "y", "w", "h"}, true},
	{[4]string{"x", "y", "x", "y"}, false},
}

func namedCorners(object map[string]any) ([4]float64, error) {
	for _, s := range spellings {
		n, _, err := numbers([]any{object[s.keys[0]], object[s.keys[1]], object[s.keys[2]], object[s.keys[3]]})
		if err != nil {
			continue
		}
		if s.sized {
			n[2], n[3] = n[0]+n[2], n[1]+n[3]
		}
		return n, nil
	}
	return [4]float64{}, errors.New("the reply has no list of candidates with a box each")
}
