package browsertest

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"testing"

	"github.com/go-rod/rod"
	"github.com/go-rod/rod/lib/proto"
	"github.com/stretchr/testify/require"

	"github.com/descry/descry/internal/browser"
)

// Setup is one way for screenshot pixels and CSS pixels to differ.
type Setup struct {
	Name string
	// Open loads url in this set-up, in b unless it needs a browser of its own.
	// Every set-up shows the page from (150, 150) to (380, 380) CSS pixels.
	Open func(t testing.TB, b *browser.Browser, url string) *rod.Page
}

const (
	addScrollbars   = `document.documentElement.style.cssText += 'width: 3000px; height: 3000px; overflow: scroll';`
	addViewportTag  = `document.head.insertAdjacentHTML('beforeend', '<meta name=viewport content="width=device-width, initial-scale=1">')`
	dropViewportTag = `document.querySelector('meta[name=viewport]')?.setAttribute('content', 'width=980')`
)

// Setups lists the pixel ratios, zooms and emulations that a click must survive.
func Setups() []Setup {
	var setups []Setup
	for _, dpr := range []float64{1, 1.25, 2, 2.5, 3} {
		setups = append(setups, Setup{fmt.Sprint("DPR ", dpr), scripted(dpr, "")})
	}
	return append(setups,
		Setup{"scrollbars", scripted(1, addScrollbars)},
		Setup{"scrolled", scripted(1.25, addScrollbars+`scrollTo(70, 110)`)},
		Setup{"CSS zoom", scripted(1, `document.documentElement.style.zoom = 1.25`)},
		Setup{"browser zoom", openZoomed},
		Setup{"pinch zoom", openPinched},
		Setup{"mobile", mobile(addViewportTag)},
		Setup{"mobile without viewport tag", mobile(dropViewportTag)},
		Setup{"second client", secondClient(scripted(2, addScrollbars))},
		Setup{"second client, mobile", secondClient(mobile(dropViewportTag))},
	)
}

type opener = func(testing.TB, *browser.Browser, string) *rod.Page

func scripted(dpr float64, js string) opener {
	return func(t testing.TB, b *browser.Browser, url string) *rod.Page {
		page := Open(t, b, url, dpr)
		change(t, page, js)
		return page
	}
}

// change runs js and waits until its effect is drawn.
func change(t testing.TB, page *rod.Page, js string) {
	Eval[any](t, page, js+`; new Promise(requestAnimationFrame).then(() => new Promise(requestAnimationFrame))`)
}

func mobile(js string) opener {
	return func(t testing.TB, b *browser.Browser, url string) *rod.Page {
		page := Open(t, b, "about:blank", 1)
		require.NoError(t, page.SetViewport(&proto.EmulationSetDeviceMetricsOverride{Width: 390, Height: 844, DeviceScaleFactor: 3, Mobile: true}))
		tab := browser.NewTab(page)
		defer tab.Close()
		require.NoError(t, tab.Navigate(t.Context(), url))
		change(t, page, js)
		return page
	}
}

func openZoomed(t testing.TB, _ *browser.Browser, url string) *rod.Page {
	profile := t.TempDir()
	// Each zoom level is a factor of 1.2, and "x" is the default storage partition.
	preferences := fmt.Appendf(nil, `{"partition":{"default_zoom_level":{"x":%v}}}`, math.Log(1.25)/math.Log(1.2))
	require.NoError(t, os.Mkdir(filepath.Join(profile, "Default"), 0o700))
	require.NoError(t, os.WriteFile(filepath.Join(profile, "Default", "Preferences"), preferences, 0o600))
	page := scripted(1, addScrollbars)(t, Browser(t, "--user-data-dir="+profile), url)
	require.InDelta(t, 1.25, Eval[float64](t, page, `devicePixelRatio`), 0.01, "the zoom took effect")
	return page
}

func openPinched(t testing.TB, b *browser.Browser, url string) *rod.Page {
	page := scripted(1, addScrollbars)(t, b, url)
	require.NoError(t, proto.EmulationSetPageScaleFactor{PageScaleFactor: 2}.Call(page))
	// Scrolling to an element pans the visual viewport within the layout viewport.
	change(t, page, `{
		const mark = document.documentElement.appendChild(document.createElement('div'));
		mark.style.cssText = 'position: absolute; left: 90px; top: 60px; width: 1px; height: 1px';
		mark.scrollIntoView({block: 'start', inline: 'start'});
		mark.remove();
	}`)
	require.True(t, Eval[bool](t, page, `visualViewport.scale === 2 && visualViewport.offsetLeft > 0`), "the pinch took effect")
	return page
}

// secondClient joins a page that another connection emulates, and checks at
// the end of the test that the emulation is as it was.
func secondClient(open opener) opener {
	return func(t testing.TB, b *browser.Browser, url string) *rod.Page {
		const emulation = `[devicePixelRatio, innerWidth, innerHeight]`
		owned := open(t, b, url)
		before := Eval[[]float64](t, owned, emulation)
		second, err := browser.Connect(t.Context(), b.URL())
		require.NoError(t, err)
		t.Cleanup(func() {
			require.NoError(t, second.Close())
			require.Equal(t, before, Eval[[]float64](t, owned, emulation), "the owner's emulation")
		})
		page, err := second.Tab(t.Context(), string(owned.TargetID))
		require.NoError(t, err)
		return page
	}
}
