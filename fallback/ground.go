package fallback

import (
	"cmp"
	"context"
	"image"

	"github.com/descry/descry/coords"
	"github.com/descry/descry/internal/ink"
	"github.com/descry/descry/internal/model/confidence"
	"github.com/descry/descry/internal/model/ground"
	"github.com/descry/descry/internal/query"
	"github.com/descry/descry/vision"
)

// Grounder finds what a description means on an image, with a model and the
// [Gate] alone: no browser, OCR or cache. A Screen of package descry checks the
// model's answer against far more. It is safe for concurrent use, and must not be copied once used.
type Grounder struct {
	Model vision.Model
	// Dialect is the convention in which the model gives coordinates. If it is
	// empty, ModelName selects it.
	Dialect, ModelName string
	// MinConfidence is the gate's floor. Zero means 0.85.
	MinConfidence float64

	habits ground.Habits
}

// Locate returns where the description's target is on img, in the pixels of img,
// counted from its top left corner. Its error is an *[Error].
func (g *Grounder) Locate(ctx context.Context, img image.Image, description string) (Match, error) {
	match, v, err := g.locate(ctx, img, description)
	if err == nil && v.Outcome == Found {
		return match, nil
	}
	if err != nil {
		v.Outcome, v.Reason = Failed, err.Error()
	}
	v.Rung = Model
	return Match{}, &Error{Description: description, Outcome: v.Outcome, Verdicts: []Verdict{v}, Candidates: v.Candidates, Usage: v.Usage, Cause: err}
}

func (g *Grounder) locate(ctx context.Context, img image.Image, description string) (Match, Verdict, error) {
	q, err := query.Parse(description)
	if err != nil {
		return Match{}, Verdict{}, err
	}
	frame, err := coords.NewFrame(img, coords.Viewport{})
	if err != nil {
		return Match{}, Verdict{}, err
	}
	floor := cmp.Or(g.MinConfidence, confidence.Floor)
	asker := ground.Grounder{Model: g.Model, Name: g.ModelName, Dialect: g.Dialect, MinConfidence: floor, Habits: &g.habits}
	answer, err := asker.Locate(ctx, frame, ground.Question{Description: q.Text, Subject: q.Key, Relative: len(q.Main.Scopes) > 0, WholeScreen: q.Comparative})
	if err != nil || answer.Unusable != "" {
		return Match{}, Verdict{Outcome: Unsure, Reason: "its reply was unusable: " + answer.Unusable, Usage: answer.Usage}, err
	}
	candidates := make([]Candidate, len(answer.Candidates))
	for i, c := range answer.Candidates {
		candidates[i] = Candidate{Label: c.Label, Box: frame.Box(c.Box), Confidence: c.Confidence, Rejected: c.Rejected}
	}
	best, v, err := Gate{MinConfidence: floor}.Judge(ctx, frame, candidates)
	v.Usage = answer.Usage
	if best < 0 {
		return Match{}, v, err
	}
	c := v.Candidates[best]
	point := frame.Point(ink.Aim(frame, answer.Candidates[best].Box))
	return Match{Point: point, Box: c.Box, Label: c.Label, Confidence: c.Confidence, Source: Model, Candidates: v.Candidates, Usage: v.Usage}, v, nil
}
