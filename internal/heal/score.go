package heal

import (
	"maps"
	"slices"
	"strings"

	"github.com/descry/descry/internal/query"
)

// Healenium's weights, in points.
const (
	pathWeight      = 100
	tagWeight       = 100
	idWeight        = 50
	classWeight     = 40
	textWeight      = 30
	attributeWeight = 30
	allWeights      = pathWeight + tagWeight + idWeight + classWeight + textWeight + attributeWeight
)

// Healenium's floors: the least likeness that counts of a deep path, of a text or an id, and of an attribute.
const (
	shallowPath = 5 // steps, up to which a path may differ at will
	pathFloor   = 0.7
	textFloor   = 0.7
	valueFloor  = 0.25
)

// Score returns how alike two elements are, from 0 to 1, as Healenium would. Any
// two buttons of one toolbar score over 0.6, so a score alone proves nothing.
func Score(was, now Traits) float64 {
	a, b := strings.Fields(was.Path), strings.Fields(now.Path)
	path := float64(common(a, b)) / float64(max(len(a), len(b), 1))
	if len(b) > shallowPath && path < pathFloor {
		return 0
	}
	points := pathWeight*path + textWeight*alike(was.Name, now.Name, textFloor)
	if was.Tag == now.Tag {
		points += tagWeight
	}
	if was.ID != "" && now.ID != "" {
		points += idWeight * alike(was.ID, now.ID, textFloor)
	}
	points += classWeight*overlap(set(was.Classes), set(now.Classes)) + attributeWeight*overlap(was.Attributes, now.Attributes)
	return points / allWeights
}

func set(classes string) map[string]string {
	m := map[string]string{}
	for name := range strings.FieldsSeq(classes) {
		m[name] = name
	}
	return m
}

// overlap is the mean likeness of the values over the keys of both.
func overlap(a, b map[string]string) float64 {
	sum, keys := 0.0, len(b)
	for _, key := range slices.Sorted(maps.Keys(a)) { // in order, so that sums repeat exactly
		if other, ok := b[key]; ok {
			sum += alike(a[key], other, valueFloor)
		} else {
			keys++
		}
	}
	if keys == 0 {
		return 1
	}
	return sum / float64(keys)
}

// alike is 1 less the share of letters to edit, or 0 if that is under floor.
func alike(a, b string, floor float64) float64 {
	if likeness := 1 - float64(query.Distance(a, b))/float64(max(len([]rune(a)), len([]rune(b)), 1)); likeness >= floor {
		return likeness
	}
	return 0
}

// common is the length of the longest subsequence of both.
func common(a, b []string) int {
	row := make([]int, len(b)+1)
	for i := range a {
		diagonal := 0
		for j := range b {
			if a[i] == b[j] {
				diagonal++
			}
			diagonal, row[j+1] = row[j+1], max(diagonal, row[j], row[j+1])
		}
	}
	return row[len(b)]
}
