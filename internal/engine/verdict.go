package engine

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/seatrial/seatrial/internal/runner"
	"github.com/seatrial/seatrial/internal/script"
)

// conclude gives the verdict, from what the steps came to and the checks at the end.
func conclude(s *script.Scene, result *runner.Result, failure error, tags tags) {
	during := s.Current
	if failure == nil {
		failure, during = s.World.Judge.Finish(), -1
	}
	var unmet script.UnmetAssumption
	switch {
	case errors.As(failure, &unmet):
		if broken := s.World.Judge.Finish(); broken != nil {
			failWith(s, result, broken, -1)
			return
		}
		result.Steps[s.Current].Status = runner.Skipped
		markInconclusive(s, result, runner.NotApplicable, unmet.Error())
	case tags.knownFailure != "":
		concludeKnownFailure(s, result, failure, during, tags)
	case failure != nil:
		failWith(s, result, failure, during)
	default:
		if vacuous := s.End.Check(); vacuous != nil {
			failWith(s, result, vacuous, -1)
		} else if s.ShortWaits.CutShort {
			result.Inconclusive = runner.CutShort
		}
	}
}

// concludeKnownFailure accepts the failure that a tag expects, as long as nothing else is wrong.
func concludeKnownFailure(s *script.Scene, result *runner.Result, failure error, during int, tags tags) {
	last := len(s.Scenario.Steps) - 1
	unexpected := func(err error, why string) error {
		return fmt.Errorf("%w\nthis is not the failure that %s expects%s", err, tags.knownFailure, why)
	}
	if failure != nil && !tags.expects(failure, last) {
		failWith(s, result, unexpected(failure, ""), during)
		return
	}
	if why := script.WhyNotPlainFailure(failure); failure != nil && tags.knownInvariant == "" && why != "" {
		failWith(s, result, unexpected(failure, ": "+why), during)
		return
	}
	_ = s.World.Judge.Finish() // It returns the first failure, and Failures has the others too.
	for _, other := range s.World.Judge.Failures() {
		if !tags.expects(other, last) {
			failWith(s, result, unexpected(other, ""), -1)
			return
		}
	}
	// A fault that never fired spoils a known failure too, if it had its chance.
	if s.Current == last {
		if vacuous := s.End.Check(); vacuous != nil {
			failWith(s, result, unexpected(vacuous, ""), -1)
			return
		}
	}
	if failure == nil {
		failWith(s, result, fmt.Errorf("the scenario is tagged %s, but it passes: if the bug is fixed, remove the tag", tags.knownFailure), -1)
		return
	}
	failWith(s, result, failure, during)
	markInconclusive(s, result, runner.KnownFailure, result.Failure.Message)
	result.Failure = nil
}

func failWith(s *script.Scene, result *runner.Result, cause error, during int) {
	result.Failure = explain(s, cause, during)
	if result.Failure.Step >= 0 {
		result.Steps[result.Failure.Step].Status = runner.Failed
	}
}

func markInconclusive(s *script.Scene, result *runner.Result, how runner.Inconclusive, why string) {
	result.Inconclusive = how
	result.Notes = append(result.Notes, string(how)+": "+s.World.Trace.Masker()(why))
}

// addNotes adds what a run should say of the scenario, whatever its verdict. With strict, a warning fails it.
func addNotes(s *script.Scene, result *runner.Result, strict bool) {
	if inert := s.World.ClusterAPI.InertKinds(); len(inert) > 0 {
		result.Notes = append(result.Notes, "accepted but inert, as no controller runs for them: "+strings.Join(inert, ", "))
	}
	if shortened := s.World.Pacer.Shortened(); shortened != "" {
		result.Notes = append(result.Notes, shortened)
	}
	for _, waiver := range s.World.UsedWaivers() {
		waiver.Needed.Store(true)
		result.Notes = append(result.Notes, fmt.Sprintf("waived: the operator's roles lack the permission %q, which it used", waiver.Permission))
	}
	unjudged := s.World.Judge.Unjudged()
	if len(s.End.Warnings)+len(unjudged) == 0 {
		return
	}
	mask := s.World.Trace.Masker()
	var warnings []string
	for _, warning := range slices.Concat(s.End.Warnings, unjudged) {
		if !slices.Contains(warnings, mask(warning)) {
			warnings = append(warnings, mask(warning))
		}
	}
	if !strict || result.Failure != nil {
		result.Notes = append(result.Notes, warnings...)
		return
	}
	advice := "--strict allows no warning"
	if len(unjudged) > 0 {
		advice += "; the tag @allow-NAME waives an invariant"
	}
	result.Inconclusive = ""
	result.Failure = explain(s, errors.New(strings.Join(append(warnings, advice), "\n")), -1)
}
