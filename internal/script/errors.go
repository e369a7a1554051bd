package script

import (
	"errors"
	"fmt"

	"github.com/seatrial/seatrial/internal/spelling"
)

// UnmetAssumption ends a scenario without failing it.
type UnmetAssumption string

func (u UnmetAssumption) Error() string { return "this does not hold: " + string(u) }

// CannotEvaluate marks an error of CEL that the types did not foresee, as in a field that may hold anything.
// Another value may mend it, so a step goes on waiting. But it does not show that the claim is false.
func CannotEvaluate(err error) error {
	return MaybeTypoError{err, func() string { return "the expression could not be evaluated" }}
}

// doesNotHoldError is the error of a claim that was understood, and is false.
type doesNotHoldError struct{ error }

func (d doesNotHoldError) Unwrap() error { return d.error }

// AsClaim marks any error of a check with DoesNotHold.
func AsClaim(holds func(*Scene) error) func(*Scene) error {
	return func(s *Scene) error {
		if err := holds(s); err != nil {
			return doesNotHoldError{err}
		}
		return nil
	}
}

// MaybeTypoError is the error of a claim that may be false only because of a typing error. Time can still make
// it true, so a step goes on waiting. The text is examined only if the scenario would accept the failure.
type MaybeTypoError struct {
	error
	// hint says what looks wrong, or returns "" if nothing does.
	hint func() string
}

func (d MaybeTypoError) Unwrap() error { return d.error }

// NeverSeen marks the error of a step whose object never existed. That says nothing about the operator,
// so it always counts as a possible typing error.
func NeverSeen(err error) error {
	return MaybeTypoError{err, func() string { return "check the name, or first claim that it exists" }}
}

// MaybeMisspelt marks the failure to find a word as a possible typing error, if the word is close to one that has been seen.
func MaybeMisspelt(err error, word string, seen func() []string) error {
	return MaybeTypoError{err, func() string {
		if meant, found := spelling.Slip(word, seen()); found {
			return fmt.Sprintf("%s looks like a slip for %s", word, meant)
		}
		return ""
	}}
}

// WhyNotPlainFailure returns "" if an error is that of a claim that was understood and is false, and otherwise says
// what else it is. Only a plain failure may end a scenario as a known failure, or as not applicable.
func WhyNotPlainFailure(err error) string {
	if IsMistake(err) {
		return "it is a mistake in the scenario"
	}
	if d, found := errors.AsType[MaybeTypoError](err); found && d.hint() != "" {
		return d.hint()
	}
	if !errors.As(err, &doesNotHoldError{}) && !errors.As(err, &mismatchError{}) {
		return "the step could not be done, which is not the same as a claim that does not hold"
	}
	return ""
}

// IsMistake reports whether an error is one that AsMistake has marked.
func IsMistake(err error) bool { return errors.As(err, &mistake{}) }

// MaybeTypo marks the error of a claim that may be false only because of a typing error.
// The function says what looks wrong, or returns "" if nothing does.
func MaybeTypo(err error, hint func() string) error { return MaybeTypoError{err, hint} }

// DoesNotHold marks an error as that of a claim that was understood and is false.
func DoesNotHold(err error) error { return doesNotHoldError{err} }

// mistake is an error in the scenario's own text that shows only once it runs,
// such as a field that the object's kind does not have.
//
// It differs from a claim that does not hold. No amount of waiting mends it, and
// neither `assuming that` nor a known failure may accept it.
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

// NotYet marks the error of a step whose object, resource or value is not there yet. "if possible" waits for it. Nil stays nil.
func NotYet(err error) error {
	if err == nil {
		return nil
	}
	return NotYetError{err}
}
