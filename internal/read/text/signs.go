package text

import (
	"image"
	"slices"
	"strings"
	"unicode"

	"github.com/descry/descry/internal/ink"
	"github.com/descry/descry/internal/ocr"
)

// This file reads points and signs from their shape, since the engines drop and swap them.

// inkLevels are amounts of ink, of 255, at which to cut a line into letters. At the
// first a hairline still holds, and at the last letters that touch have parted.
var inkLevels = [...]uint8{72, 112, 144, 176}

// body is the top and the foot of the tall letters of a line.
type body struct{ top, foot int }

func (b body) height() int { return b.foot - b.top }

func bodyOf(letters []ink.Letter) body {
	tallest := 0
	for _, l := range letters {
		tallest = max(tallest, l.Box.Dy())
	}
	var tops, feet []int
	for _, l := range letters {
		if ink.Ratio(l.Box.Dy(), tallest) >= ink.LowLetters {
			tops, feet = append(tops, l.Box.Min.Y), append(feet, l.Box.Max.Y)
		}
	}
	if len(tops) == 0 {
		return body{}
	}
	slices.Sort(tops)
	slices.Sort(feet)
	return body{tops[len(tops)/2], feet[(len(feet)-1)/2]}
}

// sign returns '.', ',' or '-' if l has the size and the place of one, and otherwise 0.
func (b body) sign(l ink.Letter) rune {
	w, h, size := l.Box.Dx(), l.Box.Dy(), b.height()
	drop := l.Box.Min.Y - b.top
	point := drop*5 >= size*3 && w*2 <= size+1 // narrow, and in the lowest two fifths
	flat := h*3 <= size+1 && w > h
	midway := drop*3 >= size && l.Box.Max.Y < b.foot // under the top third, and off the line
	switch {
	case l.Parts > 1:
		return 0
	case point && l.Box.Max.Y > b.foot && h > 1:
		return ','
	case point && l.Box.Max.Y == b.foot:
		return '.'
	case flat && midway:
		return '-'
	}
	return 0
}

// leadingSigns returns the minus and the point that a line of ink starts with.
// At small sizes they touch what follows, and only their darkest ink stands apart.
func leadingSigns(cover *image.Gray) (longest string) {
	// At the darkest, the foot of a serif digit comes off as a point does.
	for level, known := range [...][]string{{"-", ".", "-."}, {"-", ".", "-."}, {"-."}} {
		least := inkLevels[level]
		letters := ink.Letters(cover, least)
		b := bodyOf(letters)
		signs := ""
		for i, l := range letters[:max(len(letters)-1, 0)] {
			sign := b.sign(l)
			if sign == 0 || ink.Gap(l.Box, letters[i+1].Box).X > b.height() {
				break
			}
			signs += string(sign)
		}
		if len(signs) > len(longest) && slices.Contains(known, signs) {
			longest = signs
		}
	}
	return longest
}

// signed returns the words of a line of ink, with the signs that the ink shows before a number.
func signed(cover *image.Gray, words []ocr.Word) []ocr.Word {
	const guesses = "-−–—.,·~_ " + ocr.Unread // what the engines make of them
	first := slices.IndexFunc(words, func(w ocr.Word) bool { return strings.Trim(w.Text, guesses) != "" })
	if first < 0 {
		return words
	}
	number := words[first]
	number.Text = strings.TrimLeft(number.Text, guesses)
	start := []rune(number.Text)[0]
	if !unicode.IsDigit(start) && !unicode.Is(unicode.Sc, start) {
		return words
	}
	signs := leadingSigns(cover)
	bulleted := first == 1 && words[0].Text == signs && signs == "-" && len(words) > 2 // "- 3 apples"
	if strings.ContainsAny(number.Text, ".,") {                                        // it has its point, so that one is a serif
		signs = strings.TrimSuffix(signs, ".")
	}
	if signs == "" || bulleted || signs == "-" && strings.HasPrefix(words[first].Text, "-.") {
		return words
	}
	number.Text, number.From = signs+number.Text, 0
	return append([]ocr.Word{number}, words[first+1:]...)
}
