package descry

import (
	"github.com/go-rod/rod"

	"github.com/descry/descry/internal/engine"
)

// Page is a live browser tab. It is safe for concurrent use; gestures on one
// tab take turns.
type Page engine.Page

func (p *Page) engine() *engine.Page { return (*engine.Page)(p) }

// Find returns a locator for what description names, such as "the Save button"
// or "Edit in the row of Order 1042". Nothing is looked up until it is used.
func (p *Page) Find(description string) Locator {
	return Locator{page: p, target: engine.Target{Description: description}}
}

// Rod returns the rod page, for navigation, scripts and dialogs.
func (p *Page) Rod() *rod.Page { return p.engine().Rod() }

// Screen is a saved screenshot. Its locators can only Locate and read Text.
type Screen engine.Screen

// Find is like [Page.Find].
func (s *Screen) Find(description string) Locator {
	return Locator{screen: s, target: engine.Target{Description: description}}
}
