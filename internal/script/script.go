// Package script writes a recorded session as a test. A page's text reaches it only inside string literals.
package script

import (
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/descry/descry/coords"
	"github.com/descry/descry/internal/engine"
)

// loading is how many seconds the first step waits, since the app may still be starting.
const loading = 60

// Test is a page, and the steps that were taken on it.
type Test struct {
	Address            string
	Viewport           coords.Viewport
	DPR                float64
	NoFlutterSemantics bool
	Steps              []Step
}

// Step is an action or an assertion.
type Step struct {
	Verb       Verb
	Target, To engine.Target
	// Text is what is typed, chosen, pressed or expected. Variable, if set, names the environment variable that has it.
	Text, Variable string
	// DX and DY are how far to scroll, in CSS pixels.
	DX, DY float64
	// On is the state that Checked expects.
	On bool
}

// Verb says what a step does.
type Verb string

// The verbs. Each is named as its method in Python, if it has one.
const (
	Click       Verb = "click"
	DoubleClick Verb = "double_click"
	RightClick  Verb = "right_click"
	Hover       Verb = "hover"
	Fill        Verb = "fill"
	Select      Verb = "select"
	Check       Verb = "check"
	Uncheck     Verb = "uncheck"
	Drag        Verb = "drag_to"
	Scroll      Verb = "scroll"

	Visible Verb = "wait_visible"
	Gone    Verb = "wait_gone"
	HasText Verb = "wait_text"
	Checked Verb = "wait_checked"

	Type  Verb = "type"
	Press Verb = "press"

	Accept  Verb = "accept_dialog"
	Dismiss Verb = "dismiss_dialog"
	Answer  Verb = "answer_dialog"
)

func (v Verb) in(verbs ...Verb) bool { return slices.Contains(verbs, v) }

// Known reports whether v is one of the verbs.
func (v Verb) Known() bool { return v.Targeted() || v.Answers() || v.in(Type, Press) }

// Targeted reports whether a step has a target.
func (v Verb) Targeted() bool {
	return v.Asserts() || v.in(Click, DoubleClick, RightClick, Hover, Fill, Select, Check, Uncheck, Drag, Scroll)
}

// Asserts reports whether a step only looks.
func (v Verb) Asserts() bool { return v.in(Visible, Gone, HasText, Checked) }

// Types reports whether a step's text is typed.
func (v Verb) Types() bool { return v.in(Fill, Type, Answer) }

// Answers reports whether a step answers a JavaScript dialog.
func (v Verb) Answers() bool { return v.in(Accept, Dismiss, Answer) }

// Language is a way to write a test.
type Language struct {
	Name string
	// Extension ends the name of its files.
	Extension string
	Write     func(Test) string
}

// Languages returns them all.
func Languages() []Language {
	return []Language{
		{"go", ".go", goTest},
		{"playwright", ".ts", playwrightTest},
		{"pytest", ".py", pytestTest},
	}
}

// LanguageOf returns the language that a file's name asks for.
func LanguageOf(path string) (Language, bool) {
	all := Languages()
	i := slices.IndexFunc(all, func(l Language) bool { return strings.EqualFold(l.Extension, filepath.Ext(path)) })
	return all[max(i, 0)], i >= 0
}

// dialect is how a language spells a call.
type dialect struct {
	// page is the value that has find.
	page string
	// method spells a name that is given with underscores, and literal a string.
	method, literal func(string) string
	// variable spells the value of an environment variable.
	variable func(string) string
}

func (d dialect) locator(t engine.Target) string {
	s := d.page + "." + d.method("find") + "(" + d.literal(t.Description) + ")"
	if t.At != nil {
		s += "." + d.method("at") + "(" + pair(t.At.X, t.At.Y) + ")"
	}
	if t.Offset != (coords.Point{}) {
		s += "." + d.method("offset") + "(" + pair(t.Offset.X, t.Offset.Y) + ")"
	}
	return s
}

// arguments returns those that a step has in every language.
func (d dialect) arguments(s Step) []string {
	switch {
	case s.Verb == Drag:
		return []string{d.locator(s.To)}
	case s.Verb == Scroll:
		return []string{pair(s.DX, s.DY)}
	case s.Variable != "":
		return []string{d.variable(s.Variable)}
	case s.Verb.in(Fill, Select, HasText, Type, Press, Answer):
		return []string{d.literal(s.Text)}
	}
	return nil
}

// call spells a step as a call of its own method.
func (d dialect) call(s Step, arguments []string) string {
	receiver := d.page
	if s.Verb.Targeted() {
		receiver = d.locator(s.Target)
	}
	return receiver + "." + d.method(string(s.Verb)) + "(" + strings.Join(arguments, ", ") + ")"
}

// variables lists the environment variables that t needs.
func (t Test) variables() (names []string) {
	for _, s := range t.Steps {
		if s.Variable != "" && !slices.Contains(names, s.Variable) {
			names = append(names, s.Variable)
		}
	}
	return names
}

// first returns the target that shows that the app has loaded, if the first step has one.
func (t Test) first() (engine.Target, bool) {
	if len(t.Steps) == 0 || !t.Steps[0].Verb.Targeted() || t.Steps[0].Verb == Gone {
		return engine.Target{}, false
	}
	return engine.Target{Description: t.Steps[0].Target.Description}, true
}

// answersFirst moves the answers to dialogs before the step that opens them, as Playwright needs.
func answersFirst(steps []Step) (moved []Step) {
	at := 0
	for _, s := range steps {
		if !s.Verb.Answers() {
			at = len(moved)
		}
		moved = slices.Insert(moved, at, s)
		if s.Verb.Answers() {
			at++
		}
	}
	return moved
}

func number(v float64) string { return strconv.FormatFloat(v, 'f', -1, 64) }

func pair(x, y float64) string { return number(x) + ", " + number(y) }

// capitalised turns "drag_to" into "DragTo".
func capitalised(name string) (joined string) {
	for word := range strings.SplitSeq(name, "_") {
		joined += strings.ToUpper(word[:1]) + word[1:]
	}
	return joined
}
