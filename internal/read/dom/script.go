package dom

import (
	"context"
	"embed"
	"encoding/json"
	"slices"
	"strings"

	"github.com/descry/descry/coords"
	"github.com/descry/descry/internal/browser"
)

//go:embed js
var sources embed.FS

// Script returns a function that defines descrySemantic in a document.
func Script() string {
	var b strings.Builder
	b.WriteString("() => {\nif (globalThis.descrySemantic) return; // another lookup was first, and has handles\n")
	// In this order, each file's constants are set before another's need them.
	for name := range strings.FieldsSeq("dom fold visible roles names regions search scene selectors traits outline reach surface widgets lists band values flutter tree api") {
		source, _ := sources.ReadFile("js/" + name + ".js") // embedded, so it is there
		b.Write(source)
	}
	return b.String() + "}"
}

// HarnessScript returns a function that a harness without CDP can run in a
// page's own world. It gives the function that makes api.js's calls.
func HarnessScript() string {
	return "(globalThis) => { (" + Script() + ")(); return globalThis.descrySemantic; }"
}

// callJS runs one of api.js's calls. On a node, that is the first argument.
const callJS = `async function (masks, name, ...args) {
	if (!globalThis.descrySemantic) return null;
	const value = await descrySemantic(masks ?? [], name, ...(this instanceof Node ? [this] : []), ...args);
	return JSON.stringify({value, pan: {x: visualViewport.offsetLeft, y: visualViewport.offsetTop}});
}`

// call runs a function of api.js in v's frame, on a node if that is not 0. It
// installs the script first if the document is new.
func (v *view) call(ctx context.Context, node int, name string, result any, args ...any) error {
	masks := v.page.Masks
	if v.Masked {
		masks = append(slices.Clip(masks), ":root")
	}
	args = append([]any{masks, name}, args...)
	for {
		var text *string
		var err error
		if node == 0 {
			err = v.frame.Eval(ctx, callJS, &text, args...)
		} else {
			err = v.frame.EvalOn(ctx, node, callJS, &text, args...)
		}
		if err != nil {
			return err
		}
		if text != nil {
			return json.Unmarshal([]byte(*text), &struct {
				Value any
				Pan   *coords.Point
			}{result, &v.pan})
		}
		if err := v.frame.Eval(ctx, Script(), nil); err != nil {
			return err
		}
	}
}

// view is a frame, and how it stands in its parent. It serves one goroutine.
type view struct {
	page   Page
	frame  *browser.Frame
	parent *view
	portal
	// pan is how far pinch zoom has moved the screen within the frame.
	pan coords.Point
}

// portal is what a parent says of the element that holds a frame.
type portal struct {
	ID                            string
	Shown, Behind, Within, Masked bool
	// Transform is the matrix a, b, c, d, e, f into the parent's coordinates.
	Transform [6]float64
	// View is the part of the frame that the parent shows.
	View coords.Box
}

// views returns the frames that are shown, parents first, and whether each lies within an element.
func (p Page) views(ctx context.Context, within *Element) ([]*view, error) {
	frames, err := p.Tab.Frames(ctx)
	if err != nil {
		return nil, err
	}
	out := []*view{{page: p, frame: frames[0]}}
	byID := map[string]*view{frames[0].ID: out[0]}
	for _, frame := range frames[1:] {
		v := &view{page: p, frame: frame, parent: byID[frame.Parent.ID]}
		if v.parent == nil {
			continue
		}
		owner, err := frame.Owner(ctx)
		if err == nil {
			err = v.parent.call(ctx, owner, "portal", &v.portal, within.idIn(v.parent))
		}
		if err != nil && !browser.Transient(err) {
			return nil, err
		}
		if err == nil && v.Shown {
			v.Behind, v.Masked = v.Behind || v.parent.Behind, v.Masked || v.parent.Masked
			out, byID[frame.ID] = append(out, v), v
		}
	}
	return out, nil
}

type object = map[string]any

// lift takes a box in v's frame to its parent's.
func (v *view) lift(b coords.Box) coords.Box {
	m := v.Transform
	corner := func(fx, fy float64) coords.Point {
		p := b.At(fx, fy)
		return coords.Point{X: m[0]*p.X + m[2]*p.Y + m[4], Y: m[1]*p.X + m[3]*p.Y + m[5]}
	}
	lo, hi := corner(0, 0), corner(0, 0)
	for _, p := range [...]coords.Point{corner(1, 0), corner(0, 1), corner(1, 1)} {
		lo, hi = coords.Point{X: min(lo.X, p.X), Y: min(lo.Y, p.Y)}, coords.Point{X: max(hi.X, p.X), Y: max(hi.Y, p.Y)}
	}
	return coords.Box{X: lo.X, Y: lo.Y, W: hi.X - lo.X, H: hi.Y - lo.Y}
}

// onScreen takes a box in v's frame to the viewport.
func (v *view) onScreen(b coords.Box) coords.Box {
	for ; v.parent != nil; v = v.parent {
		b = v.lift(b)
	}
	b.X, b.Y = b.X-v.pan.X, b.Y-v.pan.Y
	return b
}
