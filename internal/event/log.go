package event

import (
	"errors"
	"fmt"
	"hash/crc32"
	"image"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"
	"time"

	"github.com/descry/descry/coords"
	"github.com/descry/descry/internal/imagefile"
	"github.com/descry/descry/internal/store"
)

// WatchVariable names a folder that gets a copy of every heal, wherever the
// client's own log is. It is how a test binary hears of its own heals alone.
const WatchVariable = "DESCRY_HEALS_TO"

const (
	screensDir = "screens"
	// maxBacklog is how many screenshots may wait in memory to be saved. Past
	// it, lookups wait too.
	maxBacklog = 2
	// trimEvery is how many events a long-lived client logs between trims.
	trimEvery = 200
)

// Dir returns the folder of the log in a store.
func Dir(store string) string { return filepath.Join(store, "runs") }

// MakeDir makes the folder of a log, which hides itself from git.
func MakeDir(dir string) error {
	path := filepath.Join(dir, ".gitignore")
	if _, err := os.Stat(path); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return store.WriteFile(path, []byte("*\n"))
}

// Log writes events and their screenshots. It is safe for concurrent use.
type Log struct {
	dir     string
	warn    func(error)
	written atomic.Int64

	backlog chan struct{} // holds a token for each job in the background
	working sync.Mutex    // held by the job that runs, so the log takes one core at most
	closing sync.Mutex    // held while Flush gathers the tokens
}

// NewLog returns the log in dir, and touches no file. Failures in the
// background go to warn.
func NewLog(dir string, warn func(error)) *Log {
	return &Log{dir: dir, warn: warn, backlog: make(chan struct{}, maxBacklog)}
}

// Write appends e. When it returns, the event no longer depends on this process.
func (l *Log) Write(e Event) error {
	e.Version = version
	err := appendTo(l.dir, e)
	if dir := os.Getenv(WatchVariable); dir != "" && e.Heals != nil {
		err = errors.Join(err, appendTo(dir, e))
	}
	if l.written.Add(1)%trimEvery == 1 && err == nil {
		l.background(func() error { return trimLog(l.dir) })
	}
	return err
}

// appendTo writes to this process's file. It starts another each hour, so that
// a server's old events can be trimmed, and the host's name keeps apart the
// files of CI shards.
func appendTo(dir string, e Event) error {
	if err := MakeDir(dir); err != nil {
		return err
	}
	host, _ := os.Hostname() // the process ID alone serves on one machine
	name := store.Name(fmt.Sprint(time.Now().UTC().Format("20060102-15-"), os.Getpid()), host)
	return store.AppendLine(filepath.Join(dir, name+".jsonl"), e)
}

// Picture names frame after its pixels and stores it in the background, unless
// it has been already.
func (l *Log) Picture(frame *coords.Frame) *Picture {
	// Two checksums that processors have instructions for make a quick 64 bits.
	img := frame.Image
	p := &Picture{Viewport: frame.Viewport, File: fmt.Sprintf("%dx%d-%08x%08x.png", img.Rect.Dx(), img.Rect.Dy(),
		crc32.ChecksumIEEE(img.Pix), crc32.Checksum(img.Pix, crc32.MakeTable(crc32.Castagnoli)))}
	if path := p.Path(l.dir); !touch(path) {
		l.background(func() error { return savePicture(l.dir, path, img) })
	}
	return p
}

// Path returns where the picture is in the log in dir.
func (p Picture) Path(dir string) string {
	return filepath.Join(dir, screensDir, filepath.Base(p.File))
}

// touch reports whether a file exists, and puts it last in line to be trimmed.
func touch(path string) bool { return os.Chtimes(path, time.Time{}, time.Now()) == nil }

func savePicture(dir, path string, img *image.RGBA) error {
	if touch(path) { // an earlier job had the same screen
		return nil
	}
	if err := MakeDir(dir); err != nil {
		return err
	}
	return store.WriteFile(path, imagefile.Encode(img))
}

func (l *Log) background(job func() error) {
	l.backlog <- struct{}{}
	go func() {
		defer func() { <-l.backlog }()
		l.working.Lock()
		defer l.working.Unlock()
		if err := job(); err != nil {
			l.warn(err)
		}
	}()
}

// Flush waits until every screenshot is saved.
func (l *Log) Flush() {
	l.closing.Lock()
	defer l.closing.Unlock()
	for range maxBacklog {
		l.backlog <- struct{}{}
	}
	for range maxBacklog {
		<-l.backlog
	}
}
