package descry_test

import (
	"context"
	"errors"
	"fmt"
	"image/png"
	"log"
	"os"
	"time"

	"github.com/go-rod/rod"

	"github.com/descry/descry"
)

func Example() {
	ctx := context.Background()
	dir, err := os.MkdirTemp("", "descry") // leave Dir unset to use .descry in your project
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(dir)
	d, err := descry.New(descry.Options{Dir: dir, Heal: "on"})
	if err != nil {
		log.Fatal(err)
	}
	defer d.Close()
	page, err := d.Open(ctx, `data:text/html,<table>
		<tr><td>Order 1041<td><button>Edit</button>
		<tr><td>Order 1042<td><button onclick="note.append('Editing 1042')">Edit</button></table><h1 id=note></h1>`)
	if err != nil {
		log.Fatal(err)
	}

	fmt.Println(page.Find("Edit in the row of Order 1042").Click(ctx))
	fmt.Println(page.Find("the heading").Selector("#note").Text(ctx))

	err = page.Find("Edit").Click(ctx, descry.Timeout(time.Millisecond))
	fmt.Println(errors.Is(err, descry.ErrAmbiguous))
	// Output:
	// <nil>
	// Editing 1042 <nil>
	// true
}

// A saved screenshot needs no browser. Here the model's replies come from files.
func ExampleClient_Screen() {
	file, err := os.Open("testdata/screens/demo/scene.png")
	if err != nil {
		log.Fatal(err)
	}
	defer file.Close()
	img, err := png.Decode(file)
	if err != nil {
		log.Fatal(err)
	}
	dir, err := os.MkdirTemp("", "descry")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(dir)
	d, err := descry.New(descry.Options{Dir: dir, Replay: "testdata/screens/demo/replies", Rungs: []string{"model"}})
	if err != nil {
		log.Fatal(err)
	}
	defer d.Close()
	screen := d.Screen(img, descry.Viewport{})

	match, err := screen.Find("the red ball").Locate(context.Background())
	fmt.Println(match.Point, match.Source, err)

	_, err = screen.Find("the yellow cube").Locate(context.Background())
	if refusal, ok := errors.AsType[*descry.Error](err); ok {
		fmt.Println(refusal.Outcome, refusal.Verdicts[0].Rung)
	}
	// Output:
	// {635.5 315.5} model <nil>
	// not_found model
}

func ExampleClient_Page() {
	browser := rod.New().ControlURL(os.Getenv("CHROME_WS")).MustConnect()
	d, err := descry.New(descry.Options{})
	if err != nil {
		log.Fatal(err)
	}
	defer d.Close()
	page := d.Page(browser.MustPage("http://localhost:3000"))
	edge := page.Find("the Owner column header").At(1, 0.5)
	if err := edge.DragTo(context.Background(), edge.Offset(80, 0)); err != nil {
		log.Print(err)
	}
}

func ExampleClient_Attach() {
	ctx := context.Background()
	d, err := descry.New(descry.Options{})
	if err != nil {
		log.Fatal(err)
	}
	defer d.Close()
	page, err := d.Attach(ctx, "http://127.0.0.1:9222", "/editor")
	if err == nil {
		err = page.Find("Apply").In(page.Find("the Filters panel")).Click(ctx, descry.Hold("Shift"))
	}
	if err != nil {
		log.Print(err)
	}
}

func ExamplePage_See() {
	ctx := context.Background()
	d, err := descry.New(descry.Options{})
	if err != nil {
		log.Fatal(err)
	}
	defer d.Close()
	page, err := d.Open(ctx, `data:text/html,<ul><li>Milk <button>Add</button><li>Tea <button>Add</button></ul>`)
	if err != nil {
		log.Fatal(err)
	}
	elements, err := page.See(ctx)
	if err != nil {
		log.Fatal(err)
	}
	for _, e := range elements {
		if e.Kind == "button" {
			fmt.Println(e.Description)
		}
	}
	// Output:
	// the Add button next to "Milk"
	// the Add button next to "Tea"
}
