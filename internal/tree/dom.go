package tree

import (
	"cmp"

	"github.com/descry/descry/coords"
	"github.com/descry/descry/internal/read/dom"
	"github.com/descry/descry/internal/scene"
)

// FromDOM returns the root of what the DOM shows, with no text of what touches a mask.
func FromDOM(twigs []*dom.Twig, masks []coords.Box) *Element {
	root := new(Element)
	root.grow(twigs, masks)
	return root
}

func (e *Element) grow(twigs []*dom.Twig, masks []coords.Box) {
	for _, t := range twigs {
		n := t.Element
		child := &Element{
			Kind: kindOf(t), Label: t.Label, Value: t.Value, Options: t.Options, Box: n.Box,
			Checked: n.Checked, Disabled: n.Disabled && t.Part == "control", Selected: t.Selected, Expanded: t.Expanded,
			Secret: t.Secret, Filled: t.Filled, Behind: t.Behind, Offscreen: t.Offscreen, Latent: n.Hidden,
			Node: n, holder: t.Part == "holder", record: t.Record, carrier: t.Carrier,
		}
		for _, mask := range masks {
			if scene.Apart(mask, n.Box) < 0 {
				child.Label, child.Value, child.Options, child.Secret = "", "", nil, !child.holder
				child.Withheld = !n.Editable
			}
		}
		e.add(child)
		child.grow(t.Children, masks)
		if child.Kind == "header" && child.Label == "" && len(child.Children) > 0 { // its name is on the button that sorts it
			child.Label = child.Children[0].Label
		}
	}
}

// kindOf returns the word that people use for a twig's role.
func kindOf(t *dom.Twig) string {
	role := t.Element.Role
	switch t.Part {
	case "text":
		return "text"
	case "holder":
		return cmp.Or(holderKind(role), "panel")
	}
	switch role {
	case "textbox", "searchbox", "spinbutton":
		return "field"
	case "combobox", "listbox":
		return "dropdown"
	case "checkbox", "menuitemcheckbox":
		return "checkbox"
	case "radio", "menuitemradio":
		return "radio button"
	case "menuitem":
		return "menu item"
	case "treeitem":
		return "item"
	case "cell", "gridcell", "rowheader":
		return "cell"
	case "columnheader":
		return "header"
	case "img":
		return cmp.Or(map[string]string{"control": "icon"}[t.Part], "image")
	case "link", "tab", "option", "switch", "slider", "heading":
		return role
	}
	return "button"
}

func holderKind(role string) string {
	return map[string]string{
		"canvas": "canvas", "frame": "frame", "dialog": "dialog", "alertdialog": "dialog", "form": "form", "search": "form",
		"table": "table", "grid": "table", "treegrid": "table", "row": "row", "list": "list", "tree": "list", "listitem": "item",
		"navigation": "menu", "menu": "menu", "menubar": "menu bar", "toolbar": "toolbar", "tablist": "tab bar",
		"complementary": "sidebar", "banner": "top bar", "contentinfo": "footer",
	}[role]
}
