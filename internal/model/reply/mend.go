package reply

import (
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

const maxDepth = 32

// A slip is one way to explain a closing bracket of the wrong kind.
type slip int

const (
	mistyped slip = iota // it stands for the right one
	omitted              // the right one was left out before it
	stray                // it should not be there
)

var (
	number  = regexp.MustCompile(`^[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?`)
	word    = regexp.MustCompile(`^[A-Za-z_]\w*`)
	nextKey = regexp.MustCompile(`^,\s*("[^"]{0,80}"\s*:|'[^']{0,80}'\s*:|\w{1,80}\s*:|[}\]]|//|$)`)
)

// parser rewrites one value of nearly-JSON as strict JSON.
type parser struct {
	rest      string
	out       []byte
	assume    slip
	slipped   bool // a closing bracket was of the wrong kind
	hasFields bool // an object's key was read, so this is not prose
}

// mend parses the value at the start of text, under the first explanation of
// wrong brackets that accounts for all of it.
func mend(text string) (*parser, error) {
	first := &parser{rest: text}
	err := first.whole()
	if err == nil || !first.slipped || !first.hasFields {
		return first, err
	}
	for _, assume := range []slip{omitted, stray} {
		if p := (&parser{rest: text, assume: assume}); p.whole() == nil {
			return p, nil
		}
	}
	return first, err
}

func (p *parser) whole() error {
	if err := p.value(0, ']'); err != nil {
		return err
	}
	if p.slipped && p.skip("") && strings.IndexByte(",]}", p.rest[0]) >= 0 {
		return errors.New("the reply's brackets do not match")
	}
	return nil
}

// skip drops space, comments and the characters in also, and reports whether
// anything is left.
func (p *parser) skip(also string) bool {
	for {
		p.rest = strings.TrimLeft(p.rest, " \t\r\n"+also)
		if !strings.HasPrefix(p.rest, "//") {
			return p.rest != ""
		}
		_, p.rest, _ = strings.Cut(p.rest, "\n")
	}
}

// value reads one value inside a container that closer ends.
func (p *parser) value(depth int, closer byte) error {
	if !p.skip("") {
		return errCutOff
	}
	switch p.rest[0] {
	case '{':
		return p.container(depth+1, '{', '}')
	case '[', '(':
		return p.container(depth+1, '[', ']')
	case '"', '\'':
		return p.quoted(func(after string) bool { return endsValue(after, closer) })
	}
	if text := number.FindString(p.rest); text != "" {
		n, err := strconv.ParseFloat(text, 64)
		if err != nil {
			return p.unexpected()
		}
		p.out, p.rest = strconv.AppendFloat(p.out, n, 'f', -1, 64), p.rest[len(text):]
		return nil
	}
	text := word.FindString(p.rest)
	switch literal := strings.ToLower(text); literal {
	case "true", "false", "null":
		p.out = append(p.out, literal...)
	case "none":
		p.out = append(p.out, "null"...)
	default:
		return p.unexpected()
	}
	p.rest = p.rest[len(text):]
	return nil
}

func (p *parser) container(depth int, opener, closer byte) error {
	if depth > maxDepth {
		return errors.New("the reply's JSON is nested too deeply")
	}
	p.out, p.rest = append(p.out, opener), p.rest[1:]
	for items := 0; p.skip(","); {
		if c := p.rest[0]; strings.IndexByte("]})", c) >= 0 {
			wrong := (c == '}') != (closer == '}')
			p.slipped = p.slipped || wrong
			if !wrong || p.assume != omitted {
				p.rest = p.rest[1:]
			}
			if wrong && p.assume == stray {
				continue
			}
			p.out = append(p.out, closer)
			return nil
		}
		if items++; items > 1 {
			p.out = append(p.out, ',')
		}
		if opener == '{' {
			if err := p.key(); err != nil {
				return err
			}
		}
		if err := p.value(depth, closer); err != nil {
			return err
		}
	}
	return errCutOff
}

func (p *parser) key() error {
	name := word.FindString(p.rest)
	switch {
	case name != "":
		p.out, p.rest = strconv.AppendQuote(p.out, name), p.rest[len(name):]
	case p.rest[0] == '"' || p.rest[0] == '\'':
		if err := p.quoted(func(string) bool { return true }); err != nil {
			return err
		}
	default:
		return p.unexpected()
	}
	if !p.skip("") {
		return errCutOff
	}
	if p.rest[0] != ':' {
		return p.unexpected()
	}
	p.out, p.rest, p.hasFields = append(p.out, ':'), p.rest[1:], true
	return nil
}

// quoted reads a string. A quote ends it only if ends accepts what follows;
// any other is a part of the text that the model did not escape.
func (p *parser) quoted(ends func(after string) bool) error {
	text, quote := p.rest, p.rest[0]
	p.out = append(p.out, '"')
	for i := 1; i < len(text); i++ {
		switch c := text[i]; {
		case c == quote && ends(text[i+1:]):
			p.out, p.rest = append(p.out, '"'), text[i+1:]
			return nil
		case c == '\\' && escapeLen(text[i:]) > 0:
			n := escapeLen(text[i:])
			p.out = append(p.out, text[i:i+n]...)
			i += n - 1
		case c == '\\' && strings.HasPrefix(text[i+1:], "'"):
			p.out = append(p.out, '\'')
			i++
		case c == '"' || c == '\\' || c < ' ':
			p.out = fmt.Appendf(p.out, `\u%04x`, c)
		default:
			p.out = append(p.out, c)
		}
	}
	p.rest = ""
	return errCutOff
}

// escapeLen returns the length of the JSON escape that s starts with, or 0.
func escapeLen(s string) int {
	for _, n := range [...]int{len(`\n`), len(`\u0000`)} {
		if len(s) >= n && json.Valid([]byte(`"`+s[:n]+`"`)) {
			return n
		}
	}
	return 0
}

// endsValue reports whether after can follow a string in a container that
// closer ends.
func endsValue(after string, closer byte) bool {
	after = strings.TrimLeft(after, " \t\r")
	switch {
	case after == "" || strings.IndexByte("\n]}", after[0]) >= 0:
		return true
	case closer == ']':
		return after[0] == ',' || after[0] == ')'
	}
	return nextKey.MatchString(after)
}

func (p *parser) unexpected() error {
	return fmt.Errorf("the reply's JSON is malformed at %.20q", p.rest)
}
