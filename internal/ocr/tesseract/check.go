package tesseract

import (
	"context"
	"fmt"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/text/language"

	"github.com/descry/descry/internal/ocr"
)

// Check implements [ocr.Engine].
func (*Engine) Check(ctx context.Context, languages []string) (version string, known []string, err error) {
	out, err := ask(ctx, "--version")
	if err != nil {
		return "", nil, err
	}
	version, _, _ = strings.Cut(strings.TrimPrefix(out, "tesseract "), "\n")
	version = "Tesseract " + strings.TrimSpace(version)
	if out, err = ask(ctx, "--list-langs"); err != nil {
		return version, nil, err
	}
	_, list, _ := strings.Cut(out, "\n")
	known = slices.DeleteFunc(strings.Fields(list), func(l string) bool { return l == "osd" })
	for _, l := range languages {
		if !slices.Contains(known, l) {
			return version, known, missingLanguage(l)
		}
	}
	return version, known, nil
}

// ask returns what the program prints for a flag.
func ask(ctx context.Context, flag string) (string, error) {
	ctx, cancel := context.WithTimeoutCause(ctx, ocr.Patience, errHung)
	defer cancel()
	cmd := command(ctx, flag)
	var stderr strings.Builder
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	switch {
	case ctx.Err() != nil:
		return "", context.Cause(ctx)
	case err != nil:
		return "", failure(err, strings.TrimSpace(stderr.String()))
	}
	return string(out), nil
}

// unavailable says what is missing and how to install it.
func unavailable(what, debian, homebrew string) error {
	command := "apt-get install " + debian
	if runtime.GOOS == "darwin" {
		command = "brew install " + homebrew
	}
	return fmt.Errorf("%w: %s; install it with `%s`", ocr.ErrUnavailable, what, command)
}

func missingLanguage(name string) error {
	if own := ownName(name); own != name {
		return fmt.Errorf("%w: there is no language %q; its name is %q", ocr.ErrUnavailable, name, own)
	}
	return unavailable(fmt.Sprintf("tesseract has no language %q", name), "tesseract-ocr-"+strings.ReplaceAll(name, "_", "-"), "tesseract-lang")
}

// ownName returns what Tesseract calls a language that is given as browsers do: "en", "pt-BR".
func ownName(name string) string {
	tag, err := language.Parse(name)
	if err != nil {
		return name
	}
	base, _ := tag.Base()
	if base.String() != "zh" {
		return base.ISO3()
	}
	if script, _ := tag.Script(); script.String() == "Hant" {
		return "chi_tra"
	}
	return "chi_sim"
}
