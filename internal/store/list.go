package store

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"time"
)

// File is one stored file.
type File struct {
	Path string
	// Used is when it was last written, used or checked out.
	Used time.Time
	// Problem is why it cannot be read. The reader sets it.
	Problem error
	// Keep is set for a file that pruning must leave.
	Keep bool
}

// List returns the JSON files in dir, sorted by name. A missing folder has none.
func List(dir string) ([]File, error) {
	entries, err := os.ReadDir(dir)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	var files []File
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && info.Mode().IsRegular() && filepath.Ext(info.Name()) == ".json" {
			files = append(files, File{Path: filepath.Join(dir, info.Name()), Used: info.ModTime()})
		}
	}
	return files, err
}

// Stale reports whether f is damaged or, if age is not zero, unused for that long.
func (f File) Stale(age time.Duration) bool {
	return !f.Keep && (errors.Is(f.Problem, ErrDamaged) || f.Problem == nil && age > 0 && time.Since(f.Used) > age)
}
