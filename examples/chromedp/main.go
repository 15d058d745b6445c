// Command chromedp clicks buttons on a canvas in a browser that chromedp
// drives: one with descry attached, and one from a screenshot alone.
package main

import (
	"bytes"
	"context"
	"fmt"
	"image/png"
	"log"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/remote"

	"github.com/descry/descry"
	"github.com/descry/descry/examples/internal/board"
)

func main() {
	if err := run(); err != nil {
		log.Fatal(err)
	}
}

func run() error {
	app := board.Serve()
	defer app.Close()
	port, err := board.FreePort()
	if err != nil {
		return err
	}
	ctx, stop, err := launch(context.Background(), port)
	if err != nil {
		return err
	}
	defer stop()
	err = chromedp.Do(ctx, chromedp.EmulateViewport(900, 600, chromedp.EmulateScale(2)), chromedp.Navigate(app.URL))
	if err != nil {
		return err
	}

	d, err := descry.New(descry.Options{})
	if err != nil {
		return err
	}
	defer d.Close()
	if _, err := clickSave(ctx, d, port); err != nil {
		return err
	}
	if err := clickByPixels(ctx, d, "the Export button"); err != nil {
		return err
	}
	clicked, err := chromedp.Run(ctx, chromedp.Evaluate[[]string]("clicked"))
	if err == nil {
		fmt.Println("the page saw clicks on", clicked)
	}
	return err
}

// launch returns a tab of a browser with a debugging port. By default chromedp
// uses a pipe, which no second client can join.
func launch(ctx context.Context, port string) (tab context.Context, stop func(), err error) {
	chrome, err := board.Chrome()
	if err != nil {
		return nil, nil, err
	}
	opts := append(chromedp.DefaultExecAllocatorOptions[:],
		remote.WebSocket, chromedp.Flag("remote-debugging-port", port))
	ctx, stopBrowser := chromedp.NewExecAllocator(ctx, append(opts, chromedp.ExecPath(chrome))...)
	tab, closeTab := chromedp.NewContext(ctx)
	return tab, func() { closeTab(); stopBrowser() }, nil
}

// clickSave attaches to chromedp's tab. The page serves for further lookups.
func clickSave(ctx context.Context, d *descry.Client, port string) (*descry.Page, error) {
	tab := chromedp.FromContext(ctx).Target.TargetID
	page, err := d.Attach(ctx, "127.0.0.1:"+port, string(tab))
	if err != nil {
		return nil, err
	}
	return page, page.Find("the Save button").Click(ctx)
}

// clickByPixels gives descry no access to the browser.
func clickByPixels(ctx context.Context, d *descry.Client, description string) error {
	shot, err := chromedp.Run(ctx, chromedp.CaptureScreenshot())
	if err != nil {
		return err
	}
	img, err := png.Decode(bytes.NewReader(shot))
	if err != nil {
		return err
	}
	viewport, err := chromedp.Run(ctx, chromedp.Evaluate[descry.Viewport]("({width: innerWidth, height: innerHeight})"))
	if err != nil {
		return err
	}
	match, err := d.Screen(img, viewport).Find(description).Locate(ctx)
	if err != nil {
		return err
	}
	return chromedp.Do(ctx, chromedp.MouseClickXY(match.Point.X, match.Point.Y))
}
