package act

import (
	"context"
	"fmt"
	"strings"

	"github.com/descry/descry/fallback"
	"github.com/descry/descry/internal/engine"
	"github.com/descry/descry/internal/query"
	"github.com/descry/descry/internal/read/dom"
)

// selectNative chooses option if e is a <select>, and reports whether it is.
func selectNative(ctx context.Context, e *dom.Element, option string) (bool, error) {
	const listed = 10 // the most options that a refusal names
	var options []struct {
		Label, Value string
		Disabled     bool
	}
	err := e.Eval(ctx, `function () {
		return this.localName === 'select' ? [...this.options].map((o) => ({label: o.label, value: o.value, disabled: o.matches(':disabled, [hidden]')})) : null;
	}`, &options)
	if err != nil || options == nil {
		return false, err
	}
	var labels []string
	var byLabel, byValue []int
	for i, o := range options {
		labels = append(labels, fmt.Sprintf("%q", o.Label))
		if query.Fold(o.Label) == query.Fold(option) {
			byLabel = append(byLabel, i)
		} else if o.Value == option {
			byValue = append(byValue, i)
		}
	}
	if byLabel == nil {
		byLabel = byValue
	}
	switch {
	case len(byLabel) == 0:
		return true, &engine.Refusal{Outcome: fallback.NotFound, Retry: true,
			Reason: fmt.Sprintf("it has no option %q among its %d: %s", option, len(labels), strings.Join(labels[:min(len(labels), listed)], ", "))}
	case len(byLabel) > 1:
		return true, &engine.Refusal{Outcome: fallback.Ambiguous, Reason: fmt.Sprintf("%d of its options are %q; give the value of one", len(byLabel), option)}
	case options[byLabel[0]].Disabled:
		return true, &engine.Refusal{Retry: true, Reason: fmt.Sprintf("its option %q is disabled or hidden", option)}
	}
	return true, chooseNative(ctx, e, byLabel[0])
}

// chooseFromPopup chooses e if it is an option in the popup of a <select>, which
// is no part of the page and takes no click, and reports whether it is.
func chooseFromPopup(ctx context.Context, e *dom.Element) (bool, error) {
	var index *int
	err := e.Eval(ctx, `function () {
		if (this.localName !== 'option' || this.getClientRects().length) return null;
		this.closest('select').blur(); // which closes the popup
		return this.index;
	}`, &index)
	if err != nil || index == nil {
		return false, err
	}
	return true, chooseNative(ctx, e, *index)
}

// chooseNative sets the <select> that e is or is in.
func chooseNative(ctx context.Context, e *dom.Element, index int) error {
	var undone bool
	err := e.Eval(ctx, `function (index) {
		const list = this.closest('select');
		const old = list.selectedIndex;
		list.focus({preventScroll: true});
		list.selectedIndex = index;
		for (const type of ['input', 'change']) list.dispatchEvent(new Event(type, {bubbles: true, composed: type === 'input'}));
		return old !== index && list.selectedIndex === old && list.value !== '';
	}`, &undone, index)
	if undone { // a list of commands goes back to its empty prompt, which is no refusal
		err = &engine.Refusal{Reason: "the page put back the earlier option"}
	}
	return err
}
