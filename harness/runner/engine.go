package runner

import (
	"context"
	"io"
	"time"

	"github.com/seatrial/seatrial/harness/feature"
)

// Engine knows the steps and the world they run in.
type Engine interface {
	// Check finds what is wrong with a scenario without running it.
	Check(feature.Scenario) []error
	// StartWorker gives a worker that lives until it is closed.
	StartWorker(ctx context.Context) (Worker, error)
}

// Worker runs one scenario at a time, each in a clean world.
type Worker interface {
	// Run returns soon after ctx ends. An error means that the harness could not
	// do its job, and is never a verdict; the worker is not used again.
	Run(ctx context.Context, sc feature.Scenario, s Settings) (Result, error)
	Close()
}

// Settings are what, besides the scenario, decides how a run goes.
type Settings struct {
	Seed uint64
	// RealTime makes waits take as long as they say.
	RealTime bool
}

// Result is what came of running a scenario.
type Result struct {
	// Steps has one entry for each step of the scenario.
	Steps []StepResult
	// Failure is nil if the scenario passed.
	Failure *Failure
	// Elapsed is virtual time.
	Elapsed time.Duration
	// Notes are worth saying even about a pass, such as a known failure.
	Notes []string
	// Trace writes JSON Lines. Nil means that there is none.
	Trace io.WriterTo
}

// StepResult is what came of one step.
type StepResult struct {
	Status Status
	// Duration is wall time.
	Duration time.Duration
}

// Status is the verdict on a step or a scenario.
type Status int

// The zero Status is Skipped, so that nothing passes by omission.
const (
	Skipped Status = iota
	Passed
	Failed
)

func (s Status) String() string {
	switch s {
	case Passed:
		return "passed"
	case Failed:
		return "failed"
	default:
		return "skipped"
	}
}

// Failure says why a scenario failed.
type Failure struct {
	// Step is an index into the scenario's steps, or -1 for the scenario as a
	// whole, such as an invariant at its end.
	Step int
	// At is the virtual time since the scenario began.
	At time.Duration
	// Message gives expected against actual, and may span lines.
	Message string
	Details []Section
}

// Section is a titled piece of evidence, such as the last cloud calls.
type Section struct {
	Title string
	Lines []string
}
