package ground

import (
	"fmt"
	"slices"
	"strings"

	"github.com/descry/descry/internal/model/dialect"
)

// suggestDialects adds to err the dialects in which all items can be read. It
// names them all, since numbers alone cannot tell pixels from thousandths.
func suggestDialects(err error, items []any, g grid) error {
	var scales []string
	names := map[string][]string{}
	for _, d := range dialect.All() {
		if g.dialect = d; !readsAll(g, items) {
			continue
		}
		scale := "pixels"
		if d.Scale != dialect.Pixels {
			scale = fmt.Sprintf("0 to %g", d.Scale)
		}
		if names[scale] == nil {
			scales = append(scales, scale)
		}
		names[scale] = append(names[scale], d.Name)
	}
	if scales == nil {
		return err
	}
	var choices []string
	for _, scale := range scales {
		choices = append(choices, fmt.Sprintf("%s (%s)", strings.Join(names[scale], ", "), scale))
	}
	return advised{err, "it would be read with DESCRY_DIALECT set to " + strings.Join(choices, " or ")}
}

func readsAll(g grid, items []any) bool {
	return !slices.ContainsFunc(items, func(item any) bool {
		_, err := readPlace(item, g)
		return err != nil
	})
}
