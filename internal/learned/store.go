package learned

import (
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/descry/descry/internal/scene"
	"github.com/descry/descry/internal/store"
)

// mostAnswers is how many one description keeps on one page. Those used least recently go first.
const mostAnswers = 8

// ErrNone means that nothing was learned for a description.
var ErrNone = errors.New("nothing was learned for this description")

// Store keeps answers in a folder, one file each, which is never edited. Processes may share it without locks.
type Store struct {
	Dir      string
	ReadOnly bool
}

// File is a stored answer.
type File struct {
	store.File
	Answer
}

func (s Store) folder(description, page string) string {
	return store.Folder(s.Dir, description, page)
}

// Load returns the files for a description on a page.
func (s Store) Load(description, page string) ([]File, error) {
	return filesIn(s.folder(description, page))
}

// List returns all the files.
func (s Store) List() ([]File, error) {
	folders, err := os.ReadDir(s.Dir)
	if errors.Is(err, os.ErrNotExist) {
		return nil, nil
	}
	var all []File
	for _, folder := range slices.DeleteFunc(folders, func(e os.DirEntry) bool { return !e.IsDir() }) {
		files, err := filesIn(filepath.Join(s.Dir, folder.Name()))
		if err != nil {
			return nil, err
		}
		all = append(all, files...)
	}
	return all, err
}

func filesIn(dir string) ([]File, error) {
	listed, err := store.List(dir)
	files := make([]File, len(listed))
	for i, f := range listed {
		files[i].File = f
		files[i].Problem = store.Read(f.Path, Version, &files[i].Answer)
	}
	return files, err
}

// Recall returns the one thing on a screen that the files lead to, and the answer that does.
func (s Store) Recall(files []File, on Screen) (scene.Thing, Answer, error) {
	var found scene.Thing
	var by *File
	miss := ErrNone
	for _, f := range files {
		t, err := f.Find(on)
		switch {
		case f.Problem != nil:
			miss = fmt.Errorf("cannot use %w", f.Problem)
		case err != nil:
			miss = fmt.Errorf("a model's answer is stored, but %w", err)
		case by != nil && !found.Box.Contains(t.Point):
			return scene.Thing{}, Answer{}, errors.New("the stored answers of a model disagree")
		default:
			found, by = t, &f
		}
	}
	if by == nil {
		return scene.Thing{}, Answer{}, miss
	}
	if !s.ReadOnly {
		_ = os.Chtimes(by.Path, time.Time{}, time.Now()) // at worst it is pruned early
	}
	return found, by.Answer, nil
}

// Put stores an answer that was learned on a screen, in place of any other that holds there.
func (s Store) Put(a Answer, on Screen) error {
	files, err := s.Load(a.Description, a.Page)
	if err != nil || s.ReadOnly {
		return err
	}
	files = slices.DeleteFunc(files, func(f File) bool { return f.Problem != nil })
	slices.SortStableFunc(files, func(a, b File) int { return b.Used.Compare(a.Used) })
	for i, f := range files {
		if _, miss := f.Find(on); miss == nil || i >= mostAnswers-1 {
			_ = os.Remove(f.Path) // another process may have
		}
	}
	data, err := json.Marshal(a)
	if err != nil {
		return err
	}
	name := fmt.Sprintf("%08x.json", crc32.ChecksumIEEE(data))
	return store.Write(filepath.Join(s.folder(a.Description, a.Page), name), Version, a)
}
