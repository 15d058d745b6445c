package tools

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/descry/descry/internal/act"
	"github.com/descry/descry/internal/setting"
)

// This file has the tools that take a target.

type (
	target struct {
		Description string `json:"description" jsonschema:"a reference from the last snapshot, such as @12, or the target as a person would say it, such as: the Save button; Edit in the row of Order 1042; the red cube"`
	}
	// anywhere is a target that may be left out.
	anywhere struct {
		Description string `json:"description,omitempty" jsonschema:"a reference such as @12, or a description; leave it out for the page as it is"`
	}
	entry struct {
		target
		Text   string `json:"text" jsonschema:"the text that replaces what is there"`
		Commit bool   `json:"commit,omitempty" jsonschema:"press Enter afterwards"`
	}
	move struct {
		From string `json:"from" jsonschema:"a reference or a description of what to drag"`
		To   string `json:"to" jsonschema:"a reference or a description of where to drop it"`
	}
	choice struct {
		target
		Option string `json:"option" jsonschema:"the label of the option"`
	}
	tick struct {
		target
		Checked *bool `json:"checked,omitempty" jsonschema:"false to turn it off"`
	}
	stroke struct {
		anywhere
		Keys string `json:"keys" jsonschema:"a key or a combination, such as Enter or Control+Z"`
	}
	typed struct {
		Text string `json:"text"`
	}
	wheel struct {
		anywhere
		DX float64 `json:"dx,omitempty" jsonschema:"CSS pixels to the right; negative for left"`
		DY float64 `json:"dy,omitempty" jsonschema:"CSS pixels down; negative for up"`
	}
	condition struct {
		target
		Gone    bool    `json:"gone,omitempty" jsonschema:"wait until it is not there; give a description, not a reference"`
		Text    *string `json:"text,omitempty" jsonschema:"wait until this is all of its text"`
		Timeout string  `json:"timeout,omitempty" jsonschema:"such as 20s"`
	}
	files struct {
		target
		Paths []string `json:"paths" jsonschema:"files in the folder for uploads"`
	}
)

func (t target) name() string { return t.Description }

// addAction adds a tool that does one thing to a target.
func addAction[In interface{ name() string }](s *session, name, description string, readOnly bool, do func(context.Context, act.Action, In) error) {
	add(s, name, description, readOnly, func(ctx context.Context, in In) (mcp.Content, error) {
		a, err := s.action(ctx, in.name())
		if err == nil {
			err = do(ctx, a, in)
		}
		return s.result(ctx, outcome{Done: name}, err)
	})
}

func (s *session) action(ctx context.Context, name string) (act.Action, error) {
	targets, err := s.targets(ctx, name)
	if err != nil {
		return act.Action{}, err
	}
	return act.Action{Page: s.page, Target: targets[0]}, nil
}

func (s *session) addActions() {
	plain := func(do func(act.Action, context.Context) error) func(context.Context, act.Action, target) error {
		return func(ctx context.Context, a act.Action, _ target) error { return do(a, ctx) }
	}
	addAction(s, "locate", "Find a target without touching it. Geometry is in viewport CSS pixels.", true, func(ctx context.Context, a act.Action, _ target) error {
		_, err := a.Locate(ctx)
		return err
	})
	addAction(s, "click", "Click a target.", false, plain(act.Action.LeftClick))
	addAction(s, "double_click", "Click a target twice.", false, plain(act.Action.DoubleClick))
	addAction(s, "right_click", "Click a target with the right button.", false, plain(act.Action.RightClick))
	addAction(s, "hover", "Move the mouse onto a target.", false, plain(act.Action.Hover))
	addAction(s, "fill", "Replace the text of a field, a grid cell or a shape.", false, s.fill)
	addAction(s, "select", "Choose an option of a dropdown.", false, func(ctx context.Context, a act.Action, in choice) error { return a.Select(ctx, in.Option) })
	addAction(s, "check", "Turn a checkbox, radio button or switch on, or off.", false, check)
	addAction(s, "wait", "Wait until a target is shown, is gone, or has a text.", true, wait)
	addAction(s, "upload", "Give files to a file field, or to what opens the file chooser.", false, s.upload)
	add(s, "read", "Return the text of a target, or the value of a field.", true, s.read)
	add(s, "drag", "Drag one target onto another.", false, s.drag)
	add(s, "press", "Press a key in a target, or in whatever has focus.", false, s.press)
	add(s, "type", "Type text into whatever has focus.", false, func(ctx context.Context, in typed) (mcp.Content, error) {
		return s.result(ctx, outcome{Done: "type"}, act.Type(ctx, s.page, in.Text))
	})
	add(s, "scroll", "Turn the mouse wheel over a target, or over the middle of the page.", false, s.scroll)
}

