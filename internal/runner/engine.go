package runner

import (
	"context"
	"io"
	"strings"
	"time"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/seatrial/seatrial/internal/cloud/ownership"
	"github.com/seatrial/seatrial/internal/feature"
)

// Engine knows the steps and the world they run in.
type Engine interface {
	// Check finds what is wrong with a scenario without running it.
	Check(feature.Scenario) []error
	// ResemblesStep reports whether a text is a step, or nearly one.
	ResemblesStep(text string) bool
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
	// WantEndState asks for Result.EndState.
	WantEndState bool
	// Lenient keeps warnings from failing the scenario, even in a strict engine.
	Lenient bool
	// NoReplay sends every write to the API server.
	NoReplay bool
	// Unconfirmed takes a failure as it comes, for a caller that confirms those which it reports.
	Unconfirmed bool
	// Confirms is the failure that this run is to confirm, if any. A run that does not fail then gets a warning.
	Confirms *Failure
}

// Result is what came of running a scenario.
type Result struct {
	// Steps has one entry for each step of the scenario.
	Steps []StepResult
	// Failure is nil unless the scenario failed.
	Failure *Failure
	// Inconclusive says why a scenario that did not fail has not passed either. One of the notes has the particulars.
	Inconclusive Inconclusive
	// Elapsed is virtual time.
	Elapsed time.Duration
	// Notes are worth saying even about a pass.
	Notes []string
	// Trace writes JSON Lines. Nil means that there is none.
	Trace io.WriterTo
	// EndState is set if the settings ask for it and the scenario passed.
	EndState *EndState
	// Replayed counts the requests that got an answer which the API server had given before.
	Replayed int64
	// SpoiledByReplay means that the run has done what replay cannot follow, and counts for nothing.
	SpoiledByReplay bool
}

// Inconclusive is a way for a scenario to end with neither a pass nor a failure. Empty means that it has one of those.
type Inconclusive string

// The ways to be inconclusive.
const (
	// KnownFailure means that the scenario failed as its tag says it must.
	KnownFailure Inconclusive = "known failure"
	// NotApplicable means that the scenario ended at an assumption that does not hold.
	NotApplicable Inconclusive = "not applicable"
	// CutShort means that a claim was watched for less time than it names.
	CutShort Inconclusive = "cut short"
)

// EndState is what exploration needs to know of a world at its end, beyond the trace.
type EndState struct {
	// Table is the one for which "the world is:" holds.
	Table [][]string
	// ResourceTable is the one for which "the resources are:" holds, and Resources are those in it.
	ResourceTable [][]string
	Resources     []ownership.Resource
	// Schemas holds that of each of the operator's kinds, in the version that is stored.
	Schemas map[schema.GroupKind]*apiextensionsv1.JSONSchemaProps
	// Watched holds the kinds that the operator watched, by the name of their API server.
	Watched map[string][]schema.GroupKind
	// Ambiguous holds the kinds that a step must write with their group.
	Ambiguous []schema.GroupKind
	// Retains is true if a spec says to keep a resource that is in the cloud, or the scenario allows leaks.
	Retains bool
	// Stopped is true if the operator is not running.
	Stopped bool
	// Races is true if a step can make a write's event come after its reply.
	Races bool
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
	// Undecided is for a scenario that ran, and neither passed nor failed. Result.Inconclusive says why.
	Undecided
)

func (s Status) String() string {
	switch s {
	case Passed:
		return "passed"
	case Failed:
		return "failed"
	case Undecided:
		return "undecided"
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
	// ByStep is true if the step itself failed, and was not cut short by an invariant or the like.
	ByStep bool
	// Invariant names the one that was broken. Unset means that something else failed.
	Invariant string
	// Doubled names a resource that an object had twice when a step failed, which may be why it did. Unset means none.
	Doubled string
	// Stalled is true if wall time ran out with no reconcile to blame. That is no verdict on the scenario.
	Stalled bool
	Details []Section
	// Unabridged is the operator's errors and log with the noise that Details leaves out.
	Unabridged []Section
}

// Unconfirmed is the warning about a failure that did not come again with no answer replayed.
func (f *Failure) Unconfirmed() string {
	cause, _, _ := strings.Cut(f.Message, "\n")
	return "it failed with replayed answers of the API server, and not when run again without them. Either the operator depends on something " +
		"that the seed does not fix, which --no-replay --count 20 may show, or this is a bug in Seatrial. The failure was: " + cause
}

// Section is a titled piece of evidence, such as the last cloud calls.
type Section struct {
	Title string
	Lines []string
}
