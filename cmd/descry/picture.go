package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/descry/descry/coords"
	"github.com/descry/descry/internal/annotate"
	"github.com/descry/descry/internal/engine"
)

// savePictures draws the lookups, numbered in order, on their screenshot. If
// the page scrolled or changed between them, there is a file for each screen.
func savePictures(cmd *cobra.Command, path string, traces []*engine.Trace) error {
	var frames []*coords.Frame
	var marks [][]annotate.Mark
	for i, t := range traces {
		if t.Frame == nil {
			continue
		}
		if len(frames) == 0 || engine.Changed(frames[len(frames)-1], t.Frame) {
			frames, marks = append(frames, t.Frame), append(marks, nil)
		}
		marks[len(marks)-1] = append(marks[len(marks)-1], t.Mark(fmt.Sprint(i+1)))
	}
	for i, frame := range frames {
		name := path
		if ext := filepath.Ext(path); i > 0 {
			name = fmt.Sprintf("%s-%d%s", strings.TrimSuffix(path, ext), i+1, ext)
			fmt.Fprintf(cmd.ErrOrStderr(), "descry: the screen changed between lookups, so %s shows the next ones\n", name)
		}
		data, err := annotate.PNG(frame, marks[i]...)
		if err == nil {
			err = os.WriteFile(name, data, 0o666)
		}
		if err != nil {
			return fmt.Errorf("saving the picture: %w", err)
		}
	}
	return nil
}
