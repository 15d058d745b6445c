// Package setting reads values as people type them in variables and flags.
// Where zero would mean "use the default", a typed zero becomes the nearest
// value that means what was typed.
package setting

import (
	"errors"
	"fmt"
	"math"
	"os"
	"strconv"
	"strings"
	"time"
)

// Fill sets a field that is zero from an environment variable that is not blank.
func Fill[T comparable](field *T, variable string, parse func(string) (T, error)) (err error) {
	var zero T
	value := strings.TrimSpace(os.Getenv(variable))
	if *field != zero || value == "" {
		return nil
	}
	if *field, err = parse(value); err != nil {
		return fmt.Errorf("%s is %q: %w", variable, value, err)
	}
	return nil
}

// Text accepts anything.
func Text(s string) (string, error) { return s, nil }

// Switch reads 1, true, yes, on and their opposites.
func Switch(s string) (bool, error) {
	switch strings.ToLower(s) {
	case "1", "true", "yes", "on":
		return true, nil
	case "0", "false", "no", "off":
		return false, nil
	}
	return false, errors.New("give 1 or 0")
}

// Fraction reads a number from 0 to 1.
func Fraction(s string) (float64, error) {
	f, err := strconv.ParseFloat(s, 64)
	if err != nil || !(f >= 0 && f <= 1) {
		return 0, errors.New("give a number from 0 to 1, such as 0.85")
	}
	return max(f, math.SmallestNonzeroFloat64), nil
}

// Duration reads a time with its unit. A bare number could be seconds or
// milliseconds, so it is refused.
func Duration(s string) (time.Duration, error) {
	d, err := time.ParseDuration(strings.ReplaceAll(s, " ", ""))
	if err != nil || d < 0 {
		return 0, errors.New("give a time with its unit, such as 500ms or 10s")
	}
	return max(d, time.Nanosecond), nil
}

// Limit reads a count. Zero becomes -1, which allows nothing.
func Limit(s string) (int, error) {
	n, err := strconv.Atoi(s)
	if err != nil || n < 0 {
		return 0, errors.New("give a whole number in plain digits, such as 100")
	}
	if n == 0 {
		return -1, nil
	}
	return n, nil
}
