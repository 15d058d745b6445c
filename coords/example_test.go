package coords_test

import (
	"fmt"
	"image"
	"log"

	"github.com/descry/descry/coords"
)

// A model's box goes to image pixels, and from there to the viewport.
func Example() {
	frame, err := coords.NewFrame(image.NewRGBA(image.Rect(0, 0, 2560, 1600)), coords.Viewport{Width: 1280, Height: 800})
	if err != nil {
		log.Fatal(err)
	}
	pixels, err := coords.NormBox{X1: 0.5, Y1: 0.25, X2: 0.75, Y2: 0.5}.In(frame.Image.Rect)
	fmt.Println(pixels, frame.Box(pixels).Center(), err)
	// Output: (1280,400)-(1920,800) {800 300} <nil>
}
