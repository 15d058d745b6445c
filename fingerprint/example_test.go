package fingerprint_test

import (
	"context"
	"fmt"
	"image"
	"log"
	"os"

	"golang.org/x/image/font"
	"golang.org/x/image/font/basicfont"
	"golang.org/x/image/math/fixed"

	"github.com/descry/descry/coords"
	"github.com/descry/descry/fingerprint"
)

// screenshot stands in for a capture: a white page with one label on it.
func screenshot(label string, x, y int) *coords.Frame {
	img := image.NewRGBA(image.Rect(0, 0, 320, 200))
	pen := font.Drawer{Dst: img, Src: image.Black, Face: basicfont.Face7x13, Dot: fixed.P(x, y)}
	pen.DrawString(label)
	frame, err := coords.NewFrame(img, coords.Viewport{})
	if err != nil {
		log.Fatal(err)
	}
	return frame
}

func Example() {
	dir, err := os.MkdirTemp("", "cache")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(dir)
	ctx, cache := context.Background(), &fingerprint.Cache{Dir: dir}
	key := fingerprint.Key{Description: "the save button"}

	answer := fingerprint.Claim{Box: image.Rect(36, 36, 72, 54), Point: image.Pt(54, 45)}
	if err := cache.Put(ctx, key, screenshot("Save", 40, 50), answer); err != nil {
		log.Fatal(err)
	}

	hit, err := cache.Get(ctx, key, screenshot("Save", 140, 80), nil)
	fmt.Println(hit.Point, hit.Moved, err)

	_, err = cache.Get(ctx, key, screenshot("Save As", 40, 50), nil)
	fmt.Println(err)
	// Output:
	// (154,75) true <nil>
	// the target has changed or is gone
}
