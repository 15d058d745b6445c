// Command screenshot prints where something is in a PNG, in image pixels.
//
//	go run ./screenshot ../testdata/screens/corpus/konva@1.png "the Save button"
package main

import (
	"context"
	"fmt"
	"image/png"
	"log"
	"os"

	"github.com/descry/descry"
)

func main() {
	if len(os.Args) != 3 {
		log.Fatal("usage: screenshot FILE.png DESCRIPTION")
	}
	if err := run(os.Args[1], os.Args[2]); err != nil {
		log.Fatal(err)
	}
}

func run(path, description string) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	img, err := png.Decode(file)
	if err != nil {
		return fmt.Errorf("read %s: %w", path, err)
	}
	d, err := descry.New(descry.Options{})
	if err != nil {
		return err
	}
	defer d.Close()
	match, err := d.Screen(img, descry.Viewport{}).Find(description).Locate(context.Background())
	if err == nil {
		fmt.Println(match.Point.X, match.Point.Y)
	}
	return err
}
