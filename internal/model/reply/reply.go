// Package reply takes the JSON value out of a model's reply.
package reply

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"regexp"
	"strings"
)

// MaxBytes is the longest reply that descry reads.
const MaxBytes = 1 << 20

// What is said of a reply that ran into the token limit, and what a person can do. Recordings hold both.
const (
	CutOff       = "the reply was cut off at the token limit"
	CutOffAdvice = "raise DESCRY_MAX_REPLY_TOKENS, or set DESCRY_THINKING=off"
)

// ErrNoJSON means that a reply is whole but holds no object or array.
var ErrNoJSON = errors.New("the reply holds no JSON")

var (
	errCutOff     = errors.New("the reply is cut off")
	errTwoAnswers = errors.New("the reply holds more than one answer")
)

var (
	thinkOpen  = regexp.MustCompile(`(?i)^\s*<(think|grounding_think|thinking|thought|reasoning)>`)
	thinkClose = regexp.MustCompile(`(?i)</(think|grounding_think|thinking|thought|reasoning)>`)
)

// Answer returns text without the reasoning that some models put before their
// answer, and without the marks that some put around it. The tag that opens the
// reasoning is often part of the prompt and so not in the reply.
func Answer(text string) (string, error) {
	if len(text) > MaxBytes {
		return "", errors.New("the reply is over the limit of 1 MiB")
	}
	if json.Valid([]byte(text)) { // any tag in it is quoted from the page
		return strings.TrimSpace(dropMarks.Replace(text)), nil
	}
	if ends := thinkClose.FindAllStringIndex(text, -1); ends != nil {
		text = text[ends[len(ends)-1][1]:]
	}
	if thinkOpen.MatchString(text) {
		return "", fmt.Errorf("%w in its reasoning", errCutOff)
	}
	text, err := unwrap(text)
	if err != nil {
		return "", err
	}
	if text = strings.TrimSpace(text); text == "" {
		return "", errors.New("the reply is empty")
	}
	return text, nil
}

// JSON decodes the object or array in text into the pointer v. It looks past
// reasoning, fences and prose, and mends slips of syntax. It never completes a
// reply that is cut off, nor chooses between two different answers. The error
// is worded so that it can be shown to the model.
func JSON(text string, v any) error {
	target := reflect.TypeOf(v)
	if target == nil || target.Kind() != reflect.Pointer {
		return fmt.Errorf("cannot decode a reply into %T", v)
	}
	text, err := Answer(text)
	if err != nil {
		return err
	}
	values, err := scan(text)
	if err != nil {
		return err
	}
	var chosen []byte
	misfit := ErrNoJSON
	for _, value := range values {
		if err := json.Unmarshal(value, reflect.New(target.Elem()).Interface()); err != nil {
			misfit = fmt.Errorf("the reply's JSON has the wrong shape: %w", err)
			continue
		}
		if chosen != nil && !bytes.Equal(chosen, value) {
			return errTwoAnswers
		}
		chosen = value
	}
	if chosen == nil {
		return misfit
	}
	return json.Unmarshal(chosen, v)
}

// scan returns the outermost values in text, as strict JSON. Values that have
// fields hide those that have none, which prose is full of: "step [1]".
func scan(text string) ([][]byte, error) {
	var withFields, bare [][]byte
	for {
		start := strings.IndexAny(text, "{[")
		if start < 0 {
			break
		}
		p, err := mend(text[start:])
		switch {
		case err != nil && p.hasFields:
			// Going on would offer a part of the answer as the whole.
			return nil, err
		case errors.Is(err, errCutOff) && withFields == nil:
			return nil, err
		case err == nil && p.hasFields:
			withFields = append(withFields, p.out)
		case err == nil:
			bare = append(bare, p.out)
		}
		text = p.rest
	}
	if withFields != nil {
		return withFields, nil
	}
	return bare, nil
}
