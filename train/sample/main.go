// Sample cuts up the pages that render.py wrote, with the code that cuts up
// screenshots at run time.
//
//	sample cut FOLDER       writes the cuts and their labels for fit.py
//	sample score FOLDER     says how the embedded network does on the pages
//	sample screens FOLDER   says how it does on the cases.json of real screenshots
package main

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"log"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"

	"github.com/descry/descry/internal/pixel"
	"github.com/descry/descry/internal/read/mark/cut"
)

// A cut is the whole of a thing if they share this much of their area, and a
// mere part if they share less than the next. In between it teaches nothing.
const (
	whole = 0.74
	part  = 0.6
	// slack is by how many pixels each side of a whole small thing may be out.
	slack = 1
)

// keptNegatives is the share of the text and clutter that is written.
const keptNegatives = 0.5

func main() {
	commands := map[string]func(folder string) error{"cut": cutAll, "score": score, "screens": screens}
	if len(os.Args) != 3 || commands[os.Args[1]] == nil {
		log.Fatal("usage: sample (cut | score | screens) FOLDER")
	}
	if err := commands[os.Args[1]](os.Args[2]); err != nil {
		log.Fatal(err)
	}
}

// cutAll writes two files beside each page that lacks them: one of pictures and
// settings, and one with the class and name of each on a line.
func cutAll(folder string) error {
	paths, err := filepath.Glob(filepath.Join(folder, "*.json"))
	if err != nil {
		return err
	}
	for number, path := range paths {
		stem := strings.TrimSuffix(path, ".json")
		if _, err := os.Stat(stem + ".labels"); err == nil {
			continue
		}
		p, err := load(path, number)
		if err != nil {
			return err
		}
		random := rand.New(rand.NewPCG(uint64(number), 0))
		var cuts, labels bytes.Buffer
		for _, c := range cut.All(p.frame) {
			class, name := p.label(c.Box)
			negative := class == "text" || class == "clutter"
			if class == "" || negative && random.Float64() > keptNegatives {
				continue
			}
			picture, setting := c.Picture(), c.Setting()
			cuts.Write(picture[:])
			cuts.Write(setting[:])
			fmt.Fprintf(&labels, "%s\t%s\n", class, name)
		}
		err = errors.Join(os.WriteFile(stem+".cuts", cuts.Bytes(), 0o644), os.WriteFile(stem+".labels", labels.Bytes(), 0o644))
		if err != nil {
			return err
		}
	}
	return nil
}

// label returns the class of what is in box, or "" if that is in doubt.
func (p *page) label(box image.Rectangle) (class, name string) {
	class = "clutter"
	for _, t := range p.Things {
		switch {
		case !t.area.Overlaps(box):
		case t.Class == "text":
			if 2*pixel.Area(t.area.Intersect(box)) > pixel.Area(box) && class != "" {
				class = "text"
			}
		case t.is(box):
			return t.Class, t.Name
		case t.mayBe(box):
			class = ""
		}
	}
	return class, ""
}

// is reports whether box is the whole of t.
func (t thing) is(box image.Rectangle) bool {
	for _, ink := range t.inks {
		if shared(ink, box) >= whole || box.In(ink.Inset(-slack)) && ink.In(box.Inset(-slack)) {
			return true
		}
	}
	return false
}

// mayBe reports whether box could fairly be taken for t or for another icon.
func (t thing) mayBe(box image.Rectangle) bool {
	for _, ink := range t.inks {
		sign := (t.Enclosed || signs[t.Class]) && box.In(ink.Inset(slack)) && pixel.Center(ink).In(box)
		if sign || shared(ink, box) >= part {
			return true
		}
	}
	return len(t.inks) == 0
}

// signs are the classes that are often a sign on a disc, though their names do
// not say so. The sign alone looks just like an icon on a round button.
var signs = map[string]bool{"check": true, "close": true, "plus": true, "minus": true, "help": true, "info": true, "play": true}
