package ground

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/descry/descry/internal/model/reply"
)

// The fields that models put their answer in, whatever they were asked for.
var (
	listKeys = []string{"candidates", "elements", "results"}
	boxKeys  = []string{"box", "bbox_2d", "box_2d", "bbox", "bounding_box", "point", "point_2d", "coordinate", "coordinates"}
	yesKeys  = []string{"present", "found", "visible", "answer"}
)

var yesOrNo = regexp.MustCompile(`(?i)^\W*(?:answer\W+)?(yes|true|no|false)\s*(?:$|[^\w\s]|\n)`)

// A place is a candidate in the making.
type place struct {
	Candidate
	stated bool // Confidence is known
	// affirmed is set once the model has said yes to the thing that it is on.
	affirmed bool
	// exact, if set, is that thing's box. Box stays the model's own until the end, since a crop is cut around it.
	exact image.Rectangle
}

// A sighting is one usable reply to "where is it?".
type sighting struct {
	places []place // best first
	reason string
}

func (s sighting) answer() Answer {
	a := Answer{Reason: s.reason}
	for _, p := range s.places {
		if !p.exact.Empty() {
			p.Box, p.Picked = p.exact, true
		}
		a.Candidates = append(a.Candidates, p.Candidate)
	}
	return a
}

// rank sorts places by confidence, if all have one, and keeps the best.
func rank(places []place) []place {
	if !slices.ContainsFunc(places, func(p place) bool { return !p.stated }) {
		slices.SortStableFunc(places, func(a, b place) int { return cmp.Compare(b.Confidence, a.Confidence) })
	}
	return places[:min(len(places), maxCandidates)]
}

// readSighting parses a reply whose numbers are on g. One bad box spoils the
// reply, since the model is then not using the grid that it was given.
func readSighting(text string, g grid) (sighting, error) {
	items, reason, err := readItems(text)
	if err != nil {
		return sighting{}, err
	}
	var places []place
	for _, item := range items {
		p, err := readPlace(item, g)
		if err != nil {
			return sighting{}, suggestDialects(err, items, g)
		}
		places = append(places, p)
	}
	return sighting{rank(places), reason}, nil
}

// readItems returns one JSON value for each place in a reply. It returns none
// only if the reply says that there is none.
func readItems(text string) (items []any, reason string, err error) {
	if text, err = reply.Answer(text); err != nil {
		return nil, "", err
	}
	var value any
	if err := reply.JSON(text, &value); errors.Is(err, reply.ErrNoJSON) {
		items, err = readNative(text)
		return slices.DeleteFunc(items, isNowhere), "", err
	} else if err != nil {
		return nil, "", err
	}
	if value, err = toolArguments(value); err != nil {
		return nil, "", err
	}
	value, reason, denied := unwrap(value)
	if denied {
		return nil, reason, nil
	}
	switch list, isList := value.([]any); {
	case isList && (len(list) == 0 || !isScalar(list[0])):
		items = list
	case value != nil:
		items = []any{value}
	}
	if err := checkAround(text, items); err != nil {
		return nil, "", err
	}
	return slices.DeleteFunc(items, isNowhere), reason, nil
}

// unwrap returns the list that a reply's object holds, or else one of that object, with the reason that it gives and whether it says no.
func unwrap(value any) (inner any, reason string, denied bool) {
	object, isObject := value.(map[string]any)
	if !isObject {
		return value, "", false
	}
	inner, listed := field(object, listKeys)
	if !listed {
		inner = []any{object}
	}
	yes, _ := field(object, yesKeys)
	return inner, shortText(object["reason"]), yes == false
}

// isNowhere reports whether item is [-1,-1], or an object whose box is that,
// null or empty.
func isNowhere(item any) bool {
	if n, _, err := numbers(item); err == nil {
		return n == [4]float64{-1, -1, -1, -1}
	}
	object, _ := item.(map[string]any)
	box, ok := field(object, boxKeys)
	return ok && (box == nil || fmt.Sprint(box) == "[]")
}

func readPlace(item any, g grid) (p place, err error) {
	if p.Box, err = g.box(item); err != nil {
		return p, err
	}
	object, _ := item.(map[string]any)
	p.Label = shortText(object["label"])
	anchors, _ := object["anchors"].([]any)
	if len(anchors) > 0 && isScalar(anchors[0]) {
		anchors = []any{anchors}
	}
	for _, anchor := range anchors {
		box, err := g.box(anchor)
		if err != nil { // anchors are optional, but a part of them would mislead
			p.Anchors = nil
			break
		}
		p.Anchors = append(p.Anchors, box)
	}
	stated, _ := field(object, []string{"confidence", "score"})
	p.Confidence, p.stated, err = readConfidence(stated)
	return p, err
}

// readConfidence takes a fraction, a percentage or a word. "High" counts as no
// statement, so that it has to be confirmed.
func readConfidence(v any) (confidence float64, stated bool, err error) {
	text := strings.ToLower(strings.TrimSpace(fmt.Sprint(v)))
	switch {
	case v == nil || text == "" || strings.HasSuffix(text, "high"):
		return 0, false, nil
	case text == "medium" || strings.HasSuffix(text, "low"):
		return 0.5, true, nil
	}
	digits, percent := strings.CutSuffix(text, "%")
	n, err := strconv.ParseFloat(digits, 64)
	if err != nil || !(n >= 0 && n <= 100) {
		return 0, false, fmt.Errorf("confidence %.20q is not a number from 0 to 1", text)
	}
	if percent || n > 1 {
		n /= 100
	}
	return n, true, nil
}

// readPresence parses the reply to "is it there?". A model that knows only one
// format answers with places, or with none.
func readPresence(text string) (bool, error) {
	answer, err := reply.Answer(text)
	if err != nil {
		return false, err
	}
	var object map[string]any
	if reply.JSON(answer, &object) == nil {
		if v, ok := field(object, yesKeys); ok {
			answer = fmt.Sprint(v)
		}
	}
	if m := yesOrNo.FindStringSubmatch(answer); m != nil {
		return strings.EqualFold(m[1], "yes") || strings.EqualFold(m[1], "true"), nil
	}
	items, _, err := readItems(text)
	if err == nil && len(items) > 0 {
		_, _, err = numbers(items[0])
	}
	if err != nil {
		return false, fmt.Errorf("the reply is neither yes nor no: %.80q", answer)
	}
	if len(items) > 0 {
		return false, errPointed
	}
	return false, nil
}

// field returns the value of the first of keys that object has.
func field(object map[string]any, keys []string) (any, bool) {
	for _, key := range keys {
		if v, ok := object[key]; ok {
			return v, true
		}
	}
	return nil, false
}

func isScalar(v any) bool {
	_, err := strconv.ParseFloat(fmt.Sprint(v), 64)
	return err == nil
}

// shortText returns v, if it is a string, on one line and fit for a message.
func shortText(v any) string {
	s, _ := v.(string)
	return fmt.Sprintf("%.200s", strings.Join(strings.Fields(s), " "))
}
