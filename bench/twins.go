package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"image/draw"
	"maps"
	"math/rand/v2"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"
	"unicode"

	"golang.org/x/image/font"
	"golang.org/x/image/font/basicfont"
	"golang.org/x/image/math/fixed"

	"github.com/descry/descry"
	"github.com/descry/descry/coords"
	"github.com/descry/descry/internal/imagefile"
	"github.com/descry/descry/internal/pixel"
)

const twins = "testdata/screens/twins/screens/"

// truth is where a description's target is on a screenshot.
type truth struct {
	Image, Query string
	DPR          float64
	Box          *descry.Box // in image pixels; nil if it has to be refused
}

// twinScreens returns the targets of each screenshot, of every kind, in an order that is random but always the same.
func twinScreens() ([][]truth, error) {
	var all []truth
	if err := readJSON(twins+"cases.json", &all); err != nil {
		return nil, err
	}
	all = slices.DeleteFunc(all, func(t truth) bool { return t.Box == nil })
	rand.New(rand.NewPCG(1, 1)).Shuffle(len(all), func(i, j int) { all[i], all[j] = all[j], all[i] })
	byImage := map[string][]truth{}
	for _, t := range all {
		byImage[t.Image] = append(byImage[t.Image], t)
	}
	var screens [][]truth
	for _, name := range slices.Sorted(maps.Keys(byImage)) {
		screens = append(screens, byImage[name])
	}
	return screens, nil
}

// tries counts lookups. A refusal is timed too, but many of them would flatter a row.
type tries struct{ all, refused int }

// note counts a lookup of t that gave a point, or nil. A wrong point is an error.
func (n *tries) note(t truth, p *descry.Point) error {
	n.all++
	if p == nil {
		n.refused++
		return nil
	}
	if !t.Box.Contains(descry.Point{X: p.X * t.DPR, Y: p.Y * t.DPR}) {
		return fmt.Errorf("%w: %q on %s is not at %v", errWrongClick, t.Query, t.Image, *p)
	}
	return nil
}

func (n *tries) check() error {
	const mostRefused = 0.2
	if float64(n.refused) > mostRefused*float64(n.all) {
		return fmt.Errorf("%d of %d lookups were refused; run `descry doctor`", n.refused, n.all)
	}
	return nil
}

// firstLookupCase times `descry locate` with an empty store on each screenshot, for another target in each round.
func firstLookupCase(engine string, target goal) benchCase {
	return benchCase{"twins-" + engine, func(b *bench, ctx context.Context) (round, error) {
		screens, err := twinScreens()
		var count tries
		locate := func(t truth) (float64, error) {
			result, ms, err := runCommand(ctx, "locate", t.Query, "--image", twins+t.Image, "--dpr", fmt.Sprint(t.DPR), "--dir", b.emptyDir(), "--ocr", engine)
			return ms, cmp.Or(err, count.note(t, result.Point))
		}
		return func() error {
			for _, targets := range screens {
				t := targets[b.round%len(targets)]
				ours, theirs, err := inTurn(b, func() (float64, error) { return locate(t) }, func() (float64, error) { return plainTesseract(ctx, t) })
				if err != nil {
					return err
				}
				b.record(row{"first lookup on twins, whole process, with " + engine, milliseconds, "plain Tesseract", target}, ours, theirs)
			}
			return count.check()
		}, err
	}}
}

// plainTesseract times one run on a whole screenshot. It gets one thread, as its own threads only slow it.
func plainTesseract(ctx context.Context, t truth) (float64, error) {
	languages := "eng"
	if strings.ContainsFunc(t.Query, func(r rune) bool { return unicode.Is(unicode.Han, r) }) {
		languages = "chi_sim+eng"
	}
	cmd := exec.CommandContext(ctx, "tesseract", twins+t.Image, "stdout", "-l", languages)
	cmd.Env = append(os.Environ(), "OMP_THREAD_LIMIT=1")
	start := time.Now()
	if out, err := cmd.CombinedOutput(); err != nil {
		return 0, fmt.Errorf("tesseract: %w: %s", err, out)
	}
	return since(start), nil
}

// laterLookups compares a client's first lookup on each screenshot with its next, and with one after a small change.
func (b *bench) laterLookups(ctx context.Context) (round, error) {
	screens, err := twinScreens()
	var count tries
	return func() error {
		for _, targets := range screens {
			if err := b.lookThrice(ctx, targets, &count); err != nil {
				return err
			}
		}
		return count.check()
	}, err
}

func (b *bench) lookThrice(ctx context.Context, targets []truth, count *tries) error {
	img, err := imagefile.Load(twins + targets[0].Image)
	if err != nil {
		return err
	}
	frame, err := coords.NewFrame(img, coords.Viewport{Width: float64(img.Bounds().Dx()) / targets[0].DPR})
	if err != nil {
		return err
	}
	client, err := descry.New(descry.Options{Dir: b.emptyDir()})
	if err != nil {
		return err
	}
	defer client.Close()
	screens := [...]*image.RGBA{frame.Image, frame.Image, withNote(frame.Image)}
	var ms [len(screens)]float64
	for i, screen := range screens {
		t := targets[(len(screens)*b.round+i)%len(targets)]
		start := time.Now()
		match, err := client.Screen(screen, frame.Viewport).Find(t.Query).Locate(ctx)
		ms[i] = since(start)
		point := &match.Point
		if refusal, ok := errors.AsType[*descry.Error](err); ok && refusal.Cause == nil {
			point, err = nil, nil
		}
		if err := cmp.Or(err, count.note(t, point)); err != nil {
			return err
		}
	}
	const tenth = 0.1
	b.record(row{"next lookup on the same screen", milliseconds, "the first", within(tenth)}, ms[1], ms[0])
	b.record(row{"next lookup after a small change", milliseconds, "the first", within(tenth)}, ms[2], ms[0])
	return nil
}

// withNote returns img with a new line of text in its bottom right corner.
func withNote(img *image.RGBA) *image.RGBA {
	noted := pixel.Clone(img)
	note := image.Rectangle{img.Rect.Max.Sub(image.Pt(130, 28)), img.Rect.Max}
	draw.Draw(noted, note, image.White, image.Point{}, draw.Src)
	pen := font.Drawer{Dst: noted, Src: image.Black, Face: basicfont.Face7x13, Dot: fixed.P(note.Min.X+12, note.Max.Y-10)}
	pen.DrawString("Synced at noon")
	return noted
}
