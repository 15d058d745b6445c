// Package ground asks a model where a described thing is on a frame, in the
// model's dialect, and has it confirm answers that are small or doubtful.
// Whether an answer is good enough to click is for the gate to say.
package ground

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"slices"
	"strings"

	"github.com/descry/descry/coords"
	"github.com/descry/descry/internal/model/confidence"
	"github.com/descry/descry/internal/model/dialect"
	"github.com/descry/descry/internal/model/reply"
	"github.com/descry/descry/vision"
)

const maxCandidates = 3

// Grounder locates things with one model. It is safe for concurrent use.
type Grounder struct {
	Model vision.Model
	// Name is the model's name, which selects the dialect if Dialect is empty.
	Name, Dialect string
	// Refine says when an answer gets a second look: "auto" (or empty), "off"
	// or "always".
	Refine string
	// MinConfidence is the gate's floor, under which an answer is doubtful.
	// Zero means [confidence.Floor].
	MinConfidence float64
	// Habits, if set, is what earlier lookups have shown of the model.
	Habits *Habits
}

// Question is a thing to find.
type Question struct {
	Description string
	// Subject is the normalized description, under which replies are recorded.
	Subject string
	// Keep lists things that the description refers to, which a crop must show.
	Keep []image.Rectangle
	// Relative is set when the description refers to other things. The model
	// is asked for their boxes, and no crop leaves them out.
	Relative bool
	// WholeScreen is set when no crop can settle it, as for "the tallest bar".
	WholeScreen bool
	// Scene is what is seen without a model. It may be empty.
	Scene Scene
}

// Candidate is a place that the model gave. Geometry is in frame pixels.
type Candidate struct {
	Label      string
	Box        image.Rectangle
	Confidence float64
	// Anchors are the things that the description refers to, if reported.
	Anchors []image.Rectangle
	// Picked is set if Box is that of a thing in the scene.
	Picked bool
	// Rejected, if set, says why the candidate must not be used.
	Rejected string
}

// Answer is what the model made of a Question.
type Answer struct {
	// Candidates are best first, three at most. If there are none and Unusable
	// is empty, the model says that the thing is absent.
	Candidates []Candidate
	// Reason is the model's own comment, if any.
	Reason string
	// Unusable says what was wrong with the reply, if asking again did not help.
	Unusable string
	Usage    vision.Usage
}

// Validate reports an unknown dialect or refine mode.
func (g Grounder) Validate() error {
	_, err := dialect.Choose(g.Dialect, g.Name)
	if mode := g.mode(); mode != "auto" && mode != "off" && mode != "always" {
		return fmt.Errorf("unknown refine mode %q; use one of auto, off, always", g.Refine)
	}
	return err
}

func (g Grounder) mode() string { return cmp.Or(strings.ToLower(strings.TrimSpace(g.Refine)), "auto") }

func (g Grounder) floor() float64 { return cmp.Or(g.MinConfidence, confidence.Floor) }

// Locate asks where q is on f. An error from the model is passed on at once,
// wrapped, with an Answer that holds only the Usage so far.
func (g Grounder) Locate(ctx context.Context, f *coords.Frame, q Question) (Answer, error) {
	if err := g.Validate(); err != nil {
		return Answer{}, err
	}
	if g.Model == nil {
		return Answer{}, errors.New("no model is set")
	}
	d, _ := dialect.Choose(g.Dialect, g.Name)
	g.Habits = cmp.Or(g.Habits, new(Habits))
	l := &lookup{Grounder: g, frame: f, question: q, dialect: d}
	answer, err := l.run(ctx)
	if bad := (unusable{}); errors.As(err, &bad) {
		answer, err = Answer{Unusable: bad.Error()}, nil
	}
	answer.Usage = l.usage
	return answer, err
}

// unusable is the error for a reply that came but cannot be used.
type unusable struct{ error }

// advised is an error with a next step for a person, which the model is not told.
type advised struct {
	cause  error
	advice string
}

func (a advised) Error() string { return a.cause.Error() + "; " + a.advice }
func (a advised) Unwrap() error { return a.cause }

// lookup is the state of one call to Locate.
type lookup struct {
	Grounder
	frame    *coords.Frame
	question Question
	dialect  dialect.Dialect // follows a recording's, once one has answered
	usage    vision.Usage
	// blind is set once the model is being asked without images.
	blind bool
	// constant is set if the model's confidence is taken for none.
	constant bool
	// exacting is set if the thing is so large that a second look could hit it without looking.
	exacting bool
	// legend holds the boxes that the numbers in the last reply stand for.
	legend string
}

