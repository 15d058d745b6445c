package main

import (
	"context"
	"errors"
	"fmt"
	"image"
	"io"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/descry/descry"
	"github.com/descry/descry/internal/engine"
	"github.com/descry/descry/internal/imagefile"
)

// source says where a command looks: in a file, a new browser or a running one.
type source struct {
	image, url, cdp, tab string
	viewport             descry.Viewport
	dpr                  float64
}

// browserFlags adds the flags that choose a live page.
func (s *source) browserFlags(cmd *cobra.Command, o *descry.Options) {
	f := cmd.Flags()
	f.StringVar(&s.url, "url", "", "open this `URL` or file in a new headless Chromium")
	f.StringVar(&s.cdp, "cdp", "", "attach to the Chromium at this http:// or ws:// `address`")
	f.StringVar(&s.tab, "tab", "", "with --cdp, the tab's `id or URL`")
	f.Var(parsed[descry.Viewport]{&s.viewport, parseViewport, "WxH"}, "viewport", "size in CSS pixels (default 1280x800 for --url)")
	f.Var(parsed[float64]{&s.dpr, parseDPR, "number"}, "dpr", "device pixel ratio (default 1)")
	f.StringVar(&o.Chrome, "chrome", "", "`path` of the browser to launch (DESCRY_CHROME)")
}

func parseViewport(s string) (v descry.Viewport, err error) {
	_, err = fmt.Sscanln(strings.NewReplacer("x", " ", "X", " ", "×", " ", ",", " ").Replace(s), &v.Width, &v.Height)
	if err != nil || !(min(v.Width, v.Height) >= 1 && max(v.Width, v.Height) <= 16384) {
		return v, errors.New("give a width and a height up to 16384, such as 1280x800")
	}
	return v, nil
}

func parseDPR(s string) (float64, error) {
	dpr, err := strconv.ParseFloat(s, 64)
	if err != nil || !(dpr >= 0.1 && dpr <= 10) {
		return 0, errors.New("give a number from 0.1 to 10, such as 2")
	}
	return dpr, nil
}

// check reports flags that contradict each other. Choices names those of which
// the command needs one.
func (s *source) check(choices string) error {
	given := 0
	for _, v := range [...]string{s.image, s.url, s.cdp} {
		if v != "" {
			given++
		}
	}
	switch {
	case given != 1:
		return usagef("give exactly one of %s", choices)
	case s.tab != "" && s.cdp == "":
		return usagef("--tab goes with --cdp")
	case s.cdp != "" && (s.dpr != 0 || s.viewport != descry.Viewport{}):
		return usagef("--cdp leaves the browser's viewport as it is; drop --dpr and --viewport")
	}
	return nil
}

func (s *source) page(ctx context.Context, d *descry.Client) (*descry.Page, error) {
	if s.cdp != "" {
		return d.Attach(ctx, s.cdp, s.tab)
	}
	page, err := (*engine.Client)(d).Open(ctx, s.url, s.viewport, s.dpr)
	return (*descry.Page)(page), err
}

// masksSuitImages refuses a mask that could not be honoured.
func masksSuitImages(cfg engine.Config) error {
	if len(cfg.MaskSelectors) > 0 {
		return usagef("mask %q needs a live page; mask an image with x,y,width,height", cfg.MaskSelectors[0])
	}
	return nil
}

func (s *source) screen(d *descry.Client, stdin io.Reader) (*descry.Screen, error) {
	if err := masksSuitImages((*engine.Client)(d).Config()); err != nil {
		return nil, err
	}
	load := imagefile.Load
	if s.image == "-" {
		load = func(string) (image.Image, error) { return imagefile.Decode(stdin) }
	}
	img, err := load(s.image)
	if err != nil {
		return nil, exit{exitUsage, err}
	}
	viewport := s.viewport
	if s.dpr != 0 && viewport.Width == 0 {
		viewport.Width = float64(img.Bounds().Dx()) / s.dpr
	}
	return d.Screen(img, viewport), nil
}
