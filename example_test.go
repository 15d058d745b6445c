package descry_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"image"
	"image/png"
	"log"
	"net/url"
	"os"
	"time"

	"github.com/disintegration/imaging"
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

// openPage loads a page in a new browser, and returns it with the function that closes that.
func openPage(opts descry.Options, html string) (*descry.Page, func()) {
	opts.Dir = must(os.MkdirTemp("", "descry")) // leave Dir unset to use .descry in your project
	d := must(descry.New(opts))
	page := must(d.Open(context.Background(), "data:text/html,"+url.PathEscape(html)))
	return page, func() {
		d.Close()
		os.RemoveAll(opts.Dir)
	}
}

// readPNG decodes a PNG file.
func readPNG(path string) image.Image {
	return must(png.Decode(bytes.NewReader(must(os.ReadFile(path)))))
}

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

// The browser that Open launches can stand in for a phone.
func ExampleOptions() {
	page, done := openPage(descry.Options{
		Viewport:     descry.Viewport{Width: 390, Height: 844},
		DPR:          3,
		BrowserFlags: []string{"--user-agent=Phone"},
	}, `<script>document.write(`+"`<p>Screen: ${innerWidth}x${innerHeight} at ${devicePixelRatio} on ${navigator.userAgent}`"+`)</script>`)
	defer done()

	fmt.Println(page.Find("the text").Selector("p").Text(context.Background()))
	// Output: Screen: 390x844 at 3 on Phone <nil>
}

func ExamplePage_See() {
	page, done := openPage(descry.Options{}, `<ul><li>Milk <button>Add</button><li>Tea <button>Add</button></ul>`)
	defer done()

	for _, e := range must(page.See(context.Background())) {
		if e.Kind == "button" {
			fmt.Println(e.Description)
		}
	}
	// Output:
	// the Add button next to "Milk"
	// the Add button next to "Tea"
}

func ExampleScreen_See() {
	d := must(descry.New(descry.Options{}))
	defer d.Close()
	toolbar := imaging.Crop(readPNG("testdata/screens/corpus/konva@1.png"), image.Rect(290, 4, 412, 52))

	for _, e := range must(d.Screen(toolbar, descry.Viewport{}).See(context.Background())) {
		fmt.Println(e.Kind, "-", e.Description)
	}
	// Output:
	// icon - the scissors icon
	// icon - the copy icon
	// icon - the trash icon
}

// A picture that was cut from a screenshot at one pixel ratio is found at another.
func ExampleLocator_Like() {
	dir := must(os.MkdirTemp("", "descry"))
	defer os.RemoveAll(dir)
	d := must(descry.New(descry.Options{Dir: dir}))
	defer d.Close()
	gear := imaging.Crop(readPNG("testdata/screens/corpus/konva@2.png"), image.Rect(2468, 28, 2524, 84))
	screen := d.Screen(readPNG("testdata/screens/corpus/konva@1.png"), descry.Viewport{})

	match, err := screen.Find("the settings").Like(gear).Locate(context.Background())
	fmt.Println(int(match.Point.X), int(match.Point.Y), err)
	// Output: 1248 28 <nil>
}

// Count and WaitCount go by the same list as All.
func ExampleLocator_All() {
	ctx := context.Background()
	page, done := openPage(descry.Options{}, `<ul><li>Milk <button>Remove</button><li>Tea <button>Remove</button></ul>
		<script>onclick = (e) => setTimeout(() => e.target.parentNode.remove(), 50)</script>`)
	defer done()

	buttons := page.Find("the Remove buttons")
	for _, match := range must(buttons.All(ctx)) {
		fmt.Println(match.Label)
	}
	fmt.Println(page.Find("Remove in the row of Tea").Click(ctx))
	fmt.Println(buttons.WaitCount(ctx, 1))
	fmt.Println(buttons.Count(ctx))
	// Output:
	// Remove
	// Remove
	// <nil>
	// <nil>
	// 1 <nil>
}

// IsChecked and IsEnabled read a state at once, and WaitChecked waits for one.
func ExampleLocator_IsChecked() {
	ctx := context.Background()
	page, done := openPage(descry.Options{}, `<label><input type=checkbox onchange="pay.disabled = !checked">I agree</label>
		<button id=pay disabled>Pay</button>`)
	defer done()

	agree, pay := page.Find("the I agree checkbox"), page.Find("the Pay button")
	fmt.Println(must(agree.IsChecked(ctx)), must(pay.IsEnabled(ctx)))
	fmt.Println(agree.Click(ctx), agree.WaitChecked(ctx, true))
	fmt.Println(must(agree.IsChecked(ctx)), must(pay.IsEnabled(ctx)))
	// Output:
	// false false
	// <nil> <nil>
	// true true
}

func ExampleLocator_Table() {
	page, done := openPage(descry.Options{}, `<table><caption>Orders</caption>
		<tr><th>Order<th>Total<tr><td>1041<td>$5<tr><td>1042<td>$9</table>`)
	defer done()

	fmt.Println(page.Find("the Orders table").Table(context.Background()))
	// Output: [[Order Total] [1041 $5] [1042 $9]] <nil>
}

// WaitText waits for the page to show what it was given.
func ExampleLocator_Upload() {
	ctx := context.Background()
	page, done := openPage(descry.Options{}, `<button onclick="chooser.click()">Attach</button>
		<input id=chooser type=file hidden onchange="chosen.textContent = files[0].name">
		<dl><dt>Attached<dd id=chosen>nothing</dl>`)
	defer done()

	fmt.Println(page.Find("the Attach button").Upload(ctx, []string{"LICENSE"}))
	fmt.Println(page.Find("the Attached value").WaitText(ctx, "LICENSE"))
	// Output:
	// <nil>
	// <nil>
}

// AcceptDialog, DismissDialog and AnswerDialog each return the dialog's message.
func ExamplePage_AcceptDialog() {
	ctx := context.Background()
	page, done := openPage(descry.Options{}, `<h1>Draft</h1>
		<button onclick="if (confirm('Publish it?')) document.querySelector('h1').append(' (published)')">Publish</button>
		<button onclick="document.querySelector('h1').textContent = prompt('New title?')">Rename</button>`)
	defer done()

	fmt.Println(page.Find("Publish").Click(ctx), must(page.DismissDialog(ctx)))
	fmt.Println(page.Find("Rename").Click(ctx), must(page.AnswerDialog(ctx, "Plans")))
	fmt.Println(page.Find("Publish").Click(ctx), must(page.AcceptDialog(ctx)))
	fmt.Println(page.Find("the heading").Text(ctx))
	// Output:
	// <nil> Publish it?
	// <nil> New title?
	// <nil> Publish it?
	// Plans (published) <nil>
}

func ExamplePage_Popup() {
	ctx := context.Background()
	page, done := openPage(descry.Options{}, `<button onclick="window.open().document.body.innerHTML = '<h1>Invoice 1042</h1>'">Preview</button>`)
	defer done()

	popup := must(page.Popup(ctx, func() error { return page.Find("Preview").Click(ctx) }))
	fmt.Println(popup.Find("the heading").Text(ctx))
	// Output: Invoice 1042 <nil>
}
