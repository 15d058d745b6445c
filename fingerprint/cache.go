package fingerprint

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"io/fs"
	"math/bits"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/descry/descry/coords"
	"github.com/descry/descry/internal/store"
)

const (
	// maxEntries is the most that one key keeps.
	maxEntries = 32
	// maxTrials is the most that are tried on a screen that none was learned on.
	maxTrials = 6
)

// Cache keeps proofs in a folder, one file each. Goroutines and processes may
// share it without locks. Nothing is created before the first Put.
type Cache struct {
	// Dir is the folder. With none, the cache holds and keeps nothing.
	Dir string
	// ReadOnly makes Put do nothing, and Prune fail.
	ReadOnly bool
}

// Key is what an answer is filed under. One key can have answers for several
// screens, states and scales.
type Key struct {
	// Description is compared byte for byte, so normalize it first.
	Description string
	// Page keeps unrelated pages apart: a URL's path, or empty. A host, port or
	// query would change from run to run.
	Page string
}

func (c *Cache) folder(key Key) string {
	return store.Folder(c.Dir, key.Description, key.Page)
}

// verdict is what one entry makes of a screen.
type verdict struct {
	slot
	hit Hit
	err error
}

// Get returns the stored answer that f proves, or a *[Miss]. See [Proof.Find]
// for pointer.
func (c *Cache) Get(ctx context.Context, key Key, f *coords.Frame, pointer *image.Point) (Hit, error) {
	s, err := newScene(f)
	if err != nil {
		return Hit{}, err
	}
	verdicts, err := c.try(ctx, key, s, pointer)
	if err != nil {
		return Hit{}, err
	}
	first := slices.IndexFunc(verdicts, func(v verdict) bool { return v.err == nil })
	if first < 0 {
		return Hit{}, explain(verdicts)
	}
	best := verdicts[first]
	if slices.ContainsFunc(verdicts, func(v verdict) bool { return v.err == nil && !agree(v.hit.Claim, best.hit.Claim) }) {
		return Hit{}, &Miss{Reason: missDisagree}
	}
	c.touch(best.path)
	return best.hit, nil
}

// try returns the verdicts of the entries learned on this very screen, or if
// there are none, of those whose screens look most like it, nearest first.
func (c *Cache) try(ctx context.Context, key Key, s *scene, pointer *image.Point) ([]verdict, error) {
	if err := ctx.Err(); err != nil || c.Dir == "" {
		return nil, err
	}
	slots, err := slotsIn(c.folder(key))
	if err != nil {
		return nil, &Miss{Reason: "the cache cannot be read: " + err.Error(), Path: c.folder(key)}
	}
	var verdicts []verdict
	trials, proved := 0, false
	judge := func(at slot) {
		v := verdict{slot: at}
		_, proof, err := at.load()
		switch {
		case errors.Is(err, fs.ErrNotExist): // another process has just removed it
			return
		case err != nil:
			v.err = &Miss{Reason: "cannot use the entry " + err.Error(), Path: at.path}
		default:
			if proof.fits(s) {
				trials++
			}
			v.hit, v.err = proof.find(s, pointer)
		}
		verdicts, proved = append(verdicts, v), proved || v.err == nil
	}
	var others []slot
	for _, at := range slots {
		if at.digest == s.digest {
			judge(at)
		} else {
			others = append(others, at)
		}
	}
	if proved {
		return verdicts, nil
	}
	if len(others) > 1 {
		hash := perceptualHash(s.Image)
		slices.SortStableFunc(others, func(a, b slot) int {
			return cmp.Compare(bits.OnesCount64(a.hash^hash), bits.OnesCount64(b.hash^hash))
		})
	}
	for _, at := range others {
		if trials == maxTrials || ctx.Err() != nil {
			break
		}
		judge(at)
	}
	return verdicts, ctx.Err()
}

// explain picks the miss to report: a file that needs attention, or else what
// the nearest entry at this scale said.
func explain(verdicts []verdict) error {
	best := &Miss{Reason: missNothing}
	for _, v := range verdicts {
		miss, ok := errors.AsType[*Miss](v.err)
		if !ok || miss.Path != "" {
			return v.err
		}
		if best.Reason == missNothing || best.Reason == missScale {
			best = miss
		}
	}
	return best
}

// agree reports whether two answers mean the same thing on one screen.
func agree(a, b Claim) bool {
	return near(a.Point, b.Point, 2) || a.Point.In(b.Box) && b.Point.In(a.Box)
}

// touch marks an entry as used, for Prune. Git takes no notice of it.
func (c *Cache) touch(path string) {
	if !c.ReadOnly {
		_ = os.Chtimes(path, time.Time{}, time.Now()) // at worst it is pruned early
	}
}

// Put stores an answer found on f. It replaces the entries that would give
// another answer on f, and those used least recently if the key has over 32.
func (c *Cache) Put(ctx context.Context, key Key, f *coords.Frame, claim Claim) error {
	s, err := newScene(f)
	if err != nil {
		return err
	}
	proof, err := prove(s, claim)
	if err != nil || c.ReadOnly || c.Dir == "" {
		return err
	}
	verdicts, err := c.try(ctx, key, s, nil)
	if err != nil {
		return err
	}
	var outdated []string
	known := false
	for _, v := range verdicts {
		switch {
		case v.err == nil && !agree(v.hit.Claim, claim):
			outdated = append(outdated, v.path)
		case v.err == nil && v.digest == s.digest:
			known = true // a model's box and confidence vary; the file need not
		}
	}
	if err := remove(outdated...); err != nil || known {
		return err
	}
	// JSON would alter stray bytes, and the entry would then not match its sum.
	e := entryFile{Version: version, Description: strings.ToValidUTF8(key.Description, "?"), Page: strings.ToValidUTF8(key.Page, "?")}
	if e.Proof, err = proof.MarshalJSON(); err != nil {
		return err
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	path := filepath.Join(c.folder(key), fmt.Sprintf(nameFormat, perceptualHash(s.Image), s.digest, e.sum()))
	err = store.Write(path, version, e)
	if errors.Is(err, fs.ErrNotExist) { // Prune took the folder away while it was empty
		err = store.Write(path, version, e)
	}
	if err != nil {
		return fmt.Errorf("cannot store the answer: %w", err)
	}
	return evict(ctx, path)
}

// evict bounds the entries beside the one just written.
func evict(ctx context.Context, written string) error {
	dir := filepath.Dir(written)
	if slots, err := slotsIn(dir); err != nil || len(slots) <= maxEntries {
		return err
	}
	entries, err := entriesIn(ctx, dir)
	if err != nil {
		return err
	}
	entries = slices.DeleteFunc(entries, func(e Entry) bool { return e.Newer || e.Path == written })
	slices.SortStableFunc(entries, func(a, b Entry) int { return b.Used.Compare(a.Used) })
	for _, e := range entries[min(maxEntries-1, len(entries)):] {
		err = errors.Join(err, remove(e.Path))
	}
	return err
}

// remove deletes files, which another process may have done already.
func remove(paths ...string) error {
	for _, path := range paths {
		if err := os.Remove(path); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	return nil
}