func (s *session) fill(ctx context.Context, a act.Action, in entry) error {
	if err := a.Fill(ctx, in.Text); err != nil || !in.Commit {
		return err
	}
	return s.page.Tab().Press(ctx, "Enter")
}

func check(ctx context.Context, a act.Action, in tick) error {
	if in.Checked != nil && !*in.Checked {
		return a.SetChecked(ctx, "uncheck", false)
	}
	return a.SetChecked(ctx, "check", true)
}

func wait(ctx context.Context, a act.Action, in condition) (err error) {
	if in.Timeout != "" {
		if a.Timeout, err = setting.Duration(in.Timeout); err != nil {
			return fmt.Errorf("timeout: %w", err)
		}
	}
	switch {
	case in.Gone && in.Text != nil:
		return errors.New("give gone or text, not both")
	case in.Gone:
		return a.WaitGone(ctx)
	case in.Text != nil:
		return a.WaitText(ctx, *in.Text)
	}
	return a.Wait(ctx)
}

// upload keeps to one folder. An agent that a page has talked round must not be able to send it this machine's files.
func (s *session) upload(ctx context.Context, a act.Action, in files) error {
	if s.Uploads == "" {
		return errors.New("no folder is open for uploads; start descry mcp with --uploads FOLDER")
	}
	folder, err := realPath(s.Uploads)
	if err != nil {
		return err
	}
	var paths []string
	for _, given := range in.Paths {
		path := given
		if !filepath.IsAbs(path) {
			path = filepath.Join(folder, path)
		}
		path, missing := realPath(path)
		inner, err := filepath.Rel(folder, path)
		if missing != nil || err != nil || !filepath.IsLocal(inner) {
			return fmt.Errorf("%q is no file in the folder for uploads, %s", given, folder)
		}
		paths = append(paths, path)
	}
	return a.Upload(ctx, paths)
}

func realPath(path string) (string, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(path)
}

func (s *session) read(ctx context.Context, in target) (mcp.Content, error) {
	a, err := s.action(ctx, in.Description)
	if err != nil {
		return nil, err
	}
	text, err := a.PublicText(ctx)
	return s.result(ctx, outcome{Text: &text}, err)
}

func (s *session) drag(ctx context.Context, in move) (mcp.Content, error) {
	targets, err := s.targets(ctx, in.From, in.To)
	if err == nil {
		err = act.Action{Page: s.page, Target: targets[0]}.DragTo(ctx, targets[1])
	}
	return s.result(ctx, outcome{Done: "drag"}, err)
}

func (s *session) press(ctx context.Context, in stroke) (mcp.Content, error) {
	if in.Description == "" {
		return s.result(ctx, outcome{Done: "press"}, s.page.Tab().Press(ctx, in.Keys))
	}
	a, err := s.action(ctx, in.Description)
	if err == nil {
		err = a.Press(ctx, in.Keys)
	}
	return s.result(ctx, outcome{Done: "press"}, err)
}

func (s *session) scroll(ctx context.Context, in wheel) (mcp.Content, error) {
	if in.DX == 0 && in.DY == 0 {
		return nil, errors.New("give dy, such as 600 to scroll down, or dx")
	}
	if in.Description == "" {
		frame, err := s.page.Snapshot(ctx)
		if err == nil {
			err = s.page.Tab().Wheel(ctx, frame.Box(frame.Image.Rect).Center(), in.DX, in.DY, 0)
		}
		return s.result(ctx, outcome{Done: "scroll"}, err)
	}
	a, err := s.action(ctx, in.Description)
	if err == nil {
		err = a.Scroll(ctx, in.DX, in.DY)
	}
	return s.result(ctx, outcome{Done: "scroll"}, err)
}
