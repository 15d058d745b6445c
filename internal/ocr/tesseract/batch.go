package tesseract

import (
	"context"
	"image"
	"os"
	"strconv"
	"strings"
	"sync/atomic"

	"github.com/descry/descry/internal/ocr"
)

// batch is the strips of one call, which processes take one at a time.
type batch struct {
	languages string
	strips    []ocr.Strip
	words     [][]ocr.Word
	taken     atomic.Int64
	// drained is closed when the last strip is taken.
	drained chan struct{}
}

// take returns the index of a strip that nobody has taken, if one is left.
func (b *batch) take() (int, bool) {
	n := int(b.taken.Add(1))
	if n == len(b.strips) {
		close(b.drained)
	}
	return n - 1, n <= len(b.strips)
}

// readWith reads strips until none is left, and reports each to progress. On a page
// of its own, a strip is read the same whatever came before, so that its reading can be remembered.
func (b *batch) readWith(p *process, progress func()) error {
	file, err := os.CreateTemp("", "descry-line-*.pgm")
	if err != nil {
		return err
	}
	defer os.Remove(file.Name())
	err = file.Close()
	var indexes []int
	var pages []*image.Gray
	for err == nil {
		i, ok := b.take()
		if !ok {
			err = p.finish(file.Name(), len(pages), progress)
			break
		}
		page := b.draw(i)
		indexes, pages = append(indexes, i), append(pages, page)
		err = p.show(file.Name(), page)
		progress()
	}
	b.note(p.collect(), indexes, pages)
	return err
}

// readRest reads what is left with a process of its own, and no file. That mends
// a process that died, a read-only disk, and a sandbox that hides the temporary folder.
func (b *batch) readRest(ctx context.Context) error {
	p, err := start(b.languages, false)
	if err != nil {
		return err
	}
	defer p.kill(nil)
	progress, stop := watch(ctx, p)
	defer stop()
	var indexes []int
	var pages []*image.Gray
	for i, words := range b.words {
		if words == nil {
			indexes, pages = append(indexes, i), append(pages, b.draw(i))
		}
	}
	err = p.showAll(pages, progress)
	b.note(p.collect(), indexes, pages)
	return err
}

func (b *batch) draw(i int) *image.Gray { return b.strips[i].Draw(sizes[b.strips[i].Look]) }

// note keeps the words of the pages that were read, whose strips are at the indexes.
func (b *batch) note(rows [][]string, indexes []int, pages []*image.Gray) {
	for n := range rows {
		b.words[indexes[n]] = wordsOf(rows[n], pages[n])
	}
}

// wordsOf returns the words in the rows for a drawn strip, and never nil.
func wordsOf(rows []string, drawn *image.Gray) []ocr.Word {
	const left, width, confidence, text = 6, 8, 10, 11 // columns
	words := []ocr.Word{}
	for _, row := range rows {
		cells := strings.Split(row, "\t")
		if len(cells) <= text || strings.TrimSpace(cells[text]) == "" {
			continue
		}
		number := func(column int) float64 {
			n, _ := strconv.ParseFloat(cells[column], 64) // no confidence, if it is no number
			return n
		}
		words = append(words, ocr.Word{
			Text: strings.TrimSpace(cells[text]), Confidence: number(confidence) / 100,
			From: ocr.Along(drawn, number(left)), To: ocr.Along(drawn, number(left)+number(width)),
		})
	}
	return words
}
