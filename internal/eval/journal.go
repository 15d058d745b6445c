package eval

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/descry/descry/internal/event"
	"github.com/descry/descry/internal/store"
)

const journalVersion = 1

// Journal keeps the finished cases of a run, so that it can be resumed.
type Journal struct {
	runs, path string
	done       map[int]Scored
}

type journalLine struct {
	Version int `json:"version"`
	Scored
}

// OpenJournal returns the journal under the store dir for exactly these cases,
// images and settings. Any other run has another journal.
func OpenJournal(dir string, cases []Case, settings string) (*Journal, error) {
	key := []string{settings}
	for _, c := range cases {
		info, err := os.Stat(c.Path)
		if err != nil {
			return nil, err
		}
		data, err := json.Marshal(c)
		if err != nil {
			return nil, err
		}
		key = append(key, string(data), fmt.Sprint(info.Size(), info.ModTime().UnixNano()))
	}
	j := &Journal{runs: event.Dir(dir), done: map[int]Scored{}}
	j.path = filepath.Join(j.runs, "evals", store.Name("eval", key...)+".jsonl")
	// A line that cannot be read is a case to score again.
	_, err := store.ReadLines(j.path, journalVersion, func(line journalLine) { j.done[line.Number] = line.Scored })
	if errors.Is(err, fs.ErrNotExist) {
		err = nil
	}
	return j, err
}

// Len returns how many cases are finished.
func (j *Journal) Len() int { return len(j.done) }

// Clear forgets them.
func (j *Journal) Clear() error {
	clear(j.done)
	return os.RemoveAll(j.path)
}

func (j *Journal) add(scored Scored) error {
	err := event.MakeDir(j.runs)
	if err == nil {
		err = store.AppendLine(j.path, journalLine{journalVersion, scored})
	}
	if err != nil {
		return fmt.Errorf("saving progress: %w; choose another --dir", err)
	}
	j.done[scored.Number] = scored
	return nil
}
