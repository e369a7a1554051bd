package runner

import (
	"errors"
	"time"

	"github.com/seatrial/seatrial/internal/feature"
)

// Outcome is what became of one planned run of a scenario.
type Outcome struct {
	Scenario feature.Scenario
	Settings Settings
	// Index is the run's place in the plan, whatever order the runs finish in.
	Index int
	// Repeat counts the earlier runs of the same scenario in the plan.
	Repeat int

	// Status is Skipped if there is no verdict: the run ended first, or Err is set.
	Status Status
	// Result has an entry for every step, whatever the status.
	Result
	// Duration is wall time, without the start of a worker.
	Duration time.Duration
	// Err is why the harness could not run the scenario. Nil means it could.
	Err error
	// Unsaved is the text of a scenario that was made up and could not be written to a file. Unset means that its location finds it.
	Unsaved string
}

// Verdict is the outcome's status in words, with the reason in place of "undecided".
func (o Outcome) Verdict() string {
	if o.Status == Undecided {
		return string(o.Inconclusive)
	}
	return o.Status.String()
}

// Summary counts the outcomes of a run.
type Summary struct {
	Passed, Failed, Skipped int
	// These three are the undecided ones, by reason.
	KnownFailures, NotApplicable, CutShort int
	// Duration is wall time.
	Duration time.Duration
	// Refused is true if the run never began. A report must then show no result.
	Refused bool
}

// Count adds an outcome.
func (s *Summary) Count(o Outcome) {
	switch {
	case o.Status == Passed:
		s.Passed++
	case o.Status == Failed:
		s.Failed++
	case o.Status == Skipped:
		s.Skipped++
	case o.Inconclusive == KnownFailure:
		s.KnownFailures++
	case o.Inconclusive == NotApplicable:
		s.NotApplicable++
	default:
		s.CutShort++
	}
}

// Undecided counts the scenarios that ran, and neither passed nor failed.
func (s Summary) Undecided() int { return s.KnownFailures + s.NotApplicable + s.CutShort }

// Reporter is told of a run, by one call at a time.
type Reporter interface {
	// Begin comes after the scenarios are checked and before any worker starts. Its
	// error refuses the run as bad input.
	Begin(planned int) error
	// Report comes once for every planned run, skipped ones included, as they
	// finish. It must not keep the outcome's trace.
	Report(Outcome) error
	// End follows a Begin that succeeded, however the run ended.
	End(Summary) error
}

// Reporters tells several reporters of one run.
type Reporters []Reporter

// Begin implements Reporter. If one reporter refuses the run, those that had begun are ended.
func (all Reporters) Begin(planned int) error {
	for n, reporter := range all {
		if err := reporter.Begin(planned); err != nil {
			return &InputError{errors.Join(err, all[:n].End(Summary{Refused: true}))}
		}
	}
	return nil
}

// Report implements Reporter.
func (all Reporters) Report(o Outcome) (err error) {
	for _, reporter := range all {
		err = errors.Join(err, reporter.Report(o))
	}
	return err
}

// End implements Reporter.
func (all Reporters) End(s Summary) (err error) {
	for _, reporter := range all {
		err = errors.Join(err, reporter.End(s))
	}
	return err
}

// Refuse tells the reporters of a run that will not begin, so that no earlier result stays in its place.
func (all Reporters) Refuse() error {
	if err := all.Begin(0); err != nil {
		return err
	}
	return all.End(Summary{Refused: true})
}
