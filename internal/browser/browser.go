// Package browser is descry's layer over the Chrome DevTools Protocol: it
// launches or joins a browser, runs scripts in frames and sends input. No call
// hangs, whatever the page does.
package browser

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"sync"

	"github.com/go-rod/rod"
	"github.com/go-rod/rod/lib/proto"

	"github.com/descry/descry/coords"
)

// Browser is a connection to a Chromium. It is safe for concurrent use.
type Browser struct {
	url        string
	defaultTab string
	hangUp     func() error
	rod        *rod.Browser
	process    *process // nil unless we launched it
	closing    sync.Once
}

// URL returns the browser's WebSocket endpoint.
func (b *Browser) URL() string { return b.url }

// Rod returns rod's handle on the browser. It emulates no device.
func (b *Browser) Rod() *rod.Browser { return b.rod }

// Close ends a launched browser, and only disconnects from any other.
func (b *Browser) Close() (err error) {
	b.closing.Do(func() {
		defer func() { _ = b.hangUp() }()
		if b.process != nil {
			ctx, cancel := context.WithTimeout(context.Background(), exitTimeout)
			defer cancel()
			_ = b.rod.Context(ctx).Close() // it may exit before it replies; stop makes sure
			err = b.process.stop(exitTimeout)
		}
	})
	return err
}

// Alive reports whether the browser still takes commands. One that is only slow does.
func (b *Browser) Alive(ctx context.Context) bool { return alive(ctx, b.rod) }

// Alive reports whether the tab is open, in a browser that still takes commands.
func (t *Tab) Alive(ctx context.Context) bool { return !t.Closed() && alive(ctx, t.page.Browser()) }

func alive(ctx context.Context, b *rod.Browser) bool {
	ctx, cancel := context.WithTimeout(ctx, callTimeout)
	defer cancel()
	err := Do(ctx, b, "", "Browser.getVersion", nil, nil)
	return err == nil || ctx.Err() != nil
}

// The default viewport, in CSS pixels.
const DefaultWidth, DefaultHeight = 1280, 800

// Open loads url in a new tab. A zero viewport means the default, a zero dpr 1.
// The page outlives ctx.
func (b *Browser) Open(ctx context.Context, url string, viewport coords.Viewport, dpr float64) (*rod.Page, error) {
	width, height, dpr := cmp.Or(viewport.Width, DefaultWidth), cmp.Or(viewport.Height, DefaultHeight), cmp.Or(dpr, 1)
	if ok := width >= 1 && height >= 1 && dpr > 0 && width*height*dpr*dpr <= 100e6; !ok {
		return nil, fmt.Errorf("a %gx%g viewport at DPR %g is not a size between 1 pixel and 100 megapixels", width, height, dpr)
	}
	// In a window of its own, the tab neither hides others nor is hidden by them.
	create, cancel := context.WithTimeout(ctx, callTimeout)
	defer cancel()
	target, err := proto.TargetCreateTarget{URL: "about:blank", NewWindow: true}.Call(b.rod.Context(create))
	if err != nil {
		return nil, fmt.Errorf("open a tab: %w", err)
	}
	page, err := attach(ctx, b.rod, target.TargetID)
	if err == nil {
		tab := NewTab(page)
		defer tab.Close()
		metrics := proto.EmulationSetDeviceMetricsOverride{Width: int(math.Round(width)), Height: int(math.Round(height)), DeviceScaleFactor: dpr}
		if err = tab.Do(ctx, metrics.ProtoReq(), metrics, nil); err == nil {
			err = tab.Navigate(ctx, url)
		}
	}
	if err != nil {
		Cleanup(ctx, func(ctx context.Context) {
			_, _ = proto.TargetCloseTarget{TargetID: target.TargetID}.Call(b.rod.Context(ctx))
		})
		return nil, err
	}
	return page, nil
}

// Tab returns the open tab with the given id or URL or, failing that, the one
// whose URL contains it. An empty string stands for the only tab.
func (b *Browser) Tab(ctx context.Context, idOrURL string) (*rod.Page, error) {
	list, cancel := context.WithTimeout(ctx, callTimeout)
	defer cancel()
	all, err := targets(list, b.rod, "page")
	if err != nil {
		return nil, fmt.Errorf("list the browser's tabs: %w", err)
	}
	tab, err := pickTab(all, cmp.Or(strings.TrimSpace(idOrURL), b.defaultTab))
	if err != nil {
		return nil, err
	}
	return attach(ctx, b.rod, proto.TargetTargetID(tab.TargetID))
}

func pickTab(all []target, want string) (target, error) {
	var exact, partial []target
	for _, tab := range all {
		// Selenium's window handles are target ids, once with this prefix.
		if strings.EqualFold(tab.TargetID, strings.TrimPrefix(want, "CDwindow-")) || tab.URL == want || tab.URL == want+"/" {
			exact = append(exact, tab)
		} else if strings.Contains(tab.URL, want) && !strings.HasPrefix(tab.URL, "devtools://") {
			partial = append(partial, tab)
		}
	}
	if len(exact) == 0 {
		exact = partial
	}
	switch {
	case len(exact) == 1:
		return exact[0], nil
	case len(all) == 0:
		return target{}, errors.New("the browser has no open tab")
	case len(exact) == 0:
		return target{}, fmt.Errorf("no tab matches %q; the open tabs are:%s", want, listTabs(all))
	}
	return target{}, fmt.Errorf("%d tabs match; pick one by its id or URL (--tab):%s", len(exact), listTabs(exact))
}

func listTabs(tabs []target) string {
	var list strings.Builder
	for _, tab := range tabs {
		fmt.Fprintf(&list, "\n  %s  %.200s", tab.TargetID, tab.URL)
	}
	return list.String()
}

// attach uses the browser's own context, since rod keeps it in the page.
func attach(ctx context.Context, b *rod.Browser, id proto.TargetTargetID) (*rod.Page, error) {
	ctx, cancel := context.WithTimeoutCause(ctx, callTimeout, ErrUnresponsive)
	defer cancel()
	var page *rod.Page
	err := interruptible(ctx, func() (err error) {
		page, err = b.PageFromTarget(id)
		return err
	})
	if err != nil {
		return nil, fmt.Errorf("attach to the tab: %w", err)
	}
	return page, nil
}

// target is a tab, or a frame that runs in a process of its own.
type target struct{ TargetID, Type, URL, ParentFrameID, OpenerID string }

func targets(ctx context.Context, b *rod.Browser, kind string) ([]target, error) {
	var res struct{ TargetInfos []target }
	if err := Do(ctx, b, "", "Target.getTargets", nil, &res); err != nil {
		return nil, err
	}
	return slices.DeleteFunc(res.TargetInfos, func(t target) bool { return t.Type != kind }), nil
}
