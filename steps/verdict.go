package steps

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/seatrial/seatrial/internal/runner"
)

// conclude gives the verdict, from what the steps came to and the checks at the end.
func (s *scene) conclude(result *runner.Result, failure error, tags tags) {
	during := s.current
	if failure == nil {
		failure, during = s.Finish(), -1
	}
	var unmet unmetAssumption
	switch {
	case errors.As(failure, &unmet):
		if broken := s.Finish(); broken != nil {
			s.failWith(result, broken, -1)
			return
		}
		result.Steps[s.current].Status = runner.Skipped
		s.leaveOpen(result, runner.NotApplicable, unmet.Error())
	case tags.knownFailure != "":
		s.concludeKnownFailure(result, failure, during, tags)
	case failure != nil:
		s.failWith(result, failure, during)
	default:
		if vacuous := s.runClosingChecks(); vacuous != nil {
			s.failWith(result, vacuous, -1)
		} else if s.shortWaits.cutShort {
			result.Inconclusive = runner.CutShort
		}
	}
}

// concludeKnownFailure accepts the failure that a tag expects, as long as nothing else is wrong.
func (s *scene) concludeKnownFailure(result *runner.Result, failure error, during int, tags tags) {
	last := len(s.scenario.Steps) - 1
	unexpected := func(err error, why string) error {
		return fmt.Errorf("%w\nthis is not the failure that %s expects%s", err, tags.knownFailure, why)
	}
	if failure != nil && !tags.expects(failure, last) {
		s.failWith(result, unexpected(failure, ""), during)
		return
	}
	if doubt := whyNotHonest(failure); failure != nil && tags.knownInvariant == "" && doubt != "" {
		s.failWith(result, unexpected(failure, ": "+doubt), during)
		return
	}
	_ = s.Finish() // It returns the first failure, and Failures has the others too.
	for _, other := range s.Failures() {
		if !tags.expects(other, last) {
			s.failWith(result, unexpected(other, ""), -1)
			return
		}
	}
	// A fault that never fired spoils a known failure too, if it had its chance.
	if s.current == last {
		if vacuous := s.runClosingChecks(); vacuous != nil {
			s.failWith(result, unexpected(vacuous, ""), -1)
			return
		}
	}
	if failure == nil {
		s.failWith(result, fmt.Errorf("the scenario is tagged %s, but it passes: if the bug is fixed, remove the tag", tags.knownFailure), -1)
		return
	}
	s.failWith(result, failure, during)
	s.leaveOpen(result, runner.KnownFailure, result.Failure.Message)
	result.Failure = nil
}

func (s *scene) failWith(result *runner.Result, cause error, during int) {
	result.Failure = s.explain(cause, during)
	if result.Failure.Step >= 0 {
		result.Steps[result.Failure.Step].Status = runner.Failed
	}
}

func (s *scene) leaveOpen(result *runner.Result, how runner.Inconclusive, why string) {
	result.Inconclusive = how
	result.Notes = append(result.Notes, string(how)+": "+s.Trace().Masker()(why))
}

// addNotes adds what a run should say of the scenario, whatever its verdict. With strict, a warning fails it.
func (s *scene) addNotes(result *runner.Result, strict bool) {
	if inert := s.InertKinds(); len(inert) > 0 {
		result.Notes = append(result.Notes, "accepted but inert, as no controller runs for them: "+strings.Join(inert, ", "))
	}
	if shortened := s.Shortened(); shortened != "" {
		result.Notes = append(result.Notes, shortened)
	}
	doubts := s.Unjudged()
	if len(s.warnings)+len(doubts) == 0 {
		return
	}
	mask := s.Trace().Masker()
	var warnings []string
	for _, warning := range slices.Concat(s.warnings, doubts) {
		if !slices.Contains(warnings, mask(warning)) {
			warnings = append(warnings, mask(warning))
		}
	}
	if !strict || result.Failure != nil {
		result.Notes = append(result.Notes, warnings...)
		return
	}
	advice := "--strict allows no warning"
	if len(doubts) > 0 {
		advice += "; the tag @allow-NAME waives an invariant"
	}
	result.Inconclusive = ""
	result.Failure = s.explain(errors.New(strings.Join(append(warnings, advice), "\n")), -1)
}
