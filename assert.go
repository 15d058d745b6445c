package descry

import "context"

// WaitVisible waits until the target is on the page and shown.
func (l Locator) WaitVisible(ctx context.Context, opts ...Option) error {
	return l.action(opts).Wait(ctx)
}

// WaitGone waits until the target is known not to be there. If it still is, the
// error is [ErrBlocked]; if no rung can tell, it is [ErrUnsure].
func (l Locator) WaitGone(ctx context.Context, opts ...Option) error {
	return l.action(opts).WaitGone(ctx)
}

// Text returns the target's text, or a field's value. It is exact where the DOM
// or the canvas's accessible content has it. Otherwise OCR reads the target's
// box, a line of text to a line, and a doubtful character, point or sign is
// [ErrUnsure], with the best reading returned beside it. "The Score value" is what follows that label.
func (l Locator) Text(ctx context.Context, opts ...Option) (string, error) {
	return l.action(opts).Text(ctx)
}

// WaitText waits until [Locator.Text] is all of want, whatever the white space
// between its words. If it is something else, the error is [ErrBlocked], and says what.
func (l Locator) WaitText(ctx context.Context, want string, opts ...Option) error {
	return l.action(opts).WaitText(ctx, want)
}

// All returns every match that is shown, in reading order: "the Edit links",
// "the rows of the orders table". It does not wait for any to appear, and asks
// no model. A list that may not be complete is [ErrUnsure].
func (l Locator) All(ctx context.Context, opts ...Option) ([]Match, error) {
	return l.action(opts).All(ctx, "list")
}

// Count returns how many matches [Locator.All] has.
func (l Locator) Count(ctx context.Context, opts ...Option) (int, error) {
	all, err := l.action(opts).All(ctx, "count")
	return len(all), err
}

// WaitCount waits until [Locator.Count] is want. If it is something else, the
// error is [ErrBlocked], and says what.
func (l Locator) WaitCount(ctx context.Context, want int, opts ...Option) error {
	return l.action(opts).WaitCount(ctx, want)
}

// IsChecked reports whether a checkbox, radio button or switch is on. A target
// that shows no such state is [ErrUnsure].
func (l Locator) IsChecked(ctx context.Context, opts ...Option) (bool, error) {
	return l.action(opts).IsChecked(ctx)
}

// WaitChecked waits until [Locator.IsChecked] is want. If it is not, the error is [ErrBlocked].
func (l Locator) WaitChecked(ctx context.Context, want bool, opts ...Option) error {
	return l.action(opts).WaitChecked(ctx, want)
}

// IsEnabled reports whether a control takes input. A drawn one is judged by how
// strongly it is drawn, and is [ErrUnsure] if that is neither plainly full nor greyed out.
func (l Locator) IsEnabled(ctx context.Context, opts ...Option) (bool, error) {
	return l.action(opts).IsEnabled(ctx)
}

// Table returns the rows in view of the table that the target is or holds, the
// header first. Icons and toggles are left out of its text, and so is a column
// with no text at all. A doubtful cell is [ErrUnsure].
func (l Locator) Table(ctx context.Context, opts ...Option) ([][]string, error) {
	return l.action(opts).Table(ctx)
}
