package tools

import (
	"context"
	"errors"
	"fmt"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/descry/descry/coords"
	"github.com/descry/descry/internal/browser"
)

// This file has the tools for a host that chooses a point itself. Nothing checks what is there.

type (
	spot struct {
		X    float64 `json:"x"`
		Y    float64 `json:"y"`
		From string  `json:"measured_on,omitempty" jsonschema:"snapshot for CSS pixels, or screenshot for the picture's own; needed only where they differ"`
	}
	press struct {
		spot
		Right  bool `json:"right,omitempty" jsonschema:"use the right button"`
		Double bool `json:"double,omitempty" jsonschema:"click twice"`
	}
	sweep struct {
		spot
		ToX float64 `json:"to_x"`
		ToY float64 `json:"to_y"`
	}
)

func (s *session) addPointing() {
	add(s, "click_at", "Click at a point, whatever is there. Prefer click, which checks its target.", false, func(ctx context.Context, in press) (mcp.Content, error) {
		var how browser.Pointer
		if in.Right {
			how.Button = "right"
		}
		if in.Double {
			how.Count = 2
		}
		points, err := s.onPage(ctx, in.From, coords.Point{X: in.X, Y: in.Y})
		if err == nil {
			err = s.page.Tab().Click(ctx, points[0], how)
		}
		return s.result(ctx, outcome{Done: "click_at"}, err)
	})
	add(s, "drag_at", "Drag from one point to another, whatever is there. Prefer drag, which checks its targets.", false, func(ctx context.Context, in sweep) (mcp.Content, error) {
		points, err := s.onPage(ctx, in.From, coords.Point{X: in.X, Y: in.Y}, coords.Point{X: in.ToX, Y: in.ToY})
		if err == nil {
			err = s.page.Tab().Drag(ctx, points[0], points[1], browser.Pointer{})
		}
		return s.result(ctx, outcome{Done: "drag_at"}, err)
	})
}

// onPage returns points in CSS pixels, given what they were measured on.
func (s *session) onPage(ctx context.Context, measuredOn string, points ...coords.Point) ([]coords.Point, error) {
	frame, err := s.page.Snapshot(ctx)
	if err != nil {
		return nil, err
	}
	scale := 1.0
	switch measuredOn {
	case "snapshot":
	case "screenshot":
		scale = frame.Scale()
	case "":
		if frame.Scale() != 1 {
			return nil, fmt.Errorf(`a screenshot has %g pixels to each of a snapshot's; set measured_on to "screenshot" or "snapshot"`, frame.Scale())
		}
	default:
		return nil, errors.New(`measured_on is "screenshot" or "snapshot"`)
	}
	for i, p := range points {
		points[i] = coords.Point{X: p.X / scale, Y: p.Y / scale}
		if !frame.Box(frame.Image.Rect).Contains(points[i]) {
			return nil, fmt.Errorf("the point %g,%g is outside the viewport; scroll first", p.X, p.Y)
		}
	}
	return points, nil
}
