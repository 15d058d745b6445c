// Package heal knows an element again after its selector broke or drifted, tells
// it from look-alikes, and stores what it learned. It drives no browser.
package heal

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/descry/descry/internal/query"
	"github.com/descry/descry/internal/read/dom"
)

// Traits are what an element is known by.
type Traits struct {
	Role string `json:"role"`
	// Name leaves out badges and counts.
	Name string `json:"name"`
	// Icon names its picture, or is a checksum of one that has no name. Looks
	// is the class of icon that its pixels show.
	Icon  string `json:"icon,omitempty"`
	Looks string `json:"looks,omitempty"`
	// Bare is set if it shows no words.
	Bare bool `json:"bare,omitempty"`
	// Zone is the part of the page, and Title that of its card, form or section.
	Zone  string `json:"zone,omitempty"`
	Title string `json:"title,omitempty"`
	// Language is the one that the page declares for it, without its region.
	Language string `json:"language,omitempty"`

	Tag        string            `json:"tag"`
	ID         string            `json:"id,omitempty"`
	Classes    string            `json:"classes,omitempty"`
	Path       string            `json:"path"`
	Attributes map[string]string `json:"attributes,omitempty"`
}

// TraitsOf returns the traits of c.
func TraitsOf(c *dom.Control) Traits {
	t := Traits{
		Role: c.Role, Name: c.Label, Icon: iconOf(c.Pictures, c.Bare), Looks: c.Looks, Bare: c.Bare, Zone: c.Zone, Title: c.Title,
		Language: c.Language, Tag: c.Tag, ID: stable(c.HTMLID), Classes: strings.Join(c.Classes, " "), Attributes: c.Attributes,
	}
	if href := c.Attributes["href"]; href != "" && href != c.Address {
		t.Attributes = maps.Clone(c.Attributes)
		t.Attributes["href"] = c.Address
	}
	steps := make([]string, len(c.Path))
	for i, step := range c.Path {
		tag, id, _ := strings.Cut(step, "#")
		steps[i] = strings.TrimSuffix(tag+"#"+stable(id), "#")
	}
	t.Path = strings.Join(steps, " ")
	return t
}

// stable returns an id, or "" if a counter or a random source may have made it.
func stable(id string) string {
	if strings.ContainsAny(id, "0123456789=+/ ") {
		return ""
	}
	return id
}

// The families of role. A redesign may turn a link into a button, but not into a field.
const (
	field   = "field"
	toggle  = "toggle"
	pressed = "control"
)

func familyOf(role string) string {
	switch role {
	case "textbox", "searchbox", "spinbutton", "combobox", "listbox", "slider":
		return field
	case "checkbox", "radio", "switch":
		return toggle
	}
	return pressed
}

// identity is the same for controls that a person would call by one name.
func (t Traits) identity() string {
	named := strings.Join(iconClasses(t.Icon), " or ")
	return familyOf(t.Role) + " " + cmp.Or(query.Fold(t.Name), named, t.Icon)
}

// namesake reports whether c goes by t's name. A name that was stored with its
// count is compared without it.
func (t Traits) namesake(c *dom.Control) bool {
	if query.SameLabel(t.Name, c.Label) || c.Label != "" && joined(t.Name) == joined(c.Label) {
		return true
	}
	counted := c.Name != c.Label
	return counted && (query.SameLabel(uncounted(t.Name), c.Label) || c.Label != "" && t.Name == c.Name)
}

// joined is the same for "Log in" and "Login", or "E-mail" and "Email".
func joined(label string) string {
	if strings.ContainsFunc(label, unicode.IsDigit) {
		return query.Fold(label)
	}
	return strings.Join(query.Words(label), "")
}

// uncounted drops the numbers from a text.
func uncounted(text string) string {
	return strings.Join(slices.DeleteFunc(query.Words(text), func(word string) bool { return !strings.ContainsFunc(word, unicode.IsLetter) }), " ")
}

// addsNothing are the words that a field's label may gain at its end and ask for the same.
const addsNothing = "address number"

// reworded reports whether c's label is t's with a small change: the plural or the adjective of a
// long word, "Email address" for "Email", or a word more or less on a link that shows itself to be the same.
func (t Traits) reworded(c *dom.Control) bool {
	short, long := query.Words(t.Name), query.Words(c.Label)
	if len(short) > len(long) {
		short, long = long, short
	}
	numbered := strings.ContainsFunc(t.Name+c.Label, unicode.IsDigit)
	switch {
	case len(short) == 0, len(long) > len(short)+1, numbered, familyOf(t.Role) != familyOf(c.Role):
		return false
	case len(long) == len(short):
		return t.Role == c.Role && slices.EqualFunc(short, long, inflected)
	case familyOf(t.Role) == field:
		return slices.Equal(short, long[:len(short)]) && query.Within(long[len(short)], addsNothing)
	}
	singular := func(a, b string) bool { return strings.TrimSuffix(a, "s") == strings.TrimSuffix(b, "s") }
	part := slices.EqualFunc(short, long[:len(short)], singular) || slices.EqualFunc(short, long[1:], singular)
	now := TraitsOf(c)
	samePage := t.page() != "" && t.page() == now.page()
	return part && t.Role == "link" && !t.Bare && (sameIcon(t.Icon, now.Icon) || samePage)
}

// page returns the last part of t's address, which stays when the folders change, or "".
func (t Traits) page() string {
	href := t.Attributes["href"]
	if !identifies("href", href) {
		return ""
	}
	return href[strings.LastIndex(href, "/")+1:]
}

// inflected reports whether two words are one, but for an ending that leaves the sense.
// "Archived" and "Follower" are other things than "Archive" and "Follow".
func inflected(a, b string) bool {
	const shortestStem = 6 // letters
	if len(a) > len(b) {
		a, b = b, a
	}
	ending, stemmed := strings.CutPrefix(b, a)
	return a == b || stemmed && len(a) >= shortestStem && query.Within(ending, "s es al")
}

func shares(a, b []string) bool {
	return slices.ContainsFunc(a, func(s string) bool { return slices.Contains(b, s) })
}

func includes(all, some []string) bool {
	return !slices.ContainsFunc(some, func(s string) bool { return !slices.Contains(all, s) })
}
