package runner

import (
	"time"

	"github.com/seatrial/seatrial/internal/harness/feature"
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
}

// Summary counts the outcomes of a run.
type Summary struct {
	Passed, Failed, Skipped int
	// Duration is wall time.
	Duration time.Duration
}

func (s *Summary) count(status Status) {
	switch status {
	case Passed:
		s.Passed++
	case Failed:
		s.Failed++
	default:
		s.Skipped++
	}
}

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
