package runner

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/seatrial/seatrial/internal/feature"
	"github.com/seatrial/seatrial/internal/source"
)

// InputError is a mistake of the user's, found before any worker started.
type InputError struct{ Err error }

func (e *InputError) Error() string { return e.Err.Error() }
func (e *InputError) Unwrap() error { return e.Err }

// Load reads the selected scenarios and checks them, with no worker. Its error
// is an *InputError that lists every mistake.
func Load(engine Engine, selection feature.Selection) ([]feature.Scenario, error) {
	scenarios, err := feature.Load(selection)
	if err := errors.Join(err, Check(engine, scenarios...)); err != nil {
		return nil, &InputError{err}
	}
	return scenarios, nil
}

// Check lists the mistakes in the scenarios, each once, though a background or
// an outline repeats it.
func Check(engine Engine, scenarios ...feature.Scenario) error {
	var all []error
	said, probed := map[string]bool{}, map[string]bool{}
	for _, sc := range scenarios {
		for _, err := range slices.Concat(stepsInProse(engine, sc, probed), engine.Check(sc)) {
			if !said[err.Error()] {
				said[err.Error()] = true
				all = append(all, err)
			}
		}
	}
	return errors.Join(all...)
}

// stepsInProse finds steps whose keyword is missing or wrong, which Gherkin
// takes for description. Only the engine can tell them from sentences.
func stepsInProse(engine Engine, sc feature.Scenario, probed map[string]bool) []error {
	var errs []error
	for _, prose := range sc.Prose {
		place := fmt.Sprintf("%s:%d", sc.Path, prose.Line)
		if probed[place] {
			continue
		}
		probed[place] = true
		_, afterKeyword, _ := strings.Cut(prose.Text, " ")
		if engine.ResemblesStep(prose.Text) || engine.ResemblesStep(strings.TrimSpace(afterKeyword)) {
			errs = append(errs, &source.Error{Path: sc.Path, Line: prose.Line,
				Message: "this reads as a step but would never run; start it with Given, When or Then inside a scenario, or put # before it"})
		}
	}
	return errs
}
