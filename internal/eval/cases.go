// Package eval scores descry, and a model without it, on screenshots whose
// true boxes are known.
package eval

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/descry/descry/coords"
	"github.com/descry/descry/internal/query"
	"github.com/descry/descry/internal/setting"
)

const maxCasesBytes = 64 << 20

// Case is one description on one screenshot.
type Case struct {
	// Number is its place in the file, from 1.
	Number int `json:"number"`
	// Image is the name that the file gives, and Path is where it is.
	Image   string  `json:"image"`
	Path    string  `json:"-"`
	Query   string  `json:"query"`
	Kind    string  `json:"kind"`
	Page    string  `json:"page,omitempty"`
	Variant string  `json:"variant,omitempty"`
	DPR     float64 `json:"dpr"`
	// Box is in CSS pixels. It is nil if the target is absent.
	Box *coords.Box `json:"box"`

	size []float64 // of the image that was labelled, if the file says
}

// Load reads a file of cases. Their images are in the folder images, or beside
// the file if that is empty. An empty format is told from each case's fields.
func Load(path, images, format string) ([]Case, error) {
	formats := map[string]func(*fields) Case{"corpus": corpusCase, "screenspot": screenSpotCase, "screenspot-pro": proCase}
	if format = strings.ToLower(format); format != "" && formats[format] == nil {
		return nil, fmt.Errorf("there is no format %q; choose from %v", format, slices.Sorted(maps.Keys(formats)))
	}
	items, err := readList(path)
	if err != nil {
		return nil, err
	}
	cases := make([]Case, len(items))
	for i, item := range items {
		var c Case
		f := &fields{}
		if json.Unmarshal(item, &f.values) != nil {
			f.err = errors.New("it is not an object")
		} else if read := formats[format]; read != nil {
			c = read(f)
		} else if read := formats[f.format()]; read != nil {
			c = read(f)
		}
		if f.err != nil {
			return nil, fmt.Errorf("%s: case %d: %w", path, i+1, f.err)
		}
		if c.Kind = cmp.Or(strings.ToLower(c.Kind), "other"); c.Box == nil {
			c.Kind = "absent"
		}
		c.Number, c.Path = i+1, filepath.FromSlash(strings.ReplaceAll(c.Image, `\`, "/"))
		if !filepath.IsAbs(c.Path) {
			c.Path = filepath.Join(cmp.Or(images, filepath.Dir(path)), c.Path)
		}
		cases[i] = c
	}
	return cases, nil
}

func readList(path string) ([]json.RawMessage, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	data, err := io.ReadAll(io.LimitReader(transform.NewReader(f, unicode.BOMOverride(transform.Nop)), maxCasesBytes+1))
	if err != nil {
		return nil, err
	}
	var items []json.RawMessage
	switch syntax, bad := errors.AsType[*json.SyntaxError](json.Unmarshal(data, &items)); {
	case len(data) > maxCasesBytes:
		return nil, fmt.Errorf("%s is over the limit of 64 MiB; split it", path)
	case bad:
		return nil, fmt.Errorf("%s:%d: not one JSON list of cases: %w", path, 1+bytes.Count(data[:syntax.Offset], []byte("\n")), syntax)
	case len(items) == 0:
		return nil, fmt.Errorf("%s holds no list of cases; write [{...}, {...}]", path)
	}
	return items, nil
}

// fields reads the members of one case, and keeps the first problem.
type fields struct {
	values map[string]json.RawMessage
	err    error
}

// format tells the formats apart. Both of ScreenSpot's have a "bbox" of four
// numbers and read it differently, so a guess would score the wrong boxes.
func (f *fields) format() string {
	corpus, spot := f.has("query") || f.has("box"), f.has("instruction") || f.has("bbox")
	plain, pro := f.has("data_type"), f.has("ui_type") || f.has("img_size")
	switch {
	case corpus == spot:
		f.err = errors.New(`it needs either "image", "query" and "box", or ScreenSpot's "img_filename", "instruction" and "bbox"; if it has both, give --format`)
	case corpus:
		return "corpus"
	case plain == pro:
		f.err = errors.New(`"bbox" could be x,y,w,h (ScreenSpot, which has "data_type") or x1,y1,x2,y2 (ScreenSpot-Pro, which has "ui_type"); give --format screenspot or screenspot-pro`)
	case plain:
		return "screenspot"
	default:
		return "screenspot-pro"
	}
	return ""
}

func (f *fields) has(name string) bool { return f.values[name] != nil }

// require notes that a field is not as wanted, unless ok.
func (f *fields) require(ok bool, name, want string) {
	switch {
	case ok || f.err != nil:
	case f.has(name):
		f.err = fmt.Errorf("%q is %.80s; give %s", name, strings.Join(strings.Fields(string(f.values[name])), " "), want)
	default:
		f.err = fmt.Errorf("%q is missing; give %s", name, want)
	}
}

// optional decodes a field into v, if it is there.
func (f *fields) optional(name string, v any, want string) {
	f.require(!f.has(name) || json.Unmarshal(f.values[name], v) == nil, name, want)
}

func (f *fields) text(name string) (s string) {
	f.optional(name, &s, "a string")
	return strings.TrimSpace(s)
}

// subject reads the two fields that every format has.
func (f *fields) subject(image, description string) Case {
	c := Case{Image: f.text(image), Query: f.text(description), DPR: 1}
	f.require(c.Image != "", image, "the screenshot's file name")
	if _, err := query.Parse(c.Query); err != nil {
		f.require(false, description, fmt.Sprintf("a description (%v)", err))
	}
	return c
}

// box checks four numbers as x, y, w and h. A null among them is not a zero.
func (f *fields) box(name, want string, v []*float64, corners bool) *coords.Box {
	if len(v) != 4 || slices.Contains(v, nil) {
		f.require(false, name, want)
		return &coords.Box{}
	}
	b := coords.Box{X: *v[0], Y: *v[1], W: *v[2], H: *v[3]}
	f.require(max(b.X, b.Y, b.W, b.H) > 1, name, want+", not fractions")
	if corners {
		b.W, b.H = b.W-b.X, b.H-b.Y
	}
	f.require(b.W > 0 && b.H > 0, name, want+" that enclose an area")
	return &b
}

func corpusCase(f *fields) Case {
	const want = `{"x", "y", "w", "h"} in image pixels`
	c := f.subject("image", "query")
	c.Kind, c.Page, c.Variant = f.text("kind"), f.text("page"), f.text("variant")
	f.optional("dpr", &c.DPR, "a number")
	f.require(setting.CheckRatio(c.DPR) == nil, "dpr", "a number from 0.1 to 10")
	var box *struct{ X, Y, W, H *float64 }
	f.require(f.has("box"), "box", want+", or null for an absent target")
	if f.optional("box", &box, want); box != nil {
		f.require(!strings.EqualFold(c.Kind, "absent"), "box", `null, since "kind" is absent`)
		b := f.box("box", want, []*float64{box.X, box.Y, box.W, box.H}, false)
		c.Box = &coords.Box{X: b.X / c.DPR, Y: b.Y / c.DPR, W: b.W / c.DPR, H: b.H / c.DPR}
	}
	return c
}

func screenSpotCase(f *fields) Case {
	c := spotCase(f, "[x, y, w, h] in pixels", false)
	c.Kind, c.Page = f.text("data_type"), f.text("data_source")
	return c
}

func proCase(f *fields) Case {
	c := spotCase(f, "[x1, y1, x2, y2] in pixels", true)
	c.Kind, c.Page = f.text("ui_type"), f.text("application")
	f.optional("img_size", &c.size, "[width, height]")
	f.require(c.size == nil || len(c.size) == 2, "img_size", "[width, height]")
	return c
}

func spotCase(f *fields, want string, corners bool) Case {
	c := f.subject("img_filename", "instruction")
	var numbers []*float64
	f.optional("bbox", &numbers, want)
	c.Box = f.box("bbox", want, numbers, corners)
	return c
}
