package main

import (
	"context"
	"image"
	"io"
	"os"

	"github.com/spf13/cobra"

	"github.com/descry/descry"
	"github.com/descry/descry/internal/engine"
	"github.com/descry/descry/internal/imagefile"
	"github.com/descry/descry/internal/setting"
)

// source says where a command looks: in a file, a new browser or a running one.
type source struct {
	image, url, cdp, tab string
	// opts holds the flags alone. No variable says what an image shows.
	opts descry.Options
	// takesImage is set if the command has --image.
	takesImage bool
}

// flags adds those of a command that looks things up on a live page.
func (s *source) flags(cmd *cobra.Command) {
	f, o := cmd.Flags(), &s.opts
	lookupFlags(cmd, o)
	f.StringVar(&s.url, "url", "", "open this `URL` or file in a new Chromium")
	f.StringVar(&s.cdp, "cdp", "", "attach to the Chromium at this http:// or ws:// `address`")
	f.StringVar(&s.tab, "tab", "", "with --cdp, the tab's `id or URL`")
	f.Var(parsed[descry.Viewport]{&o.Viewport, setting.Viewport, "WxH"}, "viewport", "size in CSS pixels (for --url, DESCRY_VIEWPORT; default 1280x800)")
	f.Var(parsed[float64]{&o.DPR, setting.Ratio, "number"}, "dpr", "device pixel ratio (for --url, DESCRY_DPR; default 1)")
	launchFlags(cmd, o)
}

func (s *source) imageFlag(cmd *cobra.Command) {
	s.takesImage = true
	cmd.Flags().StringVar(&s.image, "image", "", "look in this PNG, JPEG or WebP `file`; - is standard input")
}

// client checks the flags, and that out, which may be empty, is not the screenshot itself. It returns a client for them.
func (s *source) client(out string) (*descry.Client, error) {
	if err := s.check(); err != nil {
		return nil, err
	}
	in, _ := os.Stat(s.image) // loading it reports any failure
	if existing, err := os.Stat(out); err == nil && os.SameFile(in, existing) {
		return nil, usagef("--out would overwrite the screenshot %s; name another file", s.image)
	}
	return newClient(s.opts)
}

// launchFlags adds the flags of every command that may launch a browser.
func launchFlags(cmd *cobra.Command, o *descry.Options) {
	f := cmd.Flags()
	f.StringVar(&o.Chrome, "chrome", "", "`path` of the browser to launch (DESCRY_CHROME)")
	f.BoolVar(&o.Headed, "headed", false, "show the browser that is launched (DESCRY_HEADED)")
	f.StringArrayVar(&o.BrowserFlags, "browser-flag", nil, "`flag` to launch the browser with, such as --lang=de; may be repeated (DESCRY_BROWSER_FLAGS)")
}

// check reports flags that contradict each other.
func (s *source) check() error {
	choices := "--url and --cdp"
	if s.takesImage {
		choices = "--image, " + choices
	}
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
	case s.cdp != "" && (s.opts.DPR != 0 || s.opts.Viewport != descry.Viewport{}):
		return usagef("--cdp leaves the browser's viewport as it is; drop --dpr and --viewport")
	}
	return nil
}

func (s *source) page(ctx context.Context, d *descry.Client) (*descry.Page, error) {
	if s.cdp != "" {
		return d.Attach(ctx, s.cdp, s.tab)
	}
	page, err := (*engine.Client)(d).Open(ctx, s.url)
	return (*descry.Page)(page), err
}

// open returns the live page, or else the screen.
func (s *source) open(cmd *cobra.Command, d *descry.Client) (*engine.Page, *engine.Screen, error) {
	if s.image == "" {
		page, err := s.page(cmd.Context(), d)
		return (*engine.Page)(page), nil, err
	}
	screen, err := s.screen(d, cmd.InOrStdin())
	return nil, (*engine.Screen)(screen), err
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
	viewport := s.opts.Viewport
	if s.opts.DPR != 0 && viewport.Width == 0 {
		viewport.Width = float64(img.Bounds().Dx()) / s.opts.DPR
	}
	return d.Screen(img, viewport), nil
}
