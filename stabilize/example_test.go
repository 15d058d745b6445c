package stabilize_test

import (
	"context"
	"fmt"
	"image"
	"log"
	"os"

	"github.com/go-rod/rod"

	"github.com/descry/descry/stabilize"
)

func ExampleCapture() {
	page := rod.New().ControlURL(os.Getenv("CHROME_WS")).MustConnect().MustPage("http://localhost:3000")
	frame, err := stabilize.Capture(context.Background(), page, stabilize.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("to click pixel 200,100, send input to", frame.Point(image.Pt(200, 100)))
	fmt.Println("regions that never settled:", frame.Moving)
}
