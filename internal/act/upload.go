package act

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/descry/descry/internal/browser"
	"github.com/descry/descry/internal/engine"
	"github.com/descry/descry/internal/read/dom"
)

// choosing is how long after a click the browser still lets a page open a file chooser.
const choosing = 5 * time.Second

// Upload clicks the target, and gives files to the chooser that it opens.
func (a Action) Upload(ctx context.Context, paths []string) error {
	files, err := readableFiles(paths)
	a.Err = errors.Join(a.Err, err)
	_, err = a.do(ctx, "upload", dom.NeedClick, func(ctx context.Context, found *engine.Found) error {
		limit := min(max(a.patience(), Reacting), choosing)
		err := a.Page.Tab().ChooseFiles(ctx, files, limit, func() error { return a.click(ctx, found, browser.Pointer{}) })
		switch {
		case errors.Is(err, browser.ErrNoChooser):
			return &engine.Refusal{Reason: "it was clicked, but " + err.Error() + "; name the file field, or the button that opens the chooser"}
		case errors.Is(err, browser.ErrOneFile), errors.Is(err, browser.ErrNoInput):
			return &engine.Refusal{Reason: err.Error()}
		}
		return err
	})
	return err
}

// readableFiles returns paths as absolute ones. The browser would take a missing file for an empty one.
func readableFiles(paths []string) ([]string, error) {
	if len(paths) == 0 {
		return nil, errors.New("there is no file to upload")
	}
	files := make([]string, len(paths))
	for i, path := range paths {
		info, err := os.Stat(path)
		if err != nil {
			return nil, fmt.Errorf("the file to upload: %w", err)
		}
		if !info.Mode().IsRegular() {
			return nil, fmt.Errorf("%q is not a file; name each file to upload", path)
		}
		if files[i], err = filepath.Abs(path); err != nil {
			return nil, err
		}
	}
	return files, nil
}
