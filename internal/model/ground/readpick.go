package ground

import (
	"encoding/json"
	"fmt"
	"image"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/descry/descry/internal/model/reply"
	"github.com/descry/descry/internal/query"
	"github.com/descry/descry/internal/scene"
)

// This file reads a reply in which a candidate may have a number from the list in place of a box.

var (
	// onlyNumber matches such replies as "3", "[-1]" and "The answer is 3."
	onlyNumber = regexp.MustCompile(`(?i)^[^\w-]*(?:(?:the|answer|target|is|number|item)[^\w-]+)*(-?\d+)\W*$`)
	// echoedLine matches a line of the list, up to its label at least.
	echoedLine = regexp.MustCompile(`^(\d+) [a-z -]+(?:"[^\n]*|at \d+,\d+)$`)
	onlyNone   = regexp.MustCompile(`(?i)^\W*(?:answer\W*)?none\W*$`)
	jsonObject = regexp.MustCompile(`(?s)\{.*\}`)
)

func (l *lookup) readPicks(text string, g grid) (sighting, error) {
	items, reason := numberedItems(text)
	if items == nil && l.blind {
		if items, reason, err := readItems(text); err == nil && len(items) == 0 {
			return sighting{reason: reason}, nil
		}
		return sighting{}, fmt.Errorf("the reply gives no number from the list: %.80q", text)
	}
	if items == nil {
		return readSighting(text, g)
	}
	var places []place
	for _, item := range items {
		p, err := l.readPick(item, g)
		if err != nil {
			return sighting{}, err
		}
		if !p.Box.Empty() {
			places = append(places, p)
		}
	}
	answer, _ := reply.Answer(text)
	if len(places) > 0 && hedged(jsonObject.ReplaceAllString(answer, "")) {
		return sighting{}, fmt.Errorf("the reply gives a number, but not as the target's: %.80q", answer)
	}
	return sighting{rank(places), reason}, nil
}

// numberedItems returns the candidates of a reply, if any of them has a number.
func numberedItems(text string) (items []map[string]any, reason string) {
	answer, _ := reply.Answer(text) // whoever reads it next reports the error
	if number := numberInProse(answer); number != "" {
		return []map[string]any{{"number": number}}, ""
	}
	var value any
	if reply.JSON(text, &value) != nil {
		return nil, ""
	}
	value, reason, denied := unwrap(value)
	if denied {
		return nil, ""
	}
	list, _ := value.([]any)
	numbers := false
	for _, item := range list {
		object, _ := item.(map[string]any)
		_, has := object["number"]
		items, numbers = append(items, object), numbers || has
	}
	if !numbers {
		return nil, ""
	}
	return items, reason
}

// numberInProse returns the one number of a reply that is no JSON object, "0" if it says none, or "".
func numberInProse(answer string) string {
	if onlyNone.MatchString(answer) {
		return "0"
	}
	for _, form := range []*regexp.Regexp{echoedLine, onlyNumber} {
		if m := form.FindStringSubmatch(answer); m != nil {
			return m[1]
		}
	}
	return ""
}

// readPick returns the place that a candidate names. Its box is empty if it names none.
func (l *lookup) readPick(item map[string]any, g grid) (p place, err error) {
	box, _ := field(item, boxKeys)
	boxed := box != nil && !isNowhere(item) && !l.blind
	number := strings.ToLower(fmt.Sprint(item["number"]))
	if item["number"] == nil || slices.Contains([]string{"0", "-1", "none"}, number) {
		if !boxed {
			return place{}, nil
		}
		return readPlace(item, g)
	}
	var legend [][4]int
	n, err := strconv.Atoi(number)
	if err != nil || json.Unmarshal([]byte(l.legend), &legend) != nil || n < 1 || n > len(legend) {
		return p, fmt.Errorf("there is no number %.20q in the list", number)
	}
	b := legend[n-1]
	p.Box, p.Picked = image.Rect(b[0], b[1], b[2], b[3]), true
	if own, err := g.box(item); boxed && err == nil && !own.Overlaps(p.Box) && !l.near(p.Box, own) {
		return p, errTwoPlaces
	}
	if t, ok := l.thingAt(p.Box); ok {
		p.Label = t.Label + t.Icon
		if !t.Whole() && !l.oneLabel(t) { // a second look must say where on the line
			p.Box, p.Picked = l.frame.Rect(t.Ink), false
		}
	}
	stated, _ := field(item, []string{"confidence", "score"})
	p.Confidence, p.stated, err = readConfidence(stated)
	return p, err
}

// oneLabel reports whether a line of text shows no sign of holding several things to press.
func (l *lookup) oneLabel(t scene.Thing) bool {
	part := func(other scene.Thing) bool { return other.Ink != t.Ink && t.Ink.Contains(other.Ink.Center()) }
	return len(query.Words(t.Label)) < prose && !t.Divided() && !slices.ContainsFunc(l.question.Scene.Things, part)
}
