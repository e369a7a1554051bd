package steps

import (
	"errors"
	"fmt"

	"github.com/seatrial/seatrial/internal/spelling"
)

// doesNotHold is the error of a claim that was understood, and is false.
type doesNotHold struct{ error }

func (d doesNotHold) Unwrap() error { return d.error }

// asClaim marks what a check returns as the answer "no".
func asClaim(holds func(*scene) error) func(*scene) error {
	return func(s *scene) error {
		if err := holds(s); err != nil {
			return doesNotHold{err}
		}
		return nil
	}
}

// doubtful is the error of a claim that may be false only because of a slip in its text. Time can still make
// it true, so a step goes on waiting. The doubt is looked into only if the scenario would take "no" for an answer.
type doubtful struct {
	error
	// doubt says what looks wrong, or returns "" if nothing does.
	doubt func() string
}

func (d doubtful) Unwrap() error { return d.error }

// neverHonest marks an error that says nothing about the operator, such as that the step's object never existed.
func neverHonest(err error) error {
	return doubtful{err, func() string { return "check the name, or first claim that it exists" }}
}

// unlessMisspelt marks the failure to find a word as doubtful if the word is close to one that has been seen.
func unlessMisspelt(err error, word string, seen func() []string) error {
	return doubtful{err, func() string {
		if meant, found := spelling.Slip(word, seen()); found {
			return fmt.Sprintf("%s looks like a slip for %s", word, meant)
		}
		return ""
	}}
}

// whyNotHonest returns "" if an error is a plain "this does not hold", and otherwise what else it is.
// Only such an error may end a scenario as a known failure, or as not applicable.
func whyNotHonest(err error) string {
	if isMistake(err) {
		return "it is a mistake in the scenario"
	}
	if d, found := errors.AsType[doubtful](err); found && d.doubt() != "" {
		return d.doubt()
	}
	if !errors.As(err, &doesNotHold{}) && !errors.As(err, &mismatch{}) {
		return "the step could not be done, which is not the same as a claim that does not hold"
	}
	return ""
}

func isMistake(err error) bool { return errors.As(err, &mistake{}) }
