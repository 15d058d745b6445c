package text

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"image"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"time"
)

// ErrUnavailable means that Tesseract, or its data for a language, is not installed.
var ErrUnavailable = errors.New("OCR is unavailable")

// unavailable says what is missing and how to install it.
func unavailable(what, debian, homebrew string) error {
	command := "apt-get install " + debian
	if runtime.GOOS == "darwin" {
		command = "brew install " + homebrew
	}
	return fmt.Errorf("%w: %s; install it with `%s`", ErrUnavailable, what, command)
}

// tesseract runs the program on one thread, since its own threads cost more than they save.
func tesseract(ctx context.Context, input []byte, args ...string) (stdout, stderr string, err error) {
	cmd := exec.CommandContext(ctx, "tesseract", args...)
	var out, diagnostics strings.Builder
	cmd.Stdin, cmd.Stdout, cmd.Stderr = bytes.NewReader(input), &out, &diagnostics
	cmd.Env = append(os.Environ(), "OMP_THREAD_LIMIT=1")
	cmd.WaitDelay = time.Second
	switch err = cmd.Run(); {
	case ctx.Err() != nil:
		err = ctx.Err()
	case errors.Is(err, exec.ErrNotFound):
		err = unavailable("tesseract is not on PATH", "tesseract-ocr", "tesseract")
	case err != nil:
		lines := strings.Split(strings.TrimSpace(diagnostics.String()), "\n")
		err = fmt.Errorf("tesseract: %w: %s", err, lines[len(lines)-1])
	}
	return out.String(), diagnostics.String(), err
}

// Check returns Tesseract's version and languages. The error wraps
// ErrUnavailable if it is missing, or lacks English or one of r.Languages.
func (r *Reader) Check(ctx context.Context) (version string, languages []string, err error) {
	out, _, err := tesseract(ctx, nil, "--version")
	if err != nil {
		return "", nil, err
	}
	version, _, _ = strings.Cut(strings.TrimPrefix(out, "tesseract "), "\n")
	version = strings.TrimSpace(version)
	if out, _, err = tesseract(ctx, nil, "--list-langs"); err != nil {
		return version, nil, err
	}
	_, list, _ := strings.Cut(out, "\n")
	languages = slices.DeleteFunc(strings.Fields(list), func(l string) bool { return l == "osd" })
	for l := range strings.SplitSeq(r.language(), "+") {
		if !slices.Contains(languages, l) {
			return version, languages, missingLanguage(l)
		}
	}
	return version, languages, nil
}

func missingLanguage(l string) error {
	return unavailable(fmt.Sprintf("tesseract has no language %q", l), "tesseract-ocr-"+strings.ReplaceAll(l, "_", "-"), "tesseract-lang")
}

// word is a word as Tesseract read it. Its ends are fractions of the region's width.
type word struct {
	text       string
	from, to   float64
	confidence float64
}

// recognize reads the strips in one process.
func recognize(ctx context.Context, strips []*image.Gray, language string) ([][]word, error) {
	out, diagnostics, err := tesseract(ctx, pages(strips), "stdin", "stdout", "-l", language, "--psm", "7", "--dpi", "300",
		"-c", "tessedit_create_tsv=1", "-c", "tessedit_do_invert=0")
	// Tesseract carries on without a language as long as it has another.
	for l := range strings.SplitSeq(language, "+") {
		if strings.Contains(diagnostics, "Failed loading language '"+l+"'") {
			return nil, missingLanguage(l)
		}
	}
	if err != nil {
		return nil, err
	}
	words := make([][]word, len(strips))
	for row := range strings.Lines(out) {
		const page, left, width, confidence, text = 1, 6, 8, 10, 11
		cells := strings.Split(row, "\t")
		if len(cells) <= text || strings.TrimSpace(cells[text]) == "" {
			continue
		}
		number := func(column int) float64 {
			n, _ := strconv.ParseFloat(cells[column], 64) // the heading reads as page 0
			return n
		}
		if i := int(number(page)) - 1; i >= 0 && i < len(strips) {
			x, w := number(left)-stripMargin, float64(strips[i].Rect.Dx()-2*stripMargin)
			words[i] = append(words[i], word{strings.TrimSpace(cells[text]), x / w, (x + number(width)) / w, number(confidence) / 100})
		}
	}
	return words, nil
}
