//go:build ignore

// Chrome prints the path of the browser that descry would launch, for the
// clients' tests to launch too.
package main

import (
	"fmt"
	"log"
	"os"

	"github.com/descry/descry/internal/browser"
)

func main() {
	path, err := browser.Find(os.Getenv("DESCRY_CHROME"))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(path)
}
