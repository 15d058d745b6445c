// Package report writes the one HTML report: of a run, or of an evaluation's
// misses. A report is a single file that loads nothing.
package report

import (
	"bytes"
	"embed"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"html/template"
	"image"
	"image/jpeg"
	"io"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/disintegration/imaging"

	"github.com/descry/descry/coords"
	"github.com/descry/descry/internal/event"
	"github.com/descry/descry/internal/imagefile"
)

//go:embed report.html report.css report.js
var files embed.FS

const (
	// maxPictures keeps a report to a size that a browser opens.
	maxPictures = 400
	maxWidth    = 1600 // of a picture, in pixels
)

// Page is what a report shows.
type Page struct {
	Title, Subtitle string
	Tables          []Table
	Steps           []Step

	Summary *event.Summary
	Heals   []healed
	Patch   string

	Groups   []group
	Pictures []picture
	Filters  []filter
}

// Table is a grid of figures. Its first row is its header.
type Table struct {
	Rows  [][]string
	Notes []string
}

// Step is one card.
type Step struct {
	event.Event
	// Image is the path of its screenshot, which shows Viewport.
	Image    string
	Viewport coords.Viewport
	// Truth is where the target really is, if that is known.
	Truth *coords.Box
	// Shot is the place of its picture in Page.Pictures, from 1, or else 0.
	Shot int
	// Number is its place in Page.Steps, from 1.
	Number int
}

type healed struct {
	event.Healed
	Patch string
}

type picture struct {
	coords.Viewport
	URL template.URL
}

type filter struct {
	Tag   string
	Count int
}

// Tags are what a step can be filtered by.
func (s Step) Tags() []string {
	tags := []string{string(s.Outcome)}
	if s.Heals != nil {
		tags = append(tags, "heal")
	}
	if s.Drifts != nil {
		tags = append(tags, "drift")
	}
	if s.Review {
		tags = append(tags, "review")
	}
	return tags
}

// Run writes the report of a run. Patches are made from the source under root.
func Run(w io.Writer, run event.Run, root string) error {
	summary := run.Summary()
	p := Page{Title: "descry report", Subtitle: run.ID, Summary: &summary, Patch: Patch(root, summary.Heals...)}
	if len(run.Events) > 0 {
		p.Subtitle = strings.TrimSpace(run.ID + " " + run.Events[0].Time.Format("2 Jan 2006, 15:04 MST"))
	}
	for _, h := range summary.Heals {
		p.Heals = append(p.Heals, healed{h, Patch(root, h)})
	}
	for _, e := range run.Events {
		step := Step{Event: e}
		if e.Picture != nil {
			step.Image, step.Viewport = e.Picture.Path(run.Dir), e.Picture.Viewport
		}
		p.Steps = append(p.Steps, step)
	}
	return Write(w, p)
}

// Write renders p.
func Write(w io.Writer, p Page) error {
	counts, shots := map[string]int{}, map[string]int{"": 0}
	// What went wrong has the first claim on a picture.
	for _, routine := range [...]bool{false, true} {
		for i, s := range p.Steps {
			if routine != slices.Equal(s.Tags(), []string{"found"}) {
				continue
			}
			for _, tag := range s.Tags() {
				counts[tag]++
			}
			if _, known := shots[s.Image]; !known && len(p.Pictures) < maxPictures {
				shots[s.Image] = p.embed(s)
			}
			p.Steps[i].Shot = shots[s.Image]
		}
	}
	p.Groups = groupByTest(p.Steps)
	for _, tag := range slices.Sorted(maps.Keys(counts)) {
		p.Filters = append(p.Filters, filter{tag, counts[tag]})
	}
	t, err := template.New("report.html").Funcs(template.FuncMap{
		"join":  strings.Join,
		"lines": func(s string) []string { return strings.Split(strings.TrimSuffix(s, "\n"), "\n") },
		"words": func(v any) string { return strings.ReplaceAll(fmt.Sprint(v), "_", " ") },
		"ms":    func(d time.Duration) time.Duration { return d.Round(time.Millisecond) },
		"s":     func(n int) string { return map[bool]string{true: "s"}[n != 1] },
		// An attribute would lose the carriage returns of a patch.
		"json":  func(s string) (string, error) { data, err := json.Marshal(s); return string(data), err },
		"next":  func(i int) int { return i + 1 },
		"share": func(part, whole int) int { return (100*part + whole/2) / max(whole, 1) },
	}).ParseFS(files, "report.*")
	if err != nil {
		return err
	}
	return t.Execute(w, p)
}

// embed adds a step's picture and returns its number, or 0 if it cannot be read.
func (p *Page) embed(s Step) int {
	img, err := imagefile.Load(s.Image)
	if err != nil {
		return 0
	}
	if width := min(int(s.Viewport.Width), maxWidth); width > 0 && img.Bounds().Dx() > width {
		img = imaging.Resize(img, width, 0, imaging.Box)
	}
	p.Pictures = append(p.Pictures, picture{s.Viewport, dataURL(img)})
	return len(p.Pictures)
}

func dataURL(img image.Image) template.URL {
	var buf bytes.Buffer
	_ = jpeg.Encode(&buf, img, &jpeg.Options{Quality: 80}) // a picture that is too tall is left blank
	return template.URL("data:image/jpeg;base64," + base64.StdEncoding.EncodeToString(buf.Bytes()))
}