func (l *lookup) run(ctx context.Context) (Answer, error) {
	first, err := l.firstLook(ctx)
	cannotPoint := errors.Is(err, vision.ErrNoImages) && len(l.question.Scene.Things) > 0
	if cannotPoint || err == nil && len(first.places) == 0 && l.blind {
		return Answer{}, unusable{errors.New("it takes no images, and the target is not among the things that it was told of")}
	}
	if err != nil {
		return Answer{}, err
	}
	l.Habits.note(first.places)
	switch {
	case len(first.places) == 0:
		return first.answer(), nil
	case l.mode() == "off": // there is nothing to put in a confidence's place
		return first.unchecked(), nil
	}
	if against, err := l.against(ctx, first.places); against != "" || err != nil {
		return first.reject(against), err // no question could mend that
	}
	l.constant = l.Habits.constant(l.floor())
	answer, err := l.check(ctx, first)
	if !errors.Is(err, vision.ErrReplayMiss) || first.places[0].Confidence < leastHabit {
		return answer, err
	}
	// The run that was recorded may have known more of the model's habits, or less.
	l.constant = !l.constant
	if other, otherErr := l.check(ctx, first); otherErr == nil {
		return other, nil
	}
	return answer, err
}

// check asks whatever else the first look calls for.
func (l *lookup) check(ctx context.Context, first sighting) (Answer, error) {
	first.places = slices.Clone(first.places)
	if l.constant {
		first.discount()
	}
	if l.dialect.AlwaysPoints || !first.places[0].stated {
		if answer, settled, err := l.askWhetherThere(ctx, first); settled || err != nil {
			return answer, err
		}
	}
	if !l.blind && (l.mode() == "always" || l.doubtful(first.places)) {
		return l.confirm(ctx, first)
	}
	for i, p := range first.places {
		if l.small(p) { // a runner-up, which the gate might fall back on
			first.places[i].Rejected = "it is small, or a line of text, and had no second look"
		}
	}
	return first.answer(), nil
}

// unchecked returns the answer of a look that no other follows.
func (s sighting) unchecked() Answer {
	for i, p := range s.places {
		if !p.stated {
			s.places[i].Rejected = "the model states no confidence; such a model needs refine set to auto or always"
		}
	}
	return s.answer()
}

// point asks where the target is in v.
func (l *lookup) point(ctx context.Context, v view, purpose string) (sighting, error) {
	var s sighting
	req := vision.Request{Purpose: purpose, Prompt: locatePrompt(l.dialect, l.question, v), Schema: locateSchema(l.dialect)}
	err := l.ask(ctx, v, req, func(text string, size image.Point) (err error) {
		s, err = readSighting(text, grid{l.dialect, size, v.area, l.pixels(pointSide)})
		return err
	})
	return s, err
}

// ask sends req about v and hands read the reply, with the size of the image
// that it speaks of. If the reply is unusable, it asks once more, saying why.
func (l *lookup) ask(ctx context.Context, v view, req vision.Request, read func(string, image.Point) error) error {
	req.System, req.Dialect = cmp.Or(req.System, systemPrompt(l.dialect)), l.dialect.Name
	if !l.blind {
		req.Images, req.Original = []image.Image{v.sent}, v.original
	}
	req.Subject = cmp.Or(l.question.Subject, l.question.Description)
	err := l.askOnce(ctx, req, read)
	if bad, ok := errors.AsType[unusable](err); ok {
		req.Purpose += "-retry"
		req.Prompt += retryNote(bad.error)
		err = l.askOnce(ctx, req, read)
	}
	return err
}

func (l *lookup) askOnce(ctx context.Context, req vision.Request, read func(string, image.Point) error) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	rep, err := l.Model.Complete(ctx, req)
	if err == nil {
		rep.Usage.Calls = max(rep.Usage.Calls, 1) // a user's model may not count
	}
	l.usage = l.usage.Add(rep.Usage)
	if err != nil {
		return fmt.Errorf("asking the model: %w", err)
	}
	if l.dialect, err = dialect.Choose(cmp.Or(rep.Dialect, req.Dialect), ""); err != nil {
		return fmt.Errorf("reading the model's reply: %w", err)
	}
	if rep.Unusable == reply.CutOff+"; "+reply.CutOffAdvice {
		return unusable{advised{errors.New(reply.CutOff), reply.CutOffAdvice}}
	}
	if rep.Unusable != "" {
		return unusable{errors.New(rep.Unusable)}
	}
	size := rep.ImageSize
	if size == (image.Point{}) && len(req.Images) > 0 {
		size = req.Images[0].Bounds().Size()
	}
	l.legend = cmp.Or(rep.Legend, req.Legend)
	if err := read(rep.Text, size); err != nil {
		return unusable{err}
	}
	return nil
}

// pixels converts a length in CSS pixels to frame pixels.
func (l *lookup) pixels(css float64) int { return max(int(css*l.frame.Scale()+0.5), 1) }
