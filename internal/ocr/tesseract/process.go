package tesseract

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/descry/descry/internal/ocr"
)

// How Tesseract's lines begin.
const (
	// These are rows of the table on standard output. Those of a page come together, once it is read.
	pageRow = "1\t"
	wordRow = "5\t"
	// These are on standard error.
	fileTaken  = "Page "
	noLanguage = "Failed loading language "
)

// flushWait is how long the rows of a page that has been read may take to come.
// Before version 5, Tesseract holds them back until it ends.
const flushWait = 100 * time.Millisecond

var errHung = fmt.Errorf("tesseract: %w; check that `tesseract --version` works", ocr.ErrHung)

// process is a running Tesseract, which reads each file that it is told of. It serves one goroutine at a time.
type process struct {
	languages string // as in "eng+deu"
	input     io.WriteCloser
	kill      context.CancelCauseFunc
	// taken gets a value as each file is done with, and before its page is read.
	taken chan struct{}
	// rows gets, at the start of each page's rows, those of the words on the page before. Heard keeps them.
	rows  chan []string
	heard [][]string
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
// That input is the names of files if named is set, and otherwise one image.
func start(languages string, named bool) (*process, error) {
	ctx, kill := context.WithCancelCause(context.Background())
	cmd := command(ctx, "stdin", "stdout", "-l", languages, "--psm", "7", "--dpi", "300",
		"-c", fmt.Sprint("stream_filelist=", named), "-c", "tessedit_create_tsv=1", "-c", "tessedit_do_invert=0")
	in, inErr := cmd.StdinPipe()
	out, outErr := cmd.StdoutPipe()
	log, logErr := cmd.StderrPipe()
	if err := errors.Join(inErr, outErr, logErr, cmd.Start()); err != nil {
		kill(nil)
		return nil, failure(err, "")
	}
	p := &process{
		languages: languages, input: in, kill: kill,
		taken: make(chan struct{}), rows: make(chan []string), ended: make(chan struct{}),
	}
	context.AfterFunc(ctx, func() { _ = errors.Join(in.Close(), out.Close(), log.Close()) }) // a wrapper's child outlives the kill
	go func() {
		defer close(p.ended)
		defer kill(nil)
		var table sync.WaitGroup
		table.Go(func() { p.followTable(ctx, out) })
		said := p.followLog(ctx, log)
		table.Wait()
		err := cmd.Wait()
		p.err = cmp.Or(context.Cause(ctx), failure(err, said))
	}()
	return p, nil
}

func (p *process) followTable(ctx context.Context, out io.Reader) {
	var words []string
	for lines := bufio.NewScanner(out); lines.Scan(); {
		switch line := lines.Text(); {
		case strings.HasPrefix(line, wordRow):
			words = append(words, line)
		case strings.HasPrefix(line, pageRow):
			send(ctx, p.rows, words)
			words = nil
		}
	}
}

// followLog returns the last line that was no report of progress.
func (p *process) followLog(ctx context.Context, log io.Reader) (said string) {
	for lines := bufio.NewScanner(log); lines.Scan(); {
		switch line := lines.Text(); {
		case strings.HasPrefix(line, noLanguage): // it would carry on, as long as it has another
			p.kill(missingLanguage(strings.Trim(line[len(noLanguage):], "'")))
			return line
		case strings.HasPrefix(line, fileTaken):
			send(ctx, p.taken, struct{}{})
		default:
			said = line
		}
	}
	return said
}

func send[T any](ctx context.Context, to chan<- T, value T) {
	select {
	case to <- value:
	case <-ctx.Done():
	}
}

// show hands over a page by way of a file, and returns once that may be written again.
func (p *process) show(file string, page *image.Gray) error {
	pgm := fmt.Appendf(nil, "P5\n%d %d\n255\n", page.Rect.Dx(), page.Rect.Dy())
	if err := os.WriteFile(file, append(pgm, page.Pix...), 0o600); err != nil {
		return fmt.Errorf("tesseract: %w", err)
	}
	_, _ = fmt.Fprintln(p.input, file) // if it has ended, err says why
	for {
		select {
		case words := <-p.rows:
			p.heard = append(p.heard, words)
		case <-p.taken:
			return nil
		case <-p.ended:
			return p.err
		}
	}
}

// blank returns a page to follow the last, since only the start of a page's rows tells that the last one's have ended.
func blank() *image.Gray { return image.NewGray(image.Rect(0, 0, 1, 1)) }

// showAll hands over pages as one image, and waits for their rows. It reports each page to progress.
func (p *process) showAll(pages []*image.Gray, progress func()) error {
	go func() {
		_, _ = p.input.Write(tiff(append(slices.Clip(pages), blank()))) // if it has ended, err says why
		_ = p.input.Close()
	}()
	return p.gather(len(pages), progress)
}

// gather waits for the rows of so many pages, which a blank one has followed. It reports each page to progress.
func (p *process) gather(pages int, progress func()) error {
	for len(p.heard) <= pages {
		select {
		case words := <-p.rows:
			p.heard = append(p.heard, words)
		case <-p.taken:
			progress()
		case <-p.ended:
			return p.err
		}
	}
	return nil
}

// finish waits for the rows of the pages that were shown, which are so many.
func (p *process) finish(file string, pages int, progress func()) error {
	if err := p.show(file, blank()); err != nil {
		return err
	}
	flush := time.AfterFunc(flushWait, func() { _ = p.input.Close() })
	if err := p.gather(pages, progress); err != nil {
		return err
	}
	if !flush.Stop() {
		p.kill(nil)
		<-p.ended
	}
	return nil
}

// collect returns the rows of the words on each page that is known to be read, and forgets them.
func (p *process) collect() [][]string {
	heard := p.heard[min(1, len(p.heard)):] // the first are of an earlier page
	p.heard = nil
	return heard
}

func (p *process) reads(languages string) bool { return p.languages == languages && p.alive() }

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
