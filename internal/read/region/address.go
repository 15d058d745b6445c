package region

import (
	"image"
	"slices"
	"strconv"
	"strings"

	"github.com/descry/descry/internal/ink"
	"github.com/descry/descry/internal/read/text"
)

// fewestHeaders is how many headers of a spreadsheet have to be read in sequence.
const fewestHeaders = 3

// Address returns the cell of a spreadsheet that has a column's letters and a row's number, both folded.
func (s *Map) Address(column, row string) (image.Rectangle, bool) {
	across, ok := s.header(lettered(column), lettered, false)
	if !ok {
		return image.Rectangle{}, false
	}
	down, ok := s.header(numbered(row), numbered, true)
	cell := image.Rect(across.Min.X, down.Min.Y, across.Max.X, down.Max.Y)
	return cell, ok && down.Max.X <= across.Min.X && across.Max.Y <= down.Min.Y
}

// lettered counts as columns are named: "a" is 1 and "aa" is 27. Anything else is 0.
func lettered(name string) int {
	const letters, longest = 26, 2
	n := 0
	for _, r := range name {
		if r < 'a' || r > 'z' || len(name) > longest {
			return 0
		}
		n = n*letters + int(r-'a') + 1
	}
	return n
}

func numbered(name string) int {
	n, _ := strconv.Atoi(name)
	return n
}

// sequence is a strip of plates that may be headers, and what each was read to count as, or 0.
type sequence struct {
	plates []image.Rectangle
	counts []int
}

func (s *Map) sequences(count func(string) int, upright bool) (all []sequence) {
	visited := map[image.Rectangle]bool{}
	for _, l := range s.Runs {
		p, ok := s.plateUnder(l.Box)
		if !ok || visited[p.Box] || count(l.Folded) <= 0 {
			continue
		}
		strip := s.strip(p.Box, upright)
		counts := make([]int, len(strip))
		for i, plate := range strip {
			visited[plate] = true
			if j := slices.IndexFunc(s.Runs, func(l text.Run) bool { return ink.Holds(plate, l.Box) }); j >= 0 {
				counts[i] = count(s.Runs[j].Folded)
			}
		}
		all = append(all, sequence{strip, counts})
	}
	return all
}

// AddressAt returns the name, such as "C3", of the cell of a spreadsheet that has a point, or "".
func (s *Map) AddressAt(p image.Point) string {
	const letters = 26
	for _, across := range s.countsAt(p, lettered, false) {
		column := string(rune('a' + (across-1)%letters))
		if across > letters {
			column = string(rune('a'+(across-1)/letters-1)) + column
		}
		for _, down := range s.countsAt(p, numbered, true) {
			if cell, ok := s.Address(column, strconv.Itoa(down)); ok && p.In(cell) {
				return strings.ToUpper(column) + strconv.Itoa(down)
			}
		}
	}
	return ""
}

// countsAt returns what the headers that are in line with a point count as.
func (s *Map) countsAt(p image.Point, count func(string) int, upright bool) (found []int) {
	inLine := func(plate image.Rectangle) bool {
		if upright {
			return image.Pt(plate.Min.X, p.Y).In(plate)
		}
		return image.Pt(p.X, plate.Min.Y).In(plate)
	}
	for _, seq := range s.sequences(count, upright) {
		at := slices.IndexFunc(seq.plates, inLine)
		for i, read := range seq.counts {
			want := read - i + at
			if place, ok := placeIn(seq.counts, want); ok && place == at && !slices.Contains(found, want) {
				found = append(found, want)
			}
		}
	}
	return found
}

// header returns the plate that counts as want in the one strip of headers.
// OCR is poor at lone characters, so the strip's sequence settles which is which.
func (s *Map) header(want int, count func(string) int, upright bool) (image.Rectangle, bool) {
	if want <= 0 {
		return image.Rectangle{}, false
	}
	var found []image.Rectangle
	for _, seq := range s.sequences(count, upright) {
		if i, ok := placeIn(seq.counts, want); ok {
			found = append(found, seq.plates[i])
		}
	}
	// A column of data may count too, but the headers come first.
	if len(found) == 0 {
		return image.Rectangle{}, false
	}
	first := slices.MinFunc(found, func(a, b image.Rectangle) int { return a.Min.X + a.Min.Y - b.Min.X - b.Min.Y })
	apart := slices.ContainsFunc(found, func(r image.Rectangle) bool { return !upright && r != first })
	return first, !apart
}

// strip returns the plates that follow each other through box, in order.
func (s *Map) strip(box image.Rectangle, upright bool) []image.Rectangle {
	strip := []image.Rectangle{box}
	for i := 0; i < len(strip); i++ {
		for _, next := range s.touching(strip[i], upright) {
			if !slices.Contains(strip, next) {
				strip = append(strip, next)
			}
		}
	}
	slices.SortFunc(strip, func(a, b image.Rectangle) int { return a.Min.X + a.Min.Y - b.Min.X - b.Min.Y })
	return strip
}

// placeIn returns the index at which a sequence has want, given what was read
// of it, with 0 for nothing. Readings on both sides must agree, since rows may be hidden.
func placeIn(counts []int, want int) (int, bool) {
	for i := range counts {
		agrees := func(j int) bool { return counts[j] > 0 && counts[j]-j == want-i }
		var before, after int
		for j := range counts {
			if agrees(j) && j < i {
				before++
			} else if agrees(j) && j > i {
				after++
			}
		}
		bracketed := agrees(i) || (before > 0 || want == 1) && after > 0
		if bracketed && before+after >= fewestHeaders {
			return i, true
		}
	}
	return 0, false
}
