// Command playwright clicks buttons on a canvas in a browser that playwright-go
// drives: one with descry attached, and one from a screenshot alone.
package main

import (
	"bytes"
	"context"
	"fmt"
	"image/png"
	"log"

	"github.com/mxschmitt/playwright-go"

	"github.com/descry/descry"
	"github.com/descry/descry/examples/internal/board"
)

func main() {
	if err := run(context.Background()); err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context) error {
	app := board.Serve()
	defer app.Close()
	pw, err := playwright.Run()
	if err != nil {
		return fmt.Errorf("start Playwright (make examples sets up its driver): %w", err)
	}
	defer func() { _ = pw.Stop() }() // ends the browser too
	port, err := board.FreePort()
	if err != nil {
		return err
	}
	browser, err := launch(pw, port)
	if err != nil {
		return err
	}
	tab, err := browser.NewPage(playwright.BrowserNewPageOptions{DeviceScaleFactor: new(2.0)})
	if err != nil {
		return err
	}
	if _, err := tab.Goto(app.URL); err != nil {
		return err
	}

	d, err := descry.New(descry.Options{})
	if err != nil {
		return err
	}
	defer d.Close()
	if _, err := clickSave(ctx, d, port, tab); err != nil {
		return err
	}
	if err := clickByPixels(ctx, d, tab, "the Export button"); err != nil {
		return err
	}
	clicked, err := tab.Evaluate("clicked")
	if err == nil {
		fmt.Println("the page saw clicks on", clicked)
	}
	return err
}

// launch adds a debugging port. Playwright keeps its own pipe, which no second
// client can join.
func launch(pw *playwright.Playwright, port string) (playwright.Browser, error) {
	chrome, err := board.Chrome()
	if err != nil {
		return nil, err
	}
	return pw.Chromium.Launch(playwright.BrowserTypeLaunchOptions{
		ExecutablePath: &chrome,
		Args:           []string{"--remote-debugging-port=" + port},
	})
}

// clickSave attaches to Playwright's tab. The page serves for further lookups.
func clickSave(ctx context.Context, d *descry.Client, port string, tab playwright.Page) (*descry.Page, error) {
	page, err := d.Attach(ctx, "127.0.0.1:"+port, tab.URL())
	if err != nil {
		return nil, err
	}
	return page, page.Find("the Save button").Click(ctx)
}

// clickByPixels gives descry no access to the browser.
func clickByPixels(ctx context.Context, d *descry.Client, tab playwright.Page, description string) error {
	shot, err := tab.Screenshot(playwright.PageScreenshotOptions{Animations: playwright.ScreenshotAnimationsDisabled})
	if err != nil {
		return err
	}
	img, err := png.Decode(bytes.NewReader(shot))
	if err != nil {
		return err
	}
	size := tab.ViewportSize()
	viewport := descry.Viewport{Width: float64(size.Width), Height: float64(size.Height)}
	match, err := d.Screen(img, viewport).Find(description).Locate(ctx)
	if err != nil {
		return err
	}
	// An app that polls the mouse once a frame misses an instant click.
	return tab.Mouse().Click(match.Point.X, match.Point.Y, playwright.MouseClickOptions{Delay: new(50.0)})
}
