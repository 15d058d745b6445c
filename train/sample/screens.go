package main

import (
	"encoding/json"
	"fmt"
	"image"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/descry/descry/coords"
	"github.com/descry/descry/internal/imagefile"
	"github.com/descry/descry/internal/pixel"
	"github.com/descry/descry/internal/query"
	"github.com/descry/descry/internal/read/mark"
)

// screenCase is an entry of a cases.json under testdata/screens.
type screenCase struct {
	Image   string
	DPR     float64
	Query   string
	Kind    string
	Why     string
	Box     coords.Box // in image pixels
	Checked *bool
}

// screen is the marks of a screenshot.
type screen []mark.Mark

// screens prints the cases about icons and toggles that marks alone would not
// pass, and then a count of each outcome.
func screens(folder string) error {
	data, err := os.ReadFile(filepath.Join(folder, "cases.json"))
	if err != nil {
		return err
	}
	var cases []screenCase
	if err := json.Unmarshal(data, &cases); err != nil {
		return err
	}
	read := map[string]screen{}
	counts := map[string]int{}
	for _, c := range cases {
		if read[c.Image] == nil {
			if read[c.Image], err = readScreen(filepath.Join(folder, c.Image), c.DPR); err != nil {
				return err
			}
		}
		outcome := read[c.Image].judge(c)
		if outcome == "" {
			continue
		}
		counts[outcome]++
		if !strings.HasSuffix(outcome, "pass") {
			fmt.Printf("%s\t%s\t%s\n", c.Image, c.Query, outcome)
		}
	}
	for _, outcome := range slices.Sorted(maps.Keys(counts)) {
		fmt.Printf("%4d %s\n", counts[outcome], outcome)
	}
	return nil
}

func readScreen(path string, ratio float64) (screen, error) {
	img, err := imagefile.Load(path)
	if err != nil {
		return nil, err
	}
	frame, err := coords.NewFrame(img, coords.Viewport{Width: float64(img.Bounds().Dx()) / ratio})
	if err != nil {
		return nil, err
	}
	return mark.Find(frame), nil
}

// judge returns what becomes of c, or "" if it is not about a mark.
func (s screen) judge(c screenCase) string {
	icons := c.icons()
	switch {
	case c.Kind == "icon":
		return "icon: " + s.single(icons, c.Box)
	case c.Why == "no-icon", c.Kind == "absent" && c.Why == "" && strings.HasSuffix(c.Query, " icon"):
		return "no such icon: " + verdict(len(s.atLeast(mark.Sure, icons)) == 0)
	case c.Why == "icon-twice":
		return "icon twice: " + s.twice(icons)
	case c.Checked != nil:
		return "toggle: " + verdict(slices.ContainsFunc(s.atLeast(mark.Sure, c.toggle()), inside(c.Box)))
	}
	return ""
}

// single says whether the one mark that may be of the classes is in box, and sure.
func (s screen) single(classes []string, box coords.Box) string {
	sure, possible := s.atLeast(mark.Sure, classes), s.atLeast(mark.Possible, classes)
	switch {
	case len(sure) == 0:
		return "not sure"
	case len(possible) > 1:
		return "has a rival"
	case !inside(box)(sure[0]):
		return "WRONG"
	}
	return "pass"
}

// twice says whether two marks may be of the classes.
func (s screen) twice(classes []string) string {
	switch {
	case len(s.atLeast(mark.Possible, classes)) > 1:
		return "pass"
	case len(s.atLeast(mark.Sure, classes)) == 0:
		return "not sure"
	}
	return "WRONG"
}

func (s screen) atLeast(chance float64, classes []string) []mark.Mark {
	return slices.DeleteFunc(slices.Clone(s), func(m mark.Mark) bool { return m.Chance(classes...) < chance })
}

func inside(box coords.Box) func(mark.Mark) bool {
	r := image.Rect(int(box.X), int(box.Y), int(box.X+box.W), int(box.Y+box.H))
	return func(m mark.Mark) bool { return pixel.Center(m.Box).In(r) }
}

// icons returns the classes that c names, wherever it says that they are.
func (c screenCase) icons() []string {
	name, _, _ := strings.Cut(strings.TrimPrefix(c.Query, "the "), " in the ")
	name = strings.TrimSuffix(strings.TrimSuffix(name, " icon"), "图标")
	return query.Icons(query.Fold(name))
}

// toggle returns the classes that the control of c may have.
func (c screenCase) toggle() []string {
	state := "-off"
	if *c.Checked {
		state = "-on"
	}
	if strings.HasSuffix(c.Query, "radio button") {
		return []string{"radio" + state}
	}
	return []string{"checkbox" + state, "switch" + state}
}

func verdict(ok bool) string {
	if ok {
		return "pass"
	}
	return "fail"
}
