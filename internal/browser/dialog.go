package browser

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/go-rod/rod/lib/proto"
)

// ErrNoDialog means that no JavaScript dialog opened in time.
var ErrNoDialog = errors.New("no alert, confirm or prompt is open")

// dialogPoll is the pause between looks for a dialog.
const dialogPoll = 20 * time.Millisecond

// dialog is a JavaScript dialog that is open.
type dialog struct {
	proto.PageJavascriptDialogOpening
	err      error
	answered chan struct{}
}

func newDialog(opening proto.PageJavascriptDialogOpening) *dialog {
	return &dialog{
		PageJavascriptDialogOpening: opening,
		answered:                    make(chan struct{}),
		err:                         fmt.Errorf("%w: %s %.200q; answer it first, with Page.AcceptDialog or Page.DismissDialog", ErrDialog, opening.Type, opening.Message),
	}
}

// Dialog is what a JavaScript dialog shows.
type Dialog struct {
	// Type is "alert", "confirm", "prompt" or "beforeunload".
	Type    string `json:"type"`
	Message string `json:"message"`
}

// Dialog returns the dialog that is open, or nil. It first gives the page a frame to respond to input.
func (t *Tab) Dialog(ctx context.Context) *Dialog {
	_ = t.NextFrame(ctx) // which fails if one is open, or the page is being left
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.dialog == nil {
		return nil
	}
	return &Dialog{string(t.dialog.Type), t.dialog.Message}
}

// Reply is the answer to a dialog. The zero value dismisses it.
type Reply struct {
	Accept bool
	// Text, if set, is typed into a prompt, and suits no other dialog.
	Text *string
}

// AnswerDialog waits up to limit for a dialog, answers it and returns its
// message. That is empty for one that opened before the tab was first used.
func (t *Tab) AnswerDialog(ctx context.Context, reply Reply, limit time.Duration) (message string, err error) {
	if err := t.ready(ctx, true); err != nil {
		return "", err
	}
	d, err := t.awaitDialog(ctx, limit)
	if err != nil {
		return "", err
	}
	if d != nil {
		return d.Message, t.answer(ctx, d, reply)
	}
	// Only the browser knows of one that opened before the tab was watched.
	err = t.Do(ctx, "Page.handleJavaScriptDialog", object{"accept": reply.Accept, "promptText": *cmp.Or(reply.Text, new(""))}, nil)
	if err != nil && strings.Contains(err.Error(), "No dialog") {
		err = ErrNoDialog
	}
	return "", err
}

// AnswerConfirm waits up to limit for a confirm, and shows judge the address of
// its frame and its message. It accepts the confirm, or dismisses it and returns
// judge's error. A dialog of another type is left open, and counts as ErrNoDialog.
func (t *Tab) AnswerConfirm(ctx context.Context, limit time.Duration, judge func(address, message string) error) error {
	d, err := t.awaitDialog(ctx, limit)
	if err != nil {
		return err
	}
	if d == nil || d.Type != proto.PageDialogTypeConfirm {
		return ErrNoDialog
	}
	refusal := judge(d.URL, d.Message)
	select {
	case <-d.answered: // by someone else, so an answer now could reach one that was not judged
		return refusal
	default:
		return errors.Join(refusal, t.answer(ctx, d, Reply{Accept: refusal == nil}))
	}
}

// awaitDialog returns the open dialog, or nil if there is none within limit.
func (t *Tab) awaitDialog(ctx context.Context, limit time.Duration) (*dialog, error) {
	for end := time.Now().Add(limit); ; {
		t.mu.Lock()
		d := t.dialog
		t.mu.Unlock()
		if d != nil || time.Now().After(end) {
			return d, nil
		}
		if err := Sleep(ctx, dialogPoll); err != nil {
			return nil, err
		}
	}
}

func (t *Tab) answer(ctx context.Context, d *dialog, reply Reply) error {
	text := d.DefaultPrompt
	if reply.Text != nil {
		if d.Type != proto.PageDialogTypePrompt {
			return fmt.Errorf("the open %s takes no text; accept or dismiss it", d.Type)
		}
		text = *reply.Text
	}
	if err := t.Do(ctx, "Page.handleJavaScriptDialog", object{"accept": reply.Accept, "promptText": text}, nil); err != nil {
		return err
	}
	select {
	case <-d.answered:
	case <-t.life.Done():
	case <-time.After(exitTimeout):
	}
	return nil
}
