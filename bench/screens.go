package main

import (
	"context"
	"fmt"
	"image"
	"os"
	"os/exec"
	"slices"
	"time"

	"github.com/descry/descry"
	"github.com/descry/descry/coords"
	"github.com/descry/descry/fallback"
	"github.com/descry/descry/fingerprint"
	"github.com/descry/descry/internal/imagefile"
	"github.com/descry/descry/internal/pixel"
)

const corpus = "testdata/screens/corpus/"

// truth is where a description's target is on a screen of the corpus.
type truth struct {
	Image, Query string
	Box          descry.Box
}

func readImage(name string) (image.Image, error) {
	file, err := os.Open(corpus + name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return imagefile.Decode(file)
}

// textCase looks each description up on one screen. The first is timed alone.
func textCase(screen, language string, descriptions ...string) benchCase {
	return benchCase{"text-" + screen, func(b *bench, ctx context.Context) (round, error) {
		var all, targets []truth
		if err := readJSON(corpus+"cases.json", &all); err != nil {
			return nil, err
		}
		file := screen + "@1.png"
		for _, d := range descriptions {
			i := slices.IndexFunc(all, func(t truth) bool { return t.Image == file && t.Query == d })
			if i < 0 {
				return nil, fmt.Errorf("%scases.json has no %q on %s", corpus, d, file)
			}
			targets = append(targets, all[i])
		}
		return func() error {
			ours, theirs, err := inTurn(b,
				func() ([]float64, error) { return b.read(ctx, targets) },
				func() ([]float64, error) { return tesseract(ctx, file, language) })
			if err != nil {
				return err
			}
			b.record(row{"text rung, " + screen + ", first lookup", milliseconds, "Tesseract", within(1)}, ours[0], theirs[0])
			b.record(row{"text rung, " + screen + ", slowest later lookup", milliseconds, "Tesseract", within(0.1)}, slices.Max(ours[1:]), theirs[0])
			return nil
		}, nil
	}}
}

// read times each lookup. The first includes decoding the file, as Tesseract's run does.
func (b *bench) read(ctx context.Context, targets []truth) ([]float64, error) {
	client, err := newClient(b.model.URL, b.emptyDir())
	if err != nil {
		return nil, err
	}
	defer client.Close()
	start := time.Now()
	img, err := readImage(targets[0].Image)
	if err != nil {
		return nil, err
	}
	screen := client.Screen(img, descry.Viewport{})
	var times []float64
	for _, t := range targets {
		match, err := screen.Find(t.Query).Locate(ctx)
		if err != nil {
			return nil, err
		}
		times, start = append(times, since(start)), time.Now()
		if match.Source != fallback.Text || !t.Box.Contains(match.Point) {
			return nil, fmt.Errorf("%q: want the text rung to answer inside %v, got the %s rung at %v", t.Query, t.Box, match.Source, match.Point)
		}
	}
	return times, nil
}

// tesseract times one run on a whole screenshot. It gets one thread, as its own threads only slow it.
func tesseract(ctx context.Context, file, language string) ([]float64, error) {
	cmd := exec.CommandContext(ctx, "tesseract", corpus+file, "stdout", "-l", language)
	cmd.Env = append(os.Environ(), "OMP_THREAD_LIMIT=1")
	start := time.Now()
	if out, err := cmd.CombinedOutput(); err != nil {
		return nil, fmt.Errorf("tesseract: %w: %s", err, out)
	}
	return []float64{since(start)}, nil
}

// cacheEntries times fingerprint.Cache alone, as the rest of a lookup would hide any growth.
func (b *bench) cacheEntries(ctx context.Context) (round, error) {
	img, err := readImage("spreadsheet@1.png")
	if err != nil {
		return nil, err
	}
	frame, err := coords.NewFrame(img, coords.Viewport{})
	if err != nil {
		return nil, err
	}
	box := image.Rect(60, 665, 160, 688) // an order's number
	key, claim := fingerprint.Key{Description: "the order"}, fingerprint.Claim{Box: box, Point: pixel.Center(box)}
	// The other entries are learned on a small crop, which is quicker.
	crop, err := coords.NewFrame(frame.Image.SubImage(box.Inset(-4)), coords.Viewport{})
	if err != nil {
		return nil, err
	}
	other := fingerprint.Claim{Box: crop.Image.Rect.Inset(4), Point: pixel.Center(crop.Image.Rect)}

	var lookups []func() (float64, error)
	for _, entries := range []int{10_000, 100} {
		cache := &fingerprint.Cache{Dir: b.emptyDir()}
		err := cache.Put(ctx, key, frame, claim)
		for i := 1; i < entries && err == nil; i++ {
			err = cache.Put(ctx, fingerprint.Key{Description: fmt.Sprint("order ", i)}, crop, other)
		}
		if err != nil {
			return nil, err
		}
		lookups = append(lookups, func() (float64, error) {
			times := make([]float64, 100)
			for i := range times {
				start := time.Now()
				hit, err := cache.Get(ctx, key, frame, nil)
				if times[i] = since(start); err != nil {
					return 0, err
				}
				if hit.Point != claim.Point {
					return 0, fmt.Errorf("the cache answered %v, not %v", hit.Point, claim.Point)
				}
			}
			return median(times), nil
		})
	}
	return func() error {
		many, few, err := inTurn(b, lookups[0], lookups[1])
		b.record(row{"cache lookup, 10,000 entries", milliseconds, "100 entries", within(1.2)}, many, few)
		return err
	}, nil
}
