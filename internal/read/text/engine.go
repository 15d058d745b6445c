package text

import (
	"context"
	"strings"
	"unicode"

	"github.com/descry/descry/internal/ocr"
	"github.com/descry/descry/internal/ocr/ppocr"
	"github.com/descry/descry/internal/ocr/tesseract"
)

// Engines lists what [Reader.Engine] may name.
func Engines() []string { return []string{"auto", ppocr.Name, tesseract.Name} }

// init chooses the engine: PP-OCR if it is installed and has the languages, and otherwise Tesseract.
func (r *Reader) init() {
	dir, _ := ppocr.Dir() // with no folder, it is not installed
	suits := ppocr.Installed(dir) && ppocr.Reads(split(r.Languages))
	if r.Engine == ppocr.Name || r.Engine != tesseract.Name && suits {
		r.chosen = ppocr.New(dir)
	} else {
		r.chosen = tesseract.New()
	}
}

func (r *Reader) engine() ocr.Engine {
	r.once.Do(r.init)
	return r.chosen
}

// Name returns the name of the engine in use.
func (r *Reader) Name() string { return r.engine().Name() }

// Check returns the engine's version and languages. The error wraps
// ErrUnavailable if it is missing, or lacks English or one of r.Languages.
func (r *Reader) Check(ctx context.Context) (version string, languages []string, err error) {
	return r.engine().Check(ctx, split(r.language()))
}

// Start starts the engine ahead of a reading that is expected, and does not wait.
func (r *Reader) Start() { r.engine().Start(split(r.language())) }

// Close ends the engine's process, if it keeps one.
func (r *Reader) Close() error { return r.engine().Close() }

// bilingual reports whether text is read as English, and as Chinese where that fails. So
// Tesseract does, when no language is named. PP-OCR reads all of its own at once.
func (r *Reader) bilingual() bool { return r.Languages == "" && r.Name() == tesseract.Name }

func (r *Reader) language() string {
	if r.Languages == "" {
		return "eng"
	}
	return r.Languages
}

// languageOf returns the language in which to read text like this.
func (r *Reader) languageOf(text string) string {
	if r.bilingual() && HasHan(text) {
		return "chi_sim"
	}
	return r.language()
}

// lacks reports whether c is a letter of a script that is not read.
func (r *Reader) lacks(c rune) bool {
	switch {
	case !unicode.IsLetter(c) || c <= unicode.MaxASCII || unicode.Is(unicode.Han, c):
		return false
	case r.Name() == ppocr.Name:
		return !unicode.Is(unicode.Latin, c) && !isHan(c)
	}
	return r.bilingual()
}

// split returns the names in a list such as "eng+deu".
func split(languages string) []string {
	return strings.FieldsFunc(languages, func(c rune) bool { return c == '+' || c == ',' || unicode.IsSpace(c) })
}
