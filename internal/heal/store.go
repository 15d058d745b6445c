package heal

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/descry/descry/fallback"
	"github.com/descry/descry/internal/read/dom"
	"github.com/descry/descry/internal/store"
)

const version = 2

// The kinds of record.
const (
	Working  = "seen"     // an element as its selector last found it
	Healed   = "heal"     // what stands in for a selector, or for a description in other words
	Rejected = "rejected" // a heal that is never offered again
)

// Key says what a record is about.
type Key struct {
	Page        string `json:"page"`
	Description string `json:"description"`
	// Selector is empty for a plain description that the outline rung answered.
	Selector string `json:"selector,omitempty"`
	// Action is set for a heal.
	Action string `json:"action,omitempty"`
}

// ID names the heal of k to an element, or to pixels if that is nil, whatever the action.
func (k Key) ID(to *dom.Control) string {
	if to == nil {
		return k.id("pixels")
	}
	_, name, _ := strings.Cut(TraitsOf(to).identity(), " ")
	return k.id(to.Role + " " + name)
}

func (k Key) id(identity string) string {
	return fmt.Sprintf("%.5x", sha256.Sum256(fmt.Appendf(nil, "%q", []string{k.Page, k.Description, k.Selector, identity})))
}

// Record is one file.
type Record struct {
	Version int    `json:"version"`
	Kind    string `json:"kind"`
	ID      string `json:"id,omitempty"`
	Key
	New string          `json:"new,omitempty"`
	By  fallback.Source `json:"by,omitempty"`
	// Confidence is the model's, if it chose.
	Confidence float64 `json:"confidence,omitempty"`
	Element    *Seen   `json:"element,omitempty"`
}

// Store is a folder of records. Several processes may share it.
type Store struct {
	Dir      string
	ReadOnly bool
}

func (s Store) path(kind string, k Key) string {
	return filepath.Join(s.Dir, store.Name(k.Description, k.Page, k.Selector, k.Action)+"."+kind+".json")
}

func (s Store) rejection(id string) string { return filepath.Join(s.Dir, id+"."+Rejected+".json") }

// Get returns a record, or nil if there is none.
func (s Store) Get(kind string, k Key) (*Record, error) {
	var r Record
	path := s.path(kind, k)
	switch err := store.Read(path, version, &r); {
	case errors.Is(err, fs.ErrNotExist):
		return nil, nil
	case err != nil:
		return nil, err
	case r.Element == nil || r.Key != k:
		return nil, fmt.Errorf("%s: %w", path, store.ErrDamaged)
	}
	if r.Version == 1 {
		r.Element.migrate()
	}
	if !s.ReadOnly {
		_ = os.Chtimes(path, time.Time{}, time.Now()) // only pruning looks at it
	}
	return &r, nil
}

// Put stores r, unless the store is read-only.
func (s Store) Put(r Record) error {
	r.Version = version
	if s.ReadOnly {
		return nil
	}
	return store.Write(s.path(r.Kind, r.Key), version, r)
}

// IsRejected reports whether a reviewer rejected the heal of k to an element, or
// to pixels if that is nil. The file's name is enough, so that a damaged one, or
// one of a newer version, still counts.
func (s Store) IsRejected(k Key, to *dom.Control) bool {
	ids := []string{k.ID(to)}
	if to != nil {
		ids = append(ids, k.formerIDs(to)...)
	}
	return slices.ContainsFunc(ids, func(id string) bool {
		_, err := os.Stat(s.rejection(id))
		return err == nil
	})
}

// Reject makes sure that a heal is never offered again, and removes it.
func (s Store) Reject(r Record) error {
	if s.ReadOnly {
		return errors.New("the cache is read-only; unset DESCRY_READ_ONLY")
	}
	if !regexp.MustCompile(`^[0-9a-f]{10}$`).MatchString(r.ID) {
		return fmt.Errorf("%q is not the ID of a heal", r.ID)
	}
	r.Version, r.Kind, r.Action, r.Element = version, Rejected, "", nil
	if err := store.Write(s.rejection(r.ID), version, r); err != nil {
		return err
	}
	files, err := s.List()
	for _, f := range files {
		if f.Kind == Healed && f.ID == r.ID {
			err = errors.Join(err, os.Remove(f.Path))
		}
	}
	return err
}

// File is a record as it lies on disk.
type File struct {
	Record
	store.File
}

// List returns every record, with those that cannot be read.
func (s Store) List() ([]File, error) {
	var out []File
	files, err := store.List(s.Dir)
	for _, f := range files {
		var r Record
		if f.Problem = store.Read(f.Path, version, &r); strings.HasSuffix(f.Path, "."+Rejected+".json") {
			f.Keep = true
		}
		out = append(out, File{r, f})
	}
	return out, err
}
