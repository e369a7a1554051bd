package script

import (
	"errors"
	"fmt"

	"github.com/seatrial/seatrial/harness/object"
	"github.com/seatrial/seatrial/internal/spelling"
)

// UnmetAssumption ends a scenario without failing it.
type UnmetAssumption string

func (u UnmetAssumption) Error() string { return "this does not hold: " + string(u) }

// CannotEvaluate marks an error of CEL that the types did not foresee, as in a field that may hold anything.
// Another value may mend it, so a step goes on waiting. But it is not the answer "no".
func CannotEvaluate(err error) error {
	return MaybeTypoError{err, func() string { return "the expression could not be evaluated" }}
}

// doesNotHoldError is the error of a claim that was understood, and is false.
type doesNotHoldError struct{ error }

func (d doesNotHoldError) Unwrap() error { return d.error }

// AsClaim marks what a check returns as the answer "no".
func AsClaim(holds func(*Scene) error) func(*Scene) error {
	return func(s *Scene) error {
		if err := holds(s); err != nil {
			return doesNotHoldError{err}
		}
		return nil
	}
}

// MaybeTypoError is the error of a claim that may be false only because of a slip in its text. Time can still make
// it true, so a step goes on waiting. The doubt is looked into only if the scenario would take "no" for an answer.
type MaybeTypoError struct {
	error
	// doubt says what looks wrong, or returns "" if nothing does.
	doubt func() string
}

func (d MaybeTypoError) Unwrap() error { return d.error }

// NeverSeen marks an error that says nothing about the operator, such as that the step's object never existed.
func NeverSeen(err error) error {
	return MaybeTypoError{err, func() string { return "check the name, or first claim that it exists" }}
}

// MaybeMisspelt marks the failure to find a word as doubtful if the word is close to one that has been seen.
func MaybeMisspelt(err error, word string, seen func() []string) error {
	return MaybeTypoError{err, func() string {
		if meant, found := spelling.Slip(word, seen()); found {
			return fmt.Sprintf("%s looks like a slip for %s", word, meant)
		}
		return ""
	}}
}

// WhyNotPlainFailure returns "" if an error is a plain "this does not hold", and otherwise what else it is.
// Only such an error may end a scenario as a known failure, or as not applicable.
func WhyNotPlainFailure(err error) string {
	if IsMistake(err) {
		return "it is a mistake in the scenario"
	}
	if d, found := errors.AsType[MaybeTypoError](err); found && d.doubt() != "" {
		return d.doubt()
	}
	if !errors.As(err, &doesNotHoldError{}) && !errors.As(err, &mismatchError{}) {
		return "the step could not be done, which is not the same as a claim that does not hold"
	}
	return ""
}

func IsMistake(err error) bool { return errors.As(err, &mistake{}) }

// MaybeTypo marks the error of a claim that may be false only because of a slip in its text.
// The function says what looks wrong, or returns "" if nothing does.
func MaybeTypo(err error, doubt func() string) error { return MaybeTypoError{err, doubt} }

// DoesNotHold marks an error as the answer "no" to a claim.
func DoesNotHold(err error) error { return doesNotHoldError{err} }

// mistake is an error in the scenario's own text that shows only once it runs,
// such as a field that the object's kind does not have.
//
// It differs from a claim that does not hold. No amount of waiting mends it, and
// neither `assuming that` nor a known failure may take it for the answer "no".
type mistake struct{ error }

func (m mistake) Unwrap() error { return m.error }

// AsMistake marks an error as a mistake. Nil stays nil.
func AsMistake(err error) error {
	if err == nil {
		return nil
	}
	return mistake{err}
}

// NotYetError is the error of a step that has done nothing, because what it needs is not there.
type NotYetError struct{ error }

func (l NotYetError) Unwrap() error { return l.error }

func NotYet(err error) error {
	if err == nil {
		return nil
	}
	return NotYetError{err}
}

// StepFailure is the failure of a step, which may come to light during a later one.
type StepFailure struct {
	Step int
	error
}

func (f StepFailure) Unwrap() error { return f.error }

// mismatchError is an assertion's account of why it does not hold.
type mismatchError struct {
	expected, actual string
}

func (m mismatchError) Error() string {
	return fmt.Sprintf("expected: %s\nactual:   %s", m.expected, m.actual)
}

// AboutError ties an error to an object, whose conditions the report then shows.
type AboutError struct {
	Key object.Key
	error
}

func (a AboutError) Unwrap() error { return a.error }

// Mismatch returns the error of an assertion that expected one thing and found another.
func Mismatch(expected, actual string) error { return mismatchError{expected, actual} }

// About ties an error to an object, whose conditions the report then shows.
func About(key object.Key, err error) error { return AboutError{key, err} }
