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
	incidental  = regexp.MustCompile(`^data-[^=]*(index|idx|pos|row|col|order|size|variant|colou?r|theme|slot|type|style|icon|side|align|orientation|placement|container|offset)|^data-v-|` +
		`=(#!?|on|off|true|false|javascript:.*)$|^data-[^=]*toggle=(dropdown|modal|tooltip|popover|tab|pill|collapse|button|offcanvas)$`)
	// naming matches the data attributes that commonly say which thing an element is.
	naming = regexp.MustCompile(`^data-(key|([\w-]+-)?(test|testid|cy|qa|e2e|id|name|action|command|cmd|widget|toggle|target|dismiss|tab|tag|page|route|title|tooltip|label|field|role|event|track))$`)
	// counter matches a key that may only number an element among its siblings, as nav-item-1 and #tab2 do.
	counter = regexp.MustCompile(`^[^/?]*[^\d/?]\d{1,2}\]?$`)
	// worded keys only repeat what a person reads, so they change with it.
	worded = regexp.MustCompile(`^(placeholder|title|aria-label|value|icon)=`)
	// hook matches the attributes whose names change with the framework, while their values stay.
	hook = regexp.MustCompile(`^data-(\w+-)?(toggle|widget|target)=`)
	// relative matches the start of an address that changes with the folder of the page.
	relative = regexp.MustCompile(`^href=(\.{0,2}/)+`)
	// generic values say what part a control plays, which another may take over.
	generic = regexp.MustCompile(`(?i)^([^\pL]|submit|primary|secondary|default|main|action|act|btn|button|cta|go|item|link|field|input|option|index\.\w+)*$`)
)

// keyOf returns an attribute in the form that is compared.
func keyOf(attribute string) string {
	attribute = strings.NewReplacer("data-original-title=", "title=", "data-bs-original-title=", "title=").Replace(attribute)
	return relative.ReplaceAllString(hook.ReplaceAllString(attribute, "data="), "href=")
}

// identifies reports whether an attribute says which thing an element is, not how it looks or where it stands.
func identifies(name, value string) bool {
	generated := name == "aria-controls" && stable(value) == ""
	return value != "" && identifying.MatchString(name) && !incidental.MatchString(name+"="+value) && !generated
}

// keysOf lists the identifying attributes of t.
func keysOf(t Traits, q query.Query) []string {
	var keys []string
	for name, value := range t.Attributes {
		if identifies(name, value) || name == "type" && value == q.Main.Label {
			keys = append(keys, keyOf(name+"="+value))
		}
	}
	if t.ID != "" {
		keys = append(keys, "id="+t.ID)
	}
	slices.Sort(keys)
	return slices.Compact(keys)
}

// cluesOf lists what may tell t from its twins wherever it stands: its keys, and
// the id nearest around it. A number may count rows, except in an address.
func cluesOf(t Traits, q query.Query) []string {
	clues := slices.DeleteFunc(keysOf(t, q), func(key string) bool {
		return !isAddress(key) && strings.ContainsFunc(key, unicode.IsDigit)
	})
	around := t.Path[:max(strings.LastIndex(t.Path, " "), 0)]
	if at := strings.LastIndex(around, "#"); at >= 0 {
		id, _, _ := strings.Cut(around[at:], " ")
		clues = append(clues, "in="+id)
	}
	return clues
}

func isAddress(key string) bool { return strings.HasPrefix(key, "href=") }

// firmKeys returns the element's keys that change neither with its label nor with its place.
func (s *Seen) firmKeys() []string {
	return slices.DeleteFunc(slices.Clone(s.Keys), func(key string) bool { return worded.MatchString(key) || counter.MatchString(key) })
}

// kept returns those of the keys that c has too.
func (s Search) kept(keys []string, c *dom.Control) []string {
	now := s.traitsOf(c)
	if s.Past.former {
		now.Attributes = c.Attributes // an href had no query
	}
	has := keysOf(now, s.Query)
	return slices.DeleteFunc(slices.Clone(keys), func(key string) bool { return !slices.Contains(has, key) })
}

// keyed reports whether c has kept a key that shows it to be the element under another name.
func (s Search) keyed(c *dom.Control) bool {
	if s.Past == nil {
		return false
	}
	return slices.ContainsFunc(s.kept(s.Past.Keys, c), func(key string) bool { return s.Past.vouches(key, c) && !s.spread(key, c) })
}

// spread reports whether a control of another name than c has a key too, which then says little of either.
func (s Search) spread(key string, c *dom.Control) bool {
	identity := s.identityOf(c)
	return slices.ContainsFunc(s.others(c), func(other *dom.Control) bool {
		return s.identityOf(other) != identity && len(s.kept([]string{key}, other)) > 0
	})
}

// anchored reports whether c has kept a key that shows it to be the element in another place.
// A name=search does not, since any field of that label might have it.
func (s Search) anchored(c *dom.Control) bool {
	return slices.ContainsFunc(s.kept(s.Past.firmKeys(), c), func(key string) bool {
		attribute, _, _ := strings.Cut(key, "=")
		common := attribute == "name" || attribute == "autocomplete" || attribute == "type" || attribute == "data" && s.Past.Bare
		return !common
	})
}

// singled reports whether c alone has a clue that told the element from its twins.
func (s Search) singled(c *dom.Control) bool {
	identity, clues := s.identityOf(c), cluesOf(s.traitsOf(c), s.Query)
	clues = slices.DeleteFunc(clues, func(clue string) bool { return !slices.Contains(s.Past.Own, clue) })
	if len(clues) == 0 {
		return false
	}
	for _, other := range s.others(c) {
		if s.identityOf(other) == identity {
			clues = except(clues, cluesOf(s.traitsOf(other), s.Query))
		}
	}
	return len(clues) > 0
}

func except(all, some []string) []string {
	return slices.DeleteFunc(all, func(s string) bool { return slices.Contains(some, s) })
}

// vouches reports whether a key that c has kept outweighs its change of name.
// A name=export says nothing of "Export CSV" against "Export PDF".
func (s *Seen) vouches(key string, c *dom.Control) bool {
	attribute, value, _ := strings.Cut(strings.ToLower(key), "=")
	if s.Name == "" || c.Label == "" || query.NearMiss(s.Name, c.Label) {
		return true
	}
	if counter.MatchString(key) {
		return false
	}
	before, after := query.Words(s.Name), query.Words(c.Label)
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
