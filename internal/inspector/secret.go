package inspector

import (
	"cmp"
	"context"
	"errors"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/descry/descry/internal/engine"
	"github.com/descry/descry/internal/script"
	"github.com/descry/descry/internal/tree"
	"github.com/descry/descry/internal/typing"
)

// This file keeps passwords out of a test.

// secretWords are in the label of a drawn field that takes a password, which has no type to say so.
var secretWords = regexp.MustCompile(`(?i)pass(word|code|phrase|wort)|secret|token|api key|\bpin\b|mot de passe|contraseña|senha|密码|密碼|パスワード`)

func takesSecret(e *tree.Element) bool {
	return e != nil && (e.Secret || e.Kind == "field" && secretWords.MatchString(e.Label))
}

// secretFocus returns a name for the password field that has the focus, or "" if none has.
func (in *inspector) secretFocus(ctx context.Context) string {
	var password bool
	if focus, err := typing.Focused(ctx, in.Page.Tab()); err == nil {
		_ = focus.Eval(ctx, `function () { return this.type === 'password' || getComputedStyle(this).webkitTextSecurity !== 'none' }`, &password) // what has gone is none
	}
	if password {
		return cmp.Or(in.clickedSecret, "password")
	}
	return in.clickedSecret
}

// secretOf returns a name for the password that an order types into e, or "" if it types none.
func (in *inspector) secretOf(ctx context.Context, o order, e *tree.Element) (name string) {
	switch {
	case !o.Verb.Types():
		return ""
	case takesSecret(e):
		name = cmp.Or(e.Label, "password")
	case o.Verb == script.Type:
		name = in.secretFocus(ctx)
	}
	if o.Secret {
		return cmp.Or(name, "secret")
	}
	return name
}

// secretIn returns a name for the password that what was found takes, or "" if it takes none.
func secretIn(ctx context.Context, found *engine.Found) string {
	secret := secretWords.MatchString(found.Label)
	if found.Element != nil && !secret {
		_, secret, _ = found.Element.Text(ctx) // if it has gone, nothing is typed
	}
	if !secret {
		return ""
	}
	return cmp.Or(found.Label, "password")
}

// secret is a password, and the variable that stands for it.
type secret struct {
	variable, value string
	// telling is set unless it is in many texts by chance: it is short, or the page showed it before it was typed.
	telling bool
}

// secrets are those typed so far. They stay in memory.
type secrets []secret

// conceal puts a variable in place of a step's text, if that is a new password
// with a name, or a known one. Shown is what the page showed before the step.
func (s *secrets) conceal(step *script.Step, name string, shown []*tree.Element) error {
	const shortest = 4 // characters
	known := slices.IndexFunc(*s, func(other secret) bool { return other.value == step.Text })
	switch {
	case known >= 0 && (name != "" || (*s)[known].telling && step.Verb != script.Press):
		step.Variable, step.Text = (*s)[known].variable, ""
	case name != "" && step.Text != "":
		common := slices.ContainsFunc(shown, func(e *tree.Element) bool { return strings.Contains(e.Label, step.Text) })
		*s = append(*s, secret{s.variable(name), step.Text, len(step.Text) >= shortest && !common})
		step.Variable, step.Text = (*s)[len(*s)-1].variable, ""
	}
	written := step.Text + "\n" + step.Target.Description + "\n" + step.To.Description
	if slices.ContainsFunc(*s, func(other secret) bool { return other.telling && strings.Contains(written, other.value) }) {
		return errors.New("the step was taken but not recorded, since it would spell out a password")
	}
	return nil
}

// variable returns a name for the environment that no other secret has.
func (s secrets) variable(name string) string {
	const mostWords = 3
	words := regexp.MustCompile(`[A-Z]+`).FindAllString(strings.ToUpper(name), mostWords)
	// The prefix keeps a label such as "Home" from naming a variable that is set already.
	base := "TEST_" + cmp.Or(strings.Join(words, "_"), "PASSWORD")
	variable := base
	for n := 2; slices.ContainsFunc(s, func(other secret) bool { return other.variable == variable }); n++ {
		variable = base + "_" + strconv.Itoa(n)
	}
	return variable
}
