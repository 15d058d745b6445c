package inspector

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"

	"github.com/descry/descry/internal/act"
	"github.com/descry/descry/internal/browser"
	"github.com/descry/descry/internal/engine"
	"github.com/descry/descry/internal/script"
	"github.com/descry/descry/internal/tree"
)

// This file performs steps, and keeps those that worked.

// recording is the test so far.
type recording struct {
	test    script.Test
	secrets secrets
	// clickedSecret is the label of the password field that the last step clicked, or "". Pixels do not show a focus.
	clickedSecret string
	// lost is set if the last step is not in the test, so that the answer to a dialog of its own may not be either.
	lost bool
}

// written is the test as the page shows it.
type written struct {
	Steps   int               `json:"steps"`
	Sources map[string]string `json:"sources"`
}

func (r *recording) written() written {
	w := written{Steps: len(r.test.Steps), Sources: map[string]string{}}
	for _, language := range script.Languages() {
		w.Sources[language.Name] = language.Write(r.test)
	}
	return w
}

// order is a step that the page asks for.
type order struct {
	Verb script.Verb
	// Description, if the person typed one, stands in for Target.
	Description string
	Target, To  pointed
	Text        string
	// Secret says that the text is a password, whatever its field is.
	Secret bool
	DX, DY float64
	// Unrecorded is set for the answer to a dialog that came while nothing was being recorded.
	Unrecorded bool
}

func (in *inspector) step(ctx context.Context, o order) (written, error) {
	if in.Page == nil {
		return written{}, errors.New("a screenshot takes no input; record with --url or --cdp")
	}
	if in.shown == nil && !o.Verb.Answers() {
		return written{}, errors.New("the page has not been seen yet; refresh")
	}
	if !o.Verb.Known() {
		return written{}, fmt.Errorf("there is no step %q", o.Verb)
	}
	if o.Verb.Answers() && (o.Unrecorded || in.lost || len(in.test.Steps) == 0) {
		return in.written(), perform(ctx, in.Page, &script.Step{Verb: o.Verb, Text: o.Text})
	}
	if len(in.test.Steps) == 0 {
		if err := in.begin(ctx); err != nil {
			return written{}, err
		}
	}
	step, err := in.take(ctx, o)
	in.lost = err != nil
	if in.lost {
		return written{}, err
	}
	in.test.Steps = append(in.test.Steps, step)
	return in.written(), in.save()
}

// take performs an order, and returns it as a step with no password in it.
func (in *inspector) take(ctx context.Context, o order) (script.Step, error) {
	step, e, err := in.plan(ctx, o)
	if err != nil {
		return step, err
	}
	secret := in.secretOf(ctx, o, e)
	// A description that the person typed says nothing of what it will find.
	page := in.Page.Supervised(engine.Supervisor{Guard: func(ctx context.Context, found *engine.Found) error {
		if o.Verb == script.Fill {
			secret = cmp.Or(secret, secretIn(ctx, found))
		}
		return nil
	}})
	err = perform(ctx, page, &step)
	switch opened := errors.Is(err, browser.ErrDialog); {
	case opened && (step.Verb == script.Check || step.Verb == script.Uncheck):
		step.Verb = script.Click // the state depends on the answer
	case opened:
		return step, errors.New("the step was not recorded, since a dialog opened before it could be read back")
	case err != nil:
		return step, err
	}
	in.clickedSecret = ""
	if step.Verb == script.Click && takesSecret(e) {
		in.clickedSecret = cmp.Or(e.Label, "password")
	}
	err = in.secrets.conceal(&step, secret, in.shown.elements)
	return step, err
}

// forget drops the last step from the test. What it did to the page stays done.
func (in *inspector) forget(context.Context, struct{}) (written, error) {
	in.test.Steps = in.test.Steps[:max(len(in.test.Steps)-1, 0)]
	return in.written(), in.save()
}

func (in *inspector) save() error {
	if in.Save == nil {
		return nil
	}
	return in.Save(in.test)
}

// begin notes how the page was opened.
func (in *inspector) begin(ctx context.Context) error {
	frame, err := in.Page.Snapshot(ctx)
	if err != nil {
		return err
	}
	in.test = script.Test{Viewport: frame.Viewport, DPR: frame.Scale(), NoFlutterSemantics: in.client().Config().NoFlutterSemantics}
	in.test.Address, err = in.Page.Tab().URL(ctx)
	return err
}

// plan words an order's targets on the page as it is now. It also returns the element that was pointed at, or nil.
func (in *inspector) plan(ctx context.Context, o order) (step script.Step, e *tree.Element, err error) {
	step = script.Step{Verb: o.Verb, Text: o.Text, DX: math.Round(o.DX), DY: math.Round(o.DY)}
	step.Target.Description = o.Description
	pointed := o.Verb.Targeted() && o.Description == ""
	if !pointed && o.Verb != script.Drag {
		return step, nil, nil
	}
	now, err := in.look(ctx)
	if err != nil {
		return step, nil, err
	}
	aim := aimer{now, o.Verb.Asserts()}
	if pointed {
		if e, err = in.element(o.Target); err != nil {
			return step, nil, err
		}
		if step.Target, err = aim.target(ctx, e, o.Target.Point); err != nil || o.Verb != script.Drag {
			return step, e, err
		}
	}
	to, err := in.element(o.To)
	if err == nil {
		step.To, err = aim.target(ctx, to, o.To.Point)
	}
	return step, e, err
}

// perform takes a step as the test will, and fills in what an assertion finds.
func perform(ctx context.Context, page *engine.Page, step *script.Step) (err error) {
	a, tab := act.Action{Page: page, Target: step.Target}, page.Tab()
	switch step.Verb {
	case script.Click:
		return a.LeftClick(ctx)
	case script.DoubleClick:
		return a.DoubleClick(ctx)
	case script.RightClick:
		return a.RightClick(ctx)
	case script.Hover:
		return a.Hover(ctx)
	case script.Fill:
		return a.Fill(ctx, step.Text)
	case script.Select:
		return a.Select(ctx, step.Text)
	case script.Check, script.Uncheck:
		return a.SetChecked(ctx, string(step.Verb), step.Verb == script.Check)
	case script.Drag:
		return a.DragTo(ctx, step.To)
	case script.Scroll:
		return a.Scroll(ctx, step.DX, step.DY)
	case script.Type:
		return act.Type(ctx, page, step.Text)
	case script.Press:
		return tab.Press(ctx, step.Text)
	case script.Visible:
		return a.Wait(ctx)
	case script.Gone:
		return a.WaitGone(ctx)
	case script.HasText:
		step.Text, err = a.PublicText(ctx)
	case script.Checked:
		step.On, err = a.IsChecked(ctx)
	case script.Answer:
		_, err = tab.AnswerDialog(ctx, browser.Reply{Accept: true, Text: &step.Text}, 0)
	default:
		_, err = tab.AnswerDialog(ctx, browser.Reply{Accept: step.Verb == script.Accept}, 0)
	}
	return err
}
