package agent

import (
	"github.com/disintegration/imaging"

	"github.com/descry/descry/coords"
	"github.com/descry/descry/internal/read/mark"
)

const (
	// iconReach is how far from the point of input a control's icon may lie, in CSS pixels.
	iconReach = 32
	// iconSetting is how far around that point the icon network is shown, in CSS pixels.
	iconSetting = 3 * iconReach
	// likelyTrash is below mark.Sure, since a wrong refusal costs less than a wrong deletion.
	likelyTrash = 0.5
)

// pictured returns a word for the harmful icon, if there is one, that box shows around a point.
func pictured(frame *coords.Frame, box coords.Box, at coords.Point) []string {
	area := frame.Rect(around(at, iconSetting)).Intersect(frame.Image.Rect)
	crop, err := coords.NewFrame(imaging.Crop(frame.Image, area), coords.Viewport{Width: frame.Box(area).W})
	if err != nil { // it is off the screen
		return nil
	}
	own := frame.Rect(box).Intersect(frame.Rect(around(at, iconReach))).Sub(area.Min)
	for _, m := range mark.Find(crop) {
		if m.Box.Overlaps(own) && m.Chance("trash") >= likelyTrash {
			return []string{"trash"}
		}
	}
	return nil
}

func around(p coords.Point, reach float64) coords.Box {
	return coords.Box{X: p.X - reach, Y: p.Y - reach, W: 2 * reach, H: 2 * reach}
}
