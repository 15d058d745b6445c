package shape

import "github.com/descry/descry/internal/scene"

// Called says whether people would call a control by a colour. One on a
// coloured fill has that colour, and any other may have that of its ink.
func Called(colour string, fill, ink Colour) Fit {
	if fill.Valid && !fill.neutral() && fill.Is("light") != Sure {
		return fill.Is(colour)
	}
	return max(fill.Is(colour), ink.Is(colour))
}

// InScene returns f as a scene gives it.
func (f Fit) InScene() scene.Fit {
	return [...]scene.Fit{No: scene.RuledOut, Possible: scene.Possible, Sure: scene.Sure}[f]
}
