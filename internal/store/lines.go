package store

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
)

// AppendLine adds v, which has a "version" field, to a file of one JSON object
// a line, making the file and its folder if needed. The line is one write, so
// concurrent writers do not mix.
func AppendLine(path string, v any) error {
	var line bytes.Buffer
	enc := json.NewEncoder(&line)
	enc.SetEscapeHTML(false)
	if err := enc.Encode(v); err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	f, err := os.OpenFile(path, os.O_RDWR|os.O_APPEND|os.O_CREATE, 0o666)
	if err != nil {
		return err
	}
	data := line.Bytes()
	if torn(f) {
		data = append([]byte("\n"), data...)
	}
	_, err = f.Write(data)
	return errors.Join(err, f.Close())
}

// torn reports whether f ends in mid-line, where it would spoil the next one.
func torn(f *os.File) bool {
	last := []byte("\n")
	if info, err := f.Stat(); err == nil && info.Size() > 0 {
		_, _ = f.ReadAt(last, info.Size()-1)
	}
	return last[0] != '\n'
}

// ReadLines passes fn each object that AppendLine wrote, and returns how many
// lines were damaged. An unfinished last line is not among them, as its writer
// was killed or is still at it. A line of a newer version is an error.
func ReadLines[T any](path string, version int, fn func(T)) (damaged int, err error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return 0, err
	}
	for line := range bytes.Lines(data) {
		var v T
		switch err := Decode(line, version, &v); {
		case err == nil:
			fn(v)
		case errors.Is(err, ErrNewer):
			return damaged, fmt.Errorf("%s: %w", path, err)
		case bytes.HasSuffix(line, []byte("\n")) && len(bytes.TrimSpace(line)) > 0:
			damaged++
		}
	}
	return damaged, nil
}
