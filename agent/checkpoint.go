package agent

import (
	"context"
	"encoding/json"
	"maps"
	"net/url"
	"slices"
	"strings"

	"github.com/descry/descry/internal/browser"
)

type object = map[string]any

// checkpoint is what a browser knows of a session. It stays in memory.
type checkpoint struct {
	address string
	origins []string
	// cookies are kept as the browser gave them, since their fields vary by version.
	cookies []object
	storage []map[string]string // local, then session
}

func save(ctx context.Context, tab *browser.Tab, origins []string) (*checkpoint, error) {
	main, err := tab.MainFrame(ctx)
	if err != nil {
		return nil, err
	}
	c := &checkpoint{origins: origins}
	var state struct {
		Address string
		Storage []map[string]string
	}
	if err := main.Eval(ctx, `() => {
		const copy = (name) => { try { return Object.fromEntries(Object.entries(window[name])) } catch { return null } };
		return {address: location.href, storage: ['localStorage', 'sessionStorage'].map(copy)};
	}`, &state); err != nil {
		return nil, err
	}
	c.address, c.storage = state.Address, state.Storage
	c.cookies, err = c.jar(ctx, tab)
	return c, err
}

// jar returns the cookies of the allowed origins. Other sites' are not the run's to touch.
func (c *checkpoint) jar(ctx context.Context, tab *browser.Tab) ([]object, error) {
	var all struct{ Cookies []object }
	err := tab.Do(ctx, "Network.getAllCookies", nil, &all)
	return slices.DeleteFunc(all.Cookies, func(cookie object) bool {
		domain, _ := cookie["domain"].(string)
		return !slices.ContainsFunc(c.origins, func(origin string) bool {
			u, err := url.Parse(origin)
			return err == nil && (u.Hostname() == domain || strings.HasPrefix(domain, ".") && strings.HasSuffix("."+u.Hostname(), domain))
		})
	}), err
}

func (c *checkpoint) restore(ctx context.Context, tab *browser.Tab) error {
	_ = tab.Do(ctx, "Page.handleJavaScriptDialog", object{"accept": false}, nil) // fails if none is open
	// A page may write its state as it is left, so it goes first.
	if err := tab.Navigate(ctx, "about:blank"); err != nil {
		return err
	}
	if err := c.restoreCookies(ctx, tab); err != nil {
		return err
	}
	// Storage can be written only from its origin, and must be before the app reads it.
	var script struct{ Identifier string }
	if err := tab.Do(ctx, "Page.addScriptToEvaluateOnNewDocument", object{"source": c.storageScript()}, &script); err != nil {
		return err
	}
	defer func() {
		_ = tab.Do(ctx, "Page.removeScriptToEvaluateOnNewDocument", object{"identifier": script.Identifier}, nil)
	}()
	return tab.Navigate(ctx, c.address)
}

func (c *checkpoint) restoreCookies(ctx context.Context, tab *browser.Tab) error {
	now, err := c.jar(ctx, tab)
	if err != nil {
		return err
	}
	for _, cookie := range now {
		maps.DeleteFunc(cookie, func(field string, _ any) bool {
			return !slices.Contains([]string{"name", "domain", "path", "partitionKey"}, field)
		})
		if err := tab.Do(ctx, "Network.deleteCookies", cookie, nil); err != nil {
			return err
		}
	}
	return tab.Do(ctx, "Network.setCookies", object{"cookies": append([]object{}, c.cookies...)}, nil)
}

func (c *checkpoint) storageScript() string {
	data, _ := json.Marshal([]any{c.address, c.storage}) // strings always encode
	return `((address, saved) => {
		if (window !== top || new URL(address).origin !== location.origin) return;
		['localStorage', 'sessionStorage'].forEach((name, i) => {
			if (!saved[i]) return;
			window[name].clear();
			for (const [key, value] of Object.entries(saved[i])) window[name].setItem(key, value);
		});
	})(...` + string(data) + `)`
}
