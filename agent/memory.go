package agent

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/descry/descry/internal/engine"
	"github.com/descry/descry/internal/store"
)

// remembered is the file for one decision. Its name stands for the goal, the
// steps before it and what the model was told of the page.
type remembered struct {
	Version  int      `json:"version"`
	Goal     string   `json:"goal"`
	Step     int      `json:"step"`
	Decision decision `json:"decision"`
}

// memory is the cached decisions of one goal.
type memory struct {
	dir, goal string
	readOnly  bool
	// trail has the steps that went well so far, and fresh those of them that are new, by path.
	trail []string
	fresh map[string]remembered
}

func newMemory(cfg engine.Config, goal string) memory {
	return memory{dir: cfg.GoalDir(), goal: goal, readOnly: cfg.ReadOnly, fresh: map[string]remembered{}}
}

func (m *memory) path(seen view) string {
	return filepath.Join(m.dir, store.Name(m.goal, append([]string{seen.words}, m.trail...)...)+".json")
}

// recall returns what a run that passed did here. A file that cannot be read is a miss.
func (m *memory) recall(seen view) (decision, bool) {
	var r remembered
	if store.Read(m.path(seen), engine.GoalVersion, &r) != nil {
		return decision{}, false
	}
	if !m.readOnly {
		_ = os.Chtimes(m.path(seen), time.Time{}, time.Now()) // only pruning looks at it
	}
	r.Decision.cached = true
	return r.Decision, true
}

// passed notes a step that went well.
func (m *memory) passed(d decision, seen view) {
	if !d.cached {
		m.fresh[m.path(seen)] = remembered{engine.GoalVersion, m.goal, len(m.trail) + 1, d}
	}
	step := d.step(seen)
	m.trail = append(m.trail, fmt.Sprintf("%s %q %q", step.Action, step.Target, step.Value))
}

// save stores the new decisions, once the run has passed.
func (m *memory) save() (err error) {
	for path, r := range m.fresh {
		if !m.readOnly {
			err = errors.Join(err, store.Write(path, engine.GoalVersion, r))
		}
	}
	return err
}
