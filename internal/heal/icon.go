package heal

import (
	"fmt"
	"hash/crc32"
	"regexp"
	"slices"
	"strings"

	"github.com/descry/descry/coords"
	"github.com/descry/descry/internal/query"
	"github.com/descry/descry/internal/read/dom"
	"github.com/descry/descry/internal/read/mark"
)

// maxIconArea is the most square CSS pixels that a control with one icon takes. A larger one is a picture.
const maxIconArea = 80 * 80

var (
	// iconSet matches the word by which a class name says that it is an icon's.
	iconSet = regexp.MustCompile(`^(fa|bi|mdi|ti|ri|la|ph|pi|bx[sl]?|uil|cil|ion|feather|lucide|octicon|codicon|anticon|glyphicon|el icon|icons?|ico) | icon$`)
	// iconStyle matches the words that say how an icon is drawn, not what it shows.
	iconStyle = regexp.MustCompile(`^(o|alt|fill|filled|solid|regular|light|thin|outlined?|rounded|sharp|line|fw|w|xs|sm|md|lg|xl|\d+x?|spin|icon|svg|btn)$`)
	// iconFrame matches the words that add little to what it shows.
	iconFrame = regexp.MustCompile(`^(circle|square|large|small|text|arrows)$`)
	// buttonStyle matches class names that would pass for the name of an icon.
	buttonStyle = regexp.MustCompile(`^(btn|button|text|bg|nav|page)-(link|info|warning|error|block|text|light)$|^(link|text|block|show|open)$`)
	direction   = regexp.MustCompile(`\b(left|right|up|down)\b`)
	doubled     = regexp.MustCompile(`\b(double|chevrons|angles)\b`)
	humps       = regexp.MustCompile(`([a-z])([A-Z])`)
)

// iconOf names a picture from a control's hints. On a bare control, a picture
// with no name gets a checksum, which holds for as long as it is drawn alike.
func iconOf(hints []string, bare bool) string {
	var guess string
	var outlines []string
	for _, hint := range hints {
		if strings.HasPrefix(hint, "d=") {
			outlines = append(outlines, hint)
			continue
		}
		spaced := strings.Join(strings.FieldsFunc(strings.ToLower(humps.ReplaceAllString(hint, "$1 $2")), func(r rune) bool { return r == '-' || r == '_' }), " ")
		name := without(iconStyle, iconSet.ReplaceAllString(spaced, ""))
		switch {
		case name == "":
		case iconSet.MatchString(spaced) && !strings.HasSuffix(spaced, " icon"):
			return name
		case guess == "" && !buttonStyle.MatchString(hint) && iconClasses(name) != nil:
			guess = name
		}
	}
	if guess != "" || !bare || len(hints) == 0 {
		return guess
	}
	if outlines != nil {
		hints = outlines
	}
	return fmt.Sprintf("#%08x", crc32.ChecksumIEEE([]byte(strings.Join(hints, " "))))
}

func without(pattern *regexp.Regexp, text string) string {
	return strings.Join(slices.DeleteFunc(strings.Fields(text), pattern.MatchString), " ")
}

// iconClasses returns the classes of icon that a name may mean.
func iconClasses(name string) []string {
	if classes := query.Icons(name); classes != nil {
		return classes
	}
	return query.Icons(without(iconFrame, name))
}

func sameIcon(a, b string) bool { return a != "" && a == b || shares(iconClasses(a), iconClasses(b)) }

// turned reports whether two icons point different ways, or one of them twice as far.
func turned(a, b string) bool {
	x, y := direction.FindString(a), direction.FindString(b)
	return x != "" && y != "" && (x != y || doubled.MatchString(a) != doubled.MatchString(b))
}

// pictures returns the classes of icon that t shows, or that could take the place of its name.
func (t Traits) pictures() []string {
	classes := query.Icons(query.Fold(t.Name))
	if t.Bare {
		classes = append(classes, iconClasses(t.Icon)...)
	}
	if t.Looks != "" {
		classes = append(classes, t.Looks)
	}
	return classes
}

// Unread reports whether only its pixels can say what c shows.
func Unread(c *dom.Control) bool { return c.Bare && TraitsOf(c).pictures() == nil }

// ReadIcons sets Looks on the controls with no words whose icon the frame shows clearly.
func ReadIcons(frame *coords.Frame, controls []*dom.Control) {
	marks := slices.DeleteFunc(mark.Find(frame), func(m mark.Mark) bool {
		return m.Guesses[0].Probability < mark.Sure || query.Icons(query.Fold(m.Guesses[0].Class)) == nil
	})
	looks := map[string]string{} // by icon, so that a twin off the screen is known too
	for _, c := range controls {
		on := slices.DeleteFunc(slices.Clone(marks), func(m mark.Mark) bool { return !c.Box.Contains(frame.Box(m.Box).Center()) })
		if c.Bare && !c.Hidden && len(on) == 1 && c.Box.W*c.Box.H <= maxIconArea {
			c.Looks = on[0].Guesses[0].Class
			looks[iconOf(c.Pictures, true)] = c.Looks
		}
	}
	delete(looks, "")
	for _, c := range controls {
		if c.Bare && c.Looks == "" {
			c.Looks = looks[iconOf(c.Pictures, true)]
		}
	}
}

// pictured reports whether c shows what the element did, where at least one of
// them has no words. An envelope and a speech bubble are both "messages".
func (s Search) pictured(c *dom.Control) bool {
	was, now := s.Past.Traits, s.traitsOf(c)
	meant := query.Icons(s.Query.Main.Label)
	dropsDown := slices.Contains(was.pictures(), "chevron-down") && !slices.Contains(meant, "chevron-down")
	switch {
	case dropsDown && now.Name != "" && !s.mentions(now.Name): // every dropdown shows that arrow
		return false
	case !was.Bare && !now.Bare, familyOf(now.Role) != familyOf(was.Role), turned(was.Icon, now.Icon):
		return false
	case uncounted(was.Name) != "" && uncounted(now.Name) != "":
		return false // the names decide
	case was.Bare && now.Bare && sameIcon(was.Icon, now.Icon):
		return true
	}
	return shares(was.pictures(), now.pictures()) || shares(was.pictures(), meant) && shares(now.pictures(), meant)
}
