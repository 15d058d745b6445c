// Package store is the one file store: small versioned JSON files that teams
// commit and that several processes share without locks.
package store

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"
)

// Errors from Read and Decode, beside those of the file system.
var (
	ErrDamaged = errors.New("damaged")
	ErrNewer   = errors.New("written by a newer descry")
)

// Name returns a file name, without extension, that starts with something
// readable from title and is unique to title and parts together. It is valid
// on every file system, case-insensitive ones too.
func Name(title string, parts ...string) string {
	const slugLength, sumLength = 40, 6 // bytes; stored files are found by these
	words := strings.FieldsFunc(strings.ToLower(title), func(r rune) bool {
		return r > unicode.MaxASCII || !unicode.IsLetter(r) && !unicode.IsDigit(r)
	})
	slug := strings.Join(words, "-")
	sum := sha256.Sum256(fmt.Appendf(nil, "%q%q", title, parts))
	return strings.TrimPrefix(strings.TrimSuffix(slug[:min(len(slug), slugLength)], "-")+"-"+hex.EncodeToString(sum[:sumLength]), "-")
}

// Folder returns where, in dir, the answers for a description on a page are filed.
func Folder(dir, description, page string) string { return filepath.Join(dir, Name(description, page)) }

// Mentions reports whether dir may have a [Folder] for a description, on whatever page.
func Mentions(dir, description string) bool {
	name := Name(description)
	slug := name[:strings.LastIndex(name, "-")+1]
	folders, _ := os.ReadDir(dir) // one that cannot be read has nothing to give
	return slices.ContainsFunc(folders, func(f fs.DirEntry) bool { return strings.HasPrefix(f.Name(), slug) })
}

// Read loads the file at path into v. See Decode.
func Read(path string, version int, v any) error {
	data, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	if err := Decode(data, version, v); err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	return nil
}

// Decode parses a JSON object whose "version" field is from 1 to version.
func Decode(data []byte, version int, v any) error {
	data = bytes.TrimPrefix(data, []byte("\ufeff")) // left by Windows editors
	var head struct{ Version int }
	switch err := json.Unmarshal(data, &head); {
	case err != nil:
		return fmt.Errorf("%w: %w", ErrDamaged, err)
	case head.Version < 1:
		return fmt.Errorf("%w: it has no version", ErrDamaged)
	case head.Version > version:
		return fmt.Errorf("%w (format %d; this one reads up to %d)", ErrNewer, head.Version, version)
	}
	if err := json.Unmarshal(data, v); err != nil {
		return fmt.Errorf("%w: %w", ErrDamaged, err)
	}
	return nil
}

// Write stores v, which has a "version" field equal to version, as indented
// JSON. It leaves a file of a newer version alone and returns ErrNewer.
func Write(path string, version int, v any) error {
	var buf bytes.Buffer
	enc := json.NewEncoder(&buf)
	enc.SetEscapeHTML(false)
	enc.SetIndent("", "  ")
	if err := enc.Encode(v); err != nil {
		return err
	}
	if err := Read(path, version, &struct{}{}); errors.Is(err, ErrNewer) {
		return err
	}
	return WriteFile(path, buf.Bytes())
}

// WriteFile replaces the file at path in one step, making its folder if
// needed, so that no reader and no killed writer leaves or sees a part of it.
// A killed writer can leave a file named ".*.tmp" beside it.
func WriteFile(path string, data []byte) error {
	dir := filepath.Dir(path)
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	tmp, err := os.CreateTemp(dir, ".*.tmp")
	if err != nil {
		return err
	}
	_, err = tmp.Write(data)
	if err = errors.Join(err, tmp.Chmod(0o644), tmp.Close()); err == nil {
		err = os.Rename(tmp.Name(), path)
	}
	if err != nil {
		_ = os.Remove(tmp.Name())
	}
	return err
}
