package tesseract

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"image"
	"io"
	"os"
	"os/exec"
	"strings"
	"time"

	"github.com/descry/descry/internal/ocr"
)

// How the rows of Tesseract's table begin. It prints those of a page together, once it has read that.
const (
	headingRow = "level\t"
	pageRow    = "1\t"
	wordRow    = "5\t"
)

var errHung = fmt.Errorf("tesseract: %w; check that `tesseract --version` works, and says 4.1 or later", ocr.ErrHung)

// process is a running Tesseract, which reads each file that it is told of. It serves one goroutine at a time.
type process struct {
	languages string // as in "eng+deu"
	names     io.Writer
	kill      context.CancelCauseFunc
	// loaded is closed once it has loaded its languages.
	loaded chan struct{}
	// pages gets, as each page is read, the rows of the words on the page before.
	pages chan []string
	// ended is closed once it has gone, and err then says why.
	ended chan struct{}
	err   error
	// retire ends it when it has been idle for long.
	retire *time.Timer
}

// command runs the program on one thread, since its own threads cost more than they save.
func command(ctx context.Context, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, "tesseract", args...)
	cmd.Env = append(os.Environ(), "OMP_THREAD_LIMIT=1")
	cmd.WaitDelay = time.Second // a wrapper's child may hold the pipes
	return cmd
}

// start does not wait for the languages to load. The process ends with this one, which holds its input.
func start(languages string) (*process, error) {
	ctx, kill := context.WithCancelCause(context.Background())
	cmd := command(ctx, "stdin", "stdout", "-l", languages, "--psm", "7", "--dpi", "300",
		"-c", "stream_filelist=1", "-c", "tessedit_create_tsv=1", "-c", "tessedit_do_invert=0")
	names, inErr := cmd.StdinPipe()
	out, outErr := cmd.StdoutPipe()
	cmd.Stderr = cmd.Stdout // so that a complaint comes before the rows that it concerns
	if err := errors.Join(inErr, outErr, cmd.Start()); err != nil {
		kill(nil)
		return nil, failure(err, "")
	}
	p := &process{
		languages: languages, names: names, kill: kill,
		loaded: make(chan struct{}), pages: make(chan []string, 1), ended: make(chan struct{}),
	}
	context.AfterFunc(ctx, func() { _ = errors.Join(names.Close(), out.Close()) }) // a wrapper's child outlives the kill
	go func() {
		defer close(p.ended)
		defer kill(nil)
		said := p.listen(out)
		err := cmd.Wait()
		if p.err = context.Cause(ctx); p.err == nil {
			p.err = failure(err, said)
		}
	}()
	return p, nil
}

// listen follows the output to its end, and returns the last line that was no part of the table.
func (p *process) listen(out io.Reader) (said string) {
	var words []string
	loaded := p.loaded
	for lines := bufio.NewScanner(out); lines.Scan(); {
		line := lines.Text()
		missing, lacking := strings.CutPrefix(line, "Failed loading language ")
		switch {
		case lacking: // it would carry on, as long as it has another
			p.kill(missingLanguage(strings.Trim(missing, "'")))
			return line
		case strings.HasPrefix(line, headingRow) && loaded != nil:
			close(loaded)
			loaded = nil
		case strings.HasPrefix(line, pageRow):
			p.pages <- words // it has room, since one page is asked for at a time
			words = nil
		case strings.HasPrefix(line, wordRow):
			words = append(words, line)
		case !strings.Contains(line, "\t"):
			said = line
		}
	}
	return said
}

// show has a page read by way of a file. It returns the rows of the words on the
// page before, since only the start of a page's rows shows that the last one's have ended.
func (p *process) show(file string, page *image.Gray) ([]string, error) {
	pgm := fmt.Appendf(nil, "P5\n%d %d\n255\n", page.Rect.Dx(), page.Rect.Dy())
	if err := os.WriteFile(file, append(pgm, page.Pix...), 0o600); err != nil {
		return nil, fmt.Errorf("tesseract: %w", err)
	}
	_, _ = fmt.Fprintln(p.names, file) // if it has ended, err says why
	select {
	case words := <-p.pages:
		return words, nil
	case <-p.ended:
		return nil, p.err
	}
}

func (p *process) alive() bool {
	select {
	case <-p.ended:
		return false
	default:
		return true
	}
}

// failure explains why the program did not run, or ended. It may have said why.
func failure(err error, said string) error {
	if errors.Is(err, exec.ErrNotFound) {
		return unavailable("tesseract is not on PATH", "tesseract-ocr", "tesseract")
	}
	return fmt.Errorf("tesseract ended (%v): %s", err, said) //nolint:errorlint // err may be nil
}
