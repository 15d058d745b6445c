package fingerprint

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/descry/descry/internal/store"
)

// abandoned is the age at which a temporary file is no running writer's.
const abandoned = time.Minute

// Entry describes one file of a cache.
type Entry struct {
	Key
	Path string
	// Size is in bytes.
	Size int64
	// Used is when the entry was last written, hit or checked out.
	Used time.Time
	// Source is the claim's, and Scale the image pixels per CSS pixel.
	Source string
	Scale  float64
	// WholeScreen reports that the entry holds only while all the screen is unchanged.
	WholeScreen bool
	// Problem says why the file cannot be used, and is empty if it can.
	Problem string
	// Newer reports that a later version of descry wrote it.
	Newer bool

	junk bool // damaged, or left by a killed writer
}

// List returns the entries, sorted by path, with those that cannot be used.
func (c *Cache) List(ctx context.Context) ([]Entry, error) {
	folders, err := readDir(c.Dir)
	if err != nil {
		return nil, err
	}
	var all []Entry
	for _, folder := range folders {
		if !folder.IsDir() {
			continue
		}
		entries, err := entriesIn(ctx, filepath.Join(c.Dir, folder.Name()))
		if err != nil {
			return nil, err
		}
		all = append(all, entries...)
	}
	return all, nil
}

// entriesIn describes the files in one key's folder that are the cache's own.
func entriesIn(ctx context.Context, dir string) ([]Entry, error) {
	files, err := readDir(dir)
	if err != nil {
		return nil, err
	}
	var entries []Entry
	for _, file := range files {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		info, err := file.Info()
		if err != nil || !info.Mode().IsRegular() {
			continue
		}
		e := Entry{Path: filepath.Join(dir, file.Name()), Size: info.Size(), Used: info.ModTime()}
		if temporary, _ := filepath.Match(".[0-9]*.tmp", file.Name()); temporary && time.Since(e.Used) > abandoned {
			e.Problem, e.junk = "left by a writer that was killed", true
		} else if at, ok := parseSlot(e.Path); !ok || !e.describe(at) {
			continue
		}
		entries = append(entries, e)
	}
	return entries, nil
}

// describe fills in what the file holds, and reports whether it still exists.
func (e *Entry) describe(at slot) bool {
	key, proof, err := at.load()
	e.Key = key
	if err != nil {
		e.Problem, e.Newer, e.junk = err.Error(), errors.Is(err, store.ErrNewer), errors.Is(err, store.ErrDamaged)
		return !errors.Is(err, fs.ErrNotExist)
	}
	e.Source, e.Scale, e.WholeScreen = proof.claim.Source, proof.scale, proof.evidence().Survey != nil
	return true
}

// PruneOptions says what Prune removes beside damaged and temporary files.
type PruneOptions struct {
	// OlderThan adds the entries that have not been used for this long. Zero adds none.
	OlderThan time.Duration
	// DryRun only reports what would go.
	DryRun bool
}

// Prune removes damaged entries, files left by killed writers and, if asked,
// old entries, and returns them. It never removes an entry of a newer version,
// nor a file that the cache did not write.
func (c *Cache) Prune(ctx context.Context, opts PruneOptions) ([]Entry, error) {
	if opts.OlderThan < 0 {
		return nil, errors.New("the age of the entries to prune cannot be negative")
	}
	if c.ReadOnly && !opts.DryRun {
		return nil, errors.New("the cache is read-only, so it cannot be pruned")
	}
	entries, err := c.List(ctx)
	if err != nil {
		return nil, err
	}
	var pruned []Entry
	for _, e := range entries {
		old := e.Problem == "" && opts.OlderThan > 0 && time.Since(e.Used) > opts.OlderThan
		if !old && !e.junk {
			continue
		}
		if !opts.DryRun {
			if err := remove(e.Path); err != nil {
				return pruned, err
			}
			_ = os.Remove(filepath.Dir(e.Path)) // only if that was its last file
		}
		pruned = append(pruned, e)
	}
	return pruned, nil
}
