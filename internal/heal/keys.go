package heal

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/descry/descry/internal/query"
	"github.com/descry/descry/internal/read/dom"
)

var (
	identifying = regexp.MustCompile(`^(name|href|value|autocomplete|placeholder|title|aria-label|aria-controls|onclick|formaction|panel|icon|data-.+)$`)
	incidental  = regexp.MustCompile(`^data-.*(index|pos|row|col|order|size|variant|colou?r|theme|toggle|slot|type|style|icon|side|align|orientation)|=(#|on|off|true|false|javascript:.*)$`)
	// generic values say what part a control plays, which another may take over.
	generic = regexp.MustCompile(`(?i)^([^\pL]|submit|primary|secondary|default|main|action|act|btn|button|cta|go|item|link|field|input|option)*$`)
)

// keysOf lists the attributes that say which thing t is, not how it looks or where it stands.
func keysOf(t Traits, q query.Query) []string {
	var keys []string
	for name, value := range t.Attributes {
		key := name + "=" + value
		if identifying.MatchString(name) && !incidental.MatchString(key) || name == "type" && value == q.Main.Label {
			keys = append(keys, key)
		}
	}
	if t.ID != "" && !strings.ContainsFunc(t.ID, unicode.IsDigit) {
		keys = append(keys, "id="+t.ID)
	}
	slices.Sort(keys)
	return keys
}

// keyed reports whether c has kept a key that shows it to be the element under another name.
func (s *Seen) keyed(c *dom.Control, q query.Query) bool {
	return s != nil && slices.ContainsFunc(keysOf(TraitsOf(c), q), func(key string) bool { return slices.Contains(s.Keys, key) && s.vouches(key, c) })
}

// vouches reports whether a key that c has kept outweighs its change of name.
// A name=export says nothing of "Export CSV" against "Export PDF".
func (s *Seen) vouches(key string, c *dom.Control) bool {
	attribute, value, _ := strings.Cut(strings.ToLower(key), "=")
	if s.Name == "" || c.Name == "" || query.NearMiss(s.Name, c.Name) {
		return true
	}
	before, after := query.Words(s.Name), query.Words(c.Name)
	var kept, changed bool // the key speaks of a word that both names have, or that only one has
	for _, w := range slices.Concat(before, after) {
		const stem = 4 // letters
		if len(w) > 2 && strings.Contains(value, w[:min(len(w), stem)]) {
			both := slices.Contains(before, w) && slices.Contains(after, w)
			kept, changed = kept || both, changed || !both
		}
	}
	ofGroup := attribute == "name" && c.Role == "radio"
	return changed || !kept && !ofGroup && !generic.MatchString(value)
}
