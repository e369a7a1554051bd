package script

import (
	"fmt"

	"github.com/seatrial/seatrial/harness/object"
)

// StepFailure is the failure of a step, which may come to light during a later one.
type StepFailure struct {
	Step int
	error
}

func (f StepFailure) Unwrap() error { return f.error }

// Mismatch returns the error of an assertion that expected one thing and found another.
func Mismatch(expected, actual string) error { return mismatchError{expected, actual} }

// mismatchError is an assertion's account of why it does not hold.
type mismatchError struct {
	expected, actual string
}

func (m mismatchError) Error() string {
	return fmt.Sprintf("expected: %s\nactual:   %s", m.expected, m.actual)
}

// About ties an error to an object, whose conditions the report then shows.
func About(key object.Key, err error) error { return AboutError{key, err} }

// AboutError ties an error to an object, whose conditions the report then shows.
type AboutError struct {
	Key object.Key
	error
}

func (a AboutError) Unwrap() error { return a.error }
