package tools

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/descry/descry/internal/engine"
	"github.com/descry/descry/internal/tree"
)

// snapshotSize is how many elements a snapshot lists.
const snapshotSize = 400

// references number the elements of the last snapshot. An element keeps its
// number while it stays, and no number is used twice, so an old one cannot mislead.
type references struct {
	elements map[int]*tree.Element
	last     int
}

// renew numbers the elements of a new snapshot.
func (r *references) renew(elements []*tree.Element) []int {
	earlier, numbers := r.elements, make([]int, len(elements))
	r.elements = map[int]*tree.Element{}
	for i, e := range elements {
		for number, old := range earlier {
			if old.Same(e) {
				numbers[i] = number
			}
		}
		delete(earlier, numbers[i])
		if numbers[i] == 0 {
			r.last++
			numbers[i] = r.last
		}
		r.elements[numbers[i]] = e
	}
	return numbers
}

func (s *session) snapshot(ctx context.Context, _ none) (mcp.Content, error) {
	view, err := s.page.See(ctx)
	if err != nil {
		return nil, err
	}
	address, err := s.page.Tab().URL(ctx)
	if err != nil {
		return nil, err
	}
	var b strings.Builder
	fmt.Fprintf(&b, "Address: %.300q\nViewport: %.0fx%.0f\n", address, view.Frame.Viewport.Width, view.Frame.Viewport.Height)
	elements, omitted := view.Root.Best(snapshotSize, "")
	for i, number := range s.refs.renew(elements) {
		e := elements[i]
		fmt.Fprintf(&b, "%s@%d %s %s\n", e.Indent(), number, e.Spoken(), e.Place())
	}
	if lack := view.Lack(omitted); lack != "" {
		fmt.Fprintf(&b, "(%s)\n", lack)
	}
	return &mcp.TextContent{Text: b.String()}, nil
}

var reference = regexp.MustCompile(`^\s*@(\d{1,9})\s*$`)

// targets returns what each name means: a description as it is, and a reference as that very element, if it is still there.
func (s *session) targets(ctx context.Context, names ...string) (targets []engine.Target, err error) {
	var view *engine.View
	if slices.ContainsFunc(names, reference.MatchString) {
		if view, err = s.page.See(ctx); err != nil {
			return nil, err
		}
	}
	for _, name := range names {
		target := engine.Target{Description: name}
		if m := reference.FindStringSubmatch(name); m != nil {
			number, _ := strconv.Atoi(m[1]) // the pattern is a number
			if target, err = s.referred(ctx, view, number); err != nil {
				return nil, fmt.Errorf("@%d: %w", number, err)
			}
		}
		targets = append(targets, target)
	}
	return targets, nil
}

func (s *session) referred(ctx context.Context, view *engine.View, number int) (target engine.Target, err error) {
	e := s.refs.elements[number]
	if e == nil {
		return target, errors.New("the last snapshot has no such reference; take a new one")
	}
	if e, err = view.Again(e); err != nil {
		return target, fmt.Errorf("%w; take a new snapshot", err)
	}
	switch {
	case e.Withheld:
		return target, errors.New("it is masked; describe it, or use click_at with its place")
	case e.Node != nil:
		return engine.Target{Description: e.Node.String(), Selector: e.Node.Itself(), Meant: e}, nil
	}
	description, err := view.Describe(ctx, e, true)
	if description == "" && err == nil {
		err = fmt.Errorf("nothing tells the %s from what is around it; use click_at or drag_at, with its place", e.Line())
	}
	return engine.Target{Description: description, Meant: e}, err
}
