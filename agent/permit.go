package agent

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/descry/descry/internal/browser"
	"github.com/descry/descry/internal/event"
	"github.com/descry/descry/internal/query"
)

const (
	// flaggedKind is the kind of a step that only the model calls destructive.
	flaggedKind = "flagged"
	// confirmWait is how long a page may take to ask about a destructive step.
	confirmWait = time.Second
	// maxConfirms is how many confirms of one step are accepted, as a page may ask without end.
	maxConfirms = 3
)

// flag is a boolean, which a model may write as a word. All but a plain no is a yes.
type flag bool

func (f *flag) UnmarshalJSON(data []byte) error {
	word := strings.ToLower(strings.Trim(string(data), `" `))
	*f = flag(!slices.Contains([]string{"false", "no", "none", "null", "0", ""}, word))
	return nil
}

func kindNames() []string { return append(query.DangerNames(), flaggedKind) }

// kindsNamed returns what a word given to Allow stands for: a kind, or those of a label.
func kindsNamed(word string) []string {
	if name := query.Fold(word); slices.Contains(kindNames(), name) {
		return []string{name}
	}
	return append(query.Dangers(word), query.Harms(query.Pressed, word)...)
}

// flaggedAs returns the kinds of a step that only the model calls destructive.
// A yes straight after a permitted step is the rest of that step.
func (r *run) flaggedAs(agrees bool) []string {
	if agrees && len(r.Steps) > 0 {
		last := r.Steps[len(r.Steps)-1]
		if last.Problem == "" && last.Dangers != nil {
			return last.Dangers
		}
	}
	return []string{flaggedKind}
}

// permit lets a step with these kinds of harm go ahead, or not. Before a destructive
// one it logs the intent, and saves the page's state if that is the first.
func (r *run) permit(ctx context.Context, kinds []string) error {
	step := r.step
	for _, kind := range kinds {
		if !slices.Contains(step.Dangers, kind) {
			step.Dangers, r.permitted = append(step.Dangers, kind), false
		}
	}
	if r.permitted || step.Dangers == nil {
		return nil
	}
	forbidden := slices.DeleteFunc(slices.Clone(step.Dangers), func(kind string) bool { return slices.Contains(r.allowed, kind) })
	if len(forbidden) > 0 && (r.confirm == nil || !r.confirm(ctx, *step)) {
		why := "it looks destructive"
		if slices.Contains(forbidden, flaggedKind) {
			why = "the model calls it destructive"
		}
		return fmt.Errorf("%w: %s; permit it with Allow or --allow %s", ErrRefused, why, strings.Join(forbidden, ","))
	}
	r.permitted = true
	r.log(ctx, event.Event{Time: time.Now(), Action: "intend " + step.Action, Description: step.Target, Step: len(r.Steps) + 1, Review: true,
		Reason: "a destructive step (" + strings.Join(step.Dangers, ", ") + ") was permitted: " + step.Reason}, nil, nil)
	if r.checkpoint != nil {
		return nil
	}
	saved, err := save(ctx, r.page.Tab(), r.origins)
	if err != nil {
		return fmt.Errorf("saving the page's state before a destructive step: %w", err)
	}
	r.checkpoint = saved
	return nil
}

// acceptConfirms answers the JavaScript confirms that a permitted step opens.
// It takes the step's result, and returns what that is once they are answered.
func (r *run) acceptConfirms(ctx context.Context, result error) error {
	// An action that checks its own effect is cut short by the dialog.
	if result != nil && !errors.Is(result, browser.ErrDialog) {
		return result
	}
	for range maxConfirms {
		err := r.page.Tab().AnswerConfirm(ctx, confirmWait, func(address, message string) error {
			return r.permitConfirm(ctx, address, message)
		})
		if errors.Is(err, browser.ErrNoDialog) {
			break
		}
		if err != nil {
			return err
		}
		result = nil
	}
	return result
}

func (r *run) permitConfirm(ctx context.Context, address, message string) error {
	if err := r.mayVisit(address, "a confirm was dismissed, as it came from"); err != nil {
		return err
	}
	// It is cut short only once its secrets are hidden.
	quoted := fmt.Sprintf("%.200q", r.hide(message))
	if err := r.permit(ctx, query.Harms(query.Pressed, message)); err != nil {
		return fmt.Errorf("the confirm %s was dismissed: %w", quoted, err)
	}
	r.log(ctx, event.Event{Time: time.Now(), Action: "accept confirm", Description: quoted, Step: len(r.Steps) + 1, Review: true}, nil, nil)
	return nil
}
