package eval

import (
	"errors"
	"fmt"
	"image"
	"io/fs"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/descry/descry/coords"
)

// Filter chooses cases. A field left empty allows everything.
type Filter struct {
	Kinds, Pages, Variants, DPRs []string
	// Limit keeps only the first so many.
	Limit int
}

// Select returns the cases that pass the filter, once it has checked that each
// one's image is there and fits its box. A value that no case has is an error.
func Select(cases []Case, f Filter) ([]Case, error) {
	kept := slices.Clone(cases)
	for _, by := range []struct {
		name   string
		wanted []string
		of     func(Case) string
	}{
		{"kind", f.Kinds, func(c Case) string { return c.Kind }},
		{"page", f.Pages, func(c Case) string { return c.Page }},
		{"variant", f.Variants, func(c Case) string { return c.Variant }},
		{"dpr", f.DPRs, func(c Case) string { return fmt.Sprint(c.DPR) }},
	} {
		var known, wanted []string
		for _, c := range cases {
			known = append(known, fold(by.of(c)))
		}
		slices.Sort(known)
		for _, value := range by.wanted {
			if !slices.Contains(known, fold(value)) {
				return nil, fmt.Errorf("no case has %s %q; the file has %q", by.name, value, slices.Compact(known))
			}
			wanted = append(wanted, fold(value))
		}
		kept = slices.DeleteFunc(kept, func(c Case) bool { return wanted != nil && !slices.Contains(wanted, fold(by.of(c))) })
	}
	if len(kept) == 0 {
		return nil, errors.New("no case passes all the filters together")
	}
	if f.Limit > 0 {
		kept = kept[:min(len(kept), f.Limit)]
	}
	for _, c := range kept {
		if err := c.checkImage(); err != nil {
			return nil, fmt.Errorf("case %d (%q): %w", c.Number, c.Query, err)
		}
	}
	return kept, nil
}

// fold makes "Text" the same as "text", and "2.0" the same as "2".
func fold(s string) string {
	s = strings.ToLower(strings.TrimSpace(s))
	if n, err := strconv.ParseFloat(s, 64); err == nil {
		return fmt.Sprint(n)
	}
	return s
}

// checkImage reads only a header, so that a mistake shows before the first
// model call and not hours after it.
func (c Case) checkImage() error {
	f, err := os.Open(c.Path)
	if errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("there is no image %s; name its folder with --images", c.Path)
	} else if err != nil {
		return err
	}
	defer f.Close()
	header, format, err := image.DecodeConfig(f)
	if err != nil {
		return fmt.Errorf("%s is not a PNG, JPEG or WebP image: %w", c.Path, err)
	}
	w, h := float64(header.Width), float64(header.Height)
	if format == "jpeg" && c.fits(h, w) == nil { // its orientation may turn it
		return nil
	}
	return c.fits(w, h)
}

func (c Case) fits(w, h float64) error {
	if c.size != nil && (c.size[0] != w || c.size[1] != h) {
		return fmt.Errorf(`"img_size" is %gx%g but %s is %gx%g, so the box would be off`, c.size[0], c.size[1], c.Image, w, h)
	}
	if screen := (coords.Box{W: w / c.DPR, H: h / c.DPR}); c.Box != nil && !screen.Contains(c.Box.Center()) {
		return fmt.Errorf("its box lies outside %s, which is %gx%g", c.Image, w, h)
	}
	return nil
}
