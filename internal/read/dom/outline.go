package dom

import (
	"context"
	"slices"
	"strings"

	"github.com/descry/descry/internal/browser"
	"github.com/descry/descry/internal/query"
)

// maxControls bounds an outline.
const maxControls = 1000

// Control is an element with the traits by which it is known again. It holds
// no typed value and no masked text.
type Control struct {
	*Element
	Tag, HTMLID string
	Classes     []string
	// Path has the tag and id of each element from the root down to it.
	Path       []string
	Attributes map[string]string
	// Usable is set if it is shown, or would be under the pointer.
	Usable bool
	// InRow is set if Context is the text of a row.
	InRow bool
	// Beside names the panels next to its own. Only Inspect sets it.
	Beside []string
	// Filled is set for a field that holds text.
	Filled bool
	// Fits is set if it has the kind and lies in the scopes that were asked for.
	Fits bool

	// Label is the name without badges and counts.
	Label string
	// Bare is set if it shows a picture or a symbol, and no words.
	Bare bool
	// Pictures are the class names, ligatures and files that may name its icon,
	// and then its outlines, each as "d=" and the start of a path.
	Pictures []string
	// Looks is the class of icon that its pixels show. The page does not set it.
	Looks string
	// Zone is header, sidebar, footer, dialog or content.
	Zone string
	// Title is that of the nearest card, form or section, and Row the text of the row that it acts on.
	Title, Row string
	// Cells are the first few texts of that row.
	Cells []string
	// Address is its href with those parts of the query and fragment that say where it leads.
	Address string
	// Language is the one that is declared for it, without its region.
	Language string
}

// Survey says what an outline is for. Its zero value lists every control.
type Survey struct {
	// Reading gives the kind and scopes by which Control.Fits is judged.
	Reading query.Reading
	// Tag adds the elements with this tag that are no controls.
	Tag string
	// Traits adds what healing needs, from Control.Label on. It doubles the time.
	Traits bool
	Within *Element
}

// Listing is the controls of a page in document order, each frame's in the
// place of that frame.
type Listing struct {
	Controls []*Control
	// Notices are headings, alerts and status lines.
	Notices []string
	// Digest changes with the text and the values in any frame.
	Digest int
	// Drawn is the share of the screen that canvases cover.
	Drawn float64
}

// Outline lists up to 1,000 controls. It does not scroll.
func (p Page) Outline(ctx context.Context, s Survey) (out Listing, err error) {
	var placed []string
	if len(s.Reading.Scopes) > 0 {
		if placed, err = p.inScopes(ctx, s); err != nil {
			return out, err
		}
	}
	all, err := p.views(ctx, s.Within)
	if err != nil {
		return out, err
	}
	var list func(v *view) error
	var screen float64
	list = func(v *view) error {
		var answer struct {
			Controls      []*Control
			Notices       []string
			Digest        int
			Drawn, Screen float64
		}
		args := object{"limit": maxControls, "kind": s.Reading.Kind, "placed": placed, "tag": s.Tag, "traits": s.Traits, "within": s.Within.idIn(v)}
		if err := v.call(ctx, 0, "outline", &answer, args); err != nil && (v.parent == nil || !browser.Transient(err)) {
			return err
		}
		out.Digest += answer.Digest
		screen = max(screen, answer.Screen, 1)
		out.Drawn, out.Notices = out.Drawn+answer.Drawn/screen, append(out.Notices, answer.Notices...)
		for _, c := range answer.Controls {
			v.adopt(c.Element)
			if i := slices.IndexFunc(all, func(child *view) bool { return child.ID == c.ID }); i >= 0 {
				if err := list(all[i]); err != nil {
					return err
				}
			} else if c.Role != "frame" && len(out.Controls) < maxControls {
				out.Controls = append(out.Controls, c)
			}
		}
		return nil
	}
	top := slices.IndexFunc(all, func(v *view) bool { return s.Within.idIn(v) != "" })
	err = list(all[max(top, 0)])
	return out, err
}

// Holding returns a mask selector for whatever shows a text, as a value or as content.
func Holding(text string) string {
	return `holding="` + strings.NewReplacer(`\`, `\\`, `"`, `\"`).Replace(text) + `"`
}

// Inspect returns the control that e is or stands for, or nil if it has gone.
func (e *Element) Inspect(ctx context.Context) (c *Control, err error) {
	if err = e.view.call(ctx, 0, "inspect", &c, object{"id": e.ID}); c != nil {
		e.view.adopt(c.Element)
	}
	return c, err
}

// Selector returns the most durable selector that matches only e on the whole
// page, or "" if there is none: by test id, role and name, label, text, then
// CSS. With scoped set, one that names its row or panel comes first. Words
// that the description has are preferred, and a number that it lacks is avoided.
func (e *Element) Selector(ctx context.Context, scoped bool, description string) (string, error) {
	var selectors []string
	if err := e.view.call(ctx, 0, "selectorsFor", &selectors, object{"id": e.ID, "scoped": scoped, "description": description}); err != nil {
		return "", err
	}
	for _, selector := range selectors {
		r, err := e.view.page.Select(ctx, selector, NeedVisible, nil)
		if err != nil || r.Element != nil && r.Element.ID == e.ID {
			return selector, err
		}
	}
	return "", nil
}
