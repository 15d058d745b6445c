package query

import (
	_ "embed"
	"slices"
	"strings"
	"sync"
)

// mostGlosses is how many translations of one label are tried.
const mostGlosses = 4

//go:embed glossary.txt
var glossaryText string

// glossary maps a Chinese word to its English ones.
var glossary = sync.OnceValue(func() map[string][]string { return invert(glossaryText) })

// glosses returns a Chinese label word for word in English, or nothing if one of its words is unknown.
func glosses(label string) []string {
	for end := len(label); end > 0; end-- {
		words := englishFor(label[:end])
		if len(words) == 0 {
			continue
		}
		if end == len(label) {
			return words
		}
		var all []string
		for _, rest := range glosses(label[end:]) {
			for _, word := range words {
				all = append(all, word+" "+rest)
			}
		}
		return all[:min(len(all), mostGlosses)]
	}
	return nil
}

func englishFor(word string) []string {
	words := slices.Clone(glossary()[word])
	if meaning, ok := known("akin", "caption")(word); ok && strings.ContainsFunc(word, isCJK) {
		words = append(words, meaning)
	}
	return words
}
