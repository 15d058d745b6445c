package dom

import (
	"context"
	"fmt"
	"slices"

	"github.com/descry/descry/coords"
	"github.com/descry/descry/internal/browser"
)

// Page is a tab as the scripts read it.
type Page struct {
	Tab *browser.Tab
	// Masks are selectors. No name, context, reason or selector that comes from
	// the page, or from an element found on it, shows the text of what they match.
	Masks []string
	// Region, if set, is a scope known only by its place on the screen. Nothing
	// outside it is scrolled to, since that would bring it there.
	Region *coords.Box
	// FlutterSemantics lets a search switch on the semantics of a Flutter app.
	FlutterSemantics bool
	// Trying is set for searches that only try a description out. They neither
	// scroll to their match nor check it, and may see the page as it was a moment ago.
	Trying bool
}

// Hit is what lies at a point that was chosen from pixels.
type Hit struct {
	// Surface is set if the DOM does not hold what is drawn there, and Canvas if
	// a canvas lies there.
	Surface, Canvas bool
	// Picture is set if what is seen there is a canvas, a video or a large image.
	Picture bool
	// Element is the control or text there, if it is no surface.
	Element *Element
	// Top is the element that input would land on, whatever it is.
	Top *Element
	// Outside is set for a point that is off the screen.
	Outside bool
	// Blocked says why input would not reach what is seen, or is empty.
	Blocked string
}

// HitTest judges a point, through frames and shadow roots.
func (p Page) HitTest(ctx context.Context, at coords.Point) (Hit, error) {
	all, err := p.views(ctx, nil)
	if err != nil {
		return Hit{}, err
	}
	for v := all[0]; ; {
		var answer struct {
			Hit
			Frame string
			Inner coords.Point
		}
		if err := v.call(ctx, 0, "hitTest", &answer, at); err != nil || answer.Frame == "" {
			for _, e := range [...]*Element{answer.Element, answer.Top} {
				if e != nil {
					v.adopt(e)
				}
			}
			return answer.Hit, err
		}
		i := slices.IndexFunc(all, func(child *view) bool { return child.ID == answer.Frame })
		if i < 0 {
			return Hit{Blocked: "it is covered by a frame that is hidden or still loading"}, nil
		}
		v, at = all[i], answer.Inner
	}
}

// Boxes returns where password fields, and all that the selectors match, are on
// screen. A frame that cannot be asked is covered whole.
func (p Page) Boxes(ctx context.Context, selectors []string) ([]coords.Box, error) {
	all, err := p.views(ctx, nil)
	if err != nil {
		return nil, err
	}
	var boxes []coords.Box
	for _, v := range all {
		var answer struct {
			Boxes   []coords.Box
			Invalid string
		}
		switch err := v.call(ctx, 0, "maskBoxes", &answer, append([]string{}, selectors...)); {
		case v.parent != nil && browser.Transient(err):
			boxes = append(boxes, v.parent.onScreen(v.View))
		case err != nil:
			return nil, err
		case answer.Invalid != "":
			return nil, fmt.Errorf("%w in a mask: %s", ErrSelector, answer.Invalid)
		}
		for _, b := range answer.Boxes {
			boxes = append(boxes, v.onScreen(b))
		}
	}
	return boxes, nil
}
