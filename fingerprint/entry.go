package fingerprint

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/descry/descry/internal/store"
)

// entryFile is the content of an entry.
type entryFile struct {
	Version     int             `json:"version"`
	Description string          `json:"description"`
	Page        string          `json:"page,omitempty"`
	Proof       json.RawMessage `json:"proof"`
}

// sum covers all that the entry says, and none of the white space that git or
// a formatter may change.
func (e entryFile) sum() uint32 {
	var proof bytes.Buffer
	_ = json.Compact(&proof, e.Proof) // it is valid, or missing and left empty
	sum := sha256.Sum256(fmt.Appendf(nil, "%q%q%s", e.Description, e.Page, proof.Bytes()))
	return binary.BigEndian.Uint32(sum[:])
}

// nameFormat is an entry's file name: its screen's perceptual hash and digest,
// to choose among entries without opening them, and the sum of its content.
const nameFormat = "%016x-%016x-%08x.json"

// slot is an entry's path, and what its name says.
type slot struct {
	path         string
	hash, digest uint64
	sum          uint32
}

// parseSlot reports whether path is named as an entry.
func parseSlot(path string) (slot, bool) {
	s := slot{path: path}
	_, err := fmt.Sscanf(filepath.Base(path), nameFormat, &s.hash, &s.digest, &s.sum)
	return s, err == nil && strings.HasSuffix(path, ".json")
}

// readDir is os.ReadDir, with a missing folder taken for an empty one.
func readDir(dir string) ([]os.DirEntry, error) {
	files, err := os.ReadDir(dir)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	return files, err
}

// slotsIn returns the entries in one key's folder, by name.
func slotsIn(dir string) ([]slot, error) {
	files, err := readDir(dir)
	var slots []slot
	for _, file := range files {
		if s, ok := parseSlot(filepath.Join(dir, file.Name())); ok && file.Type().IsRegular() {
			slots = append(slots, s)
		}
	}
	return slots, err
}

// load reads the entry. Its errors are those of store.Read.
func (s slot) load() (Key, *Proof, error) {
	if info, err := os.Stat(s.path); err == nil && info.Size() > 2*maxBytes {
		return Key{}, nil, fmt.Errorf("%s: %w: it is over the limit of 8 MiB", s.path, store.ErrDamaged)
	}
	var e entryFile
	if err := store.Read(s.path, version, &e); err != nil {
		return Key{}, nil, err
	}
	key, proof := Key{e.Description, e.Page}, new(Proof)
	if e.sum() != s.sum {
		return key, nil, fmt.Errorf("%s: %w: its content does not match its name", s.path, store.ErrDamaged)
	}
	if err := proof.UnmarshalJSON(e.Proof); err != nil {
		return key, nil, fmt.Errorf("%s: %w", s.path, err)
	}
	return key, proof, nil
}
