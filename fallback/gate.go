package fallback

import (
	"cmp"
	"context"
	"fmt"

	"github.com/descry/descry/coords"
	"github.com/descry/descry/internal/ink"
	"github.com/descry/descry/internal/model/confidence"
)

// Lead is how far the best candidate's confidence must be ahead of one at
// another place.
const Lead = confidence.Lead

// Gate decides in code whether a model's answer may be clicked.
type Gate struct {
	// MinConfidence is the floor, from 0 to 1.
	MinConfidence float64
	// Contradict, if set, returns what other evidence says against a box, or "".
	Contradict func(ctx context.Context, box coords.Box) (string, error)
}

// Judge returns the index of the one candidate that passes, or -1, and a
// verdict that holds every candidate with the reason it was rejected. Those
// that arrive rejected stay so.
//
// A candidate passes if its box is inside the frame and holds something drawn,
// nothing contradicts it, its confidence reaches the floor, and it clearly
// leads every rival at another place. The outcome is NotFound if there are no
// candidates or all of them are blank or contradicted.
func (g Gate) Judge(ctx context.Context, frame *coords.Frame, candidates []Candidate) (int, Verdict, error) {
	v := Verdict{Outcome: NotFound, Reason: "it is not on the screen", Candidates: append([]Candidate(nil), candidates...)}
	var rivals []int // not shown to be wrong
	best := -1
	for i := range v.Candidates {
		c := &v.Candidates[i]
		if !inside(c.Box, frame.Viewport) {
			c.Rejected, v.Outcome = "its box is not inside the image", Unsure
			continue
		}
		wrong, err := g.refute(ctx, frame, c.Box)
		if err != nil {
			return -1, v, err
		}
		if wrong != "" {
			c.Rejected = wrong
			continue
		}
		rivals, v.Outcome = append(rivals, i), Unsure
		c.Rejected = cmp.Or(c.Rejected, confidence.Under(c.Confidence, g.MinConfidence))
		if c.Rejected == "" && (best < 0 || c.Confidence > v.Candidates[best].Confidence) {
			best = i
		}
	}
	if best < 0 {
		if len(v.Candidates) > 0 {
			v.Reason = fmt.Sprintf("its best answer, %q, was rejected: %s", v.Candidates[0].Label, v.Candidates[0].Rejected)
		}
		return -1, v, nil
	}
	return contest(v, best, rivals)
}

// contest lets the best candidate through if no rival elsewhere comes close.
func contest(v Verdict, best int, rivals []int) (int, Verdict, error) {
	winner := &v.Candidates[best]
	for _, i := range rivals {
		c := &v.Candidates[i]
		samePlace := c.Box.Contains(winner.Box.Center()) && winner.Box.Contains(c.Box.Center())
		if !samePlace && !confidence.Leads(winner.Confidence, c.Confidence) {
			winner.Rejected = fmt.Sprintf("no clear lead over %q (%.2f against %.2f)", c.Label, winner.Confidence, c.Confidence)
			if c.Rejected == "" {
				c.Rejected, v.Outcome = fmt.Sprintf("no clear lead over %q", winner.Label), Ambiguous
			}
		}
		if i != best && c.Rejected == "" {
			c.Rejected = "another answer is better"
		}
	}
	if winner.Rejected != "" {
		v.Reason = fmt.Sprintf("its best answer, %q, has %s", winner.Label, winner.Rejected)
		return -1, v, nil
	}
	v.Outcome, v.Reason = Found, fmt.Sprintf("%q passed the gate at %.2f", winner.Label, winner.Confidence)
	return best, v, nil
}

// refute returns the evidence that box is not the target, or "".
func (g Gate) refute(ctx context.Context, frame *coords.Frame, box coords.Box) (string, error) {
	if !ink.Drawn(frame, frame.Rect(box)) {
		return "nothing is drawn there", nil
	}
	if g.Contradict == nil {
		return "", nil
	}
	return g.Contradict(ctx, box)
}

// inside is false for a box with a NaN in it, too.
func inside(b coords.Box, v coords.Viewport) bool {
	const rounding = 1.05 // what a frame allows between its height and its viewport's
	return b.X >= 0 && b.Y >= 0 && b.W > 0 && b.H > 0 && b.X+b.W <= v.Width+0.5 && b.Y+b.H <= v.Height*rounding
}
