package agent

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/descry/descry/internal/engine"
	"github.com/descry/descry/internal/query"
)

const (
	defaultSteps = 15
	longestGoal  = 2000 // characters
)

// Option adjusts a run.
type Option func(*settings)

type settings struct {
	maxSteps                  int
	allowed, actions, origins []string
	confirm                   func(context.Context, Step) bool
	secrets                   map[string]string
	visible                   []string
	conditions                []func(context.Context) (bool, error)
	review                    float64
	onStep                    func(Step)
}

// UntilVisible makes the run succeed only if what description names is on the
// page at its end.
func UntilVisible(description string) Option {
	return func(s *settings) { s.visible = append(s.visible, description) }
}

// Until makes the run succeed only if met reports true at its end. It is polled
// for up to the client's timeout.
func Until(met func(context.Context) (bool, error)) Option {
	return func(s *settings) { s.conditions = append(s.conditions, met) }
}

// MaxSteps bounds the decisions of a run. The default is 15.
func MaxSteps(n int) Option { return func(s *settings) { s.maxSteps = n } }

// Allow permits destructive steps of these kinds: "delete", "clear", "pay",
// "order", "logout", and "flagged" for a step that only the model calls
// destructive. A confirm that such a step opens is accepted, unless it speaks
// of another kind.
func Allow(kinds ...string) Option {
	return func(s *settings) { s.allowed = append(s.allowed, kinds...) }
}

// Confirm is asked about each destructive step that [Allow] does not cover.
func Confirm(permit func(context.Context, Step) bool) Option {
	return func(s *settings) { s.confirm = permit }
}

// Actions limits the run to these actions, such as "click" and "fill". The
// default is all of them.
func Actions(names ...string) Option {
	return func(s *settings) { s.actions = append(append(s.actions, "done", "fail", "look"), names...) }
}

// Origins lets the run go to, and act in frames of, these origins, such as
// "https://login.example.com", beside the one that it starts on.
func Origins(origins ...string) Option {
	return func(s *settings) { s.origins = append(s.origins, origins...) }
}

// Secret lets the goal say {{name}} for a value that is typed but never shown
// to the model, logged or stored.
func Secret(name, value string) Option {
	return func(s *settings) { s.secrets[name] = value }
}

// Review marks a share of runs, from 0 to 1, for a person to read in the report.
func Review(share float64) Option { return func(s *settings) { s.review = share } }

// OnStep is called after each step, to show progress.
func OnStep(fn func(Step)) Option { return func(s *settings) { s.onStep = fn } }

var placeholder = regexp.MustCompile(`\{\{\s*([\w.-]+)\s*\}\}`)

// settle applies and checks the options of a run for goal.
func settle(goal string, opts []Option) (settings, error) {
	s := settings{maxSteps: defaultSteps, secrets: map[string]string{}}
	for _, apply := range opts {
		if apply != nil {
			apply(&s)
		}
	}
	var errs []error
	check := func(ok bool, format string, args ...any) {
		if !ok {
			errs = append(errs, fmt.Errorf(format, args...))
		}
	}
	check(strings.TrimSpace(goal) != "" && len([]rune(goal)) <= longestGoal, "give a goal of 1 to 2,000 characters")
	check(s.maxSteps > 0, "the step cap must be at least 1")
	check(s.review >= 0 && s.review <= 1, "the share for review must be from 0 to 1")
	check(!slices.ContainsFunc(s.conditions, func(met func(context.Context) (bool, error)) bool { return met == nil }), "a condition is nil")
	for _, description := range s.visible {
		_, err := query.Parse(description)
		check(err == nil, "what must be visible: %w", err)
	}
	for name, value := range s.secrets {
		check(value != "" && placeholder.FindString("{{"+name+"}}") == "{{"+name+"}}", "secret %q needs a value, and a name of letters and digits", name)
	}
	for _, m := range placeholder.FindAllStringSubmatch(goal, -1) {
		check(s.secrets[m[1]] != "", "the goal says %s, but there is no such secret", m[0])
	}
	words := s.allowed
	s.allowed = nil
	for _, word := range words {
		kinds := kindsNamed(word)
		check(kinds != nil, "%q is no kind of destructive step; choose from %v", word, kindNames())
		s.allowed = append(s.allowed, kinds...)
	}
	for i, name := range s.actions {
		s.actions[i] = actionName(name)
		check(slices.Contains(actionNames(), s.actions[i]), "there is no action %q; choose from %v", name, actionNames())
	}
	if s.actions == nil {
		s.actions = actionNames()
	}
	for i, origin := range s.origins {
		s.origins[i] = originOf(strings.TrimSpace(origin))
		check(strings.Contains(origin, "://"), "%q is not an origin such as https://example.com", origin)
	}
	if errs != nil {
		return s, fmt.Errorf("descry: %w: %w", engine.ErrInput, errors.Join(errs...))
	}
	return s, nil
}

// hide puts placeholders in place of the secrets in text, quoted, formatted or as they are.
func (s settings) hide(text string) string {
	// The longest goes first, in case it holds another.
	names := slices.SortedFunc(maps.Keys(s.secrets), func(a, b string) int { return len(s.secrets[b]) - len(s.secrets[a]) })
	var pairs []string
	for _, name := range names {
		quoted, mark := fmt.Sprintf("%q", s.secrets[name]), "{{"+name+"}}"
		pairs = append(pairs, mark, mark, s.secrets[name], mark, quoted[1:len(quoted)-1], mark)
		for _, form := range formsIn(text, s.secrets[name]) {
			pairs = append(pairs, form, mark)
		}
	}
	return strings.NewReplacer(pairs...).Replace(text)
}

// formsIn returns the spellings in text of a secret that a field may space out and put in capitals, as it does a card's number.
func formsIn(text, secret string) []string {
	const fewestDigits = 4 // a secret that is a word is in many a label, with a capital
	if len(regexp.MustCompile(`\d`).FindAllString(secret, fewestDigits)) < fewestDigits {
		return nil
	}
	characters := regexp.MustCompile(`[\pL\pN]`).FindAllString(secret, -1)
	return regexp.MustCompile(`(?i)`+strings.Join(characters, `[\pZ()./-]{0,3}`)).FindAllString(text, -1)
}

// reveal is the opposite of hide.
func (s settings) reveal(text string) string {
	return placeholder.ReplaceAllStringFunc(text, func(mark string) string { return s.secrets[placeholder.FindStringSubmatch(mark)[1]] })
}
