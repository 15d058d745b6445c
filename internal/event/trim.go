package event

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"
)

// What a log may take up on disk, in bytes.
const (
	maxEventBytes  = 64 << 20
	maxScreenBytes = 256 << 20
	// minFileBytes is what the smallest file counts for, which bounds their number.
	minFileBytes = 32 << 10
)

// healLife is how long a heal outlives the limit. Trimming one sooner could
// turn a summary green.
const healLife = 30 * 24 * time.Hour

// trimLog removes the oldest events and screenshots that are over the limits.
func trimLog(dir string) error {
	return errors.Join(trim(dir, ".jsonl", maxEventBytes), trim(filepath.Join(dir, screensDir), ".png", maxScreenBytes))
}

func trim(dir, ext string, limit int64) error {
	files, err := list(dir, ext)
	slices.SortFunc(files, func(a, b fs.FileInfo) int { return b.ModTime().Compare(a.ModTime()) })
	for i, file := range files {
		path := filepath.Join(dir, file.Name())
		if limit -= max(file.Size(), minFileBytes); limit >= 0 || i == 0 {
			continue
		}
		if ext != ".jsonl" || time.Since(file.ModTime()) > healLife || !holdsHeal(path) {
			err = errors.Join(err, os.RemoveAll(path))
		}
	}
	return err
}

func holdsHeal(path string) bool {
	data, err := os.ReadFile(path)
	return err != nil || bytes.Contains(data, []byte(`"heals":`))
}

// list returns the files in dir that have an extension. A missing folder has none.
func list(dir, ext string) ([]fs.FileInfo, error) {
	entries, err := os.ReadDir(dir)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	var files []fs.FileInfo
	for _, entry := range entries {
		// Info fails for a file that another process has just trimmed.
		if info, err := entry.Info(); err == nil && !info.IsDir() && filepath.Ext(info.Name()) == ext {
			files = append(files, info)
		}
	}
	return files, err
}
