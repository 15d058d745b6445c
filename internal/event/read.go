package event

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"time"

	"github.com/descry/descry/internal/store"
)

// Run is the events that a summary or a report covers.
type Run struct {
	// Dir is the log's folder.
	Dir string
	// ID is empty if the run is everything since the last reset.
	ID string
	// Events are in the order in which they began.
	Events []Event
	// Damaged counts the lines that could not be read.
	Damaged int
	// Begun is set if a reset started the run, which shows that it exists even with no events.
	Begun bool
}

// reset is the file that says when a run starts.
type reset struct {
	Version int       `json:"version"`
	Time    time.Time `json:"time"`
}

func resetPath(dir, id string) string { return filepath.Join(dir, store.Name("reset", id)+".json") }

// Reset starts the run with this ID, or the one without, afresh. It deletes
// nothing, so other runs that share the folder keep their heals.
func Reset(dir, id string) error {
	if err := MakeDir(dir); err != nil {
		return err
	}
	return store.Write(resetPath(dir, id), version, reset{version, time.Now()})
}

// Read returns the events in dir that have the run ID, or all if it is empty,
// and that ended after that run's last reset.
func Read(dir, id string) (Run, error) {
	var since reset
	if err := store.Read(resetPath(dir, id), version, &since); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return Run{}, fmt.Errorf("%w; run descry summary --reset", err)
	}
	run, err := ReadSince(dir, id, since.Time)
	run.Begun = !since.Time.IsZero()
	return run, err
}

// ReadSince is like Read, with a time in place of the last reset.
func ReadSince(dir, id string, since time.Time) (Run, error) {
	run := Run{Dir: dir, ID: id}
	files, err := list(dir, ".jsonl")
	if err != nil {
		return run, err
	}
	for _, file := range files {
		if file.ModTime().Add(time.Minute).Before(since) { // file systems keep coarse times
			continue
		}
		damaged, err := store.ReadLines(filepath.Join(dir, file.Name()), version, func(e Event) {
			if (id == "" || e.Run == id) && !e.Time.Add(e.Elapsed).Before(since) {
				run.Events = append(run.Events, e)
			}
		})
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return run, err
		}
		run.Damaged += damaged
	}
	slices.SortStableFunc(run.Events, func(a, b Event) int { return a.Time.Compare(b.Time) })
	return run, nil
}
